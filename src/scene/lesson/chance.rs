//! Random numbers that follow from words and numbers. A teacher's key depends on them, so they may never change.

use std::f64::consts::TAU;

use crate::math;

/// The state of Steele, Lea and Flood's SplitMix64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chance(u64);

impl Chance {
    pub(crate) fn new(seed: u64) -> Self {
        Self(0).and(seed)
    }

    pub(crate) fn and(self, number: u64) -> Self {
        let mixed = (self.0 ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(mixed ^ (mixed >> 31))
    }

    pub(crate) fn and_word(self, word: &str) -> Self {
        word.bytes().fold(self.and(word.len() as u64), |chance, byte| chance.and(byte.into()))
    }

    /// From 0 up to 1.
    pub(crate) fn uniform(self) -> f64 {
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// With a mean of 0 and a standard deviation of 1, by Box and Muller's method.
    pub(crate) fn normal(self) -> f64 {
        (-2.0 * math::ln(1.0 - self.uniform())).sqrt() * math::cos(TAU * self.and(1).uniform())
    }
}
