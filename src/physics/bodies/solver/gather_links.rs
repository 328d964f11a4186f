//! Brings the solver's constraints in line with the links, the drives and the table.

use bevy::{ecs::system::SystemParam, math::DVec2, platform::collections::HashSet, prelude::*};

use super::{joints::LinkRecord, state::Solver};
use crate::physics::{
    Id, Ids,
    bodies::{
        body::{Body, Static},
        keys::HeldKeys,
        links::{AnyConstraint, Link, LinkKind, Path, Rail, Table},
        material::Material,
        parts::Drive,
    },
};

#[derive(SystemParam)]
pub struct LinkQueries<'w, 's> {
    links: Query<'w, 's, (Entity, &'static Id, Ref<'static, Link>)>,
    drives: Query<'w, 's, (Entity, &'static Id, Ref<'static, Drive>)>,
    bodies: Query<'w, 's, (&'static Id, &'static Material, Has<Static>), With<Body>>,
    ids: Res<'w, Ids>,
    keys: Res<'w, HeldKeys>,
}

pub fn gather_links(mut solver: ResMut<Solver>, scene: LinkQueries) {
    let solver = &mut *solver;
    let counts = (scene.links.iter().len(), scene.drives.iter().len());
    let is_changed = scene.links.iter().any(|(.., link)| link.is_changed())
        || scene.drives.iter().any(|(.., drive)| drive.is_changed());
    let is_same = counts == (solver.written.links, solver.written.drives) && solver.keys == *scene.keys;
    if is_same && !is_changed && !solver.needs.slots && !solver.needs.layout {
        return;
    }
    ((solver.written.links, solver.written.drives), solver.keys) = (counts, *scene.keys);
    let mut records = scene.drive_records();
    let driven: HashSet<u32> = records.iter().filter_map(|record| record.bodies[0]).collect();
    records.extend(solver.table_records(&driven));
    records.reserve(counts.0);
    for (entity, id, link) in &scene.links {
        records.extend(scene.link_records(entity, *id, &link, solver, &driven).into_iter().flatten());
    }
    records.sort_by_cached_key(|record| record.key);

    let known = &solver.joints.records;
    let is_same = records.len() == known.len() && records.iter().zip(known).all(|(new, old)| new.is_like(old));
    for record in &mut records {
        let namesakes =
            known[known.partition_point(|old| old.key < record.key)..].iter().take_while(|old| old.key == record.key);
        if let Some(old) = namesakes.into_iter().find(|old| old.is_like(record)) {
            *record = LinkRecord { entity: record.entity, ..old.clone() };
        }
    }
    if !is_same {
        solver.note_edit();
        solver.needs.layout = true;
        solver.wake_all();
    }
    solver.joints.records = records;
}

impl LinkQueries<'_, '_> {
    /// Of several drives on a body, the oldest counts.
    fn drive_records(&self) -> Vec<LinkRecord> {
        let moves = |body: Id| {
            self.ids.entity(body).and_then(|it| self.bodies.get(it).ok()).is_some_and(|(.., is_static)| !is_static)
        };
        let mut records: Vec<LinkRecord> = Vec::new();
        for (entity, id, drive) in self.drives.iter().filter(|(.., drive)| moves(drive.body)) {
            let (path, bodies) = (AnyConstraint::Path(Path::default()), [Some(drive.body.number()), None]);
            records.push(LinkRecord::new(id.number(), entity, path, bodies, [DVec2::ZERO; 2]));
        }
        records.sort_by_key(|record| (record.bodies, record.key));
        records.dedup_by_key(|record| record.bodies);
        records
    }

    /// `None` unless the link joins two different things that exist.
    fn link_records(
        &self,
        entity: Entity,
        id: Id,
        link: &Link,
        solver: &Solver,
        driven: &HashSet<u32>,
    ) -> Option<impl Iterator<Item = LinkRecord> + use<>> {
        let end = |body: Option<Entity>| body.map(|body| self.bodies.get(body)).transpose().ok();
        let (ends, units) = ([end(link.a.body)?, end(link.b.body)?], solver.store.units);
        let bodies = ends.map(|end| end.map(|(id, ..)| id.number()));
        let track = if let LinkKind::Rail { track } = link.kind { Some(track.number()) } else { None };
        let rail = solver.tracks.sources.iter().zip(&solver.tracks.curves).find(|((key, ..), _)| Some(*key) == track);
        let rail = rail.zip(ends[0]).map(|(((_, material, _), curve), (_, own, _))| {
            let surface = solver.surfaces.between(*material, *own);
            Rail { curve: curve.clone(), s: f64::NAN, friction: [surface.friction, surface.static_friction] }
        });
        // Between things that cannot give way, only a spring has a force.
        let can_give = ends.iter().flatten().any(|(id, _, is_static)| !is_static && !driven.contains(&id.number()));
        let acts = move |kind: &AnyConstraint| can_give || kind.properties().stiffness.is_some();
        let (anchors, break_force) =
            ([link.a.at, link.b.at].map(|at| at / units.length), link.break_force.map(|most| most / units.force()));
        let records = link.constraints(units, *self.keys, rail).into_iter().filter(acts);
        let records = records.map(move |kind| LinkRecord {
            break_force,
            track,
            ..LinkRecord::new(id.number(), entity, kind, bodies, anchors)
        });
        (bodies[0] != bodies[1]).then_some(records)
    }
}

impl Solver {
    fn table_records(&self, driven: &HashSet<u32>) -> impl Iterator<Item = LinkRecord> {
        let (units, environment) = (self.store.units, &self.environment);
        let slowing = environment.table_friction * environment.table_gravity / units.acceleration();
        let bodies = self.store.properties.iter().zip(&self.store.records).take_while(move |_| slowing > 0.0);
        bodies.filter(|(body, record)| !body.is_static() && !record.removed && !driven.contains(&body.key)).filter_map(
            move |(body, record)| {
                let force = slowing / body.inverse_mass;
                let table = Table::new(force, force * record.body.shape.mean_radius() / units.length);
                Some(LinkRecord::new(
                    body.key,
                    body.entity?,
                    AnyConstraint::Table(table),
                    [Some(body.key), None],
                    [DVec2::ZERO; 2],
                ))
            },
        )
    }
}
