//! Groups and lazy repeats.

traces! {
    first_lazy: "<a>b<>><c" => "0:<a>|1:b|0:<>>|?:<|1:c" {
        #![lexlane(first_match)]
        r"<.+?>" => self.log(0, lex.text()),
        r"[a-z]" => self.log(1, lex.text()),
    }

    captures_key_value: "ab=12;c=" => "0:ab=12|key=ab|value=12|0:c=|key=c|value=" {
        #![lexlane(first_match)]
        r"(?<key>[a-z]+)=(?<value>[0-9]*)" => {
            self.log(0, lex.text());
            self.group("key", key);
            self.group("value", value);
        }
        r";" => (),
    }

    captures_nested_and_repeated: "a,bc,de;f;" => "all=a,bc,de|head=a|item=de|all=f|head=f|item=" {
        #![lexlane(first_match)]
        r"(?<all>(?<head>[a-z])(,(?<item>[a-z]+))*);" => {
            self.group("all", all);
            self.group("head", head);
            self.group("item", item);
        }
    }

    captures_greedy_split: "a.tar.gz b" => "stem=a.tar|ext=gz|1:b" {
        r"(?<stem>[a-z.]+)\.(?<ext>[a-z]+)" => { self.group("stem", stem); self.group("ext", ext) }
        r"[a-z]+" => self.log(1, lex.text()),
        r" " => (),
    }

    lazy_block_comment: "/*a\n**/b/**/c*//*"
        => "0:/*a\n**/|line:1|1:b|line:2|0:/**/|line:2|1:c|line:2|?:*|?:/|?:/|?:*" {
        r"/\*(?s:.)*?\*/" => { self.log(0, lex.text()); self.log("line", lex.line()) }
        r"[a-z]+" => { self.log(1, lex.text()); self.log("line", lex.line()) }
    }

    lazy_plus_and_optional: "<>>xyzzzzz" => "0:<>>|1:x|?:y|2:zz|2:zz|?:z" {
        r"<.+?>" => self.log(0, lex.text()),
        r"xy??" => self.log(1, lex.text()),
        r"z{2,4}?" => self.log(2, lex.text()),
    }

    lazy_loses_to_longer_rule: "'a''b' 'c''1'" => "1:'a''b'|?: |0:'c'|0:'1'" {
        r"'.*?'" => self.log(0, lex.text()),
        r"'[a-z]+''[a-z]+'" => self.log(1, lex.text()),
    }

    lazy_then_greedy: "axbbb" => "0:axbbb" {
        r"a.*?b+" => self.log(0, lex.text()),
        r"b" => self.log(1, lex.text()),
    }

    lazy_leaves_other_alternatives_greedy: "axbccc" => "0:axb|0:ccc" {
        r"a.*?b|c+" => self.log(0, lex.text()),
    }
}

#[test]
fn groups_of_a_long_token_after_a_long_way_back() {
    lexlane::lexer! {
        struct Runs;
        type Token = [usize; 3];
        r"(?<head>(?<last>a|é)*)(?<tail>[aé]{100}b[aé]*)" => {
            [head.len(), last.map_or(0, str::len), tail.len()]
        }
    }
    let input = ["aé".repeat(3000), "aé".repeat(200)].join("b");
    assert_eq!(Runs::new().eval(&input), Ok(vec![[8850, 2, 751]]));
}

#[test]
fn each_token_gets_its_own_groups_of_a_long_context() {
    lexlane::lexer! {
        struct Pairs;
        type Token = (usize, usize, bool);
        "a" / r"(?<wrong>a*c)?(?<pairs>(aa)*)(?<odd>a?)b" => (pairs.len(), odd.len(), wrong.is_some()),
        "b" => (),
    }
    let expected: Vec<_> = (0..700).rev().map(|left| (left / 2 * 2, left % 2, false)).collect();
    assert_eq!(Pairs::new().eval(&("a".repeat(700) + "b").repeat(2)), Ok(expected.repeat(2)));
}
