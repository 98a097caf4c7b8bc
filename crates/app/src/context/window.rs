//! The window's size and scale, which give the screen its size and are remembered between runs.

use vscc_desktop::window::{WindowOptions, WindowState};
use vscc_widgets::{Fit, Host, Mode, Size};

use super::Context;
use crate::files::settings::{self, SettingsError, WindowSettings};

/// A new size is stored once it has lasted this long, and not at each step of a drag.
const SETTLING_MS: u32 = 400;

#[derive(Default)]
pub(crate) struct Window {
    /// As they are for this run, which the command line may have made differ from the stored ones.
    settings: WindowSettings,
    /// `None` until there is a window.
    size: Option<Size>,
    pub settles_in: Option<u32>,
}

impl Context {
    pub fn fit(&self) -> Fit {
        self.mode.fit(self.window.size.unwrap_or(self.mode.size()), self.scale())
    }

    /// The one that the user chose, if any.
    pub fn scale(&self) -> Option<u32> {
        self.window.settings.scale
    }

    /// Starts in the stored mode and window, or else in a plain window of the `mode` that was asked for.
    pub fn start_in(&mut self, mode: Option<Mode>) {
        let stored = &self.files.settings;
        (self.mode, self.window.settings) =
            mode.map_or((stored.mode, stored.window), |mode| (mode, Default::default()));
    }

    /// Starts in a plain window that is so many times the mode's size.
    pub fn start_at_scale(&mut self, scale: u32) {
        self.window.settings = WindowSettings { scale: Some(scale), ..Default::default() };
    }

    /// A size and a scale that suited one mode would not suit the other, so they are forgotten.
    pub(crate) fn choose_mode(&mut self, mode: Mode) -> Result<(), SettingsError> {
        let window = WindowSettings { scale: None, size: None, ..self.window.settings };
        (self.mode, self.window.settings) = (mode, window);
        settings::try_change(&mut self.files, |stored| (stored.mode, stored.window) = (mode, window))
    }

    pub(crate) fn choose_scale(&mut self, scale: Option<u32>) -> Result<(), SettingsError> {
        self.window.settings.scale = scale;
        self.store_window(|stored, now| *stored = now)
    }

    pub(crate) fn window_options(&self) -> WindowOptions {
        let WindowSettings { scale, size, maximised, full_screen } = self.window.settings;
        let size = size.map(|[width, height]| Size::new(width, height));
        WindowOptions { mode: self.mode, scale, size, state: WindowState { maximised, full_screen } }
    }

    pub(crate) fn set_window(&mut self, size: Size, state: WindowState) {
        let before = (self.window.size.replace(size), self.window_options().state);
        if before.0.is_some() && before != (Some(size), state) {
            self.window.settles_in = Some(SETTLING_MS);
        }
        (self.window.settings.maximised, self.window.settings.full_screen) = (state.maximised, state.full_screen);
        self.repaint();
    }

    pub(crate) fn let_window_settle(&mut self, millis: u32) {
        self.window.settles_in = self.window.settles_in.map(|wait| wait.saturating_sub(millis));
        if self.window.settles_in.take_if(|wait| *wait == 0).is_some() {
            // The user did not ask to have this remembered, and so need not hear that it has been forgotten.
            let _ = self.store_window(|stored, now| {
                *stored = WindowSettings { scale: stored.scale, size: now.size.or(stored.size), ..now }
            });
        }
    }

    /// `change` is given the stored settings and the present ones. A mode that is only for this run stores nothing.
    fn store_window(&mut self, change: impl Fn(&mut WindowSettings, WindowSettings)) -> Result<(), SettingsError> {
        if let Some(size) = self.window.size.filter(|_| self.window_options().state.is_normal()) {
            self.window.settings.size = Some([size.width, size.height]);
        }
        let (mode, now) = (self.mode, self.window.settings);
        settings::try_change(&mut self.files, |stored| {
            if stored.mode == mode {
                change(&mut stored.window, now);
            }
        })
    }
}
