//! What every plot has: axes with units, a legend, and values under the pointer.

use std::ops::RangeInclusive;

use bevy_egui::egui::{AsId, FontId, Id, Label, RichText, Ui, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, HoverPosition, Plot, PlotMemory};

use crate::{
    text::{self, Text, t},
    view::{
        figure::{Axis, round_step},
        palette::{self, Ink},
    },
};

/// The least distance between grid lines, in points: across, and up.
const SPACING: [f32; 2] = [44.0, 22.0];
/// In points.
const TITLE_SIZE: f32 = 13.0;
/// Of its numbers and its title together, in points.
const X_AXIS_HEIGHT: f32 = 36.0;

/// A value under the pointer, named after its line or else after the axis.
pub(in crate::ui) fn reading(axis: &Axis, line: Option<&str>, value: f64) -> Text {
    let value = text::scaled(value, &axis.unit);
    match line.map(Text::from).or(axis.label.clone()) {
        Some(name) => t!("plots-reading", name, value),
        None => value,
    }
}

/// What the legend says of a line: a sign that looks like it, its name and its colour.
pub(in crate::ui) struct Caption(pub(in crate::ui) &'static str, pub(in crate::ui) Text, pub(in crate::ui) Ink);

/// A new `identity` fits the view afresh.
pub(in crate::ui) fn frame<'a>(ui: &Ui, identity: impl AsId, [x, y]: [Axis; 2], height: f32) -> Plot<'a> {
    let axes = [x.clone(), y.clone()];
    let under_pointer = move |hover: &HoverPosition| {
        // The pointer's own height is no value of anything.
        let HoverPosition::NearDataPoint { plot_name, position, .. } = hover else { return None };
        let line = Some(*plot_name).filter(|name| !name.is_empty());
        Some(format!("{}\n{}", reading(&axes[1], line, position.y), reading(&axes[0], None, position.x)))
    };
    // Where a low plot has no room for the whole title, the header above it still names the quantity.
    let id = ui.id().with(Id::new(identity));
    // Each axis takes the unit that suits what it showed in the last pass.
    let shown = PlotMemory::load(ui.ctx(), id).map_or([0.0; 2], |memory| {
        [0, 1].map(|it| memory.bounds().min()[it].abs().max(memory.bounds().max()[it].abs()))
    });
    let units = [text::suitable_unit(shown[0], &x.unit), text::suitable_unit(shown[1], &y.unit)];
    let sizes = [units[0].1, units[1].1];
    let title = ui.painter().layout_no_wrap(
        y.title(&units[1].0).to_string(),
        FontId::proportional(TITLE_SIZE),
        palette::TEXT.now(),
    );
    let fitted_y = Axis { label: y.label.filter(|_| title.size().x < height - X_AXIS_HEIGHT), ..y };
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
        .height(height)
        .custom_x_axes(axis(AxisHints::new_x(), x, 0))
        .custom_y_axes(axis(AxisHints::new_y().min_thickness(30.0), fitted_y, 1))
        .label_formatter(under_pointer)
        .grid_color(palette::LINE.now())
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
    let Some(step_size) = round_step(base_step_size * f64::from(points), unit) else { return Vec::new() };
    let multiples = (min / step_size).ceil() as i64..=(max / step_size).floor() as i64;
    multiples.take(MOST).map(|multiple| GridMark { value: multiple as f64 * step_size, step_size }).collect()
}

/// A row that names the lines. It stands above the plot, where it covers none of them.
pub(in crate::ui) fn legend(ui: &mut Ui, captions: impl IntoIterator<Item = Caption>) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 12.0;
        ui.spacing_mut().item_spacing = vec2(8.0, 0.0);
        ui.horizontal_wrapped(|ui| {
            for Caption(sign, name, colour) in captions {
                ui.add(Label::new(RichText::new(format!("{sign}{name}")).size(13.0).color(colour.now())).extend());
            }
        });
    });
}
