//! The palette options screen: all eight fighters side by side, and the means to recolour seven of them.

pub(crate) mod controls;
pub(crate) mod files;
mod view;

use std::sync::Arc;

use vscc_core::recolour::{Recolours, body_colours, reference_picture, shade_following};
use vscc_core::{Character, PALETTE_OPTIONS, PaletteOption, PictureId};
use vscc_media::{PaletteFormat, Rgb, Sprite, Tone};
use vscc_widgets::{Chord, Event, Host, Key, Screen, Ui};

use crate::context::{Command, Context, undo_keys};

pub const COMMAND: Command = Command {
    caption: "Palette options",
    keys: &[Chord::ctrl(Key::Char('l'))],
    help: "The fighter in eight sets of colours: change them, or load and save palette files.",
    run: open,
};

fn open(cx: &mut Context) {
    match PaletteScreen::new(cx) {
        Some(screen) => cx.open(screen),
        None => cx.say("There is nothing to colour yet. Import some pictures first."),
    }
}

struct PaletteScreen {
    /// Counted from 0, which is the art and cannot be changed.
    option: usize,
    /// A colour of the art.
    picked: Rgb,
    whole_ramp: bool,
    /// Which sliders show, where there is room for only three.
    by_hue: bool,
    poses: Vec<PictureId>,
    pose: usize,
    colours: Vec<Rgb>,
    recolours: Recolours,
    picked_shades: PickedShades,
    revision: u64,
}

/// The shades being changed, as they were when picked. Working from these keeps a ramp whole through any amount of
/// sliding, even by way of black or grey.
struct PickedShades {
    start: Tone,
    now: Tone,
    shades: Vec<(Rgb, Tone)>,
}

#[derive(Clone)]
enum Action {
    Choose(usize),
    Pick(Rgb),
    StepPose(isize),
    WholeRamp(bool),
    ByHue(bool),
    SetRgb(Rgb),
    SetTone(Tone),
    KeepArtColour,
    Automatic,
    CopyOption(usize),
    Load,
    FromCopy,
    Save(PaletteFormat),
    Run(&'static Command),
    Close,
}

/// Nothing for option 0, the art.
pub(crate) fn option_mut(character: &mut Character, option: usize) -> Option<&mut PaletteOption> {
    Arc::make_mut(&mut character.palettes).get_mut(option.checked_sub(1)?)
}

fn set_option(cx: &mut Context, label: &str, option: usize, new: PaletteOption) {
    cx.edit(label, |character| option_mut(character, option).into_iter().for_each(|old| *old = new.clone()));
}

impl PaletteScreen {
    fn new(cx: &Context) -> Option<Self> {
        let character = cx.character();
        let (colours, recolours) = (body_colours(character), Recolours::of(character));
        let cloth = colours.iter().filter(|&&colour| recolours.share_a_ramp(colour, colours[0])).count();
        let picked = *colours.get(cloth * 2 / 3)?;
        let reference = reference_picture(character)?;
        let mut poses: Vec<PictureId> = character.body_pictures().into_iter().filter(|&id| id != reference).collect();
        poses.sort_unstable();
        poses.insert(0, reference);
        let picked_shades = PickedShades { start: Tone::of(picked), now: Tone::of(picked), shades: Vec::new() };
        let (option, whole_ramp, by_hue) = (cx.palette_option, true, true);
        Some(Self {
            option,
            picked,
            whole_ramp,
            by_hue,
            poses,
            pose: 0,
            colours,
            recolours,
            picked_shades,
            revision: 0,
        })
    }

    fn sprite(&self, cx: &Context) -> Arc<Sprite> {
        let picture = self.poses.get(self.pose).and_then(|&id| cx.character().pictures.get(id));
        picture.and_then(|picture| picture.sprite().ok()).unwrap_or_default()
    }

    fn shown(&self, colour: Rgb) -> Rgb {
        self.recolours.colour(self.option, colour)
    }

    fn is_picked(&self, colour: Rgb) -> bool {
        self.picked_shades.shades.iter().any(|&(art, _)| art == colour)
    }

    fn note_picked_shades(&mut self) {
        let follows = |&colour: &Rgb| {
            colour == self.picked || (self.whole_ramp && self.recolours.share_a_ramp(colour, self.picked))
        };
        let shades = self.colours.iter().copied().filter(follows).map(|art| (art, Tone::of(self.shown(art)))).collect();
        let start = Tone::of(self.shown(self.picked));
        self.picked_shades = PickedShades { start, now: start, shades };
    }

    fn recolour(&mut self, tone: Tone, exactly: Rgb, cx: &mut Context) {
        self.picked_shades.now = tone;
        let followed = self
            .picked_shades
            .shades
            .iter()
            .map(|&(art, shade)| (art, shade_following(shade, self.picked_shades.start, tone).rgb()));
        self.swap(followed.chain([(self.picked, exactly)]).collect(), cx);
        self.recolours = Recolours::of(cx.character());
        self.revision = cx.draft.revision();
    }

    fn swap(&self, swaps: Vec<(Rgb, Rgb)>, cx: &mut Context) {
        cx.edit("Recolour", |character| {
            if let Some(option) = option_mut(character, self.option) {
                option.swaps.extend(swaps);
            }
        });
    }

    fn key(&self, chord: Chord, cx: &Context) -> Option<Action> {
        let option = |option: usize| Some(Action::Choose(option % PALETTE_OPTIONS));
        match chord.key {
            _ if !chord.modifiers.is_empty() || matches!(chord.key, Key::F(_)) => {
                cx.commands.for_key_anywhere(chord).map(Action::Run)
            }
            Key::Char(digit @ '1'..='8') => option(digit as usize - '1' as usize),
            Key::Left => option(self.option + PALETTE_OPTIONS - 1),
            Key::Right => option(self.option + 1),
            Key::PageUp => Some(Action::StepPose(-1)),
            Key::PageDown => Some(Action::StepPose(1)),
            Key::Escape => Some(Action::Close),
            _ => None,
        }
    }
}

impl Screen<Context> for PaletteScreen {
    type Action = Action;
    const COVERS: bool = true;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        self.view(ui, cx);
    }

    fn idle_help(&self, _: &Context) -> Option<String> {
        Some("Pick a fighter and a colour, then move the sliders.".into())
    }

    fn catch_up(&mut self, cx: &Context) {
        if self.revision != cx.draft.revision() {
            self.revision = cx.draft.revision();
            (self.colours, self.recolours) = (body_colours(cx.character()), Recolours::of(cx.character()));
            self.note_picked_shades();
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::SetRgb(colour) => return self.recolour(Tone::of(colour), colour, cx),
            Action::SetTone(tone) => return self.recolour(tone, tone.rgb(), cx),
            Action::Choose(option) => (self.option, cx.palette_option) = (option, option.max(1)),
            Action::Pick(colour) => self.picked = colour,
            Action::StepPose(by) => {
                self.pose = (self.pose as isize + by).rem_euclid(self.poses.len() as isize) as usize
            }
            Action::WholeRamp(on) => self.whole_ramp = on,
            Action::ByHue(on) => self.by_hue = on,
            Action::KeepArtColour => {
                self.swap(self.picked_shades.shades.iter().map(|&(art, _)| (art, art)).collect(), cx)
            }
            Action::Automatic => set_option(cx, "Reset palette option", self.option, PaletteOption::default()),
            Action::CopyOption(from) => {
                let swaps = self.colours.iter().map(|&art| (art, self.recolours.colour(from, art)));
                set_option(cx, "Copy palette option", self.option, PaletteOption::fixed(swaps));
            }
            Action::Load => files::load(cx, self.option),
            Action::FromCopy => files::derive(cx, self.option),
            Action::Save(format) => files::save(cx, self.option, format),
            Action::Run(command) => (command.run)(cx),
            Action::Close => cx.close(),
        }
        self.note_picked_shades();
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        undo_keys(event, cx);
        if let Event::KeyDown { chord, .. } = event
            && let Some(action) = self.key(chord, cx)
        {
            self.act(action, cx);
        }
    }
}
