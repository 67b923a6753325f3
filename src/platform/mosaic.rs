//! Joins the monitors into one picture, closing the gaps between them.

use crate::geometry::Rect;

/// The thinnest void that is reported, in pixels. Thinner voids are rounding errors.
const THINNEST_VOID: i32 = 4;

#[derive(PartialEq)]
pub struct Mosaic {
    /// The whole picture. Its top left corner is that of the monitors' bounding box.
    pub area: Rect,
    /// The rectangle of each monitor, relative to the top left corner of `area`.
    pub places: Vec<Rect>,
}

impl Mosaic {
    /// Rows and columns that no monitor shows are left out, so that the maze is in one piece.
    pub fn of(monitors: &[Rect]) -> Option<Self> {
        let all = monitors.iter().copied().reduce(Rect::span)?;
        let columns = all.minus_all(monitors.iter().map(|&it| Rect {
            top: all.top,
            bottom: all.bottom,
            ..it
        }));
        let rows = all.minus_all(monitors.iter().map(|&it| Rect {
            left: all.left,
            right: all.right,
            ..it
        }));
        let place = |monitor: &Rect| {
            let before = columns.iter().filter(|gap| gap.right <= monitor.left);
            let above = rows.iter().filter(|gap| gap.bottom <= monitor.top);
            let x = all.left + before.map(|gap| gap.width()).sum::<i32>();
            monitor.shifted(-x, -all.top - above.map(|gap| gap.height()).sum::<i32>())
        };
        let places = Vec::from_iter(monitors.iter().map(place));
        let size = places.iter().copied().reduce(Rect::span)?.size();
        Some(Self { area: size.at(all.left, all.top), places })
    }

    /// The parts of the picture that no monitor shows.
    pub fn voids(&self) -> Vec<Rect> {
        let mut voids = self.area.size().rect().minus_all(self.places.iter().copied());
        voids.retain(|void| void.size().short_side() >= THINNEST_VOID);
        voids
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_between_monitors_close_but_vertical_offsets_stay() {
        let mosaic =
            Mosaic::of(&[Rect::new(-300, 10, 200, 100), Rect::new(0, 50, 100, 60)]).unwrap();
        assert_eq!(mosaic.area, Rect::new(-300, 10, 300, 100));
        assert_eq!(mosaic.places, [Rect::new(0, 0, 200, 100), Rect::new(200, 40, 100, 60)]);
        assert_eq!(mosaic.voids(), [Rect::new(200, 0, 100, 40)]);
    }
}
