//! Mazes that are read from pictures.

use crate::support::*;

/// Runs ImageMagick in a directory. An underscore stands for a blank within a word.
fn convert(scratch: &Scratch, arguments: &str) {
    let words = arguments.split_whitespace().map(|word| word.replace('_', " "));
    Outcome::of(std::process::Command::new("convert").args(words).current_dir(scratch.root())).ok();
}

fn same_maze(scratch: &Scratch, picture: &str, records: &[u8], what: &str) {
    let read = scratch.run(&format!("render {picture} -format mazer"));
    assert!(read.stdout == records && read.stderr.is_empty(), "{what}: {}", read.stderr);
}

#[test]
fn every_plain_square_picture_of_ours_reads_back_as_the_same_maze() {
    let scratch = Scratch::new();
    let sizes = ["1x1", "2x1", "1x5", "7x1", "2x2", "6x2", "3x3", "20x20", "41x9"];
    let drawings = [
        "",
        "-solution",
        "-grid-size 30 -wall-width 14",
        "-grid-size 3",
        "-grid-size 7 -wall-width 3 -solution",
        "-grid-size 50 -wall-width 1",
        "-grid-size 4 -solution",
    ];
    for (seed, size) in sizes.iter().enumerate() {
        for more in ["", "-ends random", "-ends far -braid 100"] {
            let maze = format!("generate -seed {seed} -size {size} {more}");
            let records = scratch.run(&maze).ok();
            for drawing in drawings {
                scratch.run(&format!("{maze} {drawing} -output a.png")).ok();
                same_maze(&scratch, "a.png", &records, &format!("{maze} {drawing}"));
            }
        }
    }
}

#[test]
fn scale_smoothing_noise_colour_and_captions_make_no_difference() {
    let scratch = Scratch::new();
    let maze = "generate -seed 1 -size 23x17";
    let records = scratch.run(maze).ok();
    for drawing in [
        "-grid-size 16 -wall-width 2",
        "-grid-size 12 -wall-width 1",
        "-grid-size 20 -wall-width 6",
        "-grid-size 8 -wall-width 4",
    ] {
        scratch.run(&format!("{maze} {drawing} -output a.png")).ok();
        for (edit, name) in [
            ("-resize 73%", "b.png"),
            ("-sample 137%", "b.png"),
            ("-resize 150%x100%", "b.png"),
            ("-resize 211% -blur 0x1", "b.png"),
            ("-resize 117% -quality 40", "b.jpg"),
            ("-trim +repage", "b.png"),
            ("+level-colors navy,wheat", "b.png"),
            (
                "-gravity south -background white -splice 0x40 -fill black -draw rectangle_3,250_9,256",
                "b.png",
            ),
        ] {
            convert(&scratch, &format!("a.png {edit} {name}"));
            same_maze(&scratch, name, &records, &format!("{drawing} {edit}"));
        }
    }
}

#[test]
fn colours_mark_the_ends_and_are_not_walls() {
    let scratch = Scratch::new();
    let maze = "generate -seed 2 -size 6x5";
    scratch.run(&format!("{maze} -grid-size 40 -output a.png")).ok();
    scratch.run(&format!("{maze} -output Mazes")).ok();
    let expected = scratch.run("solve Mazes -start 4,3 -goal 1,1").ok();
    for (start, name) in [("lime", "b.png"), ("darkgreen", "b.png"), ("blue", "b.jpg")] {
        let marks = format!(
            "-fill {start} -draw circle_202,162_202,152 -fill red -draw rectangle_72,72_92,88"
        );
        convert(&scratch, &format!("a.png {marks} {name}"));
        assert_eq!(scratch.run(&format!("solve {name}")).ok(), expected, "{start}");
    }
}

#[test]
fn tiles_may_have_lines_between_them() {
    let scratch = Scratch::new();
    let tiles = ["G.#..", ".##.#", "...#.", ".#..R"];
    let mut drawing = String::from("-size 101x81 xc:gray70");
    for (row, line) in tiles.iter().enumerate() {
        for (col, tile) in line.chars().enumerate() {
            let color = ["white", "black", "green", "red"][".#GR".find(tile).unwrap()];
            let [x, y] = [20 * col + 1, 20 * row + 1];
            drawing += &format!(" -fill {color} -draw rectangle_{x},{y}_{},{}", x + 18, y + 18);
        }
    }
    convert(&scratch, &format!("{drawing} a.png"));
    assert_eq!(scratch.run("solve a.png").ok(), b"SSEESEE\n");
}

#[test]
fn an_outer_corridor_is_not_taken_for_a_margin() {
    let scratch = Scratch::new();
    scratch.write("a.pbm", "P1 6 5 000000 111110 010010 011010 000000");
    for scale in ["100%", "500%"] {
        convert(
            &scratch,
            &format!(
                "a.pbm -type TrueColor -fill blue -draw point_0,0 -fill red -draw point_2,2 -scale {scale} b.png"
            ),
        );
        assert_eq!(scratch.run("solve b.png").ok(), b"EEEEESSSSWWNNW\n");
    }
}

#[test]
fn a_picture_with_no_lattice_is_read_by_pixels_and_says_so() {
    let scratch = Scratch::new();
    scratch.run("generate -seed 1 -shape hex -size 8x8 -grid-size 20 -output a.png").ok();
    let outcome = scratch.run("solve a.png -start 0,0 -goal 1,0");
    outcome.complains(0, &["pixel by pixel"]);
    assert_eq!(outcome.text(), "E\n");
}

#[test]
fn a_screenshots_surround_and_squared_paper_are_no_part_of_the_maze() {
    let scratch = Scratch::new();
    let maze = "generate -seed 4 -size 9x7";
    let records = scratch.run(maze).ok();
    for drawing in ["-grid-size 20 -wall-width 2", "-grid-size 20 -wall-width 10"] {
        scratch.run(&format!("{maze} {drawing} -output a.png")).ok();
        for edit in [
            "-bordercolor gray35 -border 30x11",
            "-bordercolor black -border 17 -quality 85",
            "-trim +repage -bordercolor gray15 -border 25",
            "-trim +repage -bordercolor black -border 25",
            "-bordercolor gray80 -border 40 -background gray20 -splice 0x25",
        ] {
            let name = if edit.contains("quality") { "b.jpg" } else { "b.png" };
            convert(&scratch, &format!("a.png {edit} {name}"));
            same_maze(&scratch, name, &records, &format!("{drawing} {edit}"));
        }
    }
    scratch.run(&format!("{maze} -grid-size 20 -wall-width 2 -output a.png")).ok();
    for (color, step) in [("gray80", 20), ("gray55", 10), ("lightblue", 20), ("gray90", 7)] {
        let lines =
            (10..210).step_by(step).map(|at| format!("line_{at},0_{at},300_line_0,{at}_300,{at}"));
        let paper = format!(
            "( +clone -fill white -colorize 100 -stroke {color} -draw {} )",
            Vec::from_iter(lines).join("_")
        );
        convert(
            &scratch,
            &format!("a.png -type TrueColor {paper} -compose darken -composite b.png"),
        );
        same_maze(&scratch, "b.png", &records, color);
    }
}

#[test]
fn a_wall_that_is_faint_or_of_another_colour_is_never_walked_through() {
    let scratch = Scratch::new();
    // The gap in the middle wall, at the top, is the only way from one opening to the other.
    let walls = "-size 100x100 xc:white +antialias -fill black -stroke black -draw \
        line_10,10_90,10_line_90,10_90,70_line_10,90_90,90_line_10,30_10,90_line_50,30_50,90_line_10,30_30,30_line_70,30_70,70_line_30,50_30,70";
    convert(&scratch, &format!("{walls} a.png"));
    assert_eq!(scratch.run("solve a.png").ok().len(), 7);
    for color in ["gray93", "gray85", "gray60", "blue", "orange", "pink"] {
        for x in [50, 57] {
            convert(
                &scratch,
                &format!(
                    "{walls} -stroke {color} -draw line_{x},11_{x},29_line_51,30_{x},30 a.png"
                ),
            );
            assert_eq!(scratch.run("solve a.png").code, Some(1), "{color} at {x}");
        }
    }
}
