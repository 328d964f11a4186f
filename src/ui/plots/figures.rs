//! The plots as figures for paper.

use bevy::prelude::*;

use super::{
    chart, histogram, report,
    shown::{self, Slot},
};
use crate::{
    scene::prediction::{Plot, Subject},
    view::figure::Figure,
};

pub(super) fn of_plot(world: &World, slot: Slot, plot: &Plot) -> Option<Figure> {
    if plot.subjects == [Subject::Speeds] { histogram::figure(world, plot) } else { chart::figure(world, slot, plot) }
}

/// Those that have a line to show.
pub(in crate::ui) fn all_figures(world: &mut World) -> Vec<Figure> {
    report::refresh(world, 0.0);
    let plots = shown::visible_plots(world);
    let figures = plots.iter().filter_map(|(slot, plot)| of_plot(world, *slot, plot));
    figures.filter(|figure| figure.traces.iter().any(|trace| trace.points.len() > 1)).collect()
}
