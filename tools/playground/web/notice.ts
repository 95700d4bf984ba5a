/** Says what happened to the files, and keeps the way back from each loss until it is dismissed. */

import { button, byId, element, fill } from "./dom.ts";

interface Loss {
  text: string;
  undo: () => void;
}

export class Notice {
  private losses: Loss[] = [];

  /** `onClose` gives the focus a new place, since the button that had it is gone. */
  constructor(private readonly onClose: () => void) {}

  /** Without `undo`, an earlier loss can still be undone. */
  show(text: string, undo?: () => void): void {
    if (undo) this.losses.push({ text, undo });
    const last = this.losses.at(-1);
    const said = [...new Set([last?.text, text])].filter(Boolean).join(" ");
    const controls = [
      element("span", {}, said),
      last && button("Undo", () => this.close(() => this.losses.pop()?.undo())),
      button("Dismiss", () => this.close(() => (this.losses = []))),
    ];
    fill(byId("notice", HTMLElement), ...(said ? controls : []));
  }

  private close(action: () => void): void {
    action();
    this.show("");
    this.onClose();
  }
}
