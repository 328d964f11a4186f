//! The one edit that changes any property of anything.

use bevy::prelude::World;

use super::{
    action::{Edit, Scope},
    refusal::Refusal,
};
use crate::{
    physics::{Given, Parameters, StartFormulas},
    scene::{
        invalid::Invalid,
        property::{Property, Range, Role, Value},
    },
    text::{Text, t},
};

/// A part of a scene that has rows in the table of properties.
pub(crate) trait Target: Clone + Send + Sync + 'static {
    /// What those rows read and write.
    type Item: 'static;

    /// A copy of it, if it exists.
    fn item(&self, world: &mut World) -> Option<Self::Item>;

    /// Copies of the further things that a change goes to.
    fn others(&self, _world: &mut World) -> Vec<Self::Item> {
        Vec::new()
    }

    /// The name under which its formulas are filed, if it can keep any.
    fn owner(&self, _world: &World) -> Option<String> {
        None
    }

    /// Changes a copy, checks it against the rest of the scene and puts it back, with all that follows from that.
    fn change(&self, world: &mut World, change: Change<Self::Item>) -> Result<(), Refusal>;
}

/// Of a larger selection, only so many are compared with the first.
pub(super) const MOST_COMPARED: usize = 200;

/// The first stands for all, and a change goes to each.
#[derive(Clone)]
pub(crate) struct Several<T>(pub(crate) Vec<T>);

impl<T: Target> Target for Several<T> {
    type Item = T::Item;

    fn item(&self, world: &mut World) -> Option<T::Item> {
        self.0.first()?.item(world)
    }

    fn others(&self, world: &mut World) -> Vec<T::Item> {
        self.0.iter().skip(1).take(MOST_COMPARED).filter_map(|target| target.item(world)).collect()
    }

    fn change(&self, world: &mut World, change: Change<T::Item>) -> Result<(), Refusal> {
        let present: Vec<&T> = self.0.iter().filter(|target| target.item(world).is_some()).collect();
        present.first().ok_or(Refusal::Gone)?;
        present.into_iter().try_for_each(|target| target.change(world, change))
    }
}

pub(crate) type Change<'a, T> = &'a dyn Fn(&mut T) -> Result<(), Invalid>;

/// Sets one property and leaves the others, which may differ between the run and its start.
pub(crate) struct Set<T: Target> {
    target: T,
    property: Property<T::Item>,
    value: Value,
    /// Only this one of the property's numbers is set.
    component: Option<usize>,
    /// What gave the number, which then follows the parameters.
    formula: Option<String>,
}

impl<T: Target> Set<T> {
    pub(crate) fn new(target: T, property: Property<T::Item>, value: Value) -> Self {
        Self { target, property, value, component: None, formula: None }
    }

    pub(crate) fn component(target: T, property: Property<T::Item>, component: usize, number: f64) -> Self {
        Self { target, property, value: Value::Number(number), component: Some(component), formula: None }
    }

    pub(crate) fn by_formula(self, formula: Option<String>) -> Self {
        Self { formula, ..self }
    }

    fn keep_formula(&self, world: &mut World) -> Option<()> {
        let (formula, owner, key) = (self.formula.clone()?, self.target.owner(world)?, self.property.formula_key()?);
        let numbers = self.property.get(&self.target.item(world)?)?.numbers();
        let value = world.resource::<Parameters>().value_of(&formula).ok()?;
        let mut formulas = world.resource_mut::<StartFormulas>();
        let old =
            formulas.get(&owner, key).filter(|_| !matches!(self.property.range, Range::Angle(..))).unwrap_or_default();
        let kept = |(index, value): (usize, f64)| {
            old.get(index).filter(|it| it.value == value).cloned().unwrap_or(Given { value, formula: String::new() })
        };
        let mut given: Vec<Given> = numbers.into_iter().enumerate().map(kept).collect();
        *given.get_mut(self.component.unwrap_or(0))? = Given { value, formula };
        formulas.set(&owner, key, given);
        Some(())
    }
}

impl<T: Target> Edit for Set<T> {
    fn label(&self) -> Text {
        t!("edit-set", property = self.property.label)
    }

    fn scope(&self) -> Scope {
        if self.property.role == Role::Control { Scope::Input } else { Scope::Build }
    }

    fn apply(&self, world: &mut World) -> Result<(), Refusal> {
        self.property.check(&self.value, false)?;
        self.target.change(world, &|item| match (self.property.get(item), self.component, &self.value) {
            (None, ..) => Ok(()),
            (Some(old), Some(component), Value::Number(new)) => {
                self.property.set(item, old.with_component(component, *new))
            }
            (Some(_), _, new) => self.property.set(item, new.clone()),
        })?;
        self.keep_formula(world);
        Ok(())
    }
}

/// Refuses what a change has made invalid. What a fault of the run has broken must not keep its cause from being mended.
pub(super) fn check_change<T>(old: &T, new: &T, check: impl Fn(&T) -> Result<(), Invalid>) -> Result<(), Invalid> {
    check(new).or_else(|cause| if check(old) == Err(cause.clone()) { Ok(()) } else { Err(cause) })
}
