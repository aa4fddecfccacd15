//! Reads a program's WebAssembly together with the linker's notes: its symbols, which of them each function names, and
//! where its data holds pointers.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Component, PathBuf};

use wasm_encoder::{CustomSection, Section};
use wasmparser::{
    DataKind, ElementItems, ExternalKind, KnownCustom, Linking, Operator, Parser, Payload,
    RelocationEntry, RelocationType, SymbolFlags, SymbolInfo,
};

/// As much as a native bot has on a thread of its own. It lies at the start of memory.
pub(super) const STACK_BYTES: usize = 2 << 20;
/// A pointer to a function is its place in the table. From here on, those look like no length, count or address.
pub(super) const FIRST_PLACE: usize = 1_234_567;
/// A section of our own, with a folder on each line.
const PRIVATE_FOLDERS: &str = "robosurf.private-folders";

/// What code or data can refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Item {
    /// By its index.
    Function(u32),
    /// A constant, a static or a block of the heap, by its address.
    Block(usize),
}

pub(super) struct Function<'a> {
    pub signature: u32,
    pub body: &'a [u8],
    pub references: Vec<Item>,
    /// Where in the body each call has its callee's index, and that index.
    pub calls: Vec<(usize, u32)>,
}

/// A run of constants and statics, as the linker wrote them.
struct Segment<'a> {
    address: usize,
    bytes: &'a [u8],
    /// Where those start in the section of data.
    offset: usize,
}

#[derive(Default)]
pub(super) struct Linked<'a> {
    /// Each standard section, by its id.
    pub sections: BTreeMap<u8, &'a [u8]>,
    pub functions: Vec<Function<'a>>,
    pub exports: Vec<(&'a str, u32)>,
    /// The function at each place from [`FIRST_PLACE`] on.
    pub table: Vec<u32>,
    /// Where the constants and statics lie.
    pub blocks: Vec<Range<usize>>,
    segments: Vec<Segment<'a>>,
    /// The places in the section of data at which the linker wrote a pointer.
    pointers: BTreeSet<usize>,
    /// The folders of the machine that it was built on.
    pub private_folders: Vec<&'a str>,
}

/// What the linker must be told for [`Linked`] to read its work.
pub(super) fn linker_flags() -> [String; 3] {
    [
        format!("-zstack-size={STACK_BYTES}"),
        format!("--table-base={FIRST_PLACE}"),
        "--emit-relocs".into(),
    ]
}

/// Notes in `wasm` the folders that no jar may name. One such as `/tmp` says nothing, and could be part of any text.
pub(super) fn with_private_folders(
    mut wasm: Vec<u8>,
    folders: impl Iterator<Item = PathBuf>,
) -> Vec<u8> {
    let depth = |folder: &PathBuf| {
        folder
            .components()
            .filter(|it| matches!(it, Component::Normal(_)))
            .count()
    };
    let lines: String = folders
        .filter(|it| depth(it) > 1)
        .map(|it| format!("{}\n", it.display()))
        .collect();
    let section = CustomSection {
        name: PRIVATE_FOLDERS.into(),
        data: lines.as_bytes().into(),
    };
    section.append_to(&mut wasm);
    wasm
}

impl<'a> Linked<'a> {
    /// `wasm` is valid, and imports nothing.
    pub fn read(wasm: &'a [u8]) -> wasmparser::Result<Self> {
        let bytes = |range: Range<u64>| &wasm[range.start as usize..range.end as usize];
        let mut linked = Self::default();
        let (mut signatures, mut symbols) = (Vec::new(), Vec::new());
        // Where each body starts in the section of code.
        let (mut code_start, mut bodies) = (0, Vec::new());
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            if let Some((id, range)) = payload.as_section() {
                if matches!(payload, Payload::CodeSectionStart { .. }) {
                    code_start = range.start;
                }
                linked.sections.insert(id, bytes(range));
            }
            match payload {
                Payload::FunctionSection(section) => signatures = all(section)?,
                Payload::ExportSection(section) => {
                    let functions = all(section)?
                        .into_iter()
                        .filter(|it| it.kind == ExternalKind::Func);
                    linked.exports = functions.map(|it| (it.name, it.index)).collect();
                }
                Payload::ElementSection(section) => {
                    for element in section {
                        if let ElementItems::Functions(functions) = element?.items {
                            linked.table.extend(all(functions)?);
                        }
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    bodies.push((body.range().start - code_start) as u32);
                    linked.functions.push(Function {
                        signature: signatures[linked.functions.len()],
                        body: bytes(body.range()),
                        references: Vec::new(),
                        calls: Vec::new(),
                    });
                }
                Payload::DataSection(section) => {
                    let data_start = section.range().start;
                    for segment in section {
                        let segment = segment?;
                        if let DataKind::Active { offset_expr, .. } = segment.kind
                            && let Operator::I32Const { value } =
                                offset_expr.get_operators_reader().read()?
                        {
                            let end = (segment.range.end - data_start) as usize;
                            linked.segments.push(Segment {
                                address: value as usize,
                                bytes: segment.data,
                                offset: end - segment.data.len(),
                            });
                        }
                    }
                }
                Payload::CustomSection(section) => match section.as_known() {
                    KnownCustom::Linking(notes) => {
                        for note in notes {
                            if let Linking::SymbolTable(table) = note? {
                                symbols =
                                    all(table)?.into_iter().map(|it| linked.item(it)).collect();
                            }
                        }
                    }
                    KnownCustom::Reloc(notes) if section.name() == "reloc.CODE" => {
                        for entry in notes.entries() {
                            linked.add_reference(entry?, &bodies, &symbols);
                        }
                    }
                    KnownCustom::Reloc(notes) if section.name() == "reloc.DATA" => {
                        for entry in notes.entries() {
                            linked.pointers.insert(entry?.offset as usize);
                        }
                    }
                    _ if section.name() == PRIVATE_FOLDERS => {
                        linked.private_folders = str::from_utf8(section.data())
                            .unwrap_or_default()
                            .lines()
                            .collect();
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        Ok(linked)
    }

    /// Whether the linker wrote that `word` at that `address`, and not as a pointer. Text and numbers can look like one.
    pub fn is_plain_data(&self, address: usize, word: &[u8; 4]) -> bool {
        self.segments.iter().any(|segment| {
            address.checked_sub(segment.address).is_some_and(|place| {
                segment.bytes.get(place..place + word.len()) == Some(word)
                    && !self.pointers.contains(&(segment.offset + place))
            })
        })
    }

    /// What a symbol stands for.
    fn item(&mut self, symbol: SymbolInfo) -> Option<Item> {
        match symbol {
            SymbolInfo::Func { index, .. } => Some(Item::Function(index)),
            // The allocator's state stays as it is, unread. Its pointers to free room reach into the blocks before that.
            SymbolInfo::Data { name, .. } if name.contains("DLMALLOC") => None,
            SymbolInfo::Data {
                flags,
                symbol: Some(data),
                ..
            } if data.size > 0 && !flags.contains(SymbolFlags::ABSOLUTE) => {
                let address =
                    self.segments.get(data.index as usize)?.address + data.offset as usize;
                self.blocks.push(address..address + data.size as usize);
                Some(Item::Block(address))
            }
            _ => None,
        }
    }

    fn add_reference(&mut self, entry: RelocationEntry, bodies: &[u32], symbols: &[Option<Item>]) {
        let names_a_symbol = entry.ty != RelocationType::TypeIndexLeb;
        let Some(&Some(item)) = symbols.get(entry.index as usize).filter(|_| names_a_symbol) else {
            return;
        };
        let index = bodies.partition_point(|&start| start <= entry.offset) - 1;
        let function = &mut self.functions[index];
        function.references.push(item);
        if let (RelocationType::FunctionIndexLeb, Item::Function(callee)) = (entry.ty, item) {
            function
                .calls
                .push(((entry.offset - bodies[index]) as usize, callee));
        }
    }
}

fn all<T>(items: impl IntoIterator<Item = wasmparser::Result<T>>) -> wasmparser::Result<Vec<T>> {
    items.into_iter().collect()
}
