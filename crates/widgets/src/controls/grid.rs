//! Scrolling thumbnails. Only the cells in view are ever painted.

use super::chooser::{Chooser, Layout, Look};
use super::kit::*;
use super::scroller::{BAR_WIDTH, Scroller};
use crate::Size;

type CellPainter<'a> = Box<dyn Fn(&mut Canvas, Rect, usize) + 'a>;

pub type Grid<'a, A> = Chooser<'a, A, Cells<'a>>;

pub struct Cells<'a> {
    size: Size,
    paint: CellPainter<'a>,
    caption: Option<Handler<'a, usize, String>>,
}

impl<'a, A> Grid<'a, A> {
    /// Cells grow from `cell` to fill the grid. `paint_cell` gets a cell's pane, already filled, and its index.
    pub fn new(
        name: impl Into<Text<'a>>,
        count: usize,
        cell: Size,
        paint_cell: impl Fn(&mut Canvas, Rect, usize) + 'a,
    ) -> Self {
        Self::with_look(name, count, Cells { size: cell, paint: Box::new(paint_cell), caption: None })
    }

    /// A line under each picture, which also serves for type-ahead, help and tests.
    pub fn captions(mut self, caption: impl Fn(usize) -> String + 'a) -> Self {
        self.look.caption = Some(Box::new(caption));
        self
    }
}

impl Look for Cells<'_> {
    fn layout(&self, inside: Rect, count: usize) -> Layout {
        let columns = ((inside.width - BAR_WIDTH) / self.size.width.max(1)).max(1) as usize;
        let row_height = inside.height / (inside.height / self.size.height.max(1)).max(1);
        Layout { scroller: Scroller::new(inside, count.div_ceil(columns), row_height), columns }
    }

    fn caption(&self, index: usize) -> String {
        self.caption.as_ref().map_or_else(|| index.to_string(), |caption| caption(index))
    }

    fn paint(&self, canvas: &mut Canvas, place: Rect, index: usize, selected: bool, pointed: bool) {
        if selected {
            canvas.fill(place, Colour::SELECTED);
            canvas.frame(place, Colour::YELLOW);
        } else if pointed {
            canvas.frame(place, Colour::STEEL);
        }
        let mut pane = place.inset(2);
        if let Some(caption) = &self.caption {
            let style = TextStyle::narrow(if selected { Colour::VALUE } else { Colour::PALE }).centred().elided();
            canvas.text_in(&caption(index), pane.cut_bottom(LINE_HEIGHT - 1), style);
        }
        canvas.fill(pane, Colour::PANE);
        canvas.clipped(pane, |canvas| (self.paint)(canvas, pane, index));
    }

    fn help(&self, pointed: Option<usize>, _: Option<usize>, general: &str) -> Option<String> {
        let caption = self.caption.as_ref()?(pointed?);
        Some(if general.is_empty() { caption } else { format!("{caption}: {general}") })
    }
}
