//! From places in the arena to places on the screen.

use vscc_arena::{Figure, FigureKind};
use vscc_core::Speed;
use vscc_core::step::Position;
use vscc_widgets::{Canvas, Colour, Point, Rect, Zoom, rect};

use crate::Placement;

/// How the arena lies on the screen.
#[derive(Clone, Copy)]
pub struct Camera {
    /// The middle of the floor.
    pub origin: Point,
    /// From stage units to the screen's pixels.
    pub magnify: Zoom,
    /// The same from the arena's pixels.
    pub zoom: Zoom,
}

impl Camera {
    pub fn point(&self, at: Position) -> Point {
        let pixels = |fine: i32| self.zoom.apply(fine).saturating_add(Speed::PIXEL / 2).div_euclid(Speed::PIXEL);
        self.origin.offset(pixels(at.x), -pixels(at.y))
    }

    /// A length in the arena's pixels.
    pub fn length(&self, pixels: i32) -> i32 {
        self.zoom.apply(pixels)
    }

    pub(crate) fn placement(&self, figure: &Figure<'_>) -> Placement {
        Placement { feet: self.point(figure.body.position), zoom: self.zoom, facing: figure.body.facing }
    }

    /// Where a figure's feet and target boxes are on the screen.
    pub fn place_of(&self, figure: &Figure<'_>) -> Rect {
        let placement @ Placement { feet, .. } = self.placement(figure);
        figure.frame.targets.iter().map(|&target| placement.rect(target)).fold(rect(feet.x, feet.y, 1, 1), Rect::union)
    }

    /// Outlines a figure's boxes, and marks its origin. An effect has neither.
    pub fn paint_boxes(&self, canvas: &mut Canvas, figure: &Figure<'_>) {
        if figure.kind == FigureKind::Effect {
            return;
        }
        let placement @ Placement { feet, .. } = self.placement(figure);
        placement.outline_boxes(canvas, figure.frame);
        canvas.fill(rect(feet.x - 2, feet.y, 5, 1), Colour::YELLOW);
        canvas.fill(rect(feet.x, feet.y - 2, 1, 5), Colour::YELLOW);
    }
}
