//! Applies a plan to a character. It adds moves, and replaces only unedited ones from an earlier import of the same
//! art.

mod align;
pub(crate) mod attacks;
mod earlier;
mod follow;
pub(crate) mod merge;
mod modern;
mod moves;
mod pairing;
mod pictures;
mod repertoire;
mod sounds;
mod stand_ins;

use std::fmt;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use vscc_core::limits::LimitReached;
use vscc_core::names::{FreeNames, digest};
use vscc_core::rules::{self, Gait};
use vscc_core::sources::named_digest;
use vscc_core::step::Facing;
use vscc_core::wording::{counted, tally};
use vscc_core::{Character, Environment, Frame, Move, MoveId, Percent, PictureId, Point, Role, valid};

use crate::boxes::BoxFitter;
use crate::{Animation, ArtFrame, Error, Plan, Pose, Use, guess};
use align::Alignment;
use earlier::Earlier;
use follow::Poses;
use moves::MoveBuilder;
use sounds::Sounds;

/// The height in pixels at which to show a fighter, and how far a whole-number scale may miss it. Whole-number scales
/// are preferred because they keep pixels square.
const SHOWN_HEIGHT: i32 = 95;
const NEAR_ENOUGH: i32 = 16;
/// With more poses than this, spare moves get one plain box a frame, as fitting boxes would take most of the time.
const MOST_POSES_BOXED: usize = 1000;

/// What an import did, and every guess that it made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub summary: String,
    pub lines: Vec<String>,
    /// A good move to look at first.
    pub showpiece: Option<MoveId>,
    /// The move that each animation became, by the animation's name.
    pub moves: Vec<(String, MoveId)>,
    /// The names of the moves that were not made again, as the user has deleted them.
    pub deleted: Vec<String>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        f.write_str(&self.summary)
    }
}

fn art_scale(height: i32) -> Percent {
    let whole = (1..=4).flat_map(|times| [100 / times, 100 * times]).chain((5..=16).map(|times| 100 * times));
    let miss = |percent: &i32| (height * percent / 100 - SHOWN_HEIGHT).abs();
    let percent = whole
        .min_by_key(miss)
        .filter(|percent| miss(percent) <= NEAR_ENOUGH)
        .unwrap_or(SHOWN_HEIGHT * 100 / height.max(1));
    Percent(percent.clamp(1, 1600) as u16)
}

impl Plan {
    /// All or nothing. New files get their names from `names`.
    pub fn apply(&self, character: &mut Character, names: &mut FreeNames) -> Result<Report, Error> {
        let mut animations: Vec<Animation> =
            self.animations.iter().filter(|animation| animation.purpose != Use::LeftOut).cloned().collect();
        if self.faces() == Facing::Left {
            let turned = animations.iter_mut().filter(|animation| animation.purpose != Use::Portrait);
            let frames: Vec<_> =
                turned.flat_map(|animation| &mut animation.frames).filter(|frame| !frame.pose.is_blank()).collect();
            frames.into_par_iter().for_each(ArtFrame::mirror);
        }
        let files = self.digest_of_files();
        let mut rig = Rig {
            character: character.clone(),
            before: Earlier::find(character, self, &animations, &files)?,
            is_modern: modern::is_wanted(character),
            ..Rig::default()
        };
        if rig.may_topple(&animations) {
            animations.extend(stand_ins::toppling(&animations));
        }
        animations.extend(stand_ins::flame(&animations));
        let mut sound_lines = Vec::new();
        let sounds = Sounds::place(&mut rig.character, names, &rig.before.from, &self.sounds, &mut sound_lines)?;
        rig.report.lines.clone_from(&self.notes);
        if !animations.is_empty() {
            let way = if self.faces() == Facing::Left { "left, and was turned" } else { "right" };
            rig.say(format!("The art faces {way}, {}.", self.facing.reason));
        }
        let placed = rig.add_art(&animations, names, &sounds)?;
        for animation in self.animations.iter().filter(|animation| animation.purpose == Use::LeftOut) {
            rig.say(format!("{}: left out; {}.", animation.name, animation.reason));
        }
        rig.report.lines.extend(sound_lines);
        rig.report.lines.extend(placed.kept.iter().map(|file| format!("{file}: kept, as you have edited it.")));
        if !animations.is_empty() {
            rig.write_receipt(files);
        }
        vscc_core::tuning::carry_over(character, &mut rig.character);
        valid::within_limits(&rig.character)?;

        let counts = tally([
            (rig.remade.len(), "move"),
            (placed.added, "new picture"),
            (placed.updated, "changed picture"),
            (sounds.added, "sound"),
        ]);
        let counts = counts.collect::<Vec<_>>().join(", ");
        let is_unchanged = Character { imports: character.imports.clone(), ..rig.character.clone() } == *character;
        rig.report.summary = match is_unchanged {
            true => format!("{} is already imported; nothing has changed.", self.name),
            false if counts.is_empty() => format!("Imported {}.", self.name),
            false => format!("Imported {}: {counts}.", self.name),
        };
        *character = rig.character;
        Ok(rig.report)
    }

    fn digest_of_files(&self) -> String {
        let of_file = |file| digest(&vscc_core::read::whole(file).unwrap_or_default());
        let sum = self.files.par_iter().map(|file| of_file(file.as_path())).reduce(|| 0, u64::wrapping_add);
        named_digest("files", &sum.to_le_bytes())
    }
}

#[derive(Default)]
struct Rig {
    character: Character,
    before: Earlier,
    /// The `Source::item` of each animation's move, by the animation's name.
    items: FxHashMap<String, String>,
    /// By `Source::item`.
    poses: FxHashMap<String, Poses>,
    /// The items whose moves this import has made.
    remade: FxHashSet<String>,
    is_modern: bool,
    report: Report,
}

impl Rig {
    fn say(&mut self, line: String) {
        self.report.lines.push(line);
    }

    /// Art that only adds some moves is aligned with the fighter's own standing pose.
    fn alignment(&self, animations: &[Animation]) -> Option<Alignment> {
        let own = self.character.standing_frame().and_then(|frame| self.character.pictures.get(frame.picture?));
        let own = own.and_then(|picture| {
            Some(Alignment { pose: Pose::new((*picture.sprite().ok()?).clone(), true), origin: picture.origin })
        });
        let drawn =
            guess::standing_pose(animations).or(animations.first().and_then(|animation| animation.poses().next()))?;
        let stands = animations.iter().any(|animation| animation.purpose == Use::Role(Role::Stand));
        Some(match own.filter(|own| !own.pose.is_blank()) {
            Some(own) if !stands => own,
            Some(own) if own.pose.is_aligned_with(drawn) && own.pose.figure().bottom == drawn.figure().bottom => {
                Alignment { pose: drawn.clone(), ..own }
            }
            _ => {
                let frames = animations.iter().flat_map(|animation| &animation.frames);
                Alignment::of(
                    drawn,
                    frames.clone().find(|frame| std::ptr::eq(&frame.pose, drawn)).and_then(ArtFrame::origin),
                )
            }
        })
    }

    fn add_art(
        &mut self,
        animations: &[Animation],
        names: &mut FreeNames,
        sounds: &Sounds,
    ) -> Result<pictures::Placement, LimitReached> {
        let Some(alignment) = self.alignment(animations) else { return Ok(Default::default()) };
        let origins: Vec<Vec<Point>> = animations.par_iter().map(|animation| alignment.origins(animation)).collect();
        let mut items = self.before.items_for(&self.character, animations);
        for (item, _) in items.iter_mut().zip(animations).filter(|(_, it)| it.reason == stand_ins::NO_PROJECTILE) {
            merge::FLAME.clone_into(item);
        }
        let mut placed = pictures::place(&mut self.character, names, &self.before, (animations, &items), &origins)?;
        self.poses = items.iter().cloned().zip(placed.poses.drain(..)).collect();
        self.items = animations.iter().map(|animation| animation.name.clone()).zip(items).collect();
        let pictures_of = |animation: &Animation| -> Vec<Option<PictureId>> {
            animation.frames.iter().map(|frame| placed.slots.get(&frame.item).copied()).collect()
        };
        if let Some(portrait) = animations.iter().find(|animation| animation.purpose == Use::Portrait) {
            self.character.portrait = self.character.portrait.or(pictures_of(portrait).into_iter().flatten().next());
            self.say(format!("{}: the portrait; {}.", portrait.name, portrait.reason));
        }
        let fitter = BoxFitter::new(alignment.pose.placed(alignment.origin));
        let picture_of = |animation: &Animation| {
            let at = animation.frames.iter().position(|frame| frame.pose == alignment.pose)?;
            pictures_of(animation)[at]
        };
        let picture = animations.iter().find_map(picture_of).or_else(|| self.character.standing_frame()?.picture);
        let rest = Frame { picture, targets: fitter.standing_targets.clone(), ..Frame::default() };

        // Speeds and sizes come from this art alone, whatever else the character has.
        let mut model = Character::new("");
        model.moves.add(Move { frames: vec![rest.clone()], ..Move::for_role(Role::Stand) })?;
        let build = rules::build(&model);
        if self.character.standing_frame().is_none() {
            self.character.gravity = rules::gravity_for(build.height);
            modern::set_rules(&mut self.character);
            self.character.art_scale = art_scale(alignment.pose.height());
            let height = counted(alignment.pose.height() as usize, "pixel");
            self.say(format!("It stands {height} high, and is shown at {}.", self.character.art_scale));
        }
        model.gravity = self.character.gravity;
        let has_many_poses = placed.slots.len() > MOST_POSES_BOXED;
        if has_many_poses {
            self.say(
                "With so many poses, spare moves have one target box a frame; Auto box draws closer ones.".to_owned(),
            );
        }
        let with_pictures = self.character.clone();
        let strikes_low = animations.iter().any(|animation| {
            matches!(animation.purpose, Use::Attack(Environment::CROUCH) | Use::Shoot(Environment::CROUCH))
        });
        let standing_stances = if strikes_low { Environment::STAND } else { Environment::GROUND };
        let gait = Gait::of(&model);
        let mut builder = MoveBuilder {
            character: &with_pictures,
            fitter: &fitter,
            sounds,
            build,
            gait,
            rest,
            standing_stances,
            has_many_poses,
            jab: None,
        };

        builder.jab = builder.choose_jab(animations, &pictures_of);
        let (deleted, wanted): (Vec<_>, Vec<_>) = animations.iter().partition(|it| self.stays_deleted(it));
        deleted.iter().for_each(|animation| self.say_deleted(&animation.name));
        let mut projectiles = Vec::new();
        for &animation in wanted.iter().filter(|animation| animation.purpose == Use::Projectile) {
            projectiles
                .push((animation, self.put(builder.make(animation, pictures_of(animation), None, 0), animation)?));
        }
        let others =
            wanted.into_iter().filter(|animation| !matches!(animation.purpose, Use::Projectile | Use::Portrait));
        let mut in_turn = projectiles.iter().cycle();
        let mut launched_by = |attack: &Animation| {
            let own = projectiles.iter().find(|(projectile, _)| guess::is_shot_of(projectile, attack));
            own.or_else(|| in_turn.next()).map(|&(_, id)| id)
        };
        let jobs: Vec<_> = others
            .map(|animation| {
                (animation, matches!(animation.purpose, Use::Shoot(_)).then(|| launched_by(animation)).flatten())
            })
            .collect();
        let make = |(turn, (animation, projectile))| {
            (animation, builder.make(animation, pictures_of(animation), projectile, turn))
        };
        self.add_moves(jobs.into_par_iter().enumerate().map(make).collect(), &builder)?;
        if builder.rest.picture.is_some() {
            self.fill_roles(&builder.rest)?;
            self.fill_repertoire(&builder)?;
            if self.is_modern {
                self.modernise(gait)?;
            }
        }
        self.remove_unused_flame();
        if self.character.moves.with_role(Role::Crouch).is_none() {
            self.say("The art has no crouch, so with Down held the fighter is shown standing.".to_owned());
        }
        let starts_crouched = |found: &Move| self.is_ours(found) && found.environments == Environment::GROUND;
        if !strikes_low && self.character.moves.iter().any(|(_, found)| starts_crouched(found)) {
            self.say("The art has no crouching attack, so its standing attacks also start from a crouch.".to_owned());
        }
        Ok(placed)
    }
}
