//! Tables for the terminal. A Chinese character is two columns wide there.

use console::{Alignment, measure_text_width, pad_str};

/// A line for each row. The column `names` is aligned to the left, and the others to the right.
pub fn lined_up(rows: &[Vec<String>], names: usize) -> Vec<String> {
    let width = |column: usize| {
        rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or_default()
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, text)| {
            let alignment = if column == names { Alignment::Left } else { Alignment::Right };
            pad_str(text, widths[column], alignment, None)
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
