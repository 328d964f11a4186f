//! Reads the curves of a plot at the pointer. A finger cannot hover and hides what is under it, so its mark stays.

use bevy_egui::egui::{Align2, Color32, FontId, Pos2, Stroke, Ui, vec2};
use egui_plot::{PlotPoint, PlotResponse};

use crate::{
    text::{Text, rounded_beside},
    ui::graphs::axes::reading,
    view::{figure::Axis, palette},
};

/// Where the mouse is, or where the plot was last touched, until something else is.
pub(super) fn place<R>(ui: &Ui, plot: &PlotResponse<R>) -> Option<Pos2> {
    let id = plot.response.id.with("finger");
    let (is_touch, is_down, origin, now) =
        ui.input(|it| (it.any_touches(), it.pointer.any_down(), it.pointer.press_origin(), it.pointer.interact_pos()));
    if is_down {
        let is_ours = is_touch && origin.is_some_and(|origin| plot.response.rect.contains(origin));
        let place = now.filter(|_| is_ours && plot.response.contains_pointer());
        ui.data_mut(|data| data.insert_temp(id, place));
    }
    ui.data(|data| data.get_temp::<Option<Pos2>>(id)).flatten().or(plot.response.hover_pos().filter(|_| !is_down))
}

/// A measured line, with its name and colour.
pub(super) struct Curve(pub(super) Text, pub(super) Color32, pub(super) Vec<[f64; 2]>);

/// Marks the point of each curve at the pointer's time or, where `x` is not time, the one nearest to the pointer.
pub(super) fn read<R>(
    ui: &Ui,
    plot: &PlotResponse<R>,
    pointer: Pos2,
    [x, y]: &[Axis; 2],
    is_time: bool,
    curves: &[Curve],
) {
    let (rect, painter) = (plot.response.rect, ui.painter_at(plot.response.rect));
    let place = |&[x, y]: &[f64; 2]| plot.transform.position_from_point(&PlotPoint::new(x, y));
    let distance = |point| if is_time { (place(point).x - pointer.x).abs() } else { place(point).distance(pointer) };
    let mut rows = Vec::new();
    for Curve(name, colour, points) in curves {
        let Some(point) = points.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) else { continue };
        painter.vline(place(point).x, rect.y_range(), Stroke::new(1.0, palette::MUTED.now()));
        painter.circle(place(point), 5.0, *colour, Stroke::new(1.5, palette::STARK.now()));
        if rows.is_empty() || !is_time {
            rows.push(reading(x, None, point[0]).to_string());
        }
        rows.push(
            reading(y, Some(&name.to_string()), rounded_beside(point[1], plot.transform.bounds().height(), 5))
                .to_string(),
        );
    }
    let words = painter.layout(rows.join("\n"), FontId::proportional(13.0), palette::TEXT.now(), rect.width() - 16.0);
    let corner = if pointer.x < rect.center().x { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
    let label = corner.align_size_within_rect(words.size(), rect.shrink(8.0));
    if !rows.is_empty() {
        painter.rect_filled(label.expand2(vec2(5.0, 3.0)), 4.0, palette::RAISED.now());
        painter.galley(label.min, words, palette::TEXT.now());
    }
}
