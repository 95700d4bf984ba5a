/** Sets of files. Each change makes a new set, so the one before it can be brought back. */

import examples from "../generated/examples.js";
import type { ManifestFile } from "./model.ts";

/** The release that the example cluster is heading for. */
export const EXAMPLE_TARGET = "1.37";

/** Where the gallery opens: a fault that needs no other file to be understood. */
export const FIRST_IN_GALLERY = "examples/fleet/cgroup-v1-image.yaml";

export function exampleFiles(set: keyof typeof examples): ManifestFile[] {
  return examples[set].map(({ name, ...twins }) => ({ name, content: twins.faulty, twins }));
}

export function blankFile(beside: ManifestFile[] = []): ManifestFile {
  const taken = new Set(beside.map(({ name }) => name));
  return { name: freeName("pasted.yaml", (name) => taken.has(name)), content: "" };
}

/**
 * `files` and `added` as one set. A file whose name is taken gets another, together with the rest of
 * its folder, and one that is there already is left out.
 */
export function joined(files: ManifestFile[], added: ManifestFile[]): ManifestFile[] {
  const contents = new Map(files.map(({ name, content }) => [name, content]));
  const clashes = ({ name, content }: ManifestFile): boolean =>
    (contents.get(name) ?? content) !== content;
  const taken = new Set(files.map(topOf));
  const claim = (top: string): string => {
    const free = freeName(top, (name) => taken.has(name));
    taken.add(free);
    return free;
  };
  const folders = new Set(
    added.filter((file) => clashes(file) && file.name.includes("/")).map(topOf),
  );
  const renamed = new Map([...folders].map((top) => [top, claim(top)]));
  const fresh = added.filter(
    (file) => renamed.has(topOf(file)) || contents.get(file.name) !== file.content,
  );
  for (const file of fresh) {
    const top = topOf(file);
    file.name =
      file.name === top ? claim(top) : (renamed.get(top) ?? top) + file.name.slice(top.length);
  }
  return [...files, ...fresh];
}

/** Whether a file holds anything that the user would miss. */
export function holdsWork({ content, twins }: ManifestFile): boolean {
  return content !== "" && content !== twins?.faulty && content !== twins?.fixed;
}

/** The examples and blank files give way to the user's own. */
export function isOwn(file: ManifestFile): boolean {
  return !file.twins && file.content !== "";
}

/** The folder that was opened, or else the file's own name. */
function topOf({ name }: ManifestFile): string {
  return name.replace(/\/.*/s, "");
}

function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let copy = 2; isTaken(free); copy++) free = name.replace(/(\.\w+)?$/, `-${copy}$1`);
  return free;
}
