//! What the view shows: the whole scene, or the body that it follows.

use std::ops::Range;

use bevy::{math::DVec2, prelude::*};

use super::{
    actions,
    bench::{Bench, tidy},
    tools,
};
use crate::{
    edit::{
        Document,
        bodies::{bounds, enclose, link_points},
    },
    physics::{
        Clock, Playback,
        bodies::{AppliedForce, Body, Environment, Fluid, Link, PreviousPose, TrackCurve},
        census,
    },
    scene::{Framing, bodies::rules},
    view::{View2d, bodies::Trails},
};

/// What an empty scene shows: two opposite corners, in m.
const EMPTY_VIEW: [DVec2; 2] = [DVec2::new(-4.0, -1.0), DVec2::new(4.0, 5.0)];
/// In open space the view leaves this share of the bodies' extent free on every side, for them to move into.
const OPEN_MARGIN: f64 = 0.2;
/// A next ball whose radius is not within these shares of the view gets one of [`RADII_ACROSS`] to it.
const USABLE_RADII: Range<f64> = 5e-4..0.3;
const RADII_ACROSS: f64 = 50.0;
/// In a field, the view leaves room for so many seconds of play.
const TRAVEL_SECONDS: f64 = 6.0;

/// Not during a gesture: the scene would slide away under the pointer.
pub(super) fn follow_selection(world: &mut World) {
    if !world.resource::<Bench>().follows || tools::is_busy(world) {
        return;
    }
    let blend = world.resource::<Playback>().blend();
    let drawn = |(_, entity, body)| Some(world.get::<PreviousPose>(entity)?.blend(body, blend).0);
    let centre = actions::selected_bodies(world).find_map(drawn);
    if let Some(centre) = centre {
        world.resource_mut::<View2d>().look_at(centre);
    }
}

pub(in crate::ui) fn fit(world: &mut World) {
    let [min, max] = match world.resource::<Environment>().walls {
        Some(walls) => [walls.min, walls.max],
        None => extent(world).map(|corners| with_orbits(world, corners)).map_or(EMPTY_VIEW, |[min, max]| {
            let margin = OPEN_MARGIN * (max - min).max_element();
            [min - margin, max + margin]
        }),
    };
    world.resource_mut::<View2d>().fit(min, max);
    suit_next_ball(world, (max - min).max_element());
}

/// Shows what the scene was saved with, or else all of it.
pub(in crate::ui) fn frame_new_scene(world: &mut World) {
    let Some(Framing([a, b])) = world.resource::<Document>().description().view else { return fit(world) };
    world.resource_mut::<View2d>().show(a, b);
    suit_next_ball(world, (a - b).abs().max_element());
}

fn suit_next_ball(world: &mut World, across: f64) {
    let radius = &mut world.resource_mut::<Bench>().into_inner().radius;
    let suitable = [*radius, Bench::default().radius].into_iter().find(|it| USABLE_RADII.contains(&(it / across)));
    *radius = suitable.unwrap_or(tidy(across / RADII_ACROSS).clamp(rules::SIZE.min, rules::SIZE.max));
}

/// The corners of the box around all bodies, links, parts and shown trails.
pub(super) fn extent(world: &mut World) -> Option<[DVec2; 2]> {
    let (mut bodies, mut links) = (world.query::<&Body>(), world.query::<&Link>());
    let on_links = links.iter(world).flat_map(|link| link_points(world, link));
    let tracks =
        census::each::<TrackCurve>(world).filter_map(|(_, curve)| curve.get()).flat_map(|curve| curve.points());
    let of_parts = tracks.chain(census::each::<Fluid>(world).flat_map(|(_, fluid)| fluid.area));
    enclose(bodies.iter(world).flat_map(bounds).chain(on_links).chain(of_parts).chain(Trails::shown_points(world)))
}

/// Bodies in a field swing round its centre, which is taken to be the largest body, and travel with that.
fn with_orbits(world: &World, corners: [DVec2; 2]) -> [DVec2; 2] {
    let environment = world.resource::<Environment>();
    let has_potential = census::each::<AppliedForce>(world).any(|(_, force)| !force.potential.is_empty());
    let has_field = environment.gravitation != 0.0 || has_potential && environment.acting_gravity() == DVec2::ZERO;
    let bodies = census::each::<Body>(world).map(|(_, body)| body).filter(|_| has_field);
    let Some(centre) = bodies.max_by(|a, b| a.shape.area().total_cmp(&b.shape.area())) else { return corners };
    let reach = 0.75 * (corners[0] - centre.position).abs().max((corners[1] - centre.position).abs()).length();
    let later = centre.position
        + (centre.velocity * TRAVEL_SECONDS * world.resource::<Clock>().time_scale()).clamp_length_max(2.0 * reach);
    [centre.position.min(later) - reach, centre.position.max(later) + reach]
}
