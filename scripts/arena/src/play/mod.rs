//! A person against an engine, in the terminal.

mod screen;
mod wording;

use std::fs::File;
use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::value_parser;
use common::Color;
use common::clock::{Clock, TimeControl};
use common::game::Outcome;

use self::screen::Screen;
use self::wording::{HELP, about, advice, as_move, verdict};
use crate::engine::watchdog::Watchdog;
use crate::engine::{Engine, Fault, Launch, Request};
use crate::table::{Heading, Kind, State, Table, Variant};

const PATIENCE: Duration = Duration::from_secs(600);
const NBOARD_DEPTH: u32 = 8;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    variant: Variant,
    /// An engine's command line [default: ours]
    engine: Option<String>,
    /// Your side; Black moves first
    #[arg(long = "as", value_name = "black|white", default_value = "black")]
    side: Color,
    /// Our engine's level: 1 suits a beginner, 10 is full strength
    #[arg(long, value_name = "1..10", value_parser = value_parser!(u8).range(1..=10))]
    level: Option<u8>,
}

fn engine_command(Options { variant, engine, level, .. }: &Options) -> String {
    let ours = match variant.game {
        Kind::Go => "gtp-go".to_owned(),
        game => format!("{}-proto{}", game.name(), if variant.misere { " --misere" } else { "" }),
    };
    let strength = level.map(|level| format!(" --level {level}")).unwrap_or_default();
    engine.clone().unwrap_or(ours) + &strength
}

pub fn run(options: &Options) -> Result<()> {
    let (table, command) = (options.variant.table()?, engine_command(options));
    let watchdog = Watchdog::start().context("cannot start the watchdog")?;
    let engine =
        Launch::new(&command, options.variant.game, NBOARD_DEPTH, PATIENCE)?.start(&watchdog);
    let engine =
        engine.context("no engine; install Boyi's beside arena or on the PATH, or name one")?;
    Session { options, command, table, engine, screen: Screen::new()?, resigned: None }.run()
}

struct Session<'a> {
    options: &'a Options,
    command: String,
    table: Box<dyn Table>,
    engine: Box<dyn Engine>,
    screen: Screen,
    resigned: Option<Color>,
}

fn failed(fault: Fault) -> anyhow::Error {
    anyhow!("the engine {fault}")
}

impl Session<'_> {
    fn run(&mut self) -> Result<()> {
        let ((name, example, _), side) = (about(self.options.variant.game), self.options.side);
        self.engine.new_game(&*self.table, TimeControl::Unlimited).map_err(failed)?;
        self.screen
            .say(format_args!("{name}. You play {side}.\nType a move such as {example}."))?;
        self.screen.say("Or type rules, moves, hint, undo, save, resign or quit.")?;
        loop {
            self.let_engine_play()?;
            self.screen.draw(&self.table.picture())?;
            if let State::Over(outcome, result) = self.state() {
                self.screen.announce(&verdict(outcome, &result, side))?;
                self.screen.say("You can undo, save or quit.")?;
            }
            if !self.let_person_play()? {
                return Ok(());
            }
        }
    }

    fn state(&self) -> State {
        let winner = self.resigned.map(Color::opponent);
        winner.map_or_else(
            || self.table.state(),
            |winner| State::Over(Outcome::Win(winner), format!("{}+R", winner.initial())),
        )
    }

    /// Goes on until it is the person's turn or the game is over.
    fn let_engine_play(&mut self) -> Result<()> {
        loop {
            let (color, clean_up) = match self.state() {
                State::Turn(color) => (color, false),
                State::CleanUp(color) => (color, true),
                State::Counting => {
                    self.agree_on_dead_stones()?;
                    continue;
                }
                State::Over(..) => return Ok(()),
            };
            if color == self.options.side {
                return Ok(());
            }
            let request = Request {
                color,
                clean_up,
                control: TimeControl::Unlimited,
                clock: Clock::default(),
                grace: Duration::ZERO,
            };
            let (mv, _) = self.engine.generate(&*self.table, request).map_err(failed)?;
            if mv.eq_ignore_ascii_case("resign") {
                self.resigned = Some(color);
                // It has made no move, so it must be told the game afresh if this is undone.
                return self.engine.new_game(&*self.table, TimeControl::Unlimited).map_err(failed);
            }
            self.table.play(&mv).map_err(|cause| {
                failed(Fault::Illegal(mv.clone(), format!("{cause}, so the game cannot go on")))
            })?;
            self.screen.say(format_args!("The engine plays {mv}."))?;
            self.mention_forced_pass()?;
        }
    }

    fn agree_on_dead_stones(&mut self) -> Result<()> {
        let mut opinions = Vec::new();
        if let Some(dead) =
            self.engine.query(&*self.table, "final_status_list dead").map_err(failed)?
        {
            self.screen.draw(&self.table.picture())?;
            let stones = dead.split_whitespace().collect::<Vec<_>>().join(" ");
            self.screen.say(format_args!(
                "Both passed. Dead stones, by the engine: {}.",
                if stones.is_empty() { "none" } else { &stones }
            ))?;
            if !self
                .screen
                .ask("Do you agree? (yes or no) ")?
                .is_some_and(|answer| answer.starts_with(['n', 'N']))
            {
                opinions = vec![dead; 2];
            }
        }
        self.table.count(&opinions);
        if opinions.is_empty() {
            self.screen.say(
                "Play on and capture what is dead. After two more passes, all that is left lives.",
            )?;
        }
        Ok(())
    }

    /// Answers commands until one changes the game. Returns false if the person leaves.
    fn let_person_play(&mut self) -> Result<bool> {
        let is_over = matches!(self.state(), State::Over(..));
        let prompt = if is_over { "> ".to_owned() } else { format!("{}> ", self.options.side) };
        while let Some(line) = self.screen.ask(&prompt)? {
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let answer = match word.to_lowercase().as_str() {
                "" => continue,
                "quit" | "exit" | "q" => break,
                "help" | "?" => format!(
                    "Type a move such as {}, or:\n{HELP}",
                    about(self.options.variant.game).1
                ),
                "rules" => about(self.options.variant.game).2.trim_end().to_owned(),
                "save" => {
                    self.save(rest.trim()).unwrap_or_else(|error| format!("Not saved: {error:#}."))
                }
                "undo" if self.undo() => return Ok(true),
                "undo" => "You have made no move to take back.".to_owned(),
                _ if is_over => "The game is over. You can undo, save or quit.".to_owned(),
                "moves" => screen::wrapped(&self.table.legal_moves()),
                "hint" => self.hint()?,
                "resign" => {
                    self.resigned = Some(self.options.side);
                    return Ok(true);
                }
                _ => match self.table.play(&as_move(&line, self.options.variant.game)) {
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

    fn mention_forced_pass(&mut self) -> Result<()> {
        match self.table.moves().last().filter(|mv| mv.is_silent) {
            Some(pass) if pass.color == self.options.side => {
                self.screen.say("You have no move, so you pass.")
            }
            Some(_) => self.screen.say("The engine has no move, so it passes."),
            None => Ok(()),
        }
    }

    fn undo(&mut self) -> bool {
        if self.resigned.take() == Some(self.options.side) {
            return true;
        }
        let last_own = self
            .table
            .moves()
            .iter()
            .rposition(|mv| mv.color == self.options.side && !mv.is_silent);
        last_own.map(|moves| self.table.truncate(moves)).is_some()
    }

    fn hint(&mut self) -> Result<String> {
        if let Some(hint) = self.engine.query(&*self.table, "hint").map_err(failed)? {
            return Ok(advice(&hint));
        }
        let mv = self
            .engine
            .query(&*self.table, &format!("reg_genmove {}", self.options.side))
            .map_err(failed)?;
        Ok(mv.map_or("This engine gives no hints.".to_owned(), |mv| format!("Try {mv}.")))
    }

    /// Never overwrites a file.
    fn save(&self, name: &str) -> Result<String> {
        let mut players = ["Human", &self.command];
        players.rotate_left(self.options.side as usize);
        let result =
            if let State::Over(_, result) = self.state() { result } else { "?".to_owned() };
        let (extension, text) = self.table.saved(&Heading { players, result: &result, remark: "" });
        let numbered =
            |number| format!("{}-{number}.{extension}", self.options.variant.game.name());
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
