//! Cut, copy, paste and duplicate. The system's clipboard gets the text of a scene file.

use std::sync::Arc;

use bevy::{math::DVec2, prelude::*};
use bevy_egui::{
    EguiClipboard,
    egui::{Context, Event, Response},
};

use super::{
    actions::{self, whole_selection},
    bench::Bench,
    tool::Tool,
};
use crate::{
    edit::{
        Notices,
        bodies::{Group, Mapping, Paste},
    },
    platform,
    scene::Scene,
    text::{Phrase, Text, t},
    ui::keys::Shortcut,
    view::View2d,
};

pub(super) const CUT: Shortcut = Shortcut::new(KeyCode::KeyX, t!("key-cut")).command();
pub(super) const COPY: Shortcut = Shortcut::new(KeyCode::KeyC, t!("key-copy")).command();
pub(super) const PASTE: Shortcut = Shortcut::new(KeyCode::KeyV, t!("key-paste")).command();
pub(super) const DUPLICATE: Shortcut =
    Shortcut::new(KeyCode::KeyD, t!("key-duplicate")).command().in_browser(KeyCode::KeyD);

/// What was copied last, and its text. A page may read the system's clipboard only on Ctrl+V.
#[derive(Resource)]
struct Copied(Arc<Group>, String);

pub(super) fn follow_keys(response: &Response, world: &mut World) {
    let ctx = &response.ctx;
    if CUT.pressed(ctx) {
        cut(ctx, world);
    } else if COPY.pressed(ctx) {
        copy(ctx, world);
    } else if DUPLICATE.pressed(ctx) {
        duplicate(world);
    } else if PASTE.pressed(ctx) {
        let pasted = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
        let at = response.hover_pos().map(|at| world.resource::<View2d>().to_world(at));
        paste_text(world, ctx.input(|input| input.events.iter().find_map(pasted)), at);
    }
}

/// Whether it has worked.
pub(super) fn copy(ctx: &Context, world: &mut World) -> bool {
    let Some(group) = needed_selection(world) else { return false };
    let scene = group.to_scene().map_err(|cause| world.resource_mut::<Notices>().tell(cause));
    let Ok(text) = scene.map(|scene| scene.to_text()) else { return false };
    ctx.copy_text(text.clone());
    world.insert_resource(Copied(group, text));
    true
}

pub(super) fn cut(ctx: &Context, world: &mut World) {
    if copy(ctx, world) {
        actions::delete(world);
    }
}

pub(super) fn duplicate(world: &mut World) {
    needed_selection(world).into_iter().for_each(|group| place(world, group, None, t!("edit-duplicate")));
}

/// With its middle at a point, or else where it was or as near to that as there is room.
pub(super) fn paste(world: &mut World, at: Option<DVec2>) {
    let text = platform::pasted_text(&mut world.resource_mut::<EguiClipboard>());
    paste_text(world, text, at);
}

fn paste_text(world: &mut World, text: Option<String>, at: Option<DVec2>) {
    let group = match (text.filter(|text| !text.trim().is_empty()), world.get_resource::<Copied>()) {
        (Some(text), own) if own.is_none_or(|own| own.1 != text) => read(&text),
        (_, own) => own.map(|own| own.0.clone()).ok_or(t!("paste-nothing").into()),
    };
    let differences = group.as_ref().map(|group| group.differences(world)).unwrap_or_default();
    if !differences.is_empty() {
        world.resource_mut::<Notices>().tell(t!("paste-other-values", names = Text::list(differences)));
    }
    match group {
        Ok(group) => place(world, group, at, t!("edit-paste")),
        Err(cause) => world.resource_mut::<Notices>().tell(cause),
    }
}

fn read(text: &str) -> Result<Arc<Group>, Text> {
    let scene = Scene::parse(text).map_err(|error| t!("paste-not-a-scene", cause = error.cause()))?;
    Group::of_scene(&scene).map(Arc::new).ok_or(t!("paste-no-bodies").into())
}

fn needed_selection(world: &mut World) -> Option<Arc<Group>> {
    let group = whole_selection(world);
    if group.is_none() {
        world.resource_mut::<Notices>().tell(t!("copy-needs-selection"));
    }
    group
}

fn place(world: &mut World, group: Arc<Group>, at: Option<DVec2>, label: Phrase) {
    let (view, middle) = (world.resource::<View2d>(), group.outer_bounds[0].midpoint(group.outer_bounds[1]));
    let ((min, max), grid) = (view.visible(), view.grid_step());
    let at = at.or((middle.clamp(min, max) != middle).then(|| view.centre()));
    let wanted = at.map_or(DVec2::ZERO, |at| ((at - middle) / grid).round() * grid);
    match group.free_shift(world, wanted, grid) {
        Some(shift) => {
            actions::warn_of_formulas(world, &group, &Mapping::shifting(shift));
            actions::push(world, Paste { group, shift, label, is_selected: true });
        }
        None => world.resource_mut::<Notices>().tell(t!("paste-no-room")),
    }
    world.resource_mut::<Bench>().tool = Tool::Select;
}
