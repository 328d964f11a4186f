//! The window in which a prediction is typed. The plot follows every key stroke.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, ComboBox, Context, RichText, ScrollArea, Stroke, TextEdit, TextFormat, TextStyle, Ui, text::LayoutJob,
};

use super::{Plots, Slot, report::Report, side};
use crate::{
    edit::{self, Notices},
    formula::{Mistake, function_names},
    measure::{
        recording::Recording,
        theory::{self, Part},
    },
    scene::{
        prediction::{DEFAULT_TOLERANCE, MOST_PLOTS, MOST_PREDICTIONS, Measure, Plot, Prediction, Subject, Worksheet},
        rules::Rule,
    },
    ui::{keys, widgets},
    view::palette,
};

const PERCENT: Rule = Rule::new(0.0, 100.0, "%");
const FORMULA_BOX: &str = "formula box";

/// Opens the window on a new prediction for a plot's first line.
pub(super) fn begin(world: &mut World, slot: Slot, plot: &Plot) {
    let (Some(subject), Some(quantity)) = (plot.subjects.first(), plot.y.first()) else { return };
    let mut worksheet = world.resource_mut::<Worksheet>();
    let index = worksheet.predictions.len();
    if index >= MOST_PREDICTIONS {
        world.resource_mut::<Notices>().tell(format!("A scene holds at most {MOST_PREDICTIONS} predictions."));
        return;
    }
    if slot == Slot::Selection && worksheet.plots.len() < MOST_PLOTS {
        worksheet.plots.insert(0, plot.clone());
    }
    worksheet.predictions.push(Prediction {
        name: "My prediction".to_owned(),
        subject: *subject,
        quantity: quantity.clone(),
        measure: Measure::Curve,
        formula: String::new(),
        from: String::new(),
        to: String::new(),
        tolerance: DEFAULT_TOLERANCE,
    });
    world.resource_mut::<Plots>().editing = Some(index);
}

pub(super) fn window(ctx: &Context, world: &mut World) {
    let Some(index) = world.resource::<Plots>().editing else { return };
    let Some(saved) = world.resource::<Worksheet>().predictions.get(index).cloned() else { return };
    let (mut prediction, mut is_open, mut is_done, mut is_deleted) = (saved.clone(), true, false, false);
    let title = format!("Prediction for {}", edit::subject_name(world, saved.subject));
    let window =
        egui::Window::new(title).id("prediction".into()).open(&mut is_open).collapsible(false).resizable(false);
    window.pivot(Align2::LEFT_TOP).default_pos([100.0, 44.0]).show(ctx, |ui| {
        ui.set_width(440.0);
        form(ui, world, index, &mut prediction);
        names(ui, world, &mut prediction);
        ui.horizontal(|ui| {
            is_done = ui.button("Done").clicked();
            is_deleted = ui.button("🗑 Delete").clicked();
            if let Some(entry) = world.resource::<Report>().entries.get(index).filter(|entry| entry.theory.is_ok()) {
                let (verdict, details) = side::verdict(entry);
                ui.label(verdict);
                ui.add(egui::Label::new(RichText::new(details).small().weak()).truncate());
            }
        });
    });
    let is_closed = !is_open || is_done || is_deleted || (!ctx.text_edit_focused() && keys::claim_escape(ctx));
    is_deleted |= is_closed && prediction.formula.trim().is_empty();
    if is_deleted || prediction != saved {
        let mut worksheet = world.resource::<Worksheet>().clone();
        worksheet.predictions.splice(index..=index, (!is_deleted).then_some(prediction));
        world.resource_mut::<edit::Edits>().push(edit::SetWorksheet(worksheet));
    }
    if is_closed {
        world.resource_mut::<Plots>().editing = None;
    }
}

fn form(ui: &mut Ui, world: &World, index: usize, prediction: &mut Prediction) {
    let entry = world.resource::<Report>().entries.get(index).filter(|entry| entry.prediction == *prediction);
    let mistake = entry.and_then(|entry| entry.theory.as_ref().err());
    let mistake_in = |part| mistake.filter(|(at, _)| *at == part).map(|(_, mistake)| mistake);
    let is_blank = prediction.formula.trim().is_empty();

    widgets::row(ui, "Name", |ui| {
        ui.add(TextEdit::singleline(&mut prediction.name).char_limit(80).desired_width(f32::INFINITY))
    });
    if prediction.subject != Subject::Speeds {
        widgets::row(ui, "Predicts the", |ui| what(ui, world, prediction));
    }
    let (label, example) = match theory::variable(prediction) {
        Some("t") => ("Formula in t", "y0 + vy0*t - g*t^2/2"),
        Some(_) => ("Density in v", "2*v/s * exp(-v^2/s); s = 2*Ek0/M"),
        None => ("Formula", "2*pi*sqrt(L/g)"),
    };
    widgets::row(ui, label, |ui| {
        let shown = mistake_in(Part::Formula).filter(|_| !is_blank);
        let response = formula_box(ui, FORMULA_BOX, &mut prediction.formula, example, f32::INFINITY, shown);
        // A new prediction is ready for typing.
        if entry.is_none() && is_blank {
            response.request_focus();
        }
    });
    widgets::row(ui, "From, to (s)", |ui| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0 - 8.0;
        formula_box(ui, "from", &mut prediction.from, "the start", width, mistake_in(Part::From));
        formula_box(ui, "to", &mut prediction.to, "the end", width, mistake_in(Part::To));
    });
    if let Some((_, mistake)) = mistake.filter(|_| !is_blank) {
        ui.colored_label(palette::ERROR, format!("⚠ {}", mistake.message));
    }
    if let Some(change) = widgets::number(ui, "Tolerance", 100.0 * prediction.tolerance, PERCENT) {
        prediction.tolerance = change.value / 100.0;
    }
}

fn what(ui: &mut Ui, world: &World, prediction: &mut Prediction) {
    ComboBox::from_id_salt("measure").height(400.0).selected_text(prediction.measure.name()).show_ui(ui, |ui| {
        for (measure, name, meaning) in Measure::ALL {
            ui.selectable_value(&mut prediction.measure, measure, name).on_hover_text(meaning);
        }
    });
    ui.label("of");
    let Some(track) = world.resource::<Recording>().tracks().get(&prediction.subject) else { return };
    let chosen = track.column(&prediction.quantity).map_or("", |column| track.quantities()[column].label);
    ComboBox::from_id_salt("quantity").height(400.0).selected_text(chosen).show_ui(ui, |ui| {
        for quantity in track.quantities() {
            ui.selectable_value(&mut prediction.quantity, quantity.key.to_owned(), quantity.label);
        }
    });
}

/// A text box that marks the mistake in it.
fn formula_box(
    ui: &mut Ui,
    id: &str,
    text: &mut String,
    hint: &str,
    width: f32,
    mistake: Option<&Mistake>,
) -> egui::Response {
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, wrap: f32| {
        let (text, mut job) = (text.as_str(), LayoutJob::default());
        let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), palette::TEXT);
        // What is missing at the end is marked on the last sign.
        let last = text.char_indices().last().map_or(0, |(at, _)| at)..text.len();
        let span = mistake.map(|mistake| if mistake.span.is_empty() { last } else { mistake.span.clone() });
        let span = span.filter(|span| text.get(span.clone()).is_some()).unwrap_or_default();
        let underline = Stroke::new(2.0, palette::ERROR);
        let marked = TextFormat { color: palette::ERROR, underline, background: palette::RAISED, ..plain.clone() };
        job.append(&text[..span.start], 0.0, plain.clone());
        job.append(&text[span.clone()], 0.0, marked);
        job.append(&text[span.end..], 0.0, plain);
        job.wrap.max_width = wrap;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let edit = if id == FORMULA_BOX {
        TextEdit::multiline(text).desired_rows(1).return_key(None)
    } else {
        TextEdit::singleline(text)
    };
    ui.add(edit.id_salt(id).font(TextStyle::Monospace).hint_text(hint).desired_width(width).layouter(&mut layouter))
}

/// The names that a formula may use. A click adds one to it.
fn names(ui: &mut Ui, world: &mut World, prediction: &mut Prediction) {
    widgets::section(ui, "Names to use", false, |ui| {
        let mut report = world.resource_mut::<Report>();
        let parameters = report.setup().map(|setup| setup.parameters(prediction.subject)).unwrap_or_default();
        ScrollArea::vertical().max_height(110.0).show_rows(
            ui,
            ui.spacing().interact_size.y,
            parameters.len().div_ceil(2),
            |ui, rows| {
                for row in parameters.chunks(2).skip(rows.start).take(rows.len()) {
                    ui.columns(2, |columns| {
                        for (ui, parameter) in columns.iter_mut().zip(row) {
                            let text = format!(
                                "{} = {} {}",
                                parameter.name,
                                widgets::format_number(parameter.value),
                                parameter.unit
                            );
                            if ui.add(egui::Button::new(text).frame_when_inactive(false).truncate()).clicked() {
                                prediction.formula += &crate::formula::spell(&parameter.name);
                            }
                        }
                    });
                }
            },
        );
        let functions = function_names().collect::<Vec<_>>().join(" ");
        ui.label(
            RichText::new(format!("{functions} pi e. Define your own after a semicolon: cos(w*t); w = sqrt(k/m)"))
                .small()
                .weak(),
        );
    });
}
