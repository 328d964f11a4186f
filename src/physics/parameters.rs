//! The named numbers of a scene, which its formulas may use.

use bevy::prelude::*;

use crate::{
    formula::{Formula, Mistake},
    text::t,
};

/// A named number.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// What formulas call it.
    pub name: String,
    /// Its present value.
    pub value: f64,
    /// The lower end of its slider.
    pub min: Option<f64>,
    /// The upper end of its slider.
    pub max: Option<f64>,
    /// Shown beside it, and no more than that.
    pub unit: String,
    /// Empty unless it follows from other parameters.
    pub(crate) formula: String,
}

/// The parameters of the scene. The formulas of forces, drives, events and tracks follow a change at once.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Parameters {
    pub(crate) list: Vec<Parameter>,
    /// The `g` that the start was worked out with, where the scene has one.
    pub(crate) gravity: Option<f64>,
}

impl Parameters {
    /// The most that a scene may hold.
    pub const LIMIT: usize = 200;

    /// In the order of their sliders.
    pub fn iter(&self) -> impl Iterator<Item = &Parameter> {
        self.list.iter()
    }

    /// The value of one.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.iter().find(|parameter| parameter.name == name).map(|parameter| parameter.value)
    }

    /// Sets one or adds it. Those that are formulas of it follow, and may be left without a finite value.
    pub fn set(&mut self, name: &str, value: f64) {
        match self.list.iter_mut().find(|parameter| parameter.name == name) {
            Some(parameter) => (parameter.value, parameter.formula) = (value, String::new()),
            None => self.list.push(Parameter { name: name.to_owned(), value, ..default() }),
        }
        _ = self.evaluate();
    }

    /// The names that a formula may use. A parameter hides `g`.
    pub(crate) fn scope(&self, gravity: Option<f64>) -> Vec<(&str, f64)> {
        self.iter().map(|it| (it.name.as_str(), it.value)).chain(gravity.map(|g| ("g", g))).collect()
    }

    /// The value of a formula that describes the start.
    pub(crate) fn value_of(&self, text: &str) -> Result<f64, Mistake> {
        let value = Formula::new(text, None, &self.scope(self.gravity))?.at(0.0);
        if value.is_finite() { Ok(value) } else { Err(Mistake::new(0..text.len(), t!("formula-not-finite"))) }
    }

    /// Works out those that are formulas, each after those that it uses. Fails with the index of one that has no value.
    pub(crate) fn evaluate(&mut self) -> Result<(), (usize, Mistake)> {
        let names: Vec<&str> = self.iter().map(|it| it.name.as_str()).collect();
        let gravity = Vec::from_iter(self.gravity.map(|g| ("g", g)));
        let mut waiting = Vec::new();
        for (index, parameter) in self.iter().enumerate().filter(|(_, it)| !it.formula.is_empty()) {
            let formula = Formula::with_inputs(&parameter.formula, None, &gravity, &names);
            waiting.push((index, formula.map_err(|mistake| (index, mistake))?));
        }
        let blame = |list: &[Parameter], index: usize, why| (index, Mistake::new(0..list[index].formula.len(), why));
        while let Some(&(first, _)) = waiting.first() {
            let is_known = |input: usize| waiting.iter().all(|(index, _)| *index != input);
            let Some(ready) = waiting.iter().position(|(_, formula)| formula.inputs().all(is_known)) else {
                return Err(blame(&self.list, first, t!("formula-circular-parameter", name = &self.list[first].name)));
            };
            let (index, mut formula) = waiting.remove(ready);
            self.iter().enumerate().for_each(|(input, parameter)| formula.set_input(input, parameter.value));
            self.list[index].value = formula.at(0.0);
        }
        let broken = self.iter().position(|parameter| !parameter.value.is_finite());
        broken.map_or(Ok(()), |index| Err(blame(&self.list, index, t!("formula-not-finite").into())))
    }
}
