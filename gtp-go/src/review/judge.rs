//! Finding the mistakes: a short look at every move, and longer ones at those that seem bad.
//!
//! The largest losses of a short look are mostly the search's own errors, since those are what
//! picking the largest selects. So no move is called a mistake on that look alone.

use std::sync::Arc;
use std::time::{Duration, Instant};

use common::Color;
use common::go::sgf::Turn;
use common::go::{Game, Move};
use common::model::{Language, Message, Stop};
use common::report::SHOWN;

use super::{LINE_MOVES, Opinion, Record, Review, Standing, Step, WORDS, listing};
use crate::engine::Settings;
use crate::net::{Network, Runner};
use crate::search::{Findings, Limits, MoveSet, Search};

/// How long each look is, beside the first.
const LOOKS: [u32; 3] = [1, 4, 16];
/// About the part of the work that is done before each look, and after the last.
const DONE_BEFORE: [f32; 4] = [0.0, 0.25, 0.6, 1.0];
/// The most moves that get the last look.
const MOST_LONG_LOOKS: usize = 2 * SHOWN;

/// Unless the user sets a limit, the first look costs this many multiplications, within these
/// visits and this time. A larger network thus searches less, and takes about as long.
const COST: f64 = 6e9;
const VISITS: (u32, u32) = (16, 200);
const TIME: Duration = Duration::from_millis(500);

/// A small network misjudges some fights however long it searches. This is its usual error in a
/// loss, in points for each line of the board, up to a cost for each point of `SMALL_NETWORK`. A
/// larger network's is taken to fall with the square root of its cost.
const ERROR_PER_LINE: f32 = 0.13;
const SMALL_NETWORK: f32 = 300_000.0;

/// A search that reviews one game after another.
pub struct Reviewer {
    search: Search,
    network: Arc<Network>,
    /// The user's limits on the first look.
    asked: Effort,
}

/// The limits of the first look at a position.
#[derive(Clone, Copy)]
struct Effort {
    visits: Option<u32>,
    time: Option<Duration>,
}

impl Effort {
    /// The limits of a search that starts now. Looks are counted from 0.
    fn limits(self, look: usize) -> Limits {
        Limits {
            visits: self.visits.map(|visits| visits.saturating_mul(LOOKS[look])),
            deadline: self.time.map(|time| Instant::now() + time * LOOKS[look]),
            ..Limits::default()
        }
    }
}

impl Reviewer {
    /// The `visits` and the `move_time` of `settings` limit the first look.
    pub fn new(network: Network, settings: &Settings) -> Reviewer {
        let network = Arc::new(network);
        let runners = (0..settings.usable_threads()).map(|_| Runner::new(Arc::clone(&network)));
        let mut search = Search::new(runners, &network.encoder(), settings.memory);
        search.seed = settings.seed.unwrap_or_default();
        Reviewer {
            search,
            network,
            asked: Effort { visits: settings.visits, time: settings.move_time },
        }
    }

    /// Judges the moves of `side`, or of both. `progress` gets the part that is done, as a number
    /// of moves, and how many there are.
    pub fn review<'a>(
        &mut self,
        record: &'a Record,
        side: Option<Color>,
        mut progress: impl FnMut(usize, usize),
    ) -> Review<'a> {
        let (effort, count) = (self.effort(record.game()), record.move_count());
        let mut report = |look: usize, done: usize, all: usize| {
            let (start, end) = (DONE_BEFORE[look], DONE_BEFORE[look + 1]);
            let part = start + (end - start) * done as f32 / all as f32;
            progress((part * count as f32) as usize, count);
        };
        self.search.forget();

        let mut steps: Vec<Step> = Vec::with_capacity(count);
        record.each_turn(|game, turn, follows| {
            report(0, steps.len(), count);
            let known = steps.last().filter(|_| follows).map(|last| last.after.clone());
            let mut step = self.first_look(game, turn, known, effort);
            step.loss.take_if(|_| side.is_some_and(|side| side != step.color));
            steps.push(step);
        });

        let suspects = listing::mistakes(&steps);
        let mut done = 0;
        self.look_again(record, &mut steps, &suspects, effort, || {
            done += 1;
            report(1, done, suspects.len());
        });

        // A move that the long look clears makes room in the list for another.
        let mut done = 0;
        loop {
            let listed = listing::listed(&steps).into_iter();
            let due = listed.filter(|&index| steps[index].looks < LOOKS.len());
            let due: Vec<usize> = due.take(MOST_LONG_LOOKS - done).collect();
            if due.is_empty() {
                break;
            }
            self.look_again(record, &mut steps, &due, effort, || {
                done += 1;
                report(2, done, MOST_LONG_LOOKS);
            });
        }
        progress(count, count);
        Review { record, steps, method: self.method(effort), language: Language::English }
    }

    fn effort(&self, game: &Game) -> Effort {
        if self.asked.visits.is_some() || self.asked.time.is_some() {
            return self.asked;
        }
        let affordable = COST / (self.network.cost() * game.size().area()) as f64;
        Effort { visits: Some((affordable as u32).clamp(VISITS.0, VISITS.1)), time: Some(TIME) }
    }

    fn method(&self, Effort { visits, time }: Effort) -> Message {
        let limit = match (visits, time) {
            (Some(_), Some(_)) => WORDS.say("visits-or-time"),
            (Some(_), None) => WORDS.say("visits"),
            (None, _) => WORDS.say("time"),
        };
        let limit = limit.with("visits", visits.unwrap_or_default());
        let limit = limit.with("seconds", time.unwrap_or_default().as_secs_f64());
        let method = WORDS.say("method").with("network", self.network.name()).about("limit", limit);
        method.with("second", LOOKS[1]).with("third", LOOKS[2])
    }

    /// `known` is the opinion of the position before the move, if that has been searched.
    fn first_look(
        &mut self,
        game: &mut Game,
        Turn { mv, number, node, fork, .. }: Turn<'_>,
        known: Option<Opinion>,
        effort: Effort,
    ) -> Step {
        let (color, board) = (game.to_move(), *game.board());
        let before = known.unwrap_or_else(|| opinion(self.run(game, effort.limits(0)), game));
        let (after, ownership, next_board) = with_move(game, mv, |game| {
            let findings = self.run(game, effort.limits(0));
            (opinion(findings, game), findings.ownership(None).means, *game.board())
        });
        let change = before.standing.lead_of(color) - after.standing.lead_of(color);
        // What follows the engine's own choice is no fault of the player's.
        let loss = Some(if mv == before.line[0] { 0.0 } else { self.discounted(change, game) });
        let boards = [board, next_board];
        Step {
            number,
            node,
            fork,
            color,
            played: mv,
            boards,
            before,
            after,
            ownership,
            loss,
            looks: 1,
        }
    }

    /// Gives the steps at the indices `due` their next look, and calls `tick` after each.
    fn look_again(
        &mut self,
        record: &Record,
        steps: &mut [Step],
        due: &[usize],
        effort: Effort,
        mut tick: impl FnMut(),
    ) {
        record.each_turn(|game, turn, _| {
            if due.contains(&(turn.number - 1)) {
                self.compare(game, &mut steps[turn.number - 1], effort);
                tick();
            }
        });
    }

    /// Searches the position again, and then those after the best move and after the one played,
    /// so that both are read to the same depth.
    fn compare(&mut self, game: &mut Game, step: &mut Step, effort: Effort) {
        let (look, color) = (step.looks, step.color);
        step.looks += 1;
        step.before = opinion(self.run(game, effort.limits(look)), game);
        let best = step.before.line[0];
        let promised = step.before.standing.lead_of(color);
        let after_best =
            with_move(game, best, |game| opinion(self.run(game, effort.limits(look)), game));
        (step.after, step.ownership) = with_move(game, step.played, |game| {
            let findings = self.run(game, effort.limits(look));
            (opinion(findings, game), findings.ownership(None).means)
        });
        step.before.line = [best].into_iter().chain(after_best.line).take(LINE_MOVES).collect();

        // Where the searches differ, the player gets the benefit of the doubt.
        let (kept, left) = (after_best.standing.lead_of(color), step.after.standing.lead_of(color));
        log::debug!(
            "move {}, look {look}: {promised:.1}, after {best} {kept:.1}, as played {left:.1}",
            step.number
        );
        let loss = if best == step.played {
            0.0
        } else {
            self.discounted(promised.min(kept) - left, game)
        };
        step.loss = step.loss.map(|earlier| if look > 1 { loss.min(earlier) } else { loss });
    }

    /// The part of a measured loss that is likely to be real.
    fn discounted(&self, loss: f32, game: &Game) -> f32 {
        let smallness = (SMALL_NETWORK / self.network.cost() as f32).sqrt().min(1.0);
        discount(loss, ERROR_PER_LINE * game.size().mean_side() * smallness)
    }

    fn run(&mut self, game: &Game, limits: Limits) -> Findings<'_> {
        self.search.run(game, MoveSet::all(game), limits, Stop::NEVER)
    }
}

/// A loss no larger than the `error` is halved, and a far larger one is left almost whole.
fn discount(loss: f32, error: f32) -> f32 {
    if loss > 0.0 { loss - f32::min(loss / 2.0, error * error / loss) } else { 0.0 }
}

/// Shows `look` the game after `mv`, and takes the move back.
fn with_move<T>(game: &mut Game, mv: Move, look: impl FnOnce(&Game) -> T) -> T {
    game.play_leniently(game.to_move(), mv).expect("the move is the record's or a legal one");
    let found = look(game);
    game.undo();
    found
}

fn opinion(findings: Findings<'_>, game: &Game) -> Opinion {
    let best = findings.candidates(MoveSet::all(game))[0];
    // A line's last move has had one visit, and is only the network's guess.
    let line = findings.line(best.mv).into_iter().enumerate();
    let searched = line.take_while(|&(depth, (_, visits))| depth == 0 || visits > 1);
    Opinion {
        standing: Standing::new(&best, game.to_move()),
        line: searched.map(|(_, (mv, _))| mv).take(LINE_MOVES).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::discount;

    #[test]
    fn a_loss_within_the_error_is_halved_and_a_blunder_is_not() {
        assert_eq!(
            [-3.0, 0.0, 2.0, 4.0, 16.0].map(|loss| discount(loss, 2.0)),
            [0.0, 0.0, 1.0, 3.0, 15.75]
        );
    }
}
