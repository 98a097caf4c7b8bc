//! Draws a scene. It is shown twice as close as a match, and framed alike in both modes.

pub mod dialogue;

use std::sync::Arc;

use vscc_arena::Kit;
use vscc_arena::scene::{Performer, Playback};
use vscc_core::scene::{self, Actor, Background};
use vscc_core::step::Body;
use vscc_core::{Character, Frame, Speed};
use vscc_game::{Depth, Stage, built_in};
use vscc_media::{Rgb, Sprite};
use vscc_sample::stages;
use vscc_widgets::{Canvas, Point, Rect, Size, SpriteStyle, Zoom, point};

use crate::stage::{Scenery, Shot};
use crate::{Costume, Placement, after_image_colours, stage};

/// Lengths are in pixels of the small mode.
const SMALL_WIDTH: i32 = 320;
/// A wide screen shows more to the sides, and no less from the floor up than this.
const LEAST_HEIGHT: i32 = 176;
/// The floor's height above the screen's bottom, which leaves the dialogue box under the fighters' feet.
const FLOOR: i32 = stages::HEIGHT as i32 - stages::TEMPLE.floor;
/// The tallest that an extra is shown.
const HEADROOM: i32 = 140;

/// How many screen pixels stand for one pixel of the small mode.
fn unit(view: Rect) -> i32 {
    (view.width / SMALL_WIDTH).min(view.height / LEAST_HEIGHT).max(1)
}

pub struct SceneView {
    costumes: [Costume; 2],
    /// From each fighter's art to the small mode.
    zooms: [Zoom; 2],
    heights: [i32; 2],
    venue: Scenery,
}

/// Fades and flashes change the art's colours and not the screen's palette, so that words stay readable over them.
#[derive(Clone, Copy)]
struct Lighting {
    brightness: u8,
    flash: (Rgb, u8),
}

fn blend(from: Rgb, to: Rgb, amount: u8) -> Rgb {
    let mix = |from: u8, to: u8| (i32::from(from) + (i32::from(to) - i32::from(from)) * i32::from(amount) / 255) as u8;
    Rgb(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

impl Lighting {
    fn on(self, colour: Rgb) -> Rgb {
        blend(blend(Rgb::default(), colour, self.brightness), self.flash.0, self.flash.1)
    }

    fn on_all(self, colours: &[Rgb]) -> Vec<Rgb> {
        colours.iter().map(|&colour| self.on(colour)).collect()
    }

    fn draw(self, canvas: &mut Canvas, sprite: &Sprite, at: Point, style: SpriteStyle) {
        canvas.sprite(sprite, at, SpriteStyle { colours: Some(&self.on_all(&sprite.colours)), ..style });
    }
}

impl SceneView {
    /// The fighter whose scene it is comes first, and each has a palette option.
    pub fn new(fighters: [(&Character, usize); 2], stage: &Arc<Stage>) -> Self {
        let kits = Kit::for_all(fighters.map(|(character, _)| character));
        let venue = Scenery::new(stage);
        let fit = venue.fit(&kits);
        let zooms = [0, 1].map(|at| fit * Zoom::new(kits[at].scale.times.into(), kits[at].scale.over.into()));
        let heights = [0, 1].map(|at| fit.apply(kits[at].build.height));
        let costumes = fighters.map(|(character, option)| Costume::new(character, option));
        Self { costumes, zooms, heights, venue }
    }

    /// An extra's pictures are the first fighter's.
    pub fn costume(&self, actor: Actor) -> &Costume {
        &self.costumes[usize::from(actor == Actor::Opponent)]
    }

    pub fn paint(&self, canvas: &mut Canvas, view: Rect, playback: &Playback) {
        let lighting = Lighting { brightness: playback.light.now(), flash: (playback.flash.0, playback.flash.1.now()) };
        let brightness = (u32::from(lighting.brightness) * u32::from(playback.background_light.now()) / 255) as u8;
        let shaken = view.offset(playback.jolt() * unit(view), 0);
        self.paint_background(canvas, view, shaken, playback, Lighting { brightness, ..lighting });
        // The extras stand at the back, and the fighter whose scene it is in front.
        for performer in playback.performers.iter().rev().filter(|performer| performer.is_on) {
            self.paint_performer(canvas, shaken, performer, lighting);
        }
    }

    fn paint_background(&self, canvas: &mut Canvas, view: Rect, shaken: Rect, playback: &Playback, lighting: Lighting) {
        let (shown, tick) = (playback.background, playback.tick);
        let base =
            canvas.colour(lighting.on(if let Background::Colour(colour) = shown { colour } else { Rgb::default() }));
        canvas.fill(view, base);
        let scenery = match shown {
            Background::Colour(_) => return,
            Background::Venue => Some(self.venue.clone()),
            Background::Stage(stage) => built_in::named(scene::STAGES[stage]).as_ref().map(Scenery::new),
            Background::Picture(id) => {
                let Some(Ok(sprite)) = self.costumes[0].character.pictures.get(id).map(|it| it.sprite()) else {
                    return;
                };
                let (width, height) = (i32::from(sprite.canvas_width), i32::from(sprite.canvas_height));
                let is_wide = width * view.height > height * view.width;
                let zoom = if is_wide { Zoom::new(view.height, height) } else { Zoom::new(view.width, width) };
                let corner = shaken.centre().offset(-zoom.apply(width) / 2, -zoom.apply(height) / 2);
                return lighting.draw(canvas, &sprite, corner, SpriteStyle::zoomed(zoom));
            }
        };
        let shot = Shot { origin: on_the_floor(shaken, scene::MIDDLE), magnify: Zoom::times(unit(view)), tick };
        if let Some(scenery) = scenery {
            canvas.clipped(view, |canvas| scenery.paint(canvas, Depth::Behind, shot, |colour| lighting.on(colour)));
        }
    }

    fn paint_performer(&self, canvas: &mut Canvas, view: Rect, performer: &Performer, lighting: Lighting) {
        let (fighter, costume) = (usize::from(performer.actor == Actor::Opponent), self.costume(performer.actor));
        let (mark, close_up) = (on_the_floor(view, performer.place), Zoom::times(unit(view)));
        let (zoom, opacity) = (self.zooms[fighter] * close_up, performer.opacity.now());
        // `trailing` is an after-image's place in its trail.
        let draw = |canvas: &mut Canvas, frame: &Frame, placement: Placement, trailing: Option<usize>| {
            let Some(shown) = costume.picture(frame.picture) else { return };
            let glow = trailing.map(|place| after_image_colours(&shown.colours, place));
            let tinted = |colour: &Rgb| frame.tint.map_or(*colour, |tint| colour.brightened(tint.added()));
            let colours: Vec<Rgb> =
                glow.as_deref().unwrap_or(&shown.colours).iter().map(|colour| lighting.on(tinted(colour))).collect();
            let style = SpriteStyle { colours: Some(&colours), opacity, ..SpriteStyle::default() };
            // The tint is in the colours already, so that it fades with them.
            placement.draw(canvas, &Frame { tint: None, ..frame.clone() }, shown.picture, &shown.sprite, style);
        };
        if let Some(extra) = costume.picture(performer.picture) {
            let size = Size::new(extra.sprite.width.into(), extra.sprite.height.into());
            let fitted = Zoom::to_fit(size, Size::new(SMALL_WIDTH, HEADROOM), 1) * close_up;
            let zoom = if self.zooms[0].apply(size.height) > HEADROOM { fitted } else { zoom };
            let frame = Frame { picture: performer.picture, ..Frame::default() };
            draw(canvas, &frame, Placement { feet: mark, zoom, facing: performer.facing() }, None);
        }
        let pixels = |fine: i32| zoom.apply(fine) / Speed::PIXEL;
        let at = |body: Body| Placement {
            feet: mark.offset(pixels(body.position.x), -pixels(body.position.y)),
            zoom,
            facing: body.facing,
        };
        let draw_effects = |canvas: &mut Canvas, behind| {
            for (shown, frame) in performer.effects(behind) {
                draw(canvas, frame, at(shown.body).scaled(shown.effect.scale), None);
            }
        };
        if let Some(pose) =
            performer.poses().next().filter(|pose| pose.frame.picture.is_some() && opacity > u8::MAX / 2)
        {
            let (under, lift) = (point(at(pose.body).feet.x, mark.y), pixels(pose.body.position.y));
            let shade = canvas.colour(lighting.on(Rgb::default()));
            stage::paint_oval(canvas, under, close_up.apply(self.heights[fighter]), lift, 3, shade);
        }
        for (place, image) in performer.after_images.showing() {
            draw(canvas, &image.frame, at(image.body), Some(place));
        }
        draw_effects(canvas, true);
        performer.poses().for_each(|pose| draw(canvas, pose.frame, at(pose.body), None));
        draw_effects(canvas, false);
    }
}

/// `place` is in hundredths of the width.
fn on_the_floor(view: Rect, place: i32) -> Point {
    const FAR_OFF: i32 = 10_000;
    point(view.x + view.width * place.clamp(-FAR_OFF, FAR_OFF) / 100, view.bottom() - FLOOR * unit(view))
}
