//! What all kinds of link share in a file: the name, the kind and the two ends.

use std::{collections::HashMap, ops::Range};

use bevy::{ecs::entity::EntityHashMap, math::DVec2, prelude::*};

use super::{
    kinds::{TYPES, type_of},
    link_type::{BREAKING, Hold, LinkType},
};
use crate::{
    physics::{
        Id,
        bodies::{Anchor, Link, LinkKind},
    },
    scene::{
        Result, Table, Writer,
        bodies::rules::{self, Rule},
        bodies::{body::NamedBody, parts::Names},
        error::{shorten, suggest},
        invalid::Invalid,
        property::{self, Context},
    },
    text::{Text, t},
};

const COMMON_KEYS: &[&str] = &["name", "kind", "a", "b", "a_at", "b_at", "break_force", "broken"];
/// Notes among a link's formulas that its length, or one end of its pin, was left out.
const IMPLIED_LENGTH: &str = "implied length";
const IMPLIED_PIN: &str = "implied pin";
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
    let references: &[_] = match link_type.hold {
        Hold::Pinned => &["at"],
        Hold::OnTrack => &["track"],
        _ => &[],
    };
    property::keys(&property::keys(references, link_type.properties), link_type.extras)
}

/// Whether a file could hold a link.
pub(crate) fn check(link: &Link) -> std::result::Result<(), Invalid> {
    let link_type = type_of(&link.kind);
    let rule = if link_type.hold == Hold::Pinned { SAVED_PIN } else { rules::POSITION };
    if ![link.a, link.b].iter().flat_map(|end| end.at.to_array()).all(|coordinate| rule.allows(coordinate)) {
        return Err(Invalid::out_of_range(t!("link-end"), rule));
    }
    property::check(link_type.properties, &link.kind, false)
        .and_then(|()| property::check(link_type.extras, link, false))
}

#[derive(Clone)]
pub(crate) struct NamedLink {
    pub(crate) name: String,
    /// Its own ends do not count.
    link: Link,
    ends: [End; 2],
}

/// An [`Anchor`] whose body is a place in the scene's list.
#[derive(Clone, Copy, PartialEq)]
struct End {
    body: Option<usize>,
    at: DVec2,
}

impl End {
    /// Where it is, and the angle of its body.
    fn pose(self, bodies: &[NamedBody]) -> (DVec2, f64) {
        self.body
            .map(|index| &bodies[index].parts.body)
            .map_or((self.at, 0.0), |body| (body.to_world(self.at), body.angle))
    }
}

/// Finds bodies and tracks by name.
pub(in crate::scene) struct Directory<'a> {
    bodies: &'a [NamedBody],
    indices: HashMap<&'a str, usize>,
    names: &'a Names<'a>,
    tracks: Range<usize>,
    /// For each of [`TYPES`], the keys that only other kinds take.
    foreign_keys: [Vec<&'static str>; TYPES.len()],
}

impl<'a> Directory<'a> {
    pub(in crate::scene) fn new(bodies: &'a [NamedBody], names: &'a Names<'a>, tracks: Range<usize>) -> Self {
        let indices = bodies.iter().enumerate().map(|(index, body)| (body.name.as_str(), index)).collect();
        let foreign =
            |own: Vec<_>| keys().into_iter().skip(COMMON_KEYS.len()).filter(|key| !own.contains(key)).collect();
        Self { bodies, indices, names, tracks, foreign_keys: TYPES.map(own_keys).map(foreign) }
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
}

impl NamedLink {
    pub(in crate::scene) fn read(table: &Table, name: String, scene: &Directory) -> Result<Self> {
        let (link_type, bodies, context) = (scene.read_type(table)?, scene.bodies, Context::default());
        let is_pinned = link_type.hold == Hold::Pinned;
        let rule = if is_pinned && table.has("a_at") && table.has("b_at") { SAVED_PIN } else { rules::POSITION };
        let mut ends = [scene.read_end(table, ["a", "a_at"], rule)?, scene.read_end(table, ["b", "b_at"], rule)?];
        match ends.map(|end| end.body) {
            [None, None] => return Err(table.error("a", t!("scene-link-without-body"))),
            [a, b] if a == b => return Err(table.error("b", t!("scene-link-to-itself"))),
            [None, _] if matches!(link_type.hold, Hold::Wound | Hold::OnTrack) => {
                return Err(table.missing("a", "\"wheel\""));
            }
            [_, Some(_)] if link_type.hold == Hold::OnTrack => {
                return Err(table.error("b", t!("scene-rail-has-one-end")));
            }
            _ if is_pinned => ends = read_pin(table, ends, bodies)?,
            _ => {}
        }
        let blank = (link_type.blank)(table, ends[0].body.map(|index| &bodies[index].parts.body))?;
        let mut kind = property::read(table, link_type.properties, blank, context)?;
        if let LinkKind::Rail { track } = &mut kind {
            let name = table.text("track")?.ok_or_else(|| table.missing("track", "\"hill\""))?;
            *track = scene.names.find(table, "track", name, std::slice::from_ref(&scene.tracks))?;
        }
        let (nowhere, poses) = (Anchor::world(DVec2::ZERO), ends.map(|end| end.pose(bodies)));
        let mut link = Link::new(kind, nowhere, nowhere);
        if let Some(length) = link_type.length_property().filter(|length| !table.has(length.key)) {
            let span = link.span(poses[0].0, poses[1].0);
            if let Some(rule) = length.rule(false).filter(|rule| !rule.allows(span)) {
                return Err(table.error(length.key, t!("scene-bad-span", min = rule.lowest(), max = rule.highest())));
            }
            link_type.set_length(&mut link.kind, span);
            table.note(IMPLIED_LENGTH, &[]);
        }
        link = property::read(table, link_type.extras, link.at_ease(poses), context)?;
        Ok(Self { name, link: property::read(table, &[BREAKING], link, context)?, ends })
    }

    pub(in crate::scene) fn write(&self, bodies: &[NamedBody], names: &Names, out: &mut Writer) {
        let (Self { link, ends, .. }, link_type) = (self, type_of(&self.link.kind));
        out.named_item("link", &self.name);
        out.put("kind", link_type.key);
        // With parameters, what followed from the bodies is left to follow from them again.
        let given = ["at", "a_at", "b_at"].into_iter().filter(|_| link_type.hold == Hold::Pinned);
        let pin = given
            .filter_map(|key| Some((key, DVec2::from_slice(&out.given(key)?))))
            .find(|(key, at)| pinned(*ends, key, *at, bodies) == *ends);
        let pin = pin.filter(|_| out.given(IMPLIED_PIN).is_some());
        for (end, key, at_key) in [(ends[0], "a", "a_at"), (ends[1], "b", "b_at")] {
            out.put_some(key, end.body.map(|index| &bodies[index].name));
            out.put_some(
                at_key,
                Some(end.at).filter(|_| pin.is_none() && (key == "a" || link_type.hold != Hold::OnTrack)),
            );
        }
        pin.inspect(|(key, at)| out.put(key, at));
        if let LinkKind::Rail { track } = link.kind {
            out.put("track", names.of(track));
        }
        let poses = ends.map(|end| end.pose(bodies));
        let is_implied = out.given(IMPLIED_LENGTH).is_some()
            && link_type.length(&link.kind) == Some(link.span(poses[0].0, poses[1].0));
        property::write_all(out, &link_type.properties[usize::from(is_implied)..], &link.kind);
        let (plain, context) = (Link::new(link.kind, link.a, link.b), Context::default());
        property::write(out, &link_type.extras[..1], link, plain, context);
        property::write(out, &link_type.extras[1..], link, Link { is_seam: false, ..link.at_ease(poses) }, context);
        property::write(out, &[BREAKING], link, plain, context);
    }

    /// The link between some `bodies`, with another id for its track.
    pub(in crate::scene) fn joining(&self, bodies: &[Entity], id_of: impl Fn(Id) -> Id) -> Link {
        let [a, b] = self.ends.map(|end| Anchor { body: end.body.map(|index| bodies[index]), at: end.at });
        Link { a, b, ..self.link }.renumbered(id_of)
    }

    pub(in crate::scene) fn renumbered(self, id_of: impl Fn(Id) -> Id) -> Self {
        Self { link: self.link.renumbered(id_of), ..self }
    }

    /// `None` for a link that holds nothing.
    pub(in crate::scene) fn capture(name: &Name, link: &Link, indices: &EntityHashMap<usize>) -> Option<Self> {
        let end = |anchor: Anchor| match anchor.body {
            Some(entity) => Some(End { body: Some(*indices.get(&entity)?), at: anchor.at }),
            None => Some(End { body: None, at: anchor.at }),
        };
        let ends = [end(link.a)?, end(link.b)?];
        (link.a.body != link.b.body).then(|| Self { name: name.to_string(), link: *link, ends })
    }
}

/// A pin is at `at`, or at the one end that is given. A saved one gives both, to the last bit.
fn read_pin(table: &Table, ends: [End; 2], bodies: &[NamedBody]) -> Result<[End; 2]> {
    let given = [table.one_of(&["at", "a_at"])?, table.one_of(&["at", "b_at"])?];
    let (key, at) = match (table.vec2("at", rules::POSITION)?, given) {
        (_, [Some("a_at"), Some("b_at")]) => return Ok(ends),
        (Some(pin), [Some("at"), Some("at")]) => ("at", pin),
        (_, [_, Some("b_at")]) => ("b_at", ends[1].at),
        _ => ("a_at", ends[0].at),
    };
    table.note(key, &at.to_array());
    table.note(IMPLIED_PIN, &[]);
    Ok(pinned(ends, key, at, bodies))
}

/// The ends when only this key is given.
fn pinned([a, b]: [End; 2], key: &str, at: DVec2, bodies: &[NamedBody]) -> [End; 2] {
    let moved_to = |end: End, point: DVec2| End {
        at: end.body.map_or(point, |index| bodies[index].parts.body.to_local(point)),
        ..end
    };
    match key {
        "at" => [moved_to(a, at), moved_to(b, at)],
        "b_at" => [moved_to(a, End { at, ..b }.pose(bodies).0), End { at, ..b }],
        _ => [End { at, ..a }, moved_to(b, End { at, ..a }.pose(bodies).0)],
    }
}
