//! Runs a row's contenders, each in a process of its own: first to compare their tokens, and then
//! in turns against the clock.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::c_peers::CPeers;
use crate::checkout::Checkout;
use crate::contender::{Contender, Profile, Role};
use crate::input::{Input, Prepared};
use crate::program::Programs;
use crate::simd::Simd;
use crate::standing::{Score, Standing, Unit};
use crate::system::{self, Result};

const MIN_ROUNDS: u32 = 3;
/// After this long, a race stops as soon as it has had `MIN_ROUNDS`.
const PATIENCE: Duration = Duration::from_secs(3);

/// A contender as it runs: with one checkout and one vector path, if it uses lexlane.
struct Entrant<'c> {
    contender: &'c Contender,
    program: PathBuf,
    input: Prepared,
    simd: Option<Simd>,
    is_baseline: bool,
}

impl Entrant<'_> {
    fn name(&self) -> String {
        let simd = if self.simd == Some(Simd::Avx2) { " with AVX2" } else { "" };
        let checkout = if self.is_baseline { " of the other checkout" } else { "" };
        format!("{}{checkout}{simd}", self.contender.label)
    }

    fn command(&self, input: &Path, task: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(self.contender.module()).arg(input).arg(task);
        match self.simd {
            Some(Simd::Avx2) => command.env("LEXLANE_SIMD", "avx2"),
            _ => command.env_remove("LEXLANE_SIMD"),
        };
        command
    }

    fn list(&self, input: &Path) -> Result<String> {
        system::output(&mut self.command(input, "list"))
            .map_err(|message| format!("{}: {message}", self.name()))
    }
}

pub struct Race<'c> {
    entrants: Vec<Entrant<'c>>,
}

impl<'c> Race<'c> {
    /// A second checkout is the baseline, and takes part with those of ours that it could build.
    pub fn new(
        input: Input,
        contenders: &'c [Contender],
        programs: &Programs,
        checkouts: &[Checkout],
        c_peers: &CPeers,
    ) -> Result<Self> {
        let (input, mut entrants) = (input.prepare()?, Vec::new());
        for contender in contenders.iter().filter(|contender| !c_peers.lacks(contender.tool)) {
            let (input, checkouts) = match contender.role {
                Role::Ours => (input.clone(), checkouts),
                Role::TenthOfUsual(usual) => (usual.prepare()?, &checkouts[..1]),
                Role::Peer | Role::Witness => (input.clone(), &checkouts[..1]),
            };
            let paths = match (contender.tool.uses_lexlane(), contender.profile) {
                (false, _) => vec![None],
                // An unoptimized build has no vector code unless it is asked for.
                (true, Profile::Dev) => vec![Some(Simd::Native)],
                (true, Profile::Release) => Simd::all().iter().copied().map(Some).collect(),
            };
            for (index, checkout) in checkouts.iter().enumerate() {
                let is_baseline = index > 0;
                match programs.path(contender, checkout) {
                    Some(program) => entrants.extend(paths.iter().map(|&simd| {
                        let (program, input) = (program.clone(), input.clone());
                        Entrant { contender, program, input, simd, is_baseline }
                    })),
                    None if is_baseline => {}
                    None => return Err(format!("{} did not build", contender.label)),
                }
            }
        }
        Ok(Self { entrants })
    }

    /// A command line for a shell, which runs the first contender whose label starts so in a loop.
    pub fn spin_command(&self, label: &str) -> Result<String> {
        let labels = || self.entrants.iter().map(|entrant| entrant.contender.label);
        let Some(index) = labels().position(|known| known.starts_with(label)) else {
            let mut labels: Vec<_> = labels().collect();
            labels.dedup();
            return Err(format!("this row's contenders are: {}", labels.join(", ")));
        };
        let Entrant { contender, program, input, .. } = &self.entrants[index];
        Ok(format!("{} {} {} spin", program.display(), contender.module(), input.path.display()))
    }

    /// Fails unless all give the same tokens. A baseline that differs just leaves the race.
    pub fn compare(&mut self) -> Result<()> {
        let first = &self.entrants[0];
        let expected = first.list(&first.input.path)?;
        if expected.is_empty() {
            return Err(format!("{} lists no tokens", first.name()));
        }
        let mut dissenters = Vec::new();
        for (index, other) in self.entrants.iter().enumerate().skip(1) {
            let verdict = other.list(&other.input.path).and_then(|listed| {
                let agrees = other.input.path != first.input.path || listed == expected;
                if agrees { Ok(()) } else { Err(difference([first, other], [&expected, &listed])?) }
            });
            match verdict {
                Err(message) if other.is_baseline => {
                    eprintln!("Left out, since {message}");
                    dissenters.push(index);
                }
                verdict => verdict?,
            }
        }
        for index in dissenters.into_iter().rev() {
            self.entrants.remove(index);
        }
        Ok(())
    }

    /// The entrants take turns, so that a slow spell of the machine hits them all.
    pub fn time(mut self, rounds: u32) -> Result<Vec<Standing>> {
        self.entrants.retain(|entrant| !matches!(entrant.contender.role, Role::Witness));
        let mut timers = self.entrants.iter().map(Timer::start).collect::<Result<Vec<_>>>()?;
        let started = Instant::now();
        for round in 0..rounds {
            if round >= MIN_ROUNDS && started.elapsed() > PATIENCE {
                break;
            }
            timers.iter_mut().try_for_each(Timer::take_turn)?;
        }
        let standings = Simd::all().iter().map(|&simd| standing(simd, &timers));
        Ok(standings.filter(|standing| !standing.ours.is_empty()).collect())
    }
}

fn standing(simd: Simd, timers: &[Timer]) -> Standing {
    let (mut ours, mut peers, mut baseline) = (Vec::new(), Vec::new(), Vec::new());
    for Timer { entrant, best_seconds, .. } in timers {
        let (side, share) = match entrant.contender.role {
            _ if entrant.simd.is_some_and(|own| own != simd) => continue,
            Role::Ours if entrant.is_baseline => (&mut baseline, 1.0),
            Role::Ours => (&mut ours, 1.0),
            Role::TenthOfUsual(_) => (&mut peers, 0.1),
            Role::Peer | Role::Witness => (&mut peers, 1.0),
        };
        let value = share * entrant.input.bytes as f64 / best_seconds / 1e6;
        side.push(Score { label: entrant.contender.label, value });
    }
    Standing { simd, unit: Unit::MegabytesPerSecond, ours, peers, baseline }
}

/// An entrant's process, which waits between its turns.
struct Timer<'e> {
    entrant: &'e Entrant<'e>,
    process: Child,
    best_seconds: f64,
}

impl<'e> Timer<'e> {
    fn start(entrant: &'e Entrant<'e>) -> Result<Self> {
        let mut command = entrant.command(&entrant.input.path, "turns");
        let process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let process = system::about(&entrant.program, process)?;
        Ok(Self { entrant, process, best_seconds: f64::INFINITY })
    }

    fn take_turn(&mut self) -> Result<()> {
        let mut ask = || {
            writeln!(self.process.stdin.as_mut()?).ok()?;
            BufReader::new(self.process.stdout.as_mut()?).lines().next()?.ok()?.parse().ok()
        };
        let seconds = ask().ok_or_else(|| format!("{} gave no time", self.entrant.name()))?;
        self.best_seconds = self.best_seconds.min(seconds);
        Ok(())
    }
}

impl Drop for Timer<'_> {
    fn drop(&mut self) {
        // `wait` closes the process's input, which ends it. A failure has shown in its turn.
        self.process.wait().ok();
    }
}

/// Says where two entrants part, whose listings differ.
fn difference(entrants: [&Entrant; 2], listings: [&str; 2]) -> Result<String> {
    let [one, other] = listings.map(|listing| listing.lines().chain(["the end"]));
    let (one, other) = one.zip(other).find(|(one, other)| one != other).unwrap_or_default();
    let verdict = format!("{} gives {one}, and {} {other}", entrants[0].name(), entrants[1].name());
    let piece = one.split_once(" Tally").and_then(|(piece, _)| piece.parse().ok());
    let Some(piece) = piece else { return Ok(verdict) };

    // A tally covers a whole piece, so search for a line up to which the two agree.
    let piece = entrants[0].input.piece(piece)?;
    let lines: Vec<_> = piece.split_inclusive(|&byte| byte == b'\n').collect();
    let counts: Vec<_> = (1..lines.len()).collect();
    let agreed = counts.partition_point(|&count| {
        let start = Prepared::write("start-of-a-piece", &[lines[..count].concat()]);
        start.is_ok_and(|start| entrants[0].list(&start.path) == entrants[1].list(&start.path))
    });
    let line = String::from_utf8_lossy(lines.get(agreed).copied().unwrap_or_default());
    Ok(format!("{verdict}. They part in line {}: {line:.200}", agreed + 1))
}
