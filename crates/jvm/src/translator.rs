//! The translator's settings, and what it makes.

use std::collections::BTreeMap;

use crate::class::{Class, ClassWriter, HOTSPOT_LIMIT};
use crate::code::Function;
use crate::error::{Error, Result};
use crate::glue::{self, EXPORTS, INDIRECT_CALLS};
use crate::lower::Lowerer;
use crate::module::{INSTANCE, Module};
use crate::split;

/// HotSpot counts what it inlines against the same limit, and its first compiler gives up on some methods below it.
const DEFAULT_METHOD_BYTES: usize = 3000;
const LEAST_METHOD_BYTES: usize = 100;
const LONGEST_PACKAGE: usize = 1000;
const MACHINE_SOURCE: &str = include_str!("../java/Machine.java");

/// Translates WebAssembly modules into the classes of one Java package.
#[derive(Clone, Debug)]
pub struct Translator {
    package: String,
    trusts_alignment: bool,
    method_bytes: usize,
}

/// A translated module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translation {
    classes: Vec<Class>,
    machine_source: String,
}

impl Translator {
    /// A translator into the package of that name, such as `com.example.wasm`.
    pub fn new(package: &str) -> Self {
        Self {
            package: package.into(),
            trusts_alignment: false,
            method_bytes: DEFAULT_METHOD_BYTES,
        }
    }

    /// Takes the alignment that a load or store states as a promise, which makes most of them one array access.
    ///
    /// WebAssembly calls it a hint. Rust and C keep it, since a misaligned pointer is undefined behaviour there.
    /// An access that breaks the promise uses the word that its address lies in.
    #[must_use]
    pub fn trusting_alignment(mut self) -> Self {
        self.trusts_alignment = true;
        self
    }

    /// Splits functions that have more bytes of bytecode than this, taken as at least 100 and at most
    /// [`HOTSPOT_LIMIT`]. The default is 3,000.
    #[must_use]
    pub fn splitting_over(mut self, bytes: usize) -> Self {
        self.method_bytes = bytes.clamp(LEAST_METHOD_BYTES, HOTSPOT_LIMIT);
        self
    }

    /// Translates a module in WebAssembly's binary format. The same module always gives the same bytes.
    pub fn translate(&self, wasm: &[u8]) -> Result<Translation> {
        let is_legal = self.package.split('.').all(glue::is_identifier);
        if !is_legal || self.package.len() > LONGEST_PACKAGE {
            return Err(Error::Package(self.package.clone()));
        }
        let module = Module::read(wasm)?;
        let mut classes = Classes {
            package: self.package.replace('.', "/"),
            method_bytes: self.method_bytes,
            writers: BTreeMap::new(),
        };

        let mut lowerer = Lowerer::new(&module, self.trusts_alignment);
        for defined in &module.functions {
            classes.add(&defined.method.class, &lowerer.lower(defined)?)?;
        }
        for signature in &lowerer.called_indirectly {
            classes.add(INDIRECT_CALLS, &glue::dispatcher(&module, signature))?;
        }
        for &(name, index) in &module.exports {
            classes.add(
                EXPORTS,
                &glue::export(name, &module.functions[index as usize])?,
            )?;
        }
        let linked: Vec<String> = classes.writers.keys().cloned().collect();
        for class in &linked {
            classes.add(class, &glue::link())?;
        }
        for global in &module.globals {
            classes.writer(INSTANCE).add_field(&global.field);
        }
        classes.add(
            INSTANCE,
            &glue::reset(&module, linked.iter().map(String::as_str)),
        )?;

        let finished = classes.writers.into_values().map(ClassWriter::finish);
        let package_line = format!("package {};", self.package);
        Ok(Translation {
            classes: finished.collect::<Result<_>>()?,
            machine_source: MACHINE_SOURCE.replacen("package robosurf.wasm;", &package_line, 1),
        })
    }
}

/// The classes of a translation while they are written.
struct Classes {
    package: String,
    method_bytes: usize,
    writers: BTreeMap<String, ClassWriter>,
}

impl Classes {
    fn add(&mut self, class: &str, function: &Function) -> Result<()> {
        let limit = self.method_bytes;
        split::add_within(self.writer(class), function, limit)
    }

    fn writer(&mut self, class: &str) -> &mut ClassWriter {
        let new = || ClassWriter::new(&self.package, class);
        self.writers.entry(class.into()).or_insert_with(new)
    }
}

impl Translation {
    /// The module's classes, in the order of their names.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// The source of `Machine.java`, the one class that they need. Compile it together with the code that calls them.
    pub fn machine_source(&self) -> &str {
        &self.machine_source
    }
}
