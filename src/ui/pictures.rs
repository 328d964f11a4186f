//! Pictures of the scene alone: a still, an animation, or the one in a report.

use std::{collections::VecDeque, io, path::PathBuf, sync::Arc};

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use bevy_egui::egui::{ProgressBar, Ui};

use super::{keys, widgets};
use crate::{
    edit::{Edits, History, Notices, SceneOpened},
    physics::{self, Clock, Fault, Playback},
    platform::{self, FileError},
    scene::rules::Rule,
    text::t,
    view::{
        Canvas, Posing,
        picture::{Film, Picture},
    },
};

/// Frames for the dialog that asked for a picture to leave the screen, and for a step to be drawn.
const FRAMES_TO_WAIT: [u32; 2] = [6, 2];
/// In hundredths of a second. A stretch that would need more than the most frames gets a longer one.
const SHORTEST_DELAY: u16 = 5;
const MOST_FRAMES: u64 = 300;
/// In seconds of play: the stretch that is offered where nothing has run yet, and the longest.
const FILM_SECONDS: [f64; 2] = [4.0, 120.0];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, shoot.run_if(resource_exists::<Shooting>))
        .add_observer(|_: On<SceneOpened>, mut commands: Commands| commands.queue(|world: &mut World| _ = end(world)));
}

#[derive(Clone)]
pub(super) struct Shot {
    pub(super) kind: ShotKind,
    is_light: bool,
}

#[derive(Clone)]
pub(super) enum ShotKind {
    Still,
    /// From one time to another, in s.
    Film([f64; 2]),
    /// The HTML before and after the address of the picture.
    Page(Arc<[String; 2]>),
}

impl Shot {
    pub(super) fn new(kind: ShotKind) -> Self {
        Self { kind, is_light: true }
    }

    /// Of the run up to the present, or else of its beginning.
    pub(super) fn film(world: &World) -> Self {
        let (clock, first) = (*world.resource::<Clock>(), *world.resource::<History>().steps().start());
        let last = if clock.steps > first { clock.steps } else { first + clock.steps_in_play(FILM_SECONDS[0]) };
        let first = first.max(last.saturating_sub(clock.steps_in_play(3.0 * FILM_SECONDS[0])));
        Self::new(ShotKind::Film([first, last].map(|step| clock.at(step).seconds())))
    }

    pub(super) fn options(&mut self, ui: &mut Ui, world: &World) {
        if let ShotKind::Film([from, to]) = &mut self.kind {
            let (clock, recorded) = (world.resource::<Clock>(), world.resource::<History>().steps());
            let [first, last] = [recorded.start(), recorded.end()].map(|step| clock.at(*step).seconds());
            *from =
                widgets::number(ui, t!("range-from"), *from, Rule::new(first, last, "s")).map_or(*from, |it| it.value);
            let ends = Rule::new(*from, *from + FILM_SECONDS[1] * clock.time_scale(), "s");
            *to = widgets::number(ui, t!("range-to"), *to, ends).map_or(*to, |it| it.value).clamp(ends.min, ends.max);
        }
        if !matches!(self.kind, ShotKind::Page(_)) {
            ui.checkbox(&mut self.is_light, t!("pictures-white"));
        }
    }
}

#[derive(Resource)]
struct Shooting {
    kind: ShotKind,
    path: PathBuf,
    /// Zero while a screenshot is on its way.
    frames_left: u32,
    was_paused: bool,
    reel: Option<Reel>,
}

/// An animation's frames.
struct Reel {
    film: Option<Film>,
    /// The steps of those after the present one.
    ahead: VecDeque<u64>,
    count: usize,
    delay: u16,
    /// Where the run was before.
    home: u64,
}

/// Tells the user how it went once it is done.
pub(super) fn begin(world: &mut World, shot: Shot, path: PathBuf) {
    end(world);
    let (clock, playback) = (*world.resource::<Clock>(), world.resource::<Playback>());
    let (was_paused, mut reel) = (playback.paused, None);
    if let ShotKind::Film(seconds) = shot.kind {
        // It plays at the speed that the window is set to.
        let [first, last] = seconds.map(|time| clock.steps_in(time));
        let per_second = playback.speed * clock.steps_in_play(1.0) as f64;
        let stride = ((per_second * f64::from(SHORTEST_DELAY) / 100.0).round() as u64)
            .max((last - first).div_ceil(MOST_FRAMES))
            .max(1);
        let ahead: VecDeque<u64> = (first..=last).step_by(stride as usize).skip(1).collect();
        let delay = (100.0 * stride as f64 / per_second).round() as u16;
        reel = Some(Reel { film: None, count: ahead.len() + 1, ahead, delay, home: clock.steps });
        world.resource_mut::<Edits>().seek(first);
    }
    world.insert_resource(Posing { is_light: shot.is_light });
    world.insert_resource(Shooting { kind: shot.kind, path, frames_left: FRAMES_TO_WAIT[0], was_paused, reel });
}

fn end(world: &mut World) -> Option<Shooting> {
    world.remove_resource::<Posing>();
    world.remove_resource::<Shooting>()
}

/// Ends it, and leaves the run as it was found.
fn finish(world: &mut World) -> Option<Shooting> {
    let shooting = end(world)?;
    match &shooting.reel {
        Some(reel) => world.resource_mut::<Edits>().seek(reel.home),
        None => world.resource_mut::<Playback>().paused = shooting.was_paused,
    }
    Some(shooting)
}

fn shoot(world: &mut World) {
    world.resource_mut::<Playback>().paused = true;
    let is_seeking = world.resource::<History>().target().is_some();
    let mut shooting = world.resource_mut::<Shooting>();
    if is_seeking || shooting.frames_left == 0 {
        return;
    }
    shooting.frames_left -= 1;
    if shooting.frames_left == 0 {
        let take = |shot: On<ScreenshotCaptured>, canvas: Res<Canvas>, mut commands: Commands| {
            let picture = Picture::of(&shot.image, canvas.pixels(shot.image.size()));
            commands.queue(|world: &mut World| develop(world, picture));
        };
        world.spawn(Screenshot::primary_window()).observe(take);
    }
}

fn develop(world: &mut World, picture: io::Result<Picture>) {
    let Some(mut shooting) = world.get_resource_mut::<Shooting>().filter(|it| it.frames_left == 0) else { return };
    let file = match picture.and_then(|picture| shooting.add(&picture)).transpose() {
        Some(file) => file,
        None => {
            shooting.frames_left = FRAMES_TO_WAIT[1];
            let next = shooting.reel.as_mut().and_then(|reel| reel.ahead.pop_front()).unwrap_or(0);
            while world.resource::<Clock>().steps < next && world.resource::<Fault>().0.is_none() {
                physics::step(world);
            }
            return;
        }
    };
    let Some(Shooting { path, .. }) = finish(world) else { return };
    let (outcome, file) =
        (file.map_err(FileError::from).and_then(|it| platform::write_whole(&path, &it)), platform::shown(&path));
    let notice =
        outcome.map_or_else(|cause| t!("files-not-saved", file = &file, cause), |()| t!("files-saved", file = &file));
    world.resource_mut::<Notices>().tell(notice);
}

impl Shooting {
    /// Gives the file once it is whole.
    fn add(&mut self, picture: &Picture) -> io::Result<Option<Vec<u8>>> {
        match (&self.kind, &mut self.reel) {
            (_, Some(reel)) => {
                let mut film = reel.film.take().map_or_else(|| Film::new(picture.size), Ok)?;
                film.add(picture, reel.delay)?;
                if reel.ahead.is_empty() {
                    return film.finish().map(Some);
                }
                reel.film = Some(film);
                Ok(None)
            }
            (ShotKind::Page(html), _) => {
                let address = format!("data:image/png;base64,{}", STANDARD.encode(picture.to_png()?));
                Ok(Some(html.join(&address).into_bytes()))
            }
            _ => picture.to_png().map(Some),
        }
    }
}

/// How far an animation has come, for the status bar. False if none is being made.
pub(super) fn progress(ui: &mut Ui, world: &mut World) -> bool {
    let Some(reel) = world.get_resource::<Shooting>().and_then(|shooting| shooting.reel.as_ref()) else { return false };
    let share = 1.0 - reel.ahead.len() as f32 / reel.count as f32;
    ui.label(t!("pictures-filming"));
    ui.add(ProgressBar::new(share).desired_width(110.0).desired_height(8.0));
    if ui.small_button(t!("files-cancel")).clicked() || keys::claim_escape(ui.ctx()) {
        finish(world);
    }
    true
}
