//! Takes a parsed value for what its key needs, or says why it is not that.

use super::{
    hints::{Hint, value_hint},
    node::{Node, Place, Value},
};
use crate::{
    physics::Parameters,
    scene::{
        error::shorten,
        rules::{self, Rule},
    },
    text::{Text, t, worded},
};

worded! {
    pub(super) enum Wanted {
        Number => t!("wanted-number"),
        NumberWrittenOtherwise { hint: Hint } => t!("wanted-number-written-otherwise"),
        Whole => t!("wanted-whole"),
        Seed => t!("wanted-seed"),
        Flag => t!("wanted-flag"),
        Text => t!("wanted-text"),
        Texts => t!("wanted-texts"),
        Numbers => t!("wanted-numbers"),
        Row { count: usize, example: String } => t!("wanted-row"),
        Rows => t!("wanted-rows"),
        Item => t!("wanted-item"),
        Table { path: String } => t!("wanted-table"),
        Tables { path: String } => t!("wanted-tables"),
    }
}

worded! {
    pub(super) enum Unfit {
        WrongType { found: Text, wanted: Wanted } => t!("value-wrong-type"),
        /// A decimal comma makes two numbers of one.
        LongRow { found: Text, wanted: Wanted } => t!("value-long-row"),
        OutOfRange { value: Text, lowest: Text, highest: Text } => t!("value-out-of-range"),
        Formula { text: String, mistake: Text } => t!("value-formula"),
        UnknownWord { key: String, word: String, remedy: Text } => t!("value-unknown-word"),
    }
}

pub(super) type Checked<T> = Result<T, (Place, Box<Unfit>)>;

/// A text is a formula of the `parameters`.
pub(super) fn number(node: &Node, rule: Rule, parameters: &Parameters) -> Checked<f64> {
    let value = match &node.value {
        Value::Number(value) => *value,
        Value::Whole(value) => *value as f64,
        // `1,000` may be one or a thousand.
        Value::Text(text) if text.contains(',') && text.replace(',', "").trim().parse::<f64>().is_ok() => {
            let hint = value_hint(text);
            return wrong(node, hint.map_or(Wanted::Number, |hint| Wanted::NumberWrittenOtherwise { hint }));
        }
        Value::Text(text) => parameters.value_of(text).or_else(|mistake| {
            // Such as `2 kg`, which was never meant as a formula.
            let is_amount = !text.starts_with(char::is_alphabetic)
                && !text.contains(['+', '*', '/', '^'])
                && !text.starts_with('-');
            match value_hint(text).filter(|_| is_amount) {
                Some(hint) => wrong(node, Wanted::NumberWrittenOtherwise { hint }),
                None => unfit(node, Unfit::Formula { text: shorten(text), mistake: mistake.message }),
            }
        })?,
        _ => return wrong(node, Wanted::Number),
    };
    if rule.allows(value) {
        return Ok(value);
    }
    unfit(node, Unfit::OutOfRange { value: rules::show(value).into(), lowest: rule.lowest(), highest: rule.highest() })
}

pub(super) fn text<'a>(node: &'a Node) -> Checked<&'a str> {
    match &node.value {
        Value::Text(text) => Ok(text),
        _ => wrong(node, Wanted::Text),
    }
}

pub(super) fn list<'a>(node: &'a Node<'a>, wanted: Wanted) -> Checked<&'a [Node<'a>]> {
    match &node.value {
        Value::List(items) => Ok(items),
        _ => wrong(node, wanted),
    }
}

pub(super) fn row<const N: usize>(node: &Node, rule: Rule, parameters: &Parameters) -> Checked<[f64; N]> {
    let wanted = || Wanted::Row { count: N, example: ["1.5"; N].join(", ") };
    let Value::List(items) = &node.value else { return wrong(node, wanted()) };
    if items.len() != N {
        let (found, wanted) = (t!("found-list-of", count = items.len()), wanted());
        let is_long = items.len() > N;
        return unfit(
            node,
            if is_long { Unfit::LongRow { found, wanted } } else { Unfit::WrongType { found, wanted } },
        );
    }
    let mut numbers = [0.0; N];
    for (slot, item) in numbers.iter_mut().zip(items) {
        *slot = number(item, rule, parameters)?;
    }
    Ok(numbers)
}

pub(super) fn wrong<T>(node: &Node, wanted: Wanted) -> Checked<T> {
    let found = match &node.value {
        Value::Number(value) => t!("found-value", value = rules::show(*value)),
        Value::Whole(value) => t!("found-value", value = value.to_string()),
        Value::Flag(flag) => t!("found-value", value = flag.to_string()),
        Value::Text(text) => t!("found-text", text = shorten(text)),
        Value::Date => t!("found-date").into(),
        Value::List(_) => t!("found-list").into(),
        Value::Table(..) => t!("found-table").into(),
    };
    unfit(node, Unfit::WrongType { found, wanted })
}

pub(super) fn unfit<T>(node: &Node, why: Unfit) -> Checked<T> {
    Err((node.place, Box::new(why)))
}
