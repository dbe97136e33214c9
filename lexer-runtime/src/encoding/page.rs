//! Encodings of one byte a character.

use alloc::boxed::Box;

/// The character of each byte, if it has one.
pub(super) type Table = [Option<char>; 256];

#[derive(Clone, Copy)]
pub(super) enum Page {
    Ascii,
    /// As the web's Encoding Standard has it.
    Web(&'static encoding_rs::Encoding),
    /// The part of ISO 8859 that this Windows page extends. The web knows it only as that page,
    /// which has letters where the standard has the controls 0x80 to 0x9F.
    Iso(&'static encoding_rs::Encoding),
    Cp437,
    Cp850,
    Cp037,
    /// Another page, with these bytes changed.
    Changed(&'static Page, &'static [(u8, char)]),
}

impl Page {
    const KOI8_RU: Self = Self::Web(&encoding_rs::KOI8_U_INIT);
    /// The web's KOI8-U is in truth KOI8-RU, with two Belarusian letters.
    pub const KOI8_U: Self = Self::Changed(&Self::KOI8_RU, &[(0xAE, '╝'), (0xBE, '╬')]);
    pub const CP858: Self = Self::Changed(&Self::Cp850, &[(0xD5, '€')]);
    pub const CP500: Self = Self::Changed(
        &Self::Cp037,
        &[
            (0x4A, '['),
            (0x4F, '!'),
            (0x5A, ']'),
            (0x5F, '^'),
            (0xB0, '¢'),
            (0xBA, '¬'),
            (0xBB, '|'),
        ],
    );
    pub const CP1047: Self = Self::Changed(
        &Self::Cp037,
        &[(0x5F, '^'), (0xAD, '['), (0xB0, '¬'), (0xBA, 'Ý'), (0xBB, '¨'), (0xBD, ']')],
    );
    pub const CP1140: Self = Self::Changed(&Self::Cp037, &[(0x9F, '€')]);
    pub const CP1148: Self = Self::Changed(&Self::CP500, &[(0x9F, '€')]);

    pub fn table(self) -> Box<Table> {
        Box::new(core::array::from_fn(|byte| self.character(byte as u8)))
    }

    fn character(self, byte: u8) -> Option<char> {
        match self {
            Self::Ascii => byte.is_ascii().then_some(byte.into()),
            Self::Iso(_) if byte < 0xA0 => Some(byte.into()),
            Self::Web(page) | Self::Iso(page) => {
                let mut unit = [0; 2];
                let (.., written) = page
                    .new_decoder_without_bom_handling()
                    .decode_to_utf16_without_replacement(&[byte], &mut unit, true);
                char::from_u32(unit[0].into()).filter(|_| written == 1)
            }
            Self::Cp437 => Some(yore::code_pages::CP437.decode_byte(byte)),
            Self::Cp850 => Some(yore::code_pages::CP850.decode_byte(byte)),
            Self::Cp037 => Some(CP037[usize::from(byte)].into()),
            Self::Changed(page, changes) => {
                let change = changes.iter().find(|change| change.0 == byte);
                change.map(|change| change.1).or_else(|| page.character(byte))
            }
        }
    }
}

/// EBCDIC page 37 has the characters of ISO 8859-1, in this order.
const CP037: &[u8; 256] = b"\
    \x00\x01\x02\x03\x9C\x09\x86\x7F\x97\x8D\x8E\x0B\x0C\x0D\x0E\x0F\
    \x10\x11\x12\x13\x9D\x85\x08\x87\x18\x19\x92\x8F\x1C\x1D\x1E\x1F\
    \x80\x81\x82\x83\x84\x0A\x17\x1B\x88\x89\x8A\x8B\x8C\x05\x06\x07\
    \x90\x91\x16\x93\x94\x95\x96\x04\x98\x99\x9A\x9B\x14\x15\x9E\x1A\
    \x20\xA0\xE2\xE4\xE0\xE1\xE3\xE5\xE7\xF1\xA2\x2E\x3C\x28\x2B\x7C\
    \x26\xE9\xEA\xEB\xE8\xED\xEE\xEF\xEC\xDF\x21\x24\x2A\x29\x3B\xAC\
    \x2D\x2F\xC2\xC4\xC0\xC1\xC3\xC5\xC7\xD1\xA6\x2C\x25\x5F\x3E\x3F\
    \xF8\xC9\xCA\xCB\xC8\xCD\xCE\xCF\xCC\x60\x3A\x23\x40\x27\x3D\x22\
    \xD8\x61\x62\x63\x64\x65\x66\x67\x68\x69\xAB\xBB\xF0\xFD\xFE\xB1\
    \xB0\x6A\x6B\x6C\x6D\x6E\x6F\x70\x71\x72\xAA\xBA\xE6\xB8\xC6\xA4\
    \xB5\x7E\x73\x74\x75\x76\x77\x78\x79\x7A\xA1\xBF\xD0\xDD\xDE\xAE\
    \x5E\xA3\xA5\xB7\xA9\xA7\xB6\xBC\xBD\xBE\x5B\x5D\xAF\xA8\xB4\xD7\
    \x7B\x41\x42\x43\x44\x45\x46\x47\x48\x49\xAD\xF4\xF6\xF2\xF3\xF5\
    \x7D\x4A\x4B\x4C\x4D\x4E\x4F\x50\x51\x52\xB9\xFB\xFC\xF9\xFA\xFF\
    \x5C\xF7\x53\x54\x55\x56\x57\x58\x59\x5A\xB2\xD4\xD6\xD2\xD3\xD5\
    \x30\x31\x32\x33\x34\x35\x36\x37\x38\x39\xB3\xDB\xDC\xD9\xDA\x9F";
