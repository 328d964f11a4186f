//! Two bodies at the moment when they meet, in the terms of the impact [`law`](super::law).

use bevy::{
    math::{DMat3, DVec2, DVec3},
    prelude::Entity,
};

use super::{blow::Blow, context::ImpactContext, law, timing::Encounter};
use crate::physics::bodies::{
    geometry::Manifold, impact::Impact, material::Surface, solver::joints::ImpulseLine, store::Store, tolerance::SLOP,
};

/// The first body is the manifold's reference.
#[derive(Clone)]
pub struct Collision {
    pub surface: Surface,
    /// The normals at two points, and the tangent.
    pub lines: [ImpulseLine; 3],
    /// The relative speeds along the lines.
    pub speeds: DVec3,
    /// Turns impulses along the lines into changes of those speeds, if no link holds the bodies.
    pub mobility: DMat3,
    /// Turns them into each body's jump in velocity and spin.
    responses: [DMat3; 2],
    manifold: Manifold,
    /// The manifold's point that is on the first line.
    lower: usize,
    /// In the order of the pair.
    entities: [Option<Entity>; 2],
    time: f64,
}

impl Collision {
    /// When `left` seconds of the substep are left. If they are still `apart` then, the nearer point counts as
    /// touching.
    #[inline]
    pub fn of(pair: [u32; 2], left: f64, apart: bool, context: &ImpactContext) -> Self {
        let encounter = Encounter::of(pair, context.store, context.time.h);
        let (motions, manifold) = encounter.at(left);
        let (slots, bodies, motions) =
            (manifold.roles(pair), manifold.roles(encounter.properties), manifold.roles(motions));

        // A second point that is all but touching takes part, which keeps a flat landing flat.
        let lower = usize::from(manifold.gap(1) < manifold.gap(0));
        let touch = if apart { manifold.gap(lower).max(0.0) } else { 0.0 };
        let has_second = manifold.count == 2 && manifold.gap(1 - lower) <= touch + SLOP * encounter.size();
        let line = |index: usize, direction: DVec2| {
            let along =
                |side: usize| direction.extend((manifold.surface(index) - motions[side].position).perp_dot(direction));
            ImpulseLine { slots, jacobian: [-along(0), along(1)] }
        };
        let second = line(1 - lower, if has_second { manifold.normal } else { DVec2::ZERO });
        let lines = [line(lower, manifold.normal), second, line(lower, manifold.normal.perp())];

        let jacobian =
            |side: usize| DMat3::from_cols(lines[0].jacobian[side], lines[1].jacobian[side], lines[2].jacobian[side]);
        let jacobians = [jacobian(0), jacobian(1)];
        let response = |side: usize| DMat3::from_diagonal(bodies[side].mobilities()) * jacobians[side];
        let responses = [response(0), response(1)];
        let speeds = |side: usize| jacobians[side].transpose() * motions[side].velocity.extend(motions[side].spin);
        Self {
            surface: context.surfaces.between(bodies[0].material, bodies[1].material),
            speeds: (0..2).map(speeds).sum::<DVec3>() + DVec3::Z * Store::belt_speed(&context.store.belts, pair),
            mobility: jacobians[0].transpose() * responses[0] + jacobians[1].transpose() * responses[1],
            responses,
            lines,
            manifold,
            lower,
            entities: [encounter.properties[0].entity, encounter.properties[1].entity],
            time: context.seconds_at(left),
        }
    }

    /// As if the body in this slot could not be moved.
    pub fn holding(mut self, slot: u32) -> Self {
        let held = usize::from(self.lines[0].slots[1] == slot);
        let [first, second, tangent] = self.lines.each_ref().map(|line| line.jacobian[1 - held]);
        self.responses[held] = DMat3::ZERO;
        self.mobility = DMat3::from_cols(first, second, tangent).transpose() * self.responses[1 - held];
        self
    }

    pub fn without_links(&self) -> Blow {
        let impulses = law::impulses(self.mobility, self.speeds, &self.surface);
        self.blow(impulses, law::heat(impulses, self.mobility, self.speeds))
    }

    /// For these impulses along the lines, which make this much heat.
    pub fn blow(&self, impulses: DVec3, heat: f64) -> Blow {
        let jumps = self.manifold.roles([self.responses[0] * impulses, self.responses[1] * impulses]);
        Blow { impact: self.report(impulses), jumps, heat, surface: self.surface }
    }

    pub fn report(&self, impulses: DVec3) -> Impact {
        let (manifold, impulse) = (&self.manifold, impulses.x + impulses.y);
        Impact {
            bodies: self.entities,
            time: self.time,
            point: manifold.surface(self.lower).lerp(manifold.surface(1 - self.lower), impulses.y / impulse),
            normal: manifold.normal_from_first(),
            impulse,
            friction_impulse: impulses.z,
        }
    }
}
