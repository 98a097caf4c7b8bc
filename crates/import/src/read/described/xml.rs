//! Starling or Sparrow atlases, TexturePacker's own XML, and the property lists of cocos.

use plist::{Dictionary, Value};
use roxmltree::{Document, Node, ParsingOptions};

use super::{Description, Parsed, Piece, numbers, pixels};
use crate::Area;

/// Flash adds a frame number of this many digits straight after a name, even one that ends in a digit.
const FLASH_DIGITS: usize = 4;
const DEEPEST: i32 = 64;

/// The parsers use the stack for each level.
fn check_depth(text: &[u8]) -> Parsed<()> {
    let mut depths = text.windows(2).scan(0, |depth, pair| {
        *depth += match pair {
            b"</" | b"/>" => -1,
            [b'<', b'!' | b'?'] => 0,
            _ => i32::from(pair[0] == b'<'),
        };
        *depth = (*depth).max(0);
        Some(*depth)
    });
    if depths.any(|depth| depth > DEEPEST) { Err("it is nested too deeply".to_owned()) } else { Ok(()) }
}

pub fn sparrow(text: &str) -> Parsed {
    check_depth(text.as_bytes())?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(|cause| cause.to_string())?;
    let frames = document.descendants().filter(|node| matches!(node.tag_name().name(), "SubTexture" | "sprite"));
    frames.map(sub_texture).collect::<Parsed<_>>().map(Description::of)
}

fn sub_texture(node: Node<'_, '_>) -> Parsed<Piece> {
    let mut name = node.attribute("name").or(node.attribute("n")).unwrap_or_default().to_owned();
    let decimal = |key: &str| node.attribute(key)?.trim().parse::<f64>().ok();
    let number = |key, short| decimal(key).or_else(|| decimal(short)).map(pixels);
    let (Some(x), Some(y), Some(width), Some(height)) =
        (number("x", "x"), number("y", "y"), number("width", "w"), number("height", "h"))
    else {
        return Err(format!("frame \"{name}\" lacks a position or a size"));
    };
    let offset = |key, short| decimal(key).map(|it| -it).or_else(|| decimal(short)).map_or(0, pixels);
    let canvas = number("frameWidth", "oW").zip(number("frameHeight", "oH"));
    let (across, down) = canvas.unwrap_or((width, height));
    let fraction = |key, short, side: i32| Some(decimal(key).map(|it| it / f64::from(side)).or(decimal(short))? as f32);
    if name.bytes().rev().take_while(u8::is_ascii_digit).count() > FLASH_DIGITS {
        name.insert(name.len() - FLASH_DIGITS, ' ');
    }
    Ok(Piece {
        name,
        picture: node.ancestors().find_map(|above| above.attribute("imagePath")).unwrap_or_default().to_owned(),
        region: Some(Area::sized(x, y, width, height)),
        turns: (node.attribute("rotated") == Some("true") || node.attribute("r") == Some("y")).into(),
        trimmed: canvas.map(|canvas| ((offset("frameX", "oX"), offset("frameY", "oY")), canvas)),
        pivot: fraction("pivotX", "pX", across).zip(fraction("pivotY", "pY", down)),
        ..Piece::default()
    })
}

pub fn plist(bytes: &[u8]) -> Parsed {
    let list = if bytes.starts_with(b"bplist") {
        Value::from_reader(std::io::Cursor::new(bytes))
    } else {
        let text = vscc_media::text(bytes);
        check_depth(text.as_bytes())?;
        Value::from_reader_xml(text.trim_start().as_bytes())
    };
    let list = list.map_err(|cause| cause.to_string())?;
    let part = |key| list.as_dictionary()?.get(key)?.as_dictionary();
    let named = |key| part("metadata")?.get(key)?.as_string();
    let picture = named("realTextureFileName").or_else(|| named("textureFileName")).unwrap_or_default();
    let frames = part("frames").into_iter().flatten().filter_map(|(name, frame)| Some((name, frame.as_dictionary()?)));
    let pieces = frames.map(|(name, frame)| Ok(Piece { name: name.clone(), picture: picture.into(), ..cocos(frame)? }));
    pieces.collect::<Parsed<_>>().map(Description::of)
}

/// A frame in any of the four versions. Its offset is from the middle of the canvas, upward.
fn cocos(frame: &Dictionary) -> Parsed<Piece> {
    let first = |keys: &[&str]| keys.iter().find_map(|key| frame.get(key));
    let text = |keys: &[&str]| first(keys).and_then(Value::as_string);
    let number = |key| first(&[key]).and_then(|it| it.as_real().or(it.as_signed_integer().map(|it| it as f64)));
    let pair = |keys: &[&str], old: [&'static str; 2]| -> Option<[f64; 2]> {
        let Some(text) = text(keys) else { return Some([number(old[0])?, number(old[1])?]) };
        let (x, y) = text.trim_matches(['{', '}', ' ']).split_once(',')?;
        Some([x.trim().parse().ok()?, y.trim().parse().ok()?])
    };
    let [x, y, width, height] = match (text(&["textureRect", "frame"]), ["x", "y", "width", "height"].map(number)) {
        (Some(text), _) => numbers(text)?,
        (None, [Some(x), Some(y), Some(width), Some(height)]) => [x, y, width, height].map(pixels),
        _ => return Err("a frame lacks a position or a size".to_owned()),
    };
    let is_turned = first(&["textureRotated", "rotated"]).and_then(Value::as_boolean) == Some(true);
    let [right, up] = pair(&["spriteOffset", "offset"], ["offsetX", "offsetY"]).unwrap_or_default();
    let canvas = pair(&["spriteSourceSize", "sourceSize"], ["originalWidth", "originalHeight"]);
    let place = |side: f64, length: i32, shift: f64| pixels((side - f64::from(length)) / 2.0 + shift);
    Ok(Piece {
        region: Some(if is_turned { Area::sized(x, y, height, width) } else { Area::sized(x, y, width, height) }),
        turns: is_turned.into(),
        trimmed: canvas.map(|[across, down]| {
            ((place(across, width, right), place(down, height, -up)), (pixels(across), pixels(down)))
        }),
        pivot: pair(&["anchor"], ["anchorX", "anchorY"]).map(|[x, y]| (x as f32, 1.0 - y as f32)),
        ..Piece::default()
    })
}
