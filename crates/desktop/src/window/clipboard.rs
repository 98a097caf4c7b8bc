//! Keeps the text fields' clipboard in step with the desktop's. Where that cannot be reached, theirs works alone.

use arboard::Clipboard;
use vscc_widgets::{Chord, Event, Key, clipboard};

/// Connects only when text is first copied or pasted.
#[derive(Default)]
pub struct DesktopClipboard(Option<Clipboard>);

impl DesktopClipboard {
    /// Runs `handle`, with the desktop's text at hand if the event is a paste, and passes on whatever it copies.
    pub fn around(&mut self, event: Event, handle: impl FnOnce(Event)) {
        if matches!(event, Event::KeyDown { chord, repeat: false, .. } if chord == Chord::ctrl(Key::Char('v')))
            && let Some(text) = self.connected().and_then(|desktop| desktop.get_text().ok())
        {
            clipboard::receive(&text);
        }
        handle(event);
        if let Some(text) = clipboard::take_copied() {
            self.connected().map(|desktop| desktop.set_text(text));
        }
    }

    fn connected(&mut self) -> Option<&mut Clipboard> {
        self.0 = self.0.take().or_else(|| Clipboard::new().ok());
        self.0.as_mut()
    }
}
