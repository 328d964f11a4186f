//! What every plot has: axes with units, a legend, and values under the pointer.

use std::ops::{Range, RangeInclusive};

use bevy_egui::egui::{AsId, Color32, FontId, Id, Label, RichText, Ui, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, HoverPosition, Line, LineStyle, Plot, PlotMemory, PlotUi, VLine};

use crate::{
    measure::quantity::Quantity,
    text::{self, Phrase, Text, t},
    view::palette,
};

/// The least distance between grid lines, in points: across, and up.
const SPACING: [f32; 2] = [44.0, 22.0];
/// In points.
const TITLE_SIZE: f32 = 13.0;
/// Of its numbers and its title together, in points.
const X_AXIS_HEIGHT: f32 = 36.0;
/// A predicted curve is drawn through so many points.
const CURVE_POINTS: u32 = 600;
/// Larger values cannot be drawn.
const LARGEST: f64 = 1e150;

#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// Lines that have only their unit in common have none.
    pub(super) label: Option<Phrase>,
    pub(super) unit: &'static str,
}

impl From<Quantity> for Axis {
    fn from(quantity: Quantity) -> Self {
        Self { label: Some(quantity.label), unit: quantity.unit }
    }
}

impl Axis {
    fn title(self, unit: &Text) -> Text {
        match (self.label, self.unit) {
            (None, _) => unit.clone(),
            (Some(label), "") => label.into(),
            (Some(label), _) => t!("plots-axis", label, unit = unit.clone()),
        }
    }

    /// A value under the pointer, named after its line or else after the axis.
    pub(super) fn reading(self, line: Option<&str>, value: f64) -> Text {
        let value = text::scaled(value, self.unit);
        match line.map(Text::from).or(self.label.map(Text::from)) {
            Some(name) => t!("plots-reading", name, value),
            None => value,
        }
    }
}

/// What the legend says of a line: a sign that looks like it, its name and its colour.
pub(super) struct Caption(pub(super) &'static str, pub(super) Text, pub(super) Color32);

/// A new `identity` fits the view afresh.
pub(super) fn frame<'a>(ui: &Ui, identity: impl AsId, x: Axis, y: Axis) -> Plot<'a> {
    let reading = move |hover: &HoverPosition| {
        let (line, at) = match hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } => (Some(*plot_name), position),
            HoverPosition::Elsewhere { position } => (None, position),
        };
        Some(format!("{}\n{}", y.reading(line.filter(|name| !name.is_empty()), at.y), x.reading(None, at.x)))
    };
    // Where a low plot has no room for the whole title, the header above it still names the quantity.
    let id = ui.id().with(Id::new(identity));
    // Each axis takes the unit that suits what it showed in the last pass.
    let shown = PlotMemory::load(ui.ctx(), id).map_or([0.0; 2], |memory| {
        [0, 1].map(|it| memory.bounds().min()[it].abs().max(memory.bounds().max()[it].abs()))
    });
    let units = [text::suitable_unit(shown[0], x.unit), text::suitable_unit(shown[1], y.unit)];
    let sizes = [units[0].1, units[1].1];
    let title =
        ui.painter().layout_no_wrap(y.title(&units[1].0).to_string(), FontId::proportional(TITLE_SIZE), palette::TEXT);
    let fitted_y = Axis { label: y.label.filter(|_| title.size().x < ui.available_height() - X_AXIS_HEIGHT), ..y };
    let axis = |hints: AxisHints<'a>, axis: Axis, index: usize| {
        let tick =
            move |mark: GridMark, _: &RangeInclusive<f64>| text::digits(mark.value / sizes[index], 9).to_string();
        let font = FontId::proportional(12.0);
        vec![
            hints
                .label(RichText::new(axis.title(&units[index].0)).size(TITLE_SIZE))
                .formatter(tick)
                .label_spacing(1.0..=2.0)
                .tick_label_font(font),
        ]
    };
    Plot::new(id)
        .id(id)
        .custom_x_axes(axis(AxisHints::new_x(), x, 0))
        .custom_y_axes(axis(AxisHints::new_y().min_thickness(30.0), fitted_y, 1))
        .label_formatter(reading)
        .grid_color(palette::LINE)
        .grid_spacing(1.0..=60.0)
        .x_grid_spacer(move |input| round_marks(input, SPACING[0], sizes[0]))
        .y_grid_spacer(move |input| round_marks(input, SPACING[1], sizes[1]))
        .set_margin_fraction(vec2(0.02, 0.1))
        // A finger reads the plot as it slides.
        .allow_drag(!ui.input(|input| input.any_touches()))
        .allow_scroll(false)
        .min_size(vec2(10.0, 10.0))
}

/// Marks at multiples of 1, 2 or 5. The plot's own are powers of ten, which can leave a short axis without a number.
fn round_marks(GridInput { bounds: (min, max), base_step_size }: GridInput, points: f32, unit: f64) -> Vec<GridMark> {
    const MOST: usize = 200;
    let least = base_step_size * f64::from(points);
    let decade = unit * 10_f64.powf((least / unit).log10().floor());
    let Some(step_size) = [1.0, 2.0, 5.0, 10.0].map(|it| it * decade).into_iter().find(|step| *step >= least) else {
        return Vec::new();
    };
    let multiples = (min / step_size).ceil() as i64..=(max / step_size).floor() as i64;
    multiples.take(MOST).map(|multiple| GridMark { value: multiple as f64 * step_size, step_size }).collect()
}

/// A row that names the lines. It stands above the plot, where it covers none of them.
pub(super) fn legend(ui: &mut Ui, captions: impl IntoIterator<Item = Caption>) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 12.0;
        ui.spacing_mut().item_spacing = vec2(8.0, 0.0);
        ui.horizontal_wrapped(|ui| {
            for Caption(sign, name, colour) in captions {
                ui.add(Label::new(RichText::new(format!("{sign}{name}")).size(13.0).color(colour)).extend());
            }
        });
    });
}

pub(super) fn predicted_caption() -> Caption {
    Caption("- - ", t!("plots-legend-predicted").into(), palette::TEXT)
}

/// Draws what theory says. Dashes are kept for the fitted view, since a deep zoom would make millions of them.
pub(super) fn predicted(ui: &mut PlotUi, mut points: Vec<[f64; 2]>) {
    points.retain(|point| point.iter().all(|value| value.abs() < LARGEST));
    // egui rounds each level piece of a dash to whole pixels, and short ones would vanish.
    if let [first, .., last] = points[..]
        && points.iter().all(|point| point[1] == first[1])
    {
        points = vec![first, last];
    }
    let style = if ui.auto_bounds().all() { LineStyle::Dashed { length: 6.0 } } else { LineStyle::Solid };
    ui.line(Line::new(t!("plots-predicted"), points).color(palette::TEXT).width(1.2).style(style));
}

/// Draws a predicted place on the horizontal axis.
pub(super) fn predicted_place(ui: &mut PlotUi, x: f64) {
    if x.abs() < LARGEST {
        ui.vline(
            VLine::new(t!("plots-predicted"), x)
                .color(palette::TEXT)
                .width(0.8)
                .style(LineStyle::Dashed { length: 4.0 }),
        );
    }
}

/// A function at evenly spaced places.
pub(super) fn sample(range: Range<f64>, mut function: impl FnMut(f64) -> f64) -> Vec<[f64; 2]> {
    let place = |index| range.start + (range.end - range.start) * f64::from(index) / f64::from(CURVE_POINTS);
    (0..=CURVE_POINTS).map(place).map(|x| [x, function(x)]).collect()
}
