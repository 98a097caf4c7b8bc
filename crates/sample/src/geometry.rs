//! Points, frames of reference and the scan conversion that all the art is drawn with.

use std::ops::{Add, Mul, Range, Sub};

/// A position or a direction, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

/// The corners of a shape, or the course of a line, in the frame of whatever carries it.
pub type Shape = [(f32, f32)];

pub const fn at(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    /// The unit direction that lies `degrees` anticlockwise from the x axis.
    pub fn heading(degrees: f32) -> Self {
        let (y, x) = degrees.to_radians().sin_cos();
        at(x, y)
    }

    pub fn degrees(self) -> f32 {
        self.y.atan2(self.x).to_degrees()
    }

    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f32::EPSILON))
    }

    /// A quarter turn anticlockwise.
    pub fn across(self) -> Self {
        at(-self.y, self.x)
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    pub fn pixel(self) -> (i32, i32) {
        (self.x.floor() as i32, self.y.floor() as i32)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        at(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        at(self.x * factor, self.y * factor)
    }
}

/// A frame of reference, such as a bone's, in which shapes are given.
#[derive(Clone, Copy, Debug)]
pub struct Axes {
    pub origin: Point,
    pub x: Point,
    pub y: Point,
}

impl Axes {
    pub const WORLD: Self = Self { origin: at(0.0, 0.0), x: at(1.0, 0.0), y: at(0.0, 1.0) };

    pub fn turned(origin: Point, degrees: f32) -> Self {
        let x = Point::heading(degrees);
        Self { origin, x, y: x.across() }
    }

    /// x runs along the bone, stretched so that `length` falls on `end`.
    pub fn bone(start: Point, end: Point, length: f32) -> Self {
        Self { origin: start, x: (end - start) * (1.0 / length), y: (end - start).unit().across() }
    }

    pub fn scaled(self, x: f32, y: f32) -> Self {
        Self { origin: self.origin, x: self.x * x, y: self.y * y }
    }

    pub fn point(&self, x: f32, y: f32) -> Point {
        self.origin + self.x * x + self.y * y
    }

    pub fn place(&self, shape: &Shape) -> Vec<Point> {
        shape.iter().map(|&(x, y)| self.point(x, y)).collect()
    }
}

pub fn ellipse(centre: Point, radius_x: f32, radius_y: f32) -> Vec<Point> {
    const CORNERS: u8 = 24;
    let corner = |index| Point::heading(f32::from(index) * 360.0 / f32::from(CORNERS));
    (0..CORNERS).map(corner).map(|way| centre + at(way.x * radius_x, way.y * radius_y)).collect()
}

/// The outline of a ribbon along `course`. `half_width` takes the fraction of the way along, from 0 to 1.
pub fn band(course: &[Point], half_width: impl Fn(f32) -> f32) -> Vec<Point> {
    let last = course.len() - 1;
    let edge = |index: usize, side: f32| {
        let way = (course[(index + 1).min(last)] - course[index.saturating_sub(1)]).unit();
        course[index] + way.across() * (side * half_width(index as f32 / last as f32))
    };
    (0..=last).map(|index| edge(index, 1.0)).chain((0..=last).rev().map(|index| edge(index, -1.0))).collect()
}

/// Reports each run of pixels whose centres lie inside the polygon, as its row and columns.
pub fn scan(polygon: &[Point], mut run: impl FnMut(i32, Range<i32>)) {
    /// Row and column share one number, which sorts faster than a pair.
    const ROW: i32 = 1 << 16;
    let nearest = |value: f32| (value + 0.5).floor() as i32;
    let mut crossings = Vec::with_capacity(128);
    let Some(mut from) = polygon.last().copied() else { return };
    for &to in polygon {
        let slope = (to.x - from.x) / (to.y - from.y);
        for row in nearest(from.y.min(to.y))..nearest(from.y.max(to.y)) {
            crossings.push(row * ROW + ROW / 2 + nearest(from.x + (row as f32 + 0.5 - from.y) * slope));
        }
        from = to;
    }
    crossings.sort_unstable();
    let column = |crossing: i32| crossing.rem_euclid(ROW) - ROW / 2;
    for pair in crossings.chunks_exact(2) {
        run(pair[0].div_euclid(ROW), column(pair[0])..column(pair[1]));
    }
}

/// Reports each pixel of a line one pixel thick, once.
pub fn trace(course: &[Point], mut plot: impl FnMut(i32, i32)) {
    let mut previous = None;
    for pair in course.windows(2) {
        let (from, to) = (pair[0].pixel(), pair[1].pixel());
        let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
        let centre = |(x, y): (i32, i32)| at(x as f32 + 0.5, y as f32 + 0.5);
        for step in 0..=steps {
            let pixel = centre(from).towards(centre(to), step as f32 / steps as f32).pixel();
            if previous.replace(pixel) != Some(pixel) {
                plot(pixel.0, pixel.1);
            }
        }
    }
}
