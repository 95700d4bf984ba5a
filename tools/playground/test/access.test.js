import assert from "node:assert/strict";
import axe from "axe-core";
import { inTab, press, settled, textOf } from "./browser.js";

const LOOKS = {
  light: { colorScheme: "light" },
  dark: { colorScheme: "dark" },
  narrow: { viewport: { width: 360, height: 740 }, hasTouch: true },
};

async function violations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`,
  );
}

for (const [look, options] of Object.entries(LOOKS)) {
  inTab(`${look}: axe finds no fault, and nothing scrolls sideways`, options, async (page) => {
    assert.deepEqual(await violations(page), []);
    await press(page, "All faults");
    await press(page, "Options");
    assert.deepEqual(await violations(page), []);
    for (const selector of ["html", "#list", ".cm-scroller"]) {
      assert.equal(
        await page.locator(selector).evaluate((box) => box.scrollWidth - box.clientWidth),
        0,
        selector,
      );
    }
    const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(Number(/\d+/.exec(paper)) < 128, look === "dark");
  });
}

inTab(
  "the keyboard alone loads the gallery, sets a target and walks the findings",
  {},
  async (page) => {
    const focused = (selector) =>
      page.evaluate((selector) => document.activeElement.matches(selector), selector);
    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name);
      await settled(page);
    };
    const tabTo = async (selector) => {
      for (let presses = 0; !(await focused(selector)); presses++) {
        assert.ok(presses < 10, `Tab does not reach ${selector}`);
        await keys("Tab");
      }
    };
    await tabTo("#gallery");
    await keys("Enter");
    await tabTo("[name=target]");
    await keys("ArrowLeft");
    assert.match(await textOf(page, "#summary"), /at target 1\.43/);

    await tabTo(".row[aria-current]");
    await keys("Home", "ArrowDown");
    const first = await textOf(page, "#file-name");
    assert.ok(await focused(".row:nth-child(2)"));
    await keys("Enter");
    assert.ok(await focused(".cm-content"));
    await keys("Shift+F8");
    assert.notEqual(await textOf(page, "#file-name"), first);
    await keys("F8");
    assert.equal(await textOf(page, "#file-name"), first);
    await keys("Shift+Tab");
    assert.ok(await focused("#remove"), "the editor lets the focus go");
  },
);
