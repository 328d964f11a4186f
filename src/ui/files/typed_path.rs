//! A box for a file's name or path, under a listing of the folder that it starts from.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy_egui::egui::{
    Button, Frame, Label, RichText, ScrollArea, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use super::file_name;
use crate::view::palette;

/// A longer listing is cut off; the rest can still be typed.
const MOST_ENTRIES: usize = 500;
/// In points.
const LISTING_HEIGHT: f32 = 170.0;

pub(super) struct TypedPath {
    folder: PathBuf,
    text: String,
    ending: &'static str,
    /// Whether each is a file, and its name. Folders come first.
    entries: Vec<(bool, String)>,
    /// The text is selected once, so that typing replaces it.
    is_fresh: bool,
}

impl TypedPath {
    pub(super) fn new(folder: PathBuf, text: String, ending: &'static str) -> Self {
        Self { entries: list(&folder, ending), folder, text, ending, is_fresh: true }
    }

    /// Whether a file was chosen with a double click.
    pub(super) fn show(&mut self, ui: &mut Ui) -> bool {
        ui.add(Label::new(RichText::new(self.folder.display().to_string()).color(palette::MUTED)).truncate());
        let is_chosen = Frame::new().fill(palette::BACKGROUND).inner_margin(4).show(ui, |ui| self.listing(ui)).inner;
        let field = TextEdit::singleline(&mut self.text).hint_text("A name in this folder, or a whole path");
        let mut field = field.desired_width(f32::INFINITY).return_key(None).show(ui);
        if !field.response.has_focus() {
            field.response.request_focus();
        }
        if std::mem::take(&mut self.is_fresh) {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.text.chars().count()));
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), field.response.id);
        }
        is_chosen
    }

    /// The file that the text names. If it names a folder, the listing goes there.
    pub(super) fn take(&mut self) -> Option<PathBuf> {
        let path = resolve(&self.folder, &self.text);
        if path.is_dir() {
            *self = Self::new(canonical(&path), String::new(), self.ending);
            return None;
        }
        Some(path)
    }

    fn listing(&mut self, ui: &mut Ui) -> bool {
        let (mut entered, mut is_chosen) = (None, false);
        let height = LISTING_HEIGHT.min(ui.ctx().content_rect().height() / 4.0);
        let area = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        area.min_scrolled_height(height).max_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (is_file, name) in &self.entries {
                let label = if *is_file { name.clone() } else { format!("{name}/") };
                let entry = ui.add(Button::selectable(*is_file && *name == self.text, label).truncate());
                if entry.clicked() && *is_file {
                    self.text.clone_from(name);
                    is_chosen = entry.double_clicked();
                } else if entry.clicked() {
                    entered = Some(self.folder.join(name));
                }
            }
        });
        if let Some(folder) = entered {
            *self = Self::new(canonical(&folder), std::mem::take(&mut self.text), self.ending);
        }
        is_chosen
    }
}

/// Reads a path as a shell or a file manager gives it: in quotes, or starting with `~`.
fn resolve(folder: &Path, text: &str) -> PathBuf {
    let text = text.trim();
    let unquoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let path = Path::new(unquoted.unwrap_or(text));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(path),
    }
}

fn canonical(folder: &Path) -> PathBuf {
    fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned())
}

fn list(folder: &Path, ending: &str) -> Vec<(bool, String)> {
    let is_listed = |path: &PathBuf| path.extension().is_some_and(|given| given.eq_ignore_ascii_case(ending));
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut entries: Vec<(bool, String)> = (paths.filter(|path| path.is_dir() || is_listed(path)))
        .map(|path| (!path.is_dir(), file_name(&path)))
        .filter(|(_, name)| !name.starts_with('.'))
        .take(MOST_ENTRIES)
        .collect();
    entries.sort_by_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    entries.splice(..0, folder.parent().map(|_| (false, "..".to_owned())));
    entries
}
