//! Small fighters for tests, with numbers that are easy to follow.

use vscc_media::{Rgb, Sprite};

use crate::*;

pub const BUILD: Build = Build { area: 4000, width: 40, height: 100 };

/// A 2x4 block standing on its origin.
pub fn picture() -> Picture {
    let (pixels, colours) = (vec![1; 8], vec![Rgb::default(), Rgb(200, 0, 0)]);
    let sprite =
        Sprite { canvas_width: 2, canvas_height: 4, width: 2, height: 4, pixels, colours, ..Sprite::default() };
    Picture::new("block.png", Contents::from_sprite(sprite), Point::new(1, 4))
}

/// As exposed as when standing.
pub fn plain(ticks: u16) -> Frame {
    let targets = vec![Rect::new(-20, 0, 20, 100)];
    Frame { picture: Some(PictureId(0)), ticks: Ticks(ticks), targets, ..Frame::default() }
}

/// Attacks with a quarter of the body's area.
pub fn attacking(ticks: u16) -> Frame {
    Frame { boxes: vec![Rect::new(10, 60, 60, 80)], ..plain(ticks) }
}

/// 3 ticks of start-up, 4 active and 5 of recovery.
pub fn jab() -> Move {
    let frames = vec![plain(3), attacking(4), plain(5)];
    Move { frames, ..Move::new("Jab", Trigger::Player(vec![Input::button(Buttons::A)])) }
}

/// Stands, and no more.
pub fn fighter() -> Character {
    let mut character = Character::new("Block");
    character.pictures.set(PictureId(0), picture());
    character.moves.set(MoveId(0), Move { frames: vec![plain(1)], ..Move::for_role(Role::Stand) });
    character
}

impl Character {
    /// The picture that a scene gets by this name.
    pub(crate) fn picture_named(&self, name: &str) -> Option<PictureId> {
        scene::Scene::parse(&format!("background \"{name}\""), self).pictures.into_iter().next()
    }
}
