//! The single numbers of a scene, each under a key: what a sweep varies, and what an assignment hides or sets free.

use std::{collections::BTreeSet, sync::Arc};

use bevy::prelude::*;

use super::{
    action::Edit,
    bodies::{Bodies, MaterialPair, OneLink, OneMaterial, OnePart, Release, Surroundings, Swing},
    cloth::TheCloth,
    parameters::SetParameters,
    refusal::Refusal,
    set::{Set, Target},
    ship::TheFlight,
};
use crate::{
    physics::{
        Clock, Id, Parameters, SceneKind,
        bodies::{Body, Environment, Link, Material, Materials, Part, Static, Track},
    },
    scene::{
        bodies::{body, links, materials, parts::kind_of, world as surroundings},
        cloth::settings,
        lesson::Assignment,
        property::{Property, Range, Value},
        ship::craft,
    },
    text::{Phrase, Text, t},
};

/// Of a larger scene only so many bodies, links and parts are listed.
const MOST_LISTED: usize = 24;
/// Only so many materials have their pairs listed.
const MOST_PAIRED: usize = 5;

#[derive(Clone)]
pub(crate) struct Variable {
    /// Such as `parameters.L`, `body.cart.mass` or `body.cart.velocity.x`.
    pub(crate) key: String,
    /// What it belongs to. A parameter belongs to nothing.
    pub(crate) owner: Option<Text>,
    pub(crate) label: Text,
    pub(crate) unit: String,
    pub(crate) value: f64,
    /// The ends of its slider, if it has one.
    pub(crate) range: Option<[f64; 2]>,
    set: Arc<dyn Fn(&mut World, f64) -> Result<(), Refusal> + Send + Sync>,
}

impl Variable {
    /// Those of the first things in the scene, and of the `wanted` ones.
    pub(crate) fn list(world: &mut World, wanted: &dyn Fn(Id, &str) -> bool) -> Vec<Self> {
        let mut list = List { found: of_parameters(world.resource()), world };
        match list.world.resource::<Clock>().kind {
            SceneKind::Bodies => list.add_bodies(wanted),
            SceneKind::Ship => {
                let rows = [&[craft::MASS], craft::DESIGN, craft::FUEL, craft::MOTION].concat();
                list.add(TheFlight, "ship", t!("kind-ship").into(), &rows);
            }
            SceneKind::Cloth => {
                let rows = [settings::DRIVE, settings::MOTION, settings::FABRIC, settings::COMPLIANCE].concat();
                list.add(TheCloth, "cloth", t!("kind-cloth").into(), &rows);
            }
        }
        list.found
    }

    pub(crate) fn find(world: &mut World, key: &str) -> Option<Self> {
        Self::list(world, &|_, name| key.contains(&format!(".{name}."))).into_iter().find(|it| it.key == key)
    }

    /// With its owner.
    pub(crate) fn title(&self) -> Text {
        let owned = |owner: &Text| t!("plots-series", subject = owner.clone(), quantity = self.label.clone());
        self.owner.as_ref().map_or_else(|| self.label.clone(), owned)
    }

    /// A short name that formulas can use, such as `L`, `mass` or `velocity_x`.
    pub(crate) fn short_name(&self) -> String {
        match self.key.rsplit('.').collect::<Vec<_>>()[..] {
            [axis @ ("x" | "y"), key, _, ..] => format!("{key}_{axis}"),
            [last, ..] => last.to_owned(),
            [] => String::new(),
        }
    }
}

/// Sets a variable, just as typing it in its box would.
pub(crate) struct Vary {
    pub(crate) key: String,
    pub(crate) value: f64,
}

impl Edit for Vary {
    fn label(&self) -> Text {
        t!("edit-vary").into()
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        let variable = Variable::find(world, &self.key);
        (variable.ok_or_else(|| Refusal::UnknownVariable { key: self.key.clone() })?.set)(world, self.value)
    }

    fn is_allowed_by(&self, assignment: &Assignment) -> bool {
        let fits = |[low, high]: [f64; 2]| (low..=high).contains(&self.value);
        assignment.free.iter().any(|free| free.key == self.key && free.range.is_none_or(fits))
    }
}

fn of_parameters(parameters: &Parameters) -> Vec<Variable> {
    let free = parameters.iter().enumerate().filter(|(_, parameter)| parameter.formula.is_empty());
    free.map(|(index, parameter)| Variable {
        key: format!("parameters.{}", parameter.name),
        owner: None,
        label: parameter.name.as_str().into(),
        unit: parameter.unit.clone(),
        value: parameter.value,
        range: parameter.min.zip(parameter.max).map(<[f64; 2]>::from),
        set: Arc::new(move |world, value| {
            let mut list = world.resource::<Parameters>().list.clone();
            list[index].value = value;
            SetParameters(list).apply(world)
        }),
    })
    .collect()
}

/// Some labels are written for their place in the panel, and do not name one number on their own.
fn label(key: &str, label: Phrase, axis: Option<&str>) -> Text {
    let either = |x: Phrase, y: Phrase| Text::from(if axis == Some("x") { x } else { y });
    match (key, axis) {
        ("g", None) => t!("quantity-gravity").into(),
        (_, None) => label.into(),
        ("box", _) => either(t!("quantity-width"), t!("quantity-height")),
        ("position", _) => either(t!("quantity-x"), t!("quantity-y")),
        ("velocity", _) => either(t!("quantity-vx"), t!("quantity-vy")),
        ("force", _) => either(t!("quantity-force-x"), t!("quantity-force-y")),
        ("limits" | "limits_deg" | "s", _) => {
            Text::Joined(vec![label.into(), either(t!("range-from"), t!("range-to"))], ": ")
        }
        (_, Some(axis)) => t!("field-along-axis", label, axis),
    }
}

struct List<'w> {
    world: &'w mut World,
    found: Vec<Variable>,
}

impl List<'_> {
    fn add_bodies(&mut self, wanted: &dyn Fn(Id, &str) -> bool) {
        let rows = [&[surroundings::GRAVITY_STRENGTH], surroundings::AIR, surroundings::FIELDS].concat();
        self.add(Surroundings, "world", t!("variables-world").into(), &rows);
        let mut named = self.world.query::<(&Id, &Name, Entity)>();
        let named = named.iter(self.world).sort::<&Id>().enumerate();
        let named = named.filter(|(place, (id, name, _))| *place < MOST_LISTED || wanted(**id, name));
        for (id, name, entity) in named.map(|(_, it)| (*it.0, it.1.to_string(), it.2)).collect::<Vec<_>>() {
            let (thing, owner) = (self.world.entity(entity), Text::from(&name));
            if thing.contains::<Body>() {
                let moving = [&[body::MASS], body::MOTION, body::DETAILS].concat();
                let moving = if thing.contains::<Static>() { &[][..] } else { &moving };
                let rows = [body::SIZE, moving, body::POSE, body::SURFACE].concat();
                self.add(Bodies(vec![id]), &format!("body.{name}"), owner, &rows);
            } else if let Some(link) = thing.get::<Link>() {
                let rows = links::type_of(&link.kind).properties[..2].concat();
                self.add(OneLink(id), &format!("link.{name}"), owner, &rows);
                self.add_release_angle(id, entity, &name);
            } else if let Some((_, kind)) = Part::of(thing).map(|part| kind_of(&part)) {
                self.add(OnePart(id), &format!("{}.{name}", kind.key), owner, kind.properties[0]);
            }
        }
        self.add_materials();
    }

    fn add_release_angle(&mut self, link: Id, entity: Entity, name: &str) {
        self.found.extend(Swing::of(self.world, entity).map(|swing| Variable {
            key: format!("link.{name}.release_deg"),
            owner: Some(name.into()),
            label: t!("link-release-angle").into(),
            unit: "°".to_owned(),
            value: swing.angle_to(swing.tip).to_degrees(),
            range: None,
            set: Arc::new(move |world, degrees| Release { link, angle: degrees.to_radians() }.apply(world)),
        }));
    }

    /// Those that something is made of, and their pairs.
    fn add_materials(&mut self) {
        let mut used: BTreeSet<Material> = self.world.query::<&Material>().iter(self.world).copied().collect();
        used.extend(self.world.query::<&Track>().iter(self.world).map(|track| track.material));
        let environment = self.world.resource::<Environment>();
        used.extend(environment.walls.map(|_| environment.wall_material));
        let all = self.world.resource::<Materials>().clone();
        for (place, material) in used.iter().copied().enumerate().filter(|(_, it)| !all.get(*it).is_ideal) {
            let (name, label) = (all.name(material), materials::label(&all, material));
            self.add(OneMaterial(material), &format!("material.{name}"), label.clone(), materials::PROPERTIES[0]);
            for other in used.iter().copied().take(MOST_PAIRED).skip(place).filter(|it| !all.get(*it).is_ideal) {
                let owner = Text::Joined(vec![label.clone(), materials::label(&all, other)], " + ");
                let key = format!("pair.{name}.{}", all.name(other));
                self.add(MaterialPair([material, other]), &key, owner, materials::PAIR_PROPERTIES[0]);
            }
        }
    }

    fn add<T: Target>(&mut self, target: T, prefix: &str, owner: Text, rows: &[Property<T::Item>]) {
        let Some(item) = target.item(self.world) else { return };
        for &property in rows {
            let Some(value) = property.get(&item) else { continue };
            let followed = property.follows.filter(|_| value == Value::Unset);
            let numbers = followed.map_or_else(|| value.numbers(), |it| vec![(it.value)(&item, self.world)]);
            let (unit, endings, is_angle) = match property.range {
                Range::Number(rule) => (rule.unit, &[""][..], false),
                Range::Angle(..) => ("°", &["_deg"][..], true),
                Range::Vector(rule) => (rule.unit, &[".x", ".y"][..], false),
                _ => continue,
            };
            for (axis, (ending, number)) in endings.iter().zip(numbers).enumerate() {
                let (target, along) = (target.clone(), ending.strip_prefix('.'));
                let set = move |world: &mut World, value: f64| {
                    let value = if is_angle { value.to_radians() } else { value };
                    match along {
                        Some(_) => Set::component(target.clone(), property, axis, value).apply(world),
                        None => Set::new(target.clone(), property, Value::Number(value)).apply(world),
                    }
                };
                self.found.push(Variable {
                    key: format!("{prefix}.{}{ending}", property.key),
                    owner: Some(owner.clone()),
                    label: label(property.key, property.label, along),
                    unit: unit.to_owned(),
                    value: if is_angle { number.to_degrees() } else { number },
                    range: property.slider.map(|slider| [slider.min, slider.max]),
                    set: Arc::new(set),
                });
            }
        }
    }
}
