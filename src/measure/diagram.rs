//! The forces on one body, each named after what exerts it.

use bevy::{math::DVec2, prelude::*};

use crate::{
    physics::{
        Clock, Id,
        bodies::{
            AppliedForce, Body, Drive, Environment, ForceState, Forces, Grab, Link, LinkKind, LinkState, Material,
            Materials, Solver, Static,
        },
        census,
    },
    text::{Text, t},
};

/// Forces are kept down to this many digits below the largest, so that rounding errors read as zero.
pub(crate) const DIGITS: usize = 4;
/// A body in a crowd has its contacts summed up.
const MOST_NAMED: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ForceKind {
    Weight,
    Applied,
    Normal,
    Friction,
    Link,
    Drag,
    Buoyancy,
    Sum,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NamedForce {
    pub(crate) kind: ForceKind,
    pub(crate) name: Text,
    pub(crate) newtons: DVec2,
}

pub(crate) struct Diagram {
    /// Those that act, and last their sum if there are several.
    pub(crate) forces: Vec<NamedForce>,
    /// Before the first step, contacts, links and drag are not known, and so neither is the sum.
    pub(crate) is_complete: bool,
    /// The unit normal of the surface that pushes hardest.
    pub(crate) support: Option<DVec2>,
}

type Shares = Vec<(Text, DVec2)>;

impl Diagram {
    /// Nothing for a static body.
    pub(crate) fn of(world: &World, entity: Entity) -> Option<Self> {
        let (id, totals) = (*world.get::<Id>(entity)?, totals(world, entity)?);
        let is_complete = *world.get::<Forces>(entity)? != Forces::default();
        let (mut normals, mut frictions) = (Vec::new(), Vec::new());
        for (other, [normal, friction]) in world.resource::<Solver>().contact_forces_on(id, world) {
            let name = other.map_or(t!("diagram-wall").into(), |other| name_of(world, other));
            normals.push((t!("diagram-normal-of", name = name.clone()), normal));
            frictions.push((t!("diagram-friction-of", name), friction));
        }
        let (links, rest_of_links) = of_links(world, entity, totals.link);
        let kinds: [(ForceKind, Text, DVec2, Shares); 7] = [
            (ForceKind::Weight, t!("diagram-weight").into(), totals.weight, Vec::new()),
            (ForceKind::Applied, t!("diagram-applied").into(), totals.applied, of_parts(world, id)),
            (ForceKind::Normal, t!("diagram-normal").into(), totals.normal, normals),
            (ForceKind::Friction, t!("diagram-friction").into(), totals.friction, frictions),
            (ForceKind::Link, rest_of_links, totals.link, links),
            (ForceKind::Drag, t!("diagram-drag").into(), totals.drag, Vec::new()),
            (ForceKind::Buoyancy, t!("diagram-buoyancy").into(), totals.buoyancy, Vec::new()),
        ];
        let mut forces = Vec::new();
        for (kind, name, total, mut shares) in kinds {
            shares.truncate(if shares.len() > MOST_NAMED || !is_complete { 0 } else { MOST_NAMED });
            // What no source accounts for keeps the name of its kind, so the forces always add up.
            shares.push((name, total - shares.iter().map(|(_, newtons)| newtons).sum::<DVec2>()));
            forces.extend(shares.into_iter().map(|(name, newtons)| NamedForce { kind, name, newtons }));
        }
        let largest = forces.iter().map(|force| force.newtons.length()).fold(0.0, f64::max);
        let least = if world.resource::<Clock>().time_scale() == 1.0 { 1e-12 } else { 0.0 };
        forces.retain(|force| force.newtons.length() > f64::max(least, 0.5 * largest / 1e3));
        if is_complete && forces.len() > 1 {
            forces.push(NamedForce { kind: ForceKind::Sum, name: t!("diagram-sum").into(), newtons: totals.net() });
        }
        let pushes = forces.iter().filter(|force| force.kind == ForceKind::Normal).map(|force| force.newtons);
        let support = pushes.max_by(|a, b| a.length().total_cmp(&b.length())).and_then(DVec2::try_normalize);
        Some(Self { forces, is_complete, support })
    }
}

/// The weight and a constant force are known without a step, so they follow what is typed while the scene is paused.
fn totals(world: &World, entity: Entity) -> Option<Forces> {
    let body = world.get::<Body>(entity).filter(|_| world.get::<Static>(entity).is_none())?;
    let (mut forces, environment) = (*world.get::<Forces>(entity)?, world.resource::<Environment>());
    if environment.gravitation == 0.0 {
        let density = world.resource::<Materials>().get(*world.get::<Material>(entity)?).density;
        forces.weight = body.mass_at(density) * environment.acting_gravity();
    }
    let has_formulas = census::each::<ForceState>(world).next().is_some();
    if !has_formulas && world.resource::<Grab>().0.is_none_or(|grip| grip.body != entity) {
        forces.applied = body.force;
    }
    Some(forces)
}

fn name_of(world: &World, entity: Entity) -> Text {
    world.get::<Name>(entity).map_or("?", Name::as_str).into()
}

/// In the order of their creation.
fn in_order<C: Component>(world: &World) -> Vec<(Entity, &C)> {
    let mut all: Vec<_> = census::each::<C>(world).collect();
    all.sort_by_cached_key(|(entity, _)| world.get::<Id>(*entity).copied());
    all
}

/// A force on several bodies tells only its sum, and so is not named.
fn of_parts(world: &World, body: Id) -> Shares {
    let acts = |part: Entity| {
        world.get::<AppliedForce>(part).is_some_and(|force| force.on == [body])
            || world.get::<Drive>(part).is_some_and(|drive| drive.body == body)
    };
    let parts = in_order::<ForceState>(world).into_iter().filter(|(part, _)| acts(*part));
    parts.map(|(part, state)| (t!("diagram-force-of", name = name_of(world, part)), state.force)).collect()
}

/// With the name for the rest of the `total`. A rail's own figure includes its friction, so a rail gets that rest.
fn of_links(world: &World, body: Entity, total: DVec2) -> (Shares, Text) {
    let (mut shares, mut rest) = (Vec::new(), t!("diagram-links").into());
    for (entity, link) in in_order::<Link>(world) {
        let Some(state) = world.get::<LinkState>(entity).filter(|_| [link.a.body, link.b.body].contains(&Some(body)))
        else {
            continue;
        };
        let name = match link.kind {
            LinkKind::Rod { .. } if state.tension < 0.0 => t!("diagram-push-of", name = name_of(world, entity)),
            LinkKind::Rod { .. } | LinkKind::Rope { .. } | LinkKind::Pulley { .. } | LinkKind::Drum { .. } => {
                t!("diagram-tension-of", name = name_of(world, entity))
            }
            LinkKind::Spring { .. } => t!("diagram-spring-of", name = name_of(world, entity)),
            _ => t!("diagram-reaction-of", name = name_of(world, entity)),
        };
        match link.kind {
            LinkKind::Rail { .. } => rest = name,
            _ if link.a.body == Some(body) => shares.push((name, state.force)),
            LinkKind::Pulley { b_over, .. } => {
                shares.push((name, state.tension * (b_over - link.b.point(world)).normalize_or_zero()));
            }
            _ => shares.push((name, -state.force)),
        }
    }
    if let [(_, only)] = &mut shares[..]
        && rest == t!("diagram-links").into()
    {
        *only = total;
    }
    (shares, rest)
}
