//! Cutting a portrait from a picture, or from a standing figure if no portrait was drawn.

use crate::{Nearest, Rgb, Sprite};

/// A cartoon's head is at least this part of its height across. A blade, a staff or a plume is thinner.
const THINNEST_HEAD: usize = 9;
/// A lifelike head may be only this part across, and so is looked for just above the shoulders.
const THINNEST_LIFELIKE_HEAD: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortraitSource {
    /// A picture that was drawn to be one.
    Portrait,
    /// The standing fighter.
    Figure,
}

/// A part of a sprite, which may reach outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crop {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Crop {
    fn around(middle: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left: middle - width / 2, top, width, height }
    }
}

struct Head {
    middle: i32,
    top: i32,
    width: i32,
}

impl Sprite {
    /// The square that holds the face. From a figure it is between `least` and twice as many pixels a side.
    pub fn face(&self, source: PortraitSource, least: i32) -> Crop {
        let (middle, top, side) = match source {
            PortraitSource::Portrait => (i32::from(self.width) / 2, 0, self.width.min(self.height).into()),
            PortraitSource::Figure => {
                let head = self.head();
                (head.middle, head.top, head.width.min(2 * least).max(least))
            }
        };
        Crop::around(middle, top, side.max(1), side.max(1))
    }

    /// What fills a picture of this size: the whole of a portrait, or a figure's head and chest at twice their size.
    pub fn bust(&self, source: PortraitSource, width: i32, height: i32) -> Crop {
        let (whole_width, whole_height) = (i32::from(self.width), i32::from(self.height));
        match source {
            PortraitSource::Portrait => {
                let across = whole_width.max(whole_height * width / height);
                let down = whole_height.max(across * height / width);
                Crop::around(whole_width / 2, whole_height - down, across, down)
            }
            PortraitSource::Figure => {
                let head = self.head();
                Crop::around(head.middle, head.top - height / 32, (width + 1) / 2, (height + 1) / 2)
            }
        }
    }

    /// The highest part of the figure that is thick enough, or else its top.
    fn head(&self) -> Head {
        let height = usize::from(self.height);
        let solid = |part: usize| Some((self.top_of_solid(height / part)?, height / part));
        let thick = solid(THINNEST_HEAD).unwrap_or((0, 1));
        let is_lifelike = |&(top, _): &(usize, usize)| (height / 16..height / 5).contains(&thick.0.saturating_sub(top));
        let (top, thickness) = solid(THINNEST_LIFELIKE_HEAD).filter(is_lifelike).unwrap_or(thick);
        let mut columns = Vec::new();
        for row in self.rows().skip(top).take(height.div_ceil(6)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
                if run[0] != 0 && run.len() >= thickness {
                    columns.extend(x..x + run.len() as i32);
                }
                x += run.len() as i32;
            }
        }
        columns.sort_unstable();
        let column = |twentieths: usize| columns.get(columns.len() * twentieths / 20).copied().unwrap_or_default();
        // The crown curves up above the first solid square.
        let top = top.saturating_sub(thickness / 2) as i32;
        Head { middle: column(10), top, width: (column(19) - column(1)) * 5 / 4 }
    }

    /// The first row of the highest square of this side that has no clear pixel.
    fn top_of_solid(&self, side: usize) -> Option<usize> {
        let mut depths = vec![0; self.width.into()];
        let bottom = self.rows().position(|row| {
            depths.iter_mut().zip(row).for_each(|(depth, &pixel)| *depth = if pixel == 0 { 0 } else { *depth + 1 });
            depths.split(|&depth| depth < side.max(1)).any(|run| run.len() >= side.max(1))
        })?;
        Some(bottom + 1 - side.max(1))
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels.chunks_exact(self.width.max(1).into())
    }

    /// A part of it at another size, in the same colours. Enlarging repeats pixels, and shrinking averages them.
    pub fn resampled(&self, crop: Crop, width: u16, height: u16) -> Self {
        let nearest = Nearest::new(self.colours.get(1..).unwrap_or_default());
        let span = |start: i32, length: i32, at: u16, of: u16| {
            let edge = |at: i64| start + (at * i64::from(length) / i64::from(of)) as i32;
            edge(at.into())..edge(i64::from(at) + 1).max(edge(at.into()) + 1)
        };
        let index_at = |x: i32, y: i32| {
            let (x, y) = (usize::try_from(x).ok().filter(|&x| x < self.width.into())?, usize::try_from(y).ok()?);
            self.pixels.get(y * usize::from(self.width) + x).copied().filter(|&index| index != 0)
        };
        let pixel = |x: u16, y: u16| {
            let (columns, rows) = (span(crop.left, crop.width, x, width), span(crop.top, crop.height, y, height));
            let (mut sums, mut count, mut last) = ([0_usize; 3], 0, 0);
            for index in rows.clone().flat_map(|y| columns.clone().filter_map(move |x| index_at(x, y))) {
                let channels = self.colours.get(usize::from(index)).copied().unwrap_or_default().channels();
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
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y))).collect();
        Self { width, height, pixels, colours: self.colours.clone(), alphas: Vec::new(), ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_face_of_a_figure_is_its_head_and_not_the_sword_above_it_or_the_chest_below() {
        for head in [(10..26, 30..48), (14..24, 32..48)] {
            let parts = [(50..53, 0..60), head.clone(), (4..34, 48..120)];
            let is_drawn = |x, y| parts.iter().any(|(across, down)| across.contains(&x) && down.contains(&y));
            let pixels = (0..120 * 53).map(|at: i32| u8::from(is_drawn(at % 53, at / 53))).collect();
            let figure = Sprite { width: 53, height: 120, pixels, ..Sprite::default() };
            let face = figure.face(PortraitSource::Figure, 25);
            assert!(face.left <= head.0.start && face.left + face.width >= head.0.end, "{face:?}");
            assert!(face.top <= head.1.start && face.top + face.height >= head.1.end && face.height < 40, "{face:?}");
        }
    }

    #[test]
    fn an_empty_or_tiny_picture_has_a_face_too() {
        for tiny in [Sprite::default(), Sprite { width: 1, height: 1, pixels: vec![1], ..Sprite::default() }] {
            for source in [PortraitSource::Portrait, PortraitSource::Figure] {
                assert_eq!(tiny.resampled(tiny.face(source, 0), 3, 3).pixels.len(), 9);
            }
        }
    }
}
