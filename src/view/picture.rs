//! Pixels, and their files.

use std::io;

use bevy::prelude::*;

/// An animation is at most this many pixels wide, to stay small enough for a mail.
const WIDEST_FILM: u32 = 1000;
/// From 1 to 30. The quantiser looks at one pixel in so many.
const QUANTISER_SPEED: i32 = 10;

pub(crate) struct Picture {
    pub(crate) size: UVec2,
    /// Row after row, from the top.
    pub(crate) pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// A part of a screenshot, or all of it.
    pub(crate) fn of(image: &Image, part: Option<URect>) -> io::Result<Self> {
        let part = part.unwrap_or(URect { min: UVec2::ZERO, max: image.size() });
        let whole = image.clone().try_into_dynamic().map_err(io::Error::other)?;
        let rgb = whole.crop_imm(part.min.x, part.min.y, part.width(), part.height()).to_rgb8();
        Ok(Self { size: rgb.dimensions().into(), pixels: rgb.pixels().map(|pixel| pixel.0).collect() })
    }

    pub(crate) fn to_png(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(self.pixels.as_flattened())?;
        Ok(bytes)
    }

    /// The mean of each square of `block` pixels a side. Beyond its edge, the edge goes on.
    fn shrunk(&self, block: u32, size: UVec2) -> Vec<[u8; 3]> {
        let pixel = |at: UVec2| {
            let at = at.min(self.size - 1);
            UVec3::from(self.pixels[(at.y * self.size.x + at.x) as usize].map(u32::from))
        };
        let mean = |index: u32| {
            let corner = block * UVec2::new(index % size.x, index / size.x);
            let sum: UVec3 =
                (0..block * block).map(|part| pixel(corner + UVec2::new(part % block, part / block))).sum();
            (sum / (block * block)).to_array().map(|part| part as u8)
        };
        (0..size.element_product()).map(mean).collect()
    }
}

/// An animated GIF in the making. It repeats without end.
pub(crate) struct Film {
    encoder: gif::Encoder<Vec<u8>>,
    block: u32,
    size: UVec2,
}

impl Film {
    /// For pictures of this size.
    pub(crate) fn new(size: UVec2) -> io::Result<Self> {
        let block = size.max_element().div_ceil(WIDEST_FILM).max(1);
        let size = (size / block).max(UVec2::ONE);
        let mut encoder = gif::Encoder::new(Vec::new(), size.x as u16, size.y as u16, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, block, size })
    }

    /// It is shown for so many hundredths of a second.
    pub(crate) fn add(&mut self, picture: &Picture, delay: u16) -> io::Result<()> {
        let (pixels, [width, height]) = (picture.shrunk(self.block, self.size), self.size.as_u16vec2().to_array());
        let frame =
            gif::Frame { delay, ..gif::Frame::from_rgb_speed(width, height, pixels.as_flattened(), QUANTISER_SPEED) };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub(crate) fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_film_holds_its_frames_at_the_size_of_the_first() {
        let plain = |width: u32, shade: u8| Picture {
            size: UVec2::new(width, 6),
            pixels: vec![[shade; 3]; 6 * width as usize],
        };
        let mut film = Film::new(UVec2::new(1200, 6)).unwrap();
        film.add(&plain(1200, 10), 5).unwrap();
        film.add(&plain(300, 200), 7).unwrap();
        let bytes = film.finish().unwrap();
        let frames = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap);
        let found =
            frames.map(|it| (it.width, it.height, it.delay, it.palette.unwrap()[3 * usize::from(it.buffer[1799])]));
        assert_eq!(found.collect::<Vec<_>>(), [(600, 3, 5, 10), (600, 3, 7, 200)]);
    }
}
