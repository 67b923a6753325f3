//! Which hack xscreensaver runs: the keys `mode` and `selected` of `~/.xscreensaver`.

const KEYS: [&str; 2] = ["mode", "selected"];

/// The value of each key, or `None` if the file leaves it to xscreensaver's defaults.
#[derive(Clone, Debug, PartialEq)]
pub struct SaverChoice([Option<String>; 2]);

/// The value on a line that sets this key.
fn value_of<'a>(key: &str, line: &'a [u8]) -> Option<&'a str> {
    let (name, value) = str::from_utf8(line).ok()?.split_once(':')?;
    name.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

impl SaverChoice {
    /// The choice of one hack, by its index in the list.
    pub fn only(index: usize) -> Self {
        Self([Some("one".into()), Some(index.to_string())])
    }

    /// If a key is set twice, the later value counts.
    pub fn of(text: &[u8]) -> Self {
        Self(
            KEYS.map(|key| {
                lines(text).rev().find_map(|line| value_of(key, line)).map(String::from)
            }),
        )
    }

    /// The file with this choice in place of its own.
    pub fn written_into(&self, text: &[u8]) -> Vec<u8> {
        let mut text = text.to_vec();
        for (key, value) in KEYS.iter().zip(&self.0).rev() {
            let mut changed = Vec::new();
            // A new key goes first, because the file's last line may be waiting for a continuation.
            if let Some(value) = value
                && !lines(&text).any(|line| value_of(key, line).is_some())
            {
                changed.extend(format!("{key}:\t{value}\n").bytes());
            }
            for line in lines(&text) {
                match (value_of(key, line), value) {
                    (Some(old), Some(new)) => {
                        let end = line.trim_ascii_end().len();
                        changed.extend(
                            [&line[..end - old.len()], new.as_bytes(), &line[end..]].concat(),
                        );
                    }
                    (Some(_), None) => {}
                    (None, _) => changed.extend(line),
                }
            }
            text = changed;
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_is_replaced_and_restored_byte_for_byte() {
        for text in
            ["lock: True\nmode:\t\trandom\nselected:\t-1\n", "Mode: blank", "lock: True\n", ""]
        {
            let chosen = SaverChoice::only(7).written_into(text.as_bytes());
            assert_eq!(SaverChoice::of(&chosen), SaverChoice::only(7));
            assert_eq!(SaverChoice::of(text.as_bytes()).written_into(&chosen), text.as_bytes());
        }
    }
}
