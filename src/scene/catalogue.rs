//! The built-in scenes: the files of `assets/scenes`, embedded in the program, and their words.

use std::{collections::HashMap, sync::LazyLock};

use super::{
    error::Result,
    format::{self, Reading},
    syntax::Writer,
    whole::Scene,
};
use crate::text::{Language, Phrase, Text, t};

macro_rules! built_in {
    ($($group:ident $name:literal: $title:expr, $notes:expr $(, [$($prediction:expr),* $(,)?])?;)*) => {
        /// In the order of the menu.
        pub(crate) const BUILT_IN: &[BuiltIn] = &[$(BuiltIn {
            name: $name,
            group: Group::$group,
            file: include_str!(concat!("../../assets/scenes/", $name, ".toml")),
            title: $title,
            notes: $notes,
            predictions: &[$($($prediction),*)?],
        }),*];
    };
}

built_in! {
    Main "balls": t!("title-balls"), t!("notes-balls");
    Main "ship": t!("title-ship"), t!("notes-ship");
    Main "cloth": t!("title-cloth"), t!("notes-cloth");

    Playground "empty": t!("title-empty"), t!("notes-empty");
    Playground "workshop": t!("title-workshop"), t!("notes-workshop");
    Playground "avalanche": t!("title-avalanche"), t!("notes-avalanche");

    Experiments "free-fall": t!("title-free-fall"), t!("notes-free-fall"), [
        t!("predicted-vacuum"), t!("predicted-quadratic-drag"), t!("predicted-linear-drag"),
    ];
    Experiments "projectile": t!("title-projectile"), t!("notes-projectile"), [
        t!("predicted-range"), t!("predicted-greatest-height"), t!("predicted-height"), t!("predicted-distance"),
        t!("predicted-vertical-velocity"),
    ];
    Experiments "atwood": t!("title-atwood"), t!("notes-atwood"), [
        t!("predicted-left-velocity"), t!("predicted-right-acceleration"), t!("predicted-tension"),
    ];
    Experiments "slope": t!("title-slope"), t!("notes-slope"), [
        t!("predicted-steel-speed"), t!("predicted-normal-force"), t!("predicted-static-friction"),
    ];
    Experiments "rolling-race": t!("title-rolling-race"), t!("notes-rolling-race"), [
        t!("predicted-sphere-speed"), t!("predicted-disc-speed"), t!("predicted-hoop-speed"),
    ];
    Experiments "bouncing-ball": t!("title-bouncing-ball"), t!("notes-bouncing-ball"), [
        t!("predicted-six-bounces"), t!("predicted-first-rebound"),
    ];
    Experiments "carts": t!("title-carts"), t!("notes-carts"), [
        t!("predicted-a-afterwards"), t!("predicted-b-afterwards"), t!("predicted-momentum"),
        t!("predicted-kinetic-afterwards"),
    ];
    Experiments "billiard-cut": t!("title-billiard-cut"), t!("notes-billiard-cut"), [
        t!("predicted-struck-vx"), t!("predicted-struck-vy"), t!("predicted-cue-vx"), t!("predicted-cue-vy"),
    ];
    Experiments "cradle": t!("title-cradle"), t!("notes-cradle"), [t!("predicted-last-speed"), t!("predicted-energy")];
    Experiments "spring": t!("title-spring"), t!("notes-spring"), [t!("predicted-height"), t!("predicted-period")];
    Experiments "pendulum": t!("title-pendulum"), t!("notes-pendulum"), [
        t!("predicted-small-period"), t!("predicted-large-period"), t!("predicted-small-angle"),
        t!("predicted-top-speed"),
    ];
    Experiments "double-pendulum": t!("title-double-pendulum"), t!("notes-double-pendulum"), [
        t!("predicted-energy"), t!("predicted-elbow"),
    ];
    Experiments "gas": t!("title-gas"), t!("notes-gas"), [t!("predicted-maxwell"), t!("predicted-energy")];
    Experiments "ship-torque": t!("title-ship-torque"), t!("notes-ship-torque"), [
        t!("predicted-angular-acceleration"), t!("predicted-angle"), t!("predicted-final-spin"),
    ];

    Flights "gates": t!("title-gates"), t!("notes-gates");
    Flights "landing": t!("title-landing"), t!("notes-landing");
    Flights "orbit": t!("title-orbit"), t!("notes-orbit");

    Fabrics "flag": t!("title-flag"), t!("notes-flag");
    Fabrics "tablecloth": t!("title-tablecloth"), t!("notes-tablecloth");
    Fabrics "curtain": t!("title-curtain"), t!("notes-curtain");
}

const PREDICTION_HEADER: &str = "[[prediction]]";

/// A heading of the scene menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    /// One scene of each kind.
    Main,
    Playground,
    Experiments,
    Flights,
    Fabrics,
}

impl Group {
    pub(crate) const ALL: [Self; 5] = [Self::Main, Self::Playground, Self::Experiments, Self::Flights, Self::Fabrics];

    pub(crate) fn label(self) -> Phrase {
        match self {
            Self::Main => t!("scenes-main"),
            Self::Playground => t!("scenes-playground"),
            Self::Experiments => t!("scenes-experiments"),
            Self::Flights => t!("scenes-flights"),
            Self::Fabrics => t!("scenes-fabrics"),
        }
    }

    pub(crate) fn scenes(self) -> impl Iterator<Item = &'static BuiltIn> {
        BUILT_IN.iter().filter(move |scene| scene.group == self)
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    pub(crate) group: Group,
    /// All of the scene but its words.
    file: &'static str,
    title: Phrase,
    notes: Phrase,
    /// Their names, in the order of the file.
    predictions: &'static [Phrase],
}

impl BuiltIn {
    pub(crate) fn title(&self) -> Phrase {
        self.title
    }

    /// The whole scene file. Its words are English in any language, so that `--set` and saved files are too.
    pub(crate) fn text(&self) -> String {
        let english = |phrase: &Phrase| phrase.in_language(Language::ENGLISH);
        let (mut out, mut names) = (Writer::default(), self.predictions.iter().map(english));
        out.put("title", english(&self.title));
        out.put("notes", english(&self.notes));
        for line in self.file.lines() {
            out.line(line);
            if line == PREDICTION_HEADER {
                out.put_some("name", names.next());
            }
        }
        out.finish()
    }

    /// The scene itself, even if a file has its name.
    pub(crate) fn load(&self) -> Result<Scene> {
        format::read(&self.text(), self.name, Reading::default())
    }

    fn phrases(&self) -> impl Iterator<Item = Phrase> {
        [self.title, self.notes].into_iter().chain(self.predictions.iter().copied())
    }
}

/// A scene's title or notes, or a prediction's name, as it is shown: translated if it is a built-in scene's.
pub(crate) fn translated(text: &str) -> Text {
    static BY_ENGLISH: LazyLock<HashMap<String, Phrase>> = LazyLock::new(|| {
        let phrases = BUILT_IN.iter().flat_map(BuiltIn::phrases);
        phrases.map(|phrase| (phrase.in_language(Language::ENGLISH), phrase)).collect()
    });
    BY_ENGLISH.get(text).map_or_else(|| text.into(), |phrase| (*phrase).into())
}

/// The built-in scene of this name, in any letter case, and with `_` or a space for `-`.
pub(crate) fn named(name: &str) -> Option<&'static BuiltIn> {
    let plain = name.to_lowercase().replace(['_', ' '], "-");
    BUILT_IN.iter().find(|scene| scene.name == plain)
}

impl Scene {
    /// The names of the built-in scenes.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|scene| scene.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_prediction_of_a_built_in_scene_has_a_name() {
        for scene in BUILT_IN {
            assert_eq!(scene.file.matches(PREDICTION_HEADER).count(), scene.predictions.len(), "{}", scene.name);
        }
    }

    #[test]
    fn each_english_text_leads_back_to_its_own_message() {
        for phrase in BUILT_IN.iter().flat_map(BuiltIn::phrases) {
            assert_eq!(translated(&phrase.in_language(Language::ENGLISH)), phrase.into());
        }
    }

    #[test]
    fn a_saved_copy_is_english_and_is_shown_translated_until_it_is_changed() {
        Language::from_tag("ru").unwrap().make_current();
        let saved = named("Double pendulum").unwrap().load().unwrap().to_text();
        assert!(saved.contains("title = \"Double pendulum\"") && saved.contains("name = \"Energy\""), "{saved}");
        let copy = Scene::parse(&saved).unwrap();
        assert_eq!(translated(&copy.description().title).to_string(), "Двойной маятник");
        assert!(translated(&copy.description().notes).to_string().contains("Нажмите Пробел.\nПопробуйте"));
        assert_eq!(translated("Double pendulum 2").to_string(), "Double pendulum 2");
    }
}
