//! How long an interval may be. Each island decides for itself, so one fast part does not slow the whole scene.

use super::{
    island::{Island, inverse_masses},
    touch::Touch,
};
use crate::physics::bodies::{links::RowKind, settings::SolverSettings, solver::joints::SWAY, tolerance::TOUCH};

/// The most that a loaded link or contact may turn in an interval, in rad.
const LARGEST_TURN: f64 = 0.03;
/// The most that a taut link may vibrate sideways, in rad. From 2 on the midpoint rule's rounds would diverge.
const LARGEST_SWAY: f64 = SWAY;

/// A spring that vibrates by more than this, in rad, is damped.
const UNDAMPED: f64 = 1.0;
/// With no more than this of any of those, in rad, a period is right to about one part in a hundred thousand.
const ACCURATE: f64 = 0.01;
/// Springs and accuracy cut a substep into at most this many intervals.
const FINEST_FOR_SPRINGS: f64 = 16.0;
/// The intervals in a substep times the island's bodies, links and pairs: for accuracy alone, and for anything.
const AFFORDABLE: [f64; 2] = [64.0, 4096.0];
/// The fewest and the most intervals that an island may ask for.
const FINEST: [f64; 2] = [16.0, 256.0];

impl Island<'_> {
    /// The number of bodies, links and pairs, which the cost of an interval grows with.
    pub fn bulk(&self) -> usize {
        self.work.members.len() - 1 + self.joints.len() + self.pairs.len()
    }

    pub fn shortest_interval(&self) -> f64 {
        let merged = self.substeps() / f64::from(self.time.count());
        self.time.whole / merged / (AFFORDABLE[1] / self.bulk() as f64).clamp(FINEST[0], FINEST[1]).floor()
    }

    /// For the state that was last measured.
    pub fn longest_interval(&self) -> f64 {
        let of_contacts = self.work.touches.iter().map(|touch| self.turning(touch)).fold(0.0, f64::max);
        let of_links = if self.joints.is_empty() { 0.0 } else { self.rate_for_links() };
        1.0 / of_links.max(of_contacts / self.largest_turn())
    }

    /// The seconds until a disc rolls off the end of a face, which would otherwise carry it to the end of the interval,
    /// or until a track changes under a body.
    pub fn time_to_an_edge(&self) -> f64 {
        let of_pair = |(size, touch): (f64, &Touch)| {
            let (manifold, [face, disc]) = (&touch.manifold, touch.members.map(|it| &self.work.members[it].motion));
            let (centre, tangent) = (manifold.points[0], manifold.normal.perp());
            let (along, speed) =
                (tangent.dot(centre - manifold.plane), tangent.dot(disc.velocity - face.velocity_at(centre)));
            (if speed > 0.0 { manifold.face_length - along } else { along }.max(0.0) + TOUCH * size) / speed.abs()
        };
        let touches = self.pairs.iter().map(|pair| pair.size).zip(&self.work.touches);
        let rolls = |touch: &Touch| {
            touch.manifold.radius > 0.0
                && touch.manifold.face_length > 0.0
                && touch.manifold.bend == 0.0
                && touch.points[0].rests()
        };
        let on_tracks =
            self.pairs.iter().zip(&self.work.touches).filter_map(|(pair, touch)| {
                Some(self.time_along_track(pair, pair.on_track?, touch, self.largest_turn()))
            });
        touches.filter(|(_, touch)| rolls(touch)).map(of_pair).chain(on_tracks).fold(f64::INFINITY, f64::min)
    }

    /// The substeps of this step, where those that were merged count one by one.
    fn substeps(&self) -> f64 {
        f64::from(self.time.count().max(self.settings.substeps))
    }

    /// More substeps than usual tighten the limits on accuracy too, or a finer run would have the same intervals.
    fn fineness(&self) -> f64 {
        (self.substeps() / f64::from(SolverSettings::default().substeps)).max(1.0)
    }

    fn largest_turn(&self) -> f64 {
        LARGEST_TURN / self.fineness()
    }

    /// The intervals in a second that the links need.
    fn rate_for_links(&self) -> f64 {
        let [mut turning, mut sway, mut pinned_sway, mut vibration] = [0.0_f64; 4];
        for joint in self.joints {
            let (ends, rows) =
                (joint.members.map(|end| &self.work.members[end]), &self.work.equations.rows[joint.rows()]);
            let (inverse_masses, impulses) =
                (inverse_masses(joint, &self.work.members), self.records[joint.index].state.last_impulses);
            let tension = joint.kind.with(|constraint| constraint.reading(impulses)).pull.abs() / self.time.whole;
            if tension > 0.0 || rows[0].kind != RowKind::Inequality {
                turning = turning.max(joint.turning([ends[0].velocity(), ends[1].velocity()], rows));
            }
            let fastest = if joint.is_pin() && self.is_large_linkage() { &mut pinned_sway } else { &mut sway };
            *fastest = fastest.max(joint.transverse_frequency(tension, inverse_masses, rows));
            vibration = vibration.max(joint.axial_frequency(inverse_masses));
        }
        let needed =
            (turning / self.largest_turn()).max(sway / LARGEST_SWAY).max(pinned_sway / self.rigour().pinned_sway);
        let wanted = turning.max(sway).max(pinned_sway).max(vibration) * self.fineness() / ACCURATE;
        let affordable = (AFFORDABLE[0] / self.bulk() as f64).floor() / self.time.whole;
        needed.max(wanted.min(affordable).max(vibration / UNDAMPED).min(FINEST_FOR_SPRINGS / self.time.whole))
    }

    /// How fast a loaded contact's normal and arms turn, in rad/s.
    fn turning(&self, touch: &Touch) -> f64 {
        if !touch.points().iter().any(|point| point.touches && point.is_loaded) {
            return 0.0;
        }
        let [reference, incident] = touch.members.map(|member| &self.work.members[member].motion);
        let of_outline =
            |member: usize, spin: f64| if member > 0 && self.properties(member).swing > 0.0 { spin.abs() } else { 0.0 };
        let around = touch.manifold.bend * touch.manifold.normal.perp_dot(incident.velocity - reference.velocity).abs();
        around.max(of_outline(touch.members[0], reference.spin)).max(of_outline(touch.members[1], incident.spin))
    }
}
