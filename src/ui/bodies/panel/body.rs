//! The inspector of one body, or of several.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::Ui;

use super::{
    contacts,
    controls::{self, DEGREES, checkbox, denoise, edit, material_choice, optional},
    link, selection_buttons,
};
use crate::{
    edit::{
        Notices,
        bodies::{BodyField, Place, Pose, SetBody, Swing, find},
    },
    physics::{
        Id,
        bodies::{Body, Environment, Material, Materials, Polygon, Shape, Static},
    },
    scene::rules::{self, Rule},
    ui::{
        bodies::{bench::Bench, forces},
        widgets::{self, Change, section},
    },
};

/// A selection of up to this many bodies lists their velocities.
const MOST_LISTED: usize = 7;

/// A copy of what is shown, and the bodies that a change goes to.
struct Shown<'a> {
    ids: &'a [Id],
    entity: Entity,
    body: Body,
    material: Material,
    density: f64,
    fixed: bool,
}

impl<'a> Shown<'a> {
    /// Shows the first of the bodies.
    fn of(world: &World, ids: &'a [Id]) -> Option<Self> {
        let (entity, body) = find::<Body>(world, *ids.first()?)?;
        let (material, fixed) = (*world.get::<Material>(entity)?, world.get::<Static>(entity).is_some());
        let density = world.resource::<Materials>().get(material).density;
        Some(Self { ids, entity, body: body.clone(), material, density, fixed })
    }

    fn set<T>(&self, world: &mut World, change: Option<Change<T>>, field: impl FnOnce(T) -> BodyField) {
        edit(world, change, |value| SetBody { ids: self.ids.to_vec(), field: field(value) });
    }

    fn substance(&self, ui: &mut Ui, world: &mut World) {
        let change = material_choice(ui, world, "Material", self.material);
        self.set(world, change, BodyField::Material);
        if !self.fixed {
            let (mass, is_given) = (self.body.mass_at(self.density), self.body.mass.is_some());
            self.set(
                world,
                optional(ui, "Mass", mass, is_given, rules::MASS, "the mass from the density"),
                BodyField::Mass,
            );
        }
    }

    fn size(&self, ui: &mut Ui, world: &mut World) {
        let change = match &self.body.shape {
            Shape::Circle(radius) => {
                widgets::number(ui, "Radius", *radius, rules::SIZE).map(|it| it.map(Shape::Circle))
            }
            Shape::Box(size) => widgets::vector(ui, "Width, height", *size, rules::SIZE).map(|it| it.map(Shape::Box)),
            Shape::Polygon(_) => None,
        };
        self.set(world, change, BodyField::Shape);
    }

    fn pose(&self, ui: &mut Ui, world: &mut World) {
        let (id, pose) = (self.ids[0], Pose::of(&self.body));
        let change = widgets::vector(ui, "Position x, y", pose.position.map(denoise), rules::POSITION);
        edit(world, change, |position| Place(vec![(id, Pose { position, ..pose })]));
        let change = widgets::number(ui, "Angle", denoise(pose.angle.to_degrees()), DEGREES);
        edit(world, change, |degrees| Place(vec![(id, Pose { angle: degrees.to_radians(), ..pose })]));
    }

    fn motion(&self, ui: &mut Ui, world: &mut World) {
        if self.fixed {
            return;
        }
        let velocity = self.body.velocity.map(denoise);
        self.set(world, widgets::vector(ui, "Velocity x, y", velocity, rules::VELOCITY), BodyField::Velocity);
        let change = widgets::row(ui, "Speed, heading", |ui| {
            let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
            let (speed, heading) = (velocity.length(), velocity.to_angle());
            // Rounded, so that straight up has no sideways part at all.
            let polar = |speed: f64, heading: f64| speed * (1e15 * DVec2::from_angle(heading)).round() / 1e15;
            let faster = widgets::field(ui, "speed", speed, Rule { min: 0.0, ..rules::VELOCITY }, width);
            let turned = widgets::field(ui, "heading", heading.to_degrees(), DEGREES, width);
            let turned = turned.map(|change| change.map(|degrees| polar(speed, degrees.to_radians())));
            faster.map(|change| change.map(|speed| polar(speed, heading))).or(turned)
        });
        self.set(world, change, BodyField::Velocity);
        self.set(world, widgets::vector(ui, "Force x, y", self.body.force, rules::FORCE), BodyField::Force);
    }

    fn fixing(&self, ui: &mut Ui, world: &mut World) {
        ui.horizontal(|ui| {
            self.set(world, checkbox(ui, "Static", self.fixed), BodyField::Static);
            if !self.fixed {
                ui.checkbox(&mut world.resource_mut::<Bench>().follows, "The view follows it");
            }
        });
    }

    fn spin_and_drag(&self, ui: &mut Ui, world: &mut World) {
        let (body, air) = (&self.body, world.resource::<Environment>().clone());
        self.set(world, widgets::number(ui, "Spin", denoise(body.spin), rules::SPIN), BodyField::Spin);
        let (inertia, is_given) = (body.inertia_at(self.density), body.inertia.is_some());
        let change = optional(ui, "Inertia", inertia, is_given, rules::INERTIA, "that of the uniform shape");
        self.set(world, change, BodyField::Inertia);
        let mut drag = |label, own: Option<f64>, of_air, rule| {
            optional(ui, label, own.unwrap_or(of_air), own.is_some(), rule, "the drag set under Air and walls")
        };
        self.set(
            world,
            drag("Linear drag b", body.linear_drag, air.linear_drag, rules::DAMPING),
            BodyField::LinearDrag,
        );
        let change = drag("Quadratic c", body.quadratic_drag, air.quadratic_drag, rules::QUADRATIC_DRAG);
        self.set(world, change, BodyField::QuadraticDrag);
    }

    fn corners(&self, ui: &mut Ui, world: &mut World, polygon: &Polygon) {
        for (index, corner) in polygon.vertices().iter().enumerate() {
            let label = format!("Corner {}", index + 1);
            let Some(change) = widgets::vector(ui, &label, (1e9 * *corner).round() / 1e9, rules::POSITION) else {
                continue;
            };
            let mut corners = polygon.vertices().to_vec();
            corners[index] = change.value;
            match Polygon::new(&corners) {
                Ok(polygon) => self.set(world, Some(change), |_| BodyField::Shape(Shape::Polygon(polygon))),
                Err(cause) => world.resource_mut::<Notices>().tell(format!("The corner was not moved: {cause}.")),
            }
        }
    }
}

pub(super) fn inspect(ui: &mut Ui, world: &mut World, id: Id) {
    let ids = [id];
    let Some(shown) = Shown::of(world, &ids) else { return };
    ui.push_id(id, |ui| {
        controls::name(ui, world, id);
        if let Some((link, _)) = Swing::holding(world, shown.entity) {
            link::pendulum(ui, world, link);
        }
        shown.size(ui, world);
        shown.substance(ui, world);
        shown.pose(ui, world);
        shown.motion(ui, world);
        shown.fixing(ui, world);
    });
    selection_buttons(ui, world);
}

/// The sections that follow the inspector of one body.
pub(super) fn details(ui: &mut Ui, world: &mut World, id: Id) {
    let ids = [id];
    let Some(shown) = Shown::of(world, &ids) else { return };
    section(ui, "Its contacts", true, |ui| contacts::list(ui, world, id, &shown.body, shown.material));
    if !shown.fixed {
        section(ui, "Its forces", false, |ui| forces::table(ui, world, shown.entity));
        section(ui, "Its spin, inertia and drag", false, |ui| shown.spin_and_drag(ui, world));
    }
    if let Shape::Polygon(polygon) = &shown.body.shape {
        section(ui, "Its corners", false, |ui| shown.corners(ui, world, polygon));
    }
}

pub(super) fn inspect_several(ui: &mut Ui, world: &mut World, ids: &[Id], links: usize) {
    ui.label(format!("Bodies: {}. Links: {links}.", ids.len()));
    if let Some(shown) = Shown::of(world, ids) {
        ui.weak(format!("These are the values of {}; a change goes to all.", controls::name_of(world, ids[0])));
        shown.substance(ui, world);
        shown.motion(ui, world);
        shown.fixing(ui, world);
    }
    selection_buttons(ui, world);
    for id in ids.iter().filter(|_| ids.len() <= MOST_LISTED) {
        let Some((_, body)) = find::<Body>(world, *id) else { continue };
        let [x, y] = body.velocity.to_array().map(|part| widgets::format_number(denoise(part)));
        widgets::readout(ui, &controls::name_of(world, *id), format!("v = ({x}, {y}) m/s"));
    }
}
