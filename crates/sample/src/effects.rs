//! Sparks, dust and flashes for any fighter. Each is drawn at that fighter's size, and becomes one of its moves.

use std::f32::consts::{PI, TAU};

use rayon::prelude::*;
use vscc_core::limits::LimitReached;
use vscc_core::names::FreeNames;
use vscc_core::{Blend, Character, Contents, Frame, Move, MoveId, Picture, Point, Source, Ticks, Trigger, rules};
use vscc_media::Rgb;

/// Marks the moves that were made here.
const SOURCE: &str = "built-in effects";
/// In pixels. A taller fighter's effects would be too slow to draw.
const TALLEST: i32 = 800;

/// From the faintest tone to the brightest.
type Ramp = [u32; 4];

const FIRE: Ramp = [0xd83820, 0xf88c18, 0xfcdc40, 0xfcfcfc];
const ICE: Ramp = [0x2848c8, 0x4898f4, 0xa0e4fc, 0xfcfcfc];
const JADE: Ramp = [0x04947c, 0x10d0a0, 0xa8fcd8, 0xfcfcfc];
const SAND: Ramp = [0x786878, 0xa89890, 0xd4c8b4, 0xf4ecdc];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stock {
    LightSpark,
    HeavySpark,
    BlockSpark,
    ParryFlash,
    Puff,
    LandingDust,
    DashDust,
    SuperFlash,
    Aura,
}

/// A point of a picture. x is forward and y up, in radii from the origin.
#[derive(Clone, Copy)]
struct Spot {
    x: f32,
    y: f32,
    distance: f32,
    /// Its direction from the origin, in whole turns. It is above 0.
    turn: f32,
}

impl Spot {
    fn at(x: f32, y: f32) -> Self {
        Self { x, y, distance: length(x, y), turn: y.atan2(x) / TAU + 1.0 }
    }
}

/// How bright a spot is, from 0 (clear) to 1, at a time from 0 to 1.
type Light = fn(Spot, time: f32) -> f32;

struct Design {
    title: &'static str,
    help: &'static str,
    /// In body heights.
    radius: f32,
    pictures: u8,
    ticks: u16,
    ramp: Ramp,
    blend: Blend,
    light: Light,
}

impl Stock {
    pub const ALL: [Self; 9] = [
        Self::LightSpark,
        Self::HeavySpark,
        Self::BlockSpark,
        Self::ParryFlash,
        Self::Puff,
        Self::LandingDust,
        Self::DashDust,
        Self::SuperFlash,
        Self::Aura,
    ];

    fn design(self) -> Design {
        let design = |title, help, radius, (pictures, ticks), ramp, light: Light| Design {
            title,
            help,
            radius,
            pictures,
            ticks,
            ramp,
            blend: if self == Self::Aura { Blend::Add } else { Blend::Solid },
            light,
        };
        match self {
            Self::LightSpark => design("Light spark", "A small star, for a jab.", 0.24, (4, 2), FIRE, light_spark),
            Self::HeavySpark => design("Heavy spark", "A big burst, for a hard blow.", 0.42, (6, 2), FIRE, heavy_spark),
            Self::BlockSpark => design("Block spark", "A blue shield, for a blocked hit.", 0.3, (5, 2), ICE, shield),
            Self::ParryFlash => design("Parry flash", "A green ring and a glint.", 0.42, (6, 2), JADE, parry),
            Self::Puff => design("Puff", "A cloud to vanish into.", 0.55, (6, 3), SAND, puff),
            Self::LandingDust => design("Landing dust", "Dust to both sides of the feet.", 0.55, (6, 3), SAND, landing),
            Self::DashDust => design("Dash dust", "Dust kicked up behind the feet.", 0.55, (6, 3), SAND, dash),
            Self::SuperFlash => design("Super flash", "Rays that gather and burst.", 1.0, (10, 3), ICE, gather),
            Self::Aura => design("Aura", "Flames that rise around the body.", 1.2, (8, 3), FIRE, aura),
        }
    }

    pub fn title(self) -> &'static str {
        self.design().title
    }

    pub fn help(self) -> &'static str {
        self.design().help
    }

    /// Whether its origin belongs on the floor. That of the others is their middle.
    pub fn is_on_the_floor(self) -> bool {
        matches!(self, Self::LandingDust | Self::DashDust | Self::Aura)
    }
}

/// The fighter's move for this effect. If it has none yet, it is given one, with its pictures.
pub fn add(character: &mut Character, stock: Stock) -> Result<MoveId, LimitReached> {
    let is_it = |source: &Source| source.from == SOURCE && source.item == stock.title();
    if let Some((id, _)) = character.moves.iter().find(|(_, found)| found.source.as_ref().is_some_and(is_it)) {
        return Ok(id);
    }
    stock.draw(height_of(character)).add_to(character)
}

/// A fighter with no pose yet would be measured by its first picture, which may be an effect.
pub(crate) fn height_of(character: &Character) -> i32 {
    if character.standing_frame().is_some() { rules::build(character) } else { rules::USUAL_BUILD }.height
}

/// An effect's pictures, each a square with its origin in the middle.
pub(crate) struct Drawn {
    design: Design,
    radius: u16,
    pictures: Vec<Contents>,
}

impl Stock {
    pub(crate) fn draw(self, height: i32) -> Drawn {
        let design = self.design();
        let radius = (design.radius * height.min(TALLEST) as f32).ceil().max(4.0) as u16;
        let place = |pixel: u16| (f32::from(pixel) + 0.5) / f32::from(radius) - 1.0;
        let row = |y| (0..2 * radius).map(move |x| Spot::at(place(x), -place(y)));
        let spots: Vec<Spot> = (0..2 * radius).flat_map(row).collect();
        let colours: Vec<Rgb> = [0].into_iter().chain(design.ramp).map(Rgb::hex).collect();
        let picture = |number: u8| {
            let (time, tones) = (f32::from(number) / f32::from(design.pictures), design.ramp.len() as u8);
            // Any light at all has the faintest tone.
            let tone = |light: f32| if light > 0.0 { ((light * f32::from(tones)) as u8).min(tones - 1) + 1 } else { 0 };
            let pixels = spots.iter().map(|&spot| tone((design.light)(spot, time))).collect();
            Contents::from_sprite(crate::sprite_of(2 * radius, 2 * radius, pixels, &colours))
        };
        let pictures = (0..design.pictures).into_par_iter().map(picture).collect();
        Drawn { design, radius, pictures }
    }
}

impl Drawn {
    pub(crate) fn add_to(self, character: &mut Character) -> Result<MoveId, LimitReached> {
        let Self { design, radius, pictures } = self;
        let (mut names, stem) = (FreeNames::of(character), design.title.to_lowercase().replace(' ', "-"));
        let middle = Point::clamped(radius.into(), radius.into());
        let pictures = (1..).zip(pictures).map(|(number, contents)| Picture {
            body: Some(false),
            ..Picture::new(names.take(&format!("fx-{stem}-{number}.png")), contents, middle)
        });
        let frame =
            |id| Frame { picture: Some(id), ticks: Ticks(design.ticks), blend: design.blend, ..Frame::default() };
        let frames = character.add_pictures(pictures.collect())?.into_iter().map(frame).collect();
        let mut made =
            Move { frames, ..Move::new(character.moves.free_name(design.title), Trigger::Player(Vec::new())) };
        made.source = Some(Source { from: SOURCE.into(), item: design.title.into(), digest: made.digest() });
        character.moves.add(made)
    }
}

/// From 0 to 1, and unlike its neighbours, so that rays and puffs are uneven but the same each time.
fn scatter(number: f32) -> f32 {
    ((number as u32 * 618 + 300) % 1000) as f32 / 1000.0
}

/// Much quicker than `hypot`.
fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

fn disc(distance: f32, radius: f32) -> f32 {
    if radius > 0.0 { 1.8 * (1.0 - distance / radius) } else { 0.0 }
}

fn ring(distance: f32, radius: f32, width: f32) -> f32 {
    1.1 * (1.0 - (distance - radius).abs() / width)
}

/// Spindles that point away from the origin, between two distances.
fn rays(Spot { distance, turn, .. }: Spot, count: f32, [from, to]: [f32; 2], width: f32) -> f32 {
    let (nearest, turn) = ((turn * count + 0.8) as u32, turn * count + 0.3);
    let across = (turn - nearest as f32).abs() * TAU / count * distance;
    if across >= width {
        return 0.0;
    }
    let length = 0.6 + 0.4 * scatter((nearest % count as u32) as f32);
    let along = (distance - from * length) / ((to - from) * length);
    if (0.0..1.0).contains(&along) {
        (1.0 - across / (width * (PI * along.powf(0.7)).sin())) * (1.6 - along)
    } else {
        0.0
    }
}

fn light_spark(spot: Spot, time: f32) -> f32 {
    let star = rays(spot, 7.0, [time * 0.95, 0.7 + time * 0.4], 0.15 * (1.0 - time * 0.7));
    star.max(disc(spot.distance, 0.42 - time * 0.7))
}

fn heavy_spark(spot @ Spot { x, y, .. }: Spot, time: f32) -> f32 {
    let star = rays(spot, 11.0, [time, 0.65 + time * 0.42], 0.11 * (1.0 - time * 0.75));
    let wave = ring(length(x * 1.5, y), 0.3 + time * 0.7, 0.09 - time * 0.1) * f32::from(time > 0.1 && time < 0.7);
    star.max(wave * 0.8).max(disc(spot.distance, 0.45 - time * 0.85))
}

/// It bulges toward the attacker.
fn shield(spot @ Spot { x, y, .. }: Spot, time: f32) -> f32 {
    let arc =
        ring(length((x - 0.3) * 1.7, y), 0.6 + time * 0.4, (0.3 - time * 0.28) * (0.3 - x).clamp(0.001, 0.5) * 2.0);
    (arc * f32::from(x < 0.3)).max(rays(spot, 9.0, [0.2 + time, 0.6 + time * 0.5], 0.06) * f32::from(x < 0.0))
}

fn parry(Spot { x, y, distance, .. }: Spot, time: f32) -> f32 {
    let glint = 2.4 * (1.0 - (x.abs().sqrt() + y.abs().sqrt()) / (1.05 - time * time));
    glint.max(ring(distance, 0.25 + time.sqrt() * 0.7, 0.11 - time * 0.1))
}

/// Balls of dust, each an x, y and radius, lit from above. They thin out from the middle as time passes.
fn cloud(x: f32, y: f32, time: f32, balls: impl Iterator<Item = [f32; 3]>) -> f32 {
    let shaded = balls.filter_map(|[centre_x, centre_y, radius]| {
        let (x, y) = ((x - centre_x) / radius, (y - centre_y) / radius);
        let is_eaten = length(x + 0.25, y + 0.45) < (time - 0.4) * 2.6;
        (length(x, y) < 1.0 && !is_eaten).then(|| (1.2 - 0.7 * length(x - 0.25, y - 0.45)).max(0.1))
    });
    shaded.last().unwrap_or(0.0)
}

fn puff(Spot { x, y, .. }: Spot, time: f32) -> f32 {
    let ball = |number: u8| {
        let (number, spread) = (f32::from(number), 0.3 + 0.4 * time.sqrt());
        let (angle, out) = (number * 2.4, spread * (1.0 - number / 13.0).sqrt());
        [angle.cos() * out * 0.8, angle.sin() * out, 0.2 + 0.1 * scatter(number)]
    };
    cloud(x, y, time, (0..13).map(ball))
}

fn dash(Spot { x, y, .. }: Spot, time: f32) -> f32 {
    let ball = |number: u8| {
        let (far, grown) = (1.0 - f32::from(number) / 6.0, 0.45 + 0.55 * time.sqrt());
        let radius = (0.05 + 0.13 * far + 0.03 * scatter(number.into())) * grown;
        [-0.8 * far * grown, radius * 0.7 + 0.12 * time * far, radius]
    };
    if (0.0..0.5).contains(&y) && x < 0.1 { cloud(x, y, time, (0..6).map(ball)) } else { 0.0 }
}

fn landing(spot: Spot, time: f32) -> f32 {
    dash(Spot { x: 0.05 - spot.x.abs(), y: spot.y * 1.35, ..spot }, time)
}

fn gather(spot @ Spot { x, y, distance, .. }: Spot, time: f32) -> f32 {
    const BURST: f32 = 0.45;
    if time < BURST {
        let left = 1.0 - time / BURST;
        return rays(spot, 17.0, [0.55 * left, 0.3 + 0.7 * left], 0.022).max(disc(distance, 0.2 - 0.15 * left));
    }
    let since = (time - BURST) / (1.0 - BURST);
    let glint = 2.6 * (1.0 - ((x.abs() * 0.9).sqrt() + (y.abs() * 1.6).sqrt()) / (1.0 - since * 0.85));
    let wave = ring(distance, 0.15 + 0.8 * since.sqrt(), 0.06 - since * 0.05);
    glint.max(wave).max(rays(spot, 13.0, [since * 0.9, 0.5 + since * 0.5], 0.025))
}

/// It is brightest at its edge, so that the fighter shows through.
fn aura(Spot { x, y, .. }: Spot, time: f32) -> f32 {
    let flicker = 0.035 * (y * 22.0 - time * TAU * 2.0 + x.signum()).sin() + 0.02 * (y * 47.0 - time * TAU * 3.0).sin();
    let width =
        (0.42 * (PI * (0.2 + 0.8 * y).powf(0.8)).sin() + flicker) * (0.55 + 0.45 * (PI * (time + 0.06)).sin().sqrt());
    let across = x.abs() / width;
    if y > 0.0 && (0.0..1.0).contains(&across) { (across.powi(3) - 0.12) * (1.0 - 0.45 * y) } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_effect_is_added_once_and_is_harmless_and_visible_throughout() {
        let mut character = Character::blank("Ann");
        for stock in Stock::ALL {
            let id = add(&mut character, stock).unwrap();
            assert_eq!(add(&mut character, stock), Ok(id));
            for frame in &character.moves.get(id).unwrap().frames {
                assert!(frame.boxes.is_empty() && frame.targets.is_empty(), "{stock:?}");
                assert!(character.figure_in(frame).is_some(), "{stock:?}");
            }
        }
        assert!(character.body_pictures().is_empty());
    }
}
