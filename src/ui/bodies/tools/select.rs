//! The Select tool: click, frame and move.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{self, CursorIcon, Stroke, StrokeKind};

use super::{Gesture, Hand, Progress, adjust, handles, pick};
use crate::{
    edit::{
        Selection,
        bodies::{LinkField, Place, SetLink, Swing, bounds, find},
    },
    physics::{
        Id,
        bodies::{Body, Environment, Link, LinkKind, Static},
    },
    scene::prediction::Subject,
    ui::bodies::{actions, enclose},
    view::{paint::format_number, palette},
};

pub(super) fn hover(hand: &mut Hand) {
    match handles::under_pointer(hand) {
        Some(handle) => {
            hand.cursor(CursorIcon::Grab);
            hand.say(handle.hint());
        }
        None => pick::highlight(hand, palette::TEXT),
    }
}

pub(super) fn press(hand: &mut Hand) -> Option<Box<dyn Gesture>> {
    if let Some(handle) = handles::under_pointer(hand) {
        return Some(handle.drag(hand));
    }
    let (subject, adds) = (pick::subject_at(hand, hand.point), hand.holds_shift());
    let mut selection = hand.world.resource_mut::<Selection>();
    match subject {
        None => {
            if !adds && !selection.0.is_empty() {
                selection.0.clear();
            }
            return Some(Box::new(Frame(hand.point)));
        }
        Some(subject) if adds => selection.toggle(subject),
        Some(subject) if !selection.0.contains(&subject) => selection.only(subject),
        Some(_) => {}
    }
    match subject {
        Some(Subject::Body(id)) if !adds => swing(hand, id).or_else(|| shift(hand, id)),
        _ => None,
    }
}

/// Moves the selection, and with snapping on puts the body in the hand on the grid.
fn shift(hand: &mut Hand, held: Id) -> Option<Box<dyn Gesture>> {
    let (world, pressed_at) = (&*hand.world, hand.point);
    let (poses, body) = (actions::selected_poses(world), find::<Body>(world, held)?.1);
    // An upright box snaps by its corner, so that it can stand on a platform.
    let lead = if body.angle == 0.0 && !body.shape.corners().is_empty() { bounds(body)[0] } else { body.position };
    let centre = body.position;
    let movable = actions::selected_bodies(world).filter(|(_, entity, _)| world.get::<Static>(*entity).is_none());
    let room = world.resource::<Environment>().walls.zip(enclose(movable.flat_map(|(.., body)| bounds(body))));
    Some(adjust::begin(hand, move |hand| {
        let mut shift = hand.snap(lead + hand.point - pressed_at) - lead;
        if let Some((walls, [min, max])) = room {
            shift = shift.clamp((walls.min - min).min(DVec2::ZERO), (walls.max - max).max(DVec2::ZERO));
        }
        hand.push(Place(poses.iter().map(|(id, pose)| (*id, pose.shifted(shift))).collect()));
        let at = (1e9 * (centre + shift)).round() / 1e9;
        format!("({}, {}) m", format_number(at.x), format_number(at.y))
    }))
}

/// A single body that hangs from a rod follows the pointer along its arc.
fn swing(hand: &mut Hand, held: Id) -> Option<Box<dyn Gesture>> {
    if hand.world.resource::<Selection>().0.len() > 1 {
        return None;
    }
    let (entity, _) = find::<Body>(hand.world, held)?;
    let (id, swing) = Swing::holding(hand.world, entity)?;
    let is_rod = matches!(find::<Link>(hand.world, id)?.1.kind, LinkKind::Rod { .. });
    let offset = swing.tip - hand.point;
    is_rod.then(|| {
        adjust::begin(hand, move |hand| {
            let angle = hand.snap_angle(swing.angle_to(hand.point + offset));
            hand.push(SetLink { id, field: LinkField::ReleaseAngle(angle) });
            format!("Release at {}°", format_number(angle.to_degrees()))
        })
    })
}

/// Selects the bodies whose centres lie in a frame that is drawn from this corner.
struct Frame(DVec2);

impl Gesture for Frame {
    fn follow(&mut self, hand: &mut Hand) -> Progress {
        let rect = egui::Rect::from_two_pos(hand.view.to_screen(self.0), hand.screen);
        let (fill, stroke) = (palette::ACCENT.gamma_multiply(0.1), Stroke::new(1.0, palette::ACCENT));
        hand.ui.painter().rect(rect, 0.0, fill, stroke, StrokeKind::Middle);
        let progress = Progress::while_held(hand);
        if progress == Progress::Done && hand.has_left(self.0) {
            let (min, max) = (self.0.min(hand.point), self.0.max(hand.point));
            let mut bodies = hand.world.query::<(&Id, &Body)>();
            let framed = bodies.iter(hand.world).filter(|(_, body)| body.position.clamp(min, max) == body.position);
            let framed: Vec<Subject> = framed.map(|(id, _)| Subject::Body(*id)).collect();
            hand.world.resource_mut::<Selection>().0.extend(framed);
        }
        progress
    }
}
