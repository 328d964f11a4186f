//! The tools. A press begins a [`Gesture`], which owns the pointer until it is done or cancelled.

mod adjust;
mod connect;
mod context;
mod gesture;
mod handles;
mod magnet;
mod moving;
mod outline;
mod parts;
mod pick;
mod pointer;
mod pulley;
mod quick;
mod resize;
mod ruler;
mod select;
mod sketch;
mod span;
mod track;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, CursorIcon, PointerButton, Popup, Response, Ui};

use super::{bench::Bench, tool::Tool};
use crate::{
    edit::History,
    ui::keys,
    view::{Posing, bodies::Preview, paint, palette},
};
use gesture::{Gesture, GestureState};
pub(super) use handles::handle_places;
use pointer::CanvasPointer;
pub(super) use ruler::Ruler;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Underway>()
        .init_resource::<Ruler>()
        .init_resource::<context::StillFinger>()
        .init_resource::<quick::WheelTurn>();
}

/// The gesture that is going on, with the tool and the count of the timeline's jumps at its beginning.
#[derive(Resource, Default)]
struct Underway(Option<(Box<dyn Gesture>, Tool, u64)>);

pub(super) fn is_busy(world: &World) -> bool {
    world.resource::<Underway>().0.is_some()
}

pub(super) fn follow_pointer(ui: &Ui, response: &Response, world: &mut World) {
    world.resource_mut::<Preview>().0.clear();
    let (tool, jumps) = (world.resource::<Bench>().tool, world.resource::<History>().jumps());
    let mut gesture = None;
    if let Some((mut underway, its_tool, its_jumps)) = world.resource_mut::<Underway>().0.take() {
        if (its_tool, its_jumps) != (tool, jumps) || keys::claim_escape(ui.ctx()) {
            underway.cancel(world, its_jumps == jumps);
        } else {
            gesture = Some(underway);
        }
    }

    let pointer = &mut CanvasPointer::new(ui, response, world);
    ruler::paint(pointer);
    if pointer.world.contains_resource::<Posing>() {
        return;
    }
    quick::follow(pointer, response, tool);
    if tool == Tool::Select && pointer.may_build() {
        handles::paint(pointer);
    }
    if context::follow_finger(pointer) {
        gesture.take().into_iter().for_each(|mut gesture| gesture.cancel(pointer.world, true));
    } else if gesture.is_none() {
        if pointer.was_pressed(PointerButton::Primary) {
            gesture = press(tool, pointer);
        } else if pointer.was_pressed(PointerButton::Secondary) {
            gesture = Some(context::right_button(pointer));
        } else if response.contains_pointer() && ui.ctx().dragged_id().is_none() && !Popup::is_any_open(ui.ctx()) {
            hover(tool, pointer);
        }
    }
    let going = gesture.and_then(|mut gesture| (gesture.follow(pointer) == GestureState::Going).then_some(gesture));
    world.resource_mut::<Underway>().0 = going.map(|gesture| (gesture, tool, jumps));
    if let Some(plate) = tool.hint_plate(ui.painter(), world) {
        paint::tag(ui.painter(), plate.center(), Align2::CENTER_CENTER, tool.hint(), palette::MUTED.now());
    }
}

/// What a tool shows while no button is down.
fn hover(tool: Tool, pointer: &mut CanvasPointer) {
    match tool {
        Tool::Select if !pointer.may_build() => pick::highlight(pointer, palette::TEXT.now()),
        Tool::Select => select::hover(pointer),
        Tool::Throw | Tool::Pan => pointer.cursor(CursorIcon::Grab),
        Tool::Erase => pick::highlight(pointer, palette::ERROR.now()),
        Tool::Ball | Tool::Peg => sketch::preview_ball(pointer, tool == Tool::Peg),
        Tool::Box | Tool::Ruler | Tool::Track | Tool::Water | Tool::Label => pointer.mark(pointer.snapped()),
        Tool::Polygon | Tool::Platform | Tool::Wedge => pointer.mark(magnet::point(pointer)),
        Tool::Ready(part) => parts::preview_ready(pointer, part),
        Tool::Rod | Tool::Rope | Tool::Spring | Tool::Pulley | Tool::Hinge | Tool::Motor => connect::hover(pointer),
        Tool::Weld | Tool::Slider | Tool::Drum | Tool::Rail | Tool::Force | Tool::Drive | Tool::Marker => {
            connect::hover(pointer)
        }
        Tool::Event => pick::highlight(pointer, palette::YELLOW.now()),
    }
}

fn press(tool: Tool, pointer: &mut CanvasPointer) -> Option<Box<dyn Gesture>> {
    // A finger has no right button to throw with.
    if tool == Tool::Ball
        && pointer.ui.input(|input| input.any_touches())
        && let Some(grabbing) = quick::grab(pointer, PointerButton::Primary)
    {
        return Some(grabbing);
    }
    match tool {
        Tool::Select => return select::press(pointer),
        Tool::Throw => return quick::grab(pointer, PointerButton::Primary),
        Tool::Pan => return Some(Box::new(quick::Pan(pointer.screen))),
        Tool::Erase => return Some(Box::new(quick::Erase(pointer.screen))),
        Tool::Box => return Some(sketch::begin_box(pointer)),
        Tool::Platform => return Some(sketch::begin_platform(pointer)),
        Tool::Polygon => return Some(Box::new(outline::OutlineSketch::default())),
        Tool::Wedge => return Some(sketch::begin_wedge(pointer)),
        Tool::Ruler => return Some(ruler::begin(pointer)),
        Tool::Rod | Tool::Rope | Tool::Spring | Tool::Pulley => return Some(connect::begin(pointer, tool)),
        Tool::Track => return Some(Box::new(track::TrackSketch::default())),
        Tool::Water => return Some(parts::begin_water(pointer)),
        Tool::Force => return parts::begin_force(pointer),
        Tool::Slider => return connect::begin_slider(pointer),
        Tool::Drum => return connect::begin_drum(pointer),
        Tool::Rail => connect::thread(pointer),
        Tool::Label => parts::add_label(pointer),
        Tool::Ready(part) => parts::add_ready(pointer, part),
        Tool::Drive | Tool::Marker => parts::add_to_body(pointer, tool),
        Tool::Event => parts::add_event(pointer),
        Tool::Hinge | Tool::Motor | Tool::Weld => connect::pin(pointer, tool),
        Tool::Ball | Tool::Peg => sketch::add_ball(pointer, tool == Tool::Peg),
    }
    None
}
