//! Buttons, keys and signals.

use rustix::process::Signal;
use x11rb::protocol::xproto::{ConnectionExt, Window};
use xkeysym::Keysym;

use crate::support::*;

type Action<'a> = &'a dyn Fn(&Process, Window);

/// Each of `actions` must take a hack that is resting after a maze straight on to the next.
fn assert_each_starts_a_maze(server: &Server, actions: &[Action]) {
    let (hack, window) = server.start_window(&format!("-seed 1 {SOLVE_AND_STAY}"));
    hack.stats();
    for (action, index) in actions.iter().zip(1..) {
        action(&hack, window);
        assert_eq!(hack.stats()["index"], index);
        assert_eq!(
            server.picture(window),
            Picture::recorded(&format!("-seed 1 -geometry 400x300 -count {}", index + 1))
        );
    }
}

fn assert_exits(server: &Server, action: impl Fn(Window)) {
    let (mut hack, window) = server.start_window(DRAW_AND_STAY);
    action(window);
    hack.outcome().ok();
}

#[test]
fn the_left_button_n_return_and_sigusr1_start_a_new_maze() {
    let server = Server::new();
    assert_each_starts_a_maze(
        &server,
        &[
            &|_, window| server.click(window, 1),
            &|_, window| server.press(window, &[Keysym::n]),
            &|_, window| server.press(window, &[Keysym::Return]),
            &|hack, _| hack.signal(Signal::USR1),
        ],
    );
}

#[test]
fn the_right_button_q_escape_and_control_c_exit() {
    let server = Server::new();
    assert_exits(&server, |window| server.click(window, 3));
    for keys in [&[Keysym::q][..], &[Keysym::Escape], &[Keysym::Control_L, Keysym::c]] {
        assert_exits(&server, |window| server.press(window, keys));
    }
}

#[test]
fn a_left_handed_pointer_map_swaps_the_buttons() {
    let server = Server::new();
    let mut map = server.conn.get_pointer_mapping().unwrap().reply().unwrap().map;
    map.swap(0, 2);
    server.conn.set_pointer_mapping(&map).unwrap().reply().unwrap();
    assert_each_starts_a_maze(&server, &[&|_, window| server.click(window, 3)]);
    assert_exits(&server, |window| server.click(window, 1));
}

#[test]
fn the_wheel_and_other_keys_do_nothing() {
    let server = Server::new();
    let (mut hack, window) = server.start_window(SOLVE_AND_STAY);
    hack.stats();
    let before = server.picture(window);
    (4..=7).for_each(|button| server.click(window, button));
    server.press(window, &[Keysym::c]);
    hack.wait_until_idle();
    assert_eq!(server.picture(window), before);
    server.click(window, 3);
    assert_eq!(hack.outcome().ok(), b"");
}

#[test]
fn the_middle_button_and_space_pause_a_solve_and_resume_it() {
    let server = Server::new();
    let (hack, window) = server.start_window(SOLVE_SLOWLY);
    let toggles: [&dyn Fn(); 2] =
        [&|| server.click(window, 2), &|| server.press(window, &[Keysym::space])];
    for toggle in toggles {
        server.wait_for_change(window);
        toggle();
        hack.wait_until_idle();
        let paused = server.picture(window);
        toggle();
        server.wait_for_change(window);
        assert!(server.picture(window).mask(WHITE) == paused.mask(WHITE));
    }
}

/// A paused show's stopwatch never reaches the frames that were painted ahead, so a repaint must not wait for them.
#[test]
fn a_show_that_is_paused_during_an_animation_still_repaints_its_whole_window() {
    let server = Server::new();
    let timing = "-pre-delay 0 -solve-time 1200ms -post-delay 0";
    let (hack, window) =
        server.start_window(&format!("-geometry 800x500 -style glow -seed 1 -stats {timing}"));
    // A show paints ahead only after a second without events. Each pause comes at another point of a burst.
    for changes in 2..6 {
        hack.stats();
        hack.stats();
        (0..changes).for_each(|_| server.wait_for_change(window));
        hack.signal(Signal::USR2);
        hack.wait_until_idle();
        let paused = server.picture(window);
        server.expose(window);
        server.wait_for_picture(window, &paused);
        hack.signal(Signal::USR2);
    }
}

#[test]
fn a_pause_holds_a_build_too_and_the_maze_comes_out_the_same() {
    let server = Server::new();
    let (hack, window) =
        server.start_window(&format!("-seed 1 -build-time 3000000 {SOLVE_AND_STAY}"));
    server.click(window, 2);
    hack.wait_until_idle();
    let solved = Picture::recorded("-seed 1 -geometry 400x300");
    assert_ne!(server.picture(window), solved);
    server.click(window, 2);
    server.wait_for_picture(window, &solved);
}

#[test]
fn it_takes_input_in_a_window_named_by_id() {
    let server = Server::new();
    let window = server.create_window((0, 0, 300, 200), 0);
    let mut hack = server.start(&format!("-window-id {window} {SOLVE_AND_STAY}"));
    hack.stats();
    server.click(window, 3);
    hack.outcome().ok();
}
