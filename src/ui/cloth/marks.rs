//! What is drawn over the cloth: pins, the selection, the legend and the debug overlay.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Stroke, pos2, vec2};

use super::pointer::{self, PointerState};
use crate::{
    physics::cloth::{ClothSettings, Grab, Sheet, Solid},
    text::{amount, digits, t},
    view::{
        Overlay, Posing,
        cloth::{Colouring, Lens, Look, Orbit, RAMP, Surface, grid_step},
        paint, palette,
    },
};

/// The overlay marks about this many vertices along a side.
const OVERLAY_SAMPLES: usize = 12;
/// A velocity arrow reaches where its vertex would be after this many seconds.
const VELOCITY_SECONDS: f32 = 0.15;
/// The longest normal or force arrow, in sides of the cloth.
const ARROW_LENGTH: f32 = 0.05;
/// With more pins than this, their forces go unlabelled and their dots are small.
const FEW_PINS: usize = 12;
/// A line of sight is followed for this many strides, and is blocked if it then is this much nearer to a solid than
/// to its goal.
const SIGHT_STRIDES: usize = 24;
const GRAZE: f32 = 0.01;

pub(super) fn paint(painter: &Painter, canvas: egui::Rect, world: &World) {
    let marker = Marker { painter, lens: world.resource::<Orbit>().lens(canvas), surface: world.resource() };
    let (state, settings) = (world.resource::<PointerState>(), world.resource::<ClothSettings>());
    if world.resource::<Overlay>().0 {
        marker.overlay(world, canvas);
    }
    let radius = if marker.surface.pins.len() > FEW_PINS { 2.0 } else { 4.5 };
    let is_in_view = |pin: usize| {
        let (eye, point) = (marker.lens.eye(), marker.surface.positions[pin]);
        !settings.obstacles.iter().any(|obstacle| hides(&obstacle.solid, eye, point))
    };
    for at in marker.surface.pins.iter().filter(|&&pin| is_in_view(pin)).filter_map(|&pin| marker.place(pin)) {
        painter.circle(at, radius, palette::TEXT.now(), Stroke::new(1.0, palette::BACKGROUND.now()));
    }
    if let Some(at) = settings.driven_vertex().and_then(|centre| marker.place(centre)) {
        painter.circle(at, 4.5, palette::ORANGE.now(), Stroke::new(1.0, palette::BACKGROUND.now()));
    }
    let selected = pointer::selected(world).filter_map(|(row, column)| marker.index(row, column));
    let rings = selected.map(|it| (it, palette::YELLOW.now())).chain(state.hovered.map(|it| (it, palette::TEXT.now())));
    for (index, colour) in rings.filter(|_| !world.contains_resource::<Posing>()) {
        if let Some(at) = marker.place(index) {
            painter.circle_stroke(at, 7.0, Stroke::new(4.0, palette::BACKGROUND.now()));
            painter.circle_stroke(at, 7.0, Stroke::new(2.0, colour));
        }
    }
    if let Some(grip) = world.resource::<Grab>().0
        && let Some(held) = marker.index(grip.row, grip.column).and_then(|index| marker.place(index))
        && let Some(target) = marker.lens.to_screen(grip.target)
    {
        painter.line_segment([held, target], Stroke::new(2.0, palette::ACCENT.now()));
        painter.circle_filled(held, 5.0, palette::ACCENT.now());
    }
    painter.line(state.blade.clone(), Stroke::new(2.0, palette::ERROR.now()));
    let scale = t!("cloth-grid", metres = digits(grid_step(settings).into(), 3));
    paint::tag(painter, canvas.right_bottom() - vec2(12.0, 10.0), Align2::RIGHT_BOTTOM, scale, palette::MUTED.now());
    legend(painter, canvas, world.resource());
}

/// Walks towards the point, each stride as long as is sure to miss the solid. A floor is not drawn from below.
fn hides(solid: &Solid, eye: Vec3, point: Vec3) -> bool {
    let stride = |at: Vec3, _| at.move_towards(point, solid.separation(at).distance.max(0.0));
    let end = (0..SIGHT_STRIDES).fold(eye, stride);
    !matches!(solid, Solid::Floor { .. }) && solid.separation(end).distance < GRAZE * end.distance(point)
}

fn legend(painter: &Painter, canvas: egui::Rect, look: &Look) {
    let (title, scale) = match look.colouring {
        Colouring::Fabric => return,
        Colouring::Strain => (t!("legend-strain"), 100.0),
        Colouring::Height => (t!("legend-height"), 1.0),
    };
    let bar = egui::Rect::from_min_size(
        canvas.left_top() + vec2(16.0, 44.0),
        vec2(14.0, (canvas.height() - 100.0).clamp(40.0, 160.0)),
    );
    paint::tag(painter, bar.left_top() - vec2(4.0, 12.0), Align2::LEFT_BOTTOM, title, palette::TEXT.now());
    let ((low, high), mut mesh) = (look.range(), egui::Mesh::default());
    for (stop, colour) in (0..).zip(RAMP) {
        let along = stop as f32 / (RAMP.len() - 1) as f32;
        let y = bar.bottom() - along * bar.height();
        mesh.colored_vertex(pos2(bar.left(), y), colour);
        mesh.colored_vertex(pos2(bar.right(), y), colour);
        if stop > 0 {
            mesh.add_triangle(2 * stop - 2, 2 * stop - 1, 2 * stop);
            mesh.add_triangle(2 * stop - 1, 2 * stop, 2 * stop + 1);
        }
        // Rounded, or a zero between the ends would show its last bits.
        let value = (f64::from(low.lerp(high, along)) * scale * 1e5).round() / 1e5;
        paint::tag(painter, pos2(bar.right() + 4.0, y), Align2::LEFT_CENTER, digits(value, 4), palette::TEXT.now());
    }
    painter.add(mesh);
}

/// Draws at places in the world.
struct Marker<'a> {
    painter: &'a Painter,
    lens: Lens,
    surface: &'a Surface,
}

impl Marker<'_> {
    fn index(&self, row: usize, column: usize) -> Option<usize> {
        (row.max(column) <= self.surface.layout.cells).then(|| self.surface.layout.index(row, column))
    }

    fn place(&self, index: usize) -> Option<Pos2> {
        self.lens.to_screen(*self.surface.positions.get(index)?)
    }

    /// Returns its tip.
    fn arrow(&self, from: Vec3, along: Vec3, colour: Color32) -> Option<Pos2> {
        let tip = self.lens.to_screen(from + along)?;
        paint::arrow(self.painter, self.lens.to_screen(from)?, tip, colour);
        Some(tip)
    }

    fn overlay(&self, world: &World, canvas: egui::Rect) {
        let (surface, layout) = (self.surface, &self.surface.layout);
        let (stride, length) = (layout.cells.div_ceil(OVERLAY_SAMPLES), ARROW_LENGTH * layout.size as f32);
        self.bounds();
        for index in surface.shown() {
            let (row, column) = layout.row_and_column(index);
            if row % stride == 0
                && column % stride == 0
                && let Some(vertex) = Sheet::vertex(world, row, column)
            {
                self.arrow(surface.positions[index], surface.normal(index) * length, palette::GREEN.now());
                self.arrow(surface.positions[index], vertex.velocity * VELOCITY_SECONDS, palette::YELLOW.now());
            }
        }
        let held: Vec<_> = Sheet::vertices(world).filter(|vertex| vertex.pin_force() != Vec3::ZERO).collect();
        let strongest = held.iter().map(|vertex| vertex.pin_force().length()).fold(0.0, f32::max);
        for vertex in &held {
            let tip = self.arrow(vertex.position, vertex.pin_force() * (3.0 * length / strongest), palette::PINK.now());
            if let Some(tip) = tip.filter(|_| held.len() <= FEW_PINS) {
                let force = amount(digits(vertex.pin_force().length().into(), 3), "N");
                paint::tag(self.painter, tip, Align2::CENTER_BOTTOM, force, palette::PINK.now());
            }
        }
        let key = [
            (t!("legend-pin-forces"), palette::PINK.now()),
            (t!("legend-velocities"), palette::YELLOW.now()),
            (t!("legend-normals"), palette::GOOD.now()),
        ];
        for (line, (name, colour)) in (0_u8..).zip(key) {
            let at = canvas.left_bottom() + vec2(12.0, -10.0 - 22.0 * f32::from(line));
            paint::tag(self.painter, at, Align2::LEFT_BOTTOM, name, colour);
        }
    }

    fn bounds(&self) {
        let points = self.surface.shown().map(|index| self.surface.positions[index]);
        let (min, max) = points.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)));
        let corner = |bits: u8| {
            self.lens.to_screen(Vec3::select(BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), max, min))
        };
        for (from, axis) in
            (0..8).flat_map(|from| [1, 2, 4].map(|axis| (from, axis))).filter(|(from, axis)| from & axis == 0)
        {
            if let (Some(a), Some(b)) = (corner(from), corner(from | axis)) {
                self.painter.line_segment([a, b], Stroke::new(1.0, palette::MUTED.now()));
            }
        }
    }
}
