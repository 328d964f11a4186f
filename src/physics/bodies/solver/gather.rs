//! Brings the solver in line with the settings, the links and the forces, whoever changed them.

use bevy::{ecs::system::StaticSystemParam, math::DVec3, prelude::*};

use super::{
    convert::{Identity, motion_of, wall_bodies},
    joints::LinkRecord,
    state::Solver,
    surfaces::Surfaces,
};
use crate::physics::{
    Id,
    bodies::{
        body::Body,
        forces::{AllForces, Force},
        links::Link,
        material::Materials,
        settings::{Environment, SolverSettings},
        store::BodyRecord,
    },
};

/// The keys of the four walls start here, beyond all ids.
const FIRST_WALL: u32 = u32::MAX - 3;

pub fn gather_settings(
    mut solver: ResMut<Solver>,
    settings: Res<SolverSettings>,
    environment: Res<Environment>,
    materials: Res<Materials>,
) {
    let surroundings_changed = solver.environment != *environment || solver.surfaces.materials != *materials;
    if surroundings_changed || solver.settings.sleep != settings.sleep {
        solver.wake_all();
    }
    solver.settings = SolverSettings {
        substeps: settings.substeps.max(1),
        velocity_passes: settings.velocity_passes.max(1),
        ..*settings
    };
    if surroundings_changed {
        solver.change_surroundings(&environment, &materials);
    }
}

impl Solver {
    /// Works out every body's properties anew, and replaces the walls.
    fn change_surroundings(&mut self, environment: &Environment, materials: &Materials) {
        self.note_edit();
        (self.environment, self.surfaces) = (environment.clone(), Surfaces::new(materials));
        for (record, properties) in self.store.records.iter_mut().zip(&mut self.store.properties) {
            *properties = Identity::of(properties).properties(&record.body, environment, materials);
            record.removed |= properties.entity.is_none();
        }
        for (key, body) in (FIRST_WALL..=u32::MAX).zip(environment.walls.into_iter().flat_map(wall_bodies)) {
            let wall = Identity { key, entity: None, material: environment.wall_material, is_static: true };
            let properties = wall.properties(&body, environment, materials);
            let motion = motion_of(&body, &properties);
            self.store.push(BodyRecord::new(body), properties, motion);
        }
        self.needs.layout = true;
    }
}

pub fn gather_links(mut solver: ResMut<Solver>, links: Query<(Entity, &Id, Ref<Link>)>, ids: Query<&Id, With<Body>>) {
    let count = links.iter().len();
    if !solver.needs.slots && count == solver.written.links && !links.iter().any(|(.., link)| link.is_changed()) {
        return;
    }
    solver.written.links = count;
    let mut records: Vec<_> =
        links.iter().filter_map(|(entity, id, link)| record_of(entity, *id, &link, &ids)).collect();
    records.sort_unstable_by_key(|record| record.key);
    let description = |record: &LinkRecord| (record.key, record.kind, record.bodies, record.anchors);
    if records.iter().map(description).eq(solver.joints.records.iter().map(description)) {
        solver.joints.records.iter_mut().zip(records).for_each(|(known, record)| known.entity = record.entity);
    } else {
        solver.note_edit();
        solver.joints.records = records;
        solver.needs.layout = true;
        solver.wake_all();
    }
}

/// `None` unless the link joins two different things that exist.
fn record_of(entity: Entity, id: Id, link: &Link, ids: &Query<&Id, With<Body>>) -> Option<LinkRecord> {
    let key_of = |body: Option<Entity>| body.map(|body| ids.get(body).map(|id| id.number())).transpose().ok();
    let bodies = [key_of(link.a.body)?, key_of(link.b.body)?];
    (bodies[0] != bodies[1]).then_some(LinkRecord {
        key: id.number(),
        entity,
        kind: link.kind,
        bodies,
        anchors: [link.a.at, link.b.at],
        impulses: DVec3::ZERO,
        last_impulses: DVec3::ZERO,
        give: DVec3::ZERO,
    })
}

pub fn gather_forces(mut solver: ResMut<Solver>, input: StaticSystemParam<<AllForces as Force>::Input>) {
    let solver = &mut *solver;
    solver.needs.layout |= solver.forces.gather(input.into_inner(), &mut solver.store);
}
