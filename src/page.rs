//! What the page's script can call.

use std::path::Path;

use wasm_bindgen::prelude::*;

use crate::{
    measure::{
        self,
        table::{Dialect, Sampler, with_coming_forces},
    },
    physics::{self, Clock},
    scene::Scene,
    text::Language,
    ui,
};

/// Starts the lab on the page's canvas. `link` may be empty.
#[wasm_bindgen]
pub fn open(link: &str, language: &str, is_embedded: bool) {
    ui::open_page(link, Language::from_tag(language), is_embedded);
}

/// The table that `physics-lab run SCENE --seconds S --every E` prints, for a link or a built-in scene.
#[wasm_bindgen]
pub fn run(scene: &str, seconds: f64, every: f64) -> Result<String, JsError> {
    let (mut app, mut table) = (physics::headless_app(), Vec::new());
    let world = app.world_mut();
    Scene::load(Path::new(scene))?.spawn(world);
    let [steps, stride] = [seconds, every].map(|it| world.resource::<Clock>().steps_in(it));
    let mut sampler = Sampler::of_motion(world, &mut table, Dialect::new(false))?;
    with_coming_forces(world, |world| sampler.sample(world))?;
    for step in 1..=steps {
        physics::step(world);
        if let Some(fault) = measure::fault(world) {
            return Err(JsError::new(&fault.to_string()));
        }
        if step % stride.max(1) == 0 || step == steps {
            sampler.sample(world)?;
        }
    }
    sampler.flush()?;
    drop(sampler);
    Ok(String::from_utf8(table)?)
}
