//! The two VGA modes, and the larger screens that a larger window makes of them.

use crate::Size;

pub const HELP_LINE_HEIGHT: i32 = 12;

/// The style of the screens, roomy or compact, and the least size that they are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Mode {
    #[default]
    #[serde(rename = "640x480")]
    Large,
    #[serde(rename = "320x200")]
    Small,
}

/// How a screen fills a window, from its top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fit {
    /// Rounded up, so the window's edge may cut through the last row and column of pixels.
    pub screen: Size,
    /// The window's pixels to one of the screen's.
    pub scale: i32,
}

impl Mode {
    pub const ALL: [Self; 2] = [Self::Large, Self::Small];

    pub const fn name(self) -> &'static str {
        self.pick("640x480", "320x200")
    }

    /// The least size of a screen.
    pub const fn size(self) -> Size {
        self.pick(Size::new(640, 480), Size::new(320, 200))
    }

    /// The screen that fills a window, at the largest scale that leaves the mode its size. `most` limits that scale.
    pub fn fit(self, window: Size, most: Option<u32>) -> Fit {
        let least = self.size();
        let most = most.and_then(|most| i32::try_from(most).ok()).unwrap_or(i32::MAX);
        let scale = (window.width / least.width).min(window.height / least.height).min(most).max(1);
        let covering = |length: i32| (length.max(1) - 1) / scale + 1;
        Fit { screen: Size::new(covering(window.width), covering(window.height)).max(least), scale }
    }

    pub const fn pick<T: Copy>(self, large: T, small: T) -> T {
        match self {
            Self::Large => large,
            Self::Small => small,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_larger_window_gets_a_larger_screen_at_a_whole_scale() {
        for (mode, window, most, screen, scale) in [
            (Mode::Large, (1280, 960), None, (640, 480), 2),
            (Mode::Large, (1390, 940), None, (1390, 940), 1),
            (Mode::Large, (1920, 1080), None, (960, 540), 2),
            (Mode::Large, (1920, 1080), Some(1), (1920, 1080), 1),
            (Mode::Large, (1920, 1080), Some(3), (960, 540), 2),
            (Mode::Large, (3840, 2160), None, (960, 540), 4),
            (Mode::Large, (0, -5), Some(0), (640, 480), 1),
            (Mode::Small, (1920, 1080), None, (384, 216), 5),
            (Mode::Small, (1001, 777), None, (334, 259), 3),
        ] {
            let fit = mode.fit(Size::new(window.0, window.1), most);
            assert_eq!(fit, Fit { screen: Size::new(screen.0, screen.1), scale }, "{window:?}");
        }
    }
}
