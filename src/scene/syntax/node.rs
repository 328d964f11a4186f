//! The values of a parsed file, which remember where they were written.

use std::borrow::Cow;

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
    Table(Vec<Entry<'a>>, MadeBy),
}

pub(super) type Entry<'a> = (Cow<'a, str>, Node<'a>);

/// What made the table `a`, which decides what may add to it later.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MadeBy {
    /// `[a]` or `[[a]]`
    Header,
    /// `[a.b]`
    InnerHeader,
    /// `a.b = 1`
    DottedKey,
    /// `a = { b = 1 }`
    Braces,
}

impl Node<'_> {
    /// Calls `visit` with each value in it that is no list or table.
    pub(super) fn each_leaf(&self, visit: &mut impl FnMut(&Self)) {
        match &self.value {
            Value::List(items) => items.iter().for_each(|item| item.each_leaf(visit)),
            Value::Table(entries, _) => entries.iter().for_each(|(_, node)| node.each_leaf(visit)),
            _ => visit(self),
        }
    }

    /// The `name` of an item of a list.
    pub(super) fn name(&self) -> Option<&str> {
        let Value::Table(entries, _) = &self.value else { return None };
        entries.iter().find_map(|(key, node)| match &node.value {
            Value::Text(name) if key == "name" => Some(name.as_ref()),
            _ => None,
        })
    }
}
