//! Putting bodies and links into a scene.

use bevy::{platform::collections::HashSet, prelude::*};

use super::{
    checks::{check_material, check_room, check_walls},
    geometry::{bounds, distance_to_body},
    lookup::End,
};
use crate::{
    edit::{
        action::{Edit, Scope},
        refusal::Refusal,
    },
    physics::bodies::{Body, Link, LinkKind, Material, Shape},
    scene::bodies::{body::BodyParts, links, pour::Pour},
    text::{Text, t},
};

/// A pour looks for room in at most this many cells either way, however small its balls are beside its area.
const MOST_CELLS_ACROSS: f64 = 1000.0;

pub(crate) struct AddBody {
    pub(crate) body: Body,
    pub(crate) material: Material,
    pub(crate) fixed: bool,
    /// What cannot move is always built.
    pub(crate) scope: Scope,
}

impl Edit for AddBody {
    fn label(&self) -> Text {
        Text::from(match self.body.shape {
            Shape::Circle(_) => t!("edit-add-ball"),
            Shape::Box(_) if self.fixed => t!("edit-add-platform"),
            Shape::Box(_) => t!("edit-add-box"),
            Shape::Polygon(_) => t!("edit-add-polygon"),
        })
    }

    fn scope(&self) -> Scope {
        if self.fixed { Scope::Build } else { self.scope }
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let parts = BodyParts { body: self.body.clone(), material: self.material, is_static: self.fixed };
        parts.check(false)?;
        check_material(world, parts.material)?;
        check_walls(world, parts.body.position, parts.is_static)?;
        check_room(world, 1, 0)?;
        parts.spawn(world, ());
        Ok(())
    }
}

/// Pours in as many of the balls as fit between the bodies that are there.
pub(crate) struct PourBalls(pub(crate) Pour);

impl Edit for PourBalls {
    fn label(&self) -> Text {
        t!("edit-pour").into()
    }

    fn scope(&self) -> Scope {
        Scope::Play
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let pour = &self.0.narrowed(MOST_CELLS_ACROSS);
        check_room(world, pour.count, 0)?;
        pour.check()?;
        let half_diagonal = pour.cell_side() * std::f64::consts::FRAC_1_SQRT_2;
        let mut taken = HashSet::new();
        for body in world.query::<&Body>().iter(world) {
            let [min, max] = bounds(body);
            let met = pour.cells_within(min, max).filter(|(_, centre)| distance_to_body(body, *centre) < half_diagonal);
            taken.extend(met.map(|(cell, _)| cell));
        }
        let balls: Vec<_> = pour.balls_outside(taken).collect();
        if balls.is_empty() {
            return Err(Refusal::NoRoomToPour);
        }
        world.spawn_batch(balls);
        Ok(())
    }
}

/// Adds a link that is as long as its ends are apart.
pub(crate) struct AddLink {
    pub(crate) kind: LinkKind,
    pub(crate) ends: [End; 2],
}

impl Edit for AddLink {
    fn label(&self) -> Text {
        t!("edit-add-link").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let mut link = Link::new(self.kind, self.ends[0].anchor(world)?, self.ends[1].anchor(world)?);
        let link_type = links::type_of(&link.kind);
        // As in scene files, the world is the second end.
        if link.a.body.is_none() {
            std::mem::swap(&mut link.a, &mut link.b);
            link_type.set_wheels(&mut link.kind, link_type.wheels(&self.kind).into_iter().rev());
        }
        if link.a.body.is_none() {
            return Err(Refusal::LinkWithoutBody);
        } else if link.a.body == link.b.body {
            return Err(Refusal::LinkToItself);
        }
        let span = link.span(link.a.point(world), link.b.point(world));
        link_type.set_length(&mut link.kind, span);
        link = link.at_ease([link.a, link.b].map(|end| (end.point(world), end.angle(world))));
        links::check(&link)?;
        check_room(world, 0, 1)?;
        world.spawn(link);
        Ok(())
    }
}
