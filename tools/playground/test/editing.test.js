// Typing, and the ways in which text could be lost.
import assert from "node:assert/strict";
import { join } from "node:path";
import {
  CLIPBOARD,
  editorText,
  example,
  folderOf,
  inTab,
  lineOf,
  keys,
  opened,
  paste,
  press,
  settled,
  textOf,
  textsOf,
} from "./browser.js";

const FAULTY = await example("cgroup-v1-image.yaml");
const FOLLOWED = `${FAULTY.trimEnd()}\n---\napiVersion: v1\nkind: Namespace\nmetadata: {name: prod}\n`;

for (const [where, text] of Object.entries({
  "within a file": FOLLOWED,
  "on the last line": FAULTY.trimEnd(),
})) {
  inTab(`typing above a card changes only that line, ${where}`, CLIPBOARD, async (page) => {
    await paste(page, text);
    await page.locator(".marked.error").click({ position: { x: 60, y: 8 } });
    await keys(page, "End", "Backspace", "7");
    assert.equal(await editorText(page), text.replace(/imageName: rocky-8/, "imageName: rocky-7"));

    await keys(page, "Control+z", "Control+z");
    await page.locator(".cm-content").press("Control+a");
    await paste(page, text);
    await page.locator(".marked.error").click({ position: { x: 60, y: 8 } });
    await keys(page, "End");
    await page.keyboard.type(" # old", { delay: 120 });
    await keys(page, "Backspace", "Backspace");
    assert.equal(await lineOf(page, ".marked.error"), "      imageName: rocky-8 # o");
    assert.equal(await editorText(page), text.replace(/imageName: rocky-8/, "$& # o"));
  });
}

inTab("seeded typing around a card gives the text that the keys spell", CLIPBOARD, async (page) => {
  let seed = 7;
  const pick = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
  for (let round = 0; round < 6; round++) {
    await page.locator(".cm-content").press("Control+a");
    await paste(page, FOLLOWED);
    await page.locator(".marked.error").click({ position: { x: 60, y: 8 } });
    await keys(page, "End");
    let [text, at] = [FOLLOWED, FOLLOWED.indexOf("rocky-8") + 7];
    for (let presses = 0; presses < 10; presses++) {
      const key = pick(["a", "b", "Backspace", "Delete", "ArrowLeft", "ArrowRight", "ArrowRight"]);
      await page.keyboard.press(key);
      const typed = key.length === 1 ? key : "";
      const [from, to] = [at - Number(key === "Backspace"), at + Number(key === "Delete")];
      text = text.slice(0, from) + typed + text.slice(to);
      at = from + typed.length + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0);
    }
    assert.equal(await editorText(page), text, `round ${round}`);
  }
});

inTab("a paste on the fresh page needs no click", CLIPBOARD, async (page) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text), FAULTY);
  await keys(page, "Control+v");
  await page.locator(".marked.error").waitFor();
  assert.equal(await editorText(page), FAULTY);
});

for (const action of ["Clear", "Example", "All faults"]) {
  inTab(`Undo brings the text back after ${action} twice, or before New file`, {}, async (page) => {
    await paste(page, "# mine");
    await page.getByRole("button", { name: action, exact: true }).dblclick();
    await press(page, "Undo");
    assert.equal(await textOf(page, ".cm-line"), "# mine");

    await press(page, action);
    await press(page, "New file");
    await page.keyboard.type("# later");
    await page.getByRole("button", { name: "Undo", exact: true }).focus();
    await keys(page, "Enter", "End", "!");
    assert.equal(await textOf(page, ".cm-line"), "# mine!", "the focus goes to the editor");
    await page.getByRole("button", { name: "pasted-2.yaml" }).click();
    assert.equal(await textOf(page, ".cm-line"), "# later");
  });
}

inTab(
  "two files or folders of one name, opened in turn, are both kept",
  {},
  async (page, { t }) => {
    const root = await folderOf(t, {
      "prod/capi/cluster.yaml": "# prod",
      "stage/capi/cluster.yaml": "# stage",
    });
    for (const [picker, path, name] of [
      ["#files", "prod/capi/cluster.yaml", "cluster.yaml"],
      ["#files", "stage/capi/cluster.yaml", "cluster-2.yaml"],
      ["#files", "prod/capi/cluster.yaml", "cluster.yaml"],
      ["#folder", "prod/capi", "capi/cluster.yaml"],
      ["#folder", "stage/capi", "capi-2/cluster.yaml"],
    ]) {
      await page.setInputFiles(picker, join(root, path));
      await opened(page, name);
      assert.equal(await textOf(page, ".cm-line"), `# ${path.split("/")[0]}`);
    }
    assert.equal((await textsOf(page, ".row.file")).length, 4);
    assert.match(await textOf(page, "#notice"), /this one is called capi-2\/cluster.yaml/);
  },
);

inTab("a rule's fix edits the visitor's own text, and can be undone", CLIPBOARD, async (page) => {
  const text = (await example("flags-removed-kubelet-flag.yaml")).replaceAll("prod", "mine");
  await paste(page, text);
  await page.locator(".row.error").first().click();
  // The card is stale when its button is pressed.
  await page
    .locator(".marked.error")
    .first()
    .click({ position: { x: 5, y: 8 } });
  await keys(page, "Home", "Home", "ArrowUp", "End");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Make this edit" }).first().click();
  await page.locator(".row.error").waitFor({ state: "detached" });
  await settled(page);
  const lines = (text) => text.split("\n").filter((line) => line.trim());
  const left = lines(await editorText(page));
  const removed = lines(text).filter((line) => !left.includes(line));
  assert.match(removed.join(), /^ +pod-infra-container-image: \S+$/);
  assert.equal(left.length, lines(text).length - 1);
  await keys(page, "Control+z");
  assert.deepEqual(lines(await editorText(page)), lines(text));
});
