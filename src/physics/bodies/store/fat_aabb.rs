//! A fat AABB is a body's bounding box with room to move: the list of pairs holds for as long as it stays inside.

use bevy::math::{DVec2, Vec2};

use super::{motion::Motion, properties::BodyProperties};
use crate::{
    math,
    physics::bodies::geometry::{Aabb, Manifold, Placed},
};

/// Room on every side of a body, as a fraction of its size. A tiny body gets what it may fall in a step.
const MARGIN: f64 = 0.2;
/// In a gas a body may be off its course by only this share of that room, which leaves few pairs that may meet.
const GAS_STRAYING: f64 = 0.01;
/// A body's box stretches at most this many radii along its path, its own or the scene's mean. A faster one escapes and
/// searches as it goes, which is cheaper than pairing it with all that it passes in a step.
const LONGEST_SWEEP: f64 = 8.0;

/// In a large scene, a body is a *giant* beside another if its radius is more than so many times as large. Hundreds of
/// small ones may be in its box.
const GIANT: f64 = 8.0;

/// What a list of pairs is made for.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// How far ahead it looks, and the length of a step, in seconds.
    pub horizon: f64,
    pub step: f64,
    /// Of the awake bodies.
    pub mean_radius: f64,
    /// Many bodies are awake.
    pub is_large: bool,
    /// Pairs are so rare that more room costs less than listing them often. A slender body then gets as much as a round one.
    pub is_sparse: bool,
    /// Only impacts change the bodies' courses.
    pub is_gas: bool,
}

impl Outlook {
    /// The radius above which a body is a giant beside one of this radius.
    pub fn giant_beside(&self, radius: f64) -> f64 {
        if self.is_large { GIANT * radius } else { f64::INFINITY }
    }
}

/// A body's pose when the pairs were listed, and the room that it was given.
#[derive(Clone, Copy, Debug, Default)]
pub struct FatAabb {
    pub origin: DVec2,
    pub angle: f64,
    /// The cos and sin of that angle, for a polygon.
    pub rotation: DVec2,
    /// How far it may move from the origin.
    pub low: Vec2,
    pub high: Vec2,
    /// Its course: the velocity that it had, and how far it may be from where that leads.
    pub velocity: Vec2,
    pub margin: f32,
    /// It has left its room, and must search for what it may hit in every substep.
    pub has_escaped: bool,
    /// It is inside many others. Few of its pairs are listed, and it searches for nothing that moves.
    pub is_buried: bool,
}

impl FatAabb {
    /// The room up to the horizon, and the box that the body stays inside while it keeps to that. It has at least
    /// `least_room` on every side.
    #[inline(always)]
    pub fn new(motion: &Motion, properties: &BodyProperties, outlook: &Outlook, least_room: f32) -> (Self, Aabb) {
        let Outlook { horizon: seconds, step, mean_radius, is_sparse, is_gas, .. } = *outlook;
        let placed = properties.placed(motion);
        let [min, max] = placed.extent();
        let (margin, travel) = if properties.is_static() {
            (0.0, DVec2::ZERO)
        } else {
            let longest = DVec2::splat(LONGEST_SWEEP * properties.radius.max(mean_radius));
            let turning = (motion.spin.abs() * seconds).min(1.0) * properties.swing;
            let falling = properties.steady_acceleration.abs().max_element() * step.min(seconds).powi(2);
            let size =
                if is_sparse { properties.radius } else { properties.size.min(outlook.giant_beside(mean_radius)) };
            (
                ((MARGIN * size).max(falling.min(mean_radius)) + turning).max(least_room.into()),
                (motion.velocity * seconds).max(-longest).min(longest),
            )
        };
        let (low, high) = (travel.min(DVec2::ZERO) - margin, travel.max(DVec2::ZERO) + margin);
        let (origin, angle) = (motion.position, motion.angle);
        let fat_aabb = Self {
            origin,
            angle,
            rotation: placed.rotation,
            low: low.as_vec2(),
            high: high.as_vec2(),
            velocity: motion.velocity.as_vec2(),
            margin: (if is_gas { GAS_STRAYING * margin } else { margin }) as f32,
            has_escaped: false,
            is_buried: false,
        };
        (fat_aabb, Aabb::new(origin + min + low, origin + max + high))
    }

    /// As [`BodyProperties::placed`], but quicker while the body has turned little.
    #[inline]
    pub fn placed<'a>(&self, properties: &'a BodyProperties, motion: &Motion) -> Placed<'a> {
        let rotation = if properties.swing > 0.0 {
            self.rotation.rotate(math::unit_vector(motion.angle - self.angle))
        } else {
            DVec2::X
        };
        properties.placed_at(motion.position, rotation)
    }

    /// Whether the list of pairs still covers a body that is in this state this many seconds after it was made.
    #[inline(always)]
    pub fn covers(&self, motion: &Motion, properties: &BodyProperties, seconds: f32) -> bool {
        !self.has_escaped & self.contains(motion, properties) & self.is_on_course(motion, seconds)
    }

    /// Whether it is where its course leads in this many seconds.
    #[inline(always)]
    fn is_on_course(&self, motion: &Motion, seconds: f32) -> bool {
        ((motion.position - self.origin).as_vec2() - self.velocity * seconds).length_squared()
            <= self.margin * self.margin
    }

    /// Whether two bodies whose radii add up to `radii` may touch within `seconds` while both keep their course. Bodies
    /// in a fast stream have long boxes, and most of those that overlap never meet.
    #[inline]
    pub fn may_meet(&self, other: &Self, radii: f64, seconds: f32) -> bool {
        let (offset, velocity) = ((other.origin - self.origin).as_vec2(), other.velocity - self.velocity);
        let nearest = (-offset.dot(velocity) / velocity.length_squared()).max(0.0).min(seconds);
        (offset + velocity * nearest).length_squared() <= (radii as f32 + self.margin + other.margin).powi(2)
    }

    /// Whether two bodies may touch while both stay inside their rooms, going by their outlines and not their boxes.
    pub fn may_reach(pair: [(&Self, &BodyProperties); 2]) -> bool {
        let [first, second] = pair.map(|(fat_aabb, body)| body.placed_at(fat_aabb.origin, fat_aabb.rotation));
        let room = |(fat_aabb, _): (&Self, _)| f64::from(fat_aabb.high.max(-fat_aabb.low).length());
        Manifold::within(room(pair[0]) + room(pair[1]), first, second, 0.0).is_some()
    }

    #[inline(always)]
    pub fn contains(&self, motion: &Motion, properties: &BodyProperties) -> bool {
        let moved = (motion.position - self.origin).as_vec2();
        let turned = ((motion.angle - self.angle).abs() * properties.swing) as f32;
        (moved - turned).cmpge(self.low).all() & (moved + turned).cmple(self.high).all()
    }
}

/// The box around a body's path over the last `seconds` of its parabola.
pub fn swept_aabb(end: &Motion, properties: &BodyProperties, seconds: f64) -> Aabb {
    let start = end.before(seconds);
    let [min, max] = properties.placed(end).extent();
    let turning = (start.spin.abs().max(end.spin.abs()) * seconds).min(2.0) * properties.swing;
    let margin = end.acceleration.abs() * (seconds * seconds / 8.0) + turning;
    Aabb::new(start.position.min(end.position) + min - margin, start.position.max(end.position) + max + margin)
}
