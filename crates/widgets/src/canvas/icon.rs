//! One-colour pictures written as string art.

use super::{Canvas, Colour};
use crate::{Point, Rect, Size};

/// Rows of art, in which `.` and space are clear and any other character is ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon(pub &'static [&'static str]);

impl Icon {
    pub fn size(self) -> Size {
        Size::new(self.0.iter().map(|row| row.len()).max().unwrap_or(0) as i32, self.0.len() as i32)
    }
}

impl Canvas {
    pub fn icon(&mut self, icon: Icon, at: Point, colour: Colour) {
        self.icon_scaled(icon, at, 1, colour);
    }

    pub fn icon_centred(&mut self, icon: Icon, area: Rect, colour: Colour) {
        let size = icon.size();
        self.icon(icon, area.centred(size.width, size.height).origin(), colour);
    }

    pub fn icon_scaled(&mut self, icon: Icon, at: Point, scale: i32, colour: Colour) {
        for (art, row) in icon.0.iter().zip(0..) {
            for (_, column) in art.bytes().zip(0..).filter(|(mark, _)| !matches!(mark, b'.' | b' ')) {
                self.dot(at, column, row, scale, colour);
            }
        }
    }
}

/// Icons that several screens share.
pub mod icons {
    use super::Icon;

    pub const LEFT: Icon = Icon(&["..#", ".##", "###", "###", ".##", "..#"]);
    pub const RIGHT: Icon = Icon(&["#..", "##.", "###", "###", "##.", "#.."]);
    pub const UP: Icon = Icon(&["..##..", ".####.", "######"]);
    pub const DOWN: Icon = Icon(&["######", ".####.", "..##.."]);
    pub const PLAY: Icon = Icon(&["#....", "###..", "#####", "#####", "###..", "#...."]);
    pub const PAUSE: Icon = Icon(&["##..##"; 6]);
    pub const PLUS: Icon = Icon(&["..##..", "..##..", "######", "######", "..##..", "..##.."]);
    pub const MINUS: Icon = Icon(&["######"; 2]);
    pub const CROSS: Icon = Icon(&["##...##", ".##.##.", "..###..", "..###..", ".##.##.", "##...##"]);
    pub const TICK: Icon = Icon(&["......#", ".....##", "#...##.", "##.##..", ".###...", "..#...."]);
    pub const FOLDER: Icon =
        Icon(&[".###....", "########", "#......#", "########", "########", "########", "########"]);
    pub const PICTURE: Icon =
        Icon(&["########", "#......#", "#....#.#", "#.#....#", "####.#.#", "########", "########"]);
    pub const SOUND: Icon = Icon(&["...#..#.", "..##...#", "####.#.#", "####.#.#", "####.#.#", "..##...#", "...#..#."]);
    pub const PAGE: Icon = Icon(&[".####...", ".#..##..", ".#...##.", ".#.##.#.", ".#....#.", ".#.##.#.", ".######."]);
    pub const FIGHTER: Icon =
        Icon(&["..##....", "..##...#", ".######.", "#.##....", "..###...", ".#...#..", "#....#.."]);
    pub const WARNING: Icon =
        Icon(&["...##...", "..####..", "..#..#..", ".##..##.", ".######.", "###..###", "########"]);
}
