//! Adds Kubewarden's metadata to compiled modules, once it is sure that the engine can link them.

use std::{collections::BTreeSet, fs, path::Path};

use anyhow::{Context, Result, ensure};
use wasm_encoder::{CustomSection, Section};
use wasmparser::{Parser, Payload};

use crate::{
    metadata::Metadata,
    positions,
    project::{self, Project},
};

const SECTION: &str = "io.kubewarden.metadata";
const EXPORTS: [&str; 3] = ["__guest_call", "memory", "wapc_init"];

pub fn modules(project: &Project, names: &[&str], from: &Path, to: &Path) -> Result<()> {
    for name in names {
        let package = project.package(name)?;
        let source = from.join(format!("{}.wasm", name.replace('-', "_")));
        let metadata = serde_json::to_vec(&Metadata::of(project, package))?;
        let module =
            annotated(read(&source)?, &metadata).with_context(|| source.display().to_string())?;
        let target = to.join(format!("{name}.wasm"));
        project::write(&target, &module)?;
        println!("{} {} ({} KB)", target.display(), package.version, module.len().div_ceil(1000));
    }
    Ok(())
}

pub fn print_metadata(path: &Path) -> Result<()> {
    let module = read(path)?;
    let outline =
        Outline::of(&module).with_context(|| format!("{} is not a Wasm module", path.display()))?;
    let metadata =
        outline.metadata.with_context(|| format!("{} is not annotated", path.display()))?;
    println!("{}", String::from_utf8_lossy(metadata));
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn annotated(mut module: Vec<u8>, metadata: &[u8]) -> Result<Vec<u8>> {
    Outline::of(&module)?.check()?;
    positions::erase(&mut module)?;
    CustomSection { name: SECTION.into(), data: metadata.into() }.append_to(&mut module);
    Ok(module)
}

/// What the engine sees of a module before it runs it.
#[derive(Default)]
struct Outline<'a> {
    imported_modules: BTreeSet<&'a str>,
    exports: BTreeSet<&'a str>,
    metadata: Option<&'a [u8]>,
}

impl<'a> Outline<'a> {
    fn of(module: &'a [u8]) -> Result<Self> {
        let mut outline = Self::default();
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        outline.imported_modules.insert(import?.module);
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        outline.exports.insert(export?.name);
                    }
                }
                Payload::CustomSection(section) if section.name() == SECTION => {
                    outline.metadata.get_or_insert(section.data());
                }
                _ => {}
            }
        }
        Ok(outline)
    }

    fn check(&self) -> Result<()> {
        let foreign: Vec<&str> =
            self.imported_modules.iter().copied().filter(|name| *name != "wapc").collect();
        ensure!(
            foreign.is_empty(),
            "it imports from {}, but a policy may import only from wapc",
            foreign.join(", ")
        );
        for export in EXPORTS {
            ensure!(self.exports.contains(export), "it does not export {export}");
        }
        ensure!(
            self.metadata.is_none(),
            "it is annotated already, and the engine would read the old metadata"
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{EntityType, ExportKind, ExportSection, ImportSection, Module};

    use super::*;

    fn module(import: &str, exports: &[&str]) -> Vec<u8> {
        let (mut module, mut imports, mut section) =
            (Module::new(), ImportSection::new(), ExportSection::new());
        imports.import(import, "f", EntityType::Function(0));
        for name in exports {
            section.export(name, ExportKind::Func, 0);
        }
        module.section(&imports).section(&section);
        module.finish()
    }

    fn refusal(module: Vec<u8>) -> String {
        annotated(module, b"{}").unwrap_err().to_string()
    }

    #[test]
    fn the_metadata_can_be_read_back_and_is_never_added_twice() {
        let module = annotated(module("wapc", &EXPORTS), b"{}").unwrap();
        assert_eq!(Outline::of(&module).unwrap().metadata, Some(&b"{}"[..]));
        assert!(refusal(module).contains("annotated already"));
    }

    #[test]
    fn a_module_that_the_engine_cannot_link_is_refused() {
        assert!(
            refusal(module("__wbindgen_placeholder__", &EXPORTS))
                .contains("__wbindgen_placeholder__")
        );
        assert!(refusal(module("wapc", &EXPORTS[..2])).contains("wapc_init"));
    }
}
