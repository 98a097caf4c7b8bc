//! The Movement panel: speed and offsets.

use vscc_core::{Move, Point as Offset, Rect as Hitbox, play, rules};
use vscc_view::Placement;
use vscc_widgets::{Area, Button, Canvas, Colour, Rect, Size, TextStyle, Ui, Zoom, point};

use super::{Arrow, Rows, Subject};
use crate::context::Context;
use crate::editor::Step;
use crate::editor::boxes::{BoxCommand, Pick};
use crate::editor::edits::Owner;

pub fn describe<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>) {
    let (editor, form) = (subject.editor, subject.form(Owner::Frame));
    ui.add(rows.next(), form.switch("zero_x"));
    ui.add(rows.next(), form.switch("zero_y"));
    let mut row = rows.next();
    let offset =
        Button::new("Offset", Step::Boxes(BoxCommand::PickPicture)).toggled(editor.boxes.pick == Some(Pick::Picture));
    ui.add(row.cut_left(40), offset.help("While lit, dragging and Shift+arrows move the picture, not the boxes."));
    row.cut_left(2);
    form.point(ui, row, "offset");

    let fields = rows.last();
    let help = "Drag the green arrow to change speed. The grey one is the speed so far.";
    ui.add(rows.room, super::arrows::arrow_area(editor, Arrow::Speed).help(help));
    form.velocity(ui, fields, "speed_change");
}

pub fn path<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>) {
    let Subject { cx, shown, .. } = *subject;
    let path = Area::new("Path", move |canvas, well| paint_path(canvas, well, cx, shown));
    ui.add(rows.room, path.help("Where the move takes the fighter: a dot a tick, yellow in this frame."));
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
