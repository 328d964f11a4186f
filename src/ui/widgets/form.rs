//! The inspector's side of the table of properties: any row becomes a control, and its change an edit.

use bevy::prelude::World;
use bevy_egui::egui::Ui;

use super::{
    change::{Change, chosen},
    choices::{buttons, checkbox, colour_choice, list, material_choice},
    field::{field, take_formula},
    layout::{mark_difference, note, row},
    numbers::{Scale, components, denoise, number, optional, scaled_slider},
    words::text_box,
};
use crate::{
    edit::{Edit, Edits, Set, Target},
    physics::{StartFormulas, bodies::Key},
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
    /// The rest of what is selected.
    others: Vec<T::Item>,
}

impl<T: Target> Form<T> {
    pub(crate) fn of(world: &mut World, target: T) -> Option<Self> {
        Some(Self { item: target.item(world)?, others: target.others(world), target })
    }

    pub(crate) fn set(&self, world: &mut World, property: Property<T::Item>, change: Option<Change<Value>>) {
        submit(world, change, |value| Set::new(self.target.clone(), property, value));
    }

    /// Shows those of the rows that the item has.
    pub(crate) fn rows(&self, ui: &mut Ui, world: &mut World, properties: &[Property<T::Item>]) {
        properties.iter().for_each(|property| self.row(ui, world, *property));
    }

    /// Of several things it shows only what all have, and marks what they differ in.
    pub(crate) fn row(&self, ui: &mut Ui, world: &mut World, property: Property<T::Item>) {
        let Some(value) = property.get(&self.item) else { return };
        let Some(others) = self.others.iter().map(|it| property.get(it)).collect::<Option<Vec<_>>>() else { return };
        let (differs, corner) = (others.iter().any(|other| !is_alike(other, &value)), ui.cursor().left_top());
        self.control(ui, world, property, value);
        if differs {
            mark_difference(ui, corner);
        }
    }

    fn control(&self, ui: &mut Ui, world: &mut World, property: Property<T::Item>, value: Value) {
        let (label, numbers) = (property.label, value.numbers());
        let amount = |ui: &mut Ui, shown: fn(f64) -> f64, rule, step| {
            numbers.first().and_then(|number| {
                amount(ui, &property, label.into(), steady(world, &property, shown(*number)), rule, step)
            })
        };
        let whole = |change: Change| change.map(|number| Value::Whole(number as u64));
        let change = match property.range {
            Range::Number(rule) => match property.follows {
                Some(follows) => {
                    let shown = numbers.first().copied().unwrap_or_else(|| (follows.value)(&self.item, world));
                    let change = optional(ui, label, shown, value != Value::Unset, rule, follows.hint);
                    change.map(|change| change.map(|number| number.map_or(Value::Unset, Value::Number)))
                }
                None if property.first_value.is_some() => row(ui, label, |ui| {
                    let mut is_on = value != Value::Unset;
                    let switched =
                        ui.checkbox(&mut is_on, "").changed().then(|| property.first_value.filter(|_| is_on));
                    let typed =
                        numbers.first().and_then(|number| field(ui, "value", *number, rule, ui.available_width()));
                    let switched = chosen(ui, switched.map(|number| number.map_or(Value::Unset, Value::Number)));
                    typed.map(|change| change.map(Value::Number)).or(switched)
                }),
                None => amount(ui, |number| number, rule, None).map(|change| change.map(Value::Number)),
            },
            Range::Angle(rule, _) => amount(ui, f64::to_degrees, rule.in_degrees(), None)
                .map(|change| change.map(|degrees| Value::Number(degrees.to_radians().clamp(rule.min, rule.max)))),
            Range::Whole(rule, step) => amount(ui, |number| number, rule, Some(step)).map(whole),
            Range::Seed => amount(ui, |number| number, TYPED_SEED, Some(1)).map(whole),
            Range::Vector(_) if value == Value::Unset => return,
            Range::Vector(rule) | Range::Vector3(rule) => return self.vector(ui, world, property, &numbers, rule),
            Range::Points(_) => {
                let corners = (1..=numbers.len() / 2).map(|number| t!("inspector-corner", number));
                return self.points(ui, world, property, corners);
            }
            Range::Flag => {
                let followed = property.follows.filter(|_| value == Value::Unset);
                let is_on = followed.map_or(value == Value::Flag(true), |it| (it.value)(&self.item, world) != 0.0);
                checkbox(ui, label, is_on).map(|change| change.map(Value::Flag))
            }
            Range::Words(words) => word(ui, label, words, value),
            Range::Material => {
                let Value::Material(current) = value else { return };
                material_choice(ui, world.resource(), label, current).map(|change| change.map(Value::Material))
            }
            Range::Formula(unit) => {
                let Value::Text(current) = value else { return };
                row(ui, label, |ui| text_box(ui, "formula", &current, unit, ui.available_width()))
                    .map(|it| it.map(Value::Text))
            }
            Range::Text => {
                let Value::Text(current) = value else { return };
                row(ui, label, |ui| text_box(ui, "text", &current, "", ui.available_width()))
                    .map(|it| it.map(Value::Text))
            }
            Range::Key => {
                let option = |value: Value| (key_name(&value), value);
                list(
                    ui,
                    label,
                    option(value),
                    [Value::Unset].into_iter().chain(Key::NAMES.map(Value::Word)).map(option),
                )
            }
            Range::Colour => {
                let current = if let Value::Colour(colour) = value { Some(colour) } else { None };
                colour_choice(ui, label, current).map(|change| change.map(|it| it.map_or(Value::Unset, Value::Colour)))
            }
        };
        let formula = change.as_ref().and_then(|_| take_formula(ui.ctx()));
        submit(world, change, |value| Set::new(self.target.clone(), property, value).by_formula(formula));
        self.show_formulas(ui, world, &property, &numbers);
    }

    /// Under a row, the formulas that its numbers still follow.
    fn show_formulas(&self, ui: &mut Ui, world: &World, property: &Property<T::Item>, numbers: &[f64]) {
        let formulas = world.resource::<StartFormulas>();
        let Some(owner) = self.target.owner(world).filter(|_| !formulas.0.is_empty()) else { return };
        let given =
            property.formula_key().into_iter().chain([property.key]).filter_map(|key| formulas.get(&owner, key));
        let holds = |value: f64, number: f64| {
            value == number || matches!(property.range, Range::Angle(..)) && value.to_radians() == number
        };
        let held = given
            .take(1)
            .flatten()
            .zip(numbers)
            .filter(|(it, number)| !it.formula.is_empty() && holds(it.value, **number));
        let held: Vec<&str> = held.map(|(given, _)| given.formula.as_str()).collect();
        if !held.is_empty() {
            ui.push_id(property.key, |ui| {
                row(ui, "", |ui| ui.vertical(|ui| note(ui, format!("= {}", held.join(";  ")))))
            });
        }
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
        let largest = value.numbers().into_iter().map(f64::abs).fold(0.0, f64::max);
        for (index, (point, label)) in value.numbers().chunks(2).zip(labels).enumerate() {
            // Centring a polygon leaves rounding errors in its corners.
            let shown: Vec<f64> =
                point.iter().map(|number| if number.abs() < 1e-9 * largest { 0.0 } else { *number }).collect();
            let change = components(ui, label, &shown, rule);
            submit(world, change, |(axis, new)| Set::component(self.target.clone(), property, 2 * index + axis, new));
        }
    }

    fn vector(&self, ui: &mut Ui, world: &mut World, property: Property<T::Item>, numbers: &[f64], rule: Rule) {
        let change = if property.slider.is_some() {
            let along = |(axis, (number, name)): (usize, (&f64, char))| {
                let label = t!("field-along-axis", label = property.label, axis = name);
                Some(
                    amount(ui, &property, label, steady(world, &property, *number), rule, None)?.map(|new| (axis, new)),
                )
            };
            numbers.iter().zip(['x', 'y', 'z']).enumerate().map(along).fold(None, Option::or)
        } else {
            let shown: Vec<f64> = numbers.iter().map(|number| steady(world, &property, *number)).collect();
            components(ui, property.label, &shown, rule)
        };
        let formula = change.as_ref().and_then(|_| take_formula(ui.ctx()));
        submit(world, change, |(axis, new)| {
            Set::component(self.target.clone(), property, axis, new).by_formula(formula)
        });
        self.show_formulas(ui, world, &property, numbers);
    }
}

/// Numbers that a box would show with the same digits are.
fn is_alike(a: &Value, b: &Value) -> bool {
    let (first, second) = (a.numbers(), b.numbers());
    let are_near = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-6 * a.abs();
    a == b || !first.is_empty() && first.len() == second.len() && first.iter().zip(&second).all(are_near)
}

fn key_name(key: &Value) -> Text {
    match key {
        Value::Word(name) => [("Left", "←"), ("Right", "→"), ("Up", "↑"), ("Down", "↓")]
            .iter()
            .find(|it| it.0 == *name)
            .map_or(*name, |it| it.1)
            .into(),
        _ => t!("key-none").into(),
    }
}

fn steady<T>(world: &World, property: &Property<T>, number: f64) -> f64 {
    if property.role == Role::Motion { denoise(world, number) } else { number }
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
        return number(ui, label, value, rule);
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
