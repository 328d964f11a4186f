//! The formulas that a scene's starting values were given by. The physics only carries them through snapshots.

#![cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window edits formulas"))]

use std::collections::BTreeMap;

use bevy::prelude::*;

/// One number of a key, with the formula that gave it, or an empty one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Given {
    pub(crate) value: f64,
    pub(crate) formula: String,
}

/// By table, such as `body.bob`, and by key. A formula holds for as long as its key has the value that it gave.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct StartFormulas(pub(crate) BTreeMap<String, BTreeMap<String, Vec<Given>>>);

impl StartFormulas {
    pub(crate) fn get(&self, table: &str, key: &str) -> Option<&[Given]> {
        self.0.get(table)?.get(key).map(Vec::as_slice)
    }

    pub(crate) fn set(&mut self, table: &str, key: &str, numbers: Vec<Given>) {
        self.0.entry(table.to_owned()).or_default().insert(key.to_owned(), numbers);
    }

    /// The numbers that have a formula.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Given> {
        self.0.values().flat_map(BTreeMap::values).flatten().filter(|given| !given.formula.is_empty())
    }
}
