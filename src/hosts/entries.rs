//! The entries by which hosts run the program, with its path quoted as each of them needs.

use std::path::Path;

use super::saver_list;
use crate::cli::Dialog;

/// Quotes a path for use as the first word of a desktop entry's `Exec`.
pub(super) fn exec_word(path: &str) -> String {
    // Backslashes are doubled, since the file's own escapes are read before the quotes are.
    let escaped =
        path.replace('"', "\\\\\"").replace('`', "\\\\`").replace('$', "\\\\$").replace('%', "%%");
    if is_plain(path) { escaped } else { format!("\"{escaped}\"") }
}

pub fn desktop_entry(dialog: Dialog, program: &Path) -> String {
    let path = program.to_string_lossy();
    let command = exec_word(&path);
    let desktops = match dialog {
        Dialog::Full => "MATE;",
        Dialog::Brief => "XFCE;",
        Dialog::Tour => "MATE;XFCE;",
    };
    format!(
        "[Desktop Entry]\nType=Application\nName={}\nComment={}\nExec={command} {}\n\
         TryExec={path}\nTerminal=false\nStartupNotify=false\nCategories=Screensaver;\n\
         OnlyShowIn={desktops}\n",
        dialog.label(),
        dialog.description(),
        dialog.flags().join(" "),
    )
}

/// The text of a `~/.xscreensaver`, with an entry that runs this program.
pub fn with_saver_entry(text: &[u8], dialog: Dialog, program: &Path) -> Option<Vec<u8>> {
    let path = program.to_string_lossy();
    // In random mode, xscreensaver skips a command unless its first word is literally a program's
    // path. A quoted path therefore comes after `nice -n 0`, which changes nothing.
    let command =
        if is_plain(&path) { quoted(&path) } else { format!("nice -n 0 {}", quoted(&path)) };
    let label = dialog.label();
    if !saver_list::mentions(text, dialog.program()) {
        let line = format!("{command} {}", dialog.flags().join(" "));
        return saver_list::with_entry(text, label, line.as_bytes());
    }
    let [faulty, mended] = [in_quotes(&path), command].map(|run| format!("\"{label}\" {run}"));
    Some(saver_list::replaced(text, faulty.as_bytes(), mended.as_bytes()))
}

/// The text of a `~/.xscreensaver` without the entry that runs this program, if it has one.
pub fn without_saver_entry(text: &[u8], dialog: Dialog, program: &Path) -> Option<Vec<u8>> {
    let path = program.to_string_lossy();
    let without = |word: String| saver_list::without_entry(text, dialog.label(), word.as_bytes());
    without(quoted(&path)).or_else(|| without(in_quotes(&path)))
}

fn is_plain(word: &str) -> bool {
    word.chars().all(|c| c.is_alphanumeric() || "/._-+@%,".contains(c))
}

fn in_quotes(word: &str) -> String {
    format!("'{}'", word.replace('\'', "'\"'\"'"))
}

/// Quotes a word for a shell, if it needs quotes.
pub fn quoted(word: &str) -> String {
    if is_plain(word) { word.into() } else { in_quotes(word) }
}
