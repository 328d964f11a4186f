//! `--set KEY=VALUE`: changes the parsed file before it is checked, so that both obey the same rules.

use std::{borrow::Cow, fmt, str::FromStr};

use toml::de::DeValue;

use super::document::{Document, Entry, Node, Place, Value, convert};
use crate::scene::{
    SceneError,
    error::{shorten, suggest},
};

/// The most parts that a key may have.
const MAX_DEPTH: usize = 16;

/// One value to change, such as `body.bob.mass=2`.
#[derive(Clone, Debug)]
pub(crate) struct Override {
    path: Vec<String>,
    value: String,
}

impl FromStr for Override {
    type Err = String;

    fn from_str(argument: &str) -> Result<Self, String> {
        let (mut path, mut part, mut quote) = (Vec::new(), String::new(), None);
        for (at, character) in argument.char_indices() {
            match (character, quote) {
                ('"' | '\'', None) if part.is_empty() => quote = Some(character),
                (_, Some(opening)) if character == opening => quote = None,
                ('.' | '=', None) if part.trim().is_empty() || path.len() == MAX_DEPTH => break,
                ('.' | '=', None) => {
                    path.push(std::mem::take(&mut part).trim().to_owned());
                    if character == '=' {
                        return Ok(Self { path, value: argument[at + 1..].trim().to_owned() });
                    }
                }
                _ => part.push(character),
            }
        }
        Err("write KEY=VALUE, such as body.bob.mass=2 or world.gravity=[0,-1.62]".to_owned())
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.path.join("."), shorten(&self.value))
    }
}

impl<'a> Document<'a> {
    /// Applies the overrides in order. `lists` are the keys whose items have names.
    pub(in crate::scene) fn apply(&mut self, overrides: &'a [Override], lists: &[&str]) -> Result<(), SceneError> {
        self.overrides = overrides;
        for (index, change) in overrides.iter().enumerate() {
            let place = Place::Override(index as u32);
            // A shell strips quotes, so whatever is not a TOML value is text.
            let node = match DeValue::parse(&change.value) {
                Ok(value) => convert(value, &|_| place),
                Err(_) => Node { place, value: Value::Text(Cow::Borrowed(&change.value)) },
            };
            set(&mut self.root, &change.path, node, lists).map_err(|message| self.error(place, "", message))?;
        }
        Ok(())
    }

    /// Replaces everything but the keys in `kept` by the contents of the table `key`, if there is one.
    pub(in crate::scene) fn promote(&mut self, key: &str, kept: &[&str]) {
        let Some((_, Node { value: Value::Table(inner), .. })) = self.root.iter_mut().find(|entry| entry.0 == key)
        else {
            return;
        };
        let inner = std::mem::take(inner);
        self.root.retain(|(key, _)| kept.contains(&key.as_ref()));
        self.root.extend(inner);
    }
}

fn set<'a>(table: &mut Vec<Entry<'a>>, path: &'a [String], node: Node<'a>, lists: &[&str]) -> Result<(), String> {
    let [key, rest @ ..] = path else { return Err("name a key of this item, not the item itself".to_owned()) };
    // `material.Steel` means the file's `[material.steel]`.
    let index = table.iter().position(|(known, _)| known.to_lowercase() == key.to_lowercase()).unwrap_or_else(|| {
        let is_list = lists.contains(&key.as_str()) || rest.first().is_some_and(|item| item.parse::<u32>().is_ok());
        let value = if is_list { Value::List(Vec::new()) } else { Value::Table(Vec::new()) };
        table.push((Cow::Borrowed(key), Node { place: node.place, value }));
        table.len() - 1
    });
    let slot = &mut table[index].1;
    let [item, inner @ ..] = rest else {
        *slot = node;
        return Ok(());
    };
    match &mut slot.value {
        Value::Table(entries) => set(entries, rest, node, &[]),
        Value::List(items) if items.iter().all(|item| matches!(item.value, Value::Table(_))) => {
            let index = find_item(items, key, item)?;
            let Value::Table(entries) = &mut items[index].value else { unreachable!("all items are tables") };
            set(entries, inner, node, &[])
        }
        _ => Err(format!("`{key}` has no part `{}`; set the whole of `{key}`", shorten(item))),
    }
}

/// Finds an item by its name, by its number from 1, or as `body3` if the third body has no name.
fn find_item(items: &[Node], list: &str, wanted: &str) -> Result<usize, String> {
    let names: Vec<Cow<str>> = (items.iter().zip(1..))
        .map(|(item, number)| name_of(item).map_or_else(|| format!("{list}{number}").into(), Cow::Borrowed))
        .collect();
    let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|index| *index < items.len());
    (items.iter().position(|item| name_of(item) == Some(wanted)))
        .or_else(|| names.iter().position(|name| name == wanted))
        .or_else(by_number)
        .ok_or_else(|| {
            format!("unknown {list} `{}`; {}", shorten(wanted), suggest(wanted, names.iter().map(AsRef::as_ref)))
        })
}

pub(super) fn name_of<'a>(item: &'a Node) -> Option<&'a str> {
    let Value::Table(entries) = &item.value else { return None };
    entries.iter().find_map(|(key, node)| match &node.value {
        Value::Text(name) if key == "name" => Some(name.as_ref()),
        _ => None,
    })
}
