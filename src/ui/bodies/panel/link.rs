//! The inspector of a link.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{
    controls::{self, DEGREES, checkbox, denoise, edit},
    selection_buttons,
};
use crate::{
    edit::bodies::{LinkField, SetLink, Swing, find},
    physics::{
        Id,
        bodies::{Anchor, Link, LinkKind, LinkState, Motor},
    },
    scene::rules,
    ui::widgets::{self, Change, format_number},
};

/// The speed in rad/s and the torque in N·m of a motor that is switched on here.
const NEW_MOTOR: (f64, f64) = (2.0, 1000.0);

fn set<T>(world: &mut World, id: Id, change: Option<Change<T>>, field: impl FnOnce(T) -> LinkField) {
    edit(world, change, |value| SetLink { id, field: field(value) });
}

pub(super) fn inspect(ui: &mut Ui, world: &mut World, id: Id) {
    let Some((entity, &link)) = find::<Link>(world, id) else { return };
    ui.push_id(id, |ui| {
        controls::name(ui, world, id);
        settings(ui, world, id, entity, link, "Length");
        let labels: &[&str] = match link.kind {
            LinkKind::Hinge { .. } => &["Pin x, y"],
            _ => &["First end", "Second end", "First wheel", "Second wheel"],
        };
        for (index, (label, point)) in labels.iter().zip(LinkField::points(world, &link)).enumerate() {
            let change = widgets::vector(ui, *label, point.map(denoise), rules::POSITION);
            let change = change.map(|change| change.map(|point| LinkField::point_at(world, &link, index, point)));
            set(world, id, change, |field| field);
        }
        readings(ui, world, entity, link);
    });
    selection_buttons(ui, world);
}

/// The settings of the link that a selected body hangs from.
pub(super) fn pendulum(ui: &mut Ui, world: &mut World, id: Id) {
    let Some((entity, &link)) = find::<Link>(world, id) else { return };
    settings(
        ui,
        world,
        id,
        entity,
        link,
        if matches!(link.kind, LinkKind::Rod { .. }) { "Rod length" } else { "Rope length" },
    );
}

fn settings(ui: &mut Ui, world: &mut World, id: Id, entity: Entity, link: Link, length_label: &str) {
    let span = link.span(link.a.point(world), link.b.point(world));
    match link.kind {
        LinkKind::Rod { length } | LinkKind::Rope { length } | LinkKind::Pulley { length, .. } => {
            set(world, id, widgets::number(ui, length_label, length, rules::TAUT_LENGTH), LinkField::Length);
        }
        LinkKind::Spring { length, stiffness, damping } => {
            set(world, id, widgets::number(ui, "Rest length", length, rules::LENGTH), LinkField::Length);
            set(world, id, widgets::number(ui, "Stiffness", stiffness, rules::STIFFNESS), LinkField::Stiffness);
            set(world, id, widgets::number(ui, "Damping", damping, rules::DAMPING), LinkField::Damping);
        }
        LinkKind::Hinge { motor } => return drive(ui, world, id, motor),
    }
    let swing = Swing::of(world, entity).filter(|_| !matches!(link.kind, LinkKind::Pulley { .. }));
    let Some(swing) = swing else { return };
    if !matches!(link.kind, LinkKind::Rod { .. }) {
        set(world, id, widgets::number(ui, "Ends apart", span, rules::LENGTH), LinkField::Span);
    }
    let change = widgets::number(ui, "Release angle", denoise(swing.angle_to(swing.tip).to_degrees()), DEGREES);
    set(world, id, change, |degrees| LinkField::ReleaseAngle(degrees.to_radians()));
}

fn drive(ui: &mut Ui, world: &mut World, id: Id, motor: Option<Motor>) {
    let change = checkbox(ui, "Motor", motor.is_some());
    set(world, id, change, |on| LinkField::Motor(on.then(|| Motor::new(NEW_MOTOR.0, NEW_MOTOR.1))));
    let Some(motor) = motor else { return };
    let change = widgets::slider(ui, "Speed", motor.speed, -20.0..=20.0, rules::SPIN);
    set(world, id, change, |speed| LinkField::Motor(Some(Motor { speed, ..motor })));
    let change = widgets::number(ui, "Most torque", motor.max_torque, rules::TORQUE);
    set(world, id, change, |max_torque| LinkField::Motor(Some(Motor { max_torque, ..motor })));
}

fn readings(ui: &mut Ui, world: &World, entity: Entity, link: Link) {
    let name = |end: Anchor| match end.body.and_then(|body| world.get::<Id>(body)) {
        Some(id) => controls::name_of(world, *id),
        None => "the background".to_owned(),
    };
    widgets::readout(ui, "Joins", format!("{} to {}", name(link.a), name(link.b)));
    let state = world.get::<LinkState>(entity).copied().unwrap_or_default();
    let mut read = |label, value, unit| widgets::readout(ui, label, format!("{} {unit}", format_number(value)));
    read(if matches!(link.kind, LinkKind::Hinge { .. }) { "Force on pin" } else { "Tension" }, state.tension, "N");
    match link.kind {
        LinkKind::Spring { .. } => read("Energy", state.energy, "J"),
        LinkKind::Hinge { motor: Some(_) } => read("Torque", state.torque, "N·m"),
        _ => {}
    }
}
