//! `[cloth]`.

use super::rules;
use crate::{
    physics::cloth::{ClothSettings, Fabric, Layout, Pattern, Pins},
    scene::{Result, Table, Writer},
};

const KEYS: &[&str] = &[
    "cells",
    "size",
    "centre",
    "tilt_deg",
    "pleats",
    "pins",
    "driven",
    "amplitude",
    "frequency",
    "gravity",
    "gravity_on",
    "substeps",
    "iterations",
    "damping",
    "fabric",
    "density",
    "stretch_compliance",
    "shear_compliance",
    "bend_compliance",
    "tear_strain",
    "self_collision",
    "clearance",
    "pattern",
];

pub(super) fn read(root: &Table) -> Result<ClothSettings> {
    let (table, default) = (root.table("cloth", KEYS)?, ClothSettings::default());
    Ok(ClothSettings {
        layout: read_layout(&table)?,
        fabric: read_fabric(&table)?,
        driven: table.flag("driven")?.unwrap_or(default.driven),
        amplitude: table.number("amplitude", rules::AMPLITUDE)?.unwrap_or(default.amplitude),
        frequency: table.number("frequency", rules::FREQUENCY)?.unwrap_or(default.frequency),
        gravity: table.number("gravity", rules::GRAVITY)?.unwrap_or(default.gravity),
        gravity_on: table.flag("gravity_on")?.unwrap_or(default.gravity_on),
        substeps: table.count("substeps", rules::SUBSTEPS)?.unwrap_or(default.substeps),
        iterations: table.count("iterations", rules::ITERATIONS)?.unwrap_or(default.iterations),
        damping: table.number("damping", rules::DAMPING)?.unwrap_or(default.damping),
        tear_strain: table.number("tear_strain", rules::TEAR_STRAIN)?,
        self_collision: table.flag("self_collision")?.unwrap_or(default.self_collision),
        clearance: table.number("clearance", rules::CLEARANCE)?.unwrap_or(default.clearance),
        pattern: table.choice("pattern", Pattern::NAMED)?.unwrap_or(default.pattern),
        ..default
    })
}

fn read_layout(table: &Table) -> Result<Layout> {
    let default = Layout::default();
    let even = |cells| {
        rules::check_cells(cells).map_err(|why| table.error("cells", format!("{cells} is not allowed; it {why}")))
    };
    Ok(Layout {
        cells: table.number("cells", rules::CELLS)?.map_or(Ok(default.cells), even)?,
        size: table.number("size", rules::SIZE)?.unwrap_or(default.size),
        centre: table.vec3("centre", rules::PLACE)?.unwrap_or(default.centre),
        tilt_deg: table.number("tilt_deg", rules::TILT)?.unwrap_or(default.tilt_deg),
        pleats: table.count("pleats", rules::PLEATS)?.map_or(default.pleats, |pleats| pleats as usize),
        pins: table.choice("pins", Pins::NAMED)?.unwrap_or(default.pins),
    })
}

fn read_fabric(table: &Table) -> Result<Fabric> {
    let preset = table.choice("fabric", Fabric::NAMED)?.unwrap_or(Fabric::IDEAL);
    Ok(Fabric::new(
        table.number("density", rules::DENSITY)?.unwrap_or(preset.density),
        table.number("stretch_compliance", rules::COMPLIANCE)?.unwrap_or(preset.stretch_compliance),
        table.number("shear_compliance", rules::COMPLIANCE)?.unwrap_or(preset.shear_compliance),
        table.number("bend_compliance", rules::BEND_COMPLIANCE)?.unwrap_or(preset.bend_compliance),
    ))
}

pub(super) fn write(settings: &ClothSettings, out: &mut Writer) {
    let (layout, default) = (&settings.layout, ClothSettings::default());
    out.table("cloth");
    out.put("cells", layout.cells);
    out.put("size", layout.size);
    out.put_unless("centre", layout.centre, default.layout.centre);
    out.put_unless("tilt_deg", layout.tilt_deg, default.layout.tilt_deg);
    out.put_unless("pleats", layout.pleats, default.layout.pleats);
    out.put_some("pins", name_unless_first(layout.pins, Pins::NAMED));
    out.put_unless("driven", settings.driven, default.driven);
    out.put("amplitude", settings.amplitude);
    out.put("frequency", settings.frequency);
    out.put("gravity", settings.gravity);
    out.put("gravity_on", settings.gravity_on);
    out.put("substeps", settings.substeps);
    out.put("iterations", settings.iterations);
    out.put("damping", settings.damping);
    write_fabric(settings.fabric, out);
    out.put_some("tear_strain", settings.tear_strain);
    out.put_unless("self_collision", settings.self_collision, default.self_collision);
    out.put_unless("clearance", settings.clearance, default.clearance);
    out.put_some("pattern", name_unless_first(settings.pattern, Pattern::NAMED));
}

fn write_fabric(fabric: Fabric, out: &mut Writer) {
    if let Some(name) = name_unless_first(fabric, Fabric::NAMED) {
        return out.put("fabric", name);
    }
    out.put_unless("density", fabric.density, Fabric::IDEAL.density);
    out.put_unless("stretch_compliance", fabric.stretch_compliance, 0.0);
    out.put_unless("shear_compliance", fabric.shear_compliance, 0.0);
    out.put_unless("bend_compliance", fabric.bend_compliance, 0.0);
}

/// The first of a list of names is the default, which is left out.
fn name_unless_first<T: PartialEq>(value: T, names: &[(&'static str, T)]) -> Option<&'static str> {
    names[1..].iter().find(|(_, named)| *named == value).map(|(name, _)| *name)
}
