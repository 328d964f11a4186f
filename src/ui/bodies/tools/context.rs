//! A right click or a long press asks for the menu. A right drag throws.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::PointerButton;

use super::{
    gesture::{Gesture, GestureState},
    pick,
    pointer::CanvasPointer,
    quick, select,
};
use crate::{
    edit::{self, Edits, Revision, Selection},
    physics::Playback,
    scene::prediction::Subject,
    ui::bodies::{bench::Bench, menu::ContextMenu, tool::Tool},
};

/// In s: a right button that stays down so long catches a body in flight.
const CATCH_AFTER: f64 = 0.25;
/// In s. egui takes no longer press for a click, which would close the menu again.
const LONG_PRESS: f64 = 0.8;

/// What was under the pointer when it went down.
#[derive(Clone, Copy)]
struct Press {
    at: DVec2,
    subject: Option<Subject>,
}

impl Press {
    fn here(pointer: &mut CanvasPointer) -> Self {
        Self { at: pointer.point, subject: pick::subject_at(pointer, pointer.point) }
    }

    fn open_menu(self, world: &mut World) {
        match self.subject {
            Some(subject) if world.resource::<Selection>().0.contains(&subject) => {}
            subject => world.insert_resource(Selection(subject.map(|it| select::whole(world, it)).unwrap_or_default())),
        }
        ContextMenu::ask_for(world, self.at);
    }
}

struct RightButton {
    press: Press,
    grabbing: Option<Box<dyn Gesture>>,
    is_drag: bool,
}

pub(super) fn right_button(pointer: &mut CanvasPointer) -> Box<dyn Gesture> {
    let grabbing = quick::grab(pointer, PointerButton::Secondary);
    Box::new(RightButton { press: Press::here(pointer), grabbing, is_drag: !pointer.has_menu() })
}

impl Gesture for RightButton {
    fn follow(&mut self, pointer: &mut CanvasPointer) -> GestureState {
        let (is_down, runs) = (pointer.is_down(PointerButton::Secondary), !pointer.world.resource::<Playback>().paused);
        let catches = runs && self.grabbing.is_some() && pointer.held_for() > CATCH_AFTER;
        self.is_drag |= is_down && (catches || pointer.has_left(self.press.at));
        match &mut self.grabbing {
            Some(grabbing) if self.is_drag => grabbing.follow(pointer),
            _ if self.is_drag => GestureState::Done,
            _ if is_down => GestureState::Going,
            _ => {
                self.press.open_menu(pointer.world);
                GestureState::Done
            }
        }
    }

    fn cancel(&mut self, world: &mut World, take_back: bool) {
        self.grabbing.iter_mut().filter(|_| self.is_drag).for_each(|grabbing| grabbing.cancel(world, take_back));
    }
}

/// A finger that is down and has not moved, with the document as it was before the tool answered it.
#[derive(Resource, Default)]
pub(super) struct StillFinger(Option<(Press, Revision)>);

/// Whether the finger has just asked for the menu. What its touch has made is taken back.
pub(super) fn follow_finger(pointer: &mut CanvasPointer) -> bool {
    let may_ask = pointer.has_menu() && pointer.world.resource::<Bench>().tool != Tool::Throw;
    if may_ask && pointer.was_pressed(PointerButton::Primary) && pointer.ui.input(|input| input.any_touches()) {
        let touch = (Press::here(pointer), edit::revision(pointer.world));
        pointer.world.insert_resource(StillFinger(Some(touch)));
    }
    let Some((press, revision)) = pointer.world.resource_mut::<StillFinger>().0.take() else { return false };
    if !pointer.is_down(PointerButton::Primary) || pointer.has_left(press.at) {
        return false;
    } else if pointer.held_for() <= LONG_PRESS {
        pointer.ui.ctx().request_repaint();
        pointer.world.insert_resource(StillFinger(Some((press, revision))));
        return false;
    }
    if edit::revision(pointer.world) != revision {
        pointer.world.resource_mut::<Edits>().undo();
    }
    press.open_menu(pointer.world);
    true
}
