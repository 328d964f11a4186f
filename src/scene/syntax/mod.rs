//! TOML in and out, with no knowledge of physics.

mod document;
mod encoding;
mod hints;
mod overrides;
mod reader;
mod writer;

pub(super) use document::Document;
pub(super) use encoding::decode;
pub(crate) use overrides::Override;
pub(crate) use reader::Table;
pub(crate) use writer::Writer;
