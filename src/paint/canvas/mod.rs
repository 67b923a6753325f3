//! What painters draw on and draw with: frames, pixels in memory, strokes and vectors.

pub mod columns;
pub mod damage;
pub mod drawing;
pub mod frame;
pub mod lanes;
mod pixel_buffer;
pub mod projection;
pub mod raster;
pub mod row_pairs;
pub mod spare_memory;
pub mod sprite;
pub mod viewport;
