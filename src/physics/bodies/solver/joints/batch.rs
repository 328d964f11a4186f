//! Linkages of free hinges, as most large ones are. Up to `N` that are joined alike are solved side by side, though their
//! sizes and masses may differ. Each gets what it would get on its own, by the method that a block uses for its rows.

use std::sync::Arc;

use bevy::math::DVec3;
use fearless_simd::{Level, dispatch};

use super::{
    block::LinkBlock,
    booking::book_pull,
    convergence::{Convergence, MOST_ROUNDS, Role, Step, Verdict},
    disturbance::Disturbance,
    entry::Square,
    joint::LARGEST_TURN,
    pattern::{NodeEnd, Pattern},
    pins::{Pin, PinnedBody},
    positions,
    record::LinkRecord,
    solve::{Batch, Solve, Strain},
    sparse::SparseMatrix,
    straightening::Straightening,
    substep::Substep,
    sway,
    turn::Turn,
    wide::{Twist, Vector, Wide},
};
use crate::math::larger;
use crate::physics::{
    bodies::{scratch::Scratch, solver::solver_bodies::Quad, store::Store},
    prefetch::{Ahead, prefetch},
};

#[derive(Clone, Copy)]
struct Lane {
    /// Its place among all blocks. A spare lane has none, and repeats another.
    block: Option<usize>,
    /// It is neither spare nor left to its block or the direct solver.
    is_active: bool,
    /// It has been solved in this pass.
    is_solved: bool,
    is_stretched: bool,
    least_scale: f64,
    convergence: Convergence,
    straightening: Straightening,
}

#[derive(Clone)]
pub struct HingeBatch<const N: usize> {
    lanes: [Lane; N],
    /// The first is the world.
    bodies: Vec<PinnedBody<N>>,
    pins: Vec<Pin<N>>,
    disturbance: Disturbance,
    matrix: SparseMatrix<Square<N>, false>,
    /// For each pin, a right-hand side or its solution.
    values: Scratch<Vec<[Wide<N>; 2]>>,
    spare: Scratch<Vec<[Wide<N>; 2]>>,
}

impl<const N: usize> HingeBatch<N> {
    /// Takes up to `N` of the `blocks`, which share the `pattern`.
    pub fn new(places: &[usize], blocks: &[LinkBlock], pattern: Arc<Pattern>) -> Self {
        let alike: [&LinkBlock; N] = std::array::from_fn(|lane| &blocks[places[lane.min(places.len() - 1)]]);
        let mut bodies: Vec<_> =
            (0..alike[0].members.len()).map(|it| PinnedBody::new(alike.map(|of| &of.members[it]))).collect();
        Self {
            lanes: std::array::from_fn(|lane| Lane {
                block: places.get(lane).copied(),
                is_active: lane < places.len(),
                is_solved: false,
                is_stretched: false,
                least_scale: alike[lane].least_scale,
                convergence: alike[lane].convergence,
                straightening: Straightening::default(),
            }),
            pins: (0..alike[0].joints.len()).map(|it| Pin::new(alike.map(|of| &of.joints[it]), &mut bodies)).collect(),
            bodies,
            disturbance: Disturbance::default(),
            matrix: SparseMatrix::new(pattern),
            values: Scratch::default(),
            spare: Scratch::default(),
        }
    }

    fn active(&self) -> impl Iterator<Item = usize> + use<N> {
        let lanes = self.lanes.map(|lane| lane.is_active);
        (0..N).filter(move |lane| lanes[*lane])
    }

    fn stretched(&self) -> impl Iterator<Item = usize> {
        self.active().filter(|lane| self.lanes[*lane].is_stretched)
    }

    #[inline(always)]
    fn start_substep(&mut self, store: &Store, velocity_changes: &[Quad], h: f64) {
        for (index, body) in self.bodies[1..].iter_mut().enumerate() {
            Ahead::by::<PinnedBody<N>>(2).fetch(body);
            self.pins.get(index).into_iter().for_each(prefetch);
            body.change = body.read(velocity_changes);
            body.start_substep(&store.motions, h);
        }
        let mut excess = Wide::ZERO;
        for pin in &mut self.pins {
            excess = excess.max(pin.start_substep(&self.bodies));
        }
        for lane in self.active() {
            self.lanes[lane].is_stretched = excess[lane] > 0.0;
            self.lanes[lane].convergence.start_substep();
        }
        self.values.resize(self.pins.len(), [Wide::ZERO; 2]);
    }

    /// Solves the lanes that are `open`, in one step if they may stay behind. Returns the largest residual that it found in each, in m/s.
    fn solve_velocities(&mut self, mut open: [bool; N], substep: Substep) -> Wide<N> {
        let mut found = Wide::ZERO;
        self.lanes.iter_mut().zip(open).for_each(|(lane, is_open)| lane.is_solved = is_open);
        for round in 0..MOST_ROUNDS {
            let [residual, turning, largest_change] = self.measure_residuals(substep);
            let mut steps = [false; N];
            for (lane, Lane { convergence, .. }) in self.lanes.iter_mut().enumerate() {
                if open[lane] {
                    let verdict =
                        convergence.judge(round, residual[lane], Convergence::tolerance(largest_change[lane]), false);
                    (open[lane], steps[lane]) = (verdict != Verdict::Stop, verdict == Verdict::Step);
                }
            }
            if round == 0 {
                found = residual;
            }
            if steps.contains(&true) {
                let largest_impulse = self.step(substep.simd, steps);
                for lane in (0..N).filter(|lane| self.lanes[*lane].convergence.is_behind) {
                    (open[lane], steps[lane]) = (false, false);
                }
                if !open.contains(&true) {
                    break;
                }
                let [moved, turned] = dispatch!(substep.simd, _ => self.assume_changes(steps));
                for lane in (0..N).filter(|lane| steps[*lane]) {
                    let step = Step {
                        residual: residual[lane],
                        turning: turning[lane],
                        moved: moved[lane],
                        turned: turned[lane],
                        largest_impulse: largest_impulse[lane],
                    };
                    open[lane] = !self.lanes[lane].convergence.is_enough(step, false, substep);
                }
            }
            if !open.contains(&true) {
                break;
            }
        }
        found
    }

    /// Puts the negated residuals in `values`. Returns the largest, the fastest that an arm turns, and the largest
    /// velocity change.
    fn measure_residuals(&mut self, Substep { simd, h, .. }: Substep) -> [Wide<N>; 3] {
        let rate = 1.0 / h;
        let limits = Wide(self.lanes.map(|lane| if lane.convergence.is_straight { 0.0 } else { LARGEST_TURN * rate }));
        dispatch!(simd, _ => {
            let [mut largest, mut fastest, mut largest_change] = [Wide::ZERO; 3];
            for body in &mut self.bodies[1..] {
                fastest = fastest.max(body.look_ahead(limits, [h, rate]));
                largest_change = largest_change.max(body.change.linear.length_bound());
            }
            for (pin, value) in self.pins.iter().zip(&mut *self.values) {
                let residual = pin.residual(&self.bodies);
                *value = [-residual.x, -residual.y];
                largest = largest.max(residual.largest());
            }
            [largest, fastest, largest_change]
        })
    }

    /// Removes the residuals of some lanes. Returns the largest impulse.
    fn step(&mut self, simd: Level, lanes: [bool; N]) -> Wide<N> {
        if (0..N).any(|lane| lanes[lane] && !self.lanes[lane].convergence.is_factored) {
            let convergences = self.lanes.map(|lane| lane.convergence);
            self.factor(
                simd,
                Wide(convergences.map(|it| it.damping)),
                Wide(convergences.map(|it| it.least_share(Role::Rigid))),
            );
            let inverses = std::cell::LazyCell::new(|| self.matrix.largest_inverse());
            (0..N).for_each(|lane| self.lanes[lane].convergence.note_factors(|| inverses[lane]));
        }
        self.solve(simd);
        let dampings = self.lanes.map(|Lane { convergence: it, .. }| if it.is_redundant { it.damping } else { 0.0 });
        if dampings != [0.0; N] {
            Vec::clone_from(&mut self.spare, &self.values);
            self.solve(simd);
            for (value, whole) in self.values.iter_mut().zip(&*self.spare) {
                *value = [whole[0] - value[0] * Wide(dampings), whole[1] - value[1] * Wide(dampings)];
            }
        }
        let share = Wide(lanes.map(f64::from));
        dispatch!(simd, _ => {
            let mut largest = Wide::ZERO;
            for (pin, &[x, y]) in self.pins.iter_mut().zip(&*self.values) {
                let impulse = Vector { x, y } * share;
                (pin.impulse, pin.unbooked) = (pin.impulse + impulse, pin.unbooked + impulse);
                pin.apply(impulse, &mut self.bodies);
                largest = largest.max(impulse.largest());
            }
            largest
        })
    }

    /// Returns by how much the assumption was off: in the speed of any point, and in any spin.
    #[inline(always)]
    fn assume_changes(&mut self, lanes: [bool; N]) -> [Wide<N>; 2] {
        let [mut moved, mut turned] = [Wide::ZERO; 2];
        for body in &mut self.bodies[1..] {
            let errors = body.assume_change(lanes);
            (moved, turned) = (moved.max(errors[0]), turned.max(errors[1]));
        }
        [moved, turned]
    }

    /// The diagonal is raised by `damping`, or by a `share` of itself if that is more.
    #[inline(never)]
    fn factor(&mut self, simd: Level, damping: Wide<N>, share: Wide<N>) {
        let (pins, bodies) = (&self.pins[..], &self.bodies[..]);
        dispatch!(simd, _ => self.matrix.factor(
            #[inline(always)]
            |[(row, end), (column, other_end)]: [NodeEnd; 2]| {
                let ends = [usize::from(end & 1), usize::from(other_end & 1)];
                pins[row as usize].coupling(&pins[column as usize], bodies, ends)
            },
            |_, element| damping.max(element * share),
        ));
    }

    #[inline(never)]
    fn solve(&mut self, simd: Level) {
        dispatch!(simd, _ => self.matrix.solve(&mut self.values));
    }
}

impl<const N: usize> Solve for HingeBatch<N> {
    fn is_iterated(&self) -> bool {
        self.lanes.iter().any(|lane| lane.is_active)
    }

    fn prepare(&mut self, store: &Store, velocity_changes: &[Quad], substep: Substep) {
        dispatch!(substep.simd, _ => self.start_substep(store, velocity_changes, substep.h));
        self.solve_velocities(self.lanes.map(|lane| lane.is_active), substep);
    }

    fn store(&self, quads: &mut [Quad]) {
        for body in &self.bodies[1..] {
            for lane in (0..N).filter(|lane| self.lanes[*lane].is_solved) {
                quads[body.indices[lane] as usize] = Quad::narrowed(body.change.lane(lane));
            }
        }
    }

    fn solve_again(&mut self, velocity_changes: &[Quad], substep: Substep, turn: Turn) -> Option<Strain> {
        let mut disturbed = [false; N];
        for index in self.active() {
            let push = self.bodies[1..].iter().map(|body| body.pushed(index, velocity_changes)).fold(0.0, larger);
            let Lane { convergence, least_scale, .. } = &mut self.lanes[index];
            if push > turn.negligible(*least_scale, substep.h) || convergence.must_catch_up(turn) {
                (disturbed[index], convergence.is_behind) = (true, !turn.is_full_for(push * substep.h / *least_scale));
            }
        }
        if !disturbed.contains(&true) {
            return None;
        }
        self.disturbance.is_now = true;
        let in_full = self.lanes.map(|lane| !lane.convergence.is_behind);
        dispatch!(substep.simd, _ => for body in &mut self.bodies[1..] {
            let (new, old) = (body.read(velocity_changes), body.change);
            body.change = Twist::from_fn(|lane| if disturbed[lane] { new.lane(lane) } else { old.lane(lane) });
            body.assume_change(in_full);
        });
        let found = self.solve_velocities(disturbed, substep);
        let strain = |lane: usize| Strain::of_whole(found[lane], self.lanes[lane].least_scale, substep.h);
        (0..N).filter(|lane| disturbed[*lane]).map(strain).reduce(Strain::merge)
    }

    fn note_slip(&mut self, velocity_changes: &[Quad]) -> f64 {
        let counts = self.lanes.map(|lane| lane.is_active && self.disturbance.is_now);
        if !self.disturbance.end_substep() {
            return 0.0;
        }
        // From here on the changes are not needed.
        for body in &mut self.bodies[1..] {
            let (new, old) = (body.read(velocity_changes), body.change);
            body.change =
                Twist::from_fn(|lane| if counts[lane] { new.lane(lane) - old.lane(lane) } else { DVec3::ZERO });
        }
        let heat = self.pins.iter_mut().fold(Wide::ZERO, |heat, pin| heat + pin.note_slip(&self.bodies));
        self.active().map(|lane| heat[lane]).sum()
    }

    fn is_stretched(&self) -> bool {
        self.stretched().next().is_some()
    }

    fn solve_positions(&mut self, simd: Level, corrections: &[Quad], is_first_pass: bool) -> Option<f64> {
        for lane in self.active().filter(|_| is_first_pass) {
            let is_pushed = |body: &PinnedBody<N>| corrections[body.indices[lane] as usize] != Quad::default();
            self.lanes[lane].is_stretched = self.lanes[lane].is_stretched || self.bodies[1..].iter().any(is_pushed);
        }
        self.stretched().next()?;
        if is_first_pass {
            self.lanes.iter_mut().for_each(|lane| lane.straightening = Straightening::default());
            self.factor(simd, Wide::ZERO, Wide([positions::DAMPING; N]));
        }
        let [mut largest, mut reach, mut farthest, mut sway_squared] = [Wide::<N>::ZERO; 4];
        dispatch!(simd, _ => {
            for body in &mut self.bodies[1..] {
                body.change = body.read(corrections);
            }
            for (pin, value) in self.pins.iter().zip(&mut *self.values) {
                let error = pin.error(&self.bodies);
                *value = [error.x, error.y];
                largest = largest.max(Wide::from_fn(|lane| error.largest()[lane] / pin.scale[lane]));
                reach = reach + error.x.abs() + error.y.abs();
            }
            self.solve(simd);
            self.bodies.iter_mut().for_each(|body| body.change = Twist::default());
            for (pin, &[x, y]) in self.pins.iter().zip(&*self.values) {
                pin.apply(Vector { x, y }, &mut self.bodies);
                sway_squared = sway_squared.max(pin.sway_squared(Vector { x, y }, &self.bodies));
            }
            for body in &self.bodies {
                farthest = farthest.max(body.change.linear.dot(body.change.linear));
            }
        });
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            lane.straightening.limit(farthest[index], reach[index], sway_squared[index]);
        }
        self.stretched().map(|lane| largest[lane]).reduce(f64::max)
    }

    fn add_corrections(&self, corrections: &mut [Quad]) {
        for lane in self.stretched() {
            for body in &self.bodies[1..] {
                self.lanes[lane]
                    .straightening
                    .add(body.change.lane(lane), &mut corrections[body.indices[lane] as usize]);
            }
        }
    }

    fn sway(&mut self, _: &[LinkRecord], _: f64, h: f64) -> f64 {
        let stiffnesses = &mut *self.spare;
        stiffnesses.clear();
        stiffnesses.resize(self.bodies.len(), [Wide::ZERO; 2]);
        for pin in &self.pins {
            (0..2).for_each(|end| stiffnesses[pin.members[end]][0] += pin.impulse.cross(pin.levers[end]));
        }
        let rates = self.bodies.iter().zip(&*stiffnesses).map(|(body, it)| it[0].abs() * body.inverse_inertia);
        let largest = rates.fold(Wide::ZERO, Wide::max);
        self.active().map(|lane| sway::of_hinged(largest[lane], h)).fold(0.0, f64::max)
    }
}

impl<const N: usize> Batch for HingeBatch<N> {
    fn choose_lanes(&mut self, blocks: &[LinkBlock]) {
        for lane in &mut self.lanes {
            lane.is_active =
                lane.block.is_some_and(|block| !blocks[block].is_direct && blocks[block].batched().is_some());
        }
    }

    fn convergence(&mut self, lane: usize) -> &mut Convergence {
        &mut self.lanes[lane].convergence
    }

    fn book(&mut self, records: &mut [LinkRecord], store: &mut Store) {
        for lane in self.active() {
            for pin in &self.pins {
                let slots = pin.members.map(|it| (it > 0).then(|| self.bodies[it].slots[lane] as usize));
                book_pull(&mut records[pin.records[lane] as usize].state, slots, pin.unbooked.lane(lane), store);
            }
        }
        self.pins.iter_mut().for_each(|pin| pin.unbooked = Vector::default());
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.bodies.as_slice()) + size_of_val(self.pins.as_slice())
    }

    fn boxed_clone(&self) -> Box<dyn Batch> {
        Box::new(self.clone())
    }
}
