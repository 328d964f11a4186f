//! What the resting contacts have done to the driven bodies in a substep.

use bevy::math::{DVec2, DVec3};
use fearless_simd::{Level, dispatch, prelude::*};

use super::{batch::Batch, given::Given, list::ContactList};
use crate::physics::bodies::store::Store;

#[derive(Clone, Copy, Default)]
pub struct Reaction {
    /// The impulse and its moment about the centre, and the part of that impulse which is friction.
    pub whole: DVec3,
    pub friction: DVec2,
    /// The largest load of one pair, and the other body of that.
    pub largest: (f32, u32),
}

impl ContactList {
    /// By the index of each driven body.
    pub fn add_reactions(&self, level: Level, store: &Store, reactions: &mut [Reaction]) {
        dispatch!(level, simd => {
            self.discs[1].iter().for_each(|batch| add(simd, batch, store, reactions));
            self.faces[1].iter().for_each(|batch| add(simd, batch, store, reactions));
        });
    }
}

#[inline(always)]
fn add<S: Simd>(simd: S, batch: &impl Batch, store: &Store, reactions: &mut [Reaction]) {
    let pairs = batch.pairs();
    if !pairs.any_resting || !pairs.any_driven {
        return;
    }
    let is_second = pairs.inverse_mass[0].get(simd).simd_gt(0.0);
    let Given { impulse, moments: [moment, _] } = Given::by(simd, batch).flipped_where(is_second);
    let friction = pairs.normal.get(simd).perp() * pairs.friction.impulse.get(simd);
    let (friction, load) = ((-friction).or_else(is_second, friction), batch.load(simd));
    for (lane, [first, other]) in pairs.slots.into_iter().enumerate().take(pairs.len) {
        let Some(reaction) = store.properties[first as usize].drive_index().map(|index| &mut reactions[index]) else {
            continue;
        };
        reaction.whole -= DVec3::from([impulse.x, impulse.y, moment].map(|it| f64::from(it[lane])));
        reaction.friction -= DVec2::from([friction.x, friction.y].map(|it| f64::from(it[lane])));
        if load[lane] > reaction.largest.0 {
            reaction.largest = (load[lane], other);
        }
    }
}
