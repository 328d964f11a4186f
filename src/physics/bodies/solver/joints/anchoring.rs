//! Finds the bodies that are [anchored](crate::physics::bodies::store::BodyProperties::is_anchored).

use super::record::LinkRecord;
use crate::physics::bodies::store::Store;

/// `ends` are the slots of each record's bodies. The driven ones must be known.
pub fn mark(records: &[LinkRecord], ends: &[[Option<usize>; 2]], store: &mut Store) {
    let bodies = &mut store.properties;
    for (record, ends) in records.iter().zip(ends) {
        let is_rigid = record.kind.properties().rows.iter().any(|row| row.is_stiff());
        ends.iter().flatten().for_each(|slot| bodies[*slot].is_anchored |= is_rigid || bodies[*slot].is_driven());
    }
    for pair in ends.iter().filter_map(|[a, b]| Some([(*a)?, (*b)?])) {
        if pair.iter().all(|slot| !bodies[*slot].is_immovable()) {
            pair.into_iter().for_each(|slot| bodies[slot].is_anchored = false);
        }
    }
}
