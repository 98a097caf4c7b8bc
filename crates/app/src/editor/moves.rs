//! Going to, making, naming and deleting moves, and changing what triggers them.

use vscc_core::{Buttons, Direction, Frame, Input, Move, MoveId, Moves, Role, Trigger};
use vscc_widgets::Host;

use super::edits::{Edit, Owner};
use super::{Editor, Step, frames, karma, search};
use crate::context::{Context, Prompt, Question};

pub const NEW_NAME: &str = "New Move";

#[derive(Clone, Copy, Debug)]
pub enum MoveCommand {
    /// By place in the list.
    Show(usize),
    Step(isize),
    New,
    /// Sent once New has made the current move.
    Created,
    Rename,
    Duplicate,
    TurnInto,
    Delete,
    Search,
    ExplainKarma,
    ShowFlags,
    ToPlayer,
    ToSystem,
    Role(Role),
    Input(InputEdit),
    TypeInput,
    ShowInput(usize),
    AddInput,
    RemoveInput,
}

#[derive(Clone, Copy, Debug)]
pub enum InputEdit {
    Push(Direction),
    Pop,
    ClearStick,
    Charge(bool),
    Button(Buttons, bool),
}

#[derive(Default)]
pub struct MoveEditor {
    /// Which of the move's alternative inputs is on show.
    pub input_index: usize,
    /// The button that New gave a move, until the user chooses one.
    given_button: Option<(MoveId, Buttons)>,
}

impl MoveEditor {
    pub fn run(&mut self, command: MoveCommand, cx: &mut Context) {
        let (id, index) = (cx.draft.spot().current_move, self.input_index);
        let moves = &cx.character().moves;
        match command {
            MoveCommand::Show(position) => show(position, cx),
            MoveCommand::Step(by) => {
                let position = moves.position(id).unwrap_or(0) as isize + by;
                show(position.rem_euclid(moves.len().max(1) as isize) as usize, cx);
            }
            MoveCommand::New => cx.open(name_prompt("New move", moves.free_name(NEW_NAME), None, new_move)),
            MoveCommand::Created => {
                self.given_button = moves.get(id).and_then(|new| Some((id, new.inputs().first()?.buttons)));
            }
            MoveCommand::Rename => rename_move(id, cx),
            MoveCommand::Duplicate => duplicate(cx),
            MoveCommand::TurnInto => cx.open(super::turn_into::TurnInto),
            MoveCommand::Delete => delete(id, cx),
            MoveCommand::Search => search::open(cx),
            MoveCommand::ExplainKarma => karma::open_for_move(cx),
            MoveCommand::ShowFlags => {
                let flags = moves.get(id).map(|current| current.flags.join("\n")).unwrap_or_default();
                let question = Question::new("Flags from the import", flags).cancel("Keep");
                cx.open(question.answer("Clear", |cx| Edit::new(Owner::Move, "flags", [""; 0]).apply(&[], cx)));
            }
            MoveCommand::ToPlayer if moves.get(id).is_some_and(|current| current.role().is_some()) => {
                let trigger = free_trigger(moves);
                cx.edit_move("Trigger", |edited, _| edited.trigger = trigger);
            }
            MoveCommand::ToSystem if moves.get(id).is_some_and(|current| current.role().is_none()) => {
                let is_free = |role: &Role| moves.iter().all(|(_, other)| other.role() != Some(*role));
                set_role(Role::ALL.into_iter().find(is_free).unwrap_or(Role::Win), cx);
            }
            MoveCommand::ToPlayer | MoveCommand::ToSystem => {}
            MoveCommand::Role(role) => set_role(role, cx),
            MoveCommand::Input(InputEdit::Button(button, _)) if self.shows_given_button(cx) => {
                if self.given_button.take_if(|(_, given)| *given != button).is_some() {
                    edit_input(index, cx, |input| input.buttons = button);
                } else {
                    cx.say("That is its button already. Click another to change it.");
                }
            }
            MoveCommand::Input(edit) => edit_input(index, cx, |input| edit.change(input)),
            MoveCommand::TypeInput => type_input(index, cx),
            MoveCommand::ShowInput(index) => self.input_index = index,
            MoveCommand::AddInput => {
                self.input_index = moves.get(id).map_or(0, |current| current.inputs().len());
                edit_inputs(cx, |inputs| inputs.push(inputs.get(index).cloned().unwrap_or(Input::button(Buttons::A))));
            }
            MoveCommand::RemoveInput => {
                edit_inputs(cx, |inputs| drop((index < inputs.len()).then(|| inputs.remove(index))))
            }
        }
    }

    fn shows_given_button(&self, cx: &Context) -> bool {
        let shown = cx.draft.current_move().and_then(|current| current.inputs().get(self.input_index));
        shown.is_some_and(|input| self.given_button == Some((cx.draft.spot().current_move, input.buttons)))
    }
}

impl InputEdit {
    fn change(self, input: &mut Input) {
        // The charge is the first position of the stick, however the rest changes.
        let charged = if let Self::Charge(on) = self { on } else { input.charge.is_some() };
        input.stick.splice(0..0, input.charge.take());
        match self {
            Self::Push(direction) if input.stick.len() < Input::MAX_STICK => input.stick.push(direction),
            Self::Pop => drop(input.stick.pop()),
            Self::ClearStick => input.stick.clear(),
            Self::Button(button, on) => input.buttons.set(button, on),
            Self::Push(_) | Self::Charge(_) => {}
        }
        if charged && input.stick.len() > 1 {
            input.charge = Some(input.stick.remove(0));
        }
    }
}

fn show(position: usize, cx: &mut Context) {
    if let Some((id, _)) = cx.character().moves.nth(position) {
        cx.draft.go_to(id, 0);
    }
}

pub fn rename_move(id: MoveId, cx: &mut Context) {
    let Some(name) = cx.character().moves.get(id).map(|found| found.name.clone()) else { return };
    cx.open(name_prompt("Rename move", name, Some(id), move |name, cx| {
        cx.edit("Rename", |character| character.amend(id, |renamed| renamed.name = name))
    }));
}

fn name_prompt(
    title: &'static str,
    name: String,
    own: Option<MoveId>,
    then: impl Fn(String, &mut Context) + 'static,
) -> Prompt {
    Prompt::new(title, "Name", name, then).unless(move |name, cx| {
        let taken = cx.character().moves.named(name).is_some_and(|(id, _)| Some(id) != own);
        taken.then(|| "Another move has that name.".to_owned())
    })
}

/// The simplest input that no move has yet.
fn free_trigger(moves: &Moves) -> Trigger {
    let sticks = ["5", "6", "2", "236", "214", "623"];
    let all = sticks.into_iter().flat_map(|stick| "ABCXYZ".chars().map(move |button| format!("{stick}{button}")));
    let is_free = |input: &Input| moves.iter().all(|(_, other)| !other.inputs().contains(input));
    Trigger::Player(all.filter_map(|text| text.parse().ok()).find(is_free).into_iter().collect())
}

fn new_move(name: String, cx: &mut Context) {
    let trigger = free_trigger(&cx.character().moves);
    if add("New move", Move { frames: vec![Frame::default()], ..Move::new(name, trigger) }, cx) {
        cx.send::<Editor>(Step::Moves(MoveCommand::Created));
    }
}

fn duplicate(cx: &mut Context) {
    let (count, frames) = (cx.character().moves.len(), cx.draft.frames().len());
    if !frames::has_room_for(frames, cx) {
        return;
    }
    let made = cx.try_edit("Duplicate move", |character, spot| {
        vscc_import::duplicate(character, spot.current_move).map(|id| (spot.current_move, spot.frame) = (id, 0))
    });
    let Some(copy) = made.and(cx.draft.current_move()) else { return };
    let input = copy.inputs().first().map(|input| format!(", on {input}")).unwrap_or_default();
    let parts: Vec<&str> = cx.character().moves.iter().skip(count + 1).map(|(_, part)| &*part.name).collect();
    let parts = if parts.is_empty() { String::new() } else { format!(" It has its own {}.", parts.join(", ")) };
    cx.say(format!("You are now on {}{input}.{parts}", copy.name));
}

/// Says whether there was room for it.
fn add(label: &str, new: Move, cx: &mut Context) -> bool {
    if !frames::has_room_for(new.frames.len(), cx) {
        return false;
    }
    let added = cx.try_edit(label, |character, spot| {
        character.moves.add(new).map(|id| (spot.current_move, spot.frame) = (id, 0))
    });
    added.is_some()
}

/// Whether the fighter could not be compiled without this move.
pub fn is_indispensable(moves: &Moves, id: MoveId) -> bool {
    let role = moves.get(id).and_then(Move::role).filter(|role| role.is_required());
    role.is_some() && moves.iter().all(|(other_id, other)| other_id == id || other.role() != role)
}

fn delete(id: MoveId, cx: &mut Context) {
    let Some(name) = cx.draft.current_move().map(|current| current.name.clone()) else { return };
    let loss =
        cx.character().moves.leading_to(id).map(|leader| format!(", which {} used", leader.name)).unwrap_or_default();
    cx.edit_and_go("Delete move", |character, spot| {
        character.moves.remove(id);
        character.personality.forget(|listed| listed == id);
        spot.frame = 0;
    });
    cx.say(format!("Deleted {name}{loss}. Ctrl+Z brings it back."));
}

fn set_role(role: Role, cx: &mut Context) {
    let name_is_free = cx.character().moves.named(role.title()).is_none();
    cx.edit_move("Role", |edited, _| {
        let is_unnamed =
            edited.name.starts_with(NEW_NAME) || edited.role().is_some_and(|old| edited.name == old.title());
        if is_unnamed && name_is_free {
            edited.name = role.title().to_owned();
        }
        edited.trigger = Trigger::System(role);
    });
}

fn edit_inputs(cx: &mut Context, change: impl FnOnce(&mut Vec<Input>)) {
    cx.edit_move("Input", |edited, _| {
        if let Trigger::Player(inputs) = &mut edited.trigger {
            change(inputs);
            inputs.retain(|input| !input.is_empty());
        }
    });
}

fn edit_input(index: usize, cx: &mut Context, change: impl FnOnce(&mut Input)) {
    edit_inputs(cx, |inputs| {
        if inputs.is_empty() {
            inputs.push(Input::default());
        }
        inputs.get_mut(index).map(change);
    });
}

fn type_input(index: usize, cx: &mut Context) {
    let shown = cx.draft.current_move().and_then(|current| current.inputs().get(index));
    let prompt = Prompt::new(
        "Input in numpad notation",
        "Input",
        shown.map(Input::to_string).unwrap_or_default(),
        move |text, cx| {
            if let Ok(typed) = text.parse() {
                edit_input(index, cx, |input| *input = typed);
            }
        },
    );
    let advice = "Write keypad digits, then buttons from ABCXYZ, or S for Start: 5A, 236X or [4]6A+B.";
    cx.open(prompt.unless(move |text, _| text.parse::<Input>().is_err().then(|| advice.to_owned())));
}
