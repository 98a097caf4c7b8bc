//! Which part of the picture the zoomed view shows.

use vscc_widgets::{Point, Rect, point, rect};

const ZOOMS: [i32; 10] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Screen pixels to a pixel of the picture.
    pub zoom: i32,
    /// What is in the middle of the view, in screen pixels from the picture's corner.
    centre: Point,
}

impl Camera {
    /// As close as shows all of `subject`.
    pub fn framing(subject: Rect, view: Rect) -> Self {
        let fits = |&zoom: &i32| subject.width * zoom <= view.width && subject.height * zoom <= view.height;
        let zoom = ZOOMS.into_iter().filter(|&zoom| zoom <= 16).rfind(fits).unwrap_or(1);
        Self {
            zoom,
            centre: point((subject.x + subject.right()) * zoom / 2, (subject.y + subject.bottom()) * zoom / 2),
        }
    }

    /// The pixel in the middle of the view.
    pub fn focus(self) -> Point {
        point(self.centre.x.div_euclid(self.zoom), self.centre.y.div_euclid(self.zoom))
    }

    pub fn look_at(&mut self, pixel: Point) {
        self.centre = point(pixel.x * self.zoom + self.zoom / 2, pixel.y * self.zoom + self.zoom / 2);
    }

    /// The screen point of a pixel's top-left corner.
    pub fn corner_of(self, pixel: Point, view: Rect) -> Point {
        view.centre() + point(pixel.x * self.zoom, pixel.y * self.zoom) - self.centre
    }

    pub fn place_of(self, pixels: Rect, view: Rect) -> Rect {
        let corner = self.corner_of(pixels.origin(), view);
        rect(corner.x, corner.y, pixels.width * self.zoom, pixels.height * self.zoom)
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
        let step = ZOOMS.partition_point(|&zoom| zoom < self.zoom).saturating_add_signed(steps as isize);
        let zoom = ZOOMS[step.min(ZOOMS.len() - 1)];
        let held = self.centre + from_centre;
        *self = Self { zoom, centre: point(held.x * zoom / self.zoom, held.y * zoom / self.zoom) - from_centre };
    }

    /// Keeps the middle of the view on the picture, so that it cannot be lost.
    pub fn keep_on(&mut self, picture: Rect) {
        self.centre.x = self.centre.x.clamp(0, picture.width * self.zoom);
        self.centre.y = self.centre.y.clamp(0, picture.height * self.zoom);
    }
}
