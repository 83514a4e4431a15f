//! A folder for each game: its rules, its entry for the [catalogue](crate::catalog), and its words
//! in English and Chinese.

pub mod cat_mouse;
pub mod double_step;
pub mod go;
pub mod klotski;
pub mod nim;
pub mod reversi;
pub mod wheel;
