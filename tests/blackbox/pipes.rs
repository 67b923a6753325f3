//! Outputs that close, fill up or stall.

use std::fs::File;
use std::io::Read;
use std::process::Stdio;

use rustix::process::Signal;

use crate::support::*;

const FLAT_OUT: &str = "-geometry 60x60 -pre-delay 0 -solve-delay 0 -post-delay 0";

#[test]
fn a_closed_pipe_ends_an_append_and_a_live_show() {
    let server = Server::new();
    let live = format!("-stats {FLAT_OUT}");
    for arguments in ["generate -count 5000000 -append -output /dev/stdout", &live] {
        let (mut reader, writer) = std::io::pipe().unwrap();
        let mut process =
            Process::start_uncaptured(server.maze(arguments).stdout(writer).stderr(Stdio::piped()));
        reader.read_exact(&mut [0]).unwrap();
        drop(reader);
        process.outcome().ok();
    }
}

#[test]
fn a_failed_write_names_the_output_and_the_cause() {
    let (server, scratch) = (Server::new(), Scratch::new());
    std::os::unix::fs::symlink("/dev/full", scratch.path("full.png")).unwrap();
    let live = format!("-stats -count 1 {FLAT_OUT}");
    for (arguments, name) in [
        ("record a.png -stats", "standard output"),
        ("install -dry-run", "standard output"),
        (&live, "standard output"),
        ("record full.png -geometry 3000x2000 -grid-size 3", "full.png"),
    ] {
        let mut command = server.maze(arguments);
        command.current_dir(scratch.root()).stderr(Stdio::piped());
        let full = File::create("/dev/full").unwrap();
        let outcome = Process::start_uncaptured(command.stdout(full)).outcome();
        outcome.complains(1, &[name, "no space left", "make room"]);
    }
}

#[test]
fn a_stalled_reader_holds_up_neither_the_show_nor_its_input() {
    let server = Server::new();
    let (_reader, writer) = std::io::pipe().unwrap();
    let mut command = server.maze(&format!("-stats -no-logo -grid-size 20 {FLAT_OUT}"));
    let mut hack = Process::start_uncaptured(command.stdout(writer).stderr(Stdio::piped()));
    assert!(hack.warning().contains("nothing is reading"));
    server.click(server.window_of(&hack), 3);
    hack.outcome().ok();
}

#[test]
fn unique_appenders_at_once_write_no_duplicates() {
    let scratch = Scratch::new();
    let arguments = "generate -seed 1 -count 20000 -unique -append -output file";
    for mut appender in [(); 4].map(|()| Process::start(&mut scratch.maze(arguments))) {
        appender.outcome().ok();
    }
    let summary = scratch.run("check file").text();
    assert!(summary.contains("80000\n") && summary.contains("duplicates:  0\n"), "{summary}");
}

#[test]
fn no_signal_that_can_be_caught_leaves_a_temporary_file() {
    for signal in [Signal::QUIT, Signal::USR1, Signal::USR2, Signal::ALARM] {
        let scratch = Scratch::new();
        let mut writer =
            Process::start(&mut scratch.maze("generate -count 1000000000 -output out"));
        wait_until("the draft", || !scratch.files().is_empty());
        writer.signal(signal);
        assert!(!writer.exit().success());
        assert!(!scratch.files().iter().any(|file| file.starts_with(".maze")));
    }
}

#[test]
fn size_without_load_is_the_size_of_the_maze() {
    let stats = Scratch::new().run("record a.png -size 9x5 -geometry 200x150 -stats").text();
    assert!(stats.contains(r#""cols":9,"rows":5"#), "{stats}");
}
