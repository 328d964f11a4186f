//! Where the pieces of a concave outline meet. No edge is drawn there.

use bevy::{ecs::entity::EntityHashMap, math::DVec2, prelude::*};

use crate::physics::bodies::Link;

/// For each piece, the middles of its sides that are seams, in its own frame.
#[derive(Resource, Default)]
pub(super) struct Seams(EntityHashMap<Vec<DVec2>>);

impl Seams {
    pub(super) fn of(&self, body: Entity) -> &[DVec2] {
        self.0.get(&body).map_or(&[], Vec::as_slice)
    }
}

pub(super) fn find_seams(mut seams: ResMut<Seams>, links: Query<&Link>) {
    seams.0.clear();
    for end in links.iter().filter(|link| link.is_seam && !link.is_broken).flat_map(|link| [link.a, link.b]) {
        end.body.inspect(|body| seams.0.entry(*body).or_default().push(end.at));
    }
}
