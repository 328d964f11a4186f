//! The window in which a teacher sets an assignment, and the ways to hand it out.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Context, Ui};
use rand::{TryRng, rngs::SysRng};

use super::{key::KeyWindow, reading::show_mistake, start::Start, terms, window};
use crate::{
    edit::{self, Document, Notices, Revision},
    measure::study::key::Key,
    scene::{
        Scene,
        lesson::{Assignment, Instrument},
    },
    text::{Text, t},
    ui::{
        files::{self, Export, FileKind},
        widgets, worksheet,
    },
};

/// What a new assignment lets a student read: what can be seen, and the instruments of a school's bench.
const USUAL_QUANTITIES: [&str; 6] = ["x", "y", "vx", "vy", "speed", "angle"];
const USUAL_INSTRUMENTS: [Instrument; 4] =
    [Instrument::Stopwatch, Instrument::Period, Instrument::Ruler, Instrument::Trails];

#[derive(Resource, Default)]
pub(super) struct Editor {
    /// What keeps the assignment from being handed out, at this revision.
    checked: Option<(Revision, Option<Text>)>,
}

pub(super) fn assignment(world: &World) -> Option<&Assignment> {
    world.resource::<Document>().worksheet().lesson.assignment.as_ref()
}

pub(super) fn set_assignment(world: &mut World, gesture: Option<u64>, assignment: Option<Assignment>) {
    worksheet::in_gesture(world, gesture, |worksheet| worksheet.lesson.assignment = assignment);
}

pub(super) fn window(ctx: &Context, world: &mut World) {
    window::show(ctx, world, |_| t!("teacher-title"), 470.0, |ui, world, editor: &mut Editor| editor.show(ui, world));
}

impl Editor {
    fn show(&mut self, ui: &mut Ui, world: &mut World) -> bool {
        let readable =
            USUAL_QUANTITIES.into_iter().chain(USUAL_INSTRUMENTS.map(Instrument::key)).map(|key| (key.to_owned(), 0.0));
        let before =
            assignment(world).cloned().unwrap_or_else(|| Assignment { readable: readable.collect(), ..default() });
        let mut changed = before.clone();
        terms::show(ui, &mut changed, &Start::of(world));
        if changed != before {
            set_assignment(world, None, Some(changed));
        }
        if assignment(world).is_none() {
            return true;
        }
        self.checked.take_if(|(revision, _)| *revision != edit::revision(world));
        let (_, flaw) = self.checked.get_or_insert_with(|| (edit::revision(world), sound_scene(world).err()));
        show_mistake(ui, flaw.as_ref());
        ui.add_enabled_ui(flaw.is_none(), |ui| buttons(ui, world));
        if ui.button(t!("teacher-remove")).clicked() {
            set_assignment(world, None, None);
            return false;
        }
        !world.contains_resource::<edit::Preview>()
    }
}

/// At the top of the side panel, in a scene that has an assignment.
pub(in crate::ui) fn teachers_section(ui: &mut Ui, world: &mut World) {
    if assignment(world).is_some() {
        widgets::section(ui, t!("teacher-title"), true, |ui| {
            widgets::note(ui, t!("teacher-note"));
            if ui.button(t!("teacher-edit")).clicked() {
                world.init_resource::<Editor>();
            }
            buttons(ui, world);
        });
    }
}

fn sound_scene(world: &mut World) -> Result<Scene, Text> {
    let scene = edit::capture(world);
    Key::new(&scene, &["1".to_owned()]).map(|_| scene).map_err(Text::first_line)
}

/// Its seed is drawn first, so that the built-in scene that anybody can open is no key to it.
fn seeded_scene(world: &mut World) -> Result<Scene, Text> {
    if let Some(unseeded) = assignment(world).filter(|assignment| assignment.seed == 0).cloned() {
        let seed = SysRng.try_next_u32().map_err(|cause| t!("file-other", cause = cause.to_string()))?;
        set_assignment(world, None, Some(Assignment { seed: u64::from(seed) + 1, ..unseeded }));
        edit::apply_edits(world);
    }
    sound_scene(world)
}

fn buttons(ui: &mut Ui, world: &mut World) {
    let actions: [(_, _, fn(&mut World) -> Result<(), Text>); 4] = [
        (t!("teacher-preview"), t!("teacher-preview-hint"), |world| {
            sound_scene(world).map(|_| edit::begin_preview(world))
        }),
        (t!("teacher-save"), t!("teacher-save-hint"), save_handout),
        (t!("teacher-share"), t!("teacher-share-hint"), |world| {
            seeded_scene(world).map(|scene| files::share(world, Some(edit::handout(&scene))))
        }),
        (t!("teacher-key"), t!("teacher-key-hint"), |world| {
            seeded_scene(world).map(|_| _ = world.init_resource::<KeyWindow>())
        }),
    ];
    ui.horizontal_wrapped(|ui| {
        for (name, hint, act) in actions {
            if let Some(Err(cause)) = ui.button(name).on_hover_text(hint).clicked().then(|| act(world)) {
                world.resource_mut::<Notices>().tell(cause);
            }
        }
    });
}

fn save_handout(world: &mut World) -> Result<(), Text> {
    let text = edit::handout(&seeded_scene(world)?).to_loadable_text(&t!("teacher-handout").to_string())?;
    let export = Export::new(t!("teacher-save-title"), FileKind::SCENE, move |_| Ok(text.clone().into_bytes()));
    let notice = Arc::new(|file: String| t!("teacher-saved", file));
    files::export(world, Export { suffix: Some(t!("teacher-handout")), notice, ..export });
    Ok(())
}

/// Before a student's code is known, the hidden values are nobody's, and nothing is measured.
pub(super) fn awaits_code(world: &World) -> bool {
    assignment(world).is_some_and(Assignment::awaits_code)
}
