//! The indicator of the energy books, in the status bar, and the finer run that it offers.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Popup, PopupCloseBehavior, RectAlign, RichText, TextStyle, Ui};

use super::actions;
use crate::{
    edit::{Edits, SceneOpened, Selection, Set, bodies::TheSolver},
    measure::{
        balance::{Balance, Discrepancy, finer_substeps, held_back},
        recording::{self, Recording},
        theory::percent,
    },
    physics::Playback,
    scene::{bodies::solver::SUBSTEPS, prediction::Subject, property::Value},
    text::{Text, t},
    ui::plots,
    view::palette,
};

/// In points.
const CARD_WIDTH: f32 = 340.0;

/// A finer run with so many substeps, which waits until this one has been recorded.
#[derive(Resource)]
struct Rerun(u32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, rerun.run_if(resource_exists::<Rerun>))
        .add_observer(|_: On<SceneOpened>, mut commands: Commands| commands.remove_resource::<Rerun>());
}

pub(super) fn indicator(ui: &mut Ui, world: &mut World) {
    if let Some(sentences) = held_back(world) {
        return warn(ui, t!("drive-is-held-back").into(), |ui| _ = ui.label(sentences));
    }
    let balance = world.resource::<Balance>();
    let Some(discrepancy) = balance.discrepancy(world) else {
        let share = percent(balance.worst(world).1);
        ui.label(t!("balance-closes")).on_hover_text(t!("balance-closes-hint", share));
        return;
    };
    warn(ui, t!("balance-off", share = percent(discrepancy.share)), |ui| explain(ui, world, &discrepancy));
}

/// A button that opens a card.
fn warn(ui: &mut Ui, headline: Text, contents: impl FnOnce(&mut Ui)) {
    let label = RichText::from(headline).color(palette::WARNING.now());
    let button = ui.add(Button::new(label.text_style(TextStyle::Small)).small());
    let card = Popup::from_toggle_button_response(&button).align(RectAlign::TOP_START).width(CARD_WIDTH);
    card.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_max_width(CARD_WIDTH);
        contents(ui);
    });
}

fn explain(ui: &mut Ui, world: &mut World, discrepancy: &Discrepancy) {
    for sentence in discrepancy.sentences(world) {
        ui.label(sentence);
    }
    let Some(substeps) = finer_substeps(world).filter(|_| !discrepancy.is_of_straight_links) else { return };
    if ui.button(t!("balance-rerun")).on_hover_text(t!("balance-rerun-hint")).clicked() {
        if recording::selected(world).next().is_none() {
            let whole = discrepancy.bodies.is_empty().then_some(Subject::Total);
            world.insert_resource(Selection(discrepancy.bodies.iter().copied().chain(whole).collect()));
        }
        world.resource_mut::<Playback>().paused = true;
        world.insert_resource(Rerun(substeps));
        ui.close();
    }
}

/// The restart leaves this run behind as the ghost.
fn rerun(world: &mut World) {
    let recording = world.resource::<Recording>();
    if recording.is_filling_in() || recording.has_yet_to_watch(world) {
        return;
    }
    let Some(Rerun(substeps)) = world.remove_resource() else { return };
    world.resource_mut::<Recording>().clear_ghost();
    actions::push(world, Set::new(TheSolver, SUBSTEPS, Value::Whole(substeps.into())));
    world.resource_mut::<Edits>().restart();
    world.resource_mut::<Playback>().paused = false;
    if !plots::is_open(world) {
        plots::toggle(world);
    }
}
