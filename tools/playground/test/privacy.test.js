import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import {
  chooseTarget,
  example,
  inTab,
  opened,
  paste,
  press,
  savedReport,
  settled,
  textOf,
} from "./browser.js";

const MARKUP = "<img src=x onerror=alert(1)><u>bold";

inTab("markup in a manifest, a file's name or the settings stays text", {}, async (page) => {
  const assertText = async (...selectors) => {
    for (const selector of selectors) {
      assert.ok((await page.locator(selector).first().innerText()).includes(MARKUP), selector);
    }
    assert.equal(await page.locator("u, img[src=x]").count(), 0);
  };
  const text = (await example("metrics-scale-to-zero.yaml")).replace("thumbnails", `"${MARKUP}"`);
  const name = `${MARKUP}.yaml`;
  await page.setInputFiles("#files", { name, mimeType: "text/yaml", buffer: Buffer.from(text) });
  await opened(page, name);
  await assertText(".card", ".cm-content", "#file-name", ".row.file");

  await press(page, "Remove");
  await assertText("#notice");
  await press(page, "Options");
  await page.fill("#settings", `"${MARKUP}": 1`);
  await settled(page);
  await assertText("#failure");
});

inTab(
  "once loaded, the page works offline, asks for nothing and stores nothing",
  {},
  async (page, { requests }) => {
    assert.ok(
      requests.some((url) => url.endsWith("/rules.wasm")),
      "the worker's requests are seen too",
    );
    await page.context().setOffline(true);
    const [loaded, address] = [requests.length, page.url()];
    await paste(page, await example("cgroup-v1-image.yaml"));
    await chooseTarget(page, "1.40");
    await savedReport(page);
    await press(page, "All faults");
    assert.match(await textOf(page, "#summary"), /\d+ errors/);

    assert.deepEqual(requests.slice(loaded), []);
    assert.equal(page.url(), address);
    assert.deepEqual(await page.context().storageState({ indexedDB: true }), {
      cookies: [],
      origins: [],
    });
  },
);

inTab(
  "the browser refuses the page a request to another origin",
  {},
  async (page, { t, errors }) => {
    let reached = 0;
    const other = createServer((_, response) => response.end(String(++reached))).listen(
      0,
      "127.0.0.1",
    );
    t.after(() => other.close());
    await once(other, "listening");
    const url = `http://127.0.0.1:${other.address().port}/`;
    const sent = await page.evaluate(
      (url) =>
        fetch(url, { mode: "no-cors" }).then(
          () => true,
          () => false,
        ),
      url,
    );
    assert.deepEqual({ sent, reached }, { sent: false, reached: 0 });
    assert.match(errors.splice(0).join(), /Content Security Policy/);
  },
);
