//! The ready parts. Each is a small scene file, which is pasted.

use std::sync::{Arc, OnceLock};

use bevy::math::DVec2;

use crate::{
    edit::bodies::{Group, Paste},
    scene::Scene,
    text::{Phrase, t},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ready {
    Floor,
    Cart,
    Car,
    Pendulum,
    Cradle,
    Slope,
    Chain,
}

/// In the order of [`Ready`].
const FILES: [(Phrase, &str); 7] = [
    (t!("ready-floor"), include_str!("../../../assets/parts/floor.toml")),
    (t!("ready-cart"), include_str!("../../../assets/parts/cart.toml")),
    (t!("ready-car"), include_str!("../../../assets/parts/car.toml")),
    (t!("ready-pendulum"), include_str!("../../../assets/parts/pendulum.toml")),
    (t!("ready-cradle"), include_str!("../../../assets/parts/cradle.toml")),
    (t!("ready-slope"), include_str!("../../../assets/parts/slope.toml")),
    (t!("ready-chain"), include_str!("../../../assets/parts/chain.toml")),
];

impl Ready {
    pub(super) fn name(self) -> Phrase {
        FILES[self as usize].0
    }

    pub(super) fn group(self) -> Arc<Group> {
        static GROUPS: [OnceLock<Arc<Group>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        let read = || Group::of_scene(&Scene::parse(FILES[self as usize].1).ok()?);
        GROUPS[self as usize].get_or_init(|| Arc::new(read().expect("a ready part is a scene with bodies"))).clone()
    }

    pub(super) fn pasted(self, shift: DVec2) -> Paste {
        Paste { group: self.group(), shift, label: self.name(), is_selected: self != Self::Floor }
    }
}
