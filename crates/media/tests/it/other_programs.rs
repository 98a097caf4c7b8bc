//! Other programs can read what the picture editor saves.

use std::io::Write;
use std::process::{Command, Stdio};

use vscc_media::PictureFormat::{Bmp, Gif, Pcx, Png, Tga};
use vscc_media::{Bitmap, CLEAR, Rgba};

use crate::RED;

const TO_RGBA: &str = "import io, sys; from PIL import Image
sys.stdout.buffer.write(Image.open(io.BytesIO(sys.stdin.buffer.read())).convert('RGBA').tobytes())";

#[test]
fn no_packet_of_a_tga_crosses_a_row() {
    const RUN_LENGTH: u8 = 8;
    let file = Bitmap::from_rgba(5, 4, vec![RED.opaque(); 20]).encode(Tga).unwrap();
    let first_packet = if file[2] & RUN_LENGTH == 0 { 1 } else { file[18] % 128 + 1 };
    assert!(first_packet <= 5, "a packet of {first_packet} pixels");
}

/// Indexed and true colour, of odd and even widths, with solid, clear and half-clear pixels in long runs.
fn pictures() -> Vec<Bitmap> {
    let mut pictures = Vec::new();
    for (width, alpha) in [1, 2, 3, 7, 130].into_iter().flat_map(|width| [255, 0, 100].map(|alpha| (width, alpha))) {
        let palette = vec![RED.opaque(), [200, 210, 220, alpha], [1, 2, 3, 255]];
        let indices = (0..width * 6).map(|at| (at / (width + 1) % 3) as u8).collect();
        let indexed = Bitmap::from_indices(width, 6, indices, palette);
        pictures.extend([Bitmap::from_rgba(width, 6, indexed.rgba().into_owned()), indexed]);
    }
    pictures
}

#[test]
#[ignore = "needs Python with Pillow"]
fn pillow_sees_the_same_pixels_in_every_format() {
    let seen = |pixels: &[Rgba]| Vec::from_iter(pixels.iter().map(|&pixel| if pixel[3] == 0 { CLEAR } else { pixel }));
    let mut faults = Vec::new();
    for (picture, format) in pictures().iter().flat_map(|it| [Pcx, Bmp, Png, Gif, Tga].map(|format| (it, format))) {
        let Ok(file) = picture.encode(format) else { continue };
        let mut python = Command::new("python3");
        python.args(["-c", TO_RGBA]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut python = python.spawn().unwrap();
        python.stdin.take().unwrap().write_all(&file).unwrap();
        let output = python.wait_with_output().unwrap();
        if seen(output.stdout.as_chunks().0) != seen(&picture.rgba()) {
            let complaint = String::from_utf8_lossy(&output.stderr).lines().last().map(str::to_owned);
            let (width, is_indexed, alpha) = (picture.width, picture.palette().is_some(), picture.pixel(0, 2)[3]);
            faults.push(format!("{format:?}, {width} wide, indexed {is_indexed}, alpha {alpha}: {complaint:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
