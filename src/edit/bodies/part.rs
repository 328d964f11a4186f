//! The edits of forces, drives, events, markers, tracks and fluids.

use bevy::prelude::*;

use super::{
    checks::{check_material, check_room_for_parts},
    lookup::{owner, require},
};
use crate::{
    edit::{
        action::Edit,
        parameters::restart_drives,
        refusal::Refusal,
        set::{Change, Target},
    },
    physics::{
        Id, Ids,
        bodies::{Body, Drive, Part, Static},
    },
    scene::{bodies::parts::kind_of, change_by_event, property},
    text::{Text, t},
};

fn put(world: &mut World, entity: Option<Entity>, part: &Part) -> Result<(), Refusal> {
    property::check(kind_of(part).1.properties, part, false)?;
    if let Part::Track(track) = part {
        check_material(world, track.material)?;
    }
    let entity = entity.unwrap_or_else(|| world.spawn_empty().id());
    part.put_on(&mut world.entity_mut(entity));
    restart_drives(world);
    Ok(())
}

pub(crate) struct AddPart(pub(crate) Part);

impl Edit for AddPart {
    fn label(&self) -> Text {
        t!("edit-add-part").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let bodies =
            self.0.bodies().iter().map(|id| Ok(require::<Body>(world, *id)?.0)).collect::<Result<Vec<_>, Refusal>>()?;
        check_room_for_parts(world, 1)?;
        if let Part::Drive(new) = &self.0
            && (world.get::<Static>(bodies[0]).is_some()
                || world.query::<&Drive>().iter(world).any(|old| old.body == new.body))
        {
            return Err(Refusal::CannotBeDriven);
        }
        put(world, None, &self.0)
    }
}

#[derive(Clone)]
pub(crate) struct OnePart(pub(crate) Id);

impl Target for OnePart {
    type Item = Part;

    fn item(&self, world: &mut World) -> Option<Part> {
        Part::of(world.entity(world.resource::<Ids>().entity(self.0)?))
    }

    fn owner(&self, world: &World) -> Option<String> {
        let part = Part::of(world.entity(world.resource::<Ids>().entity(self.0)?))?;
        owner(world, kind_of(&part).1.key, self.0)
    }

    fn change(&self, world: &mut World, change: Change<Part>) -> Result<(), Refusal> {
        let mut part = self.item(world).ok_or(Refusal::Gone)?;
        change(&mut part)?;
        put(world, world.resource::<Ids>().entity(self.0), &part)
    }
}

/// What a part says about other things.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reference {
    /// The bodies of a force, or what an event removes, parted by commas.
    Names,
    /// What an event sets, parted by semicolons.
    Assignments,
}

pub(crate) struct Refer {
    pub(crate) part: Id,
    pub(crate) reference: Reference,
    pub(crate) text: String,
}

impl Edit for Refer {
    fn label(&self) -> Text {
        t!("edit-change-part").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let mut part = OnePart(self.part).item(world).ok_or(Refusal::Gone)?;
        let items = |sign: char| self.text.split(sign).map(str::trim).filter(|item| !item.is_empty());
        let (mut named, needs_body) = (world.query::<(&Id, &Name, Has<Body>)>(), matches!(part, Part::Force(_)));
        let find = |name: &str| {
            let found =
                named.iter(world).filter(|(_, other, is_body)| other.as_str() == name && (*is_body || !needs_body));
            found.map(|(id, ..)| *id).max().ok_or_else(|| Refusal::UnknownName { name: name.to_owned() })
        };
        match (&mut part, self.reference) {
            (Part::Event(event), Reference::Assignments) => {
                event.changes.assignments = items(';').map(str::to_owned).collect();
                event.changes.make = Some(change_by_event);
            }
            (Part::Event(event), _) => event.remove = items(',').map(find).collect::<Result<_, _>>()?,
            (Part::Force(force), _) if items(',').next().is_some() => {
                force.on = items(',').map(find).collect::<Result<_, _>>()?
            }
            _ => return Err(Refusal::UnknownName { name: self.text.clone() }),
        }
        put(world, world.resource::<Ids>().entity(self.part), &part)
    }
}
