//! Puts copies of a group into a scene, and carries one between scenes as the text of a scene file.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{math::DVec2, prelude::*};

use super::{
    checks::{check_room, check_room_for_parts, check_walls, has_run},
    group::Group,
    lookup::find,
    mapping::Mapping,
    names::{CopyNames, rename_in},
};
use crate::{
    edit::{action::Edit, draft::replica, parameters::restart_drives, refusal::Refusal, selection::Selection},
    physics::{
        Id, SceneKind,
        bodies::{Anchor, Body, Link, LinkKind, Material, Part},
    },
    scene::{
        Scene,
        bodies::{body::BodyParts, links, parts::kind_of},
        prediction::Subject,
    },
    text::{Phrase, Text, t},
};

pub(crate) struct Paste {
    pub(crate) group: Arc<Group>,
    pub(crate) shift: DVec2,
    pub(crate) label: Phrase,
    /// Whether the copy becomes the selection.
    pub(crate) is_selected: bool,
}

impl Edit for Paste {
    fn label(&self) -> Text {
        self.label.into()
    }

    fn selects_what_it_makes(&self) -> bool {
        self.is_selected
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        Copier::new(world, &self.group, 1)?.spawn(world, self.shift).map(drop)
    }
}

/// Sets copies in a row beside the group that they are of.
pub(crate) struct Repeat {
    pub(crate) group: Arc<Group>,
    pub(crate) copies: u32,
    /// From each to the next.
    pub(crate) step: DVec2,
    /// Each is hinged to the one before it, like the planks of a bridge.
    pub(crate) is_hinged: bool,
}

impl Edit for Repeat {
    fn label(&self) -> Text {
        t!("edit-repeat").into()
    }

    fn selects_what_it_makes(&self) -> bool {
        false
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let mut copier = Copier::new(world, &self.group, self.copies as usize)?;
        check_room(world, 0, if self.is_hinged { self.copies as usize } else { 0 })?;
        let first = self.group.bodies().next().filter(|_| self.is_hinged);
        let mut last = first.and_then(|(id, _)| Some(find::<Body>(world, id)?.0));
        for count in 1..=self.copies {
            let copies = copier.spawn(world, self.step * f64::from(count))?;
            let Some((before, (id, parts))) = last.zip(first) else { continue };
            let half = parts.body.to_local(parts.body.position + self.step / 2.0);
            world.spawn(Link::new(
                LinkKind::Hinge { motor: None },
                Anchor::on(copies[&id], -half),
                Anchor::on(before, half),
            ));
            last = Some(copies[&id]);
        }
        Ok(())
    }
}

struct Copier<'a> {
    group: &'a Group,
    materials: BTreeMap<Material, Material>,
    names: CopyNames,
}

impl<'a> Copier<'a> {
    fn new(world: &mut World, group: &'a Group, copies: usize) -> Result<Self, Refusal> {
        let links = group.links.iter().filter(|link| link.is_own);
        check_room(world, copies * group.bodies.len(), copies * links.clone().count())?;
        check_room_for_parts(world, copies * group.parts.len())?;
        let own = group
            .bodies
            .iter()
            .map(|it| &it.1)
            .chain(links.map(|it| &it.name))
            .chain(group.parts.iter().map(|it| &it.1));
        Ok(Self { group, names: CopyNames::new(world, own), materials: group.supplies.provide(world)? })
    }

    /// Gives the copy of each thing.
    fn spawn(&mut self, world: &mut World, shift: DVec2) -> Result<BTreeMap<Id, Entity>, Refusal> {
        let (group, mapping) = (self.group, Mapping::shifting(shift));
        let (mut copies, mut renamed) = (BTreeMap::new(), Vec::new());
        let mut name = |list: &'static str, old: &'a Name| {
            let new = self.names.for_copy_of(old, list);
            renamed.extend((new != *old).then(|| (list, old, new.clone())));
            new
        };
        for (id, old, parts) in &group.bodies {
            let body = mapping.body(&parts.body, &parts.body)?;
            let parts = BodyParts { body, material: self.materials[&parts.material], ..*parts };
            parts.check(has_run(world))?;
            check_walls(world, parts.body.position, parts.is_static)?;
            copies.insert(*id, parts.spawn(world, name("body", old)));
        }
        // Links and parts name each other, so all get their ids first.
        let links = || group.links.iter().filter(|link| link.is_own);
        let others = links()
            .map(|it| (it.id, "link", &it.name))
            .chain(group.parts.iter().map(|it| (it.0, kind_of(&it.2).1.key, &it.1)));
        for (id, list, old) in others {
            copies.insert(id, world.spawn((Id::default(), name(list, old))).id());
        }
        let ids: BTreeMap<Id, Id> =
            copies.iter().filter_map(|(id, copy)| Some((*id, *world.get::<Id>(*copy)?))).collect();
        let filled = links().map(|held| {
            let link = held.mapped(world, &mapping, &|id| copies.get(&id).copied())?.renumbered(|track| ids[&track]);
            Ok((copies[&held.id], links::check(&link).map(|()| link)?))
        });
        let filled = filled
            .collect::<Result<Vec<_>, Refusal>>()
            .inspect_err(|_| copies.values().for_each(|it| _ = world.try_despawn(*it)))?;
        for (entity, link) in filled {
            world.entity_mut(entity).insert(link);
        }
        for (id, _, part) in &group.parts {
            let Some(mut part) = mapping.part(part.clone()).renumbered(|id| ids.get(&id).copied()) else { continue };
            renamed.iter().for_each(|(list, old, new)| rename_in(&mut part, list, old, new));
            if let Part::Track(track) = &mut part {
                track.material = self.materials[&track.material];
            }
            part.put_on(&mut world.entity_mut(copies[id]));
            restart_drives(world);
        }
        Ok(copies)
    }
}

impl Group {
    /// Everything in a scene, if that is one of rigid bodies and holds anything.
    pub(crate) fn of_scene(scene: &Scene) -> Option<Self> {
        let world = &mut Some(replica()).filter(|_| scene.kind() == SceneKind::Bodies)?;
        scene.state.spawn(world);
        let all = world.query_filtered::<EntityRef, With<Id>>().iter(world).filter_map(Subject::of).collect();
        Self::whole(world, &Selection(all))
    }

    /// A scene that holds only this. It fails where a file could not hold the group as its start.
    pub(crate) fn to_scene(&self) -> Result<Scene, Refusal> {
        let world = &mut replica();
        world.insert_resource(self.supplies.materials.clone());
        Copier::new(world, self, 1)?.spawn(world, DVec2::ZERO)?;
        let mut scene = Scene::capture(world);
        scene.description.paused = true;
        Ok(scene)
    }

    /// The names of its materials and parameters to which a world gives other values.
    pub(crate) fn differences(&self, world: &World) -> Vec<Text> {
        self.supplies.differing(world)
    }
}
