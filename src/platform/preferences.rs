//! What is remembered from one start to the next. Losing it does no harm, so a failure to read or write is ignored.

use std::path::PathBuf;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::{
    host::{Home, path_kind},
    paths::PathKind,
};
use crate::{scene::share::PageAddress, text::Language};

const MOST_RECENT: usize = 10;

#[derive(Resource)]
pub(crate) struct Preferences {
    home: Option<Home>,
    stored: Stored,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Stored {
    language: Option<String>,
    semicolons: bool,
    light: bool,
    /// Where links lead.
    page: Option<String>,
    /// The latest first.
    recent: Vec<PathBuf>,
}

impl Preferences {
    /// Without a home they last for this session only.
    pub(crate) fn load(home: Option<Home>) -> Self {
        Self { stored: home.as_ref().and_then(read).unwrap_or_default(), home }
    }

    /// The one that the user has chosen, if any.
    pub(crate) fn language(&self) -> Option<Language> {
        Language::from_tag(self.stored.language.as_deref()?)
    }

    pub(crate) fn set_language(&mut self, language: Language) {
        self.change(|stored| stored.language = Some(language.tag().to_owned()));
    }

    pub(crate) fn recent(&self) -> &[PathBuf] {
        &self.stored.recent
    }

    pub(crate) fn add_recent(&mut self, path: PathBuf) {
        // TOML could not hold any other path.
        if path.to_str().is_some() && path_kind(&path) == PathKind::File {
            self.change(|stored| {
                stored.recent.retain(|known| *known != path);
                stored.recent.insert(0, path);
                stored.recent.truncate(MOST_RECENT);
            });
        }
    }

    pub(crate) fn semicolons(&self) -> bool {
        self.stored.semicolons
    }

    pub(crate) fn set_semicolons(&mut self, semicolons: bool) {
        self.change(|stored| stored.semicolons = semicolons);
    }

    /// Whether the theme is the light one.
    pub(crate) fn is_light(&self) -> bool {
        self.stored.light
    }

    pub(crate) fn set_light(&mut self, is_light: bool) {
        self.change(|stored| stored.light = is_light);
    }

    pub(crate) fn page(&self) -> PageAddress {
        self.stored.page.as_ref().and_then(|page| page.parse().ok()).unwrap_or_default()
    }

    pub(crate) fn set_page(&mut self, page: &PageAddress) {
        self.change(|stored| stored.page = Some(page.as_str().to_owned()));
    }

    /// Starts from what is stored, which another window may have changed.
    fn change(&mut self, change: impl FnOnce(&mut Stored)) {
        if let Some(stored) = self.home.as_ref().and_then(read) {
            self.stored = stored;
        }
        change(&mut self.stored);
        if let (Some(home), Ok(text)) = (&self.home, toml::to_string_pretty(&self.stored)) {
            _ = home.write_preferences(&text);
        }
    }
}

fn read(home: &Home) -> Option<Stored> {
    toml::from_str(&home.read_preferences()?).ok()
}
