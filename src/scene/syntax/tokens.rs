//! The words of a TOML text, one at a time. `toml_parser` cuts and decodes them.

use std::borrow::Cow;

use toml_parser::{
    ParseError, Raw, Source, Span,
    decoder::ScalarKind,
    lexer::{Lexer, TokenKind},
};

use super::{
    malformed::{Complaint, Malformed, Parsed},
    node::Value,
};

pub(super) struct Tokens<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    pub(super) next: TokenKind,
    /// The bytes of `next`.
    span: Span,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut tokens = Self { text, lexer: Source::new(text).lex(), next: TokenKind::Eof, span: Span::default() };
        tokens.advance();
        tokens
    }

    /// One part of a key, with the spaces around it.
    pub(super) fn name(&mut self) -> Parsed<Cow<'a, str>> {
        self.take(TokenKind::Whitespace);
        let (mut name, mut error) = (Cow::Borrowed(""), None::<ParseError>);
        self.raw(self.next, self.span).decode_key(&mut name, &mut error);
        if error.is_some() {
            return Err(self.complain(Complaint::BadKey));
        }
        self.advance();
        self.take(TokenKind::Whitespace);
        Ok(name)
    }

    pub(super) fn scalar(&mut self) -> Parsed<Value<'a>> {
        let (kind, is_bare) = (self.next, matches!(self.next, TokenKind::Atom | TokenKind::Dot));
        if !is_bare && kind.encoding().is_none() {
            return Err(self.complain(Complaint::BadValue));
        }
        let mut span = self.advance();
        // The lexer cuts a number at its point, and a date at its space.
        while is_bare && matches!(self.next, TokenKind::Atom | TokenKind::Dot | TokenKind::Whitespace) {
            let (is_space, part) = (self.next == TokenKind::Whitespace, self.advance());
            span = if is_space { span } else { span.append(part) };
        }
        let (mut decoded, mut error) = (Cow::Borrowed(""), None::<ParseError>);
        let scalar = self.raw(kind, span).decode_scalar(&mut decoded, &mut error);
        let number = |digits: &str| Value::Number(digits.parse().unwrap_or(f64::NAN));
        let value = match scalar {
            _ if error.is_some() => None,
            ScalarKind::String => Some(Value::Text(decoded)),
            ScalarKind::Boolean(flag) => Some(Value::Flag(flag)),
            ScalarKind::DateTime => decoded.parse::<toml::value::Datetime>().is_ok().then_some(Value::Date),
            ScalarKind::Float => Some(number(&decoded)),
            ScalarKind::Integer(radix) => Some(match u64::from_str_radix(&decoded, radix.value()) {
                Ok(whole) => Value::Whole(whole),
                Err(_) if radix.value() == 10 => number(&decoded),
                Err(_) => Value::Number(f64::INFINITY),
            }),
        };
        value.ok_or_else(|| {
            let at = error.and_then(|error| error.unexpected()).unwrap_or(span).start();
            Malformed::Syntax(at, if is_bare { Complaint::BadValue } else { Complaint::BadText })
        })
    }

    pub(super) fn end_of_line(&mut self) -> Parsed<()> {
        self.skip_spaces()?;
        let has_ended = matches!(self.next, TokenKind::Newline | TokenKind::Eof);
        if has_ended { Ok(()) } else { Err(self.complain(Complaint::LineGoesOn)) }
    }

    pub(super) fn skip_blank_lines(&mut self) -> Parsed<()> {
        self.skip_spaces()?;
        while self.take(TokenKind::Newline) {
            self.skip_spaces()?;
        }
        Ok(())
    }

    /// Skips a comment too.
    pub(super) fn skip_spaces(&mut self) -> Parsed<()> {
        self.take(TokenKind::Whitespace);
        if self.next == TokenKind::Comment {
            let mut error = None::<ParseError>;
            self.raw(self.next, self.span).decode_comment(&mut error);
            if error.is_some() {
                return Err(self.complain(Complaint::BadComment));
            }
            self.advance();
        }
        Ok(())
    }

    pub(super) fn take(&mut self, kind: TokenKind) -> bool {
        (self.next == kind).then(|| self.advance()).is_some()
    }

    /// Returns the bytes of the token that it leaves behind.
    pub(super) fn advance(&mut self) -> Span {
        let (left, token) = (self.span, self.lexer.next());
        (self.next, self.span) = token.map_or((TokenKind::Eof, left.after()), |token| (token.kind(), token.span()));
        left
    }

    fn raw(&self, kind: TokenKind, span: Span) -> Raw<'a> {
        Raw::new_unchecked(&self.text[span.start()..span.end()], kind.encoding(), span)
    }

    /// The byte at which the next token starts.
    pub(super) fn at(&self) -> usize {
        self.span.start()
    }

    pub(super) fn complain(&self, complaint: Complaint) -> Malformed {
        Malformed::Syntax(self.span.start(), complaint)
    }
}
