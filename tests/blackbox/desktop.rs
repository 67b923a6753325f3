//! Monitors, window managers and compositors.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xfixes::ConnectionExt as _;
use x11rb::protocol::xproto::*;
use xkeysym::Keysym;

use crate::support::*;

#[test]
fn each_monitor_gets_a_maze_and_changes_are_followed() {
    let server = Server::new();
    server.split_in_two();
    let _hack = server.start(&format!("-root -seed 1 {SOLVE_AND_STAY}"));
    let shows = |x, width, height, options: &str| {
        let expected = Picture::recorded(&format!("-geometry {width}x{height} {options}"));
        wait_until(options, || server.picture(server.root).crop(x, 0, width, height) == expected);
    };
    shows(0, 400, 600, "-seed 1");
    shows(400, 400, 600, "-seed 2");

    server.xrandr("--delmonitor right");
    wait_until("the unplugged monitor to clear", || {
        !server.picture(server.root).crop(400, 0, 400, 600).has(GREEN)
    });
    server.xrandr("--setmonitor small 300/80x200/50+450+0 none");
    shows(450, 300, 200, "-seed 3");

    server.xrandr("--delmonitor small --setmonitor small 320/80x400/50+450+0 none");
    wait_until("a taller maze", || server.picture(server.root).crop(450, 300, 320, 100).has(WHITE));
    shows(0, 400, 600, "-seed 1");
}

#[test]
fn fullscreen_fills_the_screen_hides_the_pointer_and_toggles() {
    for managed in [false, true] {
        let server = Server::new();
        let _openbox = managed.then(|| server.start_manager("openbox"));
        server.conn.xfixes_query_version(4, 0).unwrap().reply().unwrap();
        let (_hack, window) =
            server.start_window(&format!("-fullscreen -grid-size 10 {SOLVE_AND_STAY}"));
        let assert_full = |full: bool| {
            let size = if full { (800, 600) } else { (400, 300) };
            wait_until("the size", || {
                (server.geometry(window).2, server.geometry(window).3) == size
            });
            server.point_at(window, 30, 30);
            wait_until("the pointer", || {
                let pointer = server.conn.xfixes_get_cursor_image().unwrap().reply().unwrap();
                pointer.cursor_image.iter().all(|pixel| pixel >> 24 == 0) == full
            });
            wait_until("a maze that fits", || {
                server.picture(window).crop(usize::from(size.0) - 12, 0, 12, 300).count(WHITE) > 250
            });
        };
        assert_full(true);
        server.press(window, &[Keysym::f]);
        assert_full(false);
        server.press(window, &[Keysym::F11]);
        assert_full(true);
    }
}

#[test]
fn every_part_of_every_monitor_shows_a_maze() {
    let [larger, smaller] = [("2", "700x600"), ("1", "500x400")]
        .map(|(seed, size)| Picture::recorded(&format!("-seed {seed} -geometry {size}")));
    // In the first case the monitors overlap by one column. In the second, one lies almost wholly
    // within the other.
    for left in [499, 1] {
        let server = Server::with("-screen 0 1200x600x24");
        server.xrandr("--setmonitor small 500/100x400/100+0+0 screen");
        server.xrandr(&format!("--setmonitor large 700/100x600/100+{left}+0 none"));
        let hack = server.start(&format!("-root -seed 1 {SOLVE_AND_STAY}"));
        let _both = (hack.stats(), hack.stats());
        let screen = server.picture(server.root);
        assert_eq!(screen.crop(0, 0, 500, 400), smaller);
        assert_eq!(screen.crop(left, 400, 700, 200), larger.crop(0, 400, 700, 200));
        assert_eq!(screen.crop(500, 0, 200, 600), larger.crop(500 - left, 0, 200, 600));
    }
}

#[test]
fn monitor_and_geometry_limit_where_the_maze_is_drawn() {
    for manager in [None, Some("openbox"), Some("i3")] {
        let server = Server::new();
        server.split_in_two();
        let _manager = manager.map(|name| server.start_manager(name));
        for (options, x, width, rows) in [
            ("-desktop -geometry 300x200+450+50", 450, 300, Some((50, 200))),
            ("-desktop -monitor right", 400, 400, None),
            ("-desktop -monitor 1 -geometry 200x100-0+0", 600, 200, Some((0, 100))),
            ("-fullscreen -monitor right", 400, 400, Some((0, 600))),
        ] {
            let hack = server.start(&format!("{options} -seed 1 {SOLVE_AND_STAY}"));
            let first = hack.stats();
            // The bars are measured now, because a manager that has just started may still move them.
            let (y, height) = rows.unwrap_or_else(|| server.rows_between_bars());
            let expected = Picture::recorded(&format!("-seed 1 -geometry {width}x{height}"));
            wait_until(
                &format!("{first} in {height} rows for {options} under {manager:?}"),
                || server.picture(server.root).crop(x, y, width, height) == expected,
            );
            assert_eq!(server.geometry(server.window_of(&hack)).0, x as i16);
        }
        server.start("-fullscreen -monitor DP-9").outcome().complains(2, &["DP-9", "1 right"]);
        server.start("-desktop -monitor 2").outcome().complains(2, &["\"2\"", "1 right"]);
    }
}

#[test]
fn a_click_on_the_wallpaper_reaches_the_root() {
    let server = Server::new();
    server
        .conn
        .change_window_attributes(
            server.root,
            &ChangeWindowAttributesAux::new().event_mask(EventMask::BUTTON_PRESS),
        )
        .unwrap();
    let (mut hack, window) = server.start_window("-desktop");
    server.click(window, 3);
    let press = wait_for("the click", || match server.conn.poll_for_event().unwrap()? {
        Event::ButtonPress(press) => Some(press),
        _ => None,
    });
    assert!(press.child == x11rb::NONE && hack.is_running());
}

#[test]
fn root_under_a_compositor_warns_and_names_desktop() {
    let server = Server::new();
    let _picom = server.start_picom();
    assert!(server.start("-root").warning().contains("-desktop"));
}
