//! A comma between digits may be a decimal comma, or may part the values of a function.
//!
//! Where only one reading gives the function the right number of values, that one holds: `sqrt(1,5)`, `max(0,5*t)`,
//! `atan2(y,0,5)`. For `min` and `max` the spelling can decide too: `max(1,2,3)` has three values, while `max(t, 0,5)`
//! and `max(0,v-0,5*t)` have two. Anything else is a mistake.

use super::functions::{Function, MINUS_SIGNS, OPERATORS};

/// What has been seen of the commas directly inside one pair of brackets.
#[derive(Default)]
pub(super) struct Commas {
    /// The brackets belong to a function of several values.
    has_several_values: bool,
    /// They are a list such as `max(1,2,3)`, where every comma parts values.
    is_tight_list: bool,
    separators: usize,
    /// A space follows the last comma that parted values.
    is_spaced: bool,
    /// The byte of the first comma between digits that was taken to part values.
    doubtful_separator: Option<usize>,
    /// The byte of the first that was taken for a decimal comma, though it might part values.
    doubtful_decimal: Option<usize>,
}

impl Commas {
    /// `rest` is the text after the opening bracket.
    pub(super) fn new(function: Option<Function>, rest: &str) -> Self {
        let inside = rest.split(')').next().unwrap_or_default().trim();
        let is_number =
            |value: &str| value.replace(|sign: char| MINUS_SIGNS.contains(sign), "-").parse::<f64>().is_ok();
        let is_tight = inside.split(',').all(is_number);
        Self {
            has_several_values: matches!(function, Some(Function::Two(_) | Function::Many(_))),
            is_tight_list: is_tight && matches!(function, Some(Function::Many(_))),
            ..Self::default()
        }
    }

    /// Decides about the comma at byte `at` of the text, which stands between digits: whether it is a decimal comma.
    pub(super) fn take_for_decimal(&mut self, text: &str, at: usize) -> bool {
        let is_decimal = !self.is_tight_list && (!self.has_several_values || self.separators > 0);
        if !is_decimal {
            self.doubtful_separator.get_or_insert(at);
        } else if could_part_values(text, at) {
            self.doubtful_decimal.get_or_insert(at);
        }
        is_decimal
    }

    /// Notes a comma that parts values, and the text after it.
    pub(super) fn separate(&mut self, rest: &str) {
        self.separators += 1;
        self.is_spaced = rest.starts_with(char::is_whitespace);
    }

    pub(super) fn values(&self) -> usize {
        self.separators + 1
    }

    /// The byte of a comma that could as well have been read the other way.
    pub(super) fn ambiguous(&self, function: Function) -> Option<usize> {
        let has_more_commas = self.separators > 1 || self.doubtful_decimal.is_some();
        let spaces_decide = self.separators == 1 && self.is_spaced;
        let decimal = self.doubtful_decimal.filter(|_| matches!(function, Function::Many(_)) && !spaces_decide);
        self.doubtful_separator.filter(|_| has_more_commas && !self.is_tight_list).or(decimal)
    }
}

/// Nobody ends a value with `-0` or `*0`, or begins one with `05`.
fn could_part_values(text: &str, comma: usize) -> bool {
    let before_zero = text[..comma].strip_suffix('0').and_then(|before| before.trim_end().chars().last());
    let follows_idle_zero =
        before_zero.is_some_and(|sign| sign == '^' || OPERATORS.iter().any(|(signs, _)| signs.contains(sign)));
    !follows_idle_zero && !matches!(text.as_bytes()[comma + 1..], [b'0', b'0'..=b'9', ..])
}
