//! The lines of text above and below a game's maze.

use std::time::Duration;

use super::attempt::HINT_PENALTY;
use super::{Attempt, Board};
use crate::geometry::Rect;
use crate::paint::{Frame, Label, TextRun, Viewport};
use crate::show::{Game, Rules, status_line};

/// The two lines that are on screen, or `None` if they must be drawn again. Text between `|`
/// characters is drawn in the accent colour.
#[derive(Default)]
pub struct StatusLines(Option<[String; 2]>);

impl StatusLines {
    pub fn draw(
        &mut self,
        lines: [String; 2],
        attempt: &Attempt,
        viewport: &Viewport,
        frame: &mut Frame,
    ) {
        let window = viewport.size.rect();
        let board = Game::board_area(viewport);
        if self.0.is_none() {
            frame.fill(attempt.board.palette.floor, window.minus(board));
        }
        let strips = [Rect { bottom: board.top, ..window }, Rect { top: board.bottom, ..window }];
        for (place, (line, strip)) in lines.iter().zip(strips).enumerate() {
            if strip.is_empty() || self.0.as_ref().is_some_and(|shown| shown[place] == *line) {
                continue;
            } else if !attempt.board.style.is_animated() {
                let dot = status_line::dot(viewport);
                status_line::draw(line, strip, dot, &attempt.board.palette, frame);
            } else {
                draw_as_label(line, strip, attempt, frame);
            }
        }
        self.0 = Some(lines);
    }
}

fn draw_as_label(line: &str, strip: Rect, attempt: &Attempt, frame: &mut Frame) {
    let palette = &attempt.board.palette;
    let span = |(place, text): (usize, &str)| match (place % 2, text.replace("  ", "     ")) {
        (0, text) => TextRun::regular(text, palette.text_colors()[1]),
        (_, text) => TextRun::bold(text, palette.accent()),
    };
    let mut label = Label::new(strip.inset(strip.height() / 8), palette);
    label.set(line.split('|').enumerate().map(span).collect());
    label.expose(strip);
    label.paint(frame);
}

pub fn lines(attempt: &Attempt, rules: Rules, now: Duration, is_paused: bool) -> [String; 2] {
    let Attempt { title, moves, board: Board { shortest, .. }, .. } = attempt;
    let time = attempt.time(now);
    let verdict = match attempt.outcome() {
        _ if is_paused => return [format!("{title}  |Paused"), "|Any key| goes on".into()],
        None if rules.keeps_score => {
            let seconds = time.as_secs();
            let letters = if rules.has_levels { "WASD HJKL" } else { "WASD drag" };
            let cost = HINT_PENALTY.as_secs();
            return [
                format!("{title}  time |{seconds} s|  moves |{moves}|  shortest |{shortest}"),
                format!(
                    "|Arrows {letters}| walk  |?| hint, costs {cost} s  |Space| give up  |Q| quit"
                ),
            ];
        }
        None => {
            let keys = "|Arrows WASD HJKL drag| walk  |?| hint  |Space| solve  |Q| quit";
            return [format!("{title}  moves |{moves}"), keys.into()];
        }
        Some(_) if !attempt.board.is_at_exit() => "No route",
        Some(outcome) if outcome.helped => "Solved for you",
        Some(_) if moves == shortest => "Perfect!",
        Some(_) => "Solved!",
    };
    let stays = rules.has_levels && attempt.outcome().is_some_and(|outcome| outcome.helped);
    let question = if stays { "Try this level again?" } else { "Another maze?" };
    let seconds = time.as_secs_f32();
    let score = format!("moves |{moves}|  shortest |{shortest}|  time |{seconds:.1} s");
    [format!("|{verdict}|  {score}"), format!("{question}  |Y| yes  |N| no")]
}
