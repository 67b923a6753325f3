//! Behaviour of the original hack that its users rely on.

use x11rb::protocol::xproto::{KEY_PRESS_EVENT, KEY_RELEASE_EVENT};

use crate::support::*;

const ONCE: &str = "-count 1 -stats -geometry 90x60 -pre-delay 0 -solve-delay 0 -post-delay 0";

#[test]
fn it_runs_with_the_odd_values_that_the_original_runs_with() {
    let server = Server::new();
    for (options, warnings) in [
        ("-generator 3", 1),
        ("-generator -2", 1),
        ("-solve-delay -1", 1),
        ("-bw -1", 1),
        ("-visual gl", 0),
        ("-window-id 0", 0),
        ("-rv +rv +synchronous", 0),
        ("-xnllanguage C -selectionTimeout 5", 0),
        ("-erase-seconds 0,5", 0),
    ] {
        let outcome = server.start(&format!("{ONCE} {options}")).outcome();
        assert_eq!(
            (outcome.code, outcome.stderr.lines().count()),
            (Some(0), warnings),
            "{options}"
        );
    }
    assert_eq!(Picture::recorded("-seed 1 -rv +rv"), Picture::recorded("-seed 1"));
}

#[test]
fn under_a_host_a_bad_value_only_warns() {
    let server = Server::new();
    let window = server.create_window((0, 0, 200, 100), 0);
    let mut hack = server.maze(&format!("-root {ONCE} --foreground 1 --logo 1 --grid-size big"));
    let outcome = Outcome::of(hack.env("XSCREENSAVER_WINDOW", window.to_string()));
    assert_eq!((outcome.code, outcome.stderr.lines().count()), (Some(0), 3));
    assert!(server.picture(window).has(WHITE));
}

#[test]
fn the_exit_is_marked_as_soon_as_the_maze_is_built() {
    let server = Server::new();
    let options = "-seed 2 -grid-size 20 -no-logo -geometry 400x300";
    let stats = server.start(&format!("{options} {SOLVE_AND_STAY}")).stats();
    let corner = |origin: &str, axis: usize| {
        (stats[origin].as_u64().unwrap() + 20 * stats["exit"][axis].as_u64().unwrap()) as usize
    };
    let (_hack, window) =
        server.start_window(&format!("{options} -build-time 200000 {DRAW_AND_STAY}"));
    wait_until("a mark in the exit's cell alone", || {
        let picture = server.picture(window);
        let within = picture.crop(corner("x", 0), corner("y", 1), 22, 22).count(GREEN);
        within > 100 && within == picture.count(GREEN)
    });
}

#[test]
fn a_floods_wave_takes_the_dead_colour() {
    let colors = Picture::recorded("-seed 1 -no-logo -solver flood -dead-color blue").colors();
    assert_eq!(colors, [BLACK, WHITE, GREEN, BLUE].into());
}

#[test]
fn it_finds_a_server_by_its_old_name_and_by_its_abstract_socket() {
    for server in [Server::new(), Server::with("-screen 0 800x600x24 -nolisten unix")] {
        for host in ["", "unix", "unix/"] {
            server.start(&format!("{ONCE} -display {host}{}", server.display)).outcome().ok();
        }
    }
}

#[test]
fn it_takes_an_ipv6_address_in_brackets() {
    let server = Server::with("-screen 0 800x600x24 -listen inet6");
    server.start(&format!("{ONCE} -display [::1]{}", server.display)).outcome().ok();
}

#[test]
fn keys_follow_the_active_layout_or_else_a_latin_one() {
    let (q, a, c, control, caps_lock) = (24, 38, 54, 37, 66);
    for (layouts, ignored, quitting) in [
        ("us,fr", q, &[a][..]),
        ("us,ru", a, &[q]),
        ("fr,ru", q, &[a]),
        ("us,ru", c, &[control, c]),
        ("ru", a, &[q]),
    ] {
        let server = Server::new();
        let press = |codes: &[u8]| {
            codes.iter().for_each(|&code| server.fake(KEY_PRESS_EVENT, code));
            codes.iter().for_each(|&code| server.fake(KEY_RELEASE_EVENT, code));
        };
        // The test keyboard takes a keymap only once it has been used.
        press(&[control]);
        tool("setxkbmap", &["-display", &server.display, layouts, "-option", "grp:caps_toggle"]);
        let (mut hack, window) = server.start_window(DRAW_AND_STAY);
        server.point_at(window, 20, 20);
        press(&[caps_lock]);
        press(&[ignored]);
        hack.wait_until_idle();
        assert!(hack.is_running(), "{layouts}");
        press(quitting);
        hack.outcome().ok();
    }
}

#[test]
fn resources_are_found_under_each_of_the_programs_names() {
    let (server, scratch) = (Server::new(), Scratch::new());
    std::os::unix::fs::symlink(MAZE, scratch.path("maze-rs")).unwrap();
    scratch.write("part", "\u{feff}#define CELL 11\n#include \"file\"\n#include \"file\"\n");
    for (lines, name, cell) in [
        ("#include \"part\"\n  maze.gridSize\t: CELL", "", 11),
        ("maze-rs.gridSize: 12\nmaze.gridSize: 11", "", 12),
        ("demo.gridSize: 13\nmaze-rs.gridSize: 12", "demo", 13),
    ] {
        let mut command = std::process::Command::new(scratch.path("maze-rs"));
        command.args(ONCE.split(' ')).env("DISPLAY", &server.display).env("RESOURCE_NAME", name);
        let hack = Process::start(command.env("XENVIRONMENT", scratch.write("file", lines)));
        assert_eq!(hack.stats()["cell"], cell);
    }
}
