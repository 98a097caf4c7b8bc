//! The current pane: the picture, with its boxes and points to drag.

use vscc_core::{Effect, Frame, Point as Offset, Rect as Hitbox, Spawn};
use vscc_view::Placement;
use vscc_widgets::{
    Area, Canvas, Colour, Modifiers, MouseButton, Point, Pointer, PointerKind, Rect, TextStyle, Ui, rect,
};

use super::boxes::{Layer, Pick};
use super::edits::edit_frames;
use super::frames::FrameCommand;
use super::panels::Page;
use super::{Drag, Editor, Step, Surface, align, effects};
use crate::art::{paint_ghost, paint_ground, paint_pose};
use crate::context::Context;

/// How near, in screen pixels, the mouse must be to take hold of an edge or a point.
const REACH: i32 = 3;
/// Less than this is a click with an unsteady hand.
pub const DRAG_THRESHOLD: i32 = 3;

/// What a press on the pane took hold of, with its value at that moment.
#[derive(Clone, Debug)]
pub enum DragTarget {
    /// `sides` are left, bottom, right and top. All four move the box.
    Box {
        layer: Layer,
        index: usize,
        was: Hitbox,
        sides: [bool; 4],
    },
    NewBox {
        layer: Layer,
        index: usize,
    },
    Picture(Vec<Offset>),
    Spawn(Offset),
    Hold(Offset),
    /// By its place among the frame's effects.
    Effect(usize, Offset),
    Pan(Point),
}

pub fn describe<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, place: Rect) {
    let frame = cx.draft.current_frame();
    let picture = frame.and_then(|frame| cx.character().pictures.get(frame.picture?));
    let area = Area::new("Pane", move |canvas, pane| paint(editor, canvas, pane, cx))
        .on_pointer(|pointer| pointer.is_deliberate().then_some(Step::Pointer(Surface::Pane, pointer)))
        .on_key(|_| None)
        .menu(move |_, _| {
            Some(frame.map_or_else(
                || editor.frames.insert_menu(0, cx),
                |frame| editor.boxes.box_menu(editor.frames.frame_menu(cx).separator(), frame),
            ))
        })
        .help("The current frame. The Menu key lists what you can do to it.")
        .help_at(move |pane, at| help_at(editor, pane, at, cx))
        .parts(move |pane| {
            frame.map(|frame| named_parts(editor.view.camera.placement(pane), frame)).unwrap_or_default()
        })
        .value(picture.map_or("", |picture| &picture.file));
    ui.add(place, area);
}

fn paint(editor: &Editor, canvas: &mut Canvas, pane: Rect, cx: &Context) {
    let (placement, index) = (editor.view.camera.placement(pane), cx.draft.spot().frame);
    if let Some(playback) = &editor.view.playback {
        playback.paint(canvas, pane, placement, editor.view.camera.extent, !editor.boxes.are_hidden, cx);
    } else {
        paint_ground(canvas, pane, placement.feet.y);
        match cx.draft.current_frame() {
            Some(frame) => paint_frame(editor, canvas, pane, placement, frame, cx),
            None => drop(canvas.text_in("Insert adds a frame", pane, TextStyle::narrow(Colour::MIST).centred())),
        }
        canvas.text(&(index + 1).to_string(), pane.origin().offset(4, 4), TextStyle::narrow(Colour::YELLOW));
    }
    if let Some(shown) = cx.draft.current_move().filter(|_| editor.panels.hides_name(cx.mode)) {
        let style = TextStyle::narrow(Colour::YELLOW).shadowed(Colour::BLACK).right().elided();
        canvas.text_in(&shown.name, rect(pane.x + 30, pane.y + 4, pane.width - 34, 7), style);
    }
    canvas.frame(pane, Colour::YELLOW);
}

fn paint_frame(editor: &Editor, canvas: &mut Canvas, pane: Rect, placement: Placement, frame: &Frame, cx: &Context) {
    let character = cx.character();
    if let Some((onion, colour)) = align::onion(cx).filter(|_| !editor.view.hides_onion) {
        paint_ghost(canvas, placement, character, onion, colour);
    }
    let at = |offset: Offset| effects::at(placement, offset);
    effects::paint(canvas, pane, placement, character, frame, true);
    if let Some(victim) = effects::victim(character, frame) {
        // An outline tells the twin from the fighter.
        for (right, down) in [(-2, 0), (2, 0), (0, -2), (0, 2)] {
            let beside = Placement { feet: placement.feet.offset(right, down), ..placement };
            paint_ghost(canvas, beside, character, &victim, Colour::LIGHT_MAGENTA);
        }
        paint_pose(canvas, pane, placement, character, &victim);
    }
    paint_pose(canvas, pane, placement, character, frame);
    effects::paint(canvas, pane, placement, character, frame, false);
    if let Some(spawn) = frame.spawn {
        if let Some(first) = character.moves.get(spawn.projectile).and_then(|projectile| projectile.frames.first()) {
            paint_ghost(canvas, at(spawn.offset), character, first, None);
        }
        canvas.cross(at(spawn.offset).feet, Colour::ORANGE);
    }
    if let Some(hold) = frame.hold {
        canvas.cross(at(hold).feet, Colour::LIGHT_MAGENTA);
    }
    if !editor.boxes.are_hidden {
        placement.outline_boxes(canvas, frame);
    }
    canvas.cross(placement.feet, Colour::YELLOW);
    for (place, effect) in frame.effects.iter().enumerate() {
        canvas.cross(at(effect.offset).feet, Colour::LIGHT_CYAN);
        let is_picked = place == editor.items.effect && editor.panels.shows(Page::Effects);
        if let Some(around) = effects::place_of(character, effect, placement).filter(|_| is_picked) {
            canvas.dotted_frame(around.inset(-1), Colour::LIGHT_CYAN);
        }
    }
    match editor.boxes.pick {
        Some(Pick::Box(layer, index)) if !editor.boxes.are_hidden => {
            let Some(picked) = layer.of(frame).get(index).map(|&hitbox| placement.rect(hitbox)) else { return };
            for (x, y) in
                [picked.x, picked.right() - 1].into_iter().flat_map(|x| [(x, picked.y), (x, picked.bottom() - 1)])
            {
                canvas.fill(rect(x, y, 1, 1).inset(-1), Colour::WHITE);
            }
        }
        Some(Pick::Picture) => {
            if let Some(figure) = character.figure_in(frame) {
                canvas.dotted_frame(placement.rect(figure).inset(-1), Colour::WHITE);
            }
        }
        _ => {}
    }
}

fn help_at(editor: &Editor, pane: Rect, at: Point, cx: &Context) -> Option<String> {
    let frame = cx.draft.current_frame().filter(|_| editor.view.playback.is_none())?;
    if frame.picture.is_none() && frame.targets.is_empty() && frame.boxes.is_empty() {
        return Some("Double-click, or press Enter, to choose this frame's picture.".into());
    }
    Some(match drag_target_at(editor, pane, at, Modifiers::NONE, cx)? {
        DragTarget::Box { layer, .. } => {
            format!("{}: drag it, or L-Shift+arrows move, R-Shift+arrows resize.", layer.title(frame))
        }
        DragTarget::NewBox { layer, .. } => {
            format!("Drag to draw another {}. Click to let go.", layer.title(frame).to_lowercase())
        }
        DragTarget::Spawn(_) => "Where the projectile appears: drag it.".into(),
        DragTarget::Hold(_) => "Where the victim is held: drag it.".into(),
        DragTarget::Effect(..) => "Where the effect appears: drag it.".into(),
        DragTarget::Picture(_) | DragTarget::Pan(_) => {
            "Drag to move the picture. Wheel zooms, middle button pans.".into()
        }
    })
}

fn drag_target_at(editor: &Editor, pane: Rect, at: Point, modifiers: Modifiers, cx: &Context) -> Option<DragTarget> {
    let (placement, frame) = (editor.view.camera.placement(pane), cx.draft.current_frame()?);
    let picture = || {
        let frames = cx.draft.frames();
        Some(DragTarget::Picture(editor.frames.selected(cx).into_iter().map(|index| frames[index].offset).collect()))
    };
    let new_box = |layer: Layer| DragTarget::NewBox { layer, index: layer.of(frame).len() };
    let picked_layer = editor.boxes.pick.and_then(Pick::layer);
    let is_near = |point: &Offset| placement.point(point.x.into(), point.y.into()).distance(at) <= REACH + 1;
    let is_on_projectile = |spawn: &Spawn| {
        let first = cx.character().moves.get(spawn.projectile).and_then(|projectile| projectile.frames.first());
        let figure = first.and_then(|first| cx.character().figure_in(first));
        figure.is_some_and(|figure| {
            placement.rect(figure.shifted(spawn.offset.x.into(), spawn.offset.y.into())).contains(at)
        })
    };
    // The picked effect comes first, as several may lie on one another.
    let effect_where = |test: &dyn Fn(&Effect) -> bool| {
        let mut places = [editor.items.effect].into_iter().chain(0..frame.effects.len());
        places.find_map(|place| Some(DragTarget::Effect(place, frame.effects.get(place).filter(|it| test(it))?.offset)))
    };
    let is_on_effect =
        |effect: &Effect| effects::place_of(cx.character(), effect, placement).is_some_and(|it| it.contains(at));
    let figure = || {
        let victim = effects::victim(cx.character(), frame).and_then(|victim| cx.character().figure_in(&victim));
        let hold = frame.hold.filter(|_| victim.is_some_and(|victim| placement.rect(victim).contains(at)));
        effect_where(&is_on_effect).or(hold.map(DragTarget::Hold)).or_else(picture)
    };
    let effects_lead = editor.panels.shows(Page::Effects);
    if modifiers.shift() || editor.boxes.pick == Some(Pick::Picture) {
        picture()
    } else if modifiers.ctrl() {
        Some(new_box(picked_layer.unwrap_or(Layer::Contact)))
    } else if let Some(spawn) = frame.spawn.filter(|spawn| is_near(&spawn.offset) || is_on_projectile(spawn)) {
        Some(DragTarget::Spawn(spawn.offset))
    } else if let Some(point) = frame.hold.filter(is_near) {
        Some(DragTarget::Hold(point))
    } else if let Some(effect) = effect_where(&|it| is_near(&it.offset) || (effects_lead && is_on_effect(it))) {
        Some(effect)
    } else if !editor.boxes.are_hidden {
        box_at(editor, placement, frame, at).or(picked_layer.map(new_box)).or_else(figure)
    } else {
        figure()
    }
}

/// The picked box comes first, then any edge, then the smallest box, so that each can be reached.
fn box_at(editor: &Editor, placement: Placement, frame: &Frame, at: Point) -> Option<DragTarget> {
    let candidates = each_box(frame).filter_map(|(layer, index, was)| {
        let shown = placement.rect(was);
        shown.inset(-REACH).contains(at).then_some(())?;
        // A small box keeps a middle by which to move it.
        let (across, down) = (REACH.min(shown.width / 4), REACH.min(shown.height / 4));
        let edges = [
            at.x < shown.x + across,
            at.y >= shown.bottom() - down,
            at.x >= shown.right() - across,
            at.y < shown.y + down,
        ];
        let (on_edge, picked) = (edges.contains(&true), editor.boxes.pick == Some(Pick::Box(layer, index)));
        let rank = (
            !(picked && on_edge),
            !(picked && layer == Layer::Contact),
            !on_edge,
            i64::from(was.width()) * i64::from(was.height()),
        );
        Some((rank, DragTarget::Box { layer, index, was, sides: if on_edge { edges } else { [true; 4] } }))
    });
    candidates.min_by_key(|(rank, _)| *rank).map(|(_, target)| target)
}

pub fn on_pointer(editor: &mut Editor, pointer: Pointer, cx: &mut Context) {
    match (pointer.kind, pointer.button) {
        (PointerKind::Wheel(notches), _) if editor.drag.is_none() => {
            editor.view.camera.zoom_by(notches, pointer.area, pointer.at)
        }
        (PointerKind::Down, MouseButton::Middle) => {
            editor.drag = Some(Drag::Pane(DragTarget::Pan(editor.view.camera.pan)))
        }
        (PointerKind::Down, _) if editor.view.playback.is_some() => editor.view.stop_playback(cx),
        (PointerKind::Down, _) if pointer.is_double_click() => editor.frame_command(FrameCommand::Choose, cx),
        (PointerKind::Down, button) => {
            let target = drag_target_at(editor, pointer.area, pointer.at, pointer.modifiers, cx);
            match target {
                Some(DragTarget::Box { layer, index, .. }) => editor.boxes.pick_box(layer, index),
                Some(DragTarget::Effect(place, _)) => editor.items.effect = place,
                _ => {}
            }
            editor.drag = target.filter(|_| button == MouseButton::Left).map(Drag::Pane);
        }
        (PointerKind::Drag, _) => {
            if let Some(Drag::Pane(target)) = editor.drag.clone() {
                drag(editor, target, pointer, cx);
            }
        }
        (PointerKind::Up, _) => {
            if let (Some(Drag::Pane(DragTarget::NewBox { layer, index })), Some(frame)) =
                (editor.drag.take(), cx.draft.current_frame())
            {
                editor.boxes.pick = (index < layer.of(frame).len()).then_some(Pick::Box(layer, index));
            }
        }
        _ => {}
    }
}

fn drag(editor: &mut Editor, target: DragTarget, pointer: Pointer, cx: &mut Context) {
    let placement = editor.view.camera.placement(pointer.area);
    let (x, y) = placement.distance(pointer.dragged());
    let moved = |was: Offset| Offset::clamped(x.saturating_add(was.x.into()), y.saturating_add(was.y.into()));
    let (current, selected) = ([cx.draft.spot().frame], editor.frames.selected(cx));
    let mut edit = |label: &str, frames: &[usize], change: &mut dyn FnMut(&mut Frame)| {
        edit_frames(label, frames, change, cx);
    };
    match target {
        DragTarget::Pan(was) => editor.view.camera.pan = was + pointer.dragged(),
        DragTarget::Spawn(was) => {
            edit("Spawn", &current, &mut |to| to.spawn.iter_mut().for_each(|spawn| spawn.offset = moved(was)))
        }
        DragTarget::Hold(was) => edit("Hold point", &current, &mut |to| to.hold = Some(moved(was))),
        DragTarget::Effect(place, was) => edit("Move effect", &current, &mut |to| {
            to.effects.get_mut(place).into_iter().for_each(|effect| effect.offset = moved(was));
        }),
        DragTarget::Picture(were) => {
            let mut were = were.into_iter();
            edit("Offset", &selected, &mut |to| to.offset = were.next().map_or(to.offset, moved));
        }
        DragTarget::Box { layer, index, was, sides } => {
            let far = was.shifted(x, y);
            let side = |which: usize, pulled: i16, still: i16| if sides[which] { pulled } else { still };
            let new = Hitbox::new(
                side(0, far.left, was.left),
                side(1, far.bottom, was.bottom),
                side(2, far.right, was.right),
                side(3, far.top, was.top),
            );
            let label = if sides == [true; 4] { "Move box" } else { "Resize box" };
            edit(label, &current, &mut |to| put_box(layer.of_mut(to), index, new));
        }
        DragTarget::NewBox { layer, index } if pointer.at.distance(pointer.start) >= DRAG_THRESHOLD => {
            let corner = |at: Point| {
                let (x, y) = placement.distance(at - placement.feet);
                Offset::clamped(x, y)
            };
            let new = Hitbox::between(corner(pointer.start), corner(pointer.at));
            edit("Draw box", &current, &mut |to| put_box(layer.of_mut(to), index, new));
            editor.boxes.pick_box(layer, index);
        }
        DragTarget::NewBox { .. } => {}
    }
}

/// Replaces a box, or adds it after the last. A box with no area would be lost to sight.
fn put_box(boxes: &mut Vec<Hitbox>, index: usize, new: Hitbox) {
    match boxes.get_mut(index) {
        _ if new.width() == 0 || new.height() == 0 => {}
        Some(old) => *old = new,
        None => boxes.push(new),
    }
}

fn each_box(frame: &Frame) -> impl Iterator<Item = (Layer, usize, Hitbox)> {
    let of = |layer: Layer| layer.of(frame).iter().enumerate().map(move |(index, &hitbox)| (layer, index, hitbox));
    of(Layer::Contact).chain(of(Layer::Target))
}

fn named_parts(placement: Placement, frame: &Frame) -> Vec<(String, Rect)> {
    let cross = |at: Point| rect(at.x, at.y, 1, 1);
    let crosses = (1..)
        .zip(&frame.effects)
        .map(|(number, it)| (format!("Effect {number}"), cross(effects::at(placement, it.offset).feet)));
    each_box(frame)
        .map(|(layer, index, hitbox)| (format!("{} {}", layer.title(frame), index + 1), placement.rect(hitbox)))
        .chain(crosses)
        .collect()
}
