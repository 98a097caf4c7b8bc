//! The list under a combobox. Typing narrows it to the items that contain the text.

use super::choice::Items;
use super::kit::*;
use super::menu::{beside, releases_in_popup};
use super::scroller::{BAR_WIDTH, Scroller};
use crate::controls::widget::Memory;

const MOST_ROWS: usize = 16;
/// Shorter lists show no filter line, though typing narrows them too.
const FILTER_FROM: usize = 9;
const FILTER_HEIGHT: i32 = 11;
/// How many items are measured to choose the list's width.
const MEASURED_ITEMS: usize = 64;
const WIDEST: i32 = 240;

pub struct DropDown<'w, 'a, A> {
    common: Common<'w>,
    items: &'w Items<'a, A>,
}

impl<'w, 'a, A> DropDown<'w, 'a, A> {
    pub fn popup(name: &str, items: &'w Items<'a, A>, anchor: Anchor) -> Popup<'w, A> {
        let list = Self { common: Common::new(format!("{name} list"), Focusability::MouseOnly), items };
        let text_width = |index| (items.row)(index).width(anchor.font);
        let widest = (0..items.count.min(MEASURED_ITEMS)).map(text_width).max().unwrap_or(0);
        let width = (widest + 2 * PADDING + BAR_WIDTH).min(WIDEST).max(anchor.owner.width);
        let frame = list.filter_height() + 2;
        let room = anchor.owner.y.max(anchor.screen.bottom() - anchor.owner.bottom()) - frame;
        let rows = (items.count.min(MOST_ROWS) as i32).min(room / LINE_HEIGHT).max(1);
        Popup { area: beside(anchor.owner, width, rows * LINE_HEIGHT + frame, anchor.screen), widget: Box::new(list) }
    }

    fn filter_height(&self) -> i32 {
        if self.items.count >= FILTER_FROM { FILTER_HEIGHT } else { 0 }
    }

    fn row_count(&self, memory: &Memory) -> usize {
        memory.matches.as_ref().map_or(self.items.count, Vec::len)
    }

    fn item(&self, row: usize, memory: &Memory) -> Option<usize> {
        let index = memory.matches.as_ref().map_or(Some(row), |matches| matches.get(row).copied());
        index.filter(|&index| index < self.items.count)
    }

    /// On first use, also puts the cursor on the current item.
    fn scroller(&self, context: &mut Context) -> Scroller {
        let mut inside = context.area.inset(1);
        inside.cut_top(self.filter_height());
        let scroller = Scroller::new(inside, self.row_count(context.memory), LINE_HEIGHT);
        if context.memory.cursor.is_none() {
            let current = self.items.current.unwrap_or(0);
            context.memory.cursor = Some(current);
            context.memory.scroll = current.saturating_sub(scroller.page / 2);
        }
        scroller
    }

    /// The visible rows, each with its number and place.
    fn rows(&self, context: &mut Context) -> Vec<(usize, super::Row<'a>, Rect)> {
        let scroller = self.scroller(context);
        let memory = &*context.memory;
        let row = |row| Some((row, (self.items.row)(self.item(row, memory)?), scroller.place(row, memory)));
        scroller.visible(memory).filter_map(row).collect()
    }

    /// Items that start with the text come first.
    fn filter(&self, memory: &mut Memory) {
        let wanted = memory.typed.to_lowercase();
        let rank = |index| Some(((self.items.row)(index).text().to_lowercase().find(&wanted)? > 0, index));
        let mut ranked: Vec<_> = (0..self.items.count).filter_map(rank).collect();
        ranked.sort_unstable();
        memory.matches = Some(ranked.into_iter().map(|(_, index)| index).collect());
        (memory.cursor, memory.scroll) = (Some(0), 0);
    }

    fn choose(&self, row: Option<usize>, context: &mut Context, report: &mut dyn FnMut(A)) {
        if let Some(index) = row.and_then(|row| self.item(row, context.memory)) {
            context.requests.close_popup = true;
            if Some(index) != self.items.current {
                report((self.items.on_select)(index));
            }
        }
    }
}

impl<A> Widget<A> for DropDown<'_, '_, A> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        canvas.darken(context.area.offset(3, 3));
        canvas.fill(context.area, Colour::WELL);
        canvas.frame(context.area, Colour::LIGHT_CYAN);
        if self.filter_height() > 0 {
            let line = context.area.inset(1).cut_top(FILTER_HEIGHT);
            canvas.fill(line, Colour::MIDNIGHT);
            let (text, colour) = match &*context.memory.typed {
                "" => ("type to search".to_owned(), Colour::STEEL),
                typed => (format!("{typed}_"), Colour::WHITE),
            };
            canvas.text_in(&text, line.inset_by(PADDING - 1, 0), TextStyle::narrow(colour).elided());
        }
        let scroller = self.scroller(context);
        for (number, row, place) in self.rows(context) {
            row.paint(canvas, place, &[], context.memory.cursor == Some(number));
        }
        if self.row_count(context.memory) == 0 {
            super::Row::new("(none)").colour(Colour::STEEL).paint(
                canvas,
                scroller.place(0, context.memory),
                &[],
                false,
            );
        }
        scroller.paint(canvas, context.memory);
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        let scroller = self.scroller(context);
        if scroller.input(input, context) {
            return true;
        }
        let memory = &mut *context.memory;
        match input {
            Input::Pointer(pointer) => {
                let row = scroller.row_at(pointer.at, memory);
                memory.cursor = row.or(memory.cursor);
                if releases_in_popup(pointer, memory) {
                    self.choose(row, context, report);
                }
            }
            Input::Key(chord) if matches!(chord.key, Key::Enter | Key::Tab) => {
                self.choose(memory.cursor, context, report)
            }
            Input::Key(chord) if chord.key == Key::Backspace => {
                memory.typed.pop();
                self.filter(memory);
            }
            Input::Key(chord) => {
                if let Some(rows) = scroller.rows_for(chord.key) {
                    let row = stepped(memory.cursor.unwrap_or(0), rows, self.row_count(memory));
                    memory.cursor = Some(row);
                    scroller.reveal(row, memory);
                }
            }
            Input::Text(typed) if typed != ' ' || !memory.typed.is_empty() => {
                memory.typed.push(typed);
                self.filter(memory);
            }
            _ => {}
        }
        true
    }

    fn value(&self, context: &mut Context) -> String {
        context.memory.typed.clone()
    }

    fn parts(&self, context: &mut Context) -> Vec<NamedArea> {
        self.rows(context).into_iter().map(|(_, row, place)| NamedArea::new(row.text(), place)).collect()
    }

    fn detailed_help(&self, context: &mut Context) -> Option<String> {
        (self.items.row)(self.item(context.memory.cursor?, context.memory)?).help_text()
    }
}
