//! Where `run` writes. Nothing there is touched until all of it can be written, and no two outputs are one file.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::failure::Failure;
use crate::{
    platform::{self, FileId, Stream},
    scene::Scene,
    text::{Text, t},
};

#[derive(Clone, PartialEq)]
pub(super) enum Destination {
    StandardOutput,
    File(PathBuf),
}

impl Destination {
    pub(super) fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new()
            .map(|path| if path.as_os_str() == "-" { Self::StandardOutput } else { Self::File(path) })
    }

    pub(super) fn failure(&self, cause: impl Into<platform::FileError>) -> Failure {
        Failure::writing(self.name(), cause)
    }

    fn name(&self) -> Text {
        match self {
            Self::StandardOutput => t!("cli-standard-output").into(),
            Self::File(path) => platform::shown(path).into(),
        }
    }

    fn id(&self) -> Option<FileId> {
        match self {
            Self::StandardOutput => FileId::of_standard_output(),
            Self::File(path) => FileId::of(path),
        }
    }

    fn open(&self) -> Result<Option<Stream>, Failure> {
        let Self::File(path) = self else { return Ok(None) };
        Stream::open(path).map(Some).map_err(|cause| self.failure(cause))
    }

    fn begin(&self, stream: Option<Stream>) -> Result<Sink, Failure> {
        Ok(match stream {
            Some(stream) => Box::new(stream.begin().map_err(|cause| self.failure(cause))?),
            None => Box::new(io::stdout()),
        })
    }

    pub(super) fn save(&self, scene: &Scene) -> Result<(), Failure> {
        let text = scene.to_loadable_text(&self.name().to_string()).map_err(|error| Failure::Other(error.into()))?;
        match self {
            Self::StandardOutput => io::stdout().write_all(text.as_bytes()).map_err(|cause| self.failure(cause)),
            Self::File(path) => {
                // Not sooner: a shell leaves its loop only if the signal itself has ended the program.
                platform::handle_interrupts(None);
                platform::write_whole(path, text.as_bytes()).map_err(|cause| self.failure(cause))
            }
        }
    }
}

pub(super) type Sink = Box<dyn Write>;

/// The files of one run.
pub(super) struct Outputs<'a> {
    pub(super) scene: &'a Path,
    pub(super) csv: &'a Destination,
    pub(super) links: Option<&'a Destination>,
    pub(super) save: Option<&'a Destination>,
}

impl Outputs<'_> {
    /// The empty tables of `--csv` and `--links`.
    pub(super) fn open(&self) -> Result<(Sink, Option<Sink>), Failure> {
        self.refuse_clashes()?;
        if let Some(save @ Destination::File(path)) = self.save {
            platform::check_writable(path).map_err(|cause| save.failure(cause))?;
        }
        let links = self.links.map(|links| links.open().map(|stream| (links, stream))).transpose()?;
        let csv = self.csv.open()?;
        // Only the file system knows whether two new names are one file, and only now that it exists.
        self.refuse_clashes()?;
        Ok((self.csv.begin(csv)?, links.map(|(links, stream)| links.begin(stream)).transpose()?))
    }

    /// A second output of a command that reads `input` and prints.
    pub(super) fn open_beside_standard_output(input: &Path, option: &str, to: &Destination) -> Result<Sink, Failure> {
        let taken = [FileId::of(input), FileId::of_standard_output()];
        if *to == Destination::StandardOutput || to.id().is_some_and(|id| taken.contains(&Some(id))) {
            return Err(Failure::Input(t!("cli-needs-own-file", option)));
        }
        to.begin(to.open()?)
    }

    fn refuse_clashes(&self) -> Result<(), Failure> {
        let given = [("--csv", Some(self.csv)), ("--links", self.links), ("--save", self.save)];
        let outputs: Vec<_> = given.into_iter().filter_map(|(option, to)| Some((option, to?, to?.id()))).collect();
        let scene = FileId::of(self.scene);
        for (index, (option, to, id)) in outputs.iter().enumerate() {
            // Saving over the scene is how a run is carried on.
            let updates_scene = *option == "--save" && **to != Destination::StandardOutput;
            if id.is_some() && *id == scene && !updates_scene {
                return Err(Failure::Input(t!("cli-overwrites-scene", option = *option)));
            }
            for (other, other_to, other_id) in &outputs[..index] {
                if **to == Destination::StandardOutput && to == other_to {
                    return Err(Failure::Input(t!("cli-shares-output", option = *option, other = *other)));
                } else if id.is_some() && id == other_id {
                    return Err(Failure::Input(t!("cli-overwrites-output", option = *option, other = *other)));
                }
            }
        }
        Ok(())
    }
}
