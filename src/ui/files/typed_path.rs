//! A box for a file's name or path, under a listing of the folder that it starts from.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{
    Button, Frame, Label, RichText, ScrollArea, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use super::kinds::has_ending;
use crate::{
    platform::{self, Entry, IN_BROWSER, PathKind},
    text::t,
    view::palette,
};

/// A longer listing is cut off; the rest can still be typed.
const MOST_ENTRIES: usize = 500;
/// In points.
const LISTING_HEIGHT: f32 = 170.0;

pub(super) struct TypedPath {
    folder: PathBuf,
    text: String,
    endings: &'static [&'static str],
    /// Folders come first.
    entries: Vec<Entry>,
    /// The text is selected once, so that typing replaces it.
    is_fresh: bool,
}

impl TypedPath {
    pub(super) fn new(folder: PathBuf, text: String, endings: &'static [&'static str]) -> Self {
        Self { entries: list(&folder, endings), folder, text, endings, is_fresh: true }
    }

    /// Whether a file was chosen with a double click.
    pub(super) fn show(&mut self, ui: &mut Ui) -> bool {
        let place = if IN_BROWSER { t!("files-download-note").to_string() } else { platform::shown(&self.folder) };
        ui.add(Label::new(RichText::new(place).color(palette::MUTED.now())).truncate());
        let frame = Frame::new().fill(palette::BACKGROUND.now()).inner_margin(4);
        let is_chosen = !IN_BROWSER && frame.show(ui, |ui| self.listing(ui)).inner;
        let field = TextEdit::singleline(&mut self.text).hint_text(t!("files-path-hint"));
        let mut field = field.desired_width(f32::INFINITY).return_key(None).show(ui);
        // The dialog may have boxes of its own.
        if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down())
            || self.is_fresh
        {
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
        if platform::is_link(self.text.trim().as_ref()) {
            return Some(self.text.trim().into());
        }
        let path = platform::typed_path(&self.folder, &self.text);
        if platform::path_kind(&path) == PathKind::Folder {
            *self = Self::new(platform::tidy(&path), String::new(), self.endings);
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
            for Entry { name, is_folder } in &self.entries {
                let label = if *is_folder { format!("{name}/") } else { name.clone() };
                let entry = ui.add(Button::selectable(!is_folder && *name == self.text, label).truncate());
                if entry.clicked() && !is_folder {
                    self.text.clone_from(name);
                    is_chosen = entry.double_clicked();
                } else if entry.clicked() {
                    entered = Some(self.folder.join(name));
                }
            }
        });
        if let Some(folder) = entered {
            *self = Self::new(platform::tidy(&folder), std::mem::take(&mut self.text), self.endings);
        }
        is_chosen
    }
}

fn list(folder: &Path, endings: &[&str]) -> Vec<Entry> {
    let is_listed = |entry: &Entry| {
        !entry.name.starts_with('.') && (entry.is_folder || has_ending(Path::new(&entry.name), endings))
    };
    let mut entries: Vec<Entry> = platform::list(folder).filter(is_listed).take(MOST_ENTRIES).collect();
    entries.sort_by_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
    entries.splice(..0, folder.parent().map(|_| Entry { name: "..".to_owned(), is_folder: true }));
    entries
}
