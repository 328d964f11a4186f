//! A hinge's motor, brake and stops are its *locks*: each holds the same angle, within the bounds of its impulse.

use super::convergence::Role;
use crate::physics::bodies::links::{Row, RowKind};

fn is_free_lock(row: &Row) -> bool {
    !row.is_held && !matches!(row.kind, RowKind::Equality | RowKind::Soft | RowKind::Drive) && row.is_of_angle()
}

/// The nearest free lock before the last row, if it is one of the same hinge. A link's rows are next to each other.
#[inline]
fn earlier_lock(rows: &[Row]) -> Option<usize> {
    let (row, earlier) = rows.split_last()?;
    let of_hinge = earlier.iter().enumerate().rev().take_while(|(_, it)| it.members == row.members);
    of_hinge.filter(|(_, it)| is_free_lock(it)).map(|(index, _)| index).next()
}

/// Of the last row.
#[inline]
pub fn role(rows: &[Row]) -> Role {
    match rows.last() {
        Some(row) if row.kind == RowKind::Equality => Role::Rigid,
        Some(row) if row.is_of_angle() && earlier_lock(rows).is_none() => Role::Lock,
        _ => Role::Other,
    }
}

/// Two free locks that ask for different speeds strain against each other until the weaker gives way. That moves no body, so it
/// is settled here. The matrix would take it for an all but endless load. Returns whether any gave way.
pub fn settle_rivals(rows: &mut [Row]) -> bool {
    let mut any = false;
    for index in 0..rows.len() {
        while is_free_lock(&rows[index])
            && let Some(rival) = earlier_lock(&rows[..=index])
            && let Ok([one, other]) = rows.get_disjoint_mut([rival, index])
            && strain(one, other)
        {
            any = true;
        }
    }
    any
}

/// Returns whether either is now held.
fn strain(one: &mut Row, other: &mut Row) -> bool {
    let sense = one.jacobian[0].z * other.jacobian[0].z;
    let disagreement = sense * other.offset - one.offset;
    let directions = [disagreement.signum(), -sense * disagreement.signum()];
    let bound = |row: &Row, direction: f64| row.bounds[usize::from(direction > 0.0)];
    let room = |row: &Row, direction: f64| (bound(row, direction) - row.impulse).abs();
    let impulse = room(one, directions[0]).min(room(other, directions[1]));
    if disagreement == 0.0 || !impulse.is_finite() {
        return false;
    }
    for (row, direction) in [one, other].into_iter().zip(directions) {
        row.is_held = room(row, direction) == impulse;
        row.impulse = if row.is_held { bound(row, direction) } else { row.impulse + direction * impulse };
    }
    true
}
