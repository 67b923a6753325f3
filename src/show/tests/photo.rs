//! A photograph as it is uncovered, frame by frame.

use super::*;
use crate::formats::Album;
use crate::paint::{Photo, Sprite};

fn uncovering(options: &str, seed: u64, viewport: Viewport) -> Run {
    let size = Size::new(40, 32);
    let color = |(x, y): (i32, i32)| [6 * x, 8 * y, x * y % 256, 255].map(|level| level as u8);
    let sprite = Sprite { size, pixels: size.rect().points().map(color).collect() };
    let photo = Photo {
        path: "a".into(),
        taken: None,
        original: size,
        small: sprite.clone(),
        sharp: sprite,
    };
    let timing = "-count 1 -build-time 700ms -solve-time 2s -post-delay 3s -frame-rate 7";
    let mut settings = settings(&format!("{timing} {options}"));
    settings.maze.album = Some(Album::One(Arc::new(photo)));
    Run::of(Screensaver::new(Arc::new(settings), seed, viewport), viewport)
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_repaint_gives_what_was_drawn_step_by_step(
        seed: u64,
        cell in 3..20,
        maze in one_of(&["", "-braid 60", "-mask ring", "-race smart,flood -caption", "-finish maze -caption", "-fit whole"]),
    ) {
        let options = format!("-shape any -generator any -solver any -theme any {maze}");
        let options = format!("{options} -grid-size {cell}");
        assert_repaints_alike(uncovering(&options, seed, viewport(cell * 14 + 3, cell * 11 + 2)));
    }
}

#[test]
fn a_revealed_search_ends_on_the_picture_that_the_painter_would_have_drawn() {
    for solver in ["flood", "astar", "dead-end-filler"] {
        let options = format!("-shape flow -solver {solver} -finish maze -grid-size 12");
        let [revealed, painted] = ["", "-solve-delay 0 -post-delay 0"].map(|timing| {
            let mut run = uncovering(&format!("{options} {timing}"), 1, viewport(200, 150));
            run.finish(Duration::ZERO);
            run.screen
        });
        assert!(revealed == painted, "{solver}");
    }
}
