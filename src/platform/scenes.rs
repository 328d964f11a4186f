//! Scenes as files.

use std::path::Path;

use super::{
    error::FileError,
    host::{path_kind, read, shown, write_whole},
    paths::PathKind,
};
use crate::{
    scene::{
        MAX_FILE_BYTES, Reading, Scene, SceneError, catalogue,
        error::suggest,
        share::{self, Shared},
    },
    text::t,
};

impl Scene {
    /// Reads a file or, if there is none of that name, a built-in scene or a shared link.
    pub fn load(source: impl AsRef<Path>) -> Result<Self, SceneError> {
        Self::load_with(source.as_ref(), Reading::default())
    }

    pub(crate) fn load_with(source: &Path, reading: Reading) -> Result<Self, SceneError> {
        Self::decode(scene_bytes(source)?, &scene_name(source), reading)
    }

    /// Writes its file in one go: after a failure an earlier file is still whole. A scene that could not be loaded
    /// again, such as one with a position that is not finite, is refused.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SceneError> {
        let (path, origin) = (path.as_ref(), shown(path.as_ref()));
        let text = self.to_loadable_text(&origin)?;
        write_whole(path, text.as_bytes()).map_err(|cause| SceneError::new(origin, t!("file-unsaved", cause)))
    }

    pub(crate) fn to_loadable_text(&self, destination: &str) -> Result<String, SceneError> {
        let text = self.to_text();
        Self::parse(&text).map_err(|error| SceneError::new(destination, t!("file-unsaved", cause = error.cause())))?;
        Ok(text)
    }
}

pub(crate) fn scene_bytes(source: &Path) -> Result<Vec<u8>, SceneError> {
    let unread = |cause: FileError| SceneError::new(scene_name(source), t!("file-unread", cause));
    match find_without_file(source)? {
        Some(Shared::BuiltIn(built_in)) => Ok(built_in.text().into()),
        Some(Shared::File(bytes)) => Ok(bytes),
        None => read(source, MAX_FILE_BYTES).map_err(unread),
    }
}

pub(crate) fn is_link(source: &Path) -> bool {
    share::is_link(&source.to_string_lossy()) && path_kind(source) == PathKind::Nothing
}

/// For messages.
pub(crate) fn scene_name(source: &Path) -> String {
    if is_link(source) { share::ORIGIN.to_owned() } else { shown(source) }
}

/// The built-in scene that a user has named, or the scene in their link. `None` for a file.
pub(crate) fn find_without_file(source: &Path) -> Result<Option<Shared>, SceneError> {
    let name = source.to_string_lossy();
    if is_link(source) {
        return Shared::read(&name).map(Some).map_err(|cause| SceneError::new(share::ORIGIN, cause));
    }
    let built_in = catalogue::named(&name).map(Shared::BuiltIn);
    match path_kind(source) {
        PathKind::Folder => Ok(built_in),
        PathKind::Nothing if !name.contains(['.', '/', '\\']) => built_in.map(Some).ok_or_else(|| unknown(source)),
        PathKind::Nothing | PathKind::File | PathKind::Device => Ok(None),
    }
}

fn unknown(source: &Path) -> SceneError {
    let (name, with_ending) = (shown(source), source.with_extension("toml"));
    let remedy = match path_kind(&with_ending) {
        PathKind::File => t!("suggest-nearest", name = shown(&with_ending)),
        _ => suggest(&name, catalogue::BUILT_IN.iter().map(|scene| scene.name)),
    };
    SceneError::new(name, t!("catalogue-no-such-scene", remedy))
}
