//! Every feature's commands, in the order of the taskbar and its menus.

use vscc_project::Kind;
use vscc_widgets::Host;

use crate::context::{Commands, Context, REDO, UNDO};
use crate::game_editor::{self, GameEditor};
use crate::stage_editor::{self, StageEditor};
use crate::{
    balance, combos, compile, convert, editor, export, help, import, opening, options, paint, palettes, personality,
    play, saving, scenes, slots, state_code, table, test_screen, versions,
};

pub static ALL: Commands = Commands {
    tasks: &[saving::SAVE, import::IMPORT, slots::REFRESH, compile::COMPILE, saving::EXIT],
    file_menu: &[
        opening::NEW,
        opening::OPEN,
        opening::RECENT,
        saving::SAVE_AS,
        versions::COMMAND,
        slots::SLOTS,
        stage_editor::COMMAND,
        game_editor::COMMAND,
        options::OPTIONS,
    ],
    tools_menu: &[
        editor::FIGHTER,
        table::COMMAND,
        editor::ROUTES,
        editor::COUNTERS,
        editor::KARMA,
        palettes::COMMAND,
        scenes::COMMAND,
        combos::COMMAND,
        personality::COMMAND,
        balance::BALANCE,
        play::PLAY,
        export::EXPORT,
        crate::publish::COMMAND,
        convert::FLAGS,
        state_code::COMMAND,
    ],
    others: &[UNDO, REDO, help::HELP, test_screen::TEST, paint::COMMAND],
    anywhere: &[saving::SAVE, slots::REFRESH, compile::COMPILE, saving::EXIT, help::HELP, test_screen::TEST],
    show,
};

/// The fighter's editor is always the first screen. At most one other lies on it.
fn show(kind: Kind, cx: &mut Context) {
    let from = cx.editing();
    if kind == from {
        return;
    }
    if from != Kind::Fighter {
        cx.sounds.push(vscc_view::Sound::StopAll);
        cx.close_the::<StageEditor>();
        cx.close_the::<GameEditor>();
    }
    match kind {
        Kind::Fighter => drop(cx.claim_editing(kind)),
        Kind::Stage => StageEditor::open(from, cx),
        Kind::Game => GameEditor::open(cx),
    }
}
