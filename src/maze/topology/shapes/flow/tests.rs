//! What makes a flow maze look as it should. The tests of all shapes check that it is a true maze.

use std::sync::Arc;

use super::*;
use crate::catalog::Entry;
use crate::geometry::Curve;
use crate::maze::{Cell, Dimensions, Figure, Maker, Mask, Maze, Plan, Recipe, Topology, route};

fn flow_maker(field: Option<&'static Field>, mask: Option<&Mask>, cols: u32, rows: u32) -> Maker {
    let fields = field.map(|field| Choice::of([field]));
    let recipe = Recipe { shapes: Choice::named(&["flow"]), fields, ..Recipe::default() };
    Maker::sized(&recipe, mask.cloned().as_slice(), 1, Dimensions::new(cols, rows)).unwrap()
}

/// Four mazes for each field.
fn mazes() -> impl Iterator<Item = Maze> {
    let makers = Field::all().iter().map(|field| flow_maker(Some(field), None, 64, 36));
    makers.flat_map(|maker| (0..4).map(move |index| maker.make(index).maze))
}

/// Each door, as the cells on its two sides.
fn doors(Maze { grid, .. }: &Maze) -> impl Iterator<Item = [Cell; 2]> {
    grid.cells().flat_map(move |cell| {
        grid.onward_doors(cell).iter().map(move |side| [cell, grid.beside(cell, side)])
    })
}

/// The share of the doors whose passage runs within 25 degrees of a direction.
fn share_along(maze: &Maze, direction: impl Fn(Point) -> Point) -> f32 {
    let is_along = |pair: &[Cell; 2]| {
        let [from, to] = pair.map(|cell| maze.grid.centre(cell));
        (to - from).unit().dot(direction(from.toward(to, 0.5)).unit()).abs() > 0.906
    };
    doors(maze).filter(is_along).count() as f32 / doors(maze).count() as f32
}

#[test]
fn most_doors_follow_the_lines_unless_a_generator_is_named() {
    let share_on_lines = |maze: &Maze| {
        let place = |cell| maze.grid.tiling().unwrap().face(cell).on_line.unwrap().0;
        let on_lines = doors(maze).filter(|&[one, other]| place(one).abs_diff(place(other)) == 1);
        on_lines.count() as f32 / doors(maze).count() as f32
    };
    assert!(mazes().all(|maze| share_on_lines(&maze) > 0.8));
    let mut maker = flow_maker(None, None, 64, 36);
    maker.recipe.is_generator_named = true;
    // A cell has three sides or more, and two lie on its line. Chance favours the lines no more than that.
    assert!(share_on_lines(&maker.make(0).maze) < 2.0 / 3.0);
}

#[test]
fn the_route_runs_between_far_vortices_in_any_frame_and_has_long_false_leads() {
    for (cols, rows) in [(96, 54), (60, 60), (40, 90)] {
        for index in 0..6 {
            let maze = flow_maker(None, None, cols, rows).make(index).maze;
            let foci = &maze.grid.tiling().unwrap().foci;
            assert!((2..=6).contains(&foci.len()));
            let ends = [maze.entrance, maze.exit].map(|gate| maze.grid.centre(gate.cell));
            assert!(ends.iter().all(|end| foci.iter().any(|focus| focus.distance(*end) < 2.5)));
            assert!(
                ends[0].distance(ends[1]) > 0.4 * cols.min(rows) as f32,
                "{cols}x{rows} {index}"
            );
            let effort = maze.effort();
            assert!(
                effort.decisions >= 8 && effort.false_leads > 10 * effort.decisions,
                "{effort:?}"
            );
        }
    }
}

#[test]
fn in_every_field_a_flood_covers_most_of_the_maze_before_it_finds_the_exit() {
    for field in Field::all() {
        let maker = flow_maker(Some(field), None, 40, 30);
        for index in 0..30 {
            let maze = maker.make(index).maze;
            let distances = route::distances(&maze.grid, maze.entrance.cell);
            let covered = distances.iter().filter(|&&it| it <= distances[maze.exit.cell.index()]);
            assert!(2 * covered.count() > distances.len(), "{} {index}", field.name);
        }
    }
}

/// Points along the passages of a cell.
fn passage_points(maze: &Maze, cell: Cell) -> Vec<Point> {
    let grid = &maze.grid;
    let centre = grid.centre(cell);
    let doors =
        grid.doors(cell).iter().map(|it| centre.toward(grid.centre(grid.beside(cell, it)), 0.5));
    let ends = Vec::from_iter(doors.chain(grid.is_dead_end(cell).then_some(centre)));
    let pairs = ends
        .iter()
        .enumerate()
        .flat_map(|(place, &one)| ends[..place].iter().map(move |&it| [one, it]));
    let curves = pairs.map(|[from, to]| Curve::via(from, centre, to));
    curves.flat_map(|curve| (0..=6).map(move |step| curve.at(step as f32 / 6.0))).collect()
}

#[test]
fn no_two_passages_touch() {
    /// The width of the broadest passages, which are those of `ribbon`.
    const WIDTH: f32 = 0.56;
    for maze in mazes() {
        let grid = &maze.grid;
        let points = Vec::from_iter(grid.cells().map(|cell| passage_points(&maze, cell)));
        let beside = |cell| grid.doors(cell).iter().map(move |side| grid.beside(cell, side));
        for cell in grid.cells() {
            // Passages that are up to two moves apart meet in a fork or a bend.
            let joined = Vec::from_iter(beside(cell).flat_map(|it| beside(it).chain([it])));
            grid.each_cell_in(grid.bounds(cell).grown(0.5), |other| {
                if other > cell && !joined.contains(&other) {
                    for one in &points[cell.index()] {
                        let is_clear = |it: &Point| it.distance(*one) > WIDTH;
                        assert!(points[other.index()].iter().all(is_clear), "at {one:?}");
                    }
                }
            });
        }
    }
}

#[test]
fn a_wall_has_no_corner_where_only_two_sides_meet() {
    for maze in mazes() {
        let grid = &maze.grid;
        let mut ends = std::collections::HashMap::<_, Vec<Point>>::new();
        for cell in grid.cells() {
            let is_own = |side| grid.touching(cell, side).is_none_or(|other| other > cell);
            for piece in
                maze.closed_sides(cell).filter(is_own).iter().flat_map(|it| maze.wall(cell, it))
            {
                for piece in [piece, piece.reversed()] {
                    let key = [piece.from.x, piece.from.y].map(|it| (it * 500.0).round() as i32);
                    ends.entry(key).or_default().push(piece.headings()[0]);
                }
            }
        }
        let joints = Vec::from_iter(ends.values().filter(|headings| headings.len() == 2));
        let sharp = joints.iter().filter(|pair| pair[0].dot(pair[1]) > -0.99).count();
        // Rounding to keys can part a junction of three walls, which then looks like a corner.
        assert!(joints.len() > grid.len() && 200 * sharp < joints.len(), "{sharp}");
    }
}

#[test]
fn the_lines_and_the_border_follow_a_mask() {
    let circle = Mask::Figure(Figure::named("circle").unwrap());
    let maze = flow_maker(None, Some(&circle), 40, 40).make(0).maze;
    let middle = Point::both(20.0);
    assert!(share_along(&maze, |place| (place - middle).clockwise()) > 0.8);
    for cell in maze.grid.cells() {
        for side in maze.grid.rim(cell).iter() {
            let radius = maze.grid.edge(cell, side).from.distance(middle);
            assert!((19.85..20.15).contains(&radius), "{radius}");
        }
    }
    assert!(maze.grid.centre(maze.exit.cell).distance(middle) < 1.5);
}

#[test]
fn the_lines_follow_the_contours_of_a_picture() {
    let across = Point::new(0.6, 0.8);
    let frame = Bounds::default().with(Point::new(50.0, 40.0));
    let stripes = Samples::of(frame, |place| libm::sinf(place.dot(across) / 2.0));
    let maker =
        Maker { guide: Guide::Picture(Arc::new(stripes)), ..flow_maker(None, None, 50, 40) };
    assert!(share_along(&maker.make(0).maze, |_| across.clockwise()) > 0.8);
}
