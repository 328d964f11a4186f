//! `[wind]` and `[[obstacle]]`.

use super::rules;
use crate::{
    physics::cloth::{ClothSettings, Obstacle, Solid, Wind},
    scene::{Result, Table, Writer, rules::FRICTION},
};

pub(super) fn read_wind(root: &Table) -> Result<Option<Wind>> {
    let table = root.table("wind", &["velocity", "gusts", "seed"])?;
    let wind = Wind {
        velocity: table.vec3("velocity", rules::WIND)?.unwrap_or_default(),
        gusts: table.number("gusts", rules::GUSTS)?.unwrap_or_default(),
        seed: table.seed("seed")?.unwrap_or_default(),
    };
    Ok(root.has("wind").then_some(wind))
}

pub(super) fn read_obstacles(root: &Table) -> Result<Vec<Obstacle>> {
    let keys = ["kind", "friction", "height", "centre", "radius", "size"];
    root.tables("obstacle", &keys, rules::MAX_OBSTACLES)?.iter().map(read_obstacle).collect()
}

fn read_obstacle(table: &Table) -> Result<Obstacle> {
    let kinds: [(&str, fn(&Table) -> Result<Solid>); 3] =
        [("floor", read_floor), ("sphere", read_sphere), ("box", read_box)];
    let read_solid = table.choice("kind", &kinds)?.ok_or_else(|| table.missing("kind", "\"sphere\""))?;
    Ok(Obstacle::new(read_solid(table)?, table.number("friction", FRICTION)?.unwrap_or(Obstacle::USUAL_FRICTION)))
}

fn read_floor(table: &Table) -> Result<Solid> {
    table.allow(&["kind", "friction", "height"])?;
    Ok(Solid::Floor { height: table.number("height", rules::PLACE)?.ok_or_else(|| table.missing("height", "-1"))? })
}

fn read_sphere(table: &Table) -> Result<Solid> {
    table.allow(&["kind", "friction", "centre", "radius"])?;
    Ok(Solid::Sphere {
        centre: table.vec3("centre", rules::PLACE)?.ok_or_else(|| table.missing("centre", "[0, 0, -0.6]"))?,
        radius: table.number("radius", rules::OBSTACLE_SIZE)?.ok_or_else(|| table.missing("radius", "0.5"))?,
    })
}

fn read_box(table: &Table) -> Result<Solid> {
    table.allow(&["kind", "friction", "centre", "size"])?;
    Ok(Solid::Box {
        centre: table.vec3("centre", rules::PLACE)?.ok_or_else(|| table.missing("centre", "[0, 0, -0.6]"))?,
        size: table.vec3("size", rules::OBSTACLE_SIZE)?.ok_or_else(|| table.missing("size", "[1, 1, 0.5]"))?,
    })
}

pub(super) fn write(settings: &ClothSettings, out: &mut Writer) {
    if let Some(wind) = settings.wind {
        out.table("wind");
        out.put("velocity", wind.velocity);
        out.put("gusts", wind.gusts);
        out.put("seed", wind.seed);
    }
    for obstacle in &settings.obstacles {
        out.item("obstacle");
        match obstacle.solid {
            Solid::Floor { height } => {
                out.put("kind", "floor");
                out.put("height", height);
            }
            Solid::Sphere { centre, radius } => {
                out.put("kind", "sphere");
                out.put("centre", centre);
                out.put("radius", radius);
            }
            Solid::Box { centre, size } => {
                out.put("kind", "box");
                out.put("centre", centre);
                out.put("size", size);
            }
        }
        out.put("friction", obstacle.friction);
    }
}
