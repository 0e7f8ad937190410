//! The tiles of a layer or a chunk of a Tiled map, in each of the ways in which they are saved.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::bufread::{MultiGzDecoder, ZlibDecoder};

use crate::prelude::*;

/// The four highest bits say how a tile is flipped or turned.
const PLAIN_TILE: u32 = 0x0fff_ffff;

pub(super) enum TileData {
    Numbers(Vec<u32>),
    Csv(String),
    Base64(String),
}

impl TileData {
    /// The plain numbers of exactly `count` tiles. `compression` is empty for none.
    pub fn decode(&self, compression: &str, count: usize) -> Result<Vec<i32>, String> {
        let plain = |tile: u32| (tile & PLAIN_TILE) as i32;
        let tiles = match self {
            Self::Numbers(tiles) => soft::collect(tiles.iter().copied().map(plain)),
            Self::Csv(text) => {
                let mut tiles = Vec::new();
                for field in text.trim_ascii().split_terminator(',') {
                    tiles.soft_push(plain(parse_tile(field)?));
                }
                tiles
            }
            Self::Base64(text) => {
                let bytes = unpack(text, compression, count)?;
                let (words, rest) = bytes.as_chunks();
                if !rest.is_empty() {
                    return Err("its data ends within a tile".into());
                }
                soft::collect(words.iter().map(|word| plain(u32::from_le_bytes(*word))))
            }
        };
        match tiles.len() {
            found if found == count => Ok(tiles),
            found if found < count => {
                Err(format!("it has {}, but its size needs {count}", counted(found, "tile")))
            }
            _ => Err(format!("it has more than the {} of its size", counted(count, "tile"))),
        }
    }
}

pub(super) fn parse_tile(text: &str) -> Result<u32, String> {
    let text = text.trim_ascii();
    text.parse().map_err(|_| format!("{} is not the number of a tile", quoted(text)))
}

/// It stops one tile beyond `count`, however much more is packed.
fn unpack(text: &str, compression: &str, count: usize) -> Result<Vec<u8>, String> {
    let symbols = soft::collect(text.bytes().filter(|byte| !byte.is_ascii_whitespace()));
    soft::expect(symbols.len());
    let packed = STANDARD_PAD_INDIFFERENT.decode(symbols).map_err(|_| "its data is not valid base64")?;
    let damaged = || format!("its {compression} data is damaged or cut short");
    let read = |input: &mut dyn Read| {
        let most = (count + 1) * size_of::<u32>();
        let mut bytes = soft::with_capacity(most);
        input.take(most as u64).read_to_end(&mut bytes).map(|_| bytes).map_err(|_| damaged())
    };
    match compression {
        "" => Ok(packed),
        "zlib" => read(&mut ZlibDecoder::new(&packed[..])),
        "gzip" => read(&mut MultiGzDecoder::new(&packed[..])),
        "zstd" => {
            // A writer that does not know the size beforehand asks for a window of up to 8 MB.
            let window = (2 * count * size_of::<u32>()).max(8 << 20);
            soft::expect(window);
            let mut stream = zstd::Decoder::with_buffer(&packed[..]).map_err(|_| damaged())?;
            stream.window_log_max(window.ilog2().min(30)).map_err(|_| damaged())?;
            read(&mut stream)
        }
        _ => Err(format!("its compression is {}, and not gzip, zlib or zstd", quoted(compression))),
    }
}
