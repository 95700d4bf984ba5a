/** The strip of releases: it chooses the target, and shows the errors that each target would give. */

import type { Target } from "./analysis.ts";
import { count, element, fill } from "./dom.ts";
import { minor, type Catalog, type Tally } from "./model.ts";

interface Cell {
  target: Target;
  label: HTMLElement;
  radio: HTMLInputElement;
  name: HTMLElement;
  errors: HTMLElement;
}

const NO_TARGET = "As written";

export class Strip {
  private readonly cells: Cell[];

  constructor(parent: HTMLElement, catalog: Catalog, onChange: () => void) {
    this.cells = [undefined, ...catalog.releases].map((target) => cell(target, catalog.newest));
    fill(parent, ...this.cells.map(({ label }) => label));
    parent.addEventListener("change", onChange);
    this.choose(undefined);
  }

  get target(): Target {
    return this.cells.find(({ radio }) => radio.checked)?.target;
  }

  choose(target: Target): void {
    const chosen = this.cells.find((cell) => cell.target === target) ?? this.cells[0];
    if (chosen) chosen.radio.checked = true;
  }

  /** With a `targetVersion` in the settings, choosing no release means that one. */
  showSettingsTarget(release: string | undefined): void {
    const first = this.cells[0];
    if (first) fill(first.name, release ? `Set: ${release}` : NO_TARGET);
  }

  show(tallies: ReadonlyMap<Target, Tally>): void {
    const most = Math.max(1, ...[...tallies.values()].map(({ errors }) => errors.length));
    let before: Tally | undefined;
    for (const { target, label, errors } of this.cells) {
      const tally = tallies.get(target);
      const found = tally?.errors.length ?? 0;
      const [added, gone] = [lacking(before, tally), lacking(tally, before)];
      label.style.setProperty("--share", String(found / most));
      label.classList.toggle("clear", found === 0 && tally?.isWhole === true);
      label.classList.toggle("rises", added > 0);
      label.classList.toggle("changes", added + gone > 0);
      if (tally && (found > 0 || tally.isWhole)) fill(errors, ...figures(found, added, gone));
      else fill(errors, tally && element("span", { class: "unknown" }, "not known"));
      before = target === undefined ? undefined : tally;
    }
  }
}

/** How many errors of `other` are not in `own`. */
function lacking(own: Tally | undefined, other: Tally | undefined): number {
  const known = new Set(own?.errors);
  return own && other ? other.errors.filter((key) => !known.has(key)).length : 0;
}

function figures(found: number, added: number, gone: number): HTMLElement[] {
  const spoken = [count(found, "error"), added > 0 && `${added} new`, gone > 0 && `${gone} gone`];
  return [
    element("span", { class: "figure", "aria-hidden": "true" }, String(found)),
    element("span", { class: "unit", "aria-hidden": "true" }, found === 1 ? " error" : " errors"),
    element("b", { "aria-hidden": "true" }, added > 0 && `+${added}`),
    element("s", { "aria-hidden": "true" }, gone > 0 && `−${gone}`),
    element("span", { class: "unseen" }, spoken.filter(Boolean).join(", ")),
  ];
}

function cell(target: Target, newest: string): Cell {
  const announced = target !== undefined && minor(target) > minor(newest);
  const radio = element("input", { type: "radio", name: "target", value: target ?? "" });
  const name = element("span", { class: "name" }, target ?? NO_TARGET);
  const errors = element("span", { class: "errors" });
  const label = element(
    "label",
    { class: announced ? "release announced" : "release" },
    radio,
    name,
    announced && element("span", { class: "unseen" }, "announced"),
    errors,
    element("span", { class: "bar" }),
  );
  return { target, label, radio, name, errors };
}
