//! `maze record`, checked with other programs that read its output.

use serde_json::Value;

use crate::support::*;

const OPTIONS: &str = "-seed 4 -geometry 200x120 -grid-size 8 -count 2 -theme neon,paper \
                       -build-time 500000 -solve-delay 7000";

/// Records, and returns how many seconds the live run would take.
fn record(scratch: &Scratch, name: &str, options: &str) -> f64 {
    let stats =
        String::from_utf8(scratch.run(&format!("record {name} {OPTIONS} {options} -stats")).ok())
            .unwrap();
    stats
        .lines()
        .map(|line| {
            0.5 + 2.0 + 4.0 + 0.007 * line.parse::<Value>().unwrap()["steps"].as_f64().unwrap()
        })
        .sum()
}

/// What ffmpeg makes of a film: its length in seconds, and its last picture.
fn play(scratch: &Scratch, name: &str) -> (f64, Picture) {
    let (film, last) = (scratch.path(name), scratch.path("last.png"));
    let lengths = tool(
        "ffprobe",
        &[
            "-v",
            "error",
            "-show_entries",
            "packet=duration_time",
            "-of",
            "default=nw=1:nk=1",
            &film,
        ],
    );
    tool(
        "ffmpeg",
        &[
            "-v", "error", "-y", "-i", &film, "-vsync", "0", "-update", "1", "-pix_fmt", "rgb24",
            &last,
        ],
    );
    (
        lengths.lines().map(|length| length.parse::<f64>().unwrap()).sum(),
        Picture::from_png(&scratch.read("last.png")),
    )
}

#[test]
fn each_film_lasts_as_long_as_the_live_run_and_ends_on_the_solved_maze() {
    let scratch = Scratch::new();
    // The tolerances allow for a GIF's 255 colours per frame, which the logo's blends exceed, and
    // for rounding in video.
    for (name, options, tolerance) in [
        ("a.gif", "-no-logo", 0),
        ("b.gif", "", 16),
        ("glow.gif", "-style glow -frame-rate 20", 16),
        ("a.apng", "-style any", 0),
        ("a.y4m", "-frame-rate 25", 3),
    ] {
        let live = record(&scratch, name, options);
        let (seconds, last) = play(&scratch, name);
        assert!((seconds - live).abs() <= 0.021, "{name} lasts {seconds}, not {live}");
        let solved = Picture::recorded(&format!("{OPTIONS} {options}"));
        assert!(last.errors(&solved).into_iter().max().unwrap() <= tolerance, "{name}");
    }
}

#[test]
fn a_gif_loops_and_stores_only_what_changed() {
    let scratch = Scratch::new();
    record(&scratch, "out.gif", "-erase-mode none -generator 0 -theme classic");
    let frames = tool("identify", &["-format", "%w %h %T\n", &scratch.path("out.gif")]);
    let frames: Vec<Vec<u32>> = frames
        .lines()
        .map(|line| line.split(' ').map(|number| number.parse().unwrap()).collect())
        .collect();
    assert!(frames.len() > 50 && frames.iter().all(|frame| frame[2] >= 2));
    assert!(
        frames.iter().filter(|frame| frame[0] * frame[1] < 200 * 120 / 10).count()
            > frames.len() / 2
    );
    assert!(tool("identify", &["-verbose", &scratch.path("out.gif[0]")]).contains("Iterations: 0"));
}

#[test]
fn the_svg_draws_as_the_png_does() {
    let scratch = Scratch::new();
    for options in ["-theme classic -bridge", "-mono", "-solver flood"] {
        record(&scratch, "out.svg", options);
        tool("rsvg-convert", &["-o", &scratch.path("drawn.png"), &scratch.path("out.svg")]);
        assert_eq!(
            Picture::from_png(&scratch.read("drawn.png")),
            Picture::recorded(&format!("{OPTIONS} {options}")),
            "{options}"
        );
    }
}

#[test]
fn the_same_options_give_the_same_bytes() {
    let scratch = Scratch::new();
    for name in ["out.gif", "out.apng", "out.png", "out.svg", "out.y4m"] {
        let [first, second] =
            [(); 2].map(|()| (record(&scratch, name, "-frame-rate 10"), scratch.read(name)));
        assert!(first == second, "{name}");
    }
    assert!(
        scratch.run(&format!("record - {OPTIONS} -frame-rate 10")).ok() == scratch.read("out.y4m")
    );
}

#[test]
fn extreme_delays_still_make_a_film() {
    let scratch = Scratch::new();
    for name in ["out.gif", "out.apng"] {
        scratch
            .run(&format!(
                "record {name} -geometry 50x50 -pre-delay 0 -solve-delay 0 -post-delay 0"
            ))
            .ok();
        assert!(play(&scratch, name).1.has(GREEN));
        scratch
            .run(&format!(
                "record {name} -geometry 50x50 -pre-delay 0 -solve-delay 0 -post-delay 2000000000"
            ))
            .ok();
        assert!((play(&scratch, name).0 - 2000.0).abs() < 0.1);
    }
}

#[test]
fn a_logo_may_be_any_kind_of_png() {
    let scratch = Scratch::new();
    let file = scratch.path("logo.png");
    // The logo is white on the left. On the right it is grey, which is transparent if the kind of
    // PNG allows.
    for (kind, depth, transparent) in [
        (0, 8, false),
        (0, 16, false),
        (2, 8, false),
        (3, 8, true),
        (4, 8, true),
        (6, 8, true),
        (6, 16, true),
    ] {
        let right = if transparent { "xc:none" } else { "xc:#404040" };
        let (kind, depth) = (format!("png:color-type={kind}"), format!("png:bit-depth={depth}"));
        let output = if kind.ends_with('3') { format!("PNG8:{file}") } else { file.clone() };
        tool(
            "convert",
            &[
                "-size",
                "150x200",
                "xc:white",
                right,
                "+append",
                "-interlace",
                "PNG",
                "-define",
                &kind,
                "-define",
                &depth,
                &output,
            ],
        );
        let picture = Picture::recorded(&format!(
            "-seed 1 -geometry 800x600 -grid-size 10 -fg red -bg blue -logo {file}"
        ));
        assert!(picture.count(WHITE) > 5000, "{kind} {depth}");
        assert_eq!(
            (picture.count([0x40; 3]) > 5000, picture.has(BLACK)),
            (!transparent, false),
            "{kind} {depth}"
        );
    }
}

#[test]
fn a_bad_logo_is_named_and_the_old_recording_stays() {
    let scratch = Scratch::new();
    scratch.run("record out.png -geometry 64x64").ok();
    let old = scratch.read("out.png");
    scratch.write("cut.png", &old[..old.len() / 2]);
    let huge =
        png::Encoder::new(std::fs::File::create(scratch.path("huge.png")).unwrap(), 5000, 5000);
    huge.write_header().unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
    for (name, cause) in
        [("missing.png", "no such file"), ("cut.png", "damaged"), ("huge.png", "4096x4096")]
    {
        scratch.run(&format!("record out.png -logo {name}")).complains(1, &[name, cause]);
    }
    assert_eq!(scratch.read("out.png"), old);
    assert!(
        scratch
            .run("record out.png -logo missing.png -no-logo -stats")
            .text()
            .contains("\"logo\":null")
    );
}

#[test]
fn a_video_says_which_colours_it_has() {
    let scratch = Scratch::new();
    for name in ["a.mp4", "a.webm"] {
        Outcome::of(
            scratch
                .maze(&format!("record {name} -geometry 64x48 -duration 1s"))
                .env("PATH", "/usr/bin"),
        )
        .ok();
        let entries = "stream=pix_fmt,color_range,color_space,color_transfer,color_primaries";
        let labels = tool(
            "ffprobe",
            &["-v", "error", "-show_entries", entries, "-of", "csv=p=0", &scratch.path(name)],
        );
        assert_eq!(labels.trim(), "yuv420p,tv,bt709,bt709,bt709");
    }
}
