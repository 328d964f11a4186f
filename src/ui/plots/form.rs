//! The fields of a prediction.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Button, ComboBox, RichText, ScrollArea, Stroke, TextEdit, TextFormat, TextStyle, Ui, text::LayoutJob,
};

use crate::{
    formula::{self, Mistake},
    measure::{
        quantity::{Parameter, Quantity},
        theory::{self, Part},
    },
    scene::{
        catalogue::translated,
        prediction::{Measure, Prediction, Subject},
        rules::Rule,
    },
    text::{self, Text, t},
    ui::widgets,
    view::palette,
};

const PERCENT: Rule = Rule::new(0.0, 100.0, "%");

/// What the fields keep from one pass to the next.
pub(super) struct Form {
    /// Those of the prediction's subject.
    quantities: Vec<Quantity>,
    /// A new prediction is ready for typing.
    wants_focus: bool,
    /// A built-in name is shown in the user's language, but what the user types is left as it is.
    is_renamed: bool,
}

impl Form {
    pub(super) fn new(quantities: Vec<Quantity>, wants_focus: bool) -> Self {
        Self { quantities, wants_focus, is_renamed: false }
    }

    /// True when it was typing that changed the prediction.
    pub(super) fn show(&mut self, ui: &mut Ui, prediction: &mut Prediction, mistake: Option<&(Part, Mistake)>) -> bool {
        let mistake_in = |part| mistake.filter(|(at, _)| *at == part).map(|(_, mistake)| mistake);
        let mut has_typed = widgets::row(ui, t!("prediction-name"), |ui| self.name(ui, &mut prediction.name));
        if prediction.subject != Subject::Speeds {
            widgets::row(ui, t!("prediction-quantity"), |ui| self.quantity(ui, &mut prediction.quantity));
            widgets::row(ui, t!("prediction-measure"), |ui| measure(ui, &mut prediction.measure));
        }
        let (label, example) = match theory::variable(prediction) {
            Some("t") => (t!("prediction-formula-in-t"), "y0 + vy0*t - g*t^2/2"),
            Some(_) => (t!("prediction-density-in-v"), "2*v/s * exp(-v^2/s); s = 2*Ek0/M"),
            None => (t!("prediction-formula"), "2*pi*sqrt(L/g)"),
        };
        widgets::row(ui, label, |ui| {
            let (part, text) = (Part::Formula, &mut prediction.formula);
            let response = formula_box(ui, part, text, example.into(), f32::INFINITY, mistake_in(part));
            has_typed |= response.changed();
            // A new window is first laid out unseen, when nothing can take the focus.
            if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                response.request_focus();
            }
        });
        widgets::row(ui, t!("prediction-range"), |ui| {
            let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0 - 8.0;
            for (part, text, hint) in [
                (Part::From, &mut prediction.from, t!("prediction-from")),
                (Part::To, &mut prediction.to, t!("prediction-to")),
            ] {
                has_typed |= formula_box(ui, part, text, hint.into(), width, mistake_in(part)).changed();
            }
        });
        if let Some((_, mistake)) = mistake {
            ui.colored_label(palette::ERROR.now(), format!("⚠ {}", mistake.message));
        }
        if let Some(change) = widgets::number(ui, t!("prediction-tolerance"), 100.0 * prediction.tolerance, PERCENT) {
            prediction.tolerance = change.value / 100.0;
        }
        has_typed
    }

    fn name(&mut self, ui: &mut Ui, name: &mut String) -> bool {
        let mut shown = if self.is_renamed { name.clone() } else { translated(name).to_string() };
        let has_typed = ui.add(TextEdit::singleline(&mut shown).char_limit(80).desired_width(f32::INFINITY)).changed();
        if has_typed {
            (*name, self.is_renamed) = (shown, true);
        }
        has_typed
    }

    fn quantity(&self, ui: &mut Ui, key: &mut String) {
        let chosen = self.quantities.iter().find(|quantity| quantity.key == key);
        combo_box(ui, chosen.map_or_else(|| key.as_str().into(), |quantity| quantity.label.into()), |ui| {
            for quantity in &self.quantities {
                ui.selectable_value(key, quantity.key.to_owned(), quantity.label);
            }
        });
    }
}

fn measure(ui: &mut Ui, chosen: &mut Measure) {
    combo_box(ui, chosen.label().into(), |ui| {
        for (measure, _, [label, meaning]) in Measure::ALL {
            ui.selectable_value(chosen, measure, label).on_hover_text(meaning);
        }
    });
}

fn combo_box(ui: &mut Ui, chosen: Text, choices: impl FnOnce(&mut Ui)) {
    ComboBox::from_id_salt("choice")
        .width(ui.available_width())
        .height(400.0)
        .selected_text(chosen)
        .show_ui(ui, choices);
}

/// A text box that marks the mistake in it.
fn formula_box(
    ui: &mut Ui,
    part: Part,
    text: &mut String,
    hint: Text,
    width: f32,
    mistake: Option<&Mistake>,
) -> egui::Response {
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, wrap: f32| {
        let (text, mut job) = (text.as_str(), LayoutJob::default());
        let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), palette::TEXT.now());
        // What is missing at the end is marked on the last sign.
        let last = text.char_indices().last().map_or(0, |(at, _)| at)..text.len();
        let span = mistake.map(|mistake| if mistake.span.is_empty() { last } else { mistake.span.clone() });
        let span = span.filter(|span| text.get(span.clone()).is_some()).unwrap_or_default();
        let underline = Stroke::new(2.0, palette::ERROR.now());
        let marked =
            TextFormat { color: palette::ERROR.now(), underline, background: palette::RAISED.now(), ..plain.clone() };
        job.append(&text[..span.start], 0.0, plain.clone());
        job.append(&text[span.clone()], 0.0, marked);
        job.append(&text[span.end..], 0.0, plain);
        job.wrap.max_width = wrap;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let edit = if part == Part::Formula {
        TextEdit::multiline(text).desired_rows(1).return_key(None)
    } else {
        TextEdit::singleline(text)
    };
    ui.add(
        edit.id_salt(part)
            .font(TextStyle::Monospace)
            .hint_text(hint.to_string())
            .desired_width(width)
            .layouter(&mut layouter),
    )
}

/// The names that a formula may use. A click adds one to it.
pub(super) fn names(ui: &mut Ui, parameters: &[Parameter], formula: &mut String) {
    let (height, rows) = (ui.spacing().interact_size.y, parameters.len().div_ceil(2));
    ScrollArea::vertical().max_height(110.0).show_rows(ui, height, rows, |ui, rows| {
        for row in parameters.chunks(2).skip(rows.start).take(rows.len()) {
            ui.columns(2, |columns| {
                for (ui, parameter) in columns.iter_mut().zip(row) {
                    if name_button(ui, parameter) {
                        *formula += &formula::spell(&parameter.name);
                    }
                }
            });
        }
    });
    let functions = Text::Joined(formula::function_names().chain(["pi", "e"]).map(Text::from).collect(), " ");
    ui.label(RichText::new(functions).small().weak());
    ui.label(RichText::new(t!("prediction-definitions")).small().weak());
}

fn name_button(ui: &mut Ui, parameter: &Parameter) -> bool {
    let Parameter { name, value, quantity } = parameter;
    let button = Button::new(format!("{name} = {}", text::amount(*value, quantity.unit)));
    let label = quantity.label;
    let meaning = if parameter.is_initial() { t!("prediction-initial", quantity = label) } else { label.into() };
    ui.add(button.frame_when_inactive(false).truncate()).on_hover_text(meaning).clicked()
}
