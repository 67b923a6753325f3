//! The styles that have light: how many pixels they send, and how they look from close up.

use std::collections::HashSet;

use super::*;

const ROUND: &str = "-count 1 -generator wilson -theme aurora -build-time 1s -pre-delay 0 \
                     -solve-time 2s -post-delay 2s";

#[test]
fn little_is_sent_that_has_not_changed() {
    for style in ["glow", "ribbon"] {
        for solver in ["smart", "flood"] {
            let options = format!("{ROUND} -style {style} -solver {solver} -grid-size 28");
            let mut run = Run::new(&options, 5, viewport(800, 450));
            let mut before = run.screen.clone();
            let mut changed = 0;
            while let Some(time) = run.settle() {
                let pairs = run.screen.pixels().iter().zip(before.pixels());
                changed += pairs.filter(|(new, old)| new != old).count();
                before.clone_from(&run.screen);
                run.now = time;
            }
            let ratio = run.pixels_sent as f32 / changed as f32;
            println!("{style}, {solver}: {ratio:.2}");
            assert!(ratio <= 2.5, "{style}, {solver}: {ratio}");
        }
    }
}

#[test]
fn colours_have_no_seam_or_wedge_at_a_fork() {
    const CELL: i32 = 101;
    for style in ["glow", "ribbon"] {
        let options =
            format!("-style {style} -theme aurora -generator prim -solver astar -no-logo");
        let options = format!("{options} -grid-size {CELL} -pre-delay 0 -solve-delay 100ms");
        let mut run = Run::new(&options, 5, viewport(9 * CELL, 8 * CELL));
        while let Some(time) = run.settle().filter(|time| time.as_secs() < 2) {
            run.now = time;
        }
        let blue_green =
            |(x, y)| run.screen.get(x, y).map(|Rgb([_, green, blue])| [blue, green]).unwrap();
        let is_inside = |&(x, y): &(i32, i32)| {
            Rect::new(x - 2, y - 2, 6, 6).points().all(|point| blue_green(point)[0] > 70)
        };
        let step = |(x, y)| {
            let [here, right, below] = [(x, y), (x + 1, y), (x, y + 1)].map(|it| blue_green(it)[1]);
            (here.abs_diff(right).max(here.abs_diff(below)), x, y)
        };
        let away_from_gates = run.screen.bounds().inset(3 * CELL / 2);
        let steepest = away_from_gates.points().filter(is_inside).map(step).max().unwrap();
        assert!((3..=9).contains(&steepest.0), "{style}: {steepest:?}");
    }
}

/// Goes from the middle row of the screen in the direction of `step`, to the last row that is not
/// all floor. Returns that row's greatest difference from the floor colour, in levels of 255.
fn last_light(screen: &Raster, step: i32) -> u8 {
    let bounds = screen.bounds();
    let floor = screen.get(bounds.right - 1, bounds.bottom - 1).unwrap();
    let contrast = |y: i32| {
        let row = screen.row(bounds, y).iter().map(|&pixel| Rgb::of(pixel).0);
        row.flat_map(|color| [0, 1, 2].map(|it| color[it].abs_diff(floor.0[it]))).max().unwrap()
    };
    let rows = (0..bounds.height() / 2).map(|far| contrast(bounds.height() / 2 + step * far));
    rows.take_while(|&contrast| contrast > 0).last().unwrap()
}

#[test]
fn a_halo_fades_out_before_it_reaches_words() {
    let options = "-style glow -theme neon -grid-size 60 -no-logo";
    let mut run = Run::new(&format!("{options} {INSTANT} -caption"), 7, viewport(640, 400));
    run.finish(Duration::ZERO);
    assert!(last_light(&run.screen, 1) <= 2);

    let maker = crate::testing::maker("sets", 6, 5);
    let mut run = Run::game(options, maker, false, viewport(640, 400));
    run.settle();
    run.show.handle(Input::Key(Key::Letter('w')), run.now);
    while let Some(time) = run.settle().filter(|time| time.as_secs() < 3) {
        run.now = time;
    }
    assert!(last_light(&run.screen, -1) <= 2);
}

#[test]
fn a_route_is_one_line_where_it_goes_under() {
    let options = format!("{INSTANT} -shape weave -generator backtracker -grid-size 30 -no-logo");
    for seed in 0..3 {
        let mut run = Run::new(&options, seed, viewport(480, 300));
        run.finish(Duration::ZERO);
        let is_green = |Rgb([_, green, blue])| green.saturating_sub(blue) > 105;
        let points = run.screen.bounds().points();
        let route = points.filter(|&(x, y)| run.screen.get(x, y).is_some_and(is_green));
        assert_eq!(count_regions(route.collect()), 1, "seed {seed}");
    }
}

#[test]
fn a_floods_front_stays_joined_to_the_flood_at_a_low_frame_rate() {
    let flood =
        "-style glow -theme aurora -fg black -bg black -no-logo -solver flood -generator wilson";
    let options = format!("{flood} -grid-size 16 -pre-delay 0 -solve-time 2s -frame-rate 10");
    let mut run = Run::new(&options, 5, viewport(480, 320));
    while let Some(time) = run.settle().filter(|time| time.as_millis() <= 1000) {
        run.now = time;
    }
    let is_lit = |&(x, y): &(i32, i32)| run.screen.get(x, y).is_some_and(|it| it.luma() > 45);
    // The outer wall and the marks at the gates lie outside this rectangle.
    let inside = run.screen.bounds().inset(20);
    assert_eq!(count_regions(inside.points().filter(is_lit).collect()), 1);
}

/// The number of separate regions in a set of pixels.
fn count_regions(mut pixels: HashSet<(i32, i32)>) -> usize {
    let mut regions = 0;
    while let Some(&first) = pixels.iter().next() {
        regions += 1;
        let mut front = vec![first];
        while let Some((x, y)) = front.pop() {
            front.extend(Rect::new(x - 1, y - 1, 3, 3).points().filter(|it| pixels.remove(it)));
        }
    }
    regions
}
