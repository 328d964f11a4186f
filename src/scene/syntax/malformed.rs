//! Why a text is not TOML, or is more than any scene needs.

use crate::text::worded;

worded! {
    pub(super) enum Complaint {
        GivenTwice => t!("syntax-given-twice"),
        BadKey => t!("syntax-bad-key"),
        KeyWithoutValue => t!("syntax-key-without-value"),
        BadValue => t!("syntax-bad-value"),
        BadText => t!("syntax-bad-text"),
        BadComment => t!("syntax-bad-comment"),
        UnclosedHeader => t!("syntax-unclosed-header"),
        UnclosedList => t!("syntax-unclosed-list"),
        UnclosedBraces => t!("syntax-unclosed-braces"),
        LineGoesOn => t!("syntax-line-goes-on"),
    }
}

worded! {
    pub(super) enum Excess {
        Values => t!("syntax-too-many-values"),
        Items { limit: usize } => t!("syntax-too-many-items"),
        Keys { limit: usize } => t!("syntax-too-many-keys"),
        Depth { limit: usize } => t!("syntax-too-deep"),
    }
}

/// Each with the byte at which it was noticed.
#[derive(Debug, PartialEq)]
pub(super) enum Malformed {
    Syntax(usize, Complaint),
    TooLarge(usize, Excess),
}

pub(super) type Parsed<T> = Result<T, Malformed>;
