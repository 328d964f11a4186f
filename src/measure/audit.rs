//! How long a run can be trusted: it is made twice, the second time with a quarter of the step.

use bevy::{math::DVec3, prelude::*};

use super::{
    balance::{Balance, FINER, TOLERANCE},
    fault::fault,
};
use crate::{
    physics::{
        self, Clock, Id,
        bodies::{Body, SolverSettings, Static},
    },
    scene::{Scene, prediction::Subject},
    text::Text,
};

pub(crate) struct Audit {
    pub(crate) run: App,
    pub(crate) balance: Balance,
    /// Dropped once the two have parted.
    finer: Option<App>,
    paths: Vec<Path>,
    /// The last time at which the runs agreed, and the body that was then off.
    pub(crate) parting: Option<(f64, Subject)>,
}

/// A moving body in both runs.
struct Path {
    id: Id,
    entities: [Entity; 2],
    radius: f64,
    start: DVec3,
    /// The farthest that any part of it has been from its start, and at least its radius.
    reach: f64,
}

impl Audit {
    pub(crate) fn new(scene: &Scene) -> Self {
        let [mut run, mut finer] = [(); 2].map(|()| {
            let mut app = physics::headless_app();
            scene.spawn(app.world_mut());
            app
        });
        finer.world_mut().resource_mut::<SolverSettings>().substeps *= FINER;
        let [bodies, finer_bodies] = [&mut run, &mut finer].map(|app| {
            let mut query = app.world_mut().query_filtered::<(&Id, Entity, &Body), Without<Static>>();
            query
                .iter(app.world())
                .sort::<&Id>()
                .map(|(id, entity, body)| (*id, entity, body.clone()))
                .collect::<Vec<_>>()
        });
        let paths = bodies.into_iter().zip(finer_bodies).map(|((id, entity, body), (_, other, _))| {
            let radius = body.shape.bounding_radius();
            Path { id, entities: [entity, other], radius, start: pose(&body), reach: radius }
        });
        Self { run, balance: Balance::default(), finer: Some(finer), paths: paths.collect(), parting: None }
    }

    /// Fails with the fault that stops the run.
    pub(crate) fn step(&mut self) -> Result<(), Text> {
        let (before, world) = (self.run_seconds(), self.run.world_mut());
        physics::step(world);
        fault(world).map_or(Ok(()), Err)?;
        self.balance.follow(world);
        let Some(finer) = self.finer.as_mut().map(App::world_mut) else { return Ok(()) };
        physics::step(finer);
        let worlds = [&*world, &*finer];
        let agrees = |path: &mut Path| {
            let [one, other] = [0, 1].map(|run| worlds[run].get(path.entities[run]).map_or(DVec3::NAN, pose));
            let apart = |offset: DVec3| offset.truncate().length() + offset.z.abs() * path.radius;
            let (off, moved) = (apart(one - other), apart(other - path.start));
            path.reach = path.reach.max(moved);
            // An event may have removed it from both.
            off <= TOLERANCE * path.reach || one.is_nan() && other.is_nan()
        };
        if let Some(index) = self.paths.iter_mut().map(agrees).position(|agrees| !agrees) {
            (self.parting, self.finer) = (Some((before, Subject::Body(self.paths[index].id))), None);
        }
        Ok(())
    }

    pub(crate) fn run_seconds(&self) -> f64 {
        self.run.world().resource::<Clock>().seconds()
    }
}

fn pose(body: &Body) -> DVec3 {
    body.position.extend(body.angle)
}
