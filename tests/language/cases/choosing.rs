//! Which rule wins, and what its classes match.

traces! {
    foobar_longest_then_earliest: "foobarfoo foobar!" => "1:foobarfoo|2: |0:foobar|?:!" {
        r"foobar" => self.log(0, lex.text()),
        r"(foo|bar)*" => self.log(1, lex.text()),
        r" " => self.log(2, lex.text()),
    }

    keyword_before_identifier: "if iffy in i" => "0:if|1:iffy|1:in|1:i" {
        r"if" => self.log(0, lex.text()),
        r"[a-z]+" => self.log(1, lex.text()),
        r"in" => self.log(2, lex.text()),
        r" " => (),
    }

    longest_alternative_within_a_rule: "<<=<=<<<===" => "0:<<=|2:<=|0:<<|2:<=|1:==" {
        r"<|<<|<<=" => self.log(0, lex.text()),
        r"=|==" => self.log(1, lex.text()),
        r"<=" => self.log(2, lex.text()),
    }

    backtrack_to_unmatched: "abcabcdxxxxab" => "?:a|1:bc|0:abcd|2:xxx|?:x|?:a|?:b" {
        r"abcd" => self.log(0, lex.text()),
        r"bc" => self.log(1, lex.text()),
        r"x{2,3}" => self.log(2, lex.text()),
    }

    dot_and_negated_class_at_newline: "#a\"b\n\"c\nd\"!\n\""
        => "0:#a\"b|?:\n|1:\"c\nd\"|2:!\n|?:\"" {
        r"#.*" => self.log(0, lex.text()),
        r#""[^"]*""# => self.log(1, lex.text()),
        r"!(?s:.)" => self.log(2, lex.text()),
    }

    nocase_literals_and_classes: "SeLeCT fAcE xY xZ" => "0:SeLeCT|1:fAcE|?:x|?:Y|2:xZ" {
        #![lexlane(ignore_case)]
        r"select" => self.log(0, lex.text()),
        r"[a-f]+" => self.log(1, lex.text()),
        r"X[^y]" => self.log(2, lex.text()),
        r" " => (),
    }

    first_earliest_rule_wins: "iffy xif if" => "0:if|1:fy|1:xif|0:if" {
        #![lexlane(first_match)]
        r"if" => self.log(0, lex.text()),
        r"[a-z]+" => self.log(1, lex.text()),
        r" " => (),
    }

    first_foobar: "foobarfoo barfoobar" => "0:foobar|1:foo|2: |1:barfoobar" {
        #![lexlane(first_match)]
        r"foobar" => self.log(0, lex.text()),
        r"(foo|bar)+" => self.log(1, lex.text()),
        r" " => self.log(2, lex.text()),
    }

    first_backtracks_to_later_rule: "1.5.12.x" => "0:1.5|2:.|1:12|2:.|?:x" {
        #![lexlane(first_match)]
        r"\d+\.\d+" => self.log(0, lex.text()),
        r"\d+" => self.log(1, lex.text()),
        r"\." => self.log(2, lex.text()),
    }

    longest_option_and_ties: "iffy if ===" => "1:iffy|0:if|3:==|2:=" {
        r"if" => self.log(0, lex.text()),
        r"[a-z]+" => self.log(1, lex.text()),
        r"=" => self.log(2, lex.text()),
        r"==" => self.log(3, lex.text()),
        r" " => (),
    }

    first_nocase: "EndaBCENDéÉ" => "0:End|1:aBC|0:END|line:1|2:é|2:É" {
        #![lexlane(first_match, ignore_case)]
        r"end" => {
            self.log(0, lex.text());
            if lex.text() == "END" { self.log("line", lex.line()) }
        }
        r"[a-c]+" => self.log(1, lex.text()),
        r"É" => self.log(2, lex.text()),
    }

    unicode_categories: "Élan ñu ٣4€ Ωμέγα" => "0:Élan|3:ñu|1:٣4|2:€|0:Ωμέγα" {
        r"\p{Lu}\p{Ll}*" => self.log(0, lex.text()),
        r"\p{Nd}+" => self.log(1, lex.text()),
        r"\p{Sc}" => self.log(2, lex.text()),
        r"\p{L}+" => self.log(3, lex.text()),
        r"[ \n]" => (),
    }

    unicode_dot_and_ranges: "'😀'αγδ<é€>'ab'" => "0:'😀'|1:αγ|?:δ|2:<é€>|?:'|?:a|?:b|?:'" {
        r"'.'" => self.log(0, lex.text()),
        r"[α-γ]+" => self.log(1, lex.text()),
        r"<[^>]{2}>" => self.log(2, lex.text()),
    }

    unicode_perl_classes: "naïve_1 ४२\tжук" => "1:naïve_1|2: |0:४२|2:\t|1:жук" {
        r"\d+" => self.log(0, lex.text()),
        r"\w+" => self.log(1, lex.text()),
        r"\s+" => self.log(2, lex.text()),
    }

    first_empty_match_not_offered: "aab" => "0:aa|1:b" {
        #![lexlane(first_match)]
        r"a*" => self.log(0, lex.text()),
        r"b" => self.log(1, lex.text()),
    }

    unicode_nocase_literal: "да ДА" => "0:да|0:ДА" {
        #![lexlane(ignore_case)]
        r"да" => self.log(0, lex.text()),
        r"[ \n]" => (),
    }
}
