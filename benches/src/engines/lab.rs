//! Physics Lab through its ECS, as the window and `run` use it.

use bevy::prelude::*;
use physics_lab::physics::{
    self, Compute,
    bodies::{Anchor, Body, Link, LinkKind, Solver, Static},
};

use super::Engine;
use crate::setup::{Part, Setup};

pub struct Lab {
    app: App,
    entities: Vec<Entity>,
}

impl Lab {
    pub fn new(setup: &Setup, threads: usize) -> Self {
        let mut app = physics::headless_app();
        app.insert_resource(Compute::with_threads(threads))
            .insert_resource(setup.environment.clone())
            .insert_resource(setup.materials.clone())
            .insert_resource(setup.settings);
        let spawn = |part: &Part| {
            let mut entity = app.world_mut().spawn((part.body.clone(), part.material));
            if part.is_static {
                entity.insert(Static);
            }
            entity.id()
        };
        let entities: Vec<_> = setup.parts.iter().map(spawn).collect();
        for hinge in &setup.hinges {
            let end = |end: usize| Anchor { body: hinge.parts[end].map(|part| entities[part]), at: hinge.anchors[end] };
            app.world_mut().spawn(Link::new(LinkKind::Hinge { motor: None }, end(0), end(1)));
        }
        Self { entities, app }
    }

    pub fn asleep(&self) -> usize {
        self.app.world().resource::<Solver>().asleep_count()
    }
}

impl Engine for Lab {
    fn step(&mut self) {
        physics::step(self.app.world_mut());
    }

    fn read(&mut self, parts: &mut [Part]) {
        for (part, entity) in parts.iter_mut().zip(&self.entities) {
            part.body = self.app.world().get::<Body>(*entity).expect("no body is despawned").clone();
        }
    }
}
