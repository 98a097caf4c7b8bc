//! Files from other projects' test suites, against what other decoders make of them.

use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use vscc_media::{Audio, Bitmap, CLEAR, Key, Kind, Palette, PictureFormat, Rgb, decode_animation};

fn formats() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/formats")
}

fn read(name: &str) -> Vec<u8> {
    std::fs::read(formats().join(name)).unwrap()
}

struct Row(Vec<String>);

impl Row {
    fn all(kind: Kind) -> Vec<Self> {
        let table = String::from_utf8(read("expected.tsv")).unwrap();
        let rows = table.lines().skip(1).map(|line| Self(line.split('\t').map(str::to_owned).collect()));
        let rows: Vec<Self> =
            rows.filter(|row| Kind::of_extension(row.name().rsplit('.').next().unwrap()) == Some(kind)).collect();
        assert!(rows.len() > 10);
        for row in &rows {
            let file = read(row.name());
            assert_eq!(Kind::of(&file[..file.len().min(Kind::SNIFF_BYTES)]), Some(kind), "{}", row.name());
        }
        rows
    }

    fn name(&self) -> &str {
        &self.0[0]
    }

    fn numbers(&self, first_column: usize) -> [usize; 3] {
        std::array::from_fn(|column| self.0[first_column + column].parse().unwrap())
    }

    fn notes(&self) -> &str {
        &self.0[12]
    }
}

fn digest<'a>(frames: impl IntoIterator<Item = &'a Bitmap>) -> String {
    let mut hasher = Sha256::new();
    for frame in frames {
        let pixels: Vec<_> = frame.rgba().iter().map(|&pixel| if pixel[3] == 0 { CLEAR } else { pixel }).collect();
        hasher.update(pixels.as_flattened());
    }
    format!("{:x}", hasher.finalize())
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_picture_agrees_with_other_decoders() {
    let mut wrong = Vec::new();
    for row in Row::all(Kind::Picture) {
        let file = read(row.name());
        let frames = decode_animation(&file).unwrap_or_else(|error| panic!("{}: {error}", row.name()));
        let first = Bitmap::decode(&file).unwrap();
        assert_eq!(digest([&first]), digest([&frames[0].bitmap]), "{}", row.name());
        assert_eq!([first.width.into(), first.height.into(), frames.len()], row.numbers(2), "{}", row.name());
        let is_firm = !row.notes().contains("tolerance") && !row.notes().contains("disagree");
        if is_firm && digest(frames.iter().map(|frame| &frame.bitmap)) != row.0[5] {
            wrong.push(row.name().to_owned());
        }
    }
    // The table has this one opaque, but the file marks a grey as clear, and ImageMagick reads it as we do.
    assert_eq!(wrong, ["png/pngsuite/tbbn0g04.png"]);
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_photograph_is_turned_as_a_viewer_shows_it() {
    let [upright, turned] = ["hopper", "hopper_orientation_6"]
        .map(|name| Bitmap::decode(&read(&format!("jpeg/pillow/{name}.jpg"))).unwrap().rgba().into_owned());
    let error: u32 = upright.iter().zip(&turned).map(|(&a, &b)| Rgb::of(a).distance(Rgb::of(b))).sum();
    assert!(error / (upright.len() as u32) < 300, "{error}");
}

#[test]
#[ignore = "needs ../shared/data"]
fn saving_a_picture_unchanged_keeps_its_pixels_and_palette_order() {
    for row in Row::all(Kind::Picture) {
        let file = read(row.name());
        let bitmap = Bitmap::decode(&file).unwrap();
        let sprite = bitmap.sprite(Key::None);
        assert_eq!(Bitmap::decode(&sprite.to_png()).unwrap().sprite(Key::None), sprite, "{}", row.name());
        let Some(format) = PictureFormat::rewritable(&file) else { continue };
        let again = Bitmap::decode(&bitmap.encode(format).unwrap()).unwrap();
        assert_eq!(digest([&again]), digest([&bitmap]), "{}", row.name());
        if let Some(palette) = bitmap.palette() {
            assert!(again.palette().unwrap().starts_with(palette), "{}", row.name());
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_sound_agrees_with_other_decoders() {
    let mut wrong = Vec::new();
    for row in Row::all(Kind::Sound) {
        let found = Audio::decode(&read(row.name()))
            .map(|audio| [audio.rate as usize, audio.channels.into(), audio.samples_per_channel()]);
        if found != Ok(row.numbers(6)) {
            wrong.push(format!("{}: {found:?}", row.name()));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
#[ignore = "needs ../shared/data"]
fn creative_adpcm_matches_the_reference_decodings() {
    let levels = |file: &[u8]| -> Vec<u8> {
        Audio::decode(file).unwrap().samples.iter().map(|sample| ((sample >> 8) + 128) as u8).collect()
    };
    assert!(levels(&read("voc/voctool/jetpack.voc")) == read("voc/voctool/jetpack_decoded.raw"));
    // The 4-bit reference takes the sign bit the other way from SoX and us, so start from the opposite level.
    let mut file = read("voc/voctool/jetpack_adpcm4.voc");
    file[32] = !file[32];
    assert!(levels(&file).iter().map(|level| !level).eq(read("voc/voctool/jetpack_adpcm4_decoded.raw")));
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_palette_loads() {
    for row in Row::all(Kind::Palette) {
        let palette = Palette::decode(&read(row.name())).unwrap_or_else(|error| panic!("{}: {error}", row.name()));
        let numbers = row.notes().split([' ', ',']).filter_map(|word| word.parse::<usize>().ok());
        assert_eq!(palette.colours.len(), numbers.into_iter().find(|&n| n <= 256).unwrap_or(256), "{}", row.name());
    }
    let colours = |name: &str| Palette::decode(&read(&format!("palettes/{name}"))).unwrap().colours;
    assert_eq!(colours("cyotek/db32.act"), colours("cyotek/db32.gpl"));
    assert_eq!(colours("elecbyte/kfm.act")[255], Rgb::hex(0x313131));
}
