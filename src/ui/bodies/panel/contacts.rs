//! What a body touches, with the friction and restitution in force there.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::controls::{edit, name_of, optional};
use crate::{
    edit::bodies::{SetPair, bounds, find, gap},
    physics::{
        Id,
        bodies::{Body, Environment, Material, Materials, PairOverride},
    },
    scene::rules,
    view::View2d,
};

/// Bodies this near on the screen, in points, count as touching. The solver would not know before the first step.
const NEAR: f64 = 4.0;
/// A crowd's further contacts are not listed.
const MOST_LISTED: usize = 8;

/// What the selected body has touched; `None` is the walls. An entry stays after a bounce, so that it can be edited.
#[derive(Resource, Default)]
pub(super) struct Touched {
    body: Id,
    others: Vec<Option<Id>>,
}

fn touching(world: &mut World, id: Id, body: &Body) -> Vec<Option<Id>> {
    let near = NEAR / world.resource::<View2d>().scale();
    let [min, max] = bounds(body);
    let (min, max) = (min - near, max + near);
    let is_near = |other: &Body| {
        let [other_min, other_max] = bounds(other);
        other_min.cmple(max).all() && other_max.cmpge(min).all() && gap(body, other) <= near
    };
    let walls = world.resource::<Environment>().walls;
    let at_wall = walls.is_some_and(|walls| min.cmple(walls.min).any() || max.cmpge(walls.max).any());
    let mut bodies = world.query::<(&Id, &Body)>();
    let others = bodies.iter(world).filter(|(other_id, other)| **other_id != id && is_near(other));
    others.map(|(id, _)| Some(*id)).chain(at_wall.then_some(None)).collect()
}

fn material_of(world: &World, other: Option<Id>) -> Option<Material> {
    match other {
        Some(id) => find::<Material>(world, id).map(|(_, material)| *material),
        None => Some(world.resource::<Environment>().wall_material),
    }
}

pub(super) fn list(ui: &mut Ui, world: &mut World, id: Id, body: &Body, material: Material) {
    let now = touching(world, id, body);
    let mut touched = world.resource_mut::<Touched>();
    if touched.body != id {
        *touched = Touched { body: id, others: Vec::new() };
    }
    for other in &now {
        if !touched.others.contains(other) {
            let is_full = touched.others.len() >= MOST_LISTED;
            match touched.others.iter().position(|old| !now.contains(old)) {
                _ if !is_full => touched.others.push(*other),
                Some(past) => touched.others[past] = *other,
                None => break,
            }
        }
    }

    // Exact values belong to two materials, so contacts with the same material share their rows.
    let mut groups: Vec<(Material, Vec<String>)> = Vec::new();
    for other in touched.others.clone() {
        let Some(its_material) = material_of(world, other) else { continue };
        let name = other.map_or_else(|| "the walls".to_owned(), |id| name_of(world, id));
        let name = if now.contains(&other) { name } else { format!("{name} (earlier)") };
        match groups.iter_mut().find(|(material, _)| *material == its_material) {
            Some((_, names)) => names.push(name),
            None => groups.push((its_material, vec![name])),
        }
    }
    if groups.is_empty() {
        ui.weak("It touches nothing yet.");
    }
    for (its_material, names) in groups {
        let materials = world.resource::<Materials>();
        let names = names.join(", ");
        let heading = format!("{} on {}: {names}", materials.name(material), materials.name(its_material));
        ui.add(bevy_egui::egui::Label::new(heading).truncate());
        ui.push_id(its_material, |ui| pair(ui, world, [material, its_material]));
    }
}

/// The values in force wherever two materials meet. Typing one makes it exact for that pair.
pub(super) fn pair(ui: &mut Ui, world: &mut World, materials: [Material; 2]) {
    let all = world.resource::<Materials>();
    let (surface, exact) = (all.surface(materials[0], materials[1]), all.pair(materials[0], materials[1]));
    let (mean, larger) = ("the geometric mean of the two materials", "the larger of the two materials");
    let change = optional(ui, "Friction", surface.friction, exact.friction.is_some(), rules::FRICTION, mean);
    edit(world, change, |friction| SetPair { materials, values: PairOverride { friction, ..exact } });
    let is_given = exact.static_friction.is_some();
    let change = optional(ui, "Static friction", surface.static_friction, is_given, rules::FRICTION, "the usual rule");
    edit(world, change, |static_friction| SetPair { materials, values: PairOverride { static_friction, ..exact } });
    let is_given = exact.restitution.is_some();
    let change = optional(ui, "Restitution", surface.restitution, is_given, rules::RESTITUTION, larger);
    edit(world, change, |restitution| SetPair { materials, values: PairOverride { restitution, ..exact } });
    let is_given = exact.rolling_resistance.is_some();
    let change = optional(ui, "Rolling loss", surface.rolling_resistance, is_given, rules::ROLLING_RESISTANCE, larger);
    edit(world, change, |rolling_resistance| SetPair {
        materials,
        values: PairOverride { rolling_resistance, ..exact },
    });
}
