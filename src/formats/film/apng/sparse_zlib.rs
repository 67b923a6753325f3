//! A zlib stream of data that is mostly long stretches of zeros.
//!
//! A compressor has to look at every byte, which is slow. Deflate blocks can be joined wherever the
//! compressor was flushed, so a stretch of zeros is compressed once for each power of two, and the
//! result is reused.

use std::collections::hash_map::{Entry, HashMap};
use std::io::{self, Write};

use adler2::Adler32;
use flate2::Compression;
use flate2::write::DeflateEncoder;

const HEADER: [u8; 2] = [0x78, 0x9C];
/// An empty block that is marked as the last.
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const ADLER_MODULUS: u64 = 65521;

/// Fewer zeros than this go through the compressor with the data around them.
const SHORTEST_ZERO_BLOCK: usize = 1 << 15;
const LONGEST_ZERO_BLOCK: usize = 1 << 22;

#[derive(Default)]
pub struct SparseZlib {
    zero_blocks: HashMap<usize, Vec<u8>>,
    blocks: Vec<u8>,
    uncompressed: Vec<u8>,
    checksum: Adler32,
}

fn deflate(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.flush()?;
    Ok(encoder.get_ref().clone())
}

impl SparseZlib {
    pub fn push(&mut self, bytes: impl IntoIterator<Item = u8>) {
        self.uncompressed.extend(bytes);
    }

    pub fn push_zeros(&mut self, mut count: usize) -> io::Result<()> {
        while count >= SHORTEST_ZERO_BLOCK {
            self.compress()?;
            let length = LONGEST_ZERO_BLOCK.min(1 << count.ilog2());
            self.blocks.extend_from_slice(match self.zero_blocks.entry(length) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(deflate(&vec![0; length])?),
            });
            // A zero byte leaves the first Adler-32 sum unchanged, and adds that sum to the second.
            let sums = u64::from(self.checksum.checksum());
            let first = sums & 0xFFFF;
            let second = sums >> 16;
            let second = (second + first * length as u64) % ADLER_MODULUS;
            self.checksum = Adler32::from_checksum((second << 16 | first) as u32);
            count -= length;
        }
        self.uncompressed.resize(self.uncompressed.len() + count, 0);
        Ok(())
    }

    fn compress(&mut self) -> io::Result<()> {
        if !self.uncompressed.is_empty() {
            self.checksum.write_slice(&self.uncompressed);
            self.blocks.extend(deflate(&self.uncompressed)?);
            self.uncompressed.clear();
        }
        Ok(())
    }

    /// Returns the finished stream. The next push starts a new stream.
    pub fn finish(&mut self) -> io::Result<Vec<u8>> {
        self.compress()?;
        let checksum = std::mem::take(&mut self.checksum).checksum().to_be_bytes();
        Ok([&HEADER, &std::mem::take(&mut self.blocks)[..], &LAST_BLOCK, &checksum].concat())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn each_stream_inflates_to_what_was_pushed() {
        let mut zlib = SparseZlib::default();
        for zeros in [[0, 5], [40_000, 9_000_001], [1 << 15, 0]] {
            let mut expected = Vec::new();
            let mut inflated = Vec::new();
            for count in zeros {
                zlib.push_zeros(count).unwrap();
                zlib.push(*b"maze");
                expected.extend([&vec![0; count], &b"maze"[..]].concat());
            }
            let stream = zlib.finish().unwrap();
            flate2::read::ZlibDecoder::new(&stream[..]).read_to_end(&mut inflated).unwrap();
            assert!(inflated == expected);
        }
    }
}
