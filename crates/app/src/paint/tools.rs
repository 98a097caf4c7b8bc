//! How each tool is named, drawn and reached.

use vscc_widgets::Icon;

use super::drawing::Tool;

pub struct ToolButton {
    pub tool: Tool,
    pub name: &'static str,
    pub key: char,
    pub help: &'static str,
    pub icon: Icon,
}

impl Tool {
    pub fn button(self) -> &'static ToolButton {
        TOOLBOX.iter().find(|button| button.tool == self).unwrap_or(&TOOLBOX[0])
    }
}

const fn tool(
    tool: Tool,
    name: &'static str,
    key: char,
    help: &'static str,
    art: &'static [&'static str],
) -> ToolButton {
    ToolButton { tool, name, key, help, icon: Icon(art) }
}

#[rustfmt::skip]
pub static TOOLBOX: [ToolButton; 12] = [
    tool(Tool::Pencil, "Pencil", 'p', "draw. Ctrl picks a colour.", &[
        "......##.", ".....####", "....#.###", "...#...#.", "..#...#..", ".#...#...", "##..#....", "####.....", "###......",
    ]),
    tool(Tool::Eraser, "Eraser", 'e', "turn pixels into background.", &[
        ".....#...", "....###..", "...#####.", "..#######", ".#..####.", "#....##..", "#....#...", ".#..#....", "..#######",
    ]),
    tool(Tool::Line, "Line", 'l', "drag. Shift keeps it level or diagonal.", &[
        ".......##", ".......##", "......#..", ".....#...", "....#....", "...#.....", "..#......", "##.......", "##.......",
    ]),
    tool(Tool::Fill, "Fill", 'f', "flood a patch of one colour.", &[
        "..##.....", "...##....", "..#.##...", ".#...##..", "#########", ".######.#", "..####..#", "...##...#", "........#",
    ]),
    tool(Tool::Rectangle, "Rectangle", 'r', "drag. Shift makes a square.", &[
        "#########", "#.......#", "#.......#", "#.......#", "#.......#", "#.......#", "#########",
    ]),
    tool(Tool::Ellipse, "Ellipse", 'c', "drag. Shift makes a circle.", &[
        "..#####..", ".#.....#.", "#.......#", "#.......#", "#.......#", ".#.....#.", "..#####..",
    ]),
    tool(Tool::Picker, "Picker", 'i', "give a pixel's colour to either button.", &[
        "......###", "....#####", ".....####", "....#.##.", "...#.#.#.", "..#.#....", ".#.#.....", ".##......", "#........",
    ]),
    tool(Tool::Replace, "Replace", 'n', "click a colour to repaint all of it.", &[
        "####.....", "#..#.##..", "#..#...#.", "####..###", ".......#.", ".....####", ".....####", ".....####", ".....####",
    ]),
    tool(Tool::Select, "Select", 's', "drag a box, then drag it. Ctrl drags a copy.", &[
        "##.###.##", "#.......#", ".........", "#.......#", "#.......#", "#.......#", ".........", "#.......#", "##.###.##",
    ]),
    tool(Tool::Scroll, "Scroll", 'h', "drag the view. So does the middle button.", &[
        "....#....", "...###...", "....#....", ".#..#..#.", "#########", ".#..#..#.", "....#....", "...###...", "....#....",
    ]),
    tool(Tool::Origin, "Origin", 'o', "click the ground between the feet.", &[
        "....#....", "....#....", "....#....", "..#.#.#..", "...###...", "....#....", ".........", "#########",
    ]),
    tool(Tool::Background, "Background", 'k', "click the colour that is to be clear.", &[
        "#########", "###..##.#", "###..##.#", "#..##..##", "#..##..##", "###..##.#", "###..##.#", "#..##..##", "#########",
    ]),
];
