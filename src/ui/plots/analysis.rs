//! The tools that work on a plot's line: a tangent, an area and a fit.

use bevy::prelude::*;
use bevy_egui::egui::{Align, ComboBox, Layout, RichText, Ui};
use egui_plot::{PlotPoint, PlotResponse};

use super::{
    lines::{self, Series},
    shown::Slot,
};
use crate::{
    measure::{
        data::fit::FitError,
        theory::{derived, quotient},
    },
    scene::{lesson::FitChoice, prediction::Plot},
    text::{self, Phrase, Text, t},
    ui::graphs::fitting::{self, Fitted},
    view::{
        figure::{Axis, Style, Trace},
        palette,
    },
};

/// A longer stretch is thinned out for a fit.
const MOST_FITTED: usize = 4000;
/// A tangent reaches this share of the line's extent to each side.
const TANGENT_REACH: f64 = 0.15;
/// Real seconds between two fits to a line that is still growing.
const REFIT_INTERVAL: f64 = 1.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    Tangent,
    Area,
    Fit,
}

impl Tool {
    pub(super) const ALL: [(Self, Phrase); 3] =
        [(Self::Tangent, t!("analysis-tangent")), (Self::Area, t!("analysis-area")), (Self::Fit, t!("analysis-fit"))];
}

/// One plot at a time has a tool.
#[derive(Resource)]
pub(super) struct Analysis {
    pub(super) slot: Slot,
    tool: Tool,
    /// Which of the plot's lines it works on.
    line: usize,
    /// Where the drag began and where it is, on the plot's axes.
    drag: Option<[[f64; 2]; 2]>,
    choice: FitChoice,
    /// The fit, the points that it was made to, and the real time of that.
    fitted: Option<(Option<Result<Fitted, FitError>>, Vec<[f64; 2]>, f64)>,
    shows_residuals: bool,
    pub(super) traces: Vec<Trace>,
    pub(super) notes: Vec<Text>,
}

impl Analysis {
    pub(super) fn new(slot: Slot, tool: Tool) -> Self {
        let (choice, (traces, notes)) = (FitChoice { model: "line".to_owned(), ..default() }, default());
        Self { slot, tool, line: 0, drag: None, choice, fitted: None, shows_residuals: false, traces, notes }
    }

    /// Works out its result and shows it above the plot. Gives the height that is left for that, unless it was closed.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        world: &World,
        plot: &Plot,
        series: &[Series],
        axes: &[Axis; 2],
    ) -> Option<f32> {
        self.line = self.line.min(series.len() - 1);
        self.work(ui, world, plot, &series[self.line], axes);
        let (before, variable) = (self.choice.clone(), plot.x.as_deref().unwrap_or("t"));
        let is_closed = ui.horizontal(|ui| {
            if series.len() > 1 {
                let list = ComboBox::from_id_salt("line").width(60.0);
                list.show_index(ui, &mut self.line, series.len(), |index| series[index].short_name.clone());
            }
            if self.tool == Tool::Fit {
                fitting::model_list(ui, &mut self.choice, variable);
                ui.toggle_value(&mut self.shows_residuals, t!("fit-residuals"));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let is_closed = ui.button("✖").on_hover_text(t!("analysis-close")).clicked();
                ui.with_layout(Layout::left_to_right(Align::Center).with_main_wrap(true), |ui| self.reading(ui));
                is_closed
            })
        });
        let outcome = self.fitted.as_ref().and_then(|(outcome, ..)| outcome.as_ref());
        if self.tool == Tool::Fit {
            fitting::details(ui, &mut self.choice, outcome);
        }
        let fitted = outcome.and_then(|outcome| outcome.as_ref().ok()).filter(|_| self.shows_residuals);
        let height = fitted.map_or(ui.available_height(), |fitted| fitted.show_residuals(ui, axes));
        self.fitted.take_if(|_| self.choice != before);
        (!is_closed.inner.inner).then_some(height)
    }

    fn reading(&self, ui: &mut Ui) {
        let words = match (self.tool, self.notes.first()) {
            (Tool::Tangent, None) => RichText::new(t!("analysis-tangent-hint")).weak(),
            (_, None) if self.fitted.is_none() => RichText::new(t!("analysis-stretch-hint")).weak(),
            (Tool::Tangent | Tool::Area, Some(note)) => note.clone().into(),
            _ => return,
        };
        ui.label(words.size(13.0));
    }

    pub(super) fn follow_pointer<R>(&mut self, ui: &Ui, plot: &PlotResponse<R>) {
        let (origin, is_down) = ui.input(|input| (input.pointer.press_origin(), input.pointer.primary_down()));
        let held =
            plot.response.interact_pointer_pos().filter(|_| is_down && plot.response.is_pointer_button_down_on());
        if let Some(ends) = origin.zip(held).filter(|(from, to)| self.tool == Tool::Tangent || from.distance(*to) > 3.0)
        {
            let place = |at| plot.transform.value_from_position(plot.response.rect.clamp(at));
            self.drag = Some([ends.0, ends.1].map(place).map(|PlotPoint { x, y }| [x, y]));
        }
    }

    fn work(&mut self, ui: &Ui, world: &World, plot: &Plot, series: &Series, axes: &[Axis; 2]) {
        (self.traces, self.notes) = default();
        let Some([from, to]) = self.drag else { return };
        let (shown, [low, high]) = (lines::shown_seconds(world, plot), [from[0].min(to[0]), from[0].max(to[0])]);
        let steps = series.track.steps_within(series.column, shown.start, shown.end);
        let point = |step| lines::point(series.track, series.quantity().key, plot.x.as_deref(), step);
        let course: Vec<[f64; 2]> = steps.filter_map(point).collect();
        let within: Vec<[f64; 2]> = course.iter().copied().filter(|[x, _]| (low..=high).contains(x)).collect();
        let [x_unit, y_unit] = axes.each_ref().map(|axis| axis.unit.as_str());
        match self.tool {
            Tool::Tangent => self.tangent(&course, to, plot.x.is_none(), [x_unit, y_unit]),
            Tool::Area if !within.is_empty() => {
                let [from, to] = [low, high].map(|end| text::amount(text::digits(end, 4), x_unit));
                let area = text::amount(derived::area(&course, [low, high]), &product(y_unit, x_unit));
                self.notes.push(t!("analysis-area-reading", area, from, to));
                self.traces.push(Trace::new(t!("analysis-area"), series.ink, Style::Area, within));
            }
            Tool::Area => {}
            Tool::Fit => {
                let edges = vec![[low, 0.0], [high, 0.0]];
                self.traces.push(Trace::new(t!("analysis-stretch"), palette::MUTED, Style::Uprights, edges));
                self.refit(ui, within, [plot.x.as_deref().unwrap_or("t"), series.quantity().key]);
                if let Some((Some(Ok(fitted)), ..)) = &self.fitted {
                    self.traces.push(fitted.curve.clone());
                    self.notes = fitted.notes(y_unit);
                }
            }
        }
    }

    fn tangent(&mut self, course: &[[f64; 2]], pointer: [f64; 2], is_of_time: bool, [x_unit, y_unit]: [&str; 2]) {
        let extent = |axis: usize| {
            2.0 * derived::amplitude(&course.iter().map(|it| [0.0, it[axis]]).collect::<Vec<_>>()).unwrap_or(0.0)
        };
        let [width, height] = [0, 1].map(extent).map(|extent| extent.max(f64::MIN_POSITIVE));
        let distance = |[x, y]: [f64; 2]| {
            ((x - pointer[0]) / width).hypot(if is_of_time { 0.0 } else { (y - pointer[1]) / height })
        };
        let nearest = course.windows(3).min_by(|a, b| distance(a[1]).total_cmp(&distance(b[1])));
        let Some(&[before, [x, y], after]) = nearest else { return };
        let Some(slope) = Some((after[1] - before[1]) / (after[0] - before[0])).filter(|it| it.is_finite()) else {
            return;
        };
        let reach = TANGENT_REACH * width.min(2.0 * height / slope.abs());
        let ends = [-reach, reach].map(|way| [x + way, y + slope * way]);
        self.traces.push(Trace::new("", palette::VERMILION, Style::Line(1.6), ends.into()));
        self.traces.push(Trace::new("", palette::VERMILION, Style::Dots, vec![[x, y]]));
        let slope = text::amount(slope, &quotient(y_unit, x_unit));
        self.notes.push(t!("analysis-slope-reading", slope, at = text::amount(x, x_unit)));
    }

    /// Not during a drag, and only now and then while the line grows.
    fn refit(&mut self, ui: &Ui, points: Vec<[f64; 2]>, [x_name, y_name]: [&str; 2]) {
        let (now, is_down) = ui.input(|input| (input.time, input.pointer.any_down()));
        match &self.fitted {
            _ if is_down => return,
            Some((_, old, _)) if *old == points => return,
            Some((.., then)) if now < then + REFIT_INTERVAL && !ui.input(|input| input.pointer.any_released()) => {
                return ui.ctx().request_repaint_after_secs(REFIT_INTERVAL as f32);
            }
            _ => {}
        }
        let thinned = points.iter().step_by(1 + points.len() / MOST_FITTED);
        let (x, y): (Vec<f64>, Vec<f64>) = thinned.map(|[x, y]| (x, y)).unzip();
        self.fitted = Some((Fitted::new(&self.choice, (x_name, &x), (y_name, &y), &[]), points, now));
    }
}

/// The unit of an area.
fn product(up: &str, across: &str) -> String {
    match (up, across) {
        ("N", "m") | ("W", "s") => "J".to_owned(),
        ("", unit) | (unit, "") => unit.to_owned(),
        (_, "s") if up.ends_with("/s") => up.replace("/s", ""),
        (_, "s") if up.ends_with("/s²") => up.replace("/s²", "/s"),
        _ if up == across && !up.contains(['/', '·']) => format!("{up}²"),
        _ if up.contains('/') => format!("({up})·{across}"),
        _ => format!("{up}·{across}"),
    }
}
