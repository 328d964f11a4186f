//! The licences that must go wherever the program goes. They are legal texts, and are never translated.

use super::message::{Text, t};

pub(crate) struct Licence {
    /// Its name; `None` for the program itself.
    pub(crate) font: Option<&'static str>,
    /// From the font's own file, where the licence's text names no holder.
    copyright: Option<&'static str>,
    terms: &'static str,
}

pub(crate) const LICENCES: &[Licence] = &[
    Licence { font: None, copyright: None, terms: include_str!("../../LICENSE") },
    Licence {
        font: Some("Ubuntu-Light"),
        copyright: Some("Copyright 2011 Canonical Ltd."),
        terms: include_str!("../../assets/licences/UFL.txt"),
    },
    Licence { font: Some("Hack"), copyright: None, terms: include_str!("../../assets/licences/Hack-Regular.txt") },
    Licence {
        font: Some("NotoEmoji-Regular"),
        copyright: Some("Copyright 2013 Google Inc. All Rights Reserved."),
        terms: include_str!("../../assets/licences/OFL.txt"),
    },
    Licence {
        font: Some("emoji-icon-font"),
        copyright: None,
        terms: include_str!("../../assets/licences/emoji-icon-font-mit-license.txt"),
    },
];

impl Licence {
    pub(crate) fn heading(&self) -> Text {
        self.font.map_or(t!("files-program-name").into(), |name| t!("cli-licence-of-font", name))
    }

    pub(crate) fn notice(&self) -> String {
        self.copyright.into_iter().chain([self.terms.trim_end()]).collect::<Vec<_>>().join("\n\n")
    }
}
