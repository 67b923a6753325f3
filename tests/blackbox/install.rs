//! `maze install` and `maze uninstall`.

use crate::support::*;

const FILES: [&str; 10] = [
    "libexec/xscreensaver/maze-rs",
    "libexec/xscreensaver/maze-rs-tour",
    "libexec/xscreensaver/maze-rs-xfce",
    "share/applications/screensavers/maze-rs-tour.desktop",
    "share/applications/screensavers/maze-rs-xfce.desktop",
    "share/applications/screensavers/maze-rs.desktop",
    "share/man/man6/maze-rs.6",
    "share/xscreensaver/config/maze-rs-tour.xml",
    "share/xscreensaver/config/maze-rs-xfce.xml",
    "share/xscreensaver/config/maze-rs.xml",
];

const ENTRY: &str = ".config/autostart/maze-rs.desktop";

fn as_user(home: &Scratch, arguments: &str) -> String {
    String::from_utf8(Outcome::of(home.maze(arguments).env("HOME", home.root())).ok()).unwrap()
}

#[test]
fn install_adds_its_files_beside_the_originals_and_uninstall_takes_only_those() {
    let scratch = Scratch::new();
    std::fs::create_dir_all(scratch.path("usr/libexec/xscreensaver")).unwrap();
    scratch.write("usr/libexec/xscreensaver/maze", "the original");
    let before = scratch.files();
    assert_eq!(
        scratch.run("install -destdir . -dry-run").text().matches("would install").count(),
        FILES.len()
    );
    assert_eq!(scratch.files(), before);

    let printed = scratch.run("install -destdir .").text();
    assert_eq!(scratch.files()[1..], FILES.map(|file| format!("usr/{file}")));
    assert!(FILES.iter().all(|file| printed.contains(file)));
    assert!(
        tool(&scratch.path("usr/libexec/xscreensaver/maze-rs"), &["-version"]).starts_with("maze ")
    );

    scratch.run("uninstall -destdir .").ok();
    assert_eq!(scratch.files(), before);
}

#[test]
fn a_prefix_with_odd_characters_stays_one_word_in_the_desktop_entry() {
    let scratch = Scratch::new();
    Outcome::of(scratch.maze("install -destdir . -prefix").arg("/a b$c\"100%")).ok();
    let entry = "a b$c\"100%/share/applications/screensavers/maze-rs.desktop";
    tool("desktop-file-validate", &[&scratch.path(entry)]);
    assert!(
        String::from_utf8(scratch.read(entry))
            .unwrap()
            .contains(r#"Exec="/a b\\$c\\"100%%/libexec/xscreensaver/maze-rs" --root"#)
    );
}

#[test]
fn without_permission_it_says_what_to_run() {
    let scratch = Scratch::new();
    tool("mkdir", &["-m", "555", &scratch.path("locked")]);
    let outcome = Outcome::of(
        scratch.unprivileged(&scratch.copy_of_maze()).args(["install", "-prefix", "locked"]),
    );
    outcome.complains(1, &["sudo", "install -prefix locked", "-user"]);
}

#[test]
fn user_adds_its_entries_and_keeps_every_other_byte() {
    let home = Scratch::new();
    let (head, tail) = (
        &b"# caf\xe9\nselected:\t1\nprograms:\t\\\n\ta --root \\n\\\n- b --root \\n\\\n"[..],
        &b"\n\nlock: True"[..],
    );
    home.write(".xscreensaver", [head, tail].concat());
    as_user(&home, "install -user");
    assert!(as_user(&home, "install -user").contains("already"));
    let entry = format!(
        "  \"Maze (Rust)\" {0} --root \\n\\\n  \"Maze Tour\" {0}-tour --root --tour \\n\\\n",
        home.path(".local/libexec/xscreensaver/maze-rs")
    );
    assert_eq!(home.read(".xscreensaver"), [head, entry.as_bytes(), tail].concat());

    as_user(&home, "uninstall -user");
    assert_eq!(
        (home.files(), home.read(".xscreensaver")),
        (vec![".xscreensaver".into()], [head, tail].concat())
    );
}

#[test]
fn user_with_no_file_keeps_the_stock_list() {
    let home = Scratch::new();
    as_user(&home, "install -user");
    let list = String::from_utf8(home.read(".xscreensaver")).unwrap();
    assert!(
        list.matches("--root").count() > 100
            && list.contains("\tmaze --root")
            && list.contains("maze-rs --root")
    );
    Outcome::of(maze("install -user").env_remove("HOME")).complains(1, &["HOME"]);
}

#[test]
fn user_installs_no_file_that_would_hide_the_systems_and_says_what_is_missing() {
    let home = Scratch::new();
    assert!(as_user(&home, "install -user").contains("settings dialog"));
    assert!(!home.files().iter().any(|file| file.ends_with(".desktop") || file.ends_with(".xml")));
}

#[test]
fn uninstall_leaves_what_other_options_installed() {
    let home = Scratch::new();
    as_user(&home, "install -user -autostart");
    let before = (home.files(), home.read(".xscreensaver"));
    for options in ["-prefix other", "-user -prefix other", "-user -autostart -prefix other"] {
        assert!(as_user(&home, &format!("uninstall {options}")).contains("nothing to remove"));
        assert_eq!((home.files(), home.read(".xscreensaver")), before, "{options}");
    }
    as_user(&home, "install -prefix .local");
    assert!(as_user(&home, "uninstall -user").contains("uninstall -autostart"));
    for kept in [ENTRY, ".local/share/xscreensaver/config/maze-rs.xml"] {
        assert!(home.files().contains(&kept.into()), "{kept}");
    }
}

#[test]
fn a_second_autostart_keeps_what_the_user_added() {
    let home = Scratch::new();
    as_user(&home, "install -autostart");
    let edited = String::from_utf8(home.read(ENTRY)).unwrap().replace("\nExec=", "\nExec=nice ");
    let edited = edited.replace("-desktop", "-desktop -calm") + "X-GNOME-Autostart-Delay=5\n";
    home.write(ENTRY, edited.clone() + "Hidden=true\n");
    as_user(&home, "install -autostart");
    assert_eq!(home.read(ENTRY), edited.as_bytes());

    as_user(&home, "install -autostart -user");
    let copy = home.path(".local/libexec/xscreensaver/maze-rs");
    assert_eq!(home.read(ENTRY), edited.replace(MAZE, &copy).as_bytes());
}

#[test]
fn an_autostart_entry_that_runs_another_program_is_left_alone() {
    let home = Scratch::new();
    let entry = "[Desktop Entry]\nExec=env DIR=/home/a/maze /home/a/maze-at-night.sh\n";
    home.write(ENTRY, entry);
    Outcome::of(home.maze("install -autostart").env("HOME", home.root()))
        .complains(1, &["does not run maze"]);
    assert!(as_user(&home, "uninstall -autostart").contains("nothing to remove"));
    assert_eq!(home.read(ENTRY), entry.as_bytes());
}

#[test]
fn an_entry_starts_with_a_word_that_random_mode_can_find() {
    for (prefix, start) in [("/home/a@b", "/home/a@b/lib"), ("/a b", "nice -n 0 '/a b/lib")] {
        let home = Scratch::new();
        let quoted = format!("'{prefix}/libexec/xscreensaver/maze-rs'");
        for list in ["programs:\n".into(), format!("programs: \"Maze (Rust)\" {quoted} \\n\n")] {
            home.write(".xscreensaver", list);
            let mut install = home.maze("install -user -destdir . -prefix");
            Outcome::of(install.arg(prefix).env("HOME", "/")).ok();
            let list = String::from_utf8(home.read(".xscreensaver")).unwrap();
            assert!(list.contains(&format!("(Rust)\" {start}")), "{list}");
        }
    }
}

#[test]
fn a_read_only_list_is_reported_as_read_only() {
    let home = Scratch::new();
    tool("chmod", &["444", &home.write(".xscreensaver", "programs:\n")]);
    Outcome::of(home.unprivileged(&home.copy_of_maze()).args(["install", "-user"]))
        .complains(1, &[".xscreensaver", "read-only", "chmod"]);
}

#[test]
fn the_autostart_entry_runs_the_wallpaper_until_it_is_uninstalled() {
    let home = Scratch::new();
    let printed = as_user(&home, "install -autostart");
    assert_eq!(home.files(), [ENTRY]);
    tool("desktop-file-validate", &[&home.path(ENTRY)]);
    for start in ["exec", "exec-once =", "exec --no-startup-id", "Exec="] {
        let line = format!("{start} {MAZE} -desktop\n").replace("Exec= ", "Exec=");
        assert!(
            (printed.clone() + &String::from_utf8_lossy(&home.read(ENTRY))).contains(&line),
            "{line}"
        );
    }
    as_user(&home, "uninstall -autostart");
    assert_eq!(home.files(), [""; 0]);

    as_user(&home, "install -user -autostart");
    assert!(String::from_utf8_lossy(&home.read(ENTRY)).contains(".local/libexec"));
    as_user(&home, "uninstall -user -autostart");
    assert!(home.files().iter().all(|file| file == ".xscreensaver"));
}

#[test]
fn uninstall_restores_the_earlier_choice_unless_another_program_was_chosen() {
    let home = Scratch::new();
    home.run("install -select").complains(2, &["-user -select"]);
    home.write(".xscreensaver", "mode: random\r\nprograms: a \\n\r\n");
    as_user(&home, "install -user -select -dry-run");
    assert_eq!(home.files(), [".xscreensaver"]);
    as_user(&home, "install -user -select");
    let chosen = String::from_utf8(home.read(".xscreensaver")).unwrap();
    assert!(chosen.starts_with("selected:\t2\r\nmode: one\r\n"), "{chosen}");
    home.write(".xscreensaver", chosen.replace("\t2", "\t1"));
    as_user(&home, "uninstall -user");
    assert_eq!(home.read(".xscreensaver"), b"mode: random\r\nprograms: a \\n\r\n");
    as_user(&home, "install -user -select");
    home.write(".xscreensaver", chosen.replace("\t2", "\t0"));
    as_user(&home, "uninstall -user");
    assert_eq!(home.read(".xscreensaver"), b"selected:\t0\r\nmode: one\r\nprograms: a \\n\r\n");
}
