//! A person against an engine, in the terminal.

mod screen;
mod wording;

use std::fs::File;
use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::value_parser;
use common::Color;
use common::model::{Heading, Language, Refusal, Seat, State, Variant};

use self::screen::Screen;
use self::wording::{HELP, advice, readings, verdict};
use crate::choice::Choice;
use crate::client::watchdog::Watchdog;
use crate::client::{Client, Launch};
use crate::session::{Concession, Failure, Occupant, Session, Step, Timing};

const PATIENCE: Duration = Duration::from_secs(600);
const NBOARD_DEPTH: u32 = 8;

/// Play against an engine in the terminal
#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    choice: Choice,
    /// An engine's command line [default: ours]
    engine: Option<String>,
    /// Your side; Black moves first
    #[arg(long = "as", value_name = "black|white", default_value = "black")]
    side: Color,
    /// Our engine's level: 1 suits a beginner, 10 is full strength
    #[arg(long, value_name = "1..10", value_parser = value_parser!(u8).range(1..=10))]
    level: Option<u8>,
}

/// Plays until the person leaves.
pub fn run(options: &Options) -> Result<()> {
    let variant = options.choice.variant()?;
    let strength = options.level.map(|level| format!(" --level {level}")).unwrap_or_default();
    let command = options.engine.clone().unwrap_or_else(|| variant.engine_command()) + &strength;
    let launch = Launch::new(&command, variant.entry(), NBOARD_DEPTH, PATIENCE)?;
    let watchdog = Watchdog::start().context("cannot start the watchdog")?;
    let mut adviser = Client::new(launch.clone(), &watchdog);
    adviser
        .start()
        .context("no engine; install Boyi's beside arena or on the PATH, or name one")?;

    let (table, side) = (variant.table()?, Seat::from(options.side));
    let occupant = |seat| match seat == side {
        true => Occupant::Person,
        false => Occupant::Engine(Client::new(launch.clone(), &watchdog)),
    };
    let occupants = Seat::all(table.seats()).map(occupant).collect();
    let session = Session::new(table, occupants, Timing::UNLIMITED);
    Dialogue { variant, side, command, session, adviser, screen: Screen::new()? }.run()
}

struct Dialogue {
    variant: Variant,
    side: Seat,
    command: String,
    session: Session,
    adviser: Client,
    screen: Screen,
}

fn failed(Failure { fault, .. }: Failure) -> anyhow::Error {
    anyhow!("the engine {fault}")
}

impl Dialogue {
    fn run(&mut self) -> Result<()> {
        let (entry, side) = (self.variant.entry(), self.side);
        let (name, example) = (entry.name(), entry.example());
        self.session.prepare().map_err(failed)?;
        self.screen
            .say(format_args!("{name}. You play {side}.\nType a move such as {example}."))?;
        self.screen.say("Or type rules, moves, hint, undo, save, resign or quit.")?;
        loop {
            self.let_engines_play()?;
            self.draw()?;
            if let State::Over(standing, result) = self.session.state() {
                self.session.table().ending().iter().try_for_each(|why| self.screen.say(why))?;
                self.screen.announce(&verdict(standing, &result, side))?;
                self.screen.say("You can undo, save or quit.")?;
            }
            if !self.let_person_play()? {
                return Ok(());
            }
        }
    }

    fn draw(&mut self) -> Result<()> {
        self.screen.draw(&self.session.table().scene().picture(Language::English))
    }

    /// Goes on until it is the person's turn or the game is over.
    fn let_engines_play(&mut self) -> Result<()> {
        loop {
            match self.session.step().map_err(failed)? {
                Step::Moved(mv) => {
                    self.screen.say(format_args!("The engine plays {}.", mv.text))?;
                    self.mention_forced_pass()?;
                }
                Step::Counted => {}
                Step::AwaitsCount(dead) => self.agree_on_dead_stones(dead)?,
                Step::AwaitsMove(_) | Step::Over(..) => return Ok(()),
            }
        }
    }

    fn agree_on_dead_stones(&mut self, mut dead: Option<String>) -> Result<()> {
        if let Some(named) = &dead {
            self.draw()?;
            let stones = named.split_whitespace().collect::<Vec<_>>().join(" ");
            self.screen.say(format_args!(
                "Both passed. Dead stones, by the engine: {}.",
                if stones.is_empty() { "none" } else { &stones }
            ))?;
            let answer = self.screen.ask("Do you agree? (yes or no) ")?;
            if answer.is_some_and(|answer| answer.starts_with(['n', 'N'])) {
                dead = None;
            }
        }
        self.session.settle(dead.as_deref());
        if dead.is_none() {
            self.screen.say(
                "Play on and capture what is dead. After two more passes, all that is left lives.",
            )?;
        }
        Ok(())
    }

    /// Answers commands until one changes the game. Returns false if the person leaves.
    fn let_person_play(&mut self) -> Result<bool> {
        let (entry, is_over) = (self.variant.entry(), self.session.state().mover().is_none());
        let prompt = if is_over { "> ".to_owned() } else { format!("{}> ", self.side) };
        while let Some(line) = self.screen.ask(&prompt)? {
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let answer = match word.to_lowercase().as_str() {
                "" => continue,
                "quit" | "exit" | "q" => break,
                "help" | "?" => format!("Type a move such as {}, or:\n{HELP}", entry.example()),
                "rules" => textwrap::fill(&entry.rules().to_string(), screen::WIDTH),
                "save" => {
                    self.save(rest.trim()).unwrap_or_else(|error| format!("Not saved: {error:#}."))
                }
                "undo" if self.session.undo() => return Ok(true),
                "undo" => "You have made no move to take back.".to_owned(),
                _ if is_over => "The game is over. You can undo, save or quit.".to_owned(),
                "moves" => screen::wrapped(&self.session.table().legal_moves()),
                "hint" => self.hint()?,
                "resign" => {
                    self.session.concede(self.side, Concession::Resignation);
                    return Ok(true);
                }
                _ => match self.play(&line) {
                    Ok(()) => return self.mention_forced_pass().map(|()| true),
                    Err(cause) => format!(
                        "You cannot play {line:.40}: {cause}.\nType moves to see what you can, or help."
                    ),
                },
            };
            self.screen.say(answer)?;
        }
        Ok(false)
    }

    /// Plays the first reading of a line that is in the game's notation.
    fn play(&mut self, line: &str) -> Result<(), Refusal> {
        let mut outcome = self.session.play(line);
        for reading in readings(line) {
            if let Err(Refusal::Unreadable(_)) = outcome {
                outcome = self.session.play(&reading);
            }
        }
        outcome
    }

    fn mention_forced_pass(&mut self) -> Result<()> {
        match self.session.table().moves().last().filter(|mv| mv.is_silent) {
            Some(pass) if pass.seat == self.side => {
                self.screen.say("You have no move, so you pass.")
            }
            Some(_) => self.screen.say("The engine has no move, so it passes."),
            None => Ok(()),
        }
    }

    fn hint(&mut self) -> Result<String> {
        let (table, seat) = (self.session.table(), self.side);
        let mut ask = |command: &str| {
            self.adviser.query(table, command).map_err(|fault| failed(Failure { seat, fault }))
        };
        if let Some(hint) = ask("hint")? {
            return Ok(advice(&hint));
        }
        let mv = ask(&format!("reg_genmove {seat}"))?;
        Ok(mv.map_or("This engine gives no hints.".to_owned(), |mv| format!("Try {mv}.")))
    }

    /// Never overwrites a file.
    fn save(&self, name: &str) -> Result<String> {
        let table = self.session.table();
        let player = |seat| if self.session.is_person(seat) { "Human" } else { &self.command };
        let players: Vec<&str> = Seat::all(table.seats()).map(player).collect();
        let result =
            if let State::Over(_, result) = self.session.state() { result } else { "?".to_owned() };
        let options = &self.variant.flags();
        let (extension, text) =
            table.saved(&Heading { players: &players, options, result: &result, remark: "" });
        let numbered = |number| format!("{}-{number}.{extension}", self.variant.entry().id);
        let unused = || (1..).map(numbered).find(|name| !std::path::Path::new(name).exists());
        let name = Some(name.trim_matches('"').to_owned())
            .filter(|name| !name.is_empty())
            .or_else(unused)
            .unwrap_or_default();
        File::create_new(&name)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .with_context(|| name.clone())?;
        Ok(format!("Saved as {name}."))
    }
}
