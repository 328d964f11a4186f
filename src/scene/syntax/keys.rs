//! Puts values into tables and lists by TOML's rule that nothing is defined twice.

use std::borrow::Cow;

use super::{
    malformed::{Complaint, Excess, Malformed, Parsed},
    node::{Entry, MadeBy, Node, Place, Value},
};

/// The most items in a list. A scene's longest holds the 524,288 triangles of a cloth.
const MAX_ITEMS: usize = 600_000;
/// The most keys in a table, which is searched key by key. A scene's largest holds 1,000 materials.
const MAX_KEYS: usize = 2000;

/// Such as `material.ice.density`.
pub(super) struct DottedKey<'a> {
    /// The byte at which it starts.
    pub(super) at: usize,
    pub(super) place: Place,
    pub(super) parents: Vec<Cow<'a, str>>,
    pub(super) name: Cow<'a, str>,
}

type Entries<'a> = Vec<Entry<'a>>;

impl<'a> DottedKey<'a> {
    /// `key = value`
    pub(super) fn assign(&self, table: &mut Entries<'a>, value: Value<'a>) -> Parsed<()> {
        let parent = self.parent_in(table, MadeBy::DottedKey)?;
        let count = parent.len();
        self.find_or_add(parent, self.name.clone(), value)?;
        if parent.len() > count { Ok(()) } else { Err(self.given_twice()) }
    }

    /// `[key]`
    pub(super) fn open_table<'t>(&self, root: &'t mut Entries<'a>) -> Parsed<&'t mut Entries<'a>> {
        let parent = self.parent_in(root, MadeBy::InnerHeader)?;
        let node = self.find_or_add(parent, self.name.clone(), Value::Table(Vec::new(), MadeBy::InnerHeader))?;
        let Value::Table(entries, made_by @ MadeBy::InnerHeader) = &mut node.value else {
            return Err(self.given_twice());
        };
        (*made_by, node.place) = (MadeBy::Header, self.place);
        Ok(entries)
    }

    /// `[[key]]`
    pub(super) fn open_item<'t>(&self, root: &'t mut Entries<'a>) -> Parsed<&'t mut Entries<'a>> {
        let parent = self.parent_in(root, MadeBy::InnerHeader)?;
        let is_new = parent.iter().all(|(name, _)| *name != self.name);
        let Value::List(items) = &mut self.find_or_add(parent, self.name.clone(), Value::List(Vec::new()))?.value
        else {
            return Err(self.given_twice());
        };
        if is_new || last_opened(items).is_some() {
            push(items, Node { place: self.place, value: Value::Table(Vec::new(), MadeBy::Header) }, self.at)?;
        }
        last_opened(items).ok_or_else(|| self.given_twice())
    }

    /// The table that holds the key. Those on the way are made as needed.
    fn parent_in<'t>(&self, mut table: &'t mut Entries<'a>, maker: MadeBy) -> Parsed<&'t mut Entries<'a>> {
        let is_header = maker == MadeBy::InnerHeader;
        for name in &self.parents {
            table = match &mut self.find_or_add(table, name.clone(), Value::Table(Vec::new(), maker))?.value {
                Value::Table(_, MadeBy::Braces) => None,
                Value::Table(_, MadeBy::Header) if !is_header => None,
                Value::Table(entries, made_by) => {
                    if !is_header {
                        *made_by = MadeBy::DottedKey;
                    }
                    Some(entries)
                }
                Value::List(items) if is_header => last_opened(items),
                _ => None,
            }
            .ok_or_else(|| self.given_twice())?;
        }
        Ok(table)
    }

    fn find_or_add<'t>(
        &self,
        table: &'t mut Entries<'a>,
        name: Cow<'a, str>,
        value: Value<'a>,
    ) -> Parsed<&'t mut Node<'a>> {
        let index = table.iter().position(|(known, _)| *known == name).unwrap_or(table.len());
        if index == MAX_KEYS {
            return Err(Malformed::TooLarge(self.at, Excess::Keys { limit: MAX_KEYS }));
        }
        if index == table.len() {
            table.push((name, Node { place: self.place, value }));
        }
        Ok(&mut table[index].1)
    }

    fn given_twice(&self) -> Malformed {
        Malformed::Syntax(self.at, Complaint::GivenTwice)
    }
}

/// Adds the item that was written at the byte `at`.
pub(super) fn push<'a>(items: &mut Vec<Node<'a>>, item: Node<'a>, at: usize) -> Parsed<()> {
    if items.len() == MAX_ITEMS {
        return Err(Malformed::TooLarge(at, Excess::Items { limit: MAX_ITEMS }));
    }
    items.push(item);
    Ok(())
}

/// The last table of a list that `[[headers]]` made. A list in square brackets is closed for good.
fn last_opened<'t, 'a>(items: &'t mut [Node<'a>]) -> Option<&'t mut Entries<'a>> {
    match &mut items.last_mut()?.value {
        Value::Table(entries, MadeBy::Header) => Some(entries),
        _ => None,
    }
}
