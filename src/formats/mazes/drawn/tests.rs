//! Tests that every text format reads back, however it was saved, and that damage causes no panic.

use std::io::Cursor;

use proptest::prelude::*;

use super::*;
use crate::formats::mazes::json;
use crate::formats::{FaultKind, Format, Item, ReadOptions};
use crate::maze::solve::SOLVERS;
use crate::maze::{Dimensions, Gate, Knowledge, Maze, Topology, Trail};
use crate::testing::{any_maze, maker, seeded};

fn read_as(bytes: &[u8], read_options: ReadOptions) -> Vec<Result<Maze, (u64, FaultKind)>> {
    let items = crate::formats::mazes::reader::open(Cursor::new(bytes.to_vec()), read_options)
        .into_iter()
        .flatten();
    let items = items.filter_map(|item| match item.unwrap() {
        Item::Record(record) => Some(record.map(|it| it.maze).map_err(|it| (it.line, it.kind))),
        Item::Title(_) => None,
    });
    items.collect()
}

fn moves(text: &str) -> Vec<Result<Option<usize>, (u64, FaultKind)>> {
    let mazes = read_as(text.as_bytes(), ReadOptions::default()).into_iter();
    mazes.map(|maze| Ok(maze?.shortest_route().map(|route| route.len()))).collect()
}

fn text(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn as_json(maze: &Maze) -> String {
    text(|out| json::write(maze, out))
}

/// The maze in each text format that can hold it, with the maze that each text should read back as.
fn written(maze: &Maze) -> Vec<(&'static Format, String, Maze)> {
    let square = maze.grid.square().filter(|grid| grid.rooms().count() == grid.len());
    if maze.grid.square().is_some() && square.is_none() {
        return Vec::new();
    }
    let mut files = vec![(Format::JSON, as_json(maze), maze.clone())];
    if let Some(grid) = square {
        let route = &Trail::new(9 * grid.len());
        for write in [write_lines::<true>, write_lines::<false>] {
            let lines = text(|out| write(Drawn { maze, grid, route }, out));
            files.push((Format::TEXT, lines, maze.clone()));
        }
        let tiled = rooms_to_tiles(maze);
        let grid = tiled.grid.square().unwrap();
        let tiles = text(|out| write_tiles(Drawn { maze: &tiled, grid, route }, out));
        files.push((Format::TILES, tiles, tiled));
    }
    files
}

#[test]
fn every_kind_reads_back_at_every_small_size_with_any_ends() {
    for (cols, rows) in Dimensions::new(4, 4).area().positions() {
        let maker = maker("wilson", cols + 1, rows + 1);
        for Maze { grid, .. } in (0..3).map(|index| maker.make(index).maze) {
            let sides = |cell| grid.rim(cell).iter().map(Some).chain([None]);
            let gates_of = |cell| sides(cell).map(move |side| Gate { cell, side });
            let gates = Vec::from_iter(grid.cells().flat_map(gates_of));
            for (&entrance, &exit) in
                gates.iter().flat_map(|one| gates.iter().map(move |other| (one, other)))
            {
                for (_, text, expected) in written(&Maze { grid: grid.clone(), entrance, exit }) {
                    let essence =
                        |maze: &Maze| (maze.grid.clone(), maze.entrance.cell, maze.exit.cell);
                    let read =
                        read_as(format!("{text}\n{text}").as_bytes(), ReadOptions::default());
                    let read = Vec::from_iter(read.iter().flatten().map(essence));
                    assert!(read == vec![essence(&expected); 2], "{entrance:?} {exit:?}\n{text}");
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_text_kind_reads_back_however_it_was_saved((maze, _) in any_maze()) {
        for (kind, text, expected) in written(&maze) {
            if kind == Format::TILES {
                prop_assert!(tiles_to_rooms(&expected).as_ref() == Some(&maze));
            }
            let each_line =
                |edit: &dyn Fn(&str) -> String| String::from_iter(text.lines().map(edit));
            for (file, count) in [
                (format!("{text}\n{text}"), 2),
                (format!("\u{feff}My best maze\n\n{}", text.trim_end()), 1),
                (each_line(&|line| format!("{}\r\n", line.trim_end())), 1),
                (each_line(&|line| format!("  {line}   \n")), 1),
                (format!("```\n{text}```\n"), 1),
            ] {
                let mazes = read_as(file.as_bytes(), ReadOptions::default());
                prop_assert_eq!(mazes.len(), count, "{}\n{}", kind.name, file);
                for read in mazes {
                    prop_assert!(as_json(&read.unwrap()) == as_json(&expected), "{}", file);
                }
            }
        }
    }

    #[test]
    fn no_damage_makes_a_reader_or_a_solver_fail(
        (maze, _) in any_maze(),
        edits in prop::collection::vec((any::<usize>(), "[ #%+|o.SG01259,:{}\n-]{0,2}"), 1..5),
    ) {
        for (kind, text, _) in written(&maze) {
            let mut bytes = text.into_bytes();
            for (place, new) in &edits {
                let place = place % bytes.len();
                bytes.splice(place..=place, new.bytes());
            }
            let forced = ReadOptions { format: Some(kind), ..ReadOptions::default() };
            let readings = [forced, ReadOptions::default()];
            for maze in readings.iter().flat_map(|&it| read_as(&bytes, it)).flatten() {
                for solver in &SOLVERS {
                    let steps = solver.count_steps(&maze, Knowledge::KnowsExit);
                    prop_assert!(steps <= 9 * maze.grid.len() as u64);
                }
            }
        }
    }
}

#[test]
fn tiles_of_each_kind_are_read_with_their_ends() {
    for (text, expected) in [
        ("%%%%%\n%P .%\n%%%%%", Some(2)),
        ("%%%%%%%\n%. P .%\n%    .%\n%%%%%%%", Some(2)),
        ("3 5\n#####\n#S..E\n#####", Some(3)),
        ("A #\n  #B\n#", Some(6)),
        ("1 0 1\n1 0 1\n1 0 1", Some(2)),
        ("10 10\n1001\n1101\n1101", Some(3)),
        ("#######\n#k   d#\n#S###E#\n# ### #\n# ### #\n#     #\n#######", Some(6)),
        ("Level one\n=======\n#######\n# key #\n#S###E#\n#######\nThe end", Some(6)),
        ("*****\n*s e*\n*****", Some(2)),
        ("XXXXX\nXs..X\nXXX.X\nXg..X\nXXXXX", Some(6)),
        ("$$$$$\n..$.$\n$....\n$$$$$", Some(5)),
        ("# s # #\n# - - #\n# # g #", Some(3)),
        ("#\tS\t#\t#\n#\t.\t.\t#\n#\t#\tG\t#", Some(3)),
        ("#, ,#,#\n#,.,.,#\n#,#,.,#", Some(3)),
        ("1.0 0.0 1.0\n1.0 0.0 1.0\n1.0 0.0 1.0", Some(2)),
        ("maze = [\n [1, 1, 1, 1],\n [0, 0, 0, 0],\n [1, 1, 1, 1],\n]", Some(3)),
        ("0S000\n01110\n01010\n000G0", Some(5)),
        ("S0000\n01110\n0000G", Some(6)),
        (".....\nS###G\n..#..\n..#..", Some(6)),
        ("0 0 0 0 0\n0 S 1 G 0\n0 0 1 0 0\n0 0 0 0 0", Some(4)),
        ("......\n.S**E.\n..**..\n......", Some(5)),
        ("1111111\n1S   E1\n1 111 1\n1111111", Some(4)),
        ("+++++\n+S+E+\n+   +\n+++++", Some(4)),
        ("+-----+\n|S # E|\n|     |\n+-----+", Some(6)),
        ("#######\n#S#####\n# #####\n#  key\n#####E#", Some(7)),
        ("#######\n#s B e#\n#######", Some(4)),
        ("%%%%%%\n%PG .%\n%%%%%%", Some(3)),
        ("#####\n#####\n     \n#####\n#####", Some(4)),
        ("#####\n#####\n\n#####\n#####", Some(4)),
        ("#####\n#S x#\n#  G#\n#####", Some(3)),
        ("1 1 1 1 1\n1 S     1\n1 1 1   1\n1 G     1\n1 1 1 1 1", Some(6)),
        ("1   1 1 1\n1       1\n1 1 1   1\n1 1 1   1", Some(5)),
        ("1 1 1 1\n0 0 0 1\n1 1 0 1", Some(3)),
        ("3\n1 2 3 1\n1 1 3 5\n1 7 1 1\nxxxxx\nxS  x\nxxx x", Some(3)),
        ("2 9 4\n1 2 3\n1 1 3\n\n#####\n#S E#\n#####", Some(2)),
        ("0 1 2 3\n1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1", Some(4)),
        ("```text\n#####\n#S E#\n#####\n```", Some(2)),
        ("4 3\n1 0 1 1\n1 0 0 1\n1 1 0 1\n0 1\n2 2", Some(3)),
        ("１,0,1\n1,0,1\n1,0,1", Some(2)),
        ("~~~\n1 0 1\n1 0 1\n1 0 1\n~~~", Some(2)),
        ("5x3* o12\n*****\n*S1E*\n*****", Some(2)),
        ("*****\n*S 1*\n* * *\n* 2 E\n*****", Some(5)),
        ("█████\n█S█G█\n█████", None),
    ] {
        assert_eq!(moves(text), [Ok(expected)], "{text}");
    }
    assert_eq!(moves("####\n#  #\n####"), [Err((1, FaultKind::NoEnds))]);
}

#[test]
fn posts_may_be_of_either_kind_and_cells_of_any_width() {
    let round = "o---o---o---o\n| S     | G |\no   o   o---o\n|     G     |\no---o---o---o";
    assert_eq!(moves(round), [Ok(Some(2))]);
    assert_eq!(moves("+ +-+\n|   |\n+-+ +"), [Ok(Some(1))]);
    assert_eq!(moves("+--+--+\n|     |\n+--+  +\n\n+--+--+"), [Ok(Some(1))]);
    let closed = "+--+--+\n|     |\n+--+--+";
    assert_eq!(moves(closed), [Err((1, FaultKind::NoEnds))]);
    let ends = WantedEnds { start: Some(Spot::At((1, 0))), goal: Some(Spot::At((0, 0))) };
    let maze = read_as(closed.as_bytes(), ReadOptions { ends, ..ReadOptions::default() })
        .remove(0)
        .unwrap();
    assert_eq!((maze.entrance.cell.index(), maze.exit.cell.index()), (1, 0));
}

#[test]
fn json_of_the_first_version_still_reads_and_a_later_one_is_named() {
    let docs = include_str!("../../../../docs/json-format.md");
    let first = docs.split("```").nth(1).unwrap().trim_start_matches("json");
    assert_eq!(moves(first), [Ok(Some(1))]);
    let line = first.replace('\n', "");
    let file = [&line.replace(":1,\"shape", ":2,\"shape"), &line[..90], &line].join("\n");
    let expected = [Err((1, FaultKind::NewerVersion)), Err((2, FaultKind::Damaged)), Ok(Some(1))];
    assert_eq!(moves(&file), expected);
}
