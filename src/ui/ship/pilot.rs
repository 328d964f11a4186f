//! Flying by hand: the keys, the throttles and the assist.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Context, Ui};

use crate::{
    edit::{
        Edits, Set,
        ship::{Fire, TheFlight},
    },
    physics::{Playback, ship::Flight},
    scene::{
        property::Value,
        rules::Rule,
        ship::craft::{ASSIST, HEADING, THROTTLE},
    },
    text::{Phrase, t},
    ui::{
        keys::Shortcut,
        widgets::{self, Form, submit},
    },
};

const fn keys(letter: KeyCode, arrow: KeyCode, action: Phrase) -> [Shortcut; 2] {
    [Shortcut::new(letter, action), Shortcut::new(arrow, action)]
}

pub(super) const LEFT: [Shortcut; 2] = keys(KeyCode::KeyA, KeyCode::ArrowLeft, t!("pilot-left-key"));
pub(super) const RIGHT: [Shortcut; 2] = keys(KeyCode::KeyD, KeyCode::ArrowRight, t!("pilot-right-key"));
pub(super) const BOTH: [Shortcut; 2] = keys(KeyCode::KeyW, KeyCode::ArrowUp, t!("pilot-both-key"));
pub(super) const STOP_SPIN: Shortcut = Shortcut::new(KeyCode::KeyS, t!("pilot-stop-spin-key"));
pub(super) const HOLD_HEADING: Shortcut = Shortcut::new(KeyCode::KeyE, t!("pilot-hold-heading-key"));

pub(super) const POINT_FORWARDS: Shortcut = Shortcut::new(KeyCode::KeyQ, t!("pilot-point-forwards-key"));
const PERCENT: Rule = Rule::new(0.0, 100.0, "%");
/// Each with its key, its name and its word in the table of properties.
const ASSISTS: [(Shortcut, Phrase, &str); 3] = [
    (STOP_SPIN, t!("ship-assist-stop-spin"), "stop_spin"),
    (HOLD_HEADING, t!("ship-assist-hold-heading"), "hold_heading"),
    (POINT_FORWARDS, t!("ship-assist-point-forwards"), "point_forwards"),
];

/// What the user holds down, for the left and the right engine.
#[derive(Resource, Default)]
pub(super) struct HeldEngines {
    /// The panel's buttons, in this pass.
    buttons: [bool; 2],
    firing: [bool; 2],
    /// The step at which an engine was last lit.
    lit_at: u64,
}

pub(super) fn follow_keys(ctx: &Context, world: &mut World, flight: &Flight) {
    let is_held = |keys: [Shortcut; 2]| keys.iter().any(|key| key.held(ctx));
    let (now, is_paused) = (flight.clock.steps, world.resource::<Playback>().paused);
    let mut held = world.resource_mut::<HeldEngines>();
    let buttons = std::mem::take(&mut held.buttons);
    // A tap that begins and ends within one frame still burns for that frame.
    let is_unspent = now == held.lit_at && !is_paused;
    let fires =
        |side: usize, keys| buttons[side] || is_held(keys) || is_held(BOTH) || (is_unspent && held.firing[side]);
    let firing = [fires(0, LEFT), fires(1, RIGHT)];
    if firing != held.firing {
        (held.firing, held.lit_at) = (firing, now);
        world.resource_mut::<Edits>().push(Fire(firing));
    }
    for (.., assist) in ASSISTS.into_iter().filter(|(key, ..)| key.pressed(ctx)) {
        switch(world, flight, assist);
    }
}

fn is_on(flight: &Flight, assist: &'static str) -> bool {
    ASSIST.get(flight) == Some(Value::Word(assist))
}

fn switch(world: &mut World, flight: &Flight, assist: &'static str) {
    let word = if is_on(flight, assist) { "off" } else { assist };
    world.resource_mut::<Edits>().push(Set::new(TheFlight, ASSIST, Value::Word(word)));
}

pub(super) fn controls(ui: &mut Ui, world: &mut World, form: &Form<TheFlight>) {
    let engines = form.item.engines;
    ui.columns_const(|[left, both, right]| {
        let is_down = |ui: &mut Ui, name: Phrase, keys: [Shortcut; 2], is_firing: bool| {
            let button = Button::new(t!("with-key", words = name, key = keys[0].label())).selected(is_firing);
            let response = ui.vertical_centered_justified(|ui| ui.add(button)).inner;
            response.on_hover_text(t!("pilot-hold-to-fire", action = keys[0].action)).is_pointer_button_down_on()
        };
        let both = is_down(both, t!("pilot-both"), BOTH, engines[0].firing && engines[1].firing);
        let sides = [
            is_down(left, t!("pilot-left"), LEFT, engines[0].firing),
            is_down(right, t!("pilot-right"), RIGHT, engines[1].firing),
        ];
        world.resource_mut::<HeldEngines>().buttons = sides.map(|side| side || both);
    });
    for (label, engine) in [t!("pilot-left-throttle"), t!("pilot-right-throttle")].into_iter().zip(engines) {
        let change = widgets::slider(ui, label, 100.0 * engine.throttle, PERCENT.min..=PERCENT.max, PERCENT);
        submit(world, change, |percent| Set::component(TheFlight, THROTTLE, engine.side as usize, percent / 100.0));
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(ASSIST.label);
        for (key, name, assist) in ASSISTS {
            if ui
                .add(Button::new(name).selected(is_on(&form.item, assist)))
                .on_hover_text(widgets::hint(&key))
                .clicked()
            {
                switch(world, &form.item, assist);
            }
        }
    });
    form.row(ui, world, HEADING);
}
