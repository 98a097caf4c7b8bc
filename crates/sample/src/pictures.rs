//! The picture slots: every pose in the order of its sequence, then the fireballs, then the portrait.

use crate::art::{self, CANVAS, ORIGIN};
use crate::poses::{SEQUENCES, Sequence};
use rayon::prelude::*;
use vscc_core::{Contents, Picture, PictureId, Point};
use vscc_media::Sprite;

/// A ball of fire in flight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fireball {
    name: &'static str,
    pub radius: i16,
}

pub const EMBER: Fireball = Fireball { name: "ember", radius: 10 };
pub const FLARE: Fireball = Fireball { name: "flare", radius: 21 };
pub const BLAZE: Fireball = Fireball { name: "blaze", radius: 15 };
const FIREBALLS: [Fireball; 3] = [EMBER, FLARE, BLAZE];
/// The pictures in a fireball's flicker.
pub const FLICKERS: usize = 4;
/// How far above the ground line of the canvas a fireball is centred. Its origin is there too.
const FIREBALL_HEIGHT: i32 = 56;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// A sequence, and a pose's number in it, from 1.
    Pose(Sequence, usize),
    Fire(Fireball, usize),
    Portrait,
}

impl Subject {
    fn all() -> impl Iterator<Item = Self> {
        let poses = SEQUENCES
            .iter()
            .flat_map(|&sequence| (1..=sequence.poses.len()).map(move |number| Self::Pose(sequence, number)));
        let fires = FIREBALLS.into_iter().flat_map(|ball| (1..=FLICKERS).map(move |number| Self::Fire(ball, number)));
        poses.chain(fires).chain([Self::Portrait])
    }

    pub fn id(self) -> PictureId {
        PictureId(Self::all().take_while(|&subject| subject != self).count() as u16)
    }

    fn picture(self) -> Picture {
        let flutter = |number: usize, count: usize| (number - 1) as f32 * 360.0 / count as f32;
        let above_ground = |height: i32| Point::clamped(ORIGIN.0, i32::from(CANVAS.1) - ORIGIN.1 - height);
        let held = |name: &str, sprite: Sprite, origin| {
            Picture::new(format!("{name}.png"), Contents::from_sprite(sprite), origin)
        };
        match self {
            Self::Pose(sequence, number) => {
                let sprite = art::figure(sequence.pose(number), flutter(number, sequence.poses.len()));
                held(&format!("{}-{number}", sequence.name), sprite, above_ground(0))
            }
            Self::Fire(ball, number) => {
                let sprite = art::fireball(ball.radius.into(), FIREBALL_HEIGHT as f32, flutter(number, FLICKERS));
                held(&format!("{}-{number}", ball.name), sprite, above_ground(FIREBALL_HEIGHT))
            }
            Self::Portrait => {
                let sprite = art::portrait();
                let origin = Point::clamped((sprite.canvas_width / 2).into(), sprite.canvas_height.into());
                held("portrait", sprite, origin)
            }
        }
    }
}

/// In the order of their slots.
pub fn all() -> Vec<Picture> {
    Subject::all().collect::<Vec<_>>().into_par_iter().map(Subject::picture).collect()
}
