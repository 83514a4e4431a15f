//! A board game as GoGui can play it, where a move is a single point: a step is two moves by the
//! same side, one to lift the piece and one to drop it.

use std::fmt;
use std::str::FromStr;

use common::Color;
use common::game::{Game, IllegalMove, NotationError, Outcome, Record};
use common::grid::{GridGame, Point};
use common::model::Stop;
use common::picture::Picture;

use crate::player::{Analysis, Limits, Line, Player, Strength};

/// A point, or the pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Click(Option<Point>);

impl fmt::Display for Click {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(point) => point.fmt(f),
            None => f.write_str("pass"),
        }
    }
}

impl FromStr for Click {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Click, NotationError> {
        (!text.eq_ignore_ascii_case("pass")).then(|| text.parse()).transpose().map(Click)
    }
}

/// A position and the clicks of an unfinished move, which its text gives after a `+` each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clicked<G> {
    /// The position before the move.
    pub position: G,
    clicks: Vec<Point>,
}

impl<G: GridGame> Clicked<G> {
    /// One side's pieces, with the steps so far made.
    pub fn pieces(&self, color: Color) -> u64 {
        let steps = self.clicks.chunks_exact(2).filter(|_| color == self.to_move());
        steps.flatten().fold(self.position.pieces(color), |pieces, point| pieces ^ point.bit())
    }

    /// The steps so far, each from a point to a point.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (Point, Point)> {
        self.clicks.chunks_exact(2).map(|step| (step[0], step[1]))
    }

    /// The piece that has been lifted and not yet dropped.
    pub fn lifted(&self) -> Option<Point> {
        self.clicks.chunks_exact(2).remainder().first().copied()
    }

    /// Each way to finish the move: the clicks that it takes, and the move as a whole.
    fn completions(&self) -> impl Iterator<Item = (Vec<Click>, G::Move)> {
        self.position.spellings().into_iter().filter_map(|mv| {
            let touched = G::touched(mv);
            let rest =
                touched.strip_prefix(&self.clicks[..])?.iter().map(|&point| Click(Some(point)));
            Some((if touched.is_empty() { vec![Click(None)] } else { rest.collect() }, mv))
        })
    }
}

impl<G: GridGame> Game for Clicked<G> {
    type Move = Click;

    const NAME: &'static str = G::NAME;
    const NOTATION: &'static str =
        "a move is one point, such as c3: first where a piece is lifted, then where it is dropped";
    const DRAWING_REPETITION: Option<usize> = G::DRAWING_REPETITION;

    fn to_move(&self) -> Color {
        self.position.to_move()
    }

    fn successors(&self, mut visit: impl FnMut(Click, Self)) {
        let mut clicks: Vec<Click> = self.completions().map(|(clicks, _)| clicks[0]).collect();
        clicks.sort_unstable();
        clicks.dedup();
        for click in clicks {
            visit(click, self.play(click).expect("it is the start of a legal move"));
        }
    }

    fn play(&self, click: Click) -> Result<Self, IllegalMove> {
        match self.completions().find(|(clicks, _)| clicks[0] == click) {
            None => Err(IllegalMove(format!("no legal move goes on with {click}"))),
            Some((clicks, mv)) if clicks.len() == 1 => {
                Ok(Clicked { position: self.position.play(mv)?, clicks: Vec::new() })
            }
            Some(_) => {
                let clicks = self.clicks.iter().copied().chain(click.0).collect();
                Ok(Clicked { position: self.position.clone(), clicks })
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.position.outcome()
    }

    fn picture(&self, _: Option<Click>) -> Picture {
        let clicks: String = self.clicks.iter().map(|point| format!(" {point}")).collect();
        let picture = self.position.picture(None);
        if clicks.is_empty() {
            picture
        } else {
            picture.with_caption(format_args!("Clicked so far:{clicks}"))
        }
    }
}

impl<G: GridGame> fmt::Display for Clicked<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.position)?;
        self.clicks.iter().try_for_each(|point| write!(f, " +{point}"))
    }
}

impl<G: GridGame> FromStr for Clicked<G> {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let mut parts = text.split(" +");
        let start = Clicked { position: parts.next().unwrap_or(text).parse()?, clicks: Vec::new() };
        parts.try_fold(start, |clicked, click| {
            clicked.play(click.parse()?).map_err(|e| NotationError(e.0))
        })
    }
}

type Searched<G> = (Record<G>, Analysis<G>);

/// Plays by clicks as `P` plays by moves. It searches once for all the clicks of a move.
pub struct Clicking<P: Player> {
    player: P,
    last: Option<Searched<P::Game>>,
}

impl<P: Player> Clicking<P> {
    /// Wraps a player.
    pub fn new(player: P) -> Clicking<P> {
        Clicking { player, last: None }
    }
}

impl<P: Player<Game: GridGame>> Player for Clicking<P> {
    type Game = Clicked<P::Game>;

    const LEVELS: [Strength; 10] = P::LEVELS;

    fn search(
        &mut self,
        record: &Record<Self::Game>,
        limits: Limits,
        stop: Stop<'_>,
        _: &mut dyn FnMut(&Analysis<Self::Game>),
    ) -> Analysis<Self::Game> {
        let (clicked, whole) = (record.position(), whole_moves(record));
        let completions: Vec<_> =
            clicked.completions().map(|(clicks, mv)| (clicks, clicked.position.play(mv))).collect();
        let as_clicks = |analysis: &Analysis<P::Game>| -> Vec<Line<Self::Game>> {
            let lines = analysis.lines.iter().filter_map(
                |&Line { ref moves, score, depth, certainty, .. }| {
                    let result = clicked.position.play(moves[0]);
                    let (clicks, _) = completions.iter().find(|(_, reached)| *reached == result)?;
                    Some(Line { moves: clicks.clone(), score, depth, certainty, plies: None })
                },
            );
            lines.collect()
        };

        let under_way = self
            .last
            .as_ref()
            .filter(|(searched, _)| *searched == whole && !clicked.clicks.is_empty());
        if let Some(lines) =
            under_way.map(|(_, analysis)| as_clicks(analysis)).filter(|lines| !lines.is_empty())
        {
            return Analysis { lines, solved: false, nodes: 0 };
        }
        // If someone else began this move, the best one may no longer be open.
        let lines = if clicked.clicks.is_empty() { limits.lines } else { usize::MAX };
        let analysis = self.player.search(&whole, Limits { lines, ..limits }, stop, &mut |_| {});
        let (mut lines, Analysis { solved, nodes, .. }) = (as_clicks(&analysis), &analysis);
        lines.truncate(if clicked.clicks.is_empty() { usize::MAX } else { limits.lines });
        let answer = Analysis { lines, solved: *solved, nodes: *nodes };
        self.last = Some((whole, analysis));
        answer
    }

    fn moves_to_budget(clicked: &Self::Game) -> u32 {
        P::moves_to_budget(&clicked.position)
    }

    fn variety(clicked: &Self::Game) -> f32 {
        P::variety(&clicked.position)
    }

    fn is_solvable(clicked: &Self::Game) -> bool {
        P::is_solvable(&clicked.position)
    }

    /// The only click on offer may still begin several moves.
    fn is_forced(clicked: &Self::Game) -> bool {
        P::is_forced(&clicked.position)
    }
}

/// The game without its unfinished moves.
fn whole_moves<G: GridGame>(record: &Record<Clicked<G>>) -> Record<G> {
    let mut whole = Record::new(record.start().position.clone());
    for next in record.positions().skip(1).filter(|clicked| clicked.clicks.is_empty()) {
        let position = whole.position();
        let mv = position
            .moves()
            .into_iter()
            .find(|&mv| position.play(mv).as_ref() == Ok(&next.position));
        whole.play(mv.expect("the clicks made a move")).expect("that move was legal");
    }
    whole
}
