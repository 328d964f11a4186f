//! `[[pour]]`. Its balls become ordinary bodies, and are saved as such.

use bevy::math::DVec2;

use crate::{
    physics::bodies::{Body, MAX_BODIES, Material, Materials},
    scene::{
        Result, Table,
        bodies::{
            pour::Pour,
            rules::{self, Rule},
        },
        invalid::Invalid,
        property::Context,
    },
};

const KEYS: &[&str] = &["count", "seed", "area", "radius", "materials"];
const COUNT: Rule = Rule::new(0.0, MAX_BODIES as f64, "");
const MAX_POURS: usize = 1000;
/// In m.
const DEFAULT_RADIUS: f64 = 0.1;

/// The balls of all pours, in a scene that has `room` for so many more bodies.
pub(super) fn read(root: &Table, materials: &Materials, room: usize) -> Result<Vec<(Body, Material)>> {
    let mut balls = Vec::new();
    for table in root.tables("pour", KEYS, MAX_POURS)? {
        let pour = read_pour(&table, materials)?;
        if balls.len() + pour.count > room {
            return Err(table.error("count", Invalid::TooManyPoured { limit: MAX_BODIES }));
        }
        balls.extend(pour.balls().map_err(|cause| table.header_error(cause))?);
    }
    Ok(balls)
}

fn read_pour(table: &Table, materials: &Materials) -> Result<Pour> {
    let area = table.rows::<2>("area", rules::POSITION)?.ok_or_else(|| table.missing("area", "[[-2, 1], [2, 5]]"))?;
    let [a, b] = area[..] else {
        return Err(table.error("area", Invalid::NotTwoCorners));
    };
    let names = table.texts("materials")?.unwrap_or(vec![materials.name(Material::WOOD)]);
    let context = Context { materials: Some(materials), has_run: false };
    Ok(Pour {
        count: table.count("count", COUNT)?.ok_or_else(|| table.missing("count", "100"))? as usize,
        seed: table.seed("seed")?.unwrap_or(0),
        area: [a.into(), b.into()],
        radius: table.vec2("radius", rules::SIZE)?.unwrap_or(DVec2::splat(DEFAULT_RADIUS)).into(),
        materials: names.iter().map(|name| context.material(table, "materials", name)).collect::<Result<_>>()?,
    })
}
