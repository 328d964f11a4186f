//! The measuring aids: arrows, trails, the ruler and the stopwatch.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    edit::Restrictions,
    scene::{lesson::Instrument, rules::Rule},
    text::t,
    ui::{
        bodies::{bench::Bench, stopwatch, tool::Tool, tools::Ruler},
        widgets,
    },
    view::bodies::{Aids, MOST_TRAILS},
};

const SECONDS: Rule = Rule::new(1e-4, 1e3, "s");

/// A student gets those that the assignment allows, and has no other toolbar.
pub(in crate::ui) fn aids(ui: &mut Ui, world: &mut World) {
    let mut aids = *world.resource::<Aids>();
    if world.contains_resource::<Restrictions>() {
        students_tools(ui, world);
    }
    for (instrument, is_on) in aids.switches().into_iter().filter(|(it, _)| Restrictions::allow(world, *it)) {
        let switch = ui.checkbox(is_on, instrument.label());
        if matches!(instrument, Instrument::Trails | Instrument::Strobe) {
            switch.on_hover_text(t!("aids-trails-hint", most = MOST_TRAILS));
        }
    }
    let shown = Aids::shown(world);
    if shown.forces {
        ui.checkbox(&mut aids.components, t!("aids-components"));
    }
    for (is_needed, label, seconds) in [
        (shown.velocities || shown.accelerations, t!("aids-arrow-seconds"), &mut aids.arrow_seconds),
        (shown.strobe, t!("aids-strobe-seconds"), &mut aids.strobe_seconds),
    ] {
        let change = is_needed.then(|| widgets::log_slider(ui, label, *seconds, 0.02..=2.0, SECONDS)).flatten();
        *seconds = change.map_or(*seconds, |change| change.value);
    }
    world.insert_resource(aids);
    if Restrictions::allow(world, Instrument::Ruler) {
        widgets::row(ui, t!("tool-ruler"), |ui| match world.resource::<Ruler>().0 {
            Some(_) if ui.button(t!("panel-remove")).clicked() => world.resource_mut::<Ruler>().0 = None,
            None if ui.button(t!("aids-take-ruler")).clicked() => world.resource_mut::<Bench>().tool = Tool::Ruler,
            _ => {}
        });
    }
    if Restrictions::allow(world, Instrument::Stopwatch) {
        stopwatch::controls(ui, world);
    }
}

fn students_tools(ui: &mut Ui, world: &mut World) {
    let given = [(Tool::Ruler, Instrument::Ruler), (Tool::Throw, Instrument::Hand)];
    let given =
        given.into_iter().filter(|(_, instrument)| Restrictions::allow(world, *instrument)).map(|(tool, _)| tool);
    let (tools, taken) = ([Tool::Select, Tool::Pan].into_iter().chain(given), world.resource::<Bench>().tool);
    if let Some(change) = widgets::buttons(ui, tools.map(|tool| (tool.name(), tool)), |tool| *tool == taken) {
        world.resource_mut::<Bench>().tool = change.value;
    }
}
