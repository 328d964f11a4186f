//! Copies a link to the scene, and shows it as a QR code.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, ColorImage, Image, TextEdit, TextureHandle, TextureOptions, Ui, Vec2};
use qrcode::{EcLevel, QrCode};

use super::{
    buttons::{self, Answer},
    open_file::{self, OpenFile},
};
use crate::{
    platform::{IN_BROWSER, Preferences},
    scene::{
        Scene,
        share::{self, PageAddress, Shared},
    },
    text::{Phrase, Text, t},
    view::palette,
};

/// The white border that a scanner needs, in modules.
const QUIET_ZONE: usize = 4;
/// The dialog's height without the code, in points.
const WORDS_HEIGHT: f32 = 270.0;

pub(super) struct Sharing {
    fragment: String,
    is_in_mid_run: bool,
    is_teachers: bool,
    address: String,
    /// The page that the clipboard and the code are for.
    made_for: Option<PageAddress>,
    code: Option<TextureHandle>,
    copied: Phrase,
}

impl Sharing {
    pub(super) fn of_scene(world: &mut World, other: Option<Scene>) -> Result<Self, Text> {
        let built_in =
            world.resource::<OpenFile>().built_in.filter(|_| other.is_none() && !open_file::is_edited(world));
        let scene = other.unwrap_or_else(|| open_file::capture(world));
        let shared = match built_in {
            Some(built_in) => Shared::BuiltIn(built_in),
            None => Shared::File(scene.to_loadable_text(share::ORIGIN)?.into()),
        };
        let is_in_mid_run = built_in.is_none() && scene.start.is_some();
        let is_teachers = scene.worksheet.lesson().assignment.is_some() && !scene.is_handed_out();
        let address = world.resource::<Preferences>().page().as_str().to_owned();
        let (fragment, copied) = (shared.fragment()?, t!("share-copied"));
        Ok(Self { fragment, is_in_mid_run, is_teachers, address, made_for: None, code: None, copied })
    }

    pub(super) fn show(&mut self, ui: &mut Ui, world: &mut World) -> Option<Answer> {
        ui.heading(t!("share-title"));
        if !IN_BROWSER {
            ui.horizontal(|ui| {
                ui.label(t!("share-address"));
                ui.add(TextEdit::singleline(&mut self.address).desired_width(f32::INFINITY));
            });
        }
        let page = self.address.parse::<PageAddress>();
        match &page {
            Ok(page) => self.offer(ui, page),
            Err(cause) => _ = ui.colored_label(palette::ERROR.now(), Text::from(cause.clone())),
        }
        let answer = buttons::row(ui, &[(t!("files-ok"), Answer::Yes)]);
        if let Some(page) = answer.and(page.ok()).filter(|page| *page != world.resource::<Preferences>().page()) {
            world.resource_mut::<Preferences>().set_page(&page);
        }
        answer
    }

    fn offer(&mut self, ui: &mut Ui, page: &PageAddress) {
        let is_new = self.made_for.replace(page.clone()).as_ref() != Some(page);
        if is_new {
            let code = picture(&page.link(&self.fragment));
            self.code = code.map(|picture| ui.ctx().load_texture("QR code", picture, TextureOptions::NEAREST));
        }
        ui.label(self.copied);
        if self.is_teachers {
            ui.colored_label(palette::WARNING.now(), t!("share-teachers-copy"));
        }
        let notes = [
            (self.is_in_mid_run, t!("share-in-mid-run")),
            (page.is_local(), t!("share-local")),
            (self.code.is_none(), t!("share-no-code")),
        ];
        notes.into_iter().filter(|(holds, _)| *holds).for_each(|(_, note)| _ = ui.weak(note));
        if let Some(code) = &self.code {
            // Each module gets a whole number of pixels.
            let room = ui.available_width().min(ui.ctx().content_rect().height() - WORDS_HEIGHT);
            let least = code.size_vec2().x / ui.pixels_per_point();
            let size = Vec2::splat(least * (room / least).floor().max(1.0));
            ui.vertical_centered(|ui| ui.add(Image::new((code.id(), size))));
        }
        ui.horizontal_wrapped(|ui| {
            if ui.button(t!("share-copy")).clicked() || is_new {
                ui.copy_text(page.link(&self.fragment));
                self.copied = t!("share-copied");
            }
            if ui.button(t!("share-copy-embedding")).clicked() {
                ui.copy_text(page.iframe(&self.fragment));
                self.copied = t!("share-embedding-copied");
            }
        });
    }
}

/// With a pixel for each module.
fn picture(link: &str) -> Option<ColorImage> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    let mut picture = ColorImage::filled([code.width() + 2 * QUIET_ZONE; 2], Color32::WHITE);
    for (index, module) in code.to_colors().into_iter().enumerate() {
        let place = (index % code.width() + QUIET_ZONE, index / code.width() + QUIET_ZONE);
        picture[place] = module.select(Color32::BLACK, Color32::WHITE);
    }
    Some(picture)
}
