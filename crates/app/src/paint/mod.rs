//! The picture editor.
//!
//! Each finished stroke goes straight into the character, so Save, Test and Exit need nothing from this screen. The
//! strokes of one visit are one undo step there; here they are undone one by one.

mod camera;
mod easel;
mod input;
mod panels;
mod pictures;
mod reduction;
mod resize;
mod shapes;
mod sheet;
mod slot;
mod survey;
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
use vscc_widgets::{Chord, Event, Host, Point, Pointer, Rect, Screen, Ui};

use crate::context::{Command, Context};
use crate::draft::Spot;
use crate::files::Files;
use camera::Camera;
use easel::{Easel, Hand, Selection, Tool};
use panels::{Layout, Tab};
use sheet::{Cutting, Flip, Ink, Sheet};
use survey::Survey;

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
    if let Some(sheet) = pictures::read(cx, id) {
        let painter = Painter::new(cx, id, sheet);
        cx.open(painter);
    }
}

/// Where an edit was made, so that undo can go back there.
type Place = (PictureId, Spot);

struct Painter {
    id: PictureId,
    easel: Easel,
    /// The pixels as the character has them.
    stored: Arc<Bitmap>,
    history: History<Place>,
    visit: Gesture,
    /// Of the draft, when it last agreed with the easel.
    revision: u64,
    /// The picture that the visit began on, if that had nothing on it.
    began_blank: Option<PictureId>,
    clipboard: Option<Cutting>,
    /// The colour that the Replace tool was pressed on.
    replaced: Ink,
    replaces_everywhere: bool,

    camera: Camera,
    /// The pixel that the real-size views are centred on, where the figure is too large for them.
    attention: Point,
    shows_grid: bool,
    shows_onion: bool,
    shows_options: bool,
    tab: Tab,
    swatches: Vec<Rgb>,
    survey: Survey,
    is_surveying: bool,
    recoloured: RefCell<HashMap<Rgb, [Rgb; PALETTE_OPTIONS]>>,
}

#[derive(Clone)]
enum Action {
    Pointer(Pointer),
    Tool(Tool),
    Brush(i32),
    Solid(bool),
    Everywhere(bool),
    Ink(Hand, Ink),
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
    Surveyed(Box<Survey>),
    Escape,
    Close,
}

impl Painter {
    fn new(cx: &Context, id: PictureId, sheet: Sheet) -> Self {
        let swatches = body_colours(cx.character());
        let mut painter = Self {
            id,
            stored: Arc::new(sheet.bitmap.clone()),
            camera: Camera::framing(sheet.bounds(), sheet.bounds()),
            easel: Easel::new(sheet, swatches.get(1).copied().unwrap_or(Rgb(255, 255, 255))),
            history: History::new(cx.character().clone()),
            visit: cx.gesture(),
            revision: cx.draft.revision(),
            began_blank: cx.character().pictures.get(id).is_some_and(|it| it.figure().is_none()).then_some(id),
            clipboard: None,
            replaced: vscc_media::CLEAR,
            replaces_everywhere: false,
            attention: Point::default(),
            shows_grid: true,
            shows_onion: false,
            shows_options: true,
            tab: Tab::Colours,
            swatches,
            survey: Survey::default(),
            is_surveying: false,
            recoloured: RefCell::default(),
        };
        painter.survey_now(cx);
        painter.frame_figure(cx);
        painter
    }

    fn layout(&self, cx: &Context) -> Layout {
        Layout::new(cx.mode, self.shows_options)
    }

    fn frame_figure(&mut self, cx: &Context) {
        self.camera = Camera::framing(self.survey.figure, self.layout(cx).view);
        self.attention = self.survey.figure.centre();
    }

    /// Puts a picture of the character on the easel, keeping the point between the feet where it is on the screen.
    fn take_up(&mut self, id: PictureId, sheet: Sheet) {
        let moved = sheet.origin - self.easel.sheet.origin;
        if id != self.id || sheet.bounds() != self.easel.sheet.bounds() {
            self.camera.pan(vscc_widgets::point(moved.x * self.camera.zoom, moved.y * self.camera.zoom));
            self.attention = self.attention + moved;
        }
        (self.id, self.stored) = (id, Arc::new(sheet.bitmap.clone()));
        self.easel.load(sheet);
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

    /// Puts the sheet into the character.
    fn keep(&mut self, label: &str, cx: &mut Context) {
        self.keep_with(label, cx, |_, _| Ok(None));
    }

    /// `more` may change the rest of the character, and say what it did.
    fn keep_with(
        &mut self,
        label: &str,
        cx: &mut Context,
        more: impl FnOnce(&mut Character, &Files) -> Result<Option<String>, LimitReached>,
    ) {
        let (id, sheet, mut news) = (self.id, &self.easel.sheet, None);
        let repainted = (sheet.bitmap != *self.stored).then(|| Arc::new(sheet.bitmap.clone()));
        let (key, origin) = (sheet.key, sheet.origin);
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
        self.survey_soon(cx);
        news.into_iter().for_each(|news| cx.say(news));
    }

    /// Undoes or redoes one step of this visit.
    fn travel(&mut self, is_back: bool, cx: &mut Context) {
        if self.easel.stroking().is_some() {
            return;
        }
        let step = if is_back { self.history.undo() } else { self.history.redo() };
        let Some((label, (id, spot))) = step else {
            return cx.say("There is no more of this visit to take back or redo.");
        };
        cx.say(format!("{}: {label}", if is_back { "Undone" } else { "Redone" }));
        cx.draft.commit("Edit picture", Some(self.visit), self.history.character().clone(), spot);
        self.go(id, cx);
    }

    fn edit_selection(&mut self, label: &str, cx: &mut Context, edit: impl FnOnce(&mut Easel)) {
        edit(&mut self.easel);
        self.keep(label, cx);
    }

    fn reframe(&mut self, area: Rect, cx: &mut Context) {
        self.edit_slot("Canvas size", cx, |sheet| sheet.reframe(area));
        self.survey_now(cx);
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
            if self.history.character() != cx.character() {
                self.history = History::new(cx.character().clone());
            }
            if let Some(Ok(sheet)) = cx.character().pictures.get(self.id).map(slot::sheet_of)
                && sheet != self.easel.sheet
            {
                self.take_up(self.id, sheet);
            }
            self.survey_now(cx);
        }
        self.camera.keep_on(self.easel.sheet.bounds());
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Pointer(pointer) => self.pointer(pointer, cx),
            Action::Tool(tool) => self.easel.tool = tool,
            Action::Brush(size) => self.easel.brush = size.clamp(1, Easel::LARGEST_BRUSH),
            Action::Solid(on) => self.easel.solid = on,
            Action::Everywhere(on) => self.replaces_everywhere = on,
            Action::Ink(hand, ink) => self.easel.inks[hand as usize] = ink,
            Action::SwapInks => self.easel.inks.reverse(),

            Action::Zoom(steps) => self.camera.zoom_by(steps, Point::default()),
            Action::Pan(by) => self.camera.pan(by),
            Action::LookAt(pixel) => self.camera.look_at(pixel),
            Action::Frame => self.frame_figure(cx),
            Action::Grid => self.shows_grid ^= true,
            Action::Onion => self.shows_onion ^= true,
            Action::Options => self.shows_options ^= true,
            Action::Tab(tab) => self.tab = tab,

            Action::Undo => self.travel(true, cx),
            Action::Redo => self.travel(false, cx),
            Action::Copy => self.clipboard = Some(self.easel.copy()),
            Action::Cut => {
                self.clipboard = Some(self.easel.copy());
                self.edit_selection("Cut", cx, Easel::delete);
            }
            Action::Paste => match self.clipboard.clone() {
                Some(cutting) => self.edit_selection("Paste", cx, |easel| easel.paste(cutting)),
                None => cx.say("Nothing has been copied yet."),
            },
            Action::Delete => self.edit_selection("Delete", cx, Easel::delete),
            Action::SelectAll => {
                self.easel.tool = Tool::Select;
                self.easel.mark(self.easel.sheet.bounds());
            }
            Action::Nudge(by) => self.edit_selection("Move", cx, |easel| easel.shift(by)),
            Action::Flip(flip) => self.edit_selection("Flip", cx, |easel| easel.flip(flip)),
            Action::AskSize => cx.open(resize::Resize::new(self.easel.sheet.bounds())),
            Action::Reframe(area) => self.reframe(area, cx),
            Action::Crop => {
                self.survey_now(cx);
                self.reframe(self.easel.selection.as_ref().map_or(self.survey.figure, Selection::area), cx);
            }
            Action::Key(key) => self.edit_slot("Background", cx, |sheet| sheet.key = key),
            Action::GuessKey => self.edit_slot("Background", cx, |sheet| sheet.key = sheet.bitmap.guess_key()),
            Action::Origin(origin) => self.edit_slot("Origin", cx, |sheet| sheet.origin = origin),
            Action::Body(is_body) => self.set_body(is_body, cx),

            Action::Step(by) => self.step(by, cx),
            Action::Go(id) => self.go(id, cx),
            Action::NewBlank => self.add_picture(slot::blank(Some(&self.easel.sheet)), cx),
            Action::NewCopy => self.add_picture(self.easel.sheet.clone(), cx),
            Action::OpenOutside => self.open_outside(cx),
            Action::Run(command) => (command.run)(cx),
            Action::Surveyed(survey) => self.surveyed(*survey, cx),
            Action::Escape if self.easel.cancel() => {}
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
