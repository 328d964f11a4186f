//! The table of burns.

use bevy_egui::egui::{Button, Label, RichText, ScrollArea, Ui, vec2};

use super::desk::Desk;
use crate::{
    edit::{Edits, Notices, ship::ShipEdit},
    physics::{
        Playback,
        ship::{Burn, FlightLog, FlightPlan},
    },
    scene::{
        rules::{self, Rule},
        ship::thrust_rule,
    },
    text::t,
    ui::widgets::field,
    view::palette,
};

/// In points.
const DELETE_WIDTH: f32 = 24.0;
/// A longer plan scrolls.
const ROWS_SHOWN: f32 = 7.0;

pub(super) fn table(ui: &mut Ui, desk: &mut Desk) {
    let burns = desk.flight.plan.burns();
    ui.horizontal_wrapped(|ui| buttons(ui, desk));
    if burns.is_empty() {
        ui.weak(t!("plan-empty"));
        return;
    }
    let (height, gap) = (ui.spacing().interact_size.y, 3.0);
    ui.spacing_mut().item_spacing = vec2(gap, gap);
    let width = (ui.available_width() - DELETE_WIDTH - ui.spacing().scroll.allocated_width()) / 4.0 - gap;
    ui.horizontal(|ui| {
        for title in [t!("plan-from"), t!("plan-to"), t!("plan-left"), t!("plan-right")] {
            ui.add_sized([width, 16.0], Label::new(RichText::new(title).small().color(palette::MUTED)));
        }
    });
    let most = ROWS_SHOWN * (height + gap);
    ScrollArea::vertical().max_height(most).min_scrolled_height(most).show_rows(ui, height, burns.len(), |ui, rows| {
        for index in rows {
            ui.push_id(index, |ui| ui.horizontal(|ui| burn_row(ui, desk, index, width)));
        }
    });
}

fn buttons(ui: &mut Ui, desk: &mut Desk) {
    let flight = desk.flight;
    if ui.button(t!("plan-add")).clicked() {
        let from = flight.plan.end().max(flight.clock.seconds().ceil()).min(rules::TIME.max - 1.0);
        let half = flight.max_thrust() / 2.0;
        desk.push(ShipEdit::Plan(FlightPlan::new(
            [flight.plan.burns(), &[Burn::new(from, from + 1.0, half, half)]].concat(),
        )));
    }
    let log = desk.world.resource::<FlightLog>();
    let record = ui.add_enabled(!log.burns().is_empty(), Button::new(t!("plan-record")));
    let hint = t!("plan-record-hint");
    if record.on_hover_text(hint).on_disabled_hover_text(hint).clicked() {
        match ShipEdit::record(flight, log) {
            Ok(edit) => desk.push(edit),
            Err(message) => desk.world.resource_mut::<Notices>().tell(message),
        }
    }
    ui.add_enabled_ui(!flight.plan.burns().is_empty(), |ui| {
        if ui.button(t!("plan-replay")).on_hover_text(t!("plan-replay-hint")).clicked() {
            desk.world.resource_mut::<Edits>().restart();
            desk.world.resource_mut::<Playback>().paused = false;
        }
        if ui.button(t!("plan-clear")).clicked() {
            desk.push(ShipEdit::Plan(FlightPlan::default()));
        }
    });
}

fn burn_row(ui: &mut Ui, desk: &mut Desk, index: usize, width: f32) {
    let flight = desk.flight;
    let burn = flight.plan.burns()[index];
    let replaced = |by: Option<Burn>| {
        let mut burns = flight.plan.burns().to_vec();
        burns.splice(index..=index, by);
        ShipEdit::Plan(FlightPlan::new(burns))
    };
    if (burn.from..burn.to).contains(&flight.clock.seconds()) {
        ui.visuals_mut().override_text_color = Some(palette::ORANGE);
    }
    let values = [burn.from, burn.to, burn.thrust.left, burn.thrust.right];
    for (column, value) in values.into_iter().enumerate() {
        let rule = if column < 2 { rules::TIME } else { thrust_rule(flight.max_thrust()) };
        desk.offer(field(ui, column, value, Rule { unit: "", ..rule }, width), |typed| {
            let mut values = values;
            values[column] = typed;
            let [from, to, left, right] = values;
            // A start that is moved past the end takes the end along, since it is typed first.
            let to = if column == 0 && from >= to { (from + burn.to - burn.from).min(rules::TIME.max) } else { to };
            replaced(Some(Burn::new(from, to, left, right)))
        });
    }
    if ui
        .add_sized([DELETE_WIDTH, ui.spacing().interact_size.y], Button::new("×"))
        .on_hover_text(t!("plan-remove"))
        .clicked()
    {
        desk.push(replaced(None));
    }
}
