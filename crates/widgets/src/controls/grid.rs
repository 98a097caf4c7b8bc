//! Scrolling thumbnails. Only the cells in view are ever painted.

use super::chooser::{Chooser, Layout, chooser_options};
use super::kit::*;
use super::list::paint_placeholder;
use super::scroller::{BAR_WIDTH, Scroller};
use crate::Size;

type CellPainter<'a> = Box<dyn Fn(&mut Canvas, Rect, usize) + 'a>;

pub struct Grid<'a, A> {
    common: Common<'a>,
    chooser: Chooser<'a, A>,
    cell: Size,
    paint_cell: CellPainter<'a>,
    caption: Option<Handler<'a, usize, String>>,
    placeholder: Text<'a>,
}

impl<'a, A> Grid<'a, A> {
    common_options!();
    chooser_options!();

    /// Cells grow from `cell` to fill the grid. `paint_cell` gets a cell's pane, already filled, and its index.
    pub fn new(
        name: impl Into<Text<'a>>,
        count: usize,
        cell: Size,
        paint_cell: impl Fn(&mut Canvas, Rect, usize) + 'a,
    ) -> Self {
        Self {
            common: Common::new(name, Reach::TabOrClick),
            chooser: Chooser::new(count),
            cell,
            paint_cell: Box::new(paint_cell),
            caption: None,
            placeholder: Text::default(),
        }
    }

    /// A line under each picture, which also serves for type-ahead, help and tests.
    pub fn captions(self, caption: impl Fn(usize) -> String + 'a) -> Self {
        Self { caption: Some(Box::new(caption)), ..self }
    }

    /// Shown while there are no cells.
    pub fn placeholder(self, placeholder: impl Into<Text<'a>>) -> Self {
        Self { placeholder: placeholder.into(), ..self }
    }

    fn layout(&self, area: Rect) -> Layout {
        let inside = area.inset(1);
        let columns = ((inside.width - BAR_WIDTH) / self.cell.width.max(1)).max(1) as usize;
        let row_height = inside.height / (inside.height / self.cell.height.max(1)).max(1);
        Layout { scroller: Scroller::new(inside, self.chooser.count.div_ceil(columns), row_height), columns }
    }

    fn caption(&self, index: usize) -> String {
        self.caption.as_ref().map_or_else(|| index.to_string(), |caption| caption(index))
    }
}

impl<A> Widget<A> for Grid<'_, A> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        field_well(canvas, context.area, true, context.focused);
        let layout = self.layout(context.area);
        for (index, place) in self.chooser.visible(&layout, context.memory) {
            let selected = self.chooser.is_selected(index);
            if selected {
                canvas.fill(place, Colour::SELECTED);
                canvas.frame(place, Colour::YELLOW);
            } else if context.hover.is_some_and(|at| place.contains(at)) {
                canvas.frame(place, Colour::STEEL);
            }
            let mut pane = place.inset(2);
            if self.caption.is_some() {
                let style = TextStyle::narrow(if selected { Colour::VALUE } else { Colour::PALE }).centred().elided();
                canvas.text_in(&self.caption(index), pane.cut_bottom(LINE_HEIGHT - 1), style);
            }
            canvas.fill(pane, Colour::PANE);
            canvas.clipped(pane, |canvas| (self.paint_cell)(canvas, pane, index));
        }
        if self.chooser.count == 0 {
            paint_placeholder(canvas, context.area, &self.placeholder);
        }
        layout.scroller.paint(canvas, context.memory);
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        self.chooser.input(input, &self.layout(context.area), |index| self.caption(index), context, report)
    }

    fn value(&self, _: &mut Context) -> String {
        self.chooser.value(|index| self.caption(index))
    }

    fn parts(&self, context: &mut Context) -> Vec<Part> {
        let visible = self.chooser.visible(&self.layout(context.area), context.memory);
        visible.into_iter().map(|(index, place)| Part::new(self.caption(index), place)).collect()
    }

    fn detailed_help(&self, context: &mut Context) -> Option<String> {
        let pointed = self.chooser.item_at(context.hover?, &self.layout(context.area), context.memory)?;
        let caption = self.caption.as_ref()?(pointed);
        Some(if self.common.help.is_empty() { caption } else { format!("{caption}: {}", self.common.help) })
    }
}
