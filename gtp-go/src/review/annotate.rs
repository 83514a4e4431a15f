//! Writing a review into the game's own record. [`super::erase`] must know every note made here.

use common::Color;
use common::go::sgf::{self, Document};

use super::{MISTAKE, Opinion, Review, Step, Wording, names};

/// The properties that judge a move. A node may have only one of them.
const MARKS: [&str; 4] = ["BM", "DO", "IT", "TE"];

impl Review<'_> {
    /// The record, with the standing in each move's comment, and for each mistake a mark, the
    /// better line and the punishment.
    pub fn annotated(&self) -> Document {
        let mut document = self.record.document().clone();
        let [rules, komi] = self.record.terms().map(|(_, term)| term.text(self.language));
        let [start, and, then] = self.wording().heading;
        let heading = format!("{start}{rules}{and}{komi}{then}{}", self.method.text(self.language));
        document.comment(Document::ROOT, &common::text::printable(&heading));
        // From the end, so that a move's punishment is listed after the better lines beside it.
        self.steps.iter().rev().for_each(|step| annotate(&mut document, step, self.wording()));
        document
    }
}

/// The value of `BM` for a mistake: 1 for bad, 2 for very bad.
pub fn mark_for(loss: f32) -> u8 {
    if loss >= 3.0 * MISTAKE { 2 } else { 1 }
}

fn annotate(document: &mut Document, step: &Step, wording: &Wording) {
    let Step { node, color, played, before, after, .. } = step;
    let Wording { on_move, stop, loss: [gap, loses, points, is_better], .. } = wording;
    let mut comment = format!("{on_move}{}{stop}", wording.standing(after.standing));
    // Sabaki draws its graph from this.
    document.set(*node, "SBKV", format_args!("{:.2}", 100.0 * after.standing.win_rate));
    if let Some(loss) = step.mistake() {
        comment += &format!("{gap}{played}{loses}{loss:.1}{points}{}{is_better}", before.line[0]);
        if MARKS.iter().all(|mark| document.get(*node, mark).is_none()) {
            document.set(*node, "BM", mark_for(loss));
        } else {
            comment += wording.foreign_mark;
        }
        if let Some(fork) = step.fork {
            add_line(document, fork, step, wording, (wording.better, *color, before));
        }
        // After the last move, a line would be read as part of the game.
        if !document.children(*node).is_empty() {
            add_line(document, *node, step, wording, (wording.punishment, color.opponent(), after));
        }
    }
    document.comment(*node, &comment);
}

fn add_line(
    document: &mut Document,
    fork: usize,
    step: &Step,
    wording: &Wording,
    (title, first, Opinion { standing, line }): (&str, Color, &Opinion),
) {
    let mut node = fork;
    for (color, &mv) in first.by_turns().zip(line) {
        let is_first = node == fork;
        node = sgf::add_move(document, node, step.boards[0].size(), color, mv);
        if is_first {
            let (standing, moves) = (wording.standing(*standing), names(line).join(" "));
            let Wording { on_line, stop, .. } = wording;
            document.comment(node, &format!("{on_line}{standing}{stop}{title}{moves}{stop}"));
        }
    }
}
