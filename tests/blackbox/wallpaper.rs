//! `-desktop`, under real window managers, desktops and compositors.

use std::process::Command;

use x11rb::connection::Connection;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::*;

use crate::support::*;

/// A blue window of 200x100 that every window manager leaves at that size.
fn open_dialog(server: &Server) -> Window {
    let (conn, class) = (&server.conn, WindowClass::INPUT_OUTPUT);
    let (window, values) =
        (conn.generate_id().unwrap(), CreateWindowAux::new().background_pixel(0xFF));
    conn.create_window(0, window, server.root, 50, 50, 200, 100, 0, class, 0, &values).unwrap();
    let size = Some((200, 100));
    let hints = WmSizeHints { min_size: size, max_size: size, ..WmSizeHints::new() };
    hints.set_normal_hints(conn, window).unwrap();
    conn.map_window(window).unwrap();
    wait_until("the dialog", || server.picture(server.root).count(BLUE) > 15_000);
    window
}

/// Waits until the maze fills the space between the bars. Its top and bottom are compared on the
/// side that has no dialog.
fn wait_for_wallpaper(server: &Server, what: &str) {
    let (top, height) = server.rows_between_bars();
    let maze = Picture::recorded(&format!("-seed 1 -geometry 800x{height}"));
    wait_until(what, || {
        let screen = server.picture(server.root);
        [0, height - 100]
            .iter()
            .all(|&y| screen.crop(600, top + y, 200, 100) == maze.crop(600, y, 200, 100))
    });
}

fn assert_lies_behind(manager: &str) {
    for composited in [false, true] {
        let server = Server::new();
        let _manager = server.start_manager(manager);
        let _picom = composited.then(|| server.start_picom());
        let earlier = open_dialog(&server);
        let focused = server.focus();
        let wallpaper = server.start(&format!("-desktop -seed 1 {SOLVE_AND_STAY}"));
        wait_for_wallpaper(&server, manager);
        wait_until("the earlier window", || server.picture(server.root).count(BLUE) > 15_000);
        assert!([focused, earlier].contains(&server.focus()));

        server.conn.destroy_window(earlier).unwrap();
        wait_until("it to go", || !server.picture(server.root).has(BLUE));
        open_dialog(&server);
        assert_ne!(server.focus(), server.window_of(&wallpaper));
        assert_eq!(wallpaper.warnings(), [""; 0]);
    }
}

#[test]
fn it_lies_behind_windows_under_openbox() {
    assert_lies_behind("openbox");
}

#[test]
fn it_lies_behind_windows_under_i3() {
    assert_lies_behind("i3");
}

#[test]
fn it_lies_behind_windows_under_dwm() {
    assert_lies_behind("dwm");
}

#[test]
fn it_lies_behind_windows_under_awesome() {
    assert_lies_behind("awesome");
}

#[test]
fn it_lies_behind_windows_under_bspwm() {
    assert_lies_behind("bspwm");
}

#[test]
fn it_shows_over_a_desktop_with_icons_and_says_so_once() {
    for (owner, arguments) in [("pcmanfm", "--desktop"), ("xfdesktop", "--sm-client-disable")] {
        for maze_is_first in [false, true] {
            let (server, home) = (Server::new(), Scratch::new());
            let _openbox = server.start_manager("openbox");
            let bus = home.path("bus");
            let mut daemon = Command::new("dbus-daemon");
            daemon.args(["--session", "--print-address", &format!("--address=unix:path={bus}")]);
            let daemon = Process::start(daemon.env("HOME", home.root()));
            let start = || server.start(&format!("-desktop -seed 1 {SOLVE_AND_STAY}"));
            let early = maze_is_first.then(start).inspect(|hack| drop(hack.stats()));
            let mut desktop = Command::new(owner);
            desktop.arg(arguments).env("DISPLAY", &server.display).env("NO_AT_BRIDGE", "1");
            desktop.envs(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, home.root())));
            let desktop = Process::start(desktop.env("DBUS_SESSION_BUS_ADDRESS", daemon.line()));
            let icons = server.window_of(&desktop);

            let hack = early.unwrap_or_else(start);
            assert!(hack.warning().contains(owner));
            wait_for_wallpaper(&server, owner);
            server.point_at(server.root, 500, 400);
            wait_until("the pointer to reach the icons", || {
                let parent = server.conn.query_tree(icons).unwrap().reply().unwrap().parent;
                server.conn.query_pointer(parent).unwrap().reply().unwrap().child == icons
            });
            assert_eq!(hack.warnings(), [""; 0]);
        }
    }
}

#[test]
fn it_rests_while_it_is_covered_or_blanked_and_then_goes_on() {
    for composited in [false, true] {
        let server = Server::new();
        let _openbox = server.start_manager("openbox");
        let _picom = composited.then(|| server.start_picom());
        let hack = server.start(&format!("-desktop {SOLVE_SLOWLY}"));
        let window = server.window_of(&hack);
        wait_until("the solve", || server.picture(window).has(RED));
        let walls = server.picture(window).mask(WHITE);
        let assert_goes_on = || {
            wait_until("the same maze", || server.picture(window).mask(WHITE) == walls);
            server.wait_for_change(window);
        };

        let cover = server.start_window(&format!("-fullscreen {DRAW_AND_STAY}"));
        hack.wait_until_idle();
        drop(cover);
        assert_goes_on();

        server.conn.force_screen_saver(ScreenSaver::ACTIVE).unwrap().check().unwrap();
        hack.wait_until_idle();
        server.conn.force_screen_saver(ScreenSaver::RESET).unwrap().check().unwrap();
        assert_goes_on();
    }
}

#[test]
fn a_hosts_window_keeps_running_while_covered_and_blanked() {
    let server = Server::new();
    let window = server.create_window((0, 0, 200, 100), 0);
    server.create_window((0, 0, 800, 600), 0);
    server.conn.force_screen_saver(ScreenSaver::ACTIVE).unwrap().check().unwrap();
    let options = "-count 3 -pre-delay 100000 -solve-delay 0 -post-delay 0";
    server.start(&format!("-window-id {window} {options}")).outcome().ok();
}

#[test]
fn a_bar_that_comes_later_gets_room_and_keeps_it_under_a_full_screen_window() {
    let server = Server::new();
    let hack = server.start(&format!("-desktop -seed 1 {SOLVE_AND_STAY}"));
    assert_eq!(hack.stats()["index"], 0);
    let _i3 = server.start_manager("i3");
    assert_eq!(hack.stats()["index"], 1);
    let (_, height) = server.rows_between_bars();
    let expected = Picture::recorded(&format!("-seed 1 -count 2 -geometry 800x{height}"));
    let is_shown = || server.picture(server.root).crop(0, 0, 800, height) == expected;
    wait_until("the maze above the bar", is_shown);

    let cover = server.start_window(&format!("-fullscreen {DRAW_AND_STAY}"));
    wait_until("the bar to go", || server.rows_between_bars() == (0, 600));
    hack.wait_until_idle();
    drop(cover);
    hack.wait_until_idle();
    wait_until("the same maze", is_shown);
}

#[test]
fn a_later_wallpaper_replaces_an_earlier_one_where_they_overlap() {
    for manager in [None, Some("openbox")] {
        let server = Server::new();
        server.split_in_two();
        let _manager = manager.map(|name| server.start_manager(name));
        let start = |options: &str| server.start(&format!("-desktop {options} {SOLVE_AND_STAY}"));
        let wait_for_seeds = |seeds: [u32; 2]| {
            let mazes = seeds.map(|it| Picture::recorded(&format!("-seed {it} -geometry 400x600")));
            wait_until(&format!("the mazes of {seeds:?}"), || {
                [0, 400].map(|x| server.picture(server.root).crop(x, 0, 400, 600)) == mazes
            });
        };
        let mut both = start("-seed 1");
        wait_for_seeds([1, 2]);
        let mut right = start("-seed 5 -monitor right");
        wait_for_seeds([1, 5]);
        let mut left = start("-seed 7 -monitor left");
        both.outcome().ok();
        wait_for_seeds([7, 5]);
        let _last = start("-seed 8");
        left.outcome().ok();
        right.outcome().ok();
        wait_for_seeds([8, 9]);
    }
}

#[test]
fn it_leaves_a_monitor_that_another_has_taken() {
    let server = Server::new();
    server.split_in_two();
    let _both = server.start(&format!("-desktop -background blue {SOLVE_SLOWLY}"));
    let is_blue = |x| server.picture(server.root).crop(x, 0, 400, 600).has(BLUE);
    wait_until("both mazes", || is_blue(0) && is_blue(400));
    let _corner = server.start(&format!("-desktop -geometry 50x50-0+0 {DRAW_AND_STAY}"));
    wait_until("one maze", || is_blue(0) && !is_blue(400));
}

#[test]
fn it_waits_for_its_monitor_and_knows_it_by_its_model() {
    let server = Server::new();
    server.xrandr("--setmonitor left 400/100x600/150+0+0 none");
    let mut hack = server.maze(&format!("-desktop -seed 1 {SOLVE_AND_STAY}"));
    let hack = Process::start(hack.args(["-monitor", "acm vista 27"]));
    let warning = hack.warning();
    assert!(warning.contains("waiting") && warning.contains("acm vista 27"), "{warning}");
    hack.wait_until_idle();
    assert!(!server.picture(server.root).has(WHITE));

    let mut edid = [0; 128];
    edid[8..10].copy_from_slice(&(1_u16 << 10 | 3 << 5 | 13).to_be_bytes());
    edid[72..90].copy_from_slice(b"\0\0\0\xFC\0Vista 27\n    ");
    let conn = &server.conn;
    let output = conn.randr_get_screen_resources(server.root).unwrap().reply().unwrap().outputs[0];
    let (name, kind) = (server.atom("EDID"), AtomEnum::INTEGER.into());
    let change =
        conn.randr_change_output_property(output, name, kind, 8, PropMode::REPLACE, 128, &edid);
    change.unwrap().check().unwrap();
    server.xrandr("--setmonitor right 400/100x600/150+400+0 screen");
    let expected = Picture::recorded("-seed 1 -geometry 400x600");
    wait_until("the maze", || server.picture(server.root).crop(400, 0, 400, 600) == expected);
    assert_eq!(hack.warnings(), [""; 0]);
}
