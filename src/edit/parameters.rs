//! The edit of the scene's parameters.

use bevy::prelude::*;

use super::{action::Edit, refusal::Refusal};
use crate::{
    physics::{Clock, Parameter, Parameters, StartFormulas, bodies::start_drives},
    scene::{self, parameters::check_name},
    text::{Text, t},
};

/// Replaces them all. Every value that is a formula of them follows.
pub(crate) struct SetParameters(pub(crate) Vec<Parameter>);

impl Edit for SetParameters {
    fn label(&self) -> Text {
        t!("edit-parameters").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        for (index, Parameter { name, .. }) in self.0.iter().enumerate() {
            check_name(name)?;
            if self.0[..index].iter().any(|other| other.name == *name) {
                return Err(Refusal::NameTaken { name: name.clone() });
            }
        }
        let old = std::mem::replace(&mut world.resource_mut::<Parameters>().list, self.0.clone());
        follow_formulas(world).inspect_err(|_| world.resource_mut::<Parameters>().list = old)
    }

    fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}

/// Works out anew all that follows from the parameters and from `g`.
pub(super) fn follow_formulas(world: &mut World) -> Result<(), Refusal> {
    scene::rework(world, &[]).map_err(|error| Refusal::Formula { cause: error.cause() })?;
    restart_drives(world);
    Ok(())
}

/// At the start, a drive replaces its body's values.
pub(super) fn restart_drives(world: &mut World) {
    if world.resource::<Clock>().steps == 0 {
        start_drives(world);
    }
}

pub(super) fn has_formulas(world: &World) -> bool {
    world.resource::<Parameters>().iter().next().is_some() || world.resource::<StartFormulas>().iter().next().is_some()
}
