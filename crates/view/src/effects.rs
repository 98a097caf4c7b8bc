//! Sparks, dust, shaking and flashes. They only change the picture, never the fight.

use std::f32::consts::TAU;

use vscc_arena::{Event, Round};
use vscc_core::step::Position;
use vscc_core::{Rank, Weight};
use vscc_media::Rgb;
use vscc_widgets::{Canvas, Colour, Point};

use crate::Camera;

const FIRE: [Colour; 4] = [Colour::WHITE, Colour::YELLOW, Colour::ORANGE, Colour::LIGHT_RED];
const ICE: [Colour; 4] = [Colour::WHITE, Colour::LIGHT_CYAN, Colour::LIGHT_CYAN, Colour::LIGHT_BLUE];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Each has a radius in the stage's pixels.
    Spark(i32),
    Shield(i32),
    Dust(i32),
    /// A super is starting.
    Aura,
    Shake,
    Flash,
}

impl Kind {
    /// In ticks.
    const fn life(self) -> u32 {
        match self {
            Self::Spark(_) | Self::Shield(_) | Self::Flash => 12,
            Self::Dust(_) => 16,
            Self::Aura => 22,
            Self::Shake => 8,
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
    pub fn follow(&mut self, round: &Round) {
        self.now = round.tick;
        self.all.retain(|effect| effect.born < round.tick);
        self.all.drain(..self.all.len().saturating_sub(Self::KEPT));
        let mut add = |kind, at| self.all.push(Effect { kind, at, born: round.tick });
        for event in &round.events {
            match *event {
                Event::Hit(hit) if hit.blocked => add(Kind::Shield(16), hit.at),
                Event::Hit(hit) => {
                    add(Kind::Spark(if hit.knocks_out { 48 } else { 16 + 7 * hit.weight as i32 }), hit.at);
                    if hit.weight == Weight::Heavy || hit.knocks_out {
                        add(Kind::Shake, hit.at);
                    }
                    if hit.knocks_out {
                        add(Kind::Flash, hit.at);
                    }
                }
                Event::Clash { at } => add(Kind::Spark(30), at),
                Event::Landed { at, floored: false } => add(Kind::Dust(14), at),
                Event::Landed { at, floored: true } => {
                    [Kind::Dust(34), Kind::Shake].into_iter().for_each(|kind| add(kind, at))
                }
                Event::Started { fighter, rank: Rank::Super, .. } => {
                    add(Kind::Aura, round.fighters[fighter].body.position)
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

    fn latest(&self, kind: Kind) -> Option<f32> {
        self.live().filter(|(effect, _)| effect.kind == kind).map(|(_, progress)| progress).last()
    }

    /// Stage pixels by which the picture is jolted upward.
    pub fn shake(&self) -> i32 {
        self.latest(Kind::Shake).filter(|_| self.now % 4 < 2).map_or(0, |progress| if progress < 0.5 { 3 } else { 2 })
    }

    /// Between the scenery and the fighters.
    pub fn paint_behind(&self, canvas: &mut Canvas, camera: &Camera) {
        for (effect, progress) in self.live().filter(|(effect, _)| effect.kind == Kind::Aura) {
            canvas.dither(canvas.clip(), Colour::MIDNIGHT, (220.0 * (2.0 - 2.0 * progress).min(1.0)) as u8);
            let centre = camera.point(effect.at).offset(0, -camera.magnify.apply(50));
            let radius = camera.magnify.apply(150) as f32 * (1.0 - progress);
            rays(canvas, centre, 14, progress, radius * 0.35..radius, 0.03, shade(ICE, progress));
        }
    }

    pub fn paint(&self, canvas: &mut Canvas, camera: &Camera) {
        for (effect, progress) in self.live() {
            let centre = camera.point(effect.at);
            // Quick at first and then settling, as a blow is.
            let spread = 1.0 - (1.0 - progress).powi(3);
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
                Kind::Shield(radius) => {
                    let radius = camera.magnify.apply(radius) as f32 * (0.4 + 0.6 * spread);
                    for inset in 0..camera.magnify.apply(if progress < 0.5 { 2 } else { 1 }).max(1) {
                        canvas.circle(centre, radius as i32 - inset, shade(ICE, progress));
                    }
                    rays(canvas, centre, 4, TAU / 8.0, radius * progress..radius * 1.3, 0.12, shade(ICE, progress));
                }
                Kind::Dust(radius) => {
                    let radius = camera.magnify.apply(radius) as f32;
                    for (side, size) in [(-1.0, 0.16), (-0.55, 0.24), (0.55, 0.24), (1.0, 0.16)] {
                        let puff =
                            centre.offset((side * radius * (0.5 + spread)) as i32, -(radius * size * progress) as i32);
                        canvas.disc(puff, (radius * size * (1.0 - progress)) as i32, Colour::SILVER);
                    }
                }
                Kind::Flash => canvas.fade(Rgb(255, 255, 255), (150.0 * (1.0 - progress)) as u8),
                Kind::Aura | Kind::Shake => {}
            }
        }
    }
}

fn shade(ramp: [Colour; 4], progress: f32) -> Colour {
    ramp[((progress * ramp.len() as f32) as usize).min(ramp.len() - 1)]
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
