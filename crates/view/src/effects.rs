//! Sparks, dust, shaking and flashes. They only change the picture, never the fight.

use std::f32::consts::TAU;

use vscc_arena::{Arena, Event, Round};
use vscc_core::step::Position;
use vscc_core::{Move, Rank, Ticks, Weight};
use vscc_media::Rgb;
use vscc_widgets::{Canvas, Colour, Point, TextStyle, rect};

use crate::Camera;
use crate::hud::outlined;

const FIRE: [Colour; 4] = [Colour::WHITE, Colour::YELLOW, Colour::ORANGE, Colour::LIGHT_RED];
const ICE: [Colour; 4] = [Colour::WHITE, Colour::LIGHT_CYAN, Colour::LIGHT_CYAN, Colour::LIGHT_BLUE];
const STEEL: [Colour; 4] = [Colour::WHITE, Colour::PALE, Colour::SILVER, Colour::MIST];
/// For a heavy hit or a fall that has no shake of its own.
const JOLT: Kind = Kind::Shake(Ticks(8));

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Each has a radius in the stage's pixels.
    Spark(i32),
    Shield(i32, [Colour; 4]),
    Dust(i32),
    /// Rings that spread along a wall, or else along the ground.
    Shock {
        off_wall: bool,
    },
    /// A word for what has happened, which rises from the place.
    Word(&'static str, Colour),
    /// A super is starting that has no freeze of its own.
    Aura,
    Shake(Ticks),
    Flash,
}

impl Kind {
    /// In ticks.
    const fn life(self) -> u32 {
        match self {
            Self::Spark(_) | Self::Shield(..) | Self::Flash => 12,
            Self::Dust(_) | Self::Shock { .. } => 16,
            Self::Word(..) => 40,
            Self::Aura => 22,
            Self::Shake(ticks) => ticks.0 as u32,
        }
    }
}

#[derive(Clone, Copy)]
struct Effect {
    kind: Kind,
    at: Position,
    born: u32,
}

/// Each is drawn from its age alone, so stepping a round back and forth shows the same pictures.
#[derive(Default)]
pub struct Effects {
    all: Vec<Effect>,
    now: u32,
}

impl Effects {
    /// Finished effects are kept, up to this many, so that stepping back shows them again.
    const KEPT: usize = 256;

    /// Call after each tick, forward or back.
    pub fn follow(&mut self, arena: &Arena, round: &Round) {
        self.now = round.tick;
        self.all.retain(|effect| effect.born < round.tick);
        self.all.drain(..self.all.len().saturating_sub(Self::KEPT));
        let mut add = |kind, at| self.all.push(Effect { kind, at, born: round.tick });
        for event in &round.events {
            match *event {
                Event::Hit(hit) => {
                    let spark = match () {
                        () if hit.knocks_out => Some(Kind::Spark(48)),
                        () if hit.absorbed => Some(Kind::Shield(26, STEEL)),
                        () if hit.has_spark => None,
                        () if hit.blocked => Some(Kind::Shield(16, ICE)),
                        () => Some(Kind::Spark(16 + 7 * hit.weight as i32)),
                    };
                    let jolts = hit.knocks_out || (hit.weight == Weight::Heavy && !hit.blocked);
                    let others = [
                        jolts.then_some(JOLT),
                        hit.knocks_out.then_some(Kind::Flash),
                        hit.is_counter_hit.then_some(Kind::Word("COUNTER", Colour::LIGHT_RED)),
                        hit.absorbed.then_some(Kind::Word("ARMOUR", Colour::PALE)),
                    ];
                    spark.into_iter().chain(others.into_iter().flatten()).for_each(|kind| add(kind, hit.at));
                }
                Event::Clash { at } => add(Kind::Spark(30), at),
                Event::Landed { at, floored: false } => add(Kind::Dust(14), at),
                Event::Landed { at, floored: true } => {
                    [Kind::Dust(34), JOLT].into_iter().for_each(|kind| add(kind, at))
                }
                Event::Bounced { at, off_wall } => {
                    [Kind::Shock { off_wall }, JOLT].into_iter().for_each(|kind| add(kind, at))
                }
                Event::ThrowBroken { at } => [Kind::Shield(30, ICE), Kind::Word("BREAK", Colour::LIGHT_CYAN)]
                    .into_iter()
                    .for_each(|kind| add(kind, at)),
                Event::Shake(ticks) => add(Kind::Shake(ticks), Position::default()),
                Event::Started { fighter, id, rank: Rank::Super } => {
                    let freezes = |found: &Move| found.frames.iter().any(|frame| frame.super_freeze.0 > 0);
                    if !arena.kits[fighter].character.moves.get(id).is_some_and(freezes) {
                        add(Kind::Aura, round.fighters[fighter].body.position);
                    }
                }
                _ => {}
            }
        }
    }

    /// With how far each has got, from 0 to 1.
    fn live(&self) -> impl Iterator<Item = (&Effect, f32)> {
        let aged = self.all.iter().map(|effect| (effect, (self.now - effect.born) as f32 / effect.kind.life() as f32));
        aged.filter(|(_, progress)| *progress < 1.0)
    }

    /// Stage pixels by which the picture is jolted upward. A long shake starts harder.
    pub fn shake(&self) -> i32 {
        let strength = |(effect, _): (&Effect, f32)| match effect.kind {
            Kind::Shake(ticks) => Some(2 + (i32::from(ticks.0) - 1 - (self.now - effect.born) as i32).min(12) / 4),
            _ => None,
        };
        self.live().filter_map(strength).max().filter(|_| self.now % 4 < 2).unwrap_or(0)
    }

    /// Between the scenery and the fighters.
    pub fn paint_behind(&self, canvas: &mut Canvas, camera: &Camera) {
        for (effect, progress) in self.live().filter(|(effect, _)| effect.kind == Kind::Aura) {
            canvas.dither(canvas.clip(), Colour::MIDNIGHT, (220.0 * (2.0 - 2.0 * progress).min(1.0)) as u8);
            let centre = camera.point(effect.at).offset(0, -camera.magnify.apply(50));
            let radius = camera.magnify.apply(150) as f32 * (1.0 - progress);
            rays(canvas, centre, 14, progress, radius * 0.35..radius, 0.03, shade(ICE, progress));
        }
        for (effect, progress) in self.live() {
            let Kind::Shock { off_wall } = effect.kind else { continue };
            // The place is that of the feet, and it is the back that meets a wall.
            let (out, up) = if off_wall { (16 * effect.at.x.signum(), 50) } else { (0, 0) };
            let centre = camera.point(effect.at).offset(camera.magnify.apply(out), -camera.magnify.apply(up));
            for (size, lag) in [(72, 0.0), (46, 0.25)] {
                let long = (camera.magnify.apply(size) as f32 * (0.5 + 0.5 * spread(progress))) as i32;
                let radii = if off_wall { (long / 4, long) } else { (long, long / 4) };
                ring(canvas, centre, radii, 0.3 * (1.0 - progress), shade(FIRE, progress + lag));
            }
        }
    }

    pub fn paint(&self, canvas: &mut Canvas, camera: &Camera) {
        for (effect, progress) in self.live() {
            let centre = camera.point(effect.at);
            let spread = spread(progress);
            let twist = effect.born as f32;
            match effect.kind {
                Kind::Spark(radius) => {
                    let radius = camera.magnify.apply(radius) as f32;
                    let tips = radius * (0.55 + 0.6 * spread);
                    rays(
                        canvas,
                        centre,
                        7,
                        twist,
                        tips * progress..tips,
                        0.2 * (1.0 - progress),
                        shade(FIRE, progress + 0.25),
                    );
                    rays(
                        canvas,
                        centre,
                        5,
                        -twist,
                        tips * progress..tips * 0.75,
                        0.3 * (1.0 - progress),
                        shade(FIRE, progress),
                    );
                    if progress < 0.3 {
                        canvas.disc(centre, (radius * (0.35 - progress)) as i32, Colour::WHITE);
                    }
                }
                Kind::Shield(radius, ramp) => {
                    let radius = camera.magnify.apply(radius) as f32 * (0.4 + 0.6 * spread);
                    for inset in 0..camera.magnify.apply(if progress < 0.5 { 2 } else { 1 }).max(1) {
                        canvas.circle(centre, radius as i32 - inset, shade(ramp, progress));
                    }
                    rays(canvas, centre, 4, TAU / 8.0, radius * progress..radius * 1.3, 0.12, shade(ramp, progress));
                }
                Kind::Dust(radius) => {
                    let radius = camera.magnify.apply(radius) as f32;
                    for (side, size) in [(-1.0, 0.16), (-0.55, 0.24), (0.55, 0.24), (1.0, 0.16)] {
                        let puff =
                            centre.offset((side * radius * (0.5 + spread)) as i32, -(radius * size * progress) as i32);
                        canvas.disc(puff, (radius * size * (1.0 - progress)) as i32, Colour::SILVER);
                    }
                }
                Kind::Word(word, colour) => {
                    let scale = camera.magnify.apply(1).clamp(1, 2);
                    let style = TextStyle::bold(if progress < 0.1 { Colour::WHITE } else { colour });
                    let lift = camera.magnify.apply(40 + (14.0 * spread) as i32);
                    outlined(canvas, word, centre.offset(0, -lift), style.centred().scaled(scale));
                }
                Kind::Flash => canvas.fade(Rgb(255, 255, 255), (150.0 * (1.0 - progress)) as u8),
                Kind::Aura | Kind::Shake(_) | Kind::Shock { .. } => {}
            }
        }
    }
}

/// Quick at first and then settling, as a blow is.
fn spread(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(3)
}

fn shade(ramp: [Colour; 4], progress: f32) -> Colour {
    ramp[((progress * ramp.len() as f32) as usize).min(ramp.len() - 1)]
}

/// An oval band. `width` is a share of its radii.
fn ring(canvas: &mut Canvas, centre: Point, (across, down): (i32, i32), width: f32, colour: Colour) {
    let is_on_it = |pixel: Point| {
        let (x, y) = ((pixel.x - centre.x) as f32 / across as f32, (pixel.y - centre.y) as f32 / down as f32);
        ((1.0 - width).powi(2)..1.0).contains(&(x * x + y * y))
    };
    let corner = centre.offset(-across, -down);
    canvas.fill_where(rect(corner.x, corner.y, 2 * across + 1, 2 * down + 1), colour, is_on_it);
}

/// Spikes that point outward, every other one shorter. `width` is a share of their length.
fn rays(
    canvas: &mut Canvas,
    centre: Point,
    count: u8,
    twist: f32,
    reach: std::ops::Range<f32>,
    width: f32,
    colour: Colour,
) {
    for ray in 0..count {
        let (sine, cosine) = (twist + TAU * f32::from(ray) / f32::from(count)).sin_cos();
        let at = |out: f32, aside: f32| {
            centre.offset((out * cosine - aside * sine).round() as i32, (out * sine + aside * cosine).round() as i32)
        };
        let tip = reach.end * if ray % 2 == 0 { 1.0 } else { 0.75 };
        let (base, half) = (reach.start.min(tip), reach.end * width / 2.0);
        canvas.triangle([at(base, half), at(base, -half), at(tip, 0.0)], colour);
    }
}
