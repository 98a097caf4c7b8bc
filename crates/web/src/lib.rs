//! The player as a WebAssembly module. `page/player.js` writes a request into the inbox, calls `answer`, and reads the
//! reply, both as JSON. Pixels and samples stay in the module's memory, and the reply says where.

// A function's name can be exported only with an unsafe attribute. There is no unsafe block.
#![expect(unsafe_code)]

mod host;
mod input;
mod session;

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::session::{Session, Turn};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    /// Plays the game that was loaded.
    Start {
        settings: Option<String>,
        seed: u32,
    },
    Turn(Turn),
    /// So many frames of sound.
    Mix {
        rate: u32,
        frames: usize,
    },
    /// For tests: what the screen shows, and [`vscc_game::Game::checksum`].
    Controls,
    Checksum(u32),
}

#[derive(Default)]
struct Module {
    inbox: Vec<u8>,
    reply: String,
    packed: Vec<u8>,
    session: Option<Session>,
}

thread_local! {
    static MODULE: RefCell<Module> = RefCell::default();
}

impl Module {
    fn answer(&mut self) -> Result<Value, Box<dyn std::error::Error>> {
        Ok(match (serde_json::from_slice(&self.inbox)?, &mut self.session) {
            (Request::Start { settings, seed }, _) => {
                let game = vscc_game::pack::unpack(&std::mem::take(&mut self.packed), "This page")?;
                self.session = Some(Session::new(game, settings.as_deref(), seed)?);
                json!({})
            }
            (_, None) => return Err("no game has been started".into()),
            (Request::Turn(turn), Some(session)) => session.turn(turn),
            (Request::Mix { rate, frames }, Some(session)) => session.mix(rate, frames),
            (Request::Controls, Some(session)) => session.controls(),
            (Request::Checksum(seed), Some(session)) => json!(format!("{:016x}", session.game.checksum(seed))),
        })
    }
}

/// Makes room for so many bytes, and says where they go.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    MODULE.with_borrow_mut(|module| {
        module.inbox = vec![0; length];
        module.inbox.as_mut_ptr()
    })
}

/// Takes the inbox as a packed game.
#[unsafe(no_mangle)]
pub extern "C" fn load() {
    MODULE.with_borrow_mut(|module| module.packed = std::mem::take(&mut module.inbox));
}

/// Says where the reply is.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> *const u8 {
    MODULE.with_borrow_mut(|module| {
        module.reply = module.answer().unwrap_or_else(|error| json!({ "error": error.to_string() })).to_string();
        module.reply.as_ptr()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn reply_length() -> usize {
    MODULE.with_borrow(|module| module.reply.len())
}
