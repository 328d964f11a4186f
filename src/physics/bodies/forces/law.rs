//! How a program adds a force of its own.

use std::{any::TypeId, sync::Arc};

use bevy::{math::DVec2, prelude::*};

use crate::physics::bodies::material::Material;

/// A force of your own. It is a resource: change it or remove it, and the next step follows.
///
/// ```
/// use bevy::prelude::*;
/// use physics_lab::physics::{self, bodies::{AddForceLaw, BodyState, ForceLaw, Load}};
///
/// #[derive(Resource, Clone)]
/// struct Well {
///     stiffness: f64,
/// }
///
/// impl ForceLaw for Well {
///     fn load(&self, body: &BodyState) -> Load {
///         Load::force(-self.stiffness * body.position)
///     }
/// }
///
/// physics::headless_app().add_force_law(Well { stiffness: 4.0 });
/// ```
///
/// The force counts as [`Forces::applied`](crate::physics::bodies::Forces::applied). A body whose load is not zero
/// wakes and stays awake. A law belongs to the program and not to the scene, so [`reset`](crate::physics::reset) and
/// [`Snapshot`](crate::physics::Snapshot) leave it as it is.
pub trait ForceLaw: Resource + Clone {
    /// The load on a body, asked for every moving body in every substep, from several threads. For runs to repeat, it
    /// must depend on nothing but `self` and `body`.
    fn load(&self, body: &BodyState) -> Load;
}

/// A body halfway through a substep.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// Which body it is.
    pub entity: Entity,
    /// Simulated seconds since time zero.
    pub time: f64,
    /// The centre of mass, in m.
    pub position: DVec2,
    /// In rad.
    pub angle: f64,
    /// In m/s.
    pub velocity: DVec2,
    /// In rad/s.
    pub spin: f64,
    /// In kg.
    pub mass: f64,
    /// In kg·m², about the centre of mass.
    pub inertia: f64,
    /// What it is made of.
    pub material: Material,
}

/// A force on the centre of mass, and a torque about it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Load {
    /// In N.
    pub force: DVec2,
    /// Counter-clockwise, in N·m.
    pub torque: f64,
}

impl Load {
    /// Leaves a body alone.
    pub const ZERO: Self = Self::new(DVec2::ZERO, 0.0);

    /// A force in N and a torque in N·m.
    pub const fn new(force: DVec2, torque: f64) -> Self {
        Self { force, torque }
    }

    /// A force on the centre of mass.
    pub const fn force(force: DVec2) -> Self {
        Self::new(force, 0.0)
    }

    /// A force on the point at `arm` from the centre of mass, both in the world's axes.
    pub fn at(arm: DVec2, force: DVec2) -> Self {
        Self::new(force, arm.perp_dot(force))
    }
}

/// Adds [`ForceLaw`]s to an app.
pub trait AddForceLaw {
    /// Inserts `law` as a resource and lets it act. A second law of the same type replaces the first.
    fn add_force_law<L: ForceLaw>(&mut self, law: L) -> &mut Self;
}

impl AddForceLaw for App {
    fn add_force_law<L: ForceLaw>(&mut self, law: L) -> &mut Self {
        let mut laws = self.world_mut().get_resource_or_init::<ForceLaws>();
        if laws.0.iter().all(|added| added.law != TypeId::of::<L>()) {
            laws.0.push(AddedLaw { law: TypeId::of::<L>(), renew: renewed::<L>, copy: None });
        }
        self.insert_resource(law)
    }
}

pub type LawCopy = Arc<dyn Fn(&BodyState) -> Load + Send + Sync>;

/// Copies of the laws that the solver's threads can share, in the order in which they were added.
#[derive(Resource, Default)]
pub struct ForceLaws(Vec<AddedLaw>);

struct AddedLaw {
    law: TypeId,
    renew: fn(&World, Option<LawCopy>) -> Option<LawCopy>,
    /// `None` while the resource is absent.
    copy: Option<LawCopy>,
}

impl ForceLaws {
    pub fn iter(&self) -> impl Iterator<Item = &LawCopy> {
        self.0.iter().filter_map(|added| added.copy.as_ref())
    }
}

/// Copies the laws that have changed.
pub fn copy_laws(world: &mut World) {
    let Some(mut laws) = world.get_resource_mut::<ForceLaws>().map(|mut laws| std::mem::take(&mut laws.0)) else {
        return;
    };
    for added in &mut laws {
        added.copy = (added.renew)(world, added.copy.take());
    }
    world.resource_mut::<ForceLaws>().0 = laws;
}

fn renewed<L: ForceLaw>(world: &World, copy: Option<LawCopy>) -> Option<LawCopy> {
    let law = world.get_resource_ref::<L>()?;
    copy.filter(|_| !law.is_changed()).or_else(|| {
        let law = L::clone(&law);
        Some(Arc::new(move |body: &BodyState| law.load(body)))
    })
}
