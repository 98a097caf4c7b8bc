//! The text that fields cut, copy and paste. The window keeps it in step with the desktop's clipboard.

use std::cell::{Cell, RefCell};

thread_local! {
    static TEXT: RefCell<String> = const { RefCell::new(String::new()) };
    static COPIED: Cell<bool> = const { Cell::new(false) };
}

pub fn text() -> String {
    TEXT.with_borrow(String::clone)
}

pub fn copy(text: &str) {
    receive(text);
    COPIED.set(true);
}

/// Takes in text that another program copied.
pub fn receive(text: &str) {
    TEXT.set(text.to_owned());
}

/// What was copied since the last call, to be offered to other programs.
pub fn take_copied() -> Option<String> {
    COPIED.take().then(text)
}
