//! Self-play games, with the search's opinion of every position, and their files.

use anyhow::{Context, Result, ensure};
use common::Color;
use common::games::gomoku::{Board, Move, Point, Position, Rule, Size};
use common::model::{Record, Stop};
use rand::rngs::Xoshiro256PlusPlus;

use rand::{RngExt, SeedableRng};
use reversi_proto::gomoku::eval::{MOST, UNIT};
use reversi_proto::gomoku::state::State;
use reversi_proto::gomoku::{Gomoku, Weights};
use reversi_proto::player::{Limits, Line, Verdict};
use reversi_proto::strategy::Strategy;

const MAGIC: &[u8] = b"Boyi Gomoku games 1\n";
/// The other rules use freestyle's weights.
pub const RULES: [Rule; 2] = [Rule::Freestyle, Rule::Renju];
/// A game that lasts this long is a draw.
const LONGEST: usize = 110;
/// The part of the moves that are chosen by chance, so that the games show mistakes too.
const RANDOM_MOVES: f64 = 0.08;
/// How far chance disturbs the order of those moves, in factors of e.
const RANDOM_SPREAD: f32 = 5.0;
/// Small enough to stay in the cache.
const TABLE_BYTES: usize = 1 << 19;

/// A move, and what the search thought before it.
#[derive(Clone, Copy)]
pub struct Turn {
    pub played: Point,
    /// The best move, and the score for the mover. The opening's moves have none.
    pub searched: Option<(Point, i16)>,
}

/// A game on the usual board. It ends where the winner needs no more search.
pub struct Game {
    pub rule: Rule,
    pub turns: Vec<Turn>,
}

pub fn player(weights: &Weights, nodes: u64) -> Gomoku {
    let start = Position::new(Rule::Freestyle, Size::USUAL);
    let mut player = Gomoku::new(start, weights.clone(), TABLE_BYTES).expect("the table is small");
    player.most_nodes = Some(nodes);
    player
}

/// A few stones close together, anywhere on the board, and one more that makes the game even.
pub fn opening(player: &mut Gomoku, rule: Rule, rng: &mut Xoshiro256PlusPlus) -> Record<Position> {
    let mut record = Record::new(Position::new(rule, Size::USUAL));
    let centre = [(); 2].map(|()| rng.random_range(0..9_usize) + rng.random_range(0..7_usize));
    let reach = rng.random_range(1..=4);
    for _ in 0..rng.random_range(1..=7) {
        let [x, y] =
            centre.map(|middle| (middle + rng.random_range(0..=2 * reach)).abs_diff(reach));
        // A point that is taken or off the board is just left out.
        record.push(Move::Place(Point::new(x, y))).ok();
    }
    let limits = Limits { depth: Some(3), ..Limits::default() };
    let even = player.balance(record.position(), false, 0.0, limits, Stop::NEVER);
    record.push(Move::Place(even.expect("the board is nearly empty").0[0])).expect("it is legal");
    record
}

/// Plays games of freestyle and of Renju by turns.
pub fn play(weights: &Weights, nodes: u64, games: usize, seed: u64) -> Vec<Game> {
    let (mut player, mut rng) = (player(weights, nodes), Xoshiro256PlusPlus::seed_from_u64(seed));
    let rules = RULES.into_iter().cycle().take(games);
    rules.map(|rule| play_one(&mut player, weights, rule, &mut rng)).collect()
}

fn play_one(
    player: &mut Gomoku,
    weights: &Weights,
    rule: Rule,
    rng: &mut Xoshiro256PlusPlus,
) -> Game {
    let mut record = opening(player, rule, rng);
    let (mut state, mut turns) = (State::new(record.start(), weights), Vec::new());
    for played in record.moves().filter_map(Move::point) {
        state.play(played);
        turns.push(Turn { played, searched: None });
    }
    while turns.len() < LONGEST && state.sure_win().is_none() && record.standing().is_none() {
        let (line, most) = (best_line(player, &record), MOST as f32);
        let (best, score) =
            (line.moves[0].point().expect("there is no Swap2"), line.score * UNIT as f32);
        let is_random = rng.random_bool(RANDOM_MOVES) && line.verdict().is_none();
        let played = if is_random { plausible(&mut state, rng).unwrap_or(best) } else { best };
        turns.push(Turn { played, searched: Some((best, score.clamp(-most, most) as i16)) });
        state.play(played);
        record.push(Move::Place(played)).expect("the move is legal");
    }
    Game { rule, turns }
}

fn plausible(state: &mut State, rng: &mut Xoshiro256PlusPlus) -> Option<Point> {
    let mut moves = Vec::new();
    state.candidates(&mut moves);
    moves.retain(|&point| !state.is_forbidden(point));
    let mut ratings = Vec::new();
    state.rate(&moves, &mut ratings);
    let mut chance = || (rng.random::<f32>() * RANDOM_SPREAD * UNIT as f32) as i32;
    ratings.into_iter().map(|rating| rating + chance()).zip(moves).max().map(|(_, point)| point)
}

/// The first weights' share of the points, in pairs of games that begin alike.
pub fn contest(weights: [&Weights; 2], nodes: u64, pairs: u32, seed: u64) -> f32 {
    let (mut players, mut points) = (weights.map(|weights| player(weights, nodes)), 0.0);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    for rule in RULES.into_iter().cycle().take(pairs as usize) {
        let opening = opening(&mut players[1], rule, &mut rng);
        for first in 0..2 {
            let (mut record, mut mover) = (opening.clone(), first);
            points += loop {
                if record.moves().len() >= LONGEST || record.standing().is_some() {
                    break 0.5;
                }
                let line = best_line(&mut players[mover], &record);
                if let Some(verdict) = line.verdict() {
                    break f32::from((verdict == Verdict::Win) == (mover == 0));
                }
                record.push(line.moves[0]).expect("the move is legal");
                mover = 1 - mover;
            };
        }
    }
    points / (2 * pairs) as f32
}

fn best_line(player: &mut Gomoku, record: &Record<Position>) -> Line<Position> {
    let limits =
        Limits { depth: Gomoku::is_forced(record.position()).then_some(1), ..Limits::default() };
    player.search(record, limits, Stop::NEVER, &mut |_| {}).lines.swap_remove(0)
}

/// Each game is its rule and its length, and then three words for each turn.
pub fn encode(games: &[Game]) -> Vec<u8> {
    let mut words = Vec::new();
    for Game { rule, turns } in games {
        words.extend([*rule as u16, turns.len() as u16]);
        for Turn { played, searched } in turns {
            let (best, score) = searched.map_or((0, 0), |(best, score)| (best.index(), score));
            words.extend([played.index() as u16, best as u16, score as u16]);
        }
    }
    MAGIC.iter().copied().chain(words.into_iter().flat_map(u16::to_le_bytes)).collect()
}

pub fn decode(bytes: &[u8]) -> Result<Vec<Game>> {
    let body = bytes.strip_prefix(MAGIC).context("it holds no Gomoku games of format 1")?;
    let mut words = body.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
    let (mut games, empty) = (Vec::new(), Board::new(Size::USUAL));
    while let Some(rule) = words.next() {
        let mut next = || words.next().context("it is cut short");
        let (mut board, mut turns) = (empty.clone(), Vec::new());
        for _ in 0..next()? {
            let ([played, best], score) = ([next()?, next()?].map(usize::from), next()? as i16);
            let is_empty =
                |index| index < Point::INDICES && board.is_empty(Point::from_index(index));
            ensure!(is_empty(played) && (best == 0 || is_empty(best)), "it holds an illegal move");
            let searched = (best != 0).then_some((Point::from_index(best), score));
            turns.push(Turn { played: Point::from_index(played), searched });
            board.set(Point::from_index(played), Some(Color::Black));
        }
        let rule = *Rule::ALL.get(usize::from(rule)).context("it names no rule")?;
        games.push(Game { rule, turns });
    }
    Ok(games)
}
