//! A `[[pair]]` that names two bodies. Exact values belong to materials, so each of the two gets a copy of its own.

use super::{
    body::NamedBody,
    materials::{self, PAIR_PROPERTIES, Pair},
};
use crate::{
    physics::bodies::{Environment, Material, Materials},
    scene::{
        Result, Table,
        error::{shorten, suggest},
        property::{self, Context},
    },
    text::t,
};

/// What the walls are called, unless a body is.
const WALLS: &str = "wall";

pub(super) fn read(
    root: &Table,
    materials: &mut Materials,
    bodies: &mut [NamedBody],
    environment: &mut Environment,
) -> Result<()> {
    let first_copy = materials.iter().count();
    for table in materials::pair_tables(root)?.iter().filter(|table| table.has("bodies")) {
        let names = table.texts("bodies")?.unwrap_or_default();
        let [a, b] = names[..] else { return Err(table.error("bodies", t!("scene-not-two-bodies"))) };
        let mut own_material = |name: &str| {
            let material = match bodies.iter().position(|body| body.name == name) {
                Some(index) => &mut bodies[index].parts.material,
                None if name == WALLS => &mut environment.wall_material,
                None => {
                    let remedy = suggest(name, bodies.iter().map(|body| body.name.as_str()));
                    return Err(table.error("bodies", t!("worksheet-unknown-body", name = shorten(name), remedy)));
                }
            };
            if material.index() < first_copy {
                let too_many = || table.error("bodies", t!("scene-too-many-materials", limit = Materials::LIMIT));
                *material = copy(materials, *material, name).ok_or_else(too_many)?;
            }
            Ok(*material)
        };
        let [a, b] = [own_material(a)?, own_material(b)?];
        let pair = Pair { materials: [a, b], exact: materials.pair(a, b) };
        materials.set_pair(a, b, property::read(table, PAIR_PROPERTIES, pair, Context::default())?.exact);
    }
    Ok(())
}

/// A material that behaves as the `original` does against every other, and is named after a body.
fn copy(materials: &mut Materials, original: Material, body: &str) -> Option<Material> {
    let names =
        std::iter::once(body.to_owned()).chain((2..).map(|number| format!("{}{number}", materials.name(original))));
    let name = names.into_iter().find(|name| materials.find(name).is_none())?;
    let copy = materials.define(&name, *materials.get(original))?;
    for other in materials.iter() {
        let like = if other == copy { original } else { other };
        let mut exact = materials.pair(original, like);
        if materials.get(original).is_ideal {
            exact.rolling_resistance.get_or_insert(0.0);
        }
        materials.set_pair(copy, other, exact);
    }
    Some(copy)
}
