//! The pointer on the canvas in one pass, with all that a tool needs to answer it.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{Align2, CursorIcon, Event, PointerButton, Popup, Pos2, Response, Stroke, Ui, vec2};

use crate::{
    edit::{Edit, Edits, Restrictions},
    physics::Clock,
    text::Text,
    ui::{bodies::bench::Bench, embedded::Embedded, input::Input, widgets},
    view::{View2d, paint, palette},
};

/// A press and a release nearer than this, in points, are a click and not a drag.
const DRAG_THRESHOLD: f32 = 5.0;
/// Words up to this many points wide change sides at the same place, so that a changing number does not flit.
const STEADY_WIDTH: f32 = 200.0;

pub(super) struct CanvasPointer<'a> {
    pub(super) world: &'a mut World,
    pub(super) ui: &'a Ui,
    pub(super) view: View2d,
    pub(super) bench: Bench,
    pub(super) screen: Pos2,
    /// In the world.
    pub(super) point: DVec2,
    /// Whether the button that is down went down on the canvas, and not to close a menu.
    owns_press: bool,
}

impl<'a> CanvasPointer<'a> {
    pub(super) fn new(ui: &'a Ui, response: &Response, world: &'a mut World) -> Self {
        let (view, bench) = (world.resource::<View2d>().clone(), *world.resource::<Bench>());
        let screen = ui.input(|input| input.pointer.latest_pos()).unwrap_or(response.rect.center());
        let owns_press = response.is_pointer_button_down_on() && !Popup::is_any_open(ui.ctx());
        Self { point: view.to_world(screen), world, ui, view, bench, screen, owns_press }
    }

    pub(super) fn was_pressed(&self, button: PointerButton) -> bool {
        self.owns_press && self.ui.input(|input| input.pointer.button_pressed(button))
    }

    pub(super) fn is_down(&self, button: PointerButton) -> bool {
        self.ui.input(|input| input.pointer.button_down(button))
    }

    pub(super) fn may_build(&self) -> bool {
        !self.world.contains_resource::<Restrictions>()
    }

    pub(super) fn has_menu(&self) -> bool {
        self.may_build() && !self.world.contains_resource::<Embedded>()
    }

    pub(super) fn holds_shift(&self) -> bool {
        self.ui.input(|input| input.modifiers.shift)
    }

    /// Whether the pointer has been dragged away from a world point.
    pub(super) fn has_left(&self, point: DVec2) -> bool {
        self.view.to_screen(point).distance(self.screen) > DRAG_THRESHOLD
    }

    /// Every place that it has passed since the last pass, which in a slow frame can be a whole curve.
    pub(super) fn way(&self) -> Vec<Pos2> {
        let place = |event: &Event| if let Event::PointerMoved(place) = event { Some(*place) } else { None };
        self.ui.input(|input| input.events.iter().filter_map(place).collect())
    }

    /// The seconds since the button went down. It is zero while its release may still be waiting for its pass.
    pub(super) fn held_for(&self) -> f64 {
        let seconds = self.ui.input(|input| Some(input.time - input.pointer.press_start_time()?));
        seconds.filter(|_| !self.world.resource::<Input>().is_waiting()).unwrap_or(0.0)
    }

    /// The simulated seconds in one of play.
    pub(super) fn time_scale(&self) -> f64 {
        self.world.resource::<Clock>().time_scale()
    }

    /// A distance on the screen, in m.
    pub(super) fn metres(&self, points: f64) -> f64 {
        points / self.view.scale()
    }

    pub(super) fn snapped(&self) -> DVec2 {
        self.snap(self.point)
    }

    /// The nearest crossing of the grid. With snapping off, the nearest round number that no one could tell from it.
    pub(super) fn snap(&self, point: DVec2) -> DVec2 {
        let step = if self.bench.snap { self.view.grid_step() } else { 10_f64.powf(self.metres(1.0).log10().floor()) };
        point.map(|value| round_to(value, step))
    }

    /// Whole degrees, or fives when snapping.
    pub(super) fn snap_angle(&self, angle: f64) -> f64 {
        round_to(angle.to_degrees(), if self.bench.snap { 5.0 } else { 1.0 }).to_radians()
    }

    /// All edits of one press are undone together.
    pub(super) fn push(&mut self, edit: impl Edit) {
        self.world.resource_mut::<Edits>().push_in_gesture(edit, widgets::gesture(self.ui.ctx()));
    }

    pub(super) fn cursor(&self, icon: CursorIcon) {
        self.ui.ctx().set_cursor_icon(icon);
    }

    /// Shows where a click would land.
    pub(super) fn mark(&self, point: DVec2) {
        self.ui.painter().circle_stroke(self.view.to_screen(point), 4.0, Stroke::new(1.5, palette::ACCENT.now()));
    }

    pub(super) fn line(&self, from: DVec2, to: DVec2) {
        let ends = [from, to].map(|point| self.view.to_screen(point));
        self.ui.painter().line_segment(ends, Stroke::new(1.5, palette::ACCENT.now()));
    }

    /// A few words beside the cursor.
    pub(super) fn say(&self, text: impl Into<Text>) {
        let text = text.into();
        let width = paint::tag_size(self.ui.painter(), text.clone()).x.max(STEADY_WIDTH);
        let is_near_edge = self.screen.x + width + 20.0 > self.ui.clip_rect().right();
        let (side, anchor) = if is_near_edge { (-1.0, Align2::RIGHT_BOTTOM) } else { (1.0, Align2::LEFT_BOTTOM) };
        paint::tag(self.ui.painter(), self.screen + vec2(14.0 * side, -8.0), anchor, text, palette::TEXT.now());
    }
}

/// Dividing by ten gives the 0.3 that a person would type, which three times 0.1 is not.
pub(super) fn round_to(value: f64, step: f64) -> f64 {
    let rounded =
        if step < 1.0 { (value / step).round() / step.recip().round() } else { (value / step).round() * step };
    rounded + 0.0
}
