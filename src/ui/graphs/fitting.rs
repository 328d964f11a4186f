//! A fit on a graph: the choice of its model, its curve and its result.

use bevy_egui::egui::{ComboBox, Label, RichText, Ui, UiBuilder};

use super::{axes, traces};
use crate::{
    formula::{free_names, rewrite, spell},
    measure::data::{
        Named,
        fit::{self, Estimate, Fit, FitError, READY},
    },
    scene::lesson::FitChoice,
    text::{self, Text, t},
    ui::widgets::text_box,
    view::{
        figure::{Axis, Figure, Style, Trace},
        palette,
    },
};

/// Of the height that is left for a graph and its residuals.
const RESIDUALS_SHARE: f32 = 0.4;
/// A curve may leave the range of its data by so many times that range before it is cut off.
const OVERSHOOT: f64 = 1.0;

#[derive(Clone)]
pub(in crate::ui) struct Fitted {
    pub(in crate::ui) estimates: Vec<Estimate>,
    pub(in crate::ui) curve: Trace,
    residuals: Vec<[f64; 2]>,
    scatter: Option<f64>,
    warning: Option<Text>,
}

impl Fitted {
    /// Nothing without a model. A formula may call the horizontal axis `x` too, unless one of the `others` has that name.
    pub(in crate::ui) fn new(
        choice: &FitChoice,
        x: Named,
        y: Named,
        others: &[Named],
    ) -> Option<Result<Self, FitError>> {
        let is_ready = READY.iter().any(|ready| ready.key == choice.model);
        let may_be_x = is_ready || others.iter().all(|(name, _)| *name != "x");
        let columns: Vec<Named> = [x, (if may_be_x { "x" } else { x.0 }, x.1)].iter().chain(others).copied().collect();
        let fit = || Fit::new(&choice.model, &columns, y.1, &fit::guesses(&choice.guesses)?);
        (!choice.model.trim().is_empty()).then(|| fit().map(|fit| Self::of(fit, x, y, may_be_x)))
    }

    fn of(mut fit: Fit, (x_name, x): Named, (y_name, y): Named, may_be_x: bool) -> Self {
        let rows = || (0..x.len()).filter(|row| (x[*row] + fit.residuals[*row]).is_finite());
        let residuals: Vec<[f64; 2]> = rows().map(|row| [x[row], fit.residuals[row]]).collect();
        let modelled: Vec<[f64; 2]> = rows().map(|row| [x[row], y[row] - fit.residuals[row]]).collect();
        let ends = |values: &mut dyn Iterator<Item = f64>| {
            values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], it| [low.min(it), high.max(it)])
        };
        let ([left, right], [low, high]) = (ends(&mut rows().map(|row| x[row])), ends(&mut rows().map(|row| y[row])));
        let is_nameable = may_be_x && !free_names(&fit.formula).contains(&x_name);
        let formula = rewrite(&fit.formula, |name| (is_nameable && name == "x").then(|| spell(x_name)));
        let name = format!("{y_name} = {formula}");
        // A model of further columns is no curve on this graph.
        let curve = if fit.used_columns().iter().all(|column| *column < 2) {
            let mut points = traces::sample(left..right, |x| fit.at(x));
            points.retain(|[_, y]| (y - low.midpoint(high)).abs() <= (0.5 + OVERSHOOT) * (high - low) + 1e-9 * y.abs());
            Trace::new(name, palette::VERMILION, Style::Line(1.6), points)
        } else {
            Trace::new(name, palette::VERMILION, Style::Rings, modelled)
        };
        Self { estimates: fit.estimates, curve, residuals, scatter: fit.scatter, warning: fit.warning }
    }

    /// The parameters, the scatter, and a warning if there is one.
    pub(in crate::ui) fn notes(&self, unit: &str) -> Vec<Text> {
        let estimates = Text::Joined(self.estimates.iter().map(Estimate::text).collect(), ";  ");
        let scatter = self.scatter.map(|it| t!("fit-scatter", scatter = text::amount(text::digits(it, 2), unit)));
        [estimates].into_iter().chain(scatter).chain(self.warning.clone()).collect()
    }

    pub(in crate::ui) fn residuals(&self, [x, y]: &[Axis; 2]) -> Figure {
        let zero = [self.curve.points.first(), self.curve.points.last()].into_iter().flatten().map(|[x, _]| [*x, 0.0]);
        let traces = vec![
            Trace::new("", palette::VERMILION, Style::Line(1.0), zero.collect()),
            Trace::new(t!("fit-residuals-legend"), palette::SKY, Style::Dots, self.residuals.clone()),
        ];
        Figure { axes: [x.clone(), Axis::new(t!("fit-residuals"), &y.unit)], traces, notes: Vec::new() }
    }

    /// Takes the lower part of what room is left, and gives the height that remains for the graph.
    pub(in crate::ui) fn show_residuals(&self, ui: &mut Ui, axes: &[Axis; 2]) -> f32 {
        let room = ui.available_rect_before_wrap();
        let (upper, lower) = room.split_top_bottom_at_fraction(1.0 - RESIDUALS_SHARE);
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("residuals").max_rect(lower));
        let Figure { axes, traces, .. } = self.residuals(axes);
        let frame =
            axes::frame(ui, (self.residuals.len(), &self.curve.name), axes, lower.height()).show_axes([false, true]);
        frame.show(ui, |ui| traces.iter().for_each(|trace| traces::draw(ui, trace)));
        upper.height()
    }
}

/// The list of models. `x` is what a formula of one's own begins with.
pub(in crate::ui) fn model_list(ui: &mut Ui, choice: &mut FitChoice, x: &str) {
    let ready = READY.iter().find(|ready| ready.key == choice.model);
    let is_own = ready.is_none() && !choice.model.is_empty();
    let name = ready.map_or(if is_own { t!("fit-own") } else { t!("fit-none") }, |ready| ready.label);
    let mut chosen = None;
    ComboBox::from_id_salt("model").selected_text(name).height(400.0).show_ui(ui, |ui| {
        if ui.selectable_label(choice.model.is_empty(), t!("fit-none")).clicked() {
            chosen = Some(String::new());
        }
        for it in &READY {
            if ui.selectable_label(choice.model == it.key, it.label).on_hover_text(it.formula).clicked() {
                chosen = Some(it.key.to_owned());
            }
        }
        if ui.selectable_label(is_own, t!("fit-own")).clicked() && !is_own {
            chosen = Some(rewrite(ready.unwrap_or(&READY[0]).formula, |name| (name == "x").then(|| spell(x))));
        }
    });
    if let Some(model) = chosen {
        *choice = FitChoice { model, guesses: String::new() };
    }
}

/// The boxes of a formula of one's own, and the result or what went wrong.
pub(in crate::ui) fn details(ui: &mut Ui, choice: &mut FitChoice, outcome: Option<&Result<Fitted, FitError>>) {
    let is_own = READY.iter().all(|ready| ready.key != choice.model);
    if !choice.model.is_empty() && is_own {
        ui.horizontal(|ui| {
            let typed = text_box(ui, "model", &choice.model, "", 0.55 * ui.available_width());
            choice.model = typed.map_or(choice.model.clone(), |change| change.value.trim().to_owned());
            ui.weak(t!("fit-guess")).on_hover_text(t!("fit-guess-hint"));
            let typed = text_box(ui, "guess", &choice.guesses, "", ui.available_width());
            choice.guesses = typed.map_or(choice.guesses.clone(), |change| change.value);
        });
    }
    let line = |ui: &mut Ui, text: RichText| _ = ui.add(Label::new(text.size(13.0)).extend());
    match outcome {
        None => {}
        Some(Err(error)) => {
            let first = Text::from(error.clone()).first_line();
            let is_early = matches!(error, FitError::TooFewRows { .. });
            ui.label(
                RichText::new(first).size(13.0).color(if is_early { palette::MUTED } else { palette::ERROR }.now()),
            );
        }
        Some(Ok(fitted)) => {
            ui.scope(|ui| {
                ui.spacing_mut().interact_size.y = 14.0;
                ui.spacing_mut().item_spacing = [12.0, 0.0].into();
                ui.horizontal_wrapped(|ui| {
                    if !is_own {
                        line(ui, RichText::new(fitted.curve.name.clone()).color(palette::ERROR.now()));
                    }
                    fitted.estimates.iter().for_each(|estimate| line(ui, estimate.text().into()));
                });
            });
            fitted
                .warning
                .iter()
                .for_each(|it| _ = ui.label(RichText::new(it.clone()).small().color(palette::WARNING.now())));
        }
    }
}
