//! What an import is going to do: plain data, which the user may correct.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use vscc_core::names::FreeNames;
use vscc_core::step::Facing;
use vscc_core::wording::counted;
use vscc_core::{Environment, Role};

use crate::read::SoundFile;
use crate::{Error, Pack, Pose, Sheet, Shot, guess};

/// What becomes of an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Role(Role),
    /// It gets a free input.
    Attack(Environment),
    /// An attack that launches one of the projectiles.
    Shoot(Environment),
    /// A quick step, on a double tap.
    Dash,
    Projectile,
    Portrait,
    /// A move that nothing starts yet.
    Spare,
    LeftOut,
}

impl Use {
    /// In the order in which to offer them.
    pub fn choices() -> Vec<Self> {
        let attacks = [Environment::STAND, Environment::CROUCH, Environment::AIR].map(Self::Attack);
        let (required, optional) = Role::ALL.split_at(Role::REQUIRED.len());
        let roles = optional.iter().chain(required).copied().map(Self::Role);
        let others =
            [Self::Shoot(Environment::STAND), Self::Projectile, Self::Dash, Self::Portrait, Self::Spare, Self::LeftOut];
        attacks.into_iter().chain(roles).chain(others).collect()
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Role(role) => role.title(),
            Self::Attack(Environment::AIR) => "Air Attack",
            Self::Attack(Environment::CROUCH) => "Low Attack",
            Self::Attack(_) => "Attack",
            Self::Shoot(_) => "Shoot",
            Self::Dash => "Dash",
            Self::Projectile => "Projectile",
            Self::Portrait => "Portrait",
            Self::Spare => "Spare",
            Self::LeftOut => "Leave Out",
        }
    }

    pub(crate) fn is_attack(self) -> bool {
        matches!(self, Self::Attack(_) | Self::Shoot(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    /// No other animation in the plan has it.
    pub name: String,
    pub shots: Vec<Shot>,
    pub purpose: Use,
    /// Why it has that purpose, as the end of a sentence.
    pub reason: String,
    /// Whether the guess is worth a look.
    pub is_doubtful: bool,
}

impl Animation {
    pub(crate) fn new(name: impl Into<String>, shots: Vec<Shot>, purpose: Use, reason: impl Into<String>) -> Self {
        Self { name: name.into(), shots, purpose, reason: reason.into(), is_doubtful: false }
    }

    pub(crate) fn poses(&self) -> impl DoubleEndedIterator<Item = &Pose> {
        self.shots.iter().map(|shot| &shot.pose).filter(|pose| !pose.is_blank())
    }

    /// Whether the user chose its purpose.
    pub fn is_corrected(&self) -> bool {
        self.reason == guess::AS_TOLD
    }

    /// Whether it keeps shots that are grouped for `purpose`. Grouping corrects a guess or splits a strip, but a
    /// fighter may well shoot in the pose in which it stands or crouches.
    fn lends_to(&self, purpose: Use, are_all_taken: bool) -> bool {
        match self.purpose {
            own if own == purpose => false,
            Use::Role(Role::Stand) if are_all_taken => true,
            Use::Role(_) => !self.is_doubtful && (are_all_taken || purpose.is_attack()),
            _ => false,
        }
    }

    pub(crate) fn reassign(&mut self, purpose: Use, reason: impl Into<String>) {
        (self.purpose, self.reason) = (purpose, reason.into());
    }
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// Whose art it is. Importing it again finds what was imported by this.
    pub name: String,
    pub animations: Vec<Animation>,
    /// Which way the art looks. A fighter looks right, so art that looks left is turned.
    pub faces: Facing,
    pub sheets: Vec<Arc<Sheet>>,
    /// Those that the poses and sounds came from.
    pub files: Vec<PathBuf>,
    /// The guesses that are not about one animation.
    pub notes: Vec<String>,
    pub(crate) facing_reason: &'static str,
    pub(crate) sounds: Vec<SoundFile>,
}

impl Pack {
    /// The place in `characters` of the one with this name, or with this in its name, in any letter case.
    pub fn find(&self, wanted: &str) -> Result<usize, Error> {
        let bare = |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        let names = || self.characters.iter().map(|character| bare(&character.name));
        let found = names()
            .position(|name| name == bare(wanted))
            .or_else(|| names().position(|name| name.contains(&bare(wanted))));
        found.ok_or_else(|| Error::NoSuchCharacter {
            wanted: wanted.to_owned(),
            found: self.characters.iter().map(|character| character.name.clone()).collect(),
        })
    }

    /// The plan for one of `characters`; 0 is the most complete. With `faces` the way that it looks is not guessed.
    pub fn plan(&self, character: usize, faces: Option<Facing>) -> Plan {
        let chosen = self.characters.get(character);
        let mut clips = chosen.map_or(Vec::new(), |chosen| chosen.clips.clone());
        let mut titles = FreeNames::default();
        for clip in &mut clips {
            let title = titles.take(&clip.name.plain().title());
            (1..).zip(&mut clip.shots).for_each(|(number, shot)| shot.item = format!("{title} #{number}"));
        }
        let sounds = self.sounds.iter().map(|sound| &sound.path);
        let mut files: Vec<PathBuf> = clips.iter().flat_map(|clip| &clip.files).chain(sounds).cloned().collect();
        files.sort();
        files.dedup();
        let mut sheets: Vec<Arc<Sheet>> = clips.iter().filter_map(|clip| clip.sheet.clone()).collect();
        sheets.dedup_by(|a, b| Arc::ptr_eq(a, b));
        let guess::Guess { animations, faces, facing_reason } = guess::guess(&clips, faces);
        let mut plan = Plan {
            name: chosen.map_or(&self.name, |chosen| &chosen.name).clone(),
            animations: Vec::new(),
            faces,
            notes: [describe(&sheets), self.notes.clone()].concat(),
            sheets,
            files,
            facing_reason,
            sounds: self.sounds.clone(),
        };
        animations.into_iter().for_each(|animation| plan.insert(plan.animations.len(), animation));
        plan
    }
}

/// Sheets that were cut alike share a line.
fn describe(sheets: &[Arc<Sheet>]) -> Vec<String> {
    let line = |alike: &[Arc<Sheet>]| {
        let files: Vec<&str> = alike.iter().map(|sheet| sheet.file.as_str()).collect();
        let poses = counted(alike.iter().map(|sheet| sheet.cuts.len()).sum(), "pose");
        format!("{}: {poses}, {}.", files.join(", "), alike[0].describe())
    };
    sheets.chunk_by(|a, b| a.describe() == b.describe()).map(line).collect()
}

impl Plan {
    /// The pose that everything is measured against.
    pub fn standing_pose(&self) -> Option<&Pose> {
        guess::standing_pose(&self.animations)
    }

    pub fn set_facing(&mut self, faces: Facing) {
        (self.faces, self.facing_reason) = (faces, guess::AS_TOLD);
    }

    /// A role has one animation, so any other that has it becomes spare.
    pub fn assign(&mut self, animation: usize, purpose: Use) {
        for (at, found) in self.animations.iter_mut().enumerate() {
            if at == animation {
                found.reassign(purpose, guess::AS_TOLD);
                found.is_doubtful = false;
            } else if found.purpose == purpose && matches!(purpose, Use::Role(_) | Use::Portrait) {
                found.reassign(Use::Spare, "another animation was given its role");
            } else if found.reason == guess::UNLAUNCHED && matches!(purpose, Use::Shoot(_)) {
                found.reassign(Use::Projectile, "by its name, and an animation now launches it");
            }
        }
        if self.animations.get(animation).is_some_and(|chosen| chosen.name.starts_with(guess::POSES)) {
            self.name_after_role(animation);
        }
    }

    /// An animation that had the role's name is named after what it is now.
    fn name_after_role(&mut self, animation: usize) {
        let Some(Use::Role(role)) = self.animations.get(animation).map(|chosen| chosen.purpose) else { return };
        let namesake = self.animations.iter().position(|other| other.name.eq_ignore_ascii_case(role.title()));
        if let Some(other) = namesake.filter(|&other| other != animation) {
            self.animations[other].name = self.free_name(self.animations[other].purpose.title());
        }
        role.title().clone_into(&mut self.animations[animation].name);
    }

    /// Makes a new animation of some shots, each given as the places of its animation and of itself. They leave the
    /// animations that they were in, unless those only lend them. Says where the new one is.
    pub fn group(&mut self, picked: &[(usize, usize)], purpose: Use) -> Option<usize> {
        let shots: Vec<Shot> =
            picked.iter().filter_map(|&(of, at)| self.animations.get(of)?.shots.get(at).cloned()).collect();
        let first = picked.iter().map(|&(of, _)| of).min().filter(|_| !shots.is_empty())?;
        let picked: FxHashSet<_> = picked.iter().collect();
        for (of, animation) in self.animations.iter_mut().enumerate() {
            let is_whole = (0..animation.shots.len()).all(|at| picked.contains(&(of, at)));
            if !animation.lends_to(purpose, is_whole) {
                let mut places = 0..;
                animation.shots.retain(|_| places.next().is_some_and(|at| !picked.contains(&(of, at))));
            }
        }
        let place = self.animations.iter().take(first + 1).filter(|animation| !animation.shots.is_empty()).count();
        self.animations.retain(|animation| !animation.shots.is_empty());
        self.insert(place, Animation::new(purpose.title(), shots, purpose, guess::AS_TOLD));
        self.assign(place, purpose);
        self.name_after_role(place);
        Some(place)
    }

    pub(crate) fn insert(&mut self, at: usize, mut animation: Animation) {
        animation.name = self.free_name(&animation.name);
        self.animations.insert(at, animation);
    }

    fn free_name(&self, wanted: &str) -> String {
        let is_free = |name: &String| self.animations.iter().all(|other| !other.name.eq_ignore_ascii_case(name));
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        std::iter::once(wanted.to_owned()).chain(numbered).find(is_free).unwrap_or_default()
    }
}
