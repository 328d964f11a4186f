//! `physics-lab fit`.

use std::{io, path::PathBuf, process::ExitCode};

use clap::Args;

use super::{failure::Failure, outputs::Destination, outputs::Outputs, values, warnings::warn};
use crate::{
    formula::free_names,
    measure::{
        data::{
            self, Named,
            fit::{self, Fit, FitError, READY},
            import::{DecimalSign, Imported, MOST_BYTES},
        },
        table::{Dialect, TableWriter},
    },
    platform,
    text::{Text, t},
};

#[derive(Args)]
pub(super) struct Options {
    #[arg(value_name = "TABLE", help = t!("cli-help-table"))]
    table: PathBuf,
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, help = t!("cli-help-y"))]
    y: String,
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    #[arg(help = t!("cli-help-model", ready = Text::list(READY.iter().map(|it| it.key))))]
    model: String,
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, help = t!("cli-help-x"))]
    x: Option<String>,
    #[arg(long, value_name = "NAME=VALUE", num_args = 1.., help = t!("cli-help-guess"))]
    guess: Vec<String>,
    #[arg(long, value_name = "point|comma", value_parser = values::decimal_sign, help = t!("cli-help-decimal"))]
    decimal: Option<DecimalSign>,
    #[arg(long, value_name = "FILE", value_parser = Destination::parser(), help = t!("cli-help-residuals"))]
    residuals: Option<Destination>,
    #[arg(long, help = t!("cli-help-semicolons"))]
    semicolons: bool,
}

pub(super) fn fit(options: &Options) -> Result<ExitCode, Failure> {
    let Imported { table, .. } = options.import()?;
    let numbers = data::numbers(&table);
    let mut columns: Vec<Named> =
        table.columns.iter().zip(&numbers).map(|(it, (values, _))| (&*it.name, &values[..])).collect();
    let names = Text::list(columns.iter().map(|(name, _)| *name));
    let with_columns = |cause: Text| Text::Joined(vec![cause, t!("fit-columns", names = names.clone())], "\n");
    let evaluate = |option: &str, text: &str| {
        // A name such as `Time (s)` needs no braces while it stands alone.
        let named = table
            .columns
            .iter()
            .position(|it| [it.name.clone(), format!("{} ({})", it.name, it.unit)].contains(&text.into()));
        let values = named.map_or_else(|| data::evaluate(text, &columns, table.rows()), |it| Ok(numbers[it].0.clone()));
        values.map_err(|it| {
            Failure::Input(with_columns(t!("cli-mistake-in", name = option, mistake = it.pointing_into(text))))
        })
    };
    let (y, x) = (evaluate("--y", &options.y)?, options.x.as_ref().map(|x| evaluate("--x", x)).transpose()?);
    columns.splice(..0, x.as_deref().map(|x| ("x", x)));
    if READY.iter().any(|it| it.key == options.model.trim()) && columns.iter().all(|(name, _)| *name != "x") {
        return Err(Failure::Input(with_columns(t!("fit-needs-x").into())));
    }
    let guesses = options.guess.join(";");
    let fit = fit::guesses(&guesses).and_then(|guesses| Fit::new(&options.model, &columns, &y, &guesses));
    let fit = fit.map_err(|error: FitError| match error.is_of_the_search() {
        true => Failure::Other(with_columns(error.into())),
        false => Failure::Input(with_columns(error.into())),
    })?;
    let count = fit.residuals.iter().filter(|residual| residual.is_nan()).count();
    let unused = fit.used_columns().is_empty().then(|| with_columns(t!("fit-uses-no-column").into()));
    fit.warning
        .clone()
        .into_iter()
        .chain((count > 0).then(|| t!("fit-rows-left-out", count)))
        .chain(unused)
        .for_each(warn);
    options.write(&fit, &y)?;
    Ok(ExitCode::SUCCESS)
}

impl Options {
    fn import(&self) -> Result<Imported, Failure> {
        let refuse = |cause: Text| Failure::Input(Text::Joined(vec![platform::shown(&self.table).into(), cause], ": "));
        let bytes = platform::read(&self.table, MOST_BYTES).map_err(|cause| refuse(t!("file-unread", cause)))?;
        let imported = Imported::read(&bytes, self.decimal).map_err(|error| match error.needs_decimal_sign() {
            true => refuse(Text::Joined(vec![error.into(), t!("cli-name-decimal").into()], " ")),
            false => refuse(error.into()),
        })?;
        // Its name would otherwise be taken for a parameter.
        let formulas = [&self.y, &self.model].into_iter().chain(&self.x);
        let used: Vec<&str> = formulas.flat_map(|formula| free_names(formula)).collect();
        if let Some((_, cause)) = imported.wordy.iter().find(|(name, _)| used.contains(&name.as_str())) {
            return Err(refuse(cause.clone()));
        }
        imported.warnings.iter().cloned().for_each(warn);
        Ok(imported)
    }

    fn write(&self, fit: &Fit, y: &[f64]) -> Result<(), Failure> {
        let (dialect, output) = (Dialect::new(self.semicolons), Destination::StandardOutput);
        if let Some(file) = &self.residuals {
            let sink = Outputs::open_beside_standard_output(&self.table, "--residuals", file)?;
            let rows = y.iter().zip(&fit.residuals).map(|(y, residual)| [*y, y - residual, *residual]);
            TableWriter::write_all(sink, dialect, &["y", "model", "residual"], rows).map_err(|it| file.failure(it))?;
        }
        let write = || {
            let is_ascii = fit.estimates.iter().all(|estimate| estimate.name.is_ascii());
            let mut table =
                TableWriter::new(io::stdout(), dialect, &["parameter", "value", "standard_error"], is_ascii)?;
            for estimate in &fit.estimates {
                table.text(&estimate.name)?;
                table.cells([estimate.value, estimate.error.unwrap_or(f64::NAN)])?;
                table.end_row()?;
            }
            table.flush()
        };
        write().map_err(|cause: io::Error| output.failure(cause))
    }
}
