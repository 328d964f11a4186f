//! The value of any property, and the types that hold one.

use bevy::math::{DVec2, DVec3};

use crate::{
    physics::bodies::{Key, Material},
    text::Phrase,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    /// An optional value that is not given.
    Unset,
    Number(f64),
    /// Apart from other numbers, so that a seed keeps all its bits.
    Whole(u64),
    Vector(DVec2),
    Vector3(DVec3),
    Points(Vec<DVec2>),
    Flag(bool),
    /// The key of a [`Word`].
    Word(&'static str),
    Material(Material),
    /// A formula, or a user's words.
    Text(String),
    Colour([u8; 3]),
}

impl Value {
    /// The numbers in it, which its range limits.
    pub(crate) fn numbers(&self) -> Vec<f64> {
        match self {
            Self::Number(number) => vec![*number],
            Self::Whole(whole) => vec![*whole as f64],
            Self::Vector(vector) => vector.to_array().into(),
            Self::Vector3(vector) => vector.to_array().into(),
            Self::Points(points) => points.iter().flat_map(DVec2::to_array).collect(),
            Self::Unset | Self::Flag(_) | Self::Word(_) | Self::Material(_) | Self::Text(_) | Self::Colour(_) => {
                Vec::new()
            }
        }
    }

    /// The same vector or points with one of their [`Self::numbers`] replaced.
    pub(crate) fn with_component(mut self, index: usize, number: f64) -> Self {
        match &mut self {
            Self::Vector(vector) => vector[index] = number,
            Self::Vector3(vector) => vector[index] = number,
            Self::Points(points) if index < 2 * points.len() => points[index / 2][index % 2] = number,
            _ => {}
        }
        self
    }
}

/// One of the choices of a property: its spelling in files, and its name in the window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub(crate) key: &'static str,
    pub(crate) label: Phrase,
}

/// A type that a property can be stored in.
pub(crate) trait Stored {
    fn value(&self) -> Value;

    /// A value of another kind changes nothing. The property's range has refused it before.
    fn store(&mut self, value: Value);
}

macro_rules! stored_as {
    ($($kind:ty: $variant:ident),*) => {$(
        impl Stored for $kind {
            fn value(&self) -> Value {
                Value::$variant(*self as _)
            }

            fn store(&mut self, value: Value) {
                if let Value::$variant(value) = value {
                    *self = value as _;
                }
            }
        }
    )*};
}
stored_as!(f64: Number, u32: Whole, u64: Whole, usize: Whole, DVec2: Vector, DVec3: Vector3, bool: Flag);
stored_as!(Material: Material);

impl Stored for String {
    fn value(&self) -> Value {
        Value::Text(self.clone())
    }

    fn store(&mut self, value: Value) {
        *self = if let Value::Text(text) = value { text } else { Self::new() };
    }
}

impl Stored for [f64; 2] {
    fn value(&self) -> Value {
        Value::Vector(DVec2::from(*self))
    }

    fn store(&mut self, value: Value) {
        *self = if let Value::Vector(ends) = value { ends.into() } else { *self };
    }
}

macro_rules! optional {
    ($($kind:ty: $value:expr, $stored:pat => $store:expr;)*) => {$(
        impl Stored for Option<$kind> {
            fn value(&self) -> Value {
                self.map_or(Value::Unset, $value)
            }

            fn store(&mut self, value: Value) {
                *self = if let $stored = value { $store } else { None };
            }
        }
    )*};
}
optional! {
    f64: Value::Number, Value::Number(number) => Some(number);
    bool: Value::Flag, Value::Flag(flag) => Some(flag);
    [u8; 3]: Value::Colour, Value::Colour(colour) => Some(colour);
    Key: |key| Value::Word(key.name()), Value::Word(name) => Key::named(name);
    [f64; 2]: |ends| Value::Vector(ends.into()), Value::Vector(ends) => Some([ends.min_element(), ends.max_element()]);
}

/// Declares the [`Word`]s for the values of a type. A value that has no word reads as [`Value::Unset`].
macro_rules! words {
    ($visibility:vis const $name:ident: $kind:ty = [$($key:literal => $value:expr, $label:expr;)*]) => {
        $visibility const $name: &[$crate::scene::property::Word] =
            &[$($crate::scene::property::Word { key: $key, label: $label }),*];

        impl $crate::scene::property::Stored for $kind {
            fn value(&self) -> $crate::scene::property::Value {
                let word = [$(($key, $value)),*].into_iter().find(|(_, named)| named == self);
                word.map_or($crate::scene::property::Value::Unset, |(key, _)| $crate::scene::property::Value::Word(key))
            }

            fn store(&mut self, value: $crate::scene::property::Value) {
                $(if value == $crate::scene::property::Value::Word($key) {
                    *self = $value;
                })*
            }
        }
    };
}
pub(crate) use words;
