//! The tools and the panel, used with the mouse and the keys.

mod arranging;
mod machines;
mod parts;
mod quick;
mod tools;
mod trust;

use bevy::{input::ButtonState, math::DVec2, prelude::*};
use bevy_egui::egui::{Pos2, vec2};

use crate::{
    physics::{
        Playback,
        bodies::{Body, Link},
    },
    ui::harness::Harness,
    view::View2d,
};

/// Each of these lets a frame pass, so that the next finds the screen as a user would.
trait Bodies {
    fn screen(&mut self, point: [f64; 2]) -> Pos2;
    fn take(&mut self, text: &str) -> &mut Self;
    fn press(&mut self, keys: &[KeyCode]) -> &mut Self;
    fn hover(&mut self, point: [f64; 2]) -> &mut Self;
    fn click_on(&mut self, point: [f64; 2]) -> &mut Self;
    fn hold(&mut self, button: MouseButton, from: [f64; 2], to: [f64; 2]) -> &mut Self;
    fn release(&mut self, button: MouseButton) -> &mut Self;
    fn drag(&mut self, from: [f64; 2], to: [f64; 2]) -> &mut Self;
    /// Types into the first box to the right of a label.
    fn enter(&mut self, label: &str, text: &str) -> &mut Self;
    fn menu_on(&mut self, point: [f64; 2]) -> &mut Self;
    /// Of several such texts, the one that is drawn on top.
    fn take_top(&mut self, text: &str) -> &mut Self;
    fn play(&mut self, seconds: f64) -> &mut Self;
    fn named<C: Component + Clone>(&mut self, name: &str) -> C;
    fn count<C: Component>(&mut self) -> usize;
}

impl Bodies for Harness {
    fn screen(&mut self, point: [f64; 2]) -> Pos2 {
        self.world().resource::<View2d>().to_screen(point.into())
    }

    fn take(&mut self, text: &str) -> &mut Self {
        self.click(text).frames(4)
    }

    fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        self.tap(keys).frames(1)
    }

    fn hover(&mut self, point: [f64; 2]) -> &mut Self {
        let at = self.screen(point);
        self.point_at(at).frames(1)
    }

    fn click_on(&mut self, point: [f64; 2]) -> &mut Self {
        let at = self.screen(point);
        self.click_at(at).frames(2)
    }

    fn hold(&mut self, button: MouseButton, from: [f64; 2], to: [f64; 2]) -> &mut Self {
        self.hover(from).button(button, ButtonState::Pressed).frames(1).hover(to)
    }

    fn release(&mut self, button: MouseButton) -> &mut Self {
        self.button(button, ButtonState::Released).frames(2)
    }

    fn drag(&mut self, from: [f64; 2], to: [f64; 2]) -> &mut Self {
        self.hold(MouseButton::Left, from, to).release(MouseButton::Left)
    }

    fn enter(&mut self, label: &str, text: &str) -> &mut Self {
        let at = self.find(label).left_center() + vec2(125.0, 0.0);
        self.click_at(at)
            .frames(1)
            .press(&[KeyCode::ControlLeft, KeyCode::KeyA])
            .write(text)
            .tap(&[KeyCode::Enter])
            .frames(2)
    }

    fn menu_on(&mut self, point: [f64; 2]) -> &mut Self {
        self.hover(point).button(MouseButton::Right, ButtonState::Pressed).release(MouseButton::Right).frames(3)
    }

    fn take_top(&mut self, text: &str) -> &mut Self {
        self.click_at(self.find_all(text).last().expect(text).center()).frames(4)
    }

    fn play(&mut self, seconds: f64) -> &mut Self {
        (0..(120.0 * seconds).round() as u32).for_each(|_| crate::physics::step(self.world()));
        self
    }

    fn named<C: Component + Clone>(&mut self, name: &str) -> C {
        let world = self.world();
        let mut all = world.query::<(&Name, &C)>();
        all.iter(world).find(|(its_name, _)| its_name.as_str() == name).expect(name).1.clone()
    }

    fn count<C: Component>(&mut self) -> usize {
        let world = self.world();
        world.query::<&C>().iter(world).count()
    }
}

/// An empty, paused bench with snapping on.
fn bench() -> Harness {
    let mut lab = Harness::open("empty");
    lab.take("Snap");
    lab
}
