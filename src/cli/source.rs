//! The scene that a command works on.

use std::path::PathBuf;

use clap::Args;

use crate::{
    scene::{Override, Reading, Scene, SceneError},
    text::t,
};

#[derive(Args)]
pub(super) struct Source {
    #[arg(help = t!("cli-help-scene"))]
    pub(super) scene: PathBuf,
    #[arg(long, value_name = "KEY=VALUE", help = t!("cli-help-set"))]
    set: Vec<Override>,
    #[arg(long, help = t!("cli-help-from-start"))]
    from_start: bool,
}

impl Source {
    pub(super) fn load(&self) -> Result<Scene, SceneError> {
        Scene::load_with(&self.scene, Reading { overrides: &self.set, from_start: self.from_start })
    }
}
