//! The tour: how it moves, how it ends each maze, and how monitors keep together.

use std::collections::HashSet;

use super::*;
use crate::maze::{Ends, Mask, Plan, Recipe, route};
use crate::paint::{Gamut, Intensity};

/// The picture at each wake, with its time.
fn film(options: &str, viewport: Viewport) -> Vec<(Duration, Raster)> {
    let mut run = Run::new(options, 1, viewport);
    let mut frames = Vec::new();
    while let Some(time) = run.settle() {
        frames.push((run.now, run.screen.clone()));
        run.now = time;
    }
    frames
}

fn levels(screen: &Raster) -> impl Iterator<Item = u8> {
    screen.pixels().iter().map(|&pixel| Rgb::of(pixel).luma())
}

fn mean_change(before: &Raster, after: &Raster) -> f32 {
    let sum: u32 = levels(before).zip(levels(after)).map(|(a, b)| u32::from(a.abs_diff(b))).sum();
    sum as f32 / before.pixels().len() as f32
}

/// The greatest mean change in luma from one picture to the next, at this many pictures a second.
/// Nothing may flash: the screen must take at least a second to go from black to white.
fn greatest_change(frame_rate: f32) -> f32 {
    255.0 / frame_rate
}

#[test]
fn the_tour_keeps_moving_and_never_changes_abruptly() {
    let frames = film("-tour -seed 1 -count 4 -frame-rate 30", viewport(200, 140));
    let mut changed_at = Duration::ZERO;
    for ((_, before), (time, after)) in frames.iter().zip(&frames[1..]) {
        assert!(*time - changed_at <= Duration::from_millis(1500), "still until {time:?}");
        assert!(mean_change(before, after) < greatest_change(30.0), "abrupt change at {time:?}");
        changed_at = if before == after { changed_at } else { *time };
    }
    // docs/demos.md promises 20 to 50 seconds for each maze.
    assert!((4 * 20..4 * 50).contains(&changed_at.as_secs()), "{changed_at:?}");
}

/// The settings of the first mazes of a tour.
fn rounds(options: &str, seed: u64, count: u64) -> Vec<ShowSettings> {
    let tour = director::of(Arc::new(settings(&format!("{options} -seed {seed}"))));
    (0..count)
        .map(|index| tour.round(MazeId { seed, index }, &viewport(1920, 1080), Duration::ZERO))
        .collect()
}

/// What a viewer sees of a round: its style, and then its shape, scale, palette and script.
fn traits((index, round): (usize, &ShowSettings)) -> [String; 5] {
    let ShowSettings { maze, look, .. } = round;
    let palette = look.palette(MazeId { seed: 0, index: index as u64 }, Gamut::Full);
    let solvers = maze.race.as_ref().unwrap_or(&maze.solvers).entries();
    [
        look.styles.entries()[0].name().into(),
        maze.recipe.shapes.entries()[0].name.into(),
        format!("{:?}", maze.grid_size.map(i32::ilog2)),
        format!("{:?}", palette.essentials()),
        String::from_iter(solvers.iter().map(|it| it.name)),
    ]
}

#[test]
fn no_two_mazes_in_a_row_look_alike() {
    for (options, styles) in [("-tour", 5), ("-calm", 4)] {
        for seed in 0..4 {
            let all = Vec::from_iter(rounds(options, seed, 160).iter().enumerate().map(traits));
            for pair in all.windows(2) {
                let differences = (1..5).filter(|&it| pair[0][it] != pair[1][it]).count();
                assert!(pair[0][0] != pair[1][0] && differences >= 2, "{options} {seed}: {pair:?}");
            }
            assert_eq!(HashSet::<&String>::from_iter(all.iter().map(|it| &it[0])).len(), styles);
        }
    }
}

#[test]
fn the_tour_shares_out_its_styles_and_its_stories() {
    for seed in 0..4 {
        let all = rounds("-tour", seed, 300);
        let percent =
            |test: &dyn Fn(&ShowSettings) -> bool| all.iter().filter(|it| test(it)).count() / 3;
        for style in ["relief", "ribbon", "glow", "hedge", "river"] {
            assert!(
                (10..=30).contains(&percent(&|it| it.look.styles.entries()[0].name() == style)),
                "{style}"
            );
        }
        assert!(
            (28..=38).contains(&percent(&|it| it.maze.recipe.shapes.entries()[0].name == "flow"))
        );
        let is_light = |it: &ShowSettings| it.look.themes.entries()[0].floor.is_light();
        assert!((15..=35).contains(&percent(&is_light)) && !is_light(&all[0]));
        assert!((2..=10).contains(&percent(&|it| it.maze.race.is_some())));
        assert!((2..=15).contains(&percent(&|it| it.maze.is_masked())));
        let times = Vec::from_iter(all.iter().map(|it| it.timing.solve_time.unwrap().as_secs()));
        let around_short = Vec::from_iter(times.windows(3).filter(|it| it[1] < 10));
        assert!(
            around_short.len() >= 6 && around_short.iter().all(|it| it[0].min(it[2]) > 25),
            "{times:?}"
        );
    }
}

#[test]
fn daylight_comes_and_goes_slowly() {
    let options =
        "-tour -seed 1 -count 2 -style ribbon -theme oled,paper -frame-rate 10 -solve-time 1s";
    let frames = film(options, viewport(120, 90));
    let mean = |screen| levels(screen).map(usize::from).sum::<usize>() as f32 / (120.0 * 90.0);
    let means = Vec::from_iter(frames.iter().map(|(time, screen)| (*time, mean(screen))));
    let time_at = |level: f32| means.iter().find(|it| it.1 > level).unwrap().0;
    assert!(time_at(200.0) - time_at(60.0) > Duration::from_secs(2), "{means:?}");
}

#[test]
fn a_calm_tour_starts_with_a_whole_maze_and_so_does_a_change_of_theme() {
    let colors = |run: &Run| HashSet::<&Pixel>::from_iter(run.screen.pixels()).len();
    let mut run = Run::new("-calm -seed 1 -style ribbon -theme nord", 1, viewport(200, 140));
    for theme in ["nord", "ember"] {
        run.show = run.show.with_settings(Arc::new(settings(&format!(
            "-calm -seed 1 -style ribbon -theme {theme}"
        ))));
        run.settle();
        let floor = run.show.palette().unwrap().floor.pixel();
        let bare = run.screen.pixels().iter().filter(|&&it| it == floor).count();
        assert!(bare < 200 * 140 * 6 / 10 && colors(&run) > 4, "{theme}: {bare}");
        run.now += Duration::from_secs(40);
    }
    assert!(!settings("-calm -build-time 9s").timing.skips_first_build);
}

/// The luma that every pixel of this maze in a calm tour must stay below.
///
/// The brightest colour that a dim theme can have is white, dimmed toward the floor. Halos and
/// pulses may add light to that colour, but less than a dim theme's share of the way to white.
fn calm_luma_limit(options: &str, id: MazeId, viewport: Viewport) -> u8 {
    // These shares repeat those of `Theme::dimmed`, so that brightening the theme fails the test.
    const FLOOR_SHARE: f32 = 0.7;
    const COLOR_SHARE: f32 = 0.42;
    const LIGHT_SHARE: f32 = 0.22;
    let tour = director::of(Arc::new(settings(options)));
    let mut undimmed = tour.round(id, &viewport, Duration::ZERO).look;
    undimmed.intensity = Intensity::Usual;
    // Each step rounds down, so that rounding never raises the limit.
    let mix = |from: u8, to: u8, share: f32| from + (f32::from(to - from) * share) as u8;
    let white = Rgb::WHITE.luma();
    let floor = mix(0, undimmed.palette(id, Gamut::Full).floor.luma(), FLOOR_SHARE);
    let dimmed_white = mix(floor, white, COLOR_SHARE);
    mix(dimmed_white, white, LIGHT_SHARE)
}

#[test]
fn the_calm_tour_is_slow_dim_and_leaves_no_margin() {
    let options = "-calm -seed 1 -count 2 -frame-rate 2";
    let viewport = viewport(200, 140);
    let frames = film(options, viewport);
    // docs/demos.md promises 4 to 6 minutes for each maze.
    let minutes_per_maze = frames.last().unwrap().0.as_secs_f32() / 60.0 / 2.0;
    assert!(minutes_per_maze > 4.0 && minutes_per_maze <= 6.0, "{minutes_per_maze}");
    // One maze fades into the next, so the stricter of their limits applies to every frame.
    let limit_of = |index| calm_luma_limit(options, MazeId { seed: 1, index }, viewport);
    let limit = limit_of(0).min(limit_of(1));
    for (time, screen) in &frames {
        let brightest = levels(screen).max().unwrap();
        assert!(brightest < limit, "{brightest} is not below {limit} at {time:?}");
    }
    // In half a second the picture may change by about 1% of white, which is too little to notice
    // from the corner of an eye.
    let is_calm = |pair: &[(_, Raster)]| mean_change(&pair[0].1, &pair[1].1) < 3.0;
    assert!(frames.windows(2).all(is_calm));
    let screen = &frames.last().unwrap().1;
    for edge in screen.bounds().minus(screen.bounds().inset(1)) {
        let edge = Vec::from_iter(levels(&screen.cropped(edge).unwrap()));
        // An edge that shows only floor varies by no more than its dithering and a faint halo.
        assert!(edge.iter().max().unwrap() - edge.iter().min().unwrap() > 8);
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_repaint_gives_what_was_drawn_while_a_maze_is_held_and_drained(
        seed: u64,
        options in one_of(&["", "-style flat -shape square", "-text io", "-race smart,flood -caption"]),
    ) {
        let timing = "-build-time 700ms -solve-time 600ms -post-delay 7s -frame-rate 6 -count 2";
        let options = format!("-tour -seed {seed} {timing} {options}");
        assert_repaints_alike(Run::new(&options, seed, viewport(170, 130)));
    }
}

#[test]
fn a_drain_ends_on_the_floor_of_the_next_maze_in_every_style() {
    for style in ["flat", "glow", "ribbon", "relief"] {
        let options = "-count 2 -erase-mode drain -theme fresh -solve-delay 0 -frame-rate 20";
        let mut run =
            Run::new(&format!("{options} -style {style} -no-logo"), 1, viewport(200, 140));
        let mut lights = Vec::new();
        for millis in [0, 2000, 4990, 5000, 5400, 5740, 5990] {
            run.now = Duration::from_millis(millis);
            run.settle();
            lights.push(levels(&run.screen).filter(|&level| level > 150).count());
        }
        assert!(lights[3] > lights[5] && lights[6] == 0, "{style}: {lights:?}");
        let id = MazeId { seed: 1, index: 1 };
        let floor = settings(options).look.palette(id, Gamut::Full).floor;
        assert!(run.screen.get(0, 0).unwrap().distance(floor) < 200, "{style}");
    }
}

#[test]
fn a_monitor_that_comes_late_or_was_hidden_joins_the_others() {
    let lockstep = Lockstep::default();
    let start = |seed, viewport| {
        let show = Screensaver::new(Arc::new(settings("-tour -seed 1 -count 99")), seed, viewport);
        Run::of(show.in_step_with(&lockstep), viewport)
    };
    let mut runs = [start(1, viewport(80, 60)), start(2, viewport(50, 90))];
    let tick = Duration::from_millis(250);
    let mut compared = 0;
    for count in 0..800 {
        let is_shown = count >= 170 && !(400..500).contains(&count);
        for run in &mut runs[..1 + usize::from(is_shown)] {
            run.now += tick;
            run.settle();
        }
        if is_shown {
            let [one, other] =
                runs.each_ref().map(|run| run.show.palette().map(|it| it.essentials()));
            // A monitor has no colours while the next floor comes down.
            if let (Some(one), Some(other)) = (one, other) {
                assert_eq!(one, other, "at {count}");
                compared += 1;
            }
        }
    }
    assert!(compared > 500 && !runs[1].solved.is_empty());
}

#[test]
fn a_narrowed_tour_avoids_combinations_that_are_unreadable_in_glow() {
    let narrowed = |options| rounds(&format!("-tour {options}"), 1, 20).into_iter();
    assert!(
        narrowed("-shape weave -style glow").all(|it| it.maze.solvers.entries()[0].name != "smart")
    );
    assert!(
        narrowed("-solver dead-end-filler").all(|it| it.look.styles.entries()[0].name() != "glow")
    );
}

#[test]
fn the_chosen_route_travels_most_of_the_frame() {
    for generator in ["wilson", "sets", "hunt-and-kill"] {
        let maker = || {
            let mut maker = crate::testing::maker(generator, 48, 27);
            maker.recipe.ends = Some(Ends::Far);
            maker
        };
        let mean = |make: &dyn Fn(u64) -> f32| (0..6).map(make).sum::<f32>() / 6.0;
        let chosen = mean(&|index| maker().make_with_widest_route(index).maze.route_coverage());
        let usual = mean(&|index| maker().make(index).maze.route_coverage());
        // The route must cross more than half of the frame, and clearly more than it would by chance.
        assert!(chosen > 0.55 && chosen > usual + 0.1, "{generator}: {chosen} {usual}");
    }
}

#[test]
fn a_route_across_goes_through_every_word() {
    let mask = Mask::Text("Happy birthday dear Mia".into());
    for shape in ["square", "hex", "organic"] {
        let shapes = crate::catalog::Choice::named(&[shape]);
        let recipe = Recipe { shapes, ends: Some(Ends::Across), ..Recipe::default() };
        let size = Dimensions::new(150, 110);
        let maze =
            Maker::sized(&recipe, std::slice::from_ref(&mask), 1, size).unwrap().make(0).maze;
        let moves = maze.shortest_route().unwrap();
        let cells = Vec::from_iter(route::cells(&maze.grid, maze.entrance.cell, &moves));
        let pieces = cells.split(|&cell| maze.grid.is_connector(cell));
        assert!(pieces.filter(|piece| !piece.is_empty()).count() >= 18, "{shape}");
        let [start, end] = [maze.entrance, maze.exit].map(|gate| maze.grid.centre(gate.cell));
        assert!(start.x < 50.0 && start.y < 40.0 && end.x > 100.0 && end.y > 70.0, "{shape}");
    }
}
