//! The loads in a *stack*: from the top down, each body hands its weight and all that it carries to its supports.

use bevy::math::{DMat3, DVec2, DVec3};

use super::{
    contacts::{WarmStart, WarmStarts},
    surfaces::Surfaces,
};
use crate::physics::bodies::{
    geometry::Manifold,
    store::Store,
    tolerance::{GRAZE, TOUCH},
};

/// A moving body supports another only if the normal has at least this much of an upward part.
const STEEPEST: f64 = 0.1;
/// A body is held if its supports leave no more than this share of its load.
const HELD: f64 = 1e-6;
/// A body on a single point could turn freely, so every body also has a spring of this stiffness in each direction. So
/// many rounds take its share of the load back.
const WEAK_SPRING: (f64, usize) = (1e-6, 3);
/// A stack is worked through at most this often, each time without the bodies that will move.
const MOST_SWEEPS: usize = 4;

/// A contact on which a body lies.
struct Support {
    pair: [u32; 2],
    upper: usize,
    lower: usize,
    /// Of the upper body's centre.
    height: f64,
    is_flipped: bool,
    static_friction: f64,
    /// The normal at each of two points, and the tangent.
    lines: [Line; 3],
}

/// A line along which a support may push the upper body.
#[derive(Clone, Copy)]
struct Line {
    /// What a unit force does to the upper body, and the opposite of what it does to the lower. See [`wrench`].
    wrenches: [DVec3; 2],
    is_touching: bool,
    /// `None` where it has let go.
    force: Option<f64>,
}

/// The impulses of a substep of length `h` between the `pairs` of bodies, which are put down or static, and for each slot whether it
/// *stands*. They are an equilibrium: a body that its supports cannot hold is left out, with all that lies on it.
pub fn stack_loads(
    pairs: impl Iterator<Item = [u32; 2]>,
    store: &Store,
    surfaces: &Surfaces,
    up: DVec2,
    h: f64,
) -> (WarmStarts, Vec<bool>) {
    let mut supports: Vec<Support> = pairs.filter_map(|pair| Support::between(pair, store, surfaces, up)).collect();
    supports.sort_by(|a, b| b.height.total_cmp(&a.height).then(a.upper.cmp(&b.upper)));

    for _ in 0..MOST_SWEEPS {
        let mut stands = sweep(&mut supports, store);
        for support in supports.iter().rev() {
            stands[support.upper] &= stands[support.lower];
        }
        if supports.iter().all(|support| stands[support.upper]) {
            return (supports.iter().map(|support| (support.pair, support.impulses(h))).collect(), stands);
        }
        supports.retain(|support| stands[support.upper]);
    }
    (WarmStarts::default(), vec![false; store.len()])
}

/// Sets the forces of the supports, from the top down. Returns for each slot whether it is static or held.
fn sweep(supports: &mut [Support], store: &Store) -> Vec<bool> {
    let mut is_held: Vec<bool> = (0..store.len()).map(|slot| slot >= store.dynamic).collect();
    let mut carried = vec![DVec3::ZERO; store.len()];
    for supports in supports.chunk_by_mut(|a, b| a.upper == b.upper) {
        let (slot, body) = (supports[0].upper, &store.properties[supports[0].upper]);
        is_held[slot] = hold(supports, carried[slot] + (body.steady_acceleration / body.inverse_mass).extend(0.0));
        for support in supports.iter().filter(|_| is_held[slot]) {
            carried[support.lower] -= support.lines.iter().map(|line| line.wrenches[1] * line.force()).sum::<DVec3>();
        }
    }
    is_held
}

/// Shares a body's load among its supports as equal springs would. A point that would pull lets go, and so does friction
/// that would slip. Returns whether the rest hold it.
fn hold(supports: &mut [Support], load: DVec3) -> bool {
    let lines = supports.iter_mut().flat_map(|support| &mut support.lines);
    lines.for_each(|line| line.force = line.is_touching.then_some(0.0));
    loop {
        let left = share(supports, load);
        let points = supports.iter_mut().flat_map(|support| &mut support.lines[..2]);
        if points.filter_map(|point| point.force.take_if(|force| *force < 0.0)).count() > 0 {
            continue;
        }
        if supports.iter_mut().filter_map(Support::slip).count() == 0 {
            return left.length() <= HELD * load.length();
        }
    }
}

/// Sets the forces of the lines that have not let go. Returns what is left of the load.
fn share(supports: &mut [Support], load: DVec3) -> DVec3 {
    let mut stiffness = DMat3::IDENTITY * WEAK_SPRING.0;
    for (along, _) in springs(supports) {
        stiffness += DMat3::from_cols(along * along.x, along * along.y, along * along.z);
    }
    let (compliance, mut displacement, mut left) = (stiffness.inverse(), DVec3::ZERO, load);
    for _ in 0..WEAK_SPRING.1 {
        displacement += compliance * left;
        left = load;
        for (along, force) in springs(supports) {
            *force = -along.dot(displacement);
            left += along * *force;
        }
    }
    left
}

fn springs(supports: &mut [Support]) -> impl Iterator<Item = (DVec3, &mut f64)> {
    let lines = supports.iter_mut().flat_map(|support| &mut support.lines);
    lines.filter_map(|line| Some((line.wrenches[0], line.force.as_mut()?)))
}

/// A force and its moment about a body's centre, which is divided by the body's radius so that all three are of a size.
fn wrench(force: DVec2, at: DVec2, slot: usize, store: &Store) -> DVec3 {
    force.extend((at - store.motions[slot].position).perp_dot(force) / store.properties[slot].radius)
}

impl Support {
    fn between(pair: [u32; 2], store: &Store, surfaces: &Surfaces, up: DVec2) -> Option<Self> {
        let slots @ [a, b] = pair.map(|slot| slot as usize);
        let height = |slot: usize| store.motions[slot].position.dot(up);
        let [lower, upper] = if a >= store.dynamic || height(a) < height(b) { [a, b] } else { [b, a] };
        let [first, second] = slots.map(|slot| store.properties[slot].placed(&store.motions[slot]));
        let size = store.properties[a].size.min(store.properties[b].size);
        let manifold = Manifold::within(TOUCH * size, first, second, size)?;
        let normal = if manifold.roles(slots)[1] == upper { manifold.normal } else { -manifold.normal };
        let lies_on_it = lower >= store.dynamic || height(lower) < height(upper) && normal.dot(up) >= STEEPEST;

        let line = |direction: DVec2, point: usize| Line {
            wrenches: [upper, lower].map(|slot| wrench(direction, manifold.surface(point), slot, store)),
            is_touching: point < manifold.count && (-GRAZE * size..=TOUCH * size).contains(&manifold.gap(point)),
            force: None,
        };
        let [left, right] = [line(normal, 0), line(normal, 1)];
        (lies_on_it && (left.is_touching || right.is_touching)).then(|| Self {
            pair,
            upper,
            lower,
            height: height(upper),
            is_flipped: manifold.flipped,
            static_friction: surfaces
                .between(store.properties[a].material, store.properties[b].material)
                .static_friction,
            lines: [left, right, line(normal.perp(), usize::from(!left.is_touching))],
        })
    }

    /// Lets go of the friction, and returns it, if it is more than the load allows.
    fn slip(&mut self) -> Option<f64> {
        let limit = self.static_friction * (self.lines[0].force() + self.lines[1].force());
        self.lines[2].force.take_if(|friction| friction.abs() > limit)
    }

    fn impulses(&self, h: f64) -> WarmStart {
        let [left, right, friction] = self.lines.map(|line| (line.force() * h) as f32);
        let resting = [self.lines[0].is_touching, self.lines[1].is_touching];
        WarmStart { normal: [left, right], friction, resting, ..WarmStart::default() }.flipped_if(self.is_flipped)
    }
}

impl Line {
    fn force(&self) -> f64 {
        self.force.unwrap_or(0.0)
    }
}
