//! One number from the whole course of a formula: `period(bob.x)`, `when(ball.y < 0, ball.x)`.

use bevy::prelude::*;

use super::crossing::Crossing;
use crate::{
    edit::Restrictions,
    measure::{
        live::{Constants, LiveFormula},
        theory::derived,
    },
    physics::Clock,
    scene::lesson::Instrument,
    text::{Phrase, Text, t},
};

type Reduce = fn(&[[f64; 2]]) -> Option<f64>;

/// Each with its name in formulas and in menus.
pub(crate) const STATISTICS: [(&str, Phrase, Reduce); 7] = [
    ("last", t!("measure-last"), |course| Some(course.last()?[1])),
    (PERIOD, t!("measure-period"), |course| Some(derived::oscillation(course)?.period)),
    ("peak", t!("measure-peak"), derived::peak),
    ("trough", t!("measure-trough"), derived::trough),
    ("amplitude", t!("measure-amplitude"), derived::amplitude),
    ("mean", t!("measure-mean"), |course| Some(derived::centre(course)?[1])),
    ("slope", t!("measure-slope"), derived::slope),
];
const PERIOD: &str = "period";
const WHEN: &str = "when";

#[derive(Clone)]
pub(super) enum Statistic {
    OfCourse {
        formula: LiveFormula,
        reduce: Reduce,
        is_period: bool,
        course: Vec<[f64; 2]>,
    },
    /// The condition holds where the first side is greater than the second.
    When {
        sides: Box<[LiveFormula; 2]>,
        formula: LiveFormula,
        crossing: Crossing,
    },
}

impl Statistic {
    pub(super) fn is_called(name: &str) -> bool {
        name == WHEN || STATISTICS.iter().any(|(known, ..)| *known == name)
    }

    /// `inside` stands between its brackets, and may use the `definitions`.
    pub(super) fn new(
        [name, inside, definitions]: [&str; 3],
        world: &mut World,
        constants: &Constants,
    ) -> Result<Self, Text> {
        if name == PERIOD && !Restrictions::allow(world, Instrument::Period) {
            return Err(t!("study-no-period-timer").into());
        }
        let mut read = |text: &str| {
            let text = format!("{}{definitions}", text.trim());
            LiveFormula::new(&text, world, constants, &[]).map_err(|mistake| mistake.pointing_into(&text))
        };
        if let Some(&(.., reduce)) = STATISTICS.iter().find(|(known, ..)| *known == name) {
            return Ok(Self::OfCourse {
                formula: read(inside)?,
                reduce,
                is_period: name == PERIOD,
                course: Vec::new(),
            });
        }
        let (condition, formula) = two_values(inside).ok_or(t!("study-when-takes-two"))?;
        read(condition)?;
        let sides = match outside_brackets(condition).find(|(_, sign)| "<>".contains(*sign)) {
            Some((at, '>')) => [read(&condition[..at])?, read(&condition[at + 1..])?],
            Some((at, _)) => [read(&condition[at + 1..])?, read(&condition[..at])?],
            None => [read(condition)?, read("0")?],
        };
        Ok(Self::When { sides: Box::new(sides), formula: read(formula)?, crossing: Crossing::default() })
    }

    pub(super) fn sample(&mut self, world: &mut World) {
        match self {
            // A timer has its own noise.
            Self::OfCourse { formula, is_period, course, .. } => {
                let value = if *is_period { formula.value_without_noise(world) } else { formula.value(world, &[]) };
                course.extend(value.is_finite().then(|| [world.resource::<Clock>().seconds(), value]));
            }
            Self::When { sides, formula, crossing } if crossing.found.is_none() => {
                let [greater, less] = &mut **sides;
                crossing.add(greater.value(world, &[]) - less.value(world, &[]), formula.value(world, &[]));
            }
            Self::When { .. } => {}
        }
    }

    /// Whether the rest of the run makes no difference.
    pub(super) fn is_settled(&self) -> bool {
        matches!(self, Self::When { crossing, .. } if crossing.found.is_some())
    }

    pub(super) fn value(&self, world: &World) -> Result<f64, Phrase> {
        match self {
            Self::OfCourse { reduce, is_period: true, course, .. } => {
                let period = reduce(course).ok_or(t!("study-no-period"))?;
                Ok(Restrictions::blur(world, Instrument::Period.key(), period, [0; 2]))
            }
            Self::OfCourse { reduce, course, .. } => reduce(course).ok_or(t!("study-no-course")),
            Self::When { crossing, .. } => crossing.found.ok_or(t!("study-never-holds")),
        }
    }
}

/// The signs of a text that no brackets or braces enclose, with their bytes. A closing one that was never opened counts.
pub(super) fn outside_brackets(text: &str) -> impl Iterator<Item = (usize, char)> + '_ {
    let (mut depth, mut is_in_name) = (0, false);
    text.char_indices().filter(move |(_, sign)| {
        let was_outside = depth == 0 && !is_in_name;
        match sign {
            '{' | '}' => is_in_name = *sign == '{',
            '(' if !is_in_name => depth += 1,
            ')' if !is_in_name && depth > 0 => depth -= 1,
            _ => {}
        }
        was_outside
    })
}

/// A comma between digits parts the two only where no other can.
fn two_values(text: &str) -> Option<(&str, &str)> {
    let mut commas: Vec<usize> = outside_brackets(text).filter(|(_, sign)| *sign == ',').map(|(at, _)| at).collect();
    if commas.len() > 1 {
        commas.retain(|at| !(text[..*at].ends_with(char::is_numeric) && text[at + 1..].starts_with(char::is_numeric)));
    }
    let [at] = commas[..] else { return None };
    Some((&text[..at], &text[at + 1..]))
}
