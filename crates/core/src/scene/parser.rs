//! Goes through a scene line by line. A line with a mistake is passed over, so that one run finds them all.

use rustc_hash::FxHashMap;

use super::assets::Assets;
use super::blocks::{Block, Kind};
use super::expression::{Variables, token};
use super::words::{self, Parsed, Words, folded, keywords, look_up, quoted};
use super::{Align, Event, Expression, Mistake, Scene, Speech, VERSION};
use crate::Character;

/// The most mistakes to report for one file. More would only bury the first.
const MOST_MISTAKES: usize = 50;

/// Reads what follows a keyword. It is given the form to show in a mistake.
type Rule = fn(&mut Parser<'_>, &mut Words<'_>, &str) -> Parsed<Option<Event>>;

#[rustfmt::skip]
const RULES: [(&str, (&str, Rule)); 25] = [
    ("say", ("say me \"Hello.\"", |it, words, form| it.speech(words, Speech::default(), form).map(Event::Say).map(Some))),
    ("wait", ("wait 30, wait 0.5s, wait key or wait me", |it, words, form| it.wait(words, form).map(Some))),
    ("set", ("set score = score + 1", |it, words, form| it.set(words, form).map(Some))),
    ("if", ("if life > 500 and round == 1", |it, words, _| it.open_test(Kind::If, words).map(|()| None))),
    ("else", ("else, or else if life > 500", |it, words, _| it.otherwise(words).map(|()| None))),
    ("end", ("end", |it, words, _| it.end(words).map(|()| None))),
    ("while", ("while taunts < 2", |it, words, _| it.open_test(Kind::While, words).map(|()| None))),
    ("choice", ("choice me \"Well?\"", |it, words, form| it.open_choice(words, form).map(|()| None))),
    ("option", ("option \"Yes.\"", |it, words, form| it.option(words, form).map(|()| None))),
    ("stop", ("stop, alone, which ends the scene. To stop music, write: music off", |_, _, _| Ok(Some(Event::Stop)))),
    ("caption", ("caption \"Years later.\"", |it, words, form| it.caption(words, form).map(Some))),
    ("show", ("show me at left facing right, or show Judge as judge.png", |it, words, form| it.show(words, form).map(Some))),
    ("hide", ("hide me, or hide box", |it, words, form| it.hide(words, form).map(Some))),
    ("play", ("play me Side Kick", |it, words, form| it.play(words, false, form).map(Some))),
    ("queue", ("queue me win hold", |it, words, form| it.play(words, true, form).map(Some))),
    ("background", ("background temple, or background sky.png", |it, words, form| it.background(words, form).map(Some))),
    ("sound", ("sound gong.wav", |it, words, form| it.sound(words, form).map(Event::Sound).map(Some))),
    ("voice", ("voice blip.wav, or voice off", |it, words, form| it.sound_or_off(words, form).map(Event::Voice).map(Some))),
    ("music", ("music theme.ogg, or music off", |it, words, form| it.sound_or_off(words, form).map(Event::Music).map(Some))),
    ("volume", ("volume 50, or volume 20 over 2s", |_, words, form| super::staging::volume(words, form).map(Some))),
    ("fade", ("fade in, or fade out background 2s", |it, words, form| it.fade(words, form).map(Some))),
    ("flash", ("flash, or flash red 20", |_, words, _| super::staging::flash(words).map(Some))),
    ("shake", ("shake, or shake 30", |_, words, _| super::staging::shake(words).map(Some))),
    ("black", ("black, or black off", |_, words, _| Ok(Some(super::staging::black(words))))),
    ("version", ("version 1", |_, words, form| version(words, form).map(|()| None))),
];

/// What people who know other tools may try, and our word for it.
const SYNONYMS: [(&str, &str); 20] = [
    ("delay", "wait"),
    ("pause", "wait"),
    ("sleep", "wait"),
    ("enter", "show"),
    ("place", "show"),
    ("exit", "hide"),
    ("animate", "play"),
    ("anim", "play"),
    ("bg", "background"),
    ("sfx", "sound"),
    ("elif", "else if"),
    ("elseif", "else if"),
    ("endif", "end"),
    ("endwhile", "end"),
    ("fadein", "fade in"),
    ("fadeout", "fade out"),
    ("menu", "choice"),
    ("let", "set"),
    ("//", "#"),
    (";", "#"),
];

pub struct Parser<'a> {
    pub scene: Scene,
    pub assets: Assets<'a>,
    pub variables: Variables,
    /// By their folded names.
    pub extras: FxHashMap<String, usize>,
    pub blocks: Vec<Block>,
    /// The line and column of the keyword being read.
    pub place: (usize, usize),
    /// The last event that can wait or stop, for spotting endless loops. A line with a mistake counts, as it might
    /// have.
    pub last_wait: Option<usize>,
    own_name: String,
}

pub fn parse(text: &str, character: &Character) -> Scene {
    let (scene, variables, extras, blocks, place, last_wait) = Default::default();
    let (assets, own_name) = (Assets::of(character), folded(&character.name));
    let mut parser = Parser { scene, assets, variables, extras, blocks, place, last_wait, own_name };
    let mut tidied = String::new();
    for (number, mut line) in (1..).zip(words::lines(text)) {
        if !line.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            tidied.clear();
            tidied.extend(line.chars().map(words::plain));
            line = &tidied;
        }
        if let Err(mistake) = parser.line(Words::new(number, line)) {
            parser.last_wait = Some(parser.scene.events.len());
            parser.note(*mistake);
        }
    }
    parser.finish()
}

impl Parser<'_> {
    fn line(&mut self, mut words: Words) -> Parsed<()> {
        if words.is_over() {
            return Ok(());
        }
        let start = words;
        let keyword = token(&mut words);
        words.colon();
        self.place = (words.number, words.column(keyword));
        let read = look_up(&RULES, keyword).ok_or_else(|| unknown(start)).and_then(|(form, rule)| {
            let event = rule(self, &mut words, form)?;
            words.finish(form)?;
            event.map_or(Ok(()), |event| self.push(event).map(drop))
        });
        let code = &start.rest()[..start.rest().len() - if read.is_ok() { words.rest().len() } else { 0 }];
        match code.find(char::REPLACEMENT_CHARACTER) {
            Some(at) => {
                let (symbol, cause) = (&code[at..code.ceil_char_boundary(at + 1)], "this character is not in UTF-8");
                Err(start.mistake(symbol, cause, "save the file again, with UTF-8 as its encoding"))
            }
            None => read,
        }
    }

    /// Adds an event for the line being read, and gives its number.
    pub fn push(&mut self, event: Event) -> Parsed<usize> {
        let number = self.scene.events.len();
        if event.may_wait() || event == Event::Stop {
            self.last_wait = Some(number);
        }
        self.scene.events.push(event);
        self.scene.places.push(self.place);
        self.check_belongs_to_an_option().map(|()| number)
    }

    pub fn note(&mut self, mistake: Mistake) {
        self.assets.suggests = self.scene.mistakes.len() < MOST_MISTAKES;
        self.scene.mistakes.extend(self.assets.suggests.then_some(mistake));
    }

    pub fn is_own_name(&self, name: &str) -> bool {
        if name.is_ascii() { name.eq_ignore_ascii_case(&self.own_name) } else { folded(name) == self.own_name }
    }

    fn caption(&mut self, words: &mut Words, form: &str) -> Parsed<Event> {
        self.speech(words, Speech { is_caption: true, align: Align::Centre, ..Speech::default() }, form).map(Event::Say)
    }

    fn set(&mut self, words: &mut Words, form: &str) -> Parsed<Event> {
        let (before, name) = (*words, token(words));
        if name.is_empty() {
            return Err(before.expected("the variable's name", form));
        }
        let variable = self.variables.set(before, name, self.scene.events.len())?;
        let before = *words;
        if !words::is_any(token(words), &["=", "to"]) {
            return Err(before.expected("=", form));
        }
        Ok(Event::Set(variable, Expression::parse(words, &mut self.variables)?))
    }

    fn finish(mut self) -> Scene {
        let unended: Vec<Mistake> = self.blocks.iter().take(MOST_MISTAKES).map(Block::unended).collect();
        let mistakes = &mut self.scene.mistakes;
        mistakes.extend(unended.into_iter().chain(self.variables.never_set(MOST_MISTAKES)));
        mistakes.sort_by_key(|mistake| (mistake.line, mistake.column));
        mistakes.truncate(MOST_MISTAKES);
        Scene {
            variables: self.variables.count(),
            pictures: self.assets.used_pictures,
            sounds: self.assets.used_sounds,
            ..self.scene
        }
    }
}

fn version(words: &mut Words, form: &str) -> Parsed<()> {
    words.eat("=");
    let before = *words;
    match words.word().parse::<i32>() {
        Ok(1..=VERSION) => Ok(()),
        Ok(newer @ 1..) => {
            let cause = format_args!("the scene is of version {newer}, and this vscc reads up to {VERSION}");
            Err(before.mistake(before.peek(), cause, "use a newer vscc"))
        }
        _ => Err(before.expected("the version's number", form)),
    }
}

fn unknown(mut words: Words) -> Box<Mistake> {
    let line = words.rest();
    let word = words.word();
    let cause = format_args!("{} is not an event", quoted(word));
    if let Some(ours) = look_up(&SYNONYMS, word) {
        let mistake = words.mistake(word, cause, format_args!("write \"{ours}\" instead"));
        return Mistake { meant: Some(ours.into()), ..*mistake }.into();
    } else if word.is_empty() || line[word.len()..].starts_with(':') && !words.is_over() {
        let remedy = "write it like this: say me \"Hello.\"";
        return words.mistake(word, "a spoken line must begin with say", remedy);
    } else if word.contains('=') || words.rest().starts_with(['=', '+', '-']) {
        return words.mistake(word, cause, "to change a variable, write it like this: set score = score + 1");
    }
    let remedy = "begin the line with an event such as say, show, play or wait, or with # for a comment";
    words.mistake(word, cause, remedy).suggesting(word, keywords(&RULES)).into()
}
