//! Drives `rmpfit`, which is MINPACK's Levenberg–Marquardt method, and judges what it finds.

use rmpfit::{MPConfig, MPFitter, MPMaxFev, MPPar, MPResult, MPSide};

use super::model::{Model, Step, norm};
use crate::text::{Text, worded};

/// The bound on the first step, in sizes of the guess: the usual one, a timid one for models that overflow, and none,
/// for a guess that is orders of magnitude off.
const BOLDNESS: [f64; 3] = [100.0, 0.1, 1e40];
/// Each round chooses the derivatives' steps and the parameters' scales anew.
const MOST_ROUNDS: usize = 8;
const ITERATIONS_PER_ROUND: usize = 250;
/// A round that moves no parameter by more than this share of its standard error is the last.
const SETTLED: f64 = 1e-3;
/// At a minimum the residuals are at right angles to every derivative. This is the largest cosine that passes.
const ORTHOGONAL: f64 = 1e-4;
/// Residuals below this share of the data are rounding.
const ROUNDING: f64 = 1e-12;
/// Nor can a parameter be set more finely than this many units of its last place.
const LAST_DIGITS: f64 = 4.0;
/// A parameter is determined if its derivative differs from all that the others can do by this many times its error.
const DISTINCT: f64 = 30.0;
/// Stands for a residual that is no number, so that the step to it is taken back.
const PENALTY: f64 = 1e100;

worded! {
    pub(crate) enum FitError {
        Formula { mistake: Text } => t!("fit-mistake"),
        NoParameter => t!("fit-no-parameter"),
        TooManyParameters { limit: usize } => t!("fit-too-many-parameters"),
        BadGuess { text: String } => t!("fit-bad-guess"),
        UnknownGuess { name: String, known: Text } => t!("fit-unknown-guess"),
        TooFewRows { rows: usize, parameters: usize } => t!("fit-too-few-rows"),
        NoValueAtGuess => t!("fit-no-value-at-guess"),
        NotConverged => t!("fit-not-converged"),
        Undetermined { names: Text } => t!("fit-undetermined"),
    }
}

impl FitError {
    /// Whether it is the data and the guess that are at fault, and not how they were asked for.
    pub(crate) fn is_of_the_search(&self) -> bool {
        matches!(self, Self::NoValueAtGuess | Self::NotConverged | Self::Undetermined { .. } | Self::TooFewRows { .. })
    }
}

pub(super) struct Solution {
    pub(super) values: Vec<f64>,
    /// The standard errors, if the residuals had a standard deviation of 1.
    pub(super) spreads: Vec<f64>,
}

pub(super) fn solve(model: &mut Model, y: &[f64], guess: &[f64]) -> Result<Solution, FitError> {
    if !model.values(guess).iter().all(|value| value.is_finite()) {
        return Err(FitError::NoValueAtGuess);
    }
    let mut attempts = BOLDNESS.into_iter().map(|boldness| attempt(model, y, guess.to_vec(), boldness));
    let first = attempts.next().unwrap_or(Err(FitError::NotConverged));
    first.or_else(|error| attempts.flatten().next().ok_or(error))
}

fn attempt(model: &mut Model, y: &[f64], mut values: Vec<f64>, boldness: f64) -> Result<Solution, FitError> {
    let mut moved = vec![f64::INFINITY; values.len()];
    for _ in 0..MOST_ROUNDS {
        let mut round = Round::new(model, y, &values);
        let residuals = round.residuals(&values);
        let length = norm(residuals.iter().copied());
        // A parameter's last digit moves the model too, and far if it is the place of a peak at 10⁹.
        let last_digits = f64::EPSILON * round.size * norm(round.scaled(&values));
        let floor = ROUNDING * round.size + LAST_DIGITS * last_digits;
        let spreads = round.spreads(&values)?;
        let deviation = length / (y.len() as f64).sqrt();
        let is_still = |(moved, spread): (&f64, &f64)| *moved <= (SETTLED * deviation + floor) * spread;
        if moved.iter().zip(&spreads).all(is_still) {
            let pull = round.largest_pull(&values, &residuals);
            let vague = round.vague(&values, &spreads);
            return match vague[..] {
                _ if pull > ORTHOGONAL * length + floor => Err(FitError::NotConverged),
                [] => Ok(Solution { values, spreads }),
                _ => Err(FitError::Undetermined { names: Text::list(vague) }),
            };
        }
        let next = round.descend(&values, boldness)?;
        moved = next.iter().zip(&values).map(|(next, old)| (next - old).abs()).collect();
        values = next;
    }
    Err(FitError::NotConverged)
}

/// The solver sees each parameter times its scale, and the residuals as shares of the data, so all are near 1.
struct Round<'a> {
    model: &'a mut Model,
    y: &'a [f64],
    size: f64,
    start: Vec<f64>,
    steps: Vec<Step>,
    /// The length of each derivative.
    scales: Vec<f64>,
    config: MPConfig,
    settings: Vec<MPPar>,
}

impl<'a> Round<'a> {
    fn new(model: &'a mut Model, y: &'a [f64], start: &[f64]) -> Self {
        let usable = |length: f64| if length.is_normal() { length } else { 1.0 };
        let steps: Vec<Step> = (0..start.len()).map(|index| model.best_step(start, index)).collect();
        let scale = |(index, step): (usize, &Step)| usable(norm(model.derivative(start, index, step.size)));
        let scales = steps.iter().enumerate().map(scale).collect();
        let (ftol, xtol, gtol) = (f64::EPSILON, f64::EPSILON, f64::EPSILON);
        let config =
            MPConfig { ftol, xtol, gtol, max_fev: MPMaxFev::Limited(20 * ITERATIONS_PER_ROUND), ..MPConfig::new() };
        let settings = start.iter().map(|_| MPPar { side: MPSide::User, ..MPPar::new() }).collect();
        Self { model, y, size: usable(norm(y.iter().copied())), start: start.to_vec(), steps, scales, config, settings }
    }

    fn scaled(&self, values: &[f64]) -> Vec<f64> {
        values.iter().zip(&self.scales).map(|(value, scale)| value * scale / self.size).collect()
    }

    fn unscaled(&self, scaled: &[f64]) -> Vec<f64> {
        scaled.iter().zip(&self.scales).map(|(value, scale)| value / scale * self.size).collect()
    }

    fn residuals(&mut self, values: &[f64]) -> Vec<f64> {
        self.model.values(values).into_iter().zip(self.y).map(|(model, y)| model - y).collect()
    }

    /// Of unit length at the start. The step grows and shrinks with its parameter.
    fn direction(&mut self, values: &[f64], index: usize) -> Vec<f64> {
        let growth = Some((values[index] / self.start[index]).abs()).filter(|it| it.is_finite()).unwrap_or(1.0);
        let derivative = self.model.derivative(values, index, self.steps[index].size * growth.clamp(1e-3, 1e3));
        derivative.into_iter().map(|it| if it.is_finite() { it / self.scales[index] } else { 0.0 }).collect()
    }

    fn worst_error(&self) -> f64 {
        self.steps.iter().map(|step| step.error).filter(|error| error.is_finite()).fold(f64::EPSILON, f64::max)
    }

    /// The largest part of the residuals that lies along one derivative.
    fn largest_pull(&mut self, values: &[f64], residuals: &[f64]) -> f64 {
        let along = |index| self.direction(values, index).iter().zip(residuals).map(|(a, b)| a * b).sum::<f64>().abs();
        (0..values.len()).map(along).fold(0.0, f64::max)
    }

    /// The parameters that the data do not determine. Of those that can stand in for each other the solver marks only
    /// the last, so each is then held against all the others.
    fn vague(&mut self, values: &[f64], spreads: &[f64]) -> Vec<&String> {
        let (count, has_marked) = (values.len(), spreads.iter().any(|spread| spread.is_infinite()));
        let directions: Vec<_> = (0..count).filter(|_| has_marked).map(|index| self.direction(values, index)).collect();
        let is_vague = |index: &usize| {
            let blur = self.steps[*index].error.max(self.worst_error()) * DISTINCT;
            spreads[*index] * self.scales[*index] * blur >= 1.0 || has_marked && is_spanned(&directions, *index, blur)
        };
        (0..count).filter(is_vague).map(|index| &self.model.parameters[index]).collect()
    }

    /// Infinite for a parameter that the solver finds to depend on the others.
    fn spreads(&mut self, values: &[f64]) -> Result<Vec<f64>, FitError> {
        self.config.max_iter = 0;
        let status = self.mpfit(&mut self.scaled(values)).or(Err(FitError::NotConverged))?;
        let spread = |(error, scale): (&f64, &f64)| if *error > 0.0 { error / scale } else { f64::INFINITY };
        Ok(status.xerror.iter().zip(&self.scales).map(spread).collect())
    }

    fn descend(&mut self, values: &[f64], boldness: f64) -> Result<Vec<f64>, FitError> {
        (self.config.max_iter, self.config.step_factor) = (ITERATIONS_PER_ROUND, boldness);
        let mut scaled = self.scaled(values);
        self.mpfit(&mut scaled).or(Err(FitError::NotConverged))?;
        Ok(self.unscaled(&scaled))
    }
}

/// Whether one of these unit vectors is a sum of multiples of the others, to within `blur`. By Gram and Schmidt.
fn is_spanned(directions: &[Vec<f64>], index: usize, blur: f64) -> bool {
    let (mut basis, mut length) = (Vec::<Vec<f64>>::new(), 0.0);
    for place in (0..directions.len()).filter(|place| *place != index).chain([index]) {
        let mut rest = directions[place].clone();
        for unit in &basis {
            let along: f64 = rest.iter().zip(unit).map(|(a, b)| a * b).sum();
            rest.iter_mut().zip(unit).for_each(|(rest, unit)| *rest -= along * unit);
        }
        length = norm(rest.iter().copied());
        basis.extend((length > blur).then(|| rest.iter().map(|it| it / length).collect()));
    }
    length <= blur
}

impl MPFitter for Round<'_> {
    fn eval(&mut self, scaled: &[f64], deviates: &mut [f64]) -> MPResult<()> {
        for (deviate, residual) in deviates.iter_mut().zip(self.residuals(&self.unscaled(scaled))) {
            *deviate = Some(residual / self.size).filter(|it| it.abs() < PENALTY).unwrap_or(PENALTY);
        }
        Ok(())
    }

    fn jacobian(&mut self, scaled: &[f64], deviates: &mut [f64], columns: &mut [Option<Vec<f64>>]) -> MPResult<()> {
        let values = self.unscaled(scaled);
        columns.iter_mut().enumerate().for_each(|(index, column)| *column = Some(self.direction(&values, index)));
        self.eval(scaled, deviates)
    }

    fn number_of_points(&self) -> usize {
        self.y.len()
    }

    fn config(&self) -> &MPConfig {
        &self.config
    }

    fn parameters(&self) -> &[MPPar] {
        &self.settings
    }
}
