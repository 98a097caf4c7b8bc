//! The description of a screen: controls and their places, back to front.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::controls::Shade;
use crate::controls::widget::{Anchor, Common, Context, Focusability, Input, NamedArea, Popup, Text, Widget};
use crate::{Area, Canvas, Colour, Font, Label, Panel, Point, Rect, Size};

/// Between a dialog's frame and its contents.
const DIALOG_MARGIN: i32 = 4;

/// Follows a control from one description to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id(u64);

pub struct Control<'a, A> {
    pub id: Id,
    pub area: Rect,
    pub widget: Box<dyn Widget<A> + 'a>,
}

impl<A> Control<'_, A> {
    pub fn takes_keys(&self) -> bool {
        let common = self.widget.common();
        common.enabled && matches!(common.focusability, Focusability::Tab | Focusability::TabOrClick)
    }
}

/// Later controls lie on top, and come later in the Tab order.
pub struct Ui<'a, A> {
    font: Font,
    size: Size,
    origin: Point,
    ids: FxHashSet<Id>,
    pub(super) controls: Vec<Control<'a, A>>,
    /// The controls before this one lie under a dialog.
    pub(super) first_live: usize,
}

impl<'a, A: Clone + 'a> Ui<'a, A> {
    pub fn new(font: &Font, size: Size) -> Self {
        let (origin, ids) = Default::default();
        Self { font: font.clone(), size, origin, ids, controls: Vec::new(), first_live: 0 }
    }

    pub fn add(&mut self, mut area: Rect, widget: impl Widget<A> + 'a) {
        let common = widget.common();
        if let Some((caption, width)) = &common.caption {
            let label = Label::new(caption.to_string()).help(common.help.to_string()).enabled(common.enabled);
            self.add(area.cut_left(*width), label);
        }
        self.push(area.offset(self.origin.x, self.origin.y), Box::new(widget));
    }

    /// Plain text on a face.
    pub fn label(&mut self, area: Rect, text: impl Into<Text<'a>>) {
        self.add(area, Label::new(text));
    }

    /// Decoration, which takes no input and which other controls may lie on.
    pub fn paint(&mut self, area: Rect, paint: impl Fn(&mut Canvas, Rect) + 'a) {
        self.add(area, Area::new("", paint));
    }

    /// Describes controls whose places are measured from `origin`.
    pub fn within(&mut self, origin: Point, describe: impl FnOnce(&mut Self)) {
        let outer = self.origin;
        self.origin = outer + origin;
        describe(self);
        self.origin = outer;
    }

    /// Describes controls that have an action type of their own.
    pub fn map<B: Clone + 'a>(&mut self, wrap: impl Fn(B) -> A + 'a, describe: impl FnOnce(&mut Ui<'a, B>)) {
        let mut inner = Ui::new(&self.font, self.size);
        inner.origin = self.origin;
        describe(&mut inner);
        if inner.first_live > 0 {
            self.first_live = self.controls.len() + inner.first_live;
        }
        let wrap: Rc<dyn Fn(B) -> A + 'a> = Rc::new(wrap);
        for control in inner.controls {
            self.push(control.area, Box::new(Mapped { inner: control.widget, wrap: wrap.clone() }));
        }
    }

    /// Puts a titled frame in the middle of the screen, shrunk to fit if need be, and returns the room inside it.
    /// Everything described before is covered.
    pub fn dialog(&mut self, title: impl Into<Text<'a>>, width: i32, height: i32) -> Rect {
        let screen = self.screen();
        let frame = screen.centred(width, height).kept_inside(screen);
        self.push(screen, Box::new(Shade::new(frame)));
        self.first_live = self.controls.len();
        self.push(frame, Box::new(Panel::new(title).outlined(Colour::BLACK)));
        Panel::inside(frame.inset(1)).inset(DIALOG_MARGIN).offset(-self.origin.x, -self.origin.y)
    }

    fn push(&mut self, area: Rect, widget: Box<dyn Widget<A> + 'a>) {
        let common = widget.common();
        let mut id = Id(FxBuildHasher.hash_one((&common.name, common.focusability == Focusability::Passive)));
        while !self.ids.insert(id) {
            id.0 = id.0.wrapping_add(1);
        }
        self.controls.push(Control { id, area, widget });
    }
}

impl<'a, A> Ui<'a, A> {
    pub fn font(&self) -> &Font {
        &self.font
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn screen(&self) -> Rect {
        self.size.rect()
    }

    /// The controls that no dialog covers.
    pub(super) fn live(&self) -> &[Control<'a, A>] {
        &self.controls[self.first_live..]
    }

    pub(super) fn find(&self, id: Option<Id>) -> Option<&Control<'a, A>> {
        self.live().iter().find(|control| Some(control.id) == id)
    }

    /// The topmost control at a point. A label lets the mouse through unless it has help to give.
    pub(super) fn control_at(&self, at: Point) -> Option<&Control<'a, A>> {
        let under = || self.live().iter().rev().filter(|control| control.area.contains(at));
        under()
            .find(|control| control.widget.common().focusability != Focusability::Passive)
            .or_else(|| under().find(|control| !control.widget.common().help.is_empty()))
    }
}

struct Mapped<'a, B, A> {
    inner: Box<dyn Widget<B> + 'a>,
    wrap: Rc<dyn Fn(B) -> A + 'a>,
}

impl<B, A> Widget<A> for Mapped<'_, B, A> {
    fn common(&self) -> &Common<'_> {
        self.inner.common()
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        self.inner.paint(canvas, context);
    }

    fn input(&self, input: Input, context: &mut Context, report: &mut dyn FnMut(A)) -> bool {
        self.inner.input(input, context, &mut |action| report((self.wrap)(action)))
    }

    fn value(&self, context: &mut Context) -> String {
        self.inner.value(context)
    }

    fn parts(&self, context: &mut Context) -> Vec<NamedArea> {
        self.inner.parts(context)
    }

    fn detailed_help(&self, context: &mut Context) -> Option<String> {
        self.inner.detailed_help(context)
    }

    fn popup(&self, anchor: Anchor) -> Option<Popup<'_, A>> {
        let Popup { area, widget } = self.inner.popup(anchor)?;
        Some(Popup { area, widget: Box::new(Mapped { inner: widget, wrap: self.wrap.clone() }) })
    }
}
