//! How large a window opens, and when it must make way for another.

use vscc_widgets::{Mode, Size};

const LARGEST_SCALE: u32 = 16;

/// How a program wants its window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowOptions {
    pub mode: Mode,
    /// With none, the largest that the window has room for.
    pub scale: Option<u32>,
    /// To open at. With none, the mode's size at that scale, or at one that suits the monitor.
    pub size: Option<Size>,
    /// To open in.
    pub state: WindowState,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WindowState {
    pub maximised: bool,
    pub full_screen: bool,
}

impl WindowState {
    pub fn is_normal(self) -> bool {
        self == Self::default()
    }
}

#[derive(Clone, Copy)]
pub struct Monitor {
    /// The most that a window can show.
    pub whole: Size,
    /// The most that it can show and leave room for its title bar and the desktop's panels.
    pub room: Size,
}

impl Monitor {
    #[cfg(any(not(windows), test))]
    pub fn of(whole: Size) -> Self {
        Self { whole, room: Size::new(whole.width - 16, whole.height - 96) }
    }
}

impl WindowOptions {
    pub(super) fn opening_size(self, monitor: Monitor) -> Size {
        match (self.size, self.scale) {
            (Some(size), _) if size.min(monitor.whole) == size => size.max(self.mode.size()),
            (Some(size), _) => size.min(monitor.room).max(self.mode.size()),
            (None, Some(scale)) => self.mode.size().times(scale.clamp(1, LARGEST_SCALE) as i32),
            (None, None) => self.least_size(monitor),
        }
    }

    /// Of the window that replaces one of `size`, if these options need another than the `old` ones did.
    pub(super) fn size_after(self, old: Self, size: Size, monitor: Monitor) -> Option<Size> {
        if self.mode != old.mode {
            return Some(self.opening_size(monitor));
        }
        let is_new_scale = self.scale.is_some() && self.scale != old.scale;
        Some(size.max(self.least_size(monitor))).filter(|&needed| is_new_scale && needed != size)
    }

    /// At the chosen scale, or as near to it as the monitor allows.
    fn least_size(self, monitor: Monitor) -> Size {
        self.mode.size().times(self.mode.fit(monitor.room, self.scale).scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HD: Size = Size::new(1920, 1080);

    #[test]
    fn a_new_window_is_the_largest_whole_multiple_that_leaves_room_for_the_desktop() {
        let scales = |screen| {
            let opened = |mode| WindowOptions { mode, ..Default::default() }.opening_size(Monitor::of(screen));
            Mode::ALL.map(|mode| opened(mode).width / mode.size().width)
        };
        assert_eq!(scales(Size::new(640, 480)), [1, 1]);
        assert_eq!(scales(Size::new(1366, 768)), [1, 3]);
        assert_eq!(scales(HD), [2, 4]);
        assert_eq!(scales(Size::new(3840, 2160)), [4, 10]);
    }

    #[test]
    fn a_remembered_size_is_kept_if_it_suits_the_mode_and_the_monitor() {
        let opened = |size| WindowOptions { size: Some(size), ..Default::default() }.opening_size(Monitor::of(HD));
        assert_eq!(opened(HD), HD);
        assert_eq!(opened(Size::new(3000, 900)), Size::new(1904, 900));
        assert_eq!(opened(Size::new(-1, 500)), Size::new(640, 500));
    }

    #[test]
    fn a_window_grows_for_a_larger_scale_as_far_as_the_monitor_allows() {
        let after = |scale, size| {
            WindowOptions { scale, ..Default::default() }.size_after(Default::default(), size, Monitor::of(HD))
        };
        assert_eq!(after(Some(1), Size::new(1280, 960)), None);
        assert_eq!(after(Some(2), Size::new(1500, 500)), Some(Size::new(1500, 960)));
        assert_eq!(after(Some(3), Size::new(1280, 960)), None);
        assert_eq!(after(None, Size::new(640, 480)), None);
    }
}
