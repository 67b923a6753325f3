//! Checks that a seed always gives the same output.
//!
//! Each line of the two lists has the hash of what one run writes, its exit status and its
//! arguments.

use crate::support::*;

/// Mazes that every release must make alike, because users' scripts depend on them.
const STABLE_MAZES: &str = include_str!("stable-mazes.txt");

/// Pictures and films. One release must make them alike on every machine and at every vector width,
/// but the next release may change them. `tests/renew-golden` writes the hashes anew.
const GOLDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/blackbox/golden.txt");

/// The values of MAZE_VECTORS. If the processor lacks a width, the program uses the widest that it
/// has.
const VECTOR_WIDTHS: [&str; 4] = ["baseline", "sse4.2", "avx2", "widest"];

/// What `$FILM` stands for in the lists.
const FILM: &str = "-geometry 200x130 -grid-size 8 -frame-rate 10 \
                    -pre-delay 200000 -solve-delay 9000 -post-delay 1000000";

/// For each generator and seed 1: the first 7x7 record, and a hash of three larger records.
const GENERATORS: [(&str, &str, u64); 8] = [
    ("backtracker", r###"$&****,')$&**)%&-#(",#)#,&*-$&*)',!%%&,!#,#+)#**)"###, 0x28dde42a4186c3ae),
    ("walls", r###"$$$&.,$%%')!#)%%%&($$#-'+,%%"-%"+-%&/-"*+-!!!"**)"###, 0xe1a141e5c4b044ea),
    ("sets", r###"&*,$$&(!&+/)%$$',%&+-')!#/(!'..,%&,!!%%#)%"*)#*(!"###, 0x20b4a27e244fd652),
    ("wilson", r###"",".**,$#*+("-#,$$&,%$'+)!')#/,"*/,&)'(&)%!"+*)")"###, 0xe0f129f61e515060),
    ("prim", r###"",&.(&(&-!'*)$!'*+,&-$'*(%%!#-&*/+,&-'(%"-!!#(#(!"###, 0x9640d4cdacbd95c5),
    (
        "hunt-and-kill",
        r###""..***,&)!&*.)%&,#(#(#)#,&*,$&.)#,!%%#.(#,#)"+**)"###,
        0xe72013b0b11d6625,
    ),
    ("division", r###"".***($&)"**,%#,"*,%%"+**++-$$&.,$%#+-!#+)"*+***("###, 0x8d3afd5156d70fab),
    ("eller", r###"&,&.($$%'-#*)%%!!$$&)',$#-'(!#-&-%$$$%%!#-#+++**)"###, 0xdec93bf799ea59ae),
];

/// The FNV-1a hash of the bytes.
fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf29ce484222325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3)
    })
}

#[test]
fn each_generator_gives_its_pinned_mazes() {
    for (name, record, records) in GENERATORS {
        let generate =
            |more| Outcome::of(&mut maze(&format!("generate -seed 1 -generator {name} {more}")));
        assert_eq!(generate("").text(), format!("{record}\r\n"), "{name}");
        assert_eq!(hash(&generate("-size 60x40 -count 3").ok()), records, "{name}");
    }
}

/// A directory with the files that the lists name.
fn inputs() -> Scratch {
    let scratch = Scratch::new();
    let generate = |size| scratch.run(&format!("generate -seed 1 -size {size}")).ok();
    scratch.write("mazes", [generate("9x5"), generate("14x11"), b"&.-)!!\r\n".into()].concat());
    scratch.write("broken", "&(! \r\n&,#)\r\n");
    scratch.write("shapes", include_str!("json-version-1.jsonl"));
    scratch.run("record photo.png -seed 1 -theme neon -geometry 90x60 -grid-size 20").ok();
    scratch.write("photo", scratch.read("photo.png"));
    scratch
}

/// A list's line as this build gives it. What the run prints, as with `-stats`, is hashed too.
fn line_of_this_build(line: &str, scratch: &Scratch, vectors: &str) -> String {
    let arguments = line.splitn(3, ' ').nth(2).unwrap();
    let output = scratch.path(arguments.split(' ').find(|word| word.starts_with("out.")).unwrap());
    let _ = std::fs::remove_file(&output);
    let run =
        Outcome::of(scratch.maze(&arguments.replace("$FILM", FILM)).env("MAZE_VECTORS", vectors));
    let status = run.code.unwrap();
    let written = [std::fs::read(output).unwrap_or_default(), run.stdout].concat();
    assert!(status != 0 || !written.is_empty(), "{arguments} writes nothing");
    format!("{:016x} {status} {arguments}", hash(&written))
}

#[track_caller]
fn assert_unchanged(list: &str, scratch: &Scratch, vectors: &str) {
    let changed = list.lines().filter(|line| *line != line_of_this_build(line, scratch, vectors));
    let changed = Vec::from_iter(changed);
    assert!(changed.is_empty(), "with {vectors} vectors these differ: {changed:#?}");
}

#[test]
fn a_seed_gives_the_same_maze_as_in_every_release() {
    assert_unchanged(STABLE_MAZES, &inputs(), "widest");
}

#[test]
fn every_vector_width_gives_the_golden_pictures() {
    let scratch = inputs();
    let list = || std::fs::read_to_string(GOLDEN).unwrap();
    if std::env::var_os("RENEW_GOLDEN").is_some() {
        let old = list();
        let renew = |line| line_of_this_build(line, &scratch, "widest") + "\n";
        std::fs::write(GOLDEN, String::from_iter(old.lines().map(renew))).unwrap();
    }
    for vectors in VECTOR_WIDTHS {
        assert_unchanged(&list(), &scratch, vectors);
    }
}
