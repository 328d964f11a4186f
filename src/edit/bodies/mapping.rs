//! A shift, turn, scaling or reflection of the plane, and what it makes of each thing in a scene.

use bevy::math::DVec2;

use super::arrange::Pose;
use crate::{
    math,
    physics::bodies::{Body, Course, Drive, Fluid, Link, LinkKind, Part, Polygon, Shape, TrackShape},
    scene::{bodies::links, invalid::Invalid, rules::show},
    text::{Phrase, parse_number, t},
};

#[derive(Clone, Copy)]
pub(crate) struct Mapping {
    /// What the scaling and the turn leave in its place.
    pivot: DVec2,
    /// Along axes that are turned by `axes`. A negative x reflects.
    scale: DVec2,
    axes: f64,
    turn: f64,
    shift: DVec2,
}

impl Mapping {
    const NONE: Self = Self { pivot: DVec2::ZERO, scale: DVec2::ONE, axes: 0.0, turn: 0.0, shift: DVec2::ZERO };

    pub(crate) fn shifting(shift: DVec2) -> Self {
        Self { shift, ..Self::NONE }
    }

    pub(crate) fn turning(pivot: DVec2, turn: f64) -> Self {
        Self { pivot, turn, ..Self::NONE }
    }

    /// Two different factors suit only a single box or polygon, whose angle is that of the `axes`.
    pub(crate) fn scaling(pivot: DVec2, scale: DVec2, axes: f64) -> Self {
        Self { pivot, scale, axes, ..Self::NONE }
    }

    /// Swaps left and right.
    pub(crate) fn mirroring(x: f64) -> Self {
        Self::scaling(DVec2::new(x, 0.0), DVec2::new(-1.0, 1.0), 0.0)
    }

    pub(super) fn label(&self) -> Phrase {
        match self.scale {
            DVec2::ONE => t!("edit-move"),
            _ if self.reflects() => t!("edit-mirror"),
            _ => t!("edit-resize"),
        }
    }

    fn reflects(&self) -> bool {
        self.scale.x < 0.0
    }

    /// What becomes of anything that counts rightwards or counter-clockwise.
    fn signed(&self, value: f64) -> f64 {
        if self.reflects() { 0.0 - value } else { value }
    }

    fn vector(&self, vector: DVec2) -> DVec2 {
        math::unit_vector(self.axes + self.turn).rotate(self.scale * math::unit_vector(-self.axes).rotate(vector))
    }

    pub(super) fn point(&self, point: DVec2) -> DVec2 {
        self.pivot + self.vector(point - self.pivot) + self.shift
    }

    /// A point in the frame of a body that is mapped.
    pub(super) fn local(&self, point: DVec2) -> DVec2 {
        point * self.scale + 0.0
    }

    fn angle(&self, angle: f64) -> f64 {
        self.signed(angle) + self.turn
    }

    /// The shape and the pose of `original`, mapped, with the motion of `present`.
    pub(super) fn body(&self, original: &Body, present: &Body) -> Result<Body, Invalid> {
        let shape = match &original.shape {
            Shape::Circle(radius) => Shape::Circle(radius * self.scale.y),
            Shape::Box(size) => Shape::Box(*size * self.scale.abs()),
            Shape::Polygon(polygon) => {
                Shape::Polygon(Polygon::new(&Vec::from_iter(polygon.vertices().iter().map(|it| self.local(*it))))?)
            }
        };
        let pose = Pose { position: self.point(original.position), angle: self.angle(original.angle) };
        let [velocity, force] = [present.velocity, present.force].map(|it| it.with_x(self.signed(it.x)));
        let (spin, surface_speed) = (self.signed(present.spin), self.signed(present.surface_speed));
        Ok(Body { shape, velocity, force, spin, surface_speed, ..pose.given_to(present) })
    }

    /// All of a link but its ends.
    pub(super) fn link(&self, mut link: Link) -> Link {
        let (link_type, factor) = (links::type_of(&link.kind), self.scale.y);
        let wheels = link_type.wheels(&link.kind);
        link_type.set_wheels(&mut link.kind, wheels.into_iter().map(|wheel| self.point(wheel)));
        link_type.length(&link.kind).inspect(|length| link_type.set_length(&mut link.kind, length * factor));
        link.torsion.rest_angle = self.signed(link.torsion.rest_angle);
        link.torsion.limits =
            link.torsion.limits.map(|[low, high]| if self.reflects() { [-high, -low] } else { [low, high] });
        match &mut link.kind {
            // One that two keys steer still goes the way that they point.
            LinkKind::Hinge { motor: Some(motor) } if motor.key.and(motor.reverse_key).is_none() => {
                motor.speed = self.signed(motor.speed);
            }
            LinkKind::Weld { angle } => *angle = self.signed(*angle),
            LinkKind::Slider { axis, angle, limits } => {
                (axis.x, *angle) = (self.signed(axis.x), self.signed(*angle));
                *limits = limits.map(|limits| limits.map(|limit| limit * factor));
            }
            LinkKind::Drum { radius, clockwise, angle, heading, .. } => {
                (*radius, *clockwise, *angle) = (*radius * factor, *clockwise != self.reflects(), self.angle(*angle));
                *heading = math::angle_of(self.vector(math::unit_vector(*heading)));
            }
            LinkKind::Rod { .. } | LinkKind::Rope { .. } | LinkKind::Spring { .. } => {}
            LinkKind::Hinge { .. } | LinkKind::Pulley { .. } | LinkKind::Rail { .. } => {}
        }
        match [link.a.body, link.b.body] {
            [_, None] => turned_against_b(link, self.turn, self.turn),
            [None, _] => turned_against_b(link, -self.turn, 0.0),
            _ => link,
        }
    }

    /// Whether a part has a formula that would have to be rewritten to go along.
    pub(super) fn leaves_behind(&self, part: &Part) -> bool {
        let is_formula = |text: &&String| !text.trim().is_empty() && parse_number(text).is_none();
        match part {
            Part::Force(force) => {
                self.reflects() && [&force.fx, &force.fy, &force.torque, &force.potential].iter().any(is_formula)
            }
            Part::Drive(Drive { courses: [x, y, _], .. }) if !self.reflects() => [(x, self.shift.x), (y, self.shift.y)]
                .iter()
                .any(|(course, shift)| matches!(course, Course::Position(_)) && *shift != 0.0),
            Part::Drive(_) => true,
            Part::Track(track) => self.reflects() && matches!(track.shape, TrackShape::Formulas { .. }),
            Part::Marker(_) | Part::Label(_) | Part::Fluid(_) | Part::Event(_) => false,
        }
    }

    /// A formula stays as it is, unless it is a plain number.
    pub(super) fn part(&self, mut part: Part) -> Part {
        match &mut part {
            Part::Force(force) => {
                force.at = self.local(force.at);
                for text in [&mut force.fx, &mut force.torque].into_iter().filter(|_| self.reflects()) {
                    *text = parse_number(text).map_or(text.clone(), |number| show(self.signed(number)));
                }
            }
            Part::Marker(marker) => marker.at = self.local(marker.at),
            Part::Label(label) => {
                label.at = if label.body.is_some() { self.local(label.at) } else { self.point(label.at) }
            }
            Part::Track(track) => {
                track.position = self.point(track.position);
                if let TrackShape::Points(points) = &mut track.shape {
                    points.iter_mut().for_each(|point| *point = self.vector(*point));
                }
            }
            Part::Fluid(Fluid { area: [min, max], .. }) => {
                let (middle, half) = (self.point(min.midpoint(*max)), (*max - *min) * self.scale.abs() / 2.0);
                (*min, *max) = (middle - half, middle + half);
            }
            Part::Drive(_) | Part::Event(_) => {}
        }
        part
    }
}

/// A link that keeps its first body turned further against the second, and whose slider's axis has turned.
pub(super) fn turned_against_b(mut link: Link, turn: f64, axis_turn: f64) -> Link {
    if let LinkKind::Weld { angle } | LinkKind::Slider { angle, .. } = &mut link.kind {
        *angle += turn;
    }
    if let LinkKind::Slider { axis, .. } = &mut link.kind {
        *axis = math::unit_vector(axis_turn).rotate(*axis);
    }
    if matches!(link.kind, LinkKind::Hinge { .. }) {
        link.torsion.rest_angle += turn;
    }
    link
}
