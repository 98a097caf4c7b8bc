//! Everything that can happen in a scene.

use vscc_media::Rgb;

use super::{Expression, Speech, Variable};
use crate::step::Facing;
use crate::{MoveId, Percent, PictureId, Role, SoundId, Ticks};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// `at` is in hundredths of the screen's width. What is not given stays as it is.
    Show {
        actor: Actor,
        at: Option<Expression>,
        facing: Option<Facing>,
        picture: Option<PictureId>,
    },
    Hide(Actor),
    /// At once, or if `queued` after the moves before it.
    Play {
        actor: Actor,
        animation: Animation,
        queued: bool,
    },
    Background(Background),
    Say(Speech),
    /// Shows or hides the dialogue box.
    DialogueBox(bool),
    /// The typing sound of the lines that follow.
    Voice(Option<SoundId>),
    WaitForKey,
    /// Until its moves are over.
    WaitFor(Actor),
    /// In ticks.
    Delay(Expression),
    Sound(SoundId),
    Music(Option<SoundId>),
    Volume {
        level: Percent,
        over: Ticks,
    },
    Fade {
        layer: Layer,
        appearing: bool,
        over: Ticks,
    },
    Flash {
        colour: Rgb,
        over: Ticks,
    },
    Shake(Ticks),
    Black(bool),
    Set(Variable, Expression),
    /// Goes on at event `skip_to` unless the condition holds.
    If {
        condition: Expression,
        skip_to: usize,
    },
    /// Goes on at this event. Only the end of a `while` goes back.
    Jump(usize),
    /// If no answer is on offer, goes on at event `skip_to`.
    Choice {
        answers: Vec<Answer>,
        skip_to: usize,
    },
    Stop,
}

impl Event {
    /// Whether time can pass in it.
    pub fn may_wait(&self) -> bool {
        match self {
            Self::Fade { layer, over, .. } => *layer != Layer::Music && over.0 > 0,
            _ => matches!(
                self,
                Self::Say(_) | Self::WaitForKey | Self::WaitFor(_) | Self::Delay(_) | Self::Choice { .. }
            ),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// The fighter whose scene it is.
    Me,
    Opponent,
    /// Someone who is only a picture: a place in `Scene::extras`.
    Extra(usize),
}

impl Actor {
    pub const FIGHTERS: [Self; 2] = [Self::Me, Self::Opponent];

    /// The fighters come first.
    pub const fn number(self) -> usize {
        match self {
            Self::Me => 0,
            Self::Opponent => 1,
            Self::Extra(number) => Self::FIGHTERS.len() + number,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Animation {
    pub of: Motion,
    pub then: Afterwards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motion {
    Move(MoveId),
    /// Every fighter has these, or a stand-in.
    Role(Role),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Afterwards {
    Stand,
    Hold,
    Loop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Background {
    /// That of the match.
    Venue,
    /// A place in `STAGES`.
    Stage(usize),
    Picture(PictureId),
    Colour(Rgb),
}

/// What can fade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    All,
    Background,
    Actor(Actor),
    Music,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub text: Speech,
    /// It is on offer only while this holds.
    pub condition: Option<Expression>,
    /// The event that it leads to.
    pub start: usize,
}
