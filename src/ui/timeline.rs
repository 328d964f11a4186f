//! The timeline: step back, scrub, and the memory that it may use.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Align2, Button, FontId, Layout, PopupCloseBehavior, Rect, Sense, Stroke, Ui,
    containers::menu::{MenuButton, MenuConfig},
    pos2, vec2,
};

use super::{keys::Shortcut, widgets};
use crate::{
    edit::{Edits, History, Scope},
    measure::recording::Recording,
    physics::Clock,
    scene::rules::Rule,
    text::{Text, amount, fixed, scaled, t},
    view::palette,
};

const STEP_BACK: Shortcut = Shortcut::new(KeyCode::Comma, t!("timeline-step-back")).repeating();
const JUMP_BACK: Shortcut = Shortcut::new(KeyCode::Comma, t!("timeline-jump-back")).shift().repeating();
pub(super) const SHORTCUTS: &[Shortcut] = &[STEP_BACK, JUMP_BACK];

/// How far [`JUMP_BACK`] goes, in seconds of play.
const JUMP: f64 = 0.25;
const BUDGET: Rule = Rule::new(16.0, 16_384.0, "MB");
/// The tooltip names so many edits.
const MOST_NAMED: usize = 5;
const MEGABYTE: f64 = (1 << 20) as f64;
/// In points.
const HANDLE_RADIUS: f32 = 7.0;

pub(super) fn bar(ui: &mut Ui, world: &mut World) {
    let history = world.resource::<History>();
    let mut shown = *world.resource::<Clock>();
    shown.steps = history.target().unwrap_or(shown.steps);
    let (first, last) = history.steps().into_inner();

    let back =
        ui.add_enabled(shown.steps > first, Button::new(t!("timeline-back"))).on_hover_text(widgets::hint(&STEP_BACK));
    if back.clicked() || STEP_BACK.pressed(ui.ctx()) {
        world.resource_mut::<Edits>().step_back();
    }
    let mut wanted = JUMP_BACK.pressed(ui.ctx()).then(|| shown.steps.saturating_sub(shown.steps_in_play(JUMP)));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let (button, _) = MenuButton::new("☰").config(stays_open).ui(ui, |ui| memory(ui, world));
        button.on_hover_text(t!("timeline-memory"));
        let recorded = Rule::new(seconds(shown, first), seconds(shown, last), "s");
        let typed = widgets::field(ui, "time", shown.seconds(), recorded, 76.0);
        wanted = wanted.or(typed.map(|change| shown.steps_in(change.value))).or(rail(ui, world, shown));
    });
    if let Some(step) = wanted {
        world.resource_mut::<Edits>().seek(step);
    }
}

fn seconds(mut clock: Clock, step: u64) -> f64 {
    clock.steps = step;
    clock.seconds()
}

/// The recorded time, with a mark at each edit. Gives the step that the user drags to.
fn rail(ui: &mut Ui, world: &World, shown: Clock) -> Option<u64> {
    let history = world.resource::<History>();
    let (first, last) = history.steps().into_inner();
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(0.0), 22.0), Sense::CLICK | Sense::DRAG);
    let rail = Rect::from_center_size(rect.center(), vec2((rect.width() - 2.0 * HANDLE_RADIUS).max(1.0), 5.0));
    let length = (last - first).max(1) as f32;
    let x_of = |step: u64| rail.left() + rail.width() * (step.saturating_sub(first) as f32 / length).min(1.0);
    let step_at = |x: f32| (first + ((x - rail.left()) / rail.width() * length).round() as u64).min(last);

    let painter = ui.painter();
    let handle = pos2(x_of(shown.steps), rail.center().y);
    painter.rect_filled(rail, 2.5, palette::LINE.now());
    painter.rect_filled(rail.with_max_x(handle.x), 2.5, palette::CHOSEN.now());
    let edits = history.edits().filter(|(_, edit)| edit.scope() != Scope::Input);
    let mut marks: Vec<_> = edits.map(|(step, edit)| (x_of(step).round(), step, edit)).collect();
    marks.dedup_by_key(|mark| mark.0);
    for (index, (x, _, edit)) in marks.iter().enumerate() {
        painter.vline(*x, rect.top()..=rail.bottom() + 2.0, Stroke::new(1.5, palette::ORANGE.now()));
        // Where there is no room for its name, the tooltip has it.
        let name = painter.layout_no_wrap(edit.label().to_string(), FontId::proportional(10.0), palette::ORANGE.now());
        if x + name.size().x + 6.0 < marks.get(index + 1).map_or(rect.right(), |next| next.0) {
            painter.galley(pos2(x + 3.0, rect.top() - 4.0), name, palette::ORANGE.now());
        }
    }
    painter.circle(handle, HANDLE_RADIUS, palette::RAISED.now(), Stroke::new(1.5, palette::TEXT.now()));
    if history.target().is_some() {
        painter.text(
            rail.center(),
            Align2::CENTER_CENTER,
            t!("timeline-rewinding"),
            FontId::proportional(13.0),
            palette::TEXT.now(),
        );
    }

    let held = response.interact_pointer_pos().filter(|_| response.is_pointer_button_down_on());
    if let Some(pointer) = response.hover_pos().filter(|_| held.is_none()) {
        let time = scaled(seconds(shown, step_at(pointer.x)), "s");
        let near = marks.iter().filter(|mark| (mark.0 - pointer.x).abs() < HANDLE_RADIUS).take(MOST_NAMED);
        let edits = near
            .map(|(_, step, edit)| t!("timeline-edit", time = scaled(seconds(shown, *step), "s"), edit = edit.label()));
        response.on_hover_text_at_pointer(Text::Joined(edits.chain([t!("timeline-go-to", time)]).collect(), "\n"));
    }
    held.map(|pointer| step_at(pointer.x))
}

fn memory(ui: &mut Ui, world: &mut World) {
    ui.set_width(260.0);
    let history = world.resource::<History>();
    let (first, last) = history.steps().into_inner();
    let used = (history.bytes() + world.resource::<Recording>().bytes()) as f64 / MEGABYTE;
    widgets::readout(ui, t!("timeline-recorded"), scaled(seconds(*world.resource(), last - first), "s"));
    widgets::readout(ui, t!("timeline-in-use"), amount(fixed(used, 1), "MB"));
    if let Some(change) = widgets::number(ui, t!("timeline-budget"), history.budget as f64 / MEGABYTE, BUDGET) {
        world.resource_mut::<History>().budget = (change.value * MEGABYTE) as usize;
    }
    ui.weak(t!("timeline-budget-hint"));
}
