//! The quantities of a force, a drive and a marker.

use bevy::{math::DVec2, prelude::*};

use crate::physics::{
    Clock, Ids,
    bodies::{
        body::Forces,
        parts::{ForceState, Marker},
        script::State,
    },
    quantity::{common::*, row::Row},
};

pub(super) const FORCE_QUANTITIES: &[Row<ForceState>] = &[
    FORCE_X.is(|it| it.force.x),
    FORCE_Y.is(|it| it.force.y),
    TORQUE.is(|it| it.torque),
    WORK.is(|it| it.work),
    POWER.is(|it| it.power),
];

pub(super) struct MarkerView {
    state: State,
    acceleration: DVec2,
}

impl MarkerView {
    pub(super) const QUANTITIES: &[Row<Self>] = &[
        Y.at_start("y0").is(|it| it.state.position.y),
        X.at_start("x0").is(|it| it.state.position.x),
        VX.at_start("vx0").is(|it| it.state.velocity.x),
        VY.at_start("vy0").is(|it| it.state.velocity.y),
        SPEED.at_start("v0").is(|it| it.state.velocity.length()),
        AX.step_mean().is(|it| it.acceleration.x),
        AY.step_mean().is(|it| it.acceleration.y),
        ACCELERATION.step_mean().is(|it| it.acceleration.length()),
    ];

    pub(super) fn of(world: &World, entity: Entity) -> Option<Self> {
        let marker = world.get::<Marker>(entity)?;
        let (body, clock) = (State::in_world(world, marker.body)?, world.resource::<Clock>());
        let forces = world.get::<Forces>(world.resource::<Ids>().entity(marker.body)?)?;
        // Like the body's own, it is that of the middle of the last step.
        let back = if clock.steps > 0 { clock.step_seconds() / 2.0 } else { 0.0 };
        let spin = body.spin - forces.angular_acceleration * back;
        let arm = State { angle: body.angle - body.spin.midpoint(spin) * back, ..body }.arm(marker.at);
        let acceleration = forces.acceleration + arm.perp() * forces.angular_acceleration - arm * spin * spin;
        Some(Self { state: body.at(marker.at), acceleration })
    }
}
