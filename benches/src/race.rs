//! Runs a row's contenders in its suite's program.

use std::process::Command;

use crate::c_peers::CPeers;
use crate::program;
use crate::row::{Race, Scores, Tool, Unit};
use crate::system::{self, Result};

/// The program's command line up to the contenders' names, and the size of the input.
pub fn command(race: &Race, mode: &str) -> Result<(Command, usize)> {
    let program = program::path(&race.suite, race.profile);
    if !program.exists() {
        return Err("its program did not build".into());
    }
    let (input, bytes) = race.input.prepare(race.cut)?;
    let mut command = Command::new(program);
    command.arg(mode).arg(input).arg(race.chunk.to_string());
    if race.without_avx512 {
        command.env("LEXLANE_SIMD", "avx2");
    }
    Ok((command, bytes))
}

/// A command line for a shell, which runs one contender in a loop.
pub fn spin_command(race: &Race, contender: &str) -> Result<String> {
    let names: Vec<_> = race.suite.contenders().map(|(_, tool)| tool.name()).collect();
    if !names.contains(&contender) {
        return Err(format!("this row's contenders are {}", names.join(", ")));
    }
    let (mut command, _) = command(race, "spin")?;
    command.arg(contender);
    let settings = command.get_envs().map(|(name, value)| {
        format!("env {}={}", name.display(), value.unwrap_or_default().display())
    });
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    Ok(settings.chain(words.map(|word| word.display().to_string())).collect::<Vec<_>>().join(" "))
}

pub fn run(race: &Race, c_peers: &CPeers) -> Result<Scores> {
    let installed = |&tool: &Tool| tool.uses_lexlane() || tool == Tool::Logos || c_peers.has(tool);
    let tools: Vec<Tool> =
        race.suite.ours.tools.iter().chain(race.against).copied().filter(installed).collect();
    let (mut command, bytes) = command(race, "race")?;
    let printed = system::output(command.args(tools.iter().map(|tool| tool.name())))?;

    let mut values = Vec::new();
    let (mut allocations, mut tokens_a_second) = (0.0, f64::INFINITY);
    for (tool, line) in tools.into_iter().zip(printed.lines()) {
        let numbers: Vec<f64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
        let [seconds, tokens, allocated] = numbers[..] else {
            return Err(format!("the program printed {line:?}"));
        };
        values.push((tool, bytes as f64 / seconds / 1e6));
        if !tool.is_peer() {
            allocations += allocated;
            tokens_a_second = tokens_a_second.min(tokens / seconds);
        }
    }
    let note = match race.may_allocate {
        true => format!("{:.1} M tokens/s", tokens_a_second / 1e6),
        false => format!("{allocations} allocations"),
    };
    let within_limits = race.may_allocate || allocations == 0.0;
    Ok(Scores { unit: Unit::MegabytesPerSecond, values, note, within_limits })
}
