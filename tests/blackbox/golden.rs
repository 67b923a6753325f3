//! What a seed gives. Users' scripts depend on these values, so a release must never change them.

use std::process::Command;

use crate::support::*;

/// A line for each run: the hash of the file that it writes, its exit status, and its arguments.
/// With `-stats`, what it prints is hashed too.
const PINS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/blackbox/golden.txt");

/// What `$FILM` stands for there.
const FILM: &str = "-geometry 200x130 -grid-size 8 -frame-rate 10 \
                    -pre-delay 200000 -solve-delay 9000 -post-delay 1000000";

/// For seed 1: the first 7x7 record, a hash of three larger ones, and a hash of a picture with a
/// bridge.
const GENERATORS: [(&str, &str, u64, u64); 8] = [
    (
        "backtracker",
        r###"$&****,')$&**)%&-#(",#)#,&*-$&*)',!%%&,!#,#+)#**)"###,
        0x28dde42a4186c3ae,
        0x6de8fc9200e5460c,
    ),
    (
        "walls",
        r###"$$$&.,$%%')!#)%%%&($$#-'+,%%"-%"+-%&/-"*+-!!!"**)"###,
        0xe1a141e5c4b044ea,
        0x3947e7742fe33c4a,
    ),
    (
        "sets",
        r###"&*,$$&(!&+/)%$$',%&+-')!#/(!'..,%&,!!%%#)%"*)#*(!"###,
        0x20b4a27e244fd652,
        0x77cf45e1cfd922c7,
    ),
    (
        "wilson",
        r###"",".**,$#*+("-#,$$&,%$'+)!')#/,"*/,&)'(&)%!"+*)")"###,
        0xe0f129f61e515060,
        0xd98dbb712458ac74,
    ),
    (
        "prim",
        r###"",&.(&(&-!'*)$!'*+,&-$'*(%%!#-&*/+,&-'(%"-!!#(#(!"###,
        0x9640d4cdacbd95c5,
        0x0c1cde37cefb6f3e,
    ),
    (
        "hunt-and-kill",
        r###""..***,&)!&*.)%&,#(#(#)#,&*,$&.)#,!%%#.(#,#)"+**)"###,
        0xe72013b0b11d6625,
        0x733809ac216a3fd2,
    ),
    (
        "division",
        r###"".***($&)"**,%#,"*,%%"+**++-$$&.,$%#+-!#+)"*+***("###,
        0x8d3afd5156d70fab,
        0x42f6c6c3a3aa82f8,
    ),
    (
        "eller",
        r###"&,&.($$%'-#*)%%!!$$&)',$#-'(!#-&-%$$$%%!#-#+++**)"###,
        0xdec93bf799ea59ae,
        0x0228cfbf10f130ae,
    ),
];

/// FNV-1a.
fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf29ce484222325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3)
    })
}

fn picture_hash(options: &str) -> u64 {
    hash(Picture::recorded(options).pixels.as_flattened())
}

#[test]
fn each_generator_gives_its_pinned_mazes() {
    for (name, record, records, picture) in GENERATORS {
        let options = format!("-seed 1 -generator {name}");
        let generate = |more: &str| Outcome::of(&mut maze(&format!("generate {options} {more}")));
        assert_eq!(generate("").text(), format!("{record}\r\n"), "{name}");
        assert_eq!(hash(&generate("-size 60x40 -count 3").ok()), records, "{name}");
        assert_eq!(
            picture_hash(&format!("{options} -geometry 400x300 -grid-size 9 -bridge")),
            picture,
            "{name}"
        );
    }
}

#[test]
fn a_seed_gives_its_pinned_choices_and_pixels() {
    for (options, picture) in [
        ("-seed 1", 0xa1c23cc80b7f468c),
        ("-seed 18446744073709551615 -count 3 -geometry 640x480", 0x68dd28e4bc5f3648),
        ("-seed 2 -showcase -count 2 -geometry 640x480 -braid 40", 0xc1e773c6d4fb2fa6),
        ("-seed 3 -showcase -count 5 -geometry 640x480", 0x046c43cf9a456fbd),
    ] {
        assert_eq!(picture_hash(options), picture, "{options}");
    }
}

/// The line that pins what `program` writes when it is given these arguments.
fn pin(program: &str, scratch: &Scratch, arguments: &str) -> String {
    let expanded = arguments.replace("$FILM", FILM);
    let words = expanded.split_whitespace();
    let output = words.clone().find(|word| word.starts_with("out.")).unwrap();
    scratch.write(output, "");
    let run =
        Outcome::of(Command::new(program).args(words).env_clear().current_dir(scratch.root()));
    let status = run.code.unwrap();
    let written = [scratch.read(output), run.stdout].concat();
    assert!(status != 0 || !written.is_empty(), "{arguments} writes nothing");
    format!("{:016x} {status} {arguments}", hash(&written))
}

/// `PIN_WITH=/path/to/maze` writes the hashes anew, from that program.
#[test]
fn films_stills_and_drawings_keep_their_pinned_bytes() {
    let scratch = Scratch::new();
    let generate = |size| scratch.run(&format!("generate -seed 1 -size {size}")).ok();
    scratch.write("mazes", [generate("9x5"), generate("14x11"), b"&.-)!!\r\n".into()].concat());
    scratch.write("broken", "&(! \r\n&,#)\r\n");
    scratch.write("shapes", include_str!("json-version-1.jsonl"));
    scratch.run("record photo.png -seed 1 -theme neon -geometry 90x60 -grid-size 20").ok();
    scratch.write("photo", scratch.read("photo.png"));
    let pinned = std::fs::read_to_string(PINS).unwrap();
    let pins_of = |program: &str| {
        let arguments = pinned.lines().map(|line| line.splitn(3, ' ').nth(2).unwrap());
        Vec::from_iter(arguments.map(|arguments| pin(program, &scratch, arguments)))
    };
    let expected = match std::env::var("PIN_WITH") {
        Ok(program) => {
            let pins = pins_of(&program).join("\n") + "\n";
            std::fs::write(PINS, &pins).unwrap();
            pins
        }
        Err(_) => pinned.clone(),
    };
    let changed = pins_of(MAZE).into_iter().filter(|pin| !expected.contains(pin));
    assert_eq!(Vec::from_iter(changed), [""; 0]);
}
