//! Monitors, window managers and compositors.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xfixes::ConnectionExt as _;
use x11rb::protocol::xproto::*;
use xkeysym::Keysym;

use crate::support::*;

fn start_openbox(server: &Server) -> Process {
    // It runs the startup command once it is ready for windows.
    let openbox = server.start_client("openbox", &["--startup", "echo ready"]);
    while openbox.line() != "ready" {}
    openbox
}

fn start_picom(server: &Server) -> Process {
    let picom = server.start_client("picom", &["--backend", "xrender", "--config", "/dev/null"]);
    wait_until("picom", || {
        server
            .conn
            .get_selection_owner(server.atom("_NET_WM_CM_S0"))
            .unwrap()
            .reply()
            .unwrap()
            .owner
            != 0
    });
    picom
}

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
        let _openbox = managed.then(|| start_openbox(&server));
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
fn desktop_is_wallpaper_with_and_without_a_compositor() {
    for composited in [false, true] {
        let server = Server::new();
        let _openbox = start_openbox(&server);
        let _picom = composited.then(|| start_picom(&server));
        let (_other, above) =
            server.start_window(&format!("-geometry 200x100+0+0 -bg blue {DRAW_AND_STAY}"));
        let wallpaper = server.start(&format!("-desktop -seed 1 {SOLVE_AND_STAY}"));
        let window = server.window_of(&wallpaper);

        let expected = Picture::recorded("-seed 1 -geometry 800x600").crop(0, 200, 800, 400);
        wait_until("the wallpaper on screen", || {
            server.picture(server.root).crop(0, 200, 800, 400) == expected
        });
        assert!(server.picture(server.root).crop(0, 0, 200, 120).count(BLUE) > 5000);
        assert_eq!(server.numbers(server.root, "_NET_CLIENT_LIST_STACKING"), [window, above]);
        assert_eq!(server.numbers(window, "_NET_WM_DESKTOP"), [u32::MAX]);

        server.point_at(server.root, 500, 400);
        wait_until("the pointer to pass through", || {
            server.conn.query_pointer(server.root).unwrap().reply().unwrap().child == x11rb::NONE
        });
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
    let _picom = start_picom(&server);
    assert!(server.start("-root").warning().contains("-desktop"));
}
