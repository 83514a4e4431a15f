//! The names that players know the openings by.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use common::game::Record;
use common::model::Language;
use common::reversi::{Board, Position, records};

/// The usual moves of each opening, and its name in English and in Chinese.
const OPENINGS: &[(&str, &str, &str)] = &[
    ("f5f4", "Parallel Opening", "平行开局"),
    ("f5f6", "Diagonal Opening", "对角开局"),
    ("f5d6", "Perpendicular Opening", "垂直开局"),
    ("f5f4e3d6c5", "Mouse", "鼠定式"),
    ("f5f6d3f4", "Wing Variation", "翼定式"),
    ("f5f6c4f4", "Semi-Wing Variation", "半翼定式"),
    ("f5f6e6f4g7", "X-square Opening", "星位开局"),
    ("f5f6e6f4g6", "Snake", "蛇定式"),
    ("f5f6e6f4g5", "Heath", "Heath 定式"),
    ("f5f6e6f4g5e7e3", "Heath-Bat", "Heath 蝙蝠定式"),
    ("f5f6e6f4g5e7d7", "Iwasaki Variation", "岩崎变化"),
    ("f5f6e6f4g5d6", "Heath-Chimney", "Heath 烟囱定式"),
    ("f5f6e6f4g4", "Raccoon Dog", "狸定式"),
    ("f5f6e6f4g3", "Rocket", "火箭定式"),
    ("f5f6e6f4e3", "Cow", "牛定式"),
    ("f5f6e6f4e3d6", "Chimney", "烟囱定式"),
    ("f5f6e6f4e3c5g5", "Bat", "蝙蝠定式"),
    ("f5f6e6f4e3c5c4", "Rose-v-Toth", "Rose-v-Toth 定式"),
    ("f5f6e6f4e3c5c4e7", "Tanida", "谷田定式"),
    ("f5f6e6f4e3c5c4e7g4", "Aircraft", "飞机定式"),
    ("f5f6e6f4e3c5c4e7b5e2", "Sailboat", "帆船定式"),
    ("f5f6e6f4e3c5c4d3f3e2", "Maruoka", "丸冈定式"),
    ("f5f6e6f4e3c5c4d3c3", "Landau", "Landau 定式"),
    ("f5f6e6f4c3", "Buffalo", "野牛定式"),
    ("f5f6e6f4c3d7f3", "Maruoka Buffalo", "丸冈野牛定式"),
    ("f5f6e6f4c3d6f3c4c5b4", "Tanida Buffalo", "谷田野牛定式"),
    ("f5f6e6f4c3c4", "Hokuriku Buffalo", "北陆野牛定式"),
    ("f5d6c5f4e3", "Rabbit", "兔定式"),
    ("f5d6c5f4e3d3", "Mimura", "三村定式"),
    ("f5d6c5f4e3c6f3", "Shaman", "Shaman 定式"),
    ("f5d6c5f4e3c6e6", "Inoue", "井上定式"),
    ("f5d6c5f4e3c6e6f6", "Iago", "Iago 定式"),
    ("f5d6c5f4e3c6d7", "Bhagat", "Bhagat 定式"),
    ("f5d6c5f4e3c6d3f3", "Ralle", "Ralle 定式"),
    ("f5d6c5f4e3c6d3f6e6d7", "Rose", "Rose 定式"),
    ("f5d6c5f4e3c6d3f6e6d7g4", "Flat", "Flat 定式"),
    ("f5d6c5f4e3c6d3f6e6d7g4c4", "Rotating Flat", "旋转 Flat 定式"),
    ("f5d6c5f4e3c6d3f6e6d7g3c4", "Rose-Birth", "Rose-Birth 定式"),
    ("f5d6c5f4e3c6d3f6e6d7e7", "Greenberg", "Greenberg 定式"),
    ("f5d6c5f4d3", "Horse", "马定式"),
    ("f5d6c4g5", "No-Cat", "No-Cat 定式"),
    ("f5d6c4g5c6", "Swallow", "燕定式"),
    ("f5d6c4d3e6", "Italian", "意大利定式"),
    ("f5d6c4d3c5", "Cat", "猫定式"),
    ("f5d6c4d3c5f4e3f3c2c6", "Sakaguchi", "坂口定式"),
    ("f5d6c4d3c5f4e3f3c2b4b3", "Berner", "Berner 定式"),
    ("f5d6c3g5", "Bent Ganglion", "Bent Ganglion 定式"),
    ("f5d6c3d3c4", "Tiger", "虎定式"),
    ("f5d6c3d3c4b3", "Aubrey", "Aubrey 定式"),
    ("f5d6c3d3c4f4e6", "Leader's Tiger", "Leader's Tiger 定式"),
    ("f5d6c3d3c4f4e3", "Brightwell", "Brightwell 定式"),
    ("f5d6c3d3c4f4f6", "Stephenson", "Stephenson 定式"),
    ("f5d6c3d3c4f4f6g5", "No-Kung", "No-Kung 定式"),
    ("f5d6c3d3c4f4f6b4", "Kung", "Kung 定式"),
    ("f5d6c3d3c4f4f6f3", "Comp'Oth", "Comp'Oth 定式"),
    ("f5d6c3d3c4f4f6f3e3", "Lightning Bolt", "闪电定式"),
    ("f5d6c3d3c4f4c5b3c2", "Rose-Bill", "Rose-Bill 定式"),
    ("f5d6c3d3c4f4c5b3c2e6", "Tamenori", "为则定式"),
    ("f5d6c3d3c4f4c5b4b5c6f3e6e3", "Ishii", "石井定式"),
];

static BY_BOARD: LazyLock<HashMap<Board, Opening>> = LazyLock::new(|| {
    let entry = |&(moves, english, chinese): &(&str, _, _)| {
        let record = records::load(moves.as_bytes(), NonZeroUsize::MIN).expect("they are legal");
        (record.position().board().canonical(), Opening { english, chinese })
    };
    OPENINGS.iter().map(entry).collect()
});

/// A position that has a name, whichever way it is turned and whatever moves have led to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    english: &'static str,
    chinese: &'static str,
}

impl Opening {
    /// The opening that is this very position.
    pub fn at(position: &Position) -> Option<Opening> {
        BY_BOARD.get(&position.board().canonical()).copied()
    }

    /// The last opening that a game has passed through.
    pub fn of_game(record: &Record<Position>) -> Option<Opening> {
        let longest = OPENINGS.iter().map(|(moves, ..)| moves.len() / 2).max()?;
        record.positions().take(longest + 1).filter_map(Opening::at).last()
    }

    /// Its name.
    pub fn name(self, language: Language) -> &'static str {
        match language {
            Language::English => self.english,
            Language::Chinese => self.chinese,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_opening_is_legal_and_a_position_of_its_own() {
        assert_eq!(BY_BOARD.len(), OPENINGS.len());
    }
}
