//! Reading every kind back, however it was saved or damaged.

use proptest::prelude::*;

use super::*;
use crate::formats::{FaultKind, Item, Kind, Reader, Reading, json};
use crate::maze::solve::{Knowledge, SOLVERS};
use crate::maze::{Maze, Topology, Trail};
use crate::testing::{any_maze, seeded};

fn read_as(bytes: &[u8], reading: Reading) -> Vec<Result<Maze, (u64, FaultKind)>> {
    let Ok(mut reader) = Reader::new(bytes, reading) else { return Vec::new() };
    let items = std::iter::from_fn(|| reader.read().unwrap()).filter_map(|item| match item {
        Item::Record(record) => Some(Ok(record.maze)),
        Item::Damaged(fault) => Some(Err((fault.line, fault.kind))),
        Item::Title(_) => None,
    });
    items.collect()
}

fn moves(text: &str) -> Vec<Result<Option<usize>, (u64, FaultKind)>> {
    let mazes = read_as(text.as_bytes(), Reading::default()).into_iter();
    mazes.map(|maze| Ok(maze?.shortest_route().map(|route| route.len()))).collect()
}

/// The maze in each text kind that can hold it, and what each should read back as.
fn written(maze: &Maze) -> Vec<(Kind, String, Maze)> {
    let text = |write: &dyn Fn(&mut Vec<u8>) -> std::io::Result<()>| {
        let mut bytes = Vec::new();
        write(&mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    let square = maze.grid.square().filter(|grid| grid.rooms().count() == grid.len());
    if maze.grid.square().is_some() && square.is_none() {
        return Vec::new();
    }
    let mut files = vec![(Kind::Json, text(&|out| json::write(maze, out)), maze.clone())];
    if let Some(grid) = square.filter(|_| maze.entrance.cell != maze.exit.cell) {
        let (tiled, blank) = (unfolded(maze, grid), Trail::new(9 * grid.len()));
        let tiles = text(&|out| write_tiles(&tiled, tiled.grid.square().unwrap(), &blank, out));
        assert_eq!(folded(&tiled).as_ref(), Some(maze));
        files.push((Kind::Tiles, tiles, tiled));
        for glyphs in [&ASCII, &BOX_DRAWING] {
            files.push((
                Kind::Lines,
                text(&|out| write_lines(maze, grid, &blank, glyphs, out)),
                maze.clone(),
            ));
        }
    }
    files
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_text_kind_reads_back_however_it_was_saved((maze, _) in any_maze()) {
        for (kind, text, expected) in written(&maze) {
            let each_line =
                |edit: &dyn Fn(&str) -> String| String::from_iter(text.lines().map(edit));
            for (file, count) in [
                (format!("{text}\n{text}"), 2),
                (format!("\u{feff}My best maze\n\n{}", text.trim_end()), 1),
                (each_line(&|line| format!("{}\r\n", line.trim_end())), 1),
                (each_line(&|line| format!("  {line}   \n")), 1),
            ] {
                let mazes = read_as(file.as_bytes(), Reading::default());
                prop_assert_eq!(mazes.len(), count, "{:?}\n{}", kind, file);
                for read in mazes {
                    prop_assert!(json::line(&read.unwrap()) == json::line(&expected), "{}", file);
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
            let forced = Reading { kind: Some(kind), ..Reading::default() };
            let readings = [forced, Reading::default()];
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
        ("█████\n█S█G█\n█████", None),
    ] {
        assert_eq!(moves(text), [Ok(expected)], "{text}");
    }
    assert_eq!(moves("#####\n#S x#\n#  G#\n#####"), [Err((2, FaultKind::Damaged))]);
    assert_eq!(moves("####\n#  #\n####"), [Err((1, FaultKind::NoEnds))]);
}

#[test]
fn posts_may_be_of_either_kind_and_cells_of_any_width() {
    assert_eq!(
        moves("o---o---o---o\n| S     | G |\no   o   o---o\n|     G     |\no---o---o---o"),
        [Ok(Some(2))]
    );
    assert_eq!(moves("+ +-+\n|   |\n+-+ +"), [Ok(Some(1))]);
    let closed = "+--+--+\n|     |\n+--+--+";
    assert_eq!(moves(closed), [Err((1, FaultKind::NoEnds))]);
    let ends = WantedEnds { start: Some((1, 0)), goal: Some((0, 0)) };
    let maze =
        read_as(closed.as_bytes(), Reading { ends, ..Reading::default() }).remove(0).unwrap();
    assert_eq!((maze.entrance.cell.index(), maze.exit.cell.index()), (1, 0));
}

#[test]
fn json_of_the_first_version_still_reads_and_a_later_one_is_named() {
    let docs = include_str!("../../../docs/json-format.md");
    let first = docs.split("```").nth(1).unwrap().trim_start_matches("json");
    assert_eq!(moves(first), [Ok(Some(1))]);
    let line = first.replace('\n', "");
    let file = [&line.replace(":1,\"shape", ":2,\"shape"), &line[..90], &line].join("\n");
    assert_eq!(
        moves(&file),
        [Err((1, FaultKind::NewerVersion)), Err((2, FaultKind::Damaged)), Ok(Some(1))]
    );
}
