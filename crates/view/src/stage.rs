//! Draws a stage, and says at what scale fighters stand on it.
//!
//! Stages come in every size, so cameras measure in stage units: [`WIDTH`] of them span the walls and a margin.

use std::sync::Arc;

use vscc_arena::{Arena, Kit, Platform};
use vscc_core::step::Position;
use vscc_core::{Percent, Speed};
use vscc_game::{Bounds, Depth, Stage};
use vscc_media::Rgb;
use vscc_widgets::{Canvas, Colour, Point, Rect, Size, SpriteStyle, Zoom, point, rect};

pub const WIDTH: i32 = Stage::USUAL_BOUNDS.right;
/// Whatever a stage says, fighters are tall enough to see and short enough to pass each other. In stage units.
const FIGHTER_HEIGHTS: (i32, i32) = (16, WIDTH * 2 / 3);
/// A stage is shown at a whole multiple of its size if that is at least this many percent of the size that would fit.
const SHARP_ENOUGH: i32 = 85;

/// A stage, measured for drawing.
#[derive(Clone)]
pub struct Scenery {
    pub stage: Arc<Stage>,
    /// From the stage's pixels to stage units.
    art: Zoom,
    bounds: Bounds,
    /// What goes on above the pictures, and below them.
    sky: Rgb,
    ground: Rgb,
}

/// Where a stage lies on the screen, and when it is seen.
#[derive(Clone, Copy)]
pub struct Shot {
    /// The middle of the floor.
    pub origin: Point,
    /// From stage units to the screen's pixels.
    pub magnify: Zoom,
    pub tick: u32,
}

impl Scenery {
    pub fn new(stage: &Arc<Stage>) -> Self {
        let [sky, ground] = stage.sky_and_ground().unwrap_or_default();
        let art = Zoom::new(Stage::USUAL_SPAN, stage.span());
        Self { stage: stage.clone(), art, bounds: stage.bounds(), sky, ground }
    }

    /// From the arena's pixels to stage units. Where the fighters share one art scale it is a whole number, or one
    /// over a whole number, which keeps pixel art sharp.
    pub fn fit(&self, kits: &[Arc<Kit>]) -> Zoom {
        let most = self.tallest();
        let tallest = kits.iter().map(|kit| kit.build.height).max().unwrap_or(most);
        let mixed = kits.iter().find(|kit| kit.scale.times != kit.scale.over);
        let nominal = mixed.map(|kit| Zoom::new(kit.scale.over.into(), Percent::FULL.0.into()));
        nominal.filter(|zoom| (most / 2..=most).contains(&zoom.apply(tallest))).unwrap_or(match most / tallest {
            0 => Zoom::new(1, (tallest + most - 1) / most),
            times => Zoom::times(times),
        })
    }

    /// `fit` is what [`Scenery::fit`] gives for these kits.
    pub(crate) fn arena(&self, kits: Vec<Arc<Kit>>, fit: Zoom) -> Arena {
        let half = Stage::USUAL_SPAN / 2;
        let across = |x: i16| fit.undo(self.art.apply(i32::from(x) - self.stage.middle()).clamp(-half, half));
        let up = |y: i16| fit.undo(self.above_floor(y.into()).clamp(0, 4 * WIDTH));
        let ledges = self.stage.platforms.iter().map(|ledge| Platform {
            left: across(ledge.left.min(ledge.right)),
            right: across(ledge.left.max(ledge.right)),
            height: up(ledge.top),
        });
        let platforms = ledges.filter(|ledge| ledge.height > 0).collect();
        let mut arena = Arena::new(kits, vscc_arena::Stage { half_width: fit.undo(half), platforms });
        let fine = |pixels: i32| Speed::pixels(pixels).0;
        arena.starts =
            self.stage.starts.iter().map(|at| Position { x: fine(across(at.x)), y: fine(up(at.y)) }).collect();
        arena
    }

    fn tallest(&self) -> i32 {
        self.art.apply(self.stage.fighter_height.into()).clamp(FIGHTER_HEIGHTS.0, FIGHTER_HEIGHTS.1)
    }

    /// How high a row of the stage is, in stage units.
    fn above_floor(&self, row: i32) -> i32 {
        self.art.apply(i32::from(self.stage.floor) - row)
    }

    /// From the floor line to the top of the pictures, in stage units.
    pub(crate) fn headroom(&self) -> i32 {
        self.above_floor(self.bounds.top).max(0)
    }

    /// From the floor line to the bottom of the pictures, in stage units.
    pub(crate) fn below_floor(&self) -> i32 {
        (-self.above_floor(self.bounds.bottom)).max(0)
    }

    /// The scale at which the pictures fill a view, or less if that would hide a wall or a fighter on the top platform.
    pub fn magnify(&self, view: Size) -> Zoom {
        const FINE: i32 = 1 << 10;
        let value = |zoom: &Zoom| zoom.apply(FINE);
        let highest = self.stage.platforms.iter().map(|ledge| self.above_floor(ledge.top.into())).max().unwrap_or(0);
        let covers_across = Zoom::new(view.width, self.art.apply(self.bounds.width()));
        let covers_down = Zoom::new(view.height, self.headroom() + self.below_floor());
        let limits = [
            std::cmp::max_by_key(covers_across, covers_down, value),
            Zoom::new(view.width, WIDTH),
            Zoom::new(view.height - floor_margin(view.height), highest.clamp(0, WIDTH) + self.tallest() * 7 / 8),
        ];
        let fitting = limits.into_iter().min_by_key(value).unwrap_or_default();
        let whole = fitting.apply(1);
        if whole * 100 >= fitting.apply(SHARP_ENOUGH).max(1) { Zoom::times(whole) } else { fitting }
    }

    /// How much of a view lies below the floor line. In one that is too short, most of what is cut off is sky.
    pub(crate) fn margin(&self, view: Size, magnify: Zoom) -> i32 {
        let (above, below) = (magnify.apply(self.headroom()), magnify.apply(self.below_floor()));
        below.min((view.height - above).max(floor_margin(view.height)))
    }

    /// The whole stage, as a match shows it.
    pub fn shot(&self, view: Rect, tick: u32) -> Shot {
        let magnify = self.magnify(view.size());
        Shot { origin: point(view.centre().x, view.bottom() - self.margin(view.size(), magnify)), magnify, tick }
    }

    /// The whole stage with nobody on it, for a menu.
    pub fn paint_empty(&self, canvas: &mut Canvas, view: Rect, tick: u32, lit: impl Fn(Rgb) -> Rgb) {
        let shot = self.shot(view, tick);
        canvas.clipped(view, |canvas| [Depth::Behind, Depth::Front].map(|depth| self.paint(canvas, depth, shot, &lit)));
    }

    /// Paints the layers at one depth, with each colour as `lit` makes it. Those behind leave no pixel uncovered.
    pub fn paint(&self, canvas: &mut Canvas, depth: Depth, shot: Shot, lit: impl Fn(Rgb) -> Rgb) {
        if depth == Depth::Behind {
            let (mut ground, colours) = (canvas.clip(), [self.sky, self.ground].map(|it| canvas.colour(lit(it))));
            canvas.fill(ground.cut_top((shot.origin.y - ground.y).clamp(0, ground.height)), colours[0]);
            canvas.fill(ground, colours[1]);
        }
        let (zoom, middle) = (self.art * shot.magnify, self.stage.middle());
        for layer in self.stage.layers.iter().filter(|layer| layer.depth == depth) {
            let Some(picture) = layer.picture_at(shot.tick) else { continue };
            let Ok(sprite) = picture.sprite() else { continue };
            let colours: Vec<Rgb> = sprite.colours.iter().map(|&colour| lit(colour)).collect();
            let [origin, at] = [picture.origin, layer.at].map(|it| point(it.x.into(), it.y.into()));
            for (column, flip_x) in [(self.bounds.left, true), (self.bounds.right, true), (middle, false)] {
                let origin = origin + point(column, self.stage.floor.into()) - at;
                let style = SpriteStyle { origin, zoom, flip_x, colours: Some(&colours), ..SpriteStyle::default() };
                canvas.sprite(&sprite, shot.origin.offset(zoom.apply(column - middle), 0), style);
            }
        }
        if depth == Depth::Behind {
            self.paint_planks(canvas, shot, lit);
        }
    }

    fn paint_planks(&self, canvas: &mut Canvas, shot: Shot, lit: impl Fn(Rgb) -> Rgb) {
        const WOOD: [Rgb; 4] = [Rgb(40, 22, 18), Rgb(224, 168, 100), Rgb(168, 108, 60), Rgb(108, 64, 40)];
        let (zoom, grain) = (self.art * shot.magnify, shot.magnify.apply(2).max(1));
        let across = |x: i16| shot.origin.x + zoom.apply(i32::from(x) - self.stage.middle());
        for ledge in self.stage.platforms.iter().filter(|ledge| ledge.plank && ledge.top < self.stage.floor) {
            let [outline, edge, face, shade] = WOOD.map(|colour| canvas.colour(lit(colour)));
            let top = shot.origin.y + zoom.apply(i32::from(ledge.top) - i32::from(self.stage.floor));
            let [left, right] = [ledge.left.min(ledge.right), ledge.left.max(ledge.right)].map(across);
            let mut plank = Rect::from_edges(left, top, right, top + 4 * grain);
            canvas.fill(plank.inset(-(grain + 1) / 2), outline);
            canvas.fill(plank.cut_top(grain), edge);
            canvas.fill(plank.cut_bottom(grain), shade);
            canvas.fill(plank, face);
            canvas.fill_where(plank, shade, |at| (at.x - left) / grain % 12 == 11);
        }
    }
}

/// How much of a short view lies below the floor line.
pub(crate) fn floor_margin(view_height: i32) -> i32 {
    view_height / 11
}

/// The shadow of a figure that is `height` tall and `lift` above the ground. With no lift, its radius is
/// `height / slimness`.
pub(crate) fn paint_oval(canvas: &mut Canvas, under: Point, height: i32, lift: i32, slimness: i32, colour: Colour) {
    let height = height.clamp(1, WIDTH);
    let across = (height * height / (height + lift.clamp(0, 4 * height) / 2) / slimness).max(2);
    let down = (across / 7).max(1);
    let inside = |pixel: Point| {
        let Point { x, y } = pixel - under;
        (pixel.x + pixel.y) % 2 == 0 && (x * down).pow(2) + (y * across).pow(2) <= (across * down).pow(2)
    };
    canvas.fill_where(rect(under.x - across, under.y - down, 2 * across + 1, 2 * down + 1), colour, inside);
}
