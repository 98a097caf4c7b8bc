//! Changing some sprites and palettes of the author's SFF, in its own version. The others keep their bytes.

use std::collections::BTreeMap;

use vscc_core::Point;
use vscc_media::{Rgb, Rgba};

use crate::export::sff::Packed;
use crate::read::sff::{COLOURS, Sff};
use crate::read::{Bytes, Number};

const HEADER: usize = 512;
const PCX_PALETTE: usize = 3 * COLOURS;

pub enum Image {
    /// Its size, its indices, and its place among the file's palettes.
    Indexed((u16, u16), Vec<u8>, usize),
    /// Only version 2 has true colour.
    Png((u16, u16), Vec<u8>),
}

pub struct Sprite {
    pub number: Number,
    pub axis: Point,
    /// With none, only the axis changes.
    pub image: Option<Image>,
}

#[derive(Default)]
pub struct Changes {
    /// By their places in the file. Those past the last are new.
    pub sprites: BTreeMap<usize, Sprite>,
    /// The same. A new one has its number if it is one of the player's choices.
    pub palettes: BTreeMap<usize, (Option<u16>, Vec<Rgba>)>,
}

fn put(record: &mut [u8], at: usize, halves: &[u16]) {
    record.iter_mut().skip(at).zip(halves.iter().flat_map(|half| half.to_le_bytes())).for_each(|(old, new)| *old = new);
}

fn put_sizes(record: &mut [u8], at: usize, sizes: &[usize]) -> Option<()> {
    for (at, &size) in (at..).step_by(4).zip(sizes) {
        record.get_mut(at..at + 4)?.copy_from_slice(&u32::try_from(size).ok()?.to_le_bytes());
    }
    Some(())
}

/// None if the file is too damaged, or would be too large.
pub fn changed(bytes: &[u8], sff: &Sff<'_>, changes: &Changes) -> Option<Vec<u8>> {
    if sff.choices.is_some() { version_2(Bytes(bytes), sff, changes) } else { version_1(Bytes(bytes), sff, changes) }
}

/// New data goes after the literal data, and the old is left where it is.
fn version_2(file: Bytes<'_>, sff: &Sff<'_>, changes: &Changes) -> Option<Vec<u8>> {
    const RLE8: [u8; 2] = [2, 8];
    const PNG32: [u8; 2] = [12, 32];
    let table = |at, size: usize, count: usize| {
        Some(Vec::from_iter(file.part(file.size(at)?, size * count).chunks_exact(size).map(<[u8]>::to_vec)))
    };
    let (mut sprites, mut palettes) = (table(36, 28, sff.sprites.len())?, table(44, 16, sff.palettes.len())?);
    // The engines do not mind if the header understates a block's length.
    let block = |at: usize, flag: u16| {
        let own =
            sprites.iter().filter(|it| Bytes(it).u16(26).is_some_and(|flags| flags & 1 == flag)).map(|it| (it, 16));
        let entries = own.chain(palettes.iter().filter(|_| flag == 0).map(|it| (it, 8)));
        let ends = entries.filter_map(|(it, at)| Bytes(it).size(at)?.checked_add(Bytes(it).size(at + 4)?));
        Some(file.part(file.size(at)?, ends.chain(file.size(at + 4)).max()?))
    };
    let (mut literal, translated) = (block(52, 0)?.to_vec(), block(60, 1)?);
    let mut store = |entry: &mut [u8], at: usize, data: &[u8]| {
        literal.extend(data);
        put_sizes(entry, at, &[literal.len() - data.len(), data.len()])
    };
    // What is linked to a sprite that changes takes its old data.
    for index in 0..sprites.len() {
        let link = usize::from(Bytes(&sprites[index]).u16(12)?);
        if Bytes(&sprites[index]).size(20)? == 0
            && link < index
            && changes.sprites.keys().any(|&it| it == link || is_linked(&sprites, link, it))
        {
            let (old, entry) = (sprites[link].clone(), &mut sprites[index]);
            [4..8, 12..24, 26..28].into_iter().for_each(|part| entry[part.clone()].copy_from_slice(&old[part]));
        }
    }
    let free_group = (2..u16::MAX).find(|&group| palettes.iter().all(|entry| Bytes(entry).u16(0) != Some(group)))?;
    for (&index, (choice, colours)) in &changes.palettes {
        if index >= palettes.len() {
            palettes.push(vec![0; 16]);
            put(
                palettes.last_mut()?,
                0,
                &choice.map_or([free_group, u16::try_from(index).ok()?], |number| [1, number]),
            );
        }
        put(palettes.get_mut(index)?, 4, &[COLOURS as u16, 0]);
        store(&mut palettes[index], 8, colours.as_flattened())?;
    }
    for (&index, Sprite { number, axis, image }) in &changes.sprites {
        sprites.resize(sprites.len().max(index + 1), vec![0; 28]);
        let entry = &mut sprites[index];
        put(entry, 0, &[number.0 as u16, number.1 as u16]);
        put(entry, 8, &[axis.x as u16, axis.y as u16]);
        let ((width, height), format, data, palette) = match image {
            Some(Image::Indexed(size, indices, palette)) => {
                (*size, RLE8, Packed::new(size.0, size.1, indices).into_data(), *palette)
            }
            Some(Image::Png(size, png)) => {
                (*size, PNG32, [&(4 * u32::from(size.0) * u32::from(size.1)).to_le_bytes()[..], png].concat(), 0)
            }
            None => continue,
        };
        put(entry, 4, &[width, height]);
        put(entry, 12, &[0, u16::from_le_bytes(format)]);
        put(entry, 24, &[u16::try_from(palette).ok()?, 0]);
        store(entry, 16, &data)?;
    }
    let mut header = file.part(0, file.size(36)?.min(file.size(44)?).min(HEADER)).to_vec();
    header.resize(HEADER, 0);
    let sprites_at = HEADER + 16 * palettes.len();
    let literal_at = sprites_at + 28 * sprites.len();
    let places = [
        sprites_at,
        sprites.len(),
        HEADER,
        palettes.len(),
        literal_at,
        literal.len(),
        literal_at + literal.len(),
        translated.len(),
    ];
    put_sizes(&mut header, 36, &places)?;
    Some([&header, &palettes.concat(), &sprites.concat(), &literal, translated].concat())
}

fn is_linked(sprites: &[Vec<u8>], from: usize, to: usize) -> bool {
    let link = |&index: &usize| {
        let entry = Bytes(&sprites[index]);
        entry.u16(12).map(usize::from).filter(|&link| link < index && entry.size(20) == Some(0))
    };
    std::iter::successors(Some(from), link).any(|index| index == to)
}

/// A record of version 1.
#[derive(Clone)]
struct Record {
    header: Vec<u8>,
    /// A whole PCX. It is empty in a link.
    pcx: Vec<u8>,
    palette: usize,
    /// Its place in the author's file, and that of the record with pixels that it is linked to.
    was: Option<usize>,
    link: Option<usize>,
}

/// A sprite has either a palette of its own or that of the record before it, and only the latter kind follows the
/// player's choice. So a sprite that gains pixels is put beside one that has its palette.
fn version_1(file: Bytes<'_>, sff: &Sff<'_>, changes: &Changes) -> Option<Vec<u8>> {
    const RECORD: usize = 32;
    let (mut records, mut at) = (Vec::<Record>::new(), file.size(24)?);
    for (index, sprite) in sff.sprites.iter().enumerate() {
        let (header, start) = (file.part(at, RECORD).to_vec(), at + RECORD);
        let (next, length) = (Bytes(&header).size(0)?, Bytes(&header).size(4)?);
        let link =
            records.get(usize::from(Bytes(&header).u16(16)?)).filter(|_| length == 0).and_then(|it| it.link.or(it.was));
        let pcx = file.part(start, if length > 0 && next > start { next - start } else { length }).to_vec();
        records.push(Record { header, pcx, palette: sprite.palette, was: Some(index), link });
        at = next;
    }
    let colours =
        |palette: usize| changes.palettes.get(&palette).map(|(_, colours)| colours).or(sff.palettes.get(palette));
    let mut moved = Vec::new();
    for (&index, Sprite { number, axis, image }) in &changes.sprites {
        let new = Record { header: vec![0; RECORD], pcx: Vec::new(), palette: 0, was: None, link: None };
        let place = records.iter().position(|record| record.was == Some(index));
        let mut record = place.map_or(new, |place| records[place].clone());
        put(&mut record.header, 8, &[axis.x as u16, axis.y as u16, number.0 as u16, number.1 as u16]);
        let Some(Image::Indexed(size, indices, palette)) = image else {
            records[place?] = record;
            continue;
        };
        let is_kept_as_it_is = |it: &Record| {
            it.link == Some(index)
                && it.was.and_then(|was| changes.sprites.get(&was)).is_none_or(|it| it.image.is_none())
        };
        // The first of the links to it takes over its old pixels.
        if let Some(heir) = records.iter().position(is_kept_as_it_is) {
            let mut heir = Record { pcx: record.pcx.clone(), link: None, ..records.remove(heir) };
            heir.header[18] = 1;
            records.iter_mut().filter(|it| it.link == Some(index)).for_each(|it| it.link = heir.was);
            records.insert(place? + 1, heir);
        }
        let had_pixels = !record.pcx.is_empty();
        (record.pcx, record.palette, record.link) = (pcx(*size, indices, colours(*palette)?), *palette, None);
        match place {
            Some(place) if had_pixels => records[place] = record,
            _ => {
                place.into_iter().for_each(|place| _ = records.remove(place));
                record.header[18] = 1;
                moved.push(record);
            }
        }
    }
    for record in moved {
        let beside = records.iter().rposition(|it| it.palette == record.palette && !it.pcx.is_empty());
        records.insert(beside.map_or(records.len(), |place| place + 1), record);
    }

    let mut bytes = file.part(0, HEADER.min(file.size(24)?)).to_vec();
    bytes.resize(HEADER, 0);
    let groups: std::collections::BTreeSet<_> = records.iter().map(|record| Bytes(&record.header).u16(12)).collect();
    put_sizes(&mut bytes, 16, &[groups.len(), records.len(), HEADER])?;
    let places: BTreeMap<usize, usize> =
        (0..).zip(&records).filter_map(|(place, record)| Some((record.was?, place))).collect();
    let mut previous = None;
    for Record { mut header, mut pcx, palette, link, .. } in records {
        if !pcx.is_empty() && previous.replace(palette) != Some(palette) {
            let had_its_own = std::mem::take(&mut header[18]) == 0;
            let triples = colours(palette)?.iter().flat_map(|&colour| Rgb::of(colour).channels());
            match pcx
                .len()
                .checked_sub(PCX_PALETTE)
                .filter(|&at| had_its_own || pcx.get(at.wrapping_sub(1)) == Some(&12))
            {
                Some(at) => _ = pcx.splice(at.., triples),
                None => pcx.extend([12].into_iter().chain(triples)),
            }
        }
        if let Some(link) = link {
            put(&mut header, 16, &[u16::try_from(*places.get(&link)?).ok()?]);
        }
        put_sizes(&mut header, 0, &[bytes.len() + RECORD + pcx.len(), pcx.len()])?;
        bytes.extend(header.into_iter().chain(pcx));
    }
    Some(bytes)
}

fn pcx((width, height): (u16, u16), indices: &[u8], colours: &[Rgba]) -> Vec<u8> {
    const RUN: u8 = 0xc0;
    let mut file = vec![0; 128];
    file[..4].copy_from_slice(&[10, 5, 1, 8]);
    put(&mut file, 8, &[width.saturating_sub(1), height.saturating_sub(1), 72, 72]);
    file[65] = 1;
    put(&mut file, 66, &[width + width % 2, 1]);
    for row in indices.chunks(width.max(1).into()) {
        for run in row.chunk_by(PartialEq::eq).flat_map(|run| run.chunks((!RUN).into())) {
            file.extend((run.len() > 1 || run[0] >= RUN).then_some(RUN | run.len() as u8));
            file.push(run[0]);
        }
        file.extend((width % 2 == 1).then_some(0));
    }
    file.extend([12].into_iter().chain(colours.iter().flat_map(|&colour| Rgb::of(colour).channels())));
    file
}
