//! A field of stars at several depths, which slide past as the view moves.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{Painter, vec2};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::view::{View2d, palette};

/// The field repeats after this many points.
const TILE: f64 = 1024.0;
const STARS_PER_TILE: usize = 150;

#[derive(Resource)]
pub(super) struct Stars {
    /// Each with its place in the tile, and its nearness from 0 to 1.
    stars: Vec<(DVec2, f64)>,
    /// How far the view has moved, in points. Adding it up keeps the stars still during a zoom.
    travelled: DVec2,
    last_centre: DVec2,
}

impl Default for Stars {
    fn default() -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut unit = || random.random::<f64>();
        let stars = (0..STARS_PER_TILE).map(|_| (DVec2::new(unit(), unit()) * TILE, unit().powi(2))).collect();
        Self { stars, travelled: DVec2::ZERO, last_centre: DVec2::ZERO }
    }
}

impl Stars {
    pub(super) fn paint(&mut self, painter: &Painter, view: &View2d) {
        let moved = (view.centre() - self.last_centre) * view.scale();
        self.travelled += (moved * DVec2::new(1.0, -1.0)).clamp_length_max(TILE);
        self.last_centre = view.centre();
        // On white they would be dirt.
        if palette::is_light() {
            return;
        }
        let rect = painter.clip_rect();
        for (place, nearness) in &self.stars {
            let first = (place - self.travelled * (0.05 + 0.45 * nearness)).rem_euclid(DVec2::splat(TILE)).as_vec2();
            let repeats = |first: f32, room: f32| {
                (0..).map(move |n| first + n as f32 * TILE as f32).take_while(move |at| *at < room)
            };
            let (radius, colour) =
                (0.7 + 0.8 * *nearness as f32, palette::TEXT.now().gamma_multiply(0.3 + 0.5 * *nearness as f32));
            for x in repeats(first.x, rect.width()) {
                repeats(first.y, rect.height())
                    .for_each(|y| _ = painter.circle_filled(rect.min + vec2(x, y), radius, colour));
            }
        }
    }
}
