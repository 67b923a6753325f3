//! How much each format holds, and video that cannot be finished.

use std::process::Command;

use rustix::process::Signal;

use crate::support::*;

#[test]
fn a_file_that_mixes_records_and_json_reads_whole() {
    let scratch = Scratch::new();
    let [records, json] = ["-seed 1", "-seed 2 -format json"]
        .map(|options| scratch.run(&format!("generate -count 3 {options}")).ok());
    let routes = |parts: &[&[u8]]| Outcome::fed(&mut maze("solve -"), &parts.concat()).text();
    for [first, second] in [[&records[..], &json], [&json, &records]] {
        let apart = [first, second, first].map(|part| routes(&[part])).concat();
        assert_eq!(routes(&[first, second, first]), apart);
        assert_eq!(apart.lines().count(), 9);
    }
}

#[test]
fn each_format_refuses_what_it_could_not_hold_before_it_writes() {
    let scratch = Scratch::new();
    for (options, limit) in [
        ("-size 2049x2048 -format json", "4,194,304"),
        ("-size 4096x4096 -format tiles", "4095x4095"),
        ("-size 1048577x1 -format ascii", "1,048,576"),
        ("-size 2049x2048 -format pdf", "4,194,304"),
        ("-size 8000x8000 -format png", "160 million"),
    ] {
        scratch.run(&format!("generate -output big {options}")).complains(1, &[limit]);
    }
    let small = scratch.run("generate -size 2x1 -format json").text();
    let frame = small.replace(r#""width":2,"height":1"#, r#""width":8000,"height":8000"#);
    assert_ne!(frame, small);
    scratch.write("frame", frame);
    scratch.run("render frame -style glow -output big.pdf").complains(1, &["8000x8000"]);
    assert_eq!(scratch.files(), ["frame"]);
}

#[test]
fn json_is_written_in_far_less_memory_than_it_fills() {
    let scratch = Scratch::new();
    let script = "ulimit -d 40000; \"$0\" generate -size 900x900 -output big.json";
    Outcome::of(Command::new("sh").args(["-c", script, MAZE]).current_dir(scratch.root())).ok();
    assert!(scratch.read("big.json").len() > 70_000_000);
    assert!(scratch.run("check big.json").text().contains("900x900"));
}

#[test]
fn video_whose_end_cannot_be_written_replaces_nothing() {
    let scratch = Scratch::new();
    // As on a full disk, ffmpeg then complains and exits with 0.
    let script = "trap '' XFSZ; ulimit -f 8; \"$0\" record \"$1\" -seed 1 -duration 1s";
    for name in ["old.mp4", "old.webm"] {
        scratch.write(name, "precious");
        let mut shell = Command::new("sh");
        shell.args(["-c", script, MAZE, name]).current_dir(scratch.root());
        Outcome::of(&mut shell).complains(1, &["too large"]);
        assert_eq!(scratch.read(name), b"precious");
    }
    assert_eq!(scratch.files().len(), 2);
}

/// Replaces ffmpeg with a program that lists these encoders when asked, and otherwise runs
/// `script`.
fn with_ffmpeg(scratch: &Scratch, encoders: &str, script: &str) -> Command {
    let listing = format!("[ \"$2\" = -encoders ] && echo ' V..... {encoders} H.264' && exit");
    let script = scratch.write("script", format!("#!/bin/sh\n{listing}\n{script}\n"));
    tool("install", &[&script, &scratch.path("ffmpeg")]);
    let mut command = scratch.maze("record a.mp4 -geometry 64x48");
    command.env("PATH", format!("{}:/usr/bin:/bin", scratch.root().display()));
    command
}

#[test]
fn without_libx264_another_encoder_is_used_or_an_error_says_so() {
    let scratch = Scratch::new();
    let script = "echo \"$@\" > told; cat > /dev/null";
    Outcome::of(&mut with_ffmpeg(&scratch, "mpeg4", script)).complains(1, &["without libx264"]);
    Outcome::of(&mut with_ffmpeg(&scratch, "libopenh264", script)).ok();
    assert!(String::from_utf8(scratch.read("told")).unwrap().contains("-c:v libopenh264"));
}

#[test]
fn ffmpeg_ends_when_the_recording_is_stopped() {
    let scratch = Scratch::new();
    let script = "echo $$ > starting; mv starting pid; exec sleep 600";
    let mut recording = Process::start(&mut with_ffmpeg(&scratch, "libx264", script));
    let pid = wait_for("ffmpeg", || std::fs::read_to_string(scratch.path("pid")).ok());
    recording.signal(Signal::TERM);
    recording.exit();
    assert!(!std::fs::exists(format!("/proc/{}", pid.trim())).unwrap());
    assert_eq!(scratch.files(), ["ffmpeg", "pid", "script"]);
}

#[test]
fn records_of_every_small_size_read_back_once_the_size_is_given() {
    for (cols, rows) in (1..=4).flat_map(|cols| (1..=4).map(move |rows| (cols, rows))) {
        let made = format!("generate -seed 96 -count 300 -ends random -size {cols}x{rows}");
        let routes = |format: &str, size: &str| {
            let file = Outcome::of(&mut maze(&format!("{made} -format {format}"))).ok();
            Outcome::fed(&mut maze(&format!("solve - {size}")), &file).text()
        };
        assert_eq!(routes("mazer", &format!("-size {cols}x{rows}")), routes("json", ""), "{made}");
    }
}
