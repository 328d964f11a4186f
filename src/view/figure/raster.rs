//! A figure as pixels.

use std::f64::consts::FRAC_PI_2;

use bevy::math::UVec2;
use bevy_egui::egui::Color32;
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
    outline::OutlinePen,
};
use vello_cpu::{
    Pixmap, RenderContext, Resources,
    color::{AlphaColor, Srgb},
    kurbo::{Affine, BezPath, Cap, Point, Rect, Shape, Stroke},
};

use super::{
    content::Figure,
    layout::{Drawing, FONT_SIZE, Mark, WIDTH},
};
use crate::view::{fonts, picture::Picture};

/// About 300 to the inch across a page.
const PIXELS_PER_POINT: f64 = 2.5;
/// The window's light letters get an outline this wide, in points, to hold up in print.
const EMBOLDENING: f64 = 0.35;

impl Figure {
    pub(crate) fn to_picture(&self) -> Picture {
        let Drawing { height, marks } = Drawing::of(self);
        let [columns, rows] = [WIDTH, height].map(|points| (points * PIXELS_PER_POINT) as u16);
        let paint = |colour: Color32| AlphaColor::<Srgb>::from_rgb8(colour.r(), colour.g(), colour.b());
        let mut canvas = RenderContext::new(columns, rows);
        canvas.set_transform(Affine::scale(PIXELS_PER_POINT));
        let mut draw = |path: &BezPath, colour: Color32, is_filled: bool, stroke: Option<Stroke>| {
            canvas.set_paint(paint(colour));
            if is_filled {
                canvas.fill_path(path);
            }
            if let Some(stroke) = stroke {
                canvas.set_stroke(stroke);
                canvas.stroke_path(path);
            }
        };
        draw(&Rect::new(0.0, 0.0, WIDTH, height).to_path(1.0), Color32::WHITE, true, None);
        for mark in marks {
            match mark {
                Mark::Stroke { path, colour, width, dashes } => {
                    draw(&path, colour, false, Some(Stroke::new(width).with_caps(Cap::Butt).with_dashes(0.0, dashes)));
                }
                Mark::Fill { path, colour } => draw(&path, colour, true, None),
                Mark::Words { text, at, align, is_upright } => {
                    let Letters { path, advance } = Letters::of(&text);
                    let turn = Affine::translate(at.to_vec2()).pre_rotate(if is_upright { -FRAC_PI_2 } else { 0.0 });
                    let place = turn.pre_translate((-advance * f64::from(align.to_factor()), 0.0).into());
                    draw(&(place * path), Color32::BLACK, true, Some(Stroke::new(EMBOLDENING)));
                }
            }
        }
        let mut pixmap = Pixmap::new(columns, rows);
        canvas.flush();
        canvas.render(&mut pixmap, &mut Resources::new());
        let pixels = pixmap.data().iter().map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();
        Picture { size: UVec2::new(columns.into(), rows.into()), pixels }
    }
}

/// The outlines of a line of text that begins at the origin.
#[derive(Default)]
struct Letters {
    path: BezPath,
    advance: f64,
}

impl Letters {
    fn of(text: &str) -> Self {
        let (mut letters, size) = (Self::default(), Size::new(FONT_SIZE as f32));
        let fonts: Vec<FontRef> = [fonts::TEXT, fonts::MONOSPACED].into_iter().flat_map(FontRef::new).collect();
        let find = |letter: char| fonts.iter().find_map(|font| Some((font, font.charmap().map(letter)?)));
        for (font, glyph) in text.chars().filter_map(|letter| find(letter).or(find('?'))) {
            _ = font.outline_glyphs().get(glyph).map(|outline| outline.draw(size, &mut letters));
            letters.advance +=
                f64::from(font.glyph_metrics(size, LocationRef::default()).advance_width(glyph).unwrap_or(0.0));
        }
        letters
    }

    /// A font has y up.
    fn point(&self, x: f32, y: f32) -> Point {
        Point::new(self.advance + f64::from(x), -f64::from(y))
    }
}

impl OutlinePen for Letters {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.point(x, y));
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.path.quad_to(self.point(x0, y0), self.point(x, y));
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.curve_to(self.point(x0, y0), self.point(x1, y1), self.point(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
