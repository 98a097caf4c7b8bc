//! Which part of the picture the zoomed view shows.

use vscc_widgets::{Point, Rect, Zoom, point};

const ZOOMS: [i32; 10] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const LARGEST_FITTED: i32 = 16;
/// The last shows the largest picture whole on the smallest screen.
const REDUCTIONS: [i32; 11] = [2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    /// A whole number, or one over a whole number.
    pub zoom: Zoom,
    /// What is in the middle of the view, in screen pixels from the picture's corner.
    centre: Point,
}

/// In rising order.
fn zooms() -> impl DoubleEndedIterator<Item = Zoom> {
    REDUCTIONS.into_iter().rev().map(|over| Zoom::new(1, over)).chain(ZOOMS.map(Zoom::times))
}

impl Camera {
    /// As close as shows all of `subject`.
    pub fn framing(subject: Rect, view: Rect) -> Self {
        let fits = |zoom: &Zoom| {
            let is_inside = zoom.apply(subject.width) <= view.width && zoom.apply(subject.height) <= view.height;
            is_inside && zoom.numerator() <= LARGEST_FITTED
        };
        let zoom = zooms().rfind(fits).unwrap_or_default();
        let middle = |start: i32, end: i32| zoom.apply(start + end) / 2;
        Self { zoom, centre: point(middle(subject.x, subject.right()), middle(subject.y, subject.bottom())) }
    }

    /// From the picture's pixels to the screen's.
    pub fn enlarged(self, reach: Point) -> Point {
        point(self.zoom.apply(reach.x), self.zoom.apply(reach.y))
    }

    /// The pixel in the middle of the view.
    pub fn focus(self) -> Point {
        point(self.zoom.undo(self.centre.x), self.zoom.undo(self.centre.y))
    }

    /// Half a pixel of the picture, on the screen.
    pub fn half_pixel(self) -> i32 {
        self.zoom.apply(1) / 2
    }

    pub fn look_at(&mut self, pixel: Point) {
        self.centre = self.enlarged(pixel).offset(self.half_pixel(), self.half_pixel());
    }

    /// The screen point of a pixel's top-left corner.
    pub fn corner_of(self, pixel: Point, view: Rect) -> Point {
        view.centre() + self.enlarged(pixel) - self.centre
    }

    /// Never less than one pixel of the screen.
    pub fn place_of(self, pixels: Rect, view: Rect) -> Rect {
        let last = self.corner_of(point(pixels.right() - 1, pixels.bottom() - 1), view);
        let (first, side) = (self.corner_of(pixels.origin(), view), self.zoom.numerator());
        Rect::from_edges(first.x, first.y, last.x + side, last.y + side)
    }

    pub fn pixel_at(self, at: Point, view: Rect) -> Point {
        Self { centre: self.centre + at - view.centre(), ..self }.focus()
    }

    /// The pixels that show in `view`, wholly or in part.
    pub fn visible(self, view: Rect) -> Rect {
        let (first, last) =
            (self.pixel_at(view.origin(), view), self.pixel_at(point(view.right(), view.bottom()), view));
        Rect::from_edges(first.x, first.y, last.x + 1, last.y + 1)
    }

    /// By screen pixels.
    pub fn pan(&mut self, by: Point) {
        self.centre = self.centre + by;
    }

    /// Zooms in or out by steps, keeping still what lies at `from_centre` of the middle of the view.
    pub fn zoom_by(&mut self, steps: i32, from_centre: Point) {
        let step = zooms().take_while(|&zoom| zoom != self.zoom).count().saturating_add_signed(steps as isize);
        let zoom = zooms().nth(step).or(zooms().next_back()).unwrap_or_default();
        let change = Self { zoom: zoom * Zoom::new(self.zoom.denominator(), self.zoom.numerator()), ..*self };
        *self = Self { zoom, centre: change.enlarged(self.centre + from_centre) - from_centre };
    }

    /// Keeps the middle of the view on the picture, so that it cannot be lost.
    pub fn keep_on(&mut self, picture: Rect) {
        self.centre.x = self.centre.x.clamp(0, self.zoom.apply(picture.width));
        self.centre.y = self.centre.y.clamp(0, self.zoom.apply(picture.height));
    }
}
