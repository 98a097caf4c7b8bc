//! Rows that scroll, with a bar beside them when they do not all fit.

use std::ops::Range;

use super::kit::*;
use crate::controls::widget::Memory;

pub const BAR_WIDTH: i32 = 10;
const SHORTEST_THUMB: i32 = 7;
/// How far a notch of the wheel scrolls, in pixels, or by one row if that is more.
const WHEEL_PIXELS: i32 = 30;

/// The pieces of the bar, as `Memory::held` numbers them.
const UP: usize = 0;
const DOWN: usize = 1;
const THUMB: usize = 2;
const PAGE_UP: usize = 3;
const PAGE_DOWN: usize = 4;

pub struct Scroller {
    /// Where the rows go.
    pub view: Rect,
    bar: Rect,
    row_height: i32,
    rows: usize,
    /// Whole rows in view.
    pub page: usize,
}

impl Scroller {
    pub fn new(mut view: Rect, rows: usize, row_height: i32) -> Self {
        let row_height = row_height.max(1);
        let page = (view.height / row_height).max(1) as usize;
        let bar = view.cut_right(if rows > page { BAR_WIDTH } else { 0 });
        Self { view, bar, row_height, rows, page }
    }

    fn last_start(&self) -> usize {
        self.rows.saturating_sub(self.page)
    }

    pub fn first(&self, memory: &Memory) -> usize {
        memory.scroll.min(self.last_start())
    }

    pub fn visible(&self, memory: &Memory) -> Range<usize> {
        self.first(memory)..(self.first(memory) + self.page).min(self.rows)
    }

    /// Where a visible row lies.
    pub fn place(&self, row: usize, memory: &Memory) -> Rect {
        let below_first = row.saturating_sub(self.first(memory)).min(self.page) as i32;
        rect(self.view.x, self.view.y + below_first * self.row_height, self.view.width, self.row_height)
    }

    pub fn row_at(&self, at: Point, memory: &Memory) -> Option<usize> {
        self.visible(memory).find(|&row| self.place(row, memory).contains(at))
    }

    pub fn reveal(&self, row: usize, memory: &mut Memory) {
        memory.scroll = self.first(memory).clamp(row.saturating_sub(self.page - 1), row);
    }

    pub fn scroll_by(&self, rows: isize, memory: &mut Memory) {
        memory.scroll = self.first(memory).saturating_add_signed(rows).min(self.last_start());
    }

    fn track(&self) -> Rect {
        self.bar.inset_by(0, BAR_WIDTH - 1)
    }

    fn pieces(&self, memory: &Memory) -> [Rect; 5] {
        let (mut bar, mut track) = (self.bar, self.track());
        let share = |length: i32, part: usize, whole: usize| (length as u64 * part as u64 / whole.max(1) as u64) as i32;
        let length = share(track.height, self.page, self.rows).max(SHORTEST_THUMB).min(track.height);
        let above = track.cut_top(share(track.height - length, self.first(memory), self.last_start()));
        [bar.cut_top(BAR_WIDTH), bar.cut_bottom(BAR_WIDTH), track.cut_top(length), above, track]
    }

    pub fn paint(&self, canvas: &mut Canvas, memory: &Memory) {
        if self.bar.is_empty() {
            return;
        }
        let pieces = self.pieces(memory);
        canvas.fill(self.bar, Colour::MID_GREY);
        canvas.dither(self.bar, Colour::DARK_GREY, 128);
        icon_button(canvas, pieces[UP], icons::UP, true, memory.held == Some(UP));
        icon_button(canvas, pieces[DOWN], icons::DOWN, true, memory.held == Some(DOWN));
        canvas.button_face(pieces[THUMB], if memory.held == Some(THUMB) { Colour::PALE } else { Colour::FACE }, false);
    }

    /// Deals with the wheel and the bar, and returns whether the input was for them.
    pub fn input(&self, input: Input, context: &mut Context) -> bool {
        let memory = &mut *context.memory;
        let pieces = self.pieces(memory);
        let at = match input {
            Input::Pointer(Pointer { kind: PointerKind::Wheel(notches), .. }) => {
                self.scroll_by(-(notches as isize) * (WHEEL_PIXELS / self.row_height).max(1) as isize, memory);
                return true;
            }
            Input::Pointer(pointer) if pointer.is_left(PointerKind::Down) => {
                memory.held = pieces.iter().position(|piece| piece.contains(pointer.at));
                memory.grip = pointer.at.y.saturating_sub(pieces[THUMB].y);
                context.requests.repeat = memory.held.is_some_and(|piece| piece != THUMB);
                pointer.at
            }
            Input::Pointer(pointer) if pointer.kind == PointerKind::Up => return memory.held.take().is_some(),
            Input::Pointer(pointer) if memory.held == Some(THUMB) => {
                let travel = (self.track().height - pieces[THUMB].height).max(1);
                let along = pointer.at.y.saturating_sub(memory.grip + self.track().y).clamp(0, travel);
                memory.scroll = (f64::from(along) * self.last_start() as f64 / f64::from(travel)).round() as usize;
                return true;
            }
            Input::Pointer(_) => return memory.held.is_some(),
            Input::Repeat(at) => at,
            _ => return false,
        };
        match memory.held.filter(|&piece| pieces.get(piece).is_some_and(|piece| piece.contains(at))) {
            Some(UP) => self.scroll_by(-1, memory),
            Some(DOWN) => self.scroll_by(1, memory),
            Some(PAGE_UP) => self.scroll_by(-(self.page as isize), memory),
            Some(PAGE_DOWN) => self.scroll_by(self.page as isize, memory),
            _ => {}
        }
        memory.held.is_some()
    }

    /// The rows by which a key moves.
    pub fn rows_for(&self, key: Key) -> Option<isize> {
        Some(match key {
            Key::Up => -1,
            Key::Down => 1,
            Key::PageUp => -(self.page as isize),
            Key::PageDown => self.page as isize,
            Key::Home => -(self.rows as isize),
            Key::End => self.rows as isize,
            _ => return None,
        })
    }
}
