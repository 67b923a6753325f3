//! The table of subcommands.

use std::time::Duration;

use crate::config::Request;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// The screensaver itself, which has no name on the command line.
    Show,
    Record,
    Play,
    Control,
    Generate,
    Check,
    Solve,
    Render,
    List,
    Install,
    Uninstall,
    Completions,
    Describe,
}

pub struct VerbInfo {
    pub verb: Verb,
    pub name: &'static str,
    /// The name and the description of the one argument that the command needs besides options.
    pub operand: Option<(&'static str, &'static str)>,
    pub about: &'static str,
    pub examples: &'static str,
}

const MAZE_FILE: Option<(&str, &str)> =
    Some(("FILE", "a maze file in any format, or - for standard input"));

pub const VERBS: [VerbInfo; 13] = [
    VerbInfo {
        verb: Verb::Show,
        name: "maze",
        operand: None,
        about: "Builds a random maze and solves it while you watch",
        examples: "maze -tour -fullscreen\n\
                   maze -root -grid-size 12 -theme oled\n\
                   maze -seed 7 -count 3 -stats -solve-delay 1000\n\
                   maze generate -help",
    },
    VerbInfo {
        verb: Verb::Record,
        name: "record",
        operand: Some((
            "OUTPUT",
            "a .gif, .apng, .mp4, .webm, .y4m, .png or .svg file, or - for video on standard \
             output",
        )),
        about: "Save the screensaver as a video or a picture, without using a display",
        examples: "maze record demo.gif -tour -count 2 -loop -geometry 640x360\n\
                   maze record demo.mp4 -tour -caption -duration 2m",
    },
    VerbInfo {
        verb: Verb::Play,
        name: "play",
        operand: None,
        about: "Solve mazes yourself, with the keyboard or the mouse",
        examples: "maze play\nmaze play -levels -fog -style glow -theme neon\nmaze play -big",
    },
    VerbInfo {
        verb: Verb::Control,
        name: "control",
        operand: Some(("ACTION", "next, previous, pause, resume or reload")),
        about: "Skip, pause or reload the shows that you are running on this display",
        examples: "maze control next\nmaze control pause",
    },
    VerbInfo {
        verb: Verb::Generate,
        name: "generate",
        operand: None,
        about: "Write new mazes as Mazer records, JSON, text, pictures or a PDF book",
        examples: "maze generate -count 1000 -unique -output Mazes\n\
                   maze generate -size 20x10 -format text\n\
                   maze generate -shape polar -count 12 -output book.pdf -solution",
    },
    VerbInfo {
        verb: Verb::Check,
        name: "check",
        operand: MAZE_FILE,
        about: "Report the errors in a maze file, and print statistics about its mazes",
        examples: "maze check Mazes\nmaze check -json bMazes",
    },
    VerbInfo {
        verb: Verb::Solve,
        name: "solve",
        operand: MAZE_FILE,
        about: "Print each maze's shortest route, as the letters N, E, S, W or as cell numbers",
        examples: "maze solve Mazes",
    },
    VerbInfo {
        verb: Verb::Render,
        name: "render",
        operand: MAZE_FILE,
        about: "Convert a maze file to text, a picture, a PDF book or another format",
        examples: "maze render Mazes -index 3 -solution\nmaze render bMazes -output maze.svg",
    },
    VerbInfo {
        verb: Verb::List,
        name: "list",
        operand: None,
        about: "List the generators, solvers, themes, wipes, styles, shapes, fields and masks",
        examples: "maze list | grep ^theme",
    },
    VerbInfo {
        verb: Verb::Install,
        name: "install",
        operand: None,
        about: "Install the program as a screensaver for xscreensaver, MATE and Xfce",
        examples: "maze install -user -select\nmaze install -autostart\nmaze install -dry-run",
    },
    VerbInfo {
        verb: Verb::Uninstall,
        name: "uninstall",
        operand: None,
        about: "Remove the files that `maze install` added",
        examples: "maze uninstall -user",
    },
    VerbInfo {
        verb: Verb::Completions,
        name: "completions",
        operand: Some(("SHELL", "bash, zsh or fish")),
        about: "Print the tab completion script for a shell",
        examples: "source <(maze completions bash)",
    },
    VerbInfo {
        verb: Verb::Describe,
        name: "describe",
        operand: Some((
            "PAGE",
            "config (a settings file), man (the man page), or maze-rs, maze-rs-tour or \
             maze-rs-xfce (the XML of a screensaver's settings dialog)",
        )),
        about: "Print a template for the settings file, the man page, or a settings dialog",
        examples: "maze describe config > ~/.config/maze/config.toml\n\
                   maze describe man | man -l -\n\
                   maze describe maze-rs",
    },
];

impl Verb {
    pub(super) fn info(self) -> &'static VerbInfo {
        &VERBS[self as usize]
    }

    pub(super) fn defaults(self) -> Request {
        let mut request = Request::default();
        match self {
            Self::Play => request.show.timing.build_time = Duration::from_millis(1500),
            Self::Generate => request.show.timing.count = Some(1),
            Self::Render => request.seed = Some(0),
            _ => {}
        }
        request
    }

    /// The command as the user types it, such as `maze play`.
    pub(super) fn command_line(self) -> String {
        match self {
            Self::Show => "maze".into(),
            _ => format!("maze {}", self.info().name),
        }
    }
}
