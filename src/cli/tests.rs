//! Tests the spellings of options, their precedence, and the texts that are written from the table.

use std::time::Duration;

use super::verb::VERBS;
use super::*;
use crate::catalog::Choice;
use crate::config::{Placement, Request, Resources, ShowSettings, Sources, Target, Task};
use crate::testing::settled;

fn invocation(line: &str) -> Result<Invocation, String> {
    match parse(line.split_whitespace().map(Into::into).collect(), Context::default())
        .map_err(|usage| usage.0)?
    {
        Action::Run(invocation) => Ok(*invocation),
        Action::Print(text) => Err(text),
    }
}

/// The layers of a command line, over a settings file and the desktop's resources.
pub fn layers(flags: &str, file: &str, resources: &str) -> Layers {
    let invocation = invocation(flags).unwrap_or_else(|error| panic!("{flags}: {error}"));
    let keys = Keys::read("/etc/maze.toml".as_ref(), file, invocation.verb, None).unwrap();
    invocation.layers_on(&Resources::default().with_lines(&[resources.into()]), keys)
}

/// The merged layers, without the fields that only record where values came from.
fn layered(flags: &str, file: &str, resources: &str) -> Request {
    let request = layers(flags, file, resources).merge(None);
    let frame_rate = request.frame_rate.filter(|&rate| rate != request.show.timing.frame_rate);
    Request { sources: Sources::default(), xrm: Vec::new(), frame_rate, ..request }
}

pub fn arguments(line: &str) -> Request {
    layered(line, "", "")
}

fn error(line: &str) -> String {
    invocation(line).err().expect(line)
}

#[test]
fn spellings_of_an_option_are_the_same() {
    let expected = arguments("-solve-delay 255 -generator -1");
    assert_eq!(expected.show.timing.solve_delay, Duration::from_micros(255));
    for line in ["--solve-delay 255", "--solve-delay=0xff --generator=-1", "-sol 0XFF -gen -1"] {
        assert_eq!(arguments(line), expected, "{line}");
    }
}

#[test]
fn new_options_take_no_part_in_abbreviations() {
    // -solve is not -solver, -de is not -desktop, and -l is not -logo or -load.
    let spelt_out = arguments("-solve-delay 1 -dead-color red -live-color blue");
    assert_eq!(arguments("-solve 1 -de red -l blue"), spelt_out);
    assert_eq!(error("-them neon"), "unknown option -them; did you mean -theme?");
    assert_eq!(error("-ge 1"), "-ge is ambiguous; write -generator or -geometry");
}

#[test]
fn the_last_of_two_conflicting_options_wins() {
    assert_eq!(arguments("-root -window").window.target, Target::Own(Placement::Normal));
    assert_eq!(arguments("-window -root").window.target, Target::Root);
    assert_eq!(arguments("-bridge -no-bridge -bridge -fps -no-fps"), arguments("-bridge"));
    assert_eq!(arguments("-fg red -foreground blue -fg-color green"), arguments("-fg green"));
    let themes = |line| arguments(line).show.look.themes;
    assert_eq!(themes("-showcase -theme neon"), themes("-theme neon"));
}

#[test]
fn a_time_may_have_a_unit() {
    assert_eq!(
        arguments("-pre-delay 1.5m -solve-delay 250us -post-delay 2s -erase-seconds 500ms"),
        arguments("-pre-delay 90000000 -solve-delay 250 -post-delay 2000000 -erase-seconds 0.5")
    );
    assert_eq!(arguments("-solve-time 1s -solve-delay 9"), arguments("-solve-delay 9"));
    for bad in ["-1s", "nans", "2x", "1e99h"] {
        assert!(error(&format!("-duration {bad}")).contains("500ms"));
    }
}

#[test]
fn a_value_may_look_like_an_option() {
    assert_eq!(arguments("-title -help").window.title, "-help");
}

#[test]
fn every_stated_default_is_the_real_one() {
    for (place, info) in VERBS.iter().enumerate() {
        assert_eq!(info.verb as usize, place);
        let command = match info.verb {
            Verb::Show => String::new(),
            _ => format!("{} {}", info.name, info.operand.map_or("", |_| "file")),
        };
        let task = if info.verb == Verb::Record { Task::Record } else { Task::Show };
        let result = |line: &str| {
            let show = ShowSettings { shared_seed: 0, ..settled(&layers(line, "", ""), task) };
            Request { show, ..arguments(line) }
        };
        for option in options::of(info.verb) {
            if let Some(default) = option.default {
                let line = format!("{command} -{} {default}", option.name());
                assert_eq!(result(&line), result(&command), "{line}");
            }
        }
    }
}

#[test]
fn flags_beat_resources_and_a_bad_resource_leaves_the_default() {
    let lines = "maze.gridSize: 9\n*solveDelay: 7 \nMaze.maxLength: 0\nmaze.root: on\n\
                 *desktop: no\n*background: red";
    let layered = layered("-grid-size 12", "", lines);
    assert_eq!(layered, arguments("-grid-size 12 -solve-delay 7 -root"));
}

#[test]
fn wrapped_help_lines_up_and_record_lists_only_what_it_uses() {
    let help = error("-help");
    let wrapped = Vec::from_iter(help.lines().filter(|line| line.starts_with(&" ".repeat(10))));
    let column = help.lines().find_map(|line| line.find("The size of a cell in pixels"));
    assert!(!wrapped.is_empty() && wrapped.iter().all(|line| line.find(|c| c != ' ') == column));
    assert!(help.lines().all(|line| line.len() <= 100) && help.contains("-visual"));
    assert!(!error("record -help").contains("-visual"));
    assert!(invocation("record a.png -visual best -root -fps").is_ok());
}

fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
    element.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

#[test]
fn the_dialog_has_the_parsers_flags_ranges_and_defaults() {
    for element in Dialog::ALL.map(Dialog::xml).concat().split('<') {
        let with = |flag: &str, value| arguments(&flag.replace('%', value));
        if let Some(flag) = attribute(element, "arg-set") {
            arguments(flag);
        } else if let Some(flag) = attribute(element, "arg") {
            let [low, high, default] =
                ["low", "high", "default"].map(|name| attribute(element, name));
            match default {
                Some(default) => {
                    assert_eq!(with(flag, default), arguments(""), "{flag}");
                    assert_ne!(with(flag, low.unwrap()), with(flag, high.unwrap()));
                }
                None => {
                    let typed =
                        ["red", "3s", "any", "30,10", "7"].map(|text| flag.replace('%', text));
                    let parsed = typed.iter().find(|line| invocation(line).is_ok());
                    let has_effect = || arguments(parsed.unwrap()) != arguments("");
                    assert!(flag == "--root" || has_effect(), "{flag}");
                }
            }
        }
    }
}

#[test]
fn every_option_that_suits_a_screensaver_has_a_control() {
    let is_about_the_show = |group: &&option::OptionGroup| {
        ["Shows", "Maze", "Colours", "Timing"].contains(&group.title)
    };
    for option in options::GROUPS.iter().filter(is_about_the_show).flat_map(|group| group.options) {
        assert_eq!(option.control.is_some(), option.resource.is_some(), "{}", option.name());
    }
}

#[test]
fn a_calm_tour_has_its_own_frame_rate_only_where_none_is_given() {
    let rate = |(flag, line)| settled(&layers(flag, "", line), Task::Show).timing.frame_rate;
    let cases = [("-tour", ""), ("-calm", ""), ("-calm", "maze.frameRate: 50")];
    assert_eq!(cases.map(rate), [60, 20, 50]);
}

#[test]
fn precedence_rises_from_resources_through_file_and_section_to_xrm_and_flags() {
    let file = "braid = 2\nmax-length = 2\ngrid-size = 2\nseed = 2\n\
                [desktop]\nmax-length = 3\ngrid-size = 3\nseed = 3\n[play]\nfog = true";
    let resources = "maze.frameRate: 1\nmaze.braid: 1\nmaze.maxLength: 1";
    assert_eq!(
        layered("-desktop -xrm maze.gridSize:4 -xrm maze.seed:4 -seed 5", file, resources),
        arguments("-desktop -frame-rate 1 -braid 2 -max-length 3 -grid-size 4 -seed 5")
    );
    let top = "-braid 2 -max-length 2 -grid-size 2 -seed 2";
    assert_eq!(layered("-root", file, ""), arguments(&format!("-root {top}")));
    assert_eq!(layered("play", file, ""), arguments(&format!("play -fog {top}")));
}

#[test]
fn each_show_has_its_section() {
    let file = "desktop.seed = 1\nsaver.seed = 2\nroot.seed = 3\nwindow.seed = 4\nplay.seed = 5";
    let shows =
        ["-desktop", "-saver", "-root", "-window-id 7", "", "-fullscreen", "play", "record a.png"];
    let seeds = shows.map(|show| layered(show, file, "").seed.unwrap_or(0));
    assert_eq!(seeds, [1, 2, 3, 3, 4, 4, 5, 0]);
    assert_eq!(layered("", &format!("saver = true\n{file}"), "").seed, Some(2));
}

#[test]
fn a_switch_may_have_the_name_of_a_section() {
    let file = "desktop = true\nseed = 1\n[desktop]\nbraid = 5";
    assert_eq!(layered("", file, ""), arguments("-desktop -seed 1 -braid 5"));
}

#[test]
fn a_misspelt_key_or_section_keeps_its_earlier_values_in_a_reload() {
    let read = |text, earlier| Keys::read("/etc/maze.toml".as_ref(), text, Verb::Show, earlier);
    let earlier = read("seed = 1\n[desktop]\nbraid = 5", None).unwrap();
    let file = read("sead = 2\n[deskop]\nbraid = 6", Some(&earlier)).unwrap();
    let request =
        invocation("-desktop").unwrap().layers_on(&Resources::default(), file).merge(None);
    assert_eq!((request.seed, request.show.maze.recipe.braid_percent), (Some(1), 5));
}

#[test]
fn the_clock_replaces_a_mask_that_comes_before_it() {
    assert_eq!(arguments("-text Hi -clock").mask, arguments("-clock").mask);
    assert_eq!(layered("-clock", "mask = 'heart'", "").mask, arguments("-clock").mask);
    assert_eq!(arguments("-clock -text Hi").mask, arguments("-text Hi").mask);
}

#[test]
fn a_preset_is_a_layer_wherever_it_is_given() {
    let expected = arguments("-desktop -calm -theme nord -shape hex");
    assert_eq!(expected.show.maze.recipe.shapes, Choice::named(&["hex"]));
    for (flags, file, resources) in [
        ("-shape hex -theme nord -calm -desktop", "", ""),
        ("-shape hex -desktop", "theme = 'nord'\n[desktop]\ncalm = true", ""),
        ("-desktop -calm", "theme = 'nord'\nshape = 'hex'", ""),
        ("-desktop -xrm maze.shape:hex -calm -theme nord", "", "maze.style: flat"),
        ("-desktop", "", "maze.theme: nord\nmaze.shape: hex\nmaze.calm: true"),
    ] {
        assert_eq!(layered(flags, file, resources), expected, "{flags}");
    }
}

#[test]
fn in_a_reload_a_bad_value_stays_as_it_was_and_a_syntax_error_changes_nothing() {
    let read = |text, earlier| Keys::read("/etc/maze.toml".as_ref(), text, Verb::Show, earlier);
    let earlier = read("braid = 5\nseed = 1\nmax-length = 9", None).unwrap();
    let file = read("braid = 500\nseed = 2", Some(&earlier)).unwrap();
    let request = invocation("").unwrap().layers_on(&Resources::default(), file).merge(None);
    assert_eq!(request, arguments("-braid 5 -seed 2"));
    let error = read("seed = 2\ntheme = \"nord", Some(&earlier)).err().unwrap().to_string();
    assert!(error.contains("line 2") && error.contains("theme = \"nord\""), "{error}");
}

#[test]
fn every_switch_of_the_file_can_be_turned_off_again() {
    for (verb, command) in [(Verb::Show, ""), (Verb::Play, "play"), (Verb::Generate, "generate")] {
        let is_key =
            |option: &&Opt| option.switch_value(true) == Some("true") && !option.is_flag_only;
        for name in options::of(verb).filter(is_key).map(Opt::name).filter(|&it| it != "window") {
            let file = format!("{name} = true");
            assert_ne!(layered(command, &file, ""), arguments(command), "{name}");
            for off in [format!("-no-{name}"), format!("--{name}=false")] {
                assert_eq!(
                    layered(&format!("{command} {off}"), &file, ""),
                    arguments(command),
                    "{off}"
                );
            }
        }
    }
}

#[test]
fn the_starter_file_changes_nothing_and_has_every_resource() {
    let text = starter();
    assert_eq!(layered("-desktop", &text, ""), arguments("-desktop"));
    for option in options::of(Verb::Show).filter(|it| it.resource.is_some() && !it.is_flag_only) {
        let start = format!("#{} = ", option.name());
        let line = text.lines().find(|line| line.starts_with(&start)).expect(&start);
        let table: toml::Table = line[1..].parse().expect(line);
        assert_eq!(table.len(), 1);
    }
}

#[test]
fn the_brief_help_fits_one_screen() {
    for info in &VERBS {
        let command = if info.verb == Verb::Show { "" } else { info.name };
        let help = error(&format!("{command} -h"));
        assert!(help.lines().count() < 24 && help.lines().all(|line| line.len() <= 80), "{help}");
    }
    assert!(error("-h").contains("-desktop") && !error("-h").contains("-visual"));
    assert!(!error("generate -help").contains("classic"));
}
