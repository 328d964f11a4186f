//! What the solver asks of a kind of force.

use bevy::{
    ecs::system::{SystemParam, SystemParamItem},
    math::DVec2,
};

use fearless_simd::Level;

use super::target::{Target, Targets};
use crate::physics::bodies::{
    body::{Body, Forces},
    settings::Environment,
    store::{Push, Store},
};

/// A kind of force. One that never changes fills in the two `steady` functions, a field that bodies make or lie in
/// fills in `push`, and any other `on_each` or `act_on_some`.
///
/// Its fields are part of the solver's memory, and so of a snapshot.
pub trait Force {
    /// What it reads from the ECS.
    type Input: SystemParam;

    /// Takes up its input at the start of a step. Returns whether it woke any body.
    fn gather(&mut self, _input: SystemParamItem<Self::Input>, _store: &mut Store) -> bool {
        false
    }

    /// Renews what it keeps by slot, after bodies were edited or given new slots.
    fn bind(&mut self, _store: &Store, _environment: &Environment) {}

    /// Adds the acceleration that lasts until the body or the environment is edited. The solver follows that exactly,
    /// and lets a body sleep under it.
    fn add_steady(_body: &Body, _inverse_mass: f64, _environment: &Environment, _acceleration: &mut DVec2) {}

    /// Enters that force in its share.
    #[inline(always)]
    fn report_steady(_body: &Body, _mass: f64, _environment: &Environment, _forces: &mut Forces) {}

    /// What is to be done in every substep to every awake body, if anything. It is called from several threads.
    #[inline(always)]
    fn on_each(&self) -> Option<impl Fn(&mut Target)> {
        None::<fn(&mut Target)>
    }

    /// Called once in every substep, for a force that picks its bodies.
    fn act_on_some(&self, _bodies: &mut Targets) {}

    /// Whether it may act in this step although it did nothing at the end of the last.
    fn may_begin(&self) -> bool {
        false
    }

    /// Whether it has any pushes. Then every body has an account, and none sleeps.
    fn is_field(&self) -> bool {
        false
    }

    /// Called before any body moves in a substep of length `h`.
    fn push(&mut self, _store: &Store, _h: f64, _simd: Level, _pushes: &mut Vec<Push>) {}

    /// The potential energy of those pushes.
    fn energy(&self, _store: &Store) -> f64 {
        0.0
    }
}

/// Declares `AllForces`: the [`Force`] that calls each of the listed ones in turn.
macro_rules! all_forces {
    ($($name:ident: $force:ty,)*) => {
        use bevy::{ecs::system::SystemParamItem, math::DVec2};

        use $crate::physics::bodies::{body::{Body, Forces}, settings::Environment, store::{Push, Store}};

        #[derive(Clone, Default)]
        pub struct AllForces {
            $($name: $force,)*
        }

        impl Force for AllForces {
            type Input = ($(<$force as Force>::Input,)*);

            fn gather(&mut self, ($($name,)*): SystemParamItem<Self::Input>, store: &mut Store) -> bool {
                $(self.$name.gather($name, store))|*
            }

            fn bind(&mut self, store: &Store, environment: &Environment) {
                $(self.$name.bind(store, environment);)*
            }

            fn add_steady(body: &Body, inverse_mass: f64, environment: &Environment, acceleration: &mut DVec2) {
                $(<$force>::add_steady(body, inverse_mass, environment, acceleration);)*
            }

            #[inline(always)]
            fn report_steady(body: &Body, mass: f64, environment: &Environment, forces: &mut Forces) {
                $(<$force>::report_steady(body, mass, environment, forces);)*
            }

            #[inline(always)]
            fn on_each(&self) -> Option<impl Fn(&mut Target)> {
                $(let $name = self.$name.on_each();)*
                ($($name.is_some())||*).then_some(move |body: &mut Target| {
                    $($name.iter().for_each(|act| act(body));)*
                })
            }

            fn act_on_some(&self, bodies: &mut Targets) {
                $(self.$name.act_on_some(bodies);)*
            }

            fn may_begin(&self) -> bool {
                $(self.$name.may_begin())||*
            }

            fn is_field(&self) -> bool {
                $(self.$name.is_field())||*
            }

            fn push(&mut self, store: &Store, h: f64, simd: fearless_simd::Level, pushes: &mut Vec<Push>) {
                $(Force::push(&mut self.$name, store, h, simd, pushes);)*
            }

            fn energy(&self, store: &Store) -> f64 {
                [$(self.$name.energy(store)),*].iter().sum()
            }
        }
    };
}
pub(super) use all_forces;
