//! Exposures, moves, resizes and unmapping.

use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConfigureWindowAux, ConnectionExt, EventMask,
};

use crate::support::*;

#[test]
fn an_expose_repaints_exactly_what_was_there_in_every_phase() {
    let server = Server::with("-screen 0 800x600x24 -bs");
    let wiping = "-stats -pre-delay 0 -solve-delay 0 -post-delay 6000000 -erase-seconds 3 \
                  -erase-mode ripple";
    for options in
        [SOLVE_SLOWLY, "-build-time 30000000 -generator prim -theme neon -bridge", wiping]
    {
        let (hack, window) = server.start_window(options);
        if options == wiping {
            hack.stats();
        }
        server.wait_for_change(window);
        server.click(window, 2);
        hack.wait_until_idle();
        let before = server.picture(window);
        server.expose(window);
        server.wait_for_picture(window, &before);
    }
}

#[test]
fn an_expose_of_the_root_is_repainted_and_restarts_nothing() {
    let server = Server::with("-screen 0 800x600x24 -bs");
    let hack = server.start(&format!("-root {SOLVE_AND_STAY}"));
    hack.stats();
    let before = server.picture(server.root);
    server.expose(server.root);
    hack.wait_until_idle();
    assert_eq!(server.picture(server.root), before);
}

#[test]
fn a_move_changes_nothing_and_a_resize_starts_a_maze_that_fits() {
    let server = Server::new();
    let (hack, window) = server.start_window(&format!("-seed 1 {SOLVE_AND_STAY}"));
    hack.stats();
    server.configure(window, ConfigureWindowAux::new().x(90).y(70));
    hack.wait_until_idle();
    assert_eq!(server.picture(window), Picture::recorded("-seed 1 -geometry 400x300"));

    // The server is grabbed, so that the whole drag arrives together however busy the machine is.
    server.conn.grab_server().unwrap();
    (400..=600).step_by(10).for_each(|width| {
        server.configure(window, ConfigureWindowAux::new().width(width).height(width * 3 / 4))
    });
    server.conn.ungrab_server().unwrap().check().unwrap();
    assert_eq!(hack.stats()["index"], 1);
    server.wait_for_picture(window, &Picture::recorded("-seed 1 -count 2 -geometry 600x450"));
}

#[test]
fn it_sleeps_while_unmapped_and_goes_on_when_mapped() {
    let server = Server::new();
    let (hack, window) = server.start_window(SOLVE_SLOWLY);
    wait_until("the solve", || server.picture(window).has(GREEN));
    let walls = server.picture(window).mask(WHITE);
    server.conn.unmap_window(window).unwrap().check().unwrap();
    hack.wait_until_idle();
    server.conn.map_window(window).unwrap().check().unwrap();
    wait_until("the same maze", || server.picture(window).mask(WHITE) == walls);
    server.wait_for_change(window);
}

#[test]
fn fps_has_a_strip_that_the_maze_keeps_clear() {
    let server = Server::new();
    let strips = ["", "-fn 9x15"].map(|font| {
        let (hack, window) = server.start_window(&format!("-fps {font} -seed 1 {SOLVE_AND_STAY}"));
        let stats = hack.stats();
        let bottom = stats["y"].as_u64().unwrap()
            + stats["rows"].as_u64().unwrap() * stats["cell"].as_u64().unwrap();
        assert!(bottom < 280 && hack.warnings().is_empty());
        let strip = server.picture(window).crop(0, 280, 400, 20);
        assert!(
            strip.crop(0, 0, 250, 20).has(WHITE)
                && strip.crop(250, 0, 150, 20).colors() == [BLACK].into()
        );
        strip
    });
    assert_ne!(strips[0], strips[1]);
    assert!(server.start("-fps -font no-such-font").warning().contains("no-such-font"));
}

#[test]
fn it_paints_again_over_a_host_that_paints_late() {
    let server = Server::new();
    let window = server.create_window((0, 0, 400, 300), 0);
    let exposures = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
    server.conn.change_window_attributes(window, &exposures).unwrap().check().unwrap();
    let hack = server.start(&format!("-window-id {window} -seed 1 {SOLVE_AND_STAY}"));
    hack.stats();
    // First comes an exposure. After that is repainted, the host paints its own background without
    // an event.
    let solved = Picture::recorded("-seed 1 -geometry 400x300");
    server.conn.clear_area(true, window, 0, 0, 0, 0).unwrap();
    server.wait_for_picture(window, &solved);
    server.conn.clear_area(false, window, 0, 0, 0, 0).unwrap();
    server.wait_for_picture(window, &solved);
}
