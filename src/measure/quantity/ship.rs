//! The quantities of the ship.

use bevy::{math::DVec2, prelude::*};

use crate::physics::quantity::{
    common::*,
    row::{Quantity, Row, constant, plotted, unplotted},
};
use crate::{
    physics::ship::{Flight, Ship, Thrust},
    text::t,
};

const LEFT: Quantity = plotted("left", t!("quantity-left"), "N").of(t!("family-thrust"), t!("short-left"));
const RIGHT: Quantity = plotted("right", t!("quantity-right"), "N").of(t!("family-thrust"), t!("short-right"));

pub(crate) struct ShipView {
    flight: Flight,
    ship: Ship,
    thrust: Thrust,
    acceleration: DVec2,
}

impl ShipView {
    /// The ship has these and the [`Self::TOTALS`].
    pub(crate) const QUANTITIES: &[Row<Self>] = &[
        SPEED.labelled(t!("quantity-ship-speed")).is(|it| it.ship.velocity.length()),
        X.column(1, "x_m").is(|it| it.ship.position.x),
        Y.column(2, "y_m").is(|it| it.ship.position.y),
        plotted("distance", t!("quantity-distance"), "m").column(14, "distance_m").is(|it| it.ship.distance),
        plotted("radius", t!("quantity-orbit-radius"), "m").is(Self::distance_from_centre),
        VX.column(4, "vx_m_s").is(|it| it.ship.velocity.x),
        VY.column(5, "vy_m_s").is(|it| it.ship.velocity.y),
        ACCELERATION.labelled(t!("quantity-ship-acceleration")).is(|it| it.acceleration.length()),
        AX.column(11, "ax_m_s2").is(|it| it.acceleration.x),
        AY.column(12, "ay_m_s2").is(|it| it.acceleration.y),
        ANGLE.labelled(t!("quantity-ship-angle")).column(3, "angle_rad").is(|it| it.ship.angle),
        SPIN.labelled(t!("quantity-ship-spin")).column(6, "spin_rad_s").is(|it| it.ship.spin),
        ALPHA.labelled(t!("quantity-ship-alpha")).column(13, "alpha_rad_s2").is(Self::angular_acceleration),
        LEFT.column(9, "left_n").at_start("F_left").is(|it| it.thrust.left),
        RIGHT.column(10, "right_n").at_start("F_right").is(|it| it.thrust.right),
        plotted("torque", t!("quantity-torque"), "N·m").is(|it| it.thrust.torque(it.ship.arm())),
        plotted("mass", t!("quantity-wet-mass"), "kg").column(15, "mass_kg").at_start("m").is(Self::mass),
        plotted("fuel", t!("quantity-fuel"), "kg").column(16, "fuel_kg").is(Self::fuel),
        unplotted("gates", t!("quantity-gates"), "").column(17, "gates").is(Self::gates_passed),
        unplotted("result", t!("quantity-result"), "").column(18, "result").is(Self::result),
        constant("D", t!("quantity-base"), "m").is(|it| it.ship.base),
        constant("r", t!("quantity-arm"), "m").is(|it| it.ship.arm()),
        INERTIA.is(|it| it.ship.inertia()),
        constant("F_max", t!("quantity-max-thrust"), "N").is(|it| it.flight.max_thrust()),
        GRAVITY.is(|it| it.flight.space.gravity_at(it.ship.position).length()),
        constant("m_dry", t!("quantity-dry-mass"), "kg").may_be(|it| it.ship.fuel.map(|_| it.ship.mass)),
        constant("u", t!("quantity-exhaust-velocity"), "m/s").may_be(|it| Some(it.ship.fuel?.exhaust_velocity)),
        constant("mu", t!("quantity-planet-mu"), "m³/s²").may_be(|it| Some(it.flight.space.planet?.mu)),
        constant("R", t!("quantity-planet-radius"), "m").may_be(|it| Some(it.flight.space.planet?.radius)),
    ];

    /// Those of the scene as a whole.
    pub(crate) const TOTALS: &[Row<Self>] = &[
        ENERGY.is(|it| it.ship.kinetic_energy() + it.potential()),
        KINETIC.column(7, "kinetic_j").is(|it| it.ship.kinetic_energy()),
        ROTATIONAL.is(|it| it.spin_momentum() * it.ship.spin / 2.0),
        POTENTIAL.column(8, "potential_j").is(Self::potential),
        PX.is(|it| it.momentum().x),
        PY.is(|it| it.momentum().y),
        ANGULAR_MOMENTUM.is(|it| it.ship.position.perp_dot(it.momentum()) + it.spin_momentum()),
    ];

    pub(crate) fn of(world: &mut World) -> Option<Self> {
        let flight = Flight::gather(world)?;
        Some(Self { ship: flight.ship, thrust: flight.thrust(), acceleration: flight.acceleration(), flight })
    }

    /// From the planet's centre, or else from the origin.
    fn distance_from_centre(&self) -> f64 {
        self.ship.position.distance(self.flight.space.planet.map(|planet| planet.position).unwrap_or_default())
    }

    fn angular_acceleration(&self) -> f64 {
        self.ship.angular_acceleration(self.thrust)
    }

    fn mass(&self) -> f64 {
        self.ship.total_mass()
    }

    fn fuel(&self) -> f64 {
        self.ship.fuel.map_or(0.0, |fuel| fuel.mass)
    }

    fn gates_passed(&self) -> f64 {
        self.flight.progress.gates_passed.into()
    }

    /// 1 once the goal is met, −1 after any other touchdown, and 0 until then.
    fn result(&self) -> f64 {
        match (self.flight.progress.won_at, self.flight.progress.touchdown) {
            (Some(_), _) => 1.0,
            (None, Some(_)) => -1.0,
            (None, None) => 0.0,
        }
    }

    fn potential(&self) -> f64 {
        self.flight.space.potential_energy(&self.ship)
    }

    fn momentum(&self) -> DVec2 {
        self.mass() * self.ship.velocity
    }

    fn spin_momentum(&self) -> f64 {
        self.ship.inertia() * self.ship.spin
    }
}
