//! Turning a long scene's text into events, alone and as a part of Compile.

use vscc_core::scene::Scene;
use vscc_core::{Character, Contents, Document, Progress};

use crate::measure::{Times, scratch};

const RUNS: usize = 21;
/// Ten lines, of the kinds that scenes are made of.
const PASSAGE: &str = "\
set asked@ = asked@ + 1
if asked@ < 2 and life > 500 or opponent == \"Ken\"
  say me \"Line @: you [red]again[/], {opponent}?[pause] [slow]Fine.[/]\"
  play me Side Kick
else
  say Judge \"Order! This is the @th time that I have had to ask.\" centre
  sound hit-heavy.wav
end
show opponent at right facing left
fade out background 0.5s
";

pub fn compile() {
    let (bare, folder) = (Character { documents: Vec::new(), ..vscc_sample::fighter() }, scratch());
    let compiling = |character: &Character| {
        let path = folder.path().join("SCENES.VSC");
        Times::of(RUNS, || {
            drop(vscc_project::compiled::compile(character, &path, &Progress::default()).expect("it compiles"))
        })
    };
    println!("{:<16}{:>12}{:>20}", "lines", "to events", "whole Compile");
    println!("{:<16}{:>12}{:>20}", 0, "", compiling(&bare));
    for lines in [10_000, 100_000] {
        let passages = 0..lines / PASSAGE.lines().count();
        let text: String = passages.map(|number| PASSAGE.replace('@', &number.to_string())).collect();
        let parsing = Times::after(RUNS, || (), |()| Scene::parse(&text, &bare));
        let mut character = bare.clone();
        character.set_document(Document { file: "LONG.SCN".into(), contents: Contents::from_bytes(text.into_bytes()) });
        println!("{lines:<16}{parsing:>12}{:>20}", compiling(&character));
    }
}
