//! The `watermelon-proto` program.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use clap::{Parser, Subcommand, value_parser};
use common::games::watermelon::{FEWEST_PIECES, MOST_PIECES};
use common::protocol::{check_outputs, data_folder, print};
use indicatif::{ProgressBar, ProgressStyle};
use reversi_proto::engine::Settings;
use reversi_proto::folk::watermelon::{Encloser, FORMAT, Table, solve};
use reversi_proto::launch::{self, Cores, Play, Searching};

const TABLE_NAME: &str = "watermelon.table";

/// A Watermelon engine, which is perfect once it has its table. It speaks a GTP-like protocol on
/// standard input and output; type `help` there.
#[derive(Parser)]
#[command(name = "watermelon-proto", version)]
struct Options {
    #[command(subcommand)]
    task: Option<Task>,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    cores: Cores,
    /// The table from build-table [default: the one in the data folder or BOYI_HOME, if it is there]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Search, even if there is a table
    #[arg(long, conflicts_with = "table")]
    no_table: bool,
}

#[derive(Subcommand)]
enum Task {
    /// Solve the game, in about a minute, and write a table of 132 MB
    BuildTable {
        /// [default: watermelon.table in the data folder, or in BOYI_HOME if that is set]
        file: Option<PathBuf>,
        /// Solve only the endings with at most this many pieces a side
        #[arg(long, value_name = "N", requires = "file", default_value_t = MOST_PIECES as u8)]
        #[arg(value_parser = value_parser!(u8).range(FEWEST_PIECES as i64..=MOST_PIECES as i64))]
        pieces: u8,
    },
}

fn main() -> ExitCode {
    let Options { task, play, searching, cores, table, no_table } = Options::parse();
    launch::main(env!("CARGO_BIN_NAME"), || {
        if let Some(Task::BuildTable { file, pieces }) = task {
            return build(file.or(table), pieces.into());
        }
        let kept = || Some(data_folder().ok()?.join(TABLE_NAME)).filter(|path| path.exists());
        let table = if no_table { None } else { table.or_else(kept) };
        let table = table.as_deref().map(open).transpose()?;
        let player = Encloser::new(table, cores.threads(), searching.table_bytes());
        let settings = Settings { depth: searching.depth, ponder: cores.ponder, ..play.settings() };
        launch::serve(player.map_err(io::Error::other)?, settings)
    })
}

fn open(path: &Path) -> io::Result<Table> {
    Table::open(path).map_err(|cause| {
        let remedy = "`watermelon-proto build-table` makes a new one";
        io::Error::other(format!("cannot load {}: {cause}; {remedy}", path.display()))
    })
}

fn build(file: Option<PathBuf>, pieces: usize) -> io::Result<()> {
    let cannot =
        |path: &Path, cause| io::Error::other(format!("cannot write {}: {cause}", path.display()));
    let path = match file {
        Some(file) => file,
        None => {
            let folder = data_folder()?;
            fs::create_dir_all(&folder).map_err(|cause| cannot(&folder, cause))?;
            folder.join(TABLE_NAME)
        }
    };
    check_outputs(Path::new(""), [path.as_path()])?;

    let style = ProgressStyle::with_template("Solving {wide_bar} {percent}%, {eta} left");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    let values = solve(pieces, &mut |done, all| {
        bar.set_length(all);
        bar.set_position(done);
    });
    bar.finish_and_clear();
    let values = values.map_err(io::Error::other)?;
    FORMAT.write(&path, &values).map_err(|cause| cannot(&path, cause))?;
    print(format_args!("Wrote {} positions to {}\n", values.len(), path.display()))
}
