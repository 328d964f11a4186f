//! The window in which a prediction is typed. The plot follows every key stroke.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Context, Id, Label, RichText, Ui};

use super::{
    form::{self, Form},
    report::Report,
    shown::Slot,
    verdict::verdict,
};
use crate::{
    edit::{Document, Notices},
    measure::{quantity, subject_label},
    scene::prediction::{DEFAULT_TOLERANCE, MOST_PLOTS, MOST_PREDICTIONS, Measure, Plot, Prediction},
    text::t,
    ui::{keys, widgets, worksheet},
};

/// It exists while the window is open.
#[derive(Resource)]
pub(super) struct Editor {
    /// A new prediction waits here until it has a formula, so that giving it up changes nothing.
    draft: Option<Prediction>,
    /// The selection's plot, which joins the scene with the draft.
    plot: Option<Plot>,
    /// The prediction's place among so many. Once an undo changes their number, the place may be another's.
    index: usize,
    count: usize,
    form: Form,
    /// The box that last had the focus, and the gesture of all that is typed there.
    focus: Option<Id>,
    gesture: u64,
}

/// What the user did in one pass.
#[derive(Default)]
struct Outcome {
    has_typed: bool,
    is_done: bool,
    is_deleted: bool,
}

fn predictions(world: &World) -> &[Prediction] {
    &world.resource::<Document>().worksheet().predictions
}

/// Opens the window on one of the scene's predictions.
pub(super) fn open(world: &mut World, index: usize) {
    let (subject, count) = (predictions(world)[index].subject, predictions(world).len());
    let form = Form::new(quantity::plotted(world, subject), false);
    world.insert_resource(Editor { draft: None, plot: None, index, count, form, focus: None, gesture: 0 });
}

/// Opens the window on a new prediction for a plot's first line.
pub(super) fn begin(world: &mut World, slot: Slot, plot: &Plot) {
    let (Some(subject), Some(quantity)) = (plot.subjects.first(), plot.y.first()) else { return };
    let count = predictions(world).len();
    if count >= MOST_PREDICTIONS {
        return world.resource_mut::<Notices>().tell(t!("prediction-too-many", limit = MOST_PREDICTIONS));
    }
    let draft = Some(Prediction {
        name: t!("prediction-new").to_string(),
        subject: *subject,
        quantity: quantity.clone(),
        measure: Measure::Curve,
        formula: String::new(),
        from: String::new(),
        to: String::new(),
        tolerance: DEFAULT_TOLERANCE,
    });
    let form = Form::new(quantity::plotted(world, *subject), true);
    let plot = (slot == Slot::Selection).then(|| plot.clone());
    world.insert_resource(Editor { draft, plot, index: count, count, form, focus: None, gesture: 0 });
}

pub(super) fn window(ctx: &Context, world: &mut World) {
    let Some(mut editor) = world.remove_resource::<Editor>() else { return };
    let Some(before) = editor.prediction(world) else { return };
    let (mut prediction, mut is_open, mut outcome) = (before.clone(), true, Outcome::default());
    let title = t!("prediction-title", subject = subject_label(world, before.subject));
    let window = egui::Window::new(title.to_string()).id("prediction".into()).open(&mut is_open);
    window.collapsible(false).resizable(false).pivot(Align2::LEFT_TOP).default_pos([100.0, 44.0]).show(ctx, |ui| {
        outcome = editor.contents(ui, world, &mut prediction);
    });
    editor.follow_focus(ctx);

    let is_closed = !is_open || outcome.is_done || (!ctx.text_edit_focused() && keys::claim_escape(ctx));
    if outcome.is_deleted || (is_closed && is_blank(&prediction)) {
        return editor.remove(world, is_blank(&prediction));
    }
    if prediction != before {
        editor.store(world, prediction, outcome.has_typed);
    }
    if !is_closed {
        world.insert_resource(editor);
    }
}

fn is_blank(prediction: &Prediction) -> bool {
    prediction.formula.trim().is_empty()
}

impl Editor {
    /// Nothing once an undo has taken it away.
    fn prediction(&self, world: &World) -> Option<Prediction> {
        let predictions = Some(predictions(world)).filter(|all| all.len() == self.count)?;
        self.draft.as_ref().or(predictions.get(self.index)).cloned()
    }

    fn contents(&mut self, ui: &mut Ui, world: &mut World, prediction: &mut Prediction) -> Outcome {
        ui.set_width(440.0);
        world.resource_scope(|world, mut report: Mut<Report>| {
            let entry = report.entries.get(self.index).filter(|_| !is_blank(prediction));
            let has_typed = self.form.show(ui, prediction, entry.and_then(|entry| entry.theory.as_ref().err()));
            let verdict = entry.filter(|entry| entry.theory.is_ok()).map(verdict);
            widgets::section(ui, t!("prediction-names"), false, |ui| {
                form::names(ui, report.parameters(world, prediction.subject), &mut prediction.formula);
            });
            let buttons = ui.horizontal(|ui| {
                let is_done = ui.button(t!("prediction-done")).clicked();
                let is_deleted = ui.button(format!("🗑 {}", t!("prediction-delete"))).clicked();
                if let Some((mark, details)) = verdict {
                    ui.label(mark);
                    ui.add(Label::new(RichText::new(details).small().weak()).wrap());
                }
                Outcome { has_typed, is_done, is_deleted }
            });
            buttons.inner
        })
    }

    fn follow_focus(&mut self, ctx: &Context) {
        let focus = ctx.memory(|memory| memory.focused());
        if std::mem::replace(&mut self.focus, focus) != focus
            && let Some(focus) = focus
        {
            self.gesture = focus.with(ctx.cumulative_pass_nr()).value();
        }
    }

    fn store(&mut self, world: &mut World, prediction: Prediction, has_typed: bool) {
        let gesture = has_typed.then_some(self.gesture);
        if self.draft.is_none() {
            worksheet::in_gesture(world, gesture, |worksheet| worksheet.predictions[self.index] = prediction);
        } else if is_blank(&prediction) {
            self.draft = Some(prediction);
        } else {
            (self.draft, self.count) = (None, self.count + 1);
            worksheet::in_gesture(world, gesture, |worksheet| {
                self.plot.take_if(|plot| worksheet.plots.len() >= MOST_PLOTS || worksheet.plots.contains(plot));
                worksheet.plots.splice(..0, self.plot.clone());
                worksheet.predictions.push(prediction);
            });
        }
    }

    /// Takes the plot that came with the prediction too. Erasing the formula and closing are one step of undo.
    fn remove(self, world: &mut World, is_erased: bool) {
        if self.draft.is_none() {
            worksheet::in_gesture(world, is_erased.then_some(self.gesture), |worksheet| {
                worksheet.predictions.remove(self.index);
                worksheet.plots.retain(|plot| Some(plot) != self.plot.as_ref());
            });
        }
    }
}
