//! The forces that a program has added as [`ForceLaw`](super::law::ForceLaw)s.

use std::iter::successors;

use bevy::{ecs::system::SystemParamItem, prelude::*};

use super::{
    force::Force,
    law::{BodyState, ForceLaws, LawCopy, Load},
    target::Target,
};
use crate::physics::{
    Clock,
    bodies::{
        scratch::Scratch,
        settings::SolverSettings,
        store::{BodyProperties, Motion, Store},
        substep_time::SubstepTime,
        units::Units,
    },
};

#[derive(Clone, Default)]
pub struct CustomForces {
    laws: Scratch<Vec<LawCopy>>,
    units: Units,
}

impl Force for CustomForces {
    type Input = (Option<Res<'static, ForceLaws>>, Res<'static, Clock>, Res<'static, SolverSettings>);

    fn gather(&mut self, (laws, clock, settings): SystemParamItem<Self::Input>, store: &mut Store) -> bool {
        self.units = store.units;
        self.laws.clear();
        self.laws.extend(laws.iter().flat_map(|laws| laws.iter().cloned()));
        if self.laws.is_empty() {
            return false;
        }
        let will_be_loaded = |slot: &usize| {
            let (motion, properties) = (&store.motions[*slot], &store.properties[*slot]);
            successors(Some(SubstepTime::first(*clock, settings.substeps.max(1), self.units)), |time| time.next())
                .any(|time| self.loads(motion, properties, &time).next().is_some())
        };
        let sleepers = (0..store.dynamic).filter(|slot| store.records[*slot].island.is_some());
        let loaded: Vec<usize> = sleepers.filter(will_be_loaded).collect();
        store.wake(loaded.into_iter())
    }

    fn may_begin(&self) -> bool {
        !self.laws.is_empty()
    }

    #[inline(always)]
    fn on_each(&self) -> Option<impl Fn(&mut Target)> {
        self.may_begin().then_some(|body: &mut Target| body.out_of_line(|body| self.act(body)))
    }
}

impl CustomForces {
    #[inline(never)]
    fn act(&self, body: &mut Target) {
        for load in self.loads(&body.halfway(), body.properties, body.time) {
            body.push(load.force / self.units.force(), load.torque / self.units.energy());
            body.keep_awake();
        }
    }

    /// The loads that are not zero, on a body that is in this state halfway through a substep.
    fn loads(
        &self,
        motion: &Motion,
        body: &BodyProperties,
        time: &SubstepTime,
    ) -> impl Iterator<Item = Load> + use<'_> {
        let state = body.entity.map(|entity| BodyState {
            entity,
            time: time.seconds_at(0.5),
            position: motion.position * self.units.length,
            angle: motion.angle,
            velocity: motion.velocity * self.units.speed(),
            spin: motion.spin / self.units.time,
            mass: self.units.mass / body.inverse_mass,
            inertia: self.units.inertia() / body.inverse_inertia,
            material: body.material,
        });
        self.laws.iter().filter_map(move |law| Some(law(&state?))).filter(|load| *load != Load::ZERO)
    }
}
