//! The bodies as flat arrays. A body's index in them is its *slot*.

use std::sync::Arc;

use bevy::{math::DVec2, prelude::*};

use super::{
    broadphase::Leash,
    geometry::{Hull, Placed},
};
use crate::physics::bodies::{Body, Material};

/// Awake bodies first, then sleeping ones, then static ones, then the walls.
#[derive(Clone, Default)]
pub(super) struct Store {
    pub motions: Vec<Motion>,
    pub traits: Vec<Traits>,
    pub leashes: Vec<Leash>,
    pub ledgers: Vec<Ledger>,
    pub records: Vec<Record>,
    /// The number of awake bodies.
    pub awake: usize,
    /// The number of awake and sleeping bodies.
    pub dynamic: usize,
    /// The awake bodies are cut into tiles of this many slots, each a compact region of space.
    pub tile_size: usize,
}

/// A body's state, and the parabola that led to it over the last substep.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    pub position: DVec2,
    pub velocity: DVec2,
    /// From forces, links and resting contacts. Impacts are not part of it.
    pub acceleration: DVec2,
    pub angle: f64,
    pub spin: f64,
    pub angular_acceleration: f64,
    pub history: History,
}

/// What last happened to a body's velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum History {
    /// Only forces and resting contacts changed it.
    #[default]
    Smooth,
    /// It jumped, in an impact or an edit.
    Struck,
    /// The body used up its impacts, and the contact solver takes over.
    Spent,
}

impl Motion {
    /// The state this many seconds earlier on the parabola.
    pub fn before(&self, seconds: f64) -> Self {
        let velocity = self.velocity - self.acceleration * seconds;
        let spin = self.spin - self.angular_acceleration * seconds;
        let position = self.position - (self.velocity + velocity) * (seconds / 2.0);
        let angle = self.angle - (self.spin + spin) * (seconds / 2.0);
        Self { position, velocity, angle, spin, ..*self }
    }

    /// The state after coasting for this many seconds.
    pub fn coasted(&self, seconds: f64) -> Self {
        Self { position: self.position + self.velocity * seconds, angle: self.angle + self.spin * seconds, ..*self }
    }

    /// The velocity of the body's material at a world point.
    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        self.velocity + self.spin * (point - self.position).perp()
    }
}

/// What stays the same from step to step and is needed in every one.
#[derive(Clone, Debug, Default)]
pub(super) struct Traits {
    /// Zero for a static body.
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
    /// From gravity and the constant force.
    pub free_acceleration: DVec2,
    /// The distance from the centre to the farthest point.
    pub radius: f64,
    /// The linear and the quadratic drag coefficient, each divided by the mass.
    pub drag: Vec2,
    /// The radius of the largest disc inside it; infinite for a static body, which so never decides a pair's size.
    pub size: f64,
    /// How far the outline moves for each radian that the body turns: zero for a disc or a static body.
    pub swing: f64,
    /// `None` for a disc. A static body's hull is already turned by its angle.
    pub hull: Option<Arc<Hull>>,
    /// The body's `Id`, or a number beyond all ids for a wall.
    pub key: u32,
    pub material: Material,
    pub is_linked: bool,
}

impl Traits {
    pub fn is_static(&self) -> bool {
        self.inverse_mass == 0.0
    }

    /// The rotation to apply to the hull, as (cos, sin).
    pub fn rotation(&self, angle: f64) -> DVec2 {
        if self.swing > 0.0 { DVec2::from_angle(angle) } else { DVec2::X }
    }

    pub fn placed(&self, motion: &Motion) -> Placed<'_> {
        let rotation = self.rotation(motion.angle);
        Placed { hull: self.hull.as_deref(), radius: self.radius, position: motion.position, rotation }
    }
}

/// What happened to a body in the current step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ledger {
    pub start_position: DVec2,
    pub start_velocity: DVec2,
    pub start_angle: f64,
    pub start_spin: f64,
    /// Impulses in N·s.
    pub friction: DVec2,
    pub link: DVec2,
    pub drag: DVec2,
    /// Whether a contact or an impact pushed it.
    pub touched: bool,
    /// The acceleration by drag in the last substep.
    pub last_drag: Vec2,
    /// The fastest that any part of it moved since the last look for sleepers, and in the period before, in m/s.
    pub peak_speeds: [f32; 2],
}

impl Ledger {
    /// The peak speeds of a body that was just added, edited or woken: it is watched for a whole period first.
    pub const RESTLESS: [f32; 2] = [f32::MAX; 2];

    /// Takes the step of `seconds` that has just ended into the peak speed.
    pub fn note_speed(&mut self, motion: &Motion, traits: &Traits, seconds: f64) {
        let moved = (motion.position - self.start_position).abs().element_sum()
            + (motion.angle - self.start_angle).abs() * traits.radius;
        let speed = (moved * (1.0 / seconds)) as f32;
        if speed > self.peak_speeds[0] {
            self.peak_speeds[0] = speed;
        }
    }

    pub fn open(&mut self, motion: &Motion) {
        let Motion { position: start_position, velocity: start_velocity, angle: start_angle, spin: start_spin, .. } =
            *motion;
        let Self { last_drag, peak_speeds, .. } = *self;
        *self =
            Self { start_position, start_velocity, start_angle, start_spin, last_drag, peak_speeds, ..Self::default() };
    }
}

/// What is needed only when bodies are gathered, arranged and written back.
#[derive(Clone, Debug)]
pub(super) struct Record {
    /// `None` for a wall.
    pub entity: Option<Entity>,
    /// The component as it was gathered. Only a static body's motion is up to date.
    pub body: Body,
    /// The group that it sleeps with.
    pub island: Option<u32>,
    /// Set by an edit: its contacts start afresh.
    pub edited: bool,
    pub removed: bool,
}

impl Store {
    pub fn len(&self) -> usize {
        self.motions.len()
    }

    pub fn push(&mut self, record: Record, traits: Traits, motion: Motion) {
        self.records.push(record);
        self.traits.push(traits);
        self.motions.push(motion);
        self.leashes.push(Leash::default());
        self.ledgers.push(Ledger { peak_speeds: Ledger::RESTLESS, ..Ledger::default() });
    }

    /// Keeps these slots, in this order.
    pub fn reorder(&mut self, order: &[u32]) {
        fn pick<T: Clone>(items: &mut Vec<T>, order: &[u32]) {
            *items = order.iter().map(|slot| items[*slot as usize].clone()).collect();
        }
        pick(&mut self.motions, order);
        pick(&mut self.traits, order);
        pick(&mut self.leashes, order);
        pick(&mut self.ledgers, order);
        pick(&mut self.records, order);
    }

    pub fn slot_of(&self, key: u32) -> Option<usize> {
        self.traits.iter().zip(&self.records).position(|(traits, record)| traits.key == key && !record.removed)
    }

    pub fn tile_count(&self) -> usize {
        self.awake.div_ceil(self.tile_size.max(1))
    }

    /// The slots of the walls, which are the last.
    pub fn walls(&self) -> std::ops::Range<usize> {
        self.len() - self.records.iter().rev().take_while(|record| record.entity.is_none()).count()..self.len()
    }

    /// Two slots in the order that does not depend on the arrangement: a static body first, or else the older one.
    pub fn ordered(&self, a: u32, b: u32) -> [u32; 2] {
        let rank = |slot: u32| ((slot as usize) < self.dynamic, self.traits[slot as usize].key);
        if rank(a) < rank(b) { [a, b] } else { [b, a] }
    }

    pub fn bytes(&self) -> usize {
        self.len() * size_of::<(Motion, Traits, Leash, Ledger, Record)>()
    }
}
