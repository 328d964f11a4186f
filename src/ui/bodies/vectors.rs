//! The letters at the tips of the velocity and acceleration arrows, so that colour is not their only mark.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, FontId, Painter};

use crate::{
    physics::{
        Playback,
        bodies::{Body, Forces, PreviousPose, Static},
    },
    view::{
        View2d,
        bodies::{ACCELERATION_COLOUR, Aids, VELOCITY_COLOUR},
    },
};

/// More bodies go without letters.
const MOST_LETTERED: usize = 20;
/// In points: a shorter arrow has no letter, and a letter stands this far beyond the tip.
const GAP: f32 = 9.0;

pub(super) fn paint_letters(painter: &Painter, world: &mut World) {
    let (aids, mut bodies) =
        (Aids::shown(world), world.query_filtered::<(&Body, &PreviousPose, &Forces), Without<Static>>());
    let (view, blend) = (world.resource::<View2d>(), world.resource::<Playback>().blend());
    for (body, previous, forces) in
        Some(bodies.iter(world)).filter(|all| all.len() <= MOST_LETTERED).into_iter().flatten()
    {
        let (centre, acceleration) = (previous.blend(body, blend).0, forces.acceleration);
        for (is_shown, letter, way, ink) in [
            (aids.velocities, 'v', body.velocity * Aids::arrow_time(world), VELOCITY_COLOUR),
            (
                aids.accelerations,
                'a',
                aids.acceleration_arrow(acceleration, world.resource(), view.scale()),
                ACCELERATION_COLOUR,
            ),
        ] {
            let [from, tip] = [centre, centre + way].map(|point| view.to_screen(point));
            if is_shown && from.distance(tip) > GAP {
                let at = tip + GAP * (tip - from).normalized();
                painter.text(at, Align2::CENTER_CENTER, letter, FontId::proportional(15.0), ink.now());
            }
        }
    }
}
