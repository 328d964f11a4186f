//! The top of a scene file: its format, its kind and the order of its parts.

use std::borrow::Cow;

use bevy::math::DVec2;

use super::{
    error::{Result, SceneError},
    invalid::Invalid,
    lesson::seal,
    parameters,
    prediction::NamedWorksheet,
    rehearsal,
    rules::Rule,
    state::State,
    syntax::{self, Override, Table, Tree, Writer},
    whole::{Description, Framing, Scene},
};
use crate::{physics::SceneKind, text::t};

/// The format that is written, and the newest that is read.
const FORMAT: u32 = 1;
/// The largest scene file. The most bodies, saved in motion and with their start, take about half of it.
pub(crate) const MAX_FILE_BYTES: u64 = 200_000_000;
const KINDS: [(&str, SceneKind); 3] =
    [("bodies", SceneKind::Bodies), ("ship", SceneKind::Ship), ("cloth", SceneKind::Cloth)];
const HEAD_KEYS: &[&str] = &["format", "kind", "title", "notes", "paused", "view"];

// TOML that is cut at the end of a line, or inside a number, is still TOML. These two comments reveal the cut.
const FIRST_LINE: &str = "# Saved by Physics Lab. A complete file has an end mark on its last line.";
const END_MARK: &str = "# end of scene";

/// Changes to make while reading.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reading<'a> {
    pub(crate) overrides: &'a [Override],
    /// Takes the experiment as it was built in place of the moment at which it was saved.
    pub(crate) from_start: bool,
}

impl Scene {
    /// Reads the text of a scene file.
    pub fn parse(text: &str) -> Result<Self> {
        read(text, "scene", Reading::default())
    }

    /// Reads the bytes of a scene file. Errors name it as `origin`.
    pub(crate) fn decode(bytes: Vec<u8>, origin: &str, reading: Reading) -> Result<Self> {
        read(&syntax::decode(bytes, origin)?, origin, reading)
    }

    /// The text of its file. Reading that text and writing it again gives the same text.
    pub fn to_text(&self) -> String {
        write(self)
    }
}

pub(super) fn read(text: &str, origin: &str, reading: Reading) -> Result<Scene> {
    read_layer(text, origin, reading, true)
}

fn read_layer(text: &str, origin: &str, reading: Reading, may_be_sealed: bool) -> Result<Scene> {
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(SceneError::new(origin, t!("file-too-large", megabytes = MAX_FILE_BYTES / 1_000_000)));
    }
    let text = normalise(text);
    if text.starts_with(FIRST_LINE) && !text.lines().rev().any(|line| line.trim() == END_MARK) {
        let message = t!("format-truncated", mark = END_MARK);
        return Err(SceneError::new(origin, message).on_line(text.lines().count()));
    }
    let mut tree = Tree::parse(&text, origin)?;
    if tree.is_empty() {
        return Err(SceneError::new(origin, t!("format-empty")).on_line(1));
    }
    if may_be_sealed && Table::root(&tree).has(seal::KEY) {
        return read_sealed(&Table::root(&tree), origin, reading);
    }
    if reading.from_start {
        tree.promote("start", &[HEAD_KEYS, NamedWorksheet::KEYS].concat());
    }
    tree.apply(reading.overrides, State::NAMED_LISTS)?;

    let root = Table::root(&tree);
    let kind = read_kind(&root)?;
    let state_keys = State::keys(kind);
    refuse_other_kinds(&root, &state_keys)?;
    root.allow(&[HEAD_KEYS, &state_keys, NamedWorksheet::KEYS, &["start"]].concat())?;
    let text_of = |key| Ok(root.text(key)?.unwrap_or_default().to_owned());
    let paused = root.flag("paused")?.unwrap_or(false);
    let description =
        Description { title: text_of("title")?, notes: text_of("notes")?, paused, view: read_view(&root)? };
    let state = State::read(&root, kind)?;
    parameters::refuse_idle_overrides(&root)?;
    rehearsal::check(&root, &state)?;
    let read_start = || {
        let table = root.table("start", &state_keys)?;
        State::read(&table, kind).and_then(|start| rehearsal::check(&table, &start).map(|()| start))
    };
    let start = root.has("start").then(read_start).transpose()?;
    let worksheet = NamedWorksheet::read(&root, &[&state, start.as_ref().unwrap_or(&state)])?;
    // A changed state no longer follows from the start.
    Ok(Scene { description, state, start: start.filter(|_| reading.overrides.is_empty()), worksheet })
}

fn read_view(root: &Table) -> Result<Option<Framing>> {
    match root.rows("view", Rule::ANY)?.as_deref() {
        None => Ok(None),
        Some(&[a, b]) if a != b => Ok(Some(Framing([a, b].map(DVec2::from)))),
        Some(_) => Err(root.error("view", Invalid::NotTwoCorners)),
    }
}

/// What is wrong inside is not told, since that could quote a hidden value.
fn read_sealed(root: &Table, origin: &str, reading: Reading) -> Result<Scene> {
    read_kind(root)?;
    if !reading.overrides.is_empty() {
        return Err(SceneError::new(origin, t!("sealed-only-in-window")));
    }
    let text = seal::read(root)?.unwrap_or_default();
    read_layer(&text, origin, reading, false).map_err(|_| root.error(seal::KEY, t!("sealed-damaged")))
}

fn write(scene: &Scene) -> String {
    let plain = write_around(scene, |out| write_contents(scene, out));
    if scene.is_handed_out() { write_around(scene, |out| seal::write(&plain, out)) } else { plain }
}

/// The head and the end mark, with something between them.
fn write_around(scene: &Scene, contents: impl FnOnce(&mut Writer)) -> String {
    let mut out = Writer::default();
    out.line(FIRST_LINE);
    out.put("format", FORMAT);
    out.put("kind", kind_name(scene.kind()));
    out.put_unless("title", scene.description.title.as_str(), "");
    contents(&mut out);
    out.line("");
    out.line(END_MARK);
    out.finish()
}

fn write_contents(scene: &Scene, out: &mut Writer) {
    out.put_unless("notes", scene.description.notes.as_str(), "");
    out.put_unless("paused", scene.description.paused, false);
    out.put_some("view", scene.description.view.map(|view| view.0.to_vec()));
    scene.state.write(out);
    scene.worksheet.write(&[&scene.state, scene.start.as_ref().unwrap_or(&scene.state)], out);
    if let Some(start) = &scene.start {
        out.descend("start");
        start.write(out);
    }
}

pub(crate) fn kind_name(kind: SceneKind) -> &'static str {
    KINDS.iter().find(|(_, known)| *known == kind).map_or("", |(name, _)| name)
}

/// Drops a byte-order mark and ends every line with `\n`, also inside notes.
fn normalise(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

fn read_kind(root: &Table) -> Result<SceneKind> {
    let missing = |key, example| {
        // A misspelt key explains the missing one better.
        let every_key: Vec<&str> = KINDS.iter().flat_map(|(_, kind)| State::keys(*kind)).collect();
        let misspelt = root.allow(&[HEAD_KEYS, &every_key, NamedWorksheet::KEYS, &["start"]].concat()).err();
        misspelt.unwrap_or_else(|| root.error(key, t!("key-missing-at-top", key, example)))
    };
    let format = root.count("format", Rule::new(1.0, u32::MAX.into(), ""))?.ok_or_else(|| missing("format", "1"))?;
    if format > FORMAT {
        let message = t!("format-newer", format, known = FORMAT);
        return Err(root.error("format", message));
    }
    root.choice("kind", &KINDS)?.ok_or_else(|| missing("kind", "\"bodies\""))
}

fn refuse_other_kinds(root: &Table, own_keys: &[&str]) -> Result<()> {
    for (name, kind) in KINDS {
        if let Some(key) = State::keys(kind).into_iter().find(|key| root.has(key) && !own_keys.contains(key)) {
            return Err(root.error(key, t!("key-of-other-kind", kind = name)));
        }
    }
    Ok(())
}
