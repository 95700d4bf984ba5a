/** A cause or a problem in full, as it is shown under its line. */

import { button, element } from "./dom.ts";
import {
  isCause,
  minor,
  type Catalog,
  type Cause,
  type Level,
  type Problem,
  type Remark,
} from "./model.ts";

/** What a card's buttons do. */
export interface Remedies {
  applyFix(cause: Cause): void;
  askForValues(): void;
}

export function card(remark: Remark, catalog: Catalog, remedies: Remedies): HTMLElement {
  return isCause(remark) ? causeCard(remark, catalog, remedies) : problemCard(remark);
}

function problemCard({ line, cause }: Problem): HTMLElement {
  return element(
    "div",
    { class: "card problem" },
    heading("not checked", line !== null && element("span", {}, `line ${line}`)),
    element("p", { class: "message" }, cause),
  );
}

function causeCard(cause: Cause, catalog: Catalog, remedies: Remedies): HTMLElement {
  const { finding } = cause;
  const rule = catalog.rules.find(({ id }) => id === finding.rule);
  return element(
    "div",
    { class: `card ${finding.level}` },
    heading(
      finding.level,
      element("code", {}, finding.rule),
      element("span", { class: "muted" }, finding.policy),
      Boolean(finding.denied) && element("strong", {}, "admission would deny it"),
    ),
    element("p", { class: "message" }, ...prose(cause.message)),
    element(
      "p",
      { class: "muted" },
      `In ${cause.field}`,
      cause.pools && `. Touches ${cause.pools}`,
    ),
    element(
      "p",
      { class: "fix" },
      element("strong", {}, "Fix: "),
      ...prose(cause.isPlaceholder ? "give the variable a value" : finding.fix),
    ),
    remedy(cause, remedies),
    finding.breaksAt !== null && timeline(finding.breaksAt, finding.level, catalog.releases),
    rule &&
      element(
        "details",
        {},
        element("summary", {}, "About this rule"),
        element("p", {}, ...prose(`${rule.summary} ${rule.why}`)),
        element(
          "p",
          {},
          "To waive it, annotate the object: ",
          element("code", {}, `upgrade-guard/ignore: "${rule.id}: your reason"`),
        ),
      ),
  );
}

function remedy(cause: Cause, remedies: Remedies): HTMLElement | undefined {
  const { replacement } = cause.finding;
  if (cause.isPlaceholder)
    return element(
      "p",
      { class: "remedy" },
      button("Set it in Options", () => remedies.askForValues()),
    );
  const caution = element(
    "span",
    { class: "muted" },
    "It may change how the cluster behaves today.",
  );
  return (
    replacement &&
    element(
      "p",
      { class: "remedy" },
      button("Make this edit", () => remedies.applyFix(cause)),
      !replacement.safe && caution,
    )
  );
}

function heading(level: string, ...rest: (HTMLElement | false)[]): HTMLElement {
  return element("p", { class: "heading" }, element("span", { class: "badge" }, level), ...rest);
}

/** The rules put commands and keys between backticks. */
function prose(text: string): (HTMLElement | string)[] {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

function timeline(breaksAt: string, level: Level, releases: string[]): HTMLElement {
  const cells = releases.map((release) => {
    const state = minor(release) < minor(breaksAt) ? "" : "broken";
    return element("span", { class: release === breaksAt ? "broken first" : state }, release);
  });
  return element(
    "p",
    { class: "timeline" },
    element("strong", {}, `${level === "unverified" ? "May break" : "Breaks"} from ${breaksAt}`),
    element("span", { class: "cells", "aria-hidden": "true" }, ...cells),
  );
}
