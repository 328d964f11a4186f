//! The scene that a command works on, and for how long.

use std::path::PathBuf;

use clap::Args;

use super::{values, warnings};
use crate::{
    physics::Clock,
    platform,
    scene::{Override, Reading, Scene, SceneError},
    text::t,
};

#[derive(Args, Clone)]
pub(super) struct Source {
    #[arg(help = t!("cli-help-scene"))]
    pub(super) scene: PathBuf,
    #[arg(long, value_name = "KEY=VALUE", help = t!("cli-help-set"))]
    pub(super) set: Vec<Override>,
    #[arg(long, help = t!("cli-help-from-start"))]
    pub(super) from_start: bool,
}

impl Source {
    /// For a command that prints the scene's numbers.
    pub(super) fn load(&self) -> Result<Scene, SceneError> {
        self.refuse_handout(self.load_any()?)
    }

    pub(super) fn refuse_handout(&self, scene: Scene) -> Result<Scene, SceneError> {
        let refusal = || SceneError::new(platform::scene_name(&self.scene), t!("sealed-only-in-window"));
        if scene.is_handed_out() { Err(refusal()) } else { Ok(scene) }
    }

    pub(super) fn load_any(&self) -> Result<Scene, SceneError> {
        Scene::load_with(&self.scene, Reading { overrides: &self.set, from_start: self.from_start })
    }
}

#[derive(Args)]
pub(super) struct Simulation {
    #[command(flatten)]
    pub(super) source: Source,
    #[arg(long, value_name = "S", help = t!("cli-help-seconds"))]
    #[arg(value_parser = values::seconds, allow_negative_numbers = true)]
    pub(super) seconds: f64,
}

impl Simulation {
    /// Warns if that is far from the seconds that were asked for.
    pub(super) fn steps(&self, clock: Clock) -> u64 {
        warnings::steps_in("--seconds", self.seconds, 0, clock)
    }
}
