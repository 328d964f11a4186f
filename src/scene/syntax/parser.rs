//! TOML's grammar.
//!
//! The parsers of `toml_parser` and `toml` first collect every token, which takes up to 100 bytes of memory
//! for each byte of text. This one keeps a single token and stops at the first mistake.

use toml_parser::lexer::TokenKind;

use super::{
    keys::{self, DottedKey},
    malformed::{Complaint, Excess, Malformed, Parsed},
    node::{Entry, MadeBy, Node, Place, Value},
    tokens::Tokens,
};

/// The most brackets around a value, and the most parts of a key.
pub(super) const MAX_DEPTH: usize = 16;
/// The most values in a file. The most bodies, all polygons with the most corners, have four fifths of it.
const MAX_VALUES: usize = 50_000_000;

/// The text ends its lines with `\n` and is shorter than 4 GB.
pub(super) fn parse_file(text: &str) -> Parsed<Vec<Entry<'_>>> {
    let (mut parser, mut root) = (Parser::new(text, None), Vec::new());
    parser.lines(&mut root)?;
    while parser.tokens.take(TokenKind::LeftSquareBracket) {
        let table = parser.header(&mut root)?;
        parser.lines(table)?;
    }
    Ok(root)
}

/// A text that is one value and nothing else. All its parts get this place.
pub(super) fn parse_value(text: &str, place: Place) -> Option<Value<'_>> {
    let mut parser = Parser::new(text, Some(place));
    parser.value(0).ok().filter(|_| parser.tokens.next == TokenKind::Eof)
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    fixed_place: Option<Place>,
    values: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, fixed_place: Option<Place>) -> Self {
        Self { tokens: Tokens::new(text), fixed_place, values: 0 }
    }

    /// The rest of `[key]` or `[[key]]`. Returns the table that it opens.
    fn header<'t>(&mut self, root: &'t mut Vec<Entry<'a>>) -> Parsed<&'t mut Vec<Entry<'a>>> {
        let is_item = self.tokens.take(TokenKind::LeftSquareBracket);
        let key = self.key()?;
        if !self.tokens.take(TokenKind::RightSquareBracket)
            || is_item && !self.tokens.take(TokenKind::RightSquareBracket)
        {
            return Err(self.tokens.complain(Complaint::UnclosedHeader));
        }
        self.tokens.end_of_line()?;
        if is_item { key.open_item(root) } else { key.open_table(root) }
    }

    /// The lines up to the next header.
    fn lines(&mut self, table: &mut Vec<Entry<'a>>) -> Parsed<()> {
        self.tokens.skip_blank_lines()?;
        while !matches!(self.tokens.next, TokenKind::LeftSquareBracket | TokenKind::Eof) {
            self.assignment(table, 0)?;
            self.tokens.end_of_line()?;
            self.tokens.skip_blank_lines()?;
        }
        table.shrink_to_fit();
        Ok(())
    }

    /// `key = value`, which may take several lines if it is inside braces.
    fn assignment(&mut self, table: &mut Vec<Entry<'a>>, depth: usize) -> Parsed<()> {
        let skip_blanks = if depth > 0 { Tokens::skip_blank_lines } else { Tokens::skip_spaces };
        let key = self.key()?;
        skip_blanks(&mut self.tokens)?;
        if !self.tokens.take(TokenKind::Equals) {
            return Err(Malformed::Syntax(key.at, Complaint::KeyWithoutValue));
        }
        skip_blanks(&mut self.tokens)?;
        key.assign(table, self.value(depth)?)
    }

    fn key(&mut self) -> Parsed<DottedKey<'a>> {
        let (at, place) = (self.tokens.at(), self.place());
        let mut key = DottedKey { at, place, parents: Vec::new(), name: self.tokens.name()? };
        while self.tokens.take(TokenKind::Dot) {
            key.parents.push(std::mem::replace(&mut key.name, self.tokens.name()?));
            if key.parents.len() == MAX_DEPTH {
                return Err(Malformed::TooLarge(at, Excess::Depth { limit: MAX_DEPTH }));
            }
        }
        self.count(key.parents.len() + 1)?;
        Ok(key)
    }

    fn value(&mut self, depth: usize) -> Parsed<Value<'a>> {
        match self.tokens.next {
            _ if depth > MAX_DEPTH => Err(Malformed::TooLarge(self.tokens.at(), Excess::Depth { limit: MAX_DEPTH })),
            TokenKind::LeftSquareBracket => {
                let mut items = Vec::new();
                self.series(TokenKind::RightSquareBracket, Complaint::UnclosedList, |parser| {
                    let (at, place) = (parser.tokens.at(), parser.place());
                    parser.count(1)?;
                    keys::push(&mut items, Node { place, value: parser.value(depth + 1)? }, at)
                })?;
                items.shrink_to_fit();
                Ok(Value::List(items))
            }
            TokenKind::LeftCurlyBracket => {
                let mut entries = Vec::new();
                let entry = |parser: &mut Self| parser.assignment(&mut entries, depth + 1);
                self.series(TokenKind::RightCurlyBracket, Complaint::UnclosedBraces, entry)?;
                entries.shrink_to_fit();
                Ok(Value::Table(entries, MadeBy::Braces))
            }
            _ => self.tokens.scalar(),
        }
    }

    /// An opening bracket, items with commas between them and perhaps after them, and the `closing` bracket.
    fn series(
        &mut self,
        closing: TokenKind,
        unclosed: Complaint,
        mut item: impl FnMut(&mut Self) -> Parsed<()>,
    ) -> Parsed<()> {
        let (mut last_end, mut may_go_on) = (self.tokens.advance().end(), true);
        loop {
            self.tokens.skip_blank_lines()?;
            if self.tokens.take(closing) {
                return Ok(());
            } else if !may_go_on || self.tokens.next == TokenKind::Eof {
                return Err(Malformed::Syntax(last_end, unclosed));
            }
            item(self)?;
            last_end = self.tokens.at();
            self.tokens.skip_blank_lines()?;
            may_go_on = self.tokens.take(TokenKind::Comma);
        }
    }

    /// Counts values that are about to be made.
    fn count(&mut self, values: usize) -> Parsed<()> {
        self.values += values;
        if self.values > MAX_VALUES { Err(Malformed::TooLarge(self.tokens.at(), Excess::Values)) } else { Ok(()) }
    }

    fn place(&self) -> Place {
        self.fixed_place.unwrap_or(Place::Text(self.tokens.at() as u32))
    }
}
