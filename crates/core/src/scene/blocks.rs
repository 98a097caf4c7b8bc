//! `if`, `while` and `choice`, which become jumps.
//!
//! A block is opened even if its line has a mistake, so that its `end` is not reported as a second mistake.

use super::parser::Parser;
use super::words::{Parsed, Words};
use super::{Answer, Event, Expression, Mistake, Speech};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    If,
    While,
    Choice,
}

const KINDS: [(&str, Kind); 3] = [("if", Kind::If), ("while", Kind::While), ("choice", Kind::Choice)];

pub struct Block {
    kind: Kind,
    place: (usize, usize),
    /// The event that skips the branch being read. After `else` there is none.
    test: Option<usize>,
    /// The jumps from the ends of earlier branches.
    exits: Vec<usize>,
    /// For a choice: whether an option has been read, or the lack of one has already been reported.
    is_answered: bool,
}

impl Block {
    fn keyword(&self) -> &'static str {
        KINDS[self.kind as usize].0
    }

    fn mistake(&self, cause: &str, remedy: &str) -> Mistake {
        let cause = format_args!("this \"{}\" {cause}", self.keyword());
        Mistake::new(self.place.0, self.place.1, self.keyword().len(), cause, remedy)
    }

    pub fn unended(&self) -> Mistake {
        self.mistake("has no \"end\"", "add a line that says end, after the last line that belongs to it")
    }
}

impl Parser<'_> {
    pub(super) fn open_choice(&mut self, words: &mut Words, form: &str) -> Parsed<()> {
        let question = (!words.is_over()).then(|| {
            let question = self.speech(words, Speech { is_question: true, ..Speech::default() }, form)?;
            self.push(Event::Say(question))
        });
        let (test, pushed) = (self.scene.events.len(), self.push(Event::Choice { answers: Vec::new(), skip_to: 0 }));
        self.open(Kind::Choice, test);
        question.transpose().and(pushed).map(drop)
    }

    pub(super) fn option(&mut self, words: &mut Words, form: &str) -> Parsed<()> {
        let block = self.innermost(Kind::Choice, "option")?;
        let choice = block.test;
        if std::mem::replace(&mut block.is_answered, true) {
            self.leave_branch()?;
        }
        let text = words.spoken(true)?.ok_or_else(|| words.expected("the answer, in quotes,", form))?;
        let text = Speech { pieces: self.markup(*words, text)?, ..Speech::default() };
        let condition = words.eat("if").then(|| Expression::parse(words, &mut self.variables)).transpose()?;
        words.colon();
        let start = self.scene.events.len();
        if let Some(Event::Choice { answers, .. }) = choice.map(|choice| &mut self.scene.events[choice]) {
            answers.push(Answer { text, condition, start });
        }
        Ok(())
    }

    pub(super) fn otherwise(&mut self, words: &mut Words) -> Parsed<()> {
        let Some(test) = self.innermost(Kind::If, "else")?.test.take() else {
            return Err(self.at_keyword("else", "this \"if\" has had its \"else\"", "make the first one \"else if\""));
        };
        self.leave_branch()?;
        self.patch_jump(test);
        if !words.eat("if") {
            return Ok(());
        }
        let test = self.scene.events.len();
        self.innermost(Kind::If, "else")?.test = Some(test);
        self.test(words)
    }

    pub(super) fn end(&mut self, words: &mut Words) -> Parsed<()> {
        let Some(block) = self.blocks.pop() else {
            let remedy = "delete it, or write stop to end the scene";
            return Err(self.at_keyword("end", "this \"end\" has no if, while or choice to close", remedy));
        };
        let is_endless = block.kind == Kind::While && block.test.is_some_and(|test| self.is_endless(test));
        if let (Kind::While, Some(test)) = (block.kind, block.test) {
            self.push(Event::Jump(test))?;
        }
        block.test.iter().chain(&block.exits).for_each(|&event| self.patch_jump(event));
        if words.one_of(&KINDS).is_some_and(|named| named != block.kind) {
            Err(block.unended().into())
        } else if is_endless {
            let remedy = "put a say or a wait in the loop, or a set that changes what it tests";
            Err(block.mistake("is a loop that never waits and never ends", remedy).into())
        } else if block.kind == Kind::Choice && !block.is_answered {
            Err(block.mistake("has no options", "add lines such as: option \"Yes.\"").into())
        } else {
            Ok(())
        }
    }

    /// An event between `choice` and its first `option` could never happen.
    pub(super) fn check_belongs_to_an_option(&mut self) -> Parsed<()> {
        let Some(block) = self.blocks.last_mut().filter(|it| it.kind == Kind::Choice && !it.is_answered) else {
            return Ok(());
        };
        block.is_answered = true;
        Err(self.at_keyword("", "an option must come first in a choice", "add a line above such as: option \"Yes.\""))
    }

    fn open(&mut self, kind: Kind, test: usize) {
        self.blocks.push(Block { kind, place: self.place, test: Some(test), exits: Vec::new(), is_answered: false });
    }

    pub(super) fn open_test(&mut self, kind: Kind, words: &mut Words) -> Parsed<()> {
        let (test, read) = (self.scene.events.len(), self.test(words));
        self.open(kind, test);
        read
    }

    /// Parses a condition and adds its `If` event. The event is added even after a mistake, so that jumps stay valid.
    fn test(&mut self, words: &mut Words) -> Parsed<()> {
        let (condition, read) = match Expression::parse(words, &mut self.variables) {
            Ok(condition) => (condition, Ok(())),
            Err(mistake) => (Expression::number(0), Err(mistake)),
        };
        words.eat("then");
        words.colon();
        self.push(Event::If { condition, skip_to: 0 }).and(read)
    }

    /// Whether nothing from the event `test` on can wait, stop, or change its condition.
    fn is_endless(&self, test: usize) -> bool {
        let Event::If { condition, .. } = &self.scene.events[test] else { return false };
        self.last_wait.is_none_or(|respite| respite < test)
            && *condition != Expression::number(0)
            && !condition.can_change(|variable| self.variables.is_set_since(variable, test))
    }

    fn leave_branch(&mut self) -> Parsed<()> {
        let exit = self.push(Event::Jump(0))?;
        self.blocks.last_mut().into_iter().for_each(|block| block.exits.push(exit));
        Ok(())
    }

    /// Makes an event jump to the next that will be added.
    fn patch_jump(&mut self, event: usize) {
        let here = self.scene.events.len();
        if let Event::If { skip_to, .. } | Event::Choice { skip_to, .. } | Event::Jump(skip_to) =
            &mut self.scene.events[event]
        {
            *skip_to = here;
        }
    }

    /// The innermost open block, which must be of this `kind` for `keyword` to be valid.
    fn innermost(&mut self, kind: Kind, keyword: &str) -> Parsed<&mut Block> {
        let wanted = KINDS[kind as usize].0;
        let remedy = match self.blocks.last() {
            Some(block) if block.kind == kind => {
                let last = self.blocks.len() - 1;
                return Ok(&mut self.blocks[last]);
            }
            Some(block) => format!("close the \"{}\" of line {} with end first", block.keyword(), block.place.0),
            None => format!("put it between \"{wanted}\" and its \"end\""),
        };
        Err(self.at_keyword(keyword, &format!("this \"{keyword}\" belongs to no \"{wanted}\""), &remedy))
    }

    fn at_keyword(&self, keyword: &str, cause: &str, remedy: &str) -> Box<Mistake> {
        Mistake::new(self.place.0, self.place.1, keyword.len(), cause, remedy).into()
    }
}
