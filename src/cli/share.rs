//! `physics-lab share`.

use std::process::ExitCode;

use clap::Args;

use super::{
    failure::{Failure, print},
    source::Source,
    warnings,
};
use crate::{
    platform,
    scene::share::{PageAddress, Shared},
    text::t,
};

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    source: Source,
    #[arg(long, value_name = "URL", help = t!("cli-help-base"))]
    base: Option<PageAddress>,
    #[arg(long, help = t!("cli-help-embed"))]
    embed: bool,
}

pub(super) fn share(Options { source, base, embed }: &Options) -> Result<ExitCode, Failure> {
    let scene = source.load_any()?;
    let shared = match platform::find_without_file(&source.scene)? {
        Some(built_in @ Shared::BuiltIn(_)) if source.set.is_empty() => built_in,
        _ => Shared::File(scene.to_loadable_text(&platform::scene_name(&source.scene))?.into()),
    };
    let fragment = shared.fragment().map_err(|cause| Failure::Input(cause.into()))?;
    let page = base.clone().unwrap_or_default();
    if base.is_none() && page.is_local() {
        warnings::warn(t!("cli-local-link").into());
    }
    print(if *embed { page.iframe(&fragment) } else { page.link(&fragment) })?;
    Ok(ExitCode::SUCCESS)
}
