//! What bodies are made of, and what happens where two materials meet.

use std::collections::BTreeMap;

use bevy::prelude::*;

/// What a body is made of: an entry of [`Materials`]. The default is wood.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material(u16);

impl Material {
    /// Oak.
    pub const WOOD: Self = Self(0);
    /// Soft vulcanised rubber.
    pub const RUBBER: Self = Self(1);
    /// Mild steel.
    pub const STEEL: Self = Self(2);
    /// Slides, rolls and bounces on anything without loss, unless a [`PairOverride`] says otherwise. A scene that
    /// [defines](Materials::define) its own `ideal` has an ordinary material here.
    pub const IDEAL: Self = Self(3);
    /// The steel of ball bearings, which hands an impact on almost whole. A scene that defines its own `hardened steel`
    /// has that here.
    pub const HARDENED_STEEL: Self = Self(4);

    /// Its place in [`Materials::iter`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The numbers that describe one material.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MaterialProperties {
    /// In kg/m³.
    pub density: f64,
    /// From 0 (sticks) to 1 (elastic).
    pub restitution: f64,
    /// The coefficient of kinetic friction.
    pub friction: f64,
    /// The coefficient of static friction; without it, the same as [`Self::friction`].
    pub static_friction: Option<f64>,
    /// A rolling disc feels a torque of this times its radius times the normal force.
    pub rolling_resistance: f64,
    /// Whatever touches it is welded on.
    pub sticky: bool,
    /// Its contacts are lossless whatever the other material is.
    pub(crate) is_ideal: bool,
}

impl MaterialProperties {
    /// A material that rolls without loss.
    pub const fn new(density: f64, restitution: f64, friction: f64) -> Self {
        Self {
            density,
            restitution,
            friction,
            static_friction: None,
            rolling_resistance: 0.0,
            sticky: false,
            is_ideal: false,
        }
    }
}

/// Exact values for two materials, in place of the rules of [`Materials::surface`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PairOverride {
    /// See [`MaterialProperties::restitution`].
    pub restitution: Option<f64>,
    /// See [`MaterialProperties::friction`]. It is the static friction too, unless that is given.
    pub friction: Option<f64>,
    /// See [`MaterialProperties::static_friction`].
    pub static_friction: Option<f64>,
    /// See [`MaterialProperties::rolling_resistance`].
    pub rolling_resistance: Option<f64>,
    /// See [`MaterialProperties::sticky`].
    pub sticky: Option<bool>,
}

/// The coefficients in force where two materials touch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// The larger of the two materials'.
    pub restitution: f64,
    /// The geometric mean of the two materials'.
    pub friction: f64,
    /// The geometric mean of the two materials', and never less than [`Self::friction`].
    pub static_friction: f64,
    /// The larger of the two materials'.
    pub rolling_resistance: f64,
    /// Whether either material is. Sticky surfaces have no restitution.
    pub sticky: bool,
}

/// Every material of the scene. Those that [`Material`] names always exist.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Materials {
    entries: Vec<(String, MaterialProperties)>,
    pairs: BTreeMap<[Material; 2], PairOverride>,
}

impl Default for Materials {
    fn default() -> Self {
        let entry = |name: &str, density, restitution, friction, rolling_resistance| {
            let properties = MaterialProperties::new(density, restitution, friction);
            (name.to_owned(), MaterialProperties { rolling_resistance, ..properties })
        };
        Self {
            entries: vec![
                entry("wood", 700.0, 0.45, 0.4, 0.02),
                entry("rubber", 1100.0, 0.8, 0.9, 0.03),
                entry("steel", 7850.0, 0.6, 0.45, 0.01),
                (
                    "ideal".to_owned(),
                    MaterialProperties { is_ideal: true, ..MaterialProperties::new(1000.0, 1.0, 0.0) },
                ),
                entry("hardened steel", 7810.0, 0.98, 0.42, 0.002),
            ],
            pairs: BTreeMap::new(),
        }
    }
}

impl Materials {
    /// The most materials that a scene may hold, besides the ideal one and hardened steel.
    pub const LIMIT: usize = 1000;

    /// Adds a material, or replaces the one of that name. `None` when [`Self::LIMIT`] is reached.
    pub fn define(&mut self, name: &str, properties: MaterialProperties) -> Option<Material> {
        let properties = MaterialProperties { is_ideal: false, ..properties };
        if let Some(material) = self.find(name) {
            *self.get_mut(material) = properties;
            return Some(material);
        }
        let index = self.entries.len();
        (index < Self::LIMIT + 2).then(|| {
            self.entries.push((name.to_owned(), properties));
            Material(index as u16)
        })
    }

    /// The material of that name, in any letter case.
    pub fn find(&self, name: &str) -> Option<Material> {
        let lower_case = |text: &'_ str| text.chars().flat_map(char::to_lowercase).collect::<String>();
        let exact = self.iter().find(|material| self.name(*material) == name);
        exact.or_else(|| self.iter().find(|material| lower_case(self.name(*material)) == lower_case(name)))
    }

    /// All materials, the built-in ones first.
    pub fn iter(&self) -> impl Iterator<Item = Material> + use<> {
        (0..self.entries.len() as u16).map(Material)
    }

    /// Its name.
    pub fn name(&self, material: Material) -> &str {
        &self.entries[self.slot(material)].0
    }

    /// Its numbers.
    pub fn get(&self, material: Material) -> &MaterialProperties {
        &self.entries[self.slot(material)].1
    }

    /// Its numbers, to edit.
    pub fn get_mut(&mut self, material: Material) -> &mut MaterialProperties {
        let slot = self.slot(material);
        &mut self.entries[slot].1
    }

    /// The exact values given for two materials, in either order.
    pub fn pair(&self, a: Material, b: Material) -> PairOverride {
        self.pairs.get(&[a.min(b), a.max(b)]).copied().unwrap_or_default()
    }

    /// Gives exact values for two materials; the default value removes them.
    pub fn set_pair(&mut self, a: Material, b: Material, values: PairOverride) {
        if values == PairOverride::default() {
            self.pairs.remove(&[a.min(b), a.max(b)]);
        } else {
            self.pairs.insert([a.min(b), a.max(b)], values);
        }
    }

    /// Every pair that has exact values.
    pub fn pairs(&self) -> impl Iterator<Item = ([Material; 2], PairOverride)> + '_ {
        self.pairs.iter().map(|(materials, values)| (*materials, *values))
    }

    /// The coefficients in force between two materials.
    pub fn surface(&self, a: Material, b: Material) -> Surface {
        let (exact, a, b) = (self.pair(a, b), self.get(a), self.get(b));
        let holding = |material: &MaterialProperties| material.static_friction.unwrap_or(material.friction);
        let friction = exact.friction.unwrap_or((a.friction * b.friction).sqrt());
        let static_friction = exact.static_friction.or(exact.friction).unwrap_or((holding(a) * holding(b)).sqrt());
        let rolling = if a.is_ideal || b.is_ideal { 0.0 } else { a.rolling_resistance.max(b.rolling_resistance) };
        let sticky = exact.sticky.unwrap_or(a.sticky || b.sticky);
        Surface {
            sticky,
            restitution: if sticky { 0.0 } else { exact.restitution.unwrap_or(a.restitution.max(b.restitution)) },
            friction,
            static_friction: static_friction.max(friction),
            rolling_resistance: exact.rolling_resistance.unwrap_or(rolling),
        }
    }

    /// A material from another scene counts as wood.
    fn slot(&self, material: Material) -> usize {
        if material.index() < self.entries.len() { material.index() } else { Material::WOOD.index() }
    }
}
