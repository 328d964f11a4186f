//! One row of the table.

use bevy::prelude::World;

use super::value::{Value, Word};
use crate::{
    scene::{invalid::Invalid, rules::Rule},
    text::Phrase,
};

/// The rows of a `T`, in the groups in which the inspector shows them.
pub(crate) type Properties<T> = &'static [&'static [Property<T>]];

/// One value of a `T`: its key, label, unit, range, getter and setter.
pub(crate) struct Property<T> {
    /// Its name in files and in `--set`.
    pub(crate) key: &'static str,
    pub(crate) label: Phrase,
    pub(crate) range: Range,
    pub(crate) role: Role,
    pub(super) filing: Filing,
    pub(crate) slider: Option<Slider>,
    pub(crate) follows: Option<Follows<T>>,
    /// What an optional number that follows nothing becomes when it is switched on.
    pub(crate) first_value: Option<f64>,
    access: Access<T>,
}

/// The kind of a property's value, and what it may be. A [`Rule`] has the unit too.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Range {
    Number(Rule),
    /// In rad. The window shows degrees, and a file may give them under the second key.
    Angle(Rule, &'static str),
    /// With the step of its slider.
    Whole(Rule, u32),
    Seed,
    Vector(Rule),
    Vector3(Rule),
    Points(Rule),
    Flag,
    Words(&'static [Word]),
    Material,
    /// It is evaluated during the run, and checked together with the whole scene. Its unit.
    Formula(&'static str),
    /// A user's words.
    Text,
    /// A key of the keyboard.
    Key,
    Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It stays as it is set.
    Setting,
    /// The run changes it, and may take it beyond the range in which it can start.
    Motion,
    /// A pilot's control. Changing it is part of the run, and no edit of the document.
    Control,
}

/// How a file holds a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filing {
    UnlessDefault,
    Always,
    /// It must be given. With an example for the message that says so.
    Required(&'static str),
    Never,
}

/// The usual values of a number. Its box takes all that its range allows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slider {
    pub(crate) min: f64,
    pub(crate) max: f64,
    pub(crate) is_logarithmic: bool,
}

/// What an optional number is while it is not given.
pub(crate) struct Follows<T> {
    /// A sentence that says so.
    pub(crate) hint: Phrase,
    pub(crate) value: fn(&T, &World) -> f64,
}

/// A getter and a setter. The getter gives nothing where a `T` has no such property, as a disc has no width.
pub(crate) struct Access<T> {
    pub(crate) get: fn(&T) -> Option<Value>,
    pub(crate) set: fn(&mut T, Value) -> Result<(), Invalid>,
}

/// The [`Access`] to a field: `field!(body.mass)`. For one that is not always there, a pattern follows the path, which
/// is `_` for the whole: `field!(ship.fuel, Some(fuel) => fuel.mass)`.
macro_rules! field {
    ($($path:ident).+) => {
        $crate::scene::property::field!(@ [$($path)+] field => *field)
    };
    (_, $pattern:pat => $place:expr) => {
        $crate::scene::property::field!(@ [] $pattern => $place)
    };
    ($($path:ident).+, $pattern:pat => $place:expr) => {
        $crate::scene::property::field!(@ [$($path)+] $pattern => $place)
    };
    (@ [$($path:ident)*] $pattern:pat => $place:expr) => {
        $crate::scene::property::Access {
            get: |it| match Some(&(*it)$(.$path)*) {
                Some($pattern) => Some($crate::scene::property::Stored::value(&$place)),
                _ => None,
            },
            set: |it, value| {
                if let Some($pattern) = Some(&mut (*it)$(.$path)*) {
                    $crate::scene::property::Stored::store(&mut $place, value);
                }
                Ok(())
            },
        }
    };
}
pub(crate) use field;

impl<T> Property<T> {
    pub(crate) const fn new(key: &'static str, label: Phrase, range: Range, access: Access<T>) -> Self {
        let (role, filing) = (Role::Setting, Filing::UnlessDefault);
        Self { key, label, range, role, filing, slider: None, follows: None, first_value: None, access }
    }

    /// It is saved even with its default value.
    pub(crate) const fn always(self) -> Self {
        Self { filing: Filing::Always, ..self }
    }

    pub(crate) const fn required(self, example: &'static str) -> Self {
        Self { filing: Filing::Required(example), ..self }
    }

    /// Another view of what other rows hold, such as the speed of a velocity. Files do not have it.
    pub(crate) const fn derived(self) -> Self {
        Self { filing: Filing::Never, ..self }
    }

    /// The same row where the inspector has a better name for it.
    pub(crate) const fn labelled(self, label: Phrase) -> Self {
        Self { label, ..self }
    }

    pub(crate) const fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub(crate) const fn slider(self, min: f64, max: f64) -> Self {
        Self { slider: Some(Slider { min, max, is_logarithmic: false }), ..self }
    }

    pub(crate) const fn log_slider(self, min: f64, max: f64) -> Self {
        Self { slider: Some(Slider { min, max, is_logarithmic: true }), ..self }
    }

    pub(crate) const fn follows(self, hint: Phrase, value: fn(&T, &World) -> f64) -> Self {
        Self { follows: Some(Follows { hint, value }), ..self }
    }

    pub(crate) const fn optional(self, first_value: f64) -> Self {
        Self { first_value: Some(first_value), ..self }
    }

    /// The key under which a file would hold a formula that is typed into its box, if it can hold one.
    pub(crate) fn formula_key(&self) -> Option<&'static str> {
        let key = match self.range {
            Range::Angle(_, in_degrees) => in_degrees,
            Range::Number(_) | Range::Vector(_) | Range::Vector3(_) => self.key,
            _ => return None,
        };
        (self.filing != Filing::Never).then_some(key)
    }

    pub(crate) fn get(&self, item: &T) -> Option<Value> {
        (self.access.get)(item)
    }

    /// Sets a value that [`Self::check`] has passed.
    pub(crate) fn set(&self, item: &mut T, value: Value) -> Result<(), Invalid> {
        (self.access.set)(item, value)
    }

    /// Whether a scene can hold this value: at its start, or else after it `has_run`.
    pub(crate) fn check(&self, value: &Value, has_run: bool) -> Result<(), Invalid> {
        match self.rule(has_run) {
            Some(rule) if !value.numbers().into_iter().all(|number| rule.allows(number)) => {
                Err(Invalid::out_of_range(self.label, rule))
            }
            _ => Ok(()),
        }
    }

    /// The limits of its numbers, if it has any.
    pub(crate) fn rule(&self, has_run: bool) -> Option<Rule> {
        use Range::*;
        let rule = match self.range {
            Number(rule) | Angle(rule, _) | Whole(rule, _) | Vector(rule) | Vector3(rule) | Points(rule) => rule,
            Seed | Flag | Words(_) | Material | Formula(_) | Text | Key | Colour => return None,
        };
        Some(if has_run && self.role == Role::Motion { rule.after_a_run() } else { rule })
    }
}

/// Whether a file could hold all of an item.
pub(crate) fn check<T>(properties: Properties<T>, item: &T, has_run: bool) -> Result<(), Invalid> {
    let mut filed = properties.iter().copied().flatten().filter(|property| property.filing != Filing::Never);
    filed.try_for_each(|property| property.get(item).map_or(Ok(()), |value| property.check(&value, has_run)))
}

// Deriving these would ask them of `T` too.
macro_rules! copy_for_any_item {
    ($($name:ident),*) => {$(
        impl<T> Copy for $name<T> {}

        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }
    )*};
}
copy_for_any_item!(Property, Follows, Access);
