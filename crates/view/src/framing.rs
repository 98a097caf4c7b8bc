//! A camera that stays as close as it can while showing both fighters and the floor. It zooms out as soon as they need
//! the room, but zooms in only after a wait, so that it does not go in and out with each jump.

use vscc_arena::{Area, Arena, Figure, Round};
use vscc_core::{Speed, Ticks};
use vscc_widgets::{Rect, Size, Zoom};

use crate::stage::{WIDTH, floor_margin};
use crate::{Camera, FightView};

/// A shot's `scale` when it shows half of the stage's width, and all of it.
const CLOSE: i32 = 240;
const WHOLE: i32 = CLOSE / 2;
/// Between those two, the camera may also rest at the sharp scale that is nearest to this.
const MEDIUM: i32 = 168;
/// The camera zooms in once a closer shot would have been enough for this many ticks.
const ZOOM_IN_DELAY: u32 = 2 * Ticks::PER_SECOND;
/// The most that the camera glides in a tick: in scale, and in stage units.
const ZOOM_OUT: i32 = 8;
const ZOOM_IN: i32 = 4;
const PAN: i32 = 6;
/// The least room between a body and the view's edge, in stage units.
const MARGIN: i32 = 6;
/// How much of a close shot the life bars cover, in stage units.
const BARS: i32 = 18;

/// The floor always lies at one height on the screen.
#[derive(Clone, Copy)]
struct Shot {
    /// In the units of a `Position`.
    middle: i32,
    scale: i32,
}

/// A fight, and the size of the view that shows it.
#[derive(Clone, Copy)]
struct Viewport<'a> {
    fight: &'a FightView,
    view: Size,
}

pub struct Framing {
    shown: Shot,
    goal: Shot,
    /// For how many ticks a closer shot would have done, and the closest that suits them all.
    spare: Option<(u32, i32)>,
}

impl Framing {
    pub fn new(fight: &FightView, view: Size, arena: &Arena, round: &Round) -> Self {
        let viewport = Viewport { fight, view };
        let subject = viewport.with_room(arena, round);
        let goal = viewport.centred(subject, viewport.resting_scale(subject));
        Self { shown: goal, goal, spare: None }
    }

    /// Call after each tick forward.
    pub fn follow(&mut self, fight: &FightView, view: Size, arena: &Arena, round: &Round) {
        let viewport = Viewport { fight, view };
        let subject = viewport.with_room(arena, round);
        let needed = viewport.resting_scale(subject);
        let (ticks, closest) = self.spare.unwrap_or((0, CLOSE));
        self.spare = (needed > self.goal.scale).then_some((ticks + 1, closest.min(needed)));
        self.goal = match self.spare.take_if(|(ticks, _)| *ticks >= ZOOM_IN_DELAY) {
            Some((_, closest)) => viewport.centred(subject, closest),
            None => viewport.panned_to(subject, Shot { scale: self.goal.scale.min(needed), ..self.goal }),
        };
        let scale = self.goal.scale.clamp(self.shown.scale - ZOOM_OUT, self.shown.scale + ZOOM_IN);
        let (across, fastest) = (self.goal.middle - self.shown.middle, viewport.fine(PAN));
        // A zoom and its pan end together.
        let pan = match self.goal.scale - self.shown.scale {
            0 => across.clamp(-fastest, fastest),
            left => Zoom::new((scale - self.shown.scale).abs(), left.abs()).apply(across),
        };
        self.shown = Shot { middle: self.shown.middle + pan, scale };
        self.keep_up(fight, view, arena, round);
    }

    /// Moves only if a fighter would be out of view, having outrun the glide or been stepped back.
    pub fn keep_up(&mut self, fight: &FightView, view: Size, arena: &Arena, round: &Round) {
        let viewport = Viewport { fight, view };
        let bodies = viewport.bodies(arena, round);
        self.shown =
            viewport.panned_to(bodies, Shot { scale: self.shown.scale.min(viewport.scale_for(bodies)), ..self.shown });
    }

    pub fn camera(&self, fight: &FightView, view: Rect) -> Camera {
        fight.camera_at(view, Viewport { fight, view: view.size() }.magnify(self.shown.scale), self.shown.middle)
    }
}

impl Viewport<'_> {
    fn magnify(self, scale: i32) -> Zoom {
        Zoom::new(scale, WHOLE * WIDTH / self.view.width)
    }

    /// From stage units to the units of a `Position`.
    fn fine(self, pixels: i32) -> i32 {
        self.fight.fit.undo(pixels * Speed::PIXEL)
    }

    /// Half the width of a shot.
    fn reach(self, scale: i32) -> i32 {
        Zoom::new(scale, WHOLE).undo(self.fine(WIDTH / 2))
    }

    /// The fighters' feet and target boxes.
    fn bodies(self, arena: &Arena, round: &Round) -> Area {
        let body = |figure: &Figure<'_>| {
            let feet = standing(figure, 0);
            figure.frame.targets.iter().map(|&target| Area::of(target, &figure.body)).fold(feet, Area::union)
        };
        let whole = fighters(arena, round).map(|figure| body(&figure)).reduce(Area::union).unwrap_or_default();
        let (most, margin) = (self.fine(WIDTH), self.fine(MARGIN));
        let (left, right) = (whole.left.max(-most) - margin, whole.right.min(most) + margin);
        Area { left, right, top: whole.top.min(most) + margin, bottom: 0 }
    }

    /// The bodies with their attack boxes and some room around them. The room follows from each fighter's size and not
    /// from its boxes, which change with each frame and would make the camera stop and start.
    fn with_room(self, arena: &Arena, round: &Round) -> Area {
        let (edge, mut subject) = (self.fine(WIDTH / 2), self.bodies(arena, round));
        for figure in fighters(arena, round) {
            let build = arena.kits[figure.owner].build;
            let room = standing(&figure, Speed::pixels(build.height.max(build.width)).0 * 3 / 5);
            let room = Area { top: Speed::pixels(build.height).0 + self.fine(BARS), ..room };
            let all = figure.frame.boxes.iter().map(|&hitbox| Area::of(hitbox, &figure.body)).fold(room, Area::union);
            subject = subject.union(Area { left: all.left.max(-edge), right: all.right.min(edge), ..all });
        }
        subject
    }

    /// The closest scale that shows the subject, but never so far out that the scenery fails to fill the view.
    fn scale_for(self, subject: Area) -> i32 {
        let floor_margin = floor_margin(self.view.height);
        let headroom = |scale: i32| self.magnify(scale).undo(self.view.height - floor_margin);
        let has_floor =
            |scale: i32| scale >= WHOLE || self.magnify(scale).apply(self.fight.scenery.below_floor()) >= floor_margin;
        let shows = |scale: i32| {
            subject.right - subject.left <= 2 * self.reach(scale) && subject.top <= self.fine(headroom(scale))
        };
        (1..=CLOSE).rev().find(|&scale| shows(scale) || !has_floor(scale - 1)).unwrap_or(WHOLE)
    }

    /// Pixel art looks best at a whole multiple of its size, so the camera rests at few scales.
    fn resting_scale(self, subject: Area) -> i32 {
        let is_whole = |scale: &i32| {
            let zoom = self.fight.fit * self.magnify(*scale);
            zoom.numerator() % zoom.denominator() == 0
        };
        let medium = (WHOLE + 1..CLOSE).filter(is_whole).min_by_key(|scale| scale.abs_diff(MEDIUM));
        let needed = self.scale_for(subject);
        [Some(CLOSE), medium, Some(WHOLE)].into_iter().flatten().find(|&rest| rest <= needed).unwrap_or(needed)
    }

    fn centred(self, subject: Area, scale: i32) -> Shot {
        self.panned_to(subject, Shot { middle: subject.left.midpoint(subject.right), scale })
    }

    /// Pans as little as will show the subject, and past the stage's edge only if the subject is there.
    fn panned_to(self, subject: Area, Shot { middle, scale }: Shot) -> Shot {
        let reach = self.reach(scale);
        let slack = (self.reach(WHOLE) - reach).max(0);
        let (least, most) = (subject.right - reach, subject.left + reach);
        let middle = if least <= most { middle.clamp(-slack, slack).clamp(least, most) } else { least.midpoint(most) };
        Shot { middle, scale }
    }
}

fn fighters<'a>(arena: &'a Arena, round: &Round) -> impl Iterator<Item = Figure<'a>> {
    round.figures(arena).into_iter().filter(|figure| figure.kind == vscc_arena::FigureKind::Fighter)
}

/// A line through a figure's feet, `reach` to each side.
fn standing(figure: &Figure<'_>, reach: i32) -> Area {
    let at = figure.body.position;
    Area { left: at.x - reach, bottom: at.y, right: at.x + reach, top: at.y }
}
