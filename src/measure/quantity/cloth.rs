//! The quantities of the cloth and its vertices.

use bevy::{math::DVec3, prelude::*};

use crate::physics::quantity::{
    common::*,
    row::{Quantity, Row, constant, plotted},
};
use crate::{
    physics::cloth::{ClothSettings, ClothVertex, Sheet},
    text::t,
};

const Z: Quantity = plotted("z", t!("quantity-z"), "m").of(POSITIONS, ALONG_Z);
const VZ: Quantity = plotted("vz", t!("quantity-vz"), "m/s").of(VELOCITIES, ALONG_Z);
const PZ: Quantity = plotted("pz", t!("quantity-pz"), "kg·m/s").of(MOMENTA, ALONG_Z);
const PIN_X: Quantity = mean_force("pin_x", t!("quantity-pin-x"), t!("short-pin-x"));
const PIN_Y: Quantity = mean_force("pin_y", t!("quantity-pin-y"), t!("short-pin-y"));
const PIN_Z: Quantity = mean_force("pin_z", t!("quantity-pin-z"), t!("short-pin-z"));
const ANGULAR_MOMENTUM_Z: Quantity = ANGULAR_MOMENTUM.labelled(t!("quantity-angular-momentum-z"));
const STRETCH: Quantity = ELASTIC.labelled(t!("quantity-cloth-elastic")).of(ENERGIES, t!("short-cloth-elastic"));

pub(crate) struct VertexView<'w> {
    world: &'w World,
    vertex: &'w ClothVertex,
}

impl<'w> VertexView<'w> {
    pub(crate) const QUANTITIES: &'w [Row<Self>] = &[
        Z.column(3, "z_m").at_start("z0").is(|it| it.vertex.position.z.into()),
        X.column(1, "x_m").at_start("x0").is(|it| it.vertex.position.x.into()),
        Y.column(2, "y_m").at_start("y0").is(|it| it.vertex.position.y.into()),
        VX.column(4, "vx_m_s").is(|it| it.vertex.velocity.x.into()),
        VY.column(5, "vy_m_s").is(|it| it.vertex.velocity.y.into()),
        VZ.column(6, "vz_m_s").is(|it| it.vertex.velocity.z.into()),
        SPEED.is(|it| it.vertex.velocity.as_dvec3().length()),
        plotted("strain", t!("quantity-strain"), "").is(|it| Sheet::strain_at(it.world, it.vertex).into()),
        ENERGY.is(|it| it.amounts().kinetic + it.amounts().potential),
        KINETIC.is(|it| it.amounts().kinetic),
        POTENTIAL.is(|it| it.amounts().potential),
        PX.is(|it| it.amounts().momentum.x),
        PY.is(|it| it.amounts().momentum.y),
        PZ.is(|it| it.amounts().momentum.z),
        ANGULAR_MOMENTUM_Z.is(|it| it.amounts().angular_momentum.z),
        PIN_X.column(7, "pinx_n").is(|it| it.vertex.pin_force().x.into()),
        PIN_Y.column(8, "piny_n").is(|it| it.vertex.pin_force().y.into()),
        PIN_Z.column(9, "pinz_n").is(|it| it.vertex.pin_force().z.into()),
        MASS.is(|it| it.world.resource::<ClothSettings>().mass_at(it.vertex.row(), it.vertex.column())),
    ];

    pub(crate) fn new(world: &'w World, vertex: &'w ClothVertex) -> Self {
        Self { world, vertex }
    }

    pub(super) fn of(world: &'w World, row: u32, column: u32) -> Option<Self> {
        Some(Self::new(world, Sheet::vertex(world, row as usize, column as usize)?))
    }

    fn amounts(&self) -> VertexAmounts {
        let mut amounts = VertexAmounts::default();
        amounts.add(self.vertex, self.world.resource());
        amounts
    }
}

pub(super) struct ClothView<'w> {
    settings: &'w ClothSettings,
    amounts: VertexAmounts,
    elastic: f64,
}

impl<'w> ClothView<'w> {
    pub(super) const QUANTITIES: &'w [Row<Self>] = &[
        ENERGY.is(|it| it.amounts.kinetic + it.amounts.potential + it.elastic),
        KINETIC.is(|it| it.amounts.kinetic),
        POTENTIAL.is(|it| it.amounts.potential),
        STRETCH.is(|it| it.elastic),
        PX.is(|it| it.amounts.momentum.x),
        PY.is(|it| it.amounts.momentum.y),
        PZ.is(|it| it.amounts.momentum.z),
        ANGULAR_MOMENTUM_Z.is(|it| it.amounts.angular_momentum.z),
        PIN_X.is(|it| it.amounts.pin_force.x),
        PIN_Y.is(|it| it.amounts.pin_force.y),
        PIN_Z.is(|it| it.amounts.pin_force.z),
        plotted("weight", t!("quantity-weight"), "N").of(FORCES, t!("short-weight")).is(|it| it.settings.weight()),
        constant("A", t!("quantity-drive-amplitude"), "m").is(|it| it.settings.amplitude),
        constant("f", t!("quantity-drive-frequency"), "Hz").is(|it| it.settings.frequency),
        GRAVITY.is(|it| it.settings.acting_gravity()),
        constant("L", t!("quantity-side"), "m").is(|it| it.settings.layout.size),
        TOTAL_MASS.is(|it| it.settings.fabric.density * it.settings.layout.size.powi(2)),
        constant("density", t!("quantity-area-density"), "kg/m²").is(|it| it.settings.fabric.density),
        constant("damping", t!("quantity-damping"), "1/s").is(|it| it.settings.damping),
        constant("stretch_compliance", t!("quantity-compliance"), "m/N").is(|it| it.settings.fabric.stretch_compliance),
    ];

    pub(super) fn of(world: &'w mut World) -> Self {
        let mut vertices = world.query::<&ClothVertex>();
        let (settings, mut amounts) = (world.resource(), VertexAmounts::default());
        // In the grid's order, so that the sums do not depend on how the entities are stored.
        for vertex in vertices.iter_many(world, world.resource::<Sheet>().entities()) {
            amounts.add(vertex, settings);
        }
        Self { settings, amounts, elastic: Sheet::elastic_energy(world) }
    }
}

/// The quantities that add up over vertices.
#[derive(Default)]
struct VertexAmounts {
    kinetic: f64,
    potential: f64,
    momentum: DVec3,
    /// About the origin.
    angular_momentum: DVec3,
    pin_force: DVec3,
}

impl VertexAmounts {
    fn add(&mut self, vertex: &ClothVertex, settings: &ClothSettings) {
        let (position, velocity) = (vertex.position.as_dvec3(), vertex.velocity.as_dvec3());
        let mass = settings.mass_at(vertex.row(), vertex.column());
        self.kinetic += mass * velocity.length_squared() / 2.0;
        self.potential += mass * settings.acting_gravity() * position.z;
        self.momentum += mass * velocity;
        self.angular_momentum += mass * position.cross(velocity);
        self.pin_force += vertex.pin_force().as_dvec3();
    }
}
