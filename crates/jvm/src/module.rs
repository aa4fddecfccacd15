//! Reads a WebAssembly module, and refuses what the translator does not support.

use std::collections::BTreeMap;
use std::rc::Rc;

use wasmparser::{
    ConstExpr, DataKind, ElementItems, ElementKind, ExternalKind, FuncType, FunctionBody,
    KnownCustom, MemoryType, Name, NameSectionReader, Operator, Parser, Payload, TableInit,
    ValType, Validator, WasmFeatures,
};

use crate::code::{Constant, Member, Signature, Type};
use crate::error::{Error, Result, invalid, unsupported};

/// The class with the globals and `reset`.
pub(crate) const INSTANCE: &str = "Instance";
/// 1 GiB, so that every address in memory is a positive int.
const MAX_PAGES: u64 = 1 << 14;
/// The WebAssembly bytes that go into one class. Each makes at most about one of its 65,535 constants.
const BYTES_PER_CLASS: usize = 40_000;
/// The JVM's limit, less the table index that an indirect call adds.
const MAX_PARAMETER_SLOTS: usize = 254;
/// How much of a function's name its method keeps, for stack traces and profilers.
const LONGEST_NAME: usize = 100;

#[derive(Default)]
pub(crate) struct Module<'a> {
    pub types: Vec<FuncType>,
    pub functions: Vec<Defined<'a>>,
    pub globals: Vec<Global>,
    /// The function at each filled place of the table.
    pub table: BTreeMap<u32, u32>,
    pub pages: u32,
    pub max_pages: u32,
    /// Each segment's address and bytes.
    pub data: Vec<(i32, &'a [u8])>,
    pub exports: Vec<(&'a str, u32)>,
    pub start: Option<u32>,
    table_size: u64,
}

/// A function, and the method that it becomes.
pub(crate) struct Defined<'a> {
    pub signature: Signature,
    pub method: Rc<Member>,
    pub body: FunctionBody<'a>,
}

pub(crate) struct Global {
    pub kind: Type,
    pub field: Rc<Member>,
    pub initial: Constant,
}

impl<'a> Module<'a> {
    pub(crate) fn read(bytes: &'a [u8]) -> Result<Self> {
        if Parser::is_component(bytes) {
            return unsupported("the component model");
        }
        // Every feature passes here, so that the unsupported ones are then met by name.
        let mut validator = Validator::new_with_features(WasmFeatures::all());
        validator.validate_all(bytes).map_err(invalid)?;

        let mut module = Self::default();
        let mut function_types = Vec::new();
        let mut bodies = Vec::new();
        let mut names = BTreeMap::new();
        for payload in Parser::new(0).parse_all(bytes) {
            match payload.map_err(invalid)? {
                Payload::FunctionSection(section) => function_types = all(section)?,
                Payload::CodeSectionEntry(body) => bodies.push(body),
                Payload::CustomSection(section) => {
                    if let KnownCustom::Name(section) = section.as_known() {
                        names = function_names(section);
                    }
                }
                other => module.read_section(other)?,
            }
        }
        module.define(&function_types, bodies, &names)?;
        Ok(module)
    }

    fn read_section(&mut self, payload: Payload<'a>) -> Result<()> {
        match payload {
            Payload::TypeSection(section) => {
                let types: std::result::Result<_, _> =
                    section.into_iter_err_on_gc_types().collect();
                self.types = types.or_else(|_| unsupported("garbage-collected types"))?;
            }
            Payload::ImportSection(section) => {
                if let Some(import) = all(section.into_imports())?.first() {
                    return Err(Error::Import(format!("{}::{}", import.module, import.name)));
                }
            }
            Payload::TableSection(section) => match all(section)?.as_slice() {
                [] => {}
                [table] if table.ty.table64 => return unsupported("a 64-bit table"),
                [table] if matches!(table.init, TableInit::RefNull) => {
                    self.table_size = table.ty.initial;
                }
                [_] => return unsupported("a table with an initial value"),
                _ => return unsupported("several tables"),
            },
            Payload::MemorySection(section) => match all(section)?.as_slice() {
                [] => {}
                [memory] => self.read_memory(memory)?,
                _ => return unsupported("several memories"),
            },
            Payload::GlobalSection(section) => {
                for (index, global) in all(section)?.into_iter().enumerate() {
                    let kind = value_type(global.ty.content_type)?;
                    self.globals.push(Global {
                        kind,
                        field: Member::new(INSTANCE, &format!("global{index}"), kind.descriptor()),
                        initial: constant(&global.init_expr)?,
                    });
                }
            }
            Payload::ExportSection(section) => {
                let exports = all(section)?.into_iter();
                let functions = exports.filter(|export| export.kind == ExternalKind::Func);
                self.exports = functions.map(|it| (it.name, it.index)).collect();
            }
            Payload::ElementSection(section) => {
                for element in all(section)? {
                    if let ElementKind::Active { offset_expr, .. } = element.kind {
                        self.fill_table(offset(&offset_expr)? as u32, element.items)?;
                    }
                }
            }
            Payload::DataSection(section) => {
                for segment in all(section)? {
                    if let DataKind::Active { offset_expr, .. } = segment.kind {
                        self.data.push((offset(&offset_expr)?, segment.data));
                    }
                }
            }
            Payload::StartSection { func, .. } => self.start = Some(func),
            Payload::TagSection(_) => return unsupported("exceptions"),
            _ => {}
        }
        Ok(())
    }

    fn read_memory(&mut self, memory: &MemoryType) -> Result<()> {
        if memory.memory64 {
            return unsupported("a 64-bit memory");
        }
        if memory.shared {
            return unsupported("a memory shared between threads");
        }
        if memory.page_size_log2.is_some() {
            return unsupported("a custom page size");
        }
        if memory.initial > MAX_PAGES {
            return unsupported("a memory of over 1 GiB");
        }
        self.pages = memory.initial as u32;
        self.max_pages = memory.maximum.unwrap_or(MAX_PAGES).min(MAX_PAGES) as u32;
        Ok(())
    }

    fn fill_table(&mut self, first: u32, items: ElementItems) -> Result<()> {
        let ElementItems::Functions(functions) = items else {
            return unsupported("expressions as table elements");
        };
        if u64::from(first) + u64::from(functions.count()) > self.table_size {
            return Err(Error::Invalid("an element lies outside the table".into()));
        }
        for (function, place) in all(functions)?.into_iter().zip(first..) {
            self.table.insert(place, function);
        }
        Ok(())
    }

    /// Gives each function its method, and shares the methods out among classes.
    fn define(
        &mut self,
        types: &[u32],
        bodies: Vec<FunctionBody<'a>>,
        names: &BTreeMap<u32, &str>,
    ) -> Result<()> {
        let mut class = 0;
        let mut class_bytes = 0;
        for (index, (body, &type_index)) in (0..).zip(bodies.into_iter().zip(types)) {
            let bytes = body.as_bytes().len() + size_of::<u32>();
            if class_bytes > 0 && class_bytes + bytes > BYTES_PER_CLASS {
                class += 1;
                class_bytes = 0;
            }
            class_bytes += bytes;

            let name = names.get(&index).copied().unwrap_or_default();
            let plain = |letter: char| {
                if letter.is_ascii_alphanumeric() {
                    letter
                } else {
                    '_'
                }
            };
            let name: String = name.chars().map(plain).take(LONGEST_NAME).collect();
            let signature = self.signature(type_index)?;
            let method = Member::new(
                &format!("Code{class}"),
                &format!("f{index}_{name}"),
                &signature.descriptor(),
            );
            self.functions.push(Defined {
                signature,
                method,
                body,
            });
        }
        Ok(())
    }

    pub(crate) fn signature(&self, type_index: u32) -> Result<Signature> {
        let function_type = &self.types[type_index as usize];
        let parameters = value_types(function_type.params())?;
        if parameters.iter().map(|it| it.slots()).sum::<usize>() > MAX_PARAMETER_SLOTS {
            let count = parameters.len();
            return Err(Error::TooLarge(format!("a list of {count} parameters")));
        }
        let result = match function_type.results() {
            [] => None,
            [result] => Some(value_type(*result)?),
            _ => return unsupported("a function with several results"),
        };
        Ok(Signature { parameters, result })
    }
}

pub(crate) fn value_type(kind: ValType) -> Result<Type> {
    match kind {
        ValType::I32 => Ok(Type::Int),
        ValType::I64 => Ok(Type::Long),
        ValType::F32 => Ok(Type::Float),
        ValType::F64 => Ok(Type::Double),
        ValType::V128 => unsupported("SIMD (the type v128)"),
        ValType::Ref(reference) => unsupported(format!("the reference type {reference}")),
    }
}

pub(crate) fn value_types(kinds: &[ValType]) -> Result<Vec<Type>> {
    kinds.iter().copied().map(value_type).collect()
}

/// The value that `operator` pushes, if it is a constant.
pub(crate) fn literal(operator: &Operator) -> Option<(Constant, Type)> {
    match *operator {
        Operator::I32Const { value } => Some((Constant::Int(value), Type::Int)),
        Operator::I64Const { value } => Some((Constant::Long(value), Type::Long)),
        Operator::F32Const { value } => Some((Constant::Float(value.bits()), Type::Float)),
        Operator::F64Const { value } => Some((Constant::Double(value.bits()), Type::Double)),
        _ => None,
    }
}

fn constant(expression: &ConstExpr) -> Result<Constant> {
    let operators = all(expression.get_operators_reader())?;
    match (operators.first().and_then(literal), operators.len()) {
        (Some((value, _)), 2) => Ok(value),
        _ => unsupported("a computed initial value"),
    }
}

fn offset(expression: &ConstExpr) -> Result<i32> {
    match constant(expression)? {
        Constant::Int(offset) => Ok(offset),
        _ => unsupported("a 64-bit offset"),
    }
}

/// Names are only an aid, so a damaged list of them is read as far as it goes.
fn function_names(section: NameSectionReader<'_>) -> BTreeMap<u32, &str> {
    let mut names = BTreeMap::new();
    for subsection in section.into_iter().map_while(|it| it.ok()) {
        if let Name::Function(list) = subsection {
            let list = list.into_iter().map_while(|it| it.ok());
            names.extend(list.map(|naming| (naming.index, naming.name)));
        }
    }
    names
}

pub(crate) fn all<T>(items: impl IntoIterator<Item = wasmparser::Result<T>>) -> Result<Vec<T>> {
    items.into_iter().map(|it| it.map_err(invalid)).collect()
}
