//! The encodings, and what they are called.

use alloc::string::String;
use core::fmt::{self, Display, Formatter};
use core::str::FromStr;

use encoding_rs as web;

use super::Encoding;
use super::page::Page::{self, Iso, Web};
use super::scheme::Order::Big;
use super::scheme::Scheme::{self, Utf32};

/// Each with its second name, if it has one.
const ALL: &[(Encoding, &str)] = &[
    (Encoding::UTF_8, ""),
    (Encoding::UTF_16LE, ""),
    (Encoding::UTF_16BE, ""),
    (Encoding::UTF_32LE, ""),
    (Encoding::UTF_32BE, ""),
    (Encoding::UTF_16, ""),
    (Encoding::new("UTF-32", Utf32(Big)).unless_marked(), ""),
    page("US-ASCII", "ascii", Page::Ascii),
    page("ISO-8859-1", "latin1", Iso(&web::WINDOWS_1252_INIT)),
    page("ISO-8859-2", "latin2", Web(&web::ISO_8859_2_INIT)),
    page("ISO-8859-3", "latin3", Web(&web::ISO_8859_3_INIT)),
    page("ISO-8859-4", "latin4", Web(&web::ISO_8859_4_INIT)),
    page("ISO-8859-5", "", Web(&web::ISO_8859_5_INIT)),
    page("ISO-8859-6", "", Web(&web::ISO_8859_6_INIT)),
    page("ISO-8859-7", "", Web(&web::ISO_8859_7_INIT)),
    page("ISO-8859-8", "", Web(&web::ISO_8859_8_INIT)),
    page("ISO-8859-9", "latin5", Iso(&web::WINDOWS_1254_INIT)),
    page("ISO-8859-10", "latin6", Web(&web::ISO_8859_10_INIT)),
    page("ISO-8859-11", "", Iso(&web::WINDOWS_874_INIT)),
    page("ISO-8859-13", "latin7", Web(&web::ISO_8859_13_INIT)),
    page("ISO-8859-14", "latin8", Web(&web::ISO_8859_14_INIT)),
    page("ISO-8859-15", "latin9", Web(&web::ISO_8859_15_INIT)),
    page("ISO-8859-16", "latin10", Web(&web::ISO_8859_16_INIT)),
    page("windows-874", "cp874", Web(&web::WINDOWS_874_INIT)),
    page("windows-1250", "cp1250", Web(&web::WINDOWS_1250_INIT)),
    page("windows-1251", "cp1251", Web(&web::WINDOWS_1251_INIT)),
    page("windows-1252", "cp1252", Web(&web::WINDOWS_1252_INIT)),
    page("windows-1253", "cp1253", Web(&web::WINDOWS_1253_INIT)),
    page("windows-1254", "cp1254", Web(&web::WINDOWS_1254_INIT)),
    page("windows-1255", "cp1255", Web(&web::WINDOWS_1255_INIT)),
    page("windows-1256", "cp1256", Web(&web::WINDOWS_1256_INIT)),
    page("windows-1257", "cp1257", Web(&web::WINDOWS_1257_INIT)),
    page("windows-1258", "cp1258", Web(&web::WINDOWS_1258_INIT)),
    page("KOI8-R", "", Web(&web::KOI8_R_INIT)),
    page("KOI8-U", "", Page::KOI8_U),
    page("macintosh", "macroman", Web(&web::MACINTOSH_INIT)),
    page("IBM437", "cp437", Page::Cp437),
    page("IBM850", "cp850", Page::Cp850),
    page("IBM858", "cp858", Page::CP858),
    page("IBM866", "cp866", Web(&web::IBM866_INIT)),
    page("IBM037", "cp037", Page::Cp037),
    page("IBM500", "cp500", Page::CP500),
    page("IBM1047", "cp1047", Page::CP1047),
    page("IBM1140", "cp1140", Page::CP1140),
    page("IBM1148", "cp1148", Page::CP1148),
];

const fn page(name: &'static str, alias: &'static str, page: Page) -> (Encoding, &'static str) {
    (Encoding::new(name, Scheme::Page(page)), alias)
}

impl Encoding {
    /// Every encoding that has a name.
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().map(|&(encoding, _)| encoding)
    }

    /// The encoding called `name`, such as `utf-16le`, `latin1` or `cp1252`. Case, `-`, `_` and
    /// spaces do not matter.
    pub fn named(name: &str) -> Result<Self, UnknownEncoding> {
        let is_meant = |known: &str| !known.is_empty() && letters(known).eq(letters(name));
        let found = ALL.iter().find(|(encoding, alias)| is_meant(encoding.name) || is_meant(alias));
        found.map(|&(encoding, _)| encoding).ok_or_else(|| UnknownEncoding(name.into()))
    }
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        Self::named(name)
    }
}

/// A name that [`Encoding::named`] does not know. Its message lists those that it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownEncoding(String);

impl Display for UnknownEncoding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "unknown encoding {:?}", self.0)?;
        for (index, encoding) in Encoding::all().enumerate() {
            write!(
                f,
                "{} {}",
                if index == 0 { "; the encodings are" } else { "," },
                encoding.name
            )?;
        }
        Ok(())
    }
}

impl core::error::Error for UnknownEncoding {}
