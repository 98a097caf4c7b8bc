//! The stage as the editor shows it: its pictures, fighters where a match would start them, and the handles.

use std::sync::Arc;

use vscc_arena::{MAX_FIGHTERS, Round};
use vscc_core::step::Body;
use vscc_core::{Character, Point as Place, Problem};
use vscc_game::{Depth, Stage};
use vscc_view::stage::{Scenery, Shot};
use vscc_view::{Camera, FightView, Placement};
use vscc_widgets::{Area, Canvas, Colour, Menu, Point, Rect, TextStyle, Ui, Zoom, point, rect};

use super::handle::{Handle, Side};
use super::{Action, StageEditor, layers};
use crate::art;
use crate::context::Context;

/// Zooms are in these parts of life size.
const PARTS: i32 = 64;
const MOST_STEPS: i32 = 3;
/// How far from a line, on the screen, it can be grasped.
const REACH: i32 = 3;
const MARGIN: i32 = 4;

/// Who stands on the stage: the open fighter, once it has a picture.
pub fn fighter(cx: &Context) -> &Character {
    if cx.character().standing_frame().is_some() { cx.character() } else { &vscc_player::SAMPLE }
}

/// What is worked out from the stage.
pub struct Scene {
    /// Of the stage and of the fighter.
    revisions: [u64; 2],
    scenery: Scenery,
    /// From the arena's pixels to stage units.
    fit: Zoom,
    bodies: Vec<Body>,
    pub problems: Vec<Problem>,
}

impl Scene {
    pub fn of(cx: &Context) -> Self {
        Self::with(vscc_project::stage::problems(cx.stage.current()), cx)
    }

    fn with(problems: Vec<Problem>, cx: &Context) -> Self {
        let stage = Arc::new(cx.stage.current().clone());
        let (_, arena) = FightView::new(&stage, &vec![(fighter(cx), 0); stage.starts.len().clamp(2, MAX_FIGHTERS)]);
        let (scenery, revisions) = (Scenery::new(&stage), [cx.stage.revision(), cx.draft.revision()]);
        let bodies = Round::new(&arena).fighters.iter().map(|fighter| fighter.body).collect();
        Self { revisions, fit: scenery.fit(&arena.kits), scenery, bodies, problems }
    }

    pub fn catch_up(&mut self, cx: &Context) {
        if self.revisions != [cx.stage.revision(), cx.draft.revision()] {
            let (old, new) = (&*self.scenery.stage, cx.stage.current());
            // An edit that keeps the files, such as a drag, need not read the music again.
            let has_same_files = old != new && old.music == new.music && old.pictures().eq(new.pictures());
            *self = if has_same_files { Self::with(std::mem::take(&mut self.problems), cx) } else { Self::of(cx) };
        }
    }
}

/// What part of the stage is on show.
#[derive(Clone, Copy, Default)]
pub struct Lens {
    /// All that there is to see, in the stage's pixels.
    whole: Rect,
    /// Each doubles the zoom at which that fits.
    steps: i32,
    /// From the middle of the whole to the middle of the view.
    pub pan: Point,
}

/// From the stage's pixels to the screen's.
#[derive(Clone, Copy)]
pub struct Mapping {
    origin: Point,
    pub zoom: Zoom,
    /// Where the whole lies.
    whole: Rect,
}

impl Lens {
    pub fn frame(&mut self, stage: &Stage) {
        let bounds = stage.bounds();
        let [left, right, floor] = [stage.left_wall, stage.right_wall, stage.floor].map(i32::from);
        let ground = Rect::spanning(point(left, floor - 1), point(right - 1, floor - 1));
        self.whole = Rect::from_edges(bounds.left, bounds.top, bounds.right, bounds.bottom).union(ground);
        self.pan_to(self.pan);
    }

    pub fn pan_to(&mut self, pan: Point) {
        let slack = |length: i32| (length - (length >> self.steps)) / 2;
        let (across, down) = (slack(self.whole.width), slack(self.whole.height));
        self.pan = point(pan.x.clamp(-across, across), pan.y.clamp(-down, down));
    }

    /// What is at `at` on the screen stays there.
    pub fn zoom(&mut self, steps: i32, at: Point, view: Rect) {
        let before = self.mapping(view).on_stage(at);
        self.steps = (self.steps + steps).clamp(0, MOST_STEPS);
        let after = self.mapping(view).on_stage(at);
        self.pan_to(self.pan + wide(before) - wide(after));
    }

    /// Pixel art stays sharp, unless that would waste much of the view.
    pub fn mapping(self, view: Rect) -> Mapping {
        let (room, whole) = (view.inset(MARGIN), self.whole);
        let fitting = (room.width * PARTS / whole.width.max(1)).min(room.height * PARTS / whole.height.max(1)).max(1);
        let sharp = fitting / PARTS * PARTS;
        let zoom = Zoom::new(if sharp * 4 >= fitting * 3 { sharp } else { fitting } << self.steps, PARTS);
        let scaled = |at: Point| point(zoom.apply(at.x), zoom.apply(at.y));
        let origin = view.centre() - scaled(whole.centre() + self.pan);
        let [near, far] = [whole.origin(), point(whole.right(), whole.bottom())].map(|corner| origin + scaled(corner));
        Mapping { origin, zoom, whole: Rect::from_edges(near.x, near.y, far.x, far.y) }
    }
}

fn wide(place: Place) -> Point {
    point(place.x.into(), place.y.into())
}

impl Mapping {
    fn on_screen(self, at: Point) -> Point {
        self.origin.offset(self.zoom.apply(at.x), self.zoom.apply(at.y))
    }

    pub fn on_stage(self, at: Point) -> Place {
        Place::clamped(self.zoom.undo(at.x - self.origin.x), self.zoom.undo(at.y - self.origin.y))
    }

    /// Where a handle is drawn. A line is one pixel thick.
    fn shape(self, handle: Handle, stage: &Stage) -> Option<Rect> {
        let at = self.on_screen(wide(handle.place(stage)?));
        let [left, right] = [stage.left_wall, stage.right_wall].map(|x| self.on_screen(point(x.into(), 0)).x);
        let Rect { x, y, width, height } = self.whole;
        Some(match handle {
            Handle::Floor => rect(x, at.y, width, 1),
            Handle::Height => Rect::from_edges(left, at.y, right, at.y + 1),
            Handle::Wall(_) => rect(at.x, y, 1, height),
            Handle::Platform(index) => {
                Rect::spanning(at, self.on_screen(wide(Handle::PlatformEnd(index, Side::Right).place(stage)?)))
            }
            Handle::PlatformEnd(..) => rect(at.x - 2, at.y - 2, 5, 5),
            Handle::Start(_) => rect(at.x - 4, at.y + 2, 9, 11),
            Handle::Layer(index) => {
                let bounds = stage.layers[index].bounds()?;
                let [near, far] = [(bounds.left, bounds.top), (bounds.right, bounds.bottom)]
                    .map(|(x, y)| self.on_screen(point(x, y)));
                Rect::from_edges(near.x, near.y, far.x, far.y)
            }
        })
    }
}

impl StageEditor {
    /// The current layer comes before the others, unless it is the hindmost. A prop is grasped anywhere in its frame.
    pub(super) fn handle_at(&self, view: Rect, at: Point) -> Option<Handle> {
        let (stage, mapping) = (&*self.scene.scenery.stage, self.lens.mapping(view));
        let is_near = |&handle: &Handle| mapping.shape(handle, stage).is_some_and(|it| it.inset(-REACH).contains(at));
        let shows = |&index: &usize| layers::covers(&stage.layers[index], mapping.on_stage(at), self.tick());
        let current = Some(self.layer).filter(|&layer| layer > 0 && layer < stage.layers.len());
        let is_prop = |index: usize| stage.layers[index].bounds().is_some_and(|own| own.width() < stage.span());
        let current = current.filter(|index| shows(index) || is_prop(*index) && is_near(&Handle::Layer(*index)));
        let layer = || current.or_else(|| layers::listed(stage).into_iter().flatten().find(shows));
        Handle::all(stage).find(is_near).or_else(|| layer().map(Handle::Layer))
    }

    fn paint_stage(&self, canvas: &mut Canvas, mapping: Mapping, cx: &Context) {
        let Scene { scenery, fit, bodies, .. } = &self.scene;
        let (stage, character) = (&scenery.stage, fighter(cx));
        let origin = mapping.on_screen(point(stage.middle(), stage.floor.into()));
        let magnify = mapping.zoom * Zoom::new(stage.span(), Stage::USUAL_SPAN);
        let (shot, camera) =
            (Shot { origin, magnify, tick: self.tick() }, Camera { origin, magnify, zoom: *fit * magnify });
        scenery.paint(canvas, Depth::Behind, shot, |colour| colour);
        for (body, frame) in bodies.iter().filter_map(|body| Some((body, character.standing_frame()?))) {
            let placement = Placement { feet: camera.point(body.position), zoom: camera.zoom, facing: body.facing };
            art::paint_pose(canvas, mapping.whole, placement, character, frame);
        }
        scenery.paint(canvas, Depth::Front, shot, |colour| colour);
    }

    fn paint_handle(&self, canvas: &mut Canvas, mapping: Mapping, handle: Handle, is_lit: bool) {
        let stage = &self.scene.scenery.stage;
        let Some(shape) = mapping.shape(handle, stage) else { return };
        let (own, caption) = match handle {
            Handle::Floor => (Colour::YELLOW, "floor"),
            Handle::Wall(_) => (Colour::ORANGE, ""),
            Handle::Height => (Colour::LIGHT_CYAN, "size"),
            Handle::Platform(index) if stage.platforms[index].top >= stage.floor => {
                (Colour::LIGHT_RED, "under the floor")
            }
            Handle::Platform(_) | Handle::PlatformEnd(..) => (Colour::LIGHT_GREEN, ""),
            Handle::Start(_) => (Colour::LIGHT_MAGENTA, ""),
            Handle::Layer(_) => return canvas.dotted_frame(shape, Colour::WHITE),
        };
        let colour = if is_lit { Colour::WHITE } else { own };
        if handle == Handle::Height {
            canvas.fill_where(shape.offset(0, 1), Colour::BLACK, |at| at.x & 4 == 0);
            canvas.fill_where(shape, colour, |at| at.x & 4 == 0);
        } else {
            canvas.fill(shape.inset(-1), Colour::BLACK);
            canvas.fill(shape, colour);
        }
        if let Handle::Start(index) = handle {
            canvas.text(
                &(index + 1).to_string(),
                point(shape.centre().x + 1, shape.y + 2),
                TextStyle::narrow(Colour::BLACK).centred(),
            );
        }
        let left = shape.x.max(canvas.clip().x).max(mapping.on_screen(point(stage.left_wall.into(), 0)).x);
        if !caption.is_empty() {
            let (at, style) = (point(left + 5, shape.y - 10), TextStyle::narrow(colour));
            let tag = canvas.text(caption, at, style);
            canvas.fill(tag.inset_by(-2, 0), Colour::BLACK);
            canvas.text(caption, at, style);
        }
    }
}

pub fn describe<'a>(editor: &'a StageEditor, ui: &mut Ui<'a, Action>, cx: &'a Context, view: Rect) {
    let (stage, mapping) = (cx.stage.current(), editor.lens.mapping(view));
    let paint = move |canvas: &mut Canvas, _, state: vscc_widgets::AreaState| {
        canvas.frame(mapping.whole.inset(-1), Colour::STEEL);
        canvas.clipped(mapping.whole, |canvas| editor.paint_stage(canvas, mapping, cx));
        if editor.is_picking {
            return;
        }
        let pointed = state.hover.filter(|_| editor.drag.is_none()).and_then(|at| editor.handle_at(view, at));
        let layer = editor.chosen.filter(|handle| matches!(handle, Handle::Layer(1..)));
        for handle in Vec::from_iter(Handle::all(stage).chain(layer)).into_iter().rev() {
            editor.paint_handle(canvas, mapping, handle, [pointed, editor.chosen].contains(&Some(handle)));
        }
    };
    let help = move |_, at| match editor.is_picking {
        true => Some("Click the colour that should be clear in this layer. Esc cancels.".into()),
        false => editor.handle_at(view, at).map(|handle| handle.help().into()),
    };
    let menu = move |_, at| {
        let place = Some(mapping.on_stage(at));
        let menu = Menu::new().item("Add a platform here", Action::AddPlatform(place));
        let menu = menu.item("Add a start place here", Action::AddStart(place));
        let removable = editor.handle_at(view, at).filter(|handle| handle.can_be_removed());
        Some(
            removable
                .into_iter()
                .fold(menu, |menu, handle| menu.item(format!("Remove {handle}"), Action::Remove(handle))),
        )
    };
    let parts = move |_| {
        let handles = Handle::all(stage).chain((0..stage.layers.len()).map(Handle::Layer));
        handles
            .filter_map(|handle| Some((handle.to_string(), mapping.shape(handle, stage)?.intersection(view))))
            .collect()
    };
    let area = Area::with_state("Picture", paint)
        .on_pointer(|pointer| pointer.is_deliberate().then_some(Action::Pointer(pointer)));
    ui.add(view, area.help_at(help).menu(menu).parts(parts));
}
