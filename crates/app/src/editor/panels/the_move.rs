//! The Move panel: which move and frame, where the move may start, and its Karma.

use vscc_core::{Environment, Move};
use vscc_widgets::{
    Area, Button, Checkbox, Colour, Face, Icon, Modifiers, Rect, Row, SelectBox, Tabs, TextStyle, Ui, icons,
};

use super::{Rows, Subject};
use crate::context::Context;
use crate::editor::edits::{Edit, Owner};
use crate::editor::form::halves;
use crate::editor::frames::{FrameCommand, frame_count};
use crate::editor::moves::{MoveCommand, is_indispensable};
use crate::editor::{Editor, Step, karma, taskbar};

const NEW_BEFORE: Icon = Icon(&["..#......#", "..#.....##", "#####..###", "..#....###", "..#.....##", ".........#"]);
const NEW_AFTER: Icon = Icon(&["#......#..", "##.....#..", "###..#####", "###....#..", "##.....#..", "#........."]);

#[rustfmt::skip]
const STANDING: Icon = Icon(&[
    ".......###........", "......#####.......", "......#####...##..", ".......###....##..", ".....#######.##...",
    "....###########...", "...##.#####.......", "...########.......", "......#####.......", "......#####.......",
    ".....###.###......", ".....##...###.....", "....###....##.....", "....##.....##.....", "...###.....###....",
    "..................", "##################",
]);
#[rustfmt::skip]
const CROUCHING: Icon = Icon(&[
    "..................", "..................", "..................", "..................", ".........###......",
    "........#####.....", "........#####.##..", "......#..###..##..", ".....##########...", "....########......",
    "....#####.###.....", "....##########....", "...######...##....", "..###.......##....", "..######....###...",
    "..................", "##################",
]);
#[rustfmt::skip]
const JUMPING: Icon = Icon(&[
    ".....###..........", "....#####.........", "....#####.##......", ".....###..##......", "...########.......",
    "..##.####.........", "..#..#####......#.", ".....############.", "....######..####..", "...###............",
    "....####..........", "..................", "..................", "..................", "......######......",
    "..................", "##################",
]);

const ENVIRONMENTS: [(&str, Environment, Icon, &str); 3] = [
    ("Stand", Environment::STAND, STANDING, "Whether the move can start while standing."),
    (
        "Crouch",
        Environment::CROUCH,
        CROUCHING,
        "Whether the move can start while crouching. Turn Stand off for a crouching attack.",
    ),
    ("Air", Environment::AIR, JUMPING, "Whether the move can start in the air. Turn Stand off for a jumping attack."),
];

pub fn describe<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, editor: &'a Editor, cx: &'a Context) {
    let (moves, shown) = (&cx.character().moves, cx.draft.current_move());
    let row = |position| moves.nth(position).map_or(Row::new(""), |(_, listed)| move_row(listed));
    let position = moves.position(cx.draft.spot().current_move);
    let names =
        SelectBox::new("Move name", moves.len(), position, row, |position| Step::Moves(MoveCommand::Show(position)));
    ui.add(rows.next(), names.help("The move being edited. PgUp and PgDn step. Red needs a picture; orange has a note from an import, under \"more\"."));

    let mut row = rows.tall(13);
    let buttons = [
        ("Rename", 44, MoveCommand::Rename, shown.is_some(), "Give this move another name. R"),
        ("New", 30, MoveCommand::New, true, "Start a new move. Ctrl+M"),
        ("Search", 44, MoveCommand::Search, true, "Find a move by its name or input. Ctrl+F"),
    ];
    for (caption, width, command, enabled, help) in buttons {
        ui.add(row.cut_left(width), Button::new(caption, Step::Moves(command)).enabled(enabled).help(help));
    }
    ui.add(row, taskbar::button(&crate::test_screen::TEST));
    let Some(shown) = shown else { return };
    frame_bar(ui, cx, rows.tall(13));

    let mut row = rows.tall(23);
    for (name, environment, icon, help) in ENVIRONMENTS {
        let on = shown.environments.contains(environment);
        // A move that could start nowhere would be a trap, so the last one stays lit.
        let wanted = Some(shown.environments ^ environment).filter(|left| !left.is_empty()).unwrap_or(environment);
        let button = Button::icon(name, icon, Step::Edit(Edit::new(Owner::Move, "environments", wanted)))
            .enabled(shown.role().is_none());
        let lit = on && shown.role().is_none();
        ui.add(
            row.cut_left(32),
            button.toggled(lit).colour(if lit { Colour::BLUE } else { Colour::DARK_GREY }).help(help),
        );
    }
    let karma = editor.facts.score.as_ref().map(|(_, score)| score.karma);
    let emblem = karma::emblem("Move's Karma", karma, Step::Moves(MoveCommand::ExplainKarma));
    ui.add(
        row.cut_right(row.width - 2),
        emblem.help("This move's Karma: black is power, white is weakness. Click for the sum."),
    );

    let choose = |tab| Step::Moves(if tab == 0 { MoveCommand::ToPlayer } else { MoveCommand::ToSystem });
    let tabs = Tabs::new("Trigger", ["Player", "System"], usize::from(shown.role().is_some()), choose);
    ui.add(
        rows.next(),
        tabs.helps([
            "The player starts this move, by stick and buttons.",
            "The game starts this move: walking, being struck, winning.",
        ]),
    );
    super::motion::trigger(editor, ui, cx, rows, shown);
}

pub fn commands<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>) {
    let Subject { cx, shown, .. } = *subject;
    let keep = match shown.amended {
        true => Checkbox::new(&Owner::Move.attribute("pinned").label, true, |on| {
            Step::Edit(Edit::new(Owner::Move, "pinned", on))
        })
        .help("You have edited this move, so importing again keeps it."),
        false => subject.form(Owner::Move).switch("pinned"),
    };
    ui.add(rows.next(), keep.enabled(shown.source.is_some() && !shown.amended));
    let flags =
        Button::new(format!("Flags from the import: {}", shown.flags.len()), Step::Moves(MoveCommand::ShowFlags));
    ui.add(
        rows.tall(13),
        flags.named("Flags").enabled(!shown.flags.is_empty()).help("What the import guessed or left out of this move."),
    );

    let [left, right] = halves(rows.tall(13));
    ui.add(
        left,
        Button::new("Duplicate", Step::Moves(MoveCommand::Duplicate))
            .help("Copy this move, with its projectiles and follow-ups, onto a free input. Ctrl+D"),
    );
    let button = Button::new("Turn into...", Step::Moves(MoveCommand::TurnInto)).named("Turn into");
    ui.add(right, button.help("Make a special, a combo, a dash or another technique from this move's pictures."));
    let needed = is_indispensable(&cx.character().moves, cx.draft.spot().current_move);
    let (place, help) = (rows.tall(13), if needed { "Every fighter needs this move." } else { "Delete this move." });
    let caption = ui.font().shortened(&format!("Delete {}", shown.name), Face::Narrow, place.width - 12).into_owned();
    let delete = Button::new(caption, Step::Moves(MoveCommand::Delete)).named("Delete move");
    ui.add(place, delete.enabled(!needed).help(help));
    let mut row = rows.tall(13);
    ui.add(row.cut_left(48), taskbar::button(&crate::editor::ROUTES));
    row.cut_left(4);
    ui.add(row, taskbar::button(&crate::editor::FIGHTER));
}

/// Red if it cannot be shown yet, and orange if an import flagged it.
pub fn move_row(listed: &Move) -> Row<'_> {
    let row = Row::new(&*listed.name);
    match listed.role() {
        Some(role) if role.is_required() && !listed.has_picture() => row.colour(Colour::LIGHT_RED),
        _ if !listed.flags.is_empty() => row.colour(Colour::ORANGE),
        _ => row,
    }
}

fn frame_bar<'a>(ui: &mut Ui<'a, Step>, cx: &Context, mut bar: Rect) {
    let (current, count) = (cx.draft.spot().frame, frame_count(cx));
    let button = |name, icon, command| Button::icon(name, icon, Step::Frames(command));
    let step = |name, icon, by, enabled| {
        button(name, icon, FrameCommand::Step(by, Modifiers::NONE)).repeating().enabled(enabled)
    };
    ui.add(
        bar.cut_left(22),
        button("New Frame Before", NEW_BEFORE, FrameCommand::NewBefore).help("New frame before this one."),
    );
    ui.add(bar.cut_left(18), step("Prev. Frame", icons::LEFT, -1, current > 0).help("The previous frame. Left"));
    let (after, next) = (bar.cut_right(22), bar.cut_right(18));
    let place = format!("{} of {count}", count.min(current + 1));
    let shown = place.clone();
    let counter = Area::new("Frame number", move |canvas, well| {
        canvas.well(well, Colour::WELL);
        canvas.text_in(&shown, well, TextStyle::narrow(Colour::VALUE).centred().elided());
    });
    ui.add(bar, counter.value(place).help("The current frame."));
    ui.add(next, step("Next Frame", icons::RIGHT, 1, current + 1 < count).help("The next frame. Right"));
    ui.add(
        after,
        button("New Frame After", NEW_AFTER, FrameCommand::NewAfter).help("New frame after this one. Insert"),
    );
}
