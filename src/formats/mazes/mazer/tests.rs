//! Tests that records can be read back, however they were saved or damaged.

use std::io::Cursor;

use proptest::prelude::*;

use super::*;
use crate::formats::{FaultKind, Format, Item, ReadOptions};
use crate::geometry::Direction;
use crate::maze::generate::GENERATORS;
use crate::maze::{Dimensions, Survey, Topology};
use crate::testing::{maker, seeded};

#[derive(Debug, Default, PartialEq)]
struct ReadResult {
    grids: Vec<Square>,
    faults: Vec<(u64, FaultKind, Option<usize>)>,
    titles: usize,
}

fn read_sized(bytes: &[u8], size: Option<Dimensions>) -> ReadResult {
    let as_mazer = ReadOptions { format: Some(Format::MAZER), size, ..ReadOptions::default() };
    let mut contents = ReadResult::default();
    for item in crate::formats::mazes::reader::open(Cursor::new(bytes.to_vec()), as_mazer).unwrap()
    {
        let faults = match item.unwrap() {
            Item::Title(_) => {
                contents.titles += 1;
                Vec::new()
            }
            Item::Record(Err(fault)) => vec![fault],
            Item::Record(Ok(record)) => {
                contents.grids.push(record.maze.grid.square().unwrap().clone());
                record.faults(&Survey::of(&record.maze.grid))
            }
        };
        contents.faults.extend(faults.iter().map(|fault| (fault.line, fault.kind, fault.room)));
    }
    contents
}

fn read(bytes: impl AsRef<[u8]>) -> ReadResult {
    read_sized(bytes.as_ref(), None)
}

fn clean(grids: Vec<Square>) -> ReadResult {
    ReadResult { grids, ..ReadResult::default() }
}

fn grid(cols: u32, rows: u32, index: u64) -> Square {
    let maker = maker(GENERATORS[index as usize % GENERATORS.len()].name, cols, rows);
    maker.carve_again(Square::new(maker.size), index)
}

fn rooms(grid: &Square) -> String {
    grid.all_doors().map(|doors| char::from(encode(doors))).collect()
}

fn any_grids() -> impl Strategy<Value = Vec<Square>> {
    let sizes = (1..12u32, 1..12u32, any::<u64>())
        .prop_filter("1x1 is a blank line", |size| size.0 * size.1 > 1);
    prop::collection::vec(sizes.prop_map(|(cols, rows, index)| grid(cols, rows, index)), 1..5)
}

/// A byte that is usually a room, and sometimes a line end or an arbitrary value.
fn any_byte() -> impl Strategy<Value = u8> {
    prop_oneof![8 => 0x20..0x30u8, 2 => Just(b' '), 1 => Just(b'\n'), 1 => any::<u8>()]
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_reader_never_panics_on_arbitrary_bytes(
        bytes in prop::collection::vec(any_byte(), 0..80),
        size in prop::option::of((1..5u32, 1..5u32)),
    ) {
        let contents = read_sized(&bytes, size.map(|(cols, rows)| Dimensions::new(cols, rows)));
        prop_assert!(contents.grids.iter().map(Square::len).sum::<usize>() <= bytes.len());
    }

    #[test]
    fn what_is_written_reads_back(grids in any_grids()) {
        let mut file = Vec::new();
        grids.iter().for_each(|grid| push_record(grid, &mut file));
        prop_assert_eq!(&file, &grids.iter().cloned().flat_map(into_record).collect::<Vec<_>>());
        prop_assert_eq!(read(file), clean(grids));
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved(grids in any_grids()) {
        let lines: Vec<_> = grids.iter().map(rooms).collect();
        let joined = lines.join("\r\n");
        let expected = clean(grids);
        for file in [
            lines.join("\n").into_bytes(),
            (lines.join("\r") + "\r").into_bytes(),
            format!("\n \n{}\n\n", lines.join("\n\n")).into_bytes(),
            format!("\u{feff}{joined}\r\n\x1a").into_bytes(),
            format!("{joined}\x1a").into_bytes(),
            lines.iter().flat_map(|line| format!("  {line}   \r\n").into_bytes()).collect(),
            lines.iter().flat_map(|line| format!("\t{line} \t\n").into_bytes()).collect(),
            utf16(&format!("\u{feff}{joined}"), u16::to_le_bytes),
            utf16(&format!("\u{feff}{joined}"), u16::to_be_bytes),
            utf16(&format!("\u{feff}{joined}\x1a"), u16::to_le_bytes),
        ] {
            prop_assert_eq!(&read(&file), &expected, "{}", file.escape_ascii());
        }
    }

    #[test]
    fn column_by_column_records_are_recognised(cols in 2..12u32, rows in 2..12u32, index: u64) {
        let grid = grid(cols, rows, index);
        let cells = (0..cols).flat_map(|col| (0..rows).map(move |row| (col, row)));
        let doors = cells.map(|(col, row)| grid.doors(grid.cell(col, row)));
        let record = Vec::from_iter(doors.map(encode));
        prop_assert_eq!(read(record), clean(vec![grid]));
    }

    #[test]
    fn one_wrong_byte_is_reported_and_the_other_records_are_still_read(
        index: u64, line in 0..3usize, room in 0..49usize, byte in 0x20..0x7Fu8,
    ) {
        let grids: Vec<_> = (0..3).map(|n| grid(7, 7, index.wrapping_add(n))).collect();
        let mut file: Vec<_> = grids.iter().cloned().flat_map(into_record).collect();
        let old = std::mem::replace(&mut file[line * 51 + room], byte);
        let contents = read(file);
        // Opening both outer walls of a corner room makes a clean maze with two gates.
        let makes_gates = [0, 6, 42, 48].contains(&room) && (old ^ byte).count_ones() == 2;
        prop_assume!(old != byte && !makes_gates);
        prop_assert!(!contents.faults.is_empty());
        prop_assert!(contents.faults.iter().all(|fault| fault.0 == line as u64 + 1));
        prop_assert!((0..3).filter(|&n| n != line).all(|n| contents.grids.contains(&grids[n])));
    }

    #[test]
    fn a_record_cut_short_is_never_taken_for_a_smaller_maze(index: u64, length in 1..49usize) {
        let whole = rooms(&grid(7, 7, index));
        let contents = read(format!("{whole}\r\n{}", &whole[..length]));
        prop_assert!(contents.faults.iter().any(|fault| fault.0 == 2), "{:?}", contents);
    }
}

#[test]
fn a_title_is_skipped_and_a_record_that_starts_with_a_hash_is_not() {
    let grid =
        (0..).map(|index| grid(7, 7, index)).find(|grid| rooms(grid).starts_with('"')).unwrap();
    let mut gated = rooms(&grid).into_bytes();
    gated[0] = b'#';
    gated[48] |= Sides::only(Direction::South).low_bits();
    let contents =
        read([b"************\n# My mazes\n#\n*** 1999 ***\n------------\n", &gated[..]].concat());
    assert_eq!(contents, ReadResult { titles: 1, ..clean(vec![grid]) });
}

#[test]
fn spaces_are_rooms_where_the_doors_need_them() {
    // These are 2x2 mazes whose first or last room has no doors.
    assert_eq!(read(" $\")").faults, [(1, FaultKind::Unreachable, Some(1))]);
    assert_eq!(read("&(! \n").faults, [(1, FaultKind::Unreachable, Some(4))]);
    assert_eq!(read(" \r\n \r\n"), clean(vec![grid(1, 1, 0); 2]));
    let blank = format!("{:49}\r\n{}", "", rooms(&grid(7, 7, 0)));
    assert_eq!(read(blank).faults, [(1, FaultKind::Ambiguous, None)]);
}

#[test]
fn a_given_size_resolves_an_ambiguous_record() {
    let two_pairs = b"\"(\"(";
    assert_eq!(read(two_pairs).faults, [(1, FaultKind::Ambiguous, None)]);
    let faults = read_sized(two_pairs, Some(Dimensions::new(2, 2))).faults;
    assert_eq!(faults, [(1, FaultKind::Unreachable, Some(3))]);
}

#[test]
fn loops_and_doors_that_disagree_are_reported_with_their_room() {
    assert_eq!(read("&,#)").faults, [(1, FaultKind::Loop, Some(4))]);
    assert_eq!(read("&,!)").faults, [(1, FaultKind::DoorsDisagree, Some(3))]);
}
