//! Whether the panel is open, and which plots it shows.

use bevy::prelude::*;

use crate::{
    edit::Document,
    measure::{
        quantity,
        recording::{self, Recording, Track},
    },
    scene::prediction::{Plot, Subject},
    ui::worksheet,
};

/// A coordinate is worth a plot if it varies by this share of what the other does.
const LIVELY: f64 = 0.1;
/// A quantity that varies by less, in its unit, stands still.
const STILL: f64 = 1e-3;

/// What the panel shows besides the scene's own plots. None of it is saved.
#[derive(Resource, Default)]
pub(super) struct Plots {
    /// The user's word on whether the panel is open.
    wish: Option<bool>,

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
    plots.wish.unwrap_or(!worksheet.is_empty())
}

pub(in crate::ui) fn toggle(world: &mut World) {
    world.resource_mut::<Plots>().wish = Some(!is_open(world));
}

/// The panel takes its room from the scene, so once it is shown only the user closes it.
pub(super) fn stay_open(world: &mut World) {
    world.resource_mut::<Plots>().wish.get_or_insert(true);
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
            plot.y.push(swing.filter(|key| track.column(key).is_some()).unwrap_or_else(|| liveliest(track)).to_owned());
        }
    }
    plots
}

/// The most telling quantity, unless that hardly varies beside the other coordinate or not at all.
fn liveliest(track: &Track) -> &'static str {
    let spread =
        |key: &str| track.column(key).and_then(|column| track.extremes(column)).map_or(0.0, |[low, high]| high - low);
    let keys = || track.quantities().iter().map(|quantity| quantity.key);
    let (first, way) = (track.quantities()[0].key, spread("x").max(spread("y")));
    let varies = |key: &&str| match *key {
        "x" | "y" => spread(key) >= LIVELY * way && way > if track.is_scaled() { 0.0 } else { STILL },
        _ => spread(key) > STILL,
    };
    keys().filter(|key| [first, "x", "y", "angle"].contains(key)).find(varies).unwrap_or(first)
}
