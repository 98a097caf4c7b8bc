//! The origin of every pose, so that the fighter's feet stay where they are.

use vscc_core::{Environment, Point, Role};
use vscc_project::intake::between_the_feet;

use crate::boxes::ColourHistogram;
use crate::{Animation, Area, ArtFrame, Pose, Use, median};

/// Poses are compared at about this many rows.
const SAMPLES: i32 = 32;

/// The standing pose and its origin.
pub struct Alignment {
    pub pose: Pose,
    pub origin: Point,
}

impl Alignment {
    /// Puts the origin between the feet, but never far from under the torso: a cloak or sword can look like a foot.
    pub fn of(pose: &Pose, stated: Option<Point>) -> Self {
        let feet = between_the_feet(&pose.sprite).unwrap_or_default();
        let leeway = pose.height() / 12;
        let x = i32::from(feet.x).clamp(pose.torso - leeway, pose.torso + leeway);
        Self { pose: pose.clone(), origin: stated.unwrap_or(Point::clamped(x, feet.y.into())) }
    }

    /// An origin for each frame. Frames that the artist drew on one canvas share an origin, which keeps them aligned.
    pub fn origins(&self, animation: &Animation) -> Vec<Point> {
        let Some(first) = animation.poses().next() else { return vec![self.origin; animation.frames.len()] };
        let is_planted =
            animation.purpose.is_attack() || matches!(animation.purpose, Use::Role(Role::Stand | Role::Block));
        let shared = animation.poses().all(|pose| pose.is_aligned_with(first)).then(|| match animation.purpose {
            Use::Projectile | Use::Portrait => centre(first),
            _ if first.is_aligned_with(&self.pose) => self.origin,
            _ => self.on_another_canvas(animation, first, is_planted),
        });
        let own = |pose: &Pose| match animation.purpose {
            Use::Projectile | Use::Portrait => centre(pose),
            _ if pose.is_aligned_with(&self.pose)
                && animation.poses().filter(|other| other.is_aligned_with(pose)).count() + 1
                    >= animation.frames.len() =>
            {
                self.origin
            }
            _ if pose.is_lying(&self.pose) => Point::clamped(self.column(pose, false), pose.underside()),
            _ => Point::clamped(self.column(pose, is_planted), pose.figure().bottom),
        };
        let mut origins: Vec<Point> = animation
            .frames
            .iter()
            .map(|frame| frame.origin().or(shared).unwrap_or_else(|| own(&frame.pose)))
            .collect();
        if shared.is_some() && animation.frames.iter().all(|frame| frame.origin().is_none()) {
            self.keep_to_the_floor(animation, &mut origins);
        }
        // A knockdown may be drawn only as far as its flight, but its last pose is held on the ground.
        let is_fall = animation.purpose == Use::Role(Role::Knockdown);
        if let Some((origin, last)) = origins.last_mut().zip(animation.frames.last()).filter(|_| is_fall)
            && !last.pose.is_blank()
            && (i32::from(origin.y) - last.pose.figure().bottom) * 6 > self.pose.height()
        {
            *origin = Point::clamped(origin.x.into(), last.pose.underside());
        }
        origins
    }

    /// Corrects poses that were put too high or too low on their canvas. A jump's arc is the arena's to add.
    fn keep_to_the_floor(&self, animation: &Animation, origins: &mut [Point]) {
        let height = self.pose.height();
        let floor = |origin: &Point| i32::from(origin.y) - i32::from(self.origin.y) + self.pose.figure().bottom;
        let lift = |(frame, origin): (&ArtFrame, &Point)| floor(origin) - frame.pose.figure().bottom;
        let drawn = animation.frames.iter().zip(&*origins).filter(|(frame, _)| !frame.pose.is_blank());
        let least = drawn.map(lift).min().unwrap_or(0);
        let colours = ColourHistogram::of(&self.pose.firm);
        for (frame, origin) in animation.frames.iter().zip(origins).filter(|(frame, _)| !frame.pose.is_blank()) {
            let lift = lift((frame, origin));
            // A smear may sweep below the floor, but not a fair part of the fighter.
            let is_sunk = || {
                let (pose, figure) = (&frame.pose, frame.pose.figure());
                let below = Area { top: floor(origin), ..figure }.points(1).map(|(x, y)| pose.index_at(x, y));
                let own = below.filter(|&index| index != 0 && colours.has(pose.firm.colours[usize::from(index)]));
                -lift > height / 8 && !pose.is_aligned_with(&self.pose) && own.count() as u32 > self.pose.mass / 16
            };
            let lowered = match animation.purpose {
                Use::Role(Role::Jump | Role::Fall) | Use::Attack(Environment::AIR) => lift - lift.clamp(0, height / 3),
                Use::Role(Role::Walk | Role::Back | Role::Crouch | Role::Block) | Use::Attack(_) => match () {
                    () if least > height / 4 => least,
                    () if is_sunk() => lift,
                    () => 0,
                },
                _ => 0,
            };
            *origin = Point::clamped(origin.x.into(), i32::from(origin.y) - lowered);
        }
    }

    /// Estimates the origin on a canvas of another size. That is usually the standing canvas extended on one side or
    /// both, so the estimate snaps to those positions when it is close.
    fn on_another_canvas(&self, animation: &Animation, first: &Pose, is_planted: bool) -> Point {
        let mut columns: Vec<i32> = animation.poses().map(|pose| self.column(pose, false)).collect();
        let cycles = matches!(animation.purpose, Use::Role(Role::Walk | Role::Back | Role::Jump | Role::Fall));
        let seen_x = median(&mut columns).filter(|_| cycles).unwrap_or_else(|| self.column(first, is_planted));
        let lowest = animation.poses().map(|pose| pose.figure().bottom).max().filter(|_| cycles);
        let seen_y = lowest.unwrap_or(first.figure().bottom);
        let snap = |seen: i32, own: i16, growth: i32, leeway: i32| {
            let usual = [growth / 2, growth, 0].map(|shift| i32::from(own) + shift).into_iter();
            usual
                .min_by_key(|usual| (usual - seen).abs())
                .filter(|usual| (usual - seen).abs() <= leeway)
                .unwrap_or(seen)
        };
        let (own, other, height) = (self.pose.canvas(), first.canvas(), self.pose.height());
        let x = snap(seen_x, self.origin.x, i32::from(other.0) - i32::from(own.0), height / 16);
        Point::clamped(x, snap(seen_y, self.origin.y, i32::from(other.1) - i32::from(own.1), height / 32))
    }

    /// The origin's x in a pose. It follows the torso; or, if the feet stay planted, it is where the pose best matches
    /// the standing one, with the legs counting most.
    fn column(&self, pose: &Pose, is_planted: bool) -> i32 {
        let by_torso = pose.torso - self.pose.torso;
        if !is_planted {
            return i32::from(self.origin.x) + by_torso;
        }
        let (rest, height) = (self.pose.figure(), self.pose.height());
        let (step, down) = ((height / SAMPLES).max(1) as usize, pose.figure().bottom - rest.bottom);
        let colour = |pose: &Pose, x, y| {
            Some(pose.index_at(x, y)).filter(|&index| index != 0).map(|index| pose.firm.colours[usize::from(index)])
        };
        let rows = (rest.top..rest.bottom).rev().step_by(step);
        let places = rows.flat_map(|y| (rest.left..rest.right).step_by(step).map(move |x| (x, y)));
        let samples: Vec<_> = places.filter_map(|(x, y)| Some((x, y, colour(&self.pose, x, y)?))).collect();
        let fit = |shift: &i32| {
            let worth = |&(x, y, own): &(i32, i32, _)| {
                let matched = colour(pose, x + shift, y + down).map_or(0, |found| if found == own { 2 } else { 1 });
                matched * if (rest.bottom - y) * 4 <= height { 3 } else { 1 }
            };
            (samples.iter().map(worth).sum::<i32>(), -(shift - by_torso).abs())
        };
        let rough = (by_torso - height..=by_torso + height).step_by(step).max_by_key(fit).unwrap_or(by_torso);
        i32::from(self.origin.x) + (rough - step as i32..=rough + step as i32).max_by_key(fit).unwrap_or(rough)
    }
}

fn centre(pose: &Pose) -> Point {
    let figure = pose.figure();
    Point::clamped((figure.left + figure.right) / 2, (figure.top + figure.bottom) / 2)
}
