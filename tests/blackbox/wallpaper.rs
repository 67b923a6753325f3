//! `-desktop`, under real window managers, desktops and compositors.

use std::process::Command;

use x11rb::connection::Connection;
use x11rb::properties::WmSizeHints;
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

fn wait_for_wallpaper(server: &Server, what: &str) {
    let expected = Picture::recorded("-seed 1 -geometry 800x600").crop(0, 500, 800, 100);
    wait_until(what, || server.picture(server.root).crop(0, 500, 800, 100) == expected);
}

fn assert_lies_behind(manager: &str) {
    for composited in [false, true] {
        let server = Server::new();
        let _manager = server.start_manager(manager);
        let _picom = composited.then(|| server.start_picom());
        let earlier = open_dialog(&server);
        let focus = || server.conn.get_input_focus().unwrap().reply().unwrap().focus;
        let focused = focus();
        let wallpaper = server.start(&format!("-desktop -seed 1 {SOLVE_AND_STAY}"));
        wait_for_wallpaper(&server, manager);
        wait_until("the earlier window", || server.picture(server.root).count(BLUE) > 15_000);
        assert!([focused, earlier].contains(&focus()));

        server.conn.destroy_window(earlier).unwrap();
        wait_until("it to go", || !server.picture(server.root).has(BLUE));
        open_dialog(&server);
        assert_ne!(focus(), server.window_of(&wallpaper));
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
