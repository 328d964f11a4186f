//! A figure as SVG, whose words stay words.

use bevy_egui::egui::{Align, Color32};
use vello_cpu::kurbo::{BezPath, PathEl, Point};

use super::{
    content::Figure,
    layout::{Drawing, FONT_SIZE, Mark, WIDTH},
};

/// Any text as that of an element or an attribute, in SVG or HTML. What XML cannot hold at all becomes a space.
pub(crate) fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for sign in text.chars() {
        match sign {
            '&' | '<' | '>' | '"' | '\'' => out += &format!("&#{};", u32::from(sign)),
            '\u{fffe}' | '\u{ffff}' => out.push(' '),
            _ if sign.is_control() && sign != '\n' => out.push(' '),
            _ => out.push(sign),
        }
    }
    out
}

impl Figure {
    pub(crate) fn to_svg(&self) -> String {
        let Drawing { height, marks } = Drawing::of(self);
        let size = format!(r#"width="{WIDTH}" height="{height:.0}" viewBox="0 0 {WIDTH} {height:.0}""#);
        let style = format!(r#"font-family="sans-serif" font-size="{FONT_SIZE}" stroke-linejoin="round""#);
        let paper = r#"<rect width="100%" height="100%" fill="white"/>"#;
        let elements: String = marks.iter().map(|mark| element(mark) + "\n").collect();
        format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size} {style}>\n{paper}\n{elements}</svg>\n")
    }
}

fn element(mark: &Mark) -> String {
    let hex = |colour: &Color32| format!("#{:02x}{:02x}{:02x}", colour.r(), colour.g(), colour.b());
    match mark {
        Mark::Stroke { path, colour, width, dashes } => {
            let dashes: Vec<String> = dashes.iter().map(f64::to_string).collect();
            let dashes =
                if dashes.is_empty() { String::new() } else { format!(r#" stroke-dasharray="{}""#, dashes.join(" ")) };
            format!(
                r#"<path d="{}" fill="none" stroke="{}" stroke-width="{width:.1}"{dashes}/>"#,
                data(path),
                hex(colour)
            )
        }
        Mark::Fill { path, colour } => format!(r#"<path d="{}" fill="{}"/>"#, data(path), hex(colour)),
        Mark::Words { text, at: Point { x, y }, align, is_upright } => {
            let anchor = match align {
                Align::Min => "start",
                Align::Center => "middle",
                Align::Max => "end",
            };
            let turn = if *is_upright { format!(r#" transform="rotate(-90 {x:.1} {y:.1})""#) } else { String::new() };
            format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}"{turn}>{}</text>"#, escaped(text))
        }
    }
}

/// To a hundredth of a point. kurbo's own would have sixteen digits.
fn data(path: &BezPath) -> String {
    let command = |letter: &str, points: &[Point]| {
        let numbers: Vec<String> = points.iter().map(|Point { x, y }| format!("{x:.2} {y:.2}")).collect();
        format!("{letter}{}", numbers.join(" "))
    };
    path.iter()
        .map(|element| match element {
            PathEl::MoveTo(to) => command("M", &[to]),
            PathEl::LineTo(to) => command("L", &[to]),
            PathEl::QuadTo(control, to) => command("Q", &[control, to]),
            PathEl::CurveTo(first, second, to) => command("C", &[first, second, to]),
            PathEl::ClosePath => command("Z", &[]),
        })
        .collect()
}
