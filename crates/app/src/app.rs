//! The program that runs in the window: the screens, their context, and the work that goes on behind them.

use std::path::PathBuf;

use vscc_desktop::window::{Program, WindowOptions, WindowState};
use vscc_view::Sound;
use vscc_widgets::testing::ControlInfo;
use vscc_widgets::{Canvas, Event, Font, FontError, Host, KeyCaps, Point, Screen, ScreenStack, Size};

use crate::browser::{self, Browser};
use crate::context::Context;
use crate::editor::{Editor, Step};
use crate::game_editor::{self, GameEditor};
use crate::stage_editor::{self, StageEditor};
use crate::{housekeeping, icon, saving};

/// How often background work is checked on.
const JOB_POLL_MS: u32 = 16;

/// The embedded ASCII.VS.
pub fn font() -> Result<Font, FontError> {
    Font::from_bytes(include_bytes!("../../../fonts/ASCII.VS"))
}

pub struct App {
    cx: Context,
    screens: ScreenStack<Context>,
    /// Of the window, if that is not named after what is being edited.
    title: Option<String>,
    /// Where the mouse was last, which is where files are dropped.
    pointer: Option<Point>,
}

impl App {
    pub fn new(mut cx: Context, first: impl Screen<Context>) -> Self {
        Self { screens: ScreenStack::new(first, &mut cx), cx, title: None, pointer: None }
    }

    pub fn titled(self, title: String) -> Self {
        Self { title: Some(title), ..self }
    }

    pub fn context(&self) -> &Context {
        &self.cx
    }

    /// Does something as a screen's action would.
    pub fn run(&mut self, action: impl FnOnce(&mut Context)) {
        self.screens.run(&mut self.cx, action);
    }

    /// Waits for all background work, and for any that it starts.
    pub fn finish_jobs(&mut self) {
        while !self.cx.jobs.is_empty() {
            self.run(|cx| cx.finish_job(0));
        }
    }

    pub fn controls(&mut self) -> Vec<ControlInfo> {
        self.screens.controls(&self.cx)
    }

    pub fn layout_faults(&mut self) -> Vec<String> {
        self.screens.layout_faults(&self.cx)
    }

    pub fn help_line(&self) -> &str {
        self.screens.help_line()
    }

    /// Any other screen may hold work that belongs to the open fighter.
    fn take_drop(&mut self, paths: Vec<PathBuf>) {
        if self.screens.top_is::<Editor>() {
            let step = Step::Drop(self.pointer, paths);
            self.run(|cx| cx.send::<Editor>(step));
        } else if self.screens.top_is::<StageEditor>() {
            self.run(|cx| stage_editor::take_drop(cx, paths));
        } else if self.screens.top_is::<GameEditor>() {
            self.run(|cx| game_editor::take_drop(cx, paths));
        } else if self.screens.top_is::<Browser>() {
            self.run(|cx| cx.send::<Browser>(browser::Action::Drop(paths)));
        } else {
            self.cx.say("Files can be dropped on the editor's main screen, or on the file browser.");
        }
    }

    fn pass_time(&mut self, millis: u32) {
        let is_at_rest = self.cx.jobs.is_empty() && self.screens.is_at_rest(&self.cx);
        self.cx.let_window_settle(millis);
        housekeeping::pass_time(&mut self.cx, millis, is_at_rest);
        if !self.cx.jobs.is_empty() {
            self.cx.repaint();
        }
        while let Some(done) = self.cx.jobs.iter().position(|job| job.thread.is_finished()) {
            self.run(|cx| cx.finish_job(done));
        }
    }
}

impl Program for App {
    fn event(&mut self, event: Event) {
        match event {
            Event::Time(millis) => self.pass_time(millis),
            Event::PointerMove { at, .. } => self.pointer = Some(at),
            _ => {}
        }
        self.screens.event(event, &mut self.cx);
        if let Event::FilesDropped(paths) = event {
            self.take_drop(paths.to_vec());
        }
    }

    fn set_key_caps(&mut self, caps: KeyCaps) {
        self.cx.key_caps = caps;
        self.cx.repaint();
    }

    fn wake_in(&self) -> Option<u32> {
        let jobs = (!self.cx.jobs.is_empty()).then_some(JOB_POLL_MS);
        let waits = [self.screens.wake_in(&self.cx), jobs, housekeeping::wake_in(&self.cx), self.cx.window.settles_in];
        waits.into_iter().flatten().min()
    }

    fn paint(&mut self) -> bool {
        self.screens.paint(&mut self.cx)
    }

    fn canvas(&self) -> &Canvas {
        self.screens.canvas()
    }

    fn window_options(&self) -> WindowOptions {
        self.cx.window_options()
    }

    fn set_window(&mut self, size: Size, state: WindowState) {
        self.cx.set_window(size, state);
    }

    fn title(&self) -> String {
        if let Some(title) = &self.title {
            return title.clone();
        }
        format!("VSCC - {}", self.cx.open_work(self.cx.editing()).0)
    }

    fn icon(&self, side: u16) -> Option<Vec<[u8; 4]>> {
        Some(icon::pixels(side))
    }

    fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.cx.sounds)
    }

    fn close_requested(&mut self) {
        let a_screen_has_unsaved_work = self.screens.has_unsaved_work();
        self.run(|cx| saving::close_requested(cx, a_screen_has_unsaved_work));
    }

    fn is_finished(&self) -> bool {
        self.screens.is_empty()
    }
}
