//! TOML in and out, with no knowledge of physics.

mod encoding;
mod hints;
mod keys;
mod malformed;
mod node;
mod overrides;
mod parser;
mod reader;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;
mod values;
mod writer;

pub(crate) use encoding::decode;
pub(crate) use overrides::Override;
pub(crate) use reader::Table;
pub(super) use tree::Tree;
pub(crate) use writer::Writer;
