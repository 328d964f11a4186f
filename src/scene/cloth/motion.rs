//! `[state]`: how a cloth differs from the one that its settings would start.

use bevy::{math::DVec3, prelude::*};

use super::rules;
use crate::{
    physics::cloth::{Drive, Layout, Sheet},
    scene::{Result, Table, Writer, rules::Rule},
    text::t,
};

const KEYS: &[&str] =
    &["drive_turns", "drive_amplitude", "pinned", "pin_forces", "removed_triangles", "positions", "velocities"];

#[derive(Clone, Default, PartialEq)]
pub(super) struct Motion {
    drive: Drive,
    /// Rows and columns. It replaces the layout's pins.
    pinned: Option<Vec<[usize; 2]>>,
    pin_forces: Vec<([usize; 2], Vec3)>,
    removed_triangles: Vec<usize>,
    positions: Option<Vec<Vec3>>,
    velocities: Option<Vec<Vec3>>,
}

impl Motion {
    pub(super) fn read(root: &Table, layout: &Layout) -> Result<Self> {
        let table = root.table("state", KEYS)?;
        let number_below = |key, count: usize, value: f64| match value as usize {
            number if number as f64 == value && number < count => Ok(number),
            _ => Err(table.error(key, t!("scene-not-on-cloth", value, last = count - 1))),
        };
        let vertex =
            |key, row, column| Ok([number_below(key, layout.side(), row)?, number_below(key, layout.side(), column)?]);
        let any = rules::single("");
        let pin = |[row, column]: [f64; 2]| vertex("pinned", row, column);
        let pin_force = |[row, column, force @ ..]: [f64; 5]| {
            Ok((vertex("pin_forces", row, column)?, DVec3::from(force).as_vec3()))
        };
        let triangle = |number| number_below("removed_triangles", 2 * layout.cells.pow(2), number);
        let removed = table.numbers("removed_triangles", any)?.unwrap_or_default();
        Ok(Self {
            drive: Drive {
                turns: table.number("drive_turns", Rule::new(0.0, 1.0, ""))?.unwrap_or_default(),
                amplitude: table.number("drive_amplitude", rules::AMPLITUDE)?.unwrap_or_default(),
            },
            positions: read_per_vertex(&table, "positions", rules::single("m"), layout)?,
            velocities: read_per_vertex(&table, "velocities", rules::single("m/s"), layout)?,
            pinned: table.rows("pinned", any)?.map(|pins| pins.into_iter().map(pin).collect()).transpose()?,
            pin_forces: table.rows("pin_forces", any)?.into_iter().flatten().map(pin_force).collect::<Result<_>>()?,
            removed_triangles: removed.into_iter().map(triangle).collect::<Result<_>>()?,
        })
    }

    pub(super) fn write(&self, out: &mut Writer) {
        if *self == Self::default() {
            return;
        }
        let pin_force = |&([row, column], force): &([usize; 2], Vec3)| {
            let force = shortest(force);
            [row as f64, column as f64, force.x, force.y, force.z]
        };
        let listed = |vectors: &Vec<Vec3>| vectors.iter().copied().map(shortest).collect::<Vec<_>>();
        out.table("state");
        out.put_unless("drive_turns", self.drive.turns, 0.0);
        out.put_unless("drive_amplitude", self.drive.amplitude, 0.0);
        out.put_some("pinned", self.pinned.as_ref());
        out.put_unless("pin_forces", self.pin_forces.iter().map(pin_force).collect(), Vec::new());
        out.put_unless("removed_triangles", &self.removed_triangles, &Vec::new());
        out.put_some("positions", self.positions.as_ref().map(listed));
        out.put_some("velocities", self.velocities.as_ref().map(listed));
    }

    /// Changes a cloth that has just been spawned.
    pub(super) fn apply(&self, world: &mut World) {
        world.insert_resource(self.drive);
        let layout = *world.resource::<Sheet>().layout();
        for index in 0..layout.side().pow(2) {
            let (row, column) = layout.row_and_column(index);
            let Some(mut vertex) = Sheet::vertex_mut(world, row, column) else { continue };
            if let Some(positions) = &self.positions {
                vertex.place(positions[index]);
            }
            vertex.velocity = self.velocities.as_ref().map_or(Vec3::ZERO, |velocities| velocities[index]);
            vertex.pinned &= self.pinned.is_none();
        }
        for &[row, column] in self.pinned.iter().flatten() {
            if let Some(mut vertex) = Sheet::vertex_mut(world, row, column) {
                vertex.pinned = true;
            }
        }
        for &([row, column], force) in &self.pin_forces {
            if let Some(mut vertex) = Sheet::vertex_mut(world, row, column) {
                vertex.pin_force = force;
            }
        }
        for &triangle in &self.removed_triangles {
            world.resource_mut::<Sheet>().triangles.remove(triangle);
        }
    }

    pub(super) fn capture(world: &World) -> Self {
        let sheet = world.resource::<Sheet>();
        let layout = sheet.layout();
        let vertices = || Sheet::vertices(world).map(|vertex| ([vertex.row(), vertex.column()], vertex));
        let has_new_pins = vertices().any(|([row, column], vertex)| vertex.pinned != layout.starts_pinned(row, column));
        let (positions, velocities) = (Sheet::positions(world), Sheet::per_vertex(world, |vertex| vertex.velocity));
        Self {
            drive: *world.resource::<Drive>(),
            pinned: has_new_pins.then(|| vertices().filter(|(_, vertex)| vertex.pinned).map(|(at, _)| at).collect()),
            pin_forces: vertices().map(|(at, vertex)| (at, vertex.pin_force)).filter(|it| it.1 != Vec3::ZERO).collect(),
            removed_triangles: sheet.triangles.removed().collect(),
            positions: (positions != layout.start_positions()).then_some(positions),
            velocities: velocities.iter().any(|velocity| *velocity != Vec3::ZERO).then_some(velocities),
        }
    }
}

fn read_per_vertex(table: &Table, key: &str, rule: Rule, layout: &Layout) -> Result<Option<Vec<Vec3>>> {
    let Some(rows) = table.rows(key, rule)? else { return Ok(None) };
    let (found, cells, needed) = (rows.len(), layout.cells, layout.side().pow(2));
    if found != needed {
        return Err(table.error(key, t!("scene-vertex-count", found, cells, needed)));
    }
    Ok(Some(rows.into_iter().map(|row| DVec3::from(row).as_vec3()).collect()))
}

/// The doubles with the fewest digits that read back as these singles.
fn shortest(vector: Vec3) -> DVec3 {
    DVec3::from(vector.to_array().map(|single| {
        let short = ryu::Buffer::new().format(single).parse::<f64>().ok();
        short.filter(|&short| short as f32 == single && short.abs() <= f32::MAX.into()).unwrap_or(single.into())
    }))
}
