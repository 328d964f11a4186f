//! The cloth at one instant. The solver remembers nothing between steps, so this is the components and resources.

use bevy::prelude::*;

use super::{ClothSettings, ClothVertex, Drive, Grab, Layout, Sheet, Triangles, sheet, solver::Solver};

#[derive(Clone)]
pub(in crate::physics) struct Snapshot(Option<Box<Saved>>);

#[derive(Clone)]
struct Saved {
    settings: ClothSettings,
    layout: Layout,
    triangles: Triangles,
    drive: Drive,
    grab: Grab,
    /// The position and velocity of each vertex.
    motion: Vec<[Vec3; 2]>,
    /// The few vertices that are pinned, driven or despawned, by index.
    special: Vec<(usize, Option<ClothVertex>)>,
}

impl Snapshot {
    pub(in crate::physics) fn capture(world: &mut World) -> Self {
        let mut vertices = world.query::<&ClothVertex>();
        let sheet = world.resource::<Sheet>();
        if sheet.entities().is_empty() {
            return Self(None);
        }
        let (mut motion, mut special) = (Vec::with_capacity(sheet.entities().len()), Vec::new());
        for (index, &entity) in sheet.entities().iter().enumerate() {
            let vertex = vertices.get(world, entity).ok();
            motion.push(vertex.map_or([Vec3::ZERO; 2], |vertex| [vertex.position, vertex.velocity]));
            if vertex.is_none_or(|vertex| vertex.pinned || vertex.pin_force != Vec3::ZERO) {
                special.push((index, vertex.copied()));
            }
        }
        Self(Some(Box::new(Saved {
            settings: world.resource::<ClothSettings>().clone(),
            layout: *sheet.layout(),
            triangles: sheet.triangles.clone(),
            drive: *world.resource::<Drive>(),
            grab: *world.resource::<Grab>(),
            motion,
            special,
        })))
    }

    pub(in crate::physics) fn restore(&self, world: &mut World) {
        let Some(saved) = &self.0 else { return clear(world) };
        if *world.resource::<Sheet>().layout() != saved.layout || Sheet::vertices(world).count() != saved.motion.len() {
            sheet::spawn(world, ClothSettings { layout: saved.layout, ..default() });
        }
        for mut vertex in world.query_filtered::<&mut ClothVertex, With<sheet::InSheet>>().iter_mut(world) {
            let index = saved.layout.index(vertex.row(), vertex.column());
            let Some(&[position, velocity]) = saved.motion.get(index) else { continue };
            vertex.place(position);
            (vertex.velocity, vertex.pinned, vertex.pin_force) = (velocity, false, Vec3::ZERO);
        }
        for &(index, vertex) in &saved.special {
            let mut entity = world.entity_mut(world.resource::<Sheet>().entities()[index]);
            match vertex {
                Some(vertex) => _ = entity.insert(vertex),
                None => entity.despawn(),
            }
        }
        world.resource_mut::<Sheet>().triangles = saved.triangles.clone();
        world.insert_resource(saved.settings.clone());
        world.insert_resource(saved.drive);
        world.insert_resource(saved.grab);
    }

    pub(in crate::physics) fn bytes(&self) -> usize {
        self.0.as_deref().map_or(0, |saved| {
            // The triangles are counted as if no other snapshot shared them.
            let triangles = 2 * saved.layout.cells.pow(2);
            size_of::<Saved>() + size_of_val(&saved.motion[..]) + size_of_val(&saved.special[..]) + triangles
        })
    }
}

/// Restores a world to having no cloth.
pub(in crate::physics) fn clear(world: &mut World) {
    sheet::despawn(world);
    world.insert_resource(ClothSettings::default());
    world.insert_resource(Drive::default());
    world.insert_resource(Grab::default());
    world.insert_resource(Solver::default());
}
