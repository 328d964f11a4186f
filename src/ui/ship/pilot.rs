//! Flying by hand: the keys, the throttles and the assist.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Context, Ui};

use super::desk::Desk;
use crate::{
    edit::ship::ShipEdit,
    physics::{Playback, ship::Assist},
    scene::{
        rules::{self, Rule},
        ship::THROTTLE,
    },
    text::{Phrase, t},
    ui::{keys::Shortcut, widgets},
};

const fn keys(letter: KeyCode, arrow: KeyCode, action: Phrase) -> [Shortcut; 2] {
    [Shortcut::new(letter, action), Shortcut::new(arrow, action)]
}

pub(super) const LEFT: [Shortcut; 2] = keys(KeyCode::KeyA, KeyCode::ArrowLeft, t!("pilot-left-key"));
pub(super) const RIGHT: [Shortcut; 2] = keys(KeyCode::KeyD, KeyCode::ArrowRight, t!("pilot-right-key"));
pub(super) const BOTH: [Shortcut; 2] = keys(KeyCode::KeyW, KeyCode::ArrowUp, t!("pilot-both-key"));
pub(super) const STOP_SPIN: Shortcut = Shortcut::new(KeyCode::KeyS, t!("pilot-stop-spin-key"));
pub(super) const HOLD_HEADING: Shortcut = Shortcut::new(KeyCode::KeyE, t!("pilot-hold-heading-key"));

const PERCENT: Rule = Rule::new(100.0 * THROTTLE.min, 100.0 * THROTTLE.max, "%");
pub(super) const DEGREES: Rule = Rule { unit: "°", ..rules::DEGREES };

/// What the user holds down, for the left and the right engine.
#[derive(Resource, Default)]
pub(super) struct HeldEngines {
    /// The panel's buttons, in this pass.
    buttons: [bool; 2],
    firing: [bool; 2],
    /// The step at which an engine was last lit.
    lit_at: u64,
}

pub(super) fn follow_keys(ctx: &Context, desk: &mut Desk) {
    let is_held = |keys: [Shortcut; 2]| keys.iter().any(|key| key.held(ctx));
    let (now, is_paused) = (desk.flight.clock.steps, desk.world.resource::<Playback>().paused);
    let mut held = desk.world.resource_mut::<HeldEngines>();
    let buttons = std::mem::take(&mut held.buttons);
    // A tap that begins and ends within one frame still burns for that frame.
    let is_unspent = now == held.lit_at && !is_paused;
    let fires =
        |side: usize, keys| buttons[side] || is_held(keys) || is_held(BOTH) || (is_unspent && held.firing[side]);
    let firing = [fires(0, LEFT), fires(1, RIGHT)];
    if firing != held.firing {
        (held.firing, held.lit_at) = (firing, now);
        desk.push(ShipEdit::Fire(firing));
    }
    for (key, _, assist, is_on) in assists(desk) {
        if key.pressed(ctx) {
            desk.push(ShipEdit::Assist(if is_on { Assist::Off } else { assist }));
        }
    }
}

fn assists(desk: &Desk) -> [(Shortcut, Phrase, Assist, bool); 2] {
    let (assist, hold) = (desk.flight.assist, Assist::HoldHeading(desk.flight.ship.angle));
    [
        (STOP_SPIN, t!("pilot-stop-spin"), Assist::StopSpin, assist == Assist::StopSpin),
        (HOLD_HEADING, t!("pilot-hold-heading"), hold, matches!(assist, Assist::HoldHeading(_))),
    ]
}

pub(super) fn controls(ui: &mut Ui, desk: &mut Desk) {
    let engines = desk.flight.engines;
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
        desk.world.resource_mut::<HeldEngines>().buttons = sides.map(|side| side || both);
    });
    for (label, engine) in [t!("pilot-left-throttle"), t!("pilot-right-throttle")].into_iter().zip(engines) {
        let change = widgets::slider(ui, label, 100.0 * engine.throttle, PERCENT.min..=PERCENT.max, PERCENT);
        desk.offer(change, |percent| ShipEdit::Throttle(engine.side, percent / 100.0));
    }
    widgets::row(ui, t!("pilot-assist"), |ui| {
        for (key, name, assist, is_on) in assists(desk) {
            if ui.add(Button::new(name).selected(is_on)).on_hover_text(widgets::hint(&key)).clicked() {
                desk.push(ShipEdit::Assist(if is_on { Assist::Off } else { assist }));
            }
        }
    });
    if let Assist::HoldHeading(heading) = desk.flight.assist {
        let change = widgets::slider(ui, t!("pilot-heading"), heading.to_degrees(), -180.0..=180.0, DEGREES);
        desk.offer(change, |degrees| ShipEdit::Assist(Assist::HoldHeading(degrees.to_radians())));
    }
}
