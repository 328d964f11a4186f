//! What has been done to single bodies since the first step.

use bevy::{math::DVec2, platform::collections::HashMap};

use crate::physics::bodies::store::ByCause;

/// In SI units.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub work: ByCause<f64>,
    /// Of all forces but weight.
    pub impulse: DVec2,
    /// The length of its centre's path.
    pub distance: f64,
}

#[derive(Clone, Default)]
pub struct Tallies {
    /// Those of the bodies that have an account come first, in the order of their slots.
    pub sums: Vec<Tally>,
    /// By each body's key.
    places: HashMap<u32, usize>,
}

impl Tallies {
    pub fn get(&self, key: u32) -> Option<Tally> {
        self.places.get(&key).map(|place| self.sums[*place])
    }

    pub fn get_mut(&mut self, key: u32) -> Option<&mut Tally> {
        self.places.get(&key).map(|place| &mut self.sums[*place])
    }

    pub fn remove(&mut self, key: u32) {
        self.places.remove(&key);
    }

    /// Puts those of these bodies first, and starts the ones that are missing.
    pub fn arrange(&mut self, keys: impl Iterator<Item = u32>) {
        let Self { sums, mut places } = std::mem::take(self);
        let mut add = |key: u32, place: Option<usize>| {
            self.places.insert(key, self.sums.len());
            self.sums.push(place.map(|place| sums[place]).unwrap_or_default());
        };
        keys.for_each(|key| add(key, places.remove(&key)));
        places.into_iter().for_each(|(key, place)| add(key, Some(place)));
    }

    pub fn bytes(&self) -> usize {
        self.sums.len() * size_of::<(Tally, u32, usize)>()
    }
}
