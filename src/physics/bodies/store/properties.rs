//! A body's mass properties, outline and material.

use std::{num::NonZeroU32, sync::Arc};

use bevy::{
    math::{DVec2, DVec3},
    prelude::Entity,
};

use super::motion::Motion;
use crate::{
    math,
    physics::bodies::{
        geometry::{Hull, Placed},
        material::Material,
    },
};

/// What stays the same from step to step and is needed in every one.
#[derive(Clone, Debug, Default)]
pub struct BodyProperties {
    /// Zero for a static body.
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
    /// From the forces that never change, such as its weight.
    pub steady_acceleration: DVec2,
    /// The distance from the centre to the farthest point.
    pub radius: f64,
    /// The radius of the largest disc inside it; infinite for a static body, which so never decides a pair's size.
    pub size: f64,
    /// How far the outline moves for each radian that the body turns: zero for a disc or a static body.
    pub swing: f64,
    /// `None` for a disc. A static body's hull is already turned by its angle.
    pub hull: Option<Arc<Hull>>,
    /// The body's `Id`, or a number beyond all ids for a wall.
    pub key: u32,
    /// `None` for a wall.
    pub entity: Option<Entity>,
    pub material: Material,
    /// By a link or a drive.
    pub is_linked: bool,
    /// It is driven, or all its links end on what cannot move and not all are springs.
    pub is_anchored: bool,
    /// Its number among the driven bodies.
    pub drive: Option<NonZeroU32>,
    /// It is in a small island, which the direct solver moves.
    pub is_direct: bool,
    /// The moving bodies that were near it when the pairs were listed. It is counted only where a crush may form.
    pub neighbours: u8,
}

impl BodyProperties {
    pub fn is_static(&self) -> bool {
        self.inverse_mass == 0.0
    }

    pub fn is_driven(&self) -> bool {
        self.drive.is_some()
    }

    /// The same number, counted from zero.
    pub fn drive_index(&self) -> Option<usize> {
        self.drive.map(|number| number.get() as usize - 1)
    }

    /// No contact and no impact can move it.
    pub fn is_immovable(&self) -> bool {
        self.is_static() | self.is_driven()
    }

    /// Its [`Self::inverse_masses`] as the contacts and impacts of large islands meet them.
    #[inline]
    pub fn mobilities(&self) -> DVec3 {
        if self.is_driven() { DVec3::ZERO } else { self.inverse_masses() }
    }

    /// At most how fast any point of it moves with this velocity and spin, or how far with this change of its pose.
    pub fn fastest_point(&self, twist: DVec3) -> f64 {
        twist.truncate().length() + twist.z.abs() * self.radius
    }

    /// The diagonal of M⁻¹, which turns an impulse and its moment into the changes of velocity and spin.
    pub fn inverse_masses(&self) -> DVec3 {
        DVec3::new(self.inverse_mass, self.inverse_mass, self.inverse_inertia)
    }

    /// The rotation to apply to the hull, as (cos, sin).
    pub fn rotation(&self, angle: f64) -> DVec2 {
        if self.swing > 0.0 { math::unit_vector(angle) } else { DVec2::X }
    }

    pub fn placed(&self, motion: &Motion) -> Placed<'_> {
        self.placed_at(motion.position, self.rotation(motion.angle))
    }

    #[inline]
    pub fn placed_at(&self, position: DVec2, rotation: DVec2) -> Placed<'_> {
        Placed { hull: self.hull.as_deref(), radius: self.radius, position, rotation }
    }
}
