//! The inspector of one body, or of several.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{contacts, link, selected, traps};
use crate::{
    edit::{
        Set, Target,
        bodies::{Bodies, Swing, find},
    },
    physics::{
        Id,
        bodies::{Body, Environment},
    },
    scene::bodies::body::{
        ANGLE, COLOUR, DETAILS, MASS, MATERIAL, MOTION, POLYGON, POSE, SIZE, STATIC, SUBSTANCE, SURFACE, VELOCITY,
    },
    scene::{
        bodies::{rules, wedge},
        property::Value,
    },
    text::{rounded_beside, t, vector},
    ui::{
        bodies::{bench::Bench, forces},
        widgets::{self, Form, denoise, section},
    },
};

/// A selection of up to this many bodies lists their velocities.
const MOST_LISTED: usize = 7;

fn substance(ui: &mut Ui, world: &mut World, form: &Form<Bodies>) {
    let needs_no_mass = form.item.is_static && world.resource::<Environment>().gravitation == 0.0;
    form.rows(ui, world, if needs_no_mass { &[MATERIAL] } else { SUBSTANCE });
}

fn motion(ui: &mut Ui, world: &mut World, form: &Form<Bodies>) {
    if !form.item.is_static {
        form.rows(ui, world, MOTION);
    }
    ui.horizontal(|ui| {
        form.row(ui, world, STATIC);
        if !form.item.is_static {
            ui.checkbox(&mut world.resource_mut::<Bench>().follows, t!("inspector-follow"));
        }
    });
}

fn one_body(world: &mut World, id: Id) -> Option<(Entity, Form<Bodies>)> {
    Some((find::<Body>(world, id)?.0, Form::of(world, Bodies(vec![id]))?))
}

pub(super) fn inspect(ui: &mut Ui, world: &mut World, id: Id) {
    let Some((entity, form)) = one_body(world, id) else { return };
    ui.push_id(id, |ui| {
        selected::name(ui, world, id);
        if let Some((link, _)) = Swing::holding(world, entity) {
            link::pendulum(ui, world, link);
        }
        form.rows(ui, world, wedge::ROWS);
        form.rows(ui, world, SIZE);
        substance(ui, world, &form);
        form.rows(ui, world, POSE);
        motion(ui, world, &form);
        form.row(ui, world, COLOUR);
    });
    selected::buttons(ui, world);
    ui.push_id("traps", |ui| traps::of_body(ui, world, id));
}

/// The sections that follow the inspector of one body.
pub(super) fn details(ui: &mut Ui, world: &mut World, id: Id) {
    let Some((entity, form)) = one_body(world, id) else { return };
    section(ui, t!("section-its-contacts"), true, |ui| {
        contacts::list(ui, world, id, &form.item.body, form.item.material)
    });
    if !form.item.is_static {
        section(ui, t!("section-its-forces"), false, |ui| forces::table(ui, world, entity));
    }
    section(ui, t!("section-its-details"), false, |ui| {
        form.rows(ui, world, if form.item.is_static { &[] } else { DETAILS });
        form.rows(ui, world, SURFACE);
    });
    if POLYGON.get(&form.item).is_some() {
        section(ui, t!("section-its-corners"), false, |ui| form.row(ui, world, POLYGON));
    }
}

/// The pieces of a concave outline, which share their mass by area.
pub(super) fn inspect_outline(ui: &mut Ui, world: &mut World, ids: &[Id]) {
    let Some(form) = Form::of(world, Bodies(ids.to_vec())) else { return };
    widgets::note(ui, t!("inspector-pieces", count = ids.len()));
    form.row(ui, world, MATERIAL);
    let pieces: Vec<_> = ids.iter().filter_map(|id| Some((*id, Bodies(vec![*id]).item(world)?))).collect();
    let (mass, area) = pieces.iter().fold((0.0, 0.0), |(mass, area), (_, it)| {
        (mass + it.body.mass_at(it.density(world)), area + it.body.shape.area())
    });
    let typed = widgets::number(ui, MASS.label, mass, rules::MASS);
    for (id, piece) in pieces {
        widgets::submit(world, typed, |mass| {
            Set::new(Bodies(vec![id]), MASS, Value::Number(mass * piece.body.shape.area() / area))
        });
    }
    form.rows(ui, world, &[VELOCITY, STATIC, COLOUR]);
    selected::buttons(ui, world);
}

pub(super) fn inspect_several(ui: &mut Ui, world: &mut World, ids: &[Id], links: usize) {
    ui.label(t!("inspector-counts", bodies = ids.len(), links));
    if let Some(form) = Form::of(world, Bodies(ids.to_vec())) {
        widgets::note(ui, t!("inspector-goes-to-all", name = selected::name_of(world, ids[0])));
        form.rows(ui, world, SIZE);
        substance(ui, world, &form);
        form.row(ui, world, ANGLE);
        motion(ui, world, &form);
        form.row(ui, world, COLOUR);
        ui.collapsing(t!("section-its-details"), |ui| form.rows(ui, world, &[DETAILS, SURFACE].concat()));
    }
    selected::buttons(ui, world);
    for id in ids.iter().filter(|_| ids.len() <= MOST_LISTED) {
        let Some((_, body)) = find::<Body>(world, *id) else { continue };
        let [x, y] =
            body.velocity.to_array().map(|part| rounded_beside(denoise(world, part), body.velocity.length(), 4));
        let velocity = vector(x, y);
        widgets::readout(ui, selected::name_of(world, *id), t!("inspector-velocity", velocity));
    }
}
