//! Links that share bodies, solved together and exactly: J·M⁻¹·Jᵀ·λ = −residual.

use bevy::math::DVec3;

use super::{
    convergence::Convergence, disturbance::Disturbance, give::Give, held::HeldRow, joint::Joint, locks::role,
    matrix::LinkMatrix, member::Member, schedule::Schedule, straightening::Straightening,
};
use crate::math::larger;
use crate::physics::bodies::{
    links::{Pose, Row, RowKind},
    scratch::Scratch,
    solver::solver_bodies::Quad,
    store::Store,
};

#[derive(Clone)]
pub struct LinkBlock {
    pub members: Vec<Member>,
    pub joints: Vec<Joint>,
    /// Each link's begin at a node of the matrix.
    pub rows: Vec<Row>,
    /// Its batch of hinges, and its lane there. See [`Self::batched`].
    pub lane: Option<(usize, usize)>,
    /// False for one link of a web that is too large to solve exactly. It starts from its last impulses instead.
    pub is_whole: bool,
    /// The direct solver could afford it.
    pub is_narrow: bool,
    /// It is in a small island, and serves only for blows from outside.
    pub is_direct: bool,
    /// A link is far enough from its length for the position passes.
    pub is_stretched: bool,
    /// The smallest [`Joint::scale`].
    pub least_scale: f64,
    /// About how many links lie end to end in it.
    pub depth: u32,
    /// Some of its rows can give way.
    pub has_bounds: bool,
    /// It has nothing but springs, and whether they all hardly answer a push within this substep.
    pub is_soft: bool,
    pub is_weak: bool,
    pub convergence: Convergence,
    pub straightening: Straightening,
    pub give: Give,
    pub disturbance: Disturbance,
    pub schedules: Vec<Schedule>,
    /// The energy that its ropes and friction have given the bodies and not yet taken back, in J.
    pub(super) lent: f64,
    /// For each row, a right-hand side or its solution.
    pub values: Vec<f64>,
    /// For each member, the velocity change for which the links' curvature was last worked out, and where that leads.
    pub assumed: Scratch<Vec<(DVec3, Pose)>>,
    pub(super) held: Scratch<Vec<HeldRow>>,
    pub(super) matrix: LinkMatrix,
    pub(super) spare: Scratch<Vec<f64>>,
}

impl LinkBlock {
    /// The joints belong to so many `links`: the stops or the spring of a hinge close no loop.
    pub fn new(members: Vec<Member>, joints: Vec<Joint>, links: usize, rows: Vec<Row>, matrix: LinkMatrix) -> Self {
        let bodies = members.len() - usize::from(joints.iter().all(|joint| !joint.members.contains(&0)));
        let mass: f64 = members[1..].iter().map(|member| 1.0 / member.inverse_masses.x).sum();
        Self {
            convergence: Convergence::new(mass, links >= bodies, joints.iter().any(Joint::keeps_angle)),
            has_bounds: rows.iter().any(|row| row.kind != RowKind::Equality),
            is_soft: joints.iter().all(|joint| joint.properties.rows == [RowKind::Soft]),
            is_weak: false,
            schedules: Schedule::of_motors(&rows, links >= bodies),
            values: vec![0.0; rows.len()],
            least_scale: joints.iter().map(|joint| joint.scale).fold(f64::INFINITY, f64::min),
            depth: 1,
            matrix,
            members,
            joints,
            rows,
            lane: None,
            is_whole: true,
            is_narrow: true,
            is_direct: false,
            is_stretched: false,
            straightening: Straightening::default(),
            give: Give::default(),
            disturbance: Disturbance::default(),
            lent: 0.0,
            assumed: Scratch::default(),
            held: Scratch::default(),
            spare: Scratch::default(),
        }
    }

    /// Its [`Self::lane`], while that solves it. It then serves only for impacts.
    pub fn batched(&self) -> Option<(usize, usize)> {
        self.lane.filter(|_| !self.give.matters())
    }

    /// Of its bodies, in N.
    pub fn weight(&self, store: &Store) -> f64 {
        let bodies = self.members[1..].iter().map(|member| &store.properties[member.slot]);
        bodies.map(|body| body.steady_acceleration.length() / body.inverse_mass).sum()
    }

    /// The diagonals of M⁻¹ at the two ends of a link or a row.
    #[inline(always)]
    pub fn inverse_masses(&self, ends: [usize; 2]) -> [DVec3; 2] {
        ends.map(|end| self.members[end].inverse_masses)
    }

    /// Takes its bodies and rows as they were so many seconds ago.
    pub fn measure(&mut self, store: &Store, ago: f64) {
        for member in &mut self.members[1..] {
            let motion = store.motions[member.slot].before(ago);
            (member.pose, member.velocity) = (Pose::quick(motion.pose()), motion.twist());
        }
        for joint in &self.joints {
            let [a, b] = joint.members;
            joint.linearise([&self.members[a].pose, &self.members[b].pose], &mut self.rows[joint.rows()]);
        }
    }

    /// Holds all rows that can give way in an instant.
    pub fn keep_rigid_rows(&mut self) {
        for joint in &self.joints {
            for row in &mut self.rows[joint.rows()] {
                row.is_held = !row.is_rigid(joint.tolerance());
            }
        }
    }

    /// For velocities.
    pub fn factor(&mut self) {
        let convergence = self.convergence;
        self.factor_raised(|rows, entry| convergence.damping.max(convergence.least_share(role(rows)) * entry));
        self.convergence.note_factors(|| self.matrix.largest_inverse());
    }

    /// `damping` gets the rows up to and including one, and its own element.
    pub fn factor_raised(&mut self, damping: impl Fn(&[Row], f64) -> f64) {
        let Self { rows, members, matrix, .. } = self;
        let raise = |index: usize, entry: f64| {
            let row = &rows[index];
            if row.is_held { 0.0 } else { damping(&rows[..=index], entry) + row.compliance }
        };
        matrix.factor(rows, |member| members[member].inverse_masses, raise);
        self.convergence.is_redundant = false;
    }

    /// Replaces the `values` with the impulses that would change the rows' rates by them.
    pub fn solve(&mut self) {
        self.matrix.solve(&mut self.values);
        if self.convergence.is_redundant {
            self.drop_strain();
        }
    }

    /// Takes out of those impulses the part by which [redundant](Convergence::is_redundant) links strain against each other.
    pub fn drop_strain(&mut self) {
        Vec::clone_from(&mut self.spare, &self.values);
        self.matrix.solve(&mut self.spare);
        let damping = self.convergence.damping;
        self.values.iter_mut().zip(&*self.spare).for_each(|(value, part)| *value -= damping * part);
    }

    /// How fast a row's value changes at the members' velocities.
    pub fn speed(&self, row: &Row) -> f64 {
        let [a, b] = row.members;
        row.jacobian[0].dot(self.members[a].velocity) + row.jacobian[1].dot(self.members[b].velocity)
    }

    /// The same halfway through their changes.
    pub fn mean_speed(&self, row: &Row) -> f64 {
        self.speed(row) + self.rate(row) / 2.0
    }

    /// How much the members' changes change a row's value.
    pub fn rate(&self, row: &Row) -> f64 {
        let [a, b] = row.members;
        row.jacobian[0].dot(self.members[a].change) + row.jacobian[1].dot(self.members[b].change)
    }

    /// At least the largest of the members' changes.
    pub fn largest_change(&self) -> f64 {
        self.members.iter().map(|it| it.change.x.abs() + it.change.y.abs()).fold(0.0, larger)
    }

    /// Adds the `values`, as impulses, to the members' changes.
    pub fn apply_values(&mut self) {
        if !self.matrix.has_paired_rows() {
            return self
                .rows
                .iter()
                .zip(&self.values)
                .for_each(|(row, impulse)| apply(row, *impulse, &mut self.members));
        }
        for ([first, second], [one, other]) in self.rows.as_chunks().0.iter().zip(self.values.as_chunks().0) {
            for end in 0..2 {
                let member = &mut self.members[first.members[end]];
                member.change += member.inverse_masses * (first.jacobian[end] * *one + second.jacobian[end] * *other);
            }
        }
    }

    pub fn load(&mut self, quads: &[Quad]) {
        for member in &mut self.members[1..] {
            member.change = quads[member.index].widened();
        }
    }

    pub fn bytes(&self) -> usize {
        let lists = size_of_val(self.members.as_slice()) + size_of_val(self.joints.as_slice());
        size_of::<Self>() + lists + size_of_val(self.rows.as_slice()) + size_of_val(self.values.as_slice())
    }
}

/// Adds what an impulse along a row does to its members' changes.
#[inline(always)]
pub fn apply(row: &Row, impulse: f64, members: &mut [Member]) {
    for end in 0..2 {
        let member = &mut members[row.members[end]];
        member.change += member.inverse_masses * row.jacobian[end] * impulse;
    }
}
