//! The tour, the clock, races, exact timing and video.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use crate::support::*;

const SMALL: &str = "-seed 1 -geometry 121x91 -frame-rate 10";

fn stats(arguments: &str) -> Vec<Value> {
    let text = Scratch::new().run(&format!("record a.png -stats {arguments}")).text();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

fn frames(options: &str) -> Vec<Vec<u8>> {
    let film = Outcome::of(&mut maze(&format!("record - {SMALL} {options}"))).ok();
    let header = film.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    film[header..].chunks(6 + 3 * 121 * 91).map(Vec::from).collect()
}

#[test]
fn a_duration_gives_exactly_that_many_frames_unless_the_count_comes_first() {
    assert_eq!(frames("-duration 25.3s").len(), 253);
    assert_eq!(frames("-duration 1s -pre-delay 0 -solve-delay 0 -post-delay 0").len(), 10);
    assert_eq!(frames("-duration 1m -count 1 -solve-time 1s").len(), 70);
    Server::new().start("-duration 300ms").outcome().ok();
}

#[test]
fn a_loop_wipes_back_to_its_first_frame() {
    for options in ["-count 2 -theme neon,paper", "-tour -duration 9s -erase-seconds 1"] {
        let (looped, plain) = (frames(&format!("-loop {options}")), frames(options));
        let last = plain.len() - 1;
        assert!(
            looped.len() == plain.len() && looped[0] == looped[last] && plain[0] != plain[last]
        );
        assert!(looped[last - 4] != looped[0] && looped[last - 4] != plain[last - 4]);
        assert!(looped[..last - 10] == plain[..last - 10]);
    }
}

#[test]
fn the_tour_has_many_sizes_and_keeps_the_logo_for_discs() {
    let mazes = stats("-tour -style glow,ribbon,relief -seed 1 -count 30 -geometry 1000x720");
    assert!(mazes.iter().any(|maze| maze["shape"] == "polar"));
    assert!(mazes.iter().all(|maze| maze["logo"].is_null() || maze["shape"] == "polar"));
    let cells = BTreeSet::from_iter(mazes.iter().flat_map(|maze| maze["cell"].as_u64()));
    assert!(cells.last().copied() >= cells.first().map(|smallest| 4 * smallest), "{cells:?}");
    let narrowed = stats("-tour -shape hex -solver dead-end-filler -count 3 -geometry 160x120");
    assert!(narrowed.iter().all(|it| it["shape"] == "hex" && it["solver"] == "dead-end-filler"));
}

#[test]
fn two_monitors_tour_in_the_same_colours() {
    let server = Server::new();
    server.split_in_two();
    let hack =
        server.start("-root -tour -seed 1 -stats -build-time 0 -solve-time 100ms -post-delay 10m");
    let [one, other] = [hack.stats(), hack.stats()];
    assert_ne!(one["seed"], other["seed"]);
    let screen = server.picture(server.root);
    let [left, right] = [0, 400].map(|x| screen.crop(x, 0, 400, 600));
    assert!(left != right && left.at(0, 0) != BLACK);
    assert!(left.crop(0, 0, 1, 1).mean_error(&right.crop(0, 0, 1, 1)) < 2.0);
}

#[test]
fn letters_are_joined_faintly_and_a_small_heart_has_a_notch() {
    let scratch = Scratch::new();
    scratch.run("generate -text II -size 24x20 -seed 1 -grid-size 20 -output a.png").ok();
    let page = Picture::from_png(&scratch.read("a.png"));
    let between = page.crop(page.width / 2, 0, 1, page.pixels.len() / page.width);
    assert!((160..220).contains(&between.colors().first().unwrap()[0]));
    for side in 8..=30 {
        scratch
            .run(&format!("generate -mask heart -size {side}x{side} -seed 1 -output a.png"))
            .ok();
        let page = Picture::from_png(&scratch.read("a.png"));
        let top_at = |x: usize| (0..).find(|&y| page.at(x, y) == BLACK).unwrap();
        let cell = page.width / (side + 2);
        let lobe = (page.width / 4..page.width / 2).map(top_at).min().unwrap();
        assert!(top_at(page.width / 2) > lobe + cell / 2, "{side}");
    }
}

#[test]
fn the_clock_stacks_on_an_upright_screen_and_says_what_it_cannot_show() {
    let record = "record a.png -clock -frame-rate 1 -geometry 200x400 -stats";
    let scratch = Scratch::new();
    let maze: Value = scratch.run(record).text().parse().unwrap();
    assert!(maze["text"].as_str().unwrap().contains(':'));
    assert!(maze["exit"][1].as_f64().unwrap() > maze["entrance"][1].as_f64().unwrap() + 8.0);
    Outcome::of(scratch.maze(record).env("TZ", "CET-1CEST")).complains(0, &["CET-1CEST", "UTC"]);
    scratch.run(&format!("{record} -clock-format %T")).complains(0, &["once a minute"]);
    let dated: Value = scratch.run(&format!("{record} -clock-format %x")).text().parse().unwrap();
    let words = Vec::from_iter(dated["text"].as_str().unwrap().split(' '));
    assert!(words[0].parse::<u8>().is_ok() && words[1].chars().all(char::is_alphabetic));
}

#[test]
fn a_race_has_a_line_for_each_solver_in_the_same_maze() {
    let lines = stats("-seed 1 -race smart,flood,wall-follower");
    let mut order =
        Vec::from_iter(lines.iter().map(|it| (it["steps"].as_u64(), it["place"].as_u64())));
    order.sort();
    assert_eq!(Vec::from_iter(order.into_iter().flat_map(|(_, place)| place)), [1, 2, 3]);
    assert!(
        lines.iter().all(|it| it["path"] == lines[0]["path"] && it["cols"] == lines[0]["cols"])
    );
}

#[test]
fn a_caption_lies_below_the_maze() {
    let options = "-seed 1 -geometry 600x400 -grid-size 10 -caption -fg blue -head-color white";
    let (maze, picture) = (&stats(options)[0], Picture::recorded(options));
    let bottom = (maze["y"].as_u64().unwrap() + 10 * maze["rows"].as_u64().unwrap() + 1) as usize;
    let strip = picture.crop(0, bottom, 600, 400 - bottom);
    assert!(strip.colors().len() > 50 && !strip.has(BLUE));
}

#[test]
fn the_clock_spells_the_local_time() {
    let server = Server::new();
    let mut command = Command::new("faketime");
    command.args(["-f", "@2030-01-01 23:59:57", MAZE, "-clock", "-stats", "-count", "1"]);
    command.envs([("DISPLAY", &*server.display), ("TZ", "XYZ-5:30"), ("DONT_FAKE_MONOTONIC", "1")]);
    let mut clock = Process::start(&mut command);
    let stats = clock.stats();
    assert_eq!([&stats["text"], &stats["style"]], ["23:59", "glow"]);
    clock.outcome().ok();
}

#[test]
fn a_still_of_the_clock_shows_its_maze() {
    let scratch = Scratch::new();
    scratch.run("record a.png -clock -geometry 300x150 -frame-rate 1").ok();
    let colours = tool("identify", &["-format", "%k", &scratch.path("a.png")]);
    assert!(colours.parse::<u32>().unwrap() > 100, "{colours}");
}

#[test]
fn video_has_even_sides_tagged_colours_and_any_name() {
    let scratch = Scratch::new();
    for (name, codec) in [("-a:b.mp4", "h264"), ("http:x.webm", "vp9")] {
        scratch.run(&format!("record {SMALL} -duration 1s -- {name}")).ok();
        let fields = "stream=codec_name,width,height,pix_fmt,color_space,nb_read_frames";
        let probe = ["-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries", fields];
        let found = tool("ffprobe", &[&probe[..], &[&scratch.path(name)]].concat());
        assert_eq!(found.trim(), format!("{codec},122,92,yuv420p,bt709,10"));
    }
}

#[test]
fn a_missing_or_failing_ffmpeg_is_named_and_spares_the_old_file() {
    let scratch = Scratch::new();
    scratch.write("old.mp4", "precious");
    let record = || Outcome::of(scratch.maze("record old.mp4").env("PATH", scratch.root()));
    record().complains(1, &["ffmpeg", ".y4m", ".gif"]);
    let script = scratch.write("script", "#!/bin/sh\necho no such codec >&2\nexit 3\n");
    tool("install", &[&script, &scratch.path("ffmpeg")]);
    record().complains(1, &["ffmpeg failed", "no such codec"]);
    assert_eq!((scratch.read("old.mp4"), scratch.files().len()), (b"precious".into(), 3));
}

/// Each recipe runs as it is written, but with a small size and a short duration.
#[test]
fn every_recipe_in_the_docs_runs() {
    let (server, scratch) = (Server::new(), Scratch::new());
    let page = include_str!("../../docs/demos.md").replace("\\\n", "");
    let recipes = page.lines().filter(|line| line.starts_with("maze "));
    assert!(recipes.clone().count() >= 6);
    for recipe in recipes {
        let line = format!("\"$0\" {} -geometry 480x270 -duration 400ms", &recipe["maze ".len()..]);
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, MAZE]).env("DISPLAY", &server.display).current_dir(scratch.root());
        Outcome::of(&mut shell).ok();
    }
}

#[test]
fn stats_report_what_was_really_drawn() {
    assert_eq!(stats("-style glow -grid-size 4")[0]["style"], "flat");
    assert_eq!(stats("-style glow -mono -shape hex")[0]["style"], "flat");
    let scratch = Scratch::new();
    scratch.run("generate -output mazes").ok();
    let loaded = stats(&format!("-text Hi -load {}", scratch.path("mazes")));
    assert_eq!(loaded[0]["text"], Value::Null);
}
