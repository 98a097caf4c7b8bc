//! Text files, which do not declare their encoding, and text in Latin letters.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// Enough of a file's accented or Japanese lines to tell its encoding by.
const SAMPLE_LINES: usize = 200;

/// The text of a file that must be Unicode: UTF-8, or what its byte order mark says.
pub fn unicode_text(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.into_owned()
}

/// The text of a user's file, or of its start: Unicode, or else in the legacy encoding that it most looks like.
pub fn text(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Err(error) if error.error_len().is_some() || bytes[..error.valid_up_to()].is_ascii() => {
            legacy_encoding(bytes.split_inclusive(|&byte| byte == b'\n')).decode(bytes).0.into_owned()
        }
        _ => unicode_text(bytes),
    }
}

/// The encoding, other than UTF-8, that some lines most look like.
pub fn legacy_encoding<'a>(lines: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in lines.filter(|line| !line.is_ascii()).take(SAMPLE_LINES) {
        detector.feed(line, false);
    }
    detector.guess(None, Utf8Detection::Deny)
}

/// The character in ASCII. An ideograph has none, as Japanese, Chinese and Korean each read it in their own way.
pub fn latin_spelling(character: char) -> Option<&'static str> {
    match character {
        '\u{2e80}'..='\u{2fdf}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'.. => None,
        _ => deunicode::deunicode_char(character),
    }
}
