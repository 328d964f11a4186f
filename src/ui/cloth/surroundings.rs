//! The panel's sections for the wind and the obstacles.

use bevy::math::DVec3;
use bevy_egui::egui::{Button, RichText, Ui};

use super::controls::{Form, adjust};
use crate::{
    physics::cloth::{ClothSettings, Layout, Obstacle, Solid, Wind},
    scene::{
        cloth::rules,
        rules::{FRICTION, Rule},
    },
    ui::widgets,
};

const BREEZE: Wind = Wind { velocity: DVec3::new(3.0, 3.0, 0.0), gusts: 0.4, seed: 1 };

pub(super) fn wind(ui: &mut Ui, form: &mut Form) {
    form.switch(ui, "Wind on", BREEZE, |it| Some(&mut it.wind));
    for (axis, label) in ["Wind x", "Wind y", "Wind z"].into_iter().enumerate() {
        form.slider(ui, label, -15.0..=15.0, rules::WIND, move |it| Some(&mut it.wind.as_mut()?.velocity[axis]));
    }
    form.slider(ui, "Gusts", 0.0..=1.0, rules::GUSTS, |it| Some(&mut it.wind.as_mut()?.gusts));
    form.edit(
        "Seed",
        |it| Some(&mut it.wind.as_mut()?.seed),
        |seed| {
            let any = Rule::new(0.0, u32::MAX.into(), "");
            Some(widgets::whole(ui, "Seed", seed.try_into().unwrap_or(u32::MAX), 0..=20, 1, any)?.map(u64::from))
        },
    );
}

pub(super) fn obstacles(ui: &mut Ui, form: &mut Form) {
    let has_room = form.settings.obstacles.len() < rules::MAX_OBSTACLES;
    ui.horizontal(|ui| {
        for solid in under(&form.settings.layout) {
            let has_floor = || form.settings.obstacles.iter().any(|it| matches!(it.solid, Solid::Floor { .. }));
            let is_wanted = has_room && !(matches!(solid, Solid::Floor { .. }) && has_floor());
            if ui.add_enabled(is_wanted, Button::new(format!("+ {}", name(&solid)))).clicked() {
                adjust(form.world, "Add obstacle", move |it| {
                    it.obstacles.push(Obstacle::new(solid, Obstacle::USUAL_FRICTION))
                });
            }
        }
    });
    for place in 0..form.settings.obstacles.len() {
        ui.separator();
        ui.push_id(place, |ui| obstacle(ui, form, place));
    }
    if !form.settings.obstacles.is_empty() {
        ui.separator();
        form.number(ui, "Clearance", rules::CLEARANCE, |it| Some(&mut it.clearance));
    }
}

/// One solid of each kind, of a size and at a place to catch this cloth.
fn under(layout: &Layout) -> [Solid; 3] {
    let (lowest, highest) = (DVec3::splat(rules::PLACE.min), DVec3::splat(rules::PLACE.max));
    let drop = layout.size * (0.3 + layout.tilt_deg.to_radians().sin().abs() / 2.0);
    let below = |offset: DVec3| (layout.centre + offset * layout.size - DVec3::Z * drop).clamp(lowest, highest);
    [
        Solid::Floor { height: below(DVec3::new(0.0, 0.0, -0.2)).z },
        Solid::Sphere { centre: below(DVec3::ZERO), radius: 0.2 * layout.size },
        Solid::Box { centre: below(DVec3::new(0.0, 0.0, -0.05)), size: DVec3::new(0.5, 0.5, 0.3) * layout.size },
    ]
}

fn name(solid: &Solid) -> &'static str {
    match solid {
        Solid::Floor { .. } => "Floor",
        Solid::Sphere { .. } => "Sphere",
        Solid::Box { .. } => "Box",
    }
}

fn solid_at(settings: &mut ClothSettings, place: usize) -> Option<&mut Solid> {
    Some(&mut settings.obstacles.get_mut(place)?.solid)
}

/// A row appears only if the solid has its field.
fn obstacle(ui: &mut Ui, form: &mut Form, place: usize) {
    let title = name(&form.settings.obstacles[place].solid);
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).strong());
        if ui.small_button("Remove").clicked() {
            adjust(form.world, "Remove obstacle", move |it| {
                _ = (place < it.obstacles.len()).then(|| it.obstacles.remove(place))
            });
        }
    });
    form.number(ui, "Height", rules::PLACE, move |it| match solid_at(it, place)? {
        Solid::Floor { height } => Some(height),
        _ => None,
    });
    form.vector(ui, "Centre", rules::PLACE, move |it| match solid_at(it, place)? {
        Solid::Sphere { centre, .. } | Solid::Box { centre, .. } => Some(centre),
        Solid::Floor { .. } => None,
    });
    form.number(ui, "Radius", rules::OBSTACLE_SIZE, move |it| match solid_at(it, place)? {
        Solid::Sphere { radius, .. } => Some(radius),
        _ => None,
    });
    form.vector(ui, "Size", rules::OBSTACLE_SIZE, move |it| match solid_at(it, place)? {
        Solid::Box { size, .. } => Some(size),
        _ => None,
    });
    form.slider(ui, "Friction", 0.0..=1.5, FRICTION, move |it| Some(&mut it.obstacles.get_mut(place)?.friction));
}
