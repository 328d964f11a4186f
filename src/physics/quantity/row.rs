//! A row of a table of quantities.

use crate::text::Phrase;

/// Something that can be measured, and the places in which it appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quantity {
    /// Its name in scene files: `vx`.
    pub(crate) key: &'static str,
    /// Its name in menus and on axes: "Velocity x".
    pub(crate) label: Phrase,
    pub(crate) unit: &'static str,
    /// Names an axis that it shares with its kin: "Velocity".
    pub(crate) family: Option<Phrase>,
    /// Tells it from its kin in a legend: "x".
    pub(crate) short_label: Phrase,
    /// A mean over the last step belongs to the middle of that step, and does not exist before the first.
    pub(crate) is_step_mean: bool,
    /// Whether it is recorded, for plots, predictions and the window's export.
    pub(crate) is_plotted: bool,
    /// What formulas call its value at the start: `vx0`.
    pub(crate) parameter: Option<&'static str>,
    /// Its place among the quantities in the table of `run`, and its header there.
    column: Option<(u8, &'static str)>,
}

/// A quantity that plots offer.
pub(crate) const fn plotted(key: &'static str, label: Phrase, unit: &'static str) -> Quantity {
    Quantity { is_plotted: true, ..unplotted(key, label, unit) }
}

/// A quantity that no step changes. Formulas know it by its key.
pub(crate) const fn constant(key: &'static str, label: Phrase, unit: &'static str) -> Quantity {
    unplotted(key, label, unit).at_start(key)
}

/// A quantity that is not worth the memory to record it.
pub(crate) const fn unplotted(key: &'static str, label: Phrase, unit: &'static str) -> Quantity {
    let (family, parameter, column) = (None, None, None);
    Quantity { key, label, unit, family, short_label: label, is_step_mean: false, is_plotted: false, parameter, column }
}

impl Quantity {
    /// Whether no step changes it.
    pub(crate) fn is_constant(&self) -> bool {
        !self.is_plotted && self.parameter == Some(self.key)
    }

    pub(crate) const fn step_mean(self) -> Self {
        Self { is_step_mean: true, ..self }
    }

    pub(crate) const fn of(self, family: Phrase, short_label: Phrase) -> Self {
        Self { family: Some(family), short_label, ..self }
    }

    pub(crate) const fn labelled(self, label: Phrase) -> Self {
        Self { label, ..self }
    }

    pub(crate) const fn at_start(self, name: &'static str) -> Self {
        Self { parameter: Some(name), ..self }
    }

    /// Scripts count on the order of the columns, so a new one takes the next free place.
    pub(crate) const fn column(self, place: u8, header: &'static str) -> Self {
        Self { column: Some((place, header)), ..self }
    }

    pub(crate) const fn is<S>(self, get: fn(&S) -> f64) -> Row<S> {
        Row { quantity: self, getter: Getter::All(get) }
    }

    /// For a quantity that only some subjects of a kind have, such as a stiffness.
    pub(crate) const fn may_be<S>(self, get: fn(&S) -> Option<f64>) -> Row<S> {
        Row { quantity: self, getter: Getter::Some(get) }
    }
}

/// A quantity, and how to get it from a subject of the kind `S`.
pub(crate) struct Row<S> {
    pub(crate) quantity: Quantity,
    getter: Getter<S>,
}

enum Getter<S> {
    All(fn(&S) -> f64),
    Some(fn(&S) -> Option<f64>),
}

impl<S> Row<S> {
    pub(crate) fn get(&self, subject: &S) -> Option<f64> {
        match self.getter {
            Getter::All(get) => Some(get(subject)),
            Getter::Some(get) => get(subject),
        }
    }
}

/// The rows that `run` writes, in its order, each with its header.
pub(crate) fn columns<'a, S>(rows: impl IntoIterator<Item = &'a Row<S>>) -> Vec<(&'static str, &'a Row<S>)> {
    let mut placed: Vec<_> = rows.into_iter().filter_map(|row| Some((row.quantity.column?, row))).collect();
    placed.sort_by_cached_key(|((place, _), _)| *place);
    placed.into_iter().map(|((_, header), row)| (header, row)).collect()
}

/// Takes some of a subject's quantities. The others are never computed.
pub(crate) struct Reader<'a> {
    pub(crate) wants: &'a dyn Fn(&Quantity) -> bool,
    /// The value is `None` where the subject has no such quantity.
    pub(crate) take: &'a mut dyn FnMut(&Quantity, Option<f64>),
}

impl Reader<'_> {
    /// Takes nothing from a subject that does not exist.
    pub(crate) fn read<S>(&mut self, table: &[Row<S>], subject: Option<&S>) {
        let Some(subject) = subject else { return };
        for row in table.iter().filter(|row| (self.wants)(&row.quantity)) {
            (self.take)(&row.quantity, row.get(subject));
        }
    }
}
