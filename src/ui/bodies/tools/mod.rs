//! The tools. A press begins a [`Gesture`], which owns the pointer until it is done or cancelled.

mod adjust;
mod connect;
mod hand;
mod handles;
mod pick;
mod quick;
mod ruler;
mod select;
mod sketch;
mod span;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, CursorIcon, PointerButton, Response, Ui, vec2};

use super::Bench;
use crate::{
    edit::History,
    ui::keys,
    view::{bodies::Ghost, paint, palette},
};
use hand::Hand;
pub(super) use ruler::Ruler;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Underway>().init_resource::<Ruler>().init_resource::<quick::WheelTurn>();
}

/// What the left button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Select,
    Throw,
    Pan,
    Erase,
    Ball,
    Peg,
    Box,
    Polygon,
    Platform,
    Ruler,
    Rod,
    Rope,
    Spring,
    Pulley,
    Hinge,
    Motor,
}

impl Tool {
    pub(super) const GROUPS: [&[Self]; 3] = [
        &[Self::Select, Self::Throw, Self::Pan, Self::Erase],
        &[Self::Ball, Self::Peg, Self::Box, Self::Polygon, Self::Platform, Self::Ruler],
        &[Self::Rod, Self::Rope, Self::Spring, Self::Pulley, Self::Hinge, Self::Motor],
    ];

    pub(super) fn name(self) -> String {
        format!("{self:?}")
    }

    pub(super) fn hint(self) -> &'static str {
        match self {
            Self::Select => "Click to inspect, drag to move. Shift or a frame selects several",
            Self::Throw => "Drag a body, and let go to throw it",
            Self::Pan => "Drag to move the view; the wheel zooms",
            Self::Erase => "Click or wipe over bodies and links to delete them",
            Self::Ball => "Click to add a ball; the wheel sizes it",
            Self::Peg => "Click to add a static ball",
            Self::Box => "Drag from corner to corner",
            Self::Polygon => "Click each corner, then the first again",
            Self::Platform => "Drag along its top, level or tilted",
            Self::Ruler => "Drag to measure a distance and its angle",
            Self::Rod | Self::Rope | Self::Spring => "Drag from a body to another, or to a point on the background",
            Self::Pulley => "Drag from one load to the other",
            Self::Hinge => "Click a body to pin it to the one behind, or to the background",
            Self::Motor => "Click a body to pin it with a hinge that turns it",
        }
    }

    /// What it shows while no button is down.
    fn hover(self, hand: &mut Hand) {
        match self {
            Self::Select => select::hover(hand),
            Self::Throw | Self::Pan => hand.cursor(CursorIcon::Grab),
            Self::Erase => pick::highlight(hand, palette::ERROR),
            Self::Ball | Self::Peg => sketch::preview_ball(hand, self == Self::Peg),
            Self::Box | Self::Polygon | Self::Platform | Self::Ruler => hand.mark(hand.snapped()),
            Self::Rod | Self::Rope | Self::Spring | Self::Pulley | Self::Hinge | Self::Motor => connect::hover(hand),
        }
    }

    fn press(self, hand: &mut Hand) -> Option<Box<dyn Gesture>> {
        match self {
            Self::Select => return select::press(hand),
            Self::Throw => return quick::grab(hand, PointerButton::Primary),
            Self::Pan => return Some(Box::new(quick::Pan(hand.screen))),
            Self::Erase => return Some(Box::new(quick::Erase(hand.screen))),
            Self::Box => return Some(sketch::begin_box(hand)),
            Self::Platform => return Some(sketch::begin_platform(hand)),
            Self::Polygon => return Some(Box::new(sketch::Corners::default())),
            Self::Ruler => return Some(ruler::begin(hand)),
            Self::Rod | Self::Rope | Self::Spring | Self::Pulley => return Some(connect::begin(hand, self)),
            Self::Hinge | Self::Motor => connect::pin(hand, self == Self::Motor),
            Self::Ball | Self::Peg => sketch::add_ball(hand, self == Self::Peg),
        }
        None
    }
}

trait Gesture: Send + Sync {
    /// Called in every pass, from that of the press on.
    fn follow(&mut self, hand: &mut Hand) -> Progress;

    /// Ends it early. `take_back` is false when the scene has jumped, and what it did is gone already.
    fn cancel(&mut self, _world: &mut World, _take_back: bool) {}
}

#[derive(PartialEq)]
enum Progress {
    Going,
    Done,
}

impl Progress {
    fn while_held(hand: &Hand) -> Self {
        if hand.is_down(PointerButton::Primary) { Self::Going } else { Self::Done }
    }
}

/// The gesture that is going on, with the tool and the count of the timeline's jumps at its beginning.
#[derive(Resource, Default)]
struct Underway(Option<(Box<dyn Gesture>, Tool, u64)>);

pub(super) fn is_busy(world: &World) -> bool {
    world.resource::<Underway>().0.is_some()
}

pub(super) fn follow_pointer(ui: &Ui, response: &Response, world: &mut World) {
    world.resource_mut::<Ghost>().0 = None;
    let (tool, jumps) = (world.resource::<Bench>().tool, world.resource::<History>().jumps());
    let mut gesture = None;
    if let Some((mut underway, its_tool, its_jumps)) = world.resource_mut::<Underway>().0.take() {
        if (its_tool, its_jumps) != (tool, jumps) || keys::claim_escape(ui.ctx()) {
            underway.cancel(world, its_jumps == jumps);
        } else {
            gesture = Some(underway);
        }
    }

    let hand = &mut Hand::new(ui, response, world);
    ruler::paint(hand);
    quick::follow(hand, response, tool);
    if tool == Tool::Select {
        handles::paint(hand);
    }
    if gesture.is_none() {
        if hand.was_pressed(PointerButton::Primary) {
            gesture = tool.press(hand);
        } else if hand.was_pressed(PointerButton::Secondary) {
            gesture = quick::grab(hand, PointerButton::Secondary);
        } else if response.contains_pointer() && ui.ctx().dragged_id().is_none() {
            tool.hover(hand);
        }
    }
    let going = gesture.and_then(|mut gesture| (gesture.follow(hand) == Progress::Going).then_some(gesture));
    world.resource_mut::<Underway>().0 = going.map(|gesture| (gesture, tool, jumps));
    if tool != Tool::Ball {
        let top = response.rect.center_top() + vec2(0.0, 6.0);
        paint::tag(ui.painter(), top, Align2::CENTER_TOP, tool.hint(), palette::MUTED);
    }
}
