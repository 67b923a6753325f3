//! Reading and writing mazes in every format.

use serde_json::{Value, json};

use crate::support::*;

fn answers(arguments: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    let text =
        Outcome::fed(&mut maze(&format!("solve - -json {arguments}")), input.as_ref()).text();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn every_text_kind_converts_back_to_the_same_records() {
    let scratch = Scratch::new();
    for options in ["-size 9x6 -count 3", "-size 1x1", "-size 6x1", "-size 8x8 -braid 50 -ends far"]
    {
        let records = scratch.run(&format!("generate -seed 1 {options}")).ok();
        for format in ["mazer", "json", "text", "ascii", "tiles"] {
            let file = scratch.run(&format!("generate -seed 1 {options} -format {format}")).ok();
            let converted = Outcome::fed(&mut maze("render - -format mazer"), &file).ok();
            assert_eq!(converted, records, "{options} as {format}");
        }
    }
}

#[test]
fn json_of_any_shape_is_drawn_again_exactly() {
    let scratch = Scratch::new();
    for shape in [
        "hex",
        "polar",
        "organic",
        "weave",
        "square -mask heart",
        "flow",
        "flow -mask heart",
        "flow -text Hi -size 30x20",
        "sunflower",
    ] {
        let options = format!("-seed 1 -size 14x12 -shape {shape}");
        let drawing = "-grid-size 20 -style glow -theme neon -solution -format png";
        scratch.run(&format!("generate {options} -output maze.json")).ok();
        let direct = scratch.run(&format!("generate {options} {drawing}")).ok();
        assert!(scratch.run(&format!("render maze.json {drawing}")).ok() == direct, "{shape}");
        scratch.run("record still.png -load maze.json -solver any -count 5 -geometry 200x150").ok();
    }
}

#[test]
fn a_png_is_read_in_tiles_of_any_size() {
    let scratch = Scratch::new();
    scratch.write("maze.pbm", "P1 5 5 10111 10001 11101 10001 10111");
    for (scale, margin) in [("100%", "0"), ("700%", "3")] {
        let (from, to) = (scratch.path("maze.pbm"), scratch.path("maze.png"));
        tool("convert", &[&from, "-scale", scale, "-bordercolor", "white", "-border", margin, &to]);
        assert_eq!(scratch.run("solve maze.png").ok(), b"SEESSWWS\n");
    }
}

#[test]
fn solve_gives_a_line_of_json_for_every_maze() {
    assert_eq!(
        answers("", "&.,!!!\n&.,!x!\n"),
        [
            json!({"index": 1, "moves": 3, "route": "EES", "cells": [0, 1, 2, 5], "fault": null}),
            json!({"index": 2, "moves": null, "route": null, "cells": null, "fault": "not-a-room"}),
        ]
    );
    assert_eq!(answers("", "#####\n#S#G#\n#####")[0]["fault"], "no-route");
    assert_eq!(answers("-start 3,1 -goal 2,1", "%%%%%\n%P .%\n%%%%%")[0]["route"], "W");
    assert_eq!(answers("-start d -goal k", "#####\n#k d#\n#S#E#\n#####")[0]["route"], "WW");
    assert_eq!(answers("-wall-tile 0 -start 0,0 -goal 2,0", "1 0 1\n1 0 1\n1 1 1")[0]["moves"], 6);
    assert_eq!(
        answers("-start 0,0 -goal 2,0", "1.0,0.0,1.0\n1.0,0.0,1.0\n1.0,1.0,1.0")[0]["moves"],
        6
    );
    let hex = &answers("", Outcome::of(&mut maze("generate -shape hex -format json")).ok())[0];
    assert!(hex["route"].is_null() && hex["moves"].as_u64() > Some(3));
}

#[test]
fn unreadable_files_and_unsuitable_formats_are_reported() {
    let marked = "+-+-+\n|S G|\n+-+-+";
    for (arguments, input, status, words) in [
        ("solve -", "Dear Ariadne,\nthank you.", 1, ["ordinary text", "tiles"]),
        ("check -", "%PDF-1.7", 1, ["a PDF", "JSON"]),
        ("solve -", "+-+\n| |\n+-+", 1, ["-start", "-goal"]),
        ("render -", "+-+\n| |\n+-+", 1, ["-start", "-goal"]),
        ("solve -", "Notes\n-----\nBuy thread.\nFeed the bull.", 1, ["ordinary text", "tiles"]),
        ("solve -", "..x..\n.y.x.\n..y..\n.x.y.", 1, ["grid", "-wall-tile"]),
        ("solve - -start q", marked, 1, ["'q'", "-start"]),
        ("solve - -wall-tile X", "####\n#SG#\n####", 1, ["'X'", "-wall-tile"]),
        ("solve - -goal 9,9", marked, 1, ["-goal 9,9", "2x1"]),
        ("solve - -from png", marked, 1, ["is not a PNG", "name one"]),
        ("render - -format mazer", marked, 2, ["ends", "-format json"]),
        ("render - -title Ariadne", marked, 2, ["-title", "pdf"]),
        ("generate -count 2 -format svg", "", 2, ["one maze", ".pdf"]),
        ("generate -shape weave -format tiles", "", 2, ["cross", "json"]),
    ] {
        Outcome::fed(&mut maze(arguments), input.as_bytes()).complains(status, &words);
    }
    let ragged = format!("#{}#\n{}", " ".repeat(9000), "# #\n".repeat(9000));
    Outcome::fed(&mut maze("solve -"), ragged.as_bytes()).complains(1, &["67,108,864"]);
}

#[test]
fn a_door_to_a_cell_that_does_not_exist_is_reported() {
    let json = Outcome::of(&mut maze("generate -size 2x1 -format json")).text();
    let damaged = json.replace(r#""doors":[1]"#, r#""doors":[99]"#);
    Outcome::fed(&mut maze("solve -"), damaged.as_bytes()).complains(1, &["door to 99"]);
}

#[test]
fn a_book_is_a_valid_pdf_and_its_title_is_escaped() {
    let (scratch, title) = (Scratch::new(), "Grüße) Tj \\ <b> (100%");
    let options =
        "generate -shape any -count 12 -per-page 4 -paper letter -solution -output book.pdf";
    Outcome::of(scratch.maze(options).args(["-title", title])).ok();
    let book = scratch.path("book.pdf");
    tool("qpdf", &["--check", &book]);
    let info = tool("pdfinfo", &[&book]).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(info.contains("Pages: 4") && info.contains("letter") && info.contains(title), "{info}");
    let text = tool("pdftotext", &["-layout", &book, "-"]);
    assert_eq!([title, "Solutions", "12"].map(|it| text.matches(it).count()), [3, 1, 2]);
    assert_eq!(tool("pdfimages", &["-list", &book]).lines().count(), 2);
    tool("pdftoppm", &["-png", "-singlefile", &book, &scratch.path("page")]);
    let page = Picture::from_png(&scratch.read("page.png"));
    assert!(page.count(BLACK) > 30_000 && page.colors().iter().all(|it| *it == [it[0]; 3]));
}

/// The file holds a maze of each shape, as version 1 wrote it. It is never written again.
#[test]
fn json_of_version_1_still_opens() {
    let solved = answers("", include_str!("json-version-1.jsonl"));
    assert_eq!(
        Vec::from_iter(solved.iter().map(|answer| &answer["moves"])),
        [13, 10, 9, 4, 17, 15]
    );
}
