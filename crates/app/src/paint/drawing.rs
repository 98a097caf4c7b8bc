//! The tools, and what a press, a drag and a release of each does to the image.

use vscc_media::{CLEAR, Rgb};
use vscc_widgets::{MouseButton, Point, Rect};

use super::image::{Clip, Flip, Image, Ink};
use super::shapes;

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
    Scroll,
    Origin,
    Background,
}

/// The mouse button that paints. Each has its own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaintButton {
    Left,
    Right,
}

impl PaintButton {
    pub fn of(button: MouseButton) -> Self {
        if button == MouseButton::Right { Self::Right } else { Self::Left }
    }
}

#[derive(Clone, Debug)]
pub enum Selection {
    Marked(Rect),
    /// Lifted or pasted. What lies under it is kept, so that it can be moved again.
    Floating {
        clip: Clip,
        under: Image,
    },
}

impl Selection {
    pub fn area(&self) -> Rect {
        match self {
            Self::Marked(area) => *area,
            Self::Floating { clip, .. } => clip.area(),
        }
    }
}

/// A button being held.
#[derive(Clone, Debug)]
struct Stroke {
    tool: Tool,
    button: PaintButton,
    start: Point,
    last: Point,
    before: Image,
    /// It began inside the selection, and so drags it.
    drags_selection: bool,
}

/// The image being painted, with the tool, the colours and the selection.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub image: Image,
    pub tool: Tool,
    /// Of the left and right buttons.
    pub inks: [Ink; 2],
    pub brush: i32,
    /// Whether rectangles and ellipses are filled.
    pub solid: bool,
    pub selection: Option<Selection>,
    stroke: Option<Stroke>,
}

impl Drawing {
    pub const LARGEST_BRUSH: i32 = 16;

    pub fn new(image: Image, colour: Rgb) -> Self {
        let inks = [colour.opaque(), CLEAR];
        Self { image, tool: Tool::Pencil, inks, brush: 1, solid: false, selection: None, stroke: None }
    }

    /// Switches to another picture, or another version of this one.
    pub fn load(&mut self, image: Image) {
        (self.image, self.selection, self.stroke) = (image, None, None);
    }

    pub fn ink(&self, button: PaintButton) -> Ink {
        self.inks[button as usize]
    }

    /// The tool of the stroke under way.
    pub fn stroking(&self) -> Option<Tool> {
        self.stroke.as_ref().map(|stroke| stroke.tool)
    }

    /// With `copies`, dragging the selection leaves the original where it is.
    pub fn press(&mut self, tool: Tool, at: Point, button: PaintButton, copies: bool) {
        let drags_selection = tool == Tool::Select && self.selection.as_ref().is_some_and(|it| it.area().contains(at));
        self.stroke = Some(Stroke { tool, button, start: at, last: at, before: self.image.clone(), drags_selection });
        if drags_selection {
            self.lift(copies);
        } else if !matches!(tool, Tool::Picker | Tool::Scroll) {
            self.selection = None;
        }
        let is_inside = self.image.bounds().contains(at);
        match tool {
            Tool::Fill if is_inside => self.image.flood(at, self.ink(button)),
            Tool::Replace if is_inside => drop(self.image.replace(self.image.ink_at(at), self.ink(button))),
            Tool::Background if is_inside => self.image.key = self.image.bitmap.key_at(at.x as u16, at.y as u16),
            Tool::Select => {}
            _ => self.drag(at, false),
        }
    }

    /// `constrained` keeps a line straight and a shape square.
    pub fn drag(&mut self, at: Point, constrained: bool) {
        let Some(stroke) = &mut self.stroke else { return };
        let (start, last) = (stroke.start, std::mem::replace(&mut stroke.last, at));
        let ink = self.inks[stroke.button as usize];
        let corner = if constrained { shapes::squared(start, at) } else { at };
        let (area, outline) = (Rect::spanning(start, corner), (!self.solid).then_some(self.brush));
        let shape = match stroke.tool {
            Tool::Line => {
                shapes::line(start, if constrained { shapes::straightened(start, at) } else { at }, self.brush)
            }
            Tool::Rectangle => shapes::rectangle(area, outline),
            Tool::Ellipse => shapes::ellipse(area, outline),
            Tool::Pencil => return self.image.paint(&shapes::line(last, at, self.brush), ink),
            Tool::Eraser => return self.image.paint(&shapes::line(last, at, self.brush), CLEAR),
            Tool::Picker => return self.inks[stroke.button as usize] = self.image.ink_at(at),
            Tool::Origin => return self.image.origin = at,
            Tool::Select if stroke.drags_selection => return self.shift(at - last),
            Tool::Select => return self.mark(area),
            Tool::Fill | Tool::Replace | Tool::Background | Tool::Scroll => return,
        };
        self.image = stroke.before.clone();
        self.image.paint(&shape, ink);
    }

    /// Ends the stroke, and gives its tool if it changed the image.
    pub fn release(&mut self) -> Option<Tool> {
        self.stroke.take().filter(|stroke| stroke.before != self.image).map(|stroke| stroke.tool)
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
        let area = area.intersection(self.image.bounds());
        self.selection = (!area.is_empty()).then_some(Selection::Marked(area));
    }

    /// The selection, or else the whole picture.
    pub fn copy(&self) -> Clip {
        match &self.selection {
            Some(Selection::Floating { clip, .. }) => clip.clone(),
            Some(Selection::Marked(area)) => self.image.copy(*area),
            None => self.image.copy(self.image.bounds()),
        }
    }

    pub fn paste(&mut self, mut clip: Clip) {
        if !self.image.bounds().encloses(clip.area()) {
            clip.at = self.image.bounds().centred(clip.area().width, clip.area().height).origin();
        }
        (self.tool, self.selection) = (Tool::Select, Some(Selection::Floating { clip, under: self.image.clone() }));
        self.change_selection(|_| {});
    }

    pub fn delete(&mut self) {
        self.lift(false);
        if let Some(Selection::Floating { under, .. }) = self.selection.take() {
            self.image = under;
        }
    }

    pub fn shift(&mut self, by: Point) {
        self.change_selection(|clip| clip.at = clip.at + by);
    }

    /// Flips the selection, or else the whole picture.
    pub fn flip(&mut self, flip: Flip) {
        match self.selection {
            Some(_) => self.change_selection(|clip| clip.inks = flip.of(clip.inks.clone())),
            None => self.image.flip(flip),
        }
    }

    fn lift(&mut self, leaves_a_copy: bool) {
        let mut under = match &self.selection {
            Some(Selection::Marked(_)) => self.image.clone(),
            Some(Selection::Floating { .. }) if leaves_a_copy => self.image.clone(),
            _ => return,
        };
        let clip = self.copy();
        if !leaves_a_copy {
            under.paint(&[clip.area()], CLEAR);
        }
        self.selection = Some(Selection::Floating { clip, under });
    }

    fn change_selection(&mut self, change: impl FnOnce(&mut Clip)) {
        self.lift(false);
        if let Some(Selection::Floating { clip, under }) = &mut self.selection {
            change(clip);
            self.image = under.clone();
            self.image.stamp(clip);
        }
    }
}
