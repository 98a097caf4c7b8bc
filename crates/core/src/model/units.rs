//! Units. x is forward, y is up, and the origin is between the feet. Pixels are those of the art.

use std::fmt;
use std::ops::{Add, Neg};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::stored::exactly;

/// Sixtieths of a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(extend("suffix" = " ticks"))]
pub struct Ticks(pub u16);

impl Ticks {
    pub const PER_SECOND: u32 = 60;

    /// The nearest number of ticks, and at least one.
    pub fn from_millis(millis: u32) -> Self {
        let ticks = (u64::from(millis) * u64::from(Self::PER_SECOND) + 500) / 1000;
        Self(ticks.clamp(1, u16::MAX.into()) as u16)
    }

    pub fn millis(self) -> u32 {
        (u32::from(self.0) * 1000 + Self::PER_SECOND / 2) / Self::PER_SECOND
    }
}

/// 1/256 pixel a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64", into = "Number")]
#[schemars(extend("format" = "speed", "minimum" = -1024, "maximum" = 1024, "step" = 64))]
pub struct Speed(pub i32);

impl Speed {
    /// Steps to a pixel.
    pub const PIXEL: i32 = 256;
    /// Sums stop here, so that no loop can overflow a speed.
    pub const MAX: Self = Self(1024 * Self::PIXEL);

    pub const fn pixels(whole: i32) -> Self {
        Self(whole.saturating_mul(Self::PIXEL))
    }

    pub fn from_pixels(pixels: f64) -> Self {
        Self((pixels * f64::from(Self::PIXEL)).round() as i32).limited()
    }

    pub fn as_pixels(self) -> f64 {
        f64::from(self.0) / f64::from(Self::PIXEL)
    }

    pub(crate) fn limited(self) -> Self {
        Self(self.0.clamp(-Self::MAX.0, Self::MAX.0))
    }
}

impl Add for Speed {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0)).limited()
    }
}

impl Neg for Speed {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<Speed>", into = "[Speed; 2]")]
#[schemars(extend("format" = "velocity"))]
pub struct Velocity {
    pub x: Speed,
    pub y: Speed,
}

impl Velocity {
    /// From 1/256 pixels a tick.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x: Speed(x), y: Speed(y) }
    }
}

/// The part of its speed, in 256ths, that a body on the ground loses each tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(extend("suffix" = "/256", "step" = 4))]
pub struct Friction(pub u8);

impl Friction {
    /// Rounds toward zero, so that any friction ends in a stop.
    pub fn slow(self, speed: Speed) -> Speed {
        Speed((i64::from(speed.0) * (256 - i64::from(self.0)) / 256) as i32)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(extend("suffix" = "%", "step" = 5))]
pub struct Percent(pub u16);

impl Percent {
    pub const FULL: Self = Self(100);
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

/// In pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<i16>", into = "[i16; 2]")]
#[schemars(extend("format" = "point"))]
pub struct Point {
    pub x: i16,
    pub y: i16,
}

impl Point {
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// The nearest point that can be stored.
    pub fn clamped(x: i32, y: i32) -> Self {
        let fit = |value: i32| value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self { x: fit(x), y: fit(y) }
    }
}

/// A box. Its sides lie between pixels, so it is `right - left` pixels wide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<i16>", into = "[i16; 4]")]
pub struct Rect {
    pub left: i16,
    pub bottom: i16,
    pub right: i16,
    pub top: i16,
}

impl Rect {
    /// Takes the sides in either order.
    pub fn new(left: i16, bottom: i16, right: i16, top: i16) -> Self {
        Self { left: left.min(right), bottom: bottom.min(top), right: left.max(right), top: bottom.max(top) }
    }

    pub fn between(a: Point, b: Point) -> Self {
        Self::new(a.x, a.y, b.x, b.y)
    }

    pub fn width(self) -> i32 {
        i32::from(self.right) - i32::from(self.left)
    }

    pub fn height(self) -> i32 {
        i32::from(self.top) - i32::from(self.bottom)
    }

    pub fn shifted(self, x: i32, y: i32) -> Self {
        let corner = |cx: i16, cy: i16| Point::clamped(x.saturating_add(cx.into()), y.saturating_add(cy.into()));
        Self::between(corner(self.left, self.bottom), corner(self.right, self.top))
    }

    pub fn mirrored(self) -> Self {
        Self::new(self.left.saturating_neg(), self.bottom, self.right.saturating_neg(), self.top)
    }

    /// The smallest box around all of `boxes`.
    pub fn around(boxes: impl IntoIterator<Item = Self>) -> Option<Self> {
        boxes.into_iter().reduce(|a, b| Self {
            left: a.left.min(b.left),
            bottom: a.bottom.min(b.bottom),
            right: a.right.max(b.right),
            top: a.top.max(b.top),
        })
    }

    /// The pixels that at least one of `boxes` covers.
    pub fn union_area(boxes: &[Self]) -> i64 {
        let mut edges: Vec<i16> = boxes.iter().flat_map(|b| [b.left, b.right]).collect();
        edges.sort_unstable();
        edges.dedup();
        let mut rising = boxes.to_vec();
        rising.sort_unstable_by_key(|b| b.bottom);
        let column_area = |left: i16, right: i16| {
            let (mut covered, mut reached) = (0, i16::MIN);
            for b in rising.iter().filter(|b| b.left <= left && right <= b.right) {
                covered += (i64::from(b.top) - i64::from(b.bottom.max(reached))).max(0);
                reached = reached.max(b.top);
            }
            covered * (i64::from(right) - i64::from(left))
        };
        edges.windows(2).map(|pair| column_area(pair[0], pair[1])).sum()
    }
}

impl TryFrom<f64> for Speed {
    type Error = String;

    fn try_from(pixels: f64) -> Result<Self, String> {
        let most = Self::MAX.as_pixels();
        let speed = (pixels.abs() <= most).then(|| Self::from_pixels(pixels));
        speed.ok_or_else(|| format!("{pixels} is not a possible speed; write pixels a tick, from -{most} to {most}"))
    }
}

/// In pixels, and with no decimals if it is whole.
impl From<Speed> for Number {
    fn from(speed: Speed) -> Self {
        let pixels = speed.limited().as_pixels();
        Self::from_f64(pixels).filter(|_| pixels.fract() != 0.0).unwrap_or_else(|| (pixels as i32).into())
    }
}

/// Stores a type as the list of its fields.
macro_rules! as_list {
    ($name:ty: [$item:ty; $count:literal] = [$($field:ident),+] => $made:expr) => {
        impl TryFrom<Vec<$item>> for $name {
            type Error = String;

            fn try_from(list: Vec<$item>) -> Result<Self, String> {
                exactly(list, stringify!([$($field),+])).map(|[$($field),+]| $made)
            }
        }

        impl From<$name> for [$item; $count] {
            fn from(value: $name) -> Self {
                [$(value.$field),+]
            }
        }
    };
}

as_list!(Velocity: [Speed; 2] = [x, y] => Velocity { x, y });
as_list!(Point: [i16; 2] = [x, y] => Point { x, y });
as_list!(Rect: [i16; 4] = [left, bottom, right, top] => Rect::new(left, bottom, right, top));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn union_area_counts_each_pixel_once() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let count = rng.usize(0..6);
            let mut side = || rng.i16(-12..12);
            let boxes: Vec<Rect> = (0..count).map(|_| Rect::new(side(), side(), side(), side())).collect();
            let covered = |x, y| boxes.iter().any(|b| (b.left..b.right).contains(&x) && (b.bottom..b.top).contains(&y));
            let counted = (-12..12).flat_map(|x| (-12..12).map(move |y| (x, y))).filter(|&(x, y)| covered(x, y));
            assert_eq!(Rect::union_area(&boxes), counted.count() as i64, "{boxes:?}");
        }
    }

    #[test]
    fn any_friction_stops_a_body_in_either_direction() {
        for start in [Speed(700), Speed(-700)] {
            assert_eq!((0..2000).fold(start, |speed, _| Friction(1).slow(speed)), Speed(0));
        }
    }
}
