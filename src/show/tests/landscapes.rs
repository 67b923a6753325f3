//! The styles `hedge` and `river`.

use std::collections::HashSet;

use super::*;
use crate::geometry::Point;
use crate::maze::{Cell, MarkKind, Maze, Plan, Solver, Topology, Trail, route};
use crate::paint::PlacedMaze;

const SCREEN: Size = Size::new(640, 400);
const AT_ONCE: &str = "-count 1 -build-time 0 -pre-delay 1s -post-delay 20s -frame-rate 10";

/// A show of one maze, and where that maze lies.
struct Watched {
    run: Run,
    placed: PlacedMaze,
}

impl Watched {
    fn new(options: &str, seed: u64) -> Self {
        let (options, screen) = (format!("{AT_ONCE} {options}"), Viewport::new(SCREEN, 1.0));
        let round = round::Round::new(&settings(&options), screen, MazeId { seed, index: 0 }, None);
        let mut run = Run::new(&options, seed, screen);
        run.settle();
        Self { run, placed: round.placed_mazes().remove(0) }
    }

    /// The mean colour of the pixels within `radius` of a pixel, or `None` near the screen's edge.
    fn mean(&self, Point { x, y }: Point, radius: i32) -> Option<[f32; 3]> {
        let patch = Rect::new(x as i32, y as i32, 1, 1).inset(-radius);
        let colors: Vec<Rgb> =
            patch.points().map(|(x, y)| self.run.screen.get(x, y)).collect::<Option<_>>()?;
        Some(
            [0, 1, 2].map(|c| {
                colors.iter().map(|it| f32::from(it.0[c])).sum::<f32>() / colors.len() as f32
            }),
        )
    }

    /// The colour in the middle of a cell's stream.
    fn stream(&self, cell: Cell) -> Option<Rgb> {
        let course = self.placed.viewpoint.course(cell).filter(|it| it.radius > 0.12)?;
        let Point { x, y } = self.placed.viewpoint.pixel_at(course.curve.middle(), 0.0);
        self.run.screen.get(x as i32, y as i32)
    }

    fn count(&self, test: impl Fn([u8; 3]) -> bool) -> usize {
        self.run.screen.pixels().iter().filter(|&&pixel| test(Rgb::of(pixel).0)).count()
    }

    fn solved_by(&self, solver: &str) -> Trail {
        let maze = &self.placed.maze;
        let mut trail = Trail::new(maze.grid.len());
        let knowledge = crate::maze::Knowledge::KnowsExit;
        let mut solving = (Solver::named(solver).unwrap().start)(maze, &mut trail, knowledge);
        while !solving.is_done() {
            solving.step(maze, &mut trail);
        }
        trail
    }
}

fn is_thread([red, green, blue]: [u8; 3]) -> bool {
    red > 180 && green < 60 && blue < 70
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_repaint_of_a_landscape_gives_what_was_drawn_step_by_step(
        seed: u64,
        cell in 7..30,
        style in one_of(&["hedge", "hedge -theme neon", "river"]),
        maze in one_of(&["", "-braid 60", "-mask ring", "-text o", "-race smart,flood", "-ends far"]),
    ) {
        let timing = "-count 2 -build-time 500ms -pre-delay 0 -solve-time 1300ms -post-delay 2s -frame-rate 6";
        let choice = "-shape any -generator any -solver any -erase-mode drain";
        let options = format!("{timing} {choice} -style {style} -grid-size {cell} {maze}");
        assert_repaints_alike(Run::new(&options, seed, viewport(cell * 11 + 3, cell * 11 + 2)));
    }
}

#[test]
fn hedges_are_green_and_paths_are_not_in_every_shape() {
    for shape in ["square", "hex", "triangle", "polar", "organic", "flow", "sunflower"] {
        let watched = Watched::new(&format!("-style hedge -shape {shape} -grid-size 32"), 1);
        let PlacedMaze { maze, viewpoint, .. } = &watched.placed;
        let is_green = |pixel| watched.mean(pixel, 1).map(|[red, green, _]| green > 1.15 * red);
        let (mut hedges, mut doors) = (Vec::new(), Vec::new());
        for cell in maze.grid.rooms() {
            let walls = maze.grid.walls(cell).iter().flat_map(|side| maze.wall(cell, side));
            hedges.extend(walls.filter_map(|it| is_green(viewpoint.pixel_at(it.middle(), 1.0))));
            doors.extend(is_green(viewpoint.pixel_at(maze.grid.centre(cell), 0.5)).map(|it| !it));
        }
        // Ornaments and the walker cover a few of the points.
        for right in [hedges, doors] {
            assert!(10 * right.iter().filter(|&&it| it).count() > 9 * right.len(), "{shape}");
        }
    }
}

#[test]
fn the_route_leads_from_a_gate_in_the_front_hedge_to_a_fountain() {
    for shape in ["square", "hex", "flow", "sunflower"] {
        let watched = Watched::new(&format!("-style hedge -shape {shape} -grid-size 24"), 1);
        let Maze { grid, entrance, exit } = &watched.placed.maze;
        let gate = watched.placed.pixel_of(entrance.cell);
        assert!(gate.distance(Point::new(320.0, 365.0)) < 40.0, "{shape}: {gate:?}");
        let beyond =
            grid.centre(exit.cell).toward(grid.edge(exit.cell, exit.side.unwrap()).middle(), 2.0);
        let around = Rect::around(crate::geometry::Bounds::at(
            watched.placed.viewpoint.pixel_at(beyond, 0.0),
        ));
        let colors = around.inset(-48).points().filter_map(|(x, y)| watched.run.screen.get(x, y));
        let water = colors.filter(|&Rgb([red, _, blue])| blue > red.saturating_add(70)).count();
        assert!(water > 300, "{shape}: {water}");
    }
}

#[test]
fn the_seed_picks_one_of_four_times_and_a_dark_theme_brings_dusk_with_a_lantern() {
    let light = |options: &str, seed| {
        let watched = Watched::new(&format!("-style hedge -grid-size 60 {options}"), seed);
        let bright = Vec::from_iter(
            watched.run.screen.pixels().iter().filter(|&&it| Rgb::of(it).luma() > 190),
        );
        let sum = |channel: usize| bright.iter().map(|it| f32::from(it[channel])).sum::<f32>();
        (bright.len(), sum(0) / sum(2))
    };
    let mut blues = Vec::from_iter((0..14).map(|seed| light("", seed).1));
    blues.sort_by(f32::total_cmp);
    assert_eq!(blues.chunk_by(|one, next| next - one < 0.03).count(), 4, "{blues:?}");
    assert!(20 * light("-theme aurora", 1).0 < light("", 1).0);

    let mut dusk = Watched::new("-style hedge -theme aurora -grid-size 40 -solve-delay 1s", 1);
    let entrance = dusk.placed.pixel_of(dusk.placed.maze.entrance.cell) - Point::new(0.0, 8.0);
    dusk.run.watch_until(1000, |_| {});
    let lit = dusk.mean(entrance, 8).unwrap()[0];
    dusk.run.watch_until(9000, |_| {});
    assert!(lit > 1.2 * dusk.mean(entrance, 8).unwrap()[0]);
}

#[test]
fn the_thread_is_wound_in_again_and_each_mark_looks_different() {
    let mut watched = Watched::new(
        "-style hedge -generator wilson -grid-size 32 -solve-time 20s -frame-rate 4",
        4,
    );
    let before = watched.run.screen.clone();
    let mut lengths = Vec::new();
    watched.run.watch_until(20_990, |run| {
        lengths.push(run.screen.pixels().iter().filter(|&&it| is_thread(Rgb::of(it).0)).count());
    });
    assert!(lengths.windows(4).any(|it| it[3] + 100 < it[0]), "{lengths:?}");

    let trail = watched.solved_by("smart");
    // For the pixels around the cells with a mark: the share that has changed, and the mean change in red.
    let change = |kind| {
        let cells = watched.placed.maze.grid.rooms().filter(|&cell| trail.get(cell).kind == kind);
        let around = |it: Point| Rect::new(it.x as i32, it.y as i32 - 2, 1, 1).inset(-5).points();
        let pixels = cells.flat_map(|cell| around(watched.placed.pixel_of(cell)));
        let pairs = Vec::from_iter(
            pixels.filter_map(|(x, y)| before.get(x, y).zip(watched.run.screen.get(x, y))),
        );
        let changed = Vec::from_iter(pairs.iter().filter(|(old, new)| old.distance(*new) > 2000));
        let redness =
            changed.iter().map(|(_, Rgb([red, _, blue]))| f32::from(*red) - f32::from(*blue));
        (changed.len() as f32 / pairs.len() as f32, redness.sum::<f32>() / changed.len() as f32)
    };
    let [footprints, leaves, shade] =
        [MarkKind::Dead, MarkKind::Skipped, MarkKind::Surrounded].map(change);
    let message = format!("{footprints:?} {leaves:?} {shade:?}");
    assert!(
        [footprints, leaves].iter().all(|it| (0.03..0.5).contains(&it.0)) && shade.0 > 0.7,
        "{message}"
    );
    assert!(leaves.1 > footprints.1 + 30.0 && footprints.1 > shade.1 + 30.0, "{message}");
}

#[test]
fn a_flood_in_the_hedge_is_water_and_the_finale_brings_blossoms() {
    let mut watched = Watched::new("-style hedge -solver flood -grid-size 32 -solve-time 4s", 1);
    let is_water = |[red, _, blue]: [u8; 3]| blue > red.saturating_add(60);
    let mut amounts = Vec::new();
    for millis in [900, 2000, 3000, 4000] {
        watched.run.watch_until(millis, |_| {});
        amounts.push(watched.count(is_water));
    }
    assert!(amounts.windows(2).all(|it| it[1] > it[0] + 3000), "{amounts:?}");
    let is_pink = |[red, green, blue]: [u8; 3]| red > 220 && green < 190 && blue > 140;
    let before = watched.count(is_pink);
    watched.run.watch_until(11_000, |_| {});
    assert!(watched.count(is_pink) > before + 500, "{before} {}", watched.count(is_pink));
}

#[test]
fn a_stream_is_wider_the_more_lies_beyond_it_and_some_ground_is_open() {
    let watched = Watched::new("-style river -grid-size 9", 1);
    let PlacedMaze { maze, viewpoint, .. } = &watched.placed;
    let courses = Vec::from_iter(maze.grid.cells().map(|cell| viewpoint.course(cell).unwrap()));
    let mut beyond = vec![0u32; courses.len()];
    for cell in maze.grid.cells() {
        let downstream = |&it: &Cell| (it != maze.entrance.cell).then(|| courses[it.index()].from);
        std::iter::successors(Some(cell), downstream).for_each(|it| beyond[it.index()] += 1);
    }
    let mean_radius = |power: u32| {
        let sized = courses
            .iter()
            .zip(&beyond)
            .filter(|(it, count)| count.ilog(8) == power && it.radius > 0.0);
        sized.clone().map(|(it, _)| it.radius).sum::<f32>() / sized.count() as f32
    };
    let radii = [0, 1, 2, 3].map(mean_radius);
    assert!(radii.windows(2).all(|it| it[1] > 1.5 * it[0]), "{radii:?}");
    let dry = courses.iter().filter(|it| it.radius == 0.0).count();
    assert!((courses.len() / 30..courses.len() / 2).contains(&dry), "{dry}");
}

#[test]
fn a_river_grows_from_its_mouth_whatever_the_generator() {
    for generator in ["rivers", "division"] {
        let mut watched = Watched::new(
            &format!("-style river -grid-size 16 -generator {generator} -build-time 4s"),
            1,
        );
        let Maze { grid, entrance, .. } = watched.placed.maze.clone();
        let depths = route::distances(&grid, entrance.cell);
        let land = Vec::from_iter(grid.cells().map(|cell| watched.stream(cell)));
        watched.run.watch_until(1000, |_| {});
        let wide = grid.cells().filter(|cell| land[cell.index()].is_some());
        let (grown, bare): (Vec<_>, Vec<_>) =
            wide.partition(|&cell| watched.stream(cell) != land[cell.index()]);
        let mean = |cells: &[Cell]| {
            cells.iter().map(|it| depths[it.index()]).sum::<u32>() / cells.len() as u32
        };
        assert!(3 * mean(&grown) < 2 * mean(&bare), "{generator}");
    }
}

#[test]
fn the_search_lights_villages_and_the_route_ends_as_the_brightest_stream() {
    let mut watched = Watched::new("-style river -grid-size 12 -solve-time 4s", 1);
    let is_warm = |[red, _, blue]: [u8; 3]| red > blue.saturating_add(40);
    let mut lights = Vec::new();
    for millis in [900, 2500, 3500, 4500] {
        watched.run.watch_until(millis, |_| {});
        lights.push(watched.count(is_warm));
    }
    assert!(lights.windows(2).all(|it| it[1] > it[0] + 50), "{lights:?}");

    watched.run.watch_until(10_000, |_| {});
    let trail = watched.solved_by("flood");
    let grid = &watched.placed.maze.grid;
    let route: HashSet<Cell> =
        grid.cells().filter(|&it| trail.get(it).kind == MarkKind::Path).collect();
    let lumas = |is_on_route: bool| {
        let cells = grid.cells().filter(|cell| route.contains(cell) == is_on_route);
        let mut lumas =
            Vec::from_iter(cells.filter_map(|cell| watched.stream(cell)).map(Rgb::luma));
        lumas.sort_unstable();
        lumas
    };
    // The streams that join the route start inside it.
    let others = lumas(false);
    assert!(lumas(true)[0] > others[others.len() * 3 / 4] + 50);
}

#[test]
fn a_single_style_brings_defaults_that_options_and_presets_override() {
    let theme = |options| first_stats(options, viewport(200, 200), 1, 0).theme;
    let themes = ["-style hedge", "-style river", "-style hedge,river", "-theme nord -style river"]
        .map(theme);
    assert_eq!(themes, ["meadow", "midnight", "classic", "nord"]);
    assert_eq!(settings("-style river -solve-delay 7").timing.solve_time, None);
    assert_eq!(
        settings("-style hedge -calm").timing.post_delay,
        settings("-calm").timing.post_delay
    );
}
