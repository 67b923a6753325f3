//! Remembers where the two pictures of a reveal differ. A pixel that is the same in both need not be sent,
//! unless the front's light falls on it.

use crate::geometry::Rect;
use crate::paint::Pixel;
use crate::paint::canvas::columns::Columns;
use crate::paint::canvas::damage::{BAND, Rows};
use crate::paint::canvas::lanes::LANES;

pub struct Differences {
    /// The left and right sides lie on whole columns.
    area: Rect,
    /// For each column of each band, the rows that differ. `None` until they are needed.
    rows: Vec<Option<Rows>>,
}

impl Differences {
    pub fn new(area: Rect) -> Self {
        let area = area.in_columns(LANES);
        Self {
            area,
            rows: vec![None; (area.width() / LANES * (area.height() / BAND + 1)) as usize],
        }
    }

    #[inline]
    fn place(&self, x: i32, y: i32) -> usize {
        ((y - self.area.top) / BAND * (self.area.width() / LANES) + (x - self.area.left) / LANES)
            as usize
    }

    /// The rows that differ in one column of the band that starts at `top`.
    #[inline]
    pub fn in_column(&mut self, left: i32, top: i32, pictures: [&Columns<Pixel>; 2]) -> Rows {
        let place = self.place(left, top);
        *self.rows[place].get_or_insert_with(|| {
            let [earlier, later] = pictures.map(|it| it.get(Rect::new(left, top, LANES, BAND)));
            let rows = earlier.iter().zip(later).enumerate();
            rows.fold(0, |all, (row, (earlier, later))| all | Rows::from(earlier != later) << row)
        })
    }

    /// Takes note that one of the pictures has changed in an area.
    pub fn forget(&mut self, changed: Rect) {
        let Some(Rect { left, top, right, bottom }) = changed.clip(self.area) else { return };
        for y in (top..bottom).step_by(BAND as usize).chain([bottom - 1]) {
            let places = self.place(left, y)..=self.place(right - 1, y);
            self.rows[places].fill(None);
        }
    }
}
