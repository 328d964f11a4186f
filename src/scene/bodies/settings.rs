//! `[world]` and `[solver]`.

use super::materials;
use crate::{
    physics::bodies::{Environment, Material, Materials, Preset, SolverSettings, Walls},
    scene::{Result, Table, Writer, rules},
};

const WORLD_KEYS: &[&str] = &["gravity", "gravity_on", "walls", "wall_material", "linear_drag", "quadratic_drag"];
const SOLVER_KEYS: &[&str] = &["preset", "substeps", "velocity_passes", "position_passes", "sleep"];
const PRESETS: [(&str, Preset); 2] = [("accurate", Preset::Accurate), ("fast", Preset::Fast)];

pub(super) fn read_environment(root: &Table, materials: &Materials) -> Result<Environment> {
    let (table, default) = (root.table("world", WORLD_KEYS)?, Environment::default());
    Ok(Environment {
        gravity: table.vec2("gravity", rules::GRAVITY)?.unwrap_or(default.gravity),
        gravity_on: table.flag("gravity_on")?.unwrap_or(default.gravity_on),
        walls: read_walls(&table)?,
        wall_material: materials::read_choice(&table, "wall_material", materials)?,
        linear_drag: table.number("linear_drag", rules::DAMPING)?.unwrap_or(default.linear_drag),
        quadratic_drag: table.number("quadratic_drag", rules::QUADRATIC_DRAG)?.unwrap_or(default.quadratic_drag),
    })
}

fn read_walls(table: &Table) -> Result<Option<Walls>> {
    let walls = match table.rows::<2>("walls", rules::POSITION)?.unwrap_or_default()[..] {
        [] => return Ok(None),
        [a, b] => Walls::new(a.into(), b.into()),
        _ => return Err(table.error("walls", "give two opposite corners, as in [[-6, 0], [6, 7]]")),
    };
    if (walls.max - walls.min).min_element() < rules::SIZE.min {
        return Err(table.error("walls", "the box has no width or no height; give two opposite corners"));
    }
    Ok(Some(walls))
}

pub(super) fn write_environment(environment: &Environment, materials: &Materials, out: &mut Writer) {
    out.table("world");
    out.put("gravity", environment.gravity);
    out.put_unless("gravity_on", environment.gravity_on, true);
    out.put_some("walls", environment.walls.map(|walls| [walls.min, walls.max]));
    out.put_unless("wall_material", materials.name(environment.wall_material), materials.name(Material::WOOD));
    out.put_unless("linear_drag", environment.linear_drag, 0.0);
    out.put_unless("quadratic_drag", environment.quadratic_drag, 0.0);
}

pub(super) fn read_solver(root: &Table) -> Result<SolverSettings> {
    let table = root.table("solver", SOLVER_KEYS)?;
    let preset = SolverSettings::from(table.choice("preset", &PRESETS)?.unwrap_or_default());
    let mut settings = preset;
    settings.substeps = table.count("substeps", rules::SUBSTEPS)?.unwrap_or(preset.substeps);
    settings.velocity_passes =
        table.count("velocity_passes", rules::VELOCITY_PASSES)?.unwrap_or(preset.velocity_passes);
    settings.position_passes =
        table.count("position_passes", rules::POSITION_PASSES)?.unwrap_or(preset.position_passes);
    settings.sleep = table.flag("sleep")?.unwrap_or(preset.sleep);
    Ok(settings)
}

pub(super) fn write_solver(settings: SolverSettings, out: &mut Writer) {
    let passes = |settings: SolverSettings| (settings.velocity_passes, settings.position_passes);
    let matching = PRESETS.into_iter().find(|(_, preset)| passes((*preset).into()) == passes(settings));
    let (name, preset) = matching.unwrap_or(PRESETS[0]);
    let preset = SolverSettings::from(preset);
    out.table("solver");
    out.put("preset", name);
    out.put_unless("substeps", settings.substeps, preset.substeps);
    out.put_unless("velocity_passes", settings.velocity_passes, preset.velocity_passes);
    out.put_unless("position_passes", settings.position_passes, preset.position_passes);
    out.put("sleep", settings.sleep);
}
