//! The Select tool: click, frame and move.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{self, CursorIcon, Stroke, StrokeKind};

use super::{
    adjust,
    gesture::{Gesture, GestureState},
    handles, pick,
    pointer::CanvasPointer,
};
use crate::{
    edit::{
        Selection,
        bodies::{Place, Release, Swing, bounds, find},
    },
    physics::{
        Id,
        bodies::{Body, Environment, Link, LinkKind, Static},
    },
    scene::prediction::Subject,
    text::{amount, t, vector},
    ui::bodies::actions::{self, enclose},
    view::palette,
};

pub(super) fn hover(pointer: &mut CanvasPointer) {
    match handles::under_pointer(pointer) {
        Some(handle) => {
            pointer.cursor(CursorIcon::Grab);
            pointer.say(handle.hint());
        }
        None => pick::highlight(pointer, palette::TEXT.now()),
    }
}

pub(super) fn press(pointer: &mut CanvasPointer) -> Option<Box<dyn Gesture>> {
    if let Some(handle) = handles::under_pointer(pointer).filter(|_| pointer.may_build()) {
        return Some(handle.drag(pointer));
    }
    let (subject, adds) = (pick::subject_at(pointer, pointer.point), pointer.holds_shift());
    let mut selection = pointer.world.resource_mut::<Selection>();
    match subject {
        None => {
            if !adds && !selection.0.is_empty() {
                selection.0.clear();
            }
            return Some(Box::new(Marquee(pointer.point)));
        }
        Some(subject) if adds => selection.toggle(subject),
        Some(subject) if !selection.0.contains(&subject) => selection.only(subject),
        Some(_) => {}
    }
    match subject {
        Some(Subject::Body(id)) if !adds && pointer.may_build() => swing(pointer, id).or_else(|| shift(pointer, id)),
        _ => None,
    }
}

/// Moves the selection, and with snapping on puts the body in the hand on the grid.
fn shift(pointer: &mut CanvasPointer, held: Id) -> Option<Box<dyn Gesture>> {
    let (world, pressed_at) = (&*pointer.world, pointer.point);
    let (poses, body) = (actions::selected_poses(world), find::<Body>(world, held)?.1);
    // An upright box snaps by its corner, so that it can stand on a platform.
    let lead = if body.angle == 0.0 && !body.shape.corners().is_empty() { bounds(body)[0] } else { body.position };
    let centre = body.position;
    let movable = actions::selected_bodies(world).filter(|(_, entity, _)| world.get::<Static>(*entity).is_none());
    let room = world.resource::<Environment>().walls.zip(enclose(movable.flat_map(|(.., body)| bounds(body))));
    Some(adjust::begin(pointer, move |pointer| {
        let mut shift = pointer.snap(lead + pointer.point - pressed_at) - lead;
        if let Some((walls, [min, max])) = room {
            shift = shift.clamp((walls.min - min).min(DVec2::ZERO), (walls.max - max).max(DVec2::ZERO));
        }
        pointer.push(Place::shifted(&poses, shift));
        let at = (centre + shift).map(|part| if part.abs() < pointer.metres(1e-6) { 0.0 } else { part });
        amount(vector(at.x, at.y), "m")
    }))
}

/// A single body that hangs from a rod follows the pointer along its arc.
fn swing(pointer: &mut CanvasPointer, held: Id) -> Option<Box<dyn Gesture>> {
    if pointer.world.resource::<Selection>().0.len() > 1 {
        return None;
    }
    let (entity, _) = find::<Body>(pointer.world, held)?;
    let (id, swing) = Swing::holding(pointer.world, entity)?;
    let is_rod = matches!(find::<Link>(pointer.world, id)?.1.kind, LinkKind::Rod { .. });
    let offset = swing.tip - pointer.point;
    is_rod.then(|| {
        adjust::begin(pointer, move |pointer| {
            let angle = pointer.snap_angle(swing.angle_to(pointer.point + offset));
            pointer.push(Release { link: id, angle });
            t!("drag-release-angle", degrees = angle.to_degrees())
        })
    })
}

/// Selects the bodies whose centres lie in a frame that is drawn from this corner.
struct Marquee(DVec2);

impl Gesture for Marquee {
    fn follow(&mut self, pointer: &mut CanvasPointer) -> GestureState {
        let rect = egui::Rect::from_two_pos(pointer.view.to_screen(self.0), pointer.screen);
        let (fill, stroke) = (palette::ACCENT.now().gamma_multiply(0.1), Stroke::new(1.0, palette::ACCENT.now()));
        pointer.ui.painter().rect(rect, 0.0, fill, stroke, StrokeKind::Middle);
        let state = GestureState::while_held(pointer);
        if state == GestureState::Done && pointer.has_left(self.0) {
            let (min, max) = (self.0.min(pointer.point), self.0.max(pointer.point));
            let mut bodies = pointer.world.query::<(&Id, &Body)>();
            let framed = bodies.iter(pointer.world).filter(|(_, body)| body.position.clamp(min, max) == body.position);
            let framed: Vec<Subject> = framed.map(|(id, _)| Subject::Body(*id)).collect();
            pointer.world.resource_mut::<Selection>().0.extend(framed);
        }
        state
    }
}
