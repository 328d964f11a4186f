//! Typed, checked access to a table of a parsed file.

use bevy::math::{DVec2, DVec3};

use super::{
    document::{Document, Entry, Node, Place, Value},
    hints::{DECIMAL_COMMA, value_hint},
    overrides::name_of,
};
use crate::{
    scene::{
        Result, SceneError,
        error::{shorten, suggest},
        rules::{self, Rule},
    },
    text::Text,
};

/// One table of a scene file. A getter gives `None` for an absent key and an error for a wrong value.
pub(crate) struct Table<'a> {
    document: &'a Document<'a>,
    /// How messages name it: `body.bob`.
    path: String,
    place: Place,
    entries: &'a [Entry<'a>],
}

impl<'a> Table<'a> {
    pub(super) fn new(document: &'a Document<'a>, path: String, place: Place, entries: &'a [Entry<'a>]) -> Self {
        Self { document, path, place, entries }
    }

    /// An error on the line of `key`, or on the table's header if the key is absent.
    pub(crate) fn error(&self, key: &str, message: impl Into<Text>) -> SceneError {
        self.error_at(self.get(key).map_or(self.place, |node| node.place), key, message)
    }

    /// The error for a required key that is absent; `example` is a value for it.
    pub(crate) fn missing(&self, key: &str, example: &str) -> SceneError {
        self.error(key, format!("this key is missing; add a line such as `{key} = {example}`"))
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// Whether the file does not have this table, and `--set` made it.
    pub(crate) fn is_made_by_override(&self) -> bool {
        matches!(self.place, Place::Override(_))
    }

    /// Refuses any other key, and suggests the nearest of these.
    pub(crate) fn allow(&self, keys: &[&str]) -> Result<()> {
        match self.entries.iter().find(|(key, _)| !keys.contains(&key.as_ref())) {
            Some((key, _)) => Err(self.error(key, format!("unknown key; {}", suggest(key, keys.iter().copied())))),
            None => Ok(()),
        }
    }

    /// Which of some keys that exclude each other is given. One from `--set` replaces the file's.
    pub(crate) fn one_of<'k>(&self, keys: &[&'k str]) -> Result<Option<&'k str>> {
        let given = || keys.iter().filter_map(|key| Some((self.get(key)?.place, *key)));
        match (given().min(), given().max()) {
            (Some((_, first)), Some((Place::Text(_), last))) if first != last => {
                Err(self.error(last, format!("`{first}` is given too; keep only one of: {}", keys.join(", "))))
            }
            (_, last) => Ok(last.map(|(_, key)| key)),
        }
    }

    pub(crate) fn number(&self, key: &str, rule: Rule) -> Result<Option<f64>> {
        self.read(key, |node| number(node, rule))
    }

    /// An angle in radians, from `key` or from `key_deg`.
    pub(crate) fn angle(&self, key: &str) -> Result<Option<f64>> {
        match self.one_of(&[key, &format!("{key}_deg")])? {
            Some(given) if given != key => Ok(self.number(given, rules::DEGREES)?.map(f64::to_radians)),
            _ => self.number(key, rules::ANGLE),
        }
    }

    /// A whole number.
    pub(crate) fn count(&self, key: &str, rule: Rule) -> Result<Option<u32>> {
        self.read(key, |node| match number(node, rule)? {
            value if value.fract() == 0.0 => Ok(value as u32),
            _ => Err(wrong(node, "a whole number")),
        })
    }

    /// Any whole number of 64 bits.
    pub(crate) fn seed(&self, key: &str) -> Result<Option<u64>> {
        self.read(key, |node| match node.value {
            Value::Whole(seed) => Ok(seed),
            Value::Number(seed) if (seed as u64) as f64 == seed => Ok(seed as u64),
            _ => Err(wrong(node, "a whole number that is not negative")),
        })
    }

    pub(crate) fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.read(key, |node| match node.value {
            Value::Flag(flag) => Ok(flag),
            _ => Err(wrong(node, "true or false, in lower case and without quotes")),
        })
    }

    pub(crate) fn text(&self, key: &str) -> Result<Option<&'a str>> {
        self.read(key, text)
    }

    pub(crate) fn texts(&self, key: &str) -> Result<Option<Vec<&'a str>>> {
        self.read(key, |node| list(node, "a list of texts, such as [\"a\", \"b\"]")?.iter().map(text).collect())
    }

    /// The value that goes with one of some words, in any letter case.
    pub(crate) fn choice<T: Copy>(&self, key: &str, options: &[(&str, T)]) -> Result<Option<T>> {
        self.read(key, |node| {
            let word = text(node)?;
            let found = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
            found.map(|(_, value)| *value).ok_or_else(|| {
                let remedy = suggest(word, options.iter().map(|(name, _)| *name));
                (node.place, format!("unknown {key} `{}`; {remedy}", shorten(word)))
            })
        })
    }

    pub(crate) fn vec2(&self, key: &str, rule: Rule) -> Result<Option<DVec2>> {
        self.read(key, |node| row(node, rule).map(DVec2::from_array))
    }

    pub(crate) fn vec3(&self, key: &str, rule: Rule) -> Result<Option<DVec3>> {
        self.read(key, |node| row(node, rule).map(DVec3::from_array))
    }

    /// A list of numbers of any length.
    pub(crate) fn numbers(&self, key: &str, rule: Rule) -> Result<Option<Vec<f64>>> {
        self.read(key, |node| list(node, "a list, such as [1, 2]")?.iter().map(|item| number(item, rule)).collect())
    }

    /// A list of lists of `N` numbers each, such as points.
    pub(crate) fn rows<const N: usize>(&self, key: &str, rule: Rule) -> Result<Option<Vec<[f64; N]>>> {
        self.read(key, |node| list(node, "a list of lists: [[…], […]]")?.iter().map(|item| row(item, rule)).collect())
    }

    /// The table `[key]`, which may hold only `keys`. An absent one reads as empty.
    pub(crate) fn table(&self, key: &str, keys: &[&str]) -> Result<Table<'a>> {
        let table = self.unchecked_table(key)?;
        table.allow(keys)?;
        Ok(table)
    }

    /// The tables `[[key]]`, which may hold only `keys`.
    pub(crate) fn tables(&self, key: &str, keys: &[&str], limit: usize) -> Result<Vec<Table<'a>>> {
        let path = self.path_to(key);
        let items = self.read(key, |node| list(node, &format!("a list of tables: start each one with [[{path}]]")))?;
        let items = items.unwrap_or_default();
        if let Some(extra) = items.get(limit) {
            let message = format!("there are {} of these, and the limit is {limit}; remove some", items.len());
            return Err(self.error_at(extra.place, key, message));
        }
        let label = |item, number: usize| name_of(item).map_or_else(|| number.to_string(), shorten);
        (items.iter().zip(1..))
            .map(|(item, number)| self.child(format!("{path}.{}", label(item, number)), item, keys))
            .collect()
    }

    /// The tables `[key.NAME]` with their names; each may hold only `keys`.
    pub(crate) fn named_tables(&self, key: &str, keys: &[&str]) -> Result<Vec<(&'a str, Table<'a>)>> {
        let parent = self.unchecked_table(key)?;
        if let Some((stray, _)) = parent.entries.iter().find(|(_, node)| !matches!(node.value, Value::Table(_))) {
            return Err(parent.error(stray, format!("this belongs to one {key}; name it, as in [{key}.NAME]")));
        }
        let named = |(name, node): &'a Entry<'a>| Ok((name.as_ref(), parent.child(parent.path_to(name), node, keys)?));
        parent.entries.iter().map(named).collect()
    }

    /// An error about the table as a whole.
    pub(crate) fn header_error(&self, message: impl Into<Text>) -> SceneError {
        self.document.error(self.place, self.path.clone(), message)
    }

    fn unchecked_table(&self, key: &str) -> Result<Table<'a>> {
        let path = self.path_to(key);
        match self.get(key) {
            None => Ok(Table::new(self.document, path, self.place, &[])),
            Some(Node { place, value: Value::Table(entries) }) => Ok(Table::new(self.document, path, *place, entries)),
            Some(node) => Err(self.error(key, wrong(node, &format!("a table: start it with [{path}]")).1)),
        }
    }

    fn child(&self, path: String, node: &'a Node<'a>, keys: &[&str]) -> Result<Table<'a>> {
        let Value::Table(entries) = &node.value else {
            return Err(self.document.error(node.place, path, wrong(node, "a table").1));
        };
        let table = Table::new(self.document, path, node.place, entries);
        table.allow(keys)?;
        Ok(table)
    }

    fn get(&self, key: &str) -> Option<&'a Node<'a>> {
        self.entries.iter().find(|(known, _)| known == key).map(|(_, node)| node)
    }

    fn read<T>(&self, key: &str, convert: impl FnOnce(&'a Node<'a>) -> Checked<T>) -> Result<Option<T>> {
        self.get(key).map(convert).transpose().map_err(|(place, message)| self.error_at(place, key, message))
    }

    fn error_at(&self, place: Place, key: &str, message: impl Into<Text>) -> SceneError {
        self.document.error(place, self.path_to(key), message)
    }

    fn path_to(&self, key: &str) -> String {
        if self.path.is_empty() { shorten(key) } else { format!("{}.{}", self.path, shorten(key)) }
    }
}

type Checked<T> = std::result::Result<T, (Place, String)>;

fn number(node: &Node, rule: Rule) -> Checked<f64> {
    let value = match &node.value {
        Value::Number(value) => *value,
        Value::Whole(value) => *value as f64,
        Value::Text(text) if !text.starts_with(char::is_alphabetic) => {
            let is_quoted_number = matches!(node.place, Place::Text(_)) && text.trim().parse::<f64>().is_ok();
            let hint = if is_quoted_number { Some("remove the quotes".to_owned()) } else { value_hint(text) };
            return Err(wrong(node, &hint.map_or("a number".to_owned(), |hint| format!("a number; {hint}"))));
        }
        _ => return Err(wrong(node, "a number")),
    };
    rule.check(value).map_err(|remedy| (node.place, format!("{} is not allowed; it {remedy}", rules::show(value))))
}

fn text<'a>(node: &'a Node) -> Checked<&'a str> {
    match &node.value {
        Value::Text(text) => Ok(text),
        _ => Err(wrong(node, "text in quotes")),
    }
}

fn list<'a>(node: &'a Node<'a>, wanted: &str) -> Checked<&'a [Node<'a>]> {
    match &node.value {
        Value::List(items) => Ok(items),
        _ => Err(wrong(node, wanted)),
    }
}

fn row<const N: usize>(node: &Node, rule: Rule) -> Checked<[f64; N]> {
    let wanted = || format!("{N} numbers in square brackets, such as [{}]", ["1.5"; N].join(", "));
    let Value::List(items) = &node.value else { return Err(wrong(node, &wanted())) };
    if items.len() != N {
        let hint = if items.len() > N { format!("; {DECIMAL_COMMA}") } else { String::new() };
        return Err((node.place, format!("found a list of {}, but this must be {}{hint}", items.len(), wanted())));
    }
    let mut numbers = [0.0; N];
    for (slot, item) in numbers.iter_mut().zip(items) {
        *slot = number(item, rule)?;
    }
    Ok(numbers)
}

fn wrong(node: &Node, wanted: &str) -> (Place, String) {
    let found = match &node.value {
        Value::Number(value) => rules::show(*value),
        Value::Whole(value) => value.to_string(),
        Value::Flag(flag) => flag.to_string(),
        Value::Text(text) => format!("the text \"{}\"", shorten(text)),
        Value::Date => "a date".to_owned(),
        Value::List(_) => "a list".to_owned(),
        Value::Table(_) => "a table".to_owned(),
    };
    (node.place, format!("found {found}, but this must be {wanted}"))
}
