//! Reads mazes from JSON, and checks all that drawing and solving them will count on.

use std::io;
use std::sync::Arc;

use serde::Deserialize;

use super::{FORMAT, Pair, Stored, StoredCell, VERSION};
use crate::catalog::Entry;
use crate::formats::drawn::as_squares;
use crate::formats::line_reader::{Line, Lines};
use crate::formats::{Fault, FaultKind, Record};
use crate::geometry::{Bounds, Point};
use crate::maze::topology::{Polygons, Tiling};
use crate::maze::{Cell, Dimensions, Gate, Maze, Mesh, Shape, Side, Topology};

/// Room for the most cells of any shape, written out with spaces.
const LONGEST: usize = 400 << 20;

/// In cells: only the centre of a disc may be wider.
const WIDEST_CELL: f32 = 8.0;

/// Enough of a maze to tell whether the rest can be understood.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

pub struct Reader<'a> {
    lines: Lines<'a>,
    ahead: Option<Line>,
    has_mazes: bool,
}

impl<'a> Reader<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines: lines.with_longest(LONGEST), ahead: None, has_mazes: false }
    }

    fn next_line(&mut self) -> io::Result<Option<Line>> {
        self.ahead.take().map_or_else(|| self.lines.read(), |line| Ok(Some(line)))
    }

    /// A maze may also be spread over several lines, up to the next that starts one.
    pub fn read(&mut self) -> io::Result<Option<Result<Record, Fault>>> {
        let (mut text, mut first, mut depth) = (Vec::new(), None, 0);
        while let Some(line) = self.next_line()? {
            let core = line.core();
            if line.too_long || text.len() > LONGEST {
                let detail = "more than 400 MB, the limit for one maze in JSON";
                return Ok(Some(Err(Fault::new(line.number, FaultKind::TooLarge, detail))));
            } else if first.is_some() && core.starts_with(b"{\"format\"") {
                self.ahead = Some(line);
                break;
            } else if first.is_none()
                && (core.is_empty() || !self.has_mazes && !core.starts_with(b"{"))
            {
                continue;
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

fn parse(text: &[u8], line: u64) -> Result<Record, Fault> {
    let damaged = |line, cause: &str| {
        Fault::new(
            line,
            FaultKind::Damaged,
            format!("damaged JSON: {cause}; mend it, or write it again"),
        )
    };
    let unreadable = |error: serde_json::Error| {
        let cause = error.to_string();
        let cause = format!(
            "{} at column {}",
            cause.split(" at line ").next().unwrap_or(&cause),
            error.column()
        );
        damaged(line + (error.line() as u64).saturating_sub(1), &cause)
    };
    let Heading { format, version } = serde_json::from_slice(text).map_err(unreadable)?;
    if format != FORMAT || version == 0 {
        return Err(damaged(line, "it needs \"format\":\"maze\" and a version from 1"));
    } else if version > VERSION.into() {
        let detail = format!(
            "version {version} is from a later maze, and this one reads {VERSION}; upgrade it"
        );
        return Err(Fault::new(line, FaultKind::NewerVersion, detail));
    }
    let stored: Stored<Vec<StoredCell>> = serde_json::from_slice(text).map_err(unreadable)?;
    if Dimensions::new(stored.width, stored.height).cells() > Dimensions::MAX_CELLS {
        return Err(Fault::too_large(line));
    }
    Ok(Record::new(line, maze_of(&stored).map_err(|cause| damaged(line, &cause))?, false))
}

fn point([x, y]: Pair) -> Point {
    Point::new(x, y)
}

fn tiling_of(stored: &Stored<Vec<StoredCell>>) -> Result<Tiling, String> {
    let shape =
        Shape::named(&stored.shape).ok_or_else(|| format!("{:?} is no shape", stored.shape))?;
    let extent = Dimensions::new(stored.width, stored.height).extent();
    let is_within =
        |&pair: &Pair| Bounds::default().with(extent).grown(1.0).meets(Bounds::at(point(pair)));
    let hub = stored.arcs_around.filter(|hub| shape.is_disc() && is_within(hub)).map(point);
    let mut polygons = Polygons { hub, ..Polygons::default() };
    for (number, StoredCell { at, outline, over, .. }) in stored.cells.iter().enumerate() {
        let (centre, corner) = (point(*at), Point::new(at[0].floor(), at[1].floor()));
        let is_near =
            |&it: &Pair| point(it).distance(centre) < WIDEST_CELL || hub.is_some() && number == 0;
        let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|it| corner + point(it));
        let is_square = outline.iter().copied().map(point).eq(square)
            && corner.x.min(corner.y) >= 0.0
            && corner.x < extent.x
            && corner.y < extent.y;
        polygons.push(0, centre, outline.iter().copied().map(point).take(Side::MOST + 1));
        let face = polygons.faces.last_mut().ok_or("there is no cell")?;
        if !(3..=Side::MOST).contains(&face.side_count())
            || !outline.iter().chain([at]).all(|it| is_within(it) && is_near(it))
        {
            return Err(format!(
                "cell {number} needs 3 to 16 corners, near its centre and within the frame"
            ));
        } else if shape.has_squares && !is_square {
            return Err(format!(
                "cell {number} is not one of the frame's squares, from its top left corner"
            ));
        }
        face.deck = over.filter(|_| shape == Shape::WEAVE).map(Into::into);
    }
    Ok(Tiling::new(shape, extent, polygons))
}

fn maze_of(stored: &Stored<Vec<StoredCell>>) -> Result<Maze, String> {
    let mut mesh = Mesh::new(Arc::new(tiling_of(stored)?));
    for (cell, own) in mesh.cells().zip(&stored.cells) {
        for &other in &own.doors {
            let side =
                mesh.ways(cell).iter().find(|&side| mesh.beside(cell, side).index() == other);
            match side.filter(|_| {
                stored.cells[other].doors.iter().take(Side::MOST).any(|&it| it == cell.index())
            }) {
                Some(side) => mesh.open(cell, side),
                None => {
                    return Err(format!(
                        "cell {} has a door to {other}, which is no neighbour or has none back",
                        cell.index()
                    ));
                }
            };
        }
    }
    let gate = |name, cell: usize, side: Option<usize>| {
        let cell = (cell < mesh.len())
            .then(|| Cell::new(cell))
            .ok_or_else(|| format!("the {name} is no cell"))?;
        Ok::<_, String>(Gate {
            cell,
            side: mesh.rim(cell).iter().find(|it| Some(it.index()) == side),
        })
    };
    let entrance = gate("entrance", stored.entrance, stored.entrance_side)?;
    let exit = gate("exit", stored.exit, stored.exit_side)?;
    let is_full = mesh.len() == mesh.dimensions().cells();
    let maze = Maze { grid: mesh.into(), entrance, exit };
    Ok(as_squares(&maze).filter(|_| is_full).map(|it| it.into_owned()).unwrap_or(maze))
}
