//! What can be wrong with a formula.

use std::ops::Range;

use crate::text::{Text, worded};

/// What is wrong with a formula, and where.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mistake {
    /// Bytes of the formula's text. Empty where something is missing.
    pub(crate) span: Range<usize>,
    pub(crate) message: Text,
}

impl Mistake {
    pub(crate) fn new(span: Range<usize>, message: impl Into<Text>) -> Self {
        Self { span, message: message.into() }
    }

    /// The message, the formula, and a line of carets under the mistake.
    pub(crate) fn pointing_into(&self, text: &str) -> Text {
        let indent = " ".repeat(text[..self.span.start].chars().count());
        let carets = "^".repeat(text[self.span.clone()].chars().count().max(1));
        Text::Joined(vec![self.message.clone(), text.into(), (indent + &carets).into()], "\n")
    }
}

worded! {
    pub(super) enum Reason {
        TooLong { limit: usize } => t!("formula-too-long"),
        TooDeep { limit: usize } => t!("formula-too-deep"),
        NotADefinition => t!("formula-not-a-definition"),
        DefinedTwice { name: String } => t!("formula-defined-twice"),
        Circular { name: String } => t!("formula-circular"),
        NoTime => t!("formula-no-time"),
        UnknownName { name: String } => t!("formula-unknown-name"),
        MisspeltName { name: String, nearest: String } => t!("formula-misspelt-name"),
        NameOfProduct { name: String, product: String } => t!("formula-name-of-product"),
        UnknownFunction { name: String } => t!("formula-unknown-function"),
        MisspeltFunction { name: String, nearest: String } => t!("formula-misspelt-function"),
        WhichLogarithm => t!("formula-which-logarithm"),
        NeedsBrackets { name: String } => t!("formula-needs-brackets"),
        TakesOneValue => t!("formula-takes-one-value"),
        TakesTwoValues => t!("formula-takes-two-values"),
        TakesManyValues => t!("formula-takes-many-values"),
        AmbiguousComma => t!("formula-ambiguous-comma"),
        StrayComma => t!("formula-stray-comma"),
        NeverClosed => t!("formula-never-closed"),
        NeverOpened => t!("formula-never-opened"),
        MissingOperand => t!("formula-missing-operand"),
        NotAnOperand { sign: char } => t!("formula-not-an-operand"),
        NotANumber => t!("formula-not-a-number"),
        MissingOperator => t!("formula-missing-operator"),
        PowerOfPower => t!("formula-power-of-power"),
        ChainedComparison => t!("formula-chained-comparison"),
        OrEqual => t!("formula-or-equal"),
        Equation => t!("formula-equation"),
        UnknownSign { sign: char } => t!("formula-unknown-sign"),
    }
}
