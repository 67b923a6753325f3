//! Divides a window among a race's mazes, their solvers' names, and a caption.

use crate::config::ShowSettings;
use crate::geometry::{Rect, Size};
use crate::paint::{Viewport, Voids};

/// The height of a line of text, as a share of the window's short side.
const LINE_SHARE: f32 = 1.0 / 34.0;
/// The least height of a line of text, in pixels before HiDPI scaling.
const LEAST_LINE: f32 = 14.0;

/// The preferred ratio of a pane's width to its height.
const PROPORTION: f32 = 1.25;

pub struct Split {
    /// The area of each maze. All are the same size.
    pub mazes: Vec<Rect>,
    /// In a race, the strip above each maze for its solver's name.
    pub names: Vec<Rect>,
    /// A strip for each line of the caption.
    pub caption: Vec<Rect>,
    /// The areas that no monitor shows, if the maze has the whole window and must avoid them.
    voids: Voids,
}

impl Split {
    /// A single maze with no outline of its own and no caption is cut to the outline of the
    /// monitors. Anything else gets the largest rectangle inside that outline.
    pub fn new(settings: &ShowSettings, viewport: &Viewport, is_disc: bool) -> Self {
        let ShowSettings { maze, has_caption, .. } = settings;
        let has_outline = is_disc || maze.has_outline();
        let can_be_cut = !has_outline && !has_caption && maze.race.is_none();
        let mut space =
            if can_be_cut { viewport.size.rect() } else { viewport.largest_visible_rect() };
        let voids = if can_be_cut { viewport.voids } else { Voids::default() };
        let short = space.size().short_side();
        let line =
            ((short as f32 * LINE_SHARE).max(LEAST_LINE * viewport.density) as i32).min(short / 9);
        // Each line's top and height, and the height of the whole caption.
        let (lines, height): (&[_], _) = match (has_caption, &maze.album) {
            (false, _) => (&[], 0),
            (true, Some(_)) => (&[[line / 4, line]], line * 3 / 2),
            (true, None) => {
                (&[[line / 6, line * 4 / 3], [line * 5 / 3, line], [line * 8 / 3, line]], 4 * line)
            }
        };
        space.bottom -= height;
        let strip = |&[top, height]: &[i32; 2]| {
            Rect::new(space.left, space.bottom + top, space.width(), height)
        };
        let caption = lines.iter().map(strip).collect();
        let Some(count) = settings.maze.race.as_ref().map(|race| race.entries().len() as i32)
        else {
            return Self { mazes: vec![space], names: Vec::new(), caption, voids };
        };
        let rows = |cols: i32| (count + cols - 1) / cols;
        let size_with = |cols| Size::new(space.width() / cols, space.height() / rows(cols));
        let usable = |size: Size| size.width.min((size.height as f32 * PROPORTION) as i32);
        let usable_width = |&cols: &i32| usable(size_with(cols));
        let cols = (1..=count).rev().max_by_key(usable_width).unwrap_or(1);
        let size = size_with(cols);
        let gap = line / 4;
        let pane = |place: i32| {
            let in_row = cols.min(count - place / cols * cols);
            let left =
                space.left + (space.width() - in_row * size.width) / 2 + place % cols * size.width;
            let top = space.top + place / cols * size.height + gap;
            let name = Rect::new(left, top, size.width, line);
            let maze =
                Size::new((size.width - 2 * gap).max(1), (size.height - line - 2 * gap).max(1));
            (maze.at(left + gap, name.bottom), name)
        };
        let (mazes, names) = (0..count).map(pane).unzip();
        Self { mazes, names, caption, voids }
    }

    /// The viewport in which one maze is laid out.
    pub fn viewport(&self, whole: &Viewport) -> Viewport {
        Viewport { size: self.mazes[0].size(), voids: self.voids, ..*whole }
    }
}
