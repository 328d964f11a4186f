//! The free-body diagram of a selected body: arrows on the canvas and their components in the panel.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{self, Align, Align2, Color32, Layout, Painter, Pos2, Rect, RichText, Ui};

use super::{actions::selected_bodies, bench::Bench};
use crate::{
    physics::{
        Clock, Playback,
        bodies::{Body, Environment, ForceState, Forces, Grab, Material, Materials, PreviousPose, Static},
        census,
    },
    text::{Phrase, Text, digits, t, vector},
    ui::widgets::denoise,
    view::{View2d, bodies::Aids, paint, palette},
};

/// A larger selection shows no arrows: they would hide the bodies.
const MOST_DIAGRAMS: usize = 6;
/// The arrow of the largest steady force, and the longest of all, in points.
const ARROW_POINTS: [f64; 2] = [80.0, 150.0];
/// Forces are shown down to this many digits below the largest, so that rounding errors read as zero.
const DIGITS: f64 = 4.0;
/// A number of the table takes this many points, and its name the rest of the row.
const CELL: egui::Vec2 = egui::vec2(56.0, 16.0);

#[derive(Clone, Copy)]
struct NamedForce {
    name: Phrase,
    colour: Color32,
    newtons: DVec2,
}

/// The forces on one body, with their sum last.
struct Diagram {
    forces: [NamedForce; 8],
    /// Before the first step, contacts, links and drag are not known, and so neither is the sum.
    is_complete: bool,
}

impl Diagram {
    fn of(world: &World, entity: Entity) -> Option<Self> {
        let (body, mut forces) = (world.get::<Body>(entity)?, *world.get::<Forces>(entity)?);
        if world.get::<Static>(entity).is_some() {
            return None;
        }
        let is_complete = forces != Forces::default();
        // These two are known without a step, so they follow what is typed while the scene is paused.
        let density = world.resource::<Materials>().get(*world.get::<Material>(entity)?).density;
        let environment = world.resource::<Environment>();
        if environment.gravitation == 0.0 {
            forces.weight = body.mass_at(density) * environment.acting_gravity();
        }
        let has_formulas = census::each::<ForceState>(world).next().is_some();
        if !has_formulas && world.resource::<Grab>().0.is_none_or(|grip| grip.body != entity) {
            forces.applied = body.force;
        }
        let force = |name, colour, newtons| NamedForce { name, colour, newtons };
        let mut diagram = Self {
            is_complete,
            forces: [
                force(t!("diagram-weight"), palette::ORANGE, forces.weight),
                force(t!("diagram-applied"), palette::PINK, forces.applied),
                force(t!("diagram-normal"), palette::SKY, forces.normal),
                force(t!("diagram-friction"), palette::ERROR, forces.friction),
                force(t!("diagram-links"), palette::GOOD, forces.link),
                force(t!("diagram-drag"), palette::MUTED, forces.drag),
                force(t!("diagram-buoyancy"), palette::BLUE, forces.buoyancy),
                force(t!("diagram-sum"), palette::YELLOW, if is_complete { forces.net() } else { DVec2::ZERO }),
            ],
        };
        let most_decimals = if world.resource::<Clock>().time_scale() == 1.0 { 12.0 } else { 100.0 };
        let per_newton = 10_f64.powf((DIGITS - 1.0 - diagram.largest(8).log10().floor()).min(most_decimals));
        for force in &mut diagram.forces {
            force.newtons = (force.newtons * per_newton).round() / per_newton;
        }
        Some(diagram)
    }

    /// The size of the largest among the first `count` forces.
    fn largest(&self, count: usize) -> f64 {
        self.forces[..count].iter().map(|force| force.newtons.length()).fold(0.0, f64::max)
    }

    /// Those that act, and their sum if there are several.
    fn shown(&self) -> Vec<NamedForce> {
        let [parts @ .., sum] = self.forces;
        let mut shown: Vec<NamedForce> = parts.into_iter().filter(|force| force.newtons != DVec2::ZERO).collect();
        shown.extend((self.is_complete && shown.len() > 1).then_some(sum));
        shown
    }
}

pub(super) fn paint_arrows(painter: &Painter, world: &World) {
    if !world.resource::<Aids>().forces || selected_bodies(world).nth(MOST_DIAGRAMS).is_some() {
        return;
    }
    let (view, blend) = (world.resource::<View2d>(), world.resource::<Playback>().blend());
    let diagram = |(_, entity, body)| {
        let (position, _) = world.get::<PreviousPose>(entity)?.blend(body, blend);
        Some((view.to_screen(position), Diagram::of(world, entity)?))
    };
    let diagrams: Vec<_> = selected_bodies(world).filter_map(diagram).collect();
    // One scale for all. It follows the weight and the applied force, so that it keeps still while others change.
    let largest = |count| diagrams.iter().map(|(_, diagram)| diagram.largest(count)).fold(0.0, f64::max);
    let points_per_newton = (ARROW_POINTS[0] / largest(2)).min(ARROW_POINTS[1] / largest(8));
    let (hint, canvas) = (world.resource::<Bench>().tool.hint_plate(painter), painter.clip_rect());
    let (room, mut taken) = (hint.map_or(canvas, |hint| canvas.with_min_y(hint.bottom())), Vec::new());
    for (centre, diagram) in diagrams.iter().filter(|(centre, _)| painter.clip_rect().contains(*centre)) {
        for NamedForce { name, colour, newtons } in &diagram.shown() {
            let way = (newtons * points_per_newton).as_vec2();
            let way = egui::vec2(way.x, -way.y);
            // A dark edge lets it read over a body of its own colour.
            let shaft = [*centre, *centre + way - way.normalized() * way.length().min(5.0)];
            painter.line_segment(shaft, egui::Stroke::new(4.0, palette::BACKGROUND));
            paint::arrow(painter, *centre, *centre + way, *colour);
            let text = t!("diagram-arrow", name = *name, newtons = vector(newtons.x, newtons.y));
            let size = paint::tag_size(painter, text.clone());
            let plate = free_place(beyond_tip(*centre, way, size), room, &taken);
            paint::tag(painter, plate.center(), Align2::CENTER_CENTER, text, *colour);
            taken.push(plate);
        }
    }
}

/// Where a label of this size goes. That of a zero sum, which has no arrow, goes up and to the left.
fn beyond_tip(centre: Pos2, way: egui::Vec2, size: egui::Vec2) -> Rect {
    let way = if way == egui::Vec2::ZERO { egui::vec2(-60.0, -45.0) } else { way };
    let along = way.normalized();
    let to_edge = (size.x / 2.0 / along.x.abs()).min(size.y / 2.0 / along.y.abs());
    Rect::from_center_size(centre + along * (way.length().max(28.0) + 4.0 + to_edge), size)
}

/// The nearest row, below or above, in which a label is on the canvas and covers no other.
fn free_place(wanted: Rect, canvas: Rect, taken: &[Rect]) -> Rect {
    let inside = canvas.shrink2(wanted.size() / 2.0);
    let in_row = |row: i32| {
        let centre = wanted.center() + egui::vec2(0.0, row as f32 * (wanted.height() + 1.0));
        Rect::from_center_size(centre.max(inside.min).min(inside.max), wanted.size())
    };
    let mut places = (0..8).flat_map(|row| [row, -row]).map(in_row);
    places.find(|place| !taken.iter().any(|other| other.intersects(*place))).unwrap_or(in_row(0))
}

pub(super) fn table(ui: &mut Ui, world: &World, entity: Entity) {
    let (Some(diagram), Some(forces)) = (Diagram::of(world, entity), world.get::<Forces>(entity)) else { return };
    let cells = |value: DVec2| [value.x, value.y, value.length()].map(|part| digits(part, DIGITS as usize));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 2.0);
        ui.spacing_mut().interact_size.y = CELL.y;
        let titles = ["x".into(), "y".into(), t!("diagram-size").into()];
        table_row(ui, RichText::new(t!("diagram-in-newtons")).color(palette::MUTED), titles);
        // Every row stays, so that the controls below keep still while a body bounces.
        for force in diagram.forces {
            table_row(ui, RichText::new(force.name).color(force.colour), cells(force.newtons));
        }
        table_row(ui, t!("diagram-acceleration").into(), cells(forces.acceleration.map(|part| denoise(world, part))));
    });
    if !diagram.is_complete {
        ui.weak(t!("diagram-needs-step"));
    }
}

fn table_row(ui: &mut Ui, name: RichText, cells: [Text; 3]) {
    let from_right = Layout::right_to_left(Align::Center);
    ui.horizontal(|ui| {
        ui.label(name);
        ui.with_layout(from_right, |ui| {
            for cell in cells.into_iter().rev() {
                ui.allocate_ui_with_layout(CELL, from_right, |ui| {
                    ui.set_min_size(CELL);
                    ui.label(cell);
                });
            }
        });
    });
}
