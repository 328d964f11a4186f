//! The table of burns.

use bevy::prelude::World;
use bevy_egui::egui::{Button, Label, RichText, ScrollArea, Ui, vec2};

use crate::{
    edit::{
        Edits, Notices, Set,
        ship::{BurnAt, Record, SetPlan},
    },
    physics::{
        Playback,
        ship::{Burn, Flight, FlightLog, FlightPlan},
    },
    scene::{
        property::Value,
        rules::{self, Rule},
        ship::burn::PROPERTIES,
    },
    text::t,
    ui::widgets::{field, submit},
    view::palette,
};

/// In points.
const DELETE_WIDTH: f32 = 24.0;
/// A longer plan scrolls.
const ROWS_SHOWN: f32 = 7.0;

pub(super) fn table(ui: &mut Ui, world: &mut World, flight: &Flight) {
    let burns = flight.plan.burns();
    ui.horizontal_wrapped(|ui| buttons(ui, world, flight));
    if burns.is_empty() {
        ui.weak(t!("plan-empty"));
        return;
    }
    let (height, gap) = (ui.spacing().interact_size.y, 3.0);
    ui.spacing_mut().item_spacing = vec2(gap, gap);
    let width = (ui.available_width() - DELETE_WIDTH - ui.spacing().scroll.allocated_width()) / 4.0 - gap;
    ui.horizontal(|ui| {
        for title in [t!("plan-from"), t!("plan-to"), t!("plan-left"), t!("plan-right")] {
            ui.add_sized([width, 16.0], Label::new(RichText::new(title).small().color(palette::MUTED.now())));
        }
    });
    let most = ROWS_SHOWN * (height + gap);
    ScrollArea::vertical().max_height(most).min_scrolled_height(most).show_rows(ui, height, burns.len(), |ui, rows| {
        for index in rows {
            ui.push_id(index, |ui| ui.horizontal(|ui| burn_row(ui, world, flight, index, width)));
        }
    });
}

fn buttons(ui: &mut Ui, world: &mut World, flight: &Flight) {
    if ui.button(t!("plan-add")).clicked() {
        let from = flight.plan.end().max(flight.clock.seconds().ceil()).min(rules::TIME.max - 1.0);
        let half = flight.max_thrust() / 2.0;
        world
            .resource_mut::<Edits>()
            .push(SetPlan(FlightPlan::new([flight.plan.burns(), &[Burn::new(from, from + 1.0, half, half)]].concat())));
    }
    let log = world.resource::<FlightLog>();
    let record = ui.add_enabled(!log.burns().is_empty(), Button::new(t!("plan-record")));
    let hint = t!("plan-record-hint");
    if record.on_hover_text(hint).on_disabled_hover_text(hint).clicked() {
        match Record::of(flight, log) {
            Ok(edit) => world.resource_mut::<Edits>().push(edit),
            Err(refusal) => world.resource_mut::<Notices>().tell(refusal),
        }
    }
    ui.add_enabled_ui(!flight.plan.burns().is_empty(), |ui| {
        if ui.button(t!("plan-replay")).on_hover_text(t!("plan-replay-hint")).clicked() {
            world.resource_mut::<Edits>().restart();
            world.resource_mut::<Playback>().paused = false;
        }
        if ui.button(t!("plan-clear")).clicked() {
            world.resource_mut::<Edits>().push(SetPlan(FlightPlan::default()));
        }
    });
}

fn burn_row(ui: &mut Ui, world: &mut World, flight: &Flight, index: usize, width: f32) {
    let burn = flight.plan.burns()[index];
    if (burn.from..burn.to).contains(&flight.clock.seconds()) {
        ui.visuals_mut().override_text_color = Some(palette::ORANGE.now());
    }
    for property in PROPERTIES[0] {
        let (Some(Value::Number(value)), Some(rule)) = (property.get(&burn), property.rule(false)) else { continue };
        let change = field(ui, property.key, value, Rule { unit: "", ..rule }, width);
        submit(world, change, |typed| Set::new(BurnAt(index), *property, Value::Number(typed)));
    }
    if ui
        .add_sized([DELETE_WIDTH, ui.spacing().interact_size.y], Button::new("×"))
        .on_hover_text(t!("plan-remove"))
        .clicked()
    {
        let mut burns = flight.plan.burns().to_vec();
        burns.remove(index);
        world.resource_mut::<Edits>().push(SetPlan(FlightPlan::new(burns)));
    }
}
