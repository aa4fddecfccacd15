#![doc = include_str!("../README.md")]

cfg_if::cfg_if! {
    if #[cfg(not(target_arch = "wasm32"))] {
        mod aim;
        mod battle;
        mod bots;
        mod catalogue;
        mod challenge;
        mod command;
        mod compare;
        mod dask;
        mod dataset;
        mod download;
        mod engines;
        mod failure;
        mod fit;
        mod get_engine;
        mod house_rules;
        mod jar;
        mod output;
        mod output_file;
        mod progress;
        mod recording;
        mod report;
        mod royale;
        mod rumble;
        mod scores;
        mod spreadsheet;
        mod table;
        mod team_argument;
        mod tune;
        mod workbench;

        pub use dataset::{Duel, read_dataset};
    }
}

use std::process::ExitCode;

use robosurf::aim::FeatureSet;
use robosurf_api::Blueprint;

/// Runs the command that the process's arguments name, with `bots` beside the built-in ones.
///
/// A bot's name starts with a letter and holds only letters, digits, `-` and `_`. A bot that has the name of a
/// built-in one takes its place. The exit code is 0 on success, 2 for wrong usage or input, and 1 for other failures.
///
/// Built for WebAssembly, as `jar` does, it only makes the bots known to the robot that will run one.
#[must_use = "return it from `main`"]
pub fn main(bots: impl IntoIterator<Item = Blueprint>) -> ExitCode {
    main_with_features(bots, FeatureSet::standard())
}

/// [`main`], where `battle --dataset` records your own `features`, for `fit` to fit.
#[must_use = "return it from `main`"]
pub fn main_with_features(
    bots: impl IntoIterator<Item = Blueprint>,
    features: FeatureSet,
) -> ExitCode {
    #[cfg(target_arch = "wasm32")]
    {
        drop(features);
        robosurf_jar::offer(bots.into_iter().chain(robosurf::bots::all()));
        ExitCode::SUCCESS
    }
    #[cfg(not(target_arch = "wasm32"))]
    {
        let command = <command::Command as clap::Parser>::parse();
        let catalogue = catalogue::Catalogue::new(bots, features);
        failure::exit_code(catalogue.and_then(|catalogue| command.run(&catalogue)))
    }
}
