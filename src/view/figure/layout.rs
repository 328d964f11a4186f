//! Lays a figure out as lines, fills and words, in points with y down.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Align, Color32};
use vello_cpu::kurbo::{BezPath, Circle, Point, Rect, Shape};

use super::content::{Axis, Figure, Style, Trace, round_step};
use crate::{
    text::{self, Text},
    view::palette::{LINE, TEXT},
};

pub(super) const WIDTH: f64 = 720.0;
pub(super) const FONT_SIZE: f64 = 15.0;
/// The rectangle between the axes.
const FRAME: Rect = Rect::new(96.0, 16.0, WIDTH - 30.0, 396.0);
const ROW: f64 = 21.0;
/// A longer line of the legend is broken.
const LINE_CHARS: usize = 68;
/// An axis has at most so many intervals.
const MOST_MARKS: f64 = 8.0;
/// An axis covers at least this share of its values, so that rounding is not blown up into mountains.
const LEAST_RANGE: f64 = 1e-4;
/// Lines differ in their dashes too, for a printer without colours.
const DASHES: [&[f64]; 4] = [&[], &[10.0, 3.0], &[2.0, 3.0], &[10.0, 3.0, 2.0, 3.0]];
const DASHED: &[f64] = &[5.0, 5.0];

pub(super) enum Mark {
    Stroke {
        path: BezPath,
        colour: Color32,
        width: f64,
        dashes: &'static [f64],
    },
    Fill {
        path: BezPath,
        colour: Color32,
    },
    /// `at` is on its baseline. An upright one reads from the bottom up.
    Words {
        text: String,
        at: Point,
        align: Align,
        is_upright: bool,
    },
}

pub(super) struct Drawing {
    pub(super) height: f64,
    pub(super) marks: Vec<Mark>,
}

/// An axis from one round number to another.
struct Scale {
    step: f64,
    marks: RangeInclusive<i64>,
    unit: (Text, f64),
}

impl Scale {
    fn new(axis: &Axis, values: impl Iterator<Item = f64>) -> Self {
        let ends = values.map(|value| [value; 2]).reduce(|[low, high], [it, _]| [low.min(it), high.max(it)]);
        let [low, high] = ends.unwrap_or([0.0, 1.0]);
        let size = Some(low.abs().max(high.abs())).filter(|size| *size > 1e-290).unwrap_or(1.0);
        let widening = if high - low < LEAST_RANGE * size { 0.01 * size } else { 0.0 };
        let (low, high, unit) = (low - widening, high + widening, text::suitable_unit(size, &axis.unit));
        let step = round_step((high - low) / MOST_MARKS, unit.1).unwrap_or(size);
        // What overshoots a mark by less than a line's width needs no further one.
        let [first, last] = [(low / step + 0.01).floor(), (high / step - 0.01).ceil()].map(|mark| mark as i64);
        Self { step, marks: first..=last.max(first + 1), unit }
    }

    /// From 0 to 1.
    fn share(&self, value: f64) -> f64 {
        (value / self.step - *self.marks.start() as f64) / (self.marks.end() - self.marks.start()) as f64
    }

    /// Each with its share.
    fn labels(&self) -> impl Iterator<Item = (f64, String)> {
        let values = self.marks.clone().map(|mark| mark as f64 * self.step);
        values.map(|value| (self.share(value), text::digits(value / self.unit.1, 9).to_string().replace('-', "−")))
    }
}

fn polyline(points: impl IntoIterator<Item = impl Into<Point>>) -> BezPath {
    let mut path = BezPath::new();
    for (index, point) in points.into_iter().enumerate() {
        if index == 0 { path.move_to(point) } else { path.line_to(point) }
    }
    path
}

impl Drawing {
    pub(super) fn of(figure: &Figure) -> Self {
        let scales = [0, 1].map(|index| {
            let traces = figure.traces.iter().filter(|trace| index == 0 || trace.style != Style::Uprights);
            let floor = traces.clone().any(|trace| index == 1 && trace.style == Style::Area).then_some(0.0);
            Scale::new(&figure.axes[index], traces.flat_map(|it| &it.points).map(|point| point[index]).chain(floor))
        });
        let mut drawing = Self { height: FRAME.y1 + 2.4 * ROW, marks: Vec::new() };
        drawing.axes(&figure.axes, &scales);
        let across = |x: f64| FRAME.x0 + scales[0].share(x) * FRAME.width();
        let up = |y: f64| FRAME.y1 - scales[1].share(y) * FRAME.height();
        let mut named: Vec<&Trace> = Vec::new();
        for trace in figure.traces.iter().filter(|trace| !trace.points.is_empty()) {
            let earlier = named.iter().take_while(|it| it.name != trace.name);
            let lines = earlier.clone().filter(|it| matches!(it.style, Style::Line(_))).count();
            let (dashes, is_new) = (DASHES[lines % DASHES.len()], earlier.count() == named.len());
            let points: Vec<Point> = trace.points.iter().map(|[x, y]| Point::new(across(*x), up(*y))).collect();
            drawing.trace(trace, trace.style, &points, dashes, up(0.0));
            if is_new && !trace.name.to_string().is_empty() {
                named.push(trace);
                drawing.legend(trace, dashes);
            }
        }
        figure.notes.iter().for_each(|note| drawing.lines_under(note, FRAME.x0));
        drawing.height += ROW / 2.0;
        drawing
    }

    fn axes(&mut self, axes: &[Axis; 2], [across, up]: &[Scale; 2]) {
        let grid = LINE.faded(0.45).light;
        for (share, text) in across.labels() {
            let x = FRAME.x0 + share * FRAME.width();
            self.stroke(polyline([(x, FRAME.y0), (x, FRAME.y1 + 5.0)]), grid, 0.8, &[]);
            self.words(text, (x, FRAME.y1 + ROW), Align::Center, false);
        }
        for (share, text) in up.labels() {
            let y = FRAME.y1 - share * FRAME.height();
            self.stroke(polyline([(FRAME.x0 - 5.0, y), (FRAME.x1, y)]), grid, 0.8, &[]);
            self.words(text, (FRAME.x0 - 8.0, y + FONT_SIZE / 3.0), Align::Max, false);
        }
        self.stroke(FRAME.to_path(0.1), TEXT.light, 1.0, &[]);
        let titles = [axes[0].title(&across.unit.0), axes[1].title(&up.unit.0)];
        self.words(titles[0].to_string(), (FRAME.center().x, FRAME.y1 + 2.1 * ROW), Align::Center, false);
        self.words(titles[1].to_string(), (ROW, FRAME.center().y), Align::Center, true);
    }

    fn trace(&mut self, trace: &Trace, style: Style, points: &[Point], dashes: &'static [f64], floor: f64) {
        let colour = trace.ink.light;
        let discs = |radius| points.iter().flat_map(|at| Circle::new(*at, radius).path_elements(0.1)).collect();
        match style {
            Style::Line(width) => self.stroke(polyline(points.to_vec()), colour, f64::from(width).min(2.0), dashes),
            Style::Faint => self.stroke(polyline(points.to_vec()), colour, 1.2, &[]),
            Style::Dashed => self.stroke(polyline(points.to_vec()), colour, 1.2, DASHED),
            Style::Dots => {
                self.marks.push(Mark::Fill { path: discs(if points.len() > 200 { 1.5 } else { 3.5 }), colour })
            }
            Style::Rings => self.stroke(discs(3.5), colour, 1.2, &[]),
            Style::Uprights => {
                points
                    .iter()
                    .for_each(|at| self.stroke(polyline([(at.x, FRAME.y0), (at.x, FRAME.y1)]), colour, 0.8, DASHED));
            }
            Style::Area => {
                let feet = [points.last(), points.first()].into_iter().flatten().map(|at| Point::new(at.x, floor));
                let path = polyline(points.iter().copied().chain(feet));
                self.marks.push(Mark::Fill { path, colour: trace.ink.faded(0.7).light });
            }
        }
    }

    fn legend(&mut self, trace: &Trace, dashes: &'static [f64]) {
        let y = self.height + ROW - FONT_SIZE / 3.0;
        let sample = |xs: &[f64], y: f64| xs.iter().map(|x| Point::new(FRAME.x0 + x, y)).collect::<Vec<_>>();
        match trace.style {
            Style::Dots | Style::Rings => self.trace(trace, trace.style, &sample(&[15.0], y), dashes, y),
            Style::Area => self.trace(trace, Style::Area, &sample(&[0.0, 30.0], y - 5.0), dashes, y + 5.0),
            Style::Uprights => self.trace(trace, Style::Dashed, &sample(&[0.0, 30.0], y), dashes, y),
            style => self.trace(trace, style, &sample(&[0.0, 30.0], y), dashes, y),
        }
        self.lines_under(&trace.name, FRAME.x0 + 38.0);
    }

    fn lines_under(&mut self, text: &Text, x: f64) {
        let mut lines: Vec<String> = Vec::new();
        for word in text.to_string().split_whitespace() {
            match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < LINE_CHARS) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
        for line in lines {
            self.height += ROW;
            self.words(line, (x, self.height), Align::Min, false);
        }
    }

    fn stroke(&mut self, path: BezPath, colour: Color32, width: f64, dashes: &'static [f64]) {
        self.marks.push(Mark::Stroke { path, colour, width, dashes });
    }

    fn words(&mut self, text: String, at: (f64, f64), align: Align, is_upright: bool) {
        self.marks.push(Mark::Words { text, at: at.into(), align, is_upright });
    }
}
