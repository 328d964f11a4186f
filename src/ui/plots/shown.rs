//! Whether the panel is open, and which plots it shows.

use bevy::prelude::*;

use crate::{
    edit::{Document, History},
    measure::{
        quantity,
        recording::{self, Recording},
    },
    scene::prediction::{Plot, Subject},
    ui::worksheet,
};

/// What the panel shows besides the scene's own plots. None of it is saved.
#[derive(Resource, Default)]
pub(super) struct Plots {
    /// The user's word on whether the panel is open.
    wish: Option<bool>,
    has_selection: bool,
    /// The plot that follows the selection.
    pub(super) of_selection: Plot,
    /// How many plots there were, and which of them is leftmost where not all fit.
    pub(super) count: usize,
    pub(super) first_shown: usize,
    /// Where the readings and the graphs take turns.
    pub(super) shows_readings: bool,
}

/// Where a plot is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Selection,
    Worksheet(usize),
}

pub(in crate::ui) fn is_open(world: &World) -> bool {
    let (plots, worksheet) = (world.resource::<Plots>(), world.resource::<Document>().worksheet());
    plots.wish.unwrap_or(plots.has_selection || !worksheet.is_empty())
}

pub(in crate::ui) fn toggle(world: &mut World) {
    world.resource_mut::<Plots>().wish = Some(!is_open(world));
}

pub(super) fn replace(world: &mut World, slot: Slot, plot: Plot) {
    match slot {
        Slot::Selection => world.resource_mut::<Plots>().of_selection = plot,
        Slot::Worksheet(index) => worksheet::once(world, |worksheet| worksheet.plots[index] = plot),
    }
}

/// Opens the panel with a table's points over its first plot. False if there is none.
pub(in crate::ui) fn draw_over(world: &mut World, table: &str) -> bool {
    let Some((slot, plot)) = visible_plots(world).into_iter().next() else { return false };
    replace(world, slot, Plot { data: Some(table.to_owned()), ..plot });
    let mut plots = world.resource_mut::<Plots>();
    (plots.wish, plots.first_shown) = (Some(true), 0);
    true
}

/// The panel takes its room from the scene, so it does not come or go under a drag, or while a scene is being built.
pub(super) fn open_on_selection(world: &mut World) {
    if world.resource::<ButtonInput<MouseButton>>().get_pressed().len() > 0 {
        return;
    }
    let has_run = world.resource::<History>().steps().nth(1).is_some();
    let has_selection = !selected(world).is_empty();
    let mut plots = world.resource_mut::<Plots>();
    plots.has_selection = has_selection && (has_run || plots.has_selection);
}

/// The selected things that have something to plot.
fn selected(world: &World) -> Vec<Subject> {
    let tracks = world.resource::<Recording>().tracks();
    recording::selected(world).filter(|subject| tracks.contains_key(subject)).collect()
}

/// The selection's plot and the scene's own, each with quantities that its subject has.
pub(super) fn visible_plots(world: &mut World) -> Vec<(Slot, Plot)> {
    let own = world.resource::<Document>().worksheet().plots.clone();
    let mut of_selection = world.resource::<Plots>().of_selection.clone();
    of_selection.subjects = selected(world);
    let is_shown = |subject| own.iter().any(|plot| plot.subjects.contains(subject));
    let adds_something = !of_selection.subjects.iter().all(is_shown);

    let own = own.into_iter().enumerate().map(|(index, plot)| (Slot::Worksheet(index), plot));
    let mut plots: Vec<_> = adds_something.then_some((Slot::Selection, of_selection)).into_iter().chain(own).collect();
    for (_, plot) in &mut plots {
        let swing = plot.subjects.first().and_then(|subject| quantity::swing(world, *subject));
        let tracks = world.resource::<Recording>().tracks();
        let Some(track) = plot.subjects.iter().find_map(|subject| tracks.get(subject)) else { continue };
        plot.y.retain(|key| track.column(key).is_some());
        plot.x.take_if(|key| track.column(key).is_none());
        if plot.y.is_empty() {
            plot.y
                .push(swing.filter(|key| track.column(key).is_some()).unwrap_or(track.quantities()[0].key).to_owned());
        }
    }
    plots
}
