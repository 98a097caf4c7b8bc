//! The head, placed pixel by pixel: one crown of hair over a face for each expression.

use super::cel::Cel;
use crate::geometry::Axes;
use crate::skeleton::Face;

/// Where the neck meets the head, as a column and a row.
const PIVOT: (i32, i32) = (8, 17);

#[rustfmt::skip]
const CROWN: [&str; 8] = [
    ".......c...cd......",
    "....c.ccdccdc..cd..",
    "...bcccddeddccddc..",
    "..bbccdddccdeedcc..",
    "..bbbccccddddccddc.",
    ".abbbbcddccbbcbbcdc",
    ".abbccccbb1b21bb.cc",
    ".aabbbbbb12b332b..c",
];

#[rustfmt::skip]
const CALM: [&str; 11] = [
    ".aabbbb2##33343#...",
    "..a12ab223##32##...",
    "..a21ab23WW#33#w...",
    "..a121a23333343....",
    "...a11223333344....",
    "....012233332133...",
    ".....0122333333....",
    ".....0122330013....",
    "......012233332....",
    ".......0123343.....",
    ".........01232.....",
];

#[rustfmt::skip]
const SHOUT: [&str; 11] = [
    ".aabbbb2##33343#...",
    "..a12ab223##22##...",
    "..a21ab23WW#23#w...",
    "..a121a23322343....",
    "...a11223333344....",
    "....012233232133...",
    ".....012230WWW0....",
    ".....012230###.....",
    "......01220RR#.....",
    ".......01233332....",
    ".........012332....",
];

#[rustfmt::skip]
const PAIN: [&str; 11] = [
    ".aabbbb2333#34##...",
    "..a12ab2###32232...",
    "..a21ab223###3##...",
    "..a121a23#22343....",
    "...a11223333344....",
    "....012233232133...",
    ".....01220WWWW0....",
    ".....01220####.....",
    "......0122wWW02....",
    ".......0123333.....",
    ".........01232.....",
];

#[rustfmt::skip]
const SERENE: [&str; 11] = [
    ".aabbbb2###3343#...",
    "..a12ab223332332...",
    "..a21ab23###33##...",
    "..a121a23333343....",
    "...a11223333344....",
    "....012233332133...",
    ".....0122313333....",
    ".....0122330013....",
    "......012233332....",
    ".......0123343.....",
    ".........01232.....",
];

pub fn draw(cel: &mut Cel, face: Face, axes: Axes) {
    let face = match face {
        Face::Calm => CALM,
        Face::Shout => SHOUT,
        Face::Pain => PAIN,
        Face::Serene => SERENE,
    };
    cel.stamp(&[CROWN.as_slice(), &face].concat(), PIVOT, axes);
    cel.outline(2.0);
}
