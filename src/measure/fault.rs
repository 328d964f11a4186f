//! Puts the reason why a simulation stopped into words.

use bevy::prelude::*;

use crate::{
    edit::Restrictions,
    physics::{Fault, FaultCause, Id},
    text::{Text, t},
};

/// Why the simulation cannot go on, if it cannot, as a clause to follow a colon.
pub(crate) fn fault(world: &World) -> Option<Text> {
    let named = |id: Id, name: Option<String>| name.unwrap_or_else(|| format!("#{}", id.number()));
    Some(match Fault::cause(world)? {
        // The cause could quote a hidden value.
        _ if world.contains_resource::<Restrictions>() => t!("fault-withheld").into(),
        FaultCause::TooManyBodies { limit } => t!("fault-too-many-bodies", limit),
        FaultCause::InvalidBody { id, name } => t!("fault-invalid-body", name = named(id, name)),
        FaultCause::BodyNotFinite { id, name } => t!("fault-body-not-finite", name = named(id, name)),
        FaultCause::ShipNotFinite => t!("fault-ship-not-finite").into(),
        FaultCause::VertexNotFinite { row, column } => t!("fault-vertex-not-finite", row, column),
        FaultCause::ClothOverstretched { times, is_too_soft: true } => t!("fault-cloth-too-soft", times),
        FaultCause::ClothOverstretched { times, .. } => t!("fault-cloth-driven-too-hard", times),
        FaultCause::TooManyAttracting { limit } => t!("fault-too-many-attracting", limit),
        FaultCause::FormulaMistake { name, key, mistake } => t!("fault-formula-mistake", name, key, mistake),
        FaultCause::FormulaNotFinite { name, key, seconds } => {
            t!("fault-formula-not-finite", name, key, seconds = Text::Decimal(seconds))
        }
        FaultCause::EventFailed { name, cause } => t!("fault-event-failed", name, cause),
        FaultCause::Custom(text) => text.trim_end_matches('.').into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        physics::{self, bodies::Body},
        scene::Scene,
        text::Language,
    };

    #[test]
    fn a_fault_names_its_body_in_the_readers_language() {
        let mut app = physics::headless_app();
        let world = app.world_mut();
        Scene::load("projectile").unwrap().spawn(world);
        assert_eq!(fault(world), None);
        let mut bodies = world.query::<(&Name, &mut Body)>();
        bodies.iter_mut(world).find(|(name, _)| name.as_str() == "ball").unwrap().1.velocity.x = f64::NAN;
        physics::step(world);
        let words = fault(world).unwrap();
        assert!(words.to_string().starts_with("body \"ball\" needs"), "{words}");
        assert!(words.in_language(Language::from_tag("ru").unwrap()).starts_with("у тела «ball»"));

        world.insert_resource(Fault(Some("Out of fuel.".to_owned())));
        assert_eq!(fault(world), Some("Out of fuel".into()));
    }
}
