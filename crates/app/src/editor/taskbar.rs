//! The row of Task buttons and menus, with the fighter's name and Karma.

use vscc_widgets::{Button, Colour, Face, Key, Menu, Mode, Rect, Ui};

use super::{FIGHTER, KARMA, Step, karma};
use crate::context::{Command, Context, REDO, UNDO};
use crate::help::HELP;

pub fn describe<'a>(ui: &mut Ui<'a, Step>, cx: &'a Context, bar: Rect) {
    ui.paint(bar, |canvas, bar| canvas.bevel(bar, Colour::FACE));
    let large = cx.mode == Mode::Large;
    let narrow_width = |caption: &str| cx.font.width(caption, Face::Narrow) + cx.mode.pick(10, 7);
    let mut room = bar;
    for task in cx.commands.tasks {
        let hint = task.keys.first().filter(|chord| matches!(chord.key, Key::F(_))).map(ToString::to_string);
        let bold_width = cx.font.width(task.caption, Face::Bold) + hint.as_deref().map_or(10, narrow_width);
        match (large, hint) {
            (true, Some(hint)) => ui.add(room.cut_left(bold_width), button(task).bold().hint(hint)),
            (true, None) => ui.add(room.cut_left(bold_width), button(task).bold()),
            (false, _) => ui.add(room.cut_left(narrow_width(task.caption)), button(task)),
        }
    }
    room.cut_left(cx.mode.pick(4, 0));

    let history = [(&UNDO, cx.draft.undo_label()), (&REDO, cx.draft.redo_label())];
    let mut tools = listed(Menu::new(), cx.commands.tools_menu);
    if !large {
        tools = listed(tools.separator(), history.map(|(command, _)| command).into_iter().chain([&HELP]));
    }
    let menus = [
        ("File", 'f', listed(Menu::new(), cx.commands.file_menu), "Characters, their files, and options. Alt+F"),
        ("Tools", 't', tools, "Play, balance, colours and the fighter's settings. Alt+T"),
    ];
    for (caption, key, menu, help) in menus {
        let menu = Button::menu(caption, menu).shortcut(vscc_widgets::Chord::alt(Key::Char(key)));
        ui.add(room.cut_left(narrow_width(caption)), menu.help(help));
    }
    if large {
        for (command, label) in history {
            let help =
                label.map_or(command.help.into(), |label| format!("{}: {label}. {}", command.caption, command.keys[0]));
            ui.add(room.cut_left(narrow_width(command.caption)), button(command).help(help).enabled(label.is_some()));
        }
        ui.add(room.cut_left(narrow_width("Help")), button(&HELP));
    }

    let total = cx.draft.karma();
    let emblem = karma::emblem("Fighter's Karma", Some(total), Step::Run(&KARMA));
    // On the small screen the name gets whatever room the number leaves.
    let digits = total.unsigned_abs().checked_ilog10().map_or(0, |power| power as i32 + 1);
    ui.add(room.cut_right(cx.mode.pick(50, 14 + 6 * digits.min(4))).inset(1), emblem.help(KARMA.help));
    let mark = if cx.draft.is_modified() { "*" } else { "" };
    let space = room.width - 5 - cx.font.width(mark, Face::Narrow);
    let name = format!("{}{mark}", cx.font.shortened(&cx.character().name, Face::Narrow, space));
    let link = Button::new(name, Step::Run(&FIGHTER)).flat(Colour::BLUE).named("Fighter");
    let home = cx.files.folder().map(|folder| format!(" It is in {}", folder.display())).unwrap_or_default();
    ui.add(room.inset(1), link.help(format!("{}{home}", FIGHTER.help)));
}

pub fn button<'a>(command: &'static Command) -> Button<'a, Step> {
    Button::new(command.caption, Step::Run(command)).help(format!("{} {}", command.help, command.key_names()))
}

fn listed<'a>(menu: Menu<'a, Step>, commands: impl IntoIterator<Item = &'static Command>) -> Menu<'a, Step> {
    commands.into_iter().fold(menu, |menu, command| {
        let hint = command.keys.first().map(ToString::to_string).unwrap_or_default();
        menu.item(command.caption, Step::Run(command)).help(command.help).hint(hint)
    })
}
