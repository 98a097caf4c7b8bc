//! Test's camera: as close as shows both fighters and the floor. It draws back as soon as they need the room, and closes
//! in only after they have long done without it, so that it does not pump with each jump.

use vscc_arena::{Area, Arena, Figure, Round};
use vscc_core::{Speed, Ticks};
use vscc_widgets::{Rect, Size, Zoom};

use super::venue::{self, Camera, Venue, product};

/// A shot's `scale` when it shows half of the stage's width, and all of it.
const CLOSE: i32 = 240;
const WHOLE: i32 = CLOSE / 2;
/// One more scale to rest at is looked for around this.
const MEDIUM: i32 = 168;
/// Ticks for which a closer shot must have been enough.
const PATIENCE: u32 = 2 * Ticks::PER_SECOND;
/// The most that the camera glides in a tick: in scale, and in the stage's pixels.
const DRAW_BACK: i32 = 8;
const CLOSE_IN: i32 = 4;
const PAN: i32 = 6;
/// In the stage's pixels: what a body is kept inside the view by.
const MARGIN: i32 = 6;
/// The same: what the life bars cover of a close shot.
const BARS: i32 = 18;

/// The floor always lies at one height on the screen.
#[derive(Clone, Copy)]
struct Shot {
    /// In the units of a `Position`.
    middle: i32,
    scale: i32,
}

/// A venue seen through a view of one size.
#[derive(Clone, Copy)]
struct Lens<'a> {
    venue: &'a Venue,
    view: Size,
}

pub struct Framing {
    shown: Shot,
    goal: Shot,
    /// For how many ticks a closer shot would have done, and the closest that suits them all.
    spare: Option<(u32, i32)>,
}

impl Framing {
    pub fn new(venue: &Venue, view: Size, arena: &Arena, round: &Round) -> Self {
        let lens = Lens { venue, view };
        let subject = lens.with_room(arena, round);
        let goal = lens.centred(subject, lens.resting_scale(subject));
        Self { shown: goal, goal, spare: None }
    }

    /// Call after each tick forward.
    pub fn follow(&mut self, venue: &Venue, view: Size, arena: &Arena, round: &Round) {
        let lens = Lens { venue, view };
        let subject = lens.with_room(arena, round);
        let needed = lens.resting_scale(subject);
        let (ticks, closest) = self.spare.unwrap_or((0, CLOSE));
        self.spare = (needed > self.goal.scale).then_some((ticks + 1, closest.min(needed)));
        self.goal = match self.spare.take_if(|(ticks, _)| *ticks >= PATIENCE) {
            Some((_, closest)) => lens.centred(subject, closest),
            None => lens.panned_to(subject, Shot { scale: self.goal.scale.min(needed), ..self.goal }),
        };
        let scale = self.goal.scale.clamp(self.shown.scale - DRAW_BACK, self.shown.scale + CLOSE_IN);
        let (across, fastest) = (self.goal.middle - self.shown.middle, lens.fine(PAN));
        // A zoom and its pan end together.
        let pan = match self.goal.scale - self.shown.scale {
            0 => across.clamp(-fastest, fastest),
            left => Zoom::new((scale - self.shown.scale).abs(), left.abs()).apply(across),
        };
        self.shown = Shot { middle: self.shown.middle + pan, scale };
        self.keep_up(venue, view, arena, round);
    }

    /// Moves only if a fighter would be out of view, having outrun the glide or been stepped back.
    pub fn keep_up(&mut self, venue: &Venue, view: Size, arena: &Arena, round: &Round) {
        let lens = Lens { venue, view };
        let bodies = lens.bodies(arena, round);
        self.shown = lens.panned_to(bodies, Shot { scale: self.shown.scale.min(lens.scale_for(bodies)), ..self.shown });
    }

    pub fn camera(&self, venue: &Venue, view: Rect) -> Camera {
        venue.camera_at(view, Lens { venue, view: view.size() }.magnify(self.shown.scale), self.shown.middle)
    }
}

impl Lens<'_> {
    fn magnify(self, scale: i32) -> Zoom {
        Zoom::new(scale, WHOLE * venue::WIDTH / self.view.width)
    }

    /// From the stage's pixels to the units of a `Position`.
    fn fine(self, pixels: i32) -> i32 {
        self.venue.fit.undo(pixels * Speed::PIXEL)
    }

    /// Half the width of a shot.
    fn reach(self, scale: i32) -> i32 {
        Zoom::new(scale, WHOLE).undo(self.fine(venue::WIDTH / 2))
    }

    /// The fighters' feet and target boxes.
    fn bodies(self, arena: &Arena, round: &Round) -> Area {
        let body = |figure: &Figure<'_>| {
            let feet = standing(figure, 0);
            figure.frame.targets.iter().map(|&target| Area::of(target, &figure.body)).fold(feet, Area::union)
        };
        let whole = fighters(arena, round).map(|figure| body(&figure)).reduce(Area::union).unwrap_or_default();
        let (most, margin) = (self.fine(venue::WIDTH), self.fine(MARGIN));
        let (left, right) = (whole.left.max(-most) - margin, whole.right.min(most) + margin);
        Area { left, right, top: whole.top.min(most) + margin, bottom: 0 }
    }

    /// With their attack boxes, and room to stand in. That goes by their build, as boxes
    /// that change with each frame would make the camera stop and start.
    fn with_room(self, arena: &Arena, round: &Round) -> Area {
        let (edge, mut subject) = (self.fine(venue::WIDTH / 2), self.bodies(arena, round));
        for figure in fighters(arena, round) {
            let build = arena.kits[figure.owner].build;
            let room = standing(&figure, Speed::pixels(build.height.max(build.width)).0 * 3 / 5);
            let room = Area { top: Speed::pixels(build.height).0 + self.fine(BARS), ..room };
            let all = figure.frame.boxes.iter().map(|&hitbox| Area::of(hitbox, &figure.body)).fold(room, Area::union);
            subject = subject.union(Area { left: all.left.max(-edge), right: all.right.min(edge), ..all });
        }
        subject
    }

    /// The closest that shows it, but no further back than the scenery has floor for.
    fn scale_for(self, subject: Area) -> i32 {
        let apron = venue::apron(self.view.height);
        let headroom = |scale: i32| self.magnify(scale).undo(self.view.height - apron);
        let has_floor = |scale: i32| self.magnify(scale).apply(self.venue.below_floor()) >= apron;
        let shows = |scale: i32| {
            subject.right - subject.left <= 2 * self.reach(scale) && subject.top <= self.fine(headroom(scale))
        };
        (1..=CLOSE).rev().find(|&scale| shows(scale) || !has_floor(scale - 1)).unwrap_or(WHOLE)
    }

    /// Pixel art looks best at a whole multiple of its size, so the camera rests at few scales.
    fn resting_scale(self, subject: Area) -> i32 {
        let is_whole = |scale: &i32| {
            let zoom = product(self.venue.fit, self.magnify(*scale));
            zoom.numerator() % zoom.denominator() == 0
        };
        let medium = (WHOLE + 1..CLOSE).filter(is_whole).min_by_key(|scale| scale.abs_diff(MEDIUM));
        let needed = self.scale_for(subject);
        [Some(CLOSE), medium, Some(WHOLE)].into_iter().flatten().find(|&rest| rest <= needed).unwrap_or(needed)
    }

    fn centred(self, subject: Area, scale: i32) -> Shot {
        self.panned_to(subject, Shot { middle: subject.left.midpoint(subject.right), scale })
    }

    /// By as little as shows the subject, and past the stage's edge only for that.
    fn panned_to(self, subject: Area, Shot { middle, scale }: Shot) -> Shot {
        let reach = self.reach(scale);
        let slack = (self.reach(WHOLE) - reach).max(0);
        let (least, most) = (subject.right - reach, subject.left + reach);
        let middle = if least <= most { middle.clamp(-slack, slack).clamp(least, most) } else { least.midpoint(most) };
        Shot { middle, scale }
    }
}

fn fighters<'a>(arena: &'a Arena, round: &Round) -> impl Iterator<Item = Figure<'a>> {
    round.figures(arena).into_iter().filter(|figure| !figure.is_projectile)
}

/// A line through a figure's feet, `reach` to each side.
fn standing(figure: &Figure<'_>, reach: i32) -> Area {
    let at = figure.body.position;
    Area { left: at.x - reach, bottom: at.y, right: at.x + reach, top: at.y }
}
