//! The drags that move what is selected.

use std::sync::Arc;

use bevy::math::DVec2;

use super::{adjust, gesture::Gesture, magnet, pointer::CanvasPointer};
use crate::{
    edit::{
        Selection, Set,
        bodies::{Group, Mapping, OnePart, Place, Release, Reshape, Swing, bounds, enclose, find, is_taut},
    },
    physics::{
        Id,
        bodies::{Body, Environment, Link, LinkKind, TextLabel},
    },
    scene::{bodies::parts::LABEL_AT, property::Value},
    text::{amount, digits, t, vector},
};

/// Moves a group, and with snapping on puts the body in the hand on the grid.
pub(super) fn carry(pointer: &mut CanvasPointer, group: Arc<Group>, held: Option<Id>) -> Box<dyn Gesture> {
    let (held, pressed_at) = (group.member(held), pointer.point);
    let centre = held.map_or(group.pivot(), |body| body.position);
    // An upright box snaps by its corner, so that it can stand on a platform.
    let lead = held
        .filter(|body| body.angle == 0.0 && !body.shape.corners().is_empty())
        .map_or(centre, |body| bounds(body)[0]);
    let movable = group.bodies().filter(|(_, parts)| !parts.is_static).flat_map(|(_, parts)| bounds(&parts.body));
    let (room, mut has_turned) = (pointer.world.resource::<Environment>().walls.zip(enclose(movable)), false);
    adjust::begin(pointer, move |pointer| {
        let mut shift = pointer.snap(lead + pointer.point - pressed_at) - lead;
        if let Some((walls, [min, max])) = room {
            shift = shift.clamp((walls.min - min).min(DVec2::ZERO), (walls.max - max).max(DVec2::ZERO));
        }
        let mut parts = group.bodies().map(|(id, parts)| (id, &parts.body));
        let single = parts.next().filter(|_| parts.len() == 0);
        let pose = single.map(|(id, body)| {
            magnet::settled(pointer, &Body { position: body.position + shift, ..body.clone() }, Some(id))
        });
        shift = match (pose, group.lone_body(), single) {
            (Some(pose), Some((id, body)), _) => {
                has_turned |= pose.angle != body.angle;
                pointer.push(Place { id, position: Some(pose.position), angle: has_turned.then_some(pose.angle) });
                pose.position - body.position
            }
            (pose, _, single) => {
                let touching = pose.zip(single).filter(|(pose, (_, body))| pose.angle == body.angle);
                let shift = touching.map_or_else(
                    || magnet::landed(pointer, &group, shift, true),
                    |(pose, (_, body))| pose.position - body.position,
                );
                pointer.push(Reshape(group.clone(), Mapping::shifting(shift)));
                shift
            }
        };
        let at = (centre + shift).map(|part| if part.abs() < pointer.metres(1e-6) { 0.0 } else { part });
        amount(vector(digits(at.x, 4), digits(at.y, 4)), "m")
    })
}

/// A single body that hangs from a rod or a taut rope follows the pointer along its arc.
pub(super) fn swing(pointer: &mut CanvasPointer, held: Id) -> Option<Box<dyn Gesture>> {
    if pointer.world.resource::<Selection>().0.len() > 1 {
        return None;
    }
    let (entity, _) = find::<Body>(pointer.world, held)?;
    let (id, swing) = Swing::holding(pointer.world, entity)?;
    let keeps_length = match find::<Link>(pointer.world, id)?.1.kind {
        LinkKind::Rope { length } => is_taut(swing.tip.distance(swing.pivot), length),
        kind => matches!(kind, LinkKind::Rod { .. }),
    };
    let offset = swing.tip - pointer.point;
    keeps_length.then(|| {
        adjust::begin(pointer, move |pointer| {
            let angle = pointer.snap_angle(swing.angle_to(pointer.point + offset));
            pointer.push(Release { link: id, angle });
            t!("drag-release-angle", degrees = angle.to_degrees())
        })
    })
}

/// One that is on a body stays on that body.
pub(super) fn move_label(pointer: &mut CanvasPointer, id: Id) -> Option<Box<dyn Gesture>> {
    let label = find::<TextLabel>(pointer.world, id).filter(|_| pointer.world.resource::<Selection>().0.len() == 1)?.1;
    let body = find::<Body>(pointer.world, label.body?)?.1.clone();
    let offset = body.to_world(label.at) - pointer.point;
    Some(adjust::begin(pointer, move |pointer| {
        let at = pointer.snap(body.to_local(pointer.point + offset));
        pointer.push(Set::new(OnePart(id), LABEL_AT, Value::Vector(at)));
        amount(vector(at.x, at.y), "m")
    }))
}
