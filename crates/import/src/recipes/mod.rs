//! Ready-made techniques. Each leaves ordinary moves, which the user can go on to adjust.

mod combos;
mod flourishes;
mod maker;
pub(crate) mod movement;
mod specials;
mod systems;

use vscc_core::names::FreeNames;
use vscc_core::{Character, Move, MoveId, Percent, Reaction, Ticks};

use crate::{NotMade, Special};
pub(crate) use flourishes::give_sparks;
use maker::Maker;
pub(crate) use specials::make_showy;
pub use systems::System;
pub(crate) use systems::leave_chains;

/// With the required moves, each one empty frame, and the rules of a modern fighting game.
pub fn blank_fighter(name: impl Into<String>) -> Character {
    let mut character = Character::blank(name);
    set_modern_rules(&mut character);
    character
}

pub(crate) fn set_modern_rules(character: &mut Character) {
    (character.air_block, character.throw_break, character.scaling) = (true, Ticks(10), Percent(10));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipe {
    Fireball,
    Uppercut,
    Reversal,
    Rekka,
    Family,
    Super,
    Throw,
    CommandGrab,
    AirThrow,
    Chain,
    TargetCombo,
    CloseVersion,
    Launcher,
    WallBounce,
    GroundBounce,
    Parry,
    Armour,
    Run,
    BackDash,
    AirDash,
    Teleport,
    Stance,
    PowerUp,
    Taunt,
    WinPose,
    Sparks,
    Voice,
}

/// Where to look at what a recipe made, and a sentence about it and its keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Made {
    pub id: MoveId,
    pub frame: usize,
    pub news: String,
}

impl Recipe {
    /// Every recipe, under its heading.
    pub const GROUPS: [(&str, &[Self]); 6] = [
        ("Specials", &[Self::Fireball, Self::Uppercut, Self::Reversal, Self::Rekka, Self::Family, Self::Super]),
        ("Throws", &[Self::Throw, Self::CommandGrab, Self::AirThrow]),
        ("Movement", &[Self::Run, Self::BackDash, Self::AirDash, Self::Teleport]),
        ("Style", &[Self::Stance, Self::PowerUp, Self::Taunt, Self::WinPose, Self::Sparks, Self::Voice]),
        (
            "Combos",
            &[Self::Chain, Self::TargetCombo, Self::CloseVersion, Self::Launcher, Self::WallBounce, Self::GroundBounce],
        ),
        ("Defence", &[Self::Parry, Self::Armour]),
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::GROUPS.into_iter().flat_map(|(_, recipes)| recipes).copied()
    }

    /// Its title, the name for a move that has none of the user's, and its help.
    #[rustfmt::skip]
    const fn facts(self) -> (&'static str, Option<&'static str>, &'static str) {
        match self {
            Self::Fireball => ("A fireball", Some("Fireball"), "It launches a new projectile in place of its blow."),
            Self::Uppercut => ("An uppercut", Some("Uppercut"), "It starts invulnerable, rises, and knocks down."),
            Self::Reversal => ("A reversal", Some("Reversal"), "An uppercut that nothing can touch until it has struck."),
            Self::Rekka => ("A rekka", Some("Rekka"), "A rush, and then your choice of a high or a low ender."),
            Self::Family => ("Light, heavy, EX", Some("Special"), "Adds a heavy and an EX version on the same motion."),
            Self::Super => ("A super", Some("Super"), "It costs a bar, freezes the screen and leaves after-images."),
            Self::Throw => ("A throw", Some("Throw"), "It grabs, and a new follow-up lifts and tosses the victim."),
            Self::CommandGrab => ("A command grab", Some("Command Grab"), "A long, strong throw that cannot be broken."),
            Self::AirThrow => ("An air throw", Some("Air Throw"), "A throw for when both fighters are in the air."),
            Self::Chain => ("A chain combo", None, "Every normal attack can go on into a heavier one."),
            Self::TargetCombo => ("A target combo", Some("Combo"), "Its button, pressed again as it hits, gives a new ender."),
            Self::CloseVersion => ("Close and far", None, "Adds a quicker version for when the opponent is close."),
            Self::Launcher => ("A launcher", Some("Launcher"), "It sends the victim up, and you can jump after them."),
            Self::WallBounce => ("A wall bounce", Some("Wall Bounce"), "The victim flies to the wall and bounces back."),
            Self::GroundBounce => ("A ground bounce", Some("Ground Bounce"), "The victim is slammed down and bounces up."),
            Self::Parry => ("A parry", Some("Parry"), "It guards for a moment, and strikes back if it is hit."),
            Self::Armour => ("An armoured move", Some("Armoured Strike"), "It takes one hit without stopping."),
            Self::Run => ("A run", Some("Run"), "It goes on while forward is held, or until you jump or attack."),
            Self::BackDash => ("A back dash", Some("Back Dash"), "A quick retreat that cannot be thrown."),
            Self::AirDash => ("An air dash", Some("Air Dash"), "A level dash through the air, once in each jump."),
            Self::Teleport => ("A teleport", Some("Teleport"), "The fighter vanishes, and appears behind the opponent."),
            Self::Stance => ("A stance", Some("Stance"), "Switches to a standing pose that has an attack of its own."),
            Self::PowerUp => ("A power-up", Some("Power Up"), "More damage for eight seconds, shown by a gauge."),
            Self::Taunt => ("A taunt", Some("Taunt"), "A harmless pose on Start, which earns a little meter."),
            Self::WinPose => ("Another win pose", Some("Win"), "One of the win poses is picked by chance."),
            Self::Sparks => ("Sparks and dust", None, "Gives it sparks and dust, which you can repaint."),
            Self::Voice => ("A random voice", None, "It plays one of the fighter's shouts, picked by chance."),
        }
    }

    pub const fn title(self) -> &'static str {
        self.facts().0
    }

    /// None if the move stays much what it was.
    pub const fn move_name(self) -> Option<&'static str> {
        self.facts().1
    }

    pub const fn help(self) -> &'static str {
        self.facts().2
    }

    /// Whether it leaves `found` as it is and works on a copy. The fighter would miss a move that plays a role.
    pub fn copies(self, found: &Move) -> bool {
        found.role().is_some() && !matches!(self, Self::Chain | Self::Voice)
    }

    /// Makes the technique from the pictures of move `id`. After an error the character may be half changed.
    pub fn make(self, character: &mut Character, id: MoveId, names: &mut FreeNames) -> Result<Made, NotMade> {
        let found = character.moves.get(id).filter(|found| found.has_picture()).ok_or(NotMade::NoPicture)?.clone();
        let mut maker = Maker::new(character, id, names);
        if self.copies(&found) {
            maker.id = maker.add_copy(&found, self.move_name().unwrap_or(&found.name))?;
            maker.edit(|copy| copy.trigger = Move::default().trigger);
        }
        let news = match self {
            Self::Fireball => maker.special(Special::Fireball),
            Self::Uppercut => maker.special(Special::Uppercut),
            Self::Throw => maker.special(Special::Throw),
            Self::Reversal => maker.reversal(),
            Self::Rekka => maker.rekka(),
            Self::Family => maker.family(),
            Self::Super => maker.super_move(),
            Self::CommandGrab => maker.command_grab(),
            Self::AirThrow => maker.air_throw(),
            Self::Chain => maker.chain(),
            Self::TargetCombo => maker.target_combo(),
            Self::CloseVersion => maker.close_version(),
            Self::Launcher => maker.launcher(),
            Self::WallBounce => maker.bounce(Reaction::WallBounce),
            Self::GroundBounce => maker.bounce(Reaction::GroundBounce),
            Self::Parry => maker.parry(),
            Self::Armour => maker.armour(),
            Self::Run => maker.run(),
            Self::BackDash => maker.back_dash(),
            Self::AirDash => maker.air_dash(),
            Self::Teleport => maker.teleport(),
            Self::Stance => maker.stance(),
            Self::PowerUp => maker.power_up(),
            Self::Taunt => maker.taunt(),
            Self::WinPose => maker.win_pose(),
            Self::Sparks => maker.sparks(),
            Self::Voice => maker.voice(),
        }?;
        let frame = crate::rig::attacks::active_frames(&maker.current()).start;
        vscc_core::valid::within_limits(maker.character)?;
        Ok(Made { id: maker.id, frame, news })
    }
}
