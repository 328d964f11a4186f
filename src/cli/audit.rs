//! `physics-lab audit`: how far a run can be trusted.

use std::process::ExitCode;

use super::{
    failure::{Failure, print},
    progress::progress_bar,
    source::Simulation,
    warnings,
};
use crate::{
    measure::{audit::Audit, subject_label, theory::percent},
    physics::{Clock, SceneKind},
    text::{self, amount, t},
};

pub(super) fn audit(simulation: &Simulation) -> Result<ExitCode, Failure> {
    let scene = simulation.source.load()?;
    if scene.kind() != SceneKind::Bodies {
        return Err(Failure::Input(t!("cli-audit-needs-bodies").into()));
    }
    let mut audit = Audit::new(&scene);
    warnings::of_traps(audit.run.world_mut());
    let steps = simulation.steps(*audit.run.world().resource::<Clock>());
    for _ in progress_bar(steps).wrap_iter(0..steps) {
        audit.step().map_err(|fault| Failure::stopped(audit.run_seconds(), fault))?;
    }
    audit.balance.read(audit.run.world_mut());

    let (world, joules) = (audit.run.world(), |energy: f64| amount(text::digits(energy, 3), "J"));
    let ((imbalance, share), warning) = (audit.balance.worst(world), audit.balance.warning(world));
    print(t!(
        "audit-imbalance",
        energy = joules(imbalance),
        share = percent(share),
        scale = joules(audit.balance.scale)
    ))?;
    if let Some(warning) = &warning {
        print(warning.clone())?;
    }
    let time = |seconds: f64| amount(text::digits(seconds, 4), "s");
    print(match audit.parting {
        Some((seconds, body)) => t!("audit-parts", time = time(seconds), name = subject_label(world, body)),
        None => t!("audit-agrees", time = time(audit.run_seconds())),
    })?;
    Ok(if warning.is_none() && audit.parting.is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
