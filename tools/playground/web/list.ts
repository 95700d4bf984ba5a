/** Every file with its findings. The whole list is one tab stop, and the arrow keys move in it. */

import { element, fill } from "./dom.ts";
import { alike, isCause, placeOf, remarksByFile, tone } from "./model.ts";
import type { ManifestFile, Remark, Result } from "./model.ts";

export interface Entry {
  file: ManifestFile;
  /** Absent in the row of the file itself. */
  remark?: Remark;
}

/** A dump of a large fleet has more rows than a page lays out quickly. */
const ROWS_AT_ONCE = 400;

export class List {
  private entries: Entry[] = [];
  private buttons: HTMLElement[] = [];
  private skipped = new Map<string, string>();
  private folder = "";
  private target: string | undefined;
  private current = 0;

  /** `enter` tells a click or the Enter key from a move that only looks. */
  constructor(
    private readonly parent: HTMLElement,
    private readonly onChoose: (entry: Entry, enter: boolean) => void,
  ) {
    parent.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** Files with remarks come first. */
  show(files: ManifestFile[], result: Result | undefined): void {
    const remarks = remarksByFile(result);
    const rank = (file: ManifestFile): number => Number(!remarks.has(file.name));
    const { scrollTop } = this.parent;
    const hadFocus = this.parent.contains(document.activeElement);
    this.entries = [...files]
      .sort((a, b) => rank(a) - rank(b))
      .flatMap((file) => [
        { file },
        ...(remarks.get(file.name) ?? []).map((remark) => ({ file, remark })),
      ]);
    this.skipped = new Map(result?.report.skipped?.map(({ file, reason }) => [file, reason]));
    this.target = result?.report.target ?? undefined;
    this.folder = commonFolder(files.map(({ name }) => name));
    const shown = this.buttons.length;
    this.buttons = [];
    fill(this.parent);
    this.grow(Math.max(shown, ROWS_AT_ONCE));
    this.parent.scrollTop = scrollTop;
    if (hadFocus) this.parent.focus();
  }

  /** The entry whose row is marked. */
  get marked(): Entry | undefined {
    return this.entries[this.current];
  }

  /** Marks the row of a remark, or of its like in a newer report, or else the row of the file. */
  mark({ file, remark }: Entry): void {
    const ofFile = this.entries.filter((entry) => entry.file === file);
    const found =
      ofFile.find((entry) => entry.remark === remark) ??
      ofFile.find((entry) => alike(entry.remark, remark)) ??
      ofFile[0];
    this.buttons[this.current]?.removeAttribute("aria-current");
    this.buttons[this.current]?.setAttribute("tabindex", "-1");
    this.current = found ? this.entries.indexOf(found) : 0;
    if (this.current >= this.buttons.length) this.grow(this.current + ROWS_AT_ONCE);
    const button = this.buttons[this.current];
    if (!button) return;
    button.setAttribute("aria-current", "true");
    button.setAttribute("tabindex", "0");
    if (this.parent.contains(document.activeElement)) button.focus({ preventScroll: true });
    scrollWithin(this.parent, button);
  }

  /** Goes to the next or the previous remark, and wraps around. */
  step(direction: 1 | -1): void {
    const after = this.entries.slice(this.current + 1);
    const others = [...after, ...this.entries.slice(0, this.current)];
    const entry = (direction > 0 ? others : others.reverse()).find(({ remark }) => remark);
    const chosen = entry ?? this.marked;
    if (chosen) this.onChoose(chosen, false);
  }

  private onKey(event: KeyboardEvent): void {
    const moves: Record<string, number> = {
      ArrowDown: this.current + 1,
      ArrowUp: this.current - 1,
      Home: 0,
      End: this.entries.length - 1,
    };
    const index = moves[event.key];
    if (index === undefined) return;
    event.preventDefault();
    const entry = this.entries[index];
    if (entry) this.onChoose(entry, false);
  }

  private grow(rows: number): void {
    this.parent.querySelector(".more")?.remove();
    for (const entry of this.entries.slice(this.buttons.length, rows)) {
      const button = entry.remark ? remarkRow(entry.remark, this.target) : this.fileRow(entry.file);
      button.tabIndex = -1;
      button.addEventListener("click", () => this.onChoose(entry, true));
      this.buttons.push(button);
      this.parent.append(button);
    }
    const left = this.entries.length - this.buttons.length;
    if (left === 0) return;
    const more = element("button", { class: "more" }, `Show more (${left} rows left)`);
    more.addEventListener("click", () => this.grow(this.buttons.length + ROWS_AT_ONCE));
    this.parent.append(more);
  }

  private fileRow({ name }: ManifestFile): HTMLElement {
    const reason = this.skipped.get(name);
    return element(
      "button",
      { class: "row file" },
      element("span", {}, name.slice(this.folder.length)),
      reason && element("span", { class: "muted" }, `skipped: ${reason}`),
    );
  }
}

function remarkRow(remark: Remark, target: string | undefined): HTMLElement {
  const finding = isCause(remark) ? remark.finding : undefined;
  const { line } = placeOf(remark);
  const isNew = finding?.level === "error" && finding.breaksAt === target;
  return element(
    "button",
    { class: `row remark ${tone(remark)}` },
    element("span", { class: "sign", role: "img", "aria-label": finding?.level ?? "not checked" }),
    element("span", { class: "title" }, isCause(remark) ? remark.finding.rule : remark.cause),
    finding?.breaksAt &&
      element(
        "span",
        { class: isNew ? "from new" : "from" },
        `${isNew ? "new in" : "from"} ${finding.breaksAt}`,
      ),
    element("span", { class: "line" }, line !== null && `line ${line}`),
  );
}

function commonFolder([first = "", ...others]: string[]): string {
  let folder = first.slice(0, first.lastIndexOf("/") + 1);
  while (others.some((name) => !name.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}

/** Unlike `scrollIntoView`, this never moves the page, which on a narrow screen would hide the editor. */
function scrollWithin(parent: HTMLElement, row: HTMLElement): void {
  const [outer, inner] = [parent.getBoundingClientRect(), row.getBoundingClientRect()];
  if (inner.top < outer.top) parent.scrollTop -= outer.top - inner.top + inner.height;
  else if (inner.bottom > outer.bottom) parent.scrollTop += inner.bottom - outer.bottom;
}
