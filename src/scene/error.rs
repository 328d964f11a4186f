//! Why a scene could not be read or saved.

use std::fmt;

use crate::text::Text;

/// One message that names the file, the line and the key, as far as they are known, and says what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SceneError {
    /// A file, a built-in scene or a `--set` argument.
    origin: String,
    line: Option<usize>,
    key: String,
    message: Text,
}

impl SceneError {
    pub(crate) fn new(origin: impl fmt::Display, message: impl Into<Text>) -> Self {
        Self { origin: origin.to_string(), line: None, key: String::new(), message: message.into() }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn about(self, key: impl Into<String>) -> Self {
        Self { key: key.into(), ..self }
    }

    /// The line of the file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The message without the file and the line.
    pub(crate) fn cause(&self) -> String {
        if self.key.is_empty() { self.message.to_string() } else { format!("{}: {}", self.key, self.message) }
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.origin, self.cause()),
            None => write!(f, "{}: {}", self.origin, self.cause()),
        }
    }
}

impl std::error::Error for SceneError {}

/// Names at least this alike, from 0 to 1, are offered as a correction.
const LIKENESS: f64 = 0.78;
/// A message lists the known names when there are no more than this.
const LISTED_NAMES: usize = 24;
/// A message repeats no more than this many characters of the input.
const QUOTED_CHARS: usize = 60;

/// The remedy for a name that is none of `known`: the nearest one, or else a list of them.
pub(crate) fn suggest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Text {
    let wrong = shorten(wrong).to_lowercase();
    let known: Vec<&str> = known.into_iter().collect();
    let likeness = |name: &str| strsim::jaro_winkler(&wrong, &shorten(name).to_lowercase());
    let nearest = known.iter().rev().map(|name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0));
    Text::from(match nearest {
        None => "there are none".to_owned(),
        Some((score, name)) if score >= LIKENESS || known.len() > LISTED_NAMES => format!("did you mean `{name}`?"),
        Some(_) => format!("use one of: {}", known.join(", ")),
    })
}

/// Input made fit for a one-line message.
pub(crate) fn shorten(text: &str) -> String {
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let cut = text.chars().nth(QUOTED_CHARS).map(|_| '…');
    text.chars().take(QUOTED_CHARS).map(printable).chain(cut).collect()
}
