//! Writes TOML: the same values always give the same bytes, and every number reads back exactly.

use bevy::math::{DVec2, DVec3};
use toml_writer::TomlWrite;

use crate::physics::{Given, StartFormulas};

/// A list with more items than this is spread over lines.
const INLINE_ITEMS: usize = 8;

/// A TOML file in the making. Keys go into the table that was opened last.
#[derive(Default)]
pub(crate) struct Writer {
    text: String,
    /// Put before every header.
    parent: String,
    formulas: StartFormulas,
    /// The name of the open table among those, and the list and the number of the last item.
    owner: String,
    last_item: (String, usize),
}

impl Writer {
    /// Opens `[path]`.
    pub(crate) fn table(&mut self, path: &str) {
        self.text.extend(["\n[", &self.parent, path, "]\n"]);
        path.clone_into(&mut self.owner);
    }

    /// Opens `[path.name]`, for a name of any spelling.
    pub(crate) fn named_table(&mut self, path: &str, name: &str) {
        let mut header = format!("{path}.");
        // Writing to a string cannot fail.
        _ = header.key(name);
        self.table(&header);
        self.call(path, name);
    }

    /// Opens one more `[[path]]`.
    pub(crate) fn item(&mut self, path: &str) {
        self.text.extend(["\n[[", &self.parent, path, "]]\n"]);
        if !self.formulas.0.is_empty() {
            self.last_item = (path.to_owned(), if self.last_item.0 == path { self.last_item.1 + 1 } else { 1 });
            self.call(path, &self.last_item.1.to_string());
        }
    }

    /// Opens one more `[[path]]`, and gives it a name.
    pub(crate) fn named_item(&mut self, path: &str, name: &str) {
        self.item(path);
        self.call(path, name);
        self.put("name", name);
    }

    /// Says under which name the formulas of the open table are filed.
    pub(crate) fn call(&mut self, list: &str, name: &str) {
        self.owner.clear();
        self.owner.extend([list, ".", name]);
    }

    /// From now on, a number that one of these gave is written as its formula.
    pub(in crate::scene) fn use_formulas(&mut self, formulas: StartFormulas) {
        (self.formulas, self.owner, self.last_item) = (formulas, String::new(), Default::default());
    }

    /// The numbers that a key of the open table was read with, if they were remembered.
    pub(crate) fn given(&self, key: &str) -> Option<Vec<f64>> {
        Some(self.formulas.get(&self.owner, key)?.iter().map(|given| given.value).collect())
    }

    /// Opens `[path]` and puts all later tables inside it.
    pub(in crate::scene) fn descend(&mut self, path: &str) {
        self.table(path);
        self.parent.extend([path, "."]);
    }

    pub(crate) fn put(&mut self, key: &str, value: impl Literal) {
        // Writing to a string cannot fail.
        _ = self.text.key(key);
        self.text.push_str(" = ");
        let start = self.text.len();
        value.write(&mut self.text);
        if let Some(given) = self.formulas.get(&self.owner, key) {
            let literal = self.text.split_off(start);
            with_formulas(&literal, given, &mut self.text);
        }
        self.text.push('\n');
    }

    pub(crate) fn put_some(&mut self, key: &str, value: Option<impl Literal>) {
        if let Some(value) = value {
            self.put(key, value);
        }
    }

    /// One text as itself, several as a list, and none not at all.
    pub(crate) fn put_texts(&mut self, key: &str, texts: &[&str]) {
        match texts {
            [] => {}
            [text] => self.put(key, text),
            _ => self.put(key, texts),
        }
    }

    /// Leaves the key out when it has its default.
    pub(crate) fn put_unless<T: Literal + PartialEq>(&mut self, key: &str, value: T, default: T) {
        self.put_some(key, (value != default || self.given(key).is_some()).then_some(value));
    }

    pub(in crate::scene) fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    pub(in crate::scene) fn finish(self) -> String {
        self.text
    }
}

/// Copies a number or a list of them, with the formula in the place of each that still has the value it gave.
fn with_formulas(literal: &str, given: &[Given], text: &mut String) {
    let is_sign = |sign: char| "[], \n".contains(sign);
    let mut given = given.iter();
    for piece in literal.split_inclusive(is_sign) {
        let number = piece.trim_end_matches(is_sign);
        let value = number.parse::<f64>().ok();
        match value.and_then(|_| given.next()).filter(|it| !it.formula.is_empty() && Some(it.value) == value) {
            Some(given) => given.formula.write(text),
            None => text.push_str(number),
        }
        text.push_str(&piece[number.len()..]);
    }
}

/// What can stand to the right of `=`.
pub(crate) trait Literal {
    /// How many of these a line of a long list holds.
    const PER_LINE: usize = INLINE_ITEMS;

    fn write(&self, text: &mut String);
}

impl Literal for f64 {
    fn write(&self, text: &mut String) {
        let mut buffer = ryu::Buffer::new();
        text.push_str(match buffer.format(*self) {
            "NaN" => "nan",
            // As an integer it would lose its sign.
            "-0.0" => "-0.0",
            digits => digits.strip_suffix(".0").unwrap_or(digits),
        });
    }
}

macro_rules! literals_of_toml {
    ($($kind:ty),*) => {$(
        impl Literal for $kind {
            fn write(&self, text: &mut String) {
                // Writing to a string cannot fail.
                _ = text.value(self);
            }
        }
    )*};
}
literals_of_toml!(bool, u32, u64, str, String);

impl Literal for usize {
    fn write(&self, text: &mut String) {
        (*self as u64).write(text);
    }
}

impl Literal for DVec2 {
    const PER_LINE: usize = 1;

    fn write(&self, text: &mut String) {
        self.to_array().write(text);
    }
}

impl Literal for DVec3 {
    const PER_LINE: usize = 1;

    fn write(&self, text: &mut String) {
        self.to_array().write(text);
    }
}

impl<T: Literal, const N: usize> Literal for [T; N] {
    const PER_LINE: usize = 1;

    fn write(&self, text: &mut String) {
        self[..].write(text);
    }
}

impl<T: Literal> Literal for Vec<T> {
    fn write(&self, text: &mut String) {
        self[..].write(text);
    }
}

impl<T: Literal> Literal for [T] {
    fn write(&self, text: &mut String) {
        let is_long = self.len() > INLINE_ITEMS;
        text.push('[');
        for (index, item) in self.iter().enumerate() {
            text.push_str(match (index, is_long && index % T::PER_LINE == 0) {
                (0, false) => "",
                (0, true) => "\n  ",
                (_, false) => ", ",
                (_, true) => ",\n  ",
            });
            item.write(text);
        }
        text.push_str(if is_long { ",\n]" } else { "]" });
    }
}

impl<T: Literal + ?Sized> Literal for &T {
    const PER_LINE: usize = T::PER_LINE;

    fn write(&self, text: &mut String) {
        (**self).write(text);
    }
}
