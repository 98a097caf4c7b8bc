//! A built-in stage at a scale that suits the fighters, and the picture of a round on it.

use std::sync::{Arc, OnceLock};

use vscc_arena::{Arena, Figure, Kit, Platform, Round, Stage};
use vscc_core::step::Position;
use vscc_core::{Character, Percent, Speed};
use vscc_media::Sprite;
use vscc_sample::stages::{self, Scenery};
use vscc_widgets::{Canvas, Colour, Point, Rect, SpriteStyle, TextStyle, Zoom, point, rect};

use super::costume::Costume;
use super::effects::Effects;
use crate::art::Placement;

/// The tallest that a fighter may stand on a stage, in its pixels. Half of this can still jump to the platforms.
const TALLEST: i32 = 135;
/// The walls stand this far inside the picture, so that a fighter who falls in a corner can still be seen.
const WINGS: i32 = 32;
pub const WIDTH: i32 = stages::WIDTH as i32;
const HEIGHT: i32 = stages::HEIGHT as i32;

pub struct Venue {
    /// Its place among the built-in stages.
    stage: usize,
    /// From the arena's pixels to the stage's.
    pub fit: Zoom,
    pub costumes: Vec<Costume>,
}

/// How the arena lies on the screen.
#[derive(Clone, Copy)]
pub struct Camera {
    /// The middle of the floor.
    origin: Point,
    /// To the screen's pixels from the stage's, and from the arena's.
    pub magnify: Zoom,
    zoom: Zoom,
}

pub fn product(one: Zoom, other: Zoom) -> Zoom {
    Zoom::new(one.numerator().saturating_mul(other.numerator()), one.denominator().saturating_mul(other.denominator()))
}

impl Camera {
    pub fn point(&self, at: Position) -> Point {
        let pixels = |fine: i32| self.zoom.apply(fine).saturating_add(Speed::PIXEL / 2).div_euclid(Speed::PIXEL);
        self.origin.offset(pixels(at.x), -pixels(at.y))
    }

    /// A length in the arena's pixels.
    pub fn length(&self, pixels: i32) -> i32 {
        self.zoom.apply(pixels)
    }
}

impl Venue {
    /// The fighters come with their palette options.
    pub fn new(stage: usize, fighters: &[(&Character, usize)]) -> (Self, Arena) {
        let kits = Kit::for_all(fighters.iter().map(|(character, _)| *character));
        let fit = fit(&kits);
        let ledge = |ledge: &stages::Platform| Platform {
            left: fit.undo(ledge.left - WIDTH / 2),
            right: fit.undo(ledge.right - WIDTH / 2),
            height: fit.undo(ledge.height),
        };
        let platforms = stages::ALL[stage].platforms.iter().map(ledge).collect();
        let arena = Arena::new(kits, Stage { half_width: fit.undo(WIDTH / 2 - WINGS), platforms });
        let costumes = fighters.iter().map(|&(character, option)| Costume::new(character, option)).collect();
        (Self { stage, fit, costumes }, arena)
    }

    /// From the floor line to the bottom of the scenery, in its pixels.
    pub fn below_floor(&self) -> i32 {
        HEIGHT - stages::ALL[self.stage].floor
    }

    /// With the floor near the bottom of the view, and the arena's `x` in the middle.
    pub fn camera_at(&self, view: Rect, magnify: Zoom, x: i32) -> Camera {
        let camera = Camera { origin: Point::default(), magnify, zoom: product(self.fit, magnify) };
        let across = camera.point(Position { x, y: 0 }).x;
        Camera { origin: point(view.centre().x - across, view.bottom() - apron(view.height)), ..camera }
    }

    /// The whole width of the stage, or half of it around `follow` and the nearest foe.
    pub fn camera(&self, view: Rect, arena: &Arena, round: &Round, follow: Option<usize>) -> Camera {
        let magnify = Zoom::new(view.width * if follow.is_some() { 2 } else { 1 }, WIDTH);
        let mut camera = Camera { origin: Point::default(), magnify, zoom: product(self.fit, magnify) };
        let floor = stages::ALL[self.stage].floor;
        // A view that is too short for the stage gives up sky before it gives up floor.
        let below = magnify.apply(self.below_floor());
        let below = if magnify.apply(HEIGHT) <= view.height { below } else { below.min(apron(view.height)) };
        let (mut across, mut rise) = (0, 0);
        if let Some(followed) = follow {
            let at = |number: usize| camera.point(round.fighters[number].body.position);
            let height = camera.length(arena.kits[followed].build.height);
            let others = (0..round.fighters.len()).filter(|&number| number != followed);
            let foe = round.nearest_foe(followed).or(others.min_by_key(|&other| at(other).distance(at(followed))));
            let (own, slack) = (at(followed), (view.width - height).max(0) / 2);
            let edge = (magnify.apply(WIDTH) - view.width) / 2;
            across =
                own.x.midpoint(at(foe.unwrap_or(followed)).x).clamp(own.x - slack, own.x + slack).clamp(-edge, edge);
            let headroom = view.height - below - height * 5 / 4;
            rise = (-own.y - headroom).clamp(0, (magnify.apply(floor) + below - view.height).max(0));
        }
        camera.origin = point(view.centre().x - across, view.bottom() - below + rise);
        camera
    }

    pub fn paint(&self, canvas: &mut Canvas, mut camera: Camera, arena: &Arena, round: &Round, effects: &Effects) {
        let Scenery { backdrop, foreground } = scenery(self.stage);
        let origin = point(WIDTH / 2, stages::ALL[self.stage].floor);
        let style = SpriteStyle { origin, zoom: camera.magnify, ..SpriteStyle::default() };
        self.costumes.iter().for_each(|costume| costume.reserve_colours(canvas));
        let jolt = camera.magnify.apply(effects.shake());
        // Above the scenery, the sky goes on in the colour that it has at the top.
        let sky = canvas.colour(backdrop.colours[usize::from(backdrop.pixels[usize::from(backdrop.width / 2)])]);
        let top = camera.origin.y - camera.magnify.apply(origin.y);
        canvas.fill(canvas.clip().cut_top((top + 1 - canvas.clip().y).max(0)), sky);
        // The strip that a jolt uncovers keeps its place.
        canvas.clipped(canvas.clip().cut_bottom(jolt), |canvas| paint_scenery(canvas, backdrop, camera.origin, style));
        camera.origin.y -= jolt;
        paint_scenery(canvas, backdrop, camera.origin, style);
        effects.paint_behind(canvas, &camera);
        let figures = round.figures(arena);
        figures.iter().for_each(|figure| paint_shadow(canvas, &camera, arena, figure));
        for figure in &figures {
            let fighter = &round.fighters[figure.owner];
            let shake_ticks = if figure.is_projectile { 0 } else { fighter.shake_ticks() };
            self.paint_figure(canvas, &camera, arena, figure, shake_ticks);
        }
        effects.paint(canvas, &camera);
        paint_scenery(canvas, foreground, camera.origin, style);
    }

    fn paint_figure(&self, canvas: &mut Canvas, camera: &Camera, arena: &Arena, figure: &Figure<'_>, shake_ticks: u16) {
        let (kit, feet, facing) = (&arena.kits[figure.owner], camera.point(figure.body.position), figure.body.facing);
        let Some(dressed) = self.costumes[figure.owner].dress(figure.frame.picture) else {
            // A frame may be blank on purpose, but one whose picture is gone should not pass for that.
            if figure.frame.picture.is_some() || kit.character.standing_frame().is_none() {
                Placement { feet, zoom: camera.zoom, facing }.outline_boxes(canvas, figure.frame);
                canvas.text("no picture", feet.offset(0, -20), TextStyle::narrow(Colour::LIGHT_RED).centred());
            }
            return;
        };
        let sway =
            if shake_ticks == 0 { 0 } else { camera.magnify.apply(2) * if shake_ticks % 4 < 2 { 1 } else { -1 } };
        let zoom = product(camera.zoom, Zoom::new(kit.scale.times.into(), kit.scale.over.into()));
        let style = SpriteStyle { colours: Some(&dressed.colours), ..SpriteStyle::default() };
        let placement = Placement { feet: feet.offset(sway, 0), zoom, facing };
        placement.draw(canvas, figure.frame, dressed.picture, &dressed.sprite, style);
    }
}

/// How much of a short view lies below the floor line.
pub fn apron(view_height: i32) -> i32 {
    view_height / 11
}

/// A camera that sees past the stage's edges finds its mirror image there.
fn paint_scenery(canvas: &mut Canvas, layer: &Sprite, at: Point, style: SpriteStyle) {
    // Rounded down, so that no gap opens.
    let width = 2 * style.zoom.apply(WIDTH / 2);
    for side in [-width, width] {
        canvas.sprite(layer, at.offset(side, 0), SpriteStyle { flip_x: true, ..style });
    }
    canvas.sprite(layer, at, style);
}

/// Prepares moves, sounds and pictures, so that a move does not stutter the first time. It takes one other thread,
/// which leaves a core to the fight.
pub fn warm_up(arena: &Arena) {
    let mut kits = arena.kits.clone();
    kits.dedup_by(|one, other| Arc::ptr_eq(one, other));
    rayon::spawn(move || {
        kits.iter().for_each(|kit| kit.warm_up());
        for Kit { character, .. } in kits.iter().map(Arc::as_ref) {
            let sounds = character.used_sounds().into_iter().filter_map(|id| character.sounds.get(id));
            sounds.for_each(|sound| drop(sound.audio()));
            let pictures = character.used_pictures().into_iter().filter_map(|id| character.pictures.get(id));
            pictures.for_each(|picture| drop(picture.sprite()));
        }
    });
}

/// Where a figure's feet and target boxes are on the screen.
pub fn place_of(figure: &Figure<'_>, camera: &Camera) -> Rect {
    let feet = camera.point(figure.body.position);
    let placement = Placement { feet, zoom: camera.zoom, facing: figure.body.facing };
    figure.frame.targets.iter().map(|&target| placement.rect(target)).fold(rect(feet.x, feet.y, 1, 1), Rect::union)
}

pub fn paint_boxes(canvas: &mut Canvas, camera: &Camera, arena: &Arena, round: &Round) {
    for figure in round.figures(arena) {
        let feet = camera.point(figure.body.position);
        Placement { feet, zoom: camera.zoom, facing: figure.body.facing }.outline_boxes(canvas, figure.frame);
        canvas.fill(rect(feet.x - 2, feet.y, 5, 1), Colour::YELLOW);
        canvas.fill(rect(feet.x, feet.y - 2, 1, 5), Colour::YELLOW);
    }
}

/// A dithered oval on whatever lies below, which shrinks with the height.
fn paint_shadow(canvas: &mut Canvas, camera: &Camera, arena: &Arena, figure: &Figure<'_>) {
    let at = figure.body.position;
    let under = camera.point(Position { y: arena.stage.ground_under(at), ..at });
    let (height, lift) =
        (camera.length(arena.kits[figure.owner].build.height), under.y.saturating_sub(camera.point(at).y));
    if figure.frame.picture.is_some() {
        paint_oval(canvas, under, height, lift, if figure.is_projectile { 6 } else { 3 }, Colour::MIDNIGHT);
    }
}

/// The shadow of a figure `height` tall and `lift` above it. On the ground it is `slimness` times as tall as its radius.
pub fn paint_oval(canvas: &mut Canvas, under: Point, height: i32, lift: i32, slimness: i32, colour: Colour) {
    let height = height.clamp(1, WIDTH);
    let across = (height * height / (height + lift.clamp(0, 4 * height) / 2) / slimness).max(2);
    let down = (across / 7).max(1);
    let inside = |pixel: Point| {
        let Point { x, y } = pixel - under;
        (pixel.x + pixel.y) % 2 == 0 && (x * down).pow(2) + (y * across).pow(2) <= (across * down).pow(2)
    };
    canvas.fill_where(rect(under.x - across, under.y - down, 2 * across + 1, 2 * down + 1), colour, inside);
}

/// A whole number or its reciprocal where the art has one scale, as pixel art looks best so.
pub fn fit(kits: &[Arc<Kit>]) -> Zoom {
    let tallest = kits.iter().map(|kit| kit.build.height).max().unwrap_or(TALLEST);
    let mixed = kits.iter().find(|kit| kit.scale.times != kit.scale.over);
    let nominal = mixed.map(|kit| Zoom::new(kit.scale.over.into(), Percent::FULL.0.into()));
    nominal.filter(|zoom| (TALLEST / 2..=TALLEST).contains(&zoom.apply(tallest))).unwrap_or(match TALLEST / tallest {
        0 => Zoom::new(1, (tallest + TALLEST - 1) / TALLEST),
        times => Zoom::times(times),
    })
}

pub fn scenery(stage: usize) -> &'static Scenery {
    static PAINTED: [OnceLock<Scenery>; stages::ALL.len()] = [const { OnceLock::new() }; stages::ALL.len()];
    PAINTED[stage].get_or_init(|| stages::ALL[stage].scenery())
}
