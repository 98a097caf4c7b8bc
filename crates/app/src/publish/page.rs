//! A published page is the web player, with the title and the packed game filled in. See `crates/web/page`.

use std::fs;
use std::path::Path;

use base64::prelude::*;
use memchr::memmem;
use vscc_core::Problem;

use crate::html::escaped;

pub const NAME: &str = "index.html";
const PLAYER: &str = "web-player.html";
/// From the program's folder: as the zip and the tarball have it, and as the Debian package and a build do.
const PLACES: [&str; 3] = [".", "../share/vscc", "../../share/vscc"];
const GENERATOR: &str = r#"<meta name="generator" content="vscc "#;
const REMEDY: &str = "take it from the download of this version of vscc and put it beside the program, or run \
    `cargo downloads web` in vscc's source";

/// `own` is the running program.
pub fn player(own: &Path) -> Result<Vec<u8>, Problem> {
    let found = PLACES.iter().map(|place| own.with_file_name(place).join(PLAYER)).find(|path| path.is_file());
    let path = found.ok_or_else(|| Problem::new(PLAYER, "a web page needs this file, and vscc has none", REMEDY))?;
    let player = fs::read(&path).map_err(|error| Problem::reading(&path, &error))?;
    let marks = [&format!("{GENERATOR}{}\"", env!("CARGO_PKG_VERSION")), "<!--title-->", "<!--game-->", "</html>"];
    match marks.iter().all(|mark| memmem::find(&player, mark.as_bytes()).is_some()) {
        true => Ok(player),
        false => Err(Problem::new(path.display(), "it is damaged, or for another version of vscc", REMEDY)),
    }
}

pub fn with_game(player: &[u8], packed: &[u8], title: &str) -> Vec<u8> {
    let titled = String::from_utf8_lossy(player).replacen("<!--title-->", &escaped(title), 1);
    titled.replacen("<!--game-->", &BASE64_STANDARD.encode(packed), 1).into_bytes()
}

pub fn is_titled(page: &[u8], title: &str) -> bool {
    let title = format!("<title>{}</title>", escaped(title));
    [GENERATOR, &title].iter().all(|mark| memmem::find(page, mark.as_bytes()).is_some())
}
