//! The web player: a page with everything but a title and a game, which `vscc publish --web` fills in.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use base64::prelude::*;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{Outcome, run};

pub const FILE: &str = "web-player.html";
const TARGET: &str = "wasm32-unknown-unknown";

/// It is written where the programs in `target` look for it.
pub fn build(target: &Path) -> Outcome<PathBuf> {
    // Rust's messages name the files of the libraries, and a published page must not tell where they were.
    let libraries = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(env::home_dir).unwrap_or_default();
    let flags = format!("target.{TARGET}.rustflags=[{:?}]", format!("--remap-path-prefix={}=", libraries.display()));
    run("cargo", &["build", "--locked", "--profile", "web", "--target", TARGET, "-p", "vscc-web", "--config", &flags])
        .map_err(|error| format!("{error}; it needs `rustup target add {TARGET}`"))?;
    let mut module = GzEncoder::new(Vec::new(), Compression::best());
    module.write_all(&fs::read(target.join(TARGET).join("web/vscc_web.wasm"))?)?;
    let licences = [fs::read_to_string("LICENSE")?, fs::read_to_string("fonts/LICENSE.txt")?].join("\n");
    let page = fs::read_to_string("crates/web/page/page.html")?
        .replace("<!--version-->", env!("CARGO_PKG_VERSION"))
        .replace("<!--script-->", &fs::read_to_string("crates/web/page/player.js")?)
        .replace("<!--licences-->", &format!("The player in this page is vscc.\n\n{licences}"))
        .replace("<!--player-->", &BASE64_STANDARD.encode(module.finish()?));
    let folder = target.join("share/vscc");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(FILE), page)?;
    Ok(folder.join(FILE))
}
