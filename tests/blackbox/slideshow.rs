//! Directories of photographs: which files are shown, in what order, and what happens when they change.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::symlink;

use serde_json::Value;
use xkeysym::Keysym;

use crate::support::*;

const QUICK: &str = "-geometry 120x80 -build-time 0 -pre-delay 0 -solve-delay 0";

/// Makes a picture of one colour, and the directories that lead to it.
fn add(scratch: &Scratch, name: &str, color: &str) {
    scratch.write(name, "");
    convert(scratch, &format!("-size 60x40 xc:{color} '{name}'"));
}

/// Adds an Exif block to a JPEG file, with the time at which the picture was taken.
fn date(scratch: &Scratch, name: &str, time: &str) {
    const START: &[u8] = b"\xFF\xE1\0\x48Exif\0\0MM\0*\0\0\0\x08\
                           \0\x01\x87\x69\0\x04\0\0\0\x01\0\0\0\x1A\0\0\0\0\
                           \0\x01\x90\x03\0\x02\0\0\0\x14\0\0\0\x2C\0\0\0\0";
    let jpeg = scratch.read(name);
    scratch.write(name, [&jpeg[..2], START, time.as_bytes(), b"\0", &jpeg[2..]].concat());
}

/// The file name of a maze's photograph, or an empty string if it has none.
fn name_in(stats: &Value) -> String {
    stats["picture"].as_str().unwrap_or_default().rsplit('/').next().unwrap().into()
}

fn names_in(run: &Outcome) -> Vec<String> {
    run.text().lines().map(|line| name_in(&line.parse().unwrap())).collect()
}

fn recorded(scratch: &Scratch, options: &str) -> Outcome {
    let mut command = scratch.maze(&format!("record out.png -stats -geometry 60x40 {options}"));
    Outcome::of(command.env("HOME", scratch.root()))
}

fn start(server: &Server, scratch: &Scratch, options: &str) -> Process {
    let mut command = server.maze(&format!("-stats {QUICK} {options}"));
    Process::start(command.env("HOME", scratch.root()).current_dir(scratch.root()))
}

#[track_caller]
fn wait_for_name(show: &Process, name: &str) {
    wait_until(&format!("the picture {name:?}"), || name_in(&show.stats()) == name);
}

#[test]
fn a_directory_is_shuffled_and_shown_whole_before_any_repeat() {
    let scratch = Scratch::new();
    for name in ["a.jpg", "b.png", "deep/c.gif", "deep/deeper/d.webp", "deep/deeper/e.bmp"] {
        add(&scratch, &format!("album/{name}"), "red");
    }
    scratch.write("album/no-extension", scratch.read("album/b.png"));
    scratch.write("album/broken.jpg", b"\xFF\xD8\xFF");
    scratch.write("album/notes.txt", "Summer");
    symlink("..", scratch.path("album/deep/up")).unwrap();
    symlink("circle", scratch.path("album/circle")).unwrap();
    symlink("../a.jpg", scratch.path("album/deep/again.jpg")).unwrap();
    let order = |seed: u64| {
        let run = recorded(&scratch, &format!("-picture album -count 18 -seed {seed}"));
        run.complains(0, &["skipping"]);
        names_in(&run)
    };
    let names = order(1);
    assert!(names.len() == 18 && names.windows(2).all(|pair| pair[0] != pair[1]), "{names:?}");
    assert!(names.chunks(6).all(|lap| BTreeSet::from_iter(lap).len() == 6), "{names:?}");
    assert!(order(1) == names && order(2) != names);
}

#[test]
fn a_tour_begins_with_a_photograph_and_has_one_in_every_second_maze() {
    let scratch = Scratch::new();
    add(&scratch, "album/a.png", "red");
    for preset in ["-tour", "-calm"] {
        let run = recorded(&scratch, &format!("{preset} -picture album -count 4"));
        assert_eq!(names_in(&run), ["a.png", "", "a.png", ""]);
    }
}

#[test]
fn thumbnails_and_deleted_pictures_are_shown_only_if_their_own_folder_is_named() {
    let scratch = Scratch::new();
    add(&scratch, "album/a.png", "red");
    for folder in [
        "@eaDir/a.png",
        "#recycle",
        "$RECYCLE.BIN/S-1-5",
        ".Trash-1000",
        "x/Trash",
        "Previews.lrdata",
    ] {
        add(&scratch, &format!("album/{folder}/hidden.png"), "blue");
    }
    add(&scratch, "raw.tif", "blue");
    scratch.write("album/raw.nef", scratch.read("raw.tif"));
    assert_eq!(names_in(&recorded(&scratch, "-picture album -count 3")), ["a.png"; 3]);
    assert_eq!(names_in(&recorded(&scratch, "-picture album/#recycle")), ["hidden.png"]);
}

#[test]
fn the_order_can_be_by_name_or_by_date() {
    let scratch = Scratch::new();
    for name in ["a.jpg", "b.jpg", "c.jpg", "d.jpg"] {
        add(&scratch, &format!("album/{name}"), "red");
    }
    date(&scratch, "album/b.jpg", "2019:07:03 12:00:00");
    date(&scratch, "album/c.jpg", "2001:02:03 04:05:06");
    tool("touch", &["-d", "2010-01-01", &scratch.path("album/d.jpg")]);
    let names =
        |order| names_in(&recorded(&scratch, &format!("-picture album -count 5 -order {order}")));
    assert_eq!(names("name"), ["a.jpg", "b.jpg", "c.jpg", "d.jpg", "a.jpg"]);
    assert_eq!(names("date"), ["c.jpg", "d.jpg", "b.jpg", "a.jpg", "c.jpg"]);
}

#[test]
fn a_caption_has_the_name_and_the_day() {
    let scratch = Scratch::new();
    let caption = |name: &str, time: Option<&str>| {
        add(&scratch, name, "red");
        time.inspect(|time| date(&scratch, name, time));
        scratch
            .run(&format!(
                "record out.png -caption -finish photo -geometry 600x400 -picture {name}"
            ))
            .ok();
        Picture::from_png(&scratch.read("out.png")).crop(0, 380, 600, 20)
    };
    let dated = caption("a.jpg", Some("2019:07:03 12:00:00"));
    assert!(dated == caption("folder/a.jpg", Some("2019:07:03 18:30:00")));
    assert!(dated != caption("a.jpg", Some("2019:07:04 12:00:00")));
    assert!(
        dated != caption("b.jpg", Some("2019:07:03 12:00:00")) && dated != caption("a.jpg", None)
    );
}

#[test]
fn pictures_add_up_on_the_command_line_and_in_an_array_and_may_start_with_a_tilde() {
    let scratch = Scratch::new();
    for name in ["one/a.png", "two, too/b.png", "c.png"] {
        add(&scratch, name, "red");
    }
    scratch.write("maze.toml", "picture = ['~/one', 'two, too']");
    let names = |options| names_in(&recorded(&scratch, &format!("-order name -count 2 {options}")));
    assert_eq!(names("-picture ~/one -picture c.png"), ["a.png", "c.png"]);
    assert_eq!(names("-config ~/maze.toml"), ["a.png", "b.png"]);
    assert_eq!(names("-config maze.toml -picture c.png"), ["c.png"; 2]);
    recorded(&scratch, "-picture one -picture gone").complains(1, &["gone"]);

    scratch.write("t.conf", "background #122030\nforeground #d0d0d8\ncolor1 #e04050");
    convert(&scratch, "-size 60x60 xc:white -draw 'circle 30,30 30,5' disc.png");
    recorded(&scratch, "-geometry 300x200 -logo ~/c.png -mask ~/disc.png -theme ~/t.conf,nord")
        .ok();
}

#[test]
fn the_directory_can_come_from_xscreensaver() {
    let scratch = Scratch::new();
    add(&scratch, "My Pictures/a.png", "red");
    let run = || recorded(&scratch, "-xscreensaver-pictures");
    run().complains(1, &["xscreensaver-settings"]);
    scratch.write(".xscreensaver", "mode:\t\tone\nimageDirectory:\t~/My Pictures\n");
    assert_eq!(names_in(&run()), ["a.png"]);
}

#[test]
fn the_arrow_keys_go_back_and_forward_and_a_shown_photograph_lets_the_program_sleep() {
    let (server, scratch) = (Server::new(), Scratch::new());
    for (name, color) in [("a", "red"), ("b", "lime"), ("c", "blue")] {
        add(&scratch, &format!("album/{name}.png"), color);
    }
    let show = start(&server, &scratch, "-picture album -order name -post-delay 1h");
    let window = server.window_of(&show);
    assert_eq!(name_in(&show.stats()), "a.png");
    let [left, right] = [Keysym::Left, Keysym::Right];
    for (key, name) in
        [(right, "b"), (right, "c"), (left, "b"), (left, "a"), (left, "a"), (right, "b")]
    {
        server.press(window, &[key]);
        assert_eq!(name_in(&show.stats()), format!("{name}.png"));
    }
    fs::remove_file(scratch.path("album/b.png")).unwrap();
    for (key, name) in [(right, "c.png"), (left, "a.png")] {
        server.press(window, &[key]);
        assert_eq!(name_in(&show.stats()), name);
    }
    wait_until("the sharp photograph", || server.picture(window).count(RED) == 120 * 80);
    show.wait_until_idle();
}

#[test]
fn a_running_show_finds_new_pictures_and_a_directory_that_has_come_back() {
    let (server, scratch) = (Server::new(), Scratch::new());
    scratch.write("maze.toml", "picture = 'album'");
    let show = start(&server, &scratch, "-config maze.toml -post-delay 100ms");
    assert!(show.warning().contains("album") && name_in(&show.stats()).is_empty());
    let rename = |from, to| fs::rename(scratch.path(from), scratch.path(to)).unwrap();
    add(&scratch, "away/a.png", "red");
    rename("away", "album");
    wait_for_name(&show, "a.png");
    add(&scratch, "b.png", "blue");
    rename("b.png", "album/b.png");
    wait_for_name(&show, "b.png");
    rename("album", "away");
    wait_for_name(&show, "");
    rename("away", "album");
    wait_for_name(&show, "a.png");
}

#[test]
fn a_file_that_blocks_is_skipped() {
    let (server, scratch) = (Server::new(), Scratch::new());
    for name in ["a", "b", "c", "d"] {
        add(&scratch, &format!("album/{name}.png"), "red");
    }
    let show = start(&server, &scratch, "-picture album -order name -post-delay 1h");
    assert_eq!(name_in(&show.stats()), "a.png");
    fs::remove_file(scratch.path("album/c.png")).unwrap();
    tool("mkfifo", &[&scratch.path("album/c.png")]);
    for name in ["b.png", "d.png"] {
        server.press(server.window_of(&show), &[Keysym::n]);
        assert_eq!(name_in(&show.stats()), name);
    }
    assert!(show.warning().contains("does not answer"));
}

#[test]
fn the_next_maze_grows_over_the_last_photograph() {
    let scratch = Scratch::new();
    add(&scratch, "album/a.png", "red");
    add(&scratch, "album/b.png", "blue");
    let red_at = |time: &str| {
        let options = "-picture album -order name -seed 1 -geometry 240x160 -frame-rate 10";
        scratch.run(&format!("record out.png {options} -duration {time}")).ok();
        Picture::from_png(&scratch.read("out.png")).count(RED)
    };
    // The photograph is sharp from 24.5 s until the next maze starts to grow at 40.5 s.
    let [sharp, held, growing, grown] = ["25s", "40s", "42s", "43.8s"].map(red_at);
    assert_eq!([sharp, held, grown], [240 * 160, 240 * 160, 0]);
    assert!((1..held).contains(&growing), "{growing}");
}
