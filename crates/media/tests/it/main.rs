mod archives;
mod background;
mod corpus;
mod other_programs;
mod palettes;
mod pictures;
mod sounds;

use vscc_media::{Bitmap, Rgb};

const MAGENTA: Rgb = Rgb(255, 0, 255);
const RED: Rgb = Rgb(200, 30, 30);
const BLUE: Rgb = Rgb(30, 30, 200);
const INK: Rgb = Rgb(10, 10, 10);

/// An opaque indexed picture from rows of digits.
fn drawing(rows: &[&str], palette: &[Rgb]) -> Bitmap {
    let indices = rows.concat().bytes().map(|digit| digit - b'0').collect();
    let palette = palette.iter().map(|colour| colour.opaque()).collect();
    Bitmap::from_indices(rows[0].len() as u16, rows.len() as u16, indices, palette)
}

/// Copies of a file with a few bytes changed, mostly in the header, and sometimes cut short.
fn mutations(file: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(1997);
    (0..count).map(move |_| {
        let mut copy = file.to_vec();
        for _ in 0..random.usize(1..4) {
            let reach = if random.bool() { copy.len().min(64) } else { copy.len() };
            copy[random.usize(..reach)] = [0, 0xff, random.u8(..), random.u8(..10)][random.usize(..4)];
        }
        if random.u8(..4) == 0 {
            copy.truncate(random.usize(..copy.len()));
        }
        copy
    })
}
