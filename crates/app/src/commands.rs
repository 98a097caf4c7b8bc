//! Every feature's commands, in the order of the taskbar and its menus.

use crate::context::{Commands, REDO, UNDO};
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
};
