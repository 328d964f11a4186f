//! `[[body]]`.

use std::f64::consts::PI;

use bevy::{math::DVec2, prelude::*};

use crate::{
    math,
    physics::bodies::{Body, Environment, Material, Materials, Polygon, Shape, Static},
    scene::{
        Result, Table, Writer,
        bodies::rules::{self, Rule},
        invalid::Invalid,
        property::{self, Access, Context, Properties, Property, Range, Role, Value, field},
    },
    text::t,
};

/// The components of a body that a scene gives.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BodyParts {
    pub(crate) body: Body,
    pub(crate) material: Material,
    pub(crate) is_static: bool,
}

#[derive(Clone)]
pub(crate) struct NamedBody {
    pub(crate) name: String,
    pub(crate) parts: BodyParts,
}

type Row = Property<BodyParts>;

pub(crate) const PROPERTIES: Properties<BodyParts> =
    &[SIZE, &[POLYGON], SUBSTANCE, POSE, MOTION, DETAILS, SURFACE, &[COLOUR, STATIC]];

pub(crate) const SIZE: &[Row] = &[
    Row::new("circle", t!("body-radius"), Range::Number(rules::SIZE), field!(body.shape, Shape::Circle(it) => *it))
        .always(),
    Row::new("box", t!("body-size"), Range::Vector(rules::SIZE), field!(body.shape, Shape::Box(it) => *it)).always(),
];

pub(crate) const POLYGON: Row =
    Row::new("polygon", t!("body-corners"), Range::Points(rules::POSITION), Access { get: corners, set: set_corners })
        .always();

pub(crate) const SUBSTANCE: &[Row] = &[MATERIAL, MASS];
pub(crate) const MATERIAL: Row = Row::new("material", t!("body-material"), Range::Material, field!(material)).always();
pub(crate) const MASS: Row = Row::new("mass", t!("body-mass"), Range::Number(rules::MASS), field!(body.mass))
    .follows(t!("body-mass-follows"), |it, world| it.body.mass_at(it.density(world)));

pub(crate) const POSE: &[Row] = &[POSITION, ANGLE];
pub(crate) const POSITION: Row =
    Row::new("position", t!("body-position"), Range::Vector(rules::POSITION), field!(body.position))
        .required("[0, 1]")
        .role(Role::Motion);
pub(crate) const ANGLE: Row =
    Row::new("angle", t!("body-angle"), Range::Angle(rules::ANGLE, "angle_deg"), field!(body.angle)).role(Role::Motion);

pub(crate) const MOTION: &[Row] = &[
    VELOCITY,
    Row::new("speed", t!("body-speed"), Range::Number(Rule { min: 0.0, ..rules::VELOCITY }), SPEED)
        .derived()
        .role(Role::Motion),
    Row::new("heading", t!("body-heading"), Range::Angle(Rule::new(-2.0 * PI, 2.0 * PI, "rad"), ""), HEADING)
        .derived()
        .role(Role::Motion),
    Row::new("force", t!("body-force"), Range::Vector(rules::FORCE), field!(body.force)),
];
pub(crate) const VELOCITY: Row =
    Row::new("velocity", t!("body-velocity"), Range::Vector(rules::VELOCITY), field!(body.velocity)).role(Role::Motion);

pub(crate) const DETAILS: &[Row] = &[
    Row::new("spin", t!("body-spin"), Range::Number(rules::SPIN), field!(body.spin)).role(Role::Motion),
    Row::new("inertia", t!("body-inertia"), Range::Number(rules::INERTIA), field!(body.inertia))
        .follows(t!("body-inertia-follows"), |it, world| it.body.inertia_at(it.density(world))),
    Row::new("linear_drag", t!("air-linear-drag"), Range::Number(rules::DAMPING), field!(body.linear_drag))
        .follows(t!("body-drag-follows"), |_, world| world.resource::<Environment>().linear_drag),
    Row::new(
        "quadratic_drag",
        t!("air-quadratic-drag"),
        Range::Number(rules::QUADRATIC_DRAG),
        field!(body.quadratic_drag),
    )
    .follows(t!("body-drag-follows"), |_, world| world.resource::<Environment>().quadratic_drag),
];

/// Of a static body too.
pub(crate) const SURFACE: &[Row] =
    &[Row::new("surface_speed", t!("body-surface-speed"), Range::Number(rules::VELOCITY), field!(body.surface_speed))];
pub(crate) const COLOUR: Row = Row::new("colour", t!("body-colour"), Range::Colour, field!(body.colour));

pub(crate) const STATIC: Row = Row::new("static", t!("body-static"), Range::Flag, field!(is_static));

const SPEED: Access<BodyParts> = Access {
    get: |it| Some(Value::Number(it.body.velocity.length())),
    set: |it, speed| it.aim(speed.numbers()[0], math::angle_of(it.body.velocity)),
};
const HEADING: Access<BodyParts> = Access {
    get: |it| Some(Value::Number(math::angle_of(it.body.velocity))),
    set: |it, heading| it.aim(it.body.velocity.length(), heading.numbers()[0]),
};

fn corners(parts: &BodyParts) -> Option<Value> {
    let Shape::Polygon(polygon) = &parts.body.shape else { return None };
    Some(Value::Points(polygon.vertices().to_vec()))
}

fn set_corners(parts: &mut BodyParts, corners: Value) -> std::result::Result<(), Invalid> {
    if let Value::Points(corners) = corners {
        parts.body.shape = polygon(&corners)?;
    }
    Ok(())
}

fn polygon(corners: &[DVec2]) -> std::result::Result<Shape, Invalid> {
    let shape = Shape::Polygon(Polygon::new(corners)?);
    check_polygon_size(&shape).map(|()| shape)
}

fn check_polygon_size(shape: &Shape) -> std::result::Result<(), Invalid> {
    if matches!(shape, Shape::Polygon(_)) && !rules::SIZE.allows(shape.bounding_radius()) {
        return Err(Invalid::PolygonSize { min: rules::SIZE.lowest(), max: rules::SIZE.highest() });
    }
    Ok(())
}

impl BodyParts {
    fn at_rest(shape: Shape) -> Self {
        Self { body: Body::new(shape, DVec2::ZERO), material: Material::WOOD, is_static: false }
    }

    pub(crate) fn of(world: &World, entity: Entity) -> Option<Self> {
        let entity = world.get_entity(entity).ok()?;
        Some(Self {
            body: entity.get::<Body>()?.clone(),
            material: *entity.get()?,
            is_static: entity.contains::<Static>(),
        })
    }

    /// Spawns it with some more components, such as its name.
    pub(crate) fn spawn(&self, world: &mut World, more: impl Bundle) -> Entity {
        let parts = (self.body.clone(), self.material, more);
        if self.is_static { world.spawn((parts, Static)).id() } else { world.spawn(parts).id() }
    }

    /// Leaves what is the same untouched.
    pub(crate) fn put_on(&self, entity: &mut EntityWorldMut) {
        entity.get_mut::<Body>().map(|mut body| body.set_if_neq(self.body.clone()));
        entity.get_mut::<Material>().map(|mut material| material.set_if_neq(self.material));
        match (self.is_static, entity.contains::<Static>()) {
            (true, false) => _ = entity.insert(Static),
            (false, true) => _ = entity.remove::<Static>(),
            _ => {}
        }
    }

    /// Whether a file could hold it.
    pub(crate) fn check(&self, has_run: bool) -> std::result::Result<(), Invalid> {
        check_polygon_size(&self.body.shape).and_then(|()| property::check(PROPERTIES, self, has_run))
    }

    pub(crate) fn density(&self, world: &World) -> f64 {
        world.resource::<Materials>().get(self.material).density
    }

    /// The direction is rounded, so that straight up has no sideways part at all.
    fn aim(&mut self, speed: f64, heading: f64) -> std::result::Result<(), Invalid> {
        self.body.velocity = speed * (1e15 * math::unit_vector(heading)).round() / 1e15;
        Ok(())
    }

    pub(super) fn read(table: &Table, context: Context) -> Result<Self> {
        let shape = match table.one_of(&["circle", "box", "polygon"])? {
            Some("circle") => Shape::Circle(0.0),
            Some("box") => Shape::Box(DVec2::ZERO),
            // Any polygon will do, until its row has read the real one.
            Some(key) => polygon(&[DVec2::ZERO, DVec2::X, DVec2::Y]).map_err(|cause| table.error(key, cause))?,
            None => return Err(table.header_error(t!("scene-no-shape"))),
        };
        property::read(table, PROPERTIES, Self::at_rest(shape), context)
    }

    pub(super) fn write(&self, out: &mut Writer, context: Context) {
        property::write(out, PROPERTIES, self, Self::at_rest(Shape::Circle(0.0)), context);
    }
}
