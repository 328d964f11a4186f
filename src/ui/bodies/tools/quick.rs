//! The controls that work with every tool, and the tools that do the same with the left button alone.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{CursorIcon, PointerButton, Pos2, Response};

use super::{
    gesture::{Gesture, GestureState},
    pick::{self, REACH},
    pointer::CanvasPointer,
    sketch,
};
use crate::{
    edit::{
        Notices, Restrictions, Scope,
        bodies::{Delete, Hold, LetGo, with_pieces},
    },
    physics::Id,
    scene::{bodies::rules, lesson::Instrument},
    text::t,
    ui::{
        bodies::{
            actions,
            bench::{Bench, tidy},
            tool::Tool,
        },
        navigate,
    },
    view::View2d,
};

/// One notch of the wheel makes the next ball this many times as large.
const GROWTH_PER_NOTCH: f64 = 1.12;
/// A body in flight is hard to hit, so the hand reaches this far, in points.
const GRAB_REACH: f64 = 16.0;

/// The part of a notch that a trackpad has scrolled, and that has not changed the size yet.
#[derive(Resource, Default)]
pub(super) struct WheelTurn(f64);

pub(super) fn follow(pointer: &mut CanvasPointer, response: &Response, tool: Tool) {
    let notches = navigate::wheel(response);
    if notches != 0.0 && (tool == Tool::Pan || !pointer.may_build()) {
        pointer.world.resource_mut::<View2d>().zoom_at(pointer.screen, navigate::ZOOM_PER_NOTCH.powf(notches));
    } else if notches != 0.0 {
        resize_next_ball(pointer.world, notches);
    }
    if response.clicked_by(PointerButton::Middle) {
        let scope = actions::quick_scope(pointer.world);
        delete_at(pointer, [pointer.point], scope);
    }
    if actions::STATIC_BALL.pressed(pointer.ui.ctx()) {
        if response.contains_pointer() {
            sketch::add_ball(pointer, true);
        } else {
            pointer.world.resource_mut::<Notices>().tell(t!("peg-needs-cursor", key = actions::STATIC_BALL.label()));
        }
    }
}

fn resize_next_ball(world: &mut World, notches: f64) {
    let turn = world.resource::<WheelTurn>().0 + notches;
    world.resource_mut::<WheelTurn>().0 = turn.fract();
    if turn.abs() >= 1.0 {
        let radius = &mut world.resource_mut::<Bench>().into_inner().radius;
        *radius = tidy(*radius * GROWTH_PER_NOTCH.powf(turn.trunc())).clamp(rules::SIZE.min, rules::SIZE.max);
    }
}

fn delete_at(pointer: &mut CanvasPointer, points: impl IntoIterator<Item = DVec2>, scope: Scope) {
    let id_at = |point| pick::subject_at(pointer, point)?.id();
    let ids: Vec<Id> = points.into_iter().filter_map(id_at).collect();
    let ids = Vec::from_iter(with_pieces(pointer.world, ids));
    if !ids.is_empty() {
        pointer.push(Delete { ids, scope });
    }
}

/// Deletes along the pointer's way from where it was in the last pass.
pub(super) struct Erase(pub(super) Pos2);

impl Gesture for Erase {
    fn follow(&mut self, pointer: &mut CanvasPointer) -> GestureState {
        let way = f64::from(self.0.distance(pointer.screen));
        // A hand that keeps still takes only what is in front, and not everything behind it too.
        if way >= REACH || pointer.was_pressed(PointerButton::Primary) {
            let (from, to, stops) = (pointer.view.to_world(self.0), pointer.point, (way / REACH).max(1.0) as u32);
            delete_at(pointer, (1..=stops).map(|stop| from.lerp(to, f64::from(stop) / f64::from(stops))), Scope::Build);
            self.0 = pointer.screen;
        }
        GestureState::while_held(pointer)
    }
}

/// Drags the view from where the pointer was in the last pass.
pub(super) struct Pan(pub(super) Pos2);

impl Gesture for Pan {
    fn follow(&mut self, pointer: &mut CanvasPointer) -> GestureState {
        pointer.cursor(CursorIcon::Grabbing);
        pointer.world.resource_mut::<View2d>().pan(pointer.screen - std::mem::replace(&mut self.0, pointer.screen));
        GestureState::while_held(pointer)
    }
}

struct Grabbing {
    button: PointerButton,
    body: Id,
    at: DVec2,
    target: Option<DVec2>,
}

pub(super) fn grab(pointer: &mut CanvasPointer, button: PointerButton) -> Option<Box<dyn Gesture>> {
    let hit = pick::bodies_at(pointer, pointer.point, GRAB_REACH).into_iter().find(|hit| !hit.fixed);
    let hit = hit.filter(|_| Restrictions::allow(pointer.world, Instrument::Hand))?;
    let at = if hit.body.contains(pointer.point) { hit.body.to_local(pointer.point) } else { DVec2::ZERO };
    Some(Box::new(Grabbing { button, body: hit.id, at, target: None }))
}

impl Gesture for Grabbing {
    fn follow(&mut self, pointer: &mut CanvasPointer) -> GestureState {
        if !pointer.is_down(self.button) {
            pointer.push(LetGo);
            return GestureState::Done;
        }
        pointer.cursor(CursorIcon::Grabbing);
        if self.target.replace(pointer.point) != Some(pointer.point) {
            pointer.push(Hold { body: self.body, at: self.at, target: pointer.point });
        }
        GestureState::Going
    }

    fn cancel(&mut self, world: &mut World, take_back: bool) {
        if take_back {
            actions::push(world, LetGo);
        }
    }
}
