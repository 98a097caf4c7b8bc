//! A stage at a scale that suits the fighters, and the picture of a round on it.

use std::sync::Arc;

use vscc_arena::{AfterImages, Arena, FighterId, Figure, FigureKind, Kit, Round};
use vscc_core::step::Position;
use vscc_core::{Character, Percent};
use vscc_game::{Depth, Stage};
use vscc_media::Rgb;
use vscc_widgets::{Canvas, Colour, Point, Rect, SpriteStyle, TextStyle, Zoom, point};

use crate::costume::{self, Costume};
use crate::effects::Effects;
use crate::hud::{Hud, Score};
use crate::stage::{Scenery, Shot, WIDTH, floor_margin, paint_oval};
use crate::{Camera, Placement, Sound, after_image_colours, turned_over};

pub struct FightView {
    pub(crate) scenery: Scenery,
    /// From the arena's pixels to stage units.
    pub(crate) fit: Zoom,
    costumes: Vec<Costume>,
    effects: Effects,
    /// Each has its owner and its scale.
    after_images: AfterImages<(FighterId, Percent)>,
    hud: Hud,
}

impl FightView {
    /// The fighters come with their palette options.
    pub fn new(stage: &Arc<Stage>, fighters: &[(&Character, usize)]) -> (Self, Arena) {
        let kits = Kit::for_all(fighters.iter().map(|(character, _)| *character));
        let scenery = Scenery::new(stage);
        let fit = scenery.fit(&kits);
        let arena = scenery.arena(kits, fit);
        let costumes = fighters.iter().map(|&(character, option)| Costume::new(character, option)).collect();
        let (effects, after_images, hud) = Default::default();
        (Self { scenery, fit, costumes, effects, after_images, hud }, arena)
    }

    /// Call after each tick, forward or back, to keep the sparks and the life bars in step.
    pub fn follow(&mut self, arena: &Arena, round: &Round) {
        self.effects.follow(arena, round);
        let figures = round.figures(arena).into_iter();
        self.after_images.follow(round.tick, figures.map(|it| ((it.owner, it.scale), it.body, it.frame)));
        self.hud.follow(arena, round);
    }

    /// What the last tick sounds like.
    pub fn sounds(&self, round: &Round) -> Vec<Sound> {
        costume::sounds_of(&round.events, &self.costumes)
    }

    /// The life bars and all that goes with them. Returns the room that they leave for a clock.
    pub fn paint_hud(&self, canvas: &mut Canvas, view: Rect, camera: &Camera, score: Score<'_>) -> Rect {
        if score.round.fighters.len() > 2 {
            self.hud.paint_badges(canvas, camera, score);
        }
        self.hud.paint(canvas, view, score, &self.costumes)
    }

    /// With the floor near the bottom of the view, and the arena's `x` in the middle.
    pub(crate) fn camera_at(&self, view: Rect, magnify: Zoom, x: i32) -> Camera {
        let camera = Camera { origin: Point::default(), magnify, zoom: self.fit * magnify };
        let across = camera.point(Position { x, y: 0 }).x;
        let below = floor_margin(view.height).min(magnify.apply(self.scenery.below_floor()));
        Camera { origin: point(view.centre().x - across, view.bottom() - below), ..camera }
    }

    /// The whole width of the stage, or half of it around `follow` and the nearest foe.
    pub fn camera(&self, view: Rect, arena: &Arena, round: &Round, follow: Option<usize>) -> Camera {
        let magnify = self.scenery.magnify(view.size()) * Zoom::times(if follow.is_some() { 2 } else { 1 });
        let mut camera = Camera { origin: Point::default(), magnify, zoom: self.fit * magnify };
        let below = self.scenery.margin(view.size(), magnify);
        let (mut across, mut rise) = (0, 0);
        if let Some(followed) = follow {
            let at = |number: usize| camera.point(round.fighters[number].body.position);
            let height = camera.length(arena.kits[followed].build.height);
            let others = (0..round.fighters.len()).filter(|&number| number != followed);
            let foe = round
                .nearest_foe(FighterId(followed as u8))
                .map(FighterId::index)
                .or(others.min_by_key(|&other| at(other).distance(at(followed))));
            let (own, slack) = (at(followed), (view.width - height).max(0) / 2);
            let edge = (magnify.apply(WIDTH) - view.width).max(0) / 2;
            across =
                own.x.midpoint(at(foe.unwrap_or(followed)).x).clamp(own.x - slack, own.x + slack).clamp(-edge, edge);
            let headroom = view.height - below - height * 5 / 4;
            rise = (-own.y - headroom).clamp(0, (magnify.apply(self.scenery.headroom()) + below - view.height).max(0));
        }
        camera.origin = point(view.centre().x - across, view.bottom() - below + rise);
        camera
    }

    pub fn paint(&self, canvas: &mut Canvas, mut camera: Camera, arena: &Arena, round: &Round) {
        let lit = |colour: Rgb| if round.super_freeze.is_some() { darkened(colour) } else { colour };
        let shot = |camera: &Camera| Shot { origin: camera.origin, magnify: camera.magnify, tick: round.tick };
        self.costumes.iter().for_each(|costume| costume.reserve_colours(canvas));
        let jolt = camera.magnify.apply(self.effects.shake());
        // Shaking lifts the scenery, so the strip that it would uncover is painted unshaken.
        let mut shaken = canvas.clip();
        canvas.clipped(shaken.cut_bottom(jolt), |canvas| self.scenery.paint(canvas, Depth::Behind, shot(&camera), lit));
        camera.origin.y -= jolt;
        canvas.clipped(shaken, |canvas| self.scenery.paint(canvas, Depth::Behind, shot(&camera), lit));
        self.effects.paint_behind(canvas, &camera);
        let figures = round.figures(arena);
        for figure in figures.iter().filter(|figure| figure.kind != FigureKind::Effect) {
            paint_shadow(canvas, &camera, arena, figure);
        }
        self.paint_after_images(canvas, &camera, arena);
        for figure in &figures {
            let fighter = &round.fighters[figure.owner];
            let shake_ticks = if figure.kind != FigureKind::Fighter { 0 } else { fighter.shake_ticks() };
            self.paint_figure(canvas, &camera, arena, figure, shake_ticks);
        }
        self.effects.paint(canvas, &camera);
        self.scenery.paint(canvas, Depth::Front, shot(&camera), lit);
    }

    fn paint_after_images(&self, canvas: &mut Canvas, camera: &Camera, arena: &Arena) {
        for (place, image) in self.after_images.showing() {
            let (owner, scale) = image.of;
            let Some(shown) = self.costumes[owner].picture(image.frame.picture) else { continue };
            let (feet, zoom) = (camera.point(image.body.position), art_zoom(camera, &arena.kits[owner]));
            let colours = after_image_colours(&shown.colours, place);
            let style = SpriteStyle { colours: Some(&colours), ..SpriteStyle::default() };
            let placement = Placement { feet, zoom, facing: image.body.facing }.scaled(scale);
            placement.draw(canvas, &image.frame, shown.picture, &shown.sprite, style);
        }
    }

    fn paint_figure(&self, canvas: &mut Canvas, camera: &Camera, arena: &Arena, figure: &Figure<'_>, shake_ticks: u16) {
        let (kit, placement @ Placement { feet, .. }) = (&arena.kits[figure.owner], camera.placement(figure));
        let Some(shown) = self.costumes[figure.owner].picture(figure.frame.picture) else {
            // A frame may be blank on purpose. One whose picture is missing shows its boxes and says so.
            if figure.frame.picture.is_some() || kit.character.standing_frame().is_none() {
                placement.outline_boxes(canvas, figure.frame);
                canvas.text("no picture", feet.offset(0, -20), TextStyle::narrow(Colour::LIGHT_RED).centred());
            }
            return;
        };
        let sway =
            if shake_ticks == 0 { 0 } else { camera.magnify.apply(2) * if shake_ticks % 4 < 2 { 1 } else { -1 } };
        let style = SpriteStyle { colours: Some(&shown.colours), ..SpriteStyle::default() };
        let placement =
            Placement { feet: feet.offset(sway, 0), zoom: art_zoom(camera, kit), ..placement }.scaled(figure.scale);
        let turned = figure.upside_down.then(|| turned_over(&kit.character, figure.frame));
        placement.draw(canvas, turned.as_ref().unwrap_or(figure.frame), shown.picture, &shown.sprite, style);
    }
}

/// From a fighter's art to the screen.
fn art_zoom(camera: &Camera, kit: &Kit) -> Zoom {
    camera.zoom * Zoom::new(kit.scale.times.into(), kit.scale.over.into())
}

/// The scenery in a super freeze, which is as if night had fallen.
fn darkened(Rgb(red, green, blue): Rgb) -> Rgb {
    Rgb(red / 4, green / 4, blue / 3 + 12)
}

/// A dithered oval on whatever lies below, which shrinks with the height.
fn paint_shadow(canvas: &mut Canvas, camera: &Camera, arena: &Arena, figure: &Figure<'_>) {
    let at = figure.body.position;
    let under = camera.point(Position { y: arena.stage.ground_under(at), ..at });
    let (height, lift) =
        (camera.length(arena.kits[figure.owner].build.height), under.y.saturating_sub(camera.point(at).y));
    if figure.frame.picture.is_some() {
        paint_oval(
            canvas,
            under,
            height,
            lift,
            if figure.kind != FigureKind::Fighter { 6 } else { 3 },
            Colour::MIDNIGHT,
        );
    }
}
