//! A line of dialogue, and the markup in it.

use std::borrow::Cow;

use vscc_media::Rgb;

use super::assets::COLOURS;
use super::expression::FIGHTERS;
use super::parser::Parser;
use super::words::{Parsed, Words, keywords, look_up, quoted};
use super::{Actor, Values, Variable};
use crate::{SoundId, Ticks};

const PAUSE: Ticks = Ticks(20);
const TEMPOS: [(&str, Tempo); 4] =
    [("slow", Tempo::Slow), ("normal", Tempo::Normal), ("fast", Tempo::Fast), ("instant", Tempo::Instant)];
const ALIGNMENTS: [(&str, Align); 4] =
    [("left", Align::Left), ("centre", Align::Centre), ("center", Align::Centre), ("right", Align::Right)];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Speech {
    pub speaker: Speaker,
    pub pieces: Vec<Piece>,
    pub align: Align,
    /// Shown in the middle of the screen, with no box.
    pub is_caption: bool,
    /// Goes on once there has been time to read it, without a key.
    pub is_automatic: bool,
    /// The answers to it follow at once.
    pub is_question: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Speaker {
    #[default]
    Narrator,
    /// `me` or `opponent`.
    Fighter(Actor),
    /// As written, and the fighter if that is its name.
    Named(Box<str>, Option<Actor>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tempo {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub colour: Option<Rgb>,
    pub tempo: Tempo,
    /// A typing sound, or silence, in place of the scene's.
    pub voice: Option<Option<SoundId>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Text(Box<str>, Style),
    Value(Variable, Style),
    Name(Actor, Style),
    Pause(Ticks),
    Sound(SoundId),
}

impl Speaker {
    pub fn actor(&self) -> Option<Actor> {
        match *self {
            Self::Narrator => None,
            Self::Fighter(actor) => Some(actor),
            Self::Named(_, actor) => actor,
        }
    }

    pub fn name<'a>(&'a self, values: &'a Values) -> Option<&'a str> {
        match self {
            Self::Narrator => None,
            Self::Fighter(actor) => Some(values.name(*actor)),
            Self::Named(name, _) => Some(name),
        }
    }
}

impl Piece {
    /// None for a pause or a sound.
    pub fn words<'a>(&'a self, values: &'a Values) -> Option<(Cow<'a, str>, Style)> {
        match self {
            Self::Text(text, style) => Some((Cow::Borrowed(text), *style)),
            Self::Value(variable, style) => Some((values.get(*variable).to_string().into(), *style)),
            Self::Name(actor, style) => Some((values.name(*actor).into(), *style)),
            Self::Pause(_) | Self::Sound(_) => None,
        }
    }
}

impl Speech {
    /// On one line, without markup.
    pub fn plain(&self, values: &Values) -> String {
        let text: String = self.pieces.iter().filter_map(|piece| piece.words(values)).map(|(text, _)| text).collect();
        text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

impl Parser<'_> {
    /// `[WHO] "TEXT" [ALIGNMENT] [auto]`, with whatever else `speech` already says.
    pub(super) fn speech(&mut self, words: &mut Words, mut speech: Speech, form: &str) -> Parsed<Speech> {
        let (before, mut ahead) = (*words, *words);
        let name = ahead.name(&[])?;
        let is_quoted = before.rest().starts_with('"');
        let is_apart = |rest: &str| before.rest()[..before.rest().len() - rest.len()].ends_with(' ');
        if ahead.rest().starts_with('"') && (!is_quoted || !name.is_empty() && is_apart(ahead.rest())) {
            *words = ahead;
            speech.speaker = match look_up(&FIGHTERS, name).filter(|_| !is_quoted) {
                Some(actor) => Speaker::Fighter(actor),
                None => Speaker::Named(name.into(), self.is_own_name(name).then_some(Actor::Me)),
            };
        }
        let remedy = format_args!("write it like this: {form}");
        let text =
            words.spoken(false)?.ok_or_else(|| before.mistake(name, "the words to say must be in quotes", remedy))?;
        speech.pieces = self.markup(*words, text)?;
        loop {
            match words.one_of(&ALIGNMENTS) {
                Some(align) => speech.align = align,
                None if words.eat("auto") => speech.is_automatic = true,
                None if words.is_over() => return Ok(speech),
                None => {
                    let (word, remedy) =
                        (words.peek(), "put it inside the quotes, or write left, centre, right or auto");
                    let mistake =
                        words.mistake(word, format_args!("{} follows the closing quote", quoted(word)), remedy);
                    return Err(mistake.suggesting(word, keywords(&ALIGNMENTS).chain(["auto"])).into());
                }
            }
        }
    }

    pub(super) fn markup(&mut self, words: Words, mut text: &str) -> Parsed<Vec<Piece>> {
        let (mut pieces, mut open) = (Vec::new(), StyleStack::default());
        while !text.is_empty() {
            let bracket = text.bytes().position(|byte| matches!(byte, b'[' | b']' | b'{' | b'}'));
            let (literal, rest) = text.split_at(bracket.unwrap_or(text.len()));
            // A quote needs no backslash, but one is accepted, as programmers will write it.
            let literal: Box<str> =
                if literal.contains('\\') { literal.replace("\\\"", "\"").into() } else { Box::from(literal) };
            pieces.extend((!literal.is_empty()).then_some(Piece::Text(literal, open.style)));
            let Some((bracket, inside)) = rest.split_at_checked(1) else { break };
            if inside.starts_with(bracket) || matches!(bracket, "]" | "}") {
                pieces.push(Piece::Text(bracket.into(), open.style));
                text = inside.strip_prefix(bracket).unwrap_or(inside);
                continue;
            }
            let closer = if bracket == "[" { ']' } else { '}' };
            let Some((inside, after)) = inside.split_once(closer) else {
                let remedy = format_args!("add a {closer}, or write {bracket}{bracket} for the bracket itself");
                return Err(words.mistake(bracket, format_args!("this {bracket} is not closed"), remedy));
            };
            pieces.extend(match (bracket, inside.trim()) {
                ("[", tag) => self.tag(words.within(tag), &mut open)?,
                (_, name) if let Some(actor) = look_up(&FIGHTERS, name) => Some(Piece::Name(actor, open.style)),
                (_, name) => Some(Piece::Value(self.variables.read(words, name)?, open.style)),
            });
            text = after;
        }
        Ok(pieces)
    }

    fn tag(&mut self, mut words: Words, open: &mut StyleStack) -> Parsed<Option<Piece>> {
        const OTHERS: [&str; 4] = ["pause", "sound", "voice", "br"];
        let whole = words.rest();
        let (mut style, mut piece) = (open.style, None);
        if whole.starts_with('/') {
            open.style = open.outer.pop().unwrap_or_default();
            return Ok(None);
        } else if words.eat("pause") {
            piece = Some(Piece::Pause(words.time()?.unwrap_or(PAUSE)));
        } else if words.eat("br") {
            piece = Some(Piece::Text("\n".into(), style));
        } else if words.eat("sound") {
            piece = Some(Piece::Sound(self.sound(&mut words, "[sound gong.wav]")?));
        } else {
            // Several may share a tag, and then one [/] ends them all.
            loop {
                if let Some(colour) = words.one_of(&COLOURS) {
                    style.colour = Some(colour);
                } else if let Some(tempo) = words.one_of(&TEMPOS) {
                    style.tempo = tempo;
                } else if words.eat("voice") {
                    style.voice = Some(self.sound_or_off(&mut words, "[voice blip.wav]")?);
                } else {
                    let word = words.peek();
                    let remedy = "write a colour, a speed, pause, sound, voice or br, or [[ for the bracket itself";
                    let mistake = words.mistake(word, format_args!("{} is not a tag", quoted(word)), remedy);
                    let tags = keywords(&COLOURS).chain(keywords(&TEMPOS)).chain(OTHERS);
                    return Err(mistake.suggesting(word, tags).into());
                }
                if words.is_over() {
                    break;
                }
            }
            open.outer.push(std::mem::replace(&mut open.style, style));
        }
        if words.is_over() { Ok(piece) } else { Err(words.expected("]", "[pause 30]")) }
    }
}

/// The style in force, and those that each `[/]` will bring back.
#[derive(Default)]
struct StyleStack {
    style: Style,
    outer: Vec<Style>,
}
