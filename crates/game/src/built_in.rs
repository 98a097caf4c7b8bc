//! The temple and the rooftops, as ordinary stages, and a small game to play on them.

use std::sync::{Arc, OnceLock};

use vscc_core::scene::STAGES;
use vscc_core::{Contents, Picture, Point};
use vscc_media::Sprite;
use vscc_sample::stages::{self, Scenery};

pub use crate::rivals::game;
use crate::{Depth, Layer, Music, Platform, Stage, Theme};

const COUNT: usize = stages::ALL.len();
const THEMES: [Theme; COUNT] = [Theme::Temple, Theme::Rooftops];
/// What scenes and the command line call them.
pub const KEYWORDS: [&str; COUNT] = STAGES;

pub fn temple() -> Arc<Stage> {
    stage(0)
}

pub fn rooftops() -> Arc<Stage> {
    stage(1)
}

pub fn stages() -> [Arc<Stage>; COUNT] {
    std::array::from_fn(stage)
}

pub fn named(keyword: &str) -> Option<Arc<Stage>> {
    KEYWORDS.iter().position(|known| known.eq_ignore_ascii_case(keyword)).map(stage)
}

/// Painted when it is first asked for. Saving moves a picture's contents, so give a copy that will be saved new ones.
fn stage(number: usize) -> Arc<Stage> {
    static PAINTED: [OnceLock<Arc<Stage>>; COUNT] = [const { OnceLock::new() }; COUNT];
    PAINTED[number].get_or_init(|| Arc::new(painted(stages::ALL[number], THEMES[number]))).clone()
}

fn painted(plan: stages::Stage, theme: Theme) -> Stage {
    let Scenery { backdrop, foreground } = plan.scenery();
    let layer = |file: &str, sprite: Sprite, depth| {
        Layer::still(Picture::new(file, Contents::from_sprite(sprite), Point::default()), depth)
    };
    let layers =
        vec![layer("backdrop.png", backdrop, Depth::Behind), layer("foreground.png", foreground, Depth::Front)];
    let platform = |ledge: &stages::Platform| Platform {
        left: ledge.left as i16,
        right: ledge.right as i16,
        top: (plan.floor - ledge.height) as i16,
        plank: false,
    };
    Stage {
        author: "vscc".into(),
        floor: plan.floor as i16,
        platforms: plan.platforms.iter().map(platform).collect(),
        music: Music::Theme(theme),
        ..Stage::of(plan.name, layers)
    }
}
