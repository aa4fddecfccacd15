//! Loads and stores. Linear memory is one `int[]`, whose bounds checks are WebAssembly's.

use wasmparser::{MemArg, Operator};

use super::Lowerer;
use super::numeric::zero_extended;
use super::stack::Value;
use crate::class::opcodes::{
    I2B, I2L, I2S, IADD, IALOAD, IASTORE, IUSHR, L2I, LAND, LOR, LSHL, LUSHR,
};
use crate::code::{Constant, Expression, Operation, Statement, Type};

const WORD_BYTES: u64 = 4;
const WORD_SHIFT: u8 = 2;
const WORD_BITS: i32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Width {
    Byte,
    Short,
    Int,
    Long,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Signed,
    Unsigned,
}

impl Lowerer<'_> {
    /// Lowers `operator` if it is a memory instruction, and says whether it was.
    pub(super) fn memory(&mut self, operator: &Operator) -> bool {
        use Operator::*;
        use Sign::{Signed, Unsigned};
        match *operator {
            I32Load { memarg } => self.load(memarg, Type::Int, Width::Int, Signed),
            I64Load { memarg } => self.load(memarg, Type::Long, Width::Long, Signed),
            F32Load { memarg } => self.load(memarg, Type::Float, Width::Int, Signed),
            F64Load { memarg } => self.load(memarg, Type::Double, Width::Long, Signed),
            I32Load8S { memarg } => self.load(memarg, Type::Int, Width::Byte, Signed),
            I32Load8U { memarg } => self.load(memarg, Type::Int, Width::Byte, Unsigned),
            I32Load16S { memarg } => self.load(memarg, Type::Int, Width::Short, Signed),
            I32Load16U { memarg } => self.load(memarg, Type::Int, Width::Short, Unsigned),
            I64Load8S { memarg } => self.load(memarg, Type::Long, Width::Byte, Signed),
            I64Load8U { memarg } => self.load(memarg, Type::Long, Width::Byte, Unsigned),
            I64Load16S { memarg } => self.load(memarg, Type::Long, Width::Short, Signed),
            I64Load16U { memarg } => self.load(memarg, Type::Long, Width::Short, Unsigned),
            I64Load32S { memarg } => self.load(memarg, Type::Long, Width::Int, Signed),
            I64Load32U { memarg } => self.load(memarg, Type::Long, Width::Int, Unsigned),
            I32Store { memarg } => self.store(memarg, Type::Int, Width::Int),
            I64Store { memarg } => self.store(memarg, Type::Long, Width::Long),
            F32Store { memarg } => self.store(memarg, Type::Float, Width::Int),
            F64Store { memarg } => self.store(memarg, Type::Double, Width::Long),
            I32Store8 { memarg } => self.store(memarg, Type::Int, Width::Byte),
            I32Store16 { memarg } => self.store(memarg, Type::Int, Width::Short),
            I64Store8 { memarg } => self.store(memarg, Type::Long, Width::Byte),
            I64Store16 { memarg } => self.store(memarg, Type::Long, Width::Short),
            I64Store32 { memarg } => self.store(memarg, Type::Long, Width::Int),
            MemorySize { .. } => {
                self.push_fragile(Expression::machine("pages", "()I", []), Type::Int);
            }
            MemoryGrow { .. } => {
                self.effect(1, Some(Type::Int), |it| {
                    Expression::machine("grow", "(I)I", it)
                });
            }
            MemoryCopy { .. } => {
                self.effect(3, None, |it| Expression::machine("copy", "(III)V", it))
            }
            MemoryFill { .. } => {
                self.effect(3, None, |it| Expression::machine("fill", "(III)V", it))
            }
            _ => return false,
        }
        true
    }

    fn load(&mut self, at: MemArg, kind: Type, width: Width, sign: Sign) {
        let in_words = self.is_in_whole_words(at, width);
        if in_words && width == Width::Long {
            self.make_top_plain();
        }
        self.combine(kind, true, |[base]| {
            let bits = match width {
                Width::Int if in_words => load_word(base, at, 0),
                Width::Long if in_words => {
                    joined(load_word(base.clone(), at, 0), load_word(base, at, 1))
                }
                Width::Byte => Expression::machine("load8", "(II)I", [base, offset(at)]),
                Width::Short => Expression::machine("load16", "(II)I", [base, offset(at)]),
                Width::Int => Expression::machine("load32", "(II)I", [base, offset(at)]),
                Width::Long => Expression::machine("load64", "(II)J", [base, offset(at)]),
            };
            let bits = match (width, sign) {
                (Width::Byte, Sign::Signed) => bits.then(I2B),
                (Width::Short, Sign::Signed) => bits.then(I2S),
                _ => bits,
            };
            Value::Number(match (kind, width, sign) {
                (Type::Long, Width::Int, Sign::Unsigned) => zero_extended(bits),
                (Type::Long, Width::Byte | Width::Short | Width::Int, _) => bits.then(I2L),
                _ => bits.bits_as(kind),
            })
        });
    }

    fn store(&mut self, at: MemArg, kind: Type, width: Width) {
        let in_words = self.is_in_whole_words(at, width);
        if in_words && width == Width::Long {
            return self.store_pair(at, kind);
        }
        self.effect(2, None, |operands| {
            let [base, value] = operands.try_into().expect("two were popped");
            let bits = if kind == Type::Long && width != Width::Long {
                value.then(L2I)
            } else {
                value.bits_of(kind)
            };
            match width {
                Width::Int if in_words => store_word(base, at, 0, bits),
                Width::Byte => Expression::machine("store8", "(III)V", [base, offset(at), bits]),
                Width::Short => Expression::machine("store16", "(III)V", [base, offset(at), bits]),
                Width::Int => Expression::machine("store32", "(III)V", [base, offset(at), bits]),
                Width::Long => Expression::machine("store64", "(IIJ)V", [base, offset(at), bits]),
            }
        });
    }

    /// Stores two whole words. A constant or a copy from memory never becomes a long on its way.
    fn store_pair(&mut self, at: MemArg, kind: Type) {
        let bits = self.pop().bits_of(kind);
        let base = self.pop();
        self.settle_fragile();
        let base = self.plain(base, Type::Int);
        let [low, high] = match halves(&bits) {
            // The low word is read before the high one is written, since a copy may overlap.
            Some([low, high]) => [self.plain(low, Type::Int), high],
            None => {
                let bits = self.plain(bits, Type::Long);
                let high =
                    Expression::instruction(LUSHR, [bits.clone(), Expression::int(WORD_BITS)]);
                [bits.then(L2I), high.then(L2I)]
            }
        };
        // The high word goes first, so that a trap leaves nothing half written.
        let stores = [
            store_word(base.clone(), at, 1, high),
            store_word(base, at, 0, low),
        ];
        self.function.body.extend(stores.map(Statement::Run));
    }

    /// Whether both the base and the offset of this access are known to be whole numbers of words.
    fn is_in_whole_words(&self, at: MemArg, width: Width) -> bool {
        self.trusts_alignment
            && matches!(width, Width::Int | Width::Long)
            && at.align >= WORD_SHIFT
            && at.offset.is_multiple_of(WORD_BYTES)
    }
}

/// The long that has these two ints as its halves.
fn joined(low: Expression, high: Expression) -> Expression {
    let high = Expression::instruction(LSHL, [high.then(I2L), Expression::int(WORD_BITS)]);
    Expression::instruction(LOR, [zero_extended(low), high])
}

/// The low and the high half of a long that is a constant, or was [`joined`] from them.
fn halves(long: &Expression) -> Option<[Expression; 2]> {
    if let Expression::Constant(Constant::Long(bits)) = *long {
        return Some([bits as i32, (bits >> WORD_BITS) as i32].map(Expression::int));
    }
    let low = operand(operand(operand(long, LOR, 0)?, LAND, 0)?, I2L, 0)?;
    let high = operand(operand(operand(long, LOR, 1)?, LSHL, 0)?, I2L, 0)?;
    (*long == joined(low.clone(), high.clone())).then(|| [low.clone(), high.clone()])
}

/// The operand at that place, if `expression` is that instruction.
fn operand(expression: &Expression, opcode: u8, place: usize) -> Option<&Expression> {
    match expression {
        Expression::Apply(Operation::Instruction(it), operands) if *it == opcode => {
            operands.get(place)
        }
        _ => None,
    }
}

fn load_word(base: Expression, at: MemArg, further: i32) -> Expression {
    Expression::instruction(IALOAD, [Expression::memory(), word(base, at, further)])
}

fn store_word(base: Expression, at: MemArg, further: i32, bits: Expression) -> Expression {
    Expression::instruction(
        IASTORE,
        [Expression::memory(), word(base, at, further), bits],
    )
}

fn offset(at: MemArg) -> Expression {
    Expression::int(at.offset as i32)
}

/// The index in memory, `further` words on. Counted in words the sum cannot overflow, so an address past 4 GiB traps.
fn word(base: Expression, at: MemArg, further: i32) -> Expression {
    let offset = (at.offset / WORD_BYTES) as i32 + further;
    if let Expression::Constant(Constant::Int(address)) = base {
        return Expression::int((address as u32 >> WORD_SHIFT) as i32 + offset);
    }
    let base = Expression::instruction(IUSHR, [base, Expression::int(WORD_SHIFT.into())]);
    if offset == 0 {
        base
    } else {
        Expression::instruction(IADD, [base, Expression::int(offset)])
    }
}
