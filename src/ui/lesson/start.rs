//! What the lesson's lists offer of the experiment as built.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{ComboBox, RichText, Ui};

use crate::{
    edit::{self, Restrictions, Selection, Variable},
    measure::quantity::{self, Quantity},
    text::{self, Text, t},
};

/// It is kept until the experiment or the selection changes.
#[derive(Resource, Clone)]
pub(super) struct Start {
    made_for: (u64, Selection),
    /// A student has only the free ones, with the assignment's ranges.
    pub(super) variables: Arc<[Variable]>,
    pub(super) quantities: Arc<[Quantity]>,
}

impl Start {
    pub(super) fn of(world: &mut World) -> Self {
        let (built, selection) = (edit::revision(world).built, world.resource::<Selection>());
        if let Some(kept) =
            world.get_resource::<Self>().filter(|it| it.made_for.0 == built && it.made_for.1 == *selection)
        {
            return kept.clone();
        }
        let start = &mut edit::as_built(world);
        let variables = match world.get_resource::<Restrictions>() {
            None => Variable::list(start, &|id, _| selection.0.iter().any(|subject| subject.id() == Some(id))),
            Some(Restrictions { assignment, .. }) => {
                let ranged = |(mut variable, range): (Variable, Option<_>)| {
                    variable.range = range.or(variable.range);
                    variable
                };
                assignment
                    .free
                    .iter()
                    .filter_map(|it| Some((Variable::find(start, &it.key)?, it.range)))
                    .map(ranged)
                    .collect()
            }
        };
        let made = Self {
            made_for: (built, selection.clone()),
            variables: variables.into(),
            quantities: quantity::readable(start).into(),
        };
        world.insert_resource(made.clone());
        made
    }

    pub(super) fn variable(&self, key: &str) -> Option<&Variable> {
        self.variables.iter().find(|variable| variable.key == key)
    }

    /// A list of the variables under their owners, which gives the one that is clicked.
    pub(super) fn choose_variable(&self, ui: &mut Ui, shown: Text) -> Option<&Variable> {
        let list = ComboBox::from_id_salt("variable")
            .width(ui.available_width())
            .height(380.0)
            .truncate()
            .selected_text(shown);
        let groups = |ui: &mut Ui| {
            let mut clicked = None;
            for group in self.variables.chunk_by(|a, b| a.owner == b.owner) {
                let owner = group[0].owner.clone().unwrap_or(t!("section-parameters").into());
                ui.label(RichText::new(owner).small().weak());
                for variable in group {
                    let value = text::amount(text::digits(variable.value, 4), &variable.unit);
                    let line = ui.selectable_label(false, t!("variables-line", name = variable.label.clone(), value));
                    clicked = line.clicked().then_some(variable).or(clicked);
                }
            }
            clicked
        };
        list.show_ui(ui, groups).inner.flatten()
    }
}

/// The ends of its slider, or else from half to twice its value.
pub(super) fn usual_range(variable: &Variable) -> [f64; 2] {
    let [low, high] =
        [0.5, 2.0].map(|factor| text::parse_number(&format!("{:.1e}", factor * variable.value)).unwrap_or(0.0));
    let around = if low == high { [0.0, 1.0] } else { [low.min(high), low.max(high)] };
    // The slider of a property begins at zero, where there is seldom anything to measure.
    variable.range.filter(|[low, _]| variable.owner.is_none() || *low != 0.0).unwrap_or(around)
}
