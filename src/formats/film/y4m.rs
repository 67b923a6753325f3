//! YUV4MPEG2 video in BT.601, which ffmpeg can read. Colour is stored at full resolution, because a
//! maze has lines that are one pixel wide.

use std::io::{self, Write};

use crate::formats::{Cadence, Film};
use crate::geometry::{Rect, Size};
use crate::paint::{Raster, Rgb};

/// For Y, Cb and Cr: the weights of red, green and blue in 256ths, and the offset.
const BT601: [([i32; 3], i32); 3] =
    [([66, 129, 25], 16), ([-38, -74, 112], 128), ([112, -94, -18], 128)];

pub fn cadence(frame_rate: u32) -> Cadence {
    Cadence { ticks_per_second: frame_rate, shortest: 1, longest: frame_rate.into() }
}

pub struct Y4m<W> {
    out: W,
    size: Size,
    planes: Vec<u8>,
}

impl<W: Write> Y4m<W> {
    pub fn new(mut out: W, size: Size, frame_rate: u32) -> io::Result<Self> {
        let Size { width, height } = size;
        let layout = "Ip A1:1 C444 XCOLORRANGE=LIMITED";
        writeln!(out, "YUV4MPEG2 W{width} H{height} F{frame_rate}:1 {layout}")?;
        Ok(Self { out, size, planes: vec![0; 3 * size.area()] })
    }
}

impl<W: Write> Film for Y4m<W> {
    fn show(&mut self, picture: &Raster, changed: &[Rect], ticks: u64) -> io::Result<()> {
        for (plane, (weights, offset)) in self.planes.chunks_mut(self.size.area()).zip(BT601) {
            for (changed, y) in
                changed.iter().flat_map(|&it| (it.top..it.bottom).map(move |y| (it, y)))
            {
                let start = (y * self.size.width + changed.left) as usize;
                for (sample, pixel) in plane[start..].iter_mut().zip(picture.row(changed, y)) {
                    let levels = Rgb::of(*pixel).0.into_iter().map(i32::from);
                    let sum: i32 = levels.zip(weights).map(|(level, weight)| level * weight).sum();
                    *sample = (((sum + 128) >> 8) + offset) as u8;
                }
            }
        }
        let frame = [b"FRAME\n", &self.planes[..]];
        (0..ticks).flat_map(|_| frame).try_for_each(|part| self.out.write_all(part))
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(())
    }
}
