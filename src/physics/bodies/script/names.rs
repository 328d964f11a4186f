//! What the names in a live formula stand for.

use bevy::{math::DVec2, platform::collections::HashMap, prelude::*};
use smallvec::SmallVec;

use super::{
    live::{Input, LiveFormula, Owner},
    probe::{KEYS, KEYS_OF_POINT, Probe},
};
use crate::{
    formula::{Formula, Mistake, names_in},
    physics::{
        Id, Parameters,
        bodies::{
            body::Body,
            links::Link,
            parts::{Marker, Track},
            settings::Environment,
        },
        census,
        quantity::row::Quantity,
    },
};

/// What the walls and the whole scene are called, unless something else is.
const WALLS: &str = "wall";
const TOTAL: &str = "total";
/// So many owners are tried when a name is misspelt.
const MOST_SUGGESTED: usize = 50;

/// Lists the quantities that an owner has.
type Tables<'w> = &'w dyn Fn(Owner) -> Vec<Quantity>;

pub struct Directory<'w> {
    pub(super) world: &'w World,
    /// A body, a link and a part may share a name.
    named: HashMap<&'w str, SmallVec<[(Id, Entity); 1]>>,
    numbers: Vec<(&'w str, f64)>,
    tables: Tables<'w>,
}

/// An input, with the quantity that it is if it is a reading.
type Meaning = (Input, Option<Quantity>);

impl<'w> Directory<'w> {
    pub fn new(world: &'w World, tables: Tables<'w>) -> Self {
        let mut named: HashMap<_, SmallVec<_>> = HashMap::default();
        for (entity, name) in census::each::<Name>(world) {
            named.entry(name.as_str()).or_default().extend(world.get::<Id>(entity).map(|id| (*id, entity)));
        }
        named.values_mut().for_each(|owners| owners.sort());
        let gravity = world.resource::<Environment>().acting_gravity().length();
        Self { world, named, numbers: world.resource::<Parameters>().scope(Some(gravity)), tables }
    }

    /// `None` for an empty text. A formula that `has_body` may use that body's keys alone, and one that may not
    /// `read_tables` only positions, velocities and masses.
    pub fn compile(
        &self,
        key: &'static str,
        text: &str,
        has_body: bool,
        read_tables: bool,
    ) -> Result<Option<LiveFormula>, Mistake> {
        if text.trim().is_empty() {
            return Ok(None);
        }
        let is_number = |name: &str| self.numbers.iter().any(|(known, _)| *known == name);
        let meaning = |name: &str| {
            let own = KEYS.iter().find(|(key, _)| has_body && *key == name).map(|(_, get)| Probe::Own(*get));
            let found = own.map(|probe| (Input::Probe(probe), None)).or_else(|| self.meaning(name));
            found.filter(|(_, quantity)| !is_number(name) && (read_tables || quantity.is_none()))
        };
        let (names, meanings): (Vec<&str>, Vec<Meaning>) =
            names_in(text).filter_map(|(name, _)| Some((name, meaning(name)?))).unzip();
        let variable = Some("t").filter(|t| !is_number(t));
        let formula = Formula::with_inputs(text, variable, &self.numbers, &names).map_err(|mistake| {
            let near: Vec<String> = self.names_near(text).into_iter().filter(|name| meaning(name).is_some()).collect();
            let all: Vec<&str> = near.iter().map(String::as_str).chain(names.iter().copied()).collect();
            Formula::with_inputs(text, variable, &self.numbers, &all).err().unwrap_or(mistake)
        })?;
        let quantities = || meanings.iter().filter_map(|(_, quantity)| *quantity);
        let is_velocity =
            |name: &&str| ["vx", "vy", "speed", "spin"].contains(&name.rsplit('.').next().unwrap_or(name));
        Ok(Some(LiveFormula {
            key,
            formula,
            reads_velocity: names.iter().any(is_velocity),
            reads_tables: quantities().any(|quantity| !quantity.is_constant()),
            reads_means: quantities().any(|quantity| quantity.is_step_mean),
            inputs: meanings.into_iter().map(|(input, _)| input).collect(),
        }))
    }

    /// The owners that a name such as `cart` or `block.slope` stands for.
    pub fn owners(&self, name: &str) -> Vec<Owner> {
        let mut owners: Vec<Owner> = self.things(name).map(|(id, _)| Owner::One(id)).collect();
        let surface = |name: &str| {
            let is_solid =
                |entity| self.world.get::<Body>(entity).is_some() || self.world.get::<Track>(entity).is_some();
            let solid = self.things(name).find(|(_, entity)| is_solid(*entity)).map(|(id, _)| Some(id));
            solid.or((name == WALLS).then_some(None))
        };
        for (dot, _) in name.match_indices('.') {
            if let (Some(a), Some(b)) = (surface(&name[..dot]), surface(&name[dot + 1..])) {
                owners.extend(a.or(b).filter(|_| a != b).map(|first| Owner::Pair(first, a.and(b))));
            }
        }
        owners.extend((name == TOTAL).then_some(Owner::Total));
        owners
    }

    fn things(&self, name: &str) -> impl Iterator<Item = (Id, Entity)> + use<'_> {
        self.named.get(name).into_iter().flatten().copied()
    }

    fn meaning(&self, name: &str) -> Option<Meaning> {
        let (owner, key) = name.rsplit_once('.')?;
        let probe = self.things(owner).find_map(|(id, entity)| self.probe(id, entity, key));
        probe.map(|probe| (Input::Probe(probe), None)).or_else(|| {
            self.owners(owner).into_iter().find_map(|owner| {
                let quantity = (self.tables)(owner).into_iter().find(|quantity| quantity.key == key)?;
                Some((Input::Reading(owner, quantity.key), Some(quantity)))
            })
        })
    }

    fn probe(&self, id: Id, entity: Entity, key: &str) -> Option<Probe> {
        let getter = |count: usize| KEYS[..count].iter().find(|(known, _)| *known == key).map(|(_, get)| *get);
        if let Some(link) = self.world.get::<Link>(entity) {
            let ends = [link.a, link.b].map(|end| self.world.get::<Id>(end.body?).copied());
            (key == "length").then(|| Probe::Span(Box::new(*link), ends))
        } else if let Some(marker) = self.world.get::<Marker>(entity) {
            Some(Probe::Point(marker.body, marker.at, getter(KEYS_OF_POINT)?))
        } else {
            self.world.get::<Body>(entity).and(getter(KEYS.len())).map(|get| Probe::Point(id, DVec2::ZERO, get))
        }
    }

    /// Names that one in a text may be a slip for: other keys of its owner, and its key of other owners.
    fn names_near(&self, text: &str) -> Vec<String> {
        let mut near: Vec<String> = KEYS.iter().map(|(key, _)| (*key).to_owned()).collect();
        let mut others: Vec<&str> = self.named.keys().copied().collect();
        others.sort_unstable();
        for (owner, key) in names_in(text).filter_map(|(name, _)| name.rsplit_once('.')) {
            let quantities = self.owners(owner).into_iter().flat_map(self.tables);
            near.extend(quantities.map(|quantity| format!("{owner}.{}", quantity.key)));
            near.extend(others.iter().take(MOST_SUGGESTED).chain([&TOTAL]).map(|other| format!("{other}.{key}")));
        }
        near
    }
}
