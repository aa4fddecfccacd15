//! Arithmetic, comparisons and conversions: an instruction of the JVM where one has the same meaning, else a call.

use wasmparser::Operator;

use super::Lowerer;
use super::stack::Value;
use crate::class::opcodes::*;
use crate::code::Relation::{self, AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use crate::code::Type::{self, Double, Float, Int, Long};
use crate::code::{Constant, Expression, MACHINE, Member, Signature, Test};

const INTEGER: &str = "java/lang/Integer";
const LONG: &str = "java/lang/Long";
const MATH: &str = "java/lang/Math";

impl Lowerer<'_> {
    /// Lowers `operator` if it is a numeric instruction, and says whether it was.
    pub(super) fn numeric(&mut self, operator: &Operator) -> bool {
        self.comparison(operator)
            || self.integer_arithmetic(operator)
            || self.float_arithmetic(operator)
            || self.conversion(operator)
    }

    fn comparison(&mut self, operator: &Operator) -> bool {
        use Operator::*;
        match operator {
            I32Eqz => self.negate(),
            I32Eq => self.compare_ints(Equal, signed),
            I32Ne => self.compare_ints(NotEqual, signed),
            I32LtS => self.compare_ints(Less, signed),
            I32GtS => self.compare_ints(Greater, signed),
            I32LeS => self.compare_ints(AtMost, signed),
            I32GeS => self.compare_ints(AtLeast, signed),
            I32LtU => self.compare_ints(Less, unsigned_int),
            I32GtU => self.compare_ints(Greater, unsigned_int),
            I32LeU => self.compare_ints(AtMost, unsigned_int),
            I32GeU => self.compare_ints(AtLeast, unsigned_int),
            I64Eqz => {
                self.push(Expression::long(0), Long);
                self.compare(LCMP, Equal, signed);
            }
            I64Eq => self.compare(LCMP, Equal, signed),
            I64Ne => self.compare(LCMP, NotEqual, signed),
            I64LtS => self.compare(LCMP, Less, signed),
            I64GtS => self.compare(LCMP, Greater, signed),
            I64LeS => self.compare(LCMP, AtMost, signed),
            I64GeS => self.compare(LCMP, AtLeast, signed),
            I64LtU => self.compare(LCMP, Less, unsigned_long),
            I64GtU => self.compare(LCMP, Greater, unsigned_long),
            I64LeU => self.compare(LCMP, AtMost, unsigned_long),
            I64GeU => self.compare(LCMP, AtLeast, unsigned_long),
            // The L forms call a NaN less and the G forms greater: each time the one that fails the test.
            F32Eq => self.compare(FCMPL, Equal, signed),
            F32Ne => self.compare(FCMPL, NotEqual, signed),
            F32Lt => self.compare(FCMPG, Less, signed),
            F32Gt => self.compare(FCMPL, Greater, signed),
            F32Le => self.compare(FCMPG, AtMost, signed),
            F32Ge => self.compare(FCMPL, AtLeast, signed),
            F64Eq => self.compare(DCMPL, Equal, signed),
            F64Ne => self.compare(DCMPL, NotEqual, signed),
            F64Lt => self.compare(DCMPG, Less, signed),
            F64Gt => self.compare(DCMPL, Greater, signed),
            F64Le => self.compare(DCMPG, AtMost, signed),
            F64Ge => self.compare(DCMPL, AtLeast, signed),
            _ => return false,
        }
        true
    }

    fn integer_arithmetic(&mut self, operator: &Operator) -> bool {
        use Operator::*;
        match operator {
            I32Add => self.binary(Int, IADD),
            I32Sub => self.binary(Int, ISUB),
            I32Mul => self.binary(Int, IMUL),
            I32And => self.binary(Int, IAND),
            I32Or => self.binary(Int, IOR),
            I32Xor => self.binary(Int, IXOR),
            I32Shl => self.binary(Int, ISHL),
            I32ShrS => self.binary(Int, ISHR),
            I32ShrU => self.binary(Int, IUSHR),
            I32Rotl => self.method(INTEGER, "rotateLeft", [Int, Int], Int),
            I32Rotr => self.method(INTEGER, "rotateRight", [Int, Int], Int),
            I32Clz => self.method(INTEGER, "numberOfLeadingZeros", [Int], Int),
            I32Ctz => self.method(INTEGER, "numberOfTrailingZeros", [Int], Int),
            I32Popcnt => self.method(INTEGER, "bitCount", [Int], Int),
            I32DivS => self.trapping("divide", [Int, Int], Int),
            I32DivU => self.trapping("divideUnsigned", [Int, Int], Int),
            I32RemS => self.remainder(Int, IREM),
            I32RemU => self.trapping("remainderUnsigned", [Int, Int], Int),
            I64Add => self.binary(Long, LADD),
            I64Sub => self.binary(Long, LSUB),
            I64Mul => self.binary(Long, LMUL),
            I64And => self.binary(Long, LAND),
            I64Or => self.binary(Long, LOR),
            I64Xor => self.binary(Long, LXOR),
            I64Shl => self.wrap().binary(Long, LSHL),
            I64ShrS => self.wrap().binary(Long, LSHR),
            I64ShrU => self.wrap().binary(Long, LUSHR),
            I64Rotl => self.wrap().method(LONG, "rotateLeft", [Long, Int], Long),
            I64Rotr => self.wrap().method(LONG, "rotateRight", [Long, Int], Long),
            I64Clz => self.count_bits("numberOfLeadingZeros"),
            I64Ctz => self.count_bits("numberOfTrailingZeros"),
            I64Popcnt => self.count_bits("bitCount"),
            I64DivS => self.trapping("divide", [Long, Long], Long),
            I64DivU => self.trapping("divideUnsigned", [Long, Long], Long),
            I64RemS => self.remainder(Long, LREM),
            I64RemU => self.trapping("remainderUnsigned", [Long, Long], Long),
            _ => return false,
        }
        true
    }

    fn float_arithmetic(&mut self, operator: &Operator) -> bool {
        use Operator::*;
        match operator {
            F32Add => self.binary(Float, FADD),
            F32Sub => self.binary(Float, FSUB),
            F32Mul => self.binary(Float, FMUL),
            F32Div => self.binary(Float, FDIV),
            F32Neg => self.unary(Float, &[FNEG]),
            F32Abs => self.map(Float, without_sign),
            F32Min => self.quietly(MATH, "min", [Float, Float]),
            F32Max => self.quietly(MATH, "max", [Float, Float]),
            F32Copysign => self.method(MACHINE, "copySign", [Float, Float], Float),
            F32Sqrt => self.through_double(MATH, "sqrt"),
            F32Ceil => self.through_double(MATH, "ceil"),
            F32Floor => self.through_double(MATH, "floor"),
            F32Nearest => self.through_double(MATH, "rint"),
            F32Trunc => self.through_double(MACHINE, "truncate"),
            F64Add => self.binary(Double, DADD),
            F64Sub => self.binary(Double, DSUB),
            F64Mul => self.binary(Double, DMUL),
            F64Div => self.binary(Double, DDIV),
            F64Neg => self.unary(Double, &[DNEG]),
            F64Abs => self.method(MACHINE, "abs", [Double], Double),
            F64Min => self.quietly(MATH, "min", [Double, Double]),
            F64Max => self.quietly(MATH, "max", [Double, Double]),
            F64Copysign => self.method(MACHINE, "copySign", [Double, Double], Double),
            F64Sqrt => self.method(MATH, "sqrt", [Double], Double),
            F64Ceil => self.quietly(MATH, "ceil", [Double]),
            F64Floor => self.quietly(MATH, "floor", [Double]),
            F64Nearest => self.quietly(MATH, "rint", [Double]),
            F64Trunc => self.quietly(MACHINE, "truncate", [Double]),
            _ => return false,
        }
        true
    }

    fn conversion(&mut self, operator: &Operator) -> bool {
        use Operator::*;
        match operator {
            I32WrapI64 => self.unary(Int, &[L2I]),
            I64ExtendI32S => self.unary(Long, &[I2L]),
            I64ExtendI32U => self.map(Long, zero_extended),
            I32Extend8S => self.unary(Int, &[I2B]),
            I32Extend16S => self.unary(Int, &[I2S]),
            I64Extend8S => self.unary(Long, &[L2I, I2B, I2L]),
            I64Extend16S => self.unary(Long, &[L2I, I2S, I2L]),
            I64Extend32S => self.unary(Long, &[L2I, I2L]),
            F32DemoteF64 => self.unary(Float, &[D2F]),
            F64PromoteF32 => self.unary(Double, &[F2D]),
            F32ConvertI32S => self.unary(Float, &[I2F]),
            F32ConvertI64S => self.unary(Float, &[L2F]),
            F64ConvertI32S => self.unary(Double, &[I2D]),
            F64ConvertI64S => self.unary(Double, &[L2D]),
            F32ConvertI32U => self.map(Float, |int| zero_extended(int).then(L2F)),
            F64ConvertI32U => self.map(Double, |int| zero_extended(int).then(L2D)),
            F32ConvertI64U => self.method(MACHINE, "unsignedToFloat", [Long], Float),
            F64ConvertI64U => self.method(MACHINE, "unsignedToDouble", [Long], Double),
            I32TruncSatF32S => self.unary(Int, &[F2I]),
            I32TruncSatF64S => self.unary(Int, &[D2I]),
            I64TruncSatF32S => self.unary(Long, &[F2L]),
            I64TruncSatF64S => self.unary(Long, &[D2L]),
            I32TruncSatF32U => self.promote().method(MACHINE, "clampToUint", [Double], Int),
            I32TruncSatF64U => self.method(MACHINE, "clampToUint", [Double], Int),
            I64TruncSatF32U => self
                .promote()
                .method(MACHINE, "clampToUlong", [Double], Long),
            I64TruncSatF64U => self.method(MACHINE, "clampToUlong", [Double], Long),
            I32TruncF32S => self.promote().trapping("toInt", [Double], Int),
            I32TruncF64S => self.trapping("toInt", [Double], Int),
            I32TruncF32U => self.promote().trapping("toUint", [Double], Int),
            I32TruncF64U => self.trapping("toUint", [Double], Int),
            I64TruncF32S => self.promote().trapping("toLong", [Double], Long),
            I64TruncF64S => self.trapping("toLong", [Double], Long),
            I64TruncF32U => self.promote().trapping("toUlong", [Double], Long),
            I64TruncF64U => self.trapping("toUlong", [Double], Long),
            I32ReinterpretF32 => self.map(Int, |float| float.bits_of(Float)),
            I64ReinterpretF64 => self.map(Long, |double| double.bits_of(Double)),
            F32ReinterpretI32 => self.map(Float, |bits| bits.bits_as(Float)),
            F64ReinterpretI64 => self.map(Double, |bits| bits.bits_as(Double)),
            _ => return false,
        }
        true
    }

    fn compare_ints(&mut self, relation: Relation, read: fn(Expression) -> Expression) {
        self.combine(Int, false, |operands: [_; 2]| {
            let operands = operands.map(read).into();
            Value::Truth(Test { relation, operands })
        });
    }

    /// Compares through an instruction that gives -1, 0 or 1.
    fn compare(&mut self, opcode: u8, relation: Relation, read: fn(Expression) -> Expression) {
        self.combine(Int, false, |operands: [_; 2]| {
            let order = Expression::instruction(opcode, operands.map(read));
            Value::Truth(Test::with_zero(order, relation))
        });
    }

    fn map(&mut self, kind: Type, change: impl FnOnce(Expression) -> Expression) {
        self.combine(kind, false, |[value]| Value::Number(change(value)));
    }

    fn unary(&mut self, kind: Type, opcodes: &[u8]) {
        self.map(kind, |value| {
            opcodes.iter().copied().fold(value, Expression::then)
        });
    }

    fn binary(&mut self, kind: Type, opcode: u8) {
        self.combine(kind, false, |operands: [_; 2]| {
            Value::Number(Expression::instruction(opcode, operands))
        });
    }

    fn remainder(&mut self, kind: Type, opcode: u8) {
        self.combine(kind, true, |operands: [_; 2]| {
            Value::Number(Expression::instruction(opcode, operands))
        });
    }

    fn method<const N: usize>(&mut self, class: &str, name: &str, takes: [Type; N], gives: Type) {
        self.combine(gives, false, |it| call(class, name, takes, gives, it));
    }

    /// Calls a method that may hand a signalling NaN back as it came, where WebAssembly wants a quiet one.
    fn quietly<const N: usize>(&mut self, class: &str, name: &str, takes: [Type; N]) {
        let kind = takes[0];
        self.method(class, name, takes, kind);
        self.method(MACHINE, "quiet", [kind], kind);
    }

    fn trapping<const N: usize>(&mut self, name: &str, takes: [Type; N], gives: Type) {
        self.combine(gives, true, |it| call(MACHINE, name, takes, gives, it));
    }

    fn count_bits(&mut self, name: &str) {
        self.method(LONG, name, [Long], Int);
        self.unary(Long, &[I2L]);
    }

    /// For these functions, rounding the double result gives the float result exactly.
    fn through_double(&mut self, class: &str, name: &str) {
        self.promote().quietly(class, name, [Double]);
        self.unary(Float, &[D2F]);
    }

    /// Makes the top operand, a long, an int.
    fn wrap(&mut self) -> &mut Self {
        self.map(Int, |value| match value {
            Expression::Constant(Constant::Long(long)) => Expression::int(long as i32),
            long => long.then(L2I),
        });
        self
    }

    /// Makes the top operand, a float, a double.
    fn promote(&mut self) -> &mut Self {
        self.unary(Double, &[F2D]);
        self
    }
}

fn call<const N: usize>(
    class: &str,
    name: &str,
    takes: [Type; N],
    gives: Type,
    arguments: [Expression; N],
) -> Value {
    let signature = Signature {
        parameters: takes.into(),
        result: Some(gives),
    };
    let method = Member::new(class, name, &signature.descriptor());
    Value::Number(Expression::call(method, arguments))
}

pub(super) fn zero_extended(int: Expression) -> Expression {
    Expression::instruction(LAND, [int.then(I2L), Expression::long(u32::MAX.into())])
}

/// Java's own `abs` promises nothing about the sign of a NaN.
fn without_sign(float: Expression) -> Expression {
    Expression::instruction(IAND, [float.bits_of(Float), Expression::int(i32::MAX)]).bits_as(Float)
}

fn signed(value: Expression) -> Expression {
    value
}

/// With their top bits flipped, unsigned numbers compare as signed ones do.
fn unsigned_int(value: Expression) -> Expression {
    match value {
        Expression::Constant(Constant::Int(int)) => Expression::int(int ^ i32::MIN),
        int => Expression::instruction(IADD, [int, Expression::int(i32::MIN)]),
    }
}

fn unsigned_long(value: Expression) -> Expression {
    Expression::instruction(LADD, [value, Expression::long(i64::MIN)])
}
