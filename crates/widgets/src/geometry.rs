//! Screen pixels: x grows to the right and y downwards.

use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

pub const fn point(x: i32, y: i32) -> Point {
    Point { x, y }
}

impl Point {
    pub const fn offset(self, right: i32, down: i32) -> Self {
        point(self.x.saturating_add(right), self.y.saturating_add(down))
    }

    /// The larger of the horizontal and vertical distances.
    pub fn distance(self, other: Self) -> i32 {
        let gap = self - other;
        gap.x.saturating_abs().max(gap.y.saturating_abs())
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.offset(other.x, other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub const fn times(self, factor: i32) -> Self {
        Self::new(self.width.saturating_mul(factor), self.height.saturating_mul(factor))
    }

    /// The greater width with the greater height.
    pub fn max(self, other: Self) -> Self {
        Self::new(self.width.max(other.width), self.height.max(other.height))
    }

    /// The lesser width with the lesser height.
    pub fn min(self, other: Self) -> Self {
        Self::new(self.width.min(other.width), self.height.min(other.height))
    }

    /// A rectangle of this size at the origin.
    pub const fn rect(self) -> Rect {
        rect(0, 0, self.width, self.height)
    }
}

/// Includes its left and top edges, and excludes its right and bottom ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// A negative width or height counts as 0.
pub const fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect { x, y, width: if width < 0 { 0 } else { width }, height: if height < 0 { 0 } else { height } }
}

impl Rect {
    pub const fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        rect(left, top, right.saturating_sub(left), bottom.saturating_sub(top))
    }

    /// The smallest rectangle that holds both pixels.
    pub fn spanning(one: Point, other: Point) -> Self {
        rect(one.x, one.y, 1, 1).union(rect(other.x, other.y, 1, 1))
    }

    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    pub const fn origin(self) -> Point {
        point(self.x, self.y)
    }

    pub const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub const fn centre(self) -> Point {
        self.origin().offset(self.width / 2, self.height / 2)
    }

    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub const fn contains(self, at: Point) -> bool {
        at.x >= self.x && at.x < self.right() && at.y >= self.y && at.y < self.bottom()
    }

    pub const fn encloses(self, other: Self) -> bool {
        other.x >= self.x && other.y >= self.y && other.right() <= self.right() && other.bottom() <= self.bottom()
    }

    pub const fn offset(self, right: i32, down: i32) -> Self {
        rect(self.x.saturating_add(right), self.y.saturating_add(down), self.width, self.height)
    }

    /// Smaller on every side; a negative margin grows it.
    pub const fn inset(self, margin: i32) -> Self {
        self.inset_by(margin, margin)
    }

    pub const fn inset_by(self, sides: i32, ends: i32) -> Self {
        let (width, height) = (self.width.saturating_sub(2 * sides), self.height.saturating_sub(2 * ends));
        rect(self.x, self.y, width, height).offset(sides, ends)
    }

    pub fn intersection(self, other: Self) -> Self {
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::from_edges(self.x.max(other.x), self.y.max(other.y), right, bottom)
    }

    pub fn union(self, other: Self) -> Self {
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::from_edges(self.x.min(other.x), self.y.min(other.y), right, bottom)
    }

    /// A rectangle of the given size in the middle of this one.
    pub const fn centred(self, width: i32, height: i32) -> Self {
        rect(self.x, self.y, width, height).offset((self.width - width) / 2, (self.height - height) / 2)
    }

    /// Moved, and if need be shrunk, to lie inside `bounds`.
    pub fn kept_inside(self, bounds: Self) -> Self {
        let (width, height) = (self.width.min(bounds.width), self.height.min(bounds.height));
        let x = self.x.min(bounds.right() - width).max(bounds.x);
        rect(x, self.y.min(bounds.bottom() - height).max(bounds.y), width, height)
    }

    /// Removes a strip from the left and returns it.
    pub fn cut_left(&mut self, width: i32) -> Self {
        let strip = rect(self.x, self.y, width.min(self.width), self.height);
        *self = Self::from_edges(strip.right(), self.y, self.right(), self.bottom());
        strip
    }

    /// Removes a strip from the right and returns it.
    pub fn cut_right(&mut self, width: i32) -> Self {
        let width = width.min(self.width).max(0);
        self.width -= width;
        rect(self.right(), self.y, width, self.height)
    }

    /// Removes a strip from the top and returns it.
    pub fn cut_top(&mut self, height: i32) -> Self {
        let strip = rect(self.x, self.y, self.width, height.min(self.height));
        *self = Self::from_edges(self.x, strip.bottom(), self.right(), self.bottom());
        strip
    }

    /// Removes a strip from the bottom and returns it.
    pub fn cut_bottom(&mut self, height: i32) -> Self {
        let height = height.min(self.height).max(0);
        self.height -= height;
        rect(self.x, self.bottom(), self.width, height)
    }

    /// Removes a strip from one side with `cut`, and also the usual gap between it and the rest.
    pub fn cut_spaced(&mut self, cut: fn(&mut Self, i32) -> Self, length: i32) -> Self {
        let strip = cut(self, length);
        cut(self, 3);
        strip
    }

    /// One of `count` equal columns.
    pub fn column(self, index: usize, count: usize) -> Self {
        let edge = |index: usize| self.x + (i64::from(self.width) * index as i64 / count.max(1) as i64) as i32;
        Self::from_edges(edge(index), self.y, edge(index + 1), self.bottom())
    }
}
