//! The settings file, and a running show that follows it.

use std::fs;
use std::os::unix::fs::symlink;

use rustix::process::Signal;

use crate::support::*;

const FILE: &str = ".config/maze/config.toml";
const VERSION_1: &str = include_str!("settings-version-1.toml");

fn home_with(settings: &str) -> Scratch {
    let home = Scratch::new();
    home.write(FILE, settings);
    home
}

fn start(server: &Server, home: &Scratch, arguments: &str) -> Process {
    Process::start(server.maze(arguments).env("HOME", home.root()))
}

#[track_caller]
fn wait_for_floor(server: &Server, floor: Color) {
    wait_until("the floor", || server.picture(server.root).count(floor) > 100_000);
}

#[test]
fn the_first_version_of_the_file_gives_what_its_options_give() {
    let server = Server::new();
    let home = home_with(VERSION_1);
    let same = "-seed 7 -shape hex -theme nord,gruvbox -grid-size 24 -no-logo -braid 10";
    let shows = [
        ("-window", "-style glow -geometry 320x240"),
        ("-desktop", "-style ribbon -geometry 800x600"),
        ("-root", "-style glow -generator 1 -geometry 800x600"),
    ];
    for (show, options) in shows {
        let hack = start(&server, &home, show);
        hack.stats();
        let window = if show == "-window" { server.window_of(&hack) } else { server.root };
        server.wait_for_picture(window, &Picture::recorded(&format!("{same} {options}")));
        assert_eq!(hack.warnings(), [""; 0]);
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_applies() {
    let server = Server::new();
    let lines = "them = 'nord'\nstyle = glow\nbraid = 300\nbackground = 'blue'\nsolve-time = 20\n\
                 display = ':9'\n[play]\ntour = true\n[rot]\nbackground = 'red'";
    let home = home_with(lines);
    start(&server, &home, "-root -no-config -duration 1ms").outcome().ok();
    let hack = start(&server, &home, &format!("-root {DRAW_AND_STAY}"));
    for (line, words) in [
        (1, "did you mean theme?"),
        (2, "style = \"glow\""),
        (3, "from 0 to 100"),
        (5, "as in 20s"),
        (6, "on the command line"),
        (8, "in this section"),
        (9, "did you mean [root]?"),
    ] {
        let warning = hack.warning();
        assert!(
            warning.contains(&format!("config.toml, line {line}: ")) && warning.contains(words),
            "{warning}"
        );
    }
    wait_for_floor(&server, BLUE);
}

#[test]
fn an_unusable_setting_in_the_file_does_not_stop_the_show() {
    let server = Server::new();
    for (settings, show) in
        [("grid-size = 500", "-root -text hello"), ("monitor = 'none'", "-fullscreen")]
    {
        let outcome =
            start(&server, &home_with(settings), &format!("{show} -duration 50ms")).outcome();
        outcome.complains(0, &["is ignored"]);
    }
    let home = home_with("background = 'red'");
    let game = start(&server, &home, "play -no-save");
    wait_for_floor(&server, RED);
    home.write(FILE, "background = 'blue'\nsize = '900x900'");
    assert!(game.warning().contains("earlier"));
    wait_for_floor(&server, RED);
}

#[test]
fn file_commands_read_only_a_file_that_they_are_given() {
    let home = home_with("size = '3x2'\ntheme = 'neon'\nappend = false\nfog = true");
    let run = |arguments: &str| Outcome::of(home.maze(arguments).env("HOME", home.root()));
    assert_eq!(run("generate -seed 1").ok(), run("generate -seed 1 -size 7x7").ok());
    let named = format!("generate -seed 1 -config {FILE}");
    assert_eq!(run(&named).ok(), run("generate -seed 1 -size 3x2").ok());
    let themed = run("generate -seed 1 -size 3x2 -theme neon -format png").ok();
    assert_eq!(run(&format!("{named} -format png")).ok(), themed);
    run("record a.png -seed 1 -geometry 99x99").ok();
    assert!(Picture::from_png(&home.read("a.png")).has(GREEN));
    run("generate -config none.toml").complains(1, &["none.toml", "describe config"]);
}

#[test]
fn a_running_show_follows_the_file_however_it_is_replaced() {
    let server = Server::new();
    let home = Scratch::new();
    let hack = start(&server, &home, &format!("-desktop -grid-size 30 {DRAW_AND_STAY}"));
    wait_until("the maze", || server.picture(server.root).has(WHITE));
    let floor = |name: &str| format!("background = '{name}'");
    home.write(FILE, floor("blue"));
    wait_for_floor(&server, BLUE);
    home.write(FILE, floor("red"));
    wait_for_floor(&server, RED);
    fs::rename(home.write("draft", floor("blue")), home.path(FILE)).unwrap();
    wait_for_floor(&server, BLUE);

    // Like a dotfile manager, this makes the directory a symlink to a second symlink, and replaces
    // the second.
    let relink = |target: &str, link: &str| {
        symlink(home.path(target), home.path("new")).unwrap();
        fs::rename(home.path("new"), home.path(link)).unwrap();
    };
    home.write("one/config.toml", floor("red"));
    home.write("two/config.toml", floor("blue"));
    relink("one", "current");
    fs::remove_dir_all(home.path(".config/maze")).unwrap();
    relink("current", ".config/maze");
    wait_for_floor(&server, RED);
    relink("two", "current");
    wait_for_floor(&server, BLUE);

    home.write("two/colors", "background #ff0000");
    home.write("two/kitty.conf", "include colors");
    home.write("two/config.toml", "theme = 'kitty.conf'");
    wait_for_floor(&server, RED);
    home.write("two/colors", "background #0000ff");
    wait_for_floor(&server, BLUE);

    home.write("two/config.toml", "background = 'red'\ngeometry = '400x600+400+0'");
    wait_until("a new window", || {
        let screen = server.picture(server.root);
        screen.crop(400, 0, 400, 600).has(RED) && screen.crop(0, 0, 400, 600).colors().len() == 1
    });
    hack.wait_until_idle();
    assert_eq!(hack.warnings(), [""; 0]);
}

#[test]
fn a_hangup_reloads_a_wallpaper_and_a_failure_leaves_it_as_it_was() {
    let server = Server::new();
    let home = Scratch::new();
    let theme = home.write("theme", "*.background: red");
    let mut hack = start(&server, &home, &format!("-desktop -theme {theme} {DRAW_AND_STAY}"));
    wait_for_floor(&server, RED);
    fs::remove_file(&theme).unwrap();
    assert!(hack.warning().contains("earlier"));
    home.write("theme", "*.background: blue");
    wait_for_floor(&server, BLUE);
    let resources = home.write("resources", "maze.background: red\n");
    tool("xrdb", &["-nocpp", "-display", &server.display, &resources]);
    hack.signal(Signal::HUP);
    wait_for_floor(&server, RED);
    assert!(hack.is_running());
}

#[test]
fn a_game_takes_new_colours_and_keeps_its_maze() {
    let server = Server::new();
    let home = home_with("[play]\nbackground = 'red'");
    let game = start(&server, &home, "play -no-save -build-time 0");
    let window = server.window_of(&game);
    game.wait_until_idle();
    let before = server.picture(window).mask(RED);
    home.write(FILE, "[play]\nbackground = 'blue'");
    wait_until("the same maze in blue", || server.picture(window).mask(BLUE) == before);
}

#[test]
fn a_signal_pauses_and_resumes_any_show() {
    let server = Server::new();
    server.split_in_two();
    for show in [&format!("-root {SOLVE_SLOWLY}"), "-desktop -tour", "play -levels -no-save"] {
        let hack = server.start(show);
        server.wait_for_change(server.root);
        hack.signal(Signal::USR2);
        hack.wait_until_idle();
        let paused = server.picture(server.root);
        hack.signal(Signal::USR2);
        wait_until(show, || server.picture(server.root) != paused);
        server.wait_for_change(server.root);
    }
}

#[test]
fn a_small_time_without_a_unit_is_refused_with_the_fix() {
    let scratch = Scratch::new();
    let record =
        |option, time| scratch.run(&format!("record a.png -geometry 64x48 {option} {time}"));
    for option in ["-solve-time", "-build-time", "-duration"] {
        record(option, "1").complains(2, &[option, "1s"]);
        record(option, "999").complains(2, &[option, "999s"]);
        for time in ["0", "1000", "999us"] {
            record(option, time).ok();
        }
    }
    for option in ["-pre-delay", "-solve-delay", "-post-delay"] {
        record(option, "30").ok();
    }
}
