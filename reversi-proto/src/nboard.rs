//! Version 2 of NBoard's protocol: a line for each command, and no acknowledgements.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use common::clock::{Clock, TimeControl};
use common::game::{Game, Record};
use common::protocol::{Input, MAX_LINE_BYTES, Signals, Stop, Timed, unless_closed};
use common::reversi::records::ggf::{self, TimedGame};
use common::reversi::{Move, Position};
use common::text::printable;
use common::{ByColor, Color};
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{space1, u32 as number, usize as count};
use nom::combinator::{all_consuming, opt, rest, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::engine::Engine;
use crate::player::{Analysis, Certainty, Limits, Line};
use crate::reversi::Reversi;

/// The most time for one position of `analyze`, when no depth is set.
const REVIEW_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Request<'a> {
    Hello,
    SetDepth(u32),
    SetGame(&'a str),
    Move(&'a str),
    Go,
    Hint(usize),
    Analyze,
    Learn,
    Ping(Option<&'a str>),
    Quit,
}

/// `None` for a line to ignore. That includes `set contempt`: a draw is always worth 0.
fn parse(line: &str) -> Option<Request<'_>> {
    let word = |word| (tag(word), space1);
    let parsed: IResult<&str, _> = all_consuming(alt((
        value(Request::Hello, (word("nboard"), number)),
        preceded((word("set"), word("depth")), number).map(Request::SetDepth),
        preceded((word("set"), word("game")), rest).map(Request::SetGame),
        preceded(word("move"), rest).map(Request::Move),
        preceded(word("hint"), count).map(Request::Hint),
        preceded(tag("ping"), opt(preceded(space1, rest))).map(Request::Ping),
        value(Request::Go, tag("go")),
        value(Request::Analyze, tag("analyze")),
        value(Request::Learn, tag("learn")),
        value(Request::Quit, tag("quit")),
    )))
    .parse(line.trim_start_matches('\u{feff}').trim());
    parsed.ok().map(|(_, request)| request)
}

/// Whether a program's first line of input chooses this protocol.
pub fn is_greeting(line: &str) -> bool {
    parse(line) == Some(Request::Hello)
}

/// Serves NBoard until `quit` or the end of input. A closed `out` ends it quietly.
pub fn serve(
    engine: &mut Engine<Reversi>,
    source: impl Read + Send + 'static,
    out: impl Write,
) -> io::Result<()> {
    let input = Input::spawn(source, |line| matches!(parse(line), Some(Request::Ping(_))))?;
    let (launch_depth, signals) = (engine.settings.depth, &*input.signals);
    let out = Output { out, signals, failure: Ok(()) };
    let mut session = Session { engine, out, launch_depth, signals, line: 0 };
    for line in input.lines() {
        session.line = line.number;
        match parse(&line.text) {
            _ if line.cut => {
                session.out.refuse(format_args!("line longer than {MAX_LINE_BYTES} bytes"))
            }
            Some(Request::Quit) => break,
            Some(request) => session.answer(request),
            None => log::info!("ignored: {:.200}", line.text.trim()),
        }
        if session.out.failure.is_err() {
            break;
        }
        let stop = input.signals.on_input(line.number);
        if !stop.requested() {
            session.engine.ponder(stop);
        }
    }
    unless_closed(session.out.failure)
}

/// Flushes each line. It keeps the first failure, which also ends the search.
struct Output<'a, W> {
    out: W,
    signals: &'a Signals,
    failure: io::Result<()>,
}

impl<W: Write> Output<'_, W> {
    fn line(&mut self, text: impl Display) {
        if self.failure.is_ok() {
            let written = self.out.write_all(format!("{text}\n").as_bytes());
            self.failure =
                written.and_then(|()| self.out.flush()).inspect_err(|_| self.signals.hang_up());
        }
    }

    /// The protocol has no errors, but NBoard shows a status.
    fn refuse(&mut self, cause: impl Display) {
        self.line(format_args!("status Error: {}", printable(&cause.to_string())));
    }
}

struct Session<'a, W> {
    engine: &'a mut Engine<Reversi>,
    out: Output<'a, W>,
    /// `--depth`, which the GUI may lower but not raise.
    launch_depth: Option<u32>,
    signals: &'a Signals,
    /// The number of the line being answered.
    line: u64,
}

impl<W: Write> Session<'_, W> {
    fn answer(&mut self, request: Request<'_>) {
        match request {
            Request::Hello => self.out.line("set myname Boyi"),
            Request::SetDepth(depth) => {
                let depth = depth.clamp(1, self.launch_depth.unwrap_or(u32::MAX).max(1));
                self.engine.settings.depth = Some(depth);
                self.out.line(format_args!("set myname Boyi{depth}"));
            }
            Request::SetGame(text) => match ggf::parse(text) {
                Ok(game) => self.set_game(game),
                Err(cause) => self.out.refuse(cause),
            },
            Request::Move(text) => self.play(text),
            Request::Go => self.go(self.signals.on_interrupt(self.line)),
            Request::Hint(lines) => self.hint(lines, self.signals.on_input(self.line)),
            Request::Analyze => self.analyze(self.signals.on_interrupt(self.line)),
            Request::Learn => self.out.line("learned"),
            Request::Ping(number) => self.out.line(format_args!("pong {}", number.unwrap_or("0"))),
            Request::Quit => {}
        }
    }

    fn set_game(&mut self, game: TimedGame) {
        self.engine.start(game.record);
        *self.engine.clocks() = ByColor::from_fn(|color| {
            let control = |(main, increment)| TimeControl::Fischer { main, increment };
            Clock::new(game.time[color].map(control).unwrap_or_default())
        });
        for (color, taken) in game.times_taken {
            self.engine.clocks()[color].spend(taken);
        }
    }

    fn play(&mut self, text: &str) {
        let (Ok(mv), taken) = ggf::timed_move(text) else {
            return self.out.refuse(format_args!("{text:.20} is no move"));
        };
        match self.engine.play(None, mv) {
            Ok(()) => {
                let mover: Color = self.engine.record().position().to_move().opponent();
                self.engine.clocks()[mover].spend(taken);
            }
            Err(cause) => self.out.refuse(format_args!("illegal move: {cause}")),
        }
    }

    fn go(&mut self, stop: Stop<'_>) {
        let start = Instant::now();
        self.out.line("status Thinking");
        let (mv, score) = match self.engine.choose(None, true, stop) {
            Ok(Some(line)) => (line.moves[0], line.score),
            _ => (Move::Pass, self.engine.record().position().board().final_margin() as f32),
        };
        self.out.line("status");
        self.out.line(format_args!(
            "=== {}/{score:.2}/{:.3}",
            move_text(mv),
            start.elapsed().as_secs_f64()
        ));
    }

    /// Without a depth this goes on until the position is solved or more input comes.
    fn hint(&mut self, lines: usize, stop: Stop<'_>) {
        let (start, settings, out) = (Instant::now(), self.engine.settings, &mut self.out);
        let deadline = settings.move_time.map(|time| start + time);
        let limits = Limits { lines, depth: settings.depth, deadline, ..Limits::default() };
        out.line("status Analysing");
        self.engine.analyse(None, limits, stop, &mut |analysis: &Analysis<Position>| {
            analysis.lines.iter().for_each(|line| out.line(search_text(line)));
            out.line(format_args!(
                "nodestats {} {:.3}",
                analysis.nodes,
                start.elapsed().as_secs_f64()
            ));
        });
        out.line("status");
    }

    /// Scores are Black's, as NBoard plots them. It goes backwards, so that each search finds the
    /// later ones in the table.
    fn analyze(&mut self, stop: Stop<'_>) {
        let positions: Vec<Position> = self.engine.record().positions().copied().collect();
        let settings = self.engine.settings;
        let time = settings.move_time.or(settings.depth.is_none().then_some(REVIEW_TIME));
        self.out.line("status Analysing the game");
        for (moves, position) in positions.into_iter().enumerate().rev() {
            let deadline = time.map(|time| Instant::now() + time);
            let limits = Limits { depth: settings.depth, deadline, ..Limits::default() };
            let analysis =
                self.engine.analyse(Some(&Record::new(position)), limits, stop, &mut |_| {});
            if stop.requested() {
                break;
            }
            let score = analysis
                .lines
                .first()
                .map_or(position.board().final_margin() as f32, |line| line.score);
            let lead = -position.to_move().white_sign() * score + 0.0; // and -0 becomes 0
            self.out.line(format_args!("analysis {moves} {lead:.2}"));
        }
        self.out.line("status");
    }
}

fn move_text(mv: Move) -> String {
    if mv == Move::Pass { "PA".to_owned() } else { mv.to_string().to_uppercase() }
}

fn search_text(line: &Line<Position>) -> String {
    let variation: String = line.moves.iter().copied().map(move_text).collect();
    let depth = match line.certainty {
        Certainty::Estimate => line.depth.to_string(),
        Certainty::Probable(percent) => format!("{percent}%"),
        Certainty::Proven => "100%".to_owned(),
    };
    format!("search {variation} {:.2} 0 {depth}", line.score)
}
