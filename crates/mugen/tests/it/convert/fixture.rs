//! Small characters, written as the engine's files.

use std::path::PathBuf;

use tempfile::TempDir;
use vscc_core::karma::Scorer;
use vscc_core::names::FreeNames;
use vscc_core::{Character, Input, Move, MoveId, Picture, Progress, Refusal};
use vscc_media::{Audio, Rgb};
use vscc_mugen::{Kind, Origin, Report};

pub const DEF: &str = "[Info]\nname = \"Box\"\nauthor = \"Us\"\n[Files]\ncmd = box.cmd\ncns = box.cns\nst = box.cns\n\
                       stcommon = common1.cns\nsprite = box.sff\nanim = box.air\nsound = box.snd\n";

/// Standing, a punch that attacks on its second element, a ball, and a pose that stays.
pub const AIR: &str = "
[Begin Action 0]
Clsn2Default: 1
 Clsn2[0] = -15,-90,14,-1
0,0, 0,0, 5

; Punch
[Begin Action 200]
Clsn2Default: 1
 Clsn2[0] = -15,-90,14,-1
0,0, 0,0, 3
Clsn1: 1
 Clsn1[0] = 10,-70,59,-51
0,1, 0,0, 4
0,0, 0,0, 5

[Begin Action 300]
Clsn1Default: 1
 Clsn1[0] = -5,-5,4,4
0,1, 0,0, 2
0,0, 0,0, 2

[Begin Action 400]
Clsn2Default: 1
 Clsn2[0] = -15,-90,14,-1
0,0, 0,0, 4
0,1, 0,0, -1
";

const COMMANDS: [(&str, &str, u8); 9] = [
    ("x", "x", 1),
    ("y", "y", 1),
    ("qcf_x", "~D, DF, F, x", 15),
    ("qcf_x", "~D, DF, F, ~x", 15),
    ("qcf_y", "~D, DF, F, y", 15),
    ("boom", "~40$B, $F, x", 10),
    ("hold_x", "/x", 1),
    ("cheat", "U, D, F, B, a, b, c", 1),
    ("x_again", "x", 1),
];

pub const END: &str = "[State]\ntype = ChangeState\ntrigger1 = AnimTime = 0\nvalue = 0\nctrl = 1\n";

/// A state that plays the punch. `more` is controllers.
pub fn punch(state: i32, damage: &str, more: &str) -> String {
    format!(
        "[Statedef {state}]\ntype = S\nmovetype = A\nphysics = S\nanim = 200\nctrl = 0\nvelset = 0,0\n\
         [State]\ntype = HitDef\ntrigger1 = AnimElem = 2\nattr = S, {}\nguardflag = MA\ndamage = {damage}\n{more}\n{END}",
        if state < 1000 { "NA" } else { "SA" }
    )
}

/// An entry of `[Statedef -1]`.
pub fn entry(value: &str, triggers: &str) -> String {
    format!("[State -1]\ntype = ChangeState\nvalue = {value}\n{triggers}\n")
}

pub fn standing_entry(state: i32, command: &str) -> String {
    entry(&state.to_string(), &format!("triggerall = command = \"{command}\"\ntrigger1 = ctrl && statetype = S"))
}

/// Colour `index` of palette `which`.
pub fn colour(which: u8, index: u8) -> Rgb {
    Rgb(index, which * 10, 255 - index)
}

pub struct Sprite {
    pub number: (u16, u16),
    pub size: (u16, u16),
    pub format: u8,
    pub depth: u8,
    /// Empty links to sprite 0.
    pub data: Vec<u8>,
    pub palette: u16,
}

impl Sprite {
    pub fn raw(number: (u16, u16), pixels: &[u8]) -> Self {
        Self { number, size: (pixels.len() as u16, 1), format: 0, depth: 8, data: pixels.to_vec(), palette: 0 }
    }
}

fn header(signature: &[u8], words: &[(usize, usize)]) -> Vec<u8> {
    let mut file = signature.to_vec();
    file.resize(512, 0);
    words.iter().for_each(|&(at, word)| file[at..at + 4].copy_from_slice(&(word as u32).to_le_bytes()));
    file
}

fn put(file: &mut Vec<u8>, halves: &[u16], words: &[usize]) {
    file.extend(halves.iter().flat_map(|half| half.to_le_bytes()));
    file.extend(words.iter().flat_map(|&word| (word as u32).to_le_bytes()));
}

/// Every axis is 1,2. Each palette has the colours of its own second number.
pub fn sff_2(sprites: &[Sprite], palettes: &[(u16, u16)]) -> Vec<u8> {
    let table = 512 + 16 * palettes.len();
    let start = table + 28 * sprites.len();
    let words = [(36, table), (40, sprites.len()), (44, 512), (48, palettes.len()), (52, start)];
    let (mut file, mut data) = (header(b"ElecbyteSpr\0\0\0\0\x02", &words), Vec::new());
    for &(group, number) in palettes {
        put(&mut file, &[group, number, 32, 0], &[data.len(), 128]);
        data.extend((0..32).flat_map(|index| colour(number as u8, index).opaque()));
    }
    for sprite in sprites {
        put(&mut file, &[sprite.number.0, sprite.number.1, sprite.size.0, sprite.size.1, 1, 2, 0], &[]);
        file.extend([sprite.format, sprite.depth]);
        put(&mut file, &[], &[data.len(), sprite.data.len()]);
        put(&mut file, &[sprite.palette, 0], &[]);
        data.extend(&sprite.data);
    }
    [file, data].concat()
}

/// 3x2 with 4 bytes a line: its number, its packed rows, and a palette of its own or not.
type Pcx<'a> = ((u16, u16), &'a [u8], Option<u8>);

pub fn sff_1(sprites: &[Pcx<'_>]) -> Vec<u8> {
    let mut file = header(b"ElecbyteSpr\0\0\x01\0\x01", &[(20, sprites.len()), (24, 512)]);
    for &(number, rows, palette) in sprites {
        let mut pcx = vec![10, 5, 1, 8, 0, 0, 0, 0, 2, 0, 1, 0];
        pcx.resize(128, 0);
        (pcx[65], pcx[66]) = (1, 4);
        pcx.extend(rows);
        if let Some(which) = palette {
            pcx.push(12);
            pcx.extend((0..=255).flat_map(|index| colour(which, index).channels()));
        }
        pcx.truncate(if rows.is_empty() { 0 } else { pcx.len() });
        let next = file.len() + 32 + pcx.len();
        put(&mut file, &[], &[next, pcx.len()]);
        put(&mut file, &[1, 2, number.0, number.1, 0, palette.is_none().into(), 0, 0, 0, 0, 0, 0], &[]);
        file.extend(pcx);
    }
    file
}

pub fn act(which: u8) -> Vec<u8> {
    (0..=255).rev().flat_map(|index| colour(which, index).channels()).collect()
}

pub fn snd(sounds: &[((usize, usize), Vec<u8>)]) -> Vec<u8> {
    let mut file = header(b"ElecbyteSnd\0", &[(16, sounds.len()), (20, 512)]);
    for ((group, number), wav) in sounds {
        let next = file.len() + 16 + wav.len();
        put(&mut file, &[], &[next, wav.len(), *group, *number]);
        file.extend(wav);
    }
    file
}

pub fn wav(level: i16) -> Vec<u8> {
    Audio { rate: 11_025, channels: 1, samples: vec![level; 100] }.to_wav()
}

/// A character in a folder `box`, inside a folder of its own.
pub struct Fixture(pub TempDir);

impl Fixture {
    pub fn new(entries: &str, states: &str) -> Self {
        let fixture = Self(tempfile::tempdir().unwrap());
        let command = |(name, keys, time)| format!("[Command]\nname = \"{name}\"\ncommand = {keys}\ntime = {time}\n");
        fixture
            .write("box.def", DEF)
            .write("box.air", AIR)
            .write("box.cmd", format!("{}[Statedef -1]\n{entries}", COMMANDS.map(command).concat()))
            .write("box.cns", states)
            .write("box.sff", sff_2(&[Sprite::raw((0, 0), &[1, 2]), Sprite::raw((0, 1), &[2, 3])], &[(1, 1)]))
            .write("box.snd", snd(&[((5, 0), wav(1))]));
        fixture
    }

    /// With 5X for a punch of 30.
    pub fn plain() -> Self {
        Self::new(&standing_entry(200, "x"), &punch(200, "30", ""))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("box").join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn replace(&self, name: &str, old: &str, new: &str) -> &Self {
        assert!(self.read(name).contains(old), "{old}");
        self.write(name, self.read(name).replace(old, new))
    }

    pub fn convert_into(&self, character: &mut Character) -> Result<Report, Refusal> {
        vscc_mugen::convert(
            character,
            &self.path("box.def"),
            Default::default(),
            FreeNames::of(character),
            &Progress::default(),
        )
    }

    /// Whatever converts must compile.
    #[track_caller]
    pub fn convert(&self) -> (Character, Report) {
        let mut character = Character::blank("Blank");
        let report = self.convert_into(&mut character).unwrap();
        assert_eq!(vscc_core::check::check(&character), []);
        (character, report)
    }
}

#[track_caller]
pub fn of_state(character: &Character, state: i32) -> (MoveId, &Move) {
    let origin = |found: &Move| Origin::of(found.source.as_ref()?)?.state;
    character.moves.iter().find(|(_, found)| origin(found) == Some(state)).unwrap_or_else(|| panic!("no state {state}"))
}

/// Each input of each move, with all the damage that it leads to.
pub fn move_list(character: &Character) -> Vec<String> {
    let mut list = Vec::new();
    for (id, found) in character.moves.iter() {
        let damage = Scorer::default().score(character, id).unwrap().damage;
        list.extend(found.inputs().iter().map(|input: &Input| format!("{input} {damage}")));
    }
    list.sort();
    list
}

#[track_caller]
pub fn sprite<'a>(character: &'a Character, number: &str) -> &'a Picture {
    let is_it =
        |picture: &&Picture| picture.source.as_ref().is_some_and(|source| source.item == format!("sprite {number}"));
    character.pictures.iter().map(|(_, picture)| picture).find(is_it).unwrap()
}

/// `file:line` of each finding of this kind.
pub fn places(report: &Report, kind: Kind) -> Vec<String> {
    report.findings().filter(|finding| finding.kind == kind).map(|finding| finding.place.to_string()).collect()
}
