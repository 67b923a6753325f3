//! Makes a seed's mazes in a frame of a given size, for `generate` and `play`.

use std::sync::{Arc, OnceLock};

use crate::config::MazeSettings;
use crate::dice::{Dice, Purpose};
use crate::maze::generate::{Journal, Order, Recipe};
use crate::maze::mask::THINNEST_STROKE;
use crate::maze::topology::{Cut, Stencil, Tiling};
use crate::maze::{Dimensions, Ends, Maze, Shape};
use crate::report::Usage;

/// In cells.
const READABLE_STROKE: f32 = 2.5;

pub struct Maker {
    pub recipe: Recipe,
    pub seed: u64,
    pub frame: Dimensions,
    stencil: Option<Arc<Stencil>>,
    /// For each of the recipe's shapes that is the same every time, its tiling.
    tilings: Vec<(&'static Shape, OnceLock<Arc<Tiling>>)>,
}

impl Maker {
    pub fn new(settings: &MazeSettings, seed: u64, frame: Dimensions) -> Result<Self, Usage> {
        let (recipe, extent) = (settings.recipe.clone(), frame.extent());
        let shapes = recipe.shapes.entries();
        for shape in shapes.iter().filter(|&&it| it != Shape::SQUARE || settings.mask.is_some()) {
            shape
                .check_size(frame)
                .map_err(|limit| Usage(format!("{limit}; give a smaller -size")))?;
        }
        if shapes.contains(&Shape::POLAR) && frame.cols.min(frame.rows) < 2 {
            return Err(Usage(
                "a polar maze needs room for a ring; give a -size of 2x2 or more".into(),
            ));
        }
        let stencil = settings.mask.as_ref().map(|mask| mask.stencil(extent));
        if let Some(stroke) = stencil.as_ref().map(|stencil| stencil.stroke_in(extent))
            && stroke < THINNEST_STROKE
        {
            let least = extent * (1.5 / stroke);
            let least = Dimensions::new(least.x as u32 + 1, least.y as u32 + 1);
            return Err(Usage(format!(
                "the mask is too fine for {frame} cells; try -size {least}"
            )));
        }
        let tilings = shapes.iter().filter(|shape| shape.is_regular);
        let tilings = tilings.map(|&shape| (shape, OnceLock::new())).collect();
        Ok(Self { recipe, seed, frame, stencil, tilings })
    }

    /// Whether each of its mazes is a full rectangle of squares.
    pub fn makes_plain_squares(&self) -> bool {
        self.stencil.is_none() && self.recipe.shapes.entries().iter().all(|&it| it == Shape::SQUARE)
    }

    /// The least frame of these proportions, and no smaller, in which a mask can be read.
    pub fn legible_frame(settings: &MazeSettings, least: Dimensions) -> Dimensions {
        let Some(mask) = &settings.mask else { return least };
        let stroke = mask.stencil(least.extent()).stroke_in(least.extent());
        let frame = least.extent() * (READABLE_STROKE / stroke).clamp(1.0, 8.0);
        Dimensions::new(frame.x as u32, frame.y as u32)
    }

    pub fn order(&self, index: u64, journal: bool) -> Order {
        Order { seed: self.seed, index, dimensions: self.frame, hole: None, journal }
    }

    /// Plain squares run from corner to corner unless the recipe names other ends.
    pub fn make(&self, index: u64, journal: bool) -> (Maze, Option<Journal>) {
        let (shape, order) = (self.recipe.shape(self.seed, index), self.order(index, journal));
        let mut dice = Dice::new(self.seed, index, Purpose::Gates);
        if shape != Shape::SQUARE || self.stencil.is_some() {
            let carved = self.recipe.make_on(self.tiling(shape, index), None, order);
            let ends = self.recipe.ends.unwrap_or(Ends::Far);
            return (ends.place(carved.grid.into(), &mut dice), carved.journal);
        }
        let carved = self.recipe.make(order);
        let Some(ends) = self.recipe.ends else {
            return (Maze::corner_to_corner(carved.grid), carved.journal);
        };
        let mut maze = ends.place(carved.grid.into(), &mut dice);
        // A file knows the entrance only as the first of two openings.
        if !maze.has_plain_gates() {
            std::mem::swap(&mut maze.entrance, &mut maze.exit);
        }
        (maze, carved.journal)
    }

    fn tiling(&self, shape: &'static Shape, index: u64) -> Arc<Tiling> {
        let cut =
            Cut { shape, frame: self.frame.extent(), stencil: self.stencil.as_deref(), logo: None };
        let make = || Arc::new(cut.make(&mut Dice::new(self.seed, index, Purpose::Tiling)).0);
        match self.tilings.iter().find(|(regular, _)| *regular == shape) {
            Some((_, tiling)) => Arc::clone(tiling.get_or_init(make)),
            None => make(),
        }
    }
}
