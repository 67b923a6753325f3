//! `generate`, `check`, `solve` and `render`.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::*;

/// A 3x2 maze, which is solved by going east along the top and then down.
const SMALL: &str = "&.,!!!\r\n";

fn fed(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    Outcome::fed(&mut maze(arguments), input.as_ref())
}

fn report(scratch: &Scratch, file: &str) -> Value {
    serde_json::from_slice(&scratch.run(&format!("check -json {file}")).stdout).unwrap()
}

#[test]
fn a_record_is_51_printable_bytes() {
    let record = fed("generate", "").ok();
    assert!(
        record.len() == 51
            && record.ends_with(b"\r\n")
            && record[..49].iter().all(|byte| (b'!'..=b'/').contains(byte))
    );
}

#[test]
fn the_bytes_depend_neither_on_the_cores_nor_on_the_count() {
    let many = fed("generate -seed 5 -generator any -count 30000", "").ok();
    let first_core = std::fs::read_to_string("/proc/self/status").unwrap();
    let first_core = first_core
        .split("Cpus_allowed_list:\t")
        .nth(1)
        .unwrap()
        .split(['-', ',', '\n'])
        .next()
        .unwrap();
    assert!(
        tool(
            "taskset",
            &[
                "-c",
                first_core,
                MAZE,
                "generate",
                "-seed",
                "5",
                "-generator",
                "any",
                "-count",
                "30000"
            ]
        )
        .as_bytes()
            == many
    );
    for count in [1, 2, 5141] {
        assert!(
            fed(&format!("generate -seed 5 -generator any -count {count}"), "").ok()
                == many[..count * 51]
        );
    }
    fed("check -", many).ok();
}

#[test]
fn unique_repeats_nothing_and_says_when_the_mazes_run_out() {
    let scratch = Scratch::new();
    scratch.run("generate -size 2x2 -count 3 -unique -output few").ok();
    scratch
        .run("generate -size 2x2 -count 3 -unique -output few -append")
        .complains(1, &["no more", "after 1 of 3"]);
    assert_eq!(scratch.read("few").chunks(6).collect::<BTreeSet<_>>().len(), 4);
    assert_eq!(scratch.read("few").len(), 24);
    scratch
        .run("generate -size 3x3 -generator wilson -count 500 -unique")
        .complains(1, &["after 192 of 500"]);
    scratch.run("generate -size 9x1 -count 2 -unique").complains(1, &["after 1 of 2"]);
}

#[test]
fn check_reports_each_fault_and_prints_a_summary() {
    let scratch = Scratch::new();
    scratch.write("file", format!("{SMALL}&,#)\r\n&,!)\r\n&(! \r\n{SMALL}"));
    let outcome = scratch.run("check file");
    assert_eq!(outcome.code, Some(1));
    assert_eq!(
        outcome.text(),
        "line 2, room 4 (column 2, row 2): a loop runs through this room\n\
         line 3, room 3 (column 1, row 2): doors disagree between this room and the one to its \
         east\n\
         line 4, room 4 (column 2, row 2): this room is unreachable\n\
         mazes:       5\nfaulty:      3\nsize:        2x2 (2), 3x2 (2)\nduplicates:  1\n\
         dead ends:   40.0% of rooms\nsolutions:   2 to 3 moves, 2.7 on average\n\
         difficulty:  2 to 2 points, 2 on average, which is easy\n\
         routes:      67% reach, 0.0 decisions, 0 moves of false leads\n"
    );
    let report = report(&scratch, "file");
    assert_eq!([&report["count"], &report["faulty"], &report["duplicates"]], [5, 3, 1]);
    assert_eq!(report["faults"][1]["fault"], "doors-disagree");
    assert_eq!(report["sizes"][1], json!({ "cols": 3, "rows": 2, "count": 2 }));
}

#[test]
fn solve_runs_corner_to_corner_or_between_the_openings() {
    // The second maze is the first maze with openings north of its last column and west of its last
    // row.
    assert_eq!(fed("solve -", format!("{SMALL}&.-)!!\r\n&,#)\r\n")).ok(), b"EES\nWWS\nES\n");
    let outcome = fed("solve -", format!("My mazes\n{SMALL}&.,!x!\n{SMALL}"));
    assert_eq!((outcome.code, outcome.text()), (Some(1), "EES\nEES\n".into()));
    assert!(
        outcome.stderr.contains("line 1: skipped as a title")
            && outcome.stderr.contains("line 3, room 5")
    );
    assert_eq!(fed("solve -", format!("My mazes\n{SMALL}")).code, Some(0));
    fed("solve -", "\"(\"(").complains(1, &["ambiguous", "-size"]);
    fed("solve /no/such/file", "").complains(1, &["/no/such/file"]);
}

#[test]
fn render_draws_text_with_the_gates_open() {
    let text = |arguments: &str| {
        String::from_utf8(fed(arguments, format!("&,#)\r\n{SMALL}")).ok()).unwrap()
    };
    assert_eq!(
        text("render - -index 2"),
        "╶───────────┐\n            │\n╷   ╷   ╷   ╵\n│   │   │\n└───┴───┴───╴\n"
    );
    assert_eq!(
        text("render - -index 2 -format ascii -solution"),
        "+---+---+---+\n  *   *   * |\n+   +   +   +\n|   |   | *\n+---+---+---+\n"
    );
    assert_eq!(text("render -").split("\n\n").count(), 2);
    fed("render - -index 3", SMALL).complains(1, &["no record 3"]);
}

#[test]
fn render_draws_the_same_black_on_white_as_png_and_as_svg() {
    let scratch = Scratch::new();
    scratch.run("generate -size 90x70 -output maze").ok();
    for name in ["plain.png", "solved.png -solution", "solved.SVG -solution"] {
        scratch.run(&format!("render maze -output {name}")).ok();
    }
    assert_eq!(Picture::from_png(&scratch.read("plain.png")).colors(), [BLACK, WHITE].into());
    tool("rsvg-convert", &["-o", &scratch.path("drawn.png"), &scratch.path("solved.SVG")]);
    let solved = Picture::from_png(&scratch.read("solved.png"));
    assert_eq!((solved.colors().len(), Picture::from_png(&scratch.read("drawn.png"))), (3, solved));
}

#[test]
fn what_is_too_large_is_refused_and_spares_the_old_file() {
    let scratch = Scratch::new();
    scratch.write("old.png", "precious");
    scratch.run("generate -size 20000x2 -output long").ok();
    scratch.run("render long -output old.png").complains(1, &["20000x2", "-format text"]);
    assert_eq!((scratch.read("old.png"), scratch.files().len()), (b"precious".into(), 2));

    let outcome = fed("solve -", [&vec![b'*'; 68_000_000][..], b"\r\n", SMALL.as_bytes()].concat());
    outcome.complains(1, &["line 1", "67,108,864"]);
    assert_eq!(outcome.text(), "EES\n");
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let scratch = Scratch::new();
    scratch.run("generate -count 20000 -output file").ok();
    for arguments in ["generate -count 1000000000", "solve file", "render file", "record -"] {
        let mut child =
            scratch.maze(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{arguments}");
    }
}

#[test]
fn an_interruption_leaves_the_old_file_or_only_whole_records() {
    for signal in [Signal::INT, Signal::TERM] {
        let scratch = Scratch::new();
        scratch.write("old", SMALL);
        let [mut replacing, mut appending] = ["old", "new -append"].map(|output| {
            let files = scratch.files().len();
            let process = Process::start(
                &mut scratch.maze(&format!("generate -count 1000000000 -output {output}")),
            );
            wait_until("a file", || scratch.files().len() > files);
            process
        });
        wait_until("records", || std::fs::metadata(scratch.path("new")).unwrap().len() > 0);
        for process in [&mut replacing, &mut appending] {
            process.signal(signal);
            assert_eq!(process.exit().signal(), Some(signal.as_raw()));
        }
        assert_eq!(
            (scratch.files(), scratch.read("old")),
            (vec!["new".into(), "old".into()], SMALL.into())
        );
        assert_eq!(scratch.read("new").len() % 51, 0);
    }
}

#[test]
fn a_full_disk_leaves_the_old_file_or_only_whole_records() {
    let scratch = Scratch::new();
    // A limit on file size fails a write part-way, as a full disk does.
    let limited = |arguments: &str| {
        let line = format!("ulimit -f 1000; exec \"$0\" {arguments}");
        Outcome::of(Command::new("sh").args(["-c", &line, MAZE]).current_dir(scratch.root()))
            .complains(1, &["make room"]);
    };
    scratch.write("old", SMALL);
    scratch.write("old.y4m", SMALL);
    limited("generate -count 100000 -output old");
    limited("record old.y4m");
    limited("generate -count 100000 -output new -append");
    assert_eq!([scratch.read("old"), scratch.read("old.y4m")], [SMALL.as_bytes(); 2]);
    assert!(
        scratch.files().len() == 3
            && scratch.read("new").len().is_multiple_of(51)
            && !scratch.read("new").is_empty()
    );
}

#[test]
fn appending_joins_no_records_whatever_the_file_ends_in() {
    let scratch = Scratch::new();
    let utf16: Vec<_> = "\u{feff}&.,!!!".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for start in [&b"&.,!!!"[..], b"&.,!!!\r", b"&.,!!!\r\n\x1a", &utf16] {
        scratch.write("file", start);
        scratch.run("generate -count 2 -output file -append").ok();
        assert_eq!(
            [&report(&scratch, "file")["count"], &report(&scratch, "file")["faulty"]],
            [3, 0]
        );
        assert!(scratch.read("file").starts_with(start));
    }
}

#[test]
fn two_appenders_do_not_interleave_within_a_record() {
    let scratch = Scratch::new();
    let appenders = ["7x7", "12x5"].map(|size| {
        Process::start(
            &mut scratch.maze(&format!("generate -size {size} -count 40000 -output file -append")),
        )
    });
    appenders.into_iter().for_each(|mut appender| drop(appender.outcome().ok()));
    let report = report(&scratch, "file");
    assert_eq!([&report["count"], &report["faulty"]], [80_000, 0]);
}

#[test]
fn output_through_a_link_keeps_the_link_and_the_permissions() {
    let scratch = Scratch::new();
    std::fs::File::create(scratch.path("real")).unwrap().write_all(b"old").unwrap();
    tool("chmod", &["640", &scratch.path("real")]);
    std::os::unix::fs::symlink("real", scratch.path("link")).unwrap();
    scratch.run("generate -output link").ok();
    assert_eq!(tool("stat", &["-c", "%a %s", &scratch.path("real")]), "640 51\n");
    assert!(std::path::Path::new(&scratch.path("link")).is_symlink());
}

#[test]
fn long_work_shows_a_bar_on_a_terminal() {
    let scratch = Scratch::new();
    for arguments in ["generate -count 1000000000 -output /dev/null", "record out.gif -count 200"] {
        let mut terminal = Command::new("script");
        terminal
            .args(["-qfec", &format!("exec '{MAZE}' {arguments}"), "screen"])
            .env("TERM", "xterm")
            .current_dir(scratch.root());
        scratch.write("screen", "");
        let _running = Process::start(&mut terminal);
        wait_until("a bar", || String::from_utf8_lossy(&scratch.read("screen")).contains(" left"));
    }
}
