//! An entry of a sparse matrix: a number where a node is one row, and 2×2 of them where it is two.

use std::ops::{AddAssign, Mul, SubAssign};

use bevy::math::{DMat2, DVec2, DVec3};
use bytemuck::Pod;

use super::pattern::NodeEnd;
use crate::physics::bodies::links::Row;

/// A *pivot* is an entry on the diagonal that has been factored.
pub trait Entry: Pod + AddAssign + SubAssign + Mul<Output = Self> {
    /// A number for each row of a node.
    type Value: Pod + SubAssign;

    /// The changes of one node's rates that unit impulses of another make, through the body at these ends.
    /// `mobility` is the diagonal of M⁻¹ for a member. A row that is held is left out.
    fn coupling(rows: &[Row], mobility: impl Fn(usize) -> DVec3, ends: [NodeEnd; 2]) -> Self;

    /// Adds `by(row, element)` to each element on the diagonal of this node's own entry.
    fn raised(self, node: usize, by: impl Fn(usize, f64) -> f64) -> Self;

    fn to_pivot(self) -> Self;

    /// 1/D for each row of a pivot.
    fn inverses(self) -> impl Iterator<Item = f64>;

    /// What an entry under a pivot becomes in L·D.
    fn eliminated(self, pivot: Self) -> Self;

    /// What that becomes in L.
    fn divided(self, pivot: Self) -> Self;

    fn transposed(self) -> Self;

    fn times(self, value: Self::Value) -> Self::Value;

    /// A pivot's step of the forward substitution: the value before and after its division by D.
    fn forward(self, value: Self::Value) -> [Self::Value; 2];

    /// The products of the transposed entry and a value, not yet summed.
    fn products(self, value: Self::Value) -> Self;

    /// A pivot's step of the back substitution, given the `products` of its column.
    fn backward(self, value: Self::Value, products: Self) -> Self::Value;
}

impl Entry for f64 {
    type Value = Self;

    #[inline(always)]
    fn coupling(rows: &[Row], mobility: impl Fn(usize) -> DVec3, [row, column]: [NodeEnd; 2]) -> Self {
        let (one, other) = (&rows[row.0 as usize], &rows[column.0 as usize]);
        (mobility(one.members[usize::from(row.1 & 1)]) * jacobian(one, row.1)).dot(jacobian(other, column.1))
    }

    fn raised(self, node: usize, by: impl Fn(usize, f64) -> f64) -> Self {
        self + by(node, self)
    }

    fn to_pivot(self) -> Self {
        if self > 0.0 { 1.0 / self } else { 0.0 }
    }

    fn inverses(self) -> impl Iterator<Item = f64> {
        std::iter::once(self)
    }

    fn eliminated(self, _: Self) -> Self {
        self
    }

    fn divided(self, pivot: Self) -> Self {
        self * pivot
    }

    fn transposed(self) -> Self {
        self
    }

    fn times(self, value: Self) -> Self {
        self * value
    }

    fn forward(self, value: Self) -> [Self; 2] {
        [value, value * self]
    }

    fn products(self, value: Self) -> Self {
        self * value
    }

    fn backward(self, value: Self, products: Self) -> Self {
        value - products
    }
}

/// A pivot holds the two 1/D, and under them its own element of L.
impl Entry for DMat2 {
    type Value = DVec2;

    #[inline(always)]
    fn coupling(rows: &[Row], mobility: impl Fn(usize) -> DVec3, [row, column]: [NodeEnd; 2]) -> Self {
        let nodes = rows.as_chunks::<2>().0;
        let ([upper, lower], [left, right]) = (&nodes[row.0 as usize], &nodes[column.0 as usize]);
        let mobility = mobility(upper.members[usize::from(row.1 & 1)]);
        let (upper, lower) = (mobility * jacobian(upper, row.1), mobility * jacobian(lower, row.1));
        let (left, right) = (jacobian(left, column.1), jacobian(right, column.1));
        Self::from_cols_array(&[upper.dot(left), lower.dot(left), upper.dot(right), lower.dot(right)])
    }

    #[inline]
    fn raised(mut self, node: usize, by: impl Fn(usize, f64) -> f64) -> Self {
        self.x_axis.x += by(2 * node, self.x_axis.x);
        self.y_axis.y += by(2 * node + 1, self.y_axis.y);
        self
    }

    #[inline]
    fn to_pivot(self) -> Self {
        let [first, across, _, second] = self.to_cols_array();
        let inner = across * first.to_pivot();
        Self::from_cols_array(&[first.to_pivot(), inner, 0.0, (second - inner * across).to_pivot()])
    }

    fn inverses(self) -> impl Iterator<Item = f64> {
        [self.x_axis.x, self.y_axis.y].into_iter()
    }

    #[inline]
    fn eliminated(self, pivot: Self) -> Self {
        Self::from_cols(self.x_axis, self.y_axis - self.x_axis * pivot.x_axis.y)
    }

    #[inline]
    fn divided(self, pivot: Self) -> Self {
        Self::from_cols(self.x_axis * pivot.x_axis.x, self.y_axis * pivot.y_axis.y)
    }

    #[inline]
    fn transposed(self) -> Self {
        self.transpose()
    }

    #[inline]
    fn times(self, value: DVec2) -> DVec2 {
        self * value
    }

    #[inline]
    fn forward(self, value: DVec2) -> [DVec2; 2] {
        let value = DVec2::new(value.x, value.y - self.x_axis.y * value.x);
        [value, value * DVec2::new(self.x_axis.x, self.y_axis.y)]
    }

    #[inline]
    fn products(self, value: DVec2) -> Self {
        Self::from_cols(self.x_axis * value, self.y_axis * value)
    }

    #[inline]
    fn backward(self, value: DVec2, products: Self) -> DVec2 {
        let second = value.y - products.y_axis.element_sum();
        DVec2::new(value.x - (products.x_axis.element_sum() + self.x_axis.y * second), second)
    }
}

#[inline(always)]
fn jacobian(row: &Row, end: u8) -> DVec3 {
    if row.is_held { DVec3::ZERO } else { row.jacobian[usize::from(end & 1)] }
}
