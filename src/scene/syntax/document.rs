//! A parsed file: a compact tree whose values remember where they were written.

use std::{borrow::Cow, collections::HashMap, ops::Range};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
use toml_parser::lexer::TokenKind;

use super::{Override, Table, hints};
use crate::{scene::SceneError, text::Text};

/// The `toml` crate needs about 30 bytes of memory for each byte of text, so it gets pieces of about this size.
const PIECE_BYTES: usize = 64 * 1024;
/// The most tokens in a piece that has no `[[header]]` to cut at. It keeps the parser under 1.5 GB.
const MAX_PIECE_TOKENS: usize = 20_000_000;
/// The most `[[headers]]` in a file.
const MAX_TABLES: usize = 1_500_000;

/// Where a value was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    /// At this byte of the text.
    Text(u32),
    /// In the override with this index.
    Override(u32),
}

pub(super) struct Node<'a> {
    pub(super) place: Place,
    pub(super) value: Value<'a>,
}

pub(super) enum Value<'a> {
    Number(f64),
    /// Apart from other numbers, so that a seed keeps all its bits.
    Whole(u64),
    Flag(bool),
    Text(Cow<'a, str>),
    Date,
    List(Vec<Node<'a>>),
    Table(Vec<Entry<'a>>),
}

pub(super) type Entry<'a> = (Cow<'a, str>, Node<'a>);

pub(in crate::scene) struct Document<'a> {
    origin: &'a str,
    text: &'a str,
    pub(super) overrides: &'a [Override],
    pub(super) root: Vec<Entry<'a>>,
}

impl<'a> Document<'a> {
    /// The text has no byte-order mark, ends its lines with `\n` and is shorter than 4 GB.
    pub(in crate::scene) fn parse(text: &'a str, origin: &'a str) -> Result<Self, SceneError> {
        let mut document = Self { origin, text, overrides: &[], root: Vec::new() };
        for piece in document.pieces()? {
            let start = piece.start;
            let table = DeTable::parse(&text[piece]).map_err(|error| {
                let at = start + error.span().map_or(0, |span| span.start);
                let (key, message) = hints::explain(text, at, error.message());
                document.error(Place::Text(at as u32), key, message)
            })?;
            let entries = convert_table(table.into_inner(), &|offset| Place::Text((start + offset) as u32));
            if let Err((key, node)) = merge(&mut document.root, entries) {
                return Err(document.error(node.place, key, hints::GIVEN_TWICE));
            }
        }
        Ok(document)
    }

    /// The top of the file, whose keys have not been checked yet.
    pub(in crate::scene) fn root(&self) -> Table<'_> {
        Table::new(self, String::new(), Place::Text(0), &self.root)
    }

    pub(in crate::scene) fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    pub(super) fn error(&self, place: Place, key: impl Into<String>, message: impl Into<Text>) -> SceneError {
        match place {
            Place::Text(at) => {
                let before = self.text.bytes().take(at as usize);
                SceneError::new(self.origin, message).on_line(before.filter(|byte| *byte == b'\n').count() + 1)
            }
            Place::Override(index) => {
                SceneError::new(self.origin, message).in_override(&self.overrides[index as usize].to_string())
            }
        }
        .about(key)
    }

    /// Cuts the text before `[[headers]]`, where each part is a TOML document of its own.
    fn pieces(&self) -> Result<Vec<Range<usize>>, SceneError> {
        let mut pieces = Vec::new();
        let (mut start, mut tokens, mut tables, mut depth, mut starts_line) = (0, 0, 0, 0_usize, true);
        for token in toml_parser::Source::new(self.text).lex() {
            let at = token.span().start();
            match token.kind() {
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                    if starts_line && depth == 0 && starts_independent_item(&self.text[at..]) {
                        tables += 1;
                        if at - start >= PIECE_BYTES {
                            pieces.push(start..at);
                            (start, tokens) = (at, 0);
                        }
                    }
                    depth += 1;
                }
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth = depth.saturating_sub(1),
                _ => {}
            }
            starts_line = token.kind() == TokenKind::Newline || starts_line && token.kind() == TokenKind::Whitespace;
            tokens += 1;
            if tokens > MAX_PIECE_TOKENS || tables > MAX_TABLES {
                let message = "the file holds more values than the limit for a scene; make the scene smaller";
                return Err(self.error(Place::Text(at as u32), "", message));
            }
        }
        pieces.push(start..self.text.len());
        Ok(pieces)
    }
}

/// Whether the text begins with a header such as `[[body]]`, which does not belong to an earlier item of a list.
fn starts_independent_item(text: &str) -> bool {
    let name = text.strip_prefix("[[start.").or(text.strip_prefix("[["));
    name.is_some_and(|name| name.chars().find(|c| matches!(c, '.' | ']' | '\n')) == Some(']'))
}

/// Adds a later piece to the earlier ones. Fails with an entry that both define.
fn merge<'a>(earlier: &mut Vec<Entry<'a>>, later: Vec<Entry<'a>>) -> Result<(), Entry<'a>> {
    let known: HashMap<_, _> = earlier.iter().enumerate().map(|(index, (key, _))| (key.clone(), index)).collect();
    for (key, Node { place, value }) in later {
        match (known.get(&key).map(|index| &mut earlier[*index].1.value), value) {
            (None, value) => earlier.push((key, Node { place, value })),
            (Some(Value::List(items)), Value::List(more)) => items.extend(more),
            (Some(Value::Table(entries)), Value::Table(more)) => merge(entries, more)?,
            (Some(_), value) => return Err((key, Node { place, value })),
        }
    }
    Ok(())
}

fn convert_table<'a>(table: DeTable<'a>, place: &impl Fn(usize) -> Place) -> Vec<Entry<'a>> {
    let mut entries = Vec::with_capacity(table.len());
    entries.extend(table.into_iter().map(|(key, value)| {
        let node = Node { place: place(key.span().start), ..convert(value, place) };
        (key.into_inner(), node)
    }));
    entries
}

pub(super) fn convert<'a>(value: Spanned<DeValue<'a>>, place: &impl Fn(usize) -> Place) -> Node<'a> {
    let start = value.span().start;
    let number = |digits: &str| Value::Number(digits.parse().unwrap_or(f64::NAN));
    let value = match value.into_inner() {
        DeValue::Integer(integer) => match u64::from_str_radix(integer.as_str(), integer.radix()) {
            Ok(whole) => Value::Whole(whole),
            Err(_) if integer.radix() == 10 => number(integer.as_str()),
            Err(_) => Value::Number(f64::INFINITY),
        },
        DeValue::Float(float) => number(float.as_str()),
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::String(text) => Value::Text(text),
        DeValue::Datetime(_) => Value::Date,
        DeValue::Array(items) => {
            let mut nodes = Vec::with_capacity(items.len());
            nodes.extend(items.into_iter().map(|item| convert(item, place)));
            Value::List(nodes)
        }
        DeValue::Table(table) => Value::Table(convert_table(table, place)),
    };
    Node { place: place(start), value }
}
