//! The whole interface without a window or a graphics adapter, for tests that click and type like a user.

mod proofread;
mod screen;

use std::{path::Path, time::Duration};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey},
        mouse::MouseButtonInput,
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    window::{CursorMoved, PrimaryWindow, WindowEvent},
    winit::WinitPlugin,
};
use bevy_egui::{
    EguiContext, EguiPostUpdateSet,
    egui::{self, Pos2},
};

use super::{files, screenshot::Unattended};
use crate::text::Language;
use screen::{Screen, ShownText};

/// Input is queued until the next [`Self::frames`], so that a test decides what falls into one frame.
pub(super) struct Harness {
    pub(super) app: App,
    window: Entity,
}

impl Harness {
    pub(super) fn open(scene: &str) -> Self {
        let mut app = App::new();
        let render_creation = WgpuSettings { backends: None, ..default() }.into();
        let plugins = DefaultPlugins.set(RenderPlugin { render_creation, ..default() });
        app.add_plugins(plugins.disable::<WinitPlugin>().disable::<LogPlugin>())
            .insert_resource(Unattended)
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)))
            .init_resource::<Screen>()
            .add_systems(PostUpdate, screen::read_texts.before(EguiPostUpdateSet::ProcessOutput))
            .add_plugins(super::lab::plugin);
        files::open_first(app.world_mut(), Some(Path::new(scene))).unwrap();
        app.finish();
        app.cleanup();
        let window = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world()).unwrap();
        let mut harness = Self { app, window };
        harness.resize(1280, 800);
        harness
    }

    pub(super) fn open_in_russian(scene: &str) -> Self {
        let mut harness = Self::open(scene);
        Language::from_tag("ru").unwrap().make_current();
        harness.frames(5);
        harness
    }

    pub(super) fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// Each lasts 50 ms.
    pub(super) fn frames(&mut self, count: usize) -> &mut Self {
        (0..count).for_each(|_| self.app.update());
        self
    }

    pub(super) fn resize(&mut self, width: u32, height: u32) -> &mut Self {
        let window = self.window;
        self.world().get_mut::<Window>(window).unwrap().resolution.set_physical_resolution(width, height);
        self.world().write_message(bevy::window::WindowResized { window, width: width as f32, height: height as f32 });
        self.frames(5)
    }

    pub(super) fn send(&mut self, event: impl Into<WindowEvent>) -> &mut Self {
        self.world().write_message(event.into());
        self
    }

    /// A key whose meaning the system does not tell, so that it counts by its position.
    pub(super) fn key(&mut self, key_code: KeyCode, state: ButtonState) -> &mut Self {
        let logical_key = match key_code {
            KeyCode::Tab => Key::Tab,
            KeyCode::Space => Key::Space,
            _ => Key::Unidentified(NativeKey::Unidentified),
        };
        self.key_meaning(key_code, logical_key, state)
    }

    /// A key at a US keyboard's position, with what the user's layout makes of it.
    pub(super) fn key_meaning(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) -> &mut Self {
        self.send(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: self.window })
    }

    /// Presses the keys in order and releases them again.
    pub(super) fn tap(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().for_each(|key| _ = self.key(*key, ButtonState::Pressed));
        keys.iter().rev().for_each(|key| _ = self.key(*key, ButtonState::Released));
        self
    }

    pub(super) fn write(&mut self, text: &str) -> &mut Self {
        for letter in text.chars().map(String::from) {
            for state in [ButtonState::Pressed, ButtonState::Released] {
                let (logical_key, text) = (Key::Character(letter.as_str().into()), Some(letter.as_str().into()));
                // Where the layout is not Latin this is Restart's key, which typing must not set off.
                let (key_code, window) = (KeyCode::KeyR, self.window);
                self.send(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
            }
        }
        self
    }

    pub(super) fn point_at(&mut self, at: Pos2) -> &mut Self {
        self.send(CursorMoved { window: self.window, position: Vec2::new(at.x, at.y), delta: None })
    }

    pub(super) fn button(&mut self, button: MouseButton, state: ButtonState) -> &mut Self {
        self.send(MouseButtonInput { button, state, window: self.window })
    }

    pub(super) fn click_at(&mut self, at: Pos2) -> &mut Self {
        self.point_at(at)
            .button(MouseButton::Left, ButtonState::Pressed)
            .button(MouseButton::Left, ButtonState::Released)
    }

    /// Clicks the first text on the screen that is exactly this.
    pub(super) fn click(&mut self, text: &str) -> &mut Self {
        self.click_at(self.find(text).center())
    }

    pub(super) fn find(&self, text: &str) -> egui::Rect {
        let texts = &self.app.world().resource::<Screen>().0;
        let all = || texts.iter().map(ShownText::text).collect::<Vec<_>>();
        texts.iter().find(|shown| shown.text() == text).unwrap_or_else(|| panic!("no {text:?} among {:?}", all())).rect
    }

    pub(super) fn find_all(&self, text: &str) -> impl Iterator<Item = egui::Rect> {
        self.app.world().resource::<Screen>().0.iter().filter(move |shown| shown.text() == text).map(|shown| shown.rect)
    }

    /// Clicks the nearest `text` to the right of another, on the same line.
    pub(super) fn click_beside(&mut self, other: &str, text: &str) -> &mut Self {
        let (other, places) = (self.find(other), self.find_all(text));
        let beside = places.filter(|rect| rect.left() > other.left() && rect.y_range().contains(other.center().y));
        self.click_at(beside.min_by(|a, b| a.left().total_cmp(&b.left())).expect(text).center())
    }

    pub(super) fn shows(&self, part: &str) -> bool {
        self.places_of(part).next().is_some()
    }

    /// Where the texts are that hold this.
    pub(super) fn places_of(&self, part: &str) -> impl Iterator<Item = egui::Rect> {
        let texts = self.app.world().resource::<Screen>().0.iter();
        texts.filter(move |shown| shown.text().contains(part)).map(|shown| shown.rect)
    }

    /// What a reader of Russian would stumble over in the last frame: Latin words, ids of messages, and text that is cut
    /// off, elided, broken within a word or written over other text. Keys, the scene's names and formulas and
    /// `also_latin` pass.
    pub(super) fn flaws(&mut self, also_latin: &[&str]) -> Vec<String> {
        proofread::flaws(self.world(), also_latin)
    }

    /// From now on every section, menu, list and tooltip is open at once, for [`Self::flaws`] to read.
    pub(super) fn unfold(&mut self) -> &mut Self {
        let world = self.world();
        let mut context = world.query::<&mut EguiContext>().single_mut(world).unwrap();
        context.get_mut().memory_mut(|memory| memory.set_everything_is_visible(true));
        self.frames(2)
    }
}
