//! The command line, with no server.

use crate::support::*;

#[test]
fn a_bad_command_line_gives_one_line_with_the_cause_and_the_fix() {
    for (arguments, words) in [
        ("-gird-size 5", ["-gird-size", "-grid-size?"]),
        ("-zzz", ["-zzz", "-help"]),
        ("-grid-size", ["-grid-size", "needs a value"]),
        ("-grid-size big", ["\"big\"", "number"]),
        ("-solve-delay 1000000000000001", ["-solve-delay", "to 1000000000000000"]),
        ("-grid-size 3000000000", ["-grid-size", "2147483647"]),
        ("-max-length 0", ["-max-length", "from 1 to"]),
        ("generate -generator 3", ["\"3\"", "wilson"]),
        ("-theme neon,", ["-theme", "paper"]),
        ("-braid 101", ["101", "0 to 100"]),
        ("-erase-seconds nan", ["nan", "seconds"]),
        ("-live-color #12345", ["#12345", "rgb:"]),
        ("-visual sepia", ["sepia", "TrueColor"]),
        ("-geometry 0x10", ["0x10", "800x600"]),
        ("-window-id window", ["-window-id", "hex"]),
        ("-bridge=yes", ["-bridge", "no value"]),
        ("genrate", ["genrate", "maze generate"]),
        ("-unique", ["-unique", "maze generate"]),
        ("solve", ["FILE", "maze file"]),
        ("generate -size 8193x8192", ["8193x8192", "67,108,864"]),
        ("generate -append", ["-append", "-output"]),
        ("render - -output maze.jpg", [".jpg", "-format"]),
        ("record maze.avi", ["maze.avi", ".mp4"]),
        ("-backend wayland -root", ["-root", "-desktop"]),
        ("-race smart", ["-race", "two to six"]),
        ("-clock-format %", ["-clock-format", "%H:%M"]),
        ("record maze.png -geometry 30000x30000", ["30000x30000", "8192x8192"]),
        ("completions csh", ["csh", "zsh"]),
    ] {
        Outcome::of(&mut maze(arguments)).complains(2, &words);
    }
}

#[test]
fn a_missing_display_gives_one_line_that_suggests_record() {
    Outcome::of(&mut maze("")).complains(1, &[" DISPLAY", "WAYLAND_DISPLAY", "maze record"]);
    Outcome::of(&mut maze("play -display nonsense")).complains(1, &["nonsense", "maze record"]);
}

#[test]
fn help_is_grouped_and_has_examples() {
    let help = String::from_utf8(Outcome::of(&mut maze("-help")).ok()).unwrap();
    assert!(
        ["Colours:", "Timing:", "\n  -grid-size", "Examples:", "generate"]
            .iter()
            .all(|part| help.contains(part))
    );
    assert!(Outcome::of(&mut maze("generate --help")).text().contains("-unique"));
    assert_eq!(
        Outcome::of(&mut maze("-version")).text(),
        concat!("maze ", env!("CARGO_PKG_VERSION"), "\n")
    );
}

#[test]
fn everything_in_the_list_can_be_chosen() {
    let scratch = Scratch::new();
    let list = scratch.run("list").text();
    for line in list.lines() {
        let [kind, name, ..] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let flag = match kind {
            "wipe" => "erase-mode",
            "field" => "shape flow -field",
            _ => kind,
        };
        let stats = scratch
            .run(&format!("record out.png -geometry 120x90 -count 2 -stats -{flag} {name}"))
            .text();
        assert_eq!(
            stats.contains(&format!("\"{kind}\":\"{name}\"")),
            !["wipe", "field", "mask"].contains(&kind)
        );
        assert_eq!(stats.lines().count(), 2);
    }
    assert_eq!(list.lines().count(), 9 + 6 + 22 + 8 + 6 + 8 + 3 + 4);
}

#[test]
fn each_shell_accepts_its_completions() {
    let scratch = Scratch::new();
    let script = |shell| scratch.write(shell, scratch.run(&format!("completions {shell}")).ok());
    tool("zsh", &["-n", &script("zsh")]);
    assert_eq!(
        tool(
            "fish",
            &[
                "--no-config",
                "-c",
                &format!("source {}; complete -C 'maze --solver wall'", script("fish"))
            ]
        )
        .split_whitespace()
        .next(),
        Some("wall-follower")
    );
    let complete =
        "COMP_WORDS=(maze --theme ne); COMP_CWORD=2; _maze maze ne --theme; echo $COMPREPLY";
    assert_eq!(tool("bash", &["-c", &format!("source {}; {complete}", script("bash"))]), "neon\n");
}

#[test]
fn the_man_page_and_the_dialogs_in_the_tree_are_current() {
    let scratch = Scratch::new();
    scratch.run("install -destdir .").ok();
    for file in scratch.files().iter().filter(|file| file.starts_with("usr/share")) {
        let name = file.rsplit('/').next().unwrap();
        let stored = match name.rsplit('.').next().unwrap() {
            "xml" => format!("hacks/config/{name}"),
            "desktop" => format!("hacks/applications/{name}"),
            _ => "man/maze.6".into(),
        };
        let stored = std::fs::read(format!("{}/{stored}", env!("CARGO_MANIFEST_DIR")));
        assert!(stored.ok() == Some(scratch.read(file)), "{name} is stale; run hacks/regenerate");
    }
    assert!(scratch.run("describe man").ok() == scratch.read("usr/share/man/man6/maze-rs.6"));
}

#[test]
fn the_files_for_hosts_are_well_formed() {
    let path = |name| format!("{}/{name}", env!("CARGO_MANIFEST_DIR"));
    assert_eq!(tool("mandoc", &["-T", "lint", &path("man/maze.6")]), "");
    let check = "xmllint --noout \"$0\"/config/* && desktop-file-validate \"$0\"/applications/*";
    tool("sh", &["-c", check, &path("hacks")]);
}

#[test]
fn no_column_of_xscreensavers_dialog_is_too_tall_for_a_small_screen() {
    let xml = Outcome::of(&mut maze("describe maze-rs")).text();
    // The heights are in pixels, as measured in xscreensaver-settings 6.06.
    let (around, title_bar) = (194, 20);
    let heights =
        [("<boolean", 30), ("<select", 43), ("<string", 42), ("<file", 42), ("<number", 63)];
    for column in xml.split("<vgroup>") {
        let controls = heights.map(|(tag, height)| column.matches(tag).count() * height);
        assert!(controls.iter().sum::<usize>() + around + title_bar <= 768, "{column}");
    }
}

#[test]
fn xfces_dialog_is_short_and_has_only_controls_that_it_can_show() {
    let xml = Outcome::of(&mut maze("describe maze-rs-xfce")).text();
    let controls = ["<boolean", "<select", "<number"].map(|tag| xml.matches(tag).count());
    // Each control takes about 40 of a small screen's 768 pixels.
    assert!((5..=14).contains(&controls.iter().sum::<usize>()), "{controls:?}");
    assert!(!["<string", "<file", "invert", "0.0\""].iter().any(|part| xml.contains(part)));
}
