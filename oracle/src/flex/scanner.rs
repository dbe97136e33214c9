//! The scanner that flex makes of a file, with a `return` in place of each action.
//!
//! The file's C code is cut out of flex's output and not out of its input. So flex alone decides what
//! the rules are, and no header of the file's project is needed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use lexer_compiler::grammar::ConditionId;

/// These come last, and so override the file's own. None changes what the rules match.
const OPTIONS: &str = "%option noreentrant nobison-locations nobison-bridge noc++ nomain noyywrap \
    nodebug nobackup nostdout line default 8bit yyalloc yyrealloc yyfree yy_scan_buffer yy_scan_bytes \
    extra-type=\"int\" prefix=\"yy\" outfile=\"flex.c\" header-file=\"flex.h\"\n";

/// Reads a condition, a length and so many bytes, and prints a line of matches, again and again.
const MAIN: &str = r#"
int main(void) {
    static char yy_bytes[1 << 20];
    int yy_condition, yy_len, yy_rule;
    while (scanf("%d %d:", &yy_condition, &yy_len) == 2) {
        YY_BUFFER_STATE yy_buffer = yy_scan_bytes(yy_bytes, fread(yy_bytes, 1, yy_len, stdin));
        BEGIN(yy_condition);
        do {
            yy_rule = yylex();
            printf("%d:%d ", yy_rule, (int) yyleng);
        } while (yy_rule > 0 && yyleng > 0);
        puts("");
        yy_delete_buffer(yy_buffer);
    }
    return 0;
}
"#;

#[derive(Clone, Copy, PartialEq)]
pub enum Found {
    /// The rules with patterns count from 1, and the default rule is the last.
    Rule { number: usize, len: usize },
    /// The `<<EOF>>` rules count from 1, and 0 is for none.
    Eof { number: usize },
}

pub struct Scanner {
    folder: PathBuf,
    /// Where it keeps a stack of states, as for `REJECT`, flex loses count of them at a NUL.
    pub reads_nul: bool,
}

/// Runs `script` in `folder`, and returns its output, or its complaints if it fails.
pub fn shell(script: &str, folder: &Path) -> Result<Vec<u8>, String> {
    let output = Command::new("sh").args(["-c", script]).current_dir(folder).output();
    let output = output.map_err(|error| format!("cannot run `{script}`: {error}"))?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(format!("`{script}` failed: {}", String::from_utf8_lossy(&output.stderr))),
    }
}

fn write(path: &Path, content: &[u8]) -> Result<(), String> {
    fs::write(path, content).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

impl Scanner {
    pub fn build(source: &[u8], folder: &Path) -> Result<Self, String> {
        let lines = source.split_inclusive(|&byte| byte == b'\n');
        let first_section =
            lines.take_while(|line| !line.starts_with(b"%%")).map(<[u8]>::len).sum();
        let (declarations, rules) = source.split_at(first_section);
        write(&folder.join("flex.l"), &[declarations, OPTIONS.as_bytes(), rules].concat())?;
        // `-Ca` lifts flex's limit on states. Without `em` beside it, a scanner can loop at a NUL.
        let code = shell("flex -w -Caem flex.l && cat flex.c", folder)?;
        let code = without_user_code(&String::from_utf8_lossy(&code))
            .ok_or("flex's output is not that of flex 2.6")?;
        write(&folder.join("scanner.c"), code.as_bytes())?;
        shell("cc -w -o scanner scanner.c", folder)?;
        Ok(Self { folder: folder.into(), reads_nul: !code.contains("yy_acclist") })
    }

    /// For each input its matches, up to its end or to an empty one.
    pub fn run(&self, inputs: &[(ConditionId, Vec<u8>)]) -> Result<Vec<Vec<Found>>, String> {
        let mut records = Vec::new();
        for (condition, input) in inputs {
            records.extend(format!("{} {}:", condition.0, input.len()).bytes());
            records.extend(input);
        }
        write(&self.folder.join("inputs"), &records)?;
        let output = shell("timeout 30 ./scanner < inputs", &self.folder)?;
        let found = |word: &str| {
            let (rule, len) = word.split_once(':')?;
            let rule: isize = rule.parse().ok()?;
            let number = rule.unsigned_abs();
            Some(if rule > 0 {
                Found::Rule { number, len: len.parse().ok()? }
            } else {
                Found::Eof { number }
            })
        };
        let output = String::from_utf8_lossy(&output);
        let all: Option<Vec<_>> =
            output.lines().map(|line| line.split_whitespace().map(found).collect()).collect();
        all.filter(|all| all.len() == inputs.len())
            .ok_or("flex's scanner did not answer each input".into())
    }
}

fn without_user_code(code: &str) -> Option<String> {
    let mut rest = &code[code.find("#define  YY_INT_ALIGNED")?..];
    let mut kept = String::new();
    // Keeps the code up to `from`, and returns that from there up to `to`.
    let mut cut = |kept: &mut String, from: &str, to: &str| {
        let (before, after) = rest.split_at(rest.find(from)?);
        let removed;
        (removed, rest) = after.split_at(after.find(to)?);
        *kept += before;
        Some(removed)
    };
    cut(&mut kept, "#line 1 \"flex.l\"", "#define INITIAL 0\n")?;
    cut(&mut kept, "\nYY_DECL\n", "")?;
    cut(&mut kept, "#line ", "while ( /*CONSTCOND*/1 )")?;
    let actions = cut(&mut kept, "\ncase ", "\tcase YY_END_OF_BUFFER:")?;
    kept += &returns(actions);
    cut(&mut kept, "#define YYTABLES_NAME", "")?;
    Some(kept + MAIN)
}

/// The cases of flex's `switch`, each with its handling of context and a `return` of its number.
fn returns(actions: &str) -> String {
    const CONTEXT: [&str; 5] =
        ["/* rule ", "*yy_cp = ", "YY_LINENO_REWIND_TO", "(yy_c_buf_p) = ", "YY_DO_BEFORE_ACTION"];
    let (mut code, mut rules, mut eof_rules, mut is_in_eof) = ("\n".to_string(), 0, 0, false);
    let mut lines = actions.lines().map(str::trim_start).peekable();
    while let Some(line) = lines.next() {
        let is_flexes = |line: &&str| {
            ["YY_RULE_SETUP", "#line "].iter().chain(&CONTEXT).any(|start| line.starts_with(start))
        };
        if line == format!("case {}:", rules + 1) && lines.peek().is_some_and(is_flexes) {
            rules += 1;
            code += line;
            while let Some(line) =
                lines.next_if(|line| CONTEXT.iter().any(|start| line.starts_with(start)))
            {
                code += line;
            }
            code += &format!("YY_RULE_SETUP return {rules};\n");
        } else if line.starts_with("case YY_STATE_EOF(") {
            code += line;
            is_in_eof = true;
        } else if is_in_eof && line.starts_with("#line ") {
            (eof_rules, is_in_eof) = (eof_rules + 1, false);
            code += &format!("return -{eof_rules};\n");
        }
    }
    // The last cases are those of the conditions without an `<<EOF>>` rule.
    code + "return 0;\n"
}
