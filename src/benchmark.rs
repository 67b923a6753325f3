//! The work that `tests/benchmark` times in memory, without the writing of its result.

use std::hint::black_box;
use std::sync::Arc;

use crate::catalog::{Choice, Entry};
use crate::dice::{MazeId, Purpose};
use crate::maze::topology::Cut;
use crate::maze::{Dimensions, Guide, Mesh, Recipe, Shape};

/// The number of hexagons in a square frame of this side, and a function that runs the backtracker
/// on them.
pub fn hex_backtracker(side: u32) -> (usize, impl Fn()) {
    let shape = Shape::named("hex").expect("a name from the table");
    let frame = Dimensions::new(side, side).extent();
    let id = MazeId { seed: 1, index: 0 };
    let cut = Cut {
        shape,
        frame,
        stencil: None,
        logo: None,
        chains_letters: false,
        fields: None,
        guide: &Guide::UsualField,
    };
    let tiling = Arc::new(cut.make(&mut id.dice(Purpose::Tiling)).0);
    let recipe = Recipe { generators: Choice::named(&["backtracker"]), ..Recipe::default() };
    let cells = tiling.len();
    (cells, move || drop(black_box(recipe.carve(Mesh::new(Arc::clone(&tiling)), id, None, false))))
}
