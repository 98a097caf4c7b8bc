//! The canvas as the window shows it: enlarged by a whole number, centred on black, and in true colour.

use std::ops::Range;

use vscc_media::Rgb;
use vscc_widgets::{Canvas, Point, Rect, Size, point};

pub fn scale_to_fit(logical: Size, room: Size) -> i32 {
    (room.width / logical.width.max(1)).min(room.height / logical.height.max(1)).max(1)
}

pub struct Frame {
    logical: Size,
    size: Size,
    /// `0x00RRGGBB`.
    pixels: Vec<u32>,
    /// The canvas as last drawn, to find the rows that change.
    indices: Vec<u8>,
    palette: [u32; 256],
    stale: bool,
}

impl Frame {
    pub fn new(logical: Size, size: Size) -> Self {
        let size = Size::new(size.width.max(1), size.height.max(1));
        let area = |size: Size| size.width as usize * size.height as usize;
        Self {
            logical,
            size,
            pixels: vec![0; area(size)],
            indices: vec![0; area(logical)],
            palette: [0; 256],
            stale: true,
        }
    }

    pub fn logical(&self) -> Size {
        self.logical
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub fn resize(&mut self, size: Size) {
        if size != self.size {
            *self = Self::new(self.logical, size);
        }
    }

    /// The window has lost its picture.
    pub fn mark_stale(&mut self) {
        self.stale = true;
    }

    pub fn is_stale(&self) -> bool {
        self.stale
    }

    /// The scale, and where the canvas starts.
    fn placement(&self) -> (i32, Point) {
        let scale = scale_to_fit(self.logical, self.size);
        let Rect { x, y, .. } = self.size.rect().centred(self.logical.width * scale, self.logical.height * scale);
        (scale, point(x.max(0), y.max(0)))
    }

    /// The pixel of the canvas under a pixel of the window. It may lie outside the canvas.
    pub fn to_canvas(&self, at: Point) -> Point {
        let (scale, origin) = self.placement();
        let from_origin = at - origin;
        point(from_origin.x.div_euclid(scale), from_origin.y.div_euclid(scale))
    }

    /// Returns the rows of the window that must be sent.
    pub fn draw(&mut self, canvas: &Canvas) -> Range<usize> {
        let (scale, origin) = self.placement();
        let [scale, left, top, width, height] =
            [scale, origin.x, origin.y, self.size.width, self.size.height].map(|length| length as usize);
        let palette = canvas.palette().map(Rgb::packed);
        let recoloured = std::mem::replace(&mut self.palette, palette) != palette;
        let mut changed = self.stale.then_some(0..height);
        let columns = self.logical.width.max(1) as usize;
        let rows = canvas.pixels().chunks_exact(columns).zip(self.indices.chunks_exact_mut(columns));
        for ((new, old), y) in rows.zip((top..height).step_by(scale)) {
            if !self.stale && !recoloured && new == old {
                continue;
            }
            old.copy_from_slice(new);
            let row = y * width..(y + 1) * width;
            enlarge(new, &palette, scale, &mut self.pixels[row.clone()][left..]);
            for copy in 1..scale {
                self.pixels.copy_within(row.clone(), (y + copy) * width);
            }
            changed = Some(changed.map_or(y..y + scale, |rows| rows.start..rows.end.max(y + scale)));
        }
        self.stale = false;
        changed.unwrap_or_default()
    }
}

fn enlarge(indices: &[u8], palette: &[u32; 256], scale: usize, row: &mut [u32]) {
    fn by<const SCALE: usize>(indices: &[u8], palette: &[u32; 256], row: &mut [u32]) {
        for (run, &index) in row.as_chunks_mut().0.iter_mut().zip(indices) {
            *run = [palette[usize::from(index)]; SCALE];
        }
    }
    // With the run's length known, the usual scales need no inner loop.
    match scale {
        1 => by::<1>(indices, palette, row),
        2 => by::<2>(indices, palette, row),
        3 => by::<3>(indices, palette, row),
        _ => row.chunks_exact_mut(scale).zip(indices).for_each(|(run, &index)| run.fill(palette[usize::from(index)])),
    }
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
            let mut frame = Frame::new(canvas.size(), Size::new(width, height));
            assert_eq!(frame.draw(&canvas), 0..height as usize);
            for (&pixel, index) in frame.pixels().iter().zip(0..) {
                let hit = frame.to_canvas(point(index % width, index / width));
                assert_eq!(pixel, canvas.shown_at(hit).map_or(0, Rgb::packed));
            }
        }
    }

    #[test]
    fn only_the_rows_that_changed_are_sent() {
        let (mut canvas, mut frame) = (canvas(), Frame::new(Size::new(8, 6), Size::new(16, 14)));
        frame.draw(&canvas);
        assert!(frame.draw(&canvas).is_empty());
        canvas.pixel(point(3, 2), Colour::RED);
        assert_eq!(frame.draw(&canvas), 5..7);
        canvas.fade(Rgb(255, 255, 255), 99);
        assert_eq!(frame.draw(&canvas), 1..13);
    }
}
