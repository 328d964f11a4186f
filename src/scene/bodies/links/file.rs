//! What all kinds of link share in a file: the name, the kind and the two ends.

use std::collections::HashMap;

use bevy::{ecs::entity::EntityHashMap, math::DVec2, prelude::*};

use super::{
    kinds::{TYPES, type_of},
    link_type::{Hold, LinkType},
};
use crate::{
    physics::bodies::{Anchor, Link, LinkKind},
    scene::{
        Result, Table, Writer,
        bodies::body::NamedBody,
        error::{shorten, suggest},
        invalid::Invalid,
        property::{self, Context},
        rules::{self, Rule},
    },
    text::{Text, t},
};

const COMMON_KEYS: &[&str] = &["name", "kind", "a", "b", "a_at", "b_at"];
/// A pin that is given in the world's frame may lie anywhere in the frame of a body that is far away.
const SAVED_PIN: Rule = rules::POSITION.after_a_run();

/// The keys of all kinds.
pub(in crate::scene) fn keys() -> Vec<&'static str> {
    let mut keys = COMMON_KEYS.to_vec();
    for key in TYPES.into_iter().flat_map(own_keys) {
        keys.extend((!keys.contains(&key)).then_some(key));
    }
    keys
}

fn own_keys(link_type: &LinkType) -> Vec<&'static str> {
    property::keys(if link_type.hold == Hold::Pinned { &["at"] } else { &[] }, link_type.properties)
}

/// Whether a file could hold a link.
pub(crate) fn check(link: &Link) -> std::result::Result<(), Invalid> {
    let link_type = type_of(&link.kind);
    let rule = if link_type.hold == Hold::Pinned { SAVED_PIN } else { rules::POSITION };
    if ![link.a, link.b].iter().flat_map(|end| end.at.to_array()).all(|coordinate| rule.allows(coordinate)) {
        return Err(Invalid::out_of_range(t!("link-end"), rule));
    }
    property::check(link_type.properties, &link.kind, false)
}

#[derive(Clone)]
pub(crate) struct NamedLink {
    pub(crate) name: String,
    kind: LinkKind,
    ends: [End; 2],
}

/// An [`Anchor`] whose body is a place in the scene's list.
#[derive(Clone, Copy)]
struct End {
    body: Option<usize>,
    at: DVec2,
}

/// Finds bodies by name.
pub(in crate::scene) struct Directory<'a> {
    bodies: &'a [NamedBody],
    indices: HashMap<&'a str, usize>,
    /// For each of [`TYPES`], the keys that only other kinds take.
    foreign_keys: [Vec<&'static str>; TYPES.len()],
}

impl<'a> Directory<'a> {
    pub(in crate::scene) fn new(bodies: &'a [NamedBody]) -> Self {
        let indices = bodies.iter().enumerate().map(|(index, body)| (body.name.as_str(), index)).collect();
        let foreign =
            |own: Vec<_>| keys().into_iter().skip(COMMON_KEYS.len()).filter(|key| !own.contains(key)).collect();
        Self { bodies, indices, foreign_keys: TYPES.map(own_keys).map(foreign) }
    }

    fn read_type(&self, table: &Table) -> Result<&'static LinkType> {
        let options: [_; TYPES.len()] = std::array::from_fn(|index| (TYPES[index].key, index));
        let index = table.choice("kind", &options)?.unwrap_or(0);
        let Some(key) = self.foreign_keys[index].iter().find(|key| table.has(key)) else { return Ok(TYPES[index]) };
        let owners = TYPES.into_iter().filter(|other| own_keys(other).contains(key)).map(|owner| owner.key.into());
        Err(table.error(key, t!("scene-foreign-link-key", kinds = Text::Joined(owners.collect(), "/"))))
    }

    fn read_end(&self, table: &Table, [key, at_key]: [&str; 2], rule: Rule) -> Result<End> {
        let find = |name: &str| {
            self.indices.get(name).copied().ok_or_else(|| {
                let remedy = match name.to_lowercase().as_str() {
                    "world" | "" => t!("scene-end-on-world", key),
                    _ => suggest(name, self.bodies.iter().map(|body| body.name.as_str())),
                };
                table.error(key, t!("scene-unknown-body", name = shorten(name), remedy))
            })
        };
        let body = table.text(key)?.map(find).transpose()?;
        Ok(End { body, at: table.vec2(at_key, rule)?.unwrap_or_default() })
    }

    fn point(&self, end: End) -> DVec2 {
        end.body.map_or(end.at, |index| self.bodies[index].parts.body.to_world(end.at))
    }

    fn moved_to(&self, end: End, point: DVec2) -> End {
        End { at: end.body.map_or(point, |index| self.bodies[index].parts.body.to_local(point)), ..end }
    }

    /// A pin is at `at`, or at the one end that is given. A saved one gives both, to the last bit.
    fn pin(&self, table: &Table, [a, b]: [End; 2]) -> Result<[End; 2]> {
        let given = [table.one_of(&["at", "a_at"])?, table.one_of(&["at", "b_at"])?];
        Ok(match (table.vec2("at", rules::POSITION)?, given) {
            (_, [Some("a_at"), Some("b_at")]) => [a, b],
            (Some(pin), [Some("at"), Some("at")]) => [self.moved_to(a, pin), self.moved_to(b, pin)],
            (_, [_, Some("b_at")]) => [self.moved_to(a, self.point(b)), b],
            _ => [a, self.moved_to(b, self.point(a))],
        })
    }
}

impl NamedLink {
    pub(in crate::scene) fn read(table: &Table, name: String, bodies: &Directory) -> Result<Self> {
        let link_type = bodies.read_type(table)?;
        let is_pinned = link_type.hold == Hold::Pinned;
        let rule = if is_pinned && table.has("a_at") && table.has("b_at") { SAVED_PIN } else { rules::POSITION };
        let mut ends = [bodies.read_end(table, ["a", "a_at"], rule)?, bodies.read_end(table, ["b", "b_at"], rule)?];
        match ends.map(|end| end.body) {
            [None, None] => return Err(table.error("a", t!("scene-link-without-body"))),
            [a, b] if a == b => return Err(table.error("b", t!("scene-link-to-itself"))),
            _ if is_pinned => ends = bodies.pin(table, ends)?,
            _ => {}
        }
        let mut kind = property::read(table, link_type.properties, (link_type.blank)(table)?, Context::default())?;
        if let Some(length) = link_type.length_property().filter(|length| !table.has(length.key)) {
            let [a, b] = ends.map(|end| bodies.point(end));
            let span = Link::new(kind, Anchor::world(a), Anchor::world(b)).span(a, b);
            if let Some(rule) = length.rule(false).filter(|rule| !rule.allows(span)) {
                return Err(table.error(length.key, t!("scene-bad-span", min = rule.lowest(), max = rule.highest())));
            }
            link_type.set_length(&mut kind, span);
        }
        Ok(Self { name, kind, ends })
    }

    pub(in crate::scene) fn write(&self, bodies: &[NamedBody], out: &mut Writer) {
        let link_type = type_of(&self.kind);
        out.item("link");
        out.put("name", &self.name);
        out.put("kind", link_type.key);
        for (end, key, at_key) in [(self.ends[0], "a", "a_at"), (self.ends[1], "b", "b_at")] {
            out.put_some(key, end.body.map(|index| &bodies[index].name));
            out.put(at_key, end.at);
        }
        property::write_all(out, link_type.properties, &self.kind);
    }

    pub(in crate::scene) fn spawn(&self, bodies: &[Entity], world: &mut World) {
        let [a, b] = self.ends.map(|end| Anchor { body: end.body.map(|index| bodies[index]), at: end.at });
        world.spawn((Name::new(self.name.clone()), Link::new(self.kind, a, b)));
    }

    /// `None` for a link that holds nothing.
    pub(in crate::scene) fn capture(name: &Name, link: &Link, indices: &EntityHashMap<usize>) -> Option<Self> {
        let end = |anchor: Anchor| match anchor.body {
            Some(entity) => Some(End { body: Some(*indices.get(&entity)?), at: anchor.at }),
            None => Some(End { body: None, at: anchor.at }),
        };
        let ends = [end(link.a)?, end(link.b)?];
        (link.a.body != link.b.body).then(|| Self { name: name.to_string(), kind: link.kind, ends })
    }
}
