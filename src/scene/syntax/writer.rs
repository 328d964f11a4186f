//! Writes TOML: the same values always give the same bytes, and every number reads back exactly.

use bevy::math::{DVec2, DVec3};
use toml_writer::TomlWrite;

/// A list with more items than this is spread over lines.
const INLINE_ITEMS: usize = 8;

/// A TOML file in the making. Keys go into the table that was opened last.
#[derive(Default)]
pub(crate) struct Writer {
    text: String,
    /// Put before every header.
    parent: String,
}

impl Writer {
    /// Opens `[path]`.
    pub(crate) fn table(&mut self, path: &str) {
        self.text.extend(["\n[", &self.parent, path, "]\n"]);
    }

    /// Opens `[path.name]`, for a name of any spelling.
    pub(crate) fn named_table(&mut self, path: &str, name: &str) {
        let mut header = format!("{path}.");
        // Writing to a string cannot fail.
        _ = header.key(name);
        self.table(&header);
    }

    /// Opens one more `[[path]]`.
    pub(crate) fn item(&mut self, path: &str) {
        self.text.extend(["\n[[", &self.parent, path, "]]\n"]);
    }

    /// Opens `[path]` and puts all later tables inside it.
    pub(in crate::scene) fn descend(&mut self, path: &str) {
        self.table(path);
        self.parent.extend([path, "."]);
    }

    pub(crate) fn put(&mut self, key: &str, value: impl Literal) {
        self.text.extend([key, " = "]);
        value.write(&mut self.text);
        self.text.push('\n');
    }

    pub(crate) fn put_some(&mut self, key: &str, value: Option<impl Literal>) {
        if let Some(value) = value {
            self.put(key, value);
        }
    }

    /// Leaves the key out when it has its default.
    pub(crate) fn put_unless<T: Literal + PartialEq>(&mut self, key: &str, value: T, default: T) {
        self.put_some(key, (value != default).then_some(value));
    }

    pub(in crate::scene) fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    pub(in crate::scene) fn finish(self) -> String {
        self.text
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
