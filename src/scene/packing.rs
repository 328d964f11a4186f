//! A file as a run of letters: gzip, and then base64url.

use std::io::{Read, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

pub(super) const MOST_MEGABYTES: u64 = 10;

pub(super) enum UnpackError {
    Damaged,
    TooLarge,
}

pub(super) fn pack(file: &[u8]) -> String {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    URL_SAFE_NO_PAD.encode(encoder.write_all(file).and_then(|()| encoder.finish()).expect("a vector takes any bytes"))
}

pub(super) fn unpack(data: &str) -> Result<Vec<u8>, UnpackError> {
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| UnpackError::Damaged)?;
    let (mut file, most) = (Vec::new(), MOST_MEGABYTES * 1_000_000);
    let size = GzDecoder::new(&packed[..]).take(most + 1).read_to_end(&mut file).map_err(|_| UnpackError::Damaged)?;
    if size as u64 > most { Err(UnpackError::TooLarge) } else { Ok(file) }
}
