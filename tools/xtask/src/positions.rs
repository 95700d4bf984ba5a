//! Erases this repository's line numbers from a module.
//!
//! The compiler stores the file, line and column of every place that could panic, so a comment added
//! to a shared file would change every module. A module prints no panic message, and stable Rust has
//! no switch to leave the positions out.

use anyhow::Result;
use wasmparser::{DataKind, Operator, Parser, Payload};

/// The folders of the sources that modules are built from.
const OWN: [&[u8]; 2] = [b"shared/", b"policies/"];

/// Sets the line and column of each such `core::panic::Location` to 0. That is four 32-bit words:
/// the address and length of the file's name, the line, and the column.
pub fn erase(module: &mut [u8]) -> Result<()> {
    let mut positions = Vec::new();
    for payload in Parser::new(0).parse_all(module) {
        let Payload::DataSection(segments) = payload? else { continue };
        for segment in segments {
            let segment = segment?;
            let DataKind::Active { offset_expr, .. } = segment.kind else { continue };
            let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else {
                continue;
            };
            let start = segment.range.end - segment.data.len();
            positions.extend(
                locations(segment.data, value.cast_unsigned() as usize).map(|at| start + at + 8),
            );
        }
    }
    for at in positions {
        module.get_mut(at..at + 8).into_iter().for_each(|position| position.fill(0));
    }
    Ok(())
}

/// The offsets of the locations in constant data that is loaded at the address `base`.
fn locations(data: &[u8], base: usize) -> impl Iterator<Item = usize> {
    let word = move |at: usize| Some(u32::from_le_bytes(*data.get(at..)?.first_chunk()?) as usize);
    let name = move |at: usize| data.get(word(at)?.checked_sub(base)?..)?.get(..word(at + 4)?);
    let is_own = |name: &[u8]| {
        name.ends_with(b".rs") && !name.contains(&0) && OWN.iter().any(|it| name.starts_with(it))
    };
    (0..data.len()).step_by(4).filter(move |at| name(*at).is_some_and(is_own))
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{ConstExpr, DataSection, Module};

    fn erased(file: &[u8; 12], line: u32) -> Vec<u8> {
        let location = [1024, 12, line, 9].map(u32::to_le_bytes).concat();
        let (mut module, mut data) = (Module::new(), DataSection::new());
        data.active(0, &ConstExpr::i32_const(1024), [file, &*location].concat());
        module.section(&data);
        let mut module = module.finish();
        super::erase(&mut module).unwrap();
        module
    }

    #[test]
    fn only_positions_in_our_own_files_are_erased() {
        assert_eq!(erased(b"shared/ab.rs", 7), erased(b"shared/ab.rs", 8));
        assert_ne!(erased(b"/crates/a.rs", 7), erased(b"/crates/a.rs", 8));
    }
}
