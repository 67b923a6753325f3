//! The text that goes with a maze: what is happening to the maze, and the standings of a race.

use super::runner::Runner;
use crate::maze::{Generator, MarkKind};
use crate::paint::{Palette, Photo, TextRun};

const GAP: &str = "      ";
const PLACES: [&str; 6] = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

/// The three lines of a caption: a title, an explanation, and numbers.
type CaptionLines = [Vec<TextRun>; 3];

fn caption_lines(
    [title, idea]: [&str; 2],
    figures: Vec<TextRun>,
    palette: &Palette,
) -> CaptionLines {
    let ink = palette.text_colors()[0];
    [vec![TextRun::bold(title, palette.accent())], vec![TextRun::regular(idea, ink)], figures]
}

fn count_with_unit(count: usize, unit: &str, palette: &Palette) -> [TextRun; 2] {
    let [ink, quiet] = palette.text_colors();
    [TextRun::bold(count.to_string(), ink), TextRun::regular(format!(" {unit}"), quiet)]
}

pub fn building(generator: &Generator, runner: &Runner, palette: &Palette) -> CaptionLines {
    let cells = runner.stats().cells;
    let figures = match runner.building_progress() {
        Some((done, all)) => {
            count_with_unit(done, &format!("of {all} changes to {cells} cells"), palette)
        }
        None => count_with_unit(cells, "cells", palette),
    };
    caption_lines([generator.title, generator.idea], figures.into(), palette)
}

pub fn solving(runner: &Runner, palette: &Palette) -> CaptionLines {
    let trail = &runner.pane.scene().trail;
    let mut figures = Vec::from(count_with_unit(runner.steps() as usize, "steps", palette));
    for (kind, name) in [
        (MarkKind::Path, "on the path"),
        (MarkKind::Explored, "explored"),
        (MarkKind::Frontier, "waiting"),
        (MarkKind::Dead, "failed"),
        (MarkKind::Skipped, "skipped"),
        (MarkKind::Surrounded, "cut off"),
    ] {
        if trail.count(kind) > 0 {
            figures.push(TextRun::regular(format!("{GAP}● "), palette.legend_color(kind)));
            figures.extend(count_with_unit(trail.count(kind), name, palette));
        }
    }
    caption_lines([runner.solver.title, runner.solver.idea], figures, palette)
}

pub fn racing(runners: &[Runner], palette: &Palette) -> CaptionLines {
    let [ink, quiet] = palette.text_colors();
    let mut finished =
        Vec::from_iter(runners.iter().filter_map(|it| Some((it.place?, it.solver.name))));
    finished.sort();
    let order = finished.into_iter().enumerate().flat_map(|(number, (place, name))| {
        let gap = if number > 0 { GAP } else { "" };
        let place = TextRun::bold(format!("{gap}{}", PLACES[place - 1]), ink);
        [place, TextRun::regular(format!(" {name}"), quiet)]
    });
    let idea = "The same maze and the same pace for all. Whoever needs the fewest steps wins.";
    caption_lines(["A race", idea], order.collect(), palette)
}

/// The line above a pane of a race.
pub fn name(runner: &Runner, palette: &Palette) -> Vec<TextRun> {
    let place =
        runner.place.map(|it| TextRun::bold(format!("{}  ", PLACES[it - 1]), palette.accent()));
    let [ink, quiet] = palette.text_colors();
    // The number is a run of its own, so that the label can use the word's pixels again.
    let steps =
        [format!("  {}", runner.steps()), " steps".into()].map(|it| TextRun::regular(it, quiet));
    place.into_iter().chain([TextRun::bold(runner.solver.name, ink)]).chain(steps).collect()
}

/// The name of a photograph's file, and the day on which it was taken.
pub fn of_photo(Photo { path, taken, .. }: &Photo, palette: &Palette) -> Vec<TextRun> {
    let [ink, quiet] = palette.text_colors();
    let name = TextRun::bold(path.file_name().unwrap_or_default().to_string_lossy(), ink);
    let day =
        taken.map(|day| TextRun::regular(format!("{GAP}{}", day.strftime("%-d %B %Y")), quiet));
    [name].into_iter().chain(day).collect()
}
