//! Newton's gravitation between every two bodies: F = G·m₁·m₂/r².

use bevy::math::DVec2;
use fearless_simd::{Level, dispatch, f64x4, prelude::*};

use super::force::Force;
use crate::physics::bodies::{
    scratch::Scratch,
    settings::Environment,
    store::{Cause, Effect, Push, Store},
};

/// The most bodies in a scene with gravitation. Its cost grows with their square.
pub const MOST_ATTRACTING: usize = 5000;
const LANES: usize = 4;

#[derive(Clone, Default)]
pub struct Attraction {
    /// The slot and G·m of each body that attracts.
    sources: Vec<(usize, f64)>,
    groups: Scratch<Vec<Group>>,
}

/// Four sources. An unused lane has no mass.
#[derive(Clone, Copy, Default)]
struct Group {
    position: [[f64; LANES]; 2],
    strength: [f64; LANES],
    acceleration: [[f64; LANES]; 2],
}

impl Force for Attraction {
    type Input = ();

    fn bind(&mut self, store: &Store, environment: &Environment) {
        let units = store.units;
        let constant = environment.gravitation / units.acceleration() * (units.mass / units.length / units.length);
        let mass = |slot: usize| match store.properties[slot].is_static() {
            true => store.records[slot].body.mass.map(|mass| mass / units.mass),
            false => Some(1.0 / store.properties[slot].inverse_mass),
        };
        let slots = (0..store.len()).take_while(|_| constant != 0.0 && store.dynamic <= MOST_ATTRACTING);
        self.sources.clear();
        self.sources.extend(slots.filter_map(|slot| Some((slot, constant * mass(slot)?))));
    }

    fn is_field(&self) -> bool {
        !self.sources.is_empty()
    }

    fn push(&mut self, store: &Store, h: f64, simd: Level, pushes: &mut Vec<Push>) {
        if self.sources.is_empty() {
            return;
        }
        self.groups.clear();
        self.groups.resize(self.sources.len().div_ceil(LANES), Group::default());
        for (index, (slot, strength)) in self.sources.iter().enumerate() {
            let (group, lane) = (&mut self.groups[index / LANES], index % LANES);
            [group.position[0][lane], group.position[1][lane]] = store.motions[*slot].coasted(h / 2.0).position.into();
            group.strength[lane] = *strength;
        }
        dispatch!(simd, simd => attract(simd, &mut self.groups));
        for (index, (slot, _)) in self.sources.iter().enumerate().filter(|(_, (slot, _))| *slot < store.awake) {
            let acceleration = DVec2::from(self.groups[index / LANES].acceleration.map(|lanes| lanes[index % LANES]));
            let impulse = acceleration * h / store.properties[*slot].inverse_mass;
            pushes.push(Push::new(store, *slot, impulse.extend(0.0), Cause::Weight, Effect::Potential));
        }
    }

    fn energy(&self, store: &Store) -> f64 {
        let moving = self.sources.iter().enumerate().filter(|(_, (slot, _))| *slot < store.dynamic);
        let of_body = |(index, (slot, _)): (usize, &(usize, f64))| {
            let distance = |other: usize| store.motions[other].position.distance(store.motions[*slot].position);
            let others = self.sources[index + 1..].iter().map(|(other, strength)| (strength, distance(*other)));
            let depth: f64 = others.filter(|(_, distance)| *distance > 0.0).map(|(strength, r)| strength / r).sum();
            -depth / store.properties[*slot].inverse_mass
        };
        moving.map(of_body).sum()
    }
}

/// Each two are worked out once, so that their forces are equal and opposite.
#[inline(always)]
fn attract<S: Simd>(simd: S, groups: &mut [Group]) {
    let load = |lanes: &[f64; LANES]| f64x4::load_array_ref(simd, lanes);
    let zero = f64x4::splat(simd, 0.0);
    for (first, lane) in (0..groups.len()).flat_map(|first| (0..LANES).map(move |lane| (first, lane))) {
        let (position, strength) = (groups[first].position.map(|it| it[lane]), groups[first].strength[lane]);
        let (mut sums, mut is_later) = ([zero; 2], load(&[0.0, 1.0, 2.0, 3.0]).simd_gt(lane as f64));
        for group in &mut groups[first..] {
            let offset = [load(&group.position[0]) - position[0], load(&group.position[1]) - position[1]];
            let square = offset[0] * offset[0] + offset[1] * offset[1];
            let per_cube = (is_later & square.simd_gt(0.0)).select(1.0 / (square * square.sqrt()), zero);
            for axis in 0..2 {
                let pull = offset[axis] * per_cube;
                sums[axis] += pull * load(&group.strength);
                (load(&group.acceleration[axis]) - pull * strength).store_array(&mut group.acceleration[axis]);
            }
            is_later = zero.simd_eq(0.0);
        }
        for (sum, acceleration) in sums.into_iter().zip(&mut groups[first].acceleration) {
            let mut lanes = [0.0; LANES];
            sum.store_array(&mut lanes);
            acceleration[lane] += lanes.iter().sum::<f64>();
        }
    }
}
