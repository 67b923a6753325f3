//! Chooses a frame's 255 colours.

use crate::paint::Rgb;

/// A GIF palette has 256 entries, and the first is reserved to mean "unchanged".
const COLORS: usize = 255;

#[derive(Clone, Copy)]
struct ColorUse {
    color: Rgb,
    pixels: u32,
    /// The squared distance from this colour to its palette entry.
    error: u32,
}

/// The colours that are drawn with one palette entry.
#[derive(Default)]
struct Cluster {
    members: Vec<ColorUse>,
    /// The largest product of error and pixel count among the members, and that member's colour.
    worst: (u64, Rgb),
    largest_error: u32,
}

impl Cluster {
    fn of(members: Vec<ColorUse>) -> Self {
        let weighted_errors =
            members.iter().map(|it| (u64::from(it.error) * u64::from(it.pixels), it.color));
        let largest_error = members.iter().map(|it| it.error).max().unwrap_or_default();
        Self { worst: weighted_errors.max().unwrap_or_default(), largest_error, members }
    }
}

/// A table with a number for each of the 2^24 colours. Only the memory pages that are used take up
/// memory.
pub struct PaletteChooser(Vec<u32>);

fn table_index(Rgb([red, green, blue]): Rgb) -> usize {
    usize::from(red) << 16 | usize::from(green) << 8 | usize::from(blue)
}

impl Default for PaletteChooser {
    fn default() -> Self {
        Self(vec![0; 1 << 24])
    }
}

impl PaletteChooser {
    /// Takes the colour and pixel count of each run. Returns a palette, and each run's index in
    /// that palette.
    pub fn choose(
        &mut self,
        runs: impl Iterator<Item = (Rgb, u32)> + Clone,
    ) -> (Vec<Rgb>, Vec<u8>) {
        let table = &mut self.0;
        let mut colors = Vec::new();
        for (color, pixels) in runs.clone() {
            if table[table_index(color)] == 0 {
                colors.push(color);
            }
            table[table_index(color)] += pixels;
        }
        let unassigned =
            |&color| ColorUse { color, pixels: table[table_index(color)], error: u32::MAX };
        let (palette, clusters) = clustered(colors.iter().map(unassigned).collect());
        for (entry, cluster) in (0..).zip(clusters) {
            cluster.members.iter().for_each(|it| table[table_index(it.color)] = entry);
        }
        let entries = runs.map(|(color, _)| table[table_index(color)] as u8).collect();
        colors.into_iter().for_each(|color| table[table_index(color)] = 0);
        (palette, entries)
    }
}

/// Builds the palette one entry at a time. Each new entry is the colour with the largest product of
/// error and pixel count, so flat fills are exact and only blends are approximated.
fn clustered(colors: Vec<ColorUse>) -> (Vec<Rgb>, Vec<Cluster>) {
    let mut palette = vec![Rgb::BLACK];
    let mut clusters = vec![Cluster::of(colors)];
    while palette.len() <= COLORS
        && let Some((1.., chosen)) = clusters.iter().map(|cluster| cluster.worst).max()
    {
        let mut moved = Vec::new();
        for (entry, cluster) in palette.iter().zip(&mut clusters) {
            // Skip the cluster if the new colour is at least twice as far from its entry as its
            // farthest member is: no member can then be nearer to the new colour. The factor is 4
            // because the distances are squared.
            if entry.distance(chosen) / 4 < cluster.largest_error {
                let mut members = std::mem::take(&mut cluster.members);
                members.retain(|&member| {
                    let error = member.color.distance(chosen);
                    if error < member.error {
                        moved.push(ColorUse { error, ..member });
                    }
                    error >= member.error
                });
                *cluster = Cluster::of(members);
            }
        }
        palette.push(chosen);
        clusters.push(Cluster::of(moved));
    }
    (palette, clusters)
}
