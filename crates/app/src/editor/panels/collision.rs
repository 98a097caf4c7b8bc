//! The Collision panel: boxes, damage and what a hit does.

use vscc_core::{Contact, Frame};
use vscc_widgets::{Button, Checkbox, Menu, NumberField, Rect, Ui};

use super::{Arrow, Rows, Subject};
use crate::editor::boxes::{BoxCommand, Layer, Pick};
use crate::editor::damage::{DamageEdit, MOST_DAMAGE, Pricing};
use crate::editor::edits::Owner;
use crate::editor::form::halves;
use crate::editor::{Step, karma};

fn contact_box<'a>(caption: &'a str, frame: &Frame, contact: Contact) -> Checkbox<'a, Step> {
    Checkbox::new(caption, !frame.boxes_of(contact).is_empty(), move |on| Step::Boxes(BoxCommand::Set(contact, on)))
}

pub fn describe<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>) {
    let Subject { editor, frame, .. } = *subject;
    let lines = [
        (
            contact_box("Attack", frame, Contact::Attack).help("This frame hits whatever its attack box touches."),
            Layer::Contact,
            'A',
        ),
        (
            contact_box("Block", frame, Contact::Block).help("This frame's box negates any attack that touches it."),
            Layer::Target,
            'T',
        ),
    ];
    for (switch, layer, key) in lines {
        let (mut row, title) = (rows.next(), layer.title(frame));
        ui.add(row.cut_left(62), switch);
        let edit = Button::new(title, Step::Boxes(BoxCommand::Edit(layer)))
            .toggled(editor.boxes.pick.and_then(Pick::layer) == Some(layer));
        let more = row.cut_right(15);
        let help = format!(
            "Edit the {}; again for the next one. L-Shift+arrows move, R-Shift+arrows resize. {key}",
            title.to_lowercase()
        );
        ui.add(row, edit.named(if layer == Layer::Target { "Target box" } else { "Attack box" }).help(help));
        let add = Button::icon(
            format!("Add {}", title.to_lowercase()),
            vscc_widgets::icons::PLUS,
            Step::Boxes(BoxCommand::Add(layer)),
        );
        ui.add(more, add.help("Add another box. Backspace deletes the picked one."));
    }
    damage_row(ui, rows.next(), editor.facts.pricing);

    let (hit, mut row) = (subject.form(Owner::Hit), rows.next());
    ui.add(row.cut_left(62), hit.switch("knocks_down"));
    let tools = Menu::new()
        .item("Auto box this frame", Step::Boxes(BoxCommand::AutoFrame))
        .help("Fit the selected frames' boxes to their pictures.")
        .item("Auto box the whole move", Step::Boxes(BoxCommand::AutoMove))
        .help("Fit every frame's boxes, and find the frames that attack.");
    let tools = Button::menu("Auto box...", editor.boxes.box_menu(tools.separator(), frame)).named("Auto box");
    ui.add(row, tools.help("Draw the boxes from the pixels, or copy them to the following frames."));

    let fields = rows.last();
    ui.add(
        rows.room,
        super::arrows::arrow_area(editor, Arrow::Impact)
            .help("Drag the arrow: the speed that the hit gives its victim."),
    );
    hit.velocity(ui, fields, "impact");
}

pub fn grab_and_new_hit<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>) {
    let [left, right] = halves(rows.next());
    let help = "The box grabs, and cannot be blocked. Hold the victim in the following frames.";
    ui.add(left, contact_box("Grab", subject.frame, Contact::Grab).help(help));
    ui.add(right, subject.form(Owner::Frame).switch("new_hit").enabled(subject.frame.strikes()));
}

fn damage_row<'a>(ui: &mut Ui<'a, Step>, mut row: Rect, pricing: Option<Pricing>) {
    let edit = move |edit| Step::Damage(pricing.unwrap_or_default(), edit);
    let Pricing { fair, damage, pinned, .. } = pricing.unwrap_or_default();
    let range = u32::from(!pinned && pricing.is_some())..=MOST_DAMAGE;
    let field = NumberField::new("Damage", damage, range, move |damage| edit(DamageEdit::Set(damage)));
    let help = match pricing {
        Some(_) if fair < 1 => karma::TOO_SAFE.to_owned(),
        Some(_) => format!("The whole move's damage. {fair} is fair: more is black Karma, less is white."),
        None => "Tick Attack, and the move gets the damage that is fair.".to_owned(),
    };
    ui.add(row.cut_left(92), field.enabled(pricing.is_some()).captioned(40).help(help));
    let pin = Checkbox::new("Pin", pinned, move |pinned| edit(DamageEdit::Pin(pinned))).enabled(pricing.is_some());
    let pin_place = row.cut_right(29);
    ui.add(
        row.inset_by(1, 0),
        Button::new("Fair", edit(DamageEdit::Fair))
            .enabled(pricing.is_some())
            .help(format!("Go back to the fair damage, {}, or as near as its hits add up.", fair.max(1))),
    );
    ui.add(pin_place, pin.help("Keep this damage as boxes and timing change; only Karma moves."));
}
