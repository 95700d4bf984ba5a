/** Keeps results in step with the input. A result for input that has since changed is dropped. */

import { messageOf } from "./dom.ts";
import { call } from "./engine.ts";
import type { ManifestFile, Options, Result, Tally } from "./model.ts";

/** A release, or nothing for what the manifests and the settings say. */
export type Target = string | undefined;

export interface Subject {
  input(): { files: ManifestFile[]; options: Options };
  target(): Target;
  targets: Target[];
  onBusy(busy: boolean): void;
  onResult(result: Result, settingsTarget: string | undefined): void;
  onTallies(tallies: ReadonlyMap<Target, Tally>): void;
  onFailure(message: string): void;
}

const TYPING_PAUSE_MS = 200;

export class Analysis {
  private revision = 0;
  private timer: number | undefined;
  private loaded: Promise<string | undefined> | undefined;
  private tallies = new Map<Target, Tally>();
  /** Those who wait for the check that is under way. Absent when none is. */
  private waiting: (() => void)[] | undefined;

  constructor(private readonly subject: Subject) {}

  /** The files or the options changed. */
  inputChanged({ typing = false } = {}): void {
    this.loaded = undefined;
    this.tallies = new Map();
    this.schedule(typing ? TYPING_PAUSE_MS : 0);
  }

  /** Only the target changed, so nothing is parsed again. */
  targetChanged(): void {
    this.schedule(0);
  }

  /** Resolves once the subject has the result, or the failure, for the input as it is now. */
  settled(): Promise<void> {
    return new Promise((resolve) => (this.waiting ? this.waiting.push(resolve) : resolve()));
  }

  private release(): void {
    this.waiting?.forEach((resolve) => resolve());
    this.waiting = undefined;
  }

  private schedule(delay: number): void {
    this.waiting ??= [];
    const revision = ++this.revision;
    this.subject.onBusy(true);
    window.clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.run(() => revision === this.revision), delay);
  }

  private async run(isCurrent: () => boolean): Promise<void> {
    try {
      await this.report(isCurrent);
      await this.tallyTargets(isCurrent);
    } catch (error) {
      if (!isCurrent()) return;
      this.loaded = undefined;
      this.subject.onFailure(messageOf(error));
      this.release();
    }
    if (isCurrent()) this.subject.onBusy(false);
  }

  private async report(isCurrent: () => boolean): Promise<void> {
    const settingsTarget = await (this.loaded ??= call("load", this.subject.input()));
    if (!isCurrent()) return;
    const result = await call("check", this.subject.target());
    if (!isCurrent()) return;
    this.tallies.set(this.subject.target(), result.tally);
    this.subject.onResult(result, settingsTarget);
    this.release();
  }

  /** One call for each release, so that new input never waits for more than one. */
  private async tallyTargets(isCurrent: () => boolean): Promise<void> {
    const { tallies } = this;
    for (const target of this.subject.targets) {
      if (isCurrent() && !tallies.has(target)) tallies.set(target, await call("tally", target));
    }
    if (isCurrent()) this.subject.onTallies(tallies);
  }
}
