//! What every plot has: axes with units, a legend, and values under the pointer.

use std::ops::{Range, RangeInclusive};

use bevy_egui::egui::{AsId, Color32, FontId, Label, RichText, Ui, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, HoverPosition, Line, LineStyle, Plot, PlotUi, VLine};

use super::lines::capitalised;
use crate::{
    measure::quantity::Quantity,
    view::{
        paint::{format_digits, format_number},
        palette,
    },
};

/// The least distance between grid lines, in points: across, and up.
const SPACING: [f32; 2] = [44.0, 22.0];
/// A predicted curve is drawn through so many points.
const CURVE_POINTS: u32 = 600;
/// Larger values cannot be drawn.
const LARGEST: f64 = 1e30;

/// A new `identity` fits the view afresh.
pub(super) fn frame<'a>(identity: impl AsId, x: Quantity, y: Quantity) -> Plot<'a> {
    let reading = move |hover: &HoverPosition| {
        let (name, at) = match hover {
            HoverPosition::NearDataPoint { plot_name, position, .. } if !plot_name.is_empty() => (*plot_name, position),
            HoverPosition::NearDataPoint { position, .. } | HoverPosition::Elsewhere { position } => {
                (y.label, position)
            }
        };
        Some(format!("{name} {} {}\n{} {} {}", format_number(at.y), y.unit, x.label, format_number(at.x), x.unit))
    };
    let axis = |hints: AxisHints<'a>, quantity: Quantity| {
        let title = match (quantity.label, quantity.unit) {
            (text, "") | ("", text) => text.to_owned(),
            (label, unit) => format!("{} ({unit})", capitalised(label)),
        };
        let tick = |mark: GridMark, _: &RangeInclusive<f64>| format_digits(mark.value, 9);
        let font = FontId::proportional(12.0);
        vec![
            hints.label(RichText::new(title).size(13.0)).formatter(tick).label_spacing(1.0..=2.0).tick_label_font(font),
        ]
    };
    Plot::new(identity)
        .custom_x_axes(axis(AxisHints::new_x(), x))
        .custom_y_axes(axis(AxisHints::new_y().min_thickness(30.0), y))
        .label_formatter(reading)
        .grid_color(palette::LINE)
        .grid_spacing(1.0..=60.0)
        .x_grid_spacer(|input| round_marks(input, SPACING[0]))
        .y_grid_spacer(|input| round_marks(input, SPACING[1]))
        .set_margin_fraction(vec2(0.02, 0.1))
        .allow_scroll(false)
        .min_size(vec2(10.0, 10.0))
}

/// Marks at multiples of 1, 2 or 5. The plot's own are powers of ten, which can leave a short axis without a number.
fn round_marks(GridInput { bounds: (min, max), base_step_size }: GridInput, points: f32) -> Vec<GridMark> {
    const MOST: usize = 200;
    let least = base_step_size * f64::from(points);
    let decade = 10_f64.powf(least.log10().floor());
    let Some(step_size) = [1.0, 2.0, 5.0, 10.0].map(|it| it * decade).into_iter().find(|step| *step >= least) else {
        return Vec::new();
    };
    let multiples = (min / step_size).ceil() as i64..=(max / step_size).floor() as i64;
    multiples.take(MOST).map(|multiple| GridMark { value: multiple as f64 * step_size, step_size }).collect()
}

/// A row that names the lines. It stands above the plot, where it covers none of them.
pub(super) fn legend(ui: &mut Ui, entries: impl IntoIterator<Item = (String, Color32)>) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 12.0;
        ui.spacing_mut().item_spacing = vec2(8.0, 0.0);
        ui.horizontal_wrapped(|ui| {
            for (text, colour) in entries {
                ui.add(Label::new(RichText::new(text).size(13.0).color(colour)).extend());
            }
        });
    });
}

pub(super) fn predicted_entry() -> (String, Color32) {
    ("- - predicted".to_owned(), palette::TEXT)
}

/// Draws what theory says. Dashes are kept for the fitted view, since a deep zoom would make millions of them.
pub(super) fn predicted(ui: &mut PlotUi, mut points: Vec<[f64; 2]>) {
    points.retain(|point| point.iter().all(|value| value.abs() < LARGEST));
    let style = if ui.auto_bounds().all() { LineStyle::Dashed { length: 6.0 } } else { LineStyle::Solid };
    ui.line(Line::new("Predicted", points).color(palette::TEXT).width(1.2).style(style));
}

/// Draws a predicted place on the horizontal axis.
pub(super) fn predicted_place(ui: &mut PlotUi, x: f64) {
    if x.abs() < LARGEST {
        ui.vline(VLine::new("Predicted", x).color(palette::TEXT).width(0.8).style(LineStyle::Dashed { length: 4.0 }));
    }
}

/// A function at evenly spaced places.
pub(super) fn sample(range: Range<f64>, mut function: impl FnMut(f64) -> f64) -> Vec<[f64; 2]> {
    let place = |index| range.start + (range.end - range.start) * f64::from(index) / f64::from(CURVE_POINTS);
    (0..=CURVE_POINTS).map(place).map(|x| [x, function(x)]).collect()
}
