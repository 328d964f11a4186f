//! What holds in a world while it is a student's.

use std::sync::Arc;

use bevy::prelude::*;

use crate::scene::lesson::{Assignment, Chance, Instrument, Lesson};

/// It is present in the world on screen, and in every replica that is measured for the student.
#[derive(Resource, Clone)]
pub(crate) struct Restrictions {
    pub(crate) assignment: Arc<Assignment>,
    chance: Chance,
}

impl Restrictions {
    /// Gives a world those of a lesson, or lifts them.
    pub(super) fn follow(world: &mut World, lesson: &Lesson) {
        world.remove_resource::<Self>();
        if let Some(assignment @ Assignment { student: Some(student), .. }) = &lesson.assignment {
            let chance = assignment.chance(&student.code);
            world.insert_resource(Self { assignment: Arc::new(assignment.clone()), chance });
        }
    }

    /// A replica of another `trial` has other noise, so that repeated readings scatter.
    pub(crate) fn pass_on(own: Option<&Self>, replica: &mut World, trial: u64) {
        if let Some(own) = own {
            let chance = if trial == 0 { own.chance } else { own.chance.and(trial) };
            replica.insert_resource(Self { chance, ..own.clone() });
        }
    }

    pub(crate) fn allow(world: &World, instrument: Instrument) -> bool {
        world.get_resource::<Self>().is_none_or(|it| it.assignment.allows(instrument))
    }

    /// A value as the quantity or instrument with this key reads it. The same occasion gives the same reading.
    pub(crate) fn blur(world: &World, key: &str, value: f64, occasion: [u64; 2]) -> f64 {
        let Some(own) = world.get_resource::<Self>() else { return value };
        let chance = own.chance.and_word(key).and(value.to_bits()).and(occasion[0]).and(occasion[1]);
        value + own.assignment.noise(key).unwrap_or(0.0) * chance.normal()
    }
}
