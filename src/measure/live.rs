//! A formula of a run's present values: `crate.m*crate.vx`.

use bevy::prelude::*;

use super::{quantity, subject::subject_key};
use crate::{
    edit::{Restrictions, Variable},
    formula::{Formula, Mistake, names_in},
    physics::{
        Clock, Id,
        bodies::{Directory, Owner},
    },
    scene::prediction::Subject,
};

/// Besides the bodies and links that a formula mentions, so many are known to it, to put a misspelt name right.
const MOST_SUGGESTED: usize = 50;

/// Names whose values no step changes.
#[derive(Clone, Default)]
pub(crate) struct Constants(pub(crate) Vec<(String, f64)>);

impl Constants {
    /// The parameters of a start, and those of its variables that one of some formulas names by its key.
    pub(crate) fn of(start: &mut World, formulas: &[impl AsRef<str>]) -> Self {
        let parameters = quantity::parameters(start, Subject::Total);
        let mut all: Vec<_> = parameters.into_iter().map(|it| (it.name, it.value)).collect();
        let names = formulas.iter().flat_map(|formula| names_in(formula.as_ref()));
        for (key, _) in names.filter(|(key, _)| key.contains('.')) {
            let is_free = |it: &Restrictions| it.assignment.free.iter().any(|free| free.key == key);
            if start.get_resource().is_none_or(is_free) {
                all.extend(Variable::find(start, key).map(|variable| (variable.key, variable.value)));
            }
        }
        Self(all)
    }
}

#[derive(Clone)]
pub(crate) struct LiveFormula {
    formula: Formula,
    /// For each quantity that the formula reads, its number among the inputs, its subject and its key.
    quantities: Vec<(usize, Subject, &'static str)>,
}

impl LiveFormula {
    /// It can be read in any world that has the same bodies. The `given` names get their values at each reading.
    pub(crate) fn new(text: &str, world: &mut World, constants: &Constants, given: &[&str]) -> Result<Self, Mistake> {
        let mut known = Vec::new();
        for (owner, subject) in subjects(world, text) {
            quantity::each_value(world, subject, &|_| true, &mut |key, _| {
                known.push((format!("{owner}.{key}"), subject, key))
            });
        }
        let constants: Vec<_> = constants.0.iter().map(|(name, value)| (name.as_str(), *value)).collect();
        let names: Vec<&str> = given.iter().copied().chain(known.iter().map(|(name, ..)| name.as_str())).collect();
        let formula = Formula::with_inputs(text, Some("t"), &constants, &names)?;
        let quantity = |input: usize| known.get(input.checked_sub(given.len())?).map(|it| (input, it.1, it.2));
        Ok(Self { quantities: formula.inputs().filter_map(quantity).collect(), formula })
    }

    pub(crate) fn changes_with_the_run(&self) -> bool {
        !self.quantities.is_empty() || self.formula.reads_variable()
    }

    /// From the quantities as they are read, with an assignment's noise.
    pub(crate) fn value(&mut self, world: &mut World, given: &[f64]) -> f64 {
        given.iter().enumerate().for_each(|(input, value)| self.formula.set_input(input, *value));
        self.evaluate(world, quantity::blurred)
    }

    pub(crate) fn value_without_noise(&mut self, world: &mut World) -> f64 {
        self.evaluate(world, |_, _, _, value| value)
    }

    fn evaluate(&mut self, world: &mut World, read: fn(&World, Subject, &str, f64) -> f64) -> f64 {
        for &(input, subject, key) in &self.quantities {
            let mut found = f64::NAN;
            quantity::each_value(world, subject, &|other| other == key, &mut |_, value| found = value);
            self.formula.set_input(input, read(world, subject, key, found));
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
        let pair = |owner| if let Owner::Pair(a, b) = owner { Some(Subject::Pair(a, b)) } else { None };
        let found = directory.owners(name).into_iter().filter_map(pair).chain(vertex(name));
        subjects.extend(found.map(|subject| (name.to_owned(), subject)));
    }
    subjects
}

/// From `vertex 3:4`.
fn vertex(name: &str) -> Option<Subject> {
    let (row, column) = name.strip_prefix("vertex ")?.split_once(':')?;
    Some(Subject::Vertex { row: row.parse().ok()?, column: column.parse().ok()? })
}

/// The name and the formula of `NAME=FORMULA`. A formula alone is its own name.
pub(crate) fn split_name(definition: &str) -> (&str, &str) {
    // An equals sign after a semicolon belongs to one of the formula's own definitions.
    let named = definition.split_once('=').filter(|(name, _)| !name.contains(';') && !name.trim().is_empty());
    let (name, formula) = named.unwrap_or((definition, definition));
    (name.trim(), formula)
}
