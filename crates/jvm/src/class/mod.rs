//! Writes class files that hold only static fields and methods.

mod assembler;
mod bytes;
pub(crate) mod opcodes;
mod pool;

use crate::code::{Function, Member};
use crate::error::{Error, Result};
use assembler::{Assembler, Size};
use bytes::Bytes;
use pool::Pool;

/// HotSpot leaves a method with more bytes of bytecode than this to its interpreter. No translated method has more.
pub const HOTSPOT_LIMIT: usize = 8000;

const MAGIC: u32 = 0xcafe_babe;
const JAVA_8: u16 = 52;
const PUBLIC: u16 = 0x0001;
const STATIC: u16 = 0x0008;
const FINAL: u16 = 0x0010;
const SUPER: u16 = 0x0020;
/// `strictfp`. Before Java 17, a 32-bit JVM may otherwise keep more bits than a float has.
const STRICT: u16 = 0x0800;

/// One class file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    path: String,
    bytes: Vec<u8>,
}

impl Class {
    /// Its place on a class path, such as `com/example/wasm/Exports.class`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The file's contents.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

pub(crate) struct ClassWriter {
    package: String,
    name: String,
    pool: Pool,
    fields: Vec<Vec<u8>>,
    methods: Vec<Vec<u8>>,
}

impl ClassWriter {
    /// `package` has `/` between its parts.
    pub(crate) fn new(package: &str, name: &str) -> Self {
        Self {
            package: package.into(),
            name: name.into(),
            pool: Pool::new(package),
            fields: Vec::new(),
            methods: Vec::new(),
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The size that `function` would have as a method of this class.
    pub(crate) fn measure(&mut self, function: &Function) -> Size {
        Assembler::assemble(function, &mut self.pool).size()
    }

    pub(crate) fn add_field(&mut self, field: &Member) {
        let mut bytes = self.member(STATIC, &field.name, &field.descriptor);
        bytes.push_u16(0);
        self.fields.push(bytes);
    }

    pub(crate) fn add_method(&mut self, function: &Function) -> Result<()> {
        let assembler = Assembler::assemble(function, &mut self.pool);
        if assembler.size().total > HOTSPOT_LIMIT {
            return Err(Error::TooLarge(format!("the function {}", function.name)));
        }
        let code = assembler.into_code_attribute();
        let mut bytes = self.member(
            PUBLIC | STATIC | STRICT,
            &function.name,
            &function.descriptor(),
        );
        bytes.push_list(&[code]);
        self.methods.push(bytes);
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Class> {
        let this = self.pool.class(&self.name);
        let parent = self.pool.class("java/lang/Object");
        let too_large = || Error::TooLarge(format!("the constant pool of {}", self.name));

        let mut bytes = Vec::new();
        bytes.push_u32(MAGIC);
        bytes.push_u16(0);
        bytes.push_u16(JAVA_8);
        bytes.extend(self.pool.finish().ok_or_else(too_large)?);
        bytes.push_u16(PUBLIC | FINAL | SUPER);
        bytes.push_u16(this);
        bytes.push_u16(parent);
        let (interfaces, attributes) = ([], []);
        bytes.push_list(&interfaces);
        bytes.push_list(&self.fields);
        bytes.push_list(&self.methods);
        bytes.push_list(&attributes);
        Ok(Class {
            path: format!("{}/{}.class", self.package, self.name),
            bytes,
        })
    }

    fn member(&mut self, access: u16, name: &str, descriptor: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        bytes.push_u16(access);
        bytes.push_u16(self.pool.text(name));
        bytes.push_u16(self.pool.text(descriptor));
        bytes
    }
}
