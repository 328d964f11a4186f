//! A fit from its formula to its result.

use super::{
    model::{Model, norm},
    ready::READY,
    solve::{FitError, Solution, solve},
};
use crate::{
    math,
    measure::data::numbers::Named,
    text::{self, Text, t},
};

const MOST_PARAMETERS: usize = 12;
/// A model that explains less than this share of the variance may sit in a false minimum.
const POOR: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) name: String,
    pub(crate) value: f64,
    /// None where there are only as many rows as parameters.
    pub(crate) error: Option<f64>,
}

pub(crate) struct Fit {
    pub(crate) formula: String,
    pub(crate) estimates: Vec<Estimate>,
    /// The data less the model in each row; NaN in one that was left out for an empty cell.
    pub(crate) residuals: Vec<f64>,
    /// Their standard deviation.
    pub(crate) scatter: Option<f64>,
    pub(crate) warning: Option<Text>,
    model: Model,
}

/// From `w = 6; A = 0,1`.
pub(crate) fn guesses(text: &str) -> Result<Vec<(&str, f64)>, FitError> {
    let items = text.split(';').flat_map(|part| part.split(", ")).map(str::trim).filter(|item| !item.is_empty());
    items
        .map(|item| {
            let guess = item.split_once('=').and_then(|(name, value)| Some((name.trim(), text::parse_number(value)?)));
            guess.ok_or_else(|| FitError::BadGuess { text: item.to_owned() })
        })
        .collect()
}

impl Fit {
    /// `model` is a formula, or the key of a ready one. That takes the column `x`, and no other.
    pub(crate) fn new(model: &str, columns: &[Named], y: &[f64], guesses: &[(&str, f64)]) -> Result<Self, FitError> {
        let x = columns.iter().position(|(name, _)| *name == "x");
        let ready = READY.iter().find(|ready| ready.key == model.trim()).zip(x);
        let (formula, columns) = ready.map_or((model, columns), |(ready, x)| (ready.formula, &columns[x..=x]));
        let mut model =
            Model::new(formula, columns).map_err(|it| FitError::Formula { mistake: it.pointing_into(formula) })?;
        let cells = |row: usize| model.used.iter().map(|column| columns[*column].1[row]).collect::<Vec<_>>();
        let is_whole = |row: &usize| y[*row].is_finite() && cells(*row).iter().all(|cell| cell.is_finite());
        let kept: Vec<usize> = (0..y.len()).filter(is_whole).collect();
        model.rows = kept.iter().map(|row| cells(*row)).collect();
        match model.parameters.len() {
            0 => return Err(FitError::NoParameter),
            count if count > MOST_PARAMETERS => return Err(FitError::TooManyParameters { limit: MOST_PARAMETERS }),
            parameters if parameters > kept.len() => return Err(FitError::TooFewRows { rows: kept.len(), parameters }),
            _ => {}
        }
        let data: Vec<f64> = kept.iter().map(|row| y[*row]).collect();
        let points = || model.rows.iter().zip(&data).map(|(row, y)| [row[0], *y]).collect::<Vec<_>>();
        let own = ready.and_then(|(ready, _)| (ready.guess)(&points())).filter(|it| it.iter().all(|it| it.is_finite()));
        let mut guess = own.unwrap_or_else(|| vec![1.0; model.parameters.len()]);
        for (name, value) in guesses {
            let unknown = || FitError::UnknownGuess { name: (*name).to_owned(), known: Text::list(&model.parameters) };
            guess[model.parameters.iter().position(|known| known == name).ok_or_else(unknown)?] = *value;
        }
        let solution = solve(&mut model, &data, &guess)?;
        let mut residuals = vec![f64::NAN; y.len()];
        kept.iter().zip(model.values(&solution.values)).for_each(|(row, fitted)| residuals[*row] = y[*row] - fitted);
        Ok(Self::assess(formula, model, solution, &data, residuals))
    }

    fn assess(formula: &str, model: Model, solution: Solution, data: &[f64], residuals: Vec<f64>) -> Self {
        let length = norm(residuals.iter().copied().filter(|residual| residual.is_finite()));
        let freedom = data.len() - model.parameters.len();
        let scatter = (freedom > 0).then(|| length / (freedom as f64).sqrt());
        let estimate = |((name, value), spread): ((&String, f64), f64)| Estimate {
            name: name.clone(),
            value,
            error: scatter.map(|scatter| scatter * spread),
        };
        let estimates = model.parameters.iter().zip(solution.values).zip(solution.spreads).map(estimate).collect();
        let mean = data.iter().sum::<f64>() / data.len() as f64;
        let explained = 1.0 - (length / norm(data.iter().map(|y| y - mean))).powi(2);
        let is_poor = explained < POOR && !model.used.is_empty() && length > 1e-9 * mean.abs();
        let warning = if freedom == 0 { Some(t!("fit-no-freedom")) } else { is_poor.then_some(t!("fit-poor")) };
        Self { formula: formula.to_owned(), estimates, residuals, scatter, warning: warning.map(Text::from), model }
    }

    /// The indices of the columns that it depends on. Those of a ready model are counted from `x`.
    pub(crate) fn used_columns(&self) -> &[usize] {
        &self.model.used
    }

    /// The model where every column that it uses has the value `x`.
    pub(crate) fn at(&mut self, x: f64) -> f64 {
        self.model.rows = vec![vec![x; self.model.used.len()]];
        self.model.values(&self.estimates.iter().map(|it| it.value).collect::<Vec<_>>())[0]
    }
}

impl Estimate {
    /// The error to two digits, and the value to the same place.
    pub(crate) fn rounded(&self) -> [Option<f64>; 2] {
        let round = |value: f64, digits: i32| match usize::try_from(digits - 1) {
            Ok(decimals) => format!("{value:.decimals$e}").parse().ok(),
            Err(_) => Some(0.0),
        };
        let Some(error) = self.error else { return [round(self.value, 5), None] };
        let place = |number: f64| math::log10(number.abs().max(f64::MIN_POSITIVE)).floor() as i32;
        [round(self.value, (place(self.value) - place(error) + 2).min(8)), round(error, 2)]
    }

    /// Such as `g = 9.812 ± 0.034`.
    pub(crate) fn text(&self) -> Text {
        let numbers = self.rounded().into_iter().flatten().map(|number| text::digits(number, 8));
        Text::Joined(vec![self.name.as_str().into(), Text::Joined(numbers.collect(), " ± ")], " = ")
    }
}
