//! Writing a review into the game's own record.

use common::go::sgf::{self, Document};

use super::{MISTAKE, Step};

/// Adds the standing to each move's comment, and to each mistake a mark and the better line.
pub(super) fn annotate(document: &mut Document, steps: &[Step]) {
    for step in steps {
        let mut comment = format!("Boyi: {}.", step.after);
        // Sabaki draws its graph from this.
        document.set(step.node, "SBKV", format_args!("{:.2}", 100.0 * step.after.win_rate));
        if step.loss() >= MISTAKE {
            comment += &format!(
                " {} loses {:.1} points; {} is better.",
                step.played,
                step.loss(),
                step.before.line[0]
            );
            // A move may have only one such mark.
            if ["BM", "DO", "IT", "TE"].iter().all(|mark| document.get(step.node, mark).is_none()) {
                document.set(step.node, "BM", if step.loss() >= 3.0 * MISTAKE { 2 } else { 1 });
            }
            if let Some(fork) = step.fork {
                add_line(document, fork, step);
            }
        }
        document.comment(step.node, &comment);
    }
}

fn add_line(document: &mut Document, fork: usize, step: &Step) {
    let mut node = fork;
    for (color, mv) in step.better_line() {
        let is_first = node == fork;
        node = sgf::add_move(document, node, step.board.size(), color, mv);
        if is_first {
            document.comment(node, &format!("Boyi's line: {}.", step.before.standing));
        }
    }
}
