//! Which part of the plane a 2D scene shows. It works in `f64`, so a scene far from the origin draws as well as any.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{self, Pos2, pos2};

/// The limits of the zoom in points per metre: the whole allowed world, or the smallest body across the window.
const SCALES: (f64, f64) = (1e-23, 1e21);
/// At these zooms Bevy draws in metres.
const ORDINARY_SCALES: std::ops::Range<f64> = 1e-3..1e6;
/// The share of the canvas that a fitted box takes.
const FIT_SHARE: f64 = 0.92;
/// Minor grid lines are at least this many points apart.
const FINEST_GRID: f64 = 14.0;

/// The mapping between the world, in metres with y up, and the canvas, in points with y down.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct View2d {
    centre: DVec2,
    scale: f64,
    rect: egui::Rect,
    /// The size of the box that stays fitted through resizing, until the user pans or zooms.
    fitted: Option<DVec2>,
    /// Whether that box is the whole scene, and not one that the user has chosen.
    is_whole: bool,
}

impl Default for View2d {
    fn default() -> Self {
        let rect = egui::Rect::from_min_max(Pos2::ZERO, pos2(800.0, 600.0));
        Self { centre: DVec2::ZERO, scale: 60.0, rect, fitted: None, is_whole: false }
    }
}

impl View2d {
    pub(crate) fn to_screen(&self, point: DVec2) -> Pos2 {
        let offset = (point - self.centre) * self.scale;
        self.rect.center() + egui::vec2(offset.x as f32, -offset.y as f32)
    }

    pub(crate) fn to_world(&self, point: Pos2) -> DVec2 {
        self.centre + self.to_metres(point - self.rect.center())
    }

    /// Where Bevy draws a world point: its space is in [`Self::render_unit`]s from the centre of the view.
    pub(crate) fn to_render(&self, point: DVec2) -> Vec2 {
        ((point - self.centre) / self.render_unit()).as_vec2()
    }

    /// In m. It keeps a shader's squares within `f32`.
    pub(crate) fn render_unit(&self) -> f64 {
        if ORDINARY_SCALES.contains(&self.scale) { 1.0 } else { 1.0 / self.scale }
    }

    pub(crate) fn centre(&self) -> DVec2 {
        self.centre
    }

    /// Points per metre.
    pub(crate) fn scale(&self) -> f64 {
        self.scale
    }

    /// The lower left and the upper right corner of what is shown.
    pub(crate) fn visible(&self) -> (DVec2, DVec2) {
        (self.to_world(self.rect.left_bottom()), self.to_world(self.rect.right_top()))
    }

    /// The part of a segment that is in view, on the screen. It is cut before `f32` could bend it.
    pub(crate) fn clip(&self, from: DVec2, to: DVec2) -> Option<[Pos2; 2]> {
        let ((min, max), along) = (self.visible(), to - from);
        let (near, far) = ((min - from) / along, (max - from) / along);
        let (enters, leaves) = (near.min(far).max_element().max(0.0), near.max(far).min_element().min(1.0));
        (enters <= leaves && along.is_finite()).then(|| [enters, leaves].map(|at| self.to_screen(from + along * at)))
    }

    /// Shows the box around the whole scene.
    pub(crate) fn fit(&mut self, min: DVec2, max: DVec2) {
        self.show(min, max);
        self.is_whole = true;
    }

    pub(crate) fn is_on_whole_scene(&self) -> bool {
        self.is_whole && self.fitted.is_some()
    }

    /// The box that [`Self::show`] would bring this view back from, in numbers that are as round as a pixel allows.
    pub(crate) fn framing(&self) -> [DVec2; 2] {
        let (min, max) = self.visible();
        let (half, pixels) =
            (self.fitted.unwrap_or((max - min) * FIT_SHARE) / 2.0, 10_f64.powf(self.scale.log10().ceil()));
        [self.centre - half, self.centre + half].map(|corner| (corner * pixels).round() / pixels)
    }

    /// Takes another part of the window, and leaves every point where it is on the screen.
    pub(crate) fn uncover(&mut self, rect: egui::Rect) {
        if rect != self.rect {
            (self.centre, self.rect, self.fitted) = (self.to_world(rect.center()), rect, None);
        }
    }

    /// Shows all of a box.
    pub(crate) fn show(&mut self, min: DVec2, max: DVec2) {
        self.is_whole = false;
        if (max - min).is_finite() {
            self.centre = min.midpoint(max);
            self.fitted = Some((max - min).abs());
            self.set_rect(self.rect);
        }
    }

    /// Moves the centre and keeps the zoom.
    pub(crate) fn look_at(&mut self, point: DVec2) {
        if point.is_finite() {
            self.centre = point;
        }
    }

    /// Drags the scene by this many points.
    pub(crate) fn pan(&mut self, by: egui::Vec2) {
        if by.is_finite() {
            self.centre -= self.to_metres(by);
            self.fitted = None;
        }
    }

    /// Magnifies, while what is under `anchor` stays there.
    pub(crate) fn zoom_at(&mut self, anchor: Pos2, factor: f64) {
        if !(anchor.is_finite() && factor.is_finite() && factor > 0.0) {
            return;
        }
        let held = self.to_world(anchor);
        self.scale = (self.scale * factor).clamp(SCALES.0, SCALES.1);
        self.centre += held - self.to_world(anchor);
        self.fitted = None;
    }

    /// The metres between minor grid lines: 1 or 5 times a power of ten.
    pub(crate) fn grid_step(&self) -> f64 {
        self.grid().0
    }

    /// The minor step, and how many of those lie between major lines, which fall on powers of ten or their halves.
    pub(super) fn grid(&self) -> (f64, i64) {
        let finest = FINEST_GRID / self.scale;
        let decade = 10_f64.powf(finest.log10().ceil());
        if decade / 2.0 >= finest { (decade / 2.0, 2) } else { (decade, 5) }
    }

    pub(crate) fn set_rect(&mut self, rect: egui::Rect) {
        self.rect = rect;
        if let Some(size) = self.fitted {
            let room = DVec2::new(rect.width().into(), rect.height().into()).max(DVec2::ONE);
            self.scale = (FIT_SHARE * (room / size).min_element()).clamp(SCALES.0, SCALES.1);
        }
    }

    fn to_metres(&self, offset: egui::Vec2) -> DVec2 {
        DVec2::new(offset.x.into(), (-offset.y).into()) / self.scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_millimetre_shows_ten_thousand_kilometres_away() {
        let (mut view, far) = (View2d::default(), DVec2::splat(1e7));
        view.fit(far - 0.01, far + 0.01);
        let apart = view.to_screen(far + DVec2::new(1e-3, 0.0)) - view.to_screen(far);
        assert!((f64::from(apart.x) - 1e-3 * view.scale()).abs() < 0.01, "{apart:?}");
    }

    #[test]
    fn zooming_holds_the_point_under_the_cursor() {
        let (mut view, cursor) = (View2d::default(), pos2(100.0, 500.0));
        let before = view.to_world(cursor);
        view.zoom_at(cursor, 3.7);
        assert!(view.to_world(cursor).distance(before) < 1e-12);
    }

    #[test]
    fn what_is_no_number_moves_nothing() {
        let mut view = View2d::default();
        for bad in [f32::NAN, f32::INFINITY] {
            view.zoom_at(Pos2::ZERO, bad.into());
            view.zoom_at(pos2(bad, 0.0), 2.0);
            view.pan(egui::vec2(0.0, bad));
        }
        assert_eq!(view, View2d::default());
    }

    #[test]
    fn a_fitted_box_stays_in_view_through_resizing() {
        let mut view = View2d::default();
        view.fit(DVec2::new(-6.0, 0.0), DVec2::new(6.0, 7.0));
        for size in [egui::vec2(300.0, 900.0), egui::vec2(3000.0, 200.0)] {
            view.set_rect(egui::Rect::from_min_size(pos2(40.0, 30.0), size));
            let (min, max) = view.visible();
            assert!(min.x < -6.0 && min.y < 0.0 && max.x > 6.0 && max.y > 7.0);
        }
    }
}
