//! `-saver` together with the real screen lockers of X11, in their default configurations.

use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;

use crate::support::*;

/// No locker shows this colour.
const FLOOR: Color = [1, 2, 3];

fn start_saver(server: &Server) -> Process {
    server.start(&format!("-saver -background #010203 {SOLVE_SLOWLY}"))
}

fn is_grabbed(server: &Server) -> bool {
    let (conn, mode) = (&server.conn, GrabMode::ASYNC);
    let attempt = conn.grab_keyboard(false, server.root, CURRENT_TIME, mode, mode).unwrap();
    conn.ungrab_keyboard(CURRENT_TIME).unwrap();
    attempt.reply().unwrap().status == GrabStatus::ALREADY_GRABBED
}

/// `lock` returns the process that holds the lock.
fn assert_locks(lock: impl Fn(&Server, &Scratch) -> Process) {
    let (server, home) = (Server::new(), Scratch::new());
    let _openbox = server.start_manager("openbox");
    server.create_window((0, 0, 100, 100), 0xFF);
    let mut saver = start_saver(&server);
    wait_until("the saver", || server.picture(server.root).has(FLOOR));
    let mut locker = lock(&server, &home);
    saver.outcome().ok();
    wait_until("the locker to hide the desktop", || {
        let screen = server.picture(server.root);
        let shows_desktop =
            screen.crop(0, 0, 100, 100).colors().iter().all(|it| it[..2] == [0, 0] && it[2] > 0);
        !screen.has(FLOOR) && !shows_desktop
    });
    assert!(locker.is_running() && is_grabbed(&server));

    let windows = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
    server.conn.change_window_attributes(server.root, &windows).unwrap().check().unwrap();
    start_saver(&server).outcome().ok();
    assert!(locker.is_running() && is_grabbed(&server));
    // The locker created all its windows earlier, so any new window is the saver's, and must stay
    // unmapped.
    let mut created = Vec::new();
    while let Some(event) = server.conn.poll_for_event().unwrap() {
        match event {
            Event::CreateNotify(event) => created.push(event.window),
            Event::MapNotify(event) => assert!(!created.contains(&event.window)),
            _ => {}
        }
    }
    assert!(!created.is_empty());
}

#[test]
fn i3lock_locks_over_it_and_is_never_covered() {
    assert_locks(|server, home| {
        Process::start(server.user_command(home, "i3lock").arg("--nofork"))
    });
}

#[test]
fn slock_locks_over_it_and_is_never_covered() {
    assert_locks(|server, home| {
        // A copy lacks the file's capabilities, which not every container can grant.
        tool("cp", &["/usr/bin/slock", &home.path("slock")]);
        server.start_client(&home.path("slock"), &[])
    });
}

#[test]
fn xsecurelock_locks_over_it_and_is_never_covered() {
    assert_locks(|server, home| Process::start(&mut server.user_command(home, "xsecurelock")));
}

#[test]
fn xscreensaver_locks_over_it_and_is_never_covered() {
    assert_locks(|server, home| {
        // The screen is only blanked, so that no hack draws the colour that the test looks for.
        home.write(".xscreensaver", "mode: blank\nlock: True\n");
        let daemon = Process::start(server.user_command(home, "xscreensaver").arg("--no-splash"));
        wait_until("activation", || {
            let mut command = server.user_command(home, "xscreensaver-command");
            Outcome::of(command.arg("--activate")).code == Some(0)
        });
        daemon
    });
}

#[test]
fn a_window_above_the_locker_does_not_hide_the_lock_from_it() {
    let (server, home) = (Server::new(), Scratch::new());
    let (_bspwm, _picom) = (server.start_manager("bspwm"), server.start_picom());
    let _locker = Process::start(server.user_command(&home, "i3lock").arg("--nofork"));
    wait_until("the lock", || is_grabbed(&server));
    let _window = server.start_window(DRAW_AND_STAY);
    start_saver(&server).outcome().ok();
}
