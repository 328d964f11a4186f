//! The ship itself, its flames and the forces on it.

use bevy::math::DVec2;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use crate::{
    physics::ship::{Flight, Ship, Thrust},
    text::{Text, amount, digits, t},
    view::{
        View2d, paint,
        palette::{self, Ink},
    },
};

const HULL: Ink = Ink::new(0x566680, 0x9aa8bf);
/// The base is drawn within these sizes, in points, so that a far ship can still be steered.
const SIZES: (f64, f64) = (20.0, 20_000.0);
/// Forces are labelled on a ship whose base is at least this many points.
const LABELLED_SIZE: f32 = 50.0;

/// The ship as it lies on the canvas.
pub(super) struct Drawing<'a> {
    painter: &'a Painter,
    flight: &'a Flight,
    thrust: Thrust,
    centre: Pos2,
    /// The left engine, the right engine and the nose.
    corners: [Pos2; 3],
    forward: Vec2,
    /// The base, in points.
    size: f32,
}

/// A direction of the world on the screen, where y points down.
fn on_screen(vector: DVec2) -> Vec2 {
    vec2(vector.x as f32, -vector.y as f32)
}

impl<'a> Drawing<'a> {
    pub(super) fn new(painter: &'a Painter, view: &View2d, flight: &'a Flight, ship: Ship) -> Self {
        let size = (ship.base * view.scale()).clamp(SIZES.0, SIZES.1);
        let centre = view.to_screen(ship.position);
        let corners = Ship { position: DVec2::ZERO, base: size, ..ship }.corners().map(|at| centre + on_screen(at));
        let (thrust, forward) = (flight.thrust(), on_screen(ship.nose()));
        Self { painter, flight, thrust, centre, corners, forward, size: size as f32 }
    }

    fn is_in_view(&self) -> bool {
        self.painter.clip_rect().expand(self.size).contains(self.centre)
    }

    /// Each engine's place, its force, and that as a share of its limit.
    fn engines(&self) -> [(Pos2, f64, f32); 2] {
        let engine = |index: usize, force: f64| (self.corners[index], force, (force / self.flight.max_thrust()) as f32);
        [engine(0, self.thrust.left), engine(1, self.thrust.right)]
    }

    /// A convex shape from points given across and along the ship, in bases from `origin`.
    fn shape(&self, origin: Pos2, points: &[[f32; 2]], fill: Color32) {
        let place =
            |[across, along]: &[f32; 2]| origin + (self.forward * *along - self.forward.rot90() * *across) * self.size;
        self.painter.add(Shape::convex_polygon(points.iter().map(place).collect(), fill, Stroke::NONE));
    }

    pub(super) fn ship(&self) {
        if !self.is_in_view() {
            return self.pointer_to_ship();
        }
        let progress = &self.flight.progress;
        let is_wreck = progress.touchdown.is_some() && progress.won_at.is_none();
        let flicker = 1.0 + 0.05 * (self.flight.clock.seconds() * 47.0).sin() as f32;
        for (at, _, share) in self.engines().into_iter().filter(|(_, force, _)| *force > 0.0) {
            for (scale, colour) in
                [(1.0, palette::VERMILION.dark), (0.72, palette::ORANGE.dark), (0.42, palette::YELLOW.dark)]
            {
                let (width, length) = (0.085 * scale * share.sqrt().max(0.4), 0.8 * scale * share * flicker);
                self.shape(
                    at,
                    &[
                        [-0.7 * width, 0.0],
                        [0.7 * width, 0.0],
                        [width, -0.25 * length],
                        [0.0, -length],
                        [-width, -0.25 * length],
                    ],
                    colour,
                );
            }
        }
        let [left, right, nose] = self.corners;
        let outline = Stroke::new(1.5, if is_wreck { palette::ERROR.now() } else { palette::TEXT.now() });
        self.painter.add(Shape::convex_polygon(vec![left, nose, right], HULL.now(), outline));
        // All three corners are alike, so the nose is painted.
        self.shape(nose, &[[0.0, 0.0], [0.231, -0.4], [0.0, -0.5], [-0.231, -0.4]], palette::YELLOW.now());
        // A chevron ahead of it keeps its size, however small the ship is drawn.
        let (tip, across) = (nose + self.forward * 16.0, self.forward.rot90() * 6.0);
        let chevron = vec![tip - self.forward * 8.0 + across, tip, tip - self.forward * 8.0 - across];
        self.painter.add(Shape::line(chevron, Stroke::new(2.5, palette::YELLOW.now())));
        for engine in [left, right] {
            self.shape(engine, &[[-0.035, 0.13], [0.035, 0.13], [0.065, 0.0], [-0.065, 0.0]], palette::MUTED.now());
        }
        if self.size >= LABELLED_SIZE {
            self.painter.circle(self.centre, 4.0, palette::BACKGROUND.now(), Stroke::new(1.5, palette::TEXT.now()));
        }
    }

    /// An arrow at the edge of the canvas, towards a ship that has left it.
    fn pointer_to_ship(&self) {
        let edge = self.painter.clip_rect().shrink(30.0);
        let tip = self.centre.max(edge.min).min(edge.max);
        let towards = (self.centre - edge.center()).normalized();
        paint::arrow(self.painter, tip - towards * 28.0, tip, palette::SKY.now());
        paint::tag(self.painter, tip - towards * 52.0, Align2::CENTER_CENTER, t!("mark-ship"), palette::SKY.now());
    }

    /// The two thrusts, and their sum at its lever arm.
    pub(super) fn forces(&self) {
        let Some(lever_arm) = self.thrust.lever_arm(self.flight.ship.arm()).filter(|_| self.is_in_view()) else {
            return;
        };
        let (full, rightwards) = ((0.75 * self.size).clamp(24.0, 130.0), -self.forward.rot90());
        let label = |at: Pos2, text: Text, colour| {
            if self.size >= LABELLED_SIZE {
                paint::tag(self.painter, at, Align2::CENTER_CENTER, text, colour);
            }
        };
        let newtons = |force: f64| amount(digits(force, 3), "N");
        let acts_at = self.centre + rightwards * self.size * (lever_arm / self.flight.ship.base) as f32;
        // With one engine off, the sum is the other engine's own arrow.
        if self.thrust.left > 0.0 && self.thrust.right > 0.0 {
            let tip = acts_at + self.forward * full * (self.thrust.total() / self.flight.max_thrust()) as f32;
            paint::arrow(self.painter, acts_at, tip, palette::YELLOW.now());
            label(
                tip + self.forward * 24.0,
                t!("mark-total-thrust", force = newtons(self.thrust.total())),
                palette::YELLOW.now(),
            );
        }
        for ((at, force, share), outwards) in self.engines().into_iter().zip([-rightwards, rightwards]) {
            if force > 0.0 {
                let tip = at + self.forward * full * share;
                paint::arrow(self.painter, at, tip, palette::ORANGE.now());
                label(tip + outwards * 38.0, newtons(force), palette::ORANGE.now());
            }
        }
        if lever_arm != 0.0 {
            self.painter.line_segment([self.centre, acts_at], Stroke::new(3.5, palette::PINK.now()));
            let below = self.centre.lerp(acts_at, 0.3) - self.forward * 24.0;
            label(
                below,
                t!("mark-value", symbol = "x", value = amount(digits(lever_arm, 3), "m")),
                palette::PINK.now(),
            );
        }
    }

    /// The bounds, and the directions of the velocity, the acceleration and gravity.
    pub(super) fn overlay(&self) {
        let Flight { ship, space, .. } = self.flight;
        let bounds = Rect::from_points(&self.corners);
        self.painter.rect_stroke(bounds, 0.0, Stroke::new(1.0, palette::MUTED.now()), StrokeKind::Middle);
        for (name, vector, unit, colour) in [
            ("v", ship.velocity, "m/s", palette::SKY.now()),
            ("a", self.flight.acceleration(), "m/s²", palette::GOOD.now()),
            ("g", space.gravity_at(ship.position), "m/s²", palette::PINK.now()),
        ] {
            let Some(direction) = vector.try_normalize().map(on_screen) else { continue };
            // Speeds span many powers of ten, so the length grows with the logarithm and the label has the value.
            let tip = self.centre + direction * 32.0 * (1.0 + vector.length().ln_1p()) as f32;
            paint::arrow(self.painter, self.centre, tip, colour);
            let text = t!("mark-value", symbol = name, value = amount(digits(vector.length(), 3), unit));
            paint::tag(
                self.painter,
                tip + vec2(8.0, 0.0),
                if name == "g" { Align2::LEFT_TOP } else { Align2::LEFT_BOTTOM },
                text,
                colour,
            );
        }
    }
}
