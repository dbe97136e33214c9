//! Runs `neovim.lua`, which types into a file and checks what the editor then shows.

use std::path::Path;
use std::process::Command;

#[test]
#[ignore = "needs Neovim 0.12"]
fn highlights_and_diagnostics_follow_the_typing() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/neovim.lua");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("neovim");
    std::fs::create_dir_all(&folder).unwrap();
    for encoding in ["utf-16", "utf-8"] {
        let mut neovim = Command::new("nvim");
        neovim.args(["--clean", "--headless", "-l", script, crate::SERVER, encoding]);
        // Its log and its swap files stay out of the user's own folders.
        neovim.current_dir(&folder).env("XDG_STATE_HOME", &folder);
        let output = neovim.output().expect("`nvim` is on the PATH");
        assert!(output.status.success(), "{encoding}: {}", String::from_utf8_lossy(&output.stderr));
    }
}
