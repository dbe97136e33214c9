//! Random flex files, through `lexlane from-flex` and through flex.

use std::fs;
use std::path::{Path, PathBuf};

use lexlane_oracle::flex::scanner::shell;
use lexlane_oracle::flex::{compare, draw};
use lexlane_oracle::naive::random::Random;

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
#[ignore = "needs flex and a C compiler"]
fn random_files_match_as_in_flex() {
    let folder = folder("flex-matches");
    for seed in 0..25 {
        let file = draw::file(seed);
        let agreement =
            compare(file.as_bytes(), 2000, &folder).unwrap_or_else(|error| panic!("{file}{error}"));
        assert!(agreement.matches > agreement.dangerous, "{file}{agreement}");
    }
}

#[test]
#[ignore = "needs flex"]
fn damaged_files_are_refused_as_by_flex() {
    let (folder, mut refusals) = (folder("flex-refusals"), 0);
    for seed in 0..100 {
        let (mut file, mut random) =
            (draw::file(seed).replace('\r', "").into_bytes(), Random(seed));
        let at = random.below(file.len() - 1);
        let inserted = (!random.one_in(3)).then(|| random.pick(b"\"()[]{}<>,/$^|*\\-% \n"));
        file.splice(at..at + usize::from(inserted.is_none()), inserted);
        fs::write(folder.join("damaged.l"), &file).unwrap();
        // flex succeeds after some errors. m4 fails on code in odd places, which is no refusal.
        let complaints = shell(
            "flex -w -Caem -o damaged.c damaged.l 2>&1 | grep '^damaged.l:\\|^flex:'; true",
            &folder,
        );
        let complaints = String::from_utf8_lossy(&complaints.unwrap()).into_owned();
        let is_refused = complaints.lines().any(|line| !line.contains("multiple <<EOF>>"));
        let error = lexlane_cli::load(&file).err();
        assert_eq!(
            error.is_some(),
            is_refused,
            "{}{complaints}{error:?}",
            String::from_utf8_lossy(&file)
        );
        refusals += usize::from(is_refused);
    }
    assert!((20..80).contains(&refusals), "{refusals} of the files were refused");
}

/// C for a drawn program. Its scanner prints each token and its length, and `!` for an error.
const C_PROLOGUE: &str = r#"enum { T0 = 1, T1, T2, T3, T4, T5, T6, T7, T8, T9, End };
#define YY_FATAL_ERROR(message) (printf("!"), exit(0))
int yylex(void);
int main(void) {
    int token;
    while ((token = yylex()) && token != End) printf("<T%d:%d>", token - T0, (int) yyleng);
    if (token) printf("<End>");
}
"#;

/// The same for the module that the first argument names.
const RUST_MAIN: &str = r#"
macro_rules! print_tokens {
    ($module:ident, $input:expr) => {
        for (token, span) in $module::Scanner::new().tokens($input).spanned() {
            match token.map(|token| format!("{token:?}")).as_deref() {
                Ok("End") => return print!("<End>"),
                Ok(token) => print!("<{token}:{}>", span.len()),
                Err(_) => return print!("!"),
            }
        }
    };
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    match std::env::args().nth(1).unwrap().as_str() {
        ARMS
        _ => unreachable!(),
    }
}
"#;

/// The printed modules go through rustc, which must have no warning, and then run beside flex's
/// scanners. Those of files with any actions are only compiled.
#[test]
#[ignore = "needs flex and a C compiler"]
fn random_programs_print_what_flex_prints() {
    const PROGRAMS: u64 = 12;
    let folder = folder("flex-programs");
    let (mut main, mut arms) = ("#![deny(warnings)]\n".to_string(), String::new());
    let mut add_module = |name: &str, file: &str| {
        let lexer =
            lexlane_cli::load(file.as_bytes()).unwrap_or_else(|error| panic!("{file}{error:?}"));
        let module = lexlane_cli::write(&lexer, name).unwrap();
        fs::write(folder.join(format!("{name}.l")), file).unwrap();
        fs::write(folder.join(format!("{name}.rs")), module).unwrap();
        main += &format!("#[allow(dead_code)] mod {name};\n");
        lexer
    };
    for seed in 0..PROGRAMS {
        add_module(&format!("f{seed}"), &draw::file(seed));
        let lexer = add_module(&format!("p{seed}"), &draw::program(seed, C_PROLOGUE));
        assert!(lexer.unfinished().next().is_none() && lexer.notes.is_empty(), "p{seed}.l");
        arms += &format!("\"p{seed}\" => print_tokens!(p{seed}, input.as_bytes()),\n");
        shell(&format!("flex -w -Caem -o p.c p{seed}.l && cc -w -o p{seed} p.c"), &folder).unwrap();
    }
    fs::write(folder.join("main.rs"), main + &RUST_MAIN.replace("ARMS", &arms)).unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let manifest = format!(
        "[package]\nname = 'flex-programs'\nedition = '2024'\n[[bin]]\nname = 'flex-programs'\npath = 'main.rs'\n\
         [dependencies]\nlexlane = {{ path = {root:?} }}\n[profile.dev]\ndebug = 'line-tables-only'\n[workspace]\n"
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    // The workspace's own folder has the dependencies already.
    shell("cargo build --quiet --offline --target-dir ../..", &folder)
        .unwrap_or_else(|error| panic!("{error}"));

    for seed in 0..PROGRAMS {
        let mut random = Random(seed);
        for len in [0, 1, 2, 3, 5, 8, 8, 20, 20, 60, 300, 3000] {
            let pieces = ["a", "a", "a", "b", "b", "c", "c", "A", "B", "\n", "\r", "zz", "-", "é"];
            let input: String = (0..len).map(|_| random.pick(&pieces)).collect();
            fs::write(folder.join("input"), &input).unwrap();
            let [got, expected] = ["../../debug/flex-programs ", "./"].map(|program| {
                shell(&format!("timeout 30 {program}p{seed} < input"), &folder)
                    .unwrap()
                    .escape_ascii()
                    .to_string()
            });
            assert_eq!(got, expected, "{}/p{seed}.l on {input:?}", folder.display());
        }
    }
}
