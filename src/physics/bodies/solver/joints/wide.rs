//! Arithmetic on `N` linkages at once, one in each lane. The compiler turns these loops into vector instructions, which
//! round as the scalar ones do. With one lane it is plain arithmetic.

use std::ops::{Add, AddAssign, Index, Mul, Neg, Sub};

use bevy::math::{DVec2, DVec3};
use bytemuck::TransparentWrapper;

use crate::math::{self, SMALL_ANGLE, larger, smaller};

/// A number for each lane.
#[derive(Clone, Copy, TransparentWrapper)]
#[repr(transparent)]
pub struct Wide<const N: usize>(pub [f64; N]);

impl<const N: usize> Wide<N> {
    pub const ZERO: Self = Self([0.0; N]);

    #[inline(always)]
    pub fn from_fn(of_lane: impl Fn(usize) -> f64) -> Self {
        let mut lanes = [0.0; N];
        for (lane, value) in lanes.iter_mut().enumerate() {
            *value = of_lane(lane);
        }
        Self(lanes)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::from_fn(|lane| self[lane].abs())
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::from_fn(|lane| larger(self[lane], other[lane]))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::from_fn(|lane| smaller(self[lane], other[lane]))
    }

    /// As [`math::quick_unit_vector`].
    #[inline(always)]
    pub fn unit_vector(self) -> Vector<N> {
        Vector::from_fn(|lane| math::quick_unit_vector(self[lane]))
    }

    /// The same, and sooner if the angles are small.
    #[inline(always)]
    pub fn slight_unit_vector(self) -> Vector<N> {
        if self.0.iter().fold(true, |all, angle| all & (angle.abs() <= SMALL_ANGLE)) {
            return Vector::from_fn(|lane| math::small_unit_vector(self[lane]));
        }
        std::hint::cold_path();
        self.unit_vector()
    }
}

impl<const N: usize> Default for Wide<N> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<const N: usize> Index<usize> for Wide<N> {
    type Output = f64;

    #[inline(always)]
    fn index(&self, lane: usize) -> &f64 {
        &self.0[lane]
    }
}

/// A vector for each lane.
#[derive(Clone, Copy, Default)]
pub struct Vector<const N: usize> {
    pub x: Wide<N>,
    pub y: Wide<N>,
}

impl<const N: usize> Vector<N> {
    #[inline(always)]
    pub fn from_fn(of_lane: impl Fn(usize) -> DVec2) -> Self {
        Self { x: Wide::from_fn(|lane| of_lane(lane).x), y: Wide::from_fn(|lane| of_lane(lane).y) }
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> DVec2 {
        DVec2::new(self.x[lane], self.y[lane])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Wide<N> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Wide<N> {
        self.x * other.y - self.y * other.x
    }

    /// Turned a quarter turn counter-clockwise.
    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// Turns `other` by this (cos, sin).
    #[inline(always)]
    pub fn rotate(self, other: Self) -> Self {
        Self { x: self.x * other.x - self.y * other.y, y: self.y * other.x + self.x * other.y }
    }

    /// The size of its larger component.
    #[inline(always)]
    pub fn largest(self) -> Wide<N> {
        self.x.abs().max(self.y.abs())
    }

    /// At least the length, and cheaper.
    #[inline(always)]
    pub fn length_bound(self) -> Wide<N> {
        self.x.abs() + self.y.abs()
    }
}

/// A velocity and a spin for each lane, or changes of those or of a pose.
#[derive(Clone, Copy, Default)]
pub struct Twist<const N: usize> {
    pub linear: Vector<N>,
    pub angular: Wide<N>,
}

impl<const N: usize> Twist<N> {
    #[inline(always)]
    pub fn from_fn(of_lane: impl Fn(usize) -> DVec3) -> Self {
        Self {
            linear: Vector::from_fn(|lane| of_lane(lane).truncate()),
            angular: Wide::from_fn(|lane| of_lane(lane).z),
        }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> DVec3 {
        self.linear.lane(lane).extend(self.angular[lane])
    }
}

/// Implements an operator for a type, with the closure's result.
macro_rules! operator {
    ($type:ident, $operator:ident<$other:ty>::$method:ident, |$a:ident, $b:ident| $result:expr) => {
        impl<const N: usize> $operator<$other> for $type<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                $result
            }
        }
    };
}

/// Gives a type its sums, differences and multiples, field by field.
macro_rules! linear {
    ($type:ident { $($field:ident),+ }) => {
        operator!($type, Add<Self>::add, |a, b| Self { $($field: a.$field + b.$field),+ });
        operator!($type, Sub<Self>::sub, |a, b| Self { $($field: a.$field - b.$field),+ });
        operator!($type, Mul<Wide<N>>::mul, |a, b| Self { $($field: a.$field * b),+ });
        operator!($type, Mul<f64>::mul, |a, b| Self { $($field: a.$field * b),+ });
    };
}

operator!(Wide, Add<Self>::add, |a, b| Self::from_fn(|lane| a[lane] + b[lane]));
operator!(Wide, Sub<Self>::sub, |a, b| Self::from_fn(|lane| a[lane] - b[lane]));
operator!(Wide, Mul<Self>::mul, |a, b| Self::from_fn(|lane| a[lane] * b[lane]));
operator!(Wide, Mul<f64>::mul, |a, b| Self::from_fn(|lane| a[lane] * b));
linear!(Vector { x, y });
linear!(Twist { linear, angular });

impl<const N: usize> Neg for Wide<N> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::from_fn(|lane| -self[lane])
    }
}

impl<const N: usize> AddAssign for Wide<N> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const N: usize> Neg for Vector<N> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}
