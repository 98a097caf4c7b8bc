//! Gives the Windows programs their icon, manifest and version.

#[path = "src/icon.rs"]
mod icon;

use std::path::Path;
use std::{env, fs, io};

const MANIFEST: &str = "crates/app/package/vscc.manifest";
const NAME: &str = "VersuS Character Creator";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={MANIFEST}");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let path = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("VSCC.ICO");
    fs::write(&path, ico())?;
    winresource::WindowsResource::new()
        .set_icon(&path.to_string_lossy())
        .set_manifest(&fs::read_to_string(MANIFEST)?)
        .set("ProductName", NAME)
        .set("FileDescription", NAME)
        .compile()
}

/// The icon at every size, in Windows' format.
fn ico() -> Vec<u8> {
    const ENTRY_BYTES: usize = 16;
    const ONE_PLANE_OF_32_BITS: u32 = 1 | 32 << 16;
    let mut file = [0, 1, icon::SIDES.len() as u16].map(u16::to_le_bytes).concat();
    let (images_start, mut images) = (file.len() + icon::SIDES.len() * ENTRY_BYTES, Vec::new());
    for side in icon::SIDES {
        let (start, width) = (images.len(), u32::from(side));
        // The height counts a one-bit mask too, which is left empty because the pixels have alpha.
        images.extend([40, width, 2 * width, ONE_PLANE_OF_32_BITS, 0, 0, 0, 0, 0, 0].map(u32::to_le_bytes).concat());
        let pixels = icon::pixels(side);
        images.extend(pixels.chunks(side.into()).rev().flatten().flat_map(|&[r, g, b, alpha]| [b, g, r, alpha]));
        images.extend(vec![0; (width.div_ceil(32) * 4 * width) as usize]);
        // A side of 256 is written as 0.
        file.extend([side as u8, side as u8, 0, 0]);
        let (length, offset) = ((images.len() - start) as u32, (images_start + start) as u32);
        file.extend([ONE_PLANE_OF_32_BITS, length, offset].map(u32::to_le_bytes).concat());
    }
    [file, images].concat()
}
