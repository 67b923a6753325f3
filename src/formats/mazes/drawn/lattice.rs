//! Converts between mazes of rooms with thin walls and mazes of tiles, where each wall takes up a
//! tile of its own.

use super::ParsedDrawing;
use crate::geometry::{Axis, Direction, Point};
use crate::maze::{Area, Cell, Dimensions, Gate, Grid, Maze, Plan, Square, Topology};

/// Moves a maze of squares without crossings from a mesh to a grid of rows and columns.
pub fn as_squares(maze: Maze) -> Maze {
    let Grid::Mesh(mesh) = &maze.grid else { return maze };
    let size = mesh.dimensions();
    let mut grid = Square::new(size);
    let centres = mesh.cells().map(|cell| mesh.centre(cell));
    let places = Vec::from_iter(centres.map(|it| grid.cell(it.x as u32, it.y as u32)));
    let mut is_used = vec![false; size.cells()];
    places.iter().for_each(|place| is_used[place.index()] = true);
    for ((col, row), _) in size.area().positions().zip(is_used).filter(|(_, is_used)| !is_used) {
        grid.block(Area { col, row, cols: 1, rows: 1 });
    }
    mesh.cells().for_each(|cell| grid.set_doors(places[cell.index()], mesh.doors(cell)));
    let moved = |gate: Gate| {
        let cell = places[gate.cell.index()];
        Gate { cell, side: gate.side.filter(|&side| grid.rim(cell).has(side)) }
    };
    let entrance = moved(maze.entrance);
    let exit = moved(maze.exit);
    Maze { grid: grid.into(), entrance, exit }
}

fn step((col, row): (u32, u32), side: Direction) -> (u32, u32) {
    let Point { x, y } = side.step();
    (col.wrapping_add_signed(x as i32), row.wrapping_add_signed(y as i32))
}

pub fn in_tiles(rooms: Dimensions) -> Dimensions {
    Dimensions::new(2 * rooms.cols + 1, 2 * rooms.rows + 1)
}

/// Converts a maze of squares to tiles, with one tile for each room, wall and post.
pub fn rooms_to_tiles(maze: &Maze) -> Maze {
    let grid = maze.grid.square().expect("only squares become tiles");
    let size = in_tiles(grid.dimensions());
    let tile_of = |cell| (2 * grid.position(cell).0 + 1, 2 * grid.position(cell).1 + 1);
    let number = |(col, row): (u32, u32)| row as usize * size.cols as usize + col as usize;
    let mut is_wall = vec![true; size.cells()];
    for cell in grid.rooms() {
        let doors = maze.openings(cell).directions().map(|side| step(tile_of(cell), side));
        doors.chain([tile_of(cell)]).for_each(|tile| is_wall[number(tile)] = false);
    }
    let [entrance, exit] = [maze.entrance, maze.exit].map(|Gate { cell, side }| {
        let tile = side.map_or(tile_of(cell), |side| step(tile_of(cell), side.direction()));
        Gate { cell: Cell::new(number(tile)), side }
    });
    let ParsedDrawing { grid, .. } = of_tiles(0, size, |col, row| is_wall[number((col, row))]);
    Maze { grid: grid.into(), entrance, exit }
}

/// Converts a maze of tiles back to rooms with thin walls. Returns `None` unless the tiles form a
/// regular lattice of rooms, walls and posts, with both ends in rooms or gates.
pub fn tiles_to_rooms(maze: &Maze) -> Option<Maze> {
    let tiles = maze.grid.square()?;
    let Dimensions { cols, rows } = tiles.dimensions();
    let size = Some(Dimensions::new(cols / 2, rows / 2))
        .filter(|it| cols & rows & 1 == 1 && it.cells() > 0)?;
    let mut grid = Square::new(size);
    let is_floor = |(col, row)| tiles.is_room(tiles.cell(col, row));
    for (col, row) in
        size.area().positions().filter(|&(col, row)| !is_floor((2 * col + 1, 2 * row + 1)))
    {
        grid.block(Area { col, row, cols: 1, rows: 1 });
    }
    for (col, row) in size.area().positions() {
        grid.set_doors(grid.cell(col, row), tiles.doors(tiles.cell(2 * col + 1, 2 * row + 1)));
    }
    let [entrance, exit] = [maze.entrance, maze.exit].map(|gate| {
        let (col, row) = tiles.position(gate.cell);
        let cell = grid.cell(col.saturating_sub(1) / 2, row.saturating_sub(1) / 2);
        Gate { cell, side: tiles.rim(gate.cell).first() }
    });
    let rooms = Maze { grid: grid.into(), entrance, exit };
    // Convert back and compare, to catch anything that rooms cannot represent, such as a missing
    // post.
    (rooms_to_tiles(&rooms) == *maze).then_some(rooms)
}

/// Builds a maze in which each floor tile is a room that is open to the floor tiles beside it.
pub fn of_tiles(line: u64, size: Dimensions, is_wall: impl Fn(u32, u32) -> bool) -> ParsedDrawing {
    let mut grid = Square::new(size);
    for (col, row) in size.area().positions().filter(|&(col, row)| is_wall(col, row)) {
        grid.block(Area { col, row, cols: 1, rows: 1 });
    }
    grid.open_all();
    // A gap that is several tiles wide is one opening.
    let mut openings = Vec::new();
    for cell in grid.rooms() {
        for side in grid.rim(cell).directions() {
            let before =
                if Axis::of(side) == Axis::Vertical { Direction::West } else { Direction::North };
            let is_counted = openings.last().is_some_and(|last: &Gate| last.cell == cell);
            if !grid.ways(cell).has(before) && !is_counted {
                openings.push(Gate::new(cell, side));
            }
        }
    }
    ParsedDrawing { openings, ..ParsedDrawing::new(line, grid, true) }
}
