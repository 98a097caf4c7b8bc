use std::time::Duration;

use vscc_media::PictureFormat::{self, Bmp, Gif, Pcx, Png, Tga};
use vscc_media::{
    AnimationFrame, Bitmap, CLEAR, Error, Key, Kind, Nearest, Pixels, Rgb, decode_animation, encode_animation, quantise,
};

use crate::{BLUE, INK, MAGENTA, RED, drawing, mutations};

const WRITABLE: [PictureFormat; 5] = [Pcx, Bmp, Png, Gif, Tga];

fn pose() -> Bitmap {
    drawing(&["00000", "00120", "03100", "00000"], &[MAGENTA, RED, BLUE, INK])
}

fn indices(bitmap: &Bitmap) -> &[u8] {
    let Pixels::Indexed { indices, .. } = &bitmap.pixels else { panic!("not indexed") };
    indices
}

fn png(width: u32, depth: png::BitDepth, rows: &[u8], height: u32, alphas: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette([RED.channels(), BLUE.channels()].concat());
    if !alphas.is_empty() {
        encoder.set_trns(alphas);
    }
    encoder.write_header().unwrap().write_image_data(rows).unwrap();
    file
}

fn gif(width: u16, frames: &[gif::Frame]) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), width, 1, &[RED.channels(), BLUE.channels()].concat()).unwrap();
    frames.iter().for_each(|frame| encoder.write_frame(frame).unwrap());
    encoder.into_inner().unwrap()
}

#[test]
fn a_sprite_is_cropped_and_lists_its_colours_as_they_appear() {
    let sprite = pose().sprite(Key::Colour(MAGENTA));
    assert_eq!([sprite.left, sprite.top, sprite.width, sprite.height], [1, 1, 3, 2]);
    assert_eq!(sprite.pixels, [0, 1, 2, 3, 1, 0]);
    assert_eq!(sprite.colours[1..], [RED, BLUE, INK]);
}

#[test]
fn a_sprite_shows_exactly_the_pixels_that_are_not_background() {
    let mut random = fastrand::Rng::with_seed(7);
    let inks = [MAGENTA.opaque(), [9, 9, 9, 7], RED.opaque(), [1, 2, 3, 8]];
    for _ in 0..500 {
        let (width, height) = (random.u16(1..9), random.u16(1..9));
        let mut pixels = vec![inks[random.usize(..3)]; usize::from(width * height)];
        for _ in 0..random.usize(..6) {
            pixels[random.usize(..usize::from(width * height))] = inks[random.usize(..4)];
        }
        let shown = |pixel: &[u8; 4]| inks[2..].contains(pixel).then_some(*pixel);
        let sprite = Bitmap::from_rgba(width, height, pixels.clone()).sprite(Key::Colour(MAGENTA));
        let again = Bitmap::decode(&sprite.to_png()).unwrap();
        assert!(again.rgba().iter().map(|it| (it[3] > 0).then_some(*it)).eq(pixels.iter().map(shown)));
        assert_eq!(again.sprite(Key::None), sprite);
        let columns =
            || (0..width * height).filter(|&at| shown(&pixels[usize::from(at)]).is_some()).map(|at| at % width);
        assert_eq!(sprite.width, columns().max().map_or(0, |last| last + 1 - columns().min().unwrap()));
    }
}

#[test]
fn dithering_rounds_the_rim_of_a_solid_shape() {
    let rows = [100, 255, 150].into_iter().flat_map(|alpha| [RED.with_alpha(alpha); 8]);
    let dithered = Bitmap::from_rgba(8, 3, rows.collect()).sprite(Key::None).dithered();
    assert_eq!(dithered.pixels, [[0; 8], [1; 8], [1; 8]].concat());
}

#[test]
fn swapped_palette_slots_and_every_format_give_the_same_sprite() {
    let expected = pose().sprite(Key::Colour(MAGENTA));
    let swapped = drawing(&["33333", "33213", "30233", "33333"], &[INK, BLUE, RED, MAGENTA]);
    let true_colour = Bitmap::from_rgba(5, 4, pose().rgba().into_owned());
    for (bitmap, format) in [&swapped, &true_colour].into_iter().flat_map(|it| WRITABLE.map(|format| (it, format))) {
        let file = bitmap.encode(format).unwrap();
        assert_eq!((Kind::of(&file), PictureFormat::rewritable(&file)), (Some(Kind::Picture), Some(format)));
        assert_eq!(Bitmap::decode(&file).unwrap().sprite(Key::Colour(MAGENTA)), expected, "{format:?}");
    }
}

#[test]
fn writing_keeps_indices_and_palette_order() {
    let odd_width = drawing(&["012", "330"], &[MAGENTA, RED, RED, INK]);
    for format in WRITABLE {
        let again = Bitmap::decode(&odd_width.encode(format).unwrap()).unwrap();
        assert_eq!(indices(&again), indices(&odd_width), "{format:?}");
        assert!(again.palette().unwrap().starts_with(odd_width.palette().unwrap()), "{format:?}");
    }
}

#[test]
fn a_format_refuses_what_it_would_lose() {
    let faint = Bitmap::from_rgba(2, 1, vec![[1, 2, 3, 200], CLEAR]);
    for format in [Pcx, Gif, PictureFormat::Jpeg] {
        assert!(matches!(faint.encode(format), Err(Error::CannotHold { .. })));
    }
    for format in [Png, Bmp, Tga] {
        assert_eq!(Bitmap::decode(&faint.encode(format).unwrap()).unwrap(), faint);
    }
}

#[test]
fn the_transparent_index_is_clear_wherever_it_is() {
    let pixel = |clear: u8| gif::Frame::from_indexed_pixels(2, 1, [0, clear], Some(clear));
    let files = [
        png(2, png::BitDepth::Eight, &[0, 1], 1, &[255, 0]),
        png(2, png::BitDepth::Eight, &[0, 2], 1, &[255, 255, 0]),
        gif(2, &[pixel(1)]),
        gif(2, &[pixel(3)]),
    ];
    for file in files {
        let bitmap = Bitmap::decode(&file).unwrap();
        let sprite = bitmap.sprite(bitmap.guess_key());
        assert_eq!((sprite.width, &sprite.colours[1..]), (1, &[RED][..]));
    }
}

#[test]
fn packed_png_rows_do_not_shear() {
    use png::BitDepth::{Four, One, Two};
    let packings = [(One, &[0b1010_0000, 0b0110_0000][..]), (Two, &[0x44, 0x14]), (Four, &[0x10, 0x10, 0x01, 0x10])];
    for (depth, rows) in packings {
        assert_eq!(indices(&Bitmap::decode(&png(3, depth, rows, 2, &[])).unwrap()), [1, 0, 1, 0, 1, 1]);
    }
}

#[test]
fn pcx_rows_do_not_shear_with_or_without_padding() {
    let written = drawing(&["123", "456"], &[INK; 7]).encode(Pcx).unwrap();
    for rows in [&[1, 2, 3, 4, 5, 6][..], &[1, 2, 3, 0, 4, 5, 6, 0]] {
        let mut file = [&written[..128], rows, &written[written.len() - 769..]].concat();
        file[66] = rows.len() as u8 / 2;
        assert_eq!(indices(&Bitmap::decode(&file).unwrap()), [1, 2, 3, 4, 5, 6]);
        let bare = &file[..file.len() - 769];
        assert!(matches!(Bitmap::decode(bare), Err(Error::Damaged { .. })));
    }
}

#[test]
fn a_moving_pixel_leaves_no_trail_and_delays_add_up() {
    let frame = |at: usize| {
        let mut pixels = vec![CLEAR; 3];
        pixels[at] = RED.opaque();
        AnimationFrame { bitmap: Bitmap::from_rgba(3, 1, pixels), delay: Duration::from_secs(2) / 60 }
    };
    let file = encode_animation((0..3).map(frame)).unwrap();
    let frames = decode_animation(&file).unwrap();
    assert!(frames.iter().map(|it| it.bitmap.clone()).eq((0..3).map(|at| frame(at).bitmap)));
    assert_eq!(frames.iter().map(|it| it.delay).sum::<Duration>(), Duration::from_millis(100));
    assert_eq!(PictureFormat::rewritable(&file), None);
}

#[test]
fn colours_are_exact_up_to_255_and_close_beyond() {
    let colour = |n: u16| Rgb((n % 16 * 16) as u8, (n / 16 * 8) as u8, 77);
    let strip = |count: u16| Bitmap::from_rgba(count, 1, (0..count).map(|n| colour(n).opaque()).collect());
    assert!(strip(255).sprite(Key::None).colours[1..].iter().copied().eq((0..255).map(colour)));
    let sprite = strip(500).sprite(Key::None);
    assert!((200..=256).contains(&sprite.colours.len()));
    assert!(
        (0..).zip(&sprite.pixels).all(|(n, &it)| it > 0 && sprite.colours[usize::from(it)].distance(colour(n)) < 400)
    );
    assert_eq!(quantise([(RED, 1), (BLUE, 0), (RED, u64::MAX)], 2), [BLUE, RED]);
}

#[test]
fn nearest_agrees_with_trying_every_entry() {
    let mut random = fastrand::Rng::with_seed(3);
    let palette: Vec<Rgb> = (0..60).map(|_| Rgb::hex(random.u32(..))).collect();
    let nearest = Nearest::new(&palette);
    for colour in (0..2000).map(|_| Rgb::hex(random.u32(..))) {
        assert_eq!(Some(nearest.index_of(colour)), (0..60).min_by_key(|&index| palette[index].distance(colour)));
    }
}

#[test]
fn cropping_and_flipping_keep_indices() {
    assert_eq!(indices(&pose().cropped(1, 1, 3, 2).mirrored()), [2, 1, 0, 0, 1, 3]);
    assert_eq!(indices(&pose().cropped(2, 1, 99, 2).upside_down()), [1, 0, 0, 1, 2, 0]);
    assert_eq!(pose().cropped(9, 9, 1, 1).sprite(Key::None).width, 0);
}

#[test]
fn a_picture_past_the_limits_is_refused_from_its_header() {
    let huge = 20_000u16.to_le_bytes();
    for (format, at) in [(Pcx, 8), (Bmp, 18), (Gif, 6), (Tga, 12)] {
        let mut file = pose().encode(format).unwrap();
        file[at..at + 2].copy_from_slice(&huge);
        if format == Pcx {
            file[66..68].copy_from_slice(&20_002u16.to_le_bytes());
        }
        assert!(matches!(Bitmap::decode(&file), Err(Error::PictureTooLarge { .. })), "{format:?}");
    }
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 16_000, 16_000).write_header());
    assert!(Bitmap::decode(&header).unwrap_err().to_string().contains("128 million"));
    let dot = gif::Frame::from_indexed_pixels(1, 1, [0], None);
    assert_eq!(decode_animation(&gif(16_000, &vec![dot; 9000])), Err(Error::AnimationTooLarge));
}

#[test]
fn foreign_empty_and_cut_files_say_what_is_wrong() {
    assert_eq!(Bitmap::decode(b""), Err(Error::Empty));
    assert_eq!(Bitmap::decode(b"BMX bandit: notes on the moves"), Err(Error::NotAPicture));
    for format in WRITABLE {
        let file = pose().encode(format).unwrap();
        assert!(matches!(Bitmap::decode(&file[..file.len() / 2]), Err(Error::Damaged { .. })), "{format:?}");
    }
}

#[test]
fn a_mutated_picture_is_refused_or_whole() {
    for format in WRITABLE {
        for file in mutations(&pose().encode(format).unwrap(), 400) {
            for frame in decode_animation(&file).unwrap_or_default() {
                let bitmap = frame.bitmap;
                assert_eq!(bitmap.rgba().len(), usize::from(bitmap.width) * usize::from(bitmap.height));
                assert!(bitmap.sprite(bitmap.guess_key()).width <= bitmap.width);
            }
        }
    }
}

#[test]
fn a_gif_needs_no_trailer_and_may_have_stray_zeros_between_blocks() {
    let frames = [0, 1].map(|index| gif::Frame::from_indexed_pixels(1, 1, [index], None));
    let clean = gif(1, &frames);
    let second = clean.windows(2).rposition(|start| start == b"!\xf9").unwrap();
    for file in [&clean[..clean.len() - 1], &[&clean[..second], &[0], &clean[second..]].concat()] {
        let colours = decode_animation(file).unwrap().into_iter().map(|frame| Rgb::of(frame.bitmap.pixel(0, 0)));
        assert!(colours.eq([RED, BLUE]));
    }
}

#[test]
fn a_pcx_may_be_padded_lack_its_palette_mark_or_have_four_planes() {
    let clean = pose().encode(Pcx).unwrap();
    let mark = clean.len() - 769;
    let unmarked = [&clean[..mark], &clean[mark + 1..]].concat();
    for file in [[&clean[..], &[0x1a; 57]].concat(), unmarked] {
        assert_eq!(Bitmap::decode(&file), Bitmap::decode(&clean));
    }
    let mut planes = drawing(&["00"], &[RED]).encode(Pcx).unwrap()[..128].to_vec();
    planes[65] = 4;
    planes.extend([1, 2, 3, 4, 5, 6, 0xc1, 0xff, 0]);
    assert_eq!(*Bitmap::decode(&planes).unwrap().rgba(), [[1, 3, 5, 255], [2, 4, 6, 0]]);
}

#[test]
fn an_animated_png_is_painted_patch_by_patch() {
    let (red, blue, mut file) = (RED.opaque(), BLUE.opaque(), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(3, 0).unwrap();
    encoder.set_frame_delay(1, 4).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data([red, CLEAR].as_flattened()).unwrap();
    writer.set_frame_dimension(1, 1).unwrap();
    writer.set_frame_position(1, 0).unwrap();
    writer.set_dispose_op(png::DisposeOp::Background).unwrap();
    writer.write_image_data(&blue).unwrap();
    writer.set_frame_position(0, 0).unwrap();
    writer.set_blend_op(png::BlendOp::Over).unwrap();
    writer.write_image_data(&CLEAR).unwrap();
    writer.finish().unwrap();
    let frames = decode_animation(&file).unwrap();
    let shown: Vec<_> = frames.iter().map(|frame| frame.bitmap.rgba().into_owned()).collect();
    assert_eq!(shown, [[red, CLEAR], [red, blue], [red, CLEAR]]);
    assert_eq!(frames[1].delay, Duration::from_millis(250));
    mutations(&file, 200).for_each(|copy| _ = decode_animation(&copy));
}

#[test]
fn webp_is_read_still_and_animated() {
    let still = |colour: Rgb| {
        let mut file = Vec::new();
        let encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut file);
        encoder.encode([colour.opaque(), CLEAR].as_flattened(), 2, 1, image::ExtendedColorType::Rgba8).unwrap();
        file
    };
    assert_eq!(*Bitmap::decode(&still(RED)).unwrap().rgba(), [RED.opaque(), CLEAR]);
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let place_and_time = [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 50, 0, 0, 2];
    let frames = [RED, BLUE].map(|colour| chunk(b"ANMF", &[&place_and_time, &still(colour)[12..]].concat()));
    let head = [b"WEBP".to_vec(), chunk(b"VP8X", &[0x12, 0, 0, 0, 1, 0, 0, 0, 0, 0]), chunk(b"ANIM", &[0; 6])];
    let frames = decode_animation(&chunk(b"RIFF", &[head.concat(), frames.concat()].concat())).unwrap();
    let shown: Vec<_> = frames.iter().map(|frame| (frame.bitmap.pixel(0, 0), frame.delay.as_millis())).collect();
    assert_eq!(shown, [(RED.opaque(), 50), (BLUE.opaque(), 50)]);
}
