//! The characters that neither the compiler's messages nor the runtime's may show as they are.

/// Whether `c` is a control, a line separator, a mark of direction or a space without width.
#[inline]
pub fn needs_escape(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}')
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{2069}')
}
