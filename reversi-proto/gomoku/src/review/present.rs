//! A review in words, for the terminal and for the page that all the games share.

use boyi_engine::player::Verdict;
use common::games::gomoku::{ENTRY, Move, Point, Position};
use common::model::scene::{Cell, Terrain};
use common::model::{Language, Message, Playable, Presented, Seat};
use common::report::{Diagram, Frame, Graph, Judged, Replay, Report, SHOWN, Spot, Step, Surface};
use common::{Color, report};

use super::{Prospect, Review, Turn, WORDS};
use crate::Threats;

/// The least loss that is a mistake, in percentage points of the chance of winning.
const MISTAKE: f32 = 20.0;
/// The moves that are shown of a line that is not a proven win.
const LINE_MOVES: usize = 6;

impl Review {
    /// The facts, every move, and the moves that deserve a look, for a terminal.
    pub fn summary(&self, language: Language) -> String {
        let mut text = self.report(language).summary_in(true, language) + "\n";
        let turns = (1..).zip(self.record.positions().zip(&self.turns));
        let lessons: Vec<_> = turns
            .flat_map(|(number, (position, turn))| lessons(number, position.next_stone(), turn))
            .collect();
        let heading = if lessons.is_empty() { WORDS.say("no-wins") } else { WORDS.say("wins") };
        [heading].iter().chain(&lessons).for_each(|line| text += &(line.text(language) + "\n"));
        text
    }

    /// One page that needs nothing else, with a board that steps through the game.
    pub fn html(&self, language: Language) -> String {
        let (report, start) = (self.report(language), self.record.start());
        let (surface, columns) = surface(start);
        let mut replay = Replay::new(surface, columns, start.size().rows());
        let mut first = Frame::start(pieces(start), language);
        first.comment = self.comment(0);
        replay.push(first);
        for ((position, turn), judged) in
            self.record.positions().zip(&self.turns).zip(&report.moves)
        {
            let step = steps(position, &[turn.played]).remove(0);
            let mut frame = Frame::of_move(judged.number, judged.color, step, language);
            let verdict = WORDS.say("verdict").with("loss", format!("{:.0}", judged.loss));
            frame.verdict = verdict.with("standing", &judged.standing).text(language);
            (frame.comment, frame.mistake) = (judged.comment.clone(), is_notable(turn));
            if !turn.is_best() {
                frame.better = steps(position, shown(&turn.best));
            }
            if frame.mistake {
                frame.punishment =
                    steps(&position.after(Move::Place(turn.played)), shown(&turn.reply));
            }
            replay.push(frame);
        }
        replay.html(&report, &self.listed(), language)
    }

    /// The numbers of all moves that miss or allow a forced win, and while there is room, of the
    /// largest other mistakes.
    fn listed(&self) -> Vec<usize> {
        let mut notable: Vec<_> = (1..).zip(&self.turns).filter(|(_, t)| is_notable(t)).collect();
        let forced = notable.iter().filter(|(_, turn)| is_forced(turn)).count();
        notable.sort_by(|(_, a), (_, b)| {
            is_forced(b).cmp(&is_forced(a)).then(b.loss().total_cmp(&a.loss()))
        });
        notable.into_iter().take(SHOWN.max(forced)).map(|(number, _)| number).collect()
    }

    fn report(&self, language: Language) -> Report {
        let judge = |(number, (position, turn)): (usize, (&Position, &Turn))| Judged {
            number,
            color: position.next_stone(),
            played: turn.played.to_string(),
            line: shown(&turn.best).iter().map(ToString::to_string).collect(),
            loss: 100.0 * turn.loss(),
            exact: !turn.is_best() && turn.best.verdict.and(turn.reply.verdict).is_some(),
            standing: standing(position.next_stone(), turn).text(language),
            comment: self.comment(number),
            diagram: is_notable(turn).then(|| diagram(position, turn)),
        };
        let prospects = self.turns.iter().take(1).map(|turn| &turn.best);
        let prospects = prospects.chain(self.turns.iter().map(|turn| &turn.reply));
        let chances = prospects.zip(self.record.positions()).map(|(prospect, position)| {
            if position.next_stone() == Color::Black {
                prospect.chance
            } else {
                1.0 - prospect.chance
            }
        });
        Report {
            players: self.notes.players.clone(),
            facts: self.facts(language),
            unit: "percentage points",
            threshold: MISTAKE,
            method: self.method().text(language),
            graphs: vec![Graph::of_win_rate("Black's win rate", chances)],
            moves: (1..).zip(self.record.positions().zip(&self.turns)).map(judge).collect(),
        }
    }

    fn comment(&self, number: usize) -> String {
        self.notes.comments.get(number).cloned().unwrap_or_default()
    }

    fn facts(&self, language: Language) -> Vec<(&'static str, String)> {
        let (notes, start) = (&self.notes, self.record.start());
        let option = ENTRY.option("rule").expect("the game has this option");
        let rule = if notes.rule.is_some() { WORDS.say("rule") } else { WORDS.say("rule-unnamed") };
        let rule = rule.about("rule", ENTRY.value_label(option, &start.rule().to_string()));
        let rule = rule.with("columns", start.size().columns()).with("rows", start.size().rows());
        let result = match (notes.foul, self.record.result()) {
            (Some(point), _) => WORDS.say("foul").with("point", point),
            (_, Some(result)) => Message::verbatim(result),
            _ if notes.result.is_empty() => WORDS.say("unfinished"),
            _ => Message::verbatim(&notes.result),
        };
        let facts = [
            ("Event", notes.event.clone()),
            ("Date", notes.date.clone()),
            ("Rule", rule.text(language)),
            ("Result", result.text(language)),
        ];
        facts.into_iter().filter(|(_, text)| !text.is_empty()).collect()
    }

    fn method(&self) -> Message {
        let time = self.effort.time.map(|time| format!("--move-time {}", time.as_secs_f64()));
        let depth = self.effort.depth.map(|depth| format!("--depth {depth}"));
        let nodes = self.most_nodes.map(|nodes| format!("--nodes {nodes}"));
        let limits: Vec<String> = [time, depth, nodes].into_iter().flatten().collect();
        WORDS.say("method").with("limits", limits.join(" "))
    }
}

fn is_forced(turn: &Turn) -> bool {
    turn.misses_win() || turn.allows_win()
}

fn is_notable(turn: &Turn) -> bool {
    is_forced(turn) || 100.0 * turn.loss() >= MISTAKE
}

fn shown(prospect: &Prospect) -> &[Point] {
    let most = if prospect.is(Verdict::Win) { usize::MAX } else { LINE_MOVES };
    &prospect.line[..prospect.line.len().min(most)]
}

/// How the game stands after a move by `mover`.
fn standing(mover: Color, turn: &Turn) -> Message {
    let side = |color| Seat::from(color).title();
    let blacks = if mover == Color::Black { 1.0 - turn.reply.chance } else { turn.reply.chance };
    let standing = match turn.reply.verdict {
        Some(Verdict::Win) => WORDS.say("wins-by-force").about("side", side(mover.opponent())),
        Some(Verdict::Loss) if turn.reply.line.is_empty() => {
            WORDS.say("has-won").about("side", side(mover))
        }
        Some(Verdict::Loss) => WORDS.say("wins-by-force").about("side", side(mover)),
        Some(Verdict::Draw) => WORDS.say("drawn"),
        None => WORDS.say("blacks-chance").with("percent", format!("{:.0}", 100.0 * blacks)),
    };
    match (turn.misses_win(), turn.allows_win()) {
        (true, true) => WORDS.say("missed-and-allowed").about("standing", standing),
        (true, false) => WORDS.say("missed").about("standing", standing),
        (false, true) => WORDS.say("allowed").about("standing", standing),
        (false, false) => standing,
    }
}

/// A sentence for the forced win that a move missed, and one for that which it allowed.
fn lessons(number: usize, mover: Color, turn: &Turn) -> impl Iterator<Item = Message> {
    let told = move |lesson: Message, win: &Prospect| {
        let kind = match win.threats {
            Some(Threats::Fours) => WORDS.say("by-fours"),
            Some(Threats::Threes) => WORDS.say("by-threes"),
            None => WORDS.say("by-search"),
        };
        let heading = report::WORDS.say("move-heading").count("number", number);
        let heading = heading.about("side", Seat::from(mover).name()).with("played", turn.played);
        let line: Vec<String> = win.line.iter().map(ToString::to_string).collect();
        lesson.about("move", heading).about("win", kind).with("line", line.join(" "))
    };
    let missed = turn.misses_win().then(|| told(WORDS.say("misses"), &turn.best));
    missed.into_iter().chain(turn.allows_win().then(|| told(WORDS.say("allows"), &turn.reply)))
}

/// The page counts rows from the top.
fn spot(position: &Position, (column, row): Cell) -> Spot {
    (column, position.size().rows() - 1 - row)
}

fn surface(position: &Position) -> (Surface, String) {
    let scene = position.scene(None);
    let stars = scene.regions.iter().filter(|region| region.terrain == Terrain::Star);
    let stars = stars.flat_map(|region| &region.cells).map(|&cell| spot(position, cell));
    (Surface::Lines(stars.collect()), scene.columns)
}

fn pieces(position: &Position) -> Vec<Option<Color>> {
    let row = |row| (0..position.size().columns()).map(move |column| Point::new(column, row));
    let points = (0..position.size().rows()).rev().flat_map(row);
    points.map(|point| position.board().stone(point)).collect()
}

fn steps(position: &Position, line: &[Point]) -> Vec<Step> {
    let play = |now: &mut Position, point: &Point| {
        *now = now.play(Move::Place(*point)).ok()?;
        Some(Step {
            name: point.to_string(),
            spot: Some(spot(now, point.cell())),
            pieces: pieces(now),
        })
    };
    line.iter().scan(position.clone(), play).collect()
}

fn diagram(position: &Position, turn: &Turn) -> Diagram {
    let (surface, columns) = surface(position);
    let place = |point: Point| spot(position, point.cell());
    let stones = |color| position.board().stones(color).map(move |point| (place(point), color));
    let numbered = shown(&turn.best).iter().zip(position.next_stone().by_turns()).zip(1..);
    Diagram {
        surface,
        columns,
        stones: Color::BOTH.into_iter().flat_map(stones).collect(),
        played: Some(place(turn.played)),
        line: numbered.map(|((&point, color), number)| (place(point), color, number)).collect(),
    }
}
