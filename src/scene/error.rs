//! Why a scene could not be read or saved.

use std::{collections::HashSet, fmt};

use crate::text::{Language, Text, t};

pub(crate) type Result<T> = std::result::Result<T, SceneError>;

/// One message that names the file, the line and the key, as far as they are known, and says what to do. It is
/// displayed in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SceneError {
    /// A file, a built-in scene or a `--set` argument.
    origin: Box<Text>,
    line: Option<usize>,
    key: String,
    message: Text,
}

impl SceneError {
    pub(crate) fn new(origin: impl fmt::Display, message: impl Into<Text>) -> Self {
        Self { origin: Box::new(origin.to_string().into()), line: None, key: String::new(), message: message.into() }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Blames the argument of a `--set` in place of a line.
    pub(crate) fn in_override(self, argument: &str) -> Self {
        Self { origin: Box::new(t!("override-origin", file = *self.origin, argument)), ..self }
    }

    pub(crate) fn about(self, key: impl Into<String>) -> Self {
        Self { key: key.into(), ..self }
    }

    /// The line of the file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The message without the file and the line.
    pub(crate) fn cause(&self) -> Text {
        let message = self.message.clone();
        if self.key.is_empty() { message } else { Text::Joined(vec![self.key.as_str().into(), message], ": ") }
    }
}

/// The same as its `Display`, in the user's language.
impl From<SceneError> for Text {
    fn from(error: SceneError) -> Self {
        let cause = error.cause();
        let place = [*error.origin].into_iter().chain(error.line.map(Self::from));
        Self::Joined(vec![Self::Joined(place.collect(), ":"), cause], ": ")
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Text::from(self.clone()).in_language(Language::ENGLISH))
    }
}

impl std::error::Error for SceneError {}

/// Names at least this alike, from 0 to 1, are offered as a correction.
const LIKENESS: f64 = 0.78;
/// A message lists the known names when there are no more than this.
const LISTED_NAMES: usize = 24;
/// A message repeats no more than this many characters of the input.
const QUOTED_CHARS: usize = 60;

/// The remedy for a name that is none of `known`, as a whole clause: the nearest one, or else a list of them.
pub(crate) fn suggest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Text {
    let wrong = shorten(wrong).to_lowercase();
    let mut seen = HashSet::new();
    let known: Vec<&str> = known.into_iter().filter(|name| seen.insert(*name)).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&wrong, &shorten(name).to_lowercase());
    let nearest = known.iter().rev().map(|name| (likeness(name), *name)).max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        None => t!("suggest-nothing").into(),
        Some((score, name)) if score >= LIKENESS || known.len() > LISTED_NAMES => t!("suggest-nearest", name),
        Some(_) => t!("suggest-one-of", names = Text::list(known)),
    }
}

/// Input made fit for a one-line message.
pub(crate) fn shorten(text: &str) -> String {
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let cut = text.chars().nth(QUOTED_CHARS).map(|_| '…');
    text.chars().take(QUOTED_CHARS).map(printable).chain(cut).collect()
}
