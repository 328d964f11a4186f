//! The edits in a headless app, queued as the window queues them.

mod building;
mod playing;
mod tutorials;

use bevy::{math::DVec2, prelude::*};

use super::*;
use crate::{
    edit::{self, Edit, Edits, Notices, Scope, Selection},
    physics::{
        self, Clock,
        bodies::{LinkKind, Material, Shape},
    },
    scene::Scene,
};

struct Lab(World);

impl Lab {
    fn open(name: &str) -> Self {
        Self::with(&Scene::load(name).unwrap())
    }

    fn with(scene: &Scene) -> Self {
        let mut app = physics::headless_app();
        app.add_plugins(edit::plugin);
        let mut world = std::mem::take(app.world_mut());
        scene.spawn(&mut world);
        edit::start::scene_loaded(&mut world);
        Self(world)
    }

    fn ask(&mut self, request: impl FnOnce(&mut Edits)) {
        request(&mut self.0.resource_mut::<Edits>());
        self.0.run_schedule(PreUpdate);
    }

    /// The message, if it is refused.
    fn attempt(&mut self, edit: impl Edit) -> Option<String> {
        self.ask(|edits| edits.push(edit));
        self.0.resource_mut::<Notices>().0.pop().map(|it| it.to_string())
    }

    fn edit(&mut self, edit: impl Edit) {
        assert_eq!(self.attempt(edit), None);
    }

    fn add(&mut self, shape: Shape, position: [f64; 2], fixed: bool) -> Id {
        let body = Body::new(shape, position.into());
        self.edit(AddBody { body, material: Material::WOOD, fixed, scope: Scope::Setting });
        self.0.resource::<Selection>().bodies().next().unwrap()
    }

    fn ball(&mut self, position: [f64; 2]) -> Id {
        self.add(Shape::Circle(0.25), position, false)
    }

    /// A platform whose top is at y = 0.
    fn floor(&mut self) -> Id {
        self.add(Shape::Box(DVec2::new(200.0, 1.0)), [0.0, -0.5], true)
    }

    fn link(&mut self, kind: LinkKind, ends: [End; 2]) -> Id {
        self.edit(AddLink { kind, ends });
        self.0.resource::<Selection>().links().next().unwrap()
    }

    fn rod(&mut self, ends: [End; 2]) -> Id {
        self.link(LinkKind::Rod { length: 0.0 }, ends)
    }

    fn set(&mut self, id: Id, field: BodyField) {
        self.edit(SetBody { ids: vec![id], field });
    }

    fn run(&mut self, seconds: f64) {
        self.0.run_schedule(PreUpdate);
        for _ in 0..self.0.resource::<Clock>().steps_in(seconds) {
            physics::step(&mut self.0);
        }
    }

    fn get<C: Component + Clone>(&self, id: Id) -> C {
        find::<C>(&self.0, id).unwrap().1.clone()
    }

    fn body(&self, id: Id) -> Body {
        self.get(id)
    }

    fn count<C: Component>(&mut self) -> usize {
        self.0.query::<&C>().iter(&self.0).count()
    }

    fn text(&mut self) -> String {
        Scene::capture(&mut self.0).to_text()
    }
}

fn centre_of(body: Id) -> End {
    End { body: Some(body), at: DVec2::ZERO }
}

fn background(at: [f64; 2]) -> End {
    End { body: None, at: at.into() }
}

#[track_caller]
fn assert_near(actual: DVec2, expected: [f64; 2], tolerance: f64) {
    assert!(actual.distance(expected.into()) <= tolerance, "{actual} is not within {tolerance} of {expected:?}");
}
