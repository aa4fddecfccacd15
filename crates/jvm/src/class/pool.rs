//! A class's constant pool.

use std::collections::HashMap;

use super::bytes::Bytes;
use crate::code::{Constant, Member};

const UTF8: u8 = 1;
const INTEGER: u8 = 3;
const FLOAT: u8 = 4;
const LONG: u8 = 5;
const DOUBLE: u8 = 6;
const CLASS: u8 = 7;
const STRING: u8 = 8;
const FIELD: u8 = 9;
const METHOD: u8 = 10;
const NAME_AND_TYPE: u8 = 12;

pub(crate) struct Pool {
    /// With `/` between its parts.
    package: String,
    bytes: Vec<u8>,
    indexes: HashMap<Vec<u8>, u16>,
    next_index: usize,
}

impl Pool {
    pub(crate) fn new(package: &str) -> Self {
        Self {
            package: package.into(),
            bytes: Vec::new(),
            indexes: HashMap::new(),
            next_index: 1,
        }
    }

    /// The pool as it stands in a class file, unless it has outgrown the format.
    pub(super) fn finish(&self) -> Option<Vec<u8>> {
        let count = u16::try_from(self.next_index).ok()?;
        Some([&count.to_be_bytes()[..], &self.bytes].concat())
    }

    /// The text must be ASCII without NUL, as all our names are.
    pub(super) fn text(&mut self, text: &str) -> u16 {
        self.utf8(text.as_bytes())
    }

    pub(super) fn class(&mut self, name: &str) -> u16 {
        let is_own = !name.contains(['/', '[']);
        let name = if is_own {
            self.text(&format!("{}/{name}", self.package))
        } else {
            self.text(name)
        };
        self.entry(CLASS, &name.to_be_bytes())
    }

    pub(super) fn field(&mut self, field: &Member) -> u16 {
        self.member(FIELD, field)
    }

    pub(super) fn method(&mut self, method: &Member) -> u16 {
        self.member(METHOD, method)
    }

    pub(super) fn constant(&mut self, constant: &Constant) -> u16 {
        match constant {
            Constant::Int(value) => self.entry(INTEGER, &value.to_be_bytes()),
            Constant::Long(value) => self.entry(LONG, &value.to_be_bytes()),
            Constant::Float(bits) => self.entry(FLOAT, &bits.to_be_bytes()),
            Constant::Double(bits) => self.entry(DOUBLE, &bits.to_be_bytes()),
            Constant::Bytes(bytes) => {
                let text = self.utf8(&modified_utf8(bytes));
                self.entry(STRING, &text.to_be_bytes())
            }
        }
    }

    fn member(&mut self, tag: u8, member: &Member) -> u16 {
        let class = self.class(&member.class);
        let name = self.text(&member.name);
        let descriptor = self.text(&member.descriptor);
        let name_and_type = self.pair(NAME_AND_TYPE, name, descriptor);
        self.pair(tag, class, name_and_type)
    }

    fn pair(&mut self, tag: u8, first: u16, second: u16) -> u16 {
        self.entry(tag, &[first.to_be_bytes(), second.to_be_bytes()].concat())
    }

    fn utf8(&mut self, encoded: &[u8]) -> u16 {
        let mut body = Vec::new();
        body.push_u16(encoded.len() as u16);
        body.extend(encoded);
        self.entry(UTF8, &body)
    }

    fn entry(&mut self, tag: u8, body: &[u8]) -> u16 {
        let entry = [&[tag], body].concat();
        *self.indexes.entry(entry).or_insert_with_key(|entry| {
            let index = self.next_index;
            self.next_index += if tag == LONG || tag == DOUBLE { 2 } else { 1 };
            self.bytes.extend(entry);
            index as u16
        })
    }
}

/// A character for each byte, in the JVM's form of UTF-8, where NUL takes two bytes.
fn modified_utf8(bytes: &[u8]) -> Vec<u8> {
    let mut encoded = Vec::new();
    for &byte in bytes {
        match byte {
            0x01..=0x7f => encoded.push(byte),
            _ => encoded.extend([0xc0 | byte >> 6, 0x80 | byte & 0x3f]),
        }
    }
    encoded
}
