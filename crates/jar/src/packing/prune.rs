//! Cuts a program down to one bot, as a garbage collector would.
//!
//! `main` has run, and all bots but one are dropped. From the functions that the robot calls, this follows every
//! reference to code, constants and blocks of the heap. What it never reaches is left out. The new module starts with
//! memory as `main` left it, so it needs no `main`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, ElementSection, Elements, ExportKind, ExportSection,
    FunctionSection, MemorySection, MemoryType, Module, RawSection, SectionId,
};

use super::error::Error;
use super::linked::{FIRST_PLACE, Function, Item, Linked};

/// The exports that `Brain.java` calls.
const ENTRANCES: [&str; 10] = [
    "robosurf_begin",
    "robosurf_make_room",
    "robosurf_name",
    "robosurf_open_files",
    "robosurf_rehearse",
    "robosurf_save",
    "robosurf_reply",
    "robosurf_reply_length",
    "robosurf_request",
    "robosurf_tick",
];
const PAGE: usize = 1 << 16;
/// Memory is stored in pieces of this size, but for those that hold only zeros.
const PIECE: usize = 256;

/// A program's memory at one moment.
pub(super) struct Snapshot {
    pub memory: Vec<u8>,
    /// The blocks that are in use.
    pub heap: Vec<Range<usize>>,
}

/// The module that goes on from `snapshot`.
pub(super) fn prune(program: &Linked, snapshot: &Snapshot) -> Result<Vec<u8>, Error> {
    let mut ends = BTreeMap::new();
    for block in program.blocks.iter().chain(&snapshot.heap) {
        // Equal constants share their bytes.
        let end = ends.entry(block.start).or_insert(block.end);
        *end = block.end.max(*end);
    }
    let reached = reach(program, &snapshot.memory, &ends);

    let mut memory = snapshot.memory.clone();
    for (&start, &end) in &ends {
        memory[start..end].fill(0);
    }
    let mut functions = Vec::new();
    for item in reached {
        match item {
            Item::Function(index) => functions.push(index),
            Item::Block(start) => {
                let block = start..ends[&start];
                memory[block.clone()].copy_from_slice(&snapshot.memory[block]);
            }
        }
    }
    check_private(&memory, &program.private_folders)?;
    Ok(write(program, &functions, &memory))
}

/// `ends` has the end of each block, by its start. Any word that `main` wrote is taken for a pointer if it could be one.
fn reach(program: &Linked, memory: &[u8], ends: &BTreeMap<usize, usize>) -> BTreeSet<Item> {
    let pointee = |word: &[u8; 4]| {
        let value = u32::from_le_bytes(*word) as usize;
        let function = program.table.get(value.wrapping_sub(FIRST_PLACE));
        let block = ends
            .range(..=value)
            .next_back()
            .filter(|(_, end)| value < **end);
        (function.map(|&index| Item::Function(index)))
            .or(block.map(|(&start, _)| Item::Block(start)))
    };
    let mut reached = BTreeSet::new();
    let mut waiting: Vec<Item> = entrances(program)
        .map(|(_, index)| Item::Function(index))
        .collect();
    while let Some(item) = waiting.pop() {
        match item {
            _ if !reached.insert(item) => {}
            Item::Function(index) => waiting.extend(&program.functions[index as usize].references),
            Item::Block(start) => {
                let first = start.next_multiple_of(4);
                let aligned = memory.get(first..ends[&start]).unwrap_or_default();
                for (word, address) in aligned.as_chunks().0.iter().zip((first..).step_by(4)) {
                    if !program.is_plain_data(address, word) {
                        waiting.extend(pointee(word));
                    }
                }
            }
        }
    }
    reached
}

fn entrances<'a>(program: &Linked<'a>) -> impl Iterator<Item = (&'a str, u32)> {
    program
        .exports
        .iter()
        .copied()
        .filter(|(name, _)| ENTRANCES.contains(name))
}

/// The compiler has shortened the paths that it wrote itself, but not those of `env!`.
fn check_private(memory: &[u8], folders: &[&str]) -> Result<(), Error> {
    let text = String::from_utf8_lossy(memory);
    match folders.iter().find(|folder| text.contains(**folder)) {
        Some(folder) => Err(Error::Build(format!(
            "the bot holds the path {folder}, perhaps from `env!`, and a jar is for others to read. A jar has no \
             files, so compile what the bot needs into it with `include_str!` or `include_bytes!`"
        ))),
        None => Ok(()),
    }
}

/// `kept` has the indices of the functions that stay, in order. Their places in it are their new indices.
fn write(program: &Linked, kept: &[u32], memory: &[u8]) -> Vec<u8> {
    let new_index = |old: u32| kept.binary_search(&old).ok().map(|place| place as u32);
    let (mut signatures, mut code) = (FunctionSection::new(), CodeSection::new());
    for &index in kept {
        let function = &program.functions[index as usize];
        signatures.function(function.signature);
        code.raw(&renumber(function, new_index));
    }
    let mut exports = ExportSection::new();
    for (name, index) in entrances(program) {
        exports.export(
            name,
            ExportKind::Func,
            new_index(index).expect("an entrance is kept"),
        );
    }
    let mut table = ElementSection::new();
    for (&index, place) in program.table.iter().zip(FIRST_PLACE as i32..) {
        if let Some(index) = new_index(index) {
            table.active(
                None,
                &ConstExpr::i32_const(place),
                Elements::Functions(vec![index].into()),
            );
        }
    }
    let mut size = MemorySection::new();
    size.memory(MemoryType {
        minimum: (memory.len() / PAGE) as u64,
        maximum: None,
        memory64: false,
        shared: false,
        page_size_log2: None,
    });
    let as_it_is = |id: SectionId| RawSection {
        id: id.into(),
        data: program.sections[&id.into()],
    };

    let mut module = Module::new();
    module
        .section(&as_it_is(SectionId::Type))
        .section(&signatures);
    module.section(&as_it_is(SectionId::Table)).section(&size);
    module
        .section(&as_it_is(SectionId::Global))
        .section(&exports);
    module.section(&table).section(&code).section(&data(memory));
    module.finish()
}

/// The linker leaves five bytes for a callee's index, with seven of its bits in each, so any other fits there.
fn renumber(function: &Function, new_index: impl Fn(u32) -> Option<u32>) -> Vec<u8> {
    const MORE_FOLLOWS: u8 = 0x80;
    let mut body = function.body.to_vec();
    for &(at, callee) in &function.calls {
        let index = new_index(callee).expect("a callee is kept");
        for (byte, shift) in body[at..at + 5].iter_mut().zip((0..).step_by(7)) {
            *byte = *byte & MORE_FOLLOWS | (index >> shift) as u8 & !MORE_FOLLOWS;
        }
    }
    body
}

fn data(memory: &[u8]) -> DataSection {
    let is_blank: Vec<bool> = memory
        .chunks(PIECE)
        .map(|piece| piece == [0; PIECE])
        .collect();
    let mut data = DataSection::new();
    let mut start = 0;
    for run in is_blank.chunk_by(|a, b| a == b) {
        let end = start + run.len() * PIECE;
        if !run[0] {
            data.active(
                0,
                &ConstExpr::i32_const(start as i32),
                memory[start..end].iter().copied(),
            );
        }
        start = end;
    }
    data
}
