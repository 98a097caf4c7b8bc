//! The two VGA modes.

use vscc_widgets::Size;

pub const HELP_LINE_HEIGHT: i32 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
pub enum Mode {
    #[default]
    #[value(name = "640x480")]
    #[serde(rename = "640x480")]
    Large,
    #[value(name = "320x200")]
    #[serde(rename = "320x200")]
    Small,
}

impl Mode {
    pub const ALL: [Self; 2] = [Self::Large, Self::Small];

    pub const fn size(self) -> Size {
        self.pick(Size::new(640, 480), Size::new(320, 200))
    }

    /// What the help line leaves.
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
