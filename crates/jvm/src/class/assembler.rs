//! Turns the statements of one function into bytecode.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::bytes::Bytes;
use super::opcodes::*;
use super::pool::Pool;
use crate::code::{Constant, Expression, Function, Label, Operation, Statement, Type, Variable};

/// `newarray`'s word for `long`.
const ARRAY_OF_LONG: u8 = 11;
/// The slots that have load and store instructions of their own.
const QUICK_SLOTS: usize = 4;
const FULL_FRAME: u8 = 255;
const SAME_FRAME_EXTENDED: u8 = 251;
/// A frame that is like the last, and fewer bytes than this after it, takes one byte.
const SAME_FRAME_REACH: usize = 64;

/// How many bytes of bytecode a function takes.
pub(crate) struct Size {
    pub total: usize,
    pub statements: Vec<usize>,
}

pub(super) struct Assembler<'a> {
    function: &'a Function,
    pool: &'a mut Pool,
    /// In the order of their slots.
    variables: Vec<Variable>,
    slots: HashMap<Variable, usize>,
    code: Vec<u8>,
    statement_sizes: Vec<usize>,
    labels: HashMap<Label, usize>,
    jumps: Vec<Jump>,
    /// Where code follows a statement that does not fall through.
    fresh_starts: Vec<usize>,
    /// The most values that are ever on the operand stack.
    deepest: usize,
}

/// An offset that is filled in once every label is placed.
struct Jump {
    instruction: usize,
    offset_at: usize,
    offset_bytes: usize,
    target: Label,
}

impl<'a> Assembler<'a> {
    pub(super) fn assemble(function: &'a Function, pool: &'a mut Pool) -> Self {
        let variables = variables_by_use(function);
        let mut slots = HashMap::new();
        let mut next_slot = 0;
        for &variable in &variables {
            slots.insert(variable, next_slot);
            next_slot += variable.kind.slots();
        }
        let mut assembler = Self {
            function,
            pool,
            variables,
            slots,
            code: Vec::new(),
            statement_sizes: Vec::new(),
            labels: HashMap::new(),
            jumps: Vec::new(),
            fresh_starts: Vec::new(),
            deepest: 1,
        };
        assembler.zero_variables();
        for statement in &function.body {
            let start = assembler.code.len();
            assembler.statement(statement);
            assembler.statement_sizes.push(assembler.code.len() - start);
            if !statement.falls_through() {
                assembler.fresh_starts.push(assembler.code.len());
            }
        }
        assembler
    }

    pub(super) fn size(&self) -> Size {
        Size {
            total: self.code.len(),
            statements: self.statement_sizes.clone(),
        }
    }

    pub(super) fn into_code_attribute(mut self) -> Vec<u8> {
        for jump in &self.jumps {
            let offset = self.labels[&jump.target] as i32 - jump.instruction as i32;
            let bytes = &offset.to_be_bytes()[size_of::<i32>() - jump.offset_bytes..];
            self.code[jump.offset_at..][..bytes.len()].copy_from_slice(bytes);
        }
        let widest_value = Type::Long.slots();
        let local_slots: usize = self.variables.iter().map(|it| it.kind.slots()).sum();
        let mut body = Vec::new();
        body.push_u16((self.deepest * widest_value) as u16);
        body.push_u16(local_slots as u16);
        body.push_u32(self.code.len() as u32);
        body.extend(&self.code);
        let exception_handlers = [];
        body.push_list(&exception_handlers);
        let stack_map = self.stack_map();
        body.push_list(&[stack_map]);
        self.attribute("Code", &body)
    }

    /// Every variable has a value before the first label, so all frames are the same.
    fn stack_map(&mut self) -> Vec<u8> {
        let targets = self.jumps.iter().map(|jump| self.labels[&jump.target]);
        let mut offsets: BTreeSet<usize> = targets.chain(self.fresh_starts.clone()).collect();
        offsets.remove(&self.code.len());

        let mut frames = Vec::new();
        let mut previous = None;
        for offset in offsets {
            frames.push(match previous.map(|previous| offset - previous - 1) {
                None => self.full_frame(offset),
                Some(gap) if gap < SAME_FRAME_REACH => vec![gap as u8],
                Some(gap) => [&[SAME_FRAME_EXTENDED][..], &(gap as u16).to_be_bytes()].concat(),
            });
            previous = Some(offset);
        }
        let mut body = Vec::new();
        body.push_list(&frames);
        self.attribute("StackMapTable", &body)
    }

    fn full_frame(&mut self, offset: usize) -> Vec<u8> {
        let verification_type = |variable: &Variable| match variable.kind {
            Type::Int => vec![1],
            Type::Float => vec![2],
            Type::Double => vec![3],
            Type::Long => vec![4],
            Type::Frame | Type::Memory => {
                let array = self.pool.class(variable.kind.descriptor());
                [&[7][..], &array.to_be_bytes()].concat()
            }
        };
        let locals: Vec<_> = self.variables.iter().map(verification_type).collect();
        let mut frame = vec![FULL_FRAME];
        frame.push_u16(offset as u16);
        frame.push_list(&locals);
        let operands = [];
        frame.push_list(&operands);
        frame
    }

    fn attribute(&mut self, name: &str, body: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        bytes.push_u16(self.pool.text(name));
        bytes.push_u32(body.len() as u32);
        bytes.extend(body);
        bytes
    }

    /// Zeroes all variables but the parameters, and those that the first statements assign before any use.
    fn zero_variables(&mut self) {
        let mut has_value: HashSet<Variable> = self.function.parameters.iter().copied().collect();
        let mut read = HashSet::new();
        for statement in &self.function.body {
            let Some(assigned) = statement.assigned() else {
                break;
            };
            statement.for_each_read(|variable| _ = read.insert(variable));
            if !read.contains(&assigned) {
                has_value.insert(assigned);
            }
        }
        for variable in self.variables.clone() {
            if !has_value.contains(&variable) {
                self.code.push(match variable.kind {
                    Type::Int => ICONST_0,
                    Type::Long => LCONST_0,
                    Type::Float => FCONST_0,
                    Type::Double => DCONST_0,
                    Type::Frame | Type::Memory => ACONST_NULL,
                });
                self.access(variable, ISTORE, ISTORE_0);
            }
        }
    }

    fn statement(&mut self, statement: &Statement) {
        self.expressions(statement.expressions(), 0);
        match statement {
            Statement::Assign(variable, _) => self.access(*variable, ISTORE, ISTORE_0),
            Statement::Run(_) => {}
            Statement::Label(label) => _ = self.labels.insert(*label, self.code.len()),
            Statement::Goto(target) => self.jump(GOTO, *target),
            Statement::Branch(test, target) => {
                let first = if test.operands.len() == 1 {
                    IFEQ
                } else {
                    IF_ICMPEQ
                };
                self.jump(first + test.relation as u8, *target);
            }
            Statement::Switch { cases, default, .. } => self.switch(cases, *default),
            Statement::Return(_) => {
                let typed = self.function.result.map(|kind| IRETURN + variant(kind));
                self.code.push(typed.unwrap_or(RETURN));
            }
            Statement::Throw(_) => self.code.push(ATHROW),
        }
    }

    /// Pushes these values on top of `below` others.
    fn expressions(&mut self, expressions: &[Expression], below: usize) {
        for (depth, expression) in (below..).zip(expressions) {
            self.deepest = self.deepest.max(depth + 1);
            match expression {
                Expression::Constant(constant) => self.constant(constant),
                Expression::Variable(variable) => self.access(*variable, ILOAD, ILOAD_0),
                Expression::Apply(operation, operands) => {
                    self.expressions(operands, depth);
                    self.operation(operation);
                }
            }
        }
    }

    fn operation(&mut self, operation: &Operation) {
        let (opcode, index) = match operation {
            Operation::Instruction(opcode) => return self.code.push(*opcode),
            Operation::NewFrame => return self.code.extend([NEWARRAY, ARRAY_OF_LONG]),
            Operation::Call(method) => (INVOKESTATIC, self.pool.method(method)),
            Operation::Get(field) => (GETSTATIC, self.pool.field(field)),
            Operation::Put(field) => (PUTSTATIC, self.pool.field(field)),
        };
        self.with_operand(opcode, index);
    }

    fn constant(&mut self, constant: &Constant) {
        match *constant {
            Constant::Int(int @ -1..=5) => self.code.push(ICONST_0.wrapping_add(int as u8)),
            Constant::Int(int @ -0x80..0x80) => self.code.extend([BIPUSH, int as u8]),
            Constant::Int(int @ -0x8000..0x8000) => self.with_operand(SIPUSH, int as u16),
            Constant::Long(long @ 0..=1) => self.code.push(LCONST_0 + long as u8),
            Constant::Float(0) => self.code.push(FCONST_0),
            Constant::Double(0) => self.code.push(DCONST_0),
            Constant::Long(_) | Constant::Double(_) => {
                let index = self.pool.constant(constant);
                self.with_operand(LDC2_W, index);
            }
            _ => match self.pool.constant(constant) {
                index @ 0..0x100 => self.code.extend([LDC, index as u8]),
                index => self.with_operand(LDC_W, index),
            },
        }
    }

    /// Loads or stores a variable, given the instruction for any int and the one for the int in slot 0.
    fn access(&mut self, variable: Variable, general: u8, quick: u8) {
        let variant = variant(variable.kind);
        match self.slots[&variable] {
            slot @ 0..QUICK_SLOTS => self
                .code
                .push(quick + variant * QUICK_SLOTS as u8 + slot as u8),
            slot @ 0..0x100 => self.code.extend([general + variant, slot as u8]),
            slot => {
                self.code.push(WIDE);
                self.with_operand(general + variant, slot as u16);
            }
        }
    }

    fn switch(&mut self, cases: &[(i32, Label)], default: Label) {
        let is_dense = cases.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0);
        let instruction = self.code.len();
        self.code
            .push(if is_dense { TABLESWITCH } else { LOOKUPSWITCH });
        let aligned = self.code.len().next_multiple_of(size_of::<i32>());
        self.code.resize(aligned, 0);
        self.offset(instruction, size_of::<i32>(), default);
        if is_dense {
            self.code.push_u32(cases[0].0 as u32);
            self.code.push_u32(cases[cases.len() - 1].0 as u32);
        } else {
            self.code.push_u32(cases.len() as u32);
        }
        for &(value, target) in cases {
            if !is_dense {
                self.code.push_u32(value as u32);
            }
            self.offset(instruction, size_of::<i32>(), target);
        }
    }

    fn jump(&mut self, opcode: u8, target: Label) {
        let instruction = self.code.len();
        self.code.push(opcode);
        self.offset(instruction, size_of::<i16>(), target);
    }

    fn offset(&mut self, instruction: usize, offset_bytes: usize, target: Label) {
        let offset_at = self.code.len();
        self.code.resize(offset_at + offset_bytes, 0);
        self.jumps.push(Jump {
            instruction,
            offset_at,
            offset_bytes,
            target,
        });
    }

    fn with_operand(&mut self, opcode: u8, operand: u16) {
        self.code.push(opcode);
        self.code.push_u16(operand);
    }
}

/// Typed instructions come in the order int, long, float, double, reference.
fn variant(kind: Type) -> u8 {
    match kind {
        Type::Int => 0,
        Type::Long => 1,
        Type::Float => 2,
        Type::Double => 3,
        Type::Frame | Type::Memory => 4,
    }
}

/// The parameters, and then the other variables with the most used first, since low slots have short instructions.
fn variables_by_use(function: &Function) -> Vec<Variable> {
    let mut uses: BTreeMap<Variable, usize> = BTreeMap::new();
    for statement in &function.body {
        statement.for_each_variable(|variable| *uses.entry(variable).or_default() += 1);
    }
    for parameter in &function.parameters {
        uses.remove(parameter);
    }
    let mut others: Vec<Variable> = uses.keys().copied().collect();
    others.sort_by_key(|variable| Reverse(uses[variable]));
    [function.parameters.clone(), others].concat()
}
