//! One maze of the screensaver, with everything on screen for it: a pane for each solver, and the
//! text labels.

use std::sync::Once;
use std::time::Duration;

use super::finale::{FinaleStage, FinaleTime, FinishedPicture};
use super::pace::Pace;
use super::pane::{PictureJob, other_picture};
use super::runner::Runner;
use super::search::{self, FinishedSearch, SearchStage};
use super::split::Split;
use super::{Job, Pane, Replay, Stats, caption, layout};
use crate::config::ShowSettings;
use crate::dice::{MazeId, Purpose};
use crate::geometry::Rect;
use crate::maze::{DoorChange, Generator, Grid, Knowledge, Maker, Mask, Topology};
use crate::paint::{
    CellSize, Extras, Finish, Frame, Gamut, Label, Mixer, Outline, OutputKind, PainterChoice,
    Palette, Photo, PhotoSpace, PlacedMaze, Sheet, Style, TextRun, Viewport, release_spare_memory,
};
use crate::report::warn;
use crate::scene::{RoutePulses, Scene};

/// The shortest time between updates of the labels. Faster numbers could not be read.
const LABEL_INTERVAL: Duration = Duration::from_millis(100);

pub struct Round {
    pub viewport: Viewport,
    pub palette: Palette,
    pub pace: Pace,
    /// `None` if the round has no reveal.
    pub mixer: Option<Mixer>,
    pub search: SearchStage,
    pub finale: FinaleStage,
    /// The part of the screen in which the round is painted.
    pub shown: Rect,
    generator: Option<&'static Generator>,
    knowledge: Knowledge,
    runners: Vec<Runner>,
    /// The name above each pane of a race, and then the caption's lines.
    labels: Vec<Label>,
    has_caption: bool,
    /// The caption's one line, if the round shows a photograph.
    photo_caption: Option<Vec<TextRun>>,
    /// When the labels were last updated, and the stage of the round at that time. The stage goes
    /// up when building ends, when solving starts, and when each solver finishes.
    labels_updated: Option<(Duration, usize)>,
    /// The areas outside every pane.
    margins: Vec<Rect>,
    /// The parts of the margins that must be painted again.
    uncleared: Vec<Rect>,
}

fn can_show_photos(palette: &Palette) -> bool {
    static WARNING: Once = Once::new();
    let has_full_color = palette.gamut == Gamut::Full;
    if !has_full_color {
        WARNING.call_once(|| {
            warn("-picture is ignored: a photograph needs a full-colour display and no -mono")
        });
    }
    has_full_color
}

impl Round {
    /// Makes the maze and its painters, which takes a while for a large maze.
    pub fn new(
        settings: &ShowSettings,
        viewport: Viewport,
        id: MazeId,
        photo: Option<&Photo>,
    ) -> Self {
        let ShowSettings { maze: wanted, timing, look, .. } = settings;
        let palette = look.palette(id, viewport.gamut);
        let photo = if photo.is_some() && can_show_photos(&palette) { photo } else { None };
        let loaded = wanted.loaded_maze(id.index);
        let shape = loaded.as_ref().map_or(wanted.recipe.shape(id), |it| it.maze.grid.shape());
        let split = Split::new(settings, &viewport, shape.is_disc());
        let pane = split.viewport(&viewport);
        let outline = match *pane.voids {
            _ if wanted.has_outline() => Outline::Given,
            [] => Outline::Free,
            _ => Outline::Cut,
        };
        let mut choice = PainterChoice {
            id,
            viewport: pane,
            view: look.view(id, shape, outline, pane.size),
            style: if photo.is_some() {
                Style::for_photos(look.finish.unwrap_or(Finish::Photo))
            } else {
                look.style(id)
            },
            photo,
            palette: &palette,
            cell: CellSize::AtMost(wanted.grid_size.unwrap_or(i32::MAX)),
            output_kind: OutputKind::Show,
        };
        // A caption's strip must not decide whether a photograph fills the screen.
        let size = if wanted.race.is_some() { pane.size } else { viewport.size };
        let fit = photo.map_or(look.fit, |photo| PhotoSpace { size, fit: look.fit }.fit_of(photo));
        let mut mask = None;
        let made = loaded.unwrap_or_else(|| {
            let (maker, cell) = layout::plan(wanted, fit, &choice);
            choice.cell = cell;
            if !maker.stencils.is_empty() {
                mask = wanted.mask(id);
            }
            let maker = Maker { keeps_journal: !timing.build_time.is_zero(), ..maker };
            if wanted.wants_wide_route {
                maker.make_with_widest_route(id.index)
            } else {
                maker.make(id.index)
            }
        });
        let chosen = [wanted.solvers.pick(&mut id.dice(Purpose::Solver))];
        let solvers = wanted.race.as_ref().map_or(&chosen[..], |race| race.entries());
        let steps = || solvers.iter().map(|it| it.count_steps(&made.maze, wanted.knowledge)).max();
        let pace = match timing.solve_time {
            Some(time) => Pace::new(time, steps().unwrap_or(1)),
            None => Pace::new(timing.solve_delay, 1),
        };
        let generator = made.generator;
        let copies = std::iter::repeat_n(made, solvers.len());
        let runners = copies.zip(solvers).zip(&split.mazes).map(|((made, &solver), &area)| {
            let mut scene = Scene { marks_exit: true, ..Scene::new(made.maze) };
            let window = viewport.window();
            let extras = Extras {
                logo: wanted.logo.as_ref(),
                clearing: made.clearing,
                photo_size: photo.map(|photo| photo.shown_on(PhotoSpace { size: pane.size, fit })),
                window,
                is_cut_to_monitors: outline == Outline::Cut,
                ..Extras::new(area, &scene.maze)
            };
            let painter = choice.painter(&scene, extras);
            let stats = Stats {
                generator: generator.map_or("file", |generator| generator.name),
                solver: solver.name,
                theme: palette.theme,
                picture: photo.map(|photo| photo.path.display().to_string()),
                text: mask.and_then(Mask::text),
                ..Stats::new(id, &scene.maze, made.clearing, &*painter)
            };
            let replay = made.journal.map(|journal| {
                let slowest = painter.style().reveals_builds_faster_than;
                let is_fast = timing.build_time < slowest * journal.changes.len() as u32;
                if is_fast || timing.builds_from_entrance && painter.is_shaded() {
                    Replay::revealed(journal, timing.build_time, &mut scene)
                } else {
                    Replay::new(journal, timing.build_time, &mut scene)
                }
            });
            Runner::new(Pane::new(scene, painter), replay, solver, stats)
        });
        let strips = split.names.iter().chain(&split.caption);
        Self {
            viewport,
            pace,
            mixer: None,
            search: SearchStage::default(),
            photo_caption: photo.map(|photo| caption::of_photo(photo, &palette)),
            finale: FinaleStage::default(),
            shown: viewport.size.rect(),
            generator,
            knowledge: wanted.knowledge,
            runners: runners.collect(),
            labels: strips.map(|&strip| Label::new(strip, &palette)).collect(),
            has_caption: !split.caption.is_empty(),
            labels_updated: None,
            margins: viewport.size.rect().minus_all(split.mazes.iter().copied()),
            uncleared: Vec::new(),
            palette,
        }
    }

    /// The style that is really drawn, which can differ from the style that was asked for.
    pub fn style(&self) -> &'static Style {
        self.runners[0].pane.painter().style()
    }

    pub fn is_shaded(&self) -> bool {
        self.runners[0].pane.painter().is_shaded()
    }

    pub fn cell_count(&self) -> usize {
        self.runners[0].pane.scene().maze.grid.len()
    }

    /// The maze as it lies in each pane.
    pub fn placed_mazes(&self) -> Vec<PlacedMaze> {
        self.runners.iter().map(|runner| runner.pane.placed_maze()).collect()
    }

    pub fn margins(&self) -> &[Rect] {
        &self.margins
    }

    /// The generator's first grid and its work, if a reveal has to show them.
    pub fn building_to_reveal(&self) -> Option<(&Grid, &[DoorChange])> {
        let replay = self.runners[0].replay.as_ref()?;
        Some((replay.revealed_from.as_ref()?, &replay.changes))
    }

    /// The job for another picture of the round, with each scene changed by `scene_of`.
    pub fn other_picture(&self, scene_of: impl Fn(&Scene) -> Scene) -> PictureJob {
        let panes = self.runners.iter().map(|runner| &runner.pane);
        other_picture(panes, self.viewport.size.rect(), self.palette.floor, scene_of)
    }

    /// Shows only this part of a round that has no mixer. The part may only grow.
    pub fn show_only(&mut self, part: Rect) {
        let before = std::mem::replace(&mut self.shown, part);
        part.minus(before).for_each(|more| self.expose(more));
    }

    /// Tells each scene the time. Returns true if any picture is still fading.
    pub fn tick(&mut self, now: Duration) -> bool {
        self.runners.iter_mut().fold(false, |is_fading, runner| runner.pane.tick(now) | is_fading)
    }

    pub fn build_time(&self) -> Duration {
        self.runners[0].build_time()
    }

    /// Shows the building up to `elapsed`. Returns false if another call is needed to get there.
    pub fn build(&mut self, elapsed: Duration) -> bool {
        self.runners.iter_mut().fold(true, |is_built, runner| runner.build(elapsed) & is_built)
    }

    pub fn has_photo(&self) -> bool {
        self.photo_caption.is_some()
    }

    /// Returns the job that prepares the search as a reveal, the first time that it is called. A race has
    /// several searches, and one reveal cannot show them.
    pub fn plan_search(&mut self, frame: Duration) -> Option<Job<Option<Box<FinishedSearch>>>> {
        if !matches!(self.search, SearchStage::NotAsked) {
            return None;
        }
        self.search = SearchStage::ByPainters;
        let ([runner], Some(mixer)) = (&self.runners[..], &self.mixer) else { return None };
        // A caption's counts would run ahead of the reveal.
        let has_counts = self.has_caption && !self.has_photo();
        if has_counts || self.pace.time_of(1) >= self.style().reveals_searches_faster_than {
            return None;
        }
        self.search = SearchStage::Preparing;
        Some(search::prepare(runner, self.knowledge, (self.pace, frame), (mixer, &self.palette)))
    }

    pub fn start_solving(&mut self) {
        release_spare_memory();
        let pace = self.pace.time_of(1);
        self.runners.iter_mut().for_each(|runner| runner.start_solving(self.knowledge, pace));
        let search = std::mem::replace(&mut self.search, SearchStage::ByPainters);
        if let (SearchStage::Ready(search), Some(mixer)) = (search, &mut self.mixer) {
            self.search =
                SearchStage::Running(search.start(&mut self.runners[0], mixer, self.pace));
            // The finished picture has only the maze.
            self.expose_margins(self.viewport.size.rect());
        }
    }

    /// The number of steps that the slowest solver has taken.
    pub fn steps(&self) -> u64 {
        self.runners.iter().map(Runner::steps).max().unwrap_or_default()
    }

    pub fn is_solved(&self) -> bool {
        self.runners.iter().all(Runner::is_solved)
    }

    /// Takes the steps that are due at `now`, which is `elapsed` after the solve's start.
    pub fn solve(&mut self, now: Duration, elapsed: Duration) {
        if let (&SearchStage::Running(length), Some(mixer)) = (&self.search, &mut self.mixer) {
            mixer.move_to(elapsed.div_duration_f32(length));
            if elapsed < length {
                self.tick(now);
                return;
            }
            self.search = SearchStage::ByPainters;
        }
        let (due, share) = self.pace.progress(elapsed);
        for runner in &mut self.runners {
            if runner.is_solved() {
                runner.pane.tick(now);
            } else {
                runner.pane.set_time(now);
                runner.solve(due, share);
            }
        }
        if self.runners.len() > 1 {
            let finished = self.runners.iter().filter(|it| it.is_solved()).map(Runner::steps);
            let finished = Vec::from_iter(finished);
            for runner in self.runners.iter_mut().filter(|it| it.is_solved()) {
                runner.place = Some(1 + finished.iter().filter(|&&it| it < runner.steps()).count());
            }
        }
    }

    /// Moves the finale on, and returns any job that it needs done.
    pub fn celebrate(
        &mut self,
        time: FinaleTime,
        route_pulses: Option<RoutePulses>,
    ) -> Option<Job<Box<FinishedPicture>>> {
        if !self.style().is_animated() {
            return None;
        }
        let mut panes = Vec::from_iter(self.runners.iter_mut().map(|runner| &mut runner.pane));
        let was_spreading = self.finale.is_spreading();
        for pane in &mut panes {
            pane.set_route_pulses(route_pulses.clone());
        }
        let job = self.finale.advance(time, &mut panes, self.mixer.as_mut(), &self.palette);
        if self.finale.is_spreading() && !was_spreading {
            // The finished picture has only the mazes.
            self.expose_margins(self.viewport.size.rect());
        }
        job
    }

    /// Has the painters draw what the mixer did not copy during the solve. This work moves down the screen while
    /// the exit flares, and must be done before [`Self::celebrate`] goes on. Returns true if there is any now.
    pub fn expose_uncopied(&mut self, time: FinaleTime) -> bool {
        let bottom = (time.flare_progress() * self.viewport.size.height as f32) as i32;
        let mut has_exposed = false;
        while let Some(tile) = self.mixer.as_mut().and_then(|it| it.take_uncopied_above(bottom)) {
            self.expose(tile);
            has_exposed = true;
        }
        has_exposed
    }

    pub fn stats(&self) -> Vec<Stats> {
        self.runners.iter().map(Runner::stats).collect()
    }

    /// Updates the labels if enough time has passed, or if the round has reached a new stage.
    pub fn update_labels(&mut self, now: Duration) {
        let first = &self.runners[0];
        let palette = &self.palette;
        let stage = usize::from(!first.is_building())
            + usize::from(first.has_started())
            + self.runners.iter().filter(|runner| runner.is_solved()).count();
        let is_fresh = |(then, was): (Duration, usize)| was == stage && now < then + LABEL_INTERVAL;
        if self.labels.is_empty() || self.labels_updated.is_some_and(is_fresh) {
            return;
        }
        self.labels_updated = Some((now, stage));
        let is_race = self.runners.len() > 1;
        let racers = if is_race { &self.runners[..] } else { &[] };
        let names = racers.iter().map(|it| caption::name(it, palette));
        let lines = self.has_caption.then(|| match self.generator {
            _ if let Some(line) = &self.photo_caption => [line.clone(), Vec::new(), Vec::new()],
            Some(generator) if !first.has_started() => caption::building(generator, first, palette),
            _ if is_race => caption::racing(&self.runners, palette),
            _ => caption::solving(first, palette),
        });
        let lines = names.chain(lines.into_iter().flatten());
        self.labels.iter_mut().zip(lines).for_each(|(label, line)| label.set(line));
    }

    pub fn expose(&mut self, area: Rect) {
        self.expose_margins(area);
        self.runners.iter_mut().for_each(|runner| runner.pane.expose(area));
    }

    fn expose_margins(&mut self, area: Rect) {
        self.uncleared.extend(self.margins.iter().filter_map(|margin| margin.clip(area)));
        self.labels.iter_mut().for_each(|label| label.expose(area));
    }

    pub fn is_up_to_date(&self) -> bool {
        self.is_all_painted() && self.mixer.as_ref().is_none_or(Mixer::is_up_to_date)
    }

    fn is_all_painted(&self) -> bool {
        self.uncleared.is_empty()
            && self.labels.iter().all(Label::is_up_to_date)
            && self.runners.iter().all(|runner| runner.pane.is_up_to_date())
    }

    fn paint_margins(&mut self, frame: &mut Frame) {
        frame.fill(self.palette.floor, std::mem::take(&mut self.uncleared));
        self.labels.iter_mut().for_each(|label| label.paint(frame));
    }

    fn paint_some(&mut self) -> Frame {
        let mut painted = Frame::default();
        self.paint_margins(&mut painted);
        self.runners.iter_mut().for_each(|runner| runner.pane.paint(&mut painted));
        painted
    }

    /// A walker's light changes each pixel many times. Painting those pixels once more for the finale is cheaper
    /// than copying every change into the mixer. A photograph's round needs its copy all the time: if the user
    /// skips the photograph, the next maze grows over that copy.
    fn can_skip_copying(&self) -> bool {
        let is_solving = self.runners[0].has_started() && !self.is_solved();
        is_solving && self.style().is_animated() && !self.has_photo()
    }

    pub fn paint(&mut self, frame: &mut Frame) {
        let painted = self.paint_some();
        let skips_copying = self.can_skip_copying();
        match &mut self.mixer {
            Some(mixer) if skips_copying => mixer.show_without_copying(painted, frame),
            Some(mixer) => mixer.show(painted, frame),
            None if self.shown == self.viewport.size.rect() => frame.append(painted),
            None => {
                let hidden = painted.bounds().into_iter().flat_map(|it| it.minus(self.shown));
                frame.fill(self.palette.floor, hidden);
                frame.append_within(&painted, self.shown);
            }
        }
    }

    /// Paints the whole picture without showing it, for a reveal to uncover.
    pub fn paint_ahead(&mut self, mixer: &mut Mixer) {
        while !self.is_all_painted() {
            mixer.keep(&self.paint_some());
        }
    }

    pub fn describe(&mut self, sheet: &mut Sheet) {
        self.expose_margins(self.viewport.size.rect());
        self.paint_margins(&mut sheet.frame);
        self.runners.iter_mut().for_each(|runner| runner.pane.describe(sheet));
    }
}
