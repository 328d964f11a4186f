//! `physics-lab check`.

use std::process::ExitCode;

use super::{
    assignment,
    failure::{Failure, tell},
    source::Source,
    verify, warnings,
};
use crate::{
    physics, platform,
    scene::{Contents, kind_name},
    text::t,
};

pub(super) fn check(source: &Source) -> Result<ExitCode, Failure> {
    let (scene, name) = (source.load_any()?, platform::scene_name(&source.scene));
    if scene.is_handed_out() {
        tell(t!("cli-valid-handout", name));
        return Ok(ExitCode::SUCCESS);
    }
    if scene.worksheet.lesson().assignment.is_some() {
        assignment::key_of(source, &scene, "1")?;
    }
    if !scene.worksheet.is_empty() {
        verify::prepare(&name, &scene)?;
    }
    if let Contents::Bodies(_) = scene.state.contents {
        let mut app = physics::headless_app();
        scene.spawn(app.world_mut());
        warnings::of_traps(app.world_mut());
    }
    let kind = kind_name(scene.kind());
    tell(match &scene.state.contents {
        Contents::Bodies(it) => t!("cli-valid-bodies", name, kind, bodies = it.bodies.len(), links = it.links.len()),
        _ => t!("cli-valid", name, kind),
    });
    Ok(ExitCode::SUCCESS)
}
