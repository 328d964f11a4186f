//! The pointer on the canvas: the camera and the tools.

use bevy::prelude::*;
use bevy_egui::egui::{CursorIcon, PointerButton, Pos2, Response};

use super::tool::Tool;
use crate::{
    edit::{
        Edits, Notices, Selection,
        cloth::{Hold, Pin},
    },
    physics::cloth::{ClothSettings, Grip, Sheet, Stroke},
    scene::prediction::Subject,
    text::t,
    ui::{keys, navigate, widgets},
    view::cloth::{Lens, Orbit, Surface},
};

/// A pin, or a vertex on the cloth's outline, is picked from this many points away.
const PICK_REACH: f32 = 10.0;
const ZOOM_PER_NOTCH: f64 = 1.12;

/// A drag belongs to whatever its button went down on.
#[derive(Clone, Copy)]
enum Drag {
    Orbit,
    Pan,
    /// The hand moves parallel to the screen, at the depth where it took hold.
    Pull {
        grip: Grip,
        depth: f32,
        from_pointer: Vec3,
    },
    Cut {
        last: Pos2,
    },
}

#[derive(Resource, Default)]
pub(super) struct PointerState {
    pub(super) tool: Tool,
    /// The vertex that a click would act on.
    pub(super) hovered: Option<usize>,
    /// The path of the cut that is being made.
    pub(super) blade: Vec<Pos2>,
    drag: Option<(PointerButton, Drag)>,
}

/// The rows and columns of the selected vertices.
pub(super) fn selected(world: &World) -> impl Iterator<Item = (usize, usize)> {
    world.resource::<Selection>().0.iter().filter_map(|subject| match *subject {
        Subject::Vertex { row, column } => Some((row as usize, column as usize)),
        _ => None,
    })
}

pub(super) fn handle(response: &Response, world: &mut World) {
    let factor = navigate::zoom(response) * ZOOM_PER_NOTCH.powf(navigate::wheel(response));
    if factor != 1.0 {
        world.resource_mut::<Orbit>().zoom(factor);
    }
    let lens = world.resource::<Orbit>().lens(response.rect);
    world.resource_scope(|world, mut state: Mut<PointerState>| {
        state.tool = Tool::ALL.into_iter().find(|tool| tool.key().pressed(&response.ctx)).unwrap_or(state.tool);
        let is_aiming = state.drag.is_none() && matches!(state.tool, Tool::Grab | Tool::Pin);
        state.hovered = response.hover_pos().filter(|_| is_aiming).and_then(|at| pick(world.resource(), &lens, at));
        if response.clicked_by(PointerButton::Primary) {
            click(state.tool, response, &lens, world);
        }
        match state.drag {
            None => state.drag = begin_drag(state.tool, response, &lens, world),
            Some((button, drag)) => {
                let is_down = response.ctx.input(|input| input.pointer.button_down(button));
                if is_down && !keys::claim_escape(&response.ctx) {
                    state.drag = Some((button, continue_drag(drag, response, &lens, world)));
                } else {
                    state.drag = None;
                    if let Drag::Pull { .. } = drag {
                        world.resource_mut::<Edits>().push(Hold(None));
                    }
                }
            }
        }
        state.show(response);
    });
}

impl PointerState {
    fn show(&mut self, response: &Response) {
        match self.drag {
            Some((_, Drag::Cut { last })) if self.blade.last() == Some(&last) => {}
            Some((_, Drag::Cut { last })) => self.blade.push(last),
            _ => self.blade.clear(),
        }
        let icon = match (self.drag, self.tool) {
            (Some((_, Drag::Pull { .. })), _) => CursorIcon::Grabbing,
            (_, Tool::Cut) => CursorIcon::Crosshair,
            (_, Tool::Grab) if self.hovered.is_some() => CursorIcon::Grab,
            _ => return,
        };
        if response.contains_pointer() {
            response.ctx.set_cursor_icon(icon);
        }
    }
}

/// A pin near the pointer, else the vertex under it, else one just beside it.
fn pick(surface: &Surface, lens: &Lens, at: Pos2) -> Option<usize> {
    let nearest = |indices: &mut dyn Iterator<Item = usize>| {
        let distances =
            indices.filter_map(|index| Some((lens.to_screen(surface.positions[index])?.distance(at), index)));
        distances.filter(|(distance, _)| *distance < PICK_REACH).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    };
    let under = surface.hit(lens.ray(at));
    // On a fine mesh a pin must not swallow the clicks on its neighbours.
    let is_beside = |pin: usize| {
        under.is_none_or(|under| {
            surface.positions[under].distance(surface.positions[pin]) < 1.5 * surface.layout.spacing() as f32
        })
    };
    nearest(&mut surface.pins.iter().copied().filter(|&pin| is_beside(pin)))
        .or(under)
        .or_else(|| nearest(&mut surface.shown()))
}

fn click(tool: Tool, response: &Response, lens: &Lens, world: &mut World) {
    let surface = world.resource::<Surface>();
    let picked = response.interact_pointer_pos().and_then(|at| pick(surface, lens, at));
    match (tool, picked.map(|index| surface.layout.row_and_column(index))) {
        (Tool::Look, None) => world.resource_mut::<Selection>().0.clear(),
        (Tool::Look, Some((row, column))) => {
            let (mut selection, vertex) =
                (world.resource_mut::<Selection>(), Subject::Vertex { row: row as u32, column: column as u32 });
            if response.ctx.input(|input| input.modifiers.shift) {
                selection.toggle(vertex)
            } else {
                selection.only(vertex)
            }
        }
        (Tool::Pin, Some((row, column))) => {
            let pinned = Sheet::vertex(world, row, column).is_some_and(|vertex| !vertex.pinned);
            world.resource_mut::<Edits>().push(Pin { row, column, pinned });
        }
        _ => {}
    }
}

fn begin_drag(tool: Tool, response: &Response, lens: &Lens, world: &mut World) -> Option<(PointerButton, Drag)> {
    let at = response.interact_pointer_pos().filter(|_| response.is_pointer_button_down_on())?;
    let buttons = [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle];
    let button =
        buttons.into_iter().find(|&button| response.ctx.input(|input| input.pointer.button_pressed(button)))?;
    let drag = match (button, tool) {
        (PointerButton::Secondary, _) => take_hold(at, lens, world)?,
        _ if button == PointerButton::Middle || response.ctx.input(|input| input.modifiers.shift) => Drag::Pan,
        (_, Tool::Grab) => take_hold(at, lens, world).unwrap_or(Drag::Orbit),
        (_, Tool::Cut) => Drag::Cut { last: at },
        _ => Drag::Orbit,
    };
    Some((button, drag))
}

fn take_hold(at: Pos2, lens: &Lens, world: &mut World) -> Option<Drag> {
    let surface = world.resource::<Surface>();
    let index = pick(surface, lens, at)?;
    if surface.pins.contains(&index) || world.resource::<ClothSettings>().driven_vertex() == Some(index) {
        world.resource_mut::<Notices>().tell(t!("cloth-vertex-is-held"));
        return None;
    }
    let ((row, column), position) = (surface.layout.row_and_column(index), surface.positions[index]);
    let (grip, depth) = (Grip::new(row, column, position), lens.depth(position));
    world.resource_mut::<Edits>().push(Hold(Some(grip)));
    Some(Drag::Pull { grip, depth, from_pointer: position - lens.to_world(at, depth) })
}

fn continue_drag(drag: Drag, response: &Response, lens: &Lens, world: &mut World) -> Drag {
    let (at, moved) = response.ctx.input(|input| (input.pointer.latest_pos(), input.pointer.delta()));
    let Some(at) = at.filter(|_| moved.length_sq() > 0.0) else { return drag };
    match drag {
        Drag::Orbit => world.resource_mut::<Orbit>().turn(moved),
        Drag::Pan => world.resource_mut::<Orbit>().pan(moved, response.rect),
        Drag::Pull { grip, depth, from_pointer } => {
            let target = lens.to_world(at, depth) + from_pointer;
            world.resource_mut::<Edits>().push(Hold(Some(Grip { target, ..grip })));
        }
        Drag::Cut { last } => {
            let stroke = Stroke::new(lens.eye(), lens.to_world(last, 1.0), lens.to_world(at, 1.0));
            if !stroke.crossed(world).is_empty() {
                world.resource_mut::<Edits>().push_in_gesture(stroke, widgets::gesture(&response.ctx));
            }
            return Drag::Cut { last: at };
        }
    }
    drag
}
