//! Reads mazes from JSON, and checks everything that drawing and solving rely on.

use std::io::{self, BufRead};
use std::sync::Arc;

use serde::Deserialize;

use super::{FORMAT, START, Stored, StoredCell, StoredPoint, VERSION};
use crate::catalog::Entry;
use crate::formats::io::line_reader::{LONGEST_JSON, Line, Lines};
use crate::formats::mazes::drawn::as_squares;
use crate::formats::mazes::mazer;
use crate::formats::mazes::reader::{Opened, items};
use crate::formats::{Fault, FaultKind, Item, ReadOptions, Record};
use crate::geometry::{Bounds, Point};
use crate::maze::topology::{Polygons, Words};
use crate::maze::{Cell, Dimensions, Gate, Maze, Mesh, Shape, Side, Tiling, Topology};

/// The limit on the distance from a cell's centre to its corners, in cells. Only the middle cell of
/// a disc may be larger.
const LARGEST_CELL_RADIUS: f32 = 8.0;

/// The fields that tell whether this program can read the rest of a maze.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

pub fn open(source: Box<dyn BufRead>, ReadOptions { size, ends, .. }: ReadOptions) -> Opened {
    let records = mazer::Decoder::new(size);
    let mut reader =
        JsonReader { lines: Lines::new(source), ahead: None, has_mazes: false, records };
    items(move || Ok(reader.read()?.map(|record| ends.apply(Item::Record(record)))))
}

struct JsonReader {
    lines: Lines<'static>,
    ahead: Option<Line>,
    has_mazes: bool,
    /// Decodes Mazer records, because some stored files have them after lines of JSON.
    records: mazer::Decoder,
}

impl JsonReader {
    /// Reads the next maze, which may span several lines. It ends where its braces balance, or
    /// before the next line that starts a maze.
    fn read(&mut self) -> io::Result<Option<Result<Record, Fault>>> {
        let mut text = Vec::new();
        let mut first = None;
        let mut depth = 0;
        while let Some(line) =
            self.ahead.take().map_or_else(|| self.lines.read(), |it| Ok(Some(it)))?
        {
            let core = line.core();
            if line.too_long || text.len() > LONGEST_JSON {
                let detail = "more than 1 GB, the limit for one maze in JSON";
                return Ok(Some(Err(Fault::new(line.number, FaultKind::TooLarge, detail))));
            } else if first.is_some() && core.starts_with(START) {
                self.ahead = Some(line);
                break;
            } else if first.is_none()
                && (core.is_empty() || !self.has_mazes && !core.starts_with(b"{"))
            {
                continue;
            } else if first.is_none() && core.iter().all(|&byte| mazer::is_room(byte)) {
                return Ok(Some(self.records.decode(&line)));
            }
            first.get_or_insert(line.number);
            depth +=
                core.iter().map(|&it| i64::from(it == b'{') - i64::from(it == b'}')).sum::<i64>();
            text.extend_from_slice(core);
            if depth <= 0 {
                break;
            }
            text.push(b'\n');
        }
        self.has_mazes = true;
        Ok(first.map(|line| parse(text.trim_ascii_end(), line)))
    }
}

pub fn parse(text: &[u8], line: u64) -> Result<Record, Fault> {
    let damaged = |line, cause: &str| {
        let detail = format!("damaged JSON: {cause}; correct the file, or generate it again");
        Fault::new(line, FaultKind::Damaged, detail)
    };
    let unreadable = |error: serde_json::Error| {
        let whole = error.to_string();
        let cause = whole.split(" at line ").next().unwrap_or(&whole);
        let line = line + (error.line() as u64).saturating_sub(1);
        damaged(line, &format!("{cause} at column {}", error.column()))
    };
    let Header { format, version } = serde_json::from_slice(text).map_err(unreadable)?;
    if format != FORMAT || version == 0 {
        return Err(damaged(line, "it needs \"format\":\"maze\" and a version from 1"));
    } else if version > VERSION.into() {
        let detail = format!(
            "the file has format version {version}, but this program reads version {VERSION}; \
             upgrade maze"
        );
        return Err(Fault::new(line, FaultKind::NewerVersion, detail));
    }
    let stored: Stored<Vec<StoredCell>> = serde_json::from_slice(text).map_err(unreadable)?;
    if Dimensions::new(stored.width, stored.height).cells() > Dimensions::MAX_CELLS {
        return Err(Fault::too_large(line));
    }
    Ok(Record::new(line, maze_of(&stored).map_err(|cause| damaged(line, &cause))?, false))
}

fn point([x, y]: StoredPoint) -> Point {
    Point::new(x, y)
}

fn tiling_of(stored: &Stored<Vec<StoredCell>>) -> Result<Tiling, String> {
    let shape = Shape::named(&stored.shape)
        .ok_or_else(|| format!("{:?} is not a known shape", stored.shape))?;
    let extent = Dimensions::new(stored.width, stored.height).extent();
    let is_within = |&pair: &StoredPoint| {
        Bounds::default().with(extent).grown(1.0).meets(Bounds::at(point(pair)))
    };
    let hub = stored.arcs_around.filter(|hub| shape.is_disc() && is_within(hub)).map(point);
    let mut polygons = Polygons { hub, ..Polygons::default() };
    for (number, StoredCell { at, outline, over, .. }) in stored.cells.iter().enumerate() {
        let centre = point(*at);
        let corner = Point::new(at[0].floor(), at[1].floor());
        let is_near = |&it: &StoredPoint| {
            point(it).distance(centre) < LARGEST_CELL_RADIUS || hub.is_some() && number == 0
        };
        let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|it| corner + point(it));
        let is_in_frame =
            corner.x.min(corner.y) >= 0.0 && corner.x < extent.x && corner.y < extent.y;
        let is_square = is_in_frame && outline.iter().copied().map(point).eq(square);
        let face =
            polygons.push(0, centre, outline.iter().copied().map(point).take(Side::MOST + 1));
        if !(3..=Side::MOST).contains(&face.side_count())
            || !outline.iter().chain([at]).all(|it| is_within(it) && is_near(it))
        {
            let corners = "3 to 16 corners, near its centre and within the frame";
            return Err(format!("cell {number} needs {corners}"));
        } else if shape.has_squares && !is_square {
            let square = "one of the frame's squares, with its outline starting at the top left";
            return Err(format!("cell {number} is not {square}"));
        }
        face.deck = if shape == Shape::WEAVE { *over } else { None };
    }
    let mut tiling = Tiling::new(shape, extent, polygons);
    if let Some(numbers) = &stored.between_letters {
        let mut connectors = vec![false; tiling.len()];
        for &number in numbers {
            let fault = || format!("between_letters names cell {number}, which does not exist");
            *connectors.get_mut(number).ok_or_else(fault)? = true;
        }
        tiling.words = Some(Words { connectors, ends: [Point::default(), extent] });
    }
    Ok(tiling)
}

fn maze_of(stored: &Stored<Vec<StoredCell>>) -> Result<Maze, String> {
    let mut mesh = Mesh::new(Arc::new(tiling_of(stored)?));
    for (cell, own) in mesh.cells().zip(&stored.cells) {
        for &other in &own.doors {
            let side =
                mesh.ways(cell).iter().find(|&side| mesh.beside(cell, side).index() == other);
            let leads_back = |side: &Side| {
                let theirs = &stored.cells[mesh.beside(cell, *side).index()].doors;
                theirs.iter().take(Side::MOST).any(|&it| it == cell.index())
            };
            let Some(side) = side.filter(leads_back) else {
                let cell = cell.index();
                let fault = "which is not a neighbour or has no door back";
                return Err(format!("cell {cell} has a door to {other}, {fault}"));
            };
            mesh.open(cell, side);
        }
    }
    let gate = |name, cell: usize, side: Option<usize>| {
        if cell >= mesh.len() {
            return Err(format!("the {name} is not a cell of the maze"));
        }
        let cell = Cell::new(cell);
        Ok(Gate { cell, side: mesh.rim(cell).iter().find(|it| Some(it.index()) == side) })
    };
    let entrance = gate("entrance", stored.entrance, stored.entrance_side)?;
    let exit = gate("exit", stored.exit, stored.exit_side)?;
    let is_full = mesh.len() == mesh.dimensions().cells();
    let maze = Maze { grid: mesh.into(), entrance, exit };
    Ok(if is_full && maze.grid.shape() == Shape::SQUARE { as_squares(maze) } else { maze })
}
