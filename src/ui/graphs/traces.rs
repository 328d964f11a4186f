//! Draws the traces of a figure on the screen.

use std::ops::Range;

use egui_plot::{Line, LineStyle, MarkerShape, PlotUi, Points, VLine};

use crate::view::{
    figure::{Style, Trace},
    palette::{self, Ink},
};

/// A curve is drawn through so many points.
const CURVE_POINTS: u32 = 600;
/// For each colour of [`palette::SERIES`], the shape of its dots and the sign for that, so that colour is not the only cue.
const SHAPES: [(MarkerShape, &str); 7] = [
    (MarkerShape::Circle, "● "),
    (MarkerShape::Square, "■ "),
    (MarkerShape::Up, "▲ "),
    (MarkerShape::Diamond, "◆ "),
    (MarkerShape::Down, "▼ "),
    (MarkerShape::Right, "▶ "),
    (MarkerShape::Left, "◀ "),
];
/// More dots than this are small, and more than the second number are thinned out.
const CROWDS: [usize; 2] = [200, 5000];

pub(in crate::ui) fn shape_of(ink: Ink) -> (MarkerShape, &'static str) {
    SHAPES[palette::SERIES.iter().position(|it| *it == ink).unwrap_or(0)]
}

pub(in crate::ui) fn draw(ui: &mut PlotUi, trace: &Trace) {
    let (name, colour, mut points) = (trace.name.clone(), trace.ink.now(), trace.points.clone());
    match trace.style {
        Style::Line(width) => ui.line(Line::new(name, points).color(colour).width(width)),
        Style::Faint => ui.line(Line::new(name, points).color(colour).width(1.5)),
        Style::Dashed => {
            // egui rounds each level piece of a dash to whole pixels, and short ones would vanish.
            if let [first, .., last] = points[..]
                && points.iter().all(|point| point[1] == first[1])
            {
                points = vec![first, last];
            }
            // Dashes are kept for the fitted view, since a deep zoom would make millions of them.
            let style = if ui.auto_bounds().all() { LineStyle::Dashed { length: 6.0 } } else { LineStyle::Solid };
            ui.line(Line::new(name, points).color(colour).width(1.2).style(style));
        }
        Style::Dots => {
            let (radius, stride) = (if points.len() > CROWDS[0] { 1.5 } else { 3.5 }, 1 + points.len() / CROWDS[1]);
            // A single dot is the head of a line.
            let (shape, radius) =
                if points.len() == 1 { (shape_of(trace.ink).0, 5.0) } else { (MarkerShape::Circle, radius) };
            ui.points(
                Points::new(name, points.into_iter().step_by(stride).collect::<Vec<_>>())
                    .shape(shape)
                    .radius(radius)
                    .color(colour),
            );
        }
        Style::Rings => ui.points(Points::new(name, points).radius(3.0).filled(false).color(colour)),
        Style::Uprights => {
            for [x, _] in points {
                ui.vline(VLine::new(name.clone(), x).color(colour).width(0.8).style(LineStyle::Dashed { length: 4.0 }));
            }
        }
        Style::Area => {
            ui.line(Line::new(name, points).color(colour).width(0.5).fill(0.0).fill_alpha(0.3).allow_hover(false))
        }
    }
}

/// A function at evenly spaced places.
pub(in crate::ui) fn sample(range: Range<f64>, mut function: impl FnMut(f64) -> f64) -> Vec<[f64; 2]> {
    let place = |index| range.start + (range.end - range.start) * f64::from(index) / f64::from(CURVE_POINTS);
    (0..=CURVE_POINTS).map(place).map(|x| [x, function(x)]).collect()
}
