import assert from "node:assert/strict";
import { join } from "node:path";
import {
  check,
  drop,
  example,
  folderOf,
  inTab,
  lineOf,
  opened,
  paste,
  press,
  savedReport,
  textOf,
  textsOf,
} from "./browser.js";

const FAULTY = await example("cgroup-v1-image.yaml");
const REPOSITORY = {
  "repo/.upgrade-guard.yaml": "levels: {cgroup-v1-image: warning}\n",
  "repo/.github/hidden.yaml": "apiVersion: [",
  "repo/README.md": "apiVersion: [",
  "repo/chart/Chart.yaml": "name: chart\n",
  "repo/chart/templates/pod.yaml": 'apiVersion: v1\nkind: Pod\nmetadata: {name: "{{ .name }}"}\n',
  "repo/prod/pool.yaml": Buffer.from(`\ufeff${FAULTY.replaceAll("\n", "\r\n")}`, "utf16le"),
  "repo/prod/latin1.yaml": Buffer.from("apiVersion: v1\n# caf\xe9\n", "latin1"),
};

inTab(
  "malformed input shows its line and cause, and the rest is still judged",
  {},
  async (page) => {
    await paste(page, `apiVersion: v1\nkind: Pod\nmetadata: name: web\n---\n${FAULTY}`);
    const { problems, findings } = await savedReport(page);
    assert.deepEqual(
      problems.map(({ line }) => line),
      [3],
    );
    assert.equal(await lineOf(page, ".marked.problem"), "metadata: name: web");
    assert.equal(await textOf(page, ".card.problem .message"), problems[0].cause);
    assert.match(await textOf(page, "#summary"), /1 not checked/);
    assert.ok(findings.some(({ rule }) => rule === "cgroup-v1-image"));
  },
);

inTab("what holds no object, or is nested too deeply, is never a pass", {}, async (page) => {
  await paste(page, "replicas: 3\n");
  assert.match(await textOf(page, "#summary"), /No Kubernetes objects found/);
  assert.deepEqual(await textsOf(page, ".figure"), []);
  await paste(page, `apiVersion: v1\nspec: ${"[".repeat(200)}${"]".repeat(200)}\n`);
  assert.match(await textOf(page, ".card.problem"), /nesting/);
});

for (const [how, open] of Object.entries({
  dropped: drop,
  chosen: (page, folder) => page.setInputFiles("#folder", folder),
})) {
  inTab(
    `a ${how} folder is read as the command line reads it`,
    { hash: "#gallery" },
    async (page, { t }) => {
      const folder = await folderOf(t, REPOSITORY);
      await open(page, join(folder, "repo"));
      await opened(page, "repo/");
      const report = await savedReport(page);
      assert.deepEqual(report, check(["repo", "--config", "repo/.upgrade-guard.yaml"], folder));
      assert.equal(report.findings.find(({ rule }) => rule === "cgroup-v1-image").level, "warning");
      assert.deepEqual(
        report.problems.map(({ file, line }) => [file, line]),
        [["repo/prod/latin1.yaml", 2]],
      );
    },
  );
}

inTab(
  "opened files join what was pasted, and two of one name are both kept",
  {},
  async (page, { t }) => {
    const pool = { name: "pool.yaml", mimeType: "text/yaml", buffer: Buffer.from(FAULTY) };
    await paste(page, "# mine");
    await page.setInputFiles("#files", [pool, pool]);
    await opened(page, "pool");
    await drop(page, join(await folderOf(t, { "dropped.yaml": FAULTY }), "dropped.yaml"));
    await opened(page, "dropped.yaml");
    const names = await textsOf(page, ".row.file > :first-child");
    assert.deepEqual(names.sort(), ["dropped.yaml", "pasted.yaml", "pool-2.yaml", "pool.yaml"]);
    await page.getByRole("button", { name: "pool.yaml" }).click();
    assert.equal(await lineOf(page, ".marked.error"), "      imageName: rocky-8");
    await page.getByRole("button", { name: "pasted.yaml" }).click();
    assert.equal(await textOf(page, ".cm-line"), "# mine");
  },
);

inTab("whatever takes the user's text away can be undone", {}, async (page) => {
  await paste(page, "# mine");
  for (const action of ["All faults", "Clear", "Remove"]) {
    await press(page, action);
    assert.ok(!(await textOf(page, "#editor")).includes("# mine"), action);
    await press(page, "Undo");
    assert.equal(await textOf(page, ".cm-line"), "# mine", action);
  }
});

inTab("the last of many findings can be reached", {}, async (page) => {
  const scaler = await example("metrics-scale-to-zero.yaml");
  const copies = Array.from({ length: 900 }, (_, n) => scaler.replace("thumbnails", `app-${n}`));
  await paste(page, copies.join("---\n"));
  assert.match(await textOf(page, "#summary"), /900 errors/);
  assert.ok((await page.locator(".row").count()) < 900);
  await page.locator(".row[aria-current]").press("End");
  await page.locator(".card", { hasText: "apps/app-899" }).waitFor();
});
