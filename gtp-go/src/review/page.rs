//! A review as a page, with a board that steps through the game.

use common::Color;
use common::go::sgf::Document;
use common::go::{Board, Game, Move, Rules};
use common::report::{self, Frame, Replay};

use super::present::{spot, surface};
use super::{Review, Step, WORDS};

impl Review<'_> {
    /// The page, which needs no other file.
    pub fn html(&self) -> String {
        let size = self.record.game().size();
        let mut replay = Replay::new(surface(size), size.columns().to_owned(), size.height());
        replay.push(self.start());
        self.steps.iter().for_each(|step| replay.push(self.frame(step)));
        replay.html(&self.report(), &self.listed(), self.language)
    }

    fn start(&self) -> Frame {
        let first = self.steps.first();
        let board = first.map_or(self.record.game().board(), |step| &step.boards[0]);
        let mut frame = Frame::start(pieces(board), self.language);
        if let Some(step) = first {
            frame.verdict = self.wording().standing(step.before.standing) + self.wording().stop;
        }
        frame.comment = self.record.text(Document::ROOT, "C").unwrap_or_default();
        frame
    }

    fn frame(&self, step: &Step) -> Frame {
        let Step { number, color, played, boards, before, after, .. } = step;
        let best = before.line[0];
        let mut frame = Frame::of_move(*number, *color, shown(*played, &boards[1]), self.language);
        let verdict = match step.loss {
            None => WORDS.say("not-judged"),
            Some(_) if best == *played => WORDS.say("best-move"),
            Some(_) if step.mistake().is_some() => WORDS.say("a-mistake"),
            Some(_) => WORDS.say("small-loss"),
        };
        let verdict = verdict.with("standing", self.wording().standing(after.standing));
        let loss = format!("{:.1}", step.loss.unwrap_or_default());
        frame.verdict = verdict.with("loss", loss).with("best", best).text(self.language);
        frame.comment = self.record.text(step.node, "C").unwrap_or_default();
        frame.mistake = step.mistake().is_some();
        frame.territory.clone_from(&step.ownership);
        if step.loss.is_some() && best != *played {
            frame.better = played_out(boards[0], *color, &before.line);
        }
        if frame.mistake {
            frame.punishment = played_out(boards[1], color.opponent(), &after.line);
        }
        frame
    }
}

/// The boards of a line, which the search has found legal.
fn played_out(board: Board, first: Color, line: &[Move]) -> Vec<report::Step> {
    let mut game = Game::from_position(board, first, Rules::CHINESE, 0.0);
    let play = |&mv: &Move| {
        game.play_leniently(game.to_move(), mv).ok()?;
        Some(shown(mv, game.board()))
    };
    line.iter().map_while(play).collect()
}

fn shown(mv: Move, board: &Board) -> report::Step {
    let spot = mv.point().map(|point| spot(board.size(), point));
    report::Step { name: mv.to_string(), spot, pieces: pieces(board) }
}

fn pieces(board: &Board) -> Vec<Option<Color>> {
    board.size().points().map(|point| board.at(point)).collect()
}
