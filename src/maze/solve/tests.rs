//! What every solver must do, and the extra behaviour of the `smart` solver.

use proptest::prelude::*;

use super::*;
use super::{BoundaryTracing, Enclosure};
use crate::geometry::Direction::{self, East, North, South, West};
use crate::maze::{Cell, Dimensions, Gate, MarkKind, Square, Topology};
use crate::testing::{any_maze, seeded};

fn solve(solver: &Solver, maze: &Maze, knowledge: Knowledge) -> (Trail, usize) {
    let mut trail = Trail::new(maze.grid.len());
    let mut solving = (solver.start)(maze, &mut trail, knowledge);
    let mut steps = 0;
    while !solving.is_done() {
        solving.step(maze, &mut trail);
        steps += 1;
        assert!(steps <= 9 * maze.grid.len(), "{} does not end", solver.name);
    }
    (trail, steps)
}

/// The reference for [`BoundaryTracing`]: the rooms that a flood fill from the exit cannot reach.
fn cut_off_by_flood_fill(maze: &Maze, trail: &Trail) -> Vec<Cell> {
    let grid = &maze.grid;
    let passable = |cell| matches!(trail.get(cell).kind, MarkKind::Blank | MarkKind::Surrounded);
    let mut reached = vec![false; grid.len()];
    let mut stack = vec![maze.exit.cell];
    while let Some(cell) = stack.pop() {
        if passable(cell) && !std::mem::replace(&mut reached[cell.index()], true) {
            stack.extend(grid.ways(cell).iter().map(|side| grid.beside(cell, side)));
        }
    }
    grid.cells().filter(|&c| grid.is_room(c) && passable(c) && !reached[c.index()]).collect()
}

fn marked(maze: &Maze, trail: &Trail, kind: MarkKind) -> Vec<Cell> {
    maze.grid.cells().filter(|&cell| trail.get(cell).kind == kind).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_solver_marks_a_route_and_nothing_else_as_path((maze, braided) in any_maze()) {
        let shortest = maze.shortest_route().unwrap();
        for solver in &SOLVERS {
            for knowledge in [Knowledge::KnowsExit, Knowledge::Ignorant] {
                let (trail, _) = solve(solver, &maze, knowledge);
                let parent = |&cell: &Cell| trail.parent(&maze, cell);
                let mut route = Vec::from_iter(std::iter::successors(Some(maze.exit.cell), parent));
                prop_assert_eq!(route.last(), Some(&maze.entrance.cell));
                // Every solver finds the shortest route in a perfect maze, and most do with loops.
                if !braided || !["smart", "wall-follower", "meet"].contains(&solver.name) {
                    prop_assert_eq!(route.len(), shortest.len() + 1, "{}", solver.name);
                }
                route.sort();
                prop_assert_eq!(route, marked(&maze, &trail, MarkKind::Path), "{}", solver.name);
            }
        }
    }

    #[test]
    fn a_step_is_one_cell_forward_or_back((maze, _) in any_maze()) {
        for knowledge in [Knowledge::KnowsExit, Knowledge::Ignorant] {
            let (trail, steps) = solve(&SOLVERS[0], &maze, knowledge);
            let [path, dead, surrounded] = [MarkKind::Path, MarkKind::Dead, MarkKind::Surrounded]
                .map(|kind| trail.count(kind));
            prop_assert_eq!(steps, path - 1 + 2 * dead);
            prop_assert!(knowledge == Knowledge::KnowsExit || surrounded == 0);
        }
    }

    #[test]
    fn two_walkers_meet_face_to_face_and_the_route_is_confirmed_from_there((maze, _) in any_maze()) {
        prop_assume!(maze.entrance.cell != maze.exit.cell);
        let are_adjacent = |one, other| maze.grid.doors(one).iter().any(|it| maze.grid.beside(one, it) == other);
        let mut trail = Trail::new(maze.grid.len());
        let mut solving = meet::start(&maze, &mut trail, Knowledge::KnowsExit);
        prop_assert_eq!(&trail.heads, &[maze.entrance.cell, maze.exit.cell]);
        while !solving.is_done() {
            let before = trail.heads.clone();
            solving.step(&maze, &mut trail);
            prop_assert!(before.iter().zip(&trail.heads).all(|(&old, &new)| old == new || are_adjacent(old, new)));
            // The confirmed cells are one piece of the route, which holds both walkers.
            let confirmed = Vec::from_iter(maze.grid.cells().filter(|&it| !trail.is_unconfirmed(it)));
            let starts = confirmed.iter().filter(|&&it| trail.parent(&maze, it).is_none_or(|it| trail.is_unconfirmed(it)));
            prop_assert!(confirmed.is_empty() || starts.count() == 1 && trail.heads.iter().all(|it| confirmed.contains(it)));
        }
        prop_assert!(are_adjacent(trail.heads[0], trail.heads[1]));
        prop_assert!(marked(&maze, &trail, MarkKind::Path).iter().all(|&it| !trail.is_unconfirmed(it)));
    }

    #[test]
    fn surrounding_matches_a_flood_fill_at_every_step((maze, _) in any_maze()) {
        let mut trail = Trail::new(maze.grid.len());
        let mut solving = smart::start(&maze, &mut trail, Knowledge::KnowsExit);
        let mut expected = Vec::new();
        while !solving.is_done() {
            let dead = trail.count(MarkKind::Dead);
            solving.step(&maze, &mut trail);
            if trail.count(MarkKind::Dead) > dead {
                expected = cut_off_by_flood_fill(&maze, &trail);
            }
            prop_assert_eq!(&marked(&maze, &trail, MarkKind::Surrounded), &expected);
        }
    }
}

#[test]
fn the_cost_of_finding_enclosed_cells_does_not_depend_on_the_grid_size() {
    // A walk that pinches off one small pocket after another, far from the exit of a large grid.
    let grid = Square::new(Dimensions::new(1000, 1000));
    let maze = Maze::corner_to_corner(grid);
    let mut enclosure = BoundaryTracing::new(&maze);
    let mut cell = maze.entrance.cell;
    enclosure.occupy(&maze, cell);
    let pocket = [South, South, East, East, North, North, East, East];
    let mut trail = Trail::new(maze.grid.len());
    for heading in pocket.into_iter().cycle().take(pocket.len() * 200) {
        cell = maze.grid.beside(cell, heading);
        enclosure.occupy(&maze, cell);
        enclosure.mark_cut_off(&mut trail);
    }
    let cut_off = trail.count(MarkKind::Surrounded);
    assert_eq!(cut_off, 400);
    assert!(
        enclosure.cells_examined < 12 * (pocket.len() * 200 + cut_off),
        "{}",
        enclosure.cells_examined
    );
}

/// The first move from the middle of the west side of a 9x9 grid. All doors are open except the
/// entrance cell's doors in `shut`.
fn first_move(exit: (u32, u32), knowledge: Knowledge, shut: &[Direction]) -> Direction {
    let mut grid = Square::new(Dimensions::new(9, 9));
    grid.open_all();
    let entrance = Gate::new(grid.cell(0, 4), West);
    shut.iter().for_each(|&side| grid.close(entrance.cell, side));
    let side = if exit.0 == 8 { East } else { North };
    let maze =
        Maze { exit: Gate::new(grid.cell(exit.0, exit.1), side), entrance, grid: grid.into() };
    let mut trail = Trail::new(81);
    smart::start(&maze, &mut trail, knowledge).step(&maze, &mut trail);
    trail.get(trail.heads[0]).back.unwrap().direction().opposite()
}

#[test]
fn smart_heads_for_the_exit_and_ignorant_uses_a_fixed_order() {
    assert_eq!(first_move((8, 6), Knowledge::KnowsExit, &[]), East);
    assert_eq!(first_move((8, 6), Knowledge::KnowsExit, &[East]), South);
    assert_eq!(first_move((2, 0), Knowledge::KnowsExit, &[]), North);
    assert_eq!(first_move((2, 0), Knowledge::KnowsExit, &[North]), East);
    assert_eq!(first_move((8, 6), Knowledge::Ignorant, &[]), North);
    assert_eq!(first_move((8, 6), Knowledge::Ignorant, &[North]), South);
}

#[test]
fn straight_dead_ends_are_skipped_but_never_the_exit() {
    // A comb: a spine along the top, and three teeth, the last of which ends in the exit.
    let mut grid = Square::new(Dimensions::new(3, 3));
    grid.tunnel(grid.cell(0, 0), East, 2);
    (0..3).for_each(|col| grid.tunnel(grid.cell(col, 0), South, 2));
    let maze = Maze::corner_to_corner(grid);
    let (trail, steps) = solve(&SOLVERS[0], &maze, Knowledge::Ignorant);
    assert_eq!(marked(&maze, &trail, MarkKind::Skipped), [3, 4, 6, 7].map(Cell::new));
    assert_eq!(steps, 4);
}

#[test]
fn every_solver_gives_up_when_there_is_no_route() {
    let mut grid = Square::new(Dimensions::new(3, 3));
    grid.open_all();
    [North, West].into_iter().for_each(|side| grid.close(Cell::new(8), side));
    let maze = Maze::corner_to_corner(grid);
    for solver in &SOLVERS {
        let (trail, _) = solve(solver, &maze, Knowledge::KnowsExit);
        assert!(trail.get(maze.exit.cell).kind != MarkKind::Path, "{}", solver.name);
    }
}
