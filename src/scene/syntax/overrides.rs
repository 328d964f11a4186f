//! `--set KEY=VALUE`: changes the parsed file before it is checked, so that both obey the same rules.

use std::{borrow::Cow, fmt, str::FromStr};

use super::{
    node::{Entry, MadeBy, Node, Place, Value},
    parser::{MAX_DEPTH, parse_value},
};
use crate::{
    scene::error::{shorten, suggest},
    text::{Text, worded},
};

worded! {
    pub(crate) enum OverrideError {
        NotAnAssignment => t!("override-not-an-assignment"),
        WholeItem => t!("override-whole-item"),
        NoSuchPart { key: String, part: String } => t!("override-no-such-part"),
        UnknownItem { list: String, name: String, remedy: Text } => t!("override-unknown-item"),
    }
}

/// In this table `m` and `M` are two keys.
const EXACT: &str = "parameters";

type Result<T> = std::result::Result<T, OverrideError>;

/// One value to change, such as `body.bob.mass=2`.
#[derive(Clone, Debug)]
pub(crate) struct Override {
    path: Vec<String>,
    value: String,
}

impl FromStr for Override {
    type Err = OverrideError;

    fn from_str(argument: &str) -> Result<Self> {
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
        Err(OverrideError::NotAnAssignment)
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.path.join("."), shorten(&self.value))
    }
}

impl Override {
    /// `lists` are the keys whose items have names.
    pub(super) fn apply<'a>(&'a self, root: &mut Vec<Entry<'a>>, place: Place, lists: &[&str]) -> Result<()> {
        // A shell strips quotes, so whatever is not a TOML value is text.
        let value = parse_value(&self.value, place).unwrap_or(Value::Text(Cow::Borrowed(&self.value)));
        set(root, &self.path, Node { place, value }, lists)
    }
}

fn set<'a>(table: &mut Vec<Entry<'a>>, path: &'a [String], node: Node<'a>, lists: &[&str]) -> Result<()> {
    let [key, rest @ ..] = path else { return Err(OverrideError::WholeItem) };
    // `material.Steel` means the file's `[material.steel]`.
    let alike =
        || table.iter().position(|(known, _)| !lists.contains(&EXACT) && known.to_lowercase() == key.to_lowercase());
    let index = table.iter().position(|(known, _)| known == key).or_else(alike).unwrap_or_else(|| {
        let is_list = lists.contains(&key.as_str()) || rest.first().is_some_and(|item| item.parse::<u32>().is_ok());
        let value = if is_list { Value::List(Vec::new()) } else { Value::Table(Vec::new(), MadeBy::DottedKey) };
        table.push((Cow::Borrowed(key), Node { place: node.place, value }));
        table.len() - 1
    });
    let slot = &mut table[index].1;
    let [item, inner @ ..] = rest else {
        // A parameter keeps the ends of its slider and its unit.
        let is_table = matches!(node.value, Value::Table(..));
        match &mut slot.value {
            Value::Table(entries, _) if lists.contains(&EXACT) && !is_table && !entries.is_empty() => {
                entries.retain(|(key, _)| key != "value");
                entries.push((Cow::Borrowed("value"), node));
            }
            _ => *slot = node,
        }
        return Ok(());
    };
    match &mut slot.value {
        Value::Table(entries, _) => set(entries, rest, node, if key == EXACT { &[EXACT] } else { &[] }),
        Value::List(items) if items.iter().all(|item| matches!(item.value, Value::Table(..))) => {
            let index = find_item(items, key, item)?;
            let Value::Table(entries, _) = &mut items[index].value else { unreachable!("all items are tables") };
            set(entries, inner, node, &[])
        }
        _ => Err(OverrideError::NoSuchPart { key: key.clone(), part: shorten(item) }),
    }
}

/// Finds an item by its name, by its number from 1, or as `body3` if the third body has no name.
fn find_item(items: &[Node], list: &str, wanted: &str) -> Result<usize> {
    let names: Vec<Cow<str>> = (items.iter().zip(1..))
        .map(|(item, number)| item.name().map_or_else(|| format!("{list}{number}").into(), Cow::Borrowed))
        .collect();
    let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|index| *index < items.len());
    (items.iter().position(|item| item.name() == Some(wanted)))
        .or_else(|| names.iter().position(|name| name == wanted))
        .or_else(by_number)
        .ok_or_else(|| {
            let remedy = suggest(wanted, names.iter().map(AsRef::as_ref));
            OverrideError::UnknownItem { list: list.to_owned(), name: shorten(wanted), remedy }
        })
}
