//! The histogram of the moving bodies' speeds. Its bins scale with the root-mean-square speed, so it fits any scene.

use bevy::prelude::*;

use crate::physics::quantity::{
    common::SPEED,
    row::{Quantity, Reader, plotted},
};
use crate::{
    physics::bodies::{Body, Static},
    text::t,
};

const BINS: usize = 24;
/// The width of a bin, in root-mean-square speeds. A gas has one particle in 8000 beyond the last.
pub(crate) const BIN_WIDTH: f64 = 0.125;
pub(crate) const RMS_SPEED: Quantity = SPEED;
const SHARE: Quantity = plotted("share", t!("quantity-share"), "");

/// Gives the root-mean-square speed, then the share of the bodies in each bin.
pub(super) fn read(world: &mut World, reader: &mut Reader) {
    let mut bodies = world.query_filtered::<&Body, Without<Static>>();
    let count = bodies.iter(world).len().max(1) as f64;
    let rms = (bodies.iter(world).map(|body| body.velocity.length_squared()).sum::<f64>() / count).sqrt();
    let mut bins = [0_u32; BINS];
    for body in bodies.iter(world) {
        if let Some(bin) = bins.get_mut((body.velocity.length() / (rms * BIN_WIDTH)) as usize) {
            *bin += 1;
        }
    }
    reader.read(&[RMS_SPEED.is(|rms| *rms)], Some(&rms));
    for bin in bins {
        reader.read(&[SHARE.is(|share| *share)], Some(&(f64::from(bin) / count)));
    }
}
