//! The file of a student's copy holds the scene packed, so that a glance at it shows no hidden value.

use crate::{
    scene::{
        error::Result,
        packing::{pack, unpack},
        syntax::{Table, Writer},
    },
    text::t,
};

pub(in crate::scene) const KEY: &str = "sealed";
/// In characters.
const LINE: usize = 100;

pub(in crate::scene) fn write(scene: &str, out: &mut Writer) {
    let packed = pack(scene.as_bytes());
    out.line(&format!("{KEY} = '''"));
    (0..packed.len()).step_by(LINE).for_each(|start| out.line(&packed[start..packed.len().min(start + LINE)]));
    out.line("'''");
}

/// The text of the scene inside, if the file is sealed.
pub(in crate::scene) fn read(root: &Table) -> Result<Option<String>> {
    let open = |packed: &str| {
        let bytes = unpack(&packed.split_whitespace().collect::<String>()).ok();
        bytes.and_then(|bytes| String::from_utf8(bytes).ok()).ok_or_else(|| root.error(KEY, t!("sealed-damaged")))
    };
    root.text(KEY)?.map(open).transpose()
}
