//! The big-endian pieces of a class file.

pub(super) trait Bytes {
    fn push_u16(&mut self, value: u16);
    fn push_u32(&mut self, value: u32);
    /// A count, and then the items.
    fn push_list(&mut self, items: &[Vec<u8>]);
}

impl Bytes for Vec<u8> {
    fn push_u16(&mut self, value: u16) {
        self.extend(value.to_be_bytes());
    }

    fn push_u32(&mut self, value: u32) {
        self.extend(value.to_be_bytes());
    }

    fn push_list(&mut self, items: &[Vec<u8>]) {
        self.push_u16(items.len() as u16);
        self.extend(items.concat());
    }
}
