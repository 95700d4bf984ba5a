/** The policy menu and the panel of options. */

import { byId, element, onClick } from "./dom.ts";
import type { Catalog, Options } from "./model.ts";

export class OptionsForm {
  private readonly panel = byId("options", HTMLElement);
  private readonly toggle = byId("show-options", HTMLButtonElement);
  private readonly settings = byId("settings", HTMLTextAreaElement);
  private readonly variables = byId("variables", HTMLTextAreaElement);
  private readonly staticPods = byId("static-pods", HTMLInputElement);
  private readonly policy = byId("policy", HTMLSelectElement);

  constructor(catalog: Catalog, onChange: () => void) {
    this.policy.append(...catalog.policies.map((name) => element("option", { value: name }, name)));
    for (const control of [this.panel, this.policy]) control.addEventListener("input", onChange);
    onClick("show-options", () => this.expand(this.toggle.ariaExpanded !== "true"));
  }

  get value(): Options {
    return {
      settings: this.settings.value,
      variables: this.variables.value,
      policy: this.policy.value || undefined,
      staticPods: this.staticPods.checked,
    };
  }

  /** An unknown name means all policies. */
  choosePolicy(name: string): void {
    this.policy.value = name;
    if (this.policy.selectedIndex < 0) this.policy.value = "";
  }

  get hasSettings(): boolean {
    return this.settings.value.trim() !== "";
  }

  focusVariables(): void {
    this.expand(true);
    this.variables.focus();
  }

  /** Settings change the findings, so new ones are put in view. */
  setSettings(text: string): void {
    if (text !== this.settings.value && text !== "") this.expand(true);
    this.settings.value = text;
  }

  private expand(expanded: boolean): void {
    this.panel.hidden = !expanded;
    this.toggle.setAttribute("aria-expanded", String(expanded));
  }
}
