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
    ($($group:ident $name:literal: $title:expr, $notes:expr $(, [$($item:expr),* $(,)?])?;)*) => {
        /// In the order of the menu.
        pub(crate) const BUILT_IN: &[BuiltIn] = &[$(BuiltIn {
            name: $name,
            group: Group::$group,
            file: include_str!(concat!("../../assets/scenes/", $name, ".toml")),
            title: $title,
            notes: $notes,
            items: &[$($($item),*)?],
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

    Forces "free-fall": t!("title-free-fall"), t!("notes-free-fall"), [
        t!("predicted-vacuum"), t!("predicted-quadratic-drag"), t!("predicted-linear-drag"),
    ];
    Forces "projectile": t!("title-projectile"), t!("notes-projectile"), [
        t!("predicted-range"), t!("predicted-greatest-height"), t!("predicted-height"), t!("predicted-distance"),
        t!("predicted-vertical-velocity"),
    ];
    Forces "atwood": t!("title-atwood"), t!("notes-atwood"), [
        t!("predicted-left-velocity"), t!("predicted-right-acceleration"), t!("predicted-tension"),
    ];
    Forces "slope": t!("title-slope"), t!("notes-slope"), [
        t!("predicted-steel-speed"), t!("predicted-normal-force"), t!("predicted-static-friction"),
    ];
    Forces "lift": t!("title-lift"), t!("notes-lift"), [
        t!("predicted-weight-while-speeding-up"), t!("predicted-weight-at-steady-speed"),
        t!("predicted-weight-while-braking"),
    ];
    Forces "truck": t!("title-truck"), t!("notes-truck"), [
        t!("predicted-velocity-crate"), t!("predicted-work-friction"),
    ];
    Forces "banked-turn": t!("title-banked-turn"), t!("notes-banked-turn"), [
        t!("predicted-push-road"), t!("predicted-friction-that-holds-it"),
    ];

    Energy "bouncing-ball": t!("title-bouncing-ball"), t!("notes-bouncing-ball"), [
        t!("predicted-six-bounces"), t!("predicted-first-rebound"),
    ];
    Energy "carts": t!("title-carts"), t!("notes-carts"), [
        t!("predicted-a-afterwards"), t!("predicted-b-afterwards"), t!("predicted-momentum"),
        t!("predicted-kinetic-afterwards"),
    ];
    Energy "billiard-cut": t!("title-billiard-cut"), t!("notes-billiard-cut"), [
        t!("predicted-struck-vx"), t!("predicted-struck-vy"), t!("predicted-cue-vx"), t!("predicted-cue-vy"),
    ];
    Energy "cradle": t!("title-cradle"), t!("notes-cradle"), [t!("predicted-last-speed"), t!("predicted-energy")];
    Energy "loop": t!("title-loop"), t!("notes-loop"), [
        t!("predicted-speed-at-bottom"), t!("predicted-normal-force-at-bottom"), t!("predicted-energy"),
    ];
    Energy "brachistochrone": t!("title-brachistochrone"), t!("notes-brachistochrone"), [
        t!("predicted-height-on-cycloid"), t!("predicted-height-on-straight-wire"),
    ];
    Energy "ballistic-pendulum": t!("title-ballistic-pendulum"), t!("notes-ballistic-pendulum"), [
        t!("predicted-height-swing"), t!("predicted-heat-impact"),
    ];
    Energy "explosion": t!("title-explosion"), t!("notes-explosion"), [
        t!("predicted-centre-mass"), t!("predicted-velocity-front-piece"),
    ];

    Rotation "rolling-race": t!("title-rolling-race"), t!("notes-rolling-race"), [
        t!("predicted-sphere-speed"), t!("predicted-disc-speed"), t!("predicted-hoop-speed"),
    ];
    Rotation "ship-torque": t!("title-ship-torque"), t!("notes-ship-torque"), [
        t!("predicted-angular-acceleration"), t!("predicted-angle"), t!("predicted-final-spin"),
    ];
    Rotation "yo-yo": t!("title-yo-yo"), t!("notes-yo-yo"), [
        t!("predicted-height-yo-yo"), t!("predicted-tension"),
    ];
    Rotation "heavy-pulley": t!("title-heavy-pulley"), t!("notes-heavy-pulley"), [
        t!("predicted-left-velocity"), t!("predicted-tension-on-left"), t!("predicted-tension-on-right"),
    ];
    Rotation "ladder": t!("title-ladder"), t!("notes-ladder"), [
        t!("predicted-push-wall"), t!("predicted-push-floor"),
    ];
    Rotation "see-saw": t!("title-see-saw"), t!("notes-see-saw"), [
        t!("predicted-load-on-pivot"), t!("predicted-turn-plank"),
    ];

    Oscillations "spring": t!("title-spring"), t!("notes-spring"), [t!("predicted-height"), t!("predicted-period")];
    Oscillations "pendulum": t!("title-pendulum"), t!("notes-pendulum"), [
        t!("predicted-small-period"), t!("predicted-large-period"), t!("predicted-small-angle"),
        t!("predicted-top-speed"),
    ];
    Oscillations "double-pendulum": t!("title-double-pendulum"), t!("notes-double-pendulum"), [
        t!("predicted-energy"), t!("predicted-elbow"),
    ];
    Oscillations "resonance": t!("title-resonance"), t!("notes-resonance"), [
        t!("predicted-steady-amplitude"), t!("predicted-period-drive"),
    ];
    Oscillations "coupled-oscillators": t!("title-coupled-oscillators"), t!("notes-coupled-oscillators"), [
        t!("predicted-position-first"), t!("predicted-position-second"),
    ];
    Oscillations "string-waves": t!("title-string-waves"), t!("notes-string-waves"), [
        t!("predicted-period-harmonic"), t!("predicted-energy"),
    ];

    Gravitation "kepler": t!("title-kepler"), t!("notes-kepler"), [
        t!("predicted-length-year"), t!("predicted-equal-areas-in-equal-times"),
        t!("predicted-speed-at-nearest-point"),
    ];
    Gravitation "binary-star": t!("title-binary-star"), t!("notes-binary-star"), [
        t!("predicted-period-pair"), t!("predicted-orbit-heavier-star"),
    ];
    Gravitation "slingshot": t!("title-slingshot"), t!("notes-slingshot"), [
        t!("predicted-speed-on-leaving"), t!("predicted-strongest-pull"),
    ];
    Gravitation "rutherford": t!("title-rutherford"), t!("notes-rutherford"), [
        t!("predicted-potential-at-closest-approach"), t!("predicted-energy"),
    ];

    Fluids "gas": t!("title-gas"), t!("notes-gas"), [t!("predicted-maxwell"), t!("predicted-energy")];
    Fluids "floating": t!("title-floating"), t!("notes-floating"), [
        t!("predicted-period-bobbing"), t!("predicted-mean-buoyancy"),
    ];

    Flights "gates": t!("title-gates"), t!("notes-gates");
    Flights "landing": t!("title-landing"), t!("notes-landing");
    Flights "orbit": t!("title-orbit"), t!("notes-orbit");

    Fabrics "flag": t!("title-flag"), t!("notes-flag");
    Fabrics "tablecloth": t!("title-tablecloth"), t!("notes-tablecloth");
    Fabrics "curtain": t!("title-curtain"), t!("notes-curtain");
    Fabrics "hanging-sheet": t!("title-hanging-sheet"), t!("notes-hanging-sheet"), [t!("predicted-lowest-mode")];

    Assignments "unknown-planet": t!("title-unknown-planet"), t!("notes-unknown-planet"), [t!("question-gravity")];
    Assignments "unknown-mass": t!("title-unknown-mass"), t!("notes-unknown-mass"), [t!("question-mass")];
    Assignments "unknown-friction": t!("title-unknown-friction"), t!("notes-unknown-friction"), [t!("question-friction")];
}

/// The tables whose words stand in the catalogues, each with the key of those.
const WORDED: [(&str, &str); 2] = [("[[prediction]]", "name"), ("[[assignment.question]]", "text")];

/// A heading of the scene menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    /// One scene of each kind.
    Main,
    Playground,
    Forces,
    Energy,
    Rotation,
    Oscillations,
    Gravitation,
    Fluids,
    Flights,
    Fabrics,
    Assignments,
}

impl Group {
    pub(crate) const ALL: [Self; 11] = [
        Self::Main,
        Self::Playground,
        Self::Forces,
        Self::Energy,
        Self::Rotation,
        Self::Oscillations,
        Self::Gravitation,
        Self::Fluids,
        Self::Flights,
        Self::Fabrics,
        Self::Assignments,
    ];

    pub(crate) fn label(self) -> Phrase {
        match self {
            Self::Main => t!("scenes-main"),
            Self::Playground => t!("scenes-playground"),
            Self::Forces => t!("scenes-forces"),
            Self::Energy => t!("scenes-energy"),
            Self::Rotation => t!("scenes-rotation"),
            Self::Oscillations => t!("scenes-oscillations"),
            Self::Gravitation => t!("scenes-gravitation"),
            Self::Fluids => t!("scenes-fluids"),
            Self::Assignments => t!("scenes-assignments"),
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
    /// The names of its predictions and the texts of its questions, in the order of the file.
    items: &'static [Phrase],
}

impl BuiltIn {
    pub(crate) fn title(&self) -> Phrase {
        self.title
    }

    #[cfg(feature = "gui")]
    pub(crate) fn notes(&self) -> Phrase {
        self.notes
    }

    /// Whether its name, topic, title or notes have each of some words, in any language.
    #[cfg(feature = "gui")]
    pub(crate) fn matches(&self, words: &str) -> bool {
        let phrases = [self.group.label(), self.title, self.notes];
        let texts = Language::all().flat_map(|language| phrases.map(|phrase| phrase.in_language(language)));
        let all = texts.fold(self.name.to_owned(), |all, text| all + " " + &text);
        let plain = |text: &str| text.to_lowercase().replace('ё', "е");
        plain(words).split_whitespace().all(|word| plain(&all).contains(word))
    }

    /// The whole scene file. Its words are English in any language, so that `--set` and saved files are too.
    pub(crate) fn text(&self) -> String {
        let english = |phrase: &Phrase| phrase.in_language(Language::ENGLISH);
        let (mut out, mut names) = (Writer::default(), self.items.iter().map(english));
        out.put("title", english(&self.title));
        out.put("notes", english(&self.notes));
        for line in self.file.lines() {
            out.line(line);
            if let Some((_, key)) = WORDED.iter().find(|(header, _)| *header == line) {
                out.put_some(key, names.next());
            }
        }
        out.finish()
    }

    /// The scene itself, even if a file has its name.
    pub(crate) fn load(&self) -> Result<Scene> {
        format::read(&self.text(), self.name, Reading::default())
    }

    fn phrases(&self) -> impl Iterator<Item = Phrase> {
        [self.title, self.notes].into_iter().chain(self.items.iter().copied())
    }
}

/// A scene's title or notes, a prediction's name or a question, as it is shown: translated if it is a built-in scene's.
pub(crate) fn translated(text: &str) -> Text {
    static BY_ENGLISH: LazyLock<HashMap<String, Phrase>> = LazyLock::new(|| {
        let phrases = BUILT_IN.iter().flat_map(BuiltIn::phrases);
        phrases.map(|phrase| (phrase.in_language(Language::ENGLISH), phrase)).collect()
    });
    // The first release's copies name the key, which a phone does not have.
    BY_ENGLISH.get(&text.replace("ress Space", "ress Play")).map_or_else(|| text.into(), |phrase| (*phrase).into())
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
    fn every_prediction_and_question_of_a_built_in_scene_has_its_words() {
        for scene in BUILT_IN {
            let count: usize = WORDED.iter().map(|(header, _)| scene.file.matches(header).count()).sum();
            assert_eq!(count, scene.items.len(), "{}", scene.name);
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
        let older = Scene::parse(include_str!("../../tests/fixtures/format-1/predictions-saved.toml")).unwrap();
        for scene in [copy, older] {
            assert!(translated(&scene.description().notes).to_string().contains("Нажмите «Пуск».\nПопробуйте"));
        }
        assert_eq!(translated("Double pendulum 2").to_string(), "Double pendulum 2");
    }
}
