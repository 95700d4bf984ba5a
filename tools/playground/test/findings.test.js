import assert from "node:assert/strict";
import {
  check,
  chooseTarget,
  example,
  inTab,
  lineOf,
  paste,
  press,
  run,
  savedReport,
  settled,
  textOf,
  textsOf,
} from "./browser.js";

const IPVS_ROW = "#list .row:has-text('ipvs-mode.yaml') + .row";
const IPVS_CARD = ".card:has(.heading code:text-is('ipvs-mode'))";

inTab("the gallery is one click away, and the target changes its findings", {}, async (page) => {
  await press(page, "All faults");
  assert.match(await lineOf(page, ".marked"), /imageName: rocky-8/);
  assert.match(
    await textOf(page, ".marked .card-frame"),
    /cgroup-v1-image[^]*Fix: [^]*Breaks from 1\.35/,
  );

  await page.locator(IPVS_ROW).click();
  assert.match(await lineOf(page, ".marked"), /mode: ipvs/);
  assert.equal(await textOf(page, `${IPVS_CARD} .badge`), "warning");
  await chooseTarget(page, "1.39");
  assert.equal(await textOf(page, `${IPVS_CARD} .badge`), "warning");
  await chooseTarget(page, "1.40");
  assert.equal(await textOf(page, `${IPVS_CARD} .badge`), "error");
  assert.equal(await textOf(page, `${IPVS_CARD} .first`), "1.40");
  assert.match(await textOf(page, "#summary"), /at target 1\.40/);
});

inTab("every target gives the report of the command line", { hash: "#gallery" }, async (page) => {
  const targets = await page
    .locator("[name=target]")
    .evaluateAll((all) => all.map(({ value }) => value));
  const reports = targets.map((target) =>
    check(["examples/fleet", ...(target ? ["--target", target] : [])]),
  );
  const errors = targets.map(
    (target) =>
      /(\d+) errors?, /.exec(
        run(["check", "examples/fleet", ...(target ? ["--target", target] : [])])
          .trim()
          .split("\n")
          .at(-1),
      )[1],
  );
  assert.deepEqual(await textsOf(page, ".release .figure"), errors);
  assert.ok(new Set(errors).size > 2, "the example should differ between releases");

  for (const target of ["", "1.36", "1.38", "1.40", "1.43"]) {
    const expected = reports[targets.indexOf(target)];
    await chooseTarget(page, target);
    assert.deepEqual(await savedReport(page), expected);
    assert.deepEqual(
      new Set(await textsOf(page, ".row .title")),
      new Set(expected.findings.map(({ rule }) => rule)),
    );
  }
});

inTab(
  "a link opens the gallery on a policy and a target",
  { hash: "#policy=no-ipvs&target=1.40" },
  async (page) => {
    const expected = check(["examples/fleet", "--policy", "no-ipvs", "--target", "1.40"]);
    assert.deepEqual(await savedReport(page), expected);
  },
);

inTab(
  "a link with unknown names opens the whole gallery",
  { hash: "#policy=nope&target=9" },
  async (page) => {
    assert.deepEqual(await savedReport(page), check(["examples/fleet"]));
  },
);

inTab(
  "the gallery's fix removes the finding, and can be taken back",
  { hash: "#gallery" },
  async (page) => {
    await press(page, "Apply the fix");
    assert.deepEqual(await textsOf(page, ".card"), []);
    await press(page, "Undo the fix");
    assert.deepEqual(await savedReport(page), check(["examples/fleet"]));
  },
);

inTab(
  "settings and variables apply, and a slip in them leaves no findings standing",
  {},
  async (page) => {
    const type = async (id, text) => {
      await page.fill(id, text);
      await settled(page);
    };
    const levelOf = async (rule) =>
      (await savedReport(page)).findings.find((found) => found.rule === rule)?.level;
    await paste(page, (await example("cgroup-v1-image.yaml")).replace("rocky-8", "${IMAGE}"));
    assert.equal(await levelOf("cgroup-v1-image"), undefined);

    await press(page, "Options");
    await type("#variables", '# the old image\nexport IMAGE="rocky-8"\n');
    assert.equal(await levelOf("cgroup-v1-image"), "error");
    await type("#settings", 'targetVersion: "1.38"\nlevels: {cgroup-v1-image: warning}');
    assert.equal(await levelOf("cgroup-v1-image"), "warning");
    assert.match(await textOf(page, "#summary"), /at target 1\.38/);

    await type("#settings", "levls: {}");
    assert.match(await textOf(page, "#failure"), /^Settings: unknown setting "levls"/);
    assert.deepEqual(await textsOf(page, ".card, .row.remark, .figure"), []);
    await type("#settings", "");
    await type("#variables", "A=1\nhunter2");
    assert.equal(
      await textOf(page, "#failure"),
      "Variables: line 2: expected NAME=VALUE, with its quotes closed",
    );
    await type("#variables", "IMAGE=rocky-8");
    assert.equal(await levelOf("cgroup-v1-image"), "error");
    assert.equal(await page.isVisible("#failure"), false);
  },
);
