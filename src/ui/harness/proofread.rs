//! Finds what was left in English, and what does not fit its place.

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::EguiContext;

use super::screen::{Screen, ShownText};
use crate::{edit::Document, physics::Parameters, view::Canvas};

/// What is printed on keys, formats, the product, the way back to English, functions, and symbols of two letters.
const LATIN: &str = "Ctrl Cmd Shift Alt Esc Tab Enter Delete Backspace F1 F11 CSV GIF PNG SVG TOML Physics Lab Language \
                     English vx vy vz ax ay sin tg ";
/// A single letter is a symbol or a key, but these after a number are units.
const UNITS: [&str; 4] = ["m", "s", "N", "J"];
/// In points: glyphs are drawn with a margin.
const SLACK: f32 = 1.5;

pub(super) fn flaws(world: &mut World, also_latin: &[&str]) -> Vec<String> {
    let mut latin: Vec<String> = world.query::<&Name>().iter(world).map(Name::to_string).collect();
    latin.extend(world.resource::<Document>().worksheet().predictions.iter().map(|it| it.formula.clone()));
    latin.extend(world.resource::<Parameters>().iter().map(|it| it.formula.clone()));
    latin.extend(also_latin.iter().chain([&LATIN]).map(|words| words.to_string()));
    let allowed: Vec<&str> = latin.iter().flat_map(|text| words(text)).collect();

    let window = world.query_filtered::<&Window, With<PrimaryWindow>>().single(world).unwrap().physical_size();
    let context = world.query::<&mut EguiContext>().single_mut(world).unwrap().get_mut().clone();
    let is_unfolded = context.memory(|memory| memory.everything_is_visible());
    let canvas = *world.resource::<Canvas>();
    let bottom = window.y as f32 / canvas.pixels_per_point;
    let texts: Vec<_> = world.resource::<Screen>().0.iter().filter(|shown| !shown.text().trim().is_empty()).collect();
    let mut flaws = Vec::new();
    for (index, shown) in texts.iter().enumerate() {
        let mut note = |flaw: String| flaws.push(format!("{:?} {flaw}, in a window of {window}", shown.text()));
        untranslated(shown.text(), &allowed).for_each(|word| note(format!("has the Latin {word:?}")));
        unresolved(shown.text()).for_each(|id| note(format!("has the raw {id:?}")));
        // Labels in the scene move with what they name, and unfolded menus crowd each other out of the window.
        if shown.clip != canvas.rect && !(is_unfolded && shown.layer > 0) {
            misfit(shown, bottom).into_iter().for_each(|how| note(how.to_owned()));
            let covered = texts[..index].iter().filter(|other| overlap(shown, other));
            covered.for_each(|other| note(format!("lies over {:?}", other.text())));
        }
    }
    flaws
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_').filter(|word| !word.is_empty())
}

fn untranslated<'a>(text: &'a str, allowed: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let is_word = |word: &&str| word.len() > 1 && word.starts_with(|it: char| it.is_ascii_alphabetic());
    let is_unit = move |unit: &&str| {
        text.match_indices(&format!(" {unit}")).any(|(at, found)| {
            text[..at].ends_with(char::is_numeric) && !text[at + found.len()..].starts_with(char::is_alphabetic)
        })
    };
    words(text).filter(is_word).chain(UNITS.into_iter().filter(is_unit)).filter(|word| !allowed.contains(word))
}

/// Fluent shows the id of a message that is missing, and an argument that is missing as `{$name}`.
fn unresolved(text: &str) -> impl Iterator<Item = &str> {
    let is_part = |part: &str| part.len() > 1 && part.bytes().all(|letter| letter.is_ascii_lowercase());
    let is_id = move |word: &str| word.contains('-') && word.split('-').all(is_part);
    text.split_whitespace().filter(move |word| word.contains("{$") || is_id(word))
}

/// What a panel cuts off above or below can be scrolled to, but not what leaves the window.
fn misfit(shown: &ShownText, window_bottom: f32) -> Option<&'static str> {
    let (rect, clip) = (shown.rect.shrink(SLACK), shown.clip);
    let breaks_a_word = shown.galley.rows.windows(2).any(|rows| {
        let ends = [rows[0].glyphs.last(), rows[1].glyphs.first()];
        !rows[0].ends_with_newline && ends.iter().all(|glyph| glyph.is_some_and(|glyph| glyph.chr.is_alphabetic()))
    });
    if shown.galley.elided {
        Some("is elided")
    } else if breaks_a_word {
        Some("is broken within a word")
    } else if rect.left() < clip.left() || rect.right() > clip.right() {
        Some("is cut off at the side")
    } else {
        (clip.bottom() >= window_bottom && rect.bottom() > window_bottom).then_some("leaves the window")
    }
}

fn overlap(a: &ShownText, b: &ShownText) -> bool {
    (a.layer, a.clip) == (b.layer, b.clip) && a.rect.shrink(SLACK).intersects(b.rect.shrink(SLACK))
}
