//! The panel of live plots, with the predictions beside them.

mod axes;
mod chart;
mod editor;
mod header;
mod histogram;
mod lines;
mod report;
mod side;

use bevy::prelude::*;
use bevy_egui::egui::{Rect, Ui, UiBuilder, vec2};

use crate::{
    edit::History,
    measure::recording::{self, Recording},
    physics::{
        Ids,
        bodies::{Link, LinkKind},
    },
    scene::prediction::{Plot, Subject, Worksheet},
};
use report::Report;

/// In points.
const SIDE_WIDTH: f32 = 236.0;
/// Plots that would be narrower than this, in points, take turns instead.
const NARROWEST_PLOT: f32 = 290.0;
/// The labels of the axes reach this many points beyond a plot's sides.
const AXIS_OVERHANG: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Plots>().init_resource::<Report>().add_systems(PostUpdate, open_on_selection);
}

/// What the panel shows besides the scene's own plots.
#[derive(Resource, Default)]
struct Plots {
    /// The user's word on whether the panel is open.
    wish: Option<bool>,
    has_selection: bool,
    /// The plot that follows the selection.
    of_selection: Plot,
    /// How many plots there were, and which of them is leftmost where not all fit.
    count: usize,
    first_shown: usize,
    /// The prediction that is being edited.
    editing: Option<usize>,
}

/// Call this after putting another scene into the world.
pub(super) fn scene_opened(world: &mut World) {
    world.insert_resource(Plots::default());
    world.insert_resource(Report::default());
}

pub(super) fn is_open(world: &World) -> bool {
    let (plots, worksheet) = (world.resource::<Plots>(), world.resource::<Worksheet>());
    plots.wish.unwrap_or(plots.has_selection || !worksheet.is_empty())
}

pub(super) fn toggle(world: &mut World) {
    world.resource_mut::<Plots>().wish = Some(!is_open(world));
}

/// The panel takes its room from the scene, so it does not come or go under a drag, or while a scene is being built.
fn open_on_selection(world: &mut World) {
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

/// Where a plot is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Slot {
    Selection,
    Worksheet(usize),
}

pub(super) fn panel(ui: &mut Ui, world: &mut World) {
    report::refresh(world, ui.input(|input| input.time));
    let plots = visible_plots(world);
    let rect = ui.available_rect_before_wrap();
    ui.expand_to_include_rect(rect);
    let (left, right) = rect.split_left_right_at_x((rect.right() - SIDE_WIDTH).max(rect.center().x));
    let mut part = |name: &str, rect| {
        let mut part = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
        part.shrink_clip_rect(rect);
        part
    };
    side_by_side(&mut part("plots", left.with_max_x(left.right() - AXIS_OVERHANG)), world, &plots);
    side::column(&mut part("side", right), world, &plots);
    editor::window(ui.ctx(), world);
}

fn side_by_side(ui: &mut Ui, world: &mut World, plots: &[(Slot, Plot)]) {
    if plots.is_empty() {
        ui.vertical_centered(|ui| {
            ui.add_space(12.0);
            ui.weak("Select something to plot it, or plot the whole scene:");
            side::totals(ui, world);
        });
        return;
    }
    let room = ui.available_rect_before_wrap();
    let count = ((room.width() / NARROWEST_PLOT) as usize).clamp(1, plots.len());
    let mut state = world.resource_mut::<Plots>();
    // A new plot comes first, and is to be seen.
    if std::mem::replace(&mut state.count, plots.len()) != plots.len() || count == plots.len() {
        state.first_shown = 0;
    }
    let (first, size) = (state.first_shown, vec2(room.width() / count as f32, room.height()));
    for place in 0..count {
        let index = (first + place) % plots.len();
        let (slot, plot) = &plots[index];
        let rect = Rect::from_min_size(room.min + vec2(place as f32 * size.x, 0.0), size);
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(slot).max_rect(rect.shrink2(vec2(AXIS_OVERHANG, 0.0))));
        ui.shrink_clip_rect(rect);
        let page = (count < plots.len() && place + 1 == count).then(|| format!("{}/{} ⏵", index + 1, plots.len()));
        header::bar(ui, world, *slot, plot, page);
        if plot.subjects == [Subject::Speeds] { histogram::show(ui, world, plot) } else { chart::show(ui, world, plot) }
    }
}

/// The selection's plot and the scene's own, each with quantities that its subject has.
fn visible_plots(world: &mut World) -> Vec<(Slot, Plot)> {
    let own = world.resource::<Worksheet>().plots.clone();
    let mut of_selection = world.resource::<Plots>().of_selection.clone();
    of_selection.subjects = selected(world);
    let is_shown = |subject| own.iter().any(|plot| plot.subjects.contains(subject));
    let adds_something = !of_selection.subjects.iter().all(is_shown);

    let own = own.into_iter().enumerate().map(|(index, plot)| (Slot::Worksheet(index), plot));
    let mut plots: Vec<_> = adds_something.then_some((Slot::Selection, of_selection)).into_iter().chain(own).collect();
    for (_, plot) in &mut plots {
        let swing = plot.subjects.first().and_then(|subject| swing(world, *subject));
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

/// The quantity that shows a pendulum's swing. Its height and its tension repeat twice in each period, which would
/// mislead anyone who reads the period from them.
fn swing(world: &mut World, subject: Subject) -> Option<&'static str> {
    let (Subject::Body(id) | Subject::Link(id)) = subject else { return None };
    let entity = world.resource::<Ids>().entity(id)?;
    let hangs = |link: &Link| matches!(link.kind, LinkKind::Rod { .. } | LinkKind::Rope { .. });
    if let Some(link) = world.get::<Link>(entity) {
        return hangs(link).then_some("angle");
    }
    let holds = |link: &Link| {
        (hangs(link) || matches!(link.kind, LinkKind::Hinge { .. }))
            && [link.a.body, link.b.body].contains(&Some(entity))
    };
    world.query::<&Link>().iter(world).any(holds).then_some("x")
}
