//! Palette files, as paint programs and M.U.G.E.N exchange them.

use std::fmt::Write;

use crate::{Error, Kind, Rgb, text};

const TABLE_ENTRIES: usize = 256;
const TABLE_BYTES: usize = TABLE_ENTRIES * 3;
/// Photoshop may add the number of colours and the index of the clear one.
const COUNTED_TABLE_BYTES: usize = TABLE_BYTES + 4;
const JASC_MARK: &str = "JASC-PAL";
const GIMP_MARK: &str = "GIMP Palette";
const RIFF_VERSION: u16 = 0x300;
/// The VGA's levels go up to this.
const VGA_FULL: u8 = 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PaletteFormat {
    /// Paint Shop Pro's text .pal.
    Jasc,
    /// Microsoft's binary .pal.
    Riff,
    /// A .pal that is only 256 triples, of 8 bits or the VGA's 6.
    Raw,
    Gimp,
    /// Photoshop's .act: index 0 first.
    Act,
    /// M.U.G.E.N's .act: index 0 last.
    MugenAct,
}

impl PaletteFormat {
    /// From the content of a file.
    ///
    /// A bare table of 256 colours does not say which way round it is, so that is judged from where its padding lies.
    /// Where the origin of a file is known, use [`Palette::decode_as`].
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let start = text(&bytes[..bytes.len().min(Kind::SNIFF_BYTES)]);
        let begins = |mark: &str| start.trim_start().get(..mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark));
        let is_text =
            !start.chars().any(|it| it == char::REPLACEMENT_CHARACTER || it.is_control() && !it.is_whitespace());
        match bytes {
            [b'R', b'I', b'F', b'F', _, _, _, _, b'P', b'A', b'L', b' ', ..] => Some(Self::Riff),
            _ if begins(JASC_MARK) => Some(Self::Jasc),
            _ if begins(GIMP_MARK) => Some(Self::Gimp),
            _ if is_text => None,
            _ if bytes.len() == COUNTED_TABLE_BYTES => Some(Self::Act),
            _ if bytes.len() != TABLE_BYTES => None,
            _ if bytes.iter().all(|&level| level <= VGA_FULL) => Some(Self::Raw),
            _ if ends_with_index_zero(&table(bytes)) => Some(Self::MugenAct),
            _ => Some(Self::Act),
        }
    }

    /// The format to write under a file name's extension.
    pub fn of_extension(extension: &str) -> Option<Self> {
        [Self::Jasc, Self::Gimp, Self::Act]
            .into_iter()
            .find(|format| format.extension().eq_ignore_ascii_case(extension))
    }

    pub const fn extension(self) -> &'static str {
        match self {
            Self::Jasc | Self::Riff | Self::Raw => "pal",
            Self::Gimp => "gpl",
            Self::Act | Self::MugenAct => "act",
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Jasc => "JASC palette",
            Self::Riff => "RIFF palette",
            Self::Raw => "raw palette",
            Self::Gimp => "GIMP palette",
            Self::Act | Self::MugenAct => "ACT palette",
        }
    }
}

/// Whether a bare table is stored in reverse. Unused entries are a run of one colour after the used ones. So it is
/// reversed if that run comes first, or is followed by a single entry: the background, index 0.
fn ends_with_index_zero(colours: &[Rgb]) -> bool {
    const PADDING_RUN: usize = 4;
    let runs: Vec<usize> = colours.chunk_by(PartialEq::eq).map(<[Rgb]>::len).collect();
    match runs[..] {
        [.., padding, 1] if padding >= PADDING_RUN => true,
        [first, .., last] => first >= PADDING_RUN && first > last,
        _ => false,
    }
}

fn table(bytes: &[u8]) -> Vec<Rgb> {
    bytes.as_chunks().0.iter().take(TABLE_ENTRIES).map(|&triple| Rgb::from(triple)).collect()
}

/// Colours in index order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Palette {
    pub colours: Vec<Rgb>,
}

impl Palette {
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let unknown = if bytes.is_empty() { Error::Empty } else { Error::NotAPalette };
        Self::decode_as(bytes, PaletteFormat::of(bytes).ok_or(unknown)?)
    }

    pub fn decode_as(bytes: &[u8], format: PaletteFormat) -> Result<Self, Error> {
        let damaged = |cause: String| Error::damaged(format.name(), cause);
        let whole_table = || bytes.get(..TABLE_BYTES).map(table).ok_or_else(|| Error::cut_short(format.name()));
        let colours = match format {
            PaletteFormat::Jasc => read_jasc(&text(bytes)).map_err(damaged)?,
            PaletteFormat::Gimp => read_gimp(&text(bytes)).map_err(damaged)?,
            PaletteFormat::Riff => read_riff(bytes).ok_or_else(|| Error::cut_short(format.name()))?,
            PaletteFormat::Raw if bytes.iter().all(|&level| level <= VGA_FULL) => {
                let widened = |colour: Rgb| Rgb::from(colour.channels().map(|level| level << 2 | level >> 4));
                whole_table()?.into_iter().map(widened).collect()
            }
            PaletteFormat::Raw => whole_table()?,
            PaletteFormat::MugenAct => whole_table()?.into_iter().rev().collect(),
            PaletteFormat::Act => {
                let count =
                    bytes.get(TABLE_BYTES..).and_then(<[u8]>::first_chunk).map(|&count| u16::from_be_bytes(count));
                whole_table()?
                    .into_iter()
                    .take(count.filter(|&count| count > 0).map_or(TABLE_ENTRIES, usize::from))
                    .collect()
            }
        };
        if colours.is_empty() {
            return Err(damaged("it lists no colours".into()));
        }
        Ok(Self { colours })
    }

    /// The file's bytes. Only GIMP's format keeps `name`. The binary formats hold the first 256 colours.
    pub fn encode(&self, format: PaletteFormat, name: &str) -> Vec<u8> {
        let listed = |mut file: String, end: &str| {
            for Rgb(red, green, blue) in &self.colours {
                let _ = write!(file, "{red} {green} {blue}{end}");
            }
            file.into_bytes()
        };
        let count = self.colours.len().min(TABLE_ENTRIES);
        let mut entries: Vec<[u8; 3]> = self.colours.iter().map(|colour| colour.channels()).collect();
        entries.resize(TABLE_ENTRIES, [0; 3]);
        match format {
            PaletteFormat::Jasc => listed(format!("{JASC_MARK}\r\n0100\r\n{}\r\n", self.colours.len()), "\r\n"),
            PaletteFormat::Gimp => {
                let name = name.replace(char::is_control, " ");
                listed(format!("{GIMP_MARK}\nName: {name}\nColumns: 16\n#\n"), "\n")
            }
            PaletteFormat::Raw => entries.into_flattened(),
            PaletteFormat::MugenAct => entries.into_iter().rev().flatten().collect(),
            PaletteFormat::Act => {
                const NO_CLEAR_INDEX: [u8; 2] = [0xff; 2];
                [entries.as_flattened(), &(count as u16).to_be_bytes(), &NO_CLEAR_INDEX].concat()
            }
            PaletteFormat::Riff => {
                let mut data = [RIFF_VERSION, count as u16].map(u16::to_le_bytes).concat();
                data.extend(entries[..count].iter().flat_map(|&[red, green, blue]| [red, green, blue, 0]));
                let size = |more: usize| ((data.len() + more) as u32).to_le_bytes();
                [b"RIFF", &size(12)[..], b"PAL data", &size(0), &data].concat()
            }
        }
    }
}

/// The trimmed lines with their numbers, without the first line, blank lines, comments and DOS's end-of-file mark.
fn body_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines()).flat_map(|(number, line)| line.split('\r').map(move |line| (number, line)));
    lines
        .map(|(number, line)| (number, line.trim_matches(|it: char| it.is_whitespace() || it == '\x1a')))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .skip(1)
}

/// Reads red, green and blue, and ignores any alpha or name after them.
fn read_colour((number, line): (usize, &str)) -> Result<Rgb, String> {
    let mut levels = line.split_whitespace().map(str::parse);
    match [levels.next(), levels.next(), levels.next()] {
        [Some(Ok(red)), Some(Ok(green)), Some(Ok(blue))] => Ok(Rgb(red, green, blue)),
        _ => Err(format!("line {number} is not three numbers from 0 to 255")),
    }
}

fn read_jasc(text: &str) -> Result<Vec<Rgb>, String> {
    let mut after_version = body_lines(text).skip(1);
    let count = after_version.next().and_then(|(_, line)| line.parse::<usize>().ok());
    let count = count.ok_or("its third line is not the number of colours")?;
    let colours: Vec<Rgb> = after_version.map(read_colour).collect::<Result<_, _>>()?;
    if colours.len() < count {
        return Err(format!("it announces {count} colours and lists {}", colours.len()));
    }
    Ok(colours)
}

fn read_gimp(text: &str) -> Result<Vec<Rgb>, String> {
    let is_setting = |line: &str| line.split_once(':').is_some_and(|(name, _)| name.starts_with(char::is_alphabetic));
    body_lines(text).filter(|(_, line)| !is_setting(line)).map(read_colour).collect()
}

fn read_riff(bytes: &[u8]) -> Option<Vec<Rgb>> {
    let (.., body) = crate::riff::chunks(bytes).find(|(name, ..)| *name == b"data")?;
    let (&[_, _, low, high], entries) = body.split_first_chunk()?;
    let entries = entries.as_chunks().0.get(..u16::from_le_bytes([low, high]).into())?;
    Some(entries.iter().copied().map(Rgb::of).collect())
}
