//! A drive has one formula for each coordinate, under the key of the derivative that it gives.

use crate::{
    physics::bodies::{Course, Drive, Part},
    scene::{
        invalid::Invalid,
        property::{Access, Property, Range, Value},
    },
    text::{Phrase, t},
};

pub(super) const ROWS: &[Property<Part>] = &[
    row::<0, 0>(t!("drive-x"), "m"),
    row::<0, 1>(t!("drive-vx"), "m/s"),
    row::<0, 2>(t!("drive-ax"), "m/s²"),
    row::<1, 0>(t!("drive-y"), "m"),
    row::<1, 1>(t!("drive-vy"), "m/s"),
    row::<1, 2>(t!("drive-ay"), "m/s²"),
    row::<2, 0>(t!("drive-angle"), "rad"),
    row::<2, 1>(t!("drive-spin"), "rad/s"),
    row::<2, 2>(t!("drive-alpha"), "rad/s²"),
];

const fn row<const AXIS: usize, const ORDER: usize>(label: Phrase, unit: &'static str) -> Property<Part> {
    Property::new(
        Drive::KEYS[AXIS][ORDER],
        label,
        Range::Formula(unit),
        Access { get: get::<AXIS, ORDER>, set: set::<AXIS, ORDER> },
    )
}

fn get<const AXIS: usize, const ORDER: usize>(part: &Part) -> Option<Value> {
    let Part::Drive(drive) = part else { return None };
    let formula = drive.courses[AXIS].formula().filter(|(order, _)| *order == ORDER);
    Some(Value::Text(formula.map(|(_, text)| text.clone()).unwrap_or_default()))
}

/// A formula replaces the others of its coordinate.
fn set<const AXIS: usize, const ORDER: usize>(part: &mut Part, value: Value) -> Result<(), Invalid> {
    if let (Part::Drive(drive), Value::Text(text)) = (part, value) {
        let course = &mut drive.courses[AXIS];
        if !text.trim().is_empty() {
            *course = Course::of_order(ORDER, text);
        } else if course.formula().is_some_and(|(order, _)| order == ORDER) {
            *course = Course::Held;
        }
    }
    Ok(())
}
