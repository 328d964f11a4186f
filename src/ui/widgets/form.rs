//! The inspector's side of the table of properties: any row becomes a control, and its change an edit.

use bevy::prelude::World;
use bevy_egui::egui::Ui;

use super::{
    change::Change,
    choices::{buttons, checkbox, list, material_choice},
    layout::row,
    numbers::{Scale, components, denoise, number, optional, scaled_slider},
};
use crate::{
    edit::{Edit, Edits, Set, Target},
    scene::{
        property::{Property, Range, Role, Value, Word},
        rules::Rule,
    },
    text::{Phrase, Text, t},
};

/// More words than this go into a list.
const MOST_BUTTONS: usize = 4;
/// A box cannot hold every larger seed exactly.
const TYPED_SEED: Rule = Rule::new(0.0, u32::MAX as f64, "");

/// Turns what a control gives into an edit.
pub(crate) fn submit<T, E: Edit>(world: &mut World, change: Option<Change<T>>, edit: impl FnOnce(T) -> E) {
    if let Some(Change { value, gesture }) = change {
        world.resource_mut::<Edits>().push_in_gesture(edit(value), gesture);
    }
}

/// Shows a copy of a part of the scene, and queues the changes to the real one.
pub(crate) struct Form<T: Target> {
    target: T,
    pub(crate) item: T::Item,
}

impl<T: Target> Form<T> {
    pub(crate) fn of(world: &mut World, target: T) -> Option<Self> {
        Some(Self { item: target.item(world)?, target })
    }

    pub(crate) fn set(&self, world: &mut World, property: Property<T::Item>, change: Option<Change<Value>>) {
        submit(world, change, |value| Set::new(self.target.clone(), property, value));
    }

    /// Shows those of the rows that the item has.
    pub(crate) fn rows(&self, ui: &mut Ui, world: &mut World, properties: &[Property<T::Item>]) {
        properties.iter().for_each(|property| self.row(ui, world, *property));
    }

    pub(crate) fn row(&self, ui: &mut Ui, world: &mut World, property: Property<T::Item>) {
        let Some(value) = property.get(&self.item) else { return };
        let (label, numbers) = (property.label, value.numbers());
        let amount = |ui: &mut Ui, shown: fn(f64) -> f64, rule, step| {
            numbers.first().and_then(|number| amount(ui, &property, label.into(), shown(*number), rule, step))
        };
        let whole = |change: Change| change.map(|number| Value::Whole(number as u64));
        let change = match property.range {
            Range::Number(rule) => match property.follows {
                Some(follows) => {
                    let shown = numbers.first().copied().unwrap_or_else(|| (follows.value)(&self.item, world));
                    let change = optional(ui, label, shown, value != Value::Unset, rule, follows.hint);
                    change.map(|change| change.map(|number| number.map_or(Value::Unset, Value::Number)))
                }
                None => amount(ui, |number| number, rule, None).map(|change| change.map(Value::Number)),
            },
            Range::Angle(rule, _) => amount(ui, f64::to_degrees, rule.in_degrees(), None)
                .map(|change| change.map(|degrees| Value::Number(degrees.to_radians().clamp(rule.min, rule.max)))),
            Range::Whole(rule, step) => amount(ui, |number| number, rule, Some(step)).map(whole),
            Range::Seed => amount(ui, |number| number, TYPED_SEED, Some(1)).map(whole),
            Range::Vector(rule) | Range::Vector3(rule) => return self.vector(ui, world, property, &numbers, rule),
            Range::Points(_) => {
                let corners = (1..=numbers.len() / 2).map(|number| t!("inspector-corner", number));
                return self.points(ui, world, property, corners);
            }
            Range::Flag => checkbox(ui, label, value == Value::Flag(true)).map(|change| change.map(Value::Flag)),
            Range::Words(words) => word(ui, label, words, value),
            Range::Material => {
                let Value::Material(current) = value else { return };
                material_choice(ui, world.resource(), label, current).map(|change| change.map(Value::Material))
            }
        };
        self.set(world, property, change);
    }

    /// A row for each point of a property, with a label of its own.
    pub(crate) fn points(
        &self,
        ui: &mut Ui,
        world: &mut World,
        property: Property<T::Item>,
        labels: impl IntoIterator<Item = impl Into<Text>>,
    ) {
        let (Some(value), Some(rule)) = (property.get(&self.item), property.rule(false)) else { return };
        for (index, (point, label)) in value.numbers().chunks(2).zip(labels).enumerate() {
            // Centring a polygon leaves rounding errors in its corners.
            let shown: Vec<f64> = point.iter().map(|number| (1e9 * number).round() / 1e9).collect();
            let change = components(ui, label, &shown, rule);
            submit(world, change, |(axis, new)| Set::component(self.target.clone(), property, 2 * index + axis, new));
        }
    }

    fn vector(&self, ui: &mut Ui, world: &mut World, property: Property<T::Item>, numbers: &[f64], rule: Rule) {
        let change = if property.slider.is_some() {
            let along = |(axis, (number, name)): (usize, (&f64, char))| {
                let label = t!("field-along-axis", label = property.label, axis = name);
                Some(amount(ui, &property, label, *number, rule, None)?.map(|new| (axis, new)))
            };
            numbers.iter().zip(['x', 'y', 'z']).enumerate().map(along).fold(None, Option::or)
        } else {
            let shown: Vec<f64> = numbers.iter().map(|number| steady(&property, *number)).collect();
            components(ui, property.label, &shown, rule)
        };
        submit(world, change, |(axis, new)| Set::component(self.target.clone(), property, axis, new));
    }
}

fn steady<T>(property: &Property<T>, number: f64) -> f64 {
    if property.role == Role::Motion { denoise(number) } else { number }
}

/// One number, on a slider if the row has one.
fn amount<T>(
    ui: &mut Ui,
    property: &Property<T>,
    label: Text,
    value: f64,
    rule: Rule,
    step: Option<u32>,
) -> Option<Change> {
    let Some(slider) = property.slider else {
        return number(ui, label, steady(property, value), rule);
    };
    let scale = step.map_or(if slider.is_logarithmic { Scale::Logarithmic } else { Scale::Linear }, Scale::Steps);
    scaled_slider(ui, label, value, slider.min..=slider.max, rule, scale)
}

fn word(ui: &mut Ui, label: Phrase, words: &[Word], current: Value) -> Option<Change<Value>> {
    let options = || words.iter().map(|word| (word.label, Value::Word(word.key)));
    if words.len() <= MOST_BUTTONS {
        return row(ui, label, |ui| buttons(ui, options(), |option| *option == current));
    }
    let name = options().find(|(_, option)| *option == current).map_or(t!("field-custom"), |(name, _)| name);
    list(ui, label, (name, current), options())
}
