use std::time::Duration;

use lexlane::{Chunked, Lex, Profile, Route, lexer};

#[test]
fn counts_each_pattern() {
    lexer! {
        #[lexlane(profile)]
        struct Script;
        type Token = u8;
        let sign = "+" | "-";
        "no" if lex.column() == 1 => 0,
        r"[a-z]+" => 1,
        sign => 2,
        " " | "\t" => (),
        "!" => std::thread::sleep(Duration::from_millis(2)),
    }
    let line = line!() - 6;
    assert_eq!(Script::new().tokens("no no+abc-$!").count(), 6);
    let profile = Script::take_profile();
    let rows = profile.rules().iter();
    let rows = rows.map(|row| (row.pattern, row.line - line, row.matches, row.rejects, row.bytes));
    let expected = [
        (r#""no""#, 0, 1, 1, 2),
        (r#"r"[a-z]+""#, 1, 2, 0, 5),
        ("sign", 2, 2, 0, 2),
        (r#"" ""#, 3, 1, 0, 1),
        (r#""\t""#, 3, 0, 0, 0),
        (r#""!""#, 4, 1, 0, 1),
    ];
    assert_eq!(rows.collect::<Vec<_>>(), expected);
    assert!(profile.rules()[5].time >= Duration::from_millis(1));
    assert_eq!((profile.bytes(), profile.bytes_by(Route::Error)), (12, 1));

    let table = profile.to_string();
    let lines: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert!(lines[1..6].iter().any(|line| line[..4] == [r#"r"[a-z]+""#, "2", "0", "5"]));
    let shares = lines[1..6].iter().map(|line| line[line.len() - 2].trim_end_matches('%'));
    assert!(shares.map(|share| share.parse::<f64>().unwrap()).rev().is_sorted(), "{table}");
    assert_eq!(lines[7..9], [["never", "ran"], [r#""\t""#, &format!("{}:{}", file!(), line + 3)]]);
    assert_eq!(lines[lines.len() - 2][..3], ["unmatched", "input", "1"]);

    assert_eq!(Script::take_profile().never_ran().count(), 6);
}

const WORDS: &str = "some words of plain text ";

fn share(profile: &Profile, route: Route) -> f64 {
    profile.bytes_by(route) as f64 / profile.bytes() as f64
}

#[test]
fn says_why_input_left_the_lanes() {
    lexer! {
        #[lexlane(profile)]
        struct Mixed { is_on: bool = true }
        exclusive Other;
        <Other> r"[a-z ]+" => (),
        r"[a-z]+" | " " | "." | "..." | r"[0-9]+" | "%" => (),
        "=" / "%" => (),
        "#" => reject!(),
        "<<" => lex.less(1),
        r"[#<>]" => (),
        <*> "~" => if self.is_on { lex.switch(if lex.condition() == Other { Initial } else { Other }) },
    }
    let profile_of = |piece: &str, times| {
        let input = piece.repeat(times);
        let mut lexer = Mixed::new();
        lexer.eval(&input).unwrap();
        let profile = Mixed::take_profile();
        assert_eq!(profile.bytes(), input.len() as u64, "{piece}");
        profile
    };
    assert!(share(&profile_of(WORDS, 1000), Route::Lanes) > 0.98);
    assert_eq!(share(&profile_of(WORDS, 2), Route::ShortInput), 1.0);

    let long = "7".repeat(3000) + " ";
    let reasons = [
        ("a .. b ", Route::BackingUp),
        ("a =% b ", Route::Context),
        ("a # b ", Route::Reject),
        ("a <<> b ", Route::MovedCursor),
        ("a ~ b ", Route::Condition),
        (&long, Route::LongToken),
    ];
    for (piece, route) in reasons {
        let profile = profile_of(piece, 20_000 / piece.len());
        let explained =
            [route, Route::Lanes, Route::ShortInput].map(|route| share(&profile, route));
        assert!(explained[0] > 0.1 && explained[2] < 0.05, "{piece:.9}\n{profile}");
        assert!(explained.iter().sum::<f64>() > 0.999, "{piece:.9}\n{profile}");
    }
}

#[test]
fn a_predicted_condition_stays_on_the_lanes() {
    lexer! {
        #[lexlane(profile)]
        struct Quotes;
        exclusive Text;
        <*> r"[a-z]+" | " " => (),
        "(" => lex.begin(Text),
        <Text> ")" => lex.end(),
    }
    Quotes::new().eval(&"some (words in) brackets ".repeat(1000)).unwrap();
    assert!(share(&Quotes::take_profile(), Route::Lanes) > 0.98);
}

#[test]
fn counts_a_token_enum_whole_and_in_chunks() {
    #[derive(Lex)]
    #[lexlane(profile, skip " ")]
    enum Token {
        #[regex("[a-z]+")]
        Word,
        #[regex("[0-9]+")]
        Number,
    }
    let input = WORDS.repeat(1000);
    assert_eq!(Token::lexer(&input).count(), 5000);
    let whole = Token::take_profile();
    assert_eq!(Chunked::<Token>::new().read(input.as_bytes()).count(), 5000);
    for profile in [whole, Token::take_profile()] {
        let rows: Vec<_> = profile.rules().iter().map(|row| (row.matches, row.bytes)).collect();
        assert_eq!(rows, [(5000, 5000), (5000, 20_000), (0, 0)]);
        assert!(share(&profile, Route::Lanes) > 0.95, "{profile}");
    }
}

#[test]
fn charges_scanning_to_its_route_and_to_the_rule_that_caused_it() {
    lexer! {
        #[lexlane(profile)]
        struct Calls;
        r"[a-z]+" / r"[0-9]*\(" => (),
        r"[a-z]+|[0-9]+|[( ]" => (),
    }
    #[derive(Lex)]
    #[lexlane(profile)]
    enum Token {
        #[regex("[a-z]+", before = r"[0-9]*\(")]
        #[regex("[a-z]+|[0-9]+|[( ]")]
        Any,
    }
    let input = "call12345678( plain words ".repeat(2000);
    Calls::new().eval(&input).unwrap();
    assert!(Token::lexer(&input).all(|token| token.is_ok()));
    for profile in [Calls::take_profile(), Token::take_profile()] {
        let [call, plain] = profile.rules() else { panic!("{profile}") };
        assert!(!call.scan_time.is_zero() && plain.scan_time.is_zero(), "{profile}");
        assert_eq!(call.scan_time, profile.time_by(Route::Context), "{profile}");
        assert!(profile.time() >= call.time + call.scan_time + profile.time_by(Route::Lanes));
    }
}
