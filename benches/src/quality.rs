//! How right a result is, measured from the bodies' states alone, the same way for every engine.

use bevy::{
    math::DVec2,
    platform::collections::{HashMap, HashSet},
};
use physics_lab::physics::bodies::Body;

use crate::setup::{Hinge, Part, Setup, corners};

/// The 99th percentile of the depth of all overlaps, in m. Two parts that share a hinge may overlap.
pub fn overlap(setup: &Setup, parts: &[Part]) -> f64 {
    let hinged: HashSet<_> = setup.hinges.iter().flat_map(|&Hinge { parts: [a, b], .. }| [[a, b], [b, a]]).collect();
    let mut radii: Vec<f64> = parts.iter().map(|part| part.body.shape.bounding_radius()).collect();
    radii.sort_by(f64::total_cmp);
    let cell = 2.0 * radii.get(radii.len() * 9 / 10).copied().unwrap_or(1.0);
    let cell_of = |body: &Body| (body.position / cell).floor().as_i64vec2();
    let is_large = |part: &Part| 2.0 * part.body.shape.bounding_radius() > 1.5 * cell;
    let mut grid: HashMap<_, Vec<usize>> = HashMap::default();
    for (index, part) in parts.iter().enumerate().filter(|(_, part)| !is_large(part)) {
        grid.entry(cell_of(&part.body)).or_default().push(index);
    }
    let large: Vec<usize> = (0..parts.len()).filter(|index| is_large(&parts[*index])).collect();

    let mut depths = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let cells = (-2..=2).flat_map(|x| (-2..=2).map(move |y| cell_of(&part.body) + bevy::math::I64Vec2::new(x, y)));
        let small =
            cells.filter_map(|cell| grid.get(&cell)).flatten().filter(|other| **other > index && !is_large(part));
        let others = small.chain(large.iter().filter(|other| **other > index || !is_large(part)));
        let others = others.filter(|other| !hinged.contains(&[Some(index), Some(**other)])).map(|other| &parts[*other]);
        let others = others.filter(|other| !(part.is_static && other.is_static));
        depths.extend(others.map(|other| depth(&part.body, &other.body)).filter(|depth| *depth > 0.0));
    }
    depths.sort_by(f64::total_cmp);
    depths.get(depths.len() * 99 / 100).copied().unwrap_or(0.0)
}

/// The least overlap of the two shadows over all axes that can separate them.
fn depth(a: &Body, b: &Body) -> f64 {
    let reach = a.shape.bounding_radius() + b.shape.bounding_radius() - a.position.distance(b.position);
    if reach <= 0.0 {
        return reach;
    }
    let outline =
        |body: &Body| corners(&body.shape).into_iter().map(|corner| body.to_world(corner)).collect::<Vec<_>>();
    let (outline_a, outline_b) = (outline(a), outline(b));
    let mut axes = vec![b.position - a.position];
    for (outline, other) in [(&outline_a, b), (&outline_b, a)] {
        for (index, corner) in outline.iter().enumerate() {
            axes.extend([(outline[(index + 1) % outline.len()] - *corner).perp(), other.position - *corner]);
        }
    }
    let top = |body: &Body, outline: &[DVec2], axis: DVec2| {
        let of_disc = body.position.dot(axis) + body.shape.bounding_radius();
        outline.iter().map(|corner| corner.dot(axis)).reduce(f64::max).unwrap_or(of_disc)
    };
    let axes = axes.into_iter().filter_map(DVec2::try_normalize).flat_map(|axis| [axis, -axis]);
    axes.map(|axis| top(a, &outline_a, axis) + top(b, &outline_b, -axis)).fold(reach, f64::min)
}

/// The largest distance between the two ends of a hinge, in m.
pub fn hinge_gap(setup: &Setup, parts: &[Part]) -> f64 {
    let end = |hinge: &Hinge, end: usize| {
        hinge.parts[end].map_or(hinge.anchors[end], |part| parts[part].body.to_world(hinge.anchors[end]))
    };
    setup.hinges.iter().map(|hinge| end(hinge, 0).distance(end(hinge, 1))).fold(0.0, f64::max)
}

/// The farthest that any body moved between two states, in m.
pub fn drift(before: &[Part], after: &[Part]) -> f64 {
    before
        .iter()
        .zip(after)
        .map(|(before, after)| before.body.position.distance(after.body.position))
        .fold(0.0, f64::max)
}

/// Kinetic plus potential, in J.
pub fn energy(setup: &Setup, parts: &[Part]) -> f64 {
    let of_part = |part: &Part| {
        let (body, gravity) = (&part.body, setup.environment.acting_gravity());
        let turning = body.inertia_at(setup.properties(part).density) * body.spin * body.spin / 2.0;
        setup.mass(part) * (body.velocity.length_squared() / 2.0 - gravity.dot(body.position)) + turning
    };
    parts.iter().filter(|part| !part.is_static).map(of_part).sum()
}
