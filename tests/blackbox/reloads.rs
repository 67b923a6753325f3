//! Reloads that are slow, blocked, broken or many.

use std::fs::OpenOptions;

use rustix::process::Signal;
use xkeysym::Keysym;

use crate::support::*;

const FILE: &str = ".config/maze/config.toml";

fn start(server: &Server, home: &Scratch, arguments: &str) -> Process {
    Process::start(server.maze(arguments).env("HOME", home.root()).current_dir(home.root()))
}

/// A named pipe with no writer blocks its reader, as a dead network mount does.
fn blocking_file(home: &Scratch, name: &str) -> String {
    let path = home.write(name, "");
    std::fs::remove_file(&path).unwrap();
    tool("mkfifo", &[&path]);
    path
}

/// Returns once the program has opened the pipe. The program then blocks for as long as the
/// returned file stays open.
fn wait_for_reader(path: &str) -> std::fs::File {
    OpenOptions::new().write(true).open(path).unwrap()
}

#[track_caller]
fn wait_for_floor(server: &Server, floor: Color) {
    wait_until("the floor", || server.picture(server.root).count(floor) > 100_000);
}

#[test]
fn a_saver_answers_a_key_while_a_reload_blocks() {
    let (server, home) = (Server::new(), Scratch::new());
    let photo = blocking_file(&home, "photo.jpg");
    home.write(FILE, "background = 'blue'");
    let mut saver = start(&server, &home, "-saver");
    wait_for_floor(&server, BLUE);
    home.write(FILE, format!("picture = {photo:?}"));
    let _writer = wait_for_reader(&photo);
    wait_until("the saver to exit", || {
        server.press(server.root, &[Keysym::a]);
        !saver.is_running()
    });
}

#[test]
fn a_window_answers_a_key_while_a_file_blocks_at_the_start() {
    let server = Server::new();
    for (name, options) in [
        ("a.jpg", "-picture a.jpg"),
        ("a.conf", "-theme a.conf"),
        (FILE, ""),
        ("a", "play -load a"),
    ] {
        let home = Scratch::new();
        blocking_file(&home, name);
        let mut hack = start(&server, &home, options);
        server.press(server.window_of(&hack), &[Keysym::q]);
        hack.outcome().ok();
    }
}

#[test]
fn a_slow_file_gives_the_same_show_in_the_window_that_waited_for_it() {
    let (server, home) = (Server::new(), Scratch::new());
    let theme = blocking_file(&home, "slow.conf");
    let options = "-seed 5 -geometry 320x240";
    let hack = start(&server, &home, &format!("{options} -theme slow.conf {SOLVE_AND_STAY}"));
    let window = server.window_of(&hack);
    std::fs::write(theme, "background #0000ff").unwrap();
    assert_eq!(hack.stats()["index"], 0);
    let same = home.write("same.conf", "background #0000ff");
    server.wait_for_picture(window, &Picture::recorded(&format!("{options} -theme {same}")));
}

#[test]
fn a_newer_reload_overtakes_one_that_blocks() {
    let (server, home) = (Server::new(), Scratch::new());
    let photo = blocking_file(&home, "photo.jpg");
    home.write(FILE, "background = 'blue'");
    let hack = start(&server, &home, &format!("-desktop -grid-size 30 {DRAW_AND_STAY}"));
    wait_for_floor(&server, BLUE);
    home.write(FILE, format!("picture = {photo:?}"));
    let _writer = wait_for_reader(&photo);
    home.write(FILE, "background = 'red'");
    wait_for_floor(&server, RED);
    assert_eq!(hack.warnings(), [""; 0]);
}

#[test]
fn many_hangups_take_no_more_than_twice_the_memory_of_one() {
    let (server, home) = (Server::new(), Scratch::new());
    let photo = home.write("photos/a.jpg", "");
    tool("convert", &["-size", "4000x3000", "gradient:red-blue", &photo]);
    for picture in ["photos", "photos/a.jpg"] {
        let hack = start(&server, &home, &format!("-desktop -picture {picture} {SOLVE_AND_STAY}"));
        hack.stats();
        hack.wait_until_idle();
        let number = |field| hack.status(field).parse::<u64>().unwrap();
        let (usual_peak, usual_threads) = (number("VmHWM"), number("Threads"));
        let mut most_threads = 0;
        for _ in 0..40 {
            let wakes = number("voluntary_ctxt_switches");
            hack.signal(Signal::HUP);
            wait_until("the signal to arrive", || number("voluntary_ctxt_switches") > wakes);
            most_threads = most_threads.max(number("Threads"));
        }
        hack.wait_until_idle();
        assert!(number("VmHWM") <= 2 * usual_peak, "{} kB after {usual_peak} kB", number("VmHWM"));
        assert!(most_threads < usual_threads + 20, "{most_threads} threads");
    }
}

#[test]
fn a_hangup_that_closely_follows_a_reload_is_not_lost() {
    let (server, home) = (Server::new(), Scratch::new());
    let hack = start(&server, &home, &format!("-desktop -grid-size 30 {DRAW_AND_STAY}"));
    wait_for_floor(&server, BLACK);
    hack.wait_until_idle();
    for (name, floor) in [("red", RED), ("blue", BLUE)].repeat(3) {
        let resources = home.write("resources", format!("maze.background: {name}\n"));
        hack.signal(Signal::HUP);
        tool("xrdb", &["-nocpp", "-display", &server.display, &resources]);
        hack.signal(Signal::HUP);
        wait_for_floor(&server, floor);
    }
}

#[test]
fn a_broken_save_leaves_the_show_as_it_is() {
    let (server, home) = (Server::new(), Scratch::new());
    home.write(".config/maze/dark.conf", "background #0000ff");
    home.write(FILE, "theme = 'dark.conf'");
    let hack = start(&server, &home, &format!("-desktop -grid-size 30 {DRAW_AND_STAY}"));
    wait_for_floor(&server, BLUE);
    for (name, text, words) in [
        (FILE, "theme = 'dark.conf", "line 1"),
        (FILE, "theme = 'drak'", "drak"),
        (FILE, "theme = 'gone.conf'", "gone.conf"),
        (".config/maze/gone.conf", "background #0000zz", "#0000zz"),
    ] {
        home.write(name, text);
        let warning = hack.warning();
        assert!(warning.contains(words), "{warning}");
        hack.wait_until_idle();
        assert!(server.picture(server.root).count(BLUE) > 100_000, "{text}");
    }
}

#[test]
fn a_text_that_does_not_fit_is_reported_at_a_reload() {
    let (server, home) = (Server::new(), Scratch::new());
    home.write(FILE, "background = 'blue'\ngrid-size = 60");
    let show = start(&server, &home, "-root");
    wait_for_floor(&server, BLUE);
    home.write(
        FILE,
        "background = 'red'\ngrid-size = 60\ntext = 'far too many words for such cells'",
    );
    wait_for_floor(&server, RED);
    assert!(show.warning().contains("too fine"));
}

#[test]
fn a_new_file_that_matches_kittys_globinclude_is_noticed() {
    let (server, home) = (Server::new(), Scratch::new());
    home.write(".config/kitty/kitty.conf", "background #0000ff\nglobinclude themes/*/*.conf\n");
    home.write(".config/kitty/themes/dark/notes.txt", "");
    let _show =
        start(&server, &home, &format!("-root -theme .config/kitty/kitty.conf {DRAW_AND_STAY}"));
    wait_for_floor(&server, BLUE);
    home.write(".config/kitty/themes/dark/red.conf", "background #ff0000\n");
    wait_for_floor(&server, RED);
}
