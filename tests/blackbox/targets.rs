//! Where the program draws, and what its own window tells the window manager.

use x11rb::connection::Connection;
use x11rb::properties::{WmHints, WmHintsState, WmSizeHints};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::wrapper::ConnectionExt as _;

use crate::support::*;

#[test]
fn the_window_shows_pixel_for_pixel_what_record_writes() {
    let server = Server::new();
    for options in [
        "-seed 1",
        "-seed 2 -grid-size 2",
        "-seed 3 -grid-size 7 -bridge",
        "-seed 4 -grid-size 33 -mono",
        "-seed 5 -showcase -build-time 200000 -bridge -braid 30",
        "-seed 6 -theme neon -solver astar -braid 100 -live-color gold",
    ] {
        let hack = server.start(&format!("{options} -geometry 640x480 {SOLVE_AND_STAY}"));
        hack.stats();
        let recorded = Picture::recorded(&format!("{options} -geometry 640x480"));
        assert_eq!(server.picture(server.window_of(&hack)), recorded, "{options}");
    }
}

#[test]
fn stats_say_where_the_maze_is_and_what_is_in_it() {
    let server = Server::new();
    let hack = server
        .start(&format!("-root -seed 9 -grid-size 20 -bridge -generator sets {SOLVE_AND_STAY}"));
    let (stats, picture) = (hack.stats(), server.picture(server.root));
    let number = |field: &str| stats[field].as_u64().unwrap() as usize;
    assert_eq!(
        [number("seed"), number("index"), number("cols"), number("rows"), number("cell")],
        [9, 0, 39, 29, 20]
    );
    assert_eq!([&stats["generator"], &stats["solver"]], ["sets", "smart"]);
    assert_eq!(stats["bridge"], true);
    let (x, y) = (number("x"), number("y"));
    assert_eq!([picture.at(x, y), picture.at(x + 39 * 20, y + 29 * 20)], [WHITE; 2]);

    let middle = |col: usize, row: usize| picture.at(x + col * 20 + 11, y + row * 20 + 11);
    let cells = |color| (0..39 * 29).filter(|cell| middle(cell % 39, cell / 39) == color).count();
    assert_eq!(
        [cells(GREEN), cells([0x8B, 0x5A, 0]), cells([0x22, 0, 0x55])],
        ["path", "skipped", "surrounded"].map(number)
    );
    for gate in ["entrance", "exit"] {
        assert_eq!(
            middle(
                stats[gate][0].as_u64().unwrap() as usize,
                stats[gate][1].as_u64().unwrap() as usize
            ),
            GREEN
        );
    }
    assert_eq!(number("steps"), number("path") - 1 + 2 * number("dead"));
}

#[test]
fn root_means_the_hosts_window_then_a_virtual_root_then_the_real_one() {
    let server = Server::new();
    let [host, virtual_root, named] =
        [0, 250, 500].map(|x| server.create_window((x, 0, 240, 200), 0));
    let expected = Picture::recorded("-seed 1 -geometry 240x200");
    let drawn_in = |arguments: &str, variable: String| {
        let hack = Process::start(
            server
                .maze(&format!("{arguments} -seed 1 {SOLVE_AND_STAY}"))
                .env("XSCREENSAVER_WINDOW", variable),
        );
        hack.stats();
        let drawn = Vec::from_iter(
            [host, virtual_root, named]
                .into_iter()
                .filter(|&window| server.picture(window) == expected),
        );
        drop(hack);
        drawn.iter().for_each(|&window| {
            server.conn.clear_area(false, window, 0, 0, 0, 0).unwrap().check().unwrap()
        });
        drawn
    };
    assert_eq!(drawn_in("-root", String::new()), [0; 0]);
    assert_eq!(
        server.picture(server.root).crop(0, 200, 800, 400),
        Picture::recorded("-seed 1 -geometry 800x600").crop(0, 200, 800, 400)
    );

    let mark = server.atom("__SWM_VROOT");
    server
        .conn
        .change_property32(PropMode::REPLACE, virtual_root, mark, AtomEnum::WINDOW, &[virtual_root])
        .unwrap()
        .check()
        .unwrap();
    assert_eq!(drawn_in("-root", String::new()), [virtual_root]);
    assert_eq!(drawn_in("-root", format!("{host:#X}")), [host]);
    assert_eq!(drawn_in("-root", host.to_string()), [host]);
    assert_eq!(
        drawn_in(&format!("--window-id {named:#x} --root -window"), host.to_string()),
        [named]
    );
}

#[test]
fn geometry_takes_offsets_and_display_takes_a_screen() {
    let server = Server::with("-screen 0 1400x800x24 -screen 1 500x400x16");
    let plain = server.start("");
    assert_eq!(server.geometry(server.window_of(&plain)), (0, 0, 1280, 720));
    let placed =
        server.start(&format!("-display {}.1 -geom 200x100-10+20 -bw 3 -bd red", server.display));
    let window = server.window_of(&placed);
    assert_eq!(server.geometry(window), (500 - 10 - 3 - 200, 23, 200, 100));
    assert_eq!(server.picture(server.conn.setup().roots[1].root).at(489, 20), RED);
    let hints =
        WmSizeHints::get_normal_hints(&server.conn, window).unwrap().reply().unwrap().unwrap();
    assert_eq!(hints.win_gravity, Some(Gravity::NORTH_EAST));
}

#[test]
fn the_smallest_and_largest_windows_work_with_any_grid_size() {
    let server = Server::new();
    for options in [
        "1x1 -grid-size 2",
        "1x1 -grid-size 500",
        "3x4000 -bridge",
        "7680x4320 -grid-size 9000",
        "7680x4320 -grid-size 20",
    ] {
        let arguments = format!(
            "-count 2 -stats -fps -pre-delay 0 -solve-delay 0 -post-delay 20000 -geometry {options}"
        );
        assert_eq!(
            server.start(&arguments).outcome().ok().split(|&byte| byte == b'\n').count(),
            3,
            "{options}"
        );
    }
}

#[test]
fn pair_opens_two_windows_with_a_maze_each() {
    let server = Server::new();
    let hack = server.start(&format!("-pair -seed 7 -geometry 300x200 {SOLVE_AND_STAY}"));
    let _both = (hack.stats(), hack.stats());
    let pictures =
        Vec::from_iter(server.windows_of(&hack).into_iter().map(|window| server.picture(window)));
    assert_eq!(
        pictures,
        [7, 8].map(|seed| Picture::recorded(&format!("-seed {seed} -geometry 300x200")))
    );
}

#[test]
fn its_window_follows_icccm_and_ewmh() {
    let server = Server::new();
    let (mut hack, window) =
        server.start_window("-title Irrgärten -name demo -iconic -synchronous");
    assert_eq!(server.text(window, "_NET_WM_NAME"), "Irrgärten");
    assert_eq!(server.text(window, "WM_CLASS"), "demo\0Maze\0");
    assert!(!server.text(window, "WM_CLIENT_MACHINE").is_empty());
    assert_eq!(server.numbers(window, "_NET_WM_ICON")[..2], [16, 16]);
    let hints = WmHints::get(&server.conn, window).unwrap().reply().unwrap().unwrap();
    assert!(hints.input == Some(true) && matches!(hints.initial_state, Some(WmHintsState::Iconic)));

    let [protocols, ping, delete] =
        ["WM_PROTOCOLS", "_NET_WM_PING", "WM_DELETE_WINDOW"].map(|name| server.atom(name));
    assert_eq!(server.numbers(window, "WM_PROTOCOLS"), [delete, ping]);
    let send = |protocol| {
        let message =
            ClientMessageEvent::new(32, window, protocols, [protocol, 1234, window, 0, 0]);
        server
            .conn
            .send_event(false, window, EventMask::NO_EVENT, message)
            .unwrap()
            .check()
            .unwrap();
    };
    server
        .conn
        .change_window_attributes(
            server.root,
            &ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY),
        )
        .unwrap();
    send(ping);
    let pong =
        wait_for("the answer to a ping", || match server.conn.poll_for_event().unwrap()? {
            Event::ClientMessage(message) => Some(message),
            _ => None,
        });
    assert_eq!((pong.window, pong.data.as_data32()), (server.root, [ping, 1234, window, 0, 0]));
    send(delete);
    hack.outcome().ok();
}

#[test]
fn what_the_server_lacks_is_reported_in_one_line() {
    let server = Server::new();
    server.start("-window-id 0x7654321").outcome().complains(1, &["0x7654321", "xwininfo"]);
    assert!(server.start("-visual PseudoColor").warning().contains("TrueColor"));
    assert!(server.start("-visual 0x9999").warning().contains("0x9999"));
    server
        .start(&format!("-display {}.3", server.display))
        .outcome()
        .complains(1, &[".3", "maze record"]);
    Outcome::of(server.maze("-root").env("XSCREENSAVER_WINDOW", "wide"))
        .complains(1, &["XSCREENSAVER_WINDOW", "hex"]);
}

#[test]
fn load_shows_a_files_mazes_in_turn() {
    let (server, scratch) = (Server::new(), Scratch::new());
    let records = ["9x4", "5x6"].map(|size| scratch.run(&format!("generate -size {size}")).ok());
    let file = scratch.write("mazes", [&records[0], &b"&,!x\r\n"[..], &records[1]].concat());
    let routes = scratch.run("solve mazes").text();
    let mut hack = server.start(&format!(
        "-root -load {file} -count 3 -stats -pre-delay 0 -solve-delay 0 -post-delay 0"
    ));
    for (cols, route) in [9, 5, 9].into_iter().zip(routes.lines().cycle()) {
        let stats = hack.stats();
        assert_eq!([&stats["cols"], &stats["path"]], [cols, route.len() + 1]);
    }
    hack.outcome().complains(1, &["line 2, room 4"]);
    assert!(server.picture(server.root).has(GREEN));
}
