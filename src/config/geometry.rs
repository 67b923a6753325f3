//! A window's size and position, in the syntax of X's `-geometry`.

use serde::{Deserialize, Serialize};

use crate::geometry::{Rect, Size};

/// A distance from the near edge of the screen (left, top) or from the far one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Offset {
    Near(i16),
    Far(i16),
}

/// X's `[=][WIDTH][xHEIGHT][{+-}X[{+-}Y]]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowGeometry {
    width: Option<i16>,
    height: Option<i16>,
    pub offsets: Option<[Offset; 2]>,
}

impl WindowGeometry {
    pub const DEFAULT_SIZE: Size = Size::new(1280, 720);

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.strip_prefix('=').unwrap_or(text);
        let (size, mut rest) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let length = |digits: &str| digits.parse().ok().filter(|&length: &i16| length > 0);
        let mut geometry = Self::default();
        match size.split_once(['x', 'X']) {
            None if size.is_empty() && !rest.is_empty() => {}
            None => geometry.width = Some(length(size)?),
            Some(("", height)) => geometry.height = Some(length(height)?),
            Some((width, height)) => {
                geometry.width = Some(length(width)?);
                geometry.height = Some(length(height)?);
            }
        }
        for axis in 0..2 {
            let Some((edge, number)) = rest.split_at_checked(1) else { break };
            // The number may have a sign of its own, as in +-10.
            let end = number.get(1..)?.find(['+', '-']).map_or(number.len(), |place| place + 1);
            let offset =
                if edge == "+" { Offset::Near } else { Offset::Far }(number[..end].parse().ok()?);
            geometry.offsets.get_or_insert([Offset::Near(0); 2])[axis] = offset;
            rest = &number[end..];
        }
        rest.is_empty().then_some(geometry)
    }

    pub fn has_size(self) -> bool {
        self.width.or(self.height).is_some()
    }

    pub fn size(self, default: Size) -> Size {
        let width = self.width.map_or(default.width, i32::from);
        Size::new(width, self.height.map_or(default.height, i32::from))
    }

    /// The window's rectangle: its inner size, at the position of its border's top left corner.
    pub fn place(self, default: Size, screen: Size, border: i32) -> Rect {
        let size = self.size(default);
        let start = |offset, spare: i32| match offset {
            Offset::Near(distance) => i32::from(distance),
            Offset::Far(distance) => spare - 2 * border - i32::from(distance),
        };
        let [x, y] = self.offsets.unwrap_or([Offset::Near(0); 2]);
        size.at(start(x, screen.width - size.width), start(y, screen.height - size.height))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_geometry_as_x_does() {
        let [usual, screen] = [Size::new(50, 40), Size::new(1000, 800)];
        let place = |text| Some(WindowGeometry::parse(text)?.place(usual, screen, 0));
        assert_eq!(place("=300X200"), Some(Rect::new(0, 0, 300, 200)));
        assert_eq!(place("300x200-0+7"), Some(Rect::new(700, 7, 300, 200)));
        assert_eq!(place("+-5--5"), Some(Rect::new(-5, 765, 50, 40)));
        assert_eq!(place("x90+3"), Some(Rect::new(3, 0, 50, 90)));
        for bad in ["", "x", "0x0", "10x", "40000x10", "10x10+", "10x10+1+2+3", "10x10+é", "big"] {
            assert_eq!(place(bad), None, "{bad}");
        }
    }
}
