//! `[material.NAME]` and `[[pair]]`.

use std::collections::HashSet;

use crate::{
    physics::bodies::{Material, MaterialProperties, Materials, PairOverride},
    scene::{
        Result, Table, Writer,
        error::{shorten, suggest},
        names, rules,
    },
};

const MATERIAL_KEYS: &[&str] = &["density", "restitution", "friction", "static_friction", "rolling_resistance"];
const PAIR_KEYS: &[&str] = &["materials", "restitution", "friction", "static_friction", "rolling_resistance"];
const MAX_PAIRS: usize = 10_000;

pub(super) fn read(root: &Table) -> Result<Materials> {
    let mut materials = Materials::default();
    let new_material = MaterialProperties { rolling_resistance: 0.0, ..*materials.get(Material::WOOD) };
    let mut defined = HashSet::new();
    for (name, table) in root.named_tables("material", MATERIAL_KEYS)? {
        names::check(name).map_err(|remedy| table.header_error(remedy))?;
        let base = materials.find(name).map_or(new_material, |built_in| *materials.get(built_in));
        let given = read_surface(&table)?;
        let properties = MaterialProperties {
            density: table.number("density", rules::DENSITY)?.unwrap_or(base.density),
            restitution: given.restitution.unwrap_or(base.restitution),
            friction: given.friction.unwrap_or(base.friction),
            static_friction: given.static_friction,
            rolling_resistance: given.rolling_resistance.unwrap_or(base.rolling_resistance),
        };
        let too_many = || table.header_error(format!("the limit is {} materials; remove some", Materials::LIMIT));
        if !defined.insert(materials.define(name, properties).ok_or_else(too_many)?) {
            return Err(table.header_error("duplicate name: letter case does not tell materials apart; rename one"));
        }
    }

    let mut paired = HashSet::new();
    for table in root.tables("pair", PAIR_KEYS, MAX_PAIRS)? {
        let names = table.texts("materials")?.ok_or_else(|| table.missing("materials", "[\"wood\", \"steel\"]"))?;
        let [a, b] = names[..] else {
            return Err(table.error("materials", "name two materials, as in [\"wood\", \"steel\"]"));
        };
        let (a, b) = (find(&table, "materials", a, &materials)?, find(&table, "materials", b, &materials)?);
        if !paired.insert([a.min(b), a.max(b)]) {
            return Err(table.error("materials", "duplicate pair: an earlier one has these materials; merge the two"));
        }
        materials.set_pair(a, b, read_surface(&table)?);
    }
    Ok(materials)
}

/// `--set material.stel.friction=0` defines a material that nothing is made of, and would change nothing.
pub(super) fn refuse_idle_overrides(root: &Table, materials: &Materials, used: &HashSet<Material>) -> Result<()> {
    let built_in = Materials::default();
    for (name, table) in root.named_tables("material", MATERIAL_KEYS)? {
        let is_idle = built_in.find(name).is_none() && materials.find(name).is_none_or(|made| !used.contains(&made));
        if table.is_made_by_override() && is_idle {
            let others = materials.iter().map(|material| materials.name(material)).filter(|other| *other != name);
            return Err(table.header_error(format!("nothing is made of this material; {}", suggest(name, others))));
        }
    }
    Ok(())
}

pub(super) fn write(materials: &Materials, out: &mut Writer) {
    let built_in = Materials::default();
    for material in materials.iter() {
        let (name, properties) = (materials.name(material), materials.get(material));
        if built_in.find(name).is_some_and(|original| built_in.get(original) == properties) {
            continue;
        }
        out.named_table("material", name);
        out.put("density", properties.density);
        out.put("restitution", properties.restitution);
        out.put("friction", properties.friction);
        out.put_some("static_friction", properties.static_friction);
        out.put("rolling_resistance", properties.rolling_resistance);
    }
    for (pair, values) in materials.pairs() {
        out.item("pair");
        out.put("materials", pair.map(|material| materials.name(material)));
        out.put_some("restitution", values.restitution);
        out.put_some("friction", values.friction);
        out.put_some("static_friction", values.static_friction);
        out.put_some("rolling_resistance", values.rolling_resistance);
    }
}

/// The material that `key` names; wood without it.
pub(super) fn read_choice(table: &Table, key: &str, materials: &Materials) -> Result<Material> {
    table.text(key)?.map_or(Ok(Material::WOOD), |name| find(table, key, name, materials))
}

pub(super) fn find(table: &Table, key: &str, name: &str, materials: &Materials) -> Result<Material> {
    materials.find(name).or_else(|| materials.find(name.trim())).ok_or_else(|| {
        let remedy = suggest(name, materials.iter().map(|material| materials.name(material)));
        let name = shorten(name);
        table.error(key, format!("unknown material `{name}`; {remedy} (a table [material.{name}] would define it)"))
    })
}

fn read_surface(table: &Table) -> Result<PairOverride> {
    Ok(PairOverride {
        restitution: table.number("restitution", rules::RESTITUTION)?,
        friction: table.number("friction", rules::FRICTION)?,
        static_friction: table.number("static_friction", rules::FRICTION)?,
        rolling_resistance: table.number("rolling_resistance", rules::ROLLING_RESISTANCE)?,
    })
}
