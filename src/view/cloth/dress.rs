//! Hands the chosen look and the fabric's weave to the shader.

use bevy::prelude::*;

use super::{
    look::{Colouring, Look, RAMP},
    material::{FabricMaterial, set_if_changed},
    surface::Surface,
};
use crate::{
    physics::cloth::{ClothSettings, Fabric},
    view::palette,
};

/// A crest is palest from this share of the drive's amplitude on.
const FULL_CREST: f64 = 0.25;

/// The heights between which troughs darken and crests pale. They are equal unless waves run over a level sheet.
fn swell(settings: &ClothSettings) -> (f32, f32) {
    let layout = &settings.layout;
    let is_level = layout.tilt_deg == 0.0 && layout.pleats == 0 && settings.acting_gravity() == 0.0;
    let half = if settings.driven && is_level { FULL_CREST * settings.amplitude } else { 0.0 };
    ((layout.centre.z - half) as f32, (layout.centre.z + half) as f32)
}

pub(super) fn dress_cloth(
    cloth: Single<&MeshMaterial3d<FabricMaterial>>,
    (settings, surface, time): (Res<ClothSettings>, Res<Surface>, Res<Time<Real>>),
    mut look: ResMut<Look>,
    mut materials: ResMut<Assets<FabricMaterial>>,
) {
    let (shown, seconds) = (surface.shown(), time.delta_secs());
    match look.colouring {
        Colouring::Fabric => {}
        Colouring::Strain => look.observe(shown.map(|index| surface.strain(index).max(0.0)).chain([0.0]), seconds),
        Colouring::Height => look.observe(shown.map(|index| surface.positions[index].z), seconds),
    }
    let (weave, gloss) = match settings.fabric {
        Fabric::SILK => (0.45, 0.55),
        Fabric::RUBBER => (0.0, 0.8),
        _ => (1.0, 0.12),
    };
    let (low, high) = if look.colouring == Colouring::Fabric { swell(&settings) } else { look.range() };
    let material = FabricMaterial {
        ramp: RAMP.map(|colour| palette::to_bevy(colour).to_linear().to_vec4()),
        low,
        high,
        colouring: look.colouring as u32,
        pattern: settings.pattern as u32,
        cells: settings.layout.cells as f32,
        wireframe: look.wireframe.into(),
        weave,
        gloss,
    };
    set_if_changed(&mut materials, &cloth.0, material);
}
