//! A `[[pair]]` that names two bodies. Exact values belong to materials, so each of the two gets a copy of its own.

use super::{
    body::NamedBody,
    materials::{self, PAIR_PROPERTIES, Pair},
    parts::NamedPart,
};
use crate::{
    physics::bodies::{Environment, Material, Materials, Part},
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
    (bodies, parts): (&mut [NamedBody], &mut [NamedPart]),
    environment: &mut Environment,
) -> Result<()> {
    let first_copy = materials.iter().count();
    for table in materials::pair_tables(root)?.into_iter().filter(|table| table.has("bodies")) {
        let names = table.texts("bodies")?.unwrap_or_default();
        let [a, b] = names[..] else { return Err(table.error("bodies", t!("scene-not-two-bodies"))) };
        let mut own_material = |name: &str| {
            let track = parts
                .iter_mut()
                .filter(|it| it.name == name)
                .find_map(|it| if let Part::Track(track) = &mut it.part { Some(track) } else { None });
            let material = match (bodies.iter().position(|body| body.name == name), track) {
                (Some(index), _) => &mut bodies[index].parts.material,
                (None, Some(track)) => &mut track.material,
                (None, None) if name == WALLS => &mut environment.wall_material,
                (None, None) => {
                    let remedy = suggest(name, bodies.iter().map(|body| body.name.as_str()));
                    return Err(table.error("bodies", t!("worksheet-unknown-body", name = shorten(name), remedy)));
                }
            };
            if material.index() < first_copy {
                let too_many = || table.error("bodies", t!("scene-too-many-materials", limit = Materials::LIMIT));
                let original = std::mem::replace(material, copy(materials, *material, name).ok_or_else(too_many)?);
                let [from, to] = [original, *material].map(|it| format!("material.{}", materials.name(it)));
                let formulas = &mut table.formulas().0;
                formulas.extend(formulas.get(&from).cloned().map(|keys| (to, keys)));
            }
            Ok(*material)
        };
        let [a, b] = [own_material(a)?, own_material(b)?];
        let pair = Pair { materials: [a, b], exact: materials.pair(a, b) };
        let table = table.called("pair", &materials::pair_name(materials, [a, b]));
        materials.set_pair(a, b, property::read(&table, PAIR_PROPERTIES, pair, Context::default())?.exact);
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
