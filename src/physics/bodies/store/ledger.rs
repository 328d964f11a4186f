//! The books of one step: every source of force enters what it gave each body.

use bevy::math::{DVec2, Vec2};

use super::{
    account::{ByCause, Cause},
    motion::Motion,
    properties::BodyProperties,
};
use crate::physics::prefetch::prefetch;

/// The impulses that a body was given, in N·s, by the share of `Forces` that they count towards.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Impulses {
    pub normal: DVec2,
    pub friction: DVec2,
    pub link: DVec2,
    pub applied: DVec2,
    pub drag: DVec2,
}

impl Impulses {
    pub fn by_cause(&self) -> ByCause<DVec2> {
        ByCause([DVec2::ZERO, self.normal, self.friction, self.link, self.applied, self.drag, DVec2::ZERO])
    }

    /// For what a contact, a link or a drive gives.
    pub fn add(&mut self, cause: Cause, impulse: DVec2) {
        *match cause {
            Cause::Normal => &mut self.normal,
            Cause::Friction => &mut self.friction,
            Cause::Link => &mut self.link,
            Cause::Drag => &mut self.drag,
            Cause::Applied | Cause::Weight | Cause::Buoyancy => &mut self.applied,
        } += impulse;
    }
}

/// What happened to a body in the current step.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Ledger {
    pub start_position: DVec2,
    pub start_velocity: DVec2,
    pub start_angle: f64,
    pub start_spin: f64,
    /// Its share of the work done on the bodies and of the heat made, in J.
    pub work: f64,
    pub heat: f64,
    pub impulses: Impulses,
    /// The energy that the direct solver has wrongly given it since the start, in J.
    pub error: f32,
    /// In a small island, the least room that its fat AABB must leave around it in this step, in m.
    pub room: f32,
    /// The fraction of the step that it slept through before an impact woke it.
    pub slept: f32,
    /// A force that may change at any time acted on it, so it must not sleep.
    pub stays_awake: bool,
    /// The acceleration by drag in the last substep.
    pub last_drag: Vec2,
    /// The fastest that any part of it moved since the last look for sleepers, and in the period before, in m/s.
    pub peak_speeds: [f32; 2],
}

impl Ledger {
    /// The peak speeds of a body that was just added, edited or woken: it is watched for a whole period first.
    pub const RESTLESS: [f32; 2] = [f32::MAX; 2];

    /// Takes the step of `seconds` that has just ended into the peak speed.
    pub fn note_speed(&mut self, motion: &Motion, properties: &BodyProperties, seconds: f64) {
        let moved = (motion.position - self.start_position).abs().element_sum()
            + (motion.angle - self.start_angle).abs() * properties.radius;
        let speed = (moved * (1.0 / seconds)) as f32;
        if speed > self.peak_speeds[0] {
            self.peak_speeds[0] = speed;
        }
    }

    /// Fetches the entries that an impact makes. They lie side by side.
    #[inline(always)]
    pub fn prefetch_for_impact(&self) {
        prefetch(&self.work);
        prefetch(&self.impulses.friction.y);
    }

    /// Whether a contact or an impact pushed it.
    pub fn was_touched(&self) -> bool {
        self.impulses.normal != DVec2::ZERO || self.impulses.friction != DVec2::ZERO
    }

    /// Starts the books of a new step.
    pub fn open(&mut self, motion: &Motion) {
        let Motion { position: start_position, velocity: start_velocity, angle: start_angle, spin: start_spin, .. } =
            *motion;
        let Self { last_drag, peak_speeds, error, .. } = *self;
        *self = Self {
            start_position,
            start_velocity,
            start_angle,
            start_spin,
            last_drag,
            peak_speeds,
            error,
            ..Self::default()
        };
    }
}
