//! The fixed things that a cloth drapes over.

use bevy::{math::DVec3, prelude::*};

/// A fixed solid with Coulomb friction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstacle {
    /// Its shape and place.
    pub solid: Solid,
    /// The coefficient of friction between it and the cloth.
    pub friction: f64,
}

impl Obstacle {
    /// Roughly that of cotton on wood.
    pub const USUAL_FRICTION: f64 = 0.5;

    /// An obstacle with this coefficient of friction.
    pub fn new(solid: Solid, friction: f64) -> Self {
        Self { solid, friction }
    }
}

/// A convex shape. Lengths are in m.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Solid {
    /// Everything below a level plane.
    Floor {
        /// The plane's z.
        height: f64,
    },
    /// A ball.
    Sphere {
        /// Its middle.
        centre: DVec3,
        /// Half its diameter.
        radius: f64,
    },
    /// A box with its edges along the axes.
    Box {
        /// Its middle.
        centre: DVec3,
        /// Its full extent along each axis.
        size: DVec3,
    },
}

/// Where a point lies with respect to a solid.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Separation {
    /// From the surface, in m; negative inside.
    pub(crate) distance: f32,
    /// The shortest way out.
    pub(crate) normal: Vec3,
}

impl Solid {
    /// How far a point is beyond the plane with this normal that touches the solid. A floor has only its own.
    #[inline(always)]
    pub(super) fn height_above(&self, normal: Vec3, point: Vec3) -> f32 {
        match *self {
            Self::Floor { height } => point.z - height as f32,
            Self::Sphere { centre, radius } => normal.dot(point - centre.as_vec3()) - radius as f32,
            Self::Box { centre, size } => normal.dot(point - centre.as_vec3()) - normal.abs().dot(size.as_vec3()) / 2.0,
        }
    }

    #[inline(always)]
    pub(crate) fn separation(&self, point: Vec3) -> Separation {
        match *self {
            Self::Floor { height } => Separation { distance: point.z - height as f32, normal: Vec3::Z },
            Self::Sphere { centre, radius } => {
                let offset = point - centre.as_vec3();
                Separation { distance: offset.length() - radius as f32, normal: offset.normalize_or(Vec3::Z) }
            }
            Self::Box { centre, size } => {
                let offset = point - centre.as_vec3();
                let beyond = offset.abs() - size.as_vec3() / 2.0;
                let outside = beyond.max(Vec3::ZERO);
                let (distance, direction) = match outside.length() {
                    0.0 => (beyond.max_element(), Vec3::AXES[beyond.max_position()]),
                    length => (length, outside / length),
                };
                Separation { distance, normal: direction.copysign(offset) }
            }
        }
    }
}
