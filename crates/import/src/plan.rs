//! What an import is going to do: plain data, which the user may correct.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use vscc_core::names::FreeNames;
use vscc_core::sources::IfDifferent;
use vscc_core::step::Facing;
use vscc_core::wording::counted;
use vscc_core::{Environment, Percent, Role};

use crate::pose::is_low;
use crate::read::SoundFile;
use crate::{ArtFrame, Doubt, Error, Pack, Pose, Sheet, Told, guess};

const CERTAIN: Percent = Percent(100);
const SURE_ENOUGH: Percent = Percent(75);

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

    pub fn is_attack(self) -> bool {
        matches!(self, Self::Attack(_) | Self::Shoot(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    /// Unique within the plan.
    pub name: String,
    pub frames: Vec<ArtFrame>,
    pub purpose: Use,
    /// Why it has that purpose, as the end of a sentence.
    pub reason: String,
    /// The chance that the purpose is right. It is 100% only if a name or the user gave it.
    pub confidence: Percent,
}

impl Animation {
    pub(crate) fn new(name: impl Into<String>, frames: Vec<ArtFrame>, purpose: Use, reason: impl Into<String>) -> Self {
        Self { name: name.into(), frames, purpose, reason: reason.into(), confidence: CERTAIN }
    }

    pub(crate) fn is_certain(&self) -> bool {
        self.confidence == CERTAIN
    }

    /// Whether it will be played for a purpose that only its shapes suggest.
    pub fn is_guessed(&self) -> bool {
        !self.is_certain() && !matches!(self.purpose, Use::Spare | Use::LeftOut)
    }

    /// Whether it is a guess that the user should check.
    pub fn is_doubtful(&self) -> bool {
        self.is_guessed() && self.confidence < SURE_ENOUGH
    }

    /// The reason, and the confidence if it is a guess.
    pub fn grounds(&self) -> String {
        if self.is_guessed() { format!("{} ({} sure)", self.reason, self.confidence) } else { self.reason.clone() }
    }

    pub(crate) fn poses(&self) -> impl DoubleEndedIterator<Item = &Pose> {
        self.drawn().map(|frame| &frame.pose)
    }

    /// The frames that are not blank.
    pub(crate) fn drawn(&self) -> impl DoubleEndedIterator<Item = &ArtFrame> {
        self.frames.iter().filter(|frame| !frame.pose.is_blank())
    }

    pub(crate) fn stays_upright(&self, standing: &Pose) -> bool {
        !self.poses().any(|pose| is_low(pose.height(), standing.height()))
    }

    pub(crate) fn ends_lying(&self, standing: &Pose) -> bool {
        self.poses().next_back().is_some_and(|last| last.is_lying(standing))
    }

    /// Whether the user chose its purpose.
    pub fn is_corrected(&self) -> bool {
        self.reason == guess::AS_TOLD
    }

    /// Whether this animation keeps its own copy of poses that the user regroups as `purpose`. Normally they are moved,
    /// as regrouping corrects a guess. But a role that is certain is never emptied, and keeps poses that become an
    /// attack, since a fighter may shoot from its standing or crouching pose. Stand is never emptied.
    fn keeps_copy(&self, purpose: Use, are_all_taken: bool) -> bool {
        match self.purpose {
            own if own == purpose => false,
            Use::Role(Role::Stand) if are_all_taken => true,
            Use::Role(_) => !self.is_guessed() && (are_all_taken || purpose.is_attack()),
            _ => false,
        }
    }

    pub(crate) fn reassign(&mut self, purpose: Use, reason: impl Into<String>) {
        (self.purpose, self.reason) = (purpose, reason.into());
    }
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// The character's name in the pack.
    pub name: String,
    pub animations: Vec<Animation>,
    pub if_different: IfDifferent,
    pub sheets: Vec<Arc<Sheet>>,
    /// The files that the poses and sounds came from.
    pub files: Vec<PathBuf>,
    /// Report lines about the pack as a whole.
    pub notes: Vec<String>,
    /// About the files and how they were cut.
    pub(crate) file_doubts: Vec<Doubt>,
    pub(crate) facing: guess::Verdict,
    pub(crate) sounds: Vec<SoundFile>,
}

impl Pack {
    /// The index in `characters` of the one whose name is, or else contains, `wanted`, in any letter case.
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

    /// The plan for `characters[character]`. `faces` overrides the guess at which way the art faces.
    pub fn plan(&self, character: usize, faces: Option<Facing>) -> Plan {
        self.plan_as_told(character, Told { faces, standing: None })
    }

    pub fn plan_as_told(&self, character: usize, told: Told) -> Plan {
        let chosen = self.characters.get(character);
        let mut clips = chosen.map_or(Vec::new(), |chosen| chosen.clips.clone());
        let mut titles = FreeNames::default();
        for clip in &mut clips {
            let title = titles.take(&clip.name.plain().title());
            (1..).zip(&mut clip.frames).for_each(|(number, frame)| frame.item = format!("{title} #{number}"));
        }
        clips.iter_mut().flat_map(|clip| &mut clip.frames).enumerate().for_each(|(place, frame)| frame.place = place);
        let sounds = self.sounds.iter().map(|sound| &sound.path);
        let mut files: Vec<PathBuf> = clips.iter().flat_map(|clip| &clip.files).chain(sounds).cloned().collect();
        files.sort();
        files.dedup();
        let mut sheets: Vec<Arc<Sheet>> = clips.iter().filter_map(|clip| clip.sheet.clone()).collect();
        sheets.dedup_by(|a, b| Arc::ptr_eq(a, b));
        let (animations, facing) = guess::guess(&clips, told);
        let mut plan = Plan {
            name: chosen.map_or(&self.name, |chosen| &chosen.name).clone(),
            animations: Vec::new(),
            if_different: IfDifferent::Ask,
            notes: [describe(&sheets), self.notes.clone(), chosen.map_or(Vec::new(), |it| it.notes.clone())].concat(),
            file_doubts: clips.iter().flat_map(|clip| &clip.doubts).chain(&self.doubts).cloned().collect(),
            sheets,
            files,
            facing,
            sounds: self.sounds.clone(),
        };
        animations.into_iter().for_each(|animation| plan.insert(plan.animations.len(), animation));
        plan
    }
}

/// Report lines for the sheets, with one line for neighbours that were cut the same way.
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

    /// Which way the art looks. A fighter looks right, so art that looks left is turned.
    pub fn faces(&self) -> Facing {
        self.facing.faces
    }

    pub fn set_facing(&mut self, faces: Facing) {
        self.facing = guess::Verdict::sure(faces, guess::AS_TOLD);
    }

    /// Sets an animation's purpose. Any other animation that had the same role becomes spare.
    pub fn assign(&mut self, animation: usize, purpose: Use) {
        for (at, found) in self.animations.iter_mut().enumerate() {
            if at == animation {
                found.reassign(purpose, guess::AS_TOLD);
                found.confidence = CERTAIN;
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

    /// Makes a wrong guess spare. Unlike `assign`, it does not fix that for later imports.
    pub fn set_aside(&mut self, animation: usize) {
        let name = self.free_name(Use::Spare.title());
        if let Some(wrong) = self.animations.get_mut(animation) {
            if wrong.name.starts_with(wrong.purpose.title()) {
                wrong.name = name;
            }
            wrong.reassign(Use::Spare, "you set it aside");
        }
    }

    /// Names an animation after its role. Another that had that name is renamed after its own purpose.
    fn name_after_role(&mut self, animation: usize) {
        let Some(Use::Role(role)) = self.animations.get(animation).map(|chosen| chosen.purpose) else { return };
        let namesake = self.animations.iter().position(|other| other.name.eq_ignore_ascii_case(role.title()));
        if let Some(other) = namesake.filter(|&other| other != animation) {
            self.animations[other].name = self.free_name(self.animations[other].purpose.title());
        }
        role.title().clone_into(&mut self.animations[animation].name);
    }

    /// Makes a new animation from `picked`, which are (animation, frame) indices, and returns its index. They are
    /// removed from their old animations, except as `keeps_copy` says.
    pub fn group(&mut self, picked: &[(usize, usize)], purpose: Use) -> Option<usize> {
        let frames: Vec<ArtFrame> =
            picked.iter().filter_map(|&(of, at)| self.animations.get(of)?.frames.get(at).cloned()).collect();
        let first = picked.iter().map(|&(of, _)| of).min().filter(|_| !frames.is_empty())?;
        let picked: FxHashSet<_> = picked.iter().collect();
        for (of, animation) in self.animations.iter_mut().enumerate() {
            let is_whole = (0..animation.frames.len()).all(|at| picked.contains(&(of, at)));
            if !animation.keeps_copy(purpose, is_whole) {
                let mut places = 0..;
                animation.frames.retain(|_| places.next().is_some_and(|at| !picked.contains(&(of, at))));
            }
        }
        let place = self.animations.iter().take(first + 1).filter(|animation| !animation.frames.is_empty()).count();
        self.animations.retain(|animation| !animation.frames.is_empty());
        self.insert(place, Animation::new(purpose.title(), frames, purpose, guess::AS_TOLD));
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
