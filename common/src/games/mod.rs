//! A folder for each game: its rules, its entry for the [catalogue](crate::catalog), and its words
//! in English and Chinese.

pub mod cat_mouse;
pub mod chinese_checkers;
pub mod double_step;
pub mod go;
pub mod gomoku;
pub mod halma;
pub mod jungle;
pub mod klotski;
pub mod nim;
pub mod race;
pub mod reversi;
pub mod watermelon;
pub mod wheel;
