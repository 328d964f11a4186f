//! A fixed smooth curve that bodies run along.

use std::sync::Arc;

use bevy::{math::DVec2, prelude::*};

use crate::{
    formula::{Formula, Mistake},
    physics::{
        Id, Parameters,
        bodies::{
            geometry::{Curve, Spline, TracingError, trace},
            material::Material,
        },
    },
    text::t,
};

/// A fixed smooth curve with no thickness, solid from both sides. A body that runs along it passes where it crosses or
/// touches itself.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Id, TrackCurve)]
#[non_exhaustive]
pub struct Track {
    /// Its course.
    pub shape: TrackShape,
    /// Added to every point of that, in m.
    pub position: DVec2,
    /// What it is made of.
    pub material: Material,
}

/// How a [`Track`] is given.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TrackShape {
    /// By formulas of `s`, `g` and the parameters.
    Formulas {
        /// In m.
        x: String,
        /// In m.
        y: String,
        /// The first and the last `s`.
        range: [f64; 2],
    },
    /// A smooth curve through these points. It is closed if the last is the first.
    Points(Vec<DVec2>),
}

/// The key of the formula or value that keeps a track from being traced, and what is wrong with it.
pub type TrackFlaw = (&'static str, Mistake);

impl Track {
    /// A wooden one.
    pub fn new(shape: TrackShape) -> Self {
        Self { shape, position: DVec2::ZERO, material: Material::WOOD }
    }

    pub(crate) fn trace(&self, scope: &[(&str, f64)]) -> Result<Curve, TrackFlaw> {
        let (key, traced) = match &self.shape {
            TrackShape::Formulas { x, y, range } => {
                let read = |key, text| Formula::new(text, Some("s"), scope).map_err(|mistake| (key, mistake));
                let (mut x, mut y) = (read("x", x)?, read("y", y)?);
                ("s", trace(|s| self.position + DVec2::new(x.at(s), y.at(s)), *range))
            }
            TrackShape::Points(points) => {
                let spline = Spline::through(points).ok_or(TracingError::NoLength);
                ("points", spline.and_then(|spline| trace(|s| self.position + spline.at(s), spline.range)))
            }
        };
        traced.map_err(|error| {
            let message = match error {
                TracingError::NotFinite(s) => t!("track-not-finite", s),
                TracingError::NoLength => t!("track-no-length").into(),
                TracingError::TooWinding => t!("track-too-winding").into(),
            };
            (key, Mistake::new(0..0, message))
        })
    }

    /// The values of those names of a scope that its formulas use.
    fn numbers<'a>(&'a self, scope: &'a [(&str, f64)]) -> impl Iterator<Item = f64> + 'a {
        let is_used = |name: &str| match &self.shape {
            TrackShape::Formulas { x, y, .. } => x.contains(name) || y.contains(name),
            TrackShape::Points(_) => false,
        };
        scope.iter().filter(move |(name, _)| is_used(name)).map(|(_, value)| *value)
    }
}

/// A track's curve, and what it was traced from.
#[derive(Component, Clone, Default)]
pub struct TrackCurve {
    source: Option<(Track, Vec<f64>)>,
    traced: Option<Result<Arc<Curve>, TrackFlaw>>,
}

impl TrackCurve {
    pub(crate) fn get(&self) -> Option<&Arc<Curve>> {
        self.traced.as_ref()?.as_ref().ok()
    }

    pub(crate) fn flaw(&self) -> Option<&TrackFlaw> {
        self.traced.as_ref()?.as_ref().err()
    }

    /// Traces the tracks that have changed, or whose parameters have.
    pub(crate) fn renew_all(world: &mut World) {
        let parameters = world.resource::<Parameters>().clone();
        let scope = parameters.scope(parameters.gravity);
        for (track, mut curve) in world.query::<(&Track, &mut Self)>().iter_mut(world) {
            let is_same =
                |(old, numbers): &(Track, Vec<f64>)| old == track && track.numbers(&scope).eq(numbers.clone());
            if !curve.source.as_ref().is_some_and(is_same) {
                let source = Some((track.clone(), track.numbers(&scope).collect()));
                *curve = Self { source, traced: Some(track.trace(&scope).map(Arc::new)) };
            }
        }
    }
}
