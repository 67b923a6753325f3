//! The levels of `-levels`: how large each is, and which shape it has.

use crate::catalog::{Choice, Entry};
use crate::geometry::Point;
use crate::maze::{Dimensions, Shape};

/// The shapes of the first levels. Later levels repeat the list from its third entry.
const SHAPES: [&str; 8] =
    ["square", "square", "hex", "weave", "polar", "triangle", "organic", "square"];

/// Each level has this many times as many cells as the level before.
const GROWTH: f32 = 1.4;

pub fn shape(index: u64) -> Choice<Shape> {
    let place = index.checked_sub(2).map_or(index, |later| 2 + later % (SHAPES.len() as u64 - 2));
    Choice::of(Shape::named(SHAPES[place as usize]))
}

/// The size of a level. Levels stop growing once they are as large as `most`.
pub fn frame(index: u64, shape: &Shape, first: Dimensions, most: Dimensions) -> Dimensions {
    let cells = (0..index.min(64)).fold(first.cells() as f32, |cells, _| cells * GROWTH);
    let size = if shape.is_disc() {
        Point::both((cells / std::f32::consts::FRAC_PI_4).sqrt())
    } else {
        // Hexagons and triangles lose about a cell at the edges.
        let ragged = if shape.is_regular && !shape.has_squares { 0.8 } else { 0.0 };
        let proportion = most.cols as f32 / most.rows as f32;
        Point::new((cells * proportion).sqrt(), (cells / proportion).sqrt()) + Point::both(ragged)
    };
    let side = |length: f32, most: u32| ((length + 0.5) as u32).min(most).max(2);
    Dimensions::new(side(size.x, most.cols), side(size.y, most.rows))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::generate::Recipe;
    use crate::maze::{Ends, Maker, Maze, Plan, Topology};

    #[test]
    fn the_goal_is_never_beside_the_start() {
        let recipe = Recipe { ends: Some(Ends::Far), ..Recipe::default() };
        let maker = Maker::sized(&recipe, &[], 0, Dimensions::new(8, 6)).unwrap();
        let gap = |maze: Maze| {
            maze.grid.centre(maze.entrance.cell).distance(maze.grid.centre(maze.exit.cell))
        };
        assert!((0..200).any(|index| gap(maker.make(index).maze) < 1.5));
        assert!((0..200).all(|index| gap(maker.make_with_ends_apart(index).maze) > 2.0));
    }

    #[test]
    fn each_level_has_more_cells_than_the_last() {
        for most in [Dimensions::new(160, 120), Dimensions::new(200, 100)] {
            let cells = Vec::from_iter((0..15).map(|index| {
                let recipe = Recipe { shapes: shape(index), ..Recipe::default() };
                let size = frame(index, recipe.shapes.entries()[0], Dimensions::new(7, 7), most);
                Maker::sized(&recipe, &[], 0, size).unwrap().make(0).maze.grid.len()
            }));
            assert!(cells.is_sorted_by(|a, b| a < b), "{cells:?}");
        }
    }
}
