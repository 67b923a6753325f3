//! Makes every maze: for the screensaver, for files and for the game. This module decides whether a
//! maze is stored as plain squares or as a mesh.

use std::sync::{Arc, OnceLock};

use super::mask::THINNEST_STROKE;
use super::topology::Cut;
use super::{
    Area, Clearing, Dimensions, Ends, Generator, Guide, Journal, LogoSpace, Mask, Maze, Mesh,
    Recipe, Shape, Square, Stencil, Tiling,
};
use crate::catalog::Choice;
use crate::dice::{Dice, MazeId, Purpose};
use crate::geometry::Point;
use crate::report::{Usage, usage};

/// When a mask is too fine, the error suggests a size that makes its strokes this many cells wide.
const SUGGESTED_STROKE: f32 = 1.5;

/// A tiling, and the space that it leaves for a logo.
type ClearedTiling = (Arc<Tiling>, Option<Clearing>);

/// Everything that is needed to make the mazes of one seed in one frame.
#[derive(Debug, Default)]
pub struct Maker {
    pub recipe: Recipe,
    pub seed: u64,
    /// The size of the frame, in cells.
    pub frame: Point,
    /// The number of whole columns and rows in the frame.
    pub size: Dimensions,
    /// Whether a mask was requested. This is true even if the mask was too fine to give a stencil.
    pub is_masked: bool,
    /// The outlines that the mazes take in turn. Without any, a maze fills the frame.
    pub stencils: Vec<Arc<Stencil>>,
    pub guide: Guide,
    /// The space for a logo, and the dice that position the logo in a maze of plain squares.
    pub logo: Option<(LogoSpace, Dice)>,
    pub keeps_journal: bool,
    /// Whether the mazes are written to files. Mazes of plain squares then run from corner to
    /// corner, unless the recipe names other ends.
    pub is_for_files: bool,
    /// A cached tiling for each shape of the recipe whose cells are the same in every maze.
    pub tilings: Vec<(&'static Shape, OnceLock<ClearedTiling>)>,
}

#[derive(Clone)]
pub struct NewMaze {
    pub maze: Maze,
    pub clearing: Option<Clearing>,
    /// `None` for a maze from a file.
    pub generator: Option<&'static Generator>,
    pub journal: Option<Journal>,
}

impl From<Maze> for NewMaze {
    fn from(maze: Maze) -> Self {
        Self { maze, clearing: None, generator: None, journal: None }
    }
}

impl Maker {
    /// A maker for mazes of a size that the user has given. Fails if the size does not suit a shape
    /// or a mask.
    pub fn sized(
        recipe: &Recipe,
        masks: &[Mask],
        seed: u64,
        size: Dimensions,
    ) -> Result<Self, Usage> {
        let shapes = recipe.shapes.entries();
        let frame = size.extent();
        for shape in shapes {
            let checked = shape.check_size(size, !masks.is_empty());
            checked.map_err(|limit| usage!("{limit}; give a smaller -size"))?;
            if (shape.is_disc() || shape.has_lines) && size.is_corridor() {
                let fix = "give a -size of 2x2 or more";
                let curve = if shape.is_disc() { "a ring" } else { "its curves" };
                return Err(usage!("a {} maze needs room for {curve}; {fix}", shape.name));
            }
        }
        let stencils = Vec::from_iter(masks.iter().map(|mask| mask.stencil(frame)));
        if let Some(stroke) = stencils.iter().map(|it| it.stroke_in(frame)).reduce(f32::min)
            && stroke < THINNEST_STROKE
        {
            let least = Dimensions::within(frame * (SUGGESTED_STROKE / stroke) + Point::both(1.0));
            return Err(usage!("the mask or text is too fine for {size} cells; try -size {least}"));
        }
        let regular = shapes.iter().filter(|shape| shape.is_regular && masks.len() <= 1);
        Ok(Self {
            recipe: recipe.clone(),
            seed,
            frame,
            size,
            is_masked: !masks.is_empty(),
            stencils,
            guide: Guide::Figure,
            is_for_files: true,
            tilings: regular.map(|&shape| (shape, OnceLock::new())).collect(),
            ..Self::default()
        })
    }

    /// Whether every maze from this maker is a full rectangle of squares.
    pub fn makes_plain_squares(&self) -> bool {
        self.recipe.shapes.entries().iter().all(|shape| shape.is_plain(self.is_masked))
    }

    pub fn shape_of(&self, index: u64) -> &'static Shape {
        self.recipe.shape(MazeId { seed: self.seed, index })
    }

    /// A maker whose mazes all have this shape.
    pub fn only(self, shape: &'static Shape) -> Self {
        Self { recipe: Recipe { shapes: Choice::of([shape]), ..self.recipe }, ..self }
    }

    /// Whether two mazes share a shape or an outline, although those are meant to take turns.
    pub fn repeats(&self, one: u64, other: u64) -> bool {
        let outline =
            |index| MazeId { seed: self.seed, index }.pick_in_turn(Purpose::Mask, &self.stencils);
        let has_shapes = self.recipe.shapes_take_turns && self.recipe.shapes.entries().len() > 1;
        has_shapes && self.shape_of(one) == self.shape_of(other)
            || self.stencils.len() > 1
                && outline(one).map(Arc::as_ptr) == outline(other).map(Arc::as_ptr)
    }

    /// Makes maze number `index`. This can be slow for a large maze.
    pub fn make(&self, index: u64) -> NewMaze {
        let id = MazeId { seed: self.seed, index };
        let shape = self.recipe.shape(id);
        let mut dice = id.dice(Purpose::Gates);
        if !shape.is_plain(self.is_masked) {
            let (tiling, clearing) = self.tiling(shape, id);
            let mesh = Mesh::new(tiling);
            let (mesh, generator, journal) =
                self.recipe.carve(mesh, id, clearing, self.keeps_journal);
            let maze = self.recipe.ends.unwrap_or(Ends::Far).place(mesh.into(), &mut dice);
            return NewMaze { maze, clearing, generator: Some(generator), journal };
        }
        let mut grid = Square::new(self.size);
        let clearing = self.logo.clone().and_then(|(logo, mut dice)| {
            let bounds = Clearing::random_bounds(logo, self.frame, &mut dice)?;
            grid.block(Area::of(bounds));
            Some(Clearing::new(bounds, logo.has_bridge, &mut dice))
        });
        let (grid, generator, journal) = self.recipe.carve(grid, id, clearing, self.keeps_journal);
        let mut maze = match self.recipe.ends {
            None if self.is_for_files => Maze::corner_to_corner(grid),
            ends => ends.unwrap_or(Ends::Random).place(grid.into(), &mut dice),
        };
        // A file does not label the entrance: a reader takes the first of the two openings.
        if self.is_for_files && self.recipe.ends.is_some() && !maze.has_plain_gates() {
            std::mem::swap(&mut maze.entrance, &mut maze.exit);
        }
        NewMaze { maze, clearing, generator: Some(generator), journal }
    }

    /// Carves maze number `index` in a used grid, to save an allocation. This works only for plain
    /// squares with no logo, and places no entrance or exit.
    pub fn carve_again(&self, mut grid: Square, index: u64) -> Square {
        grid.close_all();
        self.recipe.carve(grid, MazeId { seed: self.seed, index }, None, false).0
    }

    fn tiling(&self, shape: &'static Shape, id: MazeId) -> ClearedTiling {
        let cut = Cut {
            shape,
            frame: self.frame,
            stencil: id.pick_in_turn(Purpose::Mask, &self.stencils).map(Arc::as_ref),
            logo: self.logo.as_ref().map(|(logo, _)| *logo),
            chains_letters: self.recipe.ends == Some(Ends::Across),
            fields: self.recipe.fields.as_ref(),
            guide: &self.guide,
        };
        let make = || {
            let (tiling, clearing) = cut.make(&mut id.dice(Purpose::Tiling));
            (tiling.into(), clearing)
        };
        let kept = self.tilings.iter().find(|(regular, _)| *regular == shape);
        kept.map_or_else(make, |(_, tiling)| tiling.get_or_init(make).clone())
    }
}
