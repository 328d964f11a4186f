//! Columns that a user defines by formulas of the present values: `W=crate.vx*crate.m`.

use bevy::prelude::*;

use crate::{
    formula::{Formula, names_in},
    measure::{quantity, subject::subject_key},
    physics::{
        Clock, Id,
        bodies::{Directory, Owner},
    },
    scene::prediction::Subject,
    text::Text,
};

/// Besides the bodies and links that a formula mentions, so many are known to it, to put a misspelt name right.
const MOST_SUGGESTED: usize = 50;

pub(crate) struct Measure {
    pub(super) header: String,
    formula: Formula,
    /// For each input that the formula reads, its number, and the quantity that it stands for.
    inputs: Vec<(usize, Subject, &'static str)>,
}

impl Measure {
    /// From `NAME=FORMULA` or a formula alone, for the scene in this world. The error points into the formula.
    pub(crate) fn new(definition: &str, world: &mut World) -> Result<Self, Text> {
        // An equals sign after a semicolon belongs to one of the formula's own definitions.
        let named = definition.split_once('=').filter(|(name, _)| !name.contains(';') && !name.trim().is_empty());
        let (header, text) = named.unwrap_or((definition, definition));

        let mut known = Vec::new();
        for (owner, subject) in subjects(world, text) {
            quantity::each_value(world, subject, &|_| true, &mut |key, _| {
                known.push((format!("{owner}.{key}"), subject, key))
            });
        }
        let parameters = quantity::parameters(world, Subject::Total);
        let parameters: Vec<_> = parameters.iter().map(|it| (it.name.as_str(), it.value)).collect();
        let names: Vec<&str> = known.iter().map(|(name, ..)| name.as_str()).collect();
        let formula =
            Formula::with_inputs(text, Some("t"), &parameters, &names).map_err(|it| it.pointing_into(text))?;
        let inputs = formula.inputs().map(|input| (input, known[input].1, known[input].2)).collect();
        Ok(Self { header: header.trim().to_owned(), formula, inputs })
    }

    pub(super) fn value(&mut self, world: &mut World) -> f64 {
        for &(input, subject, key) in &self.inputs {
            let mut found = f64::NAN;
            quantity::each_value(world, subject, &|other| other == key, &mut |_, value| found = value);
            self.formula.set_input(input, found);
        }
        self.formula.at(world.resource::<Clock>().seconds())
    }
}

/// A body or link that is called `total` hides the scene's own quantities only where it has the same.
fn subjects(world: &mut World, text: &str) -> Vec<(String, Subject)> {
    let mut named = world.query::<(&Id, &Name, EntityRef)>();
    let named = named.iter(world).sort::<&Id>().enumerate();
    let wanted = named.filter(|(place, (_, name, _))| *place < MOST_SUGGESTED || text.contains(name.as_str()));
    let wanted = wanted.filter_map(|(_, (.., entity))| Subject::of(entity)).chain([Subject::Total, Subject::Ship]);
    let mut subjects: Vec<_> = wanted.map(|subject| (subject_key(world, subject), subject)).collect();
    let directory = Directory::new(world, &|_| Vec::new());
    for (name, _) in names_in(text).filter_map(|(name, _)| name.rsplit_once('.')) {
        let pair =
            |owner| if let Owner::Pair(a, b) = owner { Some((name.to_owned(), Subject::Pair(a, b))) } else { None };
        subjects.extend(directory.owners(name).into_iter().filter_map(pair));
    }
    subjects
}
