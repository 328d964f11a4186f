//! Undo, restart, rewind and recording, driven as the window drives them.

mod document;
mod rewind;
mod undo;

use bevy::{math::DVec2, prelude::*};

use super::{Edit, Edits, History, Scope, apply_edits, refusal::Refusal};
use crate::{
    physics::{
        self, Clock, Id, Ids,
        bodies::{Body, Environment, Grab, Grip, Shape},
    },
    scene::{Scene, prediction::Subject},
    text::Text,
};

const BOX_OF_BALLS: &str = r#"
    format = 1
    kind = "bodies"
    world.walls = [[-2, 0], [2, 4]]
    body = [
        { name = "ball", circle = 0.2, position = [-1, 2], velocity = [3, 1], material = "rubber" },
        { name = "crate", box = [0.5, 0.3], position = [0.8, 1], angle = 0.4 },
        { name = "bob", circle = 0.15, position = [1, 3], material = "steel" },
    ]
    link = [{ name = "rope", kind = "rope", a = "bob", b_at = [0, 3.5] }]
"#;

pub(crate) struct Lab(pub(crate) App);

impl Lab {
    pub(crate) fn new(scene: &Scene) -> Self {
        let mut app = physics::headless_app();
        app.add_plugins((super::plugin, crate::measure::plugin));
        super::open(app.world_mut(), scene.clone());
        Self(app)
    }

    pub(crate) fn box_of_balls() -> Self {
        Self::new(&Scene::parse(BOX_OF_BALLS).unwrap())
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub(crate) fn run(&mut self, steps: u64) {
        (0..steps).for_each(|_| physics::step(self.world()));
    }

    pub(crate) fn ask(&mut self, request: impl FnOnce(&mut Edits)) {
        request(&mut self.world().resource_mut::<Edits>());
        apply_edits(self.world());
        while self.history().target().is_some() {
            apply_edits(self.world());
        }
    }

    pub(crate) fn edit(&mut self, edit: impl Edit) {
        self.ask(|edits| edits.push(edit));
    }

    pub(crate) fn history(&self) -> &History {
        self.0.world().resource()
    }

    pub(crate) fn now(&self) -> u64 {
        self.0.world().resource::<Clock>().steps
    }

    /// The whole state, with every number to the last bit.
    pub(crate) fn state(&mut self) -> String {
        Scene::capture(self.world()).to_text()
    }

    pub(crate) fn id(&mut self, name: &str) -> Option<Id> {
        let mut named = self.world().query::<(&Id, &Name)>();
        named.iter(self.world()).find(|(_, it)| it.as_str() == name).map(|(id, _)| *id)
    }

    pub(crate) fn subject(&mut self, body: &str) -> Subject {
        Subject::Body(self.id(body).unwrap())
    }

    pub(crate) fn body(&mut self, name: &str) -> Body {
        let id = self.id(name).unwrap();
        let world = self.world();
        world.get::<Body>(world.resource::<Ids>().entity(id).unwrap()).unwrap().clone()
    }

    pub(crate) fn gravity(&self) -> f64 {
        -self.0.world().resource::<Environment>().gravity.y
    }
}

struct Change<F>(Scope, F);

impl<F: Fn(&mut World) -> Option<()> + Send + Sync + 'static> Edit for Change<F> {
    fn label(&self) -> Text {
        "Change".into()
    }

    fn scope(&self) -> Scope {
        self.0
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        self.1(world).ok_or(Refusal::Gone)
    }
}

pub(crate) fn gravity(g: f64) -> impl Edit {
    Change(Scope::Build, move |world: &mut World| {
        world.resource_mut::<Environment>().gravity.y = -g;
        Some(())
    })
}

pub(crate) fn mass(id: Id, mass: f64) -> impl Edit {
    Change(Scope::Build, move |world: &mut World| {
        let entity = world.resource::<Ids>().entity(id)?;
        world.get_mut::<Body>(entity)?.mass = Some(mass);
        Some(())
    })
}

pub(crate) fn add_ball(scope: Scope, name: &'static str, x: f64) -> impl Edit {
    Change(scope, move |world: &mut World| {
        world.spawn((Name::new(name), Body::new(Shape::Circle(0.1), DVec2::new(x, 3.8))));
        Some(())
    })
}

fn delete(id: Id) -> impl Edit {
    Change(Scope::Play, move |world: &mut World| {
        let entity = world.resource::<Ids>().entity(id)?;
        world.despawn(entity).then_some(())
    })
}

fn grab(id: Id, target: Option<DVec2>) -> impl Edit {
    Change(Scope::Input, move |world: &mut World| {
        let body = world.resource::<Ids>().entity(id)?;
        world.insert_resource(Grab(target.map(|target| Grip::new(body, DVec2::ZERO, target))));
        Some(())
    })
}
