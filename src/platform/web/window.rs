//! The browser's file dialog, clipboard, languages and address.

use bevy::prelude::Entity;
use bevy_egui::EguiClipboard;

use super::script;
use crate::{
    platform::paths::{Choice, DialogRequest},
    scene::share::PageAddress,
};

/// There is none to wait for: a download needs no place, and a chosen file arrives as a dropped one does.
pub(crate) struct Dialog;

impl Dialog {
    pub(crate) fn open(_parent: Entity, request: &DialogRequest) -> Option<Self> {
        if request.name.is_none() {
            script::choose_file(&request.endings.join(" "));
        }
        None
    }

    pub(crate) fn choice(&mut self) -> Option<Choice> {
        Some(Choice::Cancelled)
    }
}

pub(crate) fn locales() -> impl Iterator<Item = String> {
    script::languages().into_iter()
}

pub(crate) fn pasted_text(_clipboard: &mut EguiClipboard) -> Option<String> {
    script::pasted()
}

pub(crate) fn page_address() -> PageAddress {
    script::address().parse().unwrap_or_default()
}
