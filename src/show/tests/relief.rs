//! Relief as a whole show: how it is framed, and how it moves.

use super::*;
use crate::maze::Shape;
use crate::paint::Outline;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_repaint_gives_what_was_drawn_step_by_step(
        seed: u64,
        cell in 8..22,
        maze in one_of(&[
            "", "-braid 60", "-view 55,130", "-view 0", "-mask ring", "-text o -no-logo",
            "-race smart,flood -caption", "-theme paper",
        ]),
    ) {
        let timing = "-count 1 -build-time 700ms -pre-delay 300ms -solve-time 2s -post-delay 1s";
        let options = format!("{SHOWCASE} {timing} -style relief -grid-size {cell} -shape any {maze}");
        assert_repaints_alike(Run::new(&options, seed, viewport(cell * 14 + 3, cell * 11 + 2)));
    }
}

/// The picture of a maze before its solver starts: white walls on a nearly black ground.
fn waiting(options: &str, seed: u64, viewport: Viewport) -> Raster {
    let mut run = Run::new(&format!("-style relief -fg white -no-logo {options}"), seed, viewport);
    run.settle();
    run.screen
}

fn wall_pixels(screen: &Raster) -> impl Iterator<Item = (i32, i32)> {
    let is_wall = |Rgb(levels): Rgb| levels.iter().all(|&it| it > 110);
    screen.bounds().points().filter(move |&(x, y)| screen.get(x, y).is_some_and(is_wall))
}

#[test]
fn the_whole_maze_is_in_the_picture_and_fills_most_of_it() {
    const PATCHES: i32 = 8;
    let screens = [(640, 360), (400, 400), (270, 480), (360, 200)];
    let looks = [
        "",
        "-shape hex",
        "-shape organic -view 55,20",
        "-shape flow",
        "-shape sunflower",
        "-view 40,45",
        "-view 0,0",
    ];
    for (seed, (width, height)) in (0..).zip(screens) {
        for look in looks {
            let screen = waiting(look, seed, viewport(width, height));
            let inside = screen.bounds().inset(1);
            let mut filled = std::collections::HashSet::new();
            let mut at_edge = 0;
            for (x, y) in wall_pixels(&screen) {
                at_edge += usize::from(Rect::new(x, y, 1, 1).clip(inside).is_none());
                filled.insert((x * PATCHES / width, y * PATCHES / height));
            }
            // The beacon's beam may leave the picture.
            assert!(at_edge <= 4, "{look} at {width}x{height}: {at_edge}");
            assert!(filled.len() >= 56, "{look} at {width}x{height}: {}", filled.len());
        }
    }
}

#[test]
fn each_maze_has_a_view_of_its_own_unless_one_is_given() {
    let size = Size::new(640, 360);
    let views = |options: &str| {
        let ShowSettings { look, .. } = settings(options);
        let view = |index| {
            let id = MazeId { seed: 1, index };
            format!("{:?}", look.view(id, Shape::named("hex").unwrap(), Outline::Free, size))
        };
        std::collections::HashSet::<_>::from_iter((0..20).map(view)).len()
    };
    assert!(views("-style relief") >= 18);
    assert_eq!(views("-style relief -view 30,10"), 1);
}

#[test]
fn a_wall_that_is_built_rises_over_several_frames() {
    let options = "-style relief -fg white -no-logo -generator division -grid-size 40 -view 40";
    let mut run = Run::new(&format!("{options} -build-time 600s"), 1, viewport(320, 200));
    let mut counts = Vec::new();
    while let Some(time) = run.settle()
        && counts.len() < 12
    {
        counts.push(wall_pixels(&run.screen).count());
        counts.dedup();
        run.now = time;
    }
    assert!(counts.len() == 12 && counts[11] > counts[0], "{counts:?}");
    assert!(run.show.palette().is_some() && run.now.as_secs() < 60, "{:?}", run.now);
}

#[test]
fn the_show_does_not_wake_once_the_finale_is_over() {
    let options = "-style relief -count 1 -pre-delay 0 -solve-delay 0 -post-delay 9s";
    let mut run = Run::new(options, 3, viewport(320, 200));
    let wakes = run.finish(Duration::ZERO);
    assert_eq!((wakes, run.now), (4 * 60 + 1, Duration::from_secs(9)));
}
