//! A formula of columns and parameters, with its derivatives by those.

use crate::{
    formula::{Formula, Mistake, free_names},
    measure::data::numbers::Named,
};

/// The steps that are tried for a derivative, as powers of ten times the parameter. Larger ones are tried only until one
/// is as good as [`GOOD_ENOUGH`], for a parameter that happens to be all but zero.
const USUAL_POWERS: [i32; 2] = [-13, 3];
const LAST_POWER: i32 = 45;
const GOOD_ENOUGH: f64 = 1e-7;
/// Where no step shows the formula to change.
const FALLBACK_STEP: f64 = 1e-6;

pub(super) struct Model {
    formula: Formula,
    /// In the order in which the formula names them.
    pub(super) parameters: Vec<String>,
    /// The index of each column that it uses.
    pub(super) used: Vec<usize>,
    /// For each row, the values of those columns.
    pub(super) rows: Vec<Vec<f64>>,
}

/// The step of a central difference, and the relative error that it leaves.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) size: f64,
    pub(super) error: f64,
}

pub(super) fn norm(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().map(|value| value * value).sum::<f64>().sqrt()
}

impl Model {
    /// It has no rows yet. Every name that heads no column is a parameter.
    pub(super) fn new(text: &str, columns: &[Named]) -> Result<Self, Mistake> {
        let mut parameters = free_names(text);
        parameters.retain(|name| columns.iter().all(|(column, _)| column != name));
        let names: Vec<&str> = parameters.iter().copied().chain(columns.iter().map(|(name, _)| *name)).collect();
        let formula = Formula::with_inputs(text, None, &[], &names)?;
        let mut used: Vec<usize> = formula.inputs().filter_map(|input| input.checked_sub(parameters.len())).collect();
        used.sort_unstable();
        used.dedup();
        Ok(Self { formula, parameters: parameters.into_iter().map(str::to_owned).collect(), used, rows: Vec::new() })
    }

    pub(super) fn values(&mut self, parameters: &[f64]) -> Vec<f64> {
        parameters.iter().enumerate().for_each(|(input, value)| self.formula.set_input(input, *value));
        let Self { formula, used, rows, .. } = self;
        let value = |row: &Vec<f64>| {
            used.iter().zip(row).for_each(|(column, cell)| formula.set_input(parameters.len() + column, *cell));
            formula.at(0.0)
        };
        rows.iter().map(value).collect()
    }

    pub(super) fn derivative(&mut self, parameters: &[f64], index: usize, step: f64) -> Vec<f64> {
        let ends = [parameters[index] - step, parameters[index] + step];
        let [below, above] =
            ends.map(|end| self.values(&[&parameters[..index], &[end], &parameters[index + 1..]].concat()));
        above.iter().zip(below).map(|(above, below)| (above - below) / (ends[1] - ends[0])).collect()
    }

    /// The step whose derivative agrees best with that of ten times the step. No rule of thumb serves both the width of
    /// a peak and its place at 10⁹.
    pub(super) fn best_step(&mut self, parameters: &[f64], index: usize) -> Step {
        let base = if parameters[index] == 0.0 { 1.0 } else { parameters[index].abs() };
        let rounding = f64::EPSILON * norm(self.values(parameters));
        let mut best = Step { size: FALLBACK_STEP * base, error: f64::INFINITY };
        let mut size = base * crate::math::pow(10.0, USUAL_POWERS[0].into());
        let mut finer = self.derivative(parameters, index, size);
        for power in USUAL_POWERS[0]..LAST_POWER {
            if power >= USUAL_POWERS[1] && best.error < GOOD_ENOUGH {
                break;
            }
            let coarser = self.derivative(parameters, index, 10.0 * size);
            // The error of a central difference grows with the square of its step.
            let truncation = norm(finer.iter().zip(&coarser).map(|(a, b)| a - b)) / 10.0;
            let length = norm(finer.iter().copied());
            let error = (truncation + rounding / size) / length;
            if error < best.error.min(0.05) {
                best = Step { size, error };
            }
            (finer, size) = (coarser, 10.0 * size);
        }
        best
    }
}
