//! What a body touches, with the friction and restitution in force there.

use bevy::prelude::*;
use bevy_egui::egui::{Label, Ui};

use super::selected::name_of;
use crate::{
    edit::bodies::{MaterialPair, bounds, distance_to_body, find, gap},
    physics::{
        Id,
        bodies::{Body, Environment, Material, Materials, Track, TrackCurve},
    },
    scene::bodies::materials::{self, PAIR_PROPERTIES},
    text::{Text, t},
    ui::widgets::Form,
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
    let is_on = |curve: &TrackCurve| {
        let corners = body.shape.corners().into_iter().map(|corner| body.to_world(corner));
        let mut feet = corners.chain([body.position]).filter_map(|point| Some(curve.get()?.nearest(point).point));
        feet.any(|foot| distance_to_body(body, foot) <= near)
    };
    let mut tracks = world.query::<(&Id, &TrackCurve)>();
    let mut bodies = world.query::<(&Id, &Body)>();
    let others = bodies.iter(world).filter(|(other_id, other)| **other_id != id && is_near(other));
    let tracks = tracks.iter(world).filter(|(_, curve)| is_on(curve)).map(|(id, _)| Some(*id));
    others.map(|(id, _)| Some(*id)).chain(tracks).chain(at_wall.then_some(None)).collect()
}

fn material_of(world: &World, other: Option<Id>) -> Option<Material> {
    match other {
        Some(id) => {
            let of_track = find::<Track>(world, id).map(|(_, track)| track.material);
            of_track.or(find::<Material>(world, id).map(|(_, material)| *material))
        }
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
    let mut groups: Vec<(Material, Vec<Text>)> = Vec::new();
    for other in touched.others.clone() {
        let Some(its_material) = material_of(world, other) else { continue };
        let name = other.map_or(t!("contacts-walls").into(), |id| Text::from(name_of(world, id)));
        let name = if now.contains(&other) { name } else { t!("contacts-earlier", name) };
        match groups.iter_mut().find(|(material, _)| *material == its_material) {
            Some((_, names)) => names.push(name),
            None => groups.push((its_material, vec![name])),
        }
    }
    if groups.is_empty() {
        ui.weak(t!("contacts-none"));
    }
    for (its_material, names) in groups {
        let [own, other] = [material, its_material].map(|it| materials::label(world.resource::<Materials>(), it));
        ui.add(Label::new(t!("contacts-heading", own, other, names = Text::list(names))).wrap());
        ui.push_id(its_material, |ui| pair(ui, world, [material, its_material]));
    }
}

/// The values in force wherever two materials meet. Typing one makes it exact for that pair.
pub(super) fn pair(ui: &mut Ui, world: &mut World, materials: [Material; 2]) {
    if let Some(form) = Form::of(world, MaterialPair(materials)) {
        form.rows(ui, world, PAIR_PROPERTIES[0]);
    }
}
