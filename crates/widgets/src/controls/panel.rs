//! A raised surface for other controls to lie on.

use super::kit::*;

pub struct Panel<'a> {
    common: Common<'a>,
    title: Text<'a>,
    outline: Option<Colour>,
}

impl<'a> Panel<'a> {
    common_options!();

    /// From the top of the panel to the bottom of its title bar.
    pub const TITLE_HEIGHT: i32 = 12;

    /// With an empty title there is no title bar.
    pub fn new(title: impl Into<Text<'a>>) -> Self {
        let title = title.into();
        Self {
            common: Common { backdrop: true, ..Common::new(title.clone(), Focusability::Passive) },
            title,
            outline: None,
        }
    }

    pub fn outlined(self, colour: Colour) -> Self {
        Self { outline: Some(colour), ..self }
    }

    /// The room under the title bar of a panel placed at `area`.
    pub fn inside(area: Rect) -> Rect {
        Rect::from_edges(area.x + 1, area.y + Self::TITLE_HEIGHT, area.right() - 1, area.bottom() - 1)
    }
}

impl<A> Widget<A> for Panel<'_> {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        let mut area = context.area;
        if let Some(outline) = self.outline {
            canvas.frame(area, outline);
            area = area.inset(1);
        }
        canvas.bevel(area, Colour::FACE);
        if !self.title.is_empty() {
            let bar = area.inset(1).cut_top(Self::TITLE_HEIGHT - 1);
            canvas.fill(bar, Colour::TITLE);
            canvas.text_in(&self.title, bar.inset_by(PADDING, 0), TextStyle::bold(Colour::WHITE).elided());
        }
    }

    fn value(&self, _: &mut Context) -> String {
        self.title.to_string()
    }
}

/// The shadow that a dialog casts on what it covers.
pub struct Shade {
    common: Common<'static>,
    dialog: Rect,
}

impl Shade {
    pub fn new(dialog: Rect) -> Self {
        Self { common: Common::new("", Focusability::Passive), dialog }
    }
}

impl<A> Widget<A> for Shade {
    fn common(&self) -> &Common<'_> {
        &self.common
    }

    fn paint(&self, canvas: &mut Canvas, context: &mut Context) {
        canvas.darken(context.area);
        canvas.darken(self.dialog.offset(4, 4));
    }

    fn value(&self, _: &mut Context) -> String {
        String::new()
    }
}
