//! `[[body]]`.

use bevy::{math::DVec2, prelude::*};

use super::materials;
use crate::{
    physics::bodies::{Body, Material, Materials, Polygon, Shape, Static},
    scene::{Result, Table, Writer, rules},
};

pub(super) const KEYS: &[&str] = &[
    "name",
    "circle",
    "box",
    "polygon",
    "position",
    "velocity",
    "angle",
    "angle_deg",
    "spin",
    "material",
    "mass",
    "inertia",
    "force",
    "linear_drag",
    "quadratic_drag",
    "static",
];

#[derive(Clone)]
pub(crate) struct NamedBody {
    pub(crate) name: String,
    pub(crate) body: Body,
    pub(crate) material: Material,
    pub(crate) is_static: bool,
}

impl NamedBody {
    /// A scene that `has_run` may have left the limits of one that is being set up.
    pub(super) fn read(table: &Table, name: String, materials: &Materials, has_run: bool) -> Result<Self> {
        let motion = |rule: rules::Rule| if has_run { rule.after_a_run() } else { rule };
        let body = Body {
            shape: read_shape(table)?,
            position: (table.vec2("position", motion(rules::POSITION))?)
                .ok_or_else(|| table.missing("position", "[0, 1]"))?,
            angle: table.angle("angle")?.unwrap_or(0.0),
            velocity: table.vec2("velocity", motion(rules::VELOCITY))?.unwrap_or_default(),
            spin: table.number("spin", motion(rules::SPIN))?.unwrap_or(0.0),
            mass: table.number("mass", rules::MASS)?,
            inertia: table.number("inertia", rules::INERTIA)?,
            force: table.vec2("force", rules::FORCE)?.unwrap_or_default(),
            linear_drag: table.number("linear_drag", rules::DAMPING)?,
            quadratic_drag: table.number("quadratic_drag", rules::QUADRATIC_DRAG)?,
        };
        let material = materials::read_choice(table, "material", materials)?;
        Ok(Self { name, body, material, is_static: table.flag("static")?.unwrap_or(false) })
    }

    pub(super) fn write(&self, materials: &Materials, out: &mut Writer) {
        let body = &self.body;
        out.item("body");
        out.put("name", &self.name);
        match &body.shape {
            Shape::Circle(radius) => out.put("circle", radius),
            Shape::Box(size) => out.put("box", size),
            Shape::Polygon(polygon) => out.put("polygon", polygon.vertices()),
        }
        out.put("position", body.position);
        out.put_unless("velocity", body.velocity, DVec2::ZERO);
        out.put_unless("angle", body.angle, 0.0);
        out.put_unless("spin", body.spin, 0.0);
        out.put("material", materials.name(self.material));
        out.put_some("mass", body.mass);
        out.put_some("inertia", body.inertia);
        out.put_unless("force", body.force, DVec2::ZERO);
        out.put_some("linear_drag", body.linear_drag);
        out.put_some("quadratic_drag", body.quadratic_drag);
        out.put_unless("static", self.is_static, false);
    }

    pub(super) fn spawn(&self, world: &mut World) -> Entity {
        let parts = (Name::new(self.name.clone()), self.body.clone(), self.material);
        if self.is_static { world.spawn((parts, Static)).id() } else { world.spawn(parts).id() }
    }
}

fn read_shape(table: &Table) -> Result<Shape> {
    let shape = match table.one_of(&["circle", "box", "polygon"])? {
        Some("circle") => table.number("circle", rules::SIZE)?.map(Shape::Circle),
        Some("box") => table.vec2("box", rules::SIZE)?.map(Shape::Box),
        _ => table.rows("polygon", rules::POSITION)?.map(|corners| read_polygon(table, corners)).transpose()?,
    };
    shape.ok_or_else(|| {
        table.header_error(
            "the shape is missing; add `circle = radius`, `box = [width, height]` or `polygon = [[x, y], …]`",
        )
    })
}

fn read_polygon(table: &Table, corners: Vec<[f64; 2]>) -> Result<Shape> {
    let corners: Vec<DVec2> = corners.into_iter().map(DVec2::from_array).collect();
    let shape = Shape::Polygon(Polygon::new(&corners).map_err(|error| table.error("polygon", error.to_string()))?);
    match rules::SIZE.check(shape.bounding_radius()) {
        Ok(_) => Ok(shape),
        Err(remedy) => {
            Err(table.error("polygon", format!("the distance from its centre to the farthest corner {remedy}")))
        }
    }
}
