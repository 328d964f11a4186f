//! The controls that work with every tool, and the tools that do the same with the left button alone.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{CursorIcon, PointerButton, Pos2, Response};

use super::{
    Gesture, Hand, Progress, Tool,
    pick::{self, REACH},
    sketch,
};
use crate::{
    edit::{
        Notices, Scope,
        bodies::{Delete, Hold, LetGo},
    },
    physics::Id,
    scene::{prediction::Subject, rules},
    ui::{
        bodies::{Bench, actions, tidy},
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

pub(super) fn follow(hand: &mut Hand, response: &Response, tool: Tool) {
    let notches = navigate::wheel(response);
    if notches != 0.0 && tool == Tool::Pan {
        hand.world.resource_mut::<View2d>().zoom_at(hand.screen, navigate::ZOOM_PER_NOTCH.powf(notches));
    } else if notches != 0.0 {
        resize_next_ball(hand.world, notches);
    }
    if response.clicked_by(PointerButton::Middle) {
        let scope = actions::quick_scope(hand.world);
        delete_at(hand, [hand.point], scope);
    }
    if actions::STATIC_BALL.pressed(hand.ui.ctx()) {
        if response.contains_pointer() {
            sketch::add_ball(hand, true);
        } else {
            hand.world.resource_mut::<Notices>().tell("Point at the scene, then press B.".to_owned());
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

fn delete_at(hand: &mut Hand, points: impl IntoIterator<Item = DVec2>, scope: Scope) {
    let id_at = |point| match pick::subject_at(hand, point) {
        Some(Subject::Body(id) | Subject::Link(id)) => Some(id),
        _ => None,
    };
    let ids: Vec<Id> = points.into_iter().filter_map(id_at).collect();
    if !ids.is_empty() {
        hand.push(Delete { ids, scope });
    }
}

/// Deletes along the pointer's way from where it was in the last pass.
pub(super) struct Erase(pub(super) Pos2);

impl Gesture for Erase {
    fn follow(&mut self, hand: &mut Hand) -> Progress {
        let way = f64::from(self.0.distance(hand.screen));
        // A hand that keeps still takes only what is in front, and not everything behind it too.
        if way >= REACH || hand.was_pressed(PointerButton::Primary) {
            let (from, to, stops) = (hand.view.to_world(self.0), hand.point, (way / REACH).max(1.0) as u32);
            delete_at(hand, (1..=stops).map(|stop| from.lerp(to, f64::from(stop) / f64::from(stops))), Scope::Setting);
            self.0 = hand.screen;
        }
        Progress::while_held(hand)
    }
}

/// Drags the view from where the pointer was in the last pass.
pub(super) struct Pan(pub(super) Pos2);

impl Gesture for Pan {
    fn follow(&mut self, hand: &mut Hand) -> Progress {
        hand.cursor(CursorIcon::Grabbing);
        hand.world.resource_mut::<View2d>().pan(hand.screen - std::mem::replace(&mut self.0, hand.screen));
        Progress::while_held(hand)
    }
}

struct Grabbing {
    button: PointerButton,
    body: Id,
    at: DVec2,
    target: Option<DVec2>,
}

pub(super) fn grab(hand: &mut Hand, button: PointerButton) -> Option<Box<dyn Gesture>> {
    let hit = pick::bodies_at(hand, hand.point, GRAB_REACH).into_iter().find(|hit| !hit.fixed)?;
    let at = if hit.body.contains(hand.point) { hit.body.to_local(hand.point) } else { DVec2::ZERO };
    Some(Box::new(Grabbing { button, body: hit.id, at, target: None }))
}

impl Gesture for Grabbing {
    fn follow(&mut self, hand: &mut Hand) -> Progress {
        if !hand.is_down(self.button) {
            hand.push(LetGo);
            return Progress::Done;
        }
        hand.cursor(CursorIcon::Grabbing);
        if self.target.replace(hand.point) != Some(hand.point) {
            hand.push(Hold { body: self.body, at: self.at, target: hand.point });
        }
        Progress::Going
    }

    fn cancel(&mut self, world: &mut World, take_back: bool) {
        if take_back {
            actions::push(world, LetGo);
        }
    }
}
