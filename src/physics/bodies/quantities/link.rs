//! The quantities of a link.

use bevy::prelude::*;

use crate::{
    math,
    physics::{
        bodies::{
            body::Static,
            links::{Link, LinkKind, LinkState},
        },
        census,
        quantity::{
            common::{ELASTIC, FORCE_X, FORCE_Y, POWER, WORK},
            row::{Row, constant, plotted, unplotted},
        },
    },
    text::t,
};

pub(crate) struct LinkView<'w> {
    world: &'w World,
    link: &'w Link,
    state: &'w LinkState,
}

impl<'w> LinkView<'w> {
    pub(crate) const QUANTITIES: &'w [Row<Self>] = &[
        plotted("tension", t!("quantity-tension"), "N").step_mean().column(2, "tension_n").is(|it| it.state.tension),
        plotted("length", t!("quantity-length"), "m").column(1, "length_m").at_start("L0").is(Self::length),
        plotted("angle", t!("quantity-swing-angle"), "rad").at_start("theta0").is(Self::angle),
        ELASTIC.column(3, "energy_j").is(Self::energy),
        plotted("torque", t!("quantity-motor"), "N·m").step_mean().column(4, "torque_n_m").is(|it| it.state.torque),
        FORCE_X.is(|it| it.state.force.x),
        FORCE_Y.is(|it| it.state.force.y),
        WORK.is(|it| it.state.work),
        POWER.is(|it| it.state.power),
        constant("L", t!("quantity-rest-length"), "m").may_be(|it| Design::of(it.link).length),
        constant("k", t!("quantity-stiffness"), "N/m").may_be(|it| Design::of(it.link).stiffness),
        constant("damping", t!("quantity-damping"), "N·s/m").may_be(|it| Design::of(it.link).damping),
        constant("speed", t!("quantity-motor-speed"), "rad/s").may_be(|it| Design::of(it.link).motor_speed),
        constant("kappa", t!("quantity-torsion"), "N·m/rad").may_be(|it| Design::of(it.link).torsion),
        constant("r", t!("quantity-radius"), "m").may_be(|it| Design::of(it.link).radius),
        // The keys of its properties in scene files.
        unplotted("stiffness", t!("quantity-stiffness"), "N/m")
            .may_be(|it| Design::of(it.link).stiffness.or(Design::of(it.link).torsion)),
        unplotted("radius", t!("quantity-radius"), "m").may_be(|it| Design::of(it.link).radius),
        unplotted("break_force", t!("quantity-break-force"), "N").may_be(|it| it.link.break_force),
    ];

    pub(crate) fn of(world: &'w World, entity: Entity) -> Option<Self> {
        Some(Self { world, link: world.get(entity)?, state: world.get(entity)? })
    }

    // Taken from the ends, since `LinkState` knows nothing of an edit until the next step.
    fn length(&self) -> f64 {
        self.link.span(self.link.a.point(self.world), self.link.b.point(self.world))
    }

    pub(super) fn energy(&self) -> f64 {
        self.link.stored_energy(self.length(), self.link.a.angle(self.world) - self.link.b.angle(self.world))
    }

    /// Counter-clockwise from straight down, seen from the end that is fixed, or else from the second.
    fn angle(&self) -> f64 {
        let Self { world, link, .. } = *self;
        let is_fixed = link.a.body.is_none_or(|body| world.get::<Static>(body).is_some());
        let (pivot, end) = if is_fixed { (link.a, link.b) } else { (link.b, link.a) };
        let along = end.point(world) - pivot.point(world);
        math::atan2(along.x, 0.0 - along.y)
    }
}

/// All that measuring knows of the kinds of link.
#[derive(Default)]
struct Design {
    length: Option<f64>,
    stiffness: Option<f64>,
    damping: Option<f64>,
    motor_speed: Option<f64>,
    torsion: Option<f64>,
    radius: Option<f64>,
    /// Whether a body on it swings like a pendulum.
    is_pendulum: bool,
}

impl Design {
    fn of(link: &Link) -> Self {
        match link.kind {
            LinkKind::Rod { length } | LinkKind::Rope { length } => {
                Self { length: Some(length), is_pendulum: true, ..default() }
            }
            LinkKind::Spring { length, stiffness, damping } => {
                Self { length: Some(length), stiffness: Some(stiffness), damping: Some(damping), ..default() }
            }
            LinkKind::Hinge { motor } => {
                let torsion = Some(link.torsion.stiffness).filter(|stiffness| *stiffness != 0.0);
                Self {
                    motor_speed: Some(motor.map_or(0.0, |motor| motor.speed)),
                    torsion,
                    is_pendulum: true,
                    ..default()
                }
            }
            LinkKind::Pulley { length, .. } => Self { length: Some(length), ..default() },
            LinkKind::Drum { radius, .. } => Self { radius: Some(radius), ..default() },
            LinkKind::Weld { .. } | LinkKind::Slider { .. } | LinkKind::Rail { .. } => Self::default(),
        }
    }
}

/// The key of the quantity that shows a pendulum's swing. Its height and its tension repeat twice in each period,
/// which would mislead anyone who reads the period from them.
pub(crate) fn swing(world: &World, entity: Entity) -> Option<&'static str> {
    if let Some(design) = world.get(entity).map(Design::of) {
        return (design.is_pendulum && design.length.is_some()).then_some("angle");
    }
    let holds = |link: &Link| Design::of(link).is_pendulum && [link.a.body, link.b.body].contains(&Some(entity));
    census::each(world).any(|(_, link)| holds(link)).then_some("x")
}
