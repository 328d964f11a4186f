//! A formula that gives one number for a whole run: `4*pi^2*L/period(bob.x)^2`.

use std::ops::Range;

use bevy::prelude::*;

use super::statistic::{Statistic, outside_brackets};
use crate::{
    formula::{Mistake, names_in},
    measure::live::{Constants, LiveFormula},
    text::{Text, t},
};

/// A quantity outside any statistic has its last value.
#[derive(Clone)]
pub(crate) struct Gauge {
    formula: LiveFormula,
    statistics: Vec<Statistic>,
}

/// The bytes of a statistic in a formula, and of what it is taken of.
struct Call<'a> {
    name: &'a str,
    whole: Range<usize>,
    inside: Range<usize>,
}

impl Gauge {
    /// The error points into the formula.
    pub(crate) fn new(text: &str, world: &mut World, constants: &Constants) -> Result<Self, Text> {
        let calls = calls(text).map_err(|mistake| mistake.pointing_into(text))?;
        let is_plain = |part: &&str| self::calls(part).is_ok_and(|calls| calls.is_empty());
        let definitions: String = text.split(';').skip(1).filter(is_plain).map(|part| format!(";{part}")).collect();
        let (mut outer, mut names, mut statistics) = (text.to_owned(), Vec::new(), Vec::new());
        for (index, Call { name, whole, inside }) in calls.into_iter().enumerate() {
            statistics.push(Statistic::new([name, &text[inside], &definitions], world, constants)?);
            // A name of the same length takes its place, so that a mistake is still marked where it stands.
            names.push(format!("{index:#<width$}", width = whole.len() - 2));
            outer.replace_range(whole, &format!("{{{}}}", names[index]));
        }
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let formula = LiveFormula::new(&outer, world, constants, &names).map_err(|mistake| {
            let is_whole = text.get(mistake.span.clone()).is_some();
            if is_whole { mistake.pointing_into(text) } else { mistake.message }
        })?;
        Ok(Self { formula, statistics })
    }

    pub(super) fn needs_course(&self) -> bool {
        !self.statistics.is_empty()
    }

    pub(super) fn sample(&mut self, world: &mut World) {
        self.statistics.iter_mut().for_each(|statistic| statistic.sample(world));
    }

    pub(super) fn is_settled(&self) -> bool {
        !self.formula.changes_with_the_run() && self.statistics.iter().all(Statistic::is_settled)
    }

    /// Or why it has none.
    pub(super) fn value(&mut self, world: &mut World) -> Result<f64, Text> {
        let given = self.statistics.iter().map(|statistic| statistic.value(world)).collect::<Result<Vec<_>, _>>()?;
        Some(self.formula.value(world, &given)).filter(|value| value.is_finite()).ok_or(t!("study-not-finite").into())
    }
}

fn calls(text: &str) -> Result<Vec<Call<'_>>, Mistake> {
    let mut calls: Vec<Call> = Vec::new();
    for (name, span) in names_in(text).filter(|(name, span)| Statistic::is_called(name) && span.len() == name.len()) {
        let Some(rest) = text[span.end..].trim_start().strip_prefix('(') else { continue };
        if calls.last().is_some_and(|outer| outer.whole.contains(&span.start)) {
            return Err(Mistake::new(span, t!("study-nested")));
        }
        let start = text.len() - rest.len();
        let closing = outside_brackets(rest).find(|(_, sign)| *sign == ')');
        let (length, _) = closing.ok_or_else(|| Mistake::new(start - 1..start, t!("formula-never-closed")))?;
        calls.push(Call { name, whole: span.start..start + length + 1, inside: start..start + length });
    }
    Ok(calls)
}
