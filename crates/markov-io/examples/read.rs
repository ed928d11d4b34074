//! Prints what the reader makes of a UTF-8 file: `cargo run -p markov-io --example read FILE`.
//!
//! The matrix or the counts go to standard output, and notices and errors to standard error.

use std::process::ExitCode;
use std::{env, fs};

use itertools::Itertools;
use markov_io::import::{self, Content, Options, Repair};

fn main() -> ExitCode {
    let Some(Ok(bytes)) = env::args_os().nth(1).map(fs::read) else {
        eprintln!("Give the path of a file that can be read.");
        return ExitCode::FAILURE;
    };
    match import::read(String::from_utf8_lossy(&bytes), Options::default()) {
        Ok(opened) => {
            print(&opened.content);
            for notice in &opened.notices {
                tell(&notice.message, &notice.repairs);
            }
            ExitCode::SUCCESS
        }
        Err(error) => {
            tell(&error.message, &error.repairs);
            ExitCode::FAILURE
        }
    }
}

fn tell(message: &str, repairs: &[Repair]) {
    let buttons = repairs.iter().map(|repair| format!(" [{}]", repair.label));
    eprintln!("{message}{}", buttons.format(""));
}

fn print(content: &Content) {
    match content {
        Content::Matrix(table) => {
            let rows = table.cells.iter().map(|row| row.join(","));
            println!("matrix {:?}\n{}", table.names, rows.format(";"));
        }
        Content::Sequences(data, _) => {
            let counts = data.runs().flat_map(|run| run.windows(2)).counts();
            let states = 0..data.states.len() as u8;
            let row = |from| {
                states
                    .clone()
                    .map(|to| counts.get(&[from, to][..]).unwrap_or(&0))
                    .join(" ")
            };
            println!(
                "sequences {:?}\n{}",
                data.states,
                states.clone().map(row).join(" / ")
            );
        }
    }
}
