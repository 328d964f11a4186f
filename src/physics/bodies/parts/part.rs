//! Any one of those parts, for what treats them all alike: snapshots, files and edits.

use bevy::prelude::*;

use super::{
    drive::Drive,
    event::SceneEvent,
    fluid::Fluid,
    force::AppliedForce,
    label::TextLabel,
    marker::Marker,
    track::{Track, TrackShape},
};
use crate::physics::{Id, bodies::body::Body};

pub fn plugin(app: &mut App) {
    app.add_observer(release_removed_body);
}

macro_rules! parts {
    ($($variant:ident: $component:ty),*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Part {
            $($variant($component)),*
        }

        /// The filter of a query for parts.
        pub type IsPart = Or<($(With<$component>,)*)>;

        impl Part {
            pub fn of(entity: EntityRef) -> Option<Self> {
                None$(.or_else(|| entity.get::<$component>().cloned().map(Self::$variant)))*
            }

            /// Leaves an entity that has just this part untouched.
            pub fn put_on(&self, entity: &mut EntityWorldMut) {
                match self {
                    $(Self::$variant(part) if entity.get() != Some(part) => _ = entity.insert(Clone::clone(part)),)*
                    $(Self::$variant(_))|* => {}
                }
            }
        }
    };
}
parts!(Force: AppliedForce, Drive: Drive, Event: SceneEvent, Marker: Marker, Track: Track, Fluid: Fluid, Label: TextLabel);

impl Part {
    /// Every part of a world, in the order of their ids.
    pub fn all(world: &mut World) -> Vec<(Id, Entity, Self)> {
        let mut query = world.query_filtered::<(&Id, Entity), IsPart>();
        let parts = query.iter(world).sort::<&Id>();
        parts.filter_map(|(id, entity)| Some((*id, entity, Self::of(world.entity(entity))?))).collect()
    }

    /// The same part with other ids for what it names, without those that have none. `None` if it has no body left.
    pub fn renumbered(mut self, other: impl Fn(Id) -> Option<Id>) -> Option<Self> {
        match &mut self {
            Self::Force(force) => {
                force.on = Some(force.on.iter().filter_map(|id| other(*id)).collect::<Vec<_>>())
                    .filter(|on| !on.is_empty())?;
            }
            Self::Drive(Drive { body, .. }) | Self::Marker(Marker { body, .. }) => *body = other(*body)?,
            Self::Label(TextLabel { body: Some(body), .. }) => *body = other(*body)?,
            Self::Event(event) => event.remove = event.remove.iter().filter_map(|id| other(*id)).collect(),
            Self::Track(_) | Self::Fluid(_) | Self::Label(_) => {}
        }
        Some(self)
    }

    /// The bodies that it is on.
    pub fn bodies(&self) -> &[Id] {
        match self {
            Self::Force(force) => &force.on,
            Self::Drive(Drive { body, .. }) | Self::Marker(Marker { body, .. }) => std::slice::from_ref(body),
            Self::Label(label) => label.body.as_slice(),
            Self::Event(_) | Self::Track(_) | Self::Fluid(_) => &[],
        }
    }

    pub fn formulas_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Force(AppliedForce { fx, fy, torque, potential, .. }) => vec![fx, fy, torque, potential],
            Self::Drive(drive) => drive.courses.iter_mut().filter_map(|course| course.formula_mut()).collect(),
            Self::Event(event) => vec![&mut event.when],
            Self::Track(Track { shape: TrackShape::Formulas { x, y, .. }, .. }) => vec![x, y],
            Self::Track(_) | Self::Marker(_) | Self::Fluid(_) | Self::Label(_) => Vec::new(),
        }
    }
}

fn release_removed_body(
    removed: On<Remove, Body>,
    ids: Query<&Id>,
    mut parts: Query<(Entity, AnyOf<(&mut AppliedForce, &Drive, &Marker, &TextLabel)>)>,
    mut commands: Commands,
) {
    let Ok(&id) = ids.get(removed.entity) else { return };
    for (entity, (force, drive, marker, label)) in &mut parts {
        let mut is_left_alone = drive.is_some_and(|it| it.body == id)
            || marker.is_some_and(|it| it.body == id)
            || label.is_some_and(|it| it.body == Some(id));
        if let Some(mut force) = force.filter(|force| force.on.contains(&id)) {
            force.on.retain(|body| *body != id);
            is_left_alone = force.on.is_empty();
        }
        if is_left_alone {
            commands.entity(entity).try_despawn();
        }
    }
}
