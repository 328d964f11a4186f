//! Putting bodies and links into a scene.

use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    math::DVec2,
    platform::collections::HashSet,
    prelude::*,
};

use super::{
    body_field::{check_position, check_shape},
    bounds, check_vector, distance_to_body,
    link_field::{check_link, length_mut},
    names::{name_bodies, name_links},
    present, require,
};
use crate::{
    edit::{Edit, Scope, Selection},
    physics::{
        Id,
        bodies::{Anchor, Body, Link, LinkKind, MAX_BODIES, Material, Shape, Static},
    },
    scene::{bodies::MAX_LINKS, pour::Pour, prediction::Subject, rules},
};

/// A pour looks for room in at most this many cells either way, however small its balls are beside its area.
const MOST_CELLS_ACROSS: f64 = 1000.0;

fn check_room(world: &mut World, more: usize) -> Result<(), String> {
    let present = world.query_filtered::<(), With<Body>>().iter(world).len();
    if present + more > MAX_BODIES {
        return Err(format!(
            "A scene holds at most {MAX_BODIES} bodies, and this one has {present}; delete some first."
        ));
    }
    Ok(())
}

fn check_room_for_links(world: &mut World, more: usize) -> Result<(), String> {
    if world.query_filtered::<(), With<Link>>().iter(world).len() + more > MAX_LINKS {
        return Err(format!("A scene holds at most {MAX_LINKS} links; delete some first."));
    }
    Ok(())
}

fn spawn_body(world: &mut World, body: Body, material: Material, fixed: bool) -> Entity {
    let mut entity = world.spawn((body, material));
    if fixed {
        entity.insert(Static);
    }
    entity.id()
}

fn select(world: &mut World, made: &[Entity], subject: fn(Id) -> Subject) {
    let subjects = made.iter().filter_map(|entity| world.get::<Id>(*entity)).map(|id| subject(*id)).collect();
    world.insert_resource(Selection(subjects));
}

/// Adds one body and names it after its shape. Unless it is only played with, it is also selected.
pub(crate) struct AddBody {
    pub(crate) body: Body,
    pub(crate) material: Material,
    pub(crate) fixed: bool,
    pub(crate) scope: Scope,
}

impl Edit for AddBody {
    fn label(&self) -> &'static str {
        match self.body.shape {
            Shape::Circle(_) => "Add ball",
            Shape::Box(_) if self.fixed => "Add platform",
            Shape::Box(_) => "Add box",
            Shape::Polygon(_) => "Add polygon",
        }
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        check_shape(&self.body.shape)?;
        check_position(world, self.body.position, self.fixed)?;
        check_vector("The velocity", rules::VELOCITY, self.body.velocity)?;
        check_room(world, 1)?;
        let entity = spawn_body(world, self.body.clone(), self.material, self.fixed);
        name_bodies(world, &[entity]);
        if self.scope != Scope::Play {
            select(world, &[entity], Subject::Body);
        }
        Ok(())
    }
}

/// Pours in as many of the balls as fit between the bodies that are there.
pub(crate) struct PourBalls(pub(crate) Pour);

impl Edit for PourBalls {
    fn label(&self) -> &'static str {
        "Pour balls"
    }

    fn scope(&self) -> Scope {
        Scope::Play
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        let pour = &self.0.narrowed(MOST_CELLS_ACROSS);
        check_room(world, pour.count)?;
        pour.check().map_err(|remedy| format!("Cannot pour: {remedy}."))?;
        let half_diagonal = pour.cell_side() * std::f64::consts::FRAC_1_SQRT_2;
        let mut taken = HashSet::new();
        for body in world.query::<&Body>().iter(world) {
            let [min, max] = bounds(body);
            let met = pour.cells_within(min, max).filter(|(_, centre)| distance_to_body(body, *centre) < half_diagonal);
            taken.extend(met.map(|(cell, _)| cell));
        }
        let balls: Vec<_> = pour.balls_outside(taken).collect();
        if balls.is_empty() {
            return Err("There is no room for more balls in view; zoom out or make them smaller.".to_owned());
        }
        let made: Vec<Entity> = world.spawn_batch(balls).collect();
        name_bodies(world, &made);
        Ok(())
    }
}

/// An [`Anchor`] that names its body by id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct End {
    /// `None` is the world.
    pub(crate) body: Option<Id>,
    /// A point in that body's frame, or a world point.
    pub(crate) at: DVec2,
}

impl End {
    pub(crate) fn anchor(&self, world: &World) -> Result<Anchor, String> {
        let body = self.body.map(|id| require::<Body>(world, id)).transpose()?;
        Ok(Anchor { body: body.map(|(entity, _)| entity), at: self.at })
    }
}

/// Adds a link that is as long as its ends are apart.
pub(crate) struct AddLink {
    pub(crate) kind: LinkKind,
    pub(crate) ends: [End; 2],
}

impl Edit for AddLink {
    fn label(&self) -> &'static str {
        "Add link"
    }

    /// A link fits only the poses in which it was drawn, so those become the start.
    fn scope(&self) -> Scope {
        Scope::Build
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        let mut link = Link::new(self.kind, self.ends[0].anchor(world)?, self.ends[1].anchor(world)?);
        // As in scene files, the world is the second end.
        if link.a.body.is_none() {
            std::mem::swap(&mut link.a, &mut link.b);
            if let LinkKind::Pulley { a_over, b_over, .. } = &mut link.kind {
                std::mem::swap(a_over, b_over);
            }
        }
        let span = link.span(link.a.point(world), link.b.point(world));
        if let Some(length) = length_mut(&mut link.kind) {
            *length = span;
        }
        if link.a.body.is_none() {
            return Err("A link needs a body at one end at least: start or finish on one.".to_owned());
        }
        if link.a.body == link.b.body {
            return Err("Both ends are on the same body: finish on another body or on the background.".to_owned());
        }
        check_link(&link)?;
        check_room_for_links(world, 1)?;
        let entity = world.spawn(link).id();
        name_links(world, &[entity]);
        select(world, &[entity], Subject::Link);
        Ok(())
    }
}

/// Copies bodies, with their links to each other and to the world.
pub(crate) struct Duplicate {
    pub(crate) ids: Vec<Id>,
    pub(crate) offset: DVec2,
}

impl Edit for Duplicate {
    fn label(&self) -> &'static str {
        "Duplicate"
    }

    fn scope(&self) -> Scope {
        Scope::Setting
    }

    fn apply(&self, world: &mut World) -> Result<(), String> {
        let mut originals = Vec::new();
        for (entity, body) in present(world, &self.ids) {
            let (position, fixed) = (body.position + self.offset, world.get::<Static>(entity).is_some());
            check_position(world, position, fixed)?;
            originals.push((entity, Body { position, ..body.clone() }, fixed));
        }
        if originals.is_empty() {
            return Err("Select a body to duplicate; its links come with it.".to_owned());
        }
        check_room(world, originals.len())?;
        let copied: EntityHashSet = originals.iter().map(|(entity, ..)| *entity).collect();
        let is_copied = |end: Anchor| end.body.is_none_or(|body| copied.contains(&body));
        let mut links = world.query::<(&Id, &Link)>();
        let links = links.iter(world).sort::<&Id>().map(|(_, link)| *link);
        let links: Vec<Link> = links.filter(|link| is_copied(link.a) && is_copied(link.b)).collect();
        check_room_for_links(world, links.len())?;

        let (mut copies, mut bodies) = (EntityHashMap::new(), Vec::new());
        for (original, body, fixed) in originals {
            let material = world.get::<Material>(original).copied().unwrap_or_default();
            let copy = spawn_body(world, body, material, fixed);
            copies.insert(original, copy);
            bodies.push(copy);
        }
        let links: Vec<Entity> = links.iter().map(|link| world.spawn(self.copy_link(link, &copies)).id()).collect();
        name_bodies(world, &bodies);
        name_links(world, &links);
        select(world, &bodies, Subject::Body);
        Ok(())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.ids.as_slice())
    }
}

impl Duplicate {
    fn copy_link(&self, link: &Link, copies: &EntityHashMap<Entity>) -> Link {
        let copy = |end: Anchor| match end.body {
            Some(body) => Anchor::on(copies[&body], end.at),
            None => Anchor::world(end.at + self.offset),
        };
        let mut kind = link.kind;
        if let LinkKind::Pulley { a_over, b_over, .. } = &mut kind {
            *a_over += self.offset;
            *b_over += self.offset;
        }
        Link::new(kind, copy(link.a), copy(link.b))
    }
}
