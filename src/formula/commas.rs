//! A comma between digits may be a decimal comma, or may part the values of a function.
//!
//! Where only one reading gives the function the right number of values, that one holds: `sqrt(1,5)`, `max(0,5*t)`,
//! `atan2(y,0,5)`. For `min` and `max` the spaces can decide too: `max(1,2,3)` has three values, and `max(t, 0,5)`
//! has two. Anything else is a mistake.

use super::functions::Function;

/// What has been seen of the commas directly inside one pair of brackets.
#[derive(Default)]
pub(super) struct Commas {
    /// The brackets belong to a function of several values.
    has_several_values: bool,
    /// They hold nothing but numbers.
    has_only_numbers: bool,
    /// They are a list such as `max(1,2,3)`, where every comma parts values.
    is_tight_list: bool,
    separators: usize,
    /// A space follows the last comma that parted values.
    is_spaced: bool,
    /// The byte of the first comma between digits that was taken to part values.
    doubtful_separator: Option<usize>,
    /// The byte of the first that was taken for a decimal comma.
    decimal: Option<usize>,
}

impl Commas {
    /// `rest` is the text after the opening bracket.
    pub(super) fn new(function: Option<Function>, rest: &str) -> Self {
        let inside = rest.split(')').next().unwrap_or_default().trim();
        let is_numeric = |sign: char| sign.is_ascii_digit() || sign.is_whitespace() || ".,+-−".contains(sign);
        let has_only_numbers = inside.chars().all(is_numeric);
        let is_tight = has_only_numbers && !inside.contains(char::is_whitespace);
        Self {
            has_several_values: matches!(function, Some(Function::Two(_) | Function::Many(_))),
            has_only_numbers,
            is_tight_list: is_tight && matches!(function, Some(Function::Many(_))),
            ..Self::default()
        }
    }

    /// Decides about the comma at byte `at`, which stands between digits: whether it is a decimal comma.
    pub(super) fn take_for_decimal(&mut self, at: usize) -> bool {
        let is_decimal = !self.is_tight_list && (!self.has_several_values || self.separators > 0);
        if is_decimal { &mut self.decimal } else { &mut self.doubtful_separator }.get_or_insert(at);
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
        let has_more_commas = self.separators > 1 || self.decimal.is_some();
        let spaces_decide = self.separators == 1 && self.is_spaced && !self.has_only_numbers;
        let decimal = self.decimal.filter(|_| matches!(function, Function::Many(_)) && !spaces_decide);
        self.doubtful_separator.filter(|_| has_more_commas && !self.is_tight_list).or(decimal)
    }
}
