//! A stopwatch on simulated time.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, RichText, Ui, vec2};

use crate::{
    edit::Restrictions,
    physics::Clock,
    scene::lesson::Instrument,
    text::{Text, amount, fixed, scaled, t},
    ui::widgets,
    view::{paint, palette},
};

/// It counts steps, so it stands still in a pause and runs backwards in a rewind.
#[derive(Resource, Default)]
pub(super) struct Stopwatch {
    counted: u64,
    /// The step at which it was last started, while it runs.
    since: Option<u64>,
    /// How often it has been started or stopped.
    stops: u64,
}

impl Stopwatch {
    fn steps(&self, now: u64) -> u64 {
        self.counted + self.since.map_or(0, |since| now.saturating_sub(since))
    }

    fn start_or_stop(&mut self, now: u64) {
        *self = Self { counted: self.steps(now), since: self.since.xor(Some(now)), stops: self.stops + 1 };
    }

    fn zero(&mut self, now: u64) {
        *self = Self { counted: 0, since: self.since.map(|_| now), ..*self };
    }

    /// An assignment's noise stands for the hand that stops it.
    pub(super) fn seconds(&self, world: &World) -> f64 {
        let clock = world.resource::<Clock>();
        let seconds = clock.at(self.steps(clock.steps)).seconds();
        let is_stopped = self.since.is_none() && self.counted > 0;
        if is_stopped {
            Restrictions::blur(world, Instrument::Stopwatch.key(), seconds, [self.stops, 0])
        } else {
            seconds
        }
    }

    fn reading(&self, world: &World) -> Text {
        let (clock, seconds) = (world.resource::<Clock>(), self.seconds(world));
        if clock.time_scale() == 1.0 { amount(fixed(seconds, 3), "s") } else { scaled(seconds, "s") }
    }
}

/// A running watch starts again when the scene goes back to before it was started.
pub(super) fn follow_restart(mut watch: ResMut<Stopwatch>, clock: Res<Clock>) {
    if watch.since.is_some_and(|since| clock.steps < since) {
        watch.zero(clock.steps);
    }
}

pub(super) fn controls(ui: &mut Ui, world: &mut World) {
    let reading = world.resource::<Stopwatch>().reading(world);
    let (clock, mut watch) = (*world.resource::<Clock>(), world.resource_mut::<Stopwatch>());
    widgets::row(ui, t!("stopwatch"), |ui| {
        if ui.button(if watch.since.is_some() { t!("stopwatch-stop") } else { t!("stopwatch-start") }).clicked() {
            watch.start_or_stop(clock.steps);
        }
        if ui.button(t!("stopwatch-zero")).clicked() {
            watch.zero(clock.steps);
        }
        ui.label(RichText::new(reading).monospace());
    });
}

/// While it is in use it also shows in a corner of the canvas.
pub(super) fn paint(ui: &Ui, world: &World) {
    let watch = world.resource::<Stopwatch>();
    if watch.since.is_some() || watch.counted > 0 {
        let text = t!("stopwatch-reading", time = watch.reading(world));
        paint::tag(
            ui.painter(),
            ui.clip_rect().right_top() + vec2(-160.0, 30.0),
            Align2::LEFT_TOP,
            text,
            palette::YELLOW.now(),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::Stopwatch;

    #[test]
    fn it_counts_only_while_started_and_follows_a_rewind() {
        let mut watch = Stopwatch::default();
        for step in [100, 160, 500] {
            watch.start_or_stop(step);
        }
        assert_eq!([530, 510].map(|now| watch.steps(now)), [90, 70]);
    }
}
