use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use serde_json::Value;

use super::*;
use crate::catalog::{Choice, Entry};
use crate::maze::generate::Recipe;
use crate::maze::{Dimensions, Direction};
use crate::paint::{Frame, Gamut, Geometry, Raster, Rect, Rgb, Size};
use crate::testing::{plain_order, seeded};

/// A colour that nothing draws.
const UNPAINTED: Rgb = Rgb::hex(0x010203);

fn stage(width: i32, height: i32) -> Stage {
    Stage { size: Size::new(width, height), density: 1.0, gamut: Gamut::Full }
}

/// A show on a virtual clock.
struct Run {
    show: Show,
    now: Duration,
    screen: Raster,
    solved: Vec<(Duration, Value)>,
}

impl Run {
    fn new(script: Script, seed: u64, stage: Stage) -> Self {
        let screen = Raster::new(stage.size.rect(), UNPAINTED);
        Self {
            show: Show::new(Arc::new(script), seed, stage),
            now: Duration::ZERO,
            screen,
            solved: Vec::new(),
        }
    }

    /// Draws all that is due, and returns when more will be.
    fn settle(&mut self) -> Option<Duration> {
        loop {
            let mut frame = Frame::default();
            let next = self.show.advance(self.now, &mut frame);
            self.screen.draw(&frame);
            match next {
                Next::Now => {}
                Next::Make(commission) => self.show.deliver(commission.fulfil()),
                Next::Solved(stats) => {
                    self.solved.push((self.now, serde_json::from_str(&stats.line(0, 0)).unwrap()))
                }
                Next::At(time) => return Some(time),
                Next::Idle | Next::Finished => return None,
            }
        }
    }

    /// Runs to the end, always `late` behind, and returns how often it woke.
    fn finish(&mut self, late: Duration) -> u32 {
        let mut wakes = 0;
        while let Some(time) = self.settle() {
            assert!(time > self.now);
            (self.now, wakes) = (time + late, wakes + 1);
        }
        wakes
    }

    fn steps(&self) -> u32 {
        self.solved.iter().map(|(_, stats)| stats["steps"].as_u64().unwrap() as u32).sum()
    }
}

fn showcase() -> Script {
    Script {
        count: Some(2),
        recipe: Recipe { generators: Choice::any(), ..Recipe::default() },
        solvers: Choice::any(),
        themes: Choice::any(),
        build_time: Duration::from_secs(1),
        frame_rate: 9,
        ..Script::default()
    }
}

fn instant(grid_size: Option<i32>) -> Script {
    let none = Duration::ZERO;
    Script {
        count: Some(1),
        grid_size,
        pre_delay: none,
        solve_delay: none,
        post_delay: none,
        ..Script::default()
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_repaint_gives_what_was_drawn_step_by_step(
        seed: u64, cell in 2..18, braid_percent in prop_oneof![Just(0), Just(60)], bridge: bool, mono: bool,
    ) {
        let mut script = Script { grid_size: Some(cell), bridge, mono, ..showcase() };
        script.recipe.braid_percent = braid_percent;
        let mut run = Run::new(script, seed, stage(cell * 15 + 3, cell * 12 + 2));
        while let Some(time) = run.settle() {
            let bounds = run.screen.bounds();
            let drawn = std::mem::replace(&mut run.screen, Raster::new(bounds, UNPAINTED));
            let piece = Rect::new(5, 4, cell * 7, cell * 5 + 1);
            bounds.minus(piece).chain([piece]).for_each(|area| run.show.expose(area));
            run.settle();
            prop_assert!(run.screen == drawn, "at {:?}", run.now);
            run.now = time;
        }
    }

    #[test]
    fn marks_never_cover_a_wall(seed: u64, cell in 2..40) {
        let script = Script { grid_size: Some(cell), logo: None, count: Some(1), solvers: Choice::any(), ..Script::default() };
        let mut run = Run::new(script, seed, stage(cell * 12, cell * 10));
        run.settle();
        let walls = |screen: &Raster| screen.pixels().iter().map(|&pixel| pixel == Rgb::WHITE).collect::<Vec<_>>();
        let before = walls(&run.screen);
        run.finish(Duration::ZERO);
        prop_assert!(walls(&run.screen) == before);
    }

    #[test]
    fn any_window_works_with_any_grid_size(
        seed: u64, width in 1..90, height in 1..90, cell in prop::option::of(prop_oneof![2..50, Just(i32::MAX)]),
    ) {
        let mut run = Run::new(Script { bridge: true, ..instant(cell) }, seed, stage(width, height));
        run.finish(Duration::ZERO);
        prop_assert_eq!(run.solved.len(), 1);
        prop_assert!(!run.screen.pixels().contains(&UNPAINTED));
    }

    #[test]
    fn the_maze_fills_the_stage_and_keeps_its_logo_inside(seed: u64, width in 200..7680, height in 200..4320) {
        let stage = stage(width, height);
        let (geometry, hole) = layout::plan(&Script::default(), &stage, seed, 0);
        let (bounds, Dimensions { cols, rows }) = (geometry.bounds(), geometry.dimensions);
        prop_assert_eq!(bounds.clip(stage.size.rect()), Some(bounds));
        prop_assert!(width - bounds.width() < geometry.cell && height - bounds.height() < geometry.cell);
        let area = hole.unwrap().area;
        prop_assert!(area.col.min(area.row) >= 3);
        prop_assert!(area.col + area.cols + 3 <= cols && area.row + area.rows + 3 <= rows);
    }

    #[test]
    fn every_wipe_grows_from_nothing_to_everything(width in 1..300, height in 1..300) {
        let size = Size::new(width, height);
        for wipe in Wipe::all() {
            let covers: Vec<_> = (0..=20).map(|step| wipe.cover(size, step as f32 / 20.0)).collect();
            prop_assert!(covers[0].iter().all(|rect| rect.is_empty()), "{}", wipe.name());
            for (old, new) in covers.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1])) {
                prop_assert_eq!(old.minus(*new).count(), 0, "{}", wipe.name());
            }
            let (mut screen, mut frame) = (Raster::new(size.rect(), UNPAINTED), Frame::default());
            frame.fill(Rgb::BLACK, covers[20].clone());
            screen.draw(&frame);
            prop_assert!(!screen.pixels().contains(&UNPAINTED), "{}", wipe.name());
        }
    }
}

#[test]
fn random_cell_sizes_follow_the_screen() {
    let range = |stage: Stage| {
        let cells =
            (0..2000).map(|index| layout::plan(&Script::default(), &stage, 1, index).0.cell);
        (cells.clone().min().unwrap(), cells.max().unwrap())
    };
    assert_eq!(range(stage(1920, 1080)), (7, 36));
    assert_eq!(range(stage(3840, 2160)), (14, 72));
    assert_eq!(range(Stage { density: 2.0, ..stage(1920, 1080) }), (14, 72));
    assert_eq!(range(stage(360, 200)), (7, 14));
}

#[test]
fn the_border_moves_from_maze_to_maze() {
    for cell in [7, 13, 25, 36] {
        let script = Script { grid_size: Some(cell), ..Script::default() };
        let places: Vec<Geometry> =
            (0..50).map(|index| layout::plan(&script, &stage(1920, 1080), 9, index).0).collect();
        assert!(places.windows(2).all(|pair| pair[0].x != pair[1].x), "{cell}");
    }
}

#[test]
fn rounds_keep_to_the_clock_however_late_each_wake_is() {
    for micros in [100, 5_000, 100_000] {
        let (solve_delay, late) = (Duration::from_micros(micros), Duration::from_millis(3));
        let mut run = Run::new(
            Script { count: Some(5), solve_delay, ..Script::default() },
            3,
            stage(320, 200),
        );
        run.finish(late);
        assert_eq!(run.now, Duration::from_secs(5 * 6) + solve_delay * run.steps() + late);
    }
}

#[test]
fn it_wakes_once_a_frame_while_solving_and_never_in_a_delay() {
    let mut run = Run::new(
        Script { count: Some(1), grid_size: Some(7), ..Script::default() },
        3,
        stage(640, 400),
    );
    let wakes = run.finish(Duration::ZERO);
    let frames = run.steps() * 5 * 60 / 1000;
    assert!(
        frames > 60 && (frames..=frames + 4).contains(&wakes),
        "{wakes} wakes, {frames} frames"
    );
}

#[test]
fn a_build_takes_its_time_whatever_the_size() {
    for cell in [3, 40] {
        let script = Script { build_time: Duration::from_millis(1234), ..instant(Some(cell)) };
        let mut run = Run::new(script, 3, stage(640, 400));
        run.finish(Duration::ZERO);
        assert_eq!(run.now, Duration::from_millis(1234));
    }
}

#[test]
fn a_pause_holds_even_with_no_delays() {
    let mut run = Run::new(instant(None), 3, stage(320, 200));
    run.show.paused = true;
    assert_eq!((run.settle(), run.solved.len()), (None, 0));
    run.show.paused = false;
    assert_eq!((run.settle(), run.solved.len()), (None, 1));
}

#[test]
fn a_game_counts_only_moves_through_doors_and_ends_at_the_exit() {
    let script = Arc::new(Script::default());
    let carved = script.recipe.make(plain_order(4, 1, 0));
    let palette = script.palette(0, 0, Gamut::Full);
    let mut game =
        Game::new(script, stage(400, 200), palette, carved, String::new(), Duration::ZERO);
    for heading in [Direction::West, Direction::North, Direction::East, Direction::East] {
        game.walk(heading, Duration::ZERO);
    }
    assert!(!game.is_over());
    game.walk(Direction::East, Duration::ZERO);
    assert!(game.is_over());
    assert_eq!(game.moves, 3);
}
