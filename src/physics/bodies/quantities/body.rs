//! The quantities of a rigid body.

use bevy::{math::DVec2, prelude::*};

use super::fields;
use crate::{
    physics::{
        Clock,
        bodies::{
            body::{Body, Forces},
            material::{Material, Materials},
            settings::Environment,
            shape::Shape,
            solver::{Solver, Tally},
            store::Cause,
        },
        quantity::{
            common::*,
            row::{Quantity, Row, constant, plotted, unplotted},
        },
    },
    text::{Phrase, t},
};

pub(crate) struct BodyView<'w> {
    world: &'w World,
    entity: Entity,
    body: &'w Body,
    forces: &'w Forces,
    environment: &'w Environment,
    inertia: f64,
    amounts: Amounts,
}

impl<'w> BodyView<'w> {
    /// A plot shows the first unless told otherwise.
    pub(crate) const QUANTITIES: &'w [Row<Self>] = &[
        Y.column(2, "y_m").at_start("y0").is(|it| it.body.position.y),
        X.column(1, "x_m").at_start("x0").is(|it| it.body.position.x),
        VX.column(4, "vx_m_s").at_start("vx0").is(|it| it.body.velocity.x),
        VY.column(5, "vy_m_s").at_start("vy0").is(|it| it.body.velocity.y),
        SPEED.at_start("v0").is(|it| it.body.velocity.length()),
        AX.step_mean().column(9, "ax_m_s2").is(|it| it.forces.acceleration.x),
        AY.step_mean().column(10, "ay_m_s2").is(|it| it.forces.acceleration.y),
        ACCELERATION.step_mean().is(|it| it.forces.acceleration.length()),
        ANGLE.column(3, "angle_rad").at_start("angle0").is(|it| it.body.angle),
        SPIN.column(6, "spin_rad_s").at_start("spin0").is(|it| it.body.spin),
        ALPHA.step_mean().column(11, "alpha_rad_s2").is(|it| it.forces.angular_acceleration),
        mean_force("fx", t!("quantity-fx"), t!("short-fx")).is(|it| it.forces.net().x),
        mean_force("fy", t!("quantity-fy"), t!("short-fy")).is(|it| it.forces.net().y),
        mean_force("normal", t!("quantity-normal"), t!("short-normal")).is(|it| it.forces.normal.length()),
        mean_force("friction", t!("quantity-friction"), t!("short-friction")).is(|it| it.forces.friction.length()),
        mean_force("link", t!("quantity-link"), t!("short-link")).is(|it| it.forces.link.length()),
        mean_force("applied", t!("quantity-applied"), t!("short-applied")).is(|it| it.forces.applied.length()),
        mean_force("drag", t!("quantity-drag"), t!("short-drag")).is(|it| it.forces.drag.length()),
        ENERGY.is(|it| it.amounts.kinetic() + it.potential()),
        KINETIC.column(7, "kinetic_j").is(|it| it.amounts.kinetic()),
        ROTATIONAL.is(|it| it.amounts.rotational()),
        POTENTIAL.column(8, "potential_j").is(Self::potential),
        PX.is(|it| it.amounts.momentum.x),
        PY.is(|it| it.amounts.momentum.y),
        ANGULAR_MOMENTUM.is(|it| it.amounts.angular_momentum),
        mean_force("buoyancy", t!("quantity-buoyancy"), t!("short-buoyancy")).is(|it| it.forces.buoyancy.length()),
        mean_force("weight", t!("quantity-weight"), t!("short-gravity")).is(|it| it.forces.weight.length()),
        TORQUE.is(|it| it.inertia * it.forces.angular_acceleration),
        POWER.is(Self::power),
        work("work_weight", t!("quantity-work-weight"), t!("short-gravity")).may_be(|it| it.work(Cause::Weight)),
        work("work_normal", t!("quantity-work-normal"), t!("short-normal")).may_be(|it| it.work(Cause::Normal)),
        work("work_friction", t!("quantity-work-friction"), t!("short-friction")).may_be(|it| it.work(Cause::Friction)),
        work("work_link", t!("quantity-work-link"), t!("short-link")).may_be(|it| it.work(Cause::Link)),
        work("work_applied", t!("quantity-work-applied"), t!("short-applied")).may_be(|it| it.work(Cause::Applied)),
        work("work_drag", t!("quantity-work-drag"), t!("short-drag")).may_be(|it| it.work(Cause::Drag)),
        work("work_buoyancy", t!("quantity-work-buoyancy"), t!("short-buoyancy")).may_be(|it| it.work(Cause::Buoyancy)),
        impulse("impulse_x", t!("quantity-impulse-x"), ALONG_X).may_be(|it| Some(it.tally()?.impulse.x)),
        impulse("impulse_y", t!("quantity-impulse-y"), ALONG_Y).may_be(|it| Some(it.tally()?.impulse.y)),
        plotted("distance", t!("quantity-path"), "m").may_be(|it| Some(it.tally()?.distance)),
        component("weight_x", t!("quantity-weight-x")).column(12, "weightx_n").is(|it| it.forces.weight.x),
        component("weight_y", t!("quantity-weight-y")).column(13, "weighty_n").is(|it| it.forces.weight.y),
        component("normal_x", t!("quantity-normal-x")).column(14, "normalx_n").is(|it| it.forces.normal.x),
        component("normal_y", t!("quantity-normal-y")).column(15, "normaly_n").is(|it| it.forces.normal.y),
        component("friction_x", t!("quantity-friction-x")).column(16, "frictionx_n").is(|it| it.forces.friction.x),
        component("friction_y", t!("quantity-friction-y")).column(17, "frictiony_n").is(|it| it.forces.friction.y),
        component("link_x", t!("quantity-link-x")).column(18, "linkx_n").is(|it| it.forces.link.x),
        component("link_y", t!("quantity-link-y")).column(19, "linky_n").is(|it| it.forces.link.y),
        component("applied_x", t!("quantity-applied-x")).column(20, "appliedx_n").is(|it| it.forces.applied.x),
        component("applied_y", t!("quantity-applied-y")).column(21, "appliedy_n").is(|it| it.forces.applied.y),
        component("drag_x", t!("quantity-drag-x")).column(22, "dragx_n").is(|it| it.forces.drag.x),
        component("drag_y", t!("quantity-drag-y")).column(23, "dragy_n").is(|it| it.forces.drag.y),
        MASS.is(|it| it.amounts.mass),
        INERTIA.is(|it| it.inertia),
        constant("r", t!("quantity-radius"), "m").may_be(Self::radius),
        constant("width", t!("quantity-width"), "m").may_be(|it| Some(it.box_size()?.x)),
        constant("height", t!("quantity-height"), "m").may_be(|it| Some(it.box_size()?.y)),
        constant("Fx", t!("quantity-constant-force-x"), "N").is(|it| it.body.force.x),
        constant("Fy", t!("quantity-constant-force-y"), "N").is(|it| it.body.force.y),
        constant("b", t!("quantity-linear-drag"), "N·s/m").is(Self::linear_drag),
        constant("c", t!("quantity-quadratic-drag"), "N·s²/m²").is(Self::quadratic_drag),
        // The keys of its properties in scene files.
        unplotted("mass", t!("quantity-mass"), "kg").is(|it| it.amounts.mass),
        unplotted("inertia", t!("quantity-inertia"), "kg·m²").is(|it| it.inertia),
        unplotted("radius", t!("quantity-radius"), "m").may_be(Self::radius),
        unplotted("linear_drag", t!("quantity-linear-drag"), "N·s/m").is(Self::linear_drag),
        unplotted("quadratic_drag", t!("quantity-quadratic-drag"), "N·s²/m²").is(Self::quadratic_drag),
        unplotted("surface_speed", t!("quantity-surface-speed"), "m/s").is(|it| it.body.surface_speed),
    ];

    pub(crate) fn of(world: &'w World, entity: Entity) -> Option<Self> {
        let density = world.resource::<Materials>().get(*world.get::<Material>(entity)?).density;
        let (body, environment, mut amounts) =
            (world.get::<Body>(entity)?, world.resource::<Environment>(), Amounts::default());
        amounts.add(body, density, environment.acting_gravity());
        Some(Self {
            world,
            entity,
            body,
            forces: world.get(entity)?,
            environment,
            inertia: body.inertia_at(density),
            amounts,
        })
    }

    fn potential(&self) -> f64 {
        self.amounts.potential + fields::potential(self.world, Some(self.entity))
    }

    fn tally(&self) -> Option<Tally> {
        self.world.resource::<Solver>().tally(*self.world.get(self.entity)?)
    }

    fn work(&self, cause: Cause) -> Option<f64> {
        Some(self.tally()?.work[cause])
    }

    /// The mean rate at which its kinetic energy grew.
    fn power(&self) -> f64 {
        let Forces { acceleration, angular_acceleration, .. } = *self.forces;
        let back = self.world.resource::<Clock>().step_seconds() / 2.0;
        self.amounts.mass * acceleration.dot(self.body.velocity - acceleration * back)
            + self.inertia * angular_acceleration * (self.body.spin - angular_acceleration * back)
    }

    fn box_size(&self) -> Option<DVec2> {
        if let Shape::Box(size) = self.body.shape { Some(size) } else { None }
    }

    fn radius(&self) -> Option<f64> {
        self.box_size().is_none().then(|| self.body.shape.bounding_radius())
    }

    fn linear_drag(&self) -> f64 {
        self.body.linear_drag.unwrap_or(self.environment.linear_drag)
    }

    fn quadratic_drag(&self) -> f64 {
        self.body.quadratic_drag.unwrap_or(self.environment.quadratic_drag)
    }
}

/// Plots show the size of each force, and `run` writes its components.
const fn component(key: &'static str, label: Phrase) -> Quantity {
    unplotted(key, label, "N").step_mean()
}

const fn work(key: &'static str, label: Phrase, short_label: Phrase) -> Quantity {
    plotted(key, label, "J").of(t!("quantity-own-work"), short_label)
}

const fn impulse(key: &'static str, label: Phrase, short_label: Phrase) -> Quantity {
    plotted(key, label, "N·s").of(t!("family-impulse"), short_label)
}

/// The quantities that add up over bodies.
#[derive(Default)]
pub(super) struct Amounts {
    pub(super) mass: f64,
    /// Σ m·r
    pub(super) moment: DVec2,
    /// Σ m·v²
    mv2: f64,
    /// Σ I·ω²
    iw2: f64,
    pub(super) potential: f64,
    pub(super) momentum: DVec2,
    /// About the origin.
    pub(super) angular_momentum: f64,
}

impl Amounts {
    pub(super) fn add(&mut self, body: &Body, density: f64, gravity: DVec2) {
        let (mass, inertia) = (body.mass_at(density), body.inertia_at(density));
        self.mass += mass;
        self.moment += mass * body.position;
        self.mv2 += mass * body.velocity.length_squared();
        self.iw2 += inertia * body.spin * body.spin;
        self.potential -= mass * gravity.dot(body.position);
        self.momentum += mass * body.velocity;
        self.angular_momentum += mass * body.position.perp_dot(body.velocity) + inertia * body.spin;
    }

    pub(super) fn kinetic(&self) -> f64 {
        (self.mv2 + self.iw2) / 2.0
    }

    pub(super) fn rotational(&self) -> f64 {
        self.iw2 / 2.0
    }
}
