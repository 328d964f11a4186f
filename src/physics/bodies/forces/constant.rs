//! The constant force of [`Body::force`].

use bevy::math::DVec2;

use super::force::Force;
use crate::physics::bodies::{
    body::{Body, Forces},
    settings::Environment,
};

#[derive(Clone, Default)]
pub struct ConstantForce;

impl Force for ConstantForce {
    type Input = ();

    fn add_steady(body: &Body, inverse_mass: f64, _: &Environment, acceleration: &mut DVec2) {
        *acceleration += body.force * inverse_mass;
    }

    #[inline(always)]
    fn report_steady(body: &Body, _: f64, _: &Environment, forces: &mut Forces) {
        forces.applied += body.force;
    }
}
