// Writes the page to dist/playground. `tools/wrap/build` must have filled generated/ first.
import { copyFile, mkdir, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

const HERE = import.meta.dirname;
const ROOT = join(HERE, "../..");
const OUT = join(ROOT, "dist/playground");

/** @param {string[]} parts */
const text = (...parts) => readFile(join(...parts), "utf8");

/** The examples are part of the script, so that nothing is fetched once the page has loaded. */
async function writeExamples() {
  const names = (await readdir(join(ROOT, "examples/fleet"))).filter((name) =>
    name.endsWith(".yaml"),
  );
  const examples = names.sort().map(async (name) => ({
    name: `examples/fleet/${name}`,
    faulty: await text(ROOT, "examples/fleet", name),
    fixed: await text(ROOT, "examples/fixed", name),
  }));
  const story = await text(ROOT, "examples/upgrade/cluster.yaml");
  const json = JSON.stringify({
    upgrade: [{ name: "examples/upgrade/cluster.yaml", faulty: story, fixed: story }],
    gallery: await Promise.all(examples),
  });
  await writeFile(join(HERE, "generated/examples.js"), `export default ${json};\n`);
}

/**
 * The licence of each package that the bundle holds, which minifying strips.
 * @param {string[]} inputs
 */
async function licenses(inputs) {
  const folders = inputs.flatMap(
    (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
  );
  const notices = [...new Set(folders)].sort().map(async (folder) => {
    return `${folder.replace(/.*node_modules\//, "")}\n\n${await text(HERE, folder, "LICENSE")}`;
  });
  const own = `upgrade-guard\n\n${await text(ROOT, "LICENSE")}`;
  return [own, ...(await Promise.all(notices))].join(`\n${"-".repeat(80)}\n`);
}

await writeExamples();
await rm(OUT, { recursive: true, force: true });
await mkdir(OUT, { recursive: true });
const { metafile } = await build({
  absWorkingDir: HERE,
  entryPoints: ["web/main.ts", "web/worker.ts", "web/page.css"],
  outdir: OUT,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
});
await writeFile(join(OUT, "licenses.txt"), await licenses(Object.keys(metafile.inputs)));
await copyFile(join(HERE, "generated/rules_bg.wasm"), join(OUT, "rules.wasm"));
for (const name of ["index.html", "icon.svg"])
  await copyFile(join(HERE, "web", name), join(OUT, name));
