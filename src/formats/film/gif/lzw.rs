//! GIF's LZW compression, made fast for frames in which nearly every pixel has index 0.
//!
//! A usual encoder does a table lookup for every pixel. This encoder remembers the code for each
//! length of a run of zeros, so it crosses the unchanged part of a frame a whole code at a time.

use std::collections::HashMap;

const LONGEST_CODE: u32 = 12;

pub struct Lzw {
    index_bits: u32,
    /// The code of each known string. The key is the code of the string without its last index, and
    /// that last index.
    codes: HashMap<(u16, u8), u16>,
    /// The codes for one zero, two zeros, and so on.
    zero_runs: Vec<u16>,
    /// The code of the string matched so far, and the string's length if it is all zeros.
    string: Option<(u16, Option<usize>)>,
    bytes: Vec<u8>,
    pending: u32,
    pending_bits: u32,
}

impl Lzw {
    pub fn new(colors: usize) -> Self {
        let index_bits = colors.next_power_of_two().ilog2().max(2);
        let mut lzw = Self {
            index_bits,
            codes: HashMap::new(),
            zero_runs: vec![0],
            string: None,
            bytes: vec![index_bits as u8],
            pending: 0,
            pending_bits: 0,
        };
        lzw.emit(lzw.clear_code());
        lzw
    }

    fn clear_code(&self) -> u16 {
        1 << self.index_bits
    }

    fn next_code(&self) -> u16 {
        self.clear_code() + 2 + self.codes.len() as u16
    }

    fn emit(&mut self, code: u16) {
        self.emit_in((self.next_code() - 1).ilog2() + 1, code);
    }

    fn emit_in(&mut self, bits: u32, code: u16) {
        self.pending |= u32::from(code) << self.pending_bits;
        self.pending_bits += bits.min(LONGEST_CODE);
        while self.pending_bits >= 8 {
            self.bytes.push(self.pending as u8);
            self.pending >>= 8;
            self.pending_bits -= 8;
        }
    }

    pub fn push(&mut self, index: u8, mut count: usize) {
        while count > 0 {
            if index == 0
                && let Some((_, Some(zeros))) = self.string
                && zeros < self.zero_runs.len()
            {
                let longer = self.zero_runs.len().min(zeros + count);
                self.string = Some((self.zero_runs[longer - 1], Some(longer)));
                count -= longer - zeros;
            } else {
                self.push_one(index);
                count -= 1;
            }
        }
    }

    fn push_one(&mut self, index: u8) {
        let alone = Some((index.into(), (index == 0).then_some(1)));
        let Some((code, zeros)) = std::mem::replace(&mut self.string, alone) else { return };
        if let Some(&longer) = self.codes.get(&(code, index)) {
            self.string = Some((longer, None));
            return;
        }
        self.emit(code);
        let new_code = self.next_code();
        if new_code < 1 << LONGEST_CODE {
            self.codes.insert((code, index), new_code);
            if index == 0 && zeros.is_some() {
                self.zero_runs.push(new_code);
            }
        } else {
            self.emit(self.clear_code());
            self.codes.clear();
            self.zero_runs.truncate(1);
        }
    }

    /// Returns the image data: one byte that gives the bits per index, followed by the codes.
    pub fn finish(mut self) -> Vec<u8> {
        if let Some((code, _)) = self.string {
            self.emit(code);
        }
        // By now a decoder has made room for one more string, so the end code may need an extra
        // bit.
        self.emit_in(self.next_code().ilog2() + 1, self.clear_code() + 1);
        self.emit_in(7, 0);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn a_decoder_reads_back_every_pixel(
            runs in prop::collection::vec((0..5u8, 1..40usize), 1..3000),
        ) {
            let runs = runs.into_iter().map(|(index, n)| (index, if index == 0 { n } else { 1 }));
            let mut lzw = Lzw::new(5);
            let mut pixels = Vec::new();
            for (index, count) in runs.chain([(4, 1)]) {
                lzw.push(index, count);
                pixels.resize(pixels.len() + count, index);
            }
            let mut encoder = gif::Encoder::new(Vec::new(), 1, 1, &[0; 15]).unwrap();
            let width = pixels.len() as u16;
            let buffer = lzw.finish().into();
            let frame = gif::Frame { width, height: 1, buffer, ..gif::Frame::default() };
            encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
            let file = encoder.into_inner().unwrap();
            let mut decoder = gif::Decoder::new(&file[..]).unwrap();
            prop_assert_eq!(&decoder.read_next_frame().unwrap().unwrap().buffer[..], pixels);
        }
    }
}
