//! `physics-lab hand-out` and `physics-lab key`.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::Args;

use super::{failure::Failure, outputs::Destination, source::Source, warnings};
use crate::{
    edit,
    measure::{
        study::key::{self, Key},
        table::Dialect,
    },
    platform,
    scene::Scene,
    text::t,
};

#[derive(Args)]
pub(super) struct KeyOptions {
    #[command(flatten)]
    source: Source,
    #[arg(long, value_name = "CODES", default_value = "1-30", hide_default_value = true, help = t!("cli-help-codes"))]
    codes: String,
    #[arg(long, help = t!("cli-help-semicolons"))]
    semicolons: bool,
}

pub(super) fn hand_out(source: &Source) -> Result<ExitCode, Failure> {
    let scene = source.load()?;
    key_of(source, &scene, "1")?;
    let assignment = scene.worksheet.lesson().assignment.as_ref();
    if assignment.is_some_and(|it| it.differs_by_code() && it.seed == 0) {
        warnings::warn(t!("cli-no-seed").into());
    }
    Destination::StandardOutput.save(&edit::handout(&scene))?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn key(KeyOptions { source, codes, semicolons }: &KeyOptions) -> Result<ExitCode, Failure> {
    let table = key_of(source, &source.load()?, codes)?.to_csv(Dialect::new(*semicolons));
    table
        .and_then(|table| io::stdout().write_all(&table))
        .map_err(|cause| Destination::StandardOutput.failure(cause))?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn key_of(source: &Source, scene: &Scene, codes: &str) -> Result<Key, Failure> {
    let refuse = |mistake| Failure::Input(t!("cli-mistake-in", name = platform::scene_name(&source.scene), mistake));
    Key::new(scene, &key::codes(codes)).map_err(refuse)
}
