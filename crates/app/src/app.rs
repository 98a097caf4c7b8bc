//! The stack of screens. It takes events and paints a canvas, and knows nothing of windows or clocks.

use vscc_widgets::testing::ControlInfo;
use vscc_widgets::{Canvas, Event, Font, FontError, Gesture};

use crate::context::{Context, Request};
use crate::files;
use crate::help_line::HelpLine;
use crate::screen::{Layer, Mounted, Screen};
use crate::speaker::Sound;

/// How often background work is looked at.
const JOB_POLL_MS: u32 = 16;
/// A screen that wants waking sooner than this is animating.
const ANIMATION_MS: u32 = 50;

/// The embedded ASCII.VS.
pub fn font() -> Result<Font, FontError> {
    Font::from_bytes(include_bytes!("../../../fonts/ASCII.VS"))
}

pub struct App {
    cx: Context,
    layers: Vec<Box<dyn Layer>>,
    help_line: HelpLine,
    canvas: Canvas,
    /// The last key changed the screen, so the text that it types is for no one.
    text_is_spent: bool,
}

impl App {
    pub fn new(cx: Context, first: impl Screen) -> Self {
        let canvas = Canvas::new(&cx.font, cx.mode.size());
        let mut app = Self {
            cx,
            layers: vec![Box::new(Mounted::new(first))],
            help_line: HelpLine::default(),
            canvas,
            text_is_spent: false,
        };
        app.settle();
        app
    }

    pub fn context(&self) -> &Context {
        &self.cx
    }

    /// Does something as a screen's action would.
    pub fn run(&mut self, action: impl FnOnce(&mut Context)) {
        self.cx.gesture = Gesture::fresh();
        action(&mut self.cx);
        self.settle();
    }

    pub fn event(&mut self, event: Event) {
        match event {
            Event::Text(_) if std::mem::take(&mut self.text_is_spent) => return,
            Event::Time(millis) => self.pass_time(millis),
            Event::KeyDown { chord, .. } if chord.key.is_modifier() => {}
            Event::KeyDown { .. } | Event::PointerDown { .. } => {
                self.cx.message = None;
                self.cx.repaint();
            }
            _ => {}
        }
        if let Some(top) = self.layers.last_mut() {
            top.event(event, &mut self.cx);
        }
        self.text_is_spent = matches!(event, Event::KeyDown { .. }) && !self.cx.requests.is_empty();
        self.settle();
    }

    /// Milliseconds until `Event::Time` next matters.
    pub fn wake_in(&self) -> Option<u32> {
        let top = self.layers.last().and_then(|top| top.wake_in(&self.cx));
        let jobs = (!self.cx.jobs.is_empty()).then_some(JOB_POLL_MS);
        [top, jobs, self.cx.files.wake_in(self.cx.draft.revision()), self.help_line.wake_in()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Paints if anything has changed, and says whether it did.
    pub fn paint(&mut self) -> bool {
        if !std::mem::take(&mut self.cx.needs_repaint) {
            return false;
        }
        if self.canvas.size() != self.cx.mode.size() {
            self.canvas = Canvas::new(&self.cx.font, self.cx.mode.size());
        }
        let Self { cx, layers, help_line, canvas, .. } = self;
        let first_visible = layers.iter().rposition(|layer| layer.covers()).unwrap_or(0);
        let has_help_line = layers.last().is_some_and(|top| top.has_help_line());
        canvas.repaint(|canvas| {
            let mut help = None;
            for layer in layers.iter_mut().skip(first_visible) {
                help = layer.paint(canvas, cx);
            }
            if has_help_line {
                help_line.paint(canvas, cx.message.as_deref(), help.as_deref());
            }
        });
        true
    }

    /// As last painted.
    pub fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    pub fn title(&self) -> String {
        format!("VSCC - {}{}", self.cx.character().name, if self.cx.draft.is_modified() { "*" } else { "" })
    }

    pub fn is_finished(&self) -> bool {
        self.layers.is_empty()
    }

    /// The window's close button.
    pub fn close_requested(&mut self) {
        let a_screen_has_unsaved_work = self.layers.iter().any(|layer| layer.has_unsaved_work());
        self.run(|cx| files::close_requested(cx, a_screen_has_unsaved_work));
    }

    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.cx.sounds)
    }

    /// Waits for all background work, and for any that it starts.
    pub fn finish_jobs(&mut self) {
        while !self.cx.jobs.is_empty() {
            let job = self.cx.jobs.remove(0);
            self.run(|cx| job.finish(cx));
        }
    }

    /// Those of the top screen.
    pub fn controls(&mut self) -> Vec<ControlInfo> {
        self.layers.last_mut().map(|top| top.controls(&self.cx)).unwrap_or_default()
    }

    /// Clipped captions and overlapping controls on the top screen.
    pub fn layout_faults(&mut self) -> Vec<String> {
        self.layers.last_mut().map(|top| top.faults(&self.cx)).unwrap_or_default()
    }

    /// As last painted.
    pub fn help_line(&self) -> &str {
        self.help_line.text()
    }

    fn pass_time(&mut self, millis: u32) {
        let Self { cx, layers, .. } = self;
        let is_calm = layers.last_mut().is_some_and(|top| {
            let is_busy = top.wake_in(cx).is_some_and(|millis| millis < ANIMATION_MS) || !cx.jobs.is_empty();
            top.watches_files() && !is_busy && !top.tree().is_dragging() && !top.tree().has_popup()
        });
        files::pass_time(cx, millis, is_calm);
        if self.help_line.pass_time(millis) || !self.cx.jobs.is_empty() {
            self.cx.repaint();
        }
        while let Some(done) = self.cx.jobs.iter().position(|job| job.is_done()) {
            let job = self.cx.jobs.remove(done);
            self.run(|cx| job.finish(cx));
        }
    }

    fn settle(&mut self) {
        while !self.cx.requests.is_empty() {
            self.cx.repaint();
            for request in std::mem::take(&mut self.cx.requests) {
                self.carry_out(request);
            }
        }
    }

    fn carry_out(&mut self, request: Request) {
        match request {
            Request::Open(layer) => {
                if let Some(covered) = self.layers.last_mut() {
                    covered.tree().release_pointer();
                }
                self.layers.push(layer);
            }
            Request::Close => drop(self.layers.pop()),
            Request::CloseAll => self.layers.truncate(1),
            Request::CloseThe(kind) => {
                self.layers.iter().rposition(|layer| layer.kind() == kind).map(|index| self.layers.remove(index));
            }
            Request::Quit => self.layers.clear(),
            Request::Focus(name) => {
                if let Some(top) = self.layers.last_mut() {
                    top.tree().focus(name);
                }
            }
            Request::Send(action) => {
                self.layers.iter_mut().rev().try_fold(action, |action, layer| layer.deliver(action, &mut self.cx));
            }
        }
    }
}
