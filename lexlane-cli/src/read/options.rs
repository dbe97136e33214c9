//! The words of an `%option` line.

use lexer_compiler::text::unknown;

use super::Result;
use super::input::{Input, is_blank};
use crate::syntax::Options;

/// The options that `no` switches off. Most are about the C code that flex writes.
const SWITCHES: &str = "7bit 8bit align always-interactive array backup batch bison-bridge \
    bison-locations c++ case-insensitive case-sensitive caseful caseless debug default ecs fast \
    full input interactive lex-compat line main meta-ecs never-interactive perf-report pointer \
    posix-compat read reentrant reject stack stdinit stdout tables-verify unistd unput verbose warn \
    yy_pop_state yy_push_state yy_scan_buffer yy_scan_bytes yy_scan_string yy_top_state yyalloc \
    yyfree yyget_debug yyget_extra yyget_in yyget_leng yyget_lineno yyget_lloc yyget_lval yyget_out \
    yyget_text yylineno yymore yyrealloc yyset_debug yyset_extra yyset_in yyset_lineno yyset_lloc \
    yyset_lval yyset_out yywrap";
/// The options that take a string.
const SETTINGS: &str = "extra-type header header-file outfile prefix tables-file yyclass";

/// Reads the rest of the line.
pub fn read(input: &mut Input, options: &mut Options) -> Result<()> {
    loop {
        input.take_while(is_blank);
        if input.eat("\n") {
            return Ok(());
        }
        let word = input.take_while(|byte| byte.is_ascii_alphanumeric() || b"-+_".contains(&byte));
        let word = String::from_utf8_lossy(word).to_lowercase();
        let name = word.trim_start_matches("no");
        let is_on = ((word.len() - name.len()) / 2).is_multiple_of(2);
        match name {
            "" => return Err(input.expected("an option")),
            "caseless" | "case-insensitive" => options.ignore_case = is_on,
            "caseful" | "case-sensitive" => options.ignore_case = !is_on,
            "default" => options.has_no_default = !is_on,
            "7bit" => options.is_seven_bit = is_on,
            "8bit" => options.is_seven_bit = !is_on,
            "lex-compat" => options.is_lex_compatible = is_on,
            "posix-compat" => options.is_posix_compatible = is_on,
            _ if SWITCHES.split(' ').any(|known| known == name) => {}
            _ if SETTINGS.split(' ').any(|known| known == name) => skip_value(input, name)?,
            _ => {
                let known = SWITCHES.split(' ').chain(SETTINGS.split(' '));
                return Err(input.error(unknown("option", name, known, "remove it")));
            }
        }
    }
}

fn skip_value(input: &mut Input, name: &str) -> Result<()> {
    let mut eat = |text| {
        input.take_while(is_blank);
        input.eat(text)
    };
    if eat("=") && eat("\"") {
        input.take_while(|byte| !matches!(byte, b'"' | b'\n'));
        if input.eat("\"") {
            return Ok(());
        }
    }
    Err(input.error(format!("this option takes a string, as in `{name}=\"..\"`")))
}
