//! The `klotski-proto` program.

use std::process::ExitCode;

use clap::Parser;
use common::games::klotski::{Klotski, LAYOUTS, Layout, Metric};
use reversi_proto::folk::klotski::Solver;
use reversi_proto::launch::{self, Play, serve};

/// A Klotski solver. It speaks a GTP-like protocol on standard input and output; type `help` there.
#[derive(Parser)]
#[command(name = "klotski-proto", version)]
struct Options {
    #[command(flatten)]
    play: Play,
    /// A move takes a block anywhere it can reach, any distance in one direction, or one cell
    #[arg(long, value_name = "block|line|step", default_value_t)]
    metric: Metric,
    /// The layout after clear_board, by its id or its name; the command `layouts` lists them
    #[arg(long, value_name = "NAME", default_value = LAYOUTS[0].id, value_parser = Layout::named)]
    layout: Layout,
}

fn main() -> ExitCode {
    let Options { play, metric, layout } = Options::parse();
    let solver = Solver::new(Klotski::new(layout.tray(), metric));
    launch::main(env!("CARGO_BIN_NAME"), || serve(solver, play.settings()))
}
