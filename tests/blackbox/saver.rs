//! `-saver` on X11.

use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::dpms::DPMSMode;
use x11rb::protocol::screensaver::{ConnectionExt as _, SetAttributesAux};
use x11rb::protocol::xproto::*;
use xkeysym::Keysym;

use crate::support::*;

const RETURN: u8 = 36;

#[test]
fn it_covers_every_monitor_until_the_user_is_back() {
    let server = Server::new();
    server.split_in_two();
    let _openbox = server.start_manager("openbox");
    let (mut below, _) = server.start_window(&format!("-geometry 400x300+0+0 {DRAW_AND_STAY}"));
    let [left, right] =
        [1, 2].map(|seed| Picture::recorded(&format!("-seed {seed} -geometry 400x600")));
    let actions: [&dyn Fn(); 3] =
        [&|| server.press(server.root, &[Keysym::q]), &|| server.click(server.root, 3), &|| {
            server.point_at(server.root, 60, 20)
        }];
    for action in actions {
        server.point_at(server.root, 20, 20);
        server.fake(KEY_PRESS_EVENT, RETURN);
        let mut saver = server.start(&format!("-saver -seed 1 {SOLVE_AND_STAY}"));
        let _both = (saver.stats(), saver.stats());
        server.create_window((300, 300, 200, 100), 0xFF);
        wait_until("both mazes, above all", || {
            let screen = server.picture(server.root);
            screen.crop(0, 0, 400, 600) == left && screen.crop(400, 0, 400, 600) == right
        });
        server.fake(KEY_RELEASE_EVENT, RETURN);
        server.point_at(server.root, 22, 21);
        saver.wait_until_idle();
        assert!(saver.is_running());
        action();
        saver.outcome().ok();
        below.wait_until_idle();
        assert!(below.is_running());
    }
}

fn start_saver(server: &Server) -> Process {
    let saver = server.start(&format!("-saver -seed 1 {SOLVE_AND_STAY}"));
    server.wait_for_picture(server.root, &Picture::recorded("-seed 1 -geometry 800x600"));
    saver.wait_until_idle();
    saver
}

/// The number of key and button presses that the test's own windows have received since the last
/// call.
fn presses_received(server: &Server) -> usize {
    server.focus();
    let events = std::iter::from_fn(|| server.conn.poll_for_event().unwrap());
    events.filter(|event| matches!(event, Event::KeyPress(_) | Event::ButtonPress(_))).count()
}

#[test]
fn under_each_window_manager_it_takes_one_key_and_gives_the_focus_back() {
    for manager in ["openbox", "i3", "dwm", "awesome", "bspwm"] {
        let server = Server::new();
        let _manager = server.start_manager(manager);
        let (mut below, window) = server.start_window(DRAW_AND_STAY);
        server.point_at(window, 20, 20);
        wait_until("the focus", || server.focus() == window);

        let mut saver = start_saver(&server);
        assert_eq!(server.numbers(server.window_of(&saver), "_NET_WM_STATE"), [0; 0]);
        server.start("-saver").outcome().ok();
        saver.wait_until_idle();
        assert!(saver.is_running(), "{manager}");

        server.press(window, &[Keysym::q]);
        saver.outcome().ok();
        below.wait_until_idle();
        assert!(below.is_running() && server.focus() == window, "{manager}");
        server.press(window, &[Keysym::q]);
        below.outcome().ok();
    }
}

#[test]
fn it_ends_though_a_menu_is_open_and_keeps_the_press_from_it() {
    let server = Server::new();
    server.point_at(server.root, 20, 20);
    let menu = server.create_window((10, 10, 100, 200), 0xFF);
    let (conn, mode) = (&server.conn, GrabMode::ASYNC);
    let buttons = EventMask::BUTTON_PRESS;
    conn.grab_keyboard(false, menu, CURRENT_TIME, mode, mode).unwrap().reply().unwrap();
    conn.grab_pointer(false, menu, buttons, mode, mode, 0_u32, 0_u32, CURRENT_TIME)
        .unwrap()
        .reply()
        .unwrap();
    let key = || server.press(server.root, &[Keysym::Return]);
    let actions: [&dyn Fn(); 3] =
        [&key, &|| server.click(server.root, 1), &|| server.point_at(server.root, 60, 20)];
    for action in actions {
        let mut saver = start_saver(&server);
        action();
        saver.outcome().ok();
        assert_eq!(presses_received(&server), 0);
    }
    key();
    server.click(server.root, 1);
    assert_eq!(presses_received(&server), 2);
}

#[test]
fn it_rests_while_the_screen_is_blanked() {
    let server = Server::new();
    let saver = server.start(&format!("-saver {SOLVE_SLOWLY}"));
    let window = server.window_of(&saver);
    server.wait_for_change(window);
    server.conn.force_screen_saver(ScreenSaver::ACTIVE).unwrap().check().unwrap();
    saver.wait_until_idle();
    server.conn.force_screen_saver(ScreenSaver::RESET).unwrap().check().unwrap();
    wait_until("the walls", || server.picture(window).has(WHITE));
    server.wait_for_change(window);
}

#[test]
fn under_an_external_saver_it_rests_only_once_the_monitors_are_off() {
    let server = Server::new();
    // xss-lock registers with the server in this way.
    let (class, none) = (WindowClass::COPY_FROM_PARENT, SetAttributesAux::new());
    let registration =
        server.conn.screensaver_set_attributes(server.root, -1, -1, 1, 1, 0, class, 0, 0, &none);
    registration.unwrap().check().unwrap();
    server.set_power_level(DPMSMode::ON);
    server.conn.force_screen_saver(ScreenSaver::ACTIVE).unwrap().check().unwrap();
    let mut command = maze("-saver -seed 1 -grid-size 4 -pre-delay 0 -solve-time 10m");
    let saver = Process::start(command.env("DISPLAY", server.display_with_dpms()));
    wait_until("the path", || server.picture(server.root).has(GREEN));
    server.wait_for_change(server.root);
    server.set_power_level(DPMSMode::OFF);
    saver.wait_until_idle();
    server.set_power_level(DPMSMode::ON);
    server.conn.force_screen_saver(ScreenSaver::RESET).unwrap().check().unwrap();
    server.wait_for_change(server.root);
}

#[test]
fn it_yields_to_a_window_that_keeps_raising_itself() {
    let server = Server::new();
    let saver = start_saver(&server);
    let notice = server.create_window((300, 300, 200, 100), 0xFF);
    wait_until("the saver to rise", || !server.picture(server.root).has(BLUE));
    server.configure(notice, ConfigureWindowAux::new().stack_mode(StackMode::ABOVE));
    saver.wait_until_idle();
    assert_eq!(server.picture(server.root).count(BLUE), 200 * 100);
}

#[test]
fn the_key_that_ends_it_does_not_repeat_into_a_window() {
    let server = Server::new();
    let window = server.create_window((0, 0, 200, 100), 0xFF);
    server.conn.set_input_focus(InputFocus::PARENT, window, CURRENT_TIME).unwrap().check().unwrap();
    let mut saver = start_saver(&server);
    server.fake(KEY_PRESS_EVENT, RETURN);
    wait_until("the desktop", || server.picture(server.root).has(BLUE));
    assert_ne!(server.focus(), window);
    server.fake(KEY_RELEASE_EVENT, RETURN);
    saver.outcome().ok();
    assert_eq!(server.focus(), window);
}
