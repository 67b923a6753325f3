//! `-span`: one maze over all the monitors.

use crate::support::*;

#[test]
fn two_monitors_show_one_maze_and_it_follows_their_layout() {
    for target in ["-desktop", "-saver"] {
        let server = Server::new();
        server.split_in_two();
        let hack = server.start(&format!("{target} -span -seed 1 -style glow {SOLVE_AND_STAY}"));
        let whole = Picture::recorded("-seed 1 -style glow -geometry 800x600");
        server.wait_for_picture(server.root, &whole);
        let before = hack.stats();
        server.xrandr("--delmonitor right");
        server.xrandr("--setmonitor right 400/100x300/75+400+300 none");
        assert_eq!(hack.stats()["seed"], before["seed"]);
    }
}

#[test]
fn no_cell_lies_where_no_monitor_is() {
    let server = Server::new();
    server.xrandr("--setmonitor left 400/100x600/150+0+0 screen");
    server.xrandr("--setmonitor right 400/100x300/75+400+300 none");
    let looks =
        ["", "-shape hex -style glow", "-style relief", "-shape polar", "-text Hi", "-race any"];
    for look in looks {
        let colors = "-bg blue -fg white -live-color red -no-logo -grid-size 14 -seed 1";
        let hack = server.start(&format!("-desktop -span {look} {colors} {SOLVE_AND_STAY}"));
        hack.stats();
        let screen = server.picture(server.root);
        let has_wall = |picture: Picture| picture.colors().iter().any(|color| color[1] > 110);
        // A maze that went on into the void would be cut off at these edges.
        assert!(!has_wall(screen.crop(399, 0, 1, 298)), "{look}");
        assert!(!has_wall(screen.crop(402, 300, 398, 1)), "{look}");
        assert!(has_wall(screen.crop(0, 0, 800, 600)), "{look}");
        let fills = !["polar", "Hi", "any"].iter().any(|word| look.ends_with(word));
        assert!(!fills || has_wall(screen.crop(399, 340, 2, 200)), "{look}");
    }
}

#[cfg(feature = "wayland")]
#[test]
fn on_wayland_it_follows_the_outputs_and_their_scales() {
    let sway = compositor::Compositor::sway("xwayland disable");
    sway.tell("create_output");
    let shows = |options: &str, corners: &[(u32, usize, usize)]| {
        let whole = Picture::recorded(&format!("-seed 1 {options}"));
        let is_shown = |&(output, x, y): &(u32, usize, usize)| {
            sway.picture(output) == whole.crop(x, y, 640, 480)
        };
        wait_until(options, || corners.iter().all(is_shown));
    };
    sway.tell("output HEADLESS-1 position 0 0");
    sway.tell("output HEADLESS-2 position 640 0");
    let _hack = sway.start_maze(&format!("-desktop -span -seed 1 {SOLVE_AND_STAY}"));
    shows("-geometry 1280x480", &[(1, 0, 0), (2, 640, 0)]);
    sway.tell("-- output HEADLESS-2 position 0 -480");
    shows("-count 2 -geometry 640x960", &[(2, 0, 0), (1, 0, 480)]);

    // At scale 2 the output is half as large in the compositor's units, so its cells have twice as
    // many pixels across.
    let hack = sway.start_maze(&format!("-desktop -span -grid-size 40 {SOLVE_AND_STAY}"));
    assert_eq!(hack.stats()["cols"], 15);
    sway.tell("-- output HEADLESS-2 scale 2 position 0 -240");
    wait_until("a maze at the finer scale", || hack.stats()["cols"].as_u64() > Some(28));
}

#[test]
fn in_a_window_it_is_ignored_with_a_warning() {
    let server = Server::new();
    server.start("-span -duration 1ms").outcome().complains(0, &["-span", "-desktop"]);
}
