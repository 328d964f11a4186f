//! Uniform gravity: F = m·g.

use bevy::math::DVec2;

use super::force::Force;
use crate::physics::bodies::{
    body::{Body, Forces},
    settings::Environment,
};

#[derive(Clone, Default)]
pub struct Weight;

impl Force for Weight {
    type Input = ();

    fn add_steady(_: &Body, _: f64, environment: &Environment, acceleration: &mut DVec2) {
        *acceleration += environment.acting_gravity();
    }

    #[inline(always)]
    fn report_steady(_: &Body, mass: f64, environment: &Environment, forces: &mut Forces) {
        forces.weight += environment.acting_gravity() * mass;
    }
}
