//! Kinds of fault that users of other lexer generators have reported.

tokens! {
    spans;

    // When the longest of three nested literals broke off halfway, the lexer fell back to the
    // shortest one and not the middle one.
    literal_chain_falls_back_too_far: "#[t #[tes #[test] #[! #x #[test"
        => "Attr 0..2, Word 2..3, Attr 4..6, Word 6..9, AttrTest 10..17, AttrBang 18..21, \
            Hash 22..23, Word 23..24, Attr 25..27, Word 27..31" {
        "#" => "Hash",
        "#[" => "Attr",
        "#[test]" => "AttrTest",
        "#[!" => "AttrBang",
        r"[a-z]+" => "Word",
        r" +" => (),
    }

    // A longer numeric rule that lacked its required last letter gave an error where the plain
    // integer should have been returned.
    integer_lost_when_suffix_missing: "10:20:30 7:45pm 8:15a 6:"
        => "Int 0..2, Colon 2..3, Int 3..5, Colon 5..6, Int 6..8, Clock 9..15, Int 16..17, \
            Colon 17..18, Int 18..20, error 20..21, Int 22..23, Colon 23..24" {
        r"[0-9]+" => "Int",
        r"[0-9]+:[0-9]*[ap]m" => "Clock",
        ":" => "Colon",
        r" +" => (),
    }

    // A repeated group followed by a tail that starts like the group never matched, because the
    // loop kept the tail.
    repeated_group_then_same_class: "AB::CD E::F::GH IJ:: K::L::"
        => "Path 0..6, Path 7..15, Seg 16..18, Colon 18..19, Colon 19..20, Path 21..25, \
            Colon 25..26, Colon 26..27" {
        r"[A-Z]+" => "Seg",
        r"(?:[A-Z]+::)+[A-Z]+" => "Path",
        ":" => "Colon",
        r" +" => (),
    }

    // After a shared opener, taking one rule's letter range dropped the other rule's any-character
    // branch.
    wildcard_and_range_after_same_prefix: "%Q% %QR %7% %QR% %%%"
        => "Key 0..3, Var 4..7, Key 8..11, Var 12..15, Key 15..18, error 18..19, error 19..20" {
        r"%.%" => "Key",
        r"%[A-Z]+" => "Var",
        r" +" => (),
    }

    // Adding a second rule that reused a sub-pattern made the first rule stop early on input the
    // second could not even start on.
    unrelated_rule_changes_match: "kk~nkk {m~no} ~n~nk k~k {~nk}"
        => "Bare 0..6, Braced 7..13, Bare 14..19, Bare 20..21, error 21..22, Bare 22..23, \
            error 24..25, Bare 25..28, error 28..29" {
        r"\{(?:m|~n|o)*\}" => "Braced",
        r"(?:k|~n)+" => "Bare",
        r" +" => (),
    }

    // A short literal in an earlier rule split a longer literal in a later rule, and no ordering
    // of the rules fixed both directions.
    literals_prefix_each_other_across_rules: "ld_b stor_w ld stor ld_ storld"
        => "Store 0..4, Load 5..11, Load 12..14, Store 15..19, Load 20..22, error 22..23, \
            Store 24..28, Load 28..30" {
        r"ld|stor_w" => "Load",
        r"ld_b|stor" => "Store",
        r" +" => (),
    }

    // The only one-letter choice in a list of keywords was returned as the general identifier,
    // while the longer choices worked.
    one_letter_alternative_loses_tie: "8B 2KiB Bx 3Ki B"
        => "Num 0..1, Size 1..2, Num 3..4, Size 4..7, Ident 8..10, Num 11..12, Ident 12..14, \
            Size 15..16" {
        r"KiB|MiB|B|GiB" => "Size",
        r"[A-Za-z][A-Za-z0-9]*" => "Ident",
        r"[0-9]+" => "Num",
        r" +" => (),
    }

    // Case-insensitive matching folded only ASCII and missed the other case of multi-byte letters.
    nocase_non_ascii_letters: "ДА дА ΟΔΟΣ οδοσ Aſ\u{212A} дам"
        => "Yes 0..4, Yes 5..9, Road 10..18, Road 19..27, Ask 28..34, Word 35..41" {
        r"(?i)да" => "Yes",
        r"(?i)οδος" => "Road",
        r"(?i)ask" => "Ask",
        r"\p{L}+" => "Word",
        r" +" => (),
    }

    // Turning on case-insensitivity made the generator reject a valid negated class holding a
    // quote.
    nocase_with_negated_class: "x\"ab\" X\"Zé\" x\"Q\" X\"\""
        => "Blob 0..5, Blob 6..12, Word 13..14, error 14..15, Word 15..16, error 16..17, \
            Blob 18..21" {
        r#"(?i)x"[^"q]*""# => "Blob",
        r"[A-Za-z]+" => "Word",
        r" +" => (),
    }

    // A class covering every code point consumed a single byte, leaving a span that ended inside a
    // character.
    full_range_class_takes_one_byte: "^ßa^語b^🦀^\n^"
        => "Esc 0..3, Word 3..4, Esc 4..8, Word 8..9, Esc 9..14, Esc 14..16, error 16..17" {
        r"\^[\x00-\x{10FFFF}]" => "Esc",
        r"[a-z]+" => "Word",
    }

    // Dots could also match single bytes, so a pattern asking for two characters accepted one
    // multi-byte character.
    two_dots_match_one_wide_char: "ж;\n水;\nжш;\n🌲;"
        => "One 0..2, One 2..3, error 3..4, One 4..7, One 7..8, error 8..9, Pair 9..14, \
            error 14..15, One 15..19, One 19..20" {
        r"..;" => "Pair",
        r"." => "One",
    }

    // A correct block-comment regex with a run of stars before the closer gave errors on ordinary
    // comments.
    block_comment_star_runs: "a /* b */ /**/ /***/ /* c **/ d */ /*/ e\n* / */f"
        => "Word 0..1, Comment 2..9, Comment 10..14, Comment 15..20, Comment 21..29, \
            Word 30..31, Star 32..33, Slash 33..34, Comment 35..47, Word 47..48" {
        r"/\*[^*]*(?:\*+[^*/][^*]*)*\*+/" => "Comment",
        "/" => "Slash",
        "*" => "Star",
        r"[a-z]+" => "Word",
        r" +" => (),
    }

    // The documented comment pattern ran from the first opener to the last closer and skipped the
    // code between two comments.
    two_comments_keep_code_between: "/* one */ 11 * /** two **/ 22 / /*3*/ 33 */"
        => "Num 10..12, Star 13..14, Num 27..29, Slash 30..31, Num 38..40, Star 41..42, \
            Slash 42..43" {
        r"/\*(?:\*+[^*/]|[^*])*\*+/" => (),
        r"[0-9]+" => "Num",
        "*" => "Star",
        "/" => "Slash",
        r" +" => (),
    }

    // A string rule that repeats a group able to match nothing overflowed the stack or hung the
    // build.
    star_of_emptyable_group_in_string: "`` `ab~`c~~` x `open~`"
        => "Tpl 0..2, Tpl 3..12, Word 13..14, error 15..16, Word 16..20, error 20..21, \
            error 21..22" {
        r"`(?:(?:~.)?[^`~]*)*`" => "Tpl",
        r"[a-z]+" => "Word",
        r" +" => (),
    }

    // Repeating a repetition that holds an empty alternative made the macro panic or never finish.
    nested_plus_over_empty_alternative: "@! @xyxy! @xyx! @"
        => "Tag 0..2, Tag 3..9, error 10..11, Word 11..14, error 14..15, error 16..17" {
        r"@(?:(?:|xy)+)+!" => "Tag",
        r"[a-z]+" => "Word",
        r" +" => (),
    }

    // With only non-ASCII tokens defined, an unknown ASCII character was not reported as a proper
    // one-character error.
    only_non_ascii_rules_ascii_error: "k♠7♦♥q"
        => "error 0..1, Spade 1..4, error 4..5, error 5..8, Heart 8..11, error 11..12" {
        "♠" => "Spade",
        "♥" => "Heart",
    }

    // With a catch-all skip and a mixed rule that needs one special letter, a number followed by a
    // word became one error.
    catch_all_skip_with_overlapping_words: "7up, ab_9\né15km x!"
        => "Num 0..1, Word 1..3, Tagged 5..9, Num 12..14, Word 14..16, Word 17..18" {
        r"[a-z]+" => "Word",
        r"[0-9]+" => "Num",
        r"[a-z0-9]*_[a-z0-9]*" => "Tagged",
        r"(?s:.)" => (),
    }

    // An unclosed comment at the end of input came back as the one-character operator with a span
    // over all the remaining text.
    unclosed_doc_comment_at_end: "{-|a-}{-b-}{-| cd-"
        => "Doc 0..6, Comment 6..11, Brace 11..12, error 12..13, error 13..14, error 14..15, \
            Word 15..17, error 17..18" {
        "{" => "Brace",
        r"\{-\|(?:[^-]|-+[^-}])*-+\}" => "Doc",
        r"\{-(?:[^-]|-+[^-}])*-+\}" => "Comment",
        r"[a-z]+" => "Word",
    }

    // One bounds check sized for the longest rule meant that short tokens in the last few bytes
    // were lost or the scan ran past the end.
    short_token_near_end_of_input: "========;====;=="
        => "Rule 0..8, Semi 8..9, Eq 9..10, Eq 10..11, Eq 11..12, Eq 12..13, Semi 13..14, \
            Eq 14..15, Eq 15..16" {
        r"={8}" => "Rule",
        "=" => "Eq",
        ";" => "Semi",
    }

    // The suggested line-comment patterns needed a final newline, and the user needed one rule for
    // LF, CRLF and end of input.
    line_comment_lf_crlf_or_end: "a ;one\r\nb ;two\n;\r\n\rc\r\r\n;end"
        => "Word 0..1, Comment 2..6, Eol 6..8, Word 8..9, Comment 10..14, Eol 14..15, \
            Comment 15..16, Eol 16..18, error 18..19, Word 19..20, error 20..21, Eol 21..23, \
            Comment 23..27" {
        r";[^\r\n]*" => "Comment",
        r"\r?\n" => "Eol",
        r"[a-z]+" => "Word",
        r" +" => (),
    }

    // A counted repeat of a Unicode letter class expanded to hundreds of thousands of lines of
    // generated code.
    counted_unicode_class_code_size: "żółw 東京 x αβγδεζηθικλμν ٤٢ab abcdefghijklmn"
        => "Name 0..7, Name 8..14, error 15..16, Name 17..41, error 41..43, Num 44..48, \
            Name 48..50, Name 51..63, Name 63..65" {
        r"\p{Alphabetic}{2,12}" => "Name",
        r"\d+" => "Num",
        r" +" => (),
    }
}

tokens! {
    counts;

    // The generated code recursed for each character of a string literal and overflowed the stack
    // at some tens of thousands of characters.
    long_string_no_stack_overflow: ["k`", &"é\\`x".repeat(200_000), "`z"].concat()
        => "1 Str, 2 Word" {
        r"`(?:\\[`n\\]|[^`\\])*`" => "Str",
        r"[a-z]+" => "Word",
    }

    // A rule whose optional tail never closes rescans the rest of the line for every token, and
    // the guard added against this also rejects harmless line comments.
    optional_far_tail_rescans_line: ["&lt;", &"&x".repeat(20_000), "!done"].concat()
        => "1 Comment, 20001 Ref, 20000 Word" {
        r"&(?:[^;\n]*;)?" => "Ref",
        r"[a-z]+" => "Word",
        r"![^\n]*" => "Comment",
    }

    // A large upper bound on a negated class took the build from under a second to most of a
    // minute.
    large_bound_on_negated_class: ["$é", &"7".repeat(1002), ",$"].concat()
        => "1 Comma, 3 Digit, 2 Field" {
        r"\$[^,\n]{0,1000}" => "Field",
        r"[0-9]" => "Digit",
        "," => "Comma",
    }
}
