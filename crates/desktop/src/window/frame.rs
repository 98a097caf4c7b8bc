//! The canvas as the window shows it: in true colour, and enlarged by a whole number.

use std::ops::Range;

use vscc_media::Rgb;
use vscc_widgets::{Canvas, Point, Size, point};

pub struct Frame {
    size: Size,
    scale: i32,
    /// The canvas as last taken, to find the rows that change.
    screen: Size,
    indices: Vec<u8>,
    /// `0x00RRGGBB`.
    palette: [u32; 256],
    stale: bool,
}

impl Frame {
    /// For a window of this size.
    pub fn new(size: Size, scale: i32) -> Self {
        let (size, scale) = (size.max(Size::new(1, 1)), scale.max(1));
        Self { size, scale, screen: Size::default(), indices: Vec::new(), palette: [0; 256], stale: true }
    }

    /// The window's.
    pub fn size(&self) -> Size {
        self.size
    }

    pub fn scale(&self) -> i32 {
        self.scale
    }

    /// The size of the canvas.
    pub fn screen(&self) -> Size {
        self.screen
    }

    /// The window has lost its picture.
    pub fn mark_stale(&mut self) {
        self.stale = true;
    }

    pub fn is_stale(&self) -> bool {
        self.stale
    }

    /// The pixel of the canvas under a pixel of the window. It may lie outside the canvas.
    pub fn to_canvas(&self, at: Point) -> Point {
        point(at.x.div_euclid(self.scale), at.y.div_euclid(self.scale))
    }

    /// Takes a new picture, and returns the rows of it that must be sent.
    pub fn update(&mut self, canvas: &Canvas) -> Range<usize> {
        let palette = canvas.palette().map(Rgb::packed);
        let recoloured = std::mem::replace(&mut self.palette, palette) != palette;
        let resized = std::mem::replace(&mut self.screen, canvas.size()) != canvas.size();
        self.indices.resize(canvas.pixels().len(), 0);
        let rows = if std::mem::take(&mut self.stale) || recoloured || resized {
            0..self.screen.height as usize
        } else {
            let pairs = || canvas.pixels().chunks_exact(self.columns()).zip(self.indices.chunks_exact(self.columns()));
            let differs = |(new, old): (&[u8], &[u8])| new != old;
            let Some(first) = pairs().position(differs) else { return 0..0 };
            first..pairs().rposition(differs).unwrap_or(first) + 1
        };
        let span = rows.start * self.columns()..rows.end * self.columns();
        self.indices[span.clone()].copy_from_slice(&canvas.pixels()[span]);
        rows
    }

    /// Some rows of the canvas in true colour, for a platform that enlarges them itself.
    pub fn colours(&self, rows: Range<usize>) -> impl Iterator<Item = u32> {
        let indices = &self.indices[rows.start * self.columns()..rows.end * self.columns()];
        indices.iter().map(|&index| self.palette[usize::from(index)])
    }

    /// Brings the window's `pixels` up to date with some rows of the canvas.
    pub fn enlarge(&self, rows: Range<usize>, pixels: &mut Vec<u32>) {
        let [scale, width, height] = [self.scale, self.size.width, self.size.height].map(|length| length as usize);
        pixels.resize(width * height, 0);
        let bands = self.indices.chunks_exact(self.columns()).zip(pixels.chunks_mut(width * scale));
        for (indices, band) in bands.take(rows.end).skip(rows.start) {
            let (first, copies) = band.split_at_mut(width);
            widen(indices, &self.palette, scale, first);
            copies.chunks_exact_mut(width).for_each(|copy| copy.copy_from_slice(first));
        }
    }

    fn columns(&self) -> usize {
        self.screen.width.max(1) as usize
    }
}

fn widen(indices: &[u8], palette: &[u32; 256], scale: usize, row: &mut [u32]) {
    fn by<const SCALE: usize>(indices: &[u8], palette: &[u32; 256], row: &mut [u32]) -> usize {
        let runs = row.as_chunks_mut().0;
        for (run, &index) in runs.iter_mut().zip(indices) {
            *run = [palette[usize::from(index)]; SCALE];
        }
        runs.len()
    }
    // With the run's length known, the usual scales need no inner loop.
    let done = match scale {
        1 => by::<1>(indices, palette, row),
        2 => by::<2>(indices, palette, row),
        3 => by::<3>(indices, palette, row),
        4 => by::<4>(indices, palette, row),
        _ => 0,
    };
    row.chunks_mut(scale).zip(indices).skip(done).for_each(|(run, &index)| run.fill(palette[usize::from(index)]));
}

#[cfg(test)]
mod tests {
    use vscc_widgets::{Colour, Font};

    use super::*;

    fn canvas() -> Canvas {
        Canvas::new(&Font::from_bytes(include_bytes!("../../../../fonts/ASCII.VS")).unwrap(), Size::new(8, 6))
    }

    #[test]
    fn every_window_pixel_shows_the_canvas_pixel_that_a_click_there_would_hit() {
        let mut canvas = canvas();
        canvas.for_rows(canvas.bounds(), |start, row| {
            row.iter_mut().zip(1..).for_each(|(pixel, x)| *pixel = x + start.y as u8)
        });
        for (width, height) in (1..50).flat_map(|width| [3, 6, 13, 40].map(|height| (width, height))) {
            for scale in 1..=6 {
                let (mut frame, mut pixels) = (Frame::new(Size::new(width, height), scale), Vec::new());
                let rows = frame.update(&canvas);
                frame.enlarge(rows, &mut pixels);
                assert_eq!(pixels.len() as i32, width * height);
                for (&pixel, index) in pixels.iter().zip(0..) {
                    let hit = frame.to_canvas(point(index % width, index / width));
                    assert_eq!(pixel, canvas.shown_at(hit).map_or(0, Rgb::packed));
                }
            }
        }
    }

    #[test]
    fn only_the_rows_that_changed_are_sent() {
        let (mut canvas, mut frame) = (canvas(), Frame::new(Size::new(16, 12), 2));
        frame.update(&canvas);
        assert!(frame.update(&canvas).is_empty());
        canvas.pixel(point(3, 2), Colour::RED);
        assert_eq!(frame.update(&canvas), 2..3);
        assert!(frame.colours(2..3).eq([0, 0, 0, 0xaa_0000, 0, 0, 0, 0]));
        canvas.fade(Rgb(255, 255, 255), 99);
        assert_eq!(frame.update(&canvas), 0..6);
    }
}
