//! The measuring aids: arrows, trails, the ruler's reading and the stopwatch.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use crate::{
    physics::Clock,
    scene::rules::Rule,
    ui::{
        bodies::{
            Bench,
            tools::{Ruler, Tool},
        },
        widgets,
    },
    view::bodies::{Aids, MOST_TRAILS},
};

const ARROW_SECONDS: Rule = Rule::new(1e-4, 1e3, "s");

pub(super) fn aids(ui: &mut Ui, world: &mut World) {
    let aids = world.resource_mut::<Aids>().into_inner();
    ui.checkbox(&mut aids.forces, "Force arrows on the selection");
    let when = format!("With more than {MOST_TRAILS} moving bodies, only selected ones leave a trail");
    ui.checkbox(&mut aids.trails, "Trails").on_hover_text(when);
    ui.checkbox(&mut aids.velocities, "Velocity arrows");
    if let Some(change) = widgets::log_slider(ui, "Arrow = way of", aids.arrow_seconds, 0.02..=2.0, ARROW_SECONDS) {
        aids.arrow_seconds = change.value;
    }
    widgets::row(ui, "Ruler", |ui| match world.resource::<Ruler>().reading() {
        Some(_) if ui.button("Remove").clicked() => world.resource_mut::<Ruler>().0 = None,
        None if ui.button("Take the ruler").clicked() => world.resource_mut::<Bench>().tool = Tool::Ruler,
        _ => {}
    });
    let clock = *world.resource::<Clock>();
    world.resource_mut::<Stopwatch>().show(ui, clock);
}

/// Counts steps, so it stands still in a pause and runs backwards in a rewind.
#[derive(Resource, Default)]
pub(super) struct Stopwatch {
    counted: u64,
    /// The step at which it was last started, while it runs.
    since: Option<u64>,
}

impl Stopwatch {
    fn steps(&self, now: u64) -> u64 {
        (self.counted + self.since.map_or(0, |_| now)).saturating_sub(self.since.unwrap_or(0))
    }

    fn start_or_stop(&mut self, now: u64) {
        *self = Self { counted: self.steps(now), since: self.since.xor(Some(now)) };
    }

    fn show(&mut self, ui: &mut Ui, clock: Clock) {
        let seconds = self.steps(clock.steps) as f64 * clock.step_seconds();
        widgets::row(ui, "Stopwatch", |ui| ui.label(RichText::new(format!("{seconds:.3} s")).monospace().size(18.0)));
        widgets::row(ui, "", |ui| {
            if ui.button(if self.since.is_some() { "Stop" } else { "Start" }).clicked() {
                self.start_or_stop(clock.steps);
            }
            if ui.button("Zero").clicked() {
                *self = Self { counted: 0, since: self.since.map(|_| clock.steps) };
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::Stopwatch;

    #[test]
    fn the_stopwatch_counts_only_while_started_and_follows_a_rewind() {
        let mut watch = Stopwatch::default();
        for step in [100, 160, 500] {
            watch.start_or_stop(step);
        }
        assert_eq!([530, 510, 0].map(|now| watch.steps(now)), [90, 70, 0]);
    }
}
