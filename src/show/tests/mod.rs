//! The screensaver on a virtual clock: its pixels, its layout and its timing.

mod control;
mod ending;
mod landscapes;
mod light;
mod photo;

mod relief;
mod tour;

use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::catalog::Entry;
use crate::config::{ClockFormat, ShowSettings, Task};
use crate::dice::MazeId;
use crate::geometry::Size;
use crate::maze::{Dimensions, Maker};
use crate::paint::{Geometry, Pixel, Raster, Rgb, Style, Wipe};
use crate::testing::{any_maker, seeded, settled};

fn viewport(width: i32, height: i32) -> Viewport {
    Viewport::new(Size::new(width, height), 1.0)
}

/// A show on a virtual clock.
struct Run<S: Show = Screensaver> {
    show: S,
    now: Duration,
    screen: Raster,
    solved: Vec<(Duration, Stats)>,
    pixels_sent: usize,
    /// How long each job takes, and the result of the latest job with the time at which it arrives.
    job_time: Duration,
    job_result: Option<(Duration, S::Prepared)>,
}

fn settings(options: &str) -> ShowSettings {
    let mut settings = settled(&crate::cli::tests::layers(options, "", ""), Task::Record);
    // Unlike a recording, a show in a test goes on until the test stops it.
    settings.timing.count = crate::cli::tests::arguments(options).show.timing.count;
    settings
}

/// The statistics of a maze that has just been made.
fn first_stats(options: &str, viewport: Viewport, seed: u64, index: u64) -> Stats {
    round::Round::new(&settings(options), viewport, MazeId { seed, index }, None).stats().remove(0)
}

impl Run {
    fn new(options: &str, seed: u64, viewport: Viewport) -> Self {
        Self::of(Screensaver::new(Arc::new(settings(options)), seed, viewport), viewport)
    }
}

impl Run<Game> {
    fn game(options: &str, maker: Maker, has_fog: bool, viewport: Viewport) -> Self {
        let puzzle_source =
            Arc::new(move |index, _| Ok(Puzzle { made: maker.make(index), title: "".into() }));
        let rules = Rules { has_levels: false, first_level: 0, has_fog, keeps_score: true };
        Self::of(
            Game::new(Arc::new(settings(options)), rules, 1, viewport, puzzle_source),
            viewport,
        )
    }
}

impl<S: Show> Run<S> {
    fn of(show: S, viewport: Viewport) -> Self {
        let screen = Raster::unpainted(viewport.size.rect());
        Self {
            show,
            now: Duration::ZERO,
            screen,
            solved: Vec::new(),
            pixels_sent: 0,
            job_time: Duration::ZERO,
            job_result: None,
        }
    }

    fn assert_repaints_alike(&mut self) {
        let bounds = self.screen.bounds();
        let drawn = std::mem::replace(&mut self.screen, Raster::unpainted(bounds));
        let piece = Rect::new(5, 4, bounds.width() / 2, bounds.height() / 2 + 1);
        bounds.minus(piece).chain([piece]).for_each(|area| self.show.expose(area));
        self.settle();
        let differs = |&(x, y): &(i32, i32)| self.screen.get(x, y) != drawn.get(x, y);
        assert!(self.screen == drawn, "at {:?}, {:?}", self.now, bounds.points().find(differs));
    }

    fn is_all_painted(&self) -> bool {
        !self.screen.pixels().contains(&Pixel::default())
    }

    /// Draws everything that is due, and returns the time at which the show next wants to wake.
    fn settle(&mut self) -> Option<Duration> {
        loop {
            if let Some((_, result)) = self.job_result.take_if(|(due, _)| *due <= self.now) {
                self.show.deliver(result);
            }
            let job_end = self.job_result.as_ref().map(|(due, _)| *due);
            let mut frame = Frame::default();
            let next = self.show.advance(self.now, &mut frame);
            self.screen.draw(&frame);
            self.pixels_sent += frame.areas().map(|area| area.size().area()).sum::<usize>();
            match next {
                Next::Now => {}
                Next::Prepare(job) => {
                    self.job_result = Some((self.now + self.job_time, job().unwrap()))
                }
                Next::Solved(all) => self.solved.extend(all.into_iter().map(|it| (self.now, it))),
                Next::At(time) => return Some(job_end.map_or(time, |end| end.min(time))),
                Next::Idle => return job_end,
                Next::Finished => return None,
            }
        }
    }

    /// Runs the show to its end, waking it `late` after each due time. Returns the number of wakes.
    fn finish(&mut self, late: Duration) -> u32 {
        let mut wakes = 0;
        while let Some(time) = self.settle() {
            assert!(time > self.now);
            self.now = time + late;
            wakes += 1;
        }
        wakes
    }

    fn steps(&self) -> u32 {
        self.solved.iter().map(|(_, stats)| stats.steps as u32).sum()
    }
}

const SHOWCASE: &str = "-showcase -count 2 -build-time 1000000 -frame-rate 9";
const INSTANT: &str = "-count 1 -pre-delay 0 -solve-delay 0 -post-delay 0";

fn one_of(options: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    prop::sample::select(options)
}

/// Runs to the end, and checks at each wake that painting from scratch changes nothing.
fn assert_repaints_alike(mut run: Run) {
    while let Some(time) = run.settle() {
        run.assert_repaints_alike();
        run.now = time;
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_repaint_gives_what_was_drawn_step_by_step(
        seed: u64,
        cell in 2..18,
        maze in one_of(&["", "-braid 60", "-bridge", "-braid 60 -bridge"]),
        mono in one_of(&["", "-mono"]),
    ) {
        let options = format!("{SHOWCASE} -grid-size {cell} {maze} {mono}");
        assert_repaints_alike(Run::new(&options, seed, viewport(cell * 15 + 3, cell * 12 + 2)));
    }

    #[test]
    fn a_repaint_of_curves_gives_what_was_drawn_step_by_step(
        seed: u64,
        cell in 6..24,
        style in one_of(&["glow", "ribbon"]),
        maze in one_of(&[
            "", "-braid 60", "-bridge", "-solve-delay 70000 -no-logo", "-mask ring", "-text o",
            "-race smart,flood,astar -caption -pre-delay 0", "-race any -pre-delay 0 -solve-time 800ms",
        ]),
    ) {
        let options = format!("{SHOWCASE} -count 1 -style {style} -grid-size {cell} {maze}");
        let options = format!("{options} -shape any -style {style},{style},flat");
        let side = if maze.contains("delay") { 7 } else { 14 };
        assert_repaints_alike(Run::new(&options, seed, viewport(cell * side + 3, cell * side + 2)));
    }

    #[test]
    fn a_repaint_of_a_game_gives_what_was_drawn_step_by_step(
        maker in any_maker(),
        options in one_of(&["", "-style glow", "-style ribbon", "-style relief", "-style hedge", "-style river"]),
        has_fog: bool,
        keys in prop::collection::vec(prop::sample::select(&['w', 'a', 's', 'd', 'h'][..]), 0..12),
    ) {
        let viewport = viewport(240, 220);
        let options = format!("{options} -build-time 300ms -frame-rate 20");
        let maker = Maker { keeps_journal: !has_fog, ..maker };
        let mut run = Run::game(&options, maker, has_fog, viewport);
        for key in keys.into_iter().map(Key::Letter).chain([Key::Space, Key::Space]) {
            for _ in 0..4 {
                let next = run.settle();
                run.assert_repaints_alike();
                run.now = next.unwrap_or(run.now);
            }
            run.show.handle(Input::Key(key), run.now);
        }
    }

    #[test]
    fn marks_never_cover_a_wall(seed: u64, cell in 2..40) {
        let options = format!("-grid-size {cell} -no-logo -count 1 -solver any");
        let mut run = Run::new(&options, seed, viewport(cell * 12, cell * 10));
        run.settle();
        let is_wall = |&pixel| pixel == Rgb::WHITE.pixel();
        let before = Vec::from_iter(run.screen.pixels().iter().map(is_wall));
        run.finish(Duration::ZERO);
        prop_assert!(run.screen.pixels().iter().map(|&p| p == Rgb::WHITE.pixel()).eq(before));
    }

    #[test]
    fn any_window_works_with_any_grid_size(
        seed: u64,
        width in 1..90,
        height in 1..90,
        cell in prop_oneof![Just(0), 2..50, Just(i32::MAX)],
    ) {
        let options = format!("{INSTANT} -bridge -shape any -grid-size {cell}");
        let options = format!("{options} -style any");
        let mut run = Run::new(&options, seed, viewport(width, height));
        run.finish(Duration::ZERO);
        prop_assert!(run.solved.len() == 1 && run.is_all_painted());
    }

    #[test]
    fn the_maze_fills_the_window_and_keeps_its_logo_inside(
        seed: u64, width in 200..7680, height in 200..4320,
    ) {
        let viewport = viewport(width, height);
        let Stats { cols, rows, cell, x, y, logo, .. } = first_stats("", viewport, seed, 0);
        let bounds = Geometry::new(Dimensions::new(cols, rows), cell).at(x, y).bounds();
        prop_assert_eq!(bounds.clip(viewport.size.rect()), Some(bounds));
        prop_assert!((width - bounds.width()).max(height - bounds.height()) < cell);
        let [col, row, logo_cols, logo_rows] = logo.unwrap();
        prop_assert!(col.min(row) >= 3);
        prop_assert!(col + logo_cols + 3 <= cols && row + logo_rows + 3 <= rows);
    }

    #[test]
    fn every_wipe_grows_from_nothing_to_everything(width in 1..300, height in 1..300) {
        let size = Size::new(width, height);
        for wipe in Wipe::all() {
            let covers = Vec::from_iter((0..=20).map(|step| wipe.cover(size, step as f32 / 20.0)));
            prop_assert!(covers[0].iter().all(|rect| rect.is_empty()), "{}", wipe.name());
            for (old, new) in covers.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1])) {
                prop_assert_eq!(old.minus(*new).count(), 0, "{}", wipe.name());
            }
            let mut screen = Raster::unpainted(size.rect());
            let mut frame = Frame::default();
            frame.fill(Rgb::BLACK, covers[20].clone());
            screen.draw(&frame);
            prop_assert!(!screen.pixels().contains(&Pixel::default()), "{}", wipe.name());
        }
    }
}

#[test]
fn random_cell_sizes_follow_the_screen() {
    let range = |viewport: Viewport| {
        let cells = (0..400).map(|index| first_stats("-no-logo", viewport, 1, index).cell);
        cells.fold((i32::MAX, 0), |(least, most), cell| (least.min(cell), most.max(cell)))
    };
    assert_eq!(range(viewport(1920, 1080)), (7, 36));
    assert_eq!(range(viewport(3840, 2160)), (14, 72));
    assert_eq!(range(Viewport { density: 2.0, ..viewport(1920, 1080) }), (14, 72));
    assert_eq!(range(viewport(360, 200)), (7, 14));
}

#[test]
fn the_border_moves_from_maze_to_maze() {
    for cell in [7, 13, 25, 36] {
        let options = format!("-grid-size {cell}");
        let place = |index| first_stats(&options, viewport(1920, 1080), 9, index).x;
        assert!(Vec::from_iter((0..50).map(place)).windows(2).all(|it| it[0] != it[1]), "{cell}");
    }
}

#[test]
fn rounds_keep_to_the_clock_however_late_each_wake_is() {
    for micros in [100, 5_000, 100_000] {
        let solve_delay = Duration::from_micros(micros);
        let late = Duration::from_millis(3);
        let mut run = Run::new(&format!("-count 5 -solve-delay {micros}"), 3, viewport(320, 200));
        run.finish(late);
        assert_eq!(run.now, Duration::from_secs(5 * 6) + solve_delay * run.steps() + late);
    }
}

#[test]
fn the_show_wakes_once_a_frame_while_solving_and_never_in_a_delay() {
    let mut run = Run::new("-count 1 -grid-size 7", 3, viewport(640, 400));
    let wakes = run.finish(Duration::ZERO);
    let frames = run.steps() * 5 * 60 / 1000;
    let is_once_a_frame = (frames..=frames + 4).contains(&wakes);
    assert!(frames > 60 && is_once_a_frame, "{wakes} wakes, {frames} frames");
}

#[test]
fn a_build_takes_its_time_whatever_the_size() {
    for cell in [3, 40] {
        let options = format!("{INSTANT} -grid-size {cell} -build-time 1234000");
        let mut run = Run::new(&options, 3, viewport(640, 400));
        run.finish(Duration::ZERO);
        assert_eq!(run.now, Duration::from_millis(1234));
    }
}

#[test]
fn a_pause_holds_even_with_no_delays() {
    let mut run = Run::new(INSTANT, 3, viewport(320, 200));
    for solved in [0, 1] {
        run.show.handle(Input::Key(Key::Space), run.now);
        assert_eq!((run.settle(), run.solved.len()), (None, solved));
    }
}

#[test]
fn at_a_slow_pace_every_frame_moves() {
    for options in [
        "-style glow",
        "-style ribbon",
        "-style glow -solver flood",
        "-style relief",
        "-style hedge -build-time 0",
    ] {
        let slow = format!("{options} -count 1 -pre-delay 0 -solve-delay 100000 -grid-size 24");
        let mut run = Run::new(&slow, 3, viewport(240, 200));
        let mut last = run.screen.clone();
        let mut frames = 0;
        let mut stills = 0;
        while let Some(time) = run.settle()
            && run.solved.is_empty()
        {
            frames += 1;
            stills += u32::from(std::mem::replace(&mut last, run.screen.clone()) == run.screen);
            run.now = time;
        }
        assert!(frames >= 6 * run.steps() && stills <= 1, "{options}: {stills} of {frames}");
    }
}

#[test]
fn the_finale_takes_its_time_from_the_post_delay_and_dims_the_rest() {
    let options = "-style glow -count 1 -pre-delay 0 -solve-delay 0 -post-delay 9000000";
    let mut run = Run::new(options, 3, viewport(320, 200));
    let light = |run: &Run| run.screen.pixels().iter().map(|p| u64::from(p[0])).sum::<u64>();
    run.settle();
    let before = light(&run);
    let wakes = run.finish(Duration::ZERO);
    assert_eq!((wakes, run.now), (4 * 60 + 1, Duration::from_secs(9)));
    assert!(light(&run) < before * 9 / 10);
}

#[test]
fn when_two_walkers_have_met_the_route_lights_up_in_every_style() {
    for style in Style::all() {
        let timing =
            "-count 1 -build-time 0 -pre-delay 0 -solve-delay 100ms -post-delay 0 -frame-rate 10";
        let options = format!(
            "-solver meet -style {} -braid 20 -no-logo -grid-size 20 {timing}",
            style.name()
        );
        let mut run = Run::new(&options, 2, viewport(320, 200));
        let mut screens = Vec::new();
        while let Some(time) = run.settle()
            && run.solved.is_empty()
        {
            screens.push(run.screen.clone());
            run.now = time;
        }
        run.assert_repaints_alike();
        // In the last steps nobody walks, so only the lighting of the route changes the picture.
        let [.., earlier, _, later] = &screens[..] else { panic!("{}", style.name()) };
        let pixels = earlier.pixels().iter().zip(later.pixels());
        let changed =
            pixels.filter(|&(&old, &new)| Rgb::of(old).distance(Rgb::of(new)) > 3000).count();
        assert!(changed > 30, "{}: {changed}", style.name());
    }
}

#[test]
fn a_solve_time_holds_whatever_the_maze() {
    for options in ["-grid-size 5", "-style glow -shape hex -solver flood", "-race any"] {
        let mut run =
            Run::new(&format!("{options} -count 1 -solve-time 1.5s"), 3, viewport(320, 200));
        run.finish(Duration::ZERO);
        let late = run.solved[0].0 - Duration::from_millis(3500);
        assert!(late <= Duration::from_secs(1) / 60, "{options}: {late:?}");
    }
}

#[test]
fn a_race_that_starts_while_the_build_still_glows_repaints_alike() {
    let race =
        "-style ribbon -shape weave -race any -build-time 800ms -pre-delay 0 -solve-time 800ms";
    let options = format!("{race} -count 1 -post-delay 0");
    assert_repaints_alike(Run::new(&options, 3, viewport(640, 360)));
}

#[test]
fn the_clock_is_solved_as_the_minute_ends_and_follows_any_jump() {
    let format = ClockFormat("%M".into());
    let mut run = Run::new("-clock -clock-format %M -frame-rate 4", 3, viewport(200, 120));
    for start in [6020, 6420, 6130] {
        run.now = Duration::from_secs(start);
        run.solved.clear();
        while let Some(time) = run.settle()
            && run.solved.len() < 2
        {
            run.now = time;
        }
        for (minute, (time, stats)) in (start / 60..).zip(&run.solved) {
            assert_eq!(time.as_secs(), minute * 60 + 58);
            assert_eq!(stats.text, format.spell(*time).ok());
        }
    }
}
