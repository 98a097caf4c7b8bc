//! The two VGA modes.

use crate::Size;

pub const HELP_LINE_HEIGHT: i32 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Mode {
    #[default]
    #[serde(rename = "640x480")]
    Large,
    #[serde(rename = "320x200")]
    Small,
}

impl Mode {
    pub const ALL: [Self; 2] = [Self::Large, Self::Small];

    pub const fn name(self) -> &'static str {
        self.pick("640x480", "320x200")
    }

    pub const fn size(self) -> Size {
        self.pick(Size::new(640, 480), Size::new(320, 200))
    }

    /// The screen without the help line.
    pub const fn room(self) -> Size {
        Size::new(self.size().width, self.size().height - HELP_LINE_HEIGHT)
    }

    pub const fn pick<T: Copy>(self, large: T, small: T) -> T {
        match self {
            Self::Large => large,
            Self::Small => small,
        }
    }
}
