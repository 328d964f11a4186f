//! Saves pictures.

use std::{fmt::Display, io::Cursor, path::Path};

use bevy::{image::ImageFormat, prelude::*};

use super::{error::FileError, host::write_whole};

/// Saves a part of the image, or all of it.
pub(crate) fn save_png(image: &Image, part: Option<URect>, path: &Path) -> Result<(), FileError> {
    let part = part.unwrap_or(URect { min: UVec2::ZERO, max: image.size() });
    let picture = image.clone().try_into_dynamic().map_err(unencoded)?;
    let picture = picture.crop_imm(part.min.x, part.min.y, part.width(), part.height()).to_rgb8();
    let format = ImageFormat::Png.as_image_crate_format().expect("the feature `bevy/png` is on");
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).map_err(unencoded)?;
    write_whole(path, bytes.get_ref())
}

fn unencoded(error: impl Display) -> FileError {
    FileError::Other { cause: error.to_string() }
}
