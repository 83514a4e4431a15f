//! A fight cut out of the board: a graph of at most 64 points, and the rules of play on it.

use common::go::{Board, Move, Point, Points};
use common::{ByColor, Color};

/// A set of a fight's points, a bit for each.
pub(super) type Nodes = u64;

/// The two sides, as indices.
pub(super) const ATTACKER: usize = 0;
pub(super) const DEFENDER: usize = 1;

/// Where a fight has too many points, a chain of this many stones is taken to decide it.
const DECISIVE_CHAIN: usize = 7;

/// What a fight is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    /// The side whose life is at stake.
    pub defender: Color,
    /// Its stones. It dies when it has none left on these points.
    pub target: Points,
    /// Where both sides may play. Stones elsewhere are never captured, nor is a chain that joins one.
    pub area: Points,
    /// For each side, the empty points outside the area that make a chain beside them safe. The
    /// others are no liberties.
    pub refuges: ByColor<Points>,
}

/// The stones of a fight, and all else that decides which moves are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub stones: [Nodes; 2],
    pub mover: usize,
    /// Where the mover may take back a ko only by using up a threat.
    pub ko: Nodes,
    /// Each side's ko threats.
    pub threats: [u8; 2],
    /// Whether the mover may not pass, since the other side just has.
    pub must_play: bool,
}

impl Position {
    pub fn occupied(&self) -> Nodes {
        self.stones[ATTACKER] | self.stones[DEFENDER]
    }

    /// The same stones with the other side to move.
    pub fn turned(&self) -> Position {
        Position { mover: 1 - self.mover, ko: 0, must_play: false, ..*self }
    }
}

/// A [`Question`] about one board, ready to be searched.
pub struct Fight {
    question: Question,
    board: Board,
    /// Each node's point, or the points of the large chain that it stands for.
    places: Vec<Points>,
    /// The neighbours of each set of eight nodes.
    neighbours: Box<[[Nodes; 256]; 8]>,
    pub(super) all: Nodes,
    pub(super) target: Nodes,
    /// Where a stone of each side can never be captured.
    pub(super) havens: [Nodes; 2],
    /// Each side's large chains. Whoever loses one loses the fight.
    pub(super) decisive: [Nodes; 2],
}

impl Fight {
    /// `None` if the area is too large, or holds a chain without a liberty or a refuge.
    pub fn new(board: &Board, question: Question) -> Option<Fight> {
        let Question { defender, target, area, refuges } = question;
        let colors = [defender.opponent(), defender];
        let mut chains: Vec<Points> =
            colors.iter().flat_map(|&color| (board.stones(color) & area).components()).collect();
        chains.sort_by_key(|chain| chain.len());
        let (mut places, mut single) = (Vec::new(), area);
        while places.len() + single.len() > Nodes::BITS as usize {
            let chain = chains.pop().filter(|chain| chain.len() >= DECISIVE_CHAIN)?;
            places.push(chain);
            single -= chain;
        }
        let large = area - single;
        places.extend(single.iter().map(Points::from));

        let nodes = |points| nodes_of(&places, points);
        let mut neighbours = Box::new([[0; 256]; 8]);
        for (node, place) in places.iter().enumerate() {
            let (around, table) = (nodes(place.adjacent() - *place), &mut neighbours[node / 8]);
            let bit = 1 << (node % 8);
            (0..bit).for_each(|lower| table[bit + lower] = table[lower] | around);
        }
        let safe = |color| (board.stones(color) | (refuges[color] & board.empties())) - area;
        let fight = Fight {
            question,
            board: *board,
            neighbours,
            all: nodes(area),
            target: nodes(target),
            havens: colors.map(|color| nodes(safe(color).adjacent())),
            decisive: colors.map(|color| nodes(large & board.stones(color))),
            places,
        };
        let start = fight.start(defender);
        let breathes = |side| fight.breathing(&start, side, fight.all) == start.stones[side];
        (breathes(ATTACKER) && breathes(DEFENDER)).then_some(fight)
    }

    /// What the fight is about.
    pub fn question(&self) -> Question {
        self.question
    }

    /// Whether the fight is just as it was asked, with no chain taken to decide it.
    pub fn is_exact(&self) -> bool {
        self.decisive == [0, 0]
    }

    /// The board's position with `mover` to play and no ko threats.
    pub(super) fn start(&self, mover: Color) -> Position {
        let defender = self.question.defender;
        let stones = [defender.opponent(), defender].map(|c| self.nodes(self.board.stones(c)));
        let is_banned = |&point: &Point| {
            matches!({ self.board }.play(mover, point, false), Err(common::go::IllegalMove::Ko(_)))
        };
        let ko = self.nodes(self.board.ko().filter(is_banned).into_iter().collect());
        Position { stones, mover: self.side(mover), ko, threats: [0, 0], must_play: false }
    }

    pub(super) fn side(&self, color: Color) -> usize {
        if color == self.question.defender { DEFENDER } else { ATTACKER }
    }

    pub(super) fn color(&self, side: usize) -> Color {
        if side == DEFENDER { self.question.defender } else { self.question.defender.opponent() }
    }

    pub(super) fn nodes(&self, points: Points) -> Nodes {
        nodes_of(&self.places, points)
    }

    pub(super) fn points(&self, nodes: Nodes) -> Points {
        each(nodes).map(|node| self.places[index(node)]).collect()
    }

    /// The move on a node, or the pass for none.
    pub(super) fn move_on(&self, node: Nodes) -> Move {
        self.points(node).first().map_or(Move::Pass, Move::Play)
    }

    /// The whole board in this position, unless a stone outside would be left without a liberty.
    pub(super) fn board(&self, position: &Position) -> Option<Board> {
        let stones = [ATTACKER, DEFENDER].into_iter().flat_map(|side| {
            let color = self.color(side);
            let outside = self.board.stones(color) - self.question.area;
            (outside | self.points(position.stones[side])).iter().map(move |point| (color, point))
        });
        Board::with_stones(self.board.size(), stones).ok()
    }

    #[inline]
    pub(super) fn adjacent(&self, nodes: Nodes) -> Nodes {
        let bytes = nodes.to_le_bytes();
        (0..8).fold(0, |all, byte| all | self.neighbours[byte][usize::from(bytes[byte])])
    }

    /// [`Fight::adjacent`] for a single node.
    #[inline]
    pub(super) fn beside(&self, node: Nodes) -> Nodes {
        self.neighbours[index(node) / 8][1 << (index(node) % 8)]
    }

    /// The nodes of `within` that `seeds` reach through it.
    #[inline]
    pub(super) fn flood(&self, seeds: Nodes, within: Nodes) -> Nodes {
        self.spread(seeds, within).0
    }

    /// [`Fight::flood`], and all that is adjacent to it.
    #[inline]
    pub(super) fn spread(&self, seeds: Nodes, within: Nodes) -> (Nodes, Nodes) {
        let mut reached = seeds & within;
        loop {
            let around = self.adjacent(reached);
            if around & within & !reached == 0 {
                return (reached, around);
            }
            reached |= around & within;
        }
    }

    /// The connected parts of a set, each with all that is adjacent to it.
    #[inline]
    pub(super) fn parts(&self, mut nodes: Nodes) -> impl Iterator<Item = (Nodes, Nodes)> {
        std::iter::from_fn(move || {
            let part = self.spread(each(nodes).next()?, nodes);
            nodes &= !part.0;
            Some(part)
        })
    }

    #[inline]
    pub(super) fn empties(&self, position: &Position) -> Nodes {
        self.all & !position.occupied()
    }

    /// The stones of `side` that have a liberty or a haven, if only `zone` is looked at.
    #[inline]
    pub(super) fn breathing(&self, position: &Position, side: usize, zone: Nodes) -> Nodes {
        let air = self.adjacent(zone & self.empties(position)) | self.havens[side];
        self.flood(air, position.stones[side] & zone)
    }

    /// The position after a stone on `node`, which must be no suicide and must capture nothing.
    #[inline]
    pub(super) fn place(&self, position: &Position, node: Nodes) -> Position {
        let mut next = position.turned();
        next.stones[position.mover] |= node;
        next
    }

    /// The position after a stone on the empty `node`, if the rules allow it.
    pub(super) fn play(&self, position: &Position, node: Nodes) -> Option<Position> {
        let (us, them) = (position.mover, 1 - position.mover);
        let mut next = self.place(position, node);
        if node == position.ko {
            next.threats[us] = next.threats[us].checked_sub(1)?;
        }
        let captured = next.stones[them] & !self.breathing(&next, them, self.all);
        next.stones[them] &= !captured;
        let is_enclosed =
            self.beside(node) & !position.stones[them] == 0 && node & self.havens[us] == 0;
        if is_enclosed && captured.is_power_of_two() {
            next.ko = captured;
        }
        (captured != 0 || self.breathing(&next, us, self.all) & node != 0).then_some(next)
    }
}

fn nodes_of(places: &[Points], points: Points) -> Nodes {
    let met = places.iter().enumerate().filter(|(_, place)| place.meets(points));
    met.fold(0, |nodes, (node, _)| nodes | 1 << node)
}

/// Each node of a set, as a set of one.
#[inline]
pub(super) fn each(mut nodes: Nodes) -> impl Iterator<Item = Nodes> {
    std::iter::from_fn(move || {
        let node = nodes & nodes.wrapping_neg();
        nodes ^= node;
        (node != 0).then_some(node)
    })
}

/// The number of a single node.
#[inline]
pub(super) fn index(node: Nodes) -> usize {
    node.trailing_zeros() as usize % 64
}

/// Whether a set has two nodes or more.
#[inline]
pub(super) fn several(nodes: Nodes) -> bool {
    nodes & nodes.wrapping_sub(1) != 0
}
