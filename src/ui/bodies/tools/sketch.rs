//! The tools that make bodies. Each shows a ghost of what it is about to add.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::PointerButton;

use super::{Gesture, Hand, Progress, pick::REACH, span};
use crate::{
    edit::{Notices, Scope, bodies::AddBody},
    physics::bodies::{Body, Environment, Polygon, Shape},
    text::t,
    ui::{bodies::actions, keys::Shortcut},
    view::{
        bodies::{Ghost, Look},
        paint::format_number,
    },
};

const FINISH: Shortcut = Shortcut::new(KeyCode::Enter, t!("Close the polygon"));

fn show(hand: &mut Hand, body: Body, fixed: bool) {
    hand.world.resource_mut::<Ghost>().0 = Some((body, Look::of(hand.bench.material, fixed)));
}

fn add(hand: &mut Hand, body: Body, fixed: bool, scope: Scope) {
    hand.push(AddBody { body, material: hand.bench.material, fixed, scope });
}

/// Beside a wall, it is nudged until it lies wholly inside.
fn next_ball(hand: &Hand) -> Body {
    let (radius, mut centre) = (hand.bench.radius, hand.snapped());
    if let Some(walls) = hand.world.resource::<Environment>().walls {
        let inset = DVec2::splat(radius).min((walls.max - walls.min) / 2.0);
        centre = centre.max(walls.min + inset).min(walls.max - inset);
    }
    Body::new(Shape::Circle(radius), centre)
}

pub(super) fn preview_ball(hand: &mut Hand, fixed: bool) {
    show(hand, next_ball(hand), fixed);
}

pub(super) fn add_ball(hand: &mut Hand, fixed: bool) {
    add(hand, next_ball(hand), fixed, actions::quick_scope(hand.world));
}

fn show_or_add(hand: &mut Hand, body: Body, fixed: bool, is_done: bool) {
    if is_done { add(hand, body, fixed, Scope::Setting) } else { show(hand, body, fixed) }
}

pub(super) fn begin_box(hand: &Hand) -> Box<dyn Gesture> {
    let corner = hand.snapped();
    span::begin(hand, move |hand, is_done| {
        let size = hand.snap((hand.snapped() - corner).abs());
        hand.say(format!("{} × {} m", format_number(size.x), format_number(size.y)));
        show_or_add(hand, Body::new(Shape::Box(size), corner.midpoint(hand.snapped())), false, is_done);
    })
}

/// The line that is drawn is the platform's upper face, so that a snapped one lies exactly on the grid.
pub(super) fn begin_platform(hand: &Hand) -> Box<dyn Gesture> {
    let from = hand.snapped();
    span::begin(hand, move |hand, is_done| {
        let way = hand.snapped() - from;
        let rightwards = if way.x < 0.0 { -way } else { way };
        let exact = rightwards.to_angle();
        let angle = if hand.bench.snap { exact } else { hand.snap_angle(exact) };
        let (along, size) = (DVec2::from_angle(angle), DVec2::new(way.length(), hand.view.grid_step()));
        let centre = from + (along * along.dot(way).signum() * size.x - along.perp() * size.y) / 2.0;
        hand.say(format!("{} m at {:.1}°", format_number(size.x), angle.to_degrees()));
        show_or_add(hand, Body::new(Shape::Box(size), centre).with_angle(angle), true, is_done);
    })
}

/// The corners of a polygon so far.
#[derive(Default)]
pub(super) struct Corners(Vec<DVec2>);

impl Corners {
    fn body(corners: &[DVec2]) -> Result<Body, String> {
        let (polygon, centroid) = Polygon::with_centroid(corners).map_err(|error| error.to_string())?;
        Ok(Body::new(Shape::Polygon(polygon), centroid))
    }

    /// Whether the pointer is on the first or the last corner, so that a click closes the outline.
    fn would_close(&self, hand: &Hand) -> bool {
        let is_near = |corner: &DVec2| corner.distance(hand.point) <= hand.metres(REACH) || *corner == hand.snapped();
        self.0.first().is_some_and(is_near) || self.0.last().is_some_and(is_near)
    }
}

impl Gesture for Corners {
    fn follow(&mut self, hand: &mut Hand) -> Progress {
        let (closes, clicked) = (self.would_close(hand), hand.was_pressed(PointerButton::Primary));
        let mut corners = self.0.clone();
        corners.extend((!closes).then(|| hand.snapped()));
        let body = Self::body(&corners);
        let finishes = (clicked && closes && corners.len() >= 3)
            || FINISH.pressed(hand.ui.ctx())
            || hand.was_pressed(PointerButton::Secondary);
        if finishes {
            match Self::body(&self.0) {
                Ok(body) => add(hand, body, false, Scope::Setting),
                Err(cause) => hand.world.resource_mut::<Notices>().tell(format!("No polygon was made: {cause}.")),
            }
            return Progress::Done;
        }
        corners.windows(2).for_each(|edge| hand.line(edge[0], edge[1]));
        corners.iter().for_each(|corner| hand.mark(*corner));
        match body {
            Err(cause) if corners.len() >= 3 && clicked => {
                hand.world.resource_mut::<Notices>().tell(format!("That corner was not added: {cause}."));
                return Progress::Going;
            }
            Err(_) if corners.len() >= 3 => hand.say("Not convex with this corner"),
            Err(_) => {}
            Ok(body) => show(hand, body, false),
        }
        if clicked {
            self.0 = corners;
        }
        Progress::Going
    }
}
