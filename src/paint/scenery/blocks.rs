//! The screen in blocks, each with its piece of the backdrop and a list of the cells that draw in it.

use std::sync::Arc;

use crate::geometry::{Rect, Size};
use crate::maze::Cell;
use crate::paint::Pixel;
use crate::paint::canvas::columns::Columns;
use crate::paint::canvas::damage::BAND;
use crate::paint::canvas::lanes::LANES;

/// A block has the size of the largest tile, so a repaint of the whole screen needs each block once.
const BLOCK: Size = Size::new(16 * LANES, BAND);

/// A block's pixels. The fourth byte of each says how much of the pixel shows the ground, from 0 to 255.
pub type Backdrop = Columns<Pixel>;

#[derive(Clone, Default)]
pub struct Block {
    pub backdrop: Option<Arc<Backdrop>>,
    /// The cells whose dabs have ever reached into the block, in order.
    pub cells: Vec<Cell>,
}

pub struct Blocks {
    /// The left and right sides lie on whole columns.
    area: Rect,
    across: usize,
    blocks: Vec<Block>,
}

impl Blocks {
    pub fn new(area: Rect) -> Self {
        let area = area.in_columns(LANES);
        let across = (area.width() / BLOCK.width + 1) as usize;
        let down = (area.height() / BLOCK.height + 1) as usize;
        Self { area, across, blocks: vec![Block::default(); across * down] }
    }

    pub fn backdrops_only(&self) -> Self {
        let copy = |block: &Block| Block { backdrop: block.backdrop.clone(), cells: Vec::new() };
        Self { blocks: self.blocks.iter().map(copy).collect(), ..*self }
    }

    /// The blocks that have some of these pixels, each with its bounds.
    pub fn meeting(&mut self, pixels: Rect) -> impl Iterator<Item = (Rect, &mut Block)> {
        let area = self.area;
        let within = pixels.clip(area).map(|it| it.shifted(-area.left, -area.top));
        let Rect { left, top, right, bottom } = within.unwrap_or_default();
        let places = |from: i32, to: i32, side: i32| {
            (from / side) as usize..((to + side - 1) / side) as usize
        };
        let (cols, rows) = (places(left, right, BLOCK.width), places(top, bottom, BLOCK.height));
        let all_rows = self.blocks.chunks_mut(self.across).enumerate();
        all_rows.take(rows.end).skip(rows.start).flat_map(move |(row, blocks)| {
            cols.clone().zip(&mut blocks[cols.clone()]).map(move |(col, block)| {
                let corner = (col as i32 * BLOCK.width, row as i32 * BLOCK.height);
                (BLOCK.at(area.left + corner.0, area.top + corner.1), block)
            })
        })
    }

    pub fn forget_backdrop(&mut self, pixels: Rect) {
        self.meeting(pixels).for_each(|(_, block)| block.backdrop = None);
    }

    pub fn add_cell(&mut self, cell: Cell, pixels: Rect) {
        for (_, block) in self.meeting(pixels) {
            if let Err(place) = block.cells.binary_search(&cell) {
                block.cells.insert(place, cell);
            }
        }
    }
}
