//! The materials and parameters that things need, in a scene that may not have them.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;

use crate::{
    edit::refusal::Refusal,
    formula::names_in,
    physics::{
        Id, Parameter, Parameters,
        bodies::{Material, Materials, Part},
    },
    scene::bodies::{body::BodyParts, materials},
    text::Text,
};

pub(super) struct Supplies {
    pub(super) materials: Materials,
    used: BTreeSet<Material>,
    parameters: Vec<Parameter>,
}

impl Supplies {
    pub(super) fn needed_by(world: &World, bodies: &[(Id, Name, BodyParts)], parts: &[(Id, Name, Part)]) -> Self {
        let (mut used, mut names) = (BTreeSet::from_iter(bodies.iter().map(|it| it.2.material)), BTreeSet::new());
        for mut part in parts.iter().map(|it| it.2.clone()) {
            if let Part::Track(track) = &part {
                used.insert(track.material);
            }
            names.extend(
                part.formulas_mut().into_iter().flat_map(|text| names_in(text).map(|(name, _)| name.to_owned())),
            );
        }
        // Each keeps its value, since those that it follows from may be left behind.
        let needed = world.resource::<Parameters>().iter().filter(|it| names.contains(&it.name));
        let parameters = needed.map(|it| Parameter { formula: String::new(), ..it.clone() }).collect();
        Self { materials: world.resource::<Materials>().clone(), used, parameters }
    }

    /// Adds those whose names a world lacks, and tells which of its materials stands for each that is used.
    pub(super) fn provide(&self, world: &mut World) -> Result<BTreeMap<Material, Material>, Refusal> {
        let mut own = world.resource::<Materials>().clone();
        let (first_new, mut found) = (own.iter().count(), BTreeMap::new());
        for &material in &self.used {
            let name = self.materials.name(material);
            let known = own.find(name).or_else(|| own.define(name, *self.materials.get(material)));
            found.insert(material, known.ok_or(Refusal::TooManyMaterials { limit: Materials::LIMIT })?);
        }
        for (pair, exact) in self.materials.pairs() {
            if let [Some(a), Some(b)] = pair.map(|it| own.find(self.materials.name(it)))
                && a.max(b).index() >= first_new
            {
                own.set_pair(a, b, exact);
            }
        }
        let mut parameters = world.resource::<Parameters>().clone();
        let missing = self.parameters.iter().filter(|it| world.resource::<Parameters>().get(&it.name).is_none());
        parameters.list.extend(missing.cloned());
        parameters.list.truncate(Parameters::LIMIT);
        world.resource_mut::<Parameters>().set_if_neq(parameters);
        world.resource_mut::<Materials>().set_if_neq(own);
        Ok(found)
    }

    /// The names of those that a world has too, with other values.
    pub(super) fn differing(&self, world: &World) -> Vec<Text> {
        let (own, theirs) = (world.resource::<Materials>(), &self.materials);
        let known: Vec<_> = self.used.iter().filter_map(|it| Some((*it, own.find(theirs.name(*it))?))).collect();
        let differs = |(a, own_a): &&(Material, Material)| {
            theirs.get(*a) != own.get(*own_a)
                || known.iter().any(|(b, own_b)| theirs.pair(*a, *b) != own.pair(*own_a, *own_b))
        };
        let is_other =
            |it: &&Parameter| world.resource::<Parameters>().get(&it.name).is_some_and(|value| value != it.value);
        let parameters = self.parameters.iter().filter(is_other).map(|it| Text::from(&it.name));
        known.iter().filter(differs).map(|(it, _)| materials::label(theirs, *it)).chain(parameters).collect()
    }
}
