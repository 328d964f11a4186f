//! Sets up the constraints that change from one substep to the next: drives, rails and the table's friction.

use super::state::Solver;
use crate::{
    math,
    physics::{
        Id,
        bodies::{
            links::{AnyConstraint, Attachment, Path, Pose},
            script::{NotFinite, Script, State},
            store::{LastChange, Motion},
            substep_time::SubstepTime,
        },
    },
};

/// A driven body is off its path by no more than rounding within this share of its size, or of its speed.
const ON_PATH: f64 = 1e-6;

impl Solver {
    /// A body in a given motion, as formulas see it.
    pub(super) fn state(&self, slot: usize, motion: &Motion) -> State {
        let (units, body) = (self.store.units, &self.store.properties[slot]);
        if body.is_static() {
            return State::new(
                &self.store.records[slot].body,
                self.surfaces.materials.get(body.material).density,
                true,
            );
        }
        State {
            position: motion.position * units.length,
            velocity: motion.velocity * units.speed(),
            angle: motion.angle,
            spin: motion.spin / units.time,
            mass: units.mass / body.inverse_mass,
            inertia: units.inertia() / body.inverse_inertia,
        }
    }

    pub(super) fn state_now(&self, id: Id) -> Option<State> {
        self.slots.get(&id.number()).map(|slot| self.state(*slot, &self.store.motions[*slot]))
    }

    pub(super) fn steer(&mut self, script: &mut Script, time: &SubstepTime) -> Result<(), NotFinite> {
        for drive in &mut script.drives {
            let Some(((index, slot), own)) = self.find_drive(drive.id).zip(self.state_now(drive.body)) else {
                continue;
            };
            let path = drive.path(time.seconds(), self.iterated_count() > 0, &own, &|id| self.state_now(id));
            let Path(terms) = path.map_err(|key| NotFinite { part: drive.id, key, seconds: time.seconds_at(0.0) })?;
            let path = Path(std::array::from_fn(|power| {
                terms[power] / self.store.units.pose() / math::whole_power(time.h, power)
            }));
            self.put_on_path(slot, &path, time.whole);
            self.joints.records[index].kind = AnyConstraint::Path(path);
        }
        for (record, ends) in self.joints.records.iter_mut().zip(&self.joints.ends).take_while(|_| self.joints.any_live)
        {
            let Some(slot) = ends[0] else { continue };
            let (motion, body) = (&self.store.motions[slot], &self.store.properties[slot]);
            // A lone body of a large island aims by itself.
            if !body.is_linked && !body.is_direct {
                continue;
            }
            if let AnyConstraint::Table(table) = &mut record.kind {
                let halfway = motion.foreseen(time.h / 2.0).velocity;
                record.state.last_impulses =
                    table.aim(halfway, 1.0 / body.inverse_mass, record.state.last_impulses, [time.h, time.whole]);
            } else if let Some(rail) = record.kind.rail_mut() {
                rail.follow(Attachment::on(&Pose::new(motion.pose()), record.anchors[0]).point, body.radius);
            }
        }
        self.joints.begin_substep();
        Ok(())
    }

    /// After a piece: compares the driven bodies with their paths.
    pub(super) fn note_lags(&mut self, script: &Script, time: &SubstepTime) {
        for drive in &script.drives {
            let Some((index, slot)) = self.find_drive(drive.id) else { continue };
            let AnyConstraint::Path(path) = &self.joints.records[index].kind else { continue };
            let [due, missed] = [path.0[0], self.store.motions[slot].pose()].map(|pose| path.end(time.h) - pose);
            let share = time.fraction_of_step(1.0) - time.fraction_of_step(0.0);
            self.lags.note((drive.body, &self.store.properties[slot]), [due, missed], share, time.seconds_at(1.0));
        }
    }

    /// After the large islands' last substep of a step: looks for a drive that is jammed, or a motor that is late.
    pub(super) fn note_jams(&mut self, time: &SubstepTime) {
        let jammed = self.joints.driven.iter().zip(&self.driving.reactions).find(|(driven, reaction)| {
            let (load, other) = reaction.largest;
            load > 0.0 && self.is_jammed([driven.slot as u32, other], time.h)
        });
        let jammed = jammed.and_then(|(driven, _)| self.joints.records[driven.record].bodies[0]);
        if let Some(key) = jammed.or_else(|| self.joints.late_body()) {
            self.lags.held_back.get_or_insert((Id::with_number(key), time.seconds_at(1.0)));
        }
    }

    /// The first body that could not keep to its drive or its motor, and the time.
    pub(crate) fn held_back(&self) -> Option<(Id, f64)> {
        self.lags.held_back
    }

    /// Its place among the links' records, and the slot of its body.
    fn find_drive(&self, drive: Id) -> Option<(usize, usize)> {
        let index = self.joints.records.binary_search_by_key(&drive.number(), |record| record.key).ok()?;
        Some((index, self.joints.ends[index][0]?))
    }

    /// A jump in its place is work, and one in its velocity is an impact.
    fn put_on_path(&mut self, slot: usize, path: &Path, h: f64) {
        let (motion, body) = (self.store.motions[slot], &self.store.properties[slot]);
        let size = |of| body.fastest_point(of);
        let jumps = size(path.0[0] - motion.pose()) > ON_PATH * body.radius;
        let is_jolted = size(path.0[1] - motion.twist()) > ON_PATH * (size(path.0[1]) + size(path.0[2]) * h);
        let before = jumps.then(|| self.energy());
        let last_change = if jumps || is_jolted { LastChange::Struck } else { motion.last_change };
        self.store.motions[slot] = Motion { position: path.0[0].truncate(), angle: path.0[0].z, last_change, ..motion };
        self.starts.outdated.extend((!self.store.properties[slot].is_direct).then_some(slot as u32));
        self.books.work += before.map_or(0.0, |before| self.energy() - before);
    }
}
