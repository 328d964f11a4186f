//! An entry of a sparse matrix: a number where a node is one row, and 2×2 of them where it is two.

use super::wide::{Vector, Wide};

/// A *pivot* is an entry on the diagonal that has been factored.
pub trait Entry: Copy + Default {
    type Number: Default;
    /// A number for each row of a node.
    type Value: Copy;

    fn plus(self, other: Self) -> Self;

    /// Less the product of one entry and the transpose of another.
    fn less(self, one: Self, other: Self) -> Self;

    /// Adds `by(row, element)` to each element on the diagonal of this node's own entry.
    fn raised(self, node: usize, by: impl Fn(usize, Self::Number) -> Self::Number) -> Self;

    fn to_pivot(self) -> Self;

    /// Whether all rows of a pivot sit out, so that its column is empty.
    fn is_idle(&self) -> bool;

    /// The larger of `so_far` and each 1/D of a pivot.
    fn largest_inverse(self, so_far: Self::Number) -> Self::Number;

    /// What an entry under a pivot becomes in L·D.
    fn eliminated(self, pivot: Self) -> Self;

    /// What that becomes in L.
    fn divided(self, pivot: Self) -> Self;

    /// Takes its product with a value from `rest`.
    fn take(self, value: Self::Value, rest: &mut Self::Value);

    /// A pivot's step of the forward substitution: the value before and after its division by D.
    fn forward(self, value: Self::Value) -> [Self::Value; 2];

    /// The products of the transposed entry and a value, not yet summed.
    fn products(self, value: Self::Value) -> Self;

    /// A pivot's step of the back substitution, given the `products` of its column.
    fn backward(self, value: Self::Value, products: Self) -> Self::Value;
}

impl Entry for f64 {
    type Number = Self;
    type Value = Self;

    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn less(self, one: Self, other: Self) -> Self {
        self - one * other
    }

    fn raised(self, node: usize, by: impl Fn(usize, f64) -> f64) -> Self {
        self + by(node, self)
    }

    #[inline(always)]
    fn to_pivot(self) -> Self {
        if self > 0.0 { 1.0 / self } else { 0.0 }
    }

    fn is_idle(&self) -> bool {
        *self == 0.0
    }

    fn largest_inverse(self, so_far: Self) -> Self {
        so_far.max(self)
    }

    fn eliminated(self, _: Self) -> Self {
        self
    }

    fn divided(self, pivot: Self) -> Self {
        self * pivot
    }

    fn take(self, value: Self, rest: &mut Self) {
        *rest -= self * value;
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

/// Two columns for each lane. A pivot holds the two 1/D, and under them its own element of L.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Square<const N: usize> {
    pub left: Vector<N>,
    pub right: Vector<N>,
}

impl<const N: usize> Entry for Square<N> {
    type Number = Wide<N>;
    type Value = [Wide<N>; 2];

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self { left: self.left + other.left, right: self.right + other.right }
    }

    #[inline(always)]
    fn less(self, one: Self, other: Self) -> Self {
        Self {
            left: self.left - (one.left * other.left.x + one.right * other.right.x),
            right: self.right - (one.left * other.left.y + one.right * other.right.y),
        }
    }

    #[inline(always)]
    fn raised(mut self, node: usize, by: impl Fn(usize, Wide<N>) -> Wide<N>) -> Self {
        self.left.x += by(2 * node, self.left.x);
        self.right.y += by(2 * node + 1, self.right.y);
        self
    }

    #[inline(always)]
    fn to_pivot(self) -> Self {
        let first = Wide::from_fn(|lane| self.left.x[lane].to_pivot());
        let inner = self.left.y * first;
        let rest = self.right.y - inner * self.left.y;
        let second = Wide::from_fn(|lane| rest[lane].to_pivot());
        Self { left: Vector { x: first, y: inner }, right: Vector { x: Wide::ZERO, y: second } }
    }

    #[inline(always)]
    fn is_idle(&self) -> bool {
        (self.left.x + self.right.y).0 == [0.0; N]
    }

    #[inline(always)]
    fn largest_inverse(self, so_far: Wide<N>) -> Wide<N> {
        so_far.max(self.left.x.max(self.right.y))
    }

    #[inline(always)]
    fn eliminated(self, pivot: Self) -> Self {
        Self { left: self.left, right: self.right - self.left * pivot.left.y }
    }

    #[inline(always)]
    fn divided(self, pivot: Self) -> Self {
        Self { left: self.left * pivot.left.x, right: self.right * pivot.right.y }
    }

    #[inline(always)]
    fn take(self, [x, y]: Self::Value, rest: &mut Self::Value) {
        let product = self.left * x + self.right * y;
        *rest = [rest[0] - product.x, rest[1] - product.y];
    }

    #[inline(always)]
    fn forward(self, [x, y]: Self::Value) -> [Self::Value; 2] {
        let y = y - self.left.y * x;
        [[x, y], [x * self.left.x, y * self.right.y]]
    }

    #[inline(always)]
    fn products(self, [x, y]: Self::Value) -> Self {
        Self {
            left: Vector { x: self.left.x * x, y: self.left.y * y },
            right: Vector { x: self.right.x * x, y: self.right.y * y },
        }
    }

    #[inline(always)]
    fn backward(self, [x, y]: Self::Value, products: Self) -> Self::Value {
        let y = y - (products.right.x + products.right.y);
        [x - (products.left.x + products.left.y + self.left.y * y), y]
    }
}
