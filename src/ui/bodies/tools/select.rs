//! The Select tool: click, frame and move.

use std::collections::BTreeSet;

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{self, CursorIcon, Stroke, StrokeKind};

use super::{
    gesture::{Gesture, GestureState},
    handles,
    moving::{carry, move_label, swing},
    pick,
    pointer::CanvasPointer,
};
use crate::{
    edit::{
        Selection,
        bodies::{link_points, with_pieces},
    },
    physics::{
        Id,
        bodies::{Anchor, Body, Link},
    },
    scene::prediction::Subject,
    ui::bodies::{actions, labels},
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

/// With the other pieces of its outline.
pub(super) fn whole(world: &World, subject: Subject) -> BTreeSet<Subject> {
    let Subject::Body(id) = subject else { return [subject].into() };
    with_pieces(world, [id]).into_iter().map(Subject::Body).collect()
}

pub(super) fn press(pointer: &mut CanvasPointer) -> Option<Box<dyn Gesture>> {
    if let Some(handle) = handles::under_pointer(pointer).filter(|_| pointer.may_build()) {
        return handle.drag(pointer);
    }
    let (subject, adds) = (pick::subject_at(pointer, pointer.point), pointer.holds_shift());
    let clicked = subject.map(|subject| whole(pointer.world, subject)).unwrap_or_default();
    let mut selection = pointer.world.resource_mut::<Selection>();
    if adds {
        clicked.iter().for_each(|subject| selection.toggle(*subject));
    } else if subject.is_none_or(|subject| !selection.0.contains(&subject)) {
        selection.set_if_neq(Selection(clicked.clone()));
    }
    let drag = match subject {
        None => return Some(Box::new(Marquee(pointer.point))),
        _ if adds => return None,
        _ if !pointer.may_build() => None,
        Some(Subject::Body(id)) => {
            swing(pointer, id).or_else(|| Some(carry(pointer, actions::bare_selection(pointer.world)?, Some(id))))
        }
        Some(Subject::Part(id)) => {
            move_label(pointer, id).or_else(|| Some(carry(pointer, actions::bare_selection(pointer.world)?, None)))
        }
        Some(_) => None,
    };
    Some(Box::new(ClickOrDrag { pressed_at: pointer.point, clicked: Some(clicked), drag }))
}

/// A drag takes all that is selected, and a click singles out what it is on.
struct ClickOrDrag {
    pressed_at: DVec2,
    clicked: Option<BTreeSet<Subject>>,
    drag: Option<Box<dyn Gesture>>,
}

impl Gesture for ClickOrDrag {
    fn follow(&mut self, pointer: &mut CanvasPointer) -> GestureState {
        self.clicked.take_if(|_| pointer.has_left(self.pressed_at));
        let state = self.drag.as_mut().map_or(GestureState::while_held(pointer), |drag| drag.follow(pointer));
        if let Some(clicked) = self.clicked.take_if(|_| state == GestureState::Done) {
            pointer.world.resource_mut::<Selection>().set_if_neq(Selection(clicked));
        }
        state
    }

    fn cancel(&mut self, world: &mut World, take_back: bool) {
        self.drag.iter_mut().for_each(|drag| drag.cancel(world, take_back));
    }
}

/// A frame that is drawn from this corner selects the bodies whose centres are in it, and the links and labels that are.
struct Marquee(DVec2);

impl Gesture for Marquee {
    fn follow(&mut self, pointer: &mut CanvasPointer) -> GestureState {
        let rect = egui::Rect::from_two_pos(pointer.view.to_screen(self.0), pointer.screen);
        let (fill, stroke) = (palette::ACCENT.now().gamma_multiply(0.1), Stroke::new(1.0, palette::ACCENT.now()));
        pointer.ui.painter().rect(rect, 0.0, fill, stroke, StrokeKind::Middle);
        let state = GestureState::while_held(pointer);
        if state == GestureState::Done && pointer.has_left(self.0) {
            let mut framed = framed(pointer.world, self.0.min(pointer.point), self.0.max(pointer.point));
            let written = labels::laid_out(pointer.ui.painter(), pointer.world)
                .filter(|(.., plate)| rect.contains(plate.center()));
            framed.extend(written.map(|(id, ..)| Subject::Part(id)));
            pointer.world.resource_mut::<Selection>().0.extend(framed);
        }
        state
    }
}

fn framed(world: &mut World, min: DVec2, max: DVec2) -> Vec<Subject> {
    let is_inside = |point: DVec2| point.clamp(min, max) == point;
    let (mut bodies, mut links) = (world.query::<(&Id, &Body)>(), world.query::<(&Id, &Link)>());
    let bodies = with_pieces(world, bodies.iter(world).filter(|(_, body)| is_inside(body.position)).map(|(id, _)| *id));
    let is_on_framed =
        |end: Anchor| end.body.and_then(|body| world.get::<Id>(body)).is_some_and(|id| bodies.contains(id));
    let links = links.iter(world).filter(|(_, link)| match [link.a, link.b].map(is_on_framed) {
        [false, false] => false,
        [true, true] => link_points(world, link).into_iter().skip(2).all(is_inside),
        _ => link_points(world, link).into_iter().all(is_inside),
    });
    links.map(|(id, _)| Subject::Link(*id)).chain(bodies.iter().copied().map(Subject::Body)).collect()
}
