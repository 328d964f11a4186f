//! Where the ship has been, and where it is going.

use std::collections::VecDeque;

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{Align2, Painter, Pos2, Shape, Stroke, vec2};

use crate::{
    edit::SceneOpened,
    physics::{
        Clock,
        ship::{Flight, FlightLog, Ship, Thrust},
    },
    text::{amount, fixed, t},
    view::{View2d, paint, palette},
};

/// Steps between two points of a track.
const SAMPLE_STEPS: u64 = 6;
/// Five minutes.
const TRAIL_POINTS: usize = 6000;
/// The forecast looks this many seconds beyond the last burn, or one turn of an orbit.
const COASTING: f64 = 15.0;
/// In seconds.
const LONGEST_FORECAST: f64 = 180.0;
/// Runge-Kutta steps after which a forecast ends early, so that a wildly spinning ship cannot stall the window.
const FORECAST_WORK: usize = 30_000;
/// A forecast that the ship is keeping to is only renewed after this many steps.
const FORECAST_LIFE: u64 = 30;

/// Positions by step. What lies ahead of a rewind is kept until the flight takes another course.
#[derive(Resource, Default)]
pub(super) struct Trail(VecDeque<(u64, DVec2)>);

pub(super) fn extend_trail(mut trail: ResMut<Trail>, clock: Res<Clock>, ship: Single<&Ship>) {
    if !clock.steps.is_multiple_of(SAMPLE_STEPS) {
        return;
    }
    let (points, point) = (&mut trail.0, (clock.steps, ship.position));
    let index = points.partition_point(|(step, _)| *step < clock.steps);
    if points.get(index) != Some(&point) {
        points.truncate(index);
        points.push_back(point);
        points.drain(..points.len().saturating_sub(TRAIL_POINTS));
    }
}

pub(super) fn forget_trail(_: On<SceneOpened>, mut trail: ResMut<Trail>) {
    trail.0.clear();
}

impl Trail {
    pub(super) fn paint(&self, painter: &Painter, view: &View2d, now: u64, ship: DVec2) {
        let past = self.0.iter().take_while(|(step, _)| *step < now).map(|(_, point)| *point);
        for run in visible_runs(view, past.chain([ship])) {
            painter.line(run, Stroke::new(2.0, palette::SKY.now().gamma_multiply(0.55)));
        }
    }
}

/// The flight as it will go if no key is touched.
#[derive(Resource, Default)]
pub(super) struct Forecast {
    /// The first and the last moment.
    ends: Option<[Flight; 2]>,
    /// The first moment, stepped along with the real flight to see whether that keeps to the forecast.
    shadow: Option<Flight>,
    /// Each with its step, and whether an engine burns there.
    points: Vec<(u64, DVec2, bool)>,
}

impl Forecast {
    pub(super) fn update(&mut self, flight: &Flight) {
        let (mut flight, log) = (flight.clone(), &mut FlightLog::default());
        flight.let_go();
        if let (Some([start, _]), Some(shadow)) = (&self.ends, &mut self.shadow) {
            while shadow.clock.steps < flight.clock.steps.min(start.clock.steps + FORECAST_LIFE) {
                shadow.step(log);
            }
            if *shadow == flight {
                return;
            }
        }
        let start = flight.clone();
        let period = flight.space.planet.and_then(|planet| planet.orbit_of(&flight.ship).period);
        let burning = (flight.plan.end() - flight.clock.seconds()).max(0.0);
        let last =
            flight.clock.steps + flight.clock.steps_in((burning + period.unwrap_or(COASTING)).min(LONGEST_FORECAST));
        let mut work = 0;
        self.points.clear();
        loop {
            let is_over = flight.clock.steps >= last || work > FORECAST_WORK || flight.progress.touchdown.is_some();
            if is_over || flight.clock.steps.is_multiple_of(SAMPLE_STEPS) {
                self.points.push((flight.clock.steps, flight.ship.position, flight.thrust() != Thrust::OFF));
            }
            if is_over {
                break;
            }
            work += flight.step(log);
        }
        self.shadow = Some(start.clone());
        self.ends = Some([start, flight]);
    }

    /// Solid where an engine burns, and dashed where the ship coasts.
    pub(super) fn paint(&self, painter: &Painter, view: &View2d, flight: &Flight) {
        let Some([_, end]) = &self.ends else { return };
        let ahead = &self.points[self.points.partition_point(|(step, ..)| *step <= flight.clock.steps)..];
        let mut from = flight.ship.position;
        for stretch in ahead.chunk_by(|a, b| a.2 == b.2) {
            let points = std::iter::once(from).chain(stretch.iter().map(|(_, point, _)| *point));
            for run in visible_runs(view, points) {
                if stretch[0].2 {
                    painter.line(run, Stroke::new(2.0, palette::ORANGE.now().gamma_multiply(0.8)));
                } else {
                    painter.extend(Shape::dashed_line(&run, Stroke::new(1.2, palette::MUTED.now()), 5.0, 5.0));
                }
            }
            from = stretch[stretch.len() - 1].1;
        }
        let tip = view.to_screen(end.ship.position);
        if painter.clip_rect().contains(tip) && tip.distance(view.to_screen(flight.ship.position)) > 60.0 {
            let (text, colour) = match (end.progress.touchdown, end.progress.won_at) {
                (Some(touchdown), None) => {
                    (t!("forecast-crash", speed = fixed(touchdown.speed, 1)), palette::ERROR.now())
                }
                (Some(touchdown), Some(_)) => {
                    (t!("forecast-landing", speed = fixed(touchdown.speed, 1)), palette::GOOD.now())
                }
                (None, _) => (
                    t!("mark-value", symbol = "t", value = amount(fixed(end.clock.seconds(), 0), "s")),
                    palette::MUTED.now(),
                ),
            };
            painter.circle_filled(tip, 3.0, colour);
            paint::tag(painter, tip + vec2(6.0, -4.0), Align2::LEFT_BOTTOM, text, colour);
        }
    }
}

/// The stretches of a path that lie on the canvas, cut at its edge, without points that the eye cannot tell apart.
fn visible_runs(view: &View2d, mut path: impl Iterator<Item = DVec2>) -> Vec<Vec<Pos2>> {
    let (finest, mut runs) = (2.0 / view.scale(), Vec::<Vec<Pos2>>::new());
    let Some(mut from) = path.next() else { return runs };
    for to in path {
        if to.distance(from) < finest {
            continue;
        }
        if let Some([a, b]) = view.clip(from, to) {
            match runs.last_mut() {
                Some(run) if run.last().is_some_and(|last| last.distance(a) < 0.5) => run.push(b),
                _ => runs.push(vec![a, b]),
            }
        }
        from = to;
    }
    runs
}
