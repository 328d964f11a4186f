//! The parts of a compound as one rigid body. Twists and momenta hold those of x, y and the angle.

use bevy::math::{DVec2, DVec3};

use crate::{
    math,
    physics::bodies::{
        solver::joints::joint::LARGEST_TURN,
        store::{Motion, Store},
    },
};

/// For a turn of up to this in a substep, in rad, a series gives the spin to a part in 10¹⁰.
const SLIGHT_TURN: f64 = 0.03;
/// Beyond it, Newton's method makes so many rounds.
const ROUNDS: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Part {
    pub slot: usize,
    /// Where it is among the solver bodies.
    pub index: usize,
    /// The mass, twice, and the inertia.
    pub masses: DVec3,
    pub radius: f64,
    /// Where the welds put it, in the compound's frame.
    pub rest: DVec3,
    /// From the compound's centre of mass.
    pub arm: DVec2,
    pub velocity: DVec3,
    /// The velocity change or position correction that was last solved for.
    pub change: DVec3,
    /// What the welds have added to its velocity since they were booked.
    pub given: DVec3,
    /// How its velocity differed from a rigid one when the contacts left it in the last substep.
    pub slip: DVec3,
    /// How far it is from its place.
    pub error: DVec3,
}

impl Part {
    /// An impulse on it, with the moment about the compound's centre.
    #[inline(always)]
    pub fn about_centre(&self, impulse: DVec3) -> DVec3 {
        impulse.with_z(impulse.z + self.arm.perp_dot(impulse.truncate()))
    }

    /// Its part in the compound's twist.
    #[inline(always)]
    pub fn following(&self, twist: DVec3) -> DVec3 {
        twist + (self.arm.perp() * twist.z).extend(0.0)
    }

    /// At most what a twist means for any of its points.
    #[inline(always)]
    pub fn reach(&self, twist: DVec3) -> f64 {
        twist.x.abs() + twist.y.abs() + twist.z.abs() * self.radius
    }
}

#[derive(Clone)]
pub struct Whole {
    pub parts: Vec<Part>,
    /// It is welded to something that cannot move, and its frame is the world's.
    pub is_fixed: bool,
    /// The diagonal of M⁻¹, which is then zero.
    pub inverse_masses: DVec3,
    /// The parts' inertia about their own centres, and that of those about the compound's.
    inertias: [f64; 2],
    /// The angular momentum that [`Self::straighten`] has kept.
    kept: f64,
}

impl Whole {
    /// Moves the origin of the frame to the centre of mass, unless it is fixed.
    pub fn new(mut parts: Vec<Part>, is_fixed: bool) -> Self {
        let masses: DVec3 = parts.iter().map(|part| part.masses).sum();
        if !is_fixed {
            let centre = parts.iter().map(|part| part.rest.with_z(0.0) * part.masses.x).sum::<DVec3>() / masses.x;
            parts.iter_mut().for_each(|part| part.rest -= centre);
        }
        let inverse_masses = if is_fixed { DVec3::ZERO } else { masses.recip() };
        Self { parts, is_fixed, inverse_masses, inertias: [masses.z, 0.0], kept: 0.0 }
    }

    /// Takes up the parts' arms and velocities at some `moment` of their motions. Returns the
    /// origin and the angle of the frame.
    #[inline]
    pub fn measure(&mut self, store: &Store, moment: impl Fn(&Motion) -> Motion) -> DVec3 {
        let (mut sums, origin) = (DVec3::ZERO, store.motions[self.parts[0].slot].position);
        for part in &mut self.parts {
            let motion = moment(&store.motions[part.slot]);
            (part.arm, part.velocity) = (motion.position - origin, motion.twist());
            sums += part.arm.extend(motion.angle - part.rest.z) * part.masses;
        }
        if self.is_fixed {
            return DVec3::ZERO;
        }
        let centre = sums.truncate() * self.inverse_masses.x;
        self.kept = 0.0;
        self.move_arms(|_| -centre);
        (origin + centre).extend(sums.z / self.inertias[0])
    }

    fn move_arms(&mut self, shift: impl Fn(&Part) -> DVec2) {
        self.inertias[1] = 0.0;
        for part in &mut self.parts {
            part.arm += shift(part);
            self.inertias[1] += part.masses.x * part.arm.length_squared();
        }
        self.inverse_masses.z = 1.0 / (self.inertias[0] + self.inertias[1]);
    }

    /// Takes the arms to where the position passes will put them, with the same angular momentum. After an impact the parts have
    /// gone straight on, and each would cost some spin if they were only pulled back.
    pub fn straighten(&mut self) {
        if !self.is_fixed {
            let (mean, before) = (self.mean(|part| part.error), self.momentum(|part| part.velocity).z);
            self.move_arms(|part| (part.following(mean) - part.error).truncate());
            self.kept = before - self.momentum(|part| part.velocity).z;
        }
    }

    /// Its twist, if the parts' velocities change by so much.
    #[inline(always)]
    pub fn twist_after(&self, change: impl Fn(&Part) -> DVec3) -> DVec3 {
        self.mean(|part| part.velocity + change(part)) + DVec3::Z * self.kept * self.inverse_masses.z
    }

    /// About the centre, if the parts had these twists.
    #[inline(always)]
    pub fn momentum(&self, twist: impl Fn(&Part) -> DVec3) -> DVec3 {
        self.parts.iter().map(|part| part.about_centre(twist(part) * part.masses)).sum()
    }

    /// The twist of the whole with that momentum.
    #[inline(always)]
    pub fn mean(&self, twist: impl Fn(&Part) -> DVec3) -> DVec3 {
        if self.is_fixed { DVec3::ZERO } else { self.momentum(twist) * self.inverse_masses }
    }

    /// In a substep each part goes straight along a chord of its circle, which takes a little more spin for the same momentum than
    /// the `mean` spin does. Returns that spin, and the velocity of the tip of an arm along x.
    #[inline]
    pub fn along_chords(&self, mean: f64, h: f64) -> (f64, DVec2) {
        let (share, rate, angle) = (self.inertias[1] * self.inverse_masses.z, 1.0 / h, mean * h);
        // The turn x solves x − share·(x − sin x) = angle.
        let series = share * angle * angle * (1.0 / 6.0 + (share / 12.0 - 1.0 / 120.0) * angle * angle);
        if angle.abs() <= SLIGHT_TURN {
            let spin = mean + mean * series;
            return (spin, (math::small_unit_vector(spin * h) - DVec2::X) * rate);
        }
        let (mut spin, mut turn) = (mean, math::quick_unit_vector(angle));
        for _ in (0..ROUNDS).take_while(|_| angle.abs() < LARGEST_TURN) {
            spin -= (spin - mean - share * (spin - turn.y * rate)) / (1.0 - share * (1.0 - turn.x));
            turn = math::quick_unit_vector(spin * h);
        }
        (spin, (turn - DVec2::X) * rate)
    }
}
