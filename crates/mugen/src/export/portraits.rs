//! The two portraits of the select screen.

use vscc_media::{Nearest, Rgb, Sprite};

use super::localcoord::Localcoord;
use super::sff::Key;

/// Their keys, and their sizes on the usual screen.
const SMALL: (Key, i32, i32) = (Key(9000, 0), 25, 25);
const LARGE: (Key, i32, i32) = (Key(9000, 1), 120, 140);
/// Portraits are sized for a screen of at most this width, so that they cannot become huge.
const WIDEST_SCREEN: u32 = 3840;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortraitSource {
    /// A picture that was drawn to be one.
    Portrait,
    /// The standing fighter, of whom the head and chest are taken.
    Figure,
}

/// A part of a sprite, which may reach outside it.
#[derive(Clone, Copy, Debug)]
struct Window {
    left: i32,
    top: i32,
    width: i32,
    height: i32,
}

/// In the colours of `sprite`.
pub fn both(sprite: &Sprite, source: PortraitSource, localcoord: Localcoord) -> [(Key, Sprite); 2] {
    let localcoord = Localcoord { screen_width: localcoord.screen_width.min(WIDEST_SCREEN), ..localcoord };
    let (whole_width, whole_height) = (i32::from(sprite.width), i32::from(sprite.height));
    let (head, head_width) = head_of(sprite);
    [SMALL, LARGE].map(|(key, usual_width, usual_height)| {
        let (width, height) = (localcoord.pixels(usual_width).max(1), localcoord.pixels(usual_height).max(1));
        let around = |middle: i32, top, width: i32, height| Window { left: middle - width / 2, top, width, height };
        let window = match (source, key == SMALL.0) {
            (PortraitSource::Figure, true) => {
                let side = head_width.clamp(width, 2 * width);
                around(head, 0, side, side)
            }
            (PortraitSource::Figure, false) => around(head, -height / 32, (width + 1) / 2, (height + 1) / 2),
            (PortraitSource::Portrait, true) => {
                let side = whole_width.min(whole_height);
                around(whole_width / 2, 0, side, side)
            }
            (PortraitSource::Portrait, false) => {
                let across = whole_width.max(whole_height * width / height);
                let down = whole_height.max(across * height / width);
                around(whole_width / 2, whole_height - down, across, down)
            }
        };
        let pixels = resampled(sprite, window, width, height);
        (key, Sprite { width: width as u16, height: height as u16, pixels, ..sprite.clone() })
    })
}

/// The middle and the width of what is drawn in the top fifth, less any stray wisp.
fn head_of(sprite: &Sprite) -> (i32, i32) {
    let rows = sprite.pixels.chunks_exact(sprite.width.max(1).into()).take(usize::from(sprite.height).div_ceil(5));
    let mut columns: Vec<i32> =
        rows.flat_map(|row| (0..).zip(row).filter(|(_, it)| **it != 0).map(|(x, _)| x)).collect();
    columns.sort_unstable();
    let column = |twentieths: usize| columns.get(columns.len() * twentieths / 20).copied().unwrap_or_default();
    (column(10), (column(19) - column(1)) * 5 / 4)
}

/// Enlarging repeats pixels, and shrinking averages them.
fn resampled(sprite: &Sprite, window: Window, width: i32, height: i32) -> Vec<u8> {
    let nearest = Nearest::new(sprite.colours.get(1..).unwrap_or_default());
    let span = |start: i32, length: i32, at: i32, of: i32| {
        let edge = |at: i32| start + (i64::from(at) * i64::from(length) / i64::from(of)) as i32;
        edge(at)..edge(at + 1).max(edge(at) + 1)
    };
    let index_at = |x: i32, y: i32| {
        let (x, y) = (usize::try_from(x).ok().filter(|&x| x < sprite.width.into())?, usize::try_from(y).ok()?);
        sprite.pixels.get(y * usize::from(sprite.width) + x).copied().filter(|&index| index != 0)
    };
    let pixel = |x: i32, y: i32| {
        let (columns, rows) = (span(window.left, window.width, x, width), span(window.top, window.height, y, height));
        let (mut sums, mut count, mut last) = ([0_usize; 3], 0, 0);
        for index in rows.clone().flat_map(|y| columns.clone().filter_map(move |x| index_at(x, y))) {
            let channels = sprite.colours.get(usize::from(index)).copied().unwrap_or_default().channels();
            sums = std::array::from_fn(|channel| sums[channel] + usize::from(channels[channel]));
            (count, last) = (count + 1, index);
        }
        match count {
            _ if 2 * count < columns.len() * rows.len() => 0,
            1 => last,
            _ => {
                let [red, green, blue] = sums.map(|sum| (sum / count) as u8);
                nearest.index_of(Rgb(red, green, blue)) as u8 + 1
            }
        }
    };
    (0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y))).collect()
}
