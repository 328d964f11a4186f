//! The cloth's entities.

use bevy::prelude::*;

use super::{ClothSettings, Drive, Grab, Layout, Triangles};

/// One point of the cloth. The solver reads it before every step and writes it afterwards. It ignores any
/// that [`spawn`] did not make.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct ClothVertex {
    /// In m.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// A pinned vertex stays where it is put.
    pub pinned: bool,
    pub(super) previous_position: Vec3,
    pub(crate) pin_force: Vec3,
    row: u16,
    column: u16,
}

impl ClothVertex {
    /// Counted from 0.
    pub fn row(&self) -> usize {
        self.row.into()
    }

    /// Counted from 0.
    pub fn column(&self) -> usize {
        self.column.into()
    }

    /// The mean force with which a pin or the drive held it during the last step, in N.
    pub fn pin_force(&self) -> Vec3 {
        self.pin_force
    }

    /// Where to draw it between the previous step (0) and the latest (1).
    pub fn blended_position(&self, blend: f32) -> Vec3 {
        self.previous_position.lerp(self.position, blend)
    }

    /// Puts it somewhere without seeming to have travelled there.
    pub fn place(&mut self, position: Vec3) {
        (self.position, self.previous_position) = (position, position);
    }
}

/// Marks the vertices of the [`Sheet`]. A copy that a program spawns would otherwise stand in for the original.
#[derive(Component)]
pub(super) struct InSheet;

/// The grid that exists now: its entities and what is left of its triangles.
#[derive(Resource, Default)]
pub struct Sheet {
    /// Remove some to cut the cloth.
    pub triangles: Triangles,
    layout: Layout,
    entities: Vec<Entity>,
}

impl Sheet {
    /// The layout that the vertices were spawned for.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The entity of every vertex, by [`Layout::index`]. Empty in a scene without a cloth.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// The entity of one vertex.
    pub fn entity(&self, row: usize, column: usize) -> Option<Entity> {
        let is_inside = row.max(column) <= self.layout.cells;
        is_inside.then(|| self.entities.get(self.layout.index(row, column)).copied()).flatten()
    }

    /// Every vertex in a world, row by row.
    pub fn vertices(world: &World) -> impl Iterator<Item = &ClothVertex> {
        world.resource::<Self>().entities.iter().filter_map(|&entity| world.get(entity))
    }

    /// One vertex in a world.
    pub fn vertex(world: &World, row: usize, column: usize) -> Option<&ClothVertex> {
        world.get(world.resource::<Self>().entity(row, column)?)
    }

    /// One vertex in a world, to change it.
    pub fn vertex_mut(world: &mut World, row: usize, column: usize) -> Option<Mut<'_, ClothVertex>> {
        world.get_mut(world.resource::<Self>().entity(row, column)?)
    }

    /// The position of every vertex in a world, by [`Layout::index`]. A despawned one reads zero.
    pub fn positions(world: &World) -> Vec<Vec3> {
        Self::per_vertex(world, |vertex| vertex.position)
    }

    pub(crate) fn per_vertex(world: &World, read: impl Fn(&ClothVertex) -> Vec3) -> Vec<Vec3> {
        world.resource::<Self>().entities.iter().map(|&entity| world.get(entity).map_or(Vec3::ZERO, &read)).collect()
    }
}

/// Replaces the cloth with a whole one at rest. It moves while the [`Clock`](crate::physics::Clock)'s kind is cloth.
///
/// # Panics
/// If the layout has no cells, or more than 65,535 a side.
pub fn spawn(world: &mut World, settings: ClothSettings) {
    let layout = settings.layout;
    assert!((1..=u16::MAX.into()).contains(&layout.cells), "a cloth cannot have {} cells a side", layout.cells);
    despawn(world);
    let vertices = layout.start_positions().into_iter().enumerate().map(|(index, position)| {
        let (row, column) = layout.row_and_column(index);
        let pinned = layout.starts_pinned(row, column);
        let (row, column) = (row as u16, column as u16);
        (ClothVertex { position, previous_position: position, pinned, row, column, ..default() }, InSheet)
    });
    let entities = world.spawn_batch(vertices).collect();
    world.insert_resource(Sheet { triangles: Triangles::new(layout.cells), layout, entities });
    world.insert_resource(Drive::default());
    world.insert_resource(Grab::default());
    world.insert_resource(settings);
}

pub(super) fn despawn(world: &mut World) {
    for entity in world.get_resource_or_init::<Sheet>().entities.clone() {
        // A program may have despawned some already.
        _ = world.try_despawn(entity);
    }
    world.insert_resource(Sheet::default());
}

/// Spawns the cloth that the settings ask for, unless it exists.
pub(crate) fn follow_layout(world: &mut World) {
    let (sheet, settings) = (world.resource::<Sheet>(), world.resource::<ClothSettings>());
    if sheet.entities.is_empty() || sheet.layout != settings.layout {
        let settings = settings.clone();
        spawn(world, settings);
    }
}
