//! A parsed file.

use std::cell::RefCell;

use super::{
    hints,
    malformed::Malformed,
    node::{Entry, Node, Place, Value},
    overrides::Override,
    parser::parse_file,
};
use crate::{
    physics::{Parameters, StartFormulas},
    scene::error::{Result, SceneError},
    text::Text,
};

/// The values of a file, and what it takes to point at one of them in a message.
pub(in crate::scene) struct Tree<'a> {
    origin: &'a str,
    text: &'a str,
    overrides: &'a [Override],
    pub(super) root: Vec<Entry<'a>>,
    /// What the formulas in place of numbers may use, and those that have been read.
    pub(super) parameters: RefCell<Parameters>,
    pub(super) formulas: RefCell<StartFormulas>,
}

impl<'a> Tree<'a> {
    /// The text has no byte-order mark, ends its lines with `\n` and is shorter than 4 GB.
    pub(in crate::scene) fn parse(text: &'a str, origin: &'a str) -> Result<Self> {
        let empty = Self {
            origin,
            text,
            overrides: &[],
            root: Vec::new(),
            parameters: RefCell::default(),
            formulas: RefCell::default(),
        };
        let (at, (key, message)) = match parse_file(text) {
            Ok(root) => return Ok(Self { root, ..empty }),
            Err(Malformed::Syntax(at, complaint)) => (at, hints::explain(text, at, complaint)),
            Err(Malformed::TooLarge(at, excess)) => (at, (String::new(), excess.into())),
        };
        Err(empty.error(Place::Text(at as u32), key, message))
    }

    pub(in crate::scene) fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    /// Applies the overrides in order. `lists` are the keys whose items have names.
    pub(in crate::scene) fn apply(&mut self, overrides: &'a [Override], lists: &[&str]) -> Result<()> {
        self.overrides = overrides;
        for (change, place) in overrides.iter().zip((0..).map(Place::Override)) {
            change.apply(&mut self.root, place, lists).map_err(|error| self.error(place, "", error))?;
        }
        Ok(())
    }

    /// Replaces everything but the keys in `kept` by the contents of the table `key`, if there is one.
    pub(in crate::scene) fn promote(&mut self, key: &str, kept: &[&str]) {
        let Some((_, Node { value: Value::Table(inner, _), .. })) = self.root.iter_mut().find(|entry| entry.0 == key)
        else {
            return;
        };
        let inner = std::mem::take(inner);
        self.root.retain(|(key, _)| kept.contains(&key.as_ref()));
        self.root.extend(inner);
    }

    pub(super) fn error(&self, place: Place, key: impl Into<String>, message: impl Into<Text>) -> SceneError {
        let error = SceneError::new(self.origin, message).about(key);
        match place {
            Place::Text(at) => {
                let before = self.text.bytes().take(at as usize);
                error.on_line(before.filter(|byte| *byte == b'\n').count() + 1)
            }
            Place::Override(index) => error.in_override(&self.overrides[index as usize].to_string()),
        }
    }
}
