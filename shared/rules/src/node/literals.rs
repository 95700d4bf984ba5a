//! Where the versions in a command were written, before any variable carried them there.

use super::NodeConfig;
use crate::facts::Minor;
use crate::finding::Context;
use crate::object::Place;

/// How many are kept for one command.
const MOST: usize = 8;

/// Something like `1.36.2`, and where it stands.
#[derive(Clone, Debug)]
pub(super) struct Literal {
    minor: Minor,
    place: Place,
}

impl Literal {
    /// Adds those of a text that is about to be expanded.
    pub fn collect(text: &str, place: &dyn Fn() -> Option<Place>, found: &mut Vec<Self>) {
        if !text.contains("1.") {
            return;
        }
        let is_number = |char: char| char.is_ascii_digit() || char == '.';
        let numbers = text.split(|char| !is_number(char)).filter(|number| number.len() > 3);
        for minor in numbers.filter_map(Minor::parse).take(MOST) {
            Self::add(place().map(|place| Self { minor, place }).as_slice(), found);
        }
    }

    pub fn add(literals: &[Self], found: &mut Vec<Self>) {
        for new in literals {
            let is_known =
                found.iter().any(|it| it.minor == new.minor && it.place.same(&new.place));
            found.extend((!is_known && found.len() < MOST).then(|| new.clone()));
        }
    }
}

impl NodeConfig {
    /// The places to edit, so that the command or the line at `place` names another minor.
    pub(crate) fn where_written(
        &self,
        cx: &Context<'_>,
        place: &Place,
        minor: Minor,
    ) -> Vec<Place> {
        let is_before = |at: &Place| {
            at.object.same(&place.object) && at.path == place.path && at.line <= place.line
        };
        let commands = || cx.scan(&self.literals).filter(|(at, _)| is_before(at));
        let line = commands().map(|(at, _)| at.line).max();
        let mut literals = Vec::new();
        commands()
            .filter(|(at, _)| Some(at.line) == line)
            .for_each(|(_, own)| Literal::add(own, &mut literals));
        let origins = literals.into_iter().filter(|literal| literal.minor == minor);
        let places: Vec<Place> =
            origins.map(|it| Place { doubt: place.doubt.clone(), ..it.place }).collect();
        if places.is_empty() { vec![place.clone()] } else { places }
    }
}
