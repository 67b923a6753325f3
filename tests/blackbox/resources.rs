//! X resources, layer by layer.

use std::process::Command;

use x11rb::protocol::xproto::{AtomEnum, PropMode};
use x11rb::wrapper::ConnectionExt;

use crate::support::*;

fn set(server: &Server, property: &str, text: &str) {
    server
        .conn
        .change_property8(
            PropMode::REPLACE,
            server.root,
            server.atom(property),
            AtomEnum::STRING,
            text.as_bytes(),
        )
        .unwrap()
        .check()
        .unwrap();
}

/// The picture of a solved maze, and what was written to stderr.
fn show(server: &Server, command: &mut Command) -> (Picture, String) {
    let finish = "-root -seed 1 -count 1 -pre-delay 0 -solve-delay 0 -post-delay 0";
    let outcome = Outcome::of(command.args(finish.split(' ')));
    assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
    (server.picture(server.root), outcome.stderr)
}

#[test]
fn each_layer_overrides_the_layers_below_it() {
    let (server, home) = (Server::new(), Scratch::new());
    let path = Picture::recorded("-seed 1 -geometry 800x600").mask(GREEN);
    let assert_path_is = |level: u8, arguments: &str, environment: &str| {
        let (picture, stderr) = show(
            &server,
            server.maze(arguments).env("HOME", home.root()).env("XENVIRONMENT", environment),
        );
        assert!(picture.mask([level; 3]) == path && stderr.is_empty(), "layer {level}: {stderr}");
    };
    home.write(".Xdefaults", "maze.liveColor: #010101\n");
    assert_path_is(1, "", "");
    home.write("included", "maze.liveColor: #020202  \n");
    home.write(".Xresources", "\u{feff}#include \"included\"\r\n");
    assert_path_is(2, "", "");
    set(&server, "RESOURCE_MANAGER", "maze.liveColor: #030303");
    assert_path_is(3, "", "");
    set(&server, "SCREEN_RESOURCES", "Maze*liveColor: #040404");
    assert_path_is(4, "", "");
    let file = home.write("environment", "*liveColor: #050505\r\n");
    assert_path_is(5, "", &file);
    assert_path_is(6, "-xrm maze.liveColor:#060606", &file);
    assert_path_is(7, "-live-color #070707 -xrm maze.liveColor:#060606", &file);
    assert_path_is(8, "-name demo -xrm demo.liveColor:#080808", &file);
}

#[test]
fn a_terminal_theme_does_not_recolour_the_maze() {
    let server = Server::new();
    set(
        &server,
        "RESOURCE_MANAGER",
        "*background: red\n*.foreground: blue\nXTerm*background: red\n",
    );
    assert_eq!(
        show(&server, &mut server.maze("")).0,
        Picture::recorded("-seed 1 -geometry 800x600")
    );
    set(
        &server,
        "RESOURCE_MANAGER",
        "*background: red\nmaze.background: blue\nMaze*foreground: red\n",
    );
    assert_eq!(
        show(&server, &mut server.maze("")).0,
        Picture::recorded("-seed 1 -geometry 800x600 -bg blue -fg red")
    );
}

#[test]
fn a_bad_resource_only_warns() {
    let server = Server::new();
    set(
        &server,
        "RESOURCE_MANAGER",
        "maze.gridSize: huge\nmaze.deadColor: reddish\nmaze.logo: /no/such.png\n",
    );
    let (picture, stderr) = show(&server, server.maze("").env("XENVIRONMENT", "/no/such/file"));
    assert_eq!(picture, Picture::recorded("-seed 1 -geometry 800x600"));
    assert_eq!(stderr.lines().count(), 4);
    assert!(
        ["maze.gridSize", "reddish", "/no/such.png", "/no/such/file"]
            .iter()
            .all(|word| stderr.contains(word)),
        "{stderr}"
    );

    set(&server, "RESOURCE_MANAGER", "maze.visualID: GrayScale");
    assert!(server.start_window("").0.warning().contains("GrayScale"));
}

#[test]
fn a_hidpi_desktop_gets_larger_cells() {
    let server = Server::new();
    set(&server, "RESOURCE_MANAGER", "Xft.dpi: 192");
    let hack =
        server.start("-root -seed 1 -count 60 -stats -pre-delay 0 -solve-delay 0 -post-delay 0");
    let cells = Vec::from_iter((0..60).map(|_| hack.stats()["cell"].as_u64().unwrap()));
    assert!(
        cells.iter().all(|&cell| cell >= 14) && cells.iter().any(|&cell| cell > 36),
        "{cells:?}"
    );
}

#[test]
fn conditions_are_evaluated_as_by_xrdb_or_give_a_warning() {
    let (server, home) = (Server::new(), Scratch::new());
    let file = |test: &str| {
        let branches = "maze.liveColor: red\n#else\nmaze.liveColor: blue\n#endif\n";
        home.write("file", format!("#define A\n#define B\n#define THEME 2\n{test}\n{branches}"))
    };
    for test in [
        "#if defined(A) && defined(B)",
        "#if defined(A) && defined(C)",
        "#if defined(C) || THEME > 1",
        "#if THEME == 2",
        "#if THEME == 3",
        "#ifdef COLOR",
    ] {
        let path = file(test);
        let by_xrdb = tool("xrdb", &["-display", &server.display, "-n", &path]);
        let (picture, stderr) = show(&server, server.maze("-theme neon").env("XENVIRONMENT", path));
        assert_eq!((picture.has(RED), stderr.as_str()), (by_xrdb.contains("red"), ""), "{test}");
    }
    let (_, stderr) = show(&server, server.maze("").env("XENVIRONMENT", file("#if WIDTH > 640")));
    assert!(stderr.contains("WIDTH > 640") && stderr.contains("xrdb"), "{stderr}");
}
