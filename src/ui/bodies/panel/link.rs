//! The inspector of a link.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{selected, traps};
use crate::{
    edit::Several,
    edit::bodies::{MoveLinkPoint, OneLink, Release, Stretch, Swing, WholeLink, find, link_points},
    physics::{
        Id,
        bodies::{Anchor, Environment, Link, LinkKind, LinkState},
    },
    scene::{
        bodies::links::{self, BREAKING, Hold},
        bodies::{body::BodyParts, rules},
    },
    text::{Phrase, amount, rounded_beside, scaled, t},
    ui::bodies::actions,
    ui::widgets::{self, Form, denoise, submit},
};

const DIGITS: usize = 4;

pub(super) fn inspect(ui: &mut Ui, world: &mut World, id: Id) {
    let Some((entity, &link)) = find::<Link>(world, id) else { return };
    ui.push_id(id, |ui| {
        selected::name(ui, world, id);
        settings(ui, world, id, None);
        steering(ui, world, &[id], &link);
        if let Some(form) = Form::of(world, WholeLink(id)) {
            let link_type = links::type_of(&link.kind);
            form.rows(ui, world, link_type.extras[0]);
            form.rows(ui, world, if link.torsion.needs_angle() { link_type.extras[1] } else { &[] });
            form.rows(ui, world, &BREAKING[..1 + usize::from(link.is_broken)]);
        }
        points(ui, world, id, &link);
        readings(ui, world, entity, &link);
    });
    selected::buttons(ui, world);
    ui.push_id("traps", |ui| traps::of_link(ui, world, id));
}

/// A section for each kind among them.
pub(super) fn inspect_several(ui: &mut Ui, world: &mut World, ids: &[Id]) {
    let mut kinds = BTreeMap::<&str, (Link, Vec<Id>)>::new();
    for (id, (_, link)) in ids.iter().filter_map(|id| Some((*id, find::<Link>(world, *id)?))) {
        kinds.entry((links::type_of(&link.kind).stem)(&link.kind)).or_insert((*link, Vec::new())).1.push(id);
    }
    for (stem, (link, ids)) in kinds {
        let (link_type, first) = (links::type_of(&link.kind), selected::name_of(world, ids[0]));
        let title = if ids.len() > 1 { t!("section-links-like", first, more = ids.len() - 1) } else { first.into() };
        ui.push_id(stem, |ui| {
            widgets::section(ui, title, true, |ui| {
                if let Some(form) = Form::of(world, Several(ids.iter().copied().map(OneLink).collect())) {
                    form.rows(ui, world, &link_type.properties[..2].concat());
                }
                steering(ui, world, &ids, &link);
                if let Some(form) = Form::of(world, Several(ids.iter().copied().map(WholeLink).collect())) {
                    form.rows(ui, world, &[link_type.extras[0], &BREAKING[..1]].concat());
                }
            })
        });
    }
}

fn steering(ui: &mut Ui, world: &mut World, ids: &[Id], first: &Link) {
    if actions::can_be_steered(first) && ui.button(t!("motor-by-arrows")).clicked() {
        actions::steer_by_arrows(world, ids, widgets::gesture(ui.ctx()));
    }
}

/// The settings of the link that a selected body hangs from.
pub(super) fn pendulum(ui: &mut Ui, world: &mut World, id: Id) {
    let length_label = find::<Link>(world, id).and_then(|(_, link)| links::type_of(&link.kind).length_label);
    settings(ui, world, id, length_label);
}

fn settings(ui: &mut Ui, world: &mut World, id: Id, length_label: Option<Phrase>) {
    let Some((entity, &link)) = find::<Link>(world, id) else { return };
    let (Some(form), link_type) = (Form::of(world, OneLink(id)), links::type_of(&link.kind)) else { return };
    if let Some(length) = link_type.length_property() {
        form.row(ui, world, length.labelled(length_label.unwrap_or(length.label)));
    }
    form.rows(ui, world, link_type.settings());
    let Some(swing) = Swing::of(world, entity).filter(|_| link_type.wheel_properties().is_empty()) else { return };
    if link_type.hold != Hold::Rigid {
        let span = link.span(link.a.point(world), link.b.point(world));
        submit(world, widgets::number(ui, t!("link-span"), span, rules::LENGTH), |span| Stretch { link: id, span });
    }
    let degrees = denoise(world, swing.angle_to(swing.tip).to_degrees());
    let change = widgets::number(ui, t!("link-release-angle"), degrees, rules::ANGLE.in_degrees());
    submit(world, change, |degrees| Release { link: id, angle: degrees.to_radians() });
}

fn points(ui: &mut Ui, world: &mut World, id: Id, link: &Link) {
    let link_type = links::type_of(&link.kind);
    let ends = match link_type.hold {
        Hold::Pinned => vec![t!("inspector-pin")],
        Hold::OnTrack => Vec::new(),
        Hold::Rigid | Hold::Taut | Hold::Elastic | Hold::Wound => {
            vec![t!("inspector-first-end"), t!("inspector-second-end")]
        }
    };
    let labels = ends.into_iter().chain(link_type.wheel_properties().iter().map(|wheel| wheel.label));
    for (index, (label, mut point)) in labels.zip(link_points(world, link)).enumerate() {
        let change =
            widgets::components(ui, label, &point.to_array().map(|part| denoise(world, part)), rules::POSITION).map(
                |change| {
                    change.map(|(axis, typed)| {
                        point[axis] = typed;
                        MoveLinkPoint::to(world, id, link, index, point)
                    })
                },
            );
        submit(world, change, |edit| edit);
    }
}

fn readings(ui: &mut Ui, world: &World, entity: Entity, link: &Link) {
    let name = |end: Anchor| Some(selected::name_of(world, *world.get::<Id>(end.body?)?));
    let joined = match (name(link.a), name(link.b)) {
        (Some(first), Some(second)) => t!("inspector-joins-bodies", first, second),
        (first, second) => t!("inspector-joins-background", body = first.or(second).unwrap_or_default()),
    };
    widgets::readout(ui, t!("inspector-joins"), joined);
    let (state, hold) = (world.get::<LinkState>(entity).copied().unwrap_or_default(), links::type_of(&link.kind).hold);
    let pull = if matches!(hold, Hold::Pinned | Hold::OnTrack) {
        t!("inspector-force-on-pin")
    } else {
        t!("inspector-tension")
    };
    // What is lost beside the weight and the size of its body is rounding.
    let body = [link.a, link.b].iter().find_map(|end| BodyParts::of(world, end.body?).filter(|it| !it.is_static));
    let weight =
        |it: &BodyParts| it.body.mass_at(it.density(world)) * world.resource::<Environment>().acting_gravity().length();
    let (force, size) = (
        state.tension.abs().max(body.as_ref().map_or(0.0, weight)),
        body.map_or(0.0, |it| it.body.shape.bounding_radius()),
    );
    widgets::readout(ui, pull, scaled(rounded_beside(state.tension, force, DIGITS), "N"));
    if hold == Hold::Elastic {
        widgets::readout(ui, t!("inspector-energy"), scaled(rounded_beside(state.energy, force * size, DIGITS), "J"));
    }
    if matches!(link.kind, LinkKind::Hinge { motor: Some(_) } | LinkKind::Weld { .. }) || link.torsion.needs_angle() {
        widgets::readout(ui, t!("inspector-torque"), amount(rounded_beside(state.torque, force * size, DIGITS), "N·m"));
    }
}
