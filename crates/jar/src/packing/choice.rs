//! Makes a module of one bot from a program of many. `Chooser.java` is the other end.

use std::fs;

use robosurf_api::Blueprint;

use super::error::Error;
use super::jdk::Project;
use super::linked::{Linked, STACK_BYTES};
use super::prune::{Snapshot, prune};

const CHOOSER: &str = include_str!("../../java/Chooser.java");

/// The WebAssembly of `bot` alone, with its parameters set.
pub(super) fn choose(bot: &Blueprint, wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let mut project = Project::new("robosurf")?;
    project.add_translation(wasm)?;
    let program = Linked::read(wasm).map_err(|error| Error::Build(error.to_string()))?;
    let offers_bots = program
        .exports
        .iter()
        .any(|(name, _)| *name == "robosurf_choose");
    if !offers_bots || program.blocks.is_empty() {
        return Err(Error::Build(
            "the WebAssembly is not from `build_wasm`, of a program that calls `robosurf_cli::main`".into(),
        ));
    }
    project.add_source("Chooser", CHOOSER)?;
    project.compile()?;
    fs::write(project.path("bot"), bot.to_string())?;
    project.run("Chooser", &[&STACK_BYTES.to_string()])?;
    if let Ok(panic) = fs::read_to_string(project.path("panic")) {
        let cause = if panic.is_empty() {
            "ran out of stack or memory"
        } else {
            &panic
        };
        return Err(Error::panic(&format!("`main` {cause}")));
    }

    let blocks = fs::read(project.path("blocks"))?;
    let numbers = blocks
        .as_chunks()
        .0
        .iter()
        .map(|it| u32::from_le_bytes(*it) as usize);
    let numbers: Vec<usize> = numbers.collect();
    let snapshot = Snapshot {
        memory: fs::read(project.path("memory"))?,
        heap: numbers
            .as_chunks()
            .0
            .iter()
            .map(|&[start, size]| start..start + size)
            .collect(),
    };
    prune(&program, &snapshot)
}
