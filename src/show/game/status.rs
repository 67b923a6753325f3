//! The lines of text above and below a game's maze.

use super::{Attempt, Game};
use crate::paint::{Frame, Rect};
use crate::show::{Viewport, status_line};

/// The two lines as they are on screen, if they still are. Between bars the text is bright.
#[derive(Default)]
pub struct StatusLines(Option<[String; 2]>);

impl StatusLines {
    pub fn draw(&mut self, attempt: &Attempt, viewport: &Viewport, frame: &mut Frame) {
        let (window, board) = (viewport.size.rect(), Game::board(viewport));
        if self.0.is_none() {
            frame.fill(attempt.palette.floor, window.minus(board));
        }
        let lines = lines(attempt);
        let strips = [Rect { bottom: board.top, ..window }, Rect { top: board.bottom, ..window }];
        for (place, (line, strip)) in lines.iter().zip(strips).enumerate() {
            if !strip.is_empty() && self.0.as_ref().is_none_or(|shown| shown[place] != *line) {
                status_line::draw(line, strip, status_line::dot(viewport), &attempt.palette, frame);
            }
        }
        self.0 = Some(lines);
    }
}

fn lines(attempt: &Attempt) -> [String; 2] {
    let Attempt { title, moves, shortest, .. } = attempt;
    let Some(outcome) = attempt.outcome() else {
        let keys = "|Arrows WASD HJKL drag| walk  |Space| solve  |Q| quit";
        return [format!("{title}  moves |{moves}"), keys.into()];
    };
    let verdict = match (outcome.helped, moves == shortest) {
        (true, _) => "Solved for you",
        (false, true) => "Perfect!",
        (false, false) => "Solved!",
    };
    let seconds = outcome.time.as_secs_f32();
    [
        format!("|{verdict}|  moves |{moves}|  shortest |{shortest}|  time |{seconds:.1} s"),
        "Another maze?  |Y| yes  |N| no".into(),
    ]
}
