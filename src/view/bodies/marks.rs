//! The list of marks that a frame draws, back to front, in one draw call.

use std::f64::consts::TAU;

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::Color32;
use bytemuck::{Pod, Zeroable};

use super::look::Look;
use crate::{
    edit::bodies::{Face, faces_of},
    physics::bodies::Shape,
    view::View2d,
};

/// The width of a body's outline, in points.
const OUTLINE: f32 = 1.3;
/// A pattern's period as a fraction of half the body's thickness.
const PATTERN_PERIOD: f32 = 0.6;
/// Marks this near the view, in points, may still reach into it with a line or an arrowhead.
const VIEW_MARGIN: f64 = 16.0;

/// What a mark is. The shader has the same numbers.
#[derive(Clone, Copy)]
enum Form {
    Disc,
    Ball,
    StaticBall,
    Ring,
    Box,
    Frame,
    /// One slice of a polygon: its centre and an edge.
    Wedge,
    Stroke,
    Arrow,
}

/// One instance, as the shader reads it. Lengths are in the view's render unit, from the view's centre.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Mark {
    origin: [f32; 2],
    /// Half the size; for a stroke or arrow, the way from its middle to its end; for a wedge, one corner.
    a: [f32; 2],
    /// A wedge's other corner.
    b: [f32; 2],
    angle: f32,
    line: f32,
    period: f32,
    colour: [u8; 4],
    /// The form and the pattern.
    style: [u16; 2],
}

/// This frame's marks. Positions are in the world, widths in points.
#[derive(Resource, Default)]
pub(super) struct Marks {
    list: Vec<Mark>,
    centre: DVec2,
    half_view: DVec2,
    point: f64,
    per_metre: f32,
}

impl Marks {
    pub(super) fn begin(&mut self, view: &View2d) {
        let (min, max) = view.visible();
        self.list.clear();
        self.centre = view.centre();
        self.point = 1.0 / view.scale();
        self.per_metre = view.render_unit().recip() as f32;
        self.half_view = (max - min) / 2.0 + VIEW_MARGIN * self.point;
    }

    pub(super) fn list(&self) -> &[Mark] {
        &self.list
    }

    /// The length of one point on the screen, in m.
    pub(super) fn point(&self) -> f64 {
        self.point
    }

    pub(super) fn body(&mut self, shape: &Shape, position: DVec2, angle: f64, look: Look) {
        self.piece(shape, (position, angle), look, &[]);
    }

    /// A body without an edge along the sides that have one of these middles.
    pub(super) fn piece(&mut self, shape: &Shape, (position, angle): (DVec2, f64), look: Look, seams: &[DVec2]) {
        let colour = look.colour.to_srgba_unmultiplied();
        let solid = |form, half: Vec2| Mark {
            a: half.to_array(),
            // An angle that has counted many turns would lose its last digits in an f32.
            angle: (angle - TAU * ((angle / TAU) as i64) as f64) as f32,
            line: OUTLINE * self.point as f32,
            period: PATTERN_PERIOD * half.min_element(),
            colour,
            style: [form as u16, look.pattern],
            ..default()
        };
        match shape {
            Shape::Circle(radius) => {
                let form = if look.fixed { Form::StaticBall } else { Form::Ball };
                self.push(position, DVec2::splat(*radius), solid(form, Vec2::splat(*radius as f32)));
            }
            Shape::Box(size) => {
                self.push(position, DVec2::splat(size.element_sum() / 2.0), solid(Form::Box, size.as_vec2() / 2.0));
            }
            Shape::Polygon(polygon) => {
                let reach = shape.bounding_radius();
                let wedge = solid(Form::Wedge, Vec2::splat((shape.area() / reach / 3.0) as f32));
                let corners = polygon.vertices().iter().map(|corner| corner.as_vec2().to_array());
                for (a, b) in corners.clone().zip(corners.cycle().skip(1)) {
                    self.push(position, DVec2::splat(reach), Mark { a, b, ..wedge });
                }
                // Strokes close the cracks that rounding leaves along the seams, and an outline smooths the other edges.
                let (corners, turn) = (polygon.vertices(), DVec2::from_angle(angle));
                for Face([a, b]) in faces_of(corners).filter(|face| is_seam(*face, seams)) {
                    self.stroke(position + turn.rotate(a), position + turn.rotate(b), OUTLINE, look.colour);
                }

                self.outline(shape, (position, angle), OUTLINE, look.edge(), seams);
            }
        }
    }

    pub(super) fn outline(
        &mut self,
        shape: &Shape,
        (position, angle): (DVec2, f64),
        width: f32,
        colour: Color32,
        seams: &[DVec2],
    ) {
        if let Shape::Circle(radius) = shape {
            return self.ring(position, *radius, width, colour);
        }
        let (corners, turn) = (shape.corners(), DVec2::from_angle(angle));
        for Face([a, b]) in faces_of(&corners).filter(|face| !is_seam(*face, seams)) {
            self.stroke(position + turn.rotate(a), position + turn.rotate(b), width, colour);
        }
    }

    pub(super) fn disc(&mut self, centre: DVec2, radius: f64, colour: Color32) {
        self.plain(Form::Disc, centre, DVec2::splat(radius), OUTLINE, colour);
    }

    pub(super) fn ring(&mut self, centre: DVec2, radius: f64, width: f32, colour: Color32) {
        self.plain(Form::Ring, centre, DVec2::splat(radius), width, colour);
    }

    /// The outline of an upright rectangle.
    pub(super) fn frame(&mut self, centre: DVec2, half: DVec2, width: f32, colour: Color32) {
        self.plain(Form::Frame, centre, half, width, colour);
    }

    pub(super) fn stroke(&mut self, from: DVec2, to: DVec2, width: f32, colour: Color32) {
        self.plain(Form::Stroke, from.midpoint(to), (to - from) / 2.0, width, colour);
    }

    pub(super) fn path(&mut self, points: impl IntoIterator<Item = DVec2>, width: f32, colour: Color32) {
        points.into_iter().reduce(|from, to| {
            self.stroke(from, to, width, colour);
            to
        });
    }

    /// An arrow too short to have a direction is left out.
    pub(super) fn arrow(&mut self, from: DVec2, way: DVec2, width: f32, colour: Color32) {
        if way.length_squared() > (2.0 * self.point).powi(2) {
            self.plain(Form::Arrow, from + way / 2.0, way / 2.0, width, colour);
        }
    }

    #[inline]
    fn plain(&mut self, form: Form, centre: DVec2, half: DVec2, width: f32, colour: Color32) {
        let (a, line) = (half.as_vec2().to_array(), width * self.point as f32);
        let colour = colour.to_srgba_unmultiplied();
        self.push(centre, half.abs(), Mark { a, line, period: line, colour, style: [form as u16, 0], ..default() });
    }

    /// Leaves out what is not in view, and what is not finite.
    #[inline]
    fn push(&mut self, position: DVec2, reach: DVec2, mark: Mark) {
        let offset = position - self.centre;
        if offset.abs().cmple(self.half_view + reach).all() {
            let [origin, a, b] =
                [offset.as_vec2().to_array(), mark.a, mark.b].map(|it| it.map(|part| part * self.per_metre));
            self.list.push(Mark {
                origin,
                a,
                b,
                line: mark.line * self.per_metre,
                period: mark.period * self.per_metre,
                ..mark
            });
        }
    }
}

fn is_seam(Face([a, b]): Face, middles: &[DVec2]) -> bool {
    middles.iter().any(|middle| middle.distance(a.midpoint(b)) < 1e-6 * a.distance(b))
}
