//! `maze play`: mazes to walk, one after another.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, bail};

use super::explain_write;
use super::setup::Setup;
use crate::cli::{Invocation, Settings};
use crate::formats::mazer;
use crate::formats::output::Appender;
use crate::maze::generate::Order;
use crate::maze::{Dimensions, Direction};
use crate::paint::{Frame, Gamut, Geometry, Size};
use crate::report::Usage;
use crate::show::{Game, Next, Stage};
use crate::x11::{self, Bell, Display, Events, Input, Key, Pane, Placement, Target};

/// Sizes at 96 dots to the inch: the cells of `-big`, the cells that a window is made for, and the
/// least window in which the text fits.
const BIG_CELL: f32 = 10.0;
const WINDOW_CELL: f32 = 32.0;
const LEAST_WINDOW: f32 = 720.0;

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let bell = Bell::new()?;
    let display = Display::open(invocation.settings.window.display.as_deref())?;
    x11::outcome(
        Setup::new(invocation, Some(&display))
            .and_then(|setup| Table::open(&display, &setup, bell)?.run()),
    )?;
    Ok(ExitCode::SUCCESS)
}

struct Table<'d> {
    setup: &'d Setup,
    pane: Pane<'d>,
    events: Events<'d>,
    stage: Stage,
    dimensions: Dimensions,
    save_to: Option<PathBuf>,
    started: Instant,
    /// How many mazes have been dealt.
    dealt: u64,
}

impl<'d> Table<'d> {
    fn open(display: &'d Display, setup: &'d Setup, bell: Bell) -> Result<Self> {
        let settings = &setup.settings;
        let monitor = Stage {
            size: Pane::monitor_size(display)?,
            density: setup.density,
            gamut: Gamut::Full,
        };
        let (board, scaled) =
            (Game::board(&monitor).size(), |pixels: f32| (pixels * monitor.scale()) as i32);
        let dimensions = match settings.big {
            true => {
                Stage { size: board, ..monitor }
                    .filled_with(settings.script.grid_size.unwrap_or(scaled(BIG_CELL)))
                    .dimensions
            }
            false => settings.size.unwrap_or(Settings::MAZER_SIZE),
        };
        if !Geometry::new(dimensions, Geometry::MIN_CELL).fits(board) {
            let most = Geometry::filling(board, Geometry::MIN_CELL).dimensions;
            bail!(Usage(format!(
                "a {dimensions} maze does not fit this screen; give a -size of up to {most}"
            )));
        }

        let cell = settings.script.grid_size.unwrap_or(scaled(WINDOW_CELL));
        let maze = Geometry::fitting(dimensions, board, cell).size();
        let side = |maze: i32, board: i32, monitor: i32| {
            (maze + monitor - board).max(scaled(LEAST_WINDOW)).min(monitor)
        };
        let size = Size::new(
            side(maze.width, board.width, monitor.size.width),
            side(maze.height, board.height, monitor.size.height),
        );
        let mut window = settings.window.clone();
        window.target =
            Target::Own(if settings.big { Placement::Fullscreen } else { Placement::Normal });
        let floor = setup.script.palette(setup.seed, 0, Gamut::Full).floor;
        let mut pane = Pane::open(display, &window, size, floor)?.remove(0);
        pane.show_pointer()?;

        let usual = PathBuf::from(if settings.big { "bMazes" } else { "Mazes" });
        let save_to = (!settings.no_save).then(|| settings.output.clone().unwrap_or(usual));
        let stage = Stage { size: pane.views()?[0].size(), gamut: pane.surface.gamut(), ..monitor };
        let events = Events::new(display, bell)?;
        Ok(Self {
            setup,
            pane,
            events,
            stage,
            dimensions,
            save_to,
            started: Instant::now(),
            dealt: 0,
        })
    }

    /// Makes and saves the next maze: the same one that `generate` gives for this seed.
    fn deal(&mut self) -> Result<Game> {
        let (script, seed, index, dimensions) =
            (&self.setup.script, self.setup.seed, self.dealt, self.dimensions);
        self.dealt += 1;
        let before = Instant::now();
        let carved =
            script.recipe.make(Order { seed, index, dimensions, hole: None, journal: true });
        let milliseconds = before.elapsed().as_secs_f32() * 1000.0;
        if let Some(path) = &self.save_to {
            save(path, &mazer::into_record(carved.grid.clone()))?;
        }
        let mut title = format!("|{}×{}|", dimensions.cols, dimensions.rows);
        if self.setup.settings.big {
            title += &format!("  generated in |{milliseconds:.1} ms|");
        }
        let palette = script.palette(seed, index, self.stage.gamut);
        self.pane.set_background(palette.floor)?;
        Ok(Game::new(
            Arc::clone(script),
            self.stage,
            palette,
            carved,
            title,
            self.started.elapsed(),
        ))
    }

    fn run(mut self) -> Result<()> {
        let mut game = self.deal()?;
        let mut deadline = None;
        loop {
            for (_, input) in self.events.wait(deadline)? {
                let now = self.started.elapsed();
                match input {
                    _ if input.is_quit() => return Ok(()),
                    Input::Key(Key::Letter('n')) if game.is_over() => return Ok(()),
                    Input::Key(Key::Letter('y') | Key::Return) if game.is_over() => {
                        game = self.deal()?
                    }
                    Input::Key(Key::Space) => game.give_up(now),
                    Input::Key(Key::F11 | Key::Letter('f')) => {
                        self.pane.toggle_fullscreen()?;
                        self.pane.show_pointer()?;
                    }
                    Input::Key(key) => {
                        heading(key).into_iter().for_each(|heading| game.walk(heading, now))
                    }
                    Input::Pressed { button: 1, x, y } | Input::Dragged { x, y } => {
                        game.drag(x, y, now)
                    }
                    Input::Exposed(area) => game.expose(area),
                    Input::Configured(size) if size != self.stage.size => {
                        self.stage.size = size;
                        game.resize(self.stage);
                    }
                    _ => {}
                }
            }
            if self.events.may_draw() {
                let mut frame = Frame::default();
                deadline = match game.advance(self.started.elapsed(), &mut frame) {
                    Next::At(time) => Some(self.started + time),
                    Next::Now => Some(self.started),
                    _ => None,
                };
                if !frame.ops.is_empty() {
                    self.pane.surface.draw(&frame, self.stage.size.rect())?;
                    self.events.end_frame()?;
                }
            }
        }
    }
}

fn save(path: &Path, record: &[u8]) -> Result<()> {
    let saved = Appender::open(path).and_then(|mut file| file.append(record));
    saved.map_err(|cause| {
        anyhow::anyhow!("{}, or play with -no-save", explain_write(Some(path), cause.into()))
    })
}

fn heading(key: Key) -> Option<Direction> {
    match key {
        Key::Arrow(heading) => Some(heading),
        Key::Letter('w' | 'k') => Some(Direction::North),
        Key::Letter('d' | 'l') => Some(Direction::East),
        Key::Letter('s' | 'j') => Some(Direction::South),
        Key::Letter('a' | 'h') => Some(Direction::West),
        _ => None,
    }
}
