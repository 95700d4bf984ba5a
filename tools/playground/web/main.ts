/** Connects the controls of `index.html` to the page. */

import { byId, fill, messageOf, onClick } from "./dom.ts";
import { call } from "./engine.ts";
import { chosen, dropped } from "./files.ts";
import { Page } from "./page.ts";

function connectButtons(page: Page): void {
  onClick("example", () => page.loadExample());
  onClick("welcome-example", () => page.loadExample());
  onClick("gallery", () => page.loadGallery());
  onClick("clear", () => page.clear());
  onClick("add", () => page.addFile());
  onClick("remove", () => page.removeFile());
  onClick("twin", () => page.swapTwin());
  onClick("download", () => void page.download());
  onClick("next", () => page.list.step(1));
  onClick("previous", () => page.list.step(-1));
  addEventListener("keydown", (event) => {
    if (event.key !== "F8") return;
    event.preventDefault();
    page.list.step(event.shiftKey ? -1 : 1);
  });
}

function connectPicker(page: Page, kind: "files" | "folder"): void {
  const input = byId(kind, HTMLInputElement);
  onClick(`open-${kind}`, () => input.click());
  input.addEventListener("change", () => {
    void page.open(chosen(input));
    // Choosing the same file again, once it is mended, must count as a change.
    input.value = "";
  });
}

function connectDrop(page: Page): void {
  const hover = (over: boolean): boolean => document.body.classList.toggle("dropping", over);
  addEventListener("dragover", (event) => {
    if (hover(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
  });
  addEventListener("dragleave", () => hover(false));
  addEventListener("drop", (event) => {
    hover(false);
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    void page.open(dropped(event.dataTransfer));
  });
}

function connectPaste(page: Page): void {
  addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    const text = clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n");
    const isForField = target instanceof Element && target.closest("textarea, .cm-content");
    if (!text || isForField || event.defaultPrevented) return;
    event.preventDefault();
    page.addText(text);
  });
}

/** `#example`, `#gallery`, `#policy=NAME` and `#target=RELEASE`, joined by `&`. */
function followLink(page: Page): void {
  const link = new URLSearchParams(location.hash.slice(1));
  if (!["example", "gallery", "policy", "target"].some((key) => link.has(key))) return;
  page.options.choosePolicy(link.get("policy") ?? "");
  const target = link.get("target") ?? undefined;
  page.strip.choose(target);
  if (link.has("gallery") || link.has("policy")) page.loadGallery();
  else page.loadExample(target);
}

try {
  const page = new Page(await call("catalog"));
  connectButtons(page);
  connectPicker(page, "files");
  connectPicker(page, "folder");
  connectDrop(page);
  connectPaste(page);
  followLink(page);
  addEventListener("hashchange", () => followLink(page));
  byId("page", HTMLElement).inert = false;
} catch (error) {
  document.body.classList.remove("busy");
  fill(byId("failure", HTMLElement), `The rules could not be loaded: ${messageOf(error)}`);
}
