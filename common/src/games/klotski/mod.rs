//! Klotski (华容道): a puzzle for one, who slides blocks in a tray until Cao Cao is at the exit.
//!
//! ```
//! use common::games::klotski::{Klotski, Layout, Metric};
//! use common::model::Playable;
//!
//! let start = Klotski::new(Layout::named("横刀立马")?.tray(), Metric::Block);
//! let next = start.play(start.read_move("b2-c1")?)?;
//! assert_eq!(next.to_string(), "VCCV/VCCV/VHHV/V.SV/S.SS");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entry;
mod tray;

use std::fmt;
use std::str::FromStr;

use self::entry::WORDS;
pub use self::entry::{ENTRY, LAYOUTS, Layout};
use self::tray::{CELLS, reach};
pub use self::tray::{Shape, Tray};
use crate::grid::{Step, points, read_step};
use crate::model::{self, Language, Message, Playable, Presented, Refusal, Seat, Standing};
use crate::picture::Picture;

/// How far one move may take a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Anywhere it can reach, also round a corner. This is the traditional count.
    #[default]
    Block,
    /// Any distance in one direction.
    Line,
    /// One cell.
    Step,
}

impl Metric {
    /// The three, from the fewest moves to the most.
    pub const ALL: [Metric; 3] = [Metric::Block, Metric::Line, Metric::Step];
    const NAMES: [&str; 3] = ["block", "line", "step"];
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Metric::NAMES[*self as usize])
    }
}

impl FromStr for Metric {
    type Err = Message;

    fn from_str(text: &str) -> Result<Metric, Message> {
        let is_named = |metric: &Metric| Metric::NAMES[*metric as usize].eq_ignore_ascii_case(text);
        Metric::ALL.into_iter().find(is_named).ok_or_else(|| WORDS.say("unknown-metric"))
    }
}

/// A layout, and the way in which moves are counted. A move names a block's bottom left cell before
/// and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Klotski {
    /// The blocks.
    pub tray: Tray,
    /// What a move is.
    pub metric: Metric,
}

impl Klotski {
    /// The puzzle at this layout.
    pub fn new(tray: Tray, metric: Metric) -> Klotski {
        Klotski { tray, metric }
    }

    /// The shape of the block that a move takes, or why it may not.
    fn check(&self, Step { from, to }: Step) -> Result<Shape, Message> {
        let refusal = |key| WORDS.say(key).with("from", from).with("to", to);
        if self.tray.is_solved() {
            return Err(model::WORDS.say("game-over"));
        } else if let Some(outside) = [from, to].into_iter().find(|end| end.bit() & CELLS == 0) {
            return Err(model::WORDS.say("off-board").with("point", outside));
        }
        let (shape, corner) = self.tray.block_on(from).ok_or_else(|| refusal("no-block"))?;
        let empty = self.tray.empty();
        let taken = shape.cover(to.bit()) & !(empty | shape.cover(from.bit()));
        let arrives = |metric| reach(shape, from, empty, metric) & to.bit() != 0;
        match points(taken).next() {
            _ if corner != from => Err(refusal("not-the-corner").with("corner", corner)),
            _ if arrives(self.metric) => Ok(shape),
            _ if from == to => Err(refusal("no-slide")),
            _ if taken & !CELLS != 0 => Err(refusal("sticks-out")),
            Some(cell) => Err(refusal("in-the-way").with("point", cell)),
            None if !arrives(Metric::Block) => Err(refusal("no-way")),
            None if self.metric == Metric::Line => Err(refusal("not-straight")),
            None => Err(refusal("not-one-cell")),
        }
    }
}

impl Playable for Klotski {
    type Move = Step;

    const NAME: &'static str = "Klotski";
    const NOTATION: &'static str = "a move is b2-b1, a block's bottom left cell before and after; \
        a position is VCCV/VCCV/VHHV/VSSV/S..S, rows 5 to 1";

    fn seats(&self) -> usize {
        1
    }

    fn seat_to_move(&self) -> Seat {
        Seat::BLACK
    }

    fn each_move(&self, mut visit: impl FnMut(Step)) {
        self.successors(|step, _| visit(step));
    }

    #[inline]
    fn successors(&self, mut visit: impl FnMut(Step, Klotski)) {
        if !self.tray.is_solved() {
            self.tray.slides(self.metric, |step, tray| visit(step, Klotski { tray, ..*self }));
        }
    }

    fn after(&self, step: Step) -> Klotski {
        self.play(step).expect("the move is legal")
    }

    fn play(&self, step: Step) -> Result<Klotski, Message> {
        self.check(step).map(|shape| Klotski { tray: self.tray.moved(shape, step), ..*self })
    }

    fn standing(&self) -> Option<Standing> {
        self.tray.is_solved().then(|| Standing::won_by(Seat::BLACK, 1))
    }

    fn read_move(&self, text: &str) -> Result<Step, Refusal> {
        read_step(text).map_err(Refusal::Unreadable)
    }

    fn read_position(&self, text: &str) -> Result<Klotski, Message> {
        text.parse().map(|tray| Klotski { tray, ..*self })
    }

    fn picture(&self, last: Option<Step>) -> Picture {
        self.scene(last).picture(Language::English)
    }
}

impl fmt::Display for Klotski {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tray.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::grid::Point;
    use crate::model::perft;

    const ROOMY: &str = "VHHV/VSSV/CCHH/CC../SS..";

    fn puzzle(text: &str, metric: Metric) -> Klotski {
        Klotski::new(text.parse().unwrap(), metric)
    }

    /// The slides, found by pushing each block a cell at a time over the layout's text.
    fn plain_slides(tray: Tray, metric: Metric) -> HashSet<Step> {
        const WAYS: [(isize, isize); 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];
        let text = tray.to_string();
        let rows: Vec<&[u8]> = text.rsplit('/').map(str::as_bytes).collect();
        let mut slides = HashSet::new();
        for (shape, from) in tray.blocks() {
            let (width, height) = shape.size();
            let cells = |(x, y)| (0..width * height).map(move |i| (x + i % width, y + i / width));
            let is_free = |(x, y): (usize, usize)| {
                let is_own = cells(from.cell()).any(|own| own == (x, y));
                is_own || rows.get(y).and_then(|row| row.get(x)) == Some(&b'.')
            };
            let mut pushes = WAYS.map(|way| (from.cell(), way)).to_vec();
            while let Some(((x, y), way)) = pushes.pop() {
                let next = x.checked_add_signed(way.0).zip(y.checked_add_signed(way.1));
                if let Some(next) = next.filter(|&n| n != from.cell() && cells(n).all(is_free))
                    && slides.insert(Step { from, to: Point::new(next.0, next.1) })
                {
                    match metric {
                        Metric::Block => pushes.extend(WAYS.map(|way| (next, way))),
                        Metric::Line => pushes.push((next, way)),
                        Metric::Step => {}
                    }
                }
            }
        }
        slides
    }

    #[test]
    fn random_walks_agree_with_the_plain_twin_and_only_mirror_images_share_a_key() {
        let (mut rng, mut keys) = (Xoshiro256PlusPlus::seed_from_u64(1), HashMap::new());
        let starts = [LAYOUTS[0].position, ROOMY, "CC.V/CC.V/V.../VHH./.S.."];
        for (start, metric) in starts.iter().flat_map(|s| Metric::ALL.map(|m| (s, m))) {
            let mut now = puzzle(start, metric);
            for _ in 0..300 {
                let (expected, text) = (plain_slides(now.tray, metric), now.to_string());
                let mut slides = Vec::new();
                now.tray.slides(metric, |step, tray| slides.push((step, tray)));
                assert_eq!(HashSet::from_iter(slides.iter().map(|slide| slide.0)), expected);
                for step in
                    points(CELLS).flat_map(|from| points(CELLS).map(move |to| Step { from, to }))
                {
                    let is_legal = expected.contains(&step) && !now.tray.is_solved();
                    assert_eq!(now.play(step).is_ok(), is_legal, "{step} in {text}");
                }
                assert_eq!(text.parse(), Ok(now.tray));

                let rows: Vec<String> =
                    text.split('/').map(|r| r.chars().rev().collect()).collect();
                let (key, mirrored) = (now.tray.mirror_key(), rows.join("/"));
                assert_eq!(puzzle(&mirrored, metric).tray.mirror_key(), key);
                let first = text.min(mirrored);
                assert_eq!(*keys.entry(key).or_insert_with(|| first.clone()), first);
                now.tray = slides.choose(&mut rng).unwrap().1;
            }
        }
    }

    #[test]
    fn move_counts() {
        let counts = |text| Metric::ALL.map(|m| perft(&puzzle(text, m), 6, &|| false).unwrap());
        assert_eq!(counts(LAYOUTS[0].position), [32_888, 11_936, 6_594]);
        assert_eq!(counts(ROOMY), [248_482, 44_570, 5_920]);
        assert_eq!(counts("VVVV/VVVV/SSHH/CC.S/CC.S")[0], 5_408);
    }

    #[test]
    fn every_click_on_an_empty_cell_takes_the_block_there_by_the_least_slide() {
        let gestures = puzzle("..../.CC./.CC./..../....", Metric::Block).gestures();
        let made = |cell| gestures.iter().find(|g| g.clicks == [(1, 2), cell]).map(|g| &*g.mv);
        let expected = ["b3-b4", "b3-b4", "b3-c4", "b3-a1", "b3-c3"].map(Some);
        assert_eq!([(1, 4), (2, 4), (3, 4), (0, 0), (3, 2)].map(made), expected);
        assert_eq!(gestures.len(), 16);
    }

    #[test]
    fn the_named_layouts_are_unlike_and_are_found_by_any_of_their_names() {
        let keys: HashSet<u64> = LAYOUTS.iter().map(|layout| layout.tray().mirror_key()).collect();
        assert_eq!(keys.len(), LAYOUTS.len());
        for layout in LAYOUTS {
            assert_eq!(layout.tray().to_string(), layout.position);
            let [english, chinese] = Language::ALL.map(|language| layout.name().text(language));
            assert!(english.is_ascii() && !chinese.is_ascii());
            for name in [english, chinese, layout.id.to_uppercase()] {
                assert_eq!(Layout::named(&name), Ok(layout));
            }
        }
    }
}
