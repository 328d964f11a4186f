//! The free-body diagram of a selected body: arrows on the canvas and their components in the panel.

use bevy::{math::DVec2, prelude::*};
use bevy_egui::egui::{self, Align, Align2, Label, Layout, Painter, Pos2, Rect, RichText, Shape, Stroke, Ui};

use super::{
    actions::selected_bodies,
    bench::Bench,
    tools::{handle_places, is_busy},
};
use crate::{
    edit::{Restrictions, Selection, bodies::with_pieces},
    measure::diagram::{DIGITS, Diagram, ForceKind, NamedForce},
    physics::{
        Playback,
        bodies::{Forces, PreviousPose},
    },
    text::{Text, digits, rounded_beside, t},
    ui::widgets::denoise,
    view::{
        View2d,
        bodies::Aids,
        paint,
        palette::{self, Ink},
    },
};

/// A larger selection shows no arrows: they would hide the bodies.
const MOST_DIAGRAMS: usize = 6;
/// The arrow of the largest steady force, and the longest of all, in points.
const ARROW_POINTS: [f64; 2] = [80.0, 150.0];
/// No label covers this much around the point that the arrows start from, in points.
const HUB: egui::Vec2 = egui::vec2(40.0, 40.0);
/// A force is resolved if each of its components is at least this share of it.
const OBLIQUE: f64 = 0.02;
/// A number of the table takes this many points, and its name the rest of the row.
const CELL: egui::Vec2 = egui::vec2(52.0, 16.0);

fn ink(kind: ForceKind) -> Ink {
    match kind {
        ForceKind::Weight => palette::ORANGE,
        ForceKind::Applied => palette::PINK,
        ForceKind::Normal => palette::SKY,
        ForceKind::Friction => palette::ERROR,
        ForceKind::Link => palette::GOOD,
        ForceKind::Drag => palette::MUTED,
        ForceKind::Buoyancy => palette::BLUE,
        ForceKind::Sum => palette::YELLOW,
    }
}

fn largest(diagram: &Diagram, counts: fn(ForceKind) -> bool) -> f64 {
    diagram.forces.iter().filter(|force| counts(force.kind)).map(|force| force.newtons.length()).fold(0.0, f64::max)
}

/// To the last digit that is shown of the diagram's largest force, so that rounding errors read as zero.
fn rounded(diagram: &Diagram, newtons: f64) -> Text {
    digits(rounded_beside(newtons, largest(diagram, |_| true), DIGITS), DIGITS)
}

/// Along the surface that the body is on, to the right, and across it, away from it. Else x and y.
fn directions(diagram: &Diagram, world: &World) -> [DVec2; 2] {
    let across = diagram.support.filter(|_| world.resource::<Aids>().components).unwrap_or(DVec2::Y);
    [-across.perp() * if across.y < 0.0 { -1.0 } else { 1.0 }, across]
}

pub(super) fn paint_arrows(painter: &Painter, world: &World) {
    let aids = Aids::shown(world);
    // Arrows and their labels would cover what is being built.
    let is_paused = world.resource::<Playback>().paused;
    let is_building = is_paused && (world.resource::<Bench>().tool.builds() || is_busy(world));
    // Those of a whole machine, or of the pieces of one outline, would be a thicket.
    let selection = world.resource::<Selection>();
    let is_machine = selection.links().next().is_some() && selection.bodies().nth(1).is_some();
    let is_in_pieces = selection.bodies().next().is_some_and(|first| with_pieces(world, [first]).len() > 1);
    if !aids.forces || is_building || is_machine || is_in_pieces || selected_bodies(world).nth(MOST_DIAGRAMS).is_some()
    {
        return;
    }
    let (view, blend) = (world.resource::<View2d>(), world.resource::<Playback>().blend());
    let diagram = |(_, entity, body)| {
        let (position, _) = world.get::<PreviousPose>(entity)?.blend(body, blend);
        Some((view.to_screen(position), Diagram::of(world, entity)?))
    };
    let diagrams: Vec<_> = selected_bodies(world).filter_map(diagram).collect();
    // One scale for all. It follows the weight and the applied force, so that it keeps still while others change.
    let of_all = |counts| diagrams.iter().map(|(_, diagram)| largest(diagram, counts)).fold(0.0, f64::max);
    let steady = of_all(|kind| matches!(kind, ForceKind::Weight | ForceKind::Applied));
    let points_per_newton = (ARROW_POINTS[0] / steady).min(ARROW_POINTS[1] / of_all(|_| true));
    let on_screen =
        |newtons: DVec2| egui::vec2((newtons.x * points_per_newton) as f32, (-newtons.y * points_per_newton) as f32);
    let (hint, canvas) = (world.resource::<Bench>().tool.hint_plate(painter, world), painter.clip_rect());
    let (room, mut taken) = (hint.map_or(canvas, |hint| canvas.with_min_y(hint.bottom())), handle_places(world));
    taken.extend(diagrams.iter().map(|(centre, _)| Rect::from_center_size(*centre, HUB)));
    for (centre, diagram) in diagrams.iter().filter(|(centre, _)| painter.clip_rect().contains(*centre)) {
        let mut label = |name: Text, newtons: DVec2, colour| {
            let text = match world.contains_resource::<Restrictions>() {
                true => name,
                false => t!("diagram-arrow", name, newtons = rounded(diagram, newtons.length())),
            };
            let size = paint::tag_size(painter, text.clone());
            let plate = free_place(beyond_tip(*centre, on_screen(newtons), size), room, &taken);
            paint::tag(painter, plate.center(), Align2::CENTER_CENTER, text, colour);
            taken.push(plate);
        };
        for NamedForce { kind, name, newtons } in &diagram.forces {
            let (way, colour) = (on_screen(*newtons), ink(*kind).now());
            // An edge lets it read over a body of its own colour.
            let shaft = [*centre, *centre + way - way.normalized() * way.length().min(5.0)];
            painter.line_segment(shaft, Stroke::new(4.0, palette::BACKGROUND.now()));
            paint::arrow(painter, *centre, *centre + way, colour);
            label(name.clone(), *newtons, colour);
            let parts = directions(diagram, world).map(|direction| newtons.project_onto_normalized(direction));
            if !aids.components || way.length() < 1.0 || parts.iter().any(|it| it.length() < OBLIQUE * newtons.length())
            {
                continue;
            }
            for (part, name) in parts.into_iter().zip(direction_names(diagram, world)) {
                let (tip, faint) = (*centre + on_screen(part), ink(*kind).faded(0.3).now());
                paint::arrow(painter, *centre, tip, faint);
                painter.extend(Shape::dashed_line(&[tip, *centre + way], Stroke::new(1.0, faint), 4.0, 3.0));
                label(name, part, colour);
            }
        }
    }
}

fn direction_names(diagram: &Diagram, world: &World) -> [Text; 2] {
    match diagram.support.filter(|_| world.resource::<Aids>().components) {
        Some(_) => [t!("diagram-along").into(), t!("diagram-across").into()],
        None => ["x".into(), "y".into()],
    }
}

/// Where a label of this size goes. That of a zero sum, which has no arrow, goes up and to the left.
fn beyond_tip(centre: Pos2, way: egui::Vec2, size: egui::Vec2) -> Rect {
    let way = if way.length() < 0.1 { egui::vec2(-60.0, -45.0) } else { way };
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

pub(super) fn table(ui: &mut Ui, world: &mut World, entity: Entity) {
    ui.checkbox(&mut world.resource_mut::<Aids>().components, t!("aids-components"));
    let (Some(diagram), Some(forces)) = (Diagram::of(world, entity), world.get::<Forces>(entity)) else { return };
    let [along, across] = directions(&diagram, world);
    let parts = |value: DVec2| [value.dot(along), value.dot(across), value.length()];
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 2.0);
        ui.spacing_mut().interact_size.y = CELL.y;
        let ([first, second], top) = (direction_names(&diagram, world), ui.cursor().top());
        table_row(ui, RichText::new(t!("diagram-in-newtons")).weak(), [first, second, t!("diagram-size").into()]);
        for NamedForce { kind, name, newtons } in &diagram.forces {
            table_row(
                ui,
                RichText::new(name.clone()).color(ink(*kind).now()),
                parts(*newtons).map(|it| rounded(&diagram, it)),
            );
        }
        let acceleration = parts(forces.acceleration).map(|part| digits(denoise(world, part), DIGITS));
        table_row(ui, t!("diagram-acceleration").into(), acceleration);
        // It never shrinks, so that the controls below keep still while a body bounces.
        let (height, id) = (ui.cursor().top() - top, ui.id().with(entity));
        let most = ui.data(|data| data.get_temp(id)).map_or(height, |most| height.max(most));
        ui.data_mut(|data| data.insert_temp(id, most));
        ui.add_space(most - height);
    });
    if !diagram.is_complete {
        ui.weak(t!("diagram-needs-step"));
    }
}

fn table_row(ui: &mut Ui, name: RichText, cells: [Text; 3]) {
    let from_right = Layout::right_to_left(Align::Center);
    ui.horizontal(|ui| {
        ui.with_layout(from_right, |ui| {
            for cell in cells.into_iter().rev() {
                ui.allocate_ui_with_layout(CELL, from_right, |ui| {
                    ui.set_min_size(CELL);
                    ui.label(RichText::new(cell).size(13.0));
                });
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name.size(13.0)).wrap()));
        });
    });
}
