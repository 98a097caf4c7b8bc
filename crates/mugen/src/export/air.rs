//! The animation file.

use std::borrow::Cow;

use vscc_core::{Blend, Frame, Percent, PictureId, Point, Rect};

use super::script::Script;
use super::sff::Key;

/// The weight of a fully opaque layer in a blend.
const OPAQUE: u32 = 256;

#[derive(Clone, Debug)]
pub struct Action<'a> {
    pub number: i32,
    pub title: Cow<'a, str>,
    /// Never empty: the engines give an empty action the elements of the next one.
    pub frames: Cow<'a, [Frame]>,
    /// The frame that follows the last.
    pub loop_start: usize,
}

pub fn write(name: &str, actions: &[Action], sprite: impl Fn(PictureId) -> Option<Key>) -> Script {
    let mut air = Script::default();
    air.comment(&format!("Animations of {name}. Clsn1 boxes attack and Clsn2 boxes can be hit."));
    for action in actions {
        air.blank().comment(&action.title).section(format_args!("Begin Action {}", action.number));
        let first = action.frames.first().map_or(&[][..], |frame| &frame.targets);
        let same_targets = action.frames.iter().all(|frame| frame.targets == first);
        if same_targets {
            boxes(&mut air, 2, "Default", first);
        }
        for (index, frame) in action.frames.iter().enumerate() {
            if index > 0 && index == action.loop_start {
                air.line("Loopstart");
            }
            boxes(&mut air, 1, "", &frame.boxes);
            if !same_targets {
                boxes(&mut air, 2, "", &frame.targets);
            }
            element(&mut air, frame, frame.picture.and_then(&sprite));
        }
    }
    air
}

/// An action whose elements are chosen by state code, each a sprite and its offset.
pub fn stills(air: &mut Script, number: i32, title: &str, targets: &[Rect], sprites: &[(Key, Point)]) {
    air.blank().comment(title).section(format_args!("Begin Action {number}"));
    boxes(air, 2, "Default", targets);
    for &(sprite, offset) in sprites {
        element(air, &Frame { offset, ..Frame::default() }, Some(sprite));
    }
}

fn boxes(air: &mut Script, kind: u8, scope: &str, boxes: &[Rect]) {
    if boxes.iter().any(is_solid) {
        box_list(air, kind, scope, boxes);
    }
}

pub fn is_solid(found: &Rect) -> bool {
    found.width() > 0 && found.height() > 0
}

/// `kind` is 1 for attack boxes and 2 for target boxes.
pub fn box_list(air: &mut Script, kind: u8, scope: &str, boxes: &[Rect]) {
    let solid = || boxes.iter().copied().filter(is_solid);
    air.line(format_args!("Clsn{kind}{scope}: {}", solid().count()));
    for (index, found) in solid().enumerate() {
        air.line(format_args!("  Clsn{kind}[{index}] = {}", corners(found)));
    }
}

/// The engines count both edges of a box as inside it.
pub fn corners(Rect { left, bottom, right, top }: Rect) -> String {
    format!("{left}, {}, {}, {}", -i32::from(top), i32::from(right) - 1, -i32::from(bottom) - 1)
}

pub fn flips(across: bool, upside_down: bool) -> &'static str {
    ["", "H", "V", "HV"][usize::from(across) + 2 * usize::from(upside_down)]
}

pub fn blending(blend: Blend, opacity: Percent) -> String {
    let source = (u32::from(opacity.0) * OPAQUE + 50) / 100 / if blend == Blend::Mix { 2 } else { 1 };
    match blend {
        Blend::Add if opacity == Percent::FULL => "A".into(),
        Blend::Add => format!("AS{source}D{OPAQUE}"),
        _ if source < OPAQUE => format!("AS{source}D{}", OPAQUE - source),
        _ => String::new(),
    }
}

fn element(air: &mut Script, frame: &Frame, sprite: Option<Key>) {
    let (group, number) = sprite.map_or((-1, 0), |Key(group, number)| (i32::from(group), number));
    let effects = format!(", {}, {}", flips(frame.flip, frame.flip_vertical), blending(frame.blend, frame.opacity));
    let (x, y, ticks) = (frame.offset.x, -i32::from(frame.offset.y), frame.ticks.0.max(1));
    air.line(format_args!("{group},{number}, {x},{y}, {ticks}{}", effects.trim_end_matches([',', ' '])));
}
