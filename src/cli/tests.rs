use std::time::Duration;

use super::value::Value;
use super::verb::VERBS;
use super::*;
use crate::x11::resources::Resources;
use crate::x11::{Placement, Target};

pub fn invocation(line: &str) -> Result<Invocation, String> {
    match parse(line.split_whitespace().map(Into::into)).map_err(|usage| usage.0)? {
        Request::Run(invocation) => Ok(*invocation),
        Request::Print(text) => Err(text),
    }
}

pub fn settings(line: &str) -> Settings {
    invocation(line).unwrap_or_else(|error| panic!("{line}: {error}")).settings
}

fn error(line: &str) -> String {
    invocation(line).err().expect(line)
}

#[test]
fn spellings_of_an_option_are_the_same() {
    let expected = settings("-solve-delay 255 -generator -1");
    assert_eq!(expected.script.solve_delay, Duration::from_micros(255));
    for line in ["--solve-delay 255", "--solve-delay=0xff --generator=-1", "-sol 0XFF -gen -1"] {
        assert_eq!(settings(line), expected, "{line}");
    }
}

#[test]
fn new_options_take_no_part_in_abbreviations() {
    // -solve is not -solver, -de is not -desktop, and -l is not -logo or -load.
    assert_eq!(
        settings("-solve 1 -de red -l blue"),
        settings("-solve-delay 1 -dead-color red -live-color blue")
    );
    assert_eq!(error("-them neon"), "unknown option -them; did you mean -theme?");
    assert_eq!(error("-ge 1"), "-ge is ambiguous; write -generator or -geometry");
}

#[test]
fn the_later_of_two_wins() {
    assert_eq!(settings("-root -window").window.target, Target::Own(Placement::Normal));
    assert_eq!(settings("-window -root").window.target, Target::Root);
    assert_eq!(settings("-bridge -no-bridge -bridge -fps -no-fps"), settings("-bridge"));
    assert_eq!(settings("-fg red -foreground blue -fg-color green"), settings("-fg green"));
    assert_eq!(
        settings("-showcase -theme neon").script.themes,
        settings("-theme neon").script.themes
    );
}

#[test]
fn a_value_may_look_like_an_option() {
    assert_eq!(settings("-title -help").window.title, "-help");
}

#[test]
fn every_stated_default_is_the_real_one() {
    for (place, info) in VERBS.iter().enumerate() {
        assert_eq!(info.verb as usize, place);
        for option in options::of(info.verb) {
            let mut settings = Settings::default_for(info.verb);
            option
                .default
                .inspect(|value| (option.set)(&mut settings, Value(value.as_ref())).unwrap());
            assert_eq!(settings, Settings::default_for(info.verb), "{}", option.name());
        }
    }
}

#[test]
fn flags_beat_resources_and_a_bad_resource_leaves_the_default() {
    let lines = [
        "maze.gridSize: 9",
        "*solveDelay: 7 ",
        "Maze.maxLength: 0",
        "maze.root: on",
        "*desktop: no",
        "*background: red",
    ];
    let resources = Resources::default().with_lines(&lines.map(String::from));
    let layered = invocation("-grid-size 12").unwrap().settings_over(&resources).unwrap();
    assert_eq!(layered, settings("-grid-size 12 -solve-delay 7 -root"));
}

#[test]
fn clap_accepts_the_table() {
    completion_command().debug_assert();
}
