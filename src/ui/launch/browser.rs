//! Starts the lab on a page's canvas, and keeps the page in step with it.

use std::path::Path;

use bevy::{
    diagnostic::FrameCount,
    log::{Level, LogPlugin},
    prelude::*,
};
use bevy_egui::{EguiFullOutput, EguiOutput, EguiPostUpdateSet, egui::OutputCommand};

use super::pace;
use crate::{
    platform::{self, Orphan, Preferences},
    text::Language,
    ui::{embedded::Embedded, files, lab, language::AskedLanguage},
};

/// A text box that is higher than this, in points, has several lines.
const ONE_LINE: f32 = 40.0;
/// By then the panels have found their size.
const FIRST_WHOLE_FRAME: u32 = 4;

pub(crate) fn open_page(link: &str, language: Option<Language>, is_embedded: bool) {
    // The page decides which keys and gestures stay the browser's.
    let window = Window {
        canvas: Some("#lab".to_owned()),
        focused: !is_embedded,
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
            .set(LogPlugin { level: Level::ERROR, filter: String::new(), ..default() }),
    );
    if let Some(language) = language {
        app.insert_resource(AskedLanguage(language));
    }
    if is_embedded {
        app.insert_resource(Embedded);
    }
    app.add_plugins((lab::plugin, pace::plugin))
        .add_systems(PreUpdate, take_arrivals)
        .add_systems(PostUpdate, copy.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput))
        .add_systems(Last, uncover)
        .add_systems(PostUpdate, (follow_typing.after(EguiPostUpdateSet::ProcessOutput), follow_scene));
    let world = app.world_mut();
    world.resource_mut::<Preferences>().set_page(&platform::page_address());
    files::open_first(world, None).expect("the first built-in scene loads");
    match Orphan::of_this_tab() {
        Some(copy) => files::restore(world, copy),
        None if link.is_empty() => {}
        None => files::request_open(world, Path::new(link)),
    }
    app.run();
}

fn take_arrivals(world: &mut World) {
    if let Some(scene) = platform::arrival() {
        files::request_open(world, Path::new(&scene));
    }
}

/// bevy_egui's own way fails on a page that is not served over HTTPS.
fn copy(mut outputs: Query<&mut EguiFullOutput>) {
    for output in outputs.iter_mut().filter_map(|output| output.into_inner().0.as_mut()) {
        for command in std::mem::take(&mut output.platform_output.commands) {
            if let OutputCommand::CopyText(text) = command {
                platform::copy(&text);
            }
        }
    }
}

fn uncover(frames: Res<FrameCount>) {
    if frames.0 == FIRST_WHOLE_FRAME {
        platform::uncover();
    }
}

/// A canvas brings up no keyboard on a touch screen, so the page offers a box of its own.
fn follow_typing(output: Single<&EguiOutput>) {
    let output = &output.platform_output;
    let text = output.events.iter().rev().find_map(|event| event.widget_info().current_text_value.as_deref());
    let has_lines = output.ime.is_some_and(|typing| typing.rect.height() > ONE_LINE);
    platform::show_typing(output.ime.is_some(), has_lines, text);
}

/// With the scene in the address bar, a reload or a bookmark returns to it.
fn follow_scene(world: &World, mut shown: Local<Option<(String, Language)>>) {
    let (fragment, language) = (files::opened_fragment(world), Language::current());
    if shown.as_ref().is_none_or(|shown| (shown.0.as_str(), shown.1) != (fragment, language)) {
        platform::show_fragment(fragment);
        platform::set_language(language.tag());
        *shown = Some((fragment.to_owned(), language));
    }
}
