//! The list of the scene's forces, drives, events, markers, tracks and fluids, and the inspector of one.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::selected::{self, name_of};
use crate::{
    edit::{
        Selection,
        bodies::{OnePart, Refer, Reference, find},
    },
    physics::{
        Id,
        bodies::{ForceState, IsPart, Part, TextLabel},
    },
    scene::{bodies::parts::kind_of, prediction::Subject},
    text::{Phrase, amount, rounded_beside, scaled, t, vector},
    ui::bodies::bench::Bench,
    ui::widgets::{self, Form, section, submit, text_box},
};

const MOST_LISTED: usize = 60;

/// An event has no place on the canvas, so this is where it is selected.
pub(super) fn list(ui: &mut Ui, world: &mut World) {
    let mut parts = world.query_filtered::<&Id, (IsPart, Without<TextLabel>)>();
    let parts: Vec<Id> = parts.iter(world).sort::<&Id>().take(MOST_LISTED).copied().collect();
    if parts.is_empty() {
        return;
    }
    section(ui, t!("section-parts"), true, |ui| {
        ui.horizontal_wrapped(|ui| {
            for id in parts {
                if ui
                    .selectable_label(world.resource::<Selection>().0.contains(&Subject::Part(id)), name_of(world, id))
                    .clicked()
                {
                    world.resource_mut::<Selection>().only(Subject::Part(id));
                }
            }
        })
    });
}

pub(super) fn inspect(ui: &mut Ui, world: &mut World, id: Id) {
    let Some(form) = Form::of(world, OnePart(id)) else { return };
    ui.push_id(id, |ui| {
        selected::name(ui, world, id);
        let names = |world: &World, ids: &[Id]| {
            let present = ids.iter().filter(|id| find::<Id>(world, **id).is_some());
            present.map(|id| name_of(world, *id)).collect::<Vec<_>>().join(", ")
        };
        let refer = |ui: &mut Ui, world: &mut World, label: Phrase, reference, text: String| {
            let change = widgets::row(ui, label, |ui| text_box(ui, "names", &text, "", ui.available_width()));
            submit(world, change, |text| Refer { part: id, reference, text });
        };
        match &form.item {
            Part::Force(force) => refer(ui, world, t!("part-bodies"), Reference::Names, names(world, &force.on)),
            Part::Drive(_) | Part::Marker(_) => widgets::readout(ui, t!("part-body"), names(world, form.item.bodies())),
            Part::Label(_) if std::mem::take(&mut world.resource_mut::<Bench>().awaits_words) => {
                widgets::focus_next_box(ui.ctx())
            }
            Part::Event(_) | Part::Track(_) | Part::Fluid(_) | Part::Label(_) => {}
        }
        form.rows(ui, world, kind_of(&form.item).1.properties[0]);
        if let Part::Event(event) = &form.item {
            refer(ui, world, t!("event-remove"), Reference::Names, names(world, &event.remove));
            refer(ui, world, t!("event-set"), Reference::Assignments, event.changes.assignments.join("; "));
        }
        match form.item {
            Part::Force(_) => widgets::note(ui, t!("force-note")),
            Part::Drive(_) => widgets::note(ui, t!("drive-note")),
            Part::Event(_) => widgets::note(ui, t!("event-note")),
            Part::Marker(_) | Part::Track(_) | Part::Fluid(_) | Part::Label(_) => {}
        }
        if let Some((_, state)) = find::<ForceState>(world, id) {
            let [x, y] = state.force.to_array().map(|part| rounded_beside(part, state.force.length(), 4));
            widgets::readout(ui, t!("part-force-now"), amount(vector(x, y), "N"));
            widgets::readout(ui, t!("quantity-own-work"), scaled(state.work, "J"));
        }
    });
    selected::buttons(ui, world);
}
