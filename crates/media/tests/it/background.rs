use vscc_media::{Bitmap, CLEAR, Key, Rgb, guess_keys};

use crate::{BLUE, INK, MAGENTA, RED, drawing};

fn true_colour(bitmap: &Bitmap) -> Bitmap {
    Bitmap::from_rgba(bitmap.width, bitmap.height, bitmap.rgba().into_owned())
}

#[test]
fn a_picture_with_clear_pixels_needs_no_key() {
    let mut pixels = vec![RED.opaque(); 9];
    pixels[4] = CLEAR;
    assert_eq!(Bitmap::from_rgba(3, 3, pixels).guess_key(), Key::None);
}

#[test]
fn the_clear_majority_of_the_border_is_the_key_even_against_index_zero() {
    let pose = drawing(&["01111", "10001", "11011", "11011"], &[RED, MAGENTA]);
    assert_eq!(pose.guess_key(), Key::Colour(MAGENTA));
}

#[test]
fn a_figure_that_shares_the_background_colour_is_keyed_by_index() {
    let palette = [INK, RED, INK];
    let pose = drawing(&["00000", "02120", "00000"], &palette);
    assert_eq!(pose.guess_key(), Key::Index(0));
    assert_eq!(pose.sprite(Key::Index(0)).pixels, [1, 2, 1]);
    assert_eq!(pose.key_at(1, 1), Key::Index(2));
    assert_eq!(drawing(&["000", "010", "000"], &palette).guess_key(), Key::Colour(INK));
}

#[test]
fn a_tightly_cropped_pose_takes_the_key_of_its_batch() {
    let palette = [MAGENTA, RED, BLUE, INK];
    let loose = true_colour(&drawing(&["000", "010", "000"], &palette));
    let tight = true_colour(&drawing(&["0112", "2112", "1133"], &palette));
    let outlined = true_colour(&drawing(&["0333330", "3111113", "3333333"], &palette));
    let unrelated = true_colour(&drawing(&["222", "212", "222"], &palette));
    assert_eq!(tight.guess_key(), Key::None);
    let batch = [&loose, &loose, &loose, &tight, &outlined, &unrelated].map(Bitmap::border);
    let batch = [&batch[..], &batch[..1]].concat();
    assert_eq!(guess_keys(&batch)[3..6], [MAGENTA, MAGENTA, BLUE].map(Key::Colour));
}

#[test]
fn index_zero_breaks_a_tie() {
    let rows = ["0110", "1111", "0101", "0101"];
    assert_eq!(drawing(&rows, &[MAGENTA, RED]).guess_key(), Key::Colour(MAGENTA));
    assert_eq!(drawing(&rows, &[RED, MAGENTA]).guess_key(), Key::Colour(RED));
}

#[test]
fn a_photograph_has_no_background() {
    let mut random = fastrand::Rng::with_seed(1);
    let pixels = (0..900).map(|_| Rgb::hex(random.u32(..)).opaque()).collect();
    assert_eq!(Bitmap::from_rgba(30, 30, pixels).guess_key(), Key::None);
}

#[test]
fn a_flat_picture_is_all_figure_unless_it_is_the_background_of_its_batch() {
    let flat = |colour| drawing(&["000", "000"], &[colour]);
    assert_eq!([flat(RED).guess_key(), true_colour(&flat(RED)).guess_key()], [Key::None; 2]);
    let pose = drawing(&["000", "010", "000"], &[MAGENTA, RED]);
    let batch = [&pose, &flat(MAGENTA), &flat(BLUE), &flat(BLUE)].map(Bitmap::border);
    assert_eq!(guess_keys(&batch), [Key::Colour(MAGENTA), Key::Colour(MAGENTA), Key::None, Key::None]);
}
