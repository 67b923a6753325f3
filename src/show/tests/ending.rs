//! The finale, the hold and the drain, which are reveals.

use std::collections::HashSet;

use super::*;
use crate::maze::{Plan, Topology, route};

const STYLES: [&str; 5] = ["relief", "ribbon", "glow", "hedge", "river"];

/// The finale takes 4 s from the start, the hold 2 s, and the drain 3 s.
const ENDING: &str = "-tour -seed 1 -count 2 -theme aurora -shape square -generator backtracker \
                      -solver smart -grid-size 24 -build-time 0 -pre-delay 0 -solve-delay 0 \
                      -post-delay 9s";

fn ending(options: &str) -> Run {
    Run::new(&format!("{ENDING} {options}"), 1, viewport(400, 240))
}

impl<S: Show> Run<S> {
    /// Shows every frame up to a time, and visits the screen after each.
    pub(super) fn watch_until(&mut self, millis: u64, mut visit: impl FnMut(&Self)) {
        while let Some(time) = self.settle() {
            visit(self);
            if time > Duration::from_millis(millis) {
                return;
            }
            self.now = time;
        }
    }
}

#[test]
fn a_solved_maze_moves_in_every_frame_until_its_drain_is_nearly_over() {
    for style in STYLES {
        let mut run = ending(&format!("-style {style}"));
        let mut before = run.screen.clone();
        let (mut frames, mut still_for) = (0, 0);
        run.watch_until(8900, |run| {
            frames += 1;
            still_for = if run.screen == before { still_for + 1 } else { 0 };
            // A pause of less than a fifth of a second is seen as one movement following another.
            assert!(still_for < 12, "{style} stands still at {:?}", run.now);
            before.clone_from(&run.screen);
        });
        assert!(frames >= 8900 * 60 / 1000, "{style}: {frames}");
    }
}

#[test]
fn the_finale_and_the_drain_change_each_pixel_in_few_of_their_frames() {
    // A fountain and its doves move in every frame.
    for style in STYLES.into_iter().filter(|&it| it != "hedge") {
        // The finale has 195 frames here, and the drain 173.
        for (from, to, most) in [(750, 4000, 16), (6100, 8990, 8)] {
            let mut run = ending(&format!("-style {style}"));
            run.watch_until(from, |_| {});
            let mut before = run.screen.clone();
            let mut changes = vec![0; before.pixels().len()];
            run.watch_until(to, |run| {
                let pixels = run.screen.pixels().iter().zip(before.pixels());
                for ((new, old), count) in pixels.zip(&mut changes) {
                    *count += u32::from(new != old);
                }
                before.clone_from(&run.screen);
            });
            // The star at the river's exit twinkles.
            let allowed = if style == "river" { changes.len() / 30 } else { 0 };
            let busy = changes.iter().filter(|&&it| it > most).count();
            assert!(busy <= allowed, "{style}: {busy}");
            assert!(changes.iter().filter(|&&it| it > 0).count() > changes.len() / 4, "{style}");
        }
    }
}

#[test]
fn the_floor_changes_colour_without_a_hard_edge() {
    for style in STYLES {
        let mut run = ending(&format!("-style {style} -theme nord,ember"));
        run.watch_until(8400, |_| {});
        let mut floors = HashSet::new();
        run.watch_until(8990, |run| {
            let column = Vec::from_iter((0..240).filter_map(|y| run.screen.get(200, y)));
            floors.insert(column[120]);
            assert!(
                column.windows(2).all(|it| it[0].luma().abs_diff(it[1].luma()) <= 3),
                "{style}"
            );
        });
        assert!(floors.len() > 8, "{style}: {floors:?}");
    }
}

#[test]
fn the_light_spreads_from_the_exit_along_the_passages() {
    let options = format!("{ENDING} -style ribbon");
    let id = MazeId { seed: 1, index: 0 };
    let screen = viewport(400, 240);
    let settings = director::of(Arc::new(settings(&options))).round(id, &screen, Duration::ZERO);
    let placed = round::Round::new(&settings, screen, id, None).placed_mazes().remove(0);
    let grid = &placed.maze.grid;
    let pixels =
        Vec::from_iter(grid.cells().map(|it| placed.viewpoint.pixel_at(grid.centre(it), 0.0)));
    let colors = |run: &Run| {
        Vec::from_iter(pixels.iter().map(|it| run.screen.get(it.x as i32, it.y as i32)))
    };

    let mut run = Run::new(&options, 1, screen);
    // The exit has stopped flaring by now.
    run.watch_until(720, |_| {});
    let before = colors(&run);
    let mut reached = vec![None; grid.len()];
    run.watch_until(4000, |run| {
        for ((time, now), before) in reached.iter_mut().zip(colors(run)).zip(&before) {
            if now != *before {
                time.get_or_insert(run.now);
            }
        }
    });
    let depths = route::distances(grid, placed.maze.exit.cell);
    let mut cells = Vec::from_iter(depths.into_iter().zip(reached.into_iter().map(Option::unwrap)));
    cells.sort();
    // A cell's centre may be reached at any time while the light crosses the cell.
    let is_in_order = |pair: &[(u32, Duration)]| pair[0].1 <= pair[1].1 + Duration::from_millis(50);
    assert!(cells.windows(2).all(is_in_order), "{cells:?}");
    assert!(cells[cells.len() - 1].1 - cells[0].1 > Duration::from_secs(2));
}

#[test]
fn a_slow_worker_changes_neither_the_finished_picture_nor_the_times() {
    for style in STYLES {
        let ends = [0, 500, 2500, 5000].map(|millis| {
            let mut run = ending(&format!("-style {style} -frame-rate 10 -pre-delay 100ms"));
            run.settle();
            run.job_time = Duration::from_millis(millis);
            run.watch_until(5500, |_| {});
            run.assert_repaints_alike();
            let held = run.screen.clone();
            run.job_time = Duration::ZERO;
            run.watch_until(12_000, |_| {});
            (held, run.solved[1].0)
        });
        assert!(ends.iter().all(|end| *end == ends[0]), "{style}");
    }
}

#[test]
fn the_finale_starts_from_what_the_solve_has_drawn() {
    // Each case has a time at which the light is spreading.
    let cases = [
        ("-frame-rate 30", 1900),
        ("-frame-rate 1", 3500),
        ("-frame-rate 10 -race smart,wall-follower -caption", 2000),
        ("-frame-rate 30 -post-delay 600ms", 1200),
    ];
    for style in STYLES {
        for (options, millis) in cases {
            let [usual, repainted] = [false, true].map(|is_repainted| {
                let mut run = ending(&format!("-style {style} -solve-time 1s {options}"));
                run.watch_until(1000, |_| {});
                assert!(!run.solved.is_empty());
                if is_repainted {
                    // This gives the mixer a whole copy of the screen.
                    run.assert_repaints_alike();
                }
                run.watch_until(millis, |_| {});
                run.screen
            });
            assert!(usual == repainted, "{style} {options}");
        }
    }
}

#[test]
fn a_finale_ends_on_the_picture_that_a_still_shows() {
    for style in STYLES {
        for options in ["-shape hex -solver flood", "-race smart,flood -caption", "-text i"] {
            let [revealed, still] =
                ["-post-delay 2s -frame-rate 10", "-post-delay 0"].map(|timing| {
                    let options =
                        format!("{INSTANT} -build-time 0 -style {style} {options} {timing}");
                    let mut run = Run::new(&options, 2, viewport(400, 240));
                    run.finish(Duration::ZERO);
                    run.screen
                });
            assert!(revealed == still, "{style} {options}");
        }
    }
}

#[test]
fn a_games_finale_survives_a_resize_at_any_moment() {
    for millis in [300, 2500, 4500] {
        let maker = crate::testing::maker("sets", 2, 1);
        let mut run = Run::game("-style relief -frame-rate 10", maker, true, viewport(240, 220));
        run.settle();
        run.job_time = Duration::from_millis(400);
        run.show.handle(Input::Key(Key::Space), run.now);
        run.watch_until(millis, |_| {});
        run.assert_repaints_alike();
        run.show.resize(viewport(300, 200));
        run.screen = Raster::unpainted(Rect::new(0, 0, 300, 200));
        run.watch_until(6000, |run| assert!(run.is_all_painted()));
        run.assert_repaints_alike();
    }
}
