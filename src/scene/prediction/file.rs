//! `[[plot]]` and `[[prediction]]`.

use bevy::prelude::*;

use super::{
    DEFAULT_TOLERANCE, MOST_PLOTS, MOST_PREDICTIONS, Measure, Plot, Prediction, Span, Worksheet,
    subject::{Named, Subject},
};
use crate::{
    scene::{
        bodies::rules::{STEP, TIME},
        error::Result,
        lesson::Lesson,
        rules::{self, Rule},
        state::State,
        syntax::{Table, Writer},
    },
    text::t,
};

const TOLERANCE: Rule = Rule::new(0.0, 1.0, "");
const ANY: Rule = Rule::new(f64::MIN, f64::MAX, "");
const SPAN: Rule = Rule { min: STEP.min, ..TIME };
/// The most quantities of one plot.
const MOST_QUANTITIES: usize = 16;
const PLOT_KEYS: &[&str] = &["y", "x", "span", "data"];
const SPANS: [(&str, Span); 2] = [("predicted", Span::Predicted), ("whole", Span::Whole)];
const PREDICTION_KEYS: &[&str] = &["name", "quantity", "measure", "formula", "from", "to", "tolerance"];

/// A [`Worksheet`] apart from any world.
#[derive(Clone, Default)]
pub(crate) struct NamedWorksheet(Worksheet<Named>);

impl NamedWorksheet {
    /// Its keys at the top of the file.
    pub(in crate::scene) const KEYS: &[&str] = &["prediction", "plot", "table", "assignment"];

    /// `states` are the moments that the file holds, to check names against.
    pub(in crate::scene) fn read(root: &Table, states: &[&State]) -> Result<Self> {
        let plots = root.tables("plot", &[Named::KEYS, PLOT_KEYS].concat(), MOST_PLOTS)?;
        let predictions = root.tables("prediction", &[Named::KEYS, PREDICTION_KEYS].concat(), MOST_PREDICTIONS)?;
        Ok(Self(Worksheet {
            plots: plots.iter().map(|table| read_plot(table, states)).collect::<Result<_>>()?,
            predictions: predictions.iter().map(|table| read_prediction(table, states)).collect::<Result<_>>()?,
            lesson: Lesson::read(root, states[0].clock.kind)?,
        }))
    }

    /// Leaves out what is about a body or link that is in none of the file's `states`.
    pub(in crate::scene) fn write(&self, states: &[&State], out: &mut Writer) {
        let known = self.0.convert(|named| named.is_in(states).then(|| named.clone()));
        known.plots.iter().for_each(|plot| write_plot(plot, out));
        known.predictions.iter().for_each(|prediction| write_prediction(prediction, out));
        known.lesson.write(out);
    }

    /// Finds each subject in the first of some worlds that has it, and leaves out those that none has.
    pub(crate) fn resolve(&self, worlds: &mut [&mut World]) -> Worksheet {
        let searched = worlds.iter_mut().filter(|_| !self.is_empty());
        let directories: Vec<_> = searched.map(|world| Named::directory(world)).collect();
        self.0.convert(|named| match named {
            Named::Other(subject) => Some(*subject),
            _ => directories.iter().find_map(|directory| named.find(directory)),
        })
    }

    /// The reverse of [`Self::resolve`].
    pub(crate) fn of(worksheet: &Worksheet, worlds: &[&World]) -> Self {
        Self(worksheet.convert(|subject| worlds.iter().find_map(|world| Named::capture(*subject, world))))
    }

    pub(crate) fn lesson(&self) -> &Lesson {
        &self.0.lesson
    }

    pub(crate) fn lesson_mut(&mut self) -> &mut Lesson {
        &mut self.0.lesson
    }

    pub(crate) fn clear_predictions(&mut self) {
        self.0.predictions.clear();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn read_plot(table: &Table, states: &[&State]) -> Result<Plot<Named>> {
    let span = match table.has_text("span") {
        true => table.choice("span", &SPANS)?,
        false => table.number("span", SPAN)?.map(Span::Last),
    };
    let y = table.one_or_more_texts("y")?.into_iter().map(str::to_owned).collect::<Vec<_>>();
    if y.len() > MOST_QUANTITIES {
        return Err(table.error("y", t!("worksheet-too-many-quantities", limit = MOST_QUANTITIES)));
    }
    let x = table.text("x")?.filter(|key| !["t", "time"].contains(key)).map(str::to_owned);
    let data = table.text("data")?.map(str::to_owned);
    Ok(Plot { subjects: Named::read(table, states)?, y, x, span: span.unwrap_or_default(), data })
}

fn write_plot(plot: &Plot<Named>, out: &mut Writer) {
    out.item("plot");
    Named::write(&plot.subjects, out);
    out.put_texts("y", &plot.y.iter().map(String::as_str).collect::<Vec<_>>());
    out.put_some("x", plot.x.as_ref());
    out.put_some("data", plot.data.as_ref());
    match plot.span {
        span if span == Span::default() => {}
        Span::Last(seconds) => out.put("span", seconds),
        span => out.put_some("span", SPANS.iter().find(|(_, it)| *it == span).map(|(word, _)| *word)),
    }
}

fn read_prediction(table: &Table, states: &[&State]) -> Result<Prediction<Named>> {
    let Ok([subject]) = <[Named; 1]>::try_from(Named::read(table, states)?) else {
        return Err(table.header_error(t!("worksheet-one-subject")));
    };
    let usual = (subject == Named::Other(Subject::Speeds)).then_some("speed");
    let quantity = table.text("quantity")?.or(usual).ok_or_else(|| table.missing("quantity", "\"y\""))?;
    let measures = Measure::ALL.map(|(measure, name, _)| (name, measure));
    Ok(Prediction {
        name: table.text("name")?.unwrap_or(quantity).to_owned(),
        subject,
        quantity: quantity.to_owned(),
        measure: table.choice("measure", &measures)?.unwrap_or(Measure::Curve),
        formula: table.formula("formula", ANY)?.ok_or_else(|| table.missing("formula", "\"y0 - g*t^2/2\""))?,
        from: table.formula("from", TIME)?.unwrap_or_default(),
        to: table.formula("to", TIME)?.unwrap_or_default(),
        tolerance: read_tolerance(table)?,
    })
}

/// A tolerance above 1 was probably meant in per cent.
fn read_tolerance(table: &Table) -> Result<f64> {
    match table.number("tolerance", Rule::new(1.0, f64::MAX, "")) {
        Ok(Some(value)) if !TOLERANCE.allows(value) => {
            Err(table.error("tolerance", t!("worksheet-tolerance-is-a-share", value = rules::show(value))))
        }
        _ => Ok(table.number("tolerance", TOLERANCE)?.unwrap_or(DEFAULT_TOLERANCE)),
    }
}

fn write_prediction(prediction: &Prediction<Named>, out: &mut Writer) {
    out.item("prediction");
    out.put("name", &prediction.name);
    Named::write(std::slice::from_ref(&prediction.subject), out);
    out.put("quantity", &prediction.quantity);
    out.put_unless("measure", prediction.measure.name(), Measure::Curve.name());
    out.put("formula", &prediction.formula);
    out.put_unless("from", prediction.from.as_str(), "");
    out.put_unless("to", prediction.to.as_str(), "");
    out.put("tolerance", prediction.tolerance);
}
