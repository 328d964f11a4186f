//! Typed, checked access to a table of a parsed file.

use std::cell::RefMut;

use bevy::math::{DVec2, DVec3};

use super::{
    node::{Entry, Node, Place, Value},
    tree::Tree,
    values::{Checked, Unfit, Wanted, list, number, row, text, unfit, wrong},
};
use crate::{
    formula::names_in,
    physics::{Given, Parameters, StartFormulas},
    scene::{
        error::{Result, SceneError, shorten, suggest},
        rules::{self, Rule},
    },
    text::{Text, t},
};

/// One table of a scene file. A getter gives `None` for an absent key and an error for a wrong value.
pub(crate) struct Table<'a> {
    tree: &'a Tree<'a>,
    /// How messages name it: `body.bob`.
    path: String,
    /// Its name among the [`StartFormulas`].
    owner: String,
    place: Place,
    entries: &'a [Entry<'a>],
}

impl<'a> Table<'a> {
    /// The top of the file, whose keys have not been checked yet.
    pub(in crate::scene) fn root(tree: &'a Tree<'a>) -> Self {
        Self { tree, path: String::new(), owner: String::new(), place: Place::Text(0), entries: &tree.root }
    }

    /// An error on the line of `key`, or on the table's header if the key is absent.
    pub(crate) fn error(&self, key: &str, message: impl Into<Text>) -> SceneError {
        self.error_at(self.get(key).map_or(self.place, |node| node.place), key, message)
    }

    /// The error for a required key that is absent; `example` is a value for it.
    pub(crate) fn missing(&self, key: &str, example: &str) -> SceneError {
        self.error(key, t!("key-missing", key, example))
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
            Some((key, _)) => Err(self.error(key, t!("key-unknown", remedy = suggest(key, keys.iter().copied())))),
            None => Ok(()),
        }
    }

    /// Which of some keys that exclude each other is given. One from `--set` replaces the file's.
    pub(crate) fn one_of<'k>(&self, keys: &[&'k str]) -> Result<Option<&'k str>> {
        let given = || keys.iter().filter_map(|key| Some((self.get(key)?.place, *key)));
        match (given().min(), given().max()) {
            (Some((_, first)), Some((Place::Text(_), last))) if first != last => {
                Err(self.error(last, t!("key-excluded", first, keys = Text::list(keys.iter().copied()))))
            }
            (_, last) => Ok(last.map(|(_, key)| key)),
        }
    }

    pub(crate) fn number(&self, key: &str, rule: Rule) -> Result<Option<f64>> {
        self.read_numbers(key, |node, known| number(node, rule, known))
    }

    /// A whole number.
    pub(crate) fn count(&self, key: &str, rule: Rule) -> Result<Option<u32>> {
        self.read_numbers(key, |node, known| match number(node, rule, known)? {
            value if value.fract() == 0.0 => Ok(value as u32),
            _ => wrong(node, Wanted::Whole),
        })
    }

    /// Any whole number of 64 bits.
    pub(crate) fn seed(&self, key: &str) -> Result<Option<u64>> {
        self.read(key, |node| match node.value {
            Value::Whole(seed) => Ok(seed),
            Value::Number(seed) if (seed as u64) as f64 == seed => Ok(seed as u64),
            _ => wrong(node, Wanted::Seed),
        })
    }

    pub(crate) fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.read(key, |node| match node.value {
            Value::Flag(flag) => Ok(flag),
            _ => wrong(node, Wanted::Flag),
        })
    }

    pub(crate) fn text(&self, key: &str) -> Result<Option<&'a str>> {
        self.read(key, text)
    }

    pub(crate) fn texts(&self, key: &str) -> Result<Option<Vec<&'a str>>> {
        self.read(key, |node| list(node, Wanted::Texts)?.iter().map(text).collect())
    }

    /// One text, or a list of them.
    pub(crate) fn one_or_more_texts(&self, key: &str) -> Result<Vec<&'a str>> {
        if self.has_text(key) { self.text(key).map(Vec::from_iter) } else { Ok(self.texts(key)?.unwrap_or_default()) }
    }

    /// A formula in quotes, unchecked, or a plain number.
    pub(crate) fn formula(&self, key: &str, rule: Rule) -> Result<Option<String>> {
        Ok(if self.has_text(key) {
            self.text(key)?.map(str::to_owned)
        } else {
            self.number(key, rule)?.map(rules::show)
        })
    }

    /// The keys of the table `[key]`, whatever they are, and that table.
    pub(crate) fn open_table(&self, key: &str) -> Result<(Vec<&'a str>, Table<'a>)> {
        let table = self.unchecked_table(key)?;
        Ok((table.entries.iter().map(|(key, _)| key.as_ref()).collect(), table))
    }

    /// Asking by way of an error would count the file's lines each time.
    pub(crate) fn has_text(&self, key: &str) -> bool {
        matches!(self.get(key), Some(Node { value: Value::Text(_), .. }))
    }

    pub(crate) fn has_table(&self, key: &str) -> bool {
        matches!(self.get(key), Some(Node { value: Value::Table(..), .. }))
    }

    /// Whether `--set` made this key, and no text in the file or in another `--set` has it as a name.
    pub(crate) fn is_idle_override(&self, key: &str) -> bool {
        let mut is_idle = matches!(self.get(key), Some(Node { place: Place::Override(_), .. }));
        for (_, node) in self.tree.root.iter().take_while(move |_| is_idle) {
            node.each_leaf(&mut |leaf| {
                is_idle &= !matches!(&leaf.value, Value::Text(text) if names_in(text).any(|(name, _)| name == key))
            });
        }
        is_idle
    }

    /// From now on, numbers may be formulas of these.
    pub(crate) fn use_parameters(&self, parameters: &Parameters) {
        self.tree.parameters.borrow_mut().clone_from(parameters);
    }

    /// The formulas that have been read in place of numbers.
    pub(crate) fn formulas(&self) -> RefMut<'a, StartFormulas> {
        self.tree.formulas.borrow_mut()
    }

    /// Files the formulas under the name that the table has once it is saved.
    pub(crate) fn called(self, list: &str, name: &str) -> Self {
        Self { owner: format!("{list}.{name}"), ..self }
    }

    /// Remembers how a key was given or left out, where that decides what follows when a parameter changes.
    pub(crate) fn note(&self, key: &str, numbers: &[f64]) {
        if self.tree.parameters.borrow().iter().next().is_some() && self.formulas().get(&self.owner, key).is_none() {
            self.formulas().set(
                &self.owner,
                key,
                numbers.iter().map(|value| Given { value: *value, formula: String::new() }).collect(),
            );
        }
    }

    /// The value that goes with one of some words, in any letter case.
    pub(crate) fn choice<T: Copy>(&self, key: &str, options: &[(&str, T)]) -> Result<Option<T>> {
        self.read(key, |node| {
            let word = text(node)?;
            if let Some((_, value)) = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())) {
                return Ok(*value);
            }
            let remedy = suggest(word, options.iter().map(|(name, _)| *name));
            unfit(node, Unfit::UnknownWord { key: key.to_owned(), word: shorten(word), remedy })
        })
    }

    pub(crate) fn vec2(&self, key: &str, rule: Rule) -> Result<Option<DVec2>> {
        self.read_numbers(key, |node, known| row(node, rule, known).map(DVec2::from_array))
    }

    pub(crate) fn vec3(&self, key: &str, rule: Rule) -> Result<Option<DVec3>> {
        self.read_numbers(key, |node, known| row(node, rule, known).map(DVec3::from_array))
    }

    /// A list of numbers of any length.
    pub(crate) fn numbers(&self, key: &str, rule: Rule) -> Result<Option<Vec<f64>>> {
        self.read_numbers(key, |node, known| {
            list(node, Wanted::Numbers)?.iter().map(|item| number(item, rule, known)).collect()
        })
    }

    /// A list of plain numbers, in which `nan` stands for none.
    pub(crate) fn cells(&self, key: &str) -> Result<Option<Vec<Option<f64>>>> {
        let cell = |node: &Node| match node.value {
            Value::Number(value) if value.is_nan() => Ok(None),
            _ => number(node, Rule::ANY, &Parameters::default()).map(Some),
        };
        self.read(key, |node| list(node, Wanted::Numbers)?.iter().map(cell).collect())
    }

    /// A list of lists of `N` numbers each, such as points.
    pub(crate) fn rows<const N: usize>(&self, key: &str, rule: Rule) -> Result<Option<Vec<[f64; N]>>> {
        self.read_numbers(key, |node, known| {
            list(node, Wanted::Rows)?.iter().map(|item| row(item, rule, known)).collect()
        })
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
        let items = self.read(key, |node| list(node, Wanted::Tables { path: path.clone() }))?;
        let items = items.unwrap_or_default();
        if let Some(extra) = items.get(limit) {
            return Err(self.error_at(extra.place, key, t!("key-too-many", count = items.len(), limit)));
        }
        let label = |item: &Node, number: usize| item.name().map_or_else(|| number.to_string(), shorten);
        (items.iter().zip(1..))
            .map(|(item, number)| self.child(format!("{path}.{}", label(item, number)), item, keys))
            .collect()
    }

    /// The tables `[key.NAME]` with their names; each may hold only `keys`.
    pub(crate) fn named_tables(&self, key: &str, keys: &[&str]) -> Result<Vec<(&'a str, Table<'a>)>> {
        let parent = self.unchecked_table(key)?;
        if let Some((stray, _)) = parent.entries.iter().find(|(_, node)| !matches!(node.value, Value::Table(..))) {
            return Err(parent.error(stray, t!("key-needs-named-table", key)));
        }
        let named = |(name, node): &'a Entry<'a>| Ok((name.as_ref(), parent.child(parent.path_to(name), node, keys)?));
        parent.entries.iter().map(named).collect()
    }

    /// An error about the table as a whole.
    pub(crate) fn header_error(&self, message: impl Into<Text>) -> SceneError {
        self.tree.error(self.place, self.path.clone(), message)
    }

    fn unchecked_table(&self, key: &str) -> Result<Table<'a>> {
        let path = self.path_to(key);
        let found = self.read(key, |node| match &node.value {
            Value::Table(entries, _) => Ok((node.place, &entries[..])),
            _ => wrong(node, Wanted::Table { path: path.clone() }),
        })?;
        let (place, entries) = found.unwrap_or((self.place, &[]));
        Ok(Table { tree: self.tree, owner: owner_of(&path), path, place, entries })
    }

    fn child(&self, path: String, node: &'a Node<'a>, keys: &[&str]) -> Result<Table<'a>> {
        let Value::Table(entries, _) = &node.value else {
            return wrong(node, Wanted::Item).map_err(|(place, why)| self.tree.error(place, path, *why));
        };
        let table = Table { tree: self.tree, owner: owner_of(&path), path, place: node.place, entries };
        table.allow(keys)?;
        Ok(table)
    }

    fn get(&self, key: &str) -> Option<&'a Node<'a>> {
        self.entries.iter().find(|(known, _)| known == key).map(|(_, node)| node)
    }

    fn read<T>(&self, key: &str, convert: impl FnOnce(&'a Node<'a>) -> Checked<T>) -> Result<Option<T>> {
        self.get(key).map(convert).transpose().map_err(|(place, why)| self.error_at(place, key, *why))
    }

    fn read_numbers<T>(
        &self,
        key: &str,
        convert: impl FnOnce(&'a Node<'a>, &Parameters) -> Checked<T>,
    ) -> Result<Option<T>> {
        let Some(node) = self.get(key) else { return Ok(None) };
        let parameters = self.tree.parameters.borrow();
        let value = self.read(key, |node| convert(node, &parameters))?;
        let formula = |leaf: &Node| if let Value::Text(text) = &leaf.value { Some(text.to_string()) } else { None };
        let (mut has_formula, mut numbers) = (false, Vec::new());
        node.each_leaf(&mut |leaf| has_formula |= matches!(leaf.value, Value::Text(_)));
        if has_formula {
            node.each_leaf(&mut |leaf| {
                numbers.push(Given {
                    value: number(leaf, Rule::ANY, &parameters).unwrap_or_default(),
                    formula: formula(leaf).unwrap_or_default(),
                });
            });
            self.formulas().set(&self.owner, key, numbers);
        }
        Ok(value)
    }

    fn error_at(&self, place: Place, key: &str, message: impl Into<Text>) -> SceneError {
        self.tree.error(place, self.path_to(key), message)
    }

    fn path_to(&self, key: &str) -> String {
        if self.path.is_empty() { shorten(key) } else { format!("{}.{}", self.path, shorten(key)) }
    }
}

fn owner_of(path: &str) -> String {
    path.strip_prefix("start.").unwrap_or(path).to_owned()
}
