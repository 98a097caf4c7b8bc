//! One animation as one move.

use vscc_core::rules::Gait;
use vscc_core::{
    Build, Character, Environment, Frame, Friction, Loop, Move, MoveId, PictureId, Point, Rank, Rect, Repeat, Role,
    Spawn, Speed, Ticks, Trigger, Velocity, Weight,
};

use super::attacks::{self, spread};
use super::sounds::{Cue, Sounds};
use crate::boxes::{BoxFitter, BoxKind};
use crate::names::{Name, Vocabulary};
use crate::specials::pose_only;
use crate::{Animation, Area, ArtFrame, Use};

const DASH_TICKS: u16 = 22;
/// Only this many frames of a projectile are used. In most packs the rest show it bursting.
const FLIGHT_FRAMES: usize = 4;

/// The ticks that an untimed role takes in all, and the most for one of its frames.
const fn pace(role: Role) -> (u16, u16) {
    match role {
        Role::Stand | Role::Intro | Role::Win => (48, 10),
        Role::Walk | Role::Back => (40, 8),
        Role::Jump => (30, 9),
        Role::Fall => (18, 6),
        Role::Struck | Role::CrouchStruck | Role::AirStruck => (15, 8),
        Role::Knockdown | Role::Die => (36, 8),
        Role::GetUp => (24, 6),
        Role::Crouch => (24, 6),
        Role::Block | Role::CrouchBlock | Role::Land => (10, 4),
    }
}

/// What every move of one fighter is made with.
pub struct MoveBuilder<'a> {
    pub character: &'a Character,
    pub fitter: &'a BoxFitter,
    pub sounds: &'a Sounds,
    pub build: Build,
    pub gait: Gait,
    /// The standing pose, boxed.
    pub rest: Frame,
    /// Where standing attacks start: from a crouch too, if the art has no crouching attack.
    pub standing_stances: Environment,
    /// Whether spare moves get only a box around each figure.
    pub has_many_poses: bool,
    /// The name of the attack that is made light although its name does not say so.
    pub jab: Option<String>,
}

fn cycle(of: &Move) -> Option<Loop> {
    Some(Loop { first: 0, last: of.frames.len().checked_sub(1)?, repeat: Repeat::WhileHeld })
}

fn start_moving(made: &mut Move, speed: Speed) {
    if let Some(first) = made.frames.first_mut() {
        (first.zero_x, first.speed_change.x) = (true, speed);
    }
}

fn is_timed(art: &[ArtFrame]) -> bool {
    !art.is_empty() && art.iter().all(|frame| frame.ticks.is_some())
}

/// Replaces the fitted boxes with those that the pack's own files give.
fn use_stated_boxes(made: &mut Move, art: &[ArtFrame], is_attack: bool) {
    let states_hits = is_attack && art.iter().any(|frame| frame.origin().is_some() && !frame.marks.attacks.is_empty());
    for (frame, ArtFrame { marks, .. }) in made.frames.iter_mut().zip(art) {
        frame.boxes.retain(|_| !states_hits);
        let Some((x, y)) = marks.origin else { continue };
        let corner = |column: i32, row: i32| Point::clamped(column.saturating_sub(x), y.saturating_sub(row));
        let placed = |areas: &[Area]| {
            let rects = areas.iter().map(|it| Rect::between(corner(it.left, it.top), corner(it.right, it.bottom)));
            rects.filter(|rect| rect.width() > 0 && rect.height() > 0).collect()
        };
        marks.targets.iter().for_each(|targets| frame.targets = placed(targets));
        frame.boxes.extend(placed(if states_hits { &marks.attacks } else { &[] }));
    }
}

impl MoveBuilder<'_> {
    /// From the origin. An attack that falls short of this barely leaves the body.
    pub fn least_reach(&self) -> i32 {
        Rect::around(self.rest.targets.iter().copied()).map_or(0, |body| i32::from(body.right)) + self.build.height / 6
    }

    /// Of several standing attacks whose names give no weight, the one with the least wind-up and reach is the jab.
    pub fn choose_jab(
        &self,
        all: &[Animation],
        pictures_of: &dyn Fn(&Animation) -> Vec<Option<PictureId>>,
    ) -> Option<String> {
        let standing = all.iter().filter(|animation| animation.purpose == Use::Attack(Environment::STAND));
        let weights: Vec<_> = standing.map(|it| (it, Name::of(&it.name).weight())).collect();
        if weights.len() < 2 || weights.iter().any(|(_, weight)| *weight == Some(Weight::Light)) {
            return None;
        }
        let unweighted = weights.into_iter().filter(|(_, weight)| weight.is_none());
        let made = unweighted.map(|(animation, _)| (animation, self.make(animation, pictures_of(animation), None, 0)));
        let reaches = self.least_reach()..=self.build.height;
        let short = made.filter(|(_, made)| made.hit_runs().count() == 1 && reaches.contains(&attacks::tip(made)));
        let (jab, _) = short.min_by_key(|(it, made)| {
            (it.is_doubtful(), !Name::of(&it.name).is_plain_attack(), attacks::quickness(made).0, attacks::tip(made))
        })?;
        Some(jab.name.clone())
    }

    /// `turn` counts the moves, for variety in sounds. An attack has no input yet.
    pub fn make(
        &self,
        animation: &Animation,
        pictures: Vec<Option<PictureId>>,
        projectile: Option<MoveId>,
        turn: usize,
    ) -> Move {
        let frame = |(frame, picture): (&ArtFrame, _)| Frame {
            picture,
            ticks: frame.ticks.unwrap_or(attacks::UNTIMED),
            ..Frame::default()
        };
        let frames = animation.frames.iter().zip(pictures).map(frame).collect();
        let mut made = Move { frames, ..Move::new(&animation.name, Trigger::Player(Vec::new())) };
        if animation.is_doubtful() {
            let purpose = animation.purpose.title().to_lowercase();
            made.flags.push(format!("Taken for {purpose}, as {}.", animation.grounds()));
        }
        let art = animation.frames.as_slice();
        match animation.purpose {
            Use::Role(role) => self.role(&mut made, role, art),
            Use::Attack(stance) => self.attack(&mut made, stance, art, None, turn),
            Use::Shoot(stance) => self.attack(&mut made, stance, art, projectile, turn),
            Use::Dash => self.dash(&mut made),
            Use::Projectile => self.projectile(&mut made),
            Use::Spare if self.has_many_poses => {
                for frame in &mut made.frames {
                    frame.targets.extend(frame.picture.and_then(|id| self.character.pictures.get(id)?.solid_figure()));
                }
            }
            Use::Spare | Use::Portrait | Use::LeftOut => self.draw_boxes(&mut made, BoxKind::Harmless),
        }
        made
    }

    fn draw_boxes(&self, made: &mut Move, purpose: BoxKind) {
        self.fitter.box_move(made, &self.fitter.poses(self.character, made), purpose);
    }

    fn role(&self, made: &mut Move, role: Role, art: &[ArtFrame]) {
        made.trigger = Trigger::System(role);
        self.draw_boxes(made, BoxKind::of(made));
        use_stated_boxes(made, art, false);
        let ((whole, longest), count) = (pace(role), made.frames.len().min(u16::MAX.into()) as u16);
        if !is_timed(art) {
            let each = Ticks((whole / count.max(1)).clamp(if whole > 20 { 2 } else { 1 }, longest));
            made.frames.iter_mut().for_each(|frame| frame.ticks = each);
        }
        let reacts = matches!(role, Role::Struck | Role::Knockdown | Role::Die | Role::Block);
        if let Some(first) = made.frames.first_mut() {
            // Art often begins a reaction with the standing pose, but in a fight the reaction must show at once.
            if reacts && count > 1 && first.picture == self.rest.picture {
                first.ticks = Ticks(1);
            }
            first.sound = self.sounds.of(Cue::Role(role), 0);
            if role == Role::Jump {
                first.speed_change = Velocity { x: Speed(0), y: self.gait.jump.y };
            }
        }
        match role {
            Role::Walk => start_moving(made, self.gait.walk),
            Role::Back => start_moving(made, -self.gait.back),
            Role::Fall | Role::AirStruck => made.environments = Environment::AIR,
            Role::Crouch | Role::CrouchBlock | Role::CrouchStruck => made.environments = Environment::CROUCH,
            _ => {}
        }
        if matches!(role, Role::Stand | Role::Walk | Role::Back) {
            made.looping = cycle(made);
        }
        if matches!(role, Role::Crouch | Role::CrouchBlock) {
            loop_lowest_frames(made);
        }
    }

    fn attack(&self, made: &mut Move, stance: Environment, art: &[ArtFrame], projectile: Option<MoveId>, turn: usize) {
        made.environments = if stance == Environment::STAND { self.standing_stances } else { stance };
        let kicks = Name::of(&made.name).has(Vocabulary::new("kick"));
        self.draw_boxes(made, if kicks { BoxKind::Kick } else { BoxKind::Attack });
        use_stated_boxes(made, art, true);
        let first = attacks::active_frames(made).start;
        if let Some(projectile) = projectile {
            let muzzle = self.fitter.launch_height(self.character, &made.frames[first]).unwrap_or_default();
            let height = muzzle.clamp(self.build.height / 4, self.build.height * 3 / 4);
            made.frames.iter_mut().for_each(|frame| frame.boxes.clear());
            made.frames[first].spawn = Some(Spawn { projectile, offset: Point::clamped(self.build.width / 2, height) });
        }
        if projectile.is_some() || Name::of(&made.name).has(Vocabulary::SPECIAL) {
            made.rank = Rank::Special;
        }
        let own_rest =
            made.frames.iter().find(|frame| !frame.strikes()).filter(|_| stance != Environment::STAND).cloned();
        let weight = (self.jab.as_ref() == Some(&made.name)).then_some(Weight::Light);
        attacks::tune(made, (is_timed(art), weight), own_rest.as_ref().unwrap_or(&self.rest), self.build);
        let first = attacks::active_frames(made).start;
        if stance == Environment::AIR && Name::of(&made.name).has(Vocabulary::new("dive")) {
            let dive = &mut made.frames[first];
            (dive.zero_x, dive.zero_y) = (true, true);
            dive.speed_change = Velocity { x: Speed(self.gait.walk.0 * 2), y: -self.gait.walk };
        }
        let launch = projectile.and_then(|_| self.sounds.of(Cue::Launch, turn));
        made.frames[first].sound = launch.or(self.sounds.of(Cue::Swing, turn));
        self.sound_hits(made, turn);
    }

    fn sound_hits(&self, made: &mut Move, turn: usize) {
        for hit in made.frames.iter_mut().filter_map(|frame| frame.hit.as_mut()) {
            (hit.hit_sound, hit.block_sound) = (self.sounds.of(Cue::Impact, turn), self.sounds.of(Cue::Blocked, turn));
        }
    }

    fn dash(&self, made: &mut Move) {
        self.draw_boxes(made, BoxKind::Harmless);
        spread(&mut made.frames, DASH_TICKS);
        let speed = Speed(self.gait.walk.0 * 5 / 2);
        start_moving(made, if is_backward(&made.name) { -speed } else { speed });
        made.friction = Friction(10);
    }

    fn projectile(&self, made: &mut Move) {
        made.frames.truncate(FLIGHT_FRAMES);
        self.draw_boxes(made, BoxKind::Projectile);
        start_moving(made, Speed(self.gait.walk.0 * 2));
        made.set_hit(0, attacks::hit(Weight::Medium, self.build));
        made.lifetime = Ticks(60);
        self.sound_hits(made, 0);
    }

    /// Makes an attack from one ordinary pose, for art that has no attack in it.
    pub fn shove(&self, pose: &Frame) -> Move {
        let mut made =
            Move { frames: vec![pose_only(pose)], ..Move::new("a pose of its own", Trigger::Player(Vec::new())) };
        self.attack(&mut made, Environment::STAND, &[], None, 0);
        made
    }
}

pub fn is_backward(name: &str) -> bool {
    Name::of(name).words.iter().any(|word| word.starts_with("back"))
}

/// A crouch that is drawn going down and up again is held at its lowest.
fn loop_lowest_frames(crouch: &mut Move) {
    let top = |frame: &Frame| Rect::around(frame.targets.iter().copied()).map(|body| i32::from(body.top));
    let Some(lowest) = crouch.frames.iter().filter_map(top).min() else { return };
    let is_down = |frame: &Frame| top(frame).is_some_and(|top| top <= lowest + lowest / 8);
    let ends = crouch.frames.iter().position(is_down).zip(crouch.frames.iter().rposition(is_down));
    crouch.looping = ends.map(|(first, last)| Loop { first, last, repeat: Repeat::WhileHeld });
}
