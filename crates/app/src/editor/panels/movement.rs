//! The Movement panel: speed and offsets.

use vscc_core::{Frame, Move, Point as Offset, Rect as Hitbox, play, rules};
use vscc_view::Placement;
use vscc_widgets::{Area, Button, Canvas, Colour, NumberField, Rect, Size, TextStyle, Ui, Zoom, point};

use super::frame::tick_box;
use super::{Arrow, MOST_PIXELS, Rows, arrows, halves};
use crate::context::Context;
use crate::editor::boxes::{BoxCommand, Pick};
use crate::editor::edits::{Axis, FrameEdit, MoveEdit};
use crate::editor::{Editor, Step};

/// Two fields side by side, named "NAME X" and "NAME Y", and greyed if there is no point.
pub fn point_fields<'a>(
    ui: &mut Ui<'a, Step>,
    row: Rect,
    name: &str,
    value: Option<Offset>,
    edit: fn(Axis, i16) -> FrameEdit,
    help: &'a str,
) {
    for (axis, place) in [Axis::X, Axis::Y].into_iter().zip(halves(row)) {
        let pixels = *axis.of_point(&mut value.unwrap_or_default());
        let field = NumberField::new(format!("{name} {axis:?}"), pixels, -MOST_PIXELS..=MOST_PIXELS, move |pixels| {
            Step::Frame(edit(axis, pixels))
        });
        ui.add(place, field.enabled(value.is_some()).help(help));
    }
}

pub fn first_page<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, rows: &mut Rows, frame: &'a Frame) {
    ui.add(
        rows.next(),
        tick_box("Zero X speed", frame.zero_x, |on| FrameEdit::Zero(Axis::X, on))
            .help("Stop moving forward or back, before the change in speed."),
    );
    ui.add(
        rows.next(),
        tick_box("Zero Y speed", frame.zero_y, |on| FrameEdit::Zero(Axis::Y, on))
            .help("Stop rising or falling, before the change in speed."),
    );
    let mut row = rows.next();
    let offset =
        Button::new("Offset", Step::Boxes(BoxCommand::PickPicture)).toggled(editor.boxes.pick == Some(Pick::Picture));
    ui.add(row.cut_left(40), offset.help("While lit, dragging and Shift+arrows move the picture, not the boxes."));
    row.cut_left(2);
    point_fields(
        ui,
        row,
        "Offset",
        Some(frame.offset),
        FrameEdit::Offset,
        "Moves the picture only, in pixels forward and up.",
    );

    let help = "Added to the speed as this frame begins, in pixels a tick. Speed lasts until zeroed.";
    let fields = rows.last();
    ui.add(
        rows.0,
        arrows::arrow_area(editor, Arrow::Speed)
            .help("Drag the green arrow to change speed. The grey one is the speed so far."),
    );
    arrows::velocity_fields(
        ui,
        fields,
        "Speed",
        Some(frame.speed_change),
        |axis, speed| Step::Frame(FrameEdit::SpeedChange(axis, speed)),
        help,
    );
}

pub fn more<'a>(ui: &mut Ui<'a, Step>, cx: &'a Context, rows: &mut Rows, shown: &'a Move, frame: &'a Frame) {
    let mut row = rows.next();
    ui.label(row.cut_left(42), "Step");
    point_fields(
        ui,
        row,
        "Step",
        Some(frame.shift),
        FrameEdit::Shift,
        "Moves the whole fighter at once, in pixels, as this frame begins.",
    );
    let friction =
        NumberField::new("Friction", shown.friction.0, 0..=255, |friction| Step::Move(MoveEdit::Friction(friction)));
    let help = "How much of its speed the whole move loses each tick on the ground. 40 is a short slide.";
    ui.add(rows.next(), friction.step(4).suffix("/256").captioned(42).help(help));
    ui.add(
        rows.0,
        Area::new("Path", move |canvas, well| paint_path(canvas, well, cx, shown))
            .help("Where the move takes the fighter: a dot a tick, yellow in this frame."),
    );
}

fn paint_path(canvas: &mut Canvas, well: Rect, cx: &Context, shown: &Move) {
    canvas.well(well, Colour::WELL);
    let poses = play::to_the_ground(shown, rules::gravity(cx.character()));
    let path: Vec<_> = poses.map(|pose| (pose.playhead.frame(), pose.body.position.pixels())).collect();
    let build = rules::build(cx.character());
    let body = Hitbox::between(Offset::clamped(-build.width / 2, 0), Offset::clamped(build.width / 2, build.height));
    let extent = Hitbox::around(path.iter().map(|&(_, (x, y))| body.shifted(x, y)).chain([body])).unwrap_or(body);
    let room = Rect::from_edges(well.x + 6, well.y + 16, well.right() - 6, well.bottom() - 6);
    let zoom = Zoom::to_fit(Size::new(extent.width(), extent.height()), room.size(), 2);
    let left = room.centre().x - zoom.apply(extent.width()) / 2;
    let feet = point(left - zoom.apply(extent.left.into()), room.bottom() + zoom.apply(extent.bottom.into()));
    let placement = Placement { feet, zoom, ..Placement::default() };
    let (x, y) = path.last().map_or((0, 0), |&(_, end)| end);
    canvas.line(point(well.x + 1, feet.y), point(well.right() - 2, feet.y), Colour::SLATE);
    canvas.frame(placement.rect(body), Colour::SLATE);
    canvas.frame(placement.rect(body.shifted(x, y)), Colour::STEEL);
    for current in [false, true] {
        for &(_, (x, y)) in path.iter().filter(|(frame, _)| (*frame == cx.draft.spot().frame) == current) {
            canvas.disc(placement.point(x, y), 1, if current { Colour::YELLOW } else { Colour::GREEN });
        }
    }
    let peak = path.iter().map(|&(_, (_, y))| y).max().unwrap_or(0);
    let caption = Rect { height: 14, ..well.inset_by(4, 0) };
    canvas.text_in(&format!("goes {x}, rises {peak}"), caption, TextStyle::narrow(Colour::CYAN).elided());
}
