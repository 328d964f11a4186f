//! Any outline becomes a body. The solver knows only convex shapes, so a concave one is cut into pieces that are welded.

use std::f64::consts::{PI, TAU};

use bevy::{math::DVec2, prelude::*};

use super::{
    add::AddBody,
    checks::check_room,
    geometry::{Face, faces_of},
    lookup::require,
};
use crate::{
    edit::{
        action::{Edit, Scope},
        refusal::Refusal,
    },
    math,
    physics::{
        Ids,
        bodies::{Anchor, Body, Link, LinkKind, MAX_POLYGON_VERTICES, Material, Polygon, Shape},
    },
    scene::invalid::Invalid,
    text::{Text, t},
};

/// In rad. A smaller turn at a corner is none.
const STRAIGHT: f64 = 1e-9;

pub(crate) struct AddOutline {
    /// In order, either way round.
    pub(crate) corners: Vec<DVec2>,
    pub(crate) material: Material,
}

impl Edit for AddOutline {
    fn label(&self) -> Text {
        t!("edit-add-polygon").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let pieces = convex_pieces(&self.corners)?;
        check_room(world, pieces.len(), pieces.len() - 1)?;
        let mut made = Vec::new();
        for corners in &pieces {
            let (polygon, centroid) = Polygon::with_centroid(corners).map_err(Invalid::from)?;
            let (id, body) = (world.resource::<Ids>().next(), Body::new(Shape::Polygon(polygon), centroid));
            AddBody { body, material: self.material, fixed: false, scope: Scope::Build }.apply(world)?;
            made.push((require::<Body>(world, id)?.0, centroid));
        }
        for (index, corners) in pieces.iter().enumerate() {
            for Face([from, to]) in faces_of(corners) {
                let Some(other) = pieces[..index].iter().position(|it| faces_of(it).any(|face| face.0 == [to, from]))
                else {
                    continue;
                };
                let [a, b] =
                    [made[index], made[other]].map(|(body, centroid)| Anchor::on(body, from.midpoint(to) - centroid));
                world.spawn(Link { is_seam: true, ..Link::new(LinkKind::Weld { angle: 0.0 }, a, b) });
            }
        }
        Ok(())
    }
}

/// Twice the area; negative if it goes round clockwise.
fn doubled_area(corners: &[DVec2]) -> f64 {
    faces_of(corners).map(|Face([a, b])| (a - corners[0]).perp_dot(b - corners[0])).sum()
}

/// Where two sides cross or touch.
fn meeting(a: Face, b: Face) -> Option<DVec2> {
    let [along_a, along_b] = [b.way(), a.way()].map(|way| (b.0[0] - a.0[0]).perp_dot(way) / a.way().perp_dot(b.way()));
    [along_a, along_b].iter().all(|share| (0.0..=1.0).contains(share)).then(|| a.0[0] + a.way() * along_a)
}

/// The first two sides that meet without being neighbours, and where.
fn crossing(corners: &[DVec2]) -> Option<(usize, usize, DVec2)> {
    let sides: Vec<Face> = faces_of(corners).collect();
    let mut pairs = (0..sides.len()).flat_map(|a| (a + 2..sides.len() - usize::from(a == 0)).map(move |b| (a, b)));
    pairs.find_map(|(a, b)| Some((a, b, meeting(sides[a], sides[b])?)))
}

/// Each counter-clockwise.
fn convex_pieces(corners: &[DVec2]) -> Result<Vec<Vec<DVec2>>, Refusal> {
    let mut whole = corners.to_vec();
    if crossing(&whole).is_some() {
        return Err(Refusal::OutlineCrosses);
    } else if whole.len() > MAX_POLYGON_VERTICES {
        return Err(Refusal::TooManyCorners { limit: MAX_POLYGON_VERTICES });
    } else if doubled_area(&whole) == 0.0 {
        return Err(Refusal::OutlineIsFlat);
    } else if doubled_area(&whole) < 0.0 {
        whole.reverse();
    }
    let (mut waiting, mut convex) = (vec![whole], Vec::new());
    while let Some(mut piece) = waiting.pop() {
        let Some(dent) =
            (0..piece.len()).find(|corner| opening(&piece, *corner, before(&piece, *corner)) > PI + STRAIGHT / 2.0)
        else {
            convex.push(piece);
            continue;
        };
        piece.rotate_left(dent);
        let end = best_cut(&piece).ok_or(Refusal::OutlineCrosses)?;
        waiting.extend([piece[..=end].to_vec(), [&piece[end..], &piece[..1]].concat()]);
    }
    Ok(convex)
}

fn before(corners: &[DVec2], corner: usize) -> usize {
    (corner + corners.len() - 1) % corners.len()
}

/// The angle at a corner, from its next side through the inside to the direction of another corner.
fn opening(corners: &[DVec2], corner: usize, other: usize) -> f64 {
    let [next, other] = [(corner + 1) % corners.len(), other].map(|it| corners[it] - corners[corner]);
    math::angle_between(next, other).rem_euclid(TAU)
}

/// The corner to cut to from the first, which is a dent: one that leaves few dents, a short seam and no sliver.
fn best_cut(corners: &[DVec2]) -> Option<usize> {
    let size = corners.iter().map(|corner| corner.distance(corners[0])).fold(0.0, f64::max);
    let cost_at = |corner: usize, other: usize| {
        let (whole, first) = (opening(corners, corner, before(corners, corner)), opening(corners, corner, other));
        let (narrow, wide) = (first.min(whole - first), first.max(whole - first));
        (narrow > STRAIGHT).then(|| f64::from(u8::from(wide > PI)) - f64::from(u8::from(whole > PI)) + 0.05 / narrow)
    };
    let cost = |end: usize| {
        let cut = Face([corners[0], corners[end]]);
        let mut others = faces_of(corners).filter(|side| !side.0.iter().any(|corner| cut.0.contains(corner)));
        let is_clear = others.all(|side| meeting(cut, side).is_none());
        Some((cost_at(0, end)? + cost_at(end, 0)? + cut.way().length() / size, end)).filter(|_| is_clear)
    };
    (2..corners.len() - 1).filter_map(cost).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, end)| end)
}

/// The corners of a stroke that was drawn by hand, without its shaking and without the loops where it overshot.
pub(crate) fn outline_of_stroke(stroke: &[DVec2], mut shaking: f64) -> Vec<DVec2> {
    let mut corners = stroke.to_vec();
    for _ in 0..2 * MAX_POLYGON_VERTICES {
        corners = simplified(&[stroke, &stroke[..stroke.len().min(1)]].concat(), shaking);
        corners.pop();
        shaking *= 1.5;
        if corners.len() <= MAX_POLYGON_VERTICES / 2 {
            break;
        }
    }
    for _ in 0..corners.len() {
        let Some((a, b, point)) = crossing(&corners) else { break };
        let loops = [[&[point], &corners[a + 1..=b]].concat(), [&corners[..=a], &[point], &corners[b + 1..]].concat()];
        corners = loops
            .into_iter()
            .max_by(|a, b| doubled_area(a).abs().total_cmp(&doubled_area(b).abs()))
            .unwrap_or_default();
        corners.dedup_by(|a, b| a.distance(*b) < 0.01 * shaking);
    }
    corners
}

/// Douglas and Peucker's method.
fn simplified(line: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let [first, .., last] = *line else { return line.to_vec() };
    let offsets = line.iter().map(|point| point.distance(Face([first, last]).nearest(*point))).enumerate();
    match offsets.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, offset)| *offset > tolerance) {
        Some((at, _)) => [&simplified(&line[..=at], tolerance)[..], &simplified(&line[at..], tolerance)[1..]].concat(),
        None => vec![first, last],
    }
}
