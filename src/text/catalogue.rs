//! The languages and their catalogues, which are embedded in the program.

use std::{borrow::Cow, cell::Cell, sync::OnceLock};

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};

macro_rules! catalogues {
    (languages: [$($tag:literal),*], files: $files:tt) => {
        &[$(Catalogue { tag: $tag, files: catalogues!($tag, $files) }),*]
    };
    ($tag:literal, [$($file:literal),*]) => {
        &[$(include_str!(concat!("../../assets/locales/", $tag, "/", $file, ".ftl"))),*]
    };
}

/// The first language is the default, and stands in for a message that another lacks.
const CATALOGUES: &[Catalogue] = catalogues! {
    languages: ["en", "ru"],
    files: [
        "building", "built-in",  "canvas", "cli", "common", "edit", "files", "formula", "frame", "lesson", "measure", "panels", "parts", "plots", "share",
        "properties", "results", "scene", "syntax", "trust"
    ]
};

struct Catalogue {
    tag: &'static str,
    files: &'static [&'static str],
}

static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; CATALOGUES.len()] =
    [const { OnceLock::new() }; CATALOGUES.len()];

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language::ENGLISH) };
}

/// A language that there is a catalogue for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Language(usize);

impl Language {
    pub(crate) const ENGLISH: Self = Self(0);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..CATALOGUES.len()).map(Self)
    }

    /// Reads `ru`, and what systems call it: `ru-RU`, `ru_RU.UTF-8`.
    pub(crate) fn from_tag(tag: &str) -> Option<Self> {
        let primary = tag.trim().split(['-', '_', '.', '@']).next()?;
        Self::all().find(|language| language.tag().eq_ignore_ascii_case(primary))
    }

    pub(crate) fn tag(self) -> &'static str {
        CATALOGUES[self.0].tag
    }

    /// The one in which this thread displays messages: English, unless another was made current.
    pub(crate) fn current() -> Self {
        CURRENT.get()
    }

    pub(crate) fn make_current(self) {
        CURRENT.set(self);
    }

    pub(super) fn files(self) -> &'static [&'static str] {
        CATALOGUES[self.0].files
    }

    pub(super) fn words(self, id: &'static str, arguments: Option<&FluentArgs>) -> Cow<'static, str> {
        let found = [self, Self::ENGLISH].into_iter().find_map(|language| {
            let bundle = language.bundle();
            Some((bundle, bundle.get_message(id)?.value()?))
        });
        let Some((bundle, pattern)) = found else { return id.into() };
        bundle.format_pattern(pattern, arguments, &mut Vec::new())
    }

    /// The tests refuse a catalogue with a mistake. Here one costs only its own message.
    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        BUNDLES[self.0].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(self.tag().parse().ok()));
            // The marks around arguments are for right-to-left scripts, and terminals show them as boxes.
            bundle.set_use_isolating(false);
            for file in self.files() {
                bundle.add_resource_overriding(FluentResource::try_new((*file).to_owned()).unwrap_or_else(|it| it.0));
            }
            bundle
        })
    }
}
