//! Chooses a frame's 255 colours.

use crate::paint::Rgb;

/// The first entry means "unchanged".
const COLORS: usize = 255;

#[derive(Clone, Copy)]
struct Served {
    color: Rgb,
    pixels: u32,
    /// The square of its distance from its entry.
    error: u32,
}

/// The colours that one entry stands for.
#[derive(Default)]
struct Group {
    members: Vec<Served>,
    /// The greatest error times pixels, with the colour that has it, and the greatest error.
    worst: (u64, Rgb),
    widest: u32,
}

impl Group {
    fn of(members: Vec<Served>) -> Self {
        let burdens =
            members.iter().map(|it| (u64::from(it.error) * u64::from(it.pixels), it.color));
        let widest = members.iter().map(|it| it.error).max().unwrap_or_default();
        Self { worst: burdens.max().unwrap_or_default(), widest, members }
    }
}

/// It has a number for every colour there is, of which only the pages in use take memory.
pub struct Chooser(Vec<u32>);

fn place(Rgb([red, green, blue]): Rgb) -> usize {
    usize::from(red) << 16 | usize::from(green) << 8 | usize::from(blue)
}

impl Default for Chooser {
    fn default() -> Self {
        Self(vec![0; 1 << 24])
    }
}

impl Chooser {
    /// A palette for runs of so many pixels, and each run's entry in it.
    pub fn choose(
        &mut self,
        runs: impl Iterator<Item = (Rgb, u32)> + Clone,
    ) -> (Vec<Rgb>, Vec<u8>) {
        let table = &mut self.0;
        let mut colors = Vec::new();
        for (color, pixels) in runs.clone() {
            colors.extend((table[place(color)] == 0).then_some(color));
            table[place(color)] += pixels;
        }
        let unserved = |&color| Served { color, pixels: table[place(color)], error: u32::MAX };
        let (palette, groups) = grouped(colors.iter().map(unserved).collect());
        for (entry, group) in (0..).zip(groups) {
            group.members.iter().for_each(|it| table[place(it.color)] = entry);
        }
        let entries = runs.map(|(color, _)| table[place(color)] as u8).collect();
        colors.into_iter().for_each(|color| table[place(color)] = 0);
        (palette, entries)
    }
}

/// Each next entry is the colour that is worst served so far, by its error times its pixels, so
/// flat fills are exact and only blends are not.
fn grouped(colors: Vec<Served>) -> (Vec<Rgb>, Vec<Group>) {
    let mut palette = vec![Rgb::BLACK];
    let mut groups = vec![Group::of(colors)];
    while palette.len() <= COLORS
        && let Some((1.., chosen)) = groups.iter().map(|group| group.worst).max()
    {
        let mut won = Vec::new();
        for (entry, group) in palette.iter().zip(&mut groups) {
            // No member is nearer to a colour that lies twice as far off as the farthest does.
            if entry.distance(chosen) / 4 < group.widest {
                let mut members = std::mem::take(&mut group.members);
                members.retain(|&served| {
                    let error = served.color.distance(chosen);
                    won.extend((error < served.error).then_some(Served { error, ..served }));
                    error >= served.error
                });
                *group = Group::of(members);
            }
        }
        palette.push(chosen);
        groups.push(Group::of(won));
    }
    (palette, groups)
}
