//! The `[Command]`s that generated code asks for: the author's where one fits, and otherwise new ones.

use vscc_core::rules::CHARGE;
use vscc_core::{Buttons, Direction, Environment, Input};

use super::block::Block;
use super::code::{Edit, pattern};
use super::sources::Sources;
use crate::export::inputs::{self, Command, button_name};
use crate::export::script::Script;
use crate::read::cmd::DIRECTION_SYMBOLS;

/// The most names that M.U.G.E.N 1.0 loads.
pub const MOST_COMMANDS: usize = 128;
const USUAL_TIME: u16 = 15;
const TICKS_A_STEP: u16 = 5;

pub struct Commands<'a> {
    sources: &'a Sources,
    /// The commands that mean just one input.
    known: Vec<(String, Input)>,
    added: Vec<Command>,
}

/// The part of an input that is pressed. The direction of `2A` is only held.
pub fn pressed(input: &Input) -> Input {
    if input.is_motion() || input.buttons.is_empty() { input.clone() } else { Input::button(input.buttons) }
}

impl<'a> Commands<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let names = sources.baseline.commands.chunk_by(|one, next| one.name == next.name);
        let fits = |ways: &&[crate::original::Command]| {
            let is_alike = |way: &crate::original::Command| way.is_exact && !way.held && way.input == ways[0].input;
            // A button that counts when it is let go is no press.
            let is_pressed = |way: &crate::original::Command| {
                let steps = sources.block(&way.place, &[]).and_then(|block| block.plain("command"));
                steps.is_some_and(|steps| way.input.is_motion() || !steps.contains('~'))
            };
            ways[0].name.is_ascii() && ways.iter().all(is_alike) && ways.iter().all(is_pressed)
        };
        let known = names.filter(fits).map(|ways| (ways[0].name.clone(), ways[0].input.clone())).collect();
        Self { sources, known, added: Vec::new() }
    }

    /// The symbol that the author's `[Remap]` has a button enter.
    fn symbol(&self, button: Buttons) -> String {
        let (name, code) = (
            button_name(button),
            self.sources.baseline.paths.commands.as_ref().and_then(|path| self.sources.code(path)),
        );
        let remapped = code.and_then(|code| Block::section(code, "remap")?.plain(&name));
        remapped.filter(|symbol| !symbol.is_empty()).map_or(name, str::to_owned)
    }

    /// `on_release` is for the second way that authors give a motion, in which the button is let go.
    fn steps(&self, input: &Input, on_release: bool) -> String {
        let symbol = |direction: &Direction| DIRECTION_SYMBOLS[usize::from(direction.digit() - 1)];
        let mut steps: Vec<String> =
            input.charge.iter().map(|held| format!("~{}${}", CHARGE.0, symbol(held))).collect();
        steps.extend(input.stick.iter().filter(|it| **it != Direction::Neutral).map(|it| symbol(it).to_owned()));
        // The first direction of a motion may have been held for long.
        if input.charge.is_none() && !input.buttons.is_empty() && steps.len() > 1 && steps[0] != steps[1] {
            steps[0].insert(0, '~');
        }
        let buttons =
            input.buttons.iter().map(|it| format!("{}{}", if on_release { "~" } else { "" }, self.symbol(it)));
        steps.extend(buttons.reduce(|all, next| format!("{all}+{next}")));
        steps.join(", ")
    }

    fn time(input: &Input) -> u16 {
        if input.is_motion() { USUAL_TIME.max(TICKS_A_STEP * (input.stick.len() as u16 + 1)) } else { 1 }
    }

    fn define(&mut self, wanted: String, steps: String, time: u16) -> String {
        if let Some(known) = self.added.iter().find(|it| it.steps == steps) {
            return known.name.clone();
        }
        let is_free = |name: &String| self.sources.baseline.commands.iter().all(|it| it.name != *name);
        let name = (0..).map(|count| format!("vscc{} {wanted}", "+".repeat(count))).find(is_free).unwrap_or(wanted);
        self.added.push(Command { name: name.clone(), steps, time });
        name
    }

    pub fn name_for(&mut self, input: &Input) -> String {
        match self.known.iter().find(|(_, known)| known == input) {
            Some((name, _)) => name.clone(),
            None => self.define(input.to_string(), self.steps(input, false), Self::time(input)),
        }
    }

    /// The triggers for an input having been entered in these stances.
    pub fn entered(&mut self, input: &Input, stances: Environment) -> Vec<String> {
        [inputs::is(&self.name_for(&pressed(input)))].into_iter().chain(inputs::conditions(input, stances)).collect()
    }

    /// Gives the author's command of this name other keys.
    pub fn rewrite(&mut self, name: &str, input: &Input) -> Option<Vec<Edit>> {
        let mut edits = Vec::new();
        for way in self.sources.baseline.commands.iter().filter(|way| way.name == name) {
            let block = self.sources.block(&way.place, &[])?;
            let on_release = block.plain("command")?.rsplit(',').next().is_some_and(|last| last.contains('~'));
            edits.push(block.set("command", self.steps(input, on_release)));
            let time = block.plain("time").and_then(|time| time.parse().ok()).unwrap_or(USUAL_TIME);
            let needs_longer = input.stick.len() > way.input.stick.len() && time < Self::time(input);
            edits.extend(needs_longer.then(|| block.set("time", Self::time(input))));
        }
        self.known.retain(|(known, _)| known != name);
        self.known.extend(name.is_ascii().then(|| (name.to_owned(), input.clone())));
        Some(edits)
    }

    /// Generated states ask for single buttons by the names that a whole export defines.
    pub fn renamed(&mut self, generated: &str) -> String {
        let rename = |found: &regex_lite::Captures| {
            let button = Buttons::from_name(&found[2].to_uppercase()).unwrap_or_default();
            let name = match found.get(1) {
                Some(_) => self.define(format!("hold {}", &found[2]), format!("/{}", self.symbol(button)), 1),
                None => self.name_for(&Input::button(button)),
            };
            inputs::is(&name)
        };
        pattern!(r#"command = "(hold_)?([abcxyzs])""#).replace_all(generated, rename).into_owned()
    }

    /// The sections to add to the file of commands.
    pub fn definitions(&self) -> Script {
        let mut cmd = Script::default();
        for Command { name, steps, time } in &self.added {
            cmd.blank()
                .section("Command")
                .set_text("name", name)
                .set("command", steps)
                .set("time", time)
                .set("buffer.time", 1);
        }
        cmd
    }

    pub fn count_added(&self) -> usize {
        self.added.len()
    }
}
