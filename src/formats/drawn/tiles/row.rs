//! One line of a grid of tiles, at a byte to a tile, and what such a line looks like.

/// What `#`, `%` and `█` all are, unless another wall is named.
pub const BLOCK: u8 = 0x80;
pub const USUAL_WALLS: [u8; 3] = [b'#', b'%', BLOCK];
/// What is floor wherever there are such walls. The last stands for `•` and `·`.
pub const USUAL_FLOORS: &[u8] = b" .0Oo*-_\x81";
const BULLET: u8 = 0x81;

/// Gives each other character and each longer number a byte, in the order in which they come.
#[derive(Default)]
pub struct Alphabet(Vec<String>);

impl Alphabet {
    const FIRST: u8 = 0x82;

    pub fn code(&mut self, letter: char) -> u8 {
        match letter {
            '█' => BLOCK,
            '•' | '·' => BULLET,
            _ if letter.is_ascii() => letter as u8,
            _ => self.other(letter.encode_utf8(&mut [0; 4])),
        }
    }

    /// The last byte stands for all that find no room.
    fn other(&mut self, name: &str) -> u8 {
        let place = self.0.iter().position(|known| known == name).unwrap_or(self.0.len());
        if place == self.0.len() && place < usize::from(u8::MAX - Self::FIRST) {
            self.0.push(name.into());
        }
        Self::FIRST + place as u8
    }

    /// That of a number, a lone character or nothing at all, as they stand between commas.
    fn field(&mut self, field: &str) -> Option<u8> {
        let mut letters = field.chars();
        match (letters.next(), letters.next()) {
            (letter, None) => Some(self.code(letter.unwrap_or(' '))),
            _ => {
                let number = field.parse::<f32>().ok().filter(|it| it.is_finite())?;
                let digit =
                    char::from_digit(number as u32, 10).filter(|_| number == number as u32 as f32);
                Some(digit.map_or_else(|| self.other(&number.to_string()), |it| it as u8))
            }
        }
    }

    /// Blanks between other tiles than numbers stay, since they may be floor. So do those among `1`s
    /// that stand side by side, where the maze's first row shows that.
    pub fn tiles_of(&mut self, text: &str, has_solid_ones: bool) -> Vec<u8> {
        if has_solid_ones && !text.contains(['0', ',']) {
            return text.chars().map(|letter| self.code(letter)).collect();
        }
        let listed = text.trim_matches([' ', ',', ';', '[', ']', '{', '}']);
        let is_digit = |it: char| it.is_ascii_digit();
        if listed.contains(['0', '1']) && listed.chars().all(|it| "01SAPGEBsapgeb, ".contains(it)) {
            return listed.bytes().filter(|byte| !b", ".contains(byte)).collect();
        }
        let fields = match [',', ';'].into_iter().find(|&it| listed.contains(it)) {
            Some(separator) => Vec::from_iter(listed.split(separator)),
            None if listed.contains(is_digit)
                && listed.contains(' ')
                && !listed.contains(['#', '%', '█']) =>
            {
                listed.split_whitespace().collect()
            }
            None => Vec::new(),
        };
        let field = |it: &&str| self.field(it.trim().trim_matches(['"', '\'']));
        let parted = fields.iter().map(field).collect::<Option<Vec<_>>>().filter(|it| it.len() > 1);
        parted.unwrap_or_else(|| text.chars().map(|letter| self.code(letter)).collect())
    }
}

/// The commonest of some tiles, and how many of it there are.
pub fn commonest(tiles: impl IntoIterator<Item = u8>) -> (u8, usize) {
    let mut counts = [0; 256];
    tiles.into_iter().for_each(|tile| counts[usize::from(tile)] += 1);
    let tile = (0..=u8::MAX).rev().max_by_key(|&tile| counts[usize::from(tile)]).unwrap_or(b' ');
    (tile, counts[usize::from(tile)])
}

/// With the blanks between its tiles taken out, if every other place is one.
fn closed_up(row: &[u8]) -> Vec<u8> {
    let row = row.trim_ascii();
    let is_spaced = row.windows(2).all(|pair| pair.contains(&b' '));
    row.iter().copied().filter(|&tile| !is_spaced || tile != b' ').collect()
}

/// The wall of a top or bottom row, which has at most its gates open.
pub fn border_of(row: &[u8]) -> Option<u8> {
    let tiles = closed_up(row);
    let (wall, count) = commonest(tiles.iter().copied().filter(|&tile| tile != b' '));
    let open = tiles.len() - count;
    (count > 1 && open <= 2.max(count / 4) && open < count).then_some(wall)
}

/// Whether it has a word, as a title has. Walls of letters make none.
pub fn has_word(row: &[u8], wall: Option<u8>) -> bool {
    let mut words = row.split(|&tile| !tile.is_ascii_alphabetic() || Some(tile) == wall);
    words.any(|word| word.len() > 2 && word.iter().any(|&letter| letter != word[0]))
}
