//! The built-in scenes: the files of `assets/scenes`, embedded in the program.

use std::path::Path;

use super::{Result, SceneError, error::suggest, syntax::Document};

macro_rules! built_in {
    ($($group:ident $name:literal,)*) => {
        /// In the order of the menu.
        pub(crate) const BUILT_IN: &[BuiltIn] = &[$(BuiltIn {
            name: $name,
            group: Group::$group,
            text: include_str!(concat!("../../assets/scenes/", $name, ".toml")),
        }),*];
    };
}

built_in! {
    Main "balls",
    Main "ship",
    Main "cloth",

    Playground "empty",
    Playground "workshop",
    Playground "avalanche",

    Experiments "free-fall",
    Experiments "projectile",
    Experiments "atwood",
    Experiments "slope",
    Experiments "rolling-race",
    Experiments "bouncing-ball",
    Experiments "carts",
    Experiments "billiard-cut",
    Experiments "cradle",
    Experiments "spring",
    Experiments "pendulum",
    Experiments "double-pendulum",
    Experiments "gas",
    Experiments "ship-torque",

    Flights "gates",
    Flights "landing",
    Flights "orbit",

    // Fabrics
    Fabrics "flag",
    Fabrics "tablecloth",
    Fabrics "curtain",
}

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

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Main => "Main scenes",
            Self::Playground => "Playground",
            Self::Experiments => "Experiments",
            Self::Flights => "Flights",
            Self::Fabrics => "Fabrics",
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
    pub(crate) text: &'static str,
}

impl BuiltIn {
    /// Reads one line and not the whole scene, so a menu may call it in every frame.
    pub(crate) fn title(&self) -> String {
        let line = self.text.lines().find(|line| line.starts_with("title")).unwrap_or_default();
        let title = |document: Document| Some(document.root().text("title").ok()??.to_owned());
        Document::parse(line, self.name).ok().and_then(title).unwrap_or_else(|| self.name.to_owned())
    }

    /// The scene itself, even if a file has its name.
    pub(crate) fn load(&self) -> Result<super::Scene> {
        super::format::read(self.text, self.name, super::Reading::default())
    }
}

/// A scene's title or notes, or a prediction's name, as it is shown: translated if it is a built-in scene's.
#[cfg(feature = "gui")]
pub(crate) fn translated(text: &str) -> crate::text::Text {
    text.into()
}

/// The built-in scene that a command-line argument names, or `None` for a file.
pub(crate) fn resolve(source: &Path) -> Result<Option<&'static BuiltIn>> {
    let name = source.to_string_lossy();
    let plain = |name: &str| name.to_lowercase().replace(['_', ' '], "-");
    let built_in = BUILT_IN.iter().find(|scene| plain(scene.name) == plain(&name));
    if source.is_dir() {
        return Ok(built_in);
    }
    if source.exists() || name.contains(['.', '/', '\\']) {
        return Ok(None);
    }
    built_in.map(Some).ok_or_else(|| {
        let with_ending = source.with_extension("toml");
        let remedy = if with_ending.is_file() {
            format!("did you mean `{}`?", with_ending.display()).into()
        } else {
            suggest(&name, BUILT_IN.iter().map(|scene| scene.name))
        };
        SceneError::new(&name, format!("there is no such file or built-in scene; {remedy}"))
    })
}
