//! What is to be said, before it has a language.

use std::fmt;

use fluent_bundle::{FluentArgs, FluentValue};

use super::catalogue::Language;

/// Names a message: `t!("id")` is a [`Phrase`], and `t!("id", count, name = value)` a [`Text`] with arguments.
macro_rules! t {
    ($id:literal) => {
        $crate::text::Phrase::new($id)
    };
    ($id:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::text::Phrase::new($id).with([$((stringify!($name), $crate::text::t!(@value $name $($value)?))),+])
    };
    (@value $name:ident) => {
        $crate::text::Text::from($name)
    };
    (@value $name:ident $value:expr) => {
        $crate::text::Text::from($value)
    };
}
pub(crate) use t;

/// A message without arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Phrase(&'static str);

impl Phrase {
    /// Call it through [`t!`], where the tests of the catalogues look for it.
    pub(crate) const fn new(id: &'static str) -> Self {
        Self(id)
    }

    /// The same in every language, so it can identify a widget.
    pub(crate) fn id(self) -> &'static str {
        self.0
    }

    pub(crate) fn with(self, arguments: impl Into<Vec<(&'static str, Text)>>) -> Text {
        Text::Message(self, arguments.into())
    }

    pub(crate) fn in_language(self, language: Language) -> String {
        language.words(self.0, None).into_owned()
    }
}

/// Anything that a user reads. It compares and hashes alike in every language.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Text {
    Message(Phrase, Vec<(&'static str, Text)>),
    /// What no language changes: a name, a path, a key.
    Verbatim(String),
    /// A whole number, by which a message can choose its plural.
    Count(u64),
    /// Digits whose point becomes the language's decimal sign.
    Decimal(String),
    /// Parts with a sign between them that is no word: a list, or the factors of a unit.
    Joined(Vec<Text>, &'static str),
}

impl Text {
    /// Such as `wood, rubber, steel`.
    pub(crate) fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::Joined(items.into_iter().map(Into::into).collect(), ", ")
    }

    /// Without the further lines that point into a formula, which line up only in a terminal.
    pub(crate) fn first_line(self) -> Self {
        match self {
            Self::Joined(lines, "\n") => lines.into_iter().next().map_or("".into(), Self::first_line),
            Self::Message(phrase, given) => {
                phrase.with(given.into_iter().map(|(name, it)| (name, it.first_line())).collect::<Vec<_>>())
            }
            other => other,
        }
    }

    pub(crate) fn in_language(&self, language: Language) -> String {
        match self {
            Self::Message(phrase, given) => {
                let value = |text: &Self| match text {
                    Self::Count(count) => FluentValue::from(*count),
                    text => FluentValue::from(text.in_language(language)),
                };
                let arguments: FluentArgs = given.iter().map(|(name, text)| (*name, value(text))).collect();
                language.words(phrase.0, Some(&arguments)).into_owned()
            }
            Self::Verbatim(text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Decimal(digits) => digits.replace('.', &t!("decimal-sign").in_language(language)),
            Self::Joined(parts, sign) => {
                parts.iter().map(|part| part.in_language(language)).collect::<Vec<_>>().join(sign)
            }
        }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Language::current().words(self.0, None))
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.in_language(Language::current()))
    }
}

impl From<Phrase> for Text {
    fn from(phrase: Phrase) -> Self {
        Self::Message(phrase, Vec::new())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::Verbatim(text)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::Verbatim(text.to_owned())
    }
}

impl From<&String> for Text {
    fn from(text: &String) -> Self {
        Self::Verbatim(text.clone())
    }
}

impl From<char> for Text {
    fn from(sign: char) -> Self {
        Self::Verbatim(sign.into())
    }
}

macro_rules! counts {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Text {
            fn from(count: $kind) -> Self {
                Self::Count(count as u64)
            }
        }
    )*};
}
counts!(u32, u64, usize);
