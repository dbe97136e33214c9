use crate::program::{on_file, on_sample, without_positions};

fn tokens(code: &str) -> String {
    let listing = on_file("php", "a.php", format!("<?php {code}")).unwrap();
    without_positions(listing.lines().skip(1))
}

#[test]
fn lexes_its_sample() {
    assert_eq!(
        without_positions(on_sample("php").lines()),
        "Html <h1>, OpenTag <?=, OpenString \"Hello,, Operator {, Variable $user, \
         Member ->name, Operator (, String \"full\", Operator ), Operator }, Text !, \
         CloseString \", CloseTag ?>, Html </h1>\\n, OpenTag <?php, Keyword echo, \
         OpenString <<<END, Text \\n ENDLESS, Text, Variable $items[0], CloseString \\n END, \
         Operator ;"
    );
}

#[test]
fn lexes_code() {
    assert_eq!(tokens(r"ECHO \A\b->class"), r"Keyword ECHO, Name \A\b, Member ->class");
    assert_eq!(tokens("1_0 1. 0x1F <=>"), "Integer 1_0, Float 1., Integer 0x1F, Operator <=>");
    assert_eq!(
        tokens("#[ # a?\n// b??>c"),
        "Operator #[, Comment # a?, Comment // b?, CloseTag ?>, Html c"
    );
    assert_eq!(tokens(r#"'$a' "\$a""#), r#"String '$a', String "\$a""#);
}

#[test]
fn closes_a_heredoc_at_its_own_label() {
    assert_eq!(
        tokens("<<<A\r\n{$f(<<<'B'\n$x\nA\nB)}\nB\r\nA"),
        "OpenString <<<A, Text \\r\\n, Operator {, Variable $f, Operator (, OpenString <<<'B', \
         Text \\n, Text $x, Text \\nA, CloseString \\nB, Operator ), Operator }, Text \\nB, \
         CloseString \\r\\nA"
    );
    assert_eq!(
        on_file("php", "a.php", "<?php <<<\"A\"\nAB\n").unwrap_err(),
        "a.php:1:7: the input ends inside `Heredoc`, which begins here"
    );
}

#[test]
fn ends_a_line_at_a_lone_carriage_return() {
    assert_eq!(tokens("<<<A\rb\rA"), "OpenString <<<A, Text \\rb, CloseString \\rA");
}
