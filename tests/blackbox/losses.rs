//! Commands that could destroy a user's file, and must not.

use std::process::Command;

use crate::support::*;

/// Runs a shell script in which `$0` is the program.
fn shell(scratch: &Scratch, script: &str) -> Outcome {
    Outcome::of(Command::new("sh").args(["-c", script, MAZE]).current_dir(scratch.root()))
}

#[test]
fn an_output_that_is_also_an_input_is_refused_however_it_is_spelled() {
    let scratch = Scratch::new();
    scratch.write("photos/notes", "");
    scratch.run("generate -output photos/cat.png").ok();
    scratch.run("generate -count 3 -output Mazes").ok();
    scratch.write("settings", "logo = \"photos/cat.png\"\n");
    scratch.write("palette", "background #102030\n");
    scratch.write("kitty.conf", "include palette\n");
    std::os::unix::fs::symlink("photos/cat.png", scratch.path("link.png")).unwrap();
    std::os::unix::fs::symlink("Mazes", scratch.path("Mazes.svg")).unwrap();
    let contents = || Vec::from_iter(scratch.files().iter().map(|file| scratch.read(file)));
    let before = contents();
    for arguments in [
        "generate -picture photos/cat.png -output photos/cat.png",
        "generate -picture photos -output link.png",
        "generate -mask link.png -output ./photos/../photos/cat.png",
        "record link.png -picture photos/cat.png",
        "record link.png -logo photos/cat.png",
        "record link.png -config settings",
        "record Mazes.svg -load Mazes",
        "generate -config settings -output settings",
        "generate -theme kitty.conf -format svg -output palette",
        "render Mazes -index 2 -output Mazes",
        "render - -output Mazes <Mazes",
        "render Mazes -format mazer >>Mazes",
    ] {
        shell(&scratch, &format!("\"$0\" {arguments}")).complains(2, &["same file"]);
        assert!(contents() == before, "{arguments}");
    }
}

#[test]
fn a_command_that_fails_may_make_a_file_but_replaces_none() {
    let scratch = Scratch::new();
    let sound = scratch.run("generate -count 2").ok();
    scratch.write("damaged", [&sound[..51], b"&.,!x!\r\n", &sound[51..]].concat());
    for (command, name) in [
        ("render damaged -format mazer -output", "a"),
        ("generate -size 1x1 -count 5 -unique -output", "b"),
        ("generate -size 2x2 -count 5 -unique -output", "c.pdf"),
        ("record -load damaged -geometry 99x99", "d.png"),
    ] {
        let arguments = format!("{command} {name}");
        scratch.run(&arguments).complains(1, &[]);
        assert!(!scratch.read(name).is_empty(), "{command}");
        scratch.write(name, "precious");
        let outcome = scratch.run(&arguments);
        assert!(outcome.code == Some(1) && outcome.stderr.contains("left as it was"), "{command}");
        assert_eq!(scratch.read(name), b"precious");
    }
    assert_eq!(scratch.files(), ["a", "b", "c.pdf", "d.png", "damaged"]);
}

#[test]
fn an_extension_of_an_unsupported_format_is_refused() {
    let scratch = Scratch::new();
    for name in ["x.jpg", "x.GIF", "x.heic", "x.stl"] {
        scratch.write(name, "precious");
        scratch.run(&format!("generate -output {name}")).complains(2, &[".png", "-format"]);
        assert_eq!(scratch.read(name), b"precious");
    }
    scratch.run("generate -output my.mazes").ok();
    scratch.run("generate -format svg -output page.xml").ok();
}

#[test]
fn an_append_refuses_mazes_of_another_format() {
    let scratch = Scratch::new();
    for (held, added, words) in [
        ("json", "", ["holds json", "-format json"]),
        ("mazer -size 1x1", "-format json", ["holds mazer", "-format mazer"]),
        ("mazer", "-format json -unique", ["holds mazer", "-format mazer"]),
        ("ascii", "", ["holds text", "another file"]),
        ("pdf", "", ["a PDF", "another file"]),
    ] {
        scratch.run(&format!("generate -format {held} -count 3 -output k")).ok();
        let before = scratch.read("k");
        scratch.run(&format!("generate -append -output k {added}")).complains(1, &words);
        assert!(scratch.read("k") == before, "{held}");
    }
}

#[test]
fn an_append_takes_a_file_only_if_it_is_empty_or_holds_mazes() {
    let scratch = Scratch::new();
    let others =
        ["{\n  \"name\": \"app\"\n}\n", "{\"format\":\"x\"}", "Buy milk\n", "(*!*)\n", "---"];
    for format in ["mazer", "json"] {
        let append = format!("generate -append -format {format} -output file");
        for text in others {
            scratch.write("file", text);
            scratch.run(&append).complains(1, &["another file"]);
            assert_eq!(scratch.read("file"), text.as_bytes());
        }
        let mazes = scratch.run(&format!("generate -format {format}")).text();
        for (text, count) in [("", 1), ("\n", 1), (&format!("My mazes\n{mazes}"), 2)] {
            scratch.write("file", text);
            scratch.run(&append).ok();
            assert_eq!(scratch.run("solve file").text().lines().count(), count);
        }
    }
}

#[test]
fn output_to_an_open_descriptor_keeps_the_lines_around_it() {
    let scratch = Scratch::new();
    let record = scratch.run("generate -seed 1").text();
    for (name, number) in
        [("/dev/fd/1", 1), ("/dev/stderr", 2), ("/proc/self/fd/1", 1), ("/dev/fd/5", 5)]
    {
        scratch.write("log", "before\n");
        let commands = format!("\"$0\" generate -seed 1 -output {name}; echo after >&{number}");
        shell(&scratch, &format!("{{ {commands}; }} {number}>>log")).ok();
        assert_eq!(scratch.read("log"), format!("before\n{record}after\n").as_bytes(), "{name}");
    }
}
