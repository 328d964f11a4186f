//! `[material.NAME]` and `[[pair]]`.

use std::collections::HashSet;

use bevy::prelude::World;

use crate::{
    physics::bodies::{Material, MaterialProperties, Materials, PairOverride, Surface},
    scene::{
        Result, Table, Writer,
        bodies::rules,
        error::suggest,
        names,
        property::{self, Context, Properties, Property, Range, field},
    },
    text::{Text, t},
};

pub(crate) const MAX_PAIRS: usize = 10_000;

pub(crate) const PROPERTIES: Properties<MaterialProperties> =
    &[NUMBERS, &[Property::new("sticky", t!("material-sticky"), Range::Flag, field!(sticky))]];

const NUMBERS: &[Property<MaterialProperties>] = {
    type Row = Property<MaterialProperties>;
    &[
        Row::new("density", t!("material-density"), Range::Number(rules::DENSITY), field!(density)),
        Row::new("restitution", t!("material-restitution"), RESTITUTION, field!(restitution)).slider(0.0, 1.0),
        Row::new("friction", t!("material-friction"), FRICTION, field!(friction)).slider(0.0, 1.5),
        Row::new("static_friction", t!("material-static-friction"), FRICTION, field!(static_friction))
            .follows(t!("material-static-friction-follows"), |it, _| it.friction),
        Row::new("rolling_resistance", t!("material-rolling"), ROLLING, field!(rolling_resistance)).slider(0.0, 0.1),
    ]
};

pub(crate) const PAIR_PROPERTIES: Properties<Pair> = {
    type Row = Property<Pair>;
    &[&[
        Row::new("friction", t!("material-friction"), FRICTION, field!(exact.friction))
            .follows(t!("pair-follows-mean"), |it, world| it.surface(world).friction),
        Row::new("static_friction", t!("material-static-friction"), FRICTION, field!(exact.static_friction))
            .follows(t!("pair-static-friction-follows"), |it, world| it.surface(world).static_friction),
        Row::new("restitution", t!("material-restitution"), RESTITUTION, field!(exact.restitution))
            .follows(t!("pair-follows-larger"), |it, world| it.surface(world).restitution),
        Row::new("rolling_resistance", t!("material-rolling"), ROLLING, field!(exact.rolling_resistance))
            .follows(t!("pair-follows-larger"), |it, world| it.surface(world).rolling_resistance),
        Row::new("sticky", t!("material-sticky"), Range::Flag, field!(exact.sticky))
            .follows(t!("pair-follows-larger"), |it, world| it.surface(world).sticky.into()),
    ]]
};

const RESTITUTION: Range = Range::Number(rules::RESTITUTION);
const FRICTION: Range = Range::Number(rules::FRICTION);
const ROLLING: Range = Range::Number(rules::ROLLING_RESISTANCE);

/// Two materials, and the values that are given for where they meet.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub(crate) materials: [Material; 2],
    pub(crate) exact: PairOverride,
}

impl Pair {
    fn surface(&self, world: &World) -> Surface {
        world.resource::<Materials>().surface(self.materials[0], self.materials[1])
    }
}

pub(super) fn read(root: &Table) -> Result<Materials> {
    let mut materials = Materials::default();
    let new_material = MaterialProperties { rolling_resistance: 0.0, ..*materials.get(Material::WOOD) };
    let mut defined = HashSet::new();
    for (name, table) in root.named_tables("material", &property::keys(&[], PROPERTIES))? {
        names::check(name).map_err(|cause| table.header_error(cause))?;
        // Files are older than these two names, so a file's own material of either name is a new one like any other.
        let is_own =
            |it: &Material| *it == Material::IDEAL || *it == Material::HARDENED_STEEL && !table.is_made_by_override();
        let base = materials.find(name).filter(|it| !is_own(it)).map_or(new_material, |it| *materials.get(it));
        let table = table.called("material", materials.find(name).map_or(name, |known| materials.name(known)));
        let properties = property::read(&table, PROPERTIES, base, Context::default())?;
        let too_many = || table.header_error(t!("scene-too-many-materials", limit = Materials::LIMIT));
        if !defined.insert(materials.define(name, properties).ok_or_else(too_many)?) {
            return Err(table.header_error(t!("scene-duplicate-material")));
        }
    }

    let mut paired = HashSet::new();
    for table in pair_tables(root)? {
        if table.one_of(&["materials", "bodies"])? == Some("bodies") {
            continue;
        }
        let [a, b] = read_pair(&table, &materials)?;
        let table = table.called("pair", &pair_name(&materials, [a, b]));
        let blank = Pair { materials: [a, b], exact: PairOverride::default() };
        let exact = property::read(&table, PAIR_PROPERTIES, blank, Context::default())?.exact;
        if !paired.insert([a.min(b), a.max(b)]) {
            return Err(table.error("materials", t!("scene-duplicate-pair")));
        }
        materials.set_pair(a, b, exact);
    }
    Ok(materials)
}

pub(super) fn pair_tables<'a>(root: &Table<'a>) -> Result<Vec<Table<'a>>> {
    root.tables("pair", &property::keys(&["materials", "bodies"], PAIR_PROPERTIES), MAX_PAIRS)
}

fn read_pair(table: &Table, materials: &Materials) -> Result<[Material; 2]> {
    let names = table.texts("materials")?.ok_or_else(|| table.missing("materials", "[\"wood\", \"steel\"]"))?;
    let [a, b] = names[..] else { return Err(table.error("materials", t!("scene-not-two-materials"))) };
    let context = Context { materials: Some(materials), has_run: false };
    Ok([context.material(table, "materials", a)?, context.material(table, "materials", b)?])
}

/// What the formulas of a pair are filed under.
pub(crate) fn pair_name(materials: &Materials, [a, b]: [Material; 2]) -> String {
    format!("{}\n{}", materials.name(a.min(b)), materials.name(a.max(b)))
}

/// The built-in materials have names in every language.
pub(crate) fn label(materials: &Materials, material: Material) -> Text {
    match material {
        Material::WOOD => t!("material-wood").into(),
        Material::RUBBER => t!("material-rubber").into(),
        Material::STEEL => t!("material-steel").into(),
        Material::HARDENED_STEEL => t!("material-hardened-steel").into(),
        _ if materials.get(material).is_ideal => t!("material-ideal").into(),
        // The built-in scenes define these.
        custom => match materials.name(custom) {
            "clay" => t!("material-clay").into(),
            "smooth" => t!("material-smooth").into(),
            "timber" => t!("material-timber").into(),
            name => name.into(),
        },
    }
}

/// `--set material.stel.friction=0` defines a material that nothing is made of, and would change nothing.
pub(super) fn refuse_idle_overrides(root: &Table, materials: &Materials, used: &HashSet<Material>) -> Result<()> {
    let built_in = Materials::default();
    for (name, table) in root.named_tables("material", &property::keys(&[], PROPERTIES))? {
        let is_idle = built_in.find(name).is_none() && materials.find(name).is_none_or(|made| !used.contains(&made));
        if table.is_made_by_override() && is_idle {
            let others = materials.iter().map(|material| materials.name(material)).filter(|other| *other != name);
            return Err(table.header_error(t!("scene-idle-material", remedy = suggest(name, others))));
        }
    }
    Ok(())
}

pub(super) fn write(materials: &Materials, out: &mut Writer) {
    let built_in = Materials::default();
    for material in materials.iter() {
        let (name, properties) = (materials.name(material), materials.get(material));
        out.call("material", name);
        let has_formula = PROPERTIES[0].iter().any(|property| out.given(property.key).is_some());
        if has_formula || built_in.find(name).is_none_or(|original| built_in.get(original) != properties) {
            out.named_table("material", name);
            property::write_all(out, &[NUMBERS], properties);
            out.put_unless("sticky", properties.sticky, false);
        }
    }
    for (pair, exact) in materials.pairs() {
        out.item("pair");
        out.call("pair", &pair_name(materials, pair));
        out.put("materials", pair.map(|material| materials.name(material)));
        property::write_all(out, PAIR_PROPERTIES, &Pair { materials: pair, exact });
    }
}
