//! Going back, resting on a battery, and mazes of a given size.

use super::*;

const QUICK: &str =
    "-tour -seed 1 -build-time 0 -pre-delay 0 -solve-time 1s -post-delay 9s -frame-rate 5";

#[test]
fn a_resting_show_holds_its_solved_maze_and_then_goes_on() {
    for style in ["flat", "glow", "hedge"] {
        let mut run = Run::new(&format!("{QUICK} -style {style}"), 1, viewport(200, 140));
        run.show.handle(Input::Rest(true), run.now);
        run.watch_until(60_000, |_| {});
        assert!(
            run.now < Duration::from_secs(8) && run.solved.len() == 1,
            "{style}: {:?}",
            run.now
        );
        run.assert_repaints_alike();
        run.show.handle(Input::Rest(false), run.now);
        run.watch_until(12_000, |_| {});
        assert!(run.solved.len() > 1, "{style}");
    }
}

#[test]
fn resting_does_not_keep_a_counted_show_from_ending() {
    let mut run = Run::new(&format!("{QUICK} -count 2"), 1, viewport(200, 140));
    run.show.handle(Input::Rest(true), run.now);
    run.finish(Duration::ZERO);
    assert!(matches!(run.show.advance(run.now, &mut Frame::default()), Next::Finished));
}

#[test]
fn going_back_twice_counts_twice_even_while_a_maze_is_being_made() {
    let mut run = Run::new(&format!("{QUICK} -theme neon"), 1, viewport(200, 140));
    for _ in 0..3 {
        run.settle();
        run.show.handle(Input::Reset, run.now);
    }
    run.job_time = Duration::from_millis(100);
    for _ in 0..2 {
        run.settle();
        run.show.handle(Input::Previous, run.now);
    }
    run.watch_until(3000, |_| {});
    assert_eq!(run.solved[0].1.index, 1);
}

#[test]
fn a_given_size_gives_the_same_maze_on_every_screen() {
    for options in [
        "",
        "-shape hex -style glow",
        "-shape polar -style relief",
        "-shape flow -style river",
        "-style hedge",
        "-mask heart,star -shape any",
        "-tour",
    ] {
        let options = format!(
            "{options} -size 30x20 -seed 4 -build-time 0 -solve-delay 0 -count 3 -frame-rate 1"
        );
        let [small, large] = [viewport(320, 240), viewport(400, 700)].map(|screen| {
            let mut run = Run::new(&options, 4, screen);
            run.finish(Duration::ZERO);
            let maze_of = |(_, stats): &(Duration, Stats)| {
                let line: serde_json::Value = stats.line().parse().unwrap();
                ["shape", "cols", "rows", "entrance", "exit", "logo", "steps", "path"]
                    .map(|it| line[it].clone())
            };
            Vec::from_iter(run.solved.iter().map(maze_of))
        });
        assert!(small.len() >= 3 && small == large, "{options}: {small:?} {large:?}");
    }
}

#[test]
fn a_paused_show_has_a_whole_maze_after_a_reload() {
    let options = "-tour -seed 1 -style ribbon";
    let mut run = Run::new(options, 1, viewport(200, 140));
    run.settle();
    run.show.handle(Input::Pause(true), run.now);
    run.show = run.show.with_settings(Arc::new(settings(options)));
    assert_eq!(run.settle(), None);
    let mut built = Run::new(&format!("{options} -build-time 0"), 1, viewport(200, 140));
    built.settle();
    assert!(run.screen == built.screen);
}

#[test]
fn daylight_never_comes_without_its_slow_change() {
    let is_light = |run: &Run| run.show.palette().is_some_and(|palette| palette.floor.is_light());
    let mut skipped = Run::new("-tour -seed 5", 5, viewport(100, 70));
    // The second of two quick skips comes while there is no maze on the screen.
    for inputs in [&[Input::Reset][..], &[Input::Previous], &[Input::Reset, Input::Reset]] {
        for _ in 0..20 {
            skipped.settle();
            assert!(!is_light(&skipped), "{inputs:?}");
            inputs.iter().for_each(|&input| _ = skipped.show.handle(input, skipped.now));
        }
    }
    let has_daylight =
        |options| settings(options).look.themes.entries().iter().any(|it| it.floor.is_light());
    assert!(has_daylight("-tour") && has_daylight("-tour -post-delay 5s -theme neon,paper"));
    assert!(
        !["-tour -post-delay 5s", "-tour -erase-mode iris", "-tour -erase-seconds 0"]
            .into_iter()
            .any(has_daylight)
    );
}

#[test]
fn a_reload_or_a_resize_after_a_dark_maze_does_not_jump_to_daylight() {
    let options = "-tour -seed 1 -build-time 0 -solve-time 200ms -frame-rate 2";
    let screen = viewport(100, 70);
    let is_light = |run: &Run| run.show.palette().is_some_and(|palette| palette.floor.is_light());
    for is_reload in [true, false] {
        let mut run = Run::new(options, 1, screen);
        for _ in 0..8 {
            let solved = run.solved.len();
            while run.solved.len() == solved {
                run.now = run.settle().unwrap();
            }
            if is_reload {
                run.show = run.show.with_settings(Arc::new(settings(options)));
            } else {
                run.show.resize(screen);
            }
            run.settle();
            assert!(!is_light(&run), "reload: {is_reload}");
        }
        let (_, last) = run.solved.last().unwrap();
        assert!(last.index > 7, "no maze in daylight was passed over");
    }
}
