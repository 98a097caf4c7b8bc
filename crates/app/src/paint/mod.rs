//! The picture editor.
//!
//! Each finished stroke goes straight into the character, so Save, Test and Exit need nothing from this screen. The
//! strokes of one visit are one undo step there; here they are undone one by one.

mod analysis;
mod camera;
mod drawing;
mod image;
mod input;
mod panels;
mod pictures;
mod reduction;
mod resize;
mod shapes;
mod slot;
mod tools;
mod view;

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use vscc_core::history::{Gesture, History};
use vscc_core::limits::LimitReached;
use vscc_core::recolour::body_colours;
use vscc_core::{Character, PALETTE_OPTIONS, PictureId};
use vscc_media::{Bitmap, Key, Rgb};
use vscc_widgets::{Chord, Event, Host, Point, Pointer, Rect, Screen, Size, Ui};

use crate::context::{Command, Context};
use crate::draft::Spot;
use crate::files::Files;
use analysis::Analysis;
use camera::Camera;
use drawing::{Drawing, PaintButton, Selection, Tool};
use image::{Clip, Flip, Image, Ink};
use panels::{Layout, Tab};

pub const COMMAND: Command = Command {
    caption: "Edit",
    keys: &[Chord::ctrl(vscc_widgets::Key::Char('e'))],
    help: "Paint on this frame's picture, or on a new one if it has none.",
    run: open,
};

fn open(cx: &mut Context) {
    let shown = cx.draft.current_frame().and_then(|frame| frame.picture);
    if let Some(id) = shown.filter(|&id| cx.character().pictures.get(id).is_some()) {
        return open_picture(cx, id);
    }
    let (mut edited, mut spot) = (cx.character().clone(), cx.draft.spot());
    match pictures::add_to_move(&mut edited, &cx.files, &mut spot, &slot::blank(None), true) {
        Ok(id) => {
            cx.draft.commit("New picture", Some(cx.gesture()), edited, spot);
            open_picture(cx, id);
        }
        Err(limit) => cx.alert("New picture", limit),
    }
}

/// Opens the editor on any picture of the character.
pub fn open_picture(cx: &mut Context, id: PictureId) {
    if let Some(image) = pictures::read(cx, id) {
        let painter = Painter::new(cx, id, image);
        cx.open(painter);
    }
}

/// Where an edit was made, so that undo can go back there.
type Place = (PictureId, Spot);

struct Painter {
    id: PictureId,
    drawing: Drawing,
    /// The pixels as the character has them.
    stored: Arc<Bitmap>,
    history: History<Place>,
    /// Makes all the edits of this screen one undo step of the fighter.
    visit: Gesture,
    /// The draft's revision when its picture last matched the one being painted.
    revision: u64,
    /// The picture that this screen was opened on, if it was blank then.
    began_blank: Option<PictureId>,
    clipboard: Option<Clip>,
    /// The colour that the Replace tool was pressed on.
    replaced: Ink,
    replaces_everywhere: bool,

    camera: Camera,
    /// The screen and the camera when the figure was last fitted.
    fitted: Option<(Size, Camera)>,
    /// The pixel that the real-size views are centred on, where the figure is too large for them.
    centre_of_work: Point,
    shows_grid: bool,
    shows_onion: bool,
    shows_options: bool,
    tab: Tab,
    swatches: Vec<Rgb>,
    analysis: Analysis,
    is_analysing: bool,
    recoloured: RefCell<HashMap<Rgb, [Rgb; PALETTE_OPTIONS]>>,
}

#[derive(Clone)]
enum Action {
    Pointer(Pointer),
    Tool(Tool),
    Brush(i32),
    Solid(bool),
    Everywhere(bool),
    Ink(PaintButton, Ink),
    SwapInks,

    Zoom(i32),
    Pan(Point),
    LookAt(Point),
    Frame,
    Grid,
    Onion,
    Options,
    Tab(Tab),

    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Nudge(Point),
    Flip(Flip),
    AskSize,
    Reframe(Rect),
    Crop,
    Key(Key),
    GuessKey,
    Origin(Point),
    Body(bool),

    Step(isize),
    Go(PictureId),
    NewBlank,
    NewCopy,
    OpenOutside,
    Run(&'static Command),
    Analysed(Box<Analysis>),
    Escape,
    Close,
}

impl Painter {
    fn new(cx: &Context, id: PictureId, image: Image) -> Self {
        let swatches = body_colours(cx.character());
        let mut painter = Self {
            id,
            stored: Arc::new(image.bitmap.clone()),
            camera: Camera::framing(image.bounds(), image.bounds()),
            fitted: None,
            drawing: Drawing::new(image, swatches.get(1).copied().unwrap_or(Rgb(255, 255, 255))),
            history: History::new(cx.character().clone()),
            visit: cx.gesture(),
            revision: cx.draft.revision(),
            began_blank: cx.character().pictures.get(id).is_some_and(|it| it.figure().is_none()).then_some(id),
            clipboard: None,
            replaced: vscc_media::CLEAR,
            replaces_everywhere: false,
            centre_of_work: Point::default(),
            shows_grid: true,
            shows_onion: false,
            shows_options: true,
            tab: Tab::Colours,
            swatches,
            analysis: Analysis::default(),
            is_analysing: false,
            recoloured: RefCell::default(),
        };
        painter.analyse_now(cx);
        painter.frame_figure(cx);
        painter
    }

    fn layout(&self, cx: &Context) -> Layout {
        Layout::new(cx, self.shows_options)
    }

    fn frame_figure(&mut self, cx: &Context) {
        self.camera = Camera::framing(self.analysis.figure, self.layout(cx).view);
        self.fitted = Some((cx.room(), self.camera));
        self.centre_of_work = self.analysis.figure.centre();
    }

    /// Switches to a picture of the character, keeping the point between the feet where it is on the screen.
    fn switch_to(&mut self, id: PictureId, image: Image) {
        let moved = image.origin - self.drawing.image.origin;
        if id != self.id || image.bounds() != self.drawing.image.bounds() {
            self.camera.pan(self.camera.enlarged(moved));
            self.centre_of_work = self.centre_of_work + moved;
        }
        (self.id, self.stored) = (id, Arc::new(image.bitmap.clone()));
        self.drawing.load(image);
    }

    /// Makes an edit of the character one of this screen's undo steps. It gives the picture to show next.
    fn edit(
        &mut self,
        label: &str,
        cx: &mut Context,
        edit: impl FnOnce(&mut Character, &Files, &mut Spot) -> Result<PictureId, LimitReached>,
    ) -> Option<PictureId> {
        let (mut edited, mut spot) = (cx.character().clone(), cx.draft.spot());
        let id = edit(&mut edited, &cx.files, &mut spot).map_err(|error| cx.alert(label.to_owned(), error)).ok()?;
        self.history.commit(label, Some(cx.gesture()), edited.clone(), (self.id, cx.draft.spot()), (id, spot));
        cx.draft.commit("Edit picture", Some(self.visit), edited, spot);
        Some(id)
    }

    /// Puts the image into the character.
    fn commit(&mut self, label: &str, cx: &mut Context) {
        self.commit_with(label, cx, |_, _| Ok(None));
    }

    /// `more` may change the rest of the character, and say what it did.
    fn commit_with(
        &mut self,
        label: &str,
        cx: &mut Context,
        more: impl FnOnce(&mut Character, &Files) -> Result<Option<String>, LimitReached>,
    ) {
        let (id, image, mut news) = (self.id, &self.drawing.image, None);
        let repainted = (image.bitmap != *self.stored).then(|| Arc::new(image.bitmap.clone()));
        let (key, origin) = (image.key, image.origin);
        let kept = self.edit(label, cx, |character, files, _| {
            news = more(character, files)?;
            if let Some(bitmap) = repainted.clone() {
                news = slot::store(character, files, id, bitmap)?.or(news.take());
            }
            slot::set_key_and_origin(character, id, key, origin);
            Ok(id)
        });
        if kept.is_none() {
            return self.go(id, cx);
        }
        if let Some(bitmap) = repainted {
            self.stored = bitmap;
        }
        self.analyse_later(cx);
        news.into_iter().for_each(|news| cx.say(news));
    }

    /// Undoes or redoes one step of this visit.
    fn undo_or_redo(&mut self, is_back: bool, cx: &mut Context) {
        if self.drawing.stroking().is_some() {
            return;
        }
        let step = if is_back { self.history.undo() } else { self.history.redo() };
        let Some((label, (id, spot))) = step else {
            return cx.say("There is no more of this visit to take back or redo.");
        };
        cx.say(format!("{}: {label}", if is_back { "Undone" } else { "Redone" }));
        cx.draft.commit("Edit picture", Some(self.visit), self.history.current().clone(), spot);
        self.go(id, cx);
    }

    fn edit_selection(&mut self, label: &str, cx: &mut Context, edit: impl FnOnce(&mut Drawing)) {
        edit(&mut self.drawing);
        self.commit(label, cx);
    }

    fn reframe(&mut self, area: Rect, cx: &mut Context) {
        self.edit_slot("Canvas size", cx, |image| image.reframe(area));
        self.analyse_now(cx);
        self.frame_figure(cx);
    }
}

impl Screen<Context> for Painter {
    type Action = Action;
    const COVERS: bool = true;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        self.describe_panels(ui, cx);
    }

    fn idle_help(&self, _: &Context) -> Option<String> {
        Some("Either button paints. The wheel zooms. Esc leaves.".into())
    }

    /// A Refresh may have brought in a change made in another program.
    fn catch_up(&mut self, cx: &Context) {
        if self.revision != cx.draft.revision() {
            if self.history.current() != cx.character() {
                self.history = History::new(cx.character().clone());
            }
            if let Some(Ok(image)) = cx.character().pictures.get(self.id).map(slot::image_of)
                && image != self.drawing.image
            {
                self.switch_to(self.id, image);
            }
            self.analyse_now(cx);
        }
        if self.fitted.is_some_and(|(room, camera)| room != cx.room() && camera == self.camera) {
            self.frame_figure(cx);
        }
        self.camera.keep_on(self.drawing.image.bounds());
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Pointer(pointer) => self.pointer(pointer, cx),
            Action::Tool(tool) => self.drawing.tool = tool,
            Action::Brush(size) => self.drawing.brush = size.clamp(1, Drawing::LARGEST_BRUSH),
            Action::Solid(on) => self.drawing.solid = on,
            Action::Everywhere(on) => self.replaces_everywhere = on,
            Action::Ink(button, ink) => self.drawing.inks[button as usize] = ink,
            Action::SwapInks => self.drawing.inks.reverse(),

            Action::Zoom(steps) => self.camera.zoom_by(steps, Point::default()),
            Action::Pan(by) => self.camera.pan(by),
            Action::LookAt(pixel) => self.camera.look_at(pixel),
            Action::Frame => self.frame_figure(cx),
            Action::Grid => self.shows_grid ^= true,
            Action::Onion => self.shows_onion ^= true,
            Action::Options => self.shows_options ^= true,
            Action::Tab(tab) => self.tab = tab,

            Action::Undo => self.undo_or_redo(true, cx),
            Action::Redo => self.undo_or_redo(false, cx),
            Action::Copy => self.clipboard = Some(self.drawing.copy()),
            Action::Cut => {
                self.clipboard = Some(self.drawing.copy());
                self.edit_selection("Cut", cx, Drawing::delete);
            }
            Action::Paste => match self.clipboard.clone() {
                Some(clip) => self.edit_selection("Paste", cx, |drawing| drawing.paste(clip)),
                None => cx.say("Nothing has been copied yet."),
            },
            Action::Delete => self.edit_selection("Delete", cx, Drawing::delete),
            Action::SelectAll => {
                self.drawing.tool = Tool::Select;
                self.drawing.mark(self.drawing.image.bounds());
            }
            Action::Nudge(by) => self.edit_selection("Move", cx, |drawing| drawing.shift(by)),
            Action::Flip(flip) => self.edit_selection("Flip", cx, |drawing| drawing.flip(flip)),
            Action::AskSize => cx.open(resize::Resize::new(self.drawing.image.bounds())),
            Action::Reframe(area) => self.reframe(area, cx),
            Action::Crop => {
                self.analyse_now(cx);
                self.reframe(self.drawing.selection.as_ref().map_or(self.analysis.figure, Selection::area), cx);
            }
            Action::Key(key) => self.edit_slot("Background", cx, |image| image.key = key),
            Action::GuessKey => self.edit_slot("Background", cx, |image| image.key = image.bitmap.guess_key()),
            Action::Origin(origin) => self.edit_slot("Origin", cx, |image| image.origin = origin),
            Action::Body(is_body) => self.set_body(is_body, cx),

            Action::Step(by) => self.step(by, cx),
            Action::Go(id) => self.go(id, cx),
            Action::NewBlank => self.add_picture(slot::blank(Some(&self.drawing.image)), cx),
            Action::NewCopy => self.add_picture(self.drawing.image.clone(), cx),
            Action::OpenOutside => self.open_outside(cx),
            Action::Run(command) => (command.run)(cx),
            Action::Analysed(analysis) => self.on_analysed(*analysis, cx),
            Action::Escape if self.drawing.cancel() => {}
            Action::Escape | Action::Close => self.leave(cx),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        if let Event::KeyDown { chord, .. } = event
            && let Some(action) = self.action_for(chord, cx)
        {
            self.act(action, cx);
        }
    }
}
