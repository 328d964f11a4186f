//! The edits in a headless app, queued as the window queues them.

mod arranging;
mod building;
mod document;
mod playing;
mod tutorials;

use std::sync::Arc;

use bevy::{math::DVec2, prelude::*};

use super::*;
use crate::{
    edit::{self, Edit, Edits, Notices, Scope, Selection, Set, Target},
    physics::{
        self, Clock, Id,
        bodies::{Body, Link, LinkKind, Material, Shape},
    },
    scene::{
        Scene,
        bodies::{body, links, materials, solver, world},
        prediction::Subject,
        property::{
            Properties,
            Value::{self, *},
        },
    },
};

struct Lab(World);

impl Lab {
    fn open(name: &str) -> Self {
        Self::with(&Scene::load(name).unwrap())
    }

    fn with(scene: &Scene) -> Self {
        let mut app = physics::headless_app();
        app.add_plugins((edit::plugin, crate::measure::plugin));
        let mut world = std::mem::take(app.world_mut());
        edit::open(&mut world, scene.clone());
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
        self.edit(AddBody { body, material: Material::WOOD, fixed, scope: Scope::Build });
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

    fn set(&mut self, id: Id, key: &str, value: Value) {
        self.edit(set(Bodies(vec![id]), body::PROPERTIES, key, value));
    }

    fn set_length(&self, id: Id, length: f64) -> Set<OneLink> {
        set(OneLink(id), links::type_of(&self.get::<Link>(id).kind).properties, "length", Number(length))
    }

    fn shift(&self, id: Id, to: [f64; 2]) -> Place {
        Place::at(id, to.into())
    }

    fn group(&self, bodies: &[Id]) -> Arc<Group> {
        Arc::new(Group::whole(&self.0, &Selection(bodies.iter().copied().map(Subject::Body).collect())).unwrap())
    }

    fn copy(&self, bodies: &[Id], shift: DVec2) -> Paste {
        Paste { group: self.group(bodies), shift, label: crate::text::t!("edit-paste"), is_selected: true }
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

fn set<T: Target>(target: T, properties: Properties<T::Item>, key: &str, value: Value) -> Set<T> {
    Set::new(target, *properties.iter().copied().flatten().find(|property| property.key == key).unwrap(), value)
}

fn set_world(key: &str, value: Value) -> Set<Surroundings> {
    set(Surroundings, world::PROPERTIES, key, value)
}

fn set_friction(pair: [Material; 2], friction: f64) -> Set<MaterialPair> {
    set(MaterialPair(pair), materials::PAIR_PROPERTIES, "friction", Number(friction))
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
