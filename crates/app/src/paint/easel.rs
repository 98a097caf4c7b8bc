//! The tools, and what a press, a drag and a release of each does to the sheet.

use vscc_media::{CLEAR, Rgb};
use vscc_widgets::{MouseButton, Point, Rect};

use super::shapes;
use super::sheet::{Cutting, Flip, Ink, Sheet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pencil,
    Eraser,
    Line,
    Fill,
    Rectangle,
    Ellipse,
    Picker,
    Replace,
    Select,
    Hand,
    Origin,
    Background,
}

/// Which mouse button, and so which of the two colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    pub fn of(button: MouseButton) -> Self {
        if button == MouseButton::Right { Self::Right } else { Self::Left }
    }
}

#[derive(Clone, Debug)]
pub enum Selection {
    Marked(Rect),
    /// Lifted or pasted. What lies under it is kept, so that it can be moved again.
    Floating {
        cutting: Cutting,
        under: Sheet,
    },
}

impl Selection {
    pub fn area(&self) -> Rect {
        match self {
            Self::Marked(area) => *area,
            Self::Floating { cutting, .. } => cutting.area(),
        }
    }
}

/// A button being held.
#[derive(Clone, Debug)]
struct Stroke {
    tool: Tool,
    hand: Hand,
    start: Point,
    last: Point,
    before: Sheet,
    /// It began inside the selection, and so drags it.
    carries: bool,
}

#[derive(Clone, Debug)]
pub struct Easel {
    pub sheet: Sheet,
    pub tool: Tool,
    /// Of the left and right buttons.
    pub inks: [Ink; 2],
    pub brush: i32,
    /// Whether rectangles and ellipses are filled.
    pub solid: bool,
    pub selection: Option<Selection>,
    stroke: Option<Stroke>,
}

impl Easel {
    pub const LARGEST_BRUSH: i32 = 16;

    pub fn new(sheet: Sheet, colour: Rgb) -> Self {
        let inks = [colour.opaque(), CLEAR];
        Self { sheet, tool: Tool::Pencil, inks, brush: 1, solid: false, selection: None, stroke: None }
    }

    /// Takes up another picture, or another version of this one.
    pub fn load(&mut self, sheet: Sheet) {
        (self.sheet, self.selection, self.stroke) = (sheet, None, None);
    }

    pub fn ink(&self, hand: Hand) -> Ink {
        self.inks[hand as usize]
    }

    /// The tool of the stroke under way.
    pub fn stroking(&self) -> Option<Tool> {
        self.stroke.as_ref().map(|stroke| stroke.tool)
    }

    /// With `copies`, dragging the selection leaves the original where it is.
    pub fn press(&mut self, tool: Tool, at: Point, hand: Hand, copies: bool) {
        let carries = tool == Tool::Select && self.selection.as_ref().is_some_and(|it| it.area().contains(at));
        self.stroke = Some(Stroke { tool, hand, start: at, last: at, before: self.sheet.clone(), carries });
        if carries {
            self.lift(copies);
        } else if !matches!(tool, Tool::Picker | Tool::Hand) {
            self.selection = None;
        }
        let is_inside = self.sheet.bounds().contains(at);
        match tool {
            Tool::Fill if is_inside => self.sheet.flood(at, self.ink(hand)),
            Tool::Replace if is_inside => drop(self.sheet.replace(self.sheet.ink_at(at), self.ink(hand))),
            Tool::Background if is_inside => self.sheet.key = self.sheet.bitmap.key_at(at.x as u16, at.y as u16),
            Tool::Select => {}
            _ => self.drag(at, false),
        }
    }

    /// `constrained` keeps a line straight and a shape square.
    pub fn drag(&mut self, at: Point, constrained: bool) {
        let Some(stroke) = &mut self.stroke else { return };
        let (start, last) = (stroke.start, std::mem::replace(&mut stroke.last, at));
        let ink = self.inks[stroke.hand as usize];
        let corner = if constrained { shapes::squared(start, at) } else { at };
        let (area, outline) = (Rect::spanning(start, corner), (!self.solid).then_some(self.brush));
        let shape = match stroke.tool {
            Tool::Line => {
                shapes::line(start, if constrained { shapes::straightened(start, at) } else { at }, self.brush)
            }
            Tool::Rectangle => shapes::rectangle(area, outline),
            Tool::Ellipse => shapes::ellipse(area, outline),
            Tool::Pencil => return self.sheet.paint(&shapes::line(last, at, self.brush), ink),
            Tool::Eraser => return self.sheet.paint(&shapes::line(last, at, self.brush), CLEAR),
            Tool::Picker => return self.inks[stroke.hand as usize] = self.sheet.ink_at(at),
            Tool::Origin => return self.sheet.origin = at,
            Tool::Select if stroke.carries => return self.shift(at - last),
            Tool::Select => return self.mark(area),
            Tool::Fill | Tool::Replace | Tool::Background | Tool::Hand => return,
        };
        self.sheet = stroke.before.clone();
        self.sheet.paint(&shape, ink);
    }

    /// Ends the stroke, and gives its tool if it changed the sheet.
    pub fn release(&mut self) -> Option<Tool> {
        self.stroke.take().filter(|stroke| stroke.before != self.sheet).map(|stroke| stroke.tool)
    }

    /// Takes back the stroke under way, or else lets go of the selection. Says whether there was either.
    pub fn cancel(&mut self) -> bool {
        match self.stroke.take() {
            Some(stroke) => self.load(stroke.before),
            None => return self.selection.take().is_some(),
        }
        true
    }

    pub fn mark(&mut self, area: Rect) {
        let area = area.intersection(self.sheet.bounds());
        self.selection = (!area.is_empty()).then_some(Selection::Marked(area));
    }

    /// The selection, or else the whole picture.
    pub fn copy(&self) -> Cutting {
        match &self.selection {
            Some(Selection::Floating { cutting, .. }) => cutting.clone(),
            Some(Selection::Marked(area)) => self.sheet.copy(*area),
            None => self.sheet.copy(self.sheet.bounds()),
        }
    }

    pub fn paste(&mut self, mut cutting: Cutting) {
        if !self.sheet.bounds().encloses(cutting.area()) {
            cutting.at = self.sheet.bounds().centred(cutting.area().width, cutting.area().height).origin();
        }
        (self.tool, self.selection) = (Tool::Select, Some(Selection::Floating { cutting, under: self.sheet.clone() }));
        self.rework(|_| {});
    }

    pub fn delete(&mut self) {
        self.lift(false);
        if let Some(Selection::Floating { under, .. }) = self.selection.take() {
            self.sheet = under;
        }
    }

    pub fn shift(&mut self, by: Point) {
        self.rework(|cutting| cutting.at = cutting.at + by);
    }

    /// Flips the selection, or else the whole picture.
    pub fn flip(&mut self, flip: Flip) {
        match self.selection {
            Some(_) => self.rework(|cutting| cutting.inks = flip.of(cutting.inks.clone())),
            None => self.sheet.flip(flip),
        }
    }

    fn lift(&mut self, leaves_a_copy: bool) {
        let mut under = match &self.selection {
            Some(Selection::Marked(_)) => self.sheet.clone(),
            Some(Selection::Floating { .. }) if leaves_a_copy => self.sheet.clone(),
            _ => return,
        };
        let cutting = self.copy();
        if !leaves_a_copy {
            under.paint(&[cutting.area()], CLEAR);
        }
        self.selection = Some(Selection::Floating { cutting, under });
    }

    fn rework(&mut self, change: impl FnOnce(&mut Cutting)) {
        self.lift(false);
        if let Some(Selection::Floating { cutting, under }) = &mut self.selection {
            change(cutting);
            self.sheet = under.clone();
            self.sheet.stamp(cutting);
        }
    }
}
