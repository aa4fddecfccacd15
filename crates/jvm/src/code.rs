//! The form that a function has between WebAssembly and bytecode: a flat list of statements over typed variables.
//!
//! Nothing stays on the JVM's operand stack between two statements. So every jump target has the same stack map
//! frame, and a function can be cut between any two statements.

use std::rc::Rc;

/// The class whose source is `java/Machine.java`.
pub(crate) const MACHINE: &str = "Machine";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Type {
    Int,
    Long,
    Float,
    Double,
    /// The `long[]` in which the pieces of a split function pass its variables on.
    Frame,
    /// The `int[]` that is linear memory.
    Memory,
}

impl Type {
    pub(crate) fn descriptor(self) -> &'static str {
        match self {
            Self::Int => "I",
            Self::Long => "J",
            Self::Float => "F",
            Self::Double => "D",
            Self::Frame => "[J",
            Self::Memory => "[I",
        }
    }

    /// How many of a method's local slots a value takes.
    pub(crate) fn slots(self) -> usize {
        match self {
            Self::Long | Self::Double => 2,
            Self::Int | Self::Float | Self::Frame | Self::Memory => 1,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Signature {
    pub parameters: Vec<Type>,
    pub result: Option<Type>,
}

impl Signature {
    pub(crate) fn descriptor(&self) -> String {
        let parameters: String = self.parameters.iter().map(|it| it.descriptor()).collect();
        let result = self.result.map_or("V", Type::descriptor);
        format!("({parameters}){result}")
    }

    /// A variable for each parameter, numbered from 0.
    pub(crate) fn variables(&self) -> Vec<Variable> {
        let numbered = self.parameters.iter().enumerate();
        numbered.map(|(id, &kind)| Variable { id, kind }).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Variable {
    pub id: usize,
    pub kind: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Label(pub usize);

/// A static method or field.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Member {
    /// A name without a `/` is that of a class in the translation's own package.
    pub class: String,
    pub name: String,
    pub descriptor: String,
}

impl Member {
    pub(crate) fn new(class: &str, name: &str, descriptor: &str) -> Rc<Self> {
        Rc::new(Self {
            class: class.into(),
            name: name.into(),
            descriptor: descriptor.into(),
        })
    }
}

/// Floats are kept as their bits, so that a NaN stays the NaN that it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Constant {
    Int(i32),
    Long(i64),
    Float(u32),
    Double(u64),
    /// A string with one character for each byte.
    Bytes(Rc<[u8]>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    /// An instruction of one byte.
    Instruction(u8),
    Call(Rc<Member>),
    Get(Rc<Member>),
    Put(Rc<Member>),
    NewFrame,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expression {
    Constant(Constant),
    Variable(Variable),
    /// The operands from left to right, then the operation.
    Apply(Operation, Vec<Expression>),
}

impl Expression {
    pub(crate) fn int(value: i32) -> Self {
        Self::Constant(Constant::Int(value))
    }

    pub(crate) fn long(value: i64) -> Self {
        Self::Constant(Constant::Long(value))
    }

    pub(crate) fn instruction(opcode: u8, operands: impl Into<Vec<Self>>) -> Self {
        Self::Apply(Operation::Instruction(opcode), operands.into())
    }

    pub(crate) fn call(method: Rc<Member>, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Apply(Operation::Call(method), arguments.into())
    }

    /// A call into `Machine.java`.
    pub(crate) fn machine(name: &str, descriptor: &str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::call(Member::new(MACHINE, name, descriptor), arguments)
    }

    /// The array that is linear memory.
    pub(crate) fn memory() -> Self {
        let field = Member::new(MACHINE, "memory", Type::Memory.descriptor());
        Self::Apply(Operation::Get(field), Vec::new())
    }

    /// Whether it costs nothing to evaluate twice.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self, Self::Constant(_) | Self::Variable(_))
    }

    /// This value after an instruction that takes nothing else.
    pub(crate) fn then(self, opcode: u8) -> Self {
        Self::instruction(opcode, [self])
    }

    /// The float or double that has these bits. Other types are their own bits.
    pub(crate) fn bits_as(self, kind: Type) -> Self {
        match conversions(kind) {
            Some([from_bits, _]) => Self::call(from_bits, [self]),
            None => self,
        }
    }

    /// The bits of this value, which is of that type.
    pub(crate) fn bits_of(self, kind: Type) -> Self {
        let Some([from_bits, to_bits]) = conversions(kind) else {
            return self;
        };
        // HotSpot's interpreter calls into C for each conversion, so none is made that can be spared.
        match self {
            Self::Constant(Constant::Float(bits)) => Self::int(bits as i32),
            Self::Constant(Constant::Double(bits)) => Self::long(bits as i64),
            Self::Apply(Operation::Call(it), mut bits) if it == from_bits => bits.remove(0),
            float => Self::call(to_bits, [float]),
        }
    }

    /// Puts `variable` wherever `part` occurs, and says how often that was.
    pub(crate) fn replace(&mut self, part: &Self, variable: Variable) -> usize {
        match self {
            _ if self == part => {
                *self = variable.into();
                1
            }
            Self::Apply(_, operands) => operands
                .iter_mut()
                .map(|it| it.replace(part, variable))
                .sum(),
            _ => 0,
        }
    }

    pub(crate) fn for_each_variable(&self, visit: &mut impl FnMut(Variable)) {
        match self {
            Self::Constant(_) => {}
            Self::Variable(variable) => visit(*variable),
            Self::Apply(_, operands) => operands.iter().for_each(|it| it.for_each_variable(visit)),
        }
    }

    fn rename(&mut self, rename: &impl Fn(Variable) -> Variable) {
        match self {
            Self::Constant(_) => {}
            Self::Variable(variable) => *variable = rename(*variable),
            Self::Apply(_, operands) => operands.iter_mut().for_each(|it| it.rename(rename)),
        }
    }
}

/// The methods that make a float of that type from its bits, and its bits from it.
fn conversions(kind: Type) -> Option<[Rc<Member>; 2]> {
    match kind {
        Type::Float => Some([
            Member::new("java/lang/Float", "intBitsToFloat", "(I)F"),
            Member::new("java/lang/Float", "floatToRawIntBits", "(F)I"),
        ]),
        Type::Double => Some([
            Member::new("java/lang/Double", "longBitsToDouble", "(J)D"),
            Member::new("java/lang/Double", "doubleToRawLongBits", "(D)J"),
        ]),
        _ => None,
    }
}

impl From<Variable> for Expression {
    fn from(variable: Variable) -> Self {
        Self::Variable(variable)
    }
}

/// In the order of the JVM's conditional jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    NotEqual,
    Less,
    AtLeast,
    Greater,
    AtMost,
}

/// A comparison of two ints, or of one with 0.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub relation: Relation,
    pub operands: Vec<Expression>,
}

impl Test {
    pub(crate) fn with_zero(value: Expression, relation: Relation) -> Self {
        Self {
            relation,
            operands: vec![value],
        }
    }

    pub(crate) fn negated(self) -> Self {
        let relation = match self.relation {
            Relation::Equal => Relation::NotEqual,
            Relation::NotEqual => Relation::Equal,
            Relation::Less => Relation::AtLeast,
            Relation::AtLeast => Relation::Less,
            Relation::Greater => Relation::AtMost,
            Relation::AtMost => Relation::Greater,
        };
        Self { relation, ..self }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Assign(Variable, Expression),
    /// An expression that leaves no value.
    Run(Expression),
    Label(Label),
    Goto(Label),
    Branch(Test, Label),
    Switch {
        on: Expression,
        /// In rising order.
        cases: Vec<(i32, Label)>,
        default: Label,
    },
    Return(Option<Expression>),
    Throw(Expression),
}

impl Statement {
    /// Throws the exception that this method of `Machine.java` makes.
    pub(crate) fn trap(cause: &str) -> Self {
        let descriptor = "()Ljava/lang/RuntimeException;";
        Self::Throw(Expression::machine(cause, descriptor, []))
    }

    pub(crate) fn expressions(&self) -> &[Expression] {
        match self {
            Self::Assign(_, it) | Self::Run(it) | Self::Throw(it) | Self::Switch { on: it, .. } => {
                std::slice::from_ref(it)
            }
            Self::Branch(test, _) => &test.operands,
            Self::Return(value) => value.as_slice(),
            Self::Label(_) | Self::Goto(_) => &[],
        }
    }

    pub(crate) fn expressions_mut(&mut self) -> &mut [Expression] {
        match self {
            Self::Assign(_, it) | Self::Run(it) | Self::Throw(it) | Self::Switch { on: it, .. } => {
                std::slice::from_mut(it)
            }
            Self::Branch(test, _) => &mut test.operands,
            Self::Return(value) => value.as_mut_slice(),
            Self::Label(_) | Self::Goto(_) => &mut [],
        }
    }

    pub(crate) fn for_each_read(&self, mut visit: impl FnMut(Variable)) {
        for expression in self.expressions() {
            expression.for_each_variable(&mut visit);
        }
    }

    pub(crate) fn assigned(&self) -> Option<Variable> {
        match self {
            Self::Assign(variable, _) => Some(*variable),
            _ => None,
        }
    }

    /// Visits the variables that it reads, and then the one that it assigns.
    pub(crate) fn for_each_variable(&self, mut visit: impl FnMut(Variable)) {
        self.for_each_read(&mut visit);
        self.assigned().into_iter().for_each(visit);
    }

    /// Where it may jump.
    pub(crate) fn targets(&self) -> Vec<Label> {
        match self {
            Self::Goto(target) | Self::Branch(_, target) => vec![*target],
            Self::Switch { cases, default, .. } => {
                cases.iter().map(|case| case.1).chain([*default]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether the next statement can run after it.
    pub(crate) fn falls_through(&self) -> bool {
        matches!(
            self,
            Self::Assign(..) | Self::Run(_) | Self::Label(_) | Self::Branch(..)
        )
    }

    pub(crate) fn retarget(&mut self, mut retarget: impl FnMut(Label) -> Label) {
        match self {
            Self::Goto(target) | Self::Branch(_, target) => *target = retarget(*target),
            Self::Switch { cases, default, .. } => {
                for target in cases.iter_mut().map(|case| &mut case.1).chain([default]) {
                    *target = retarget(*target);
                }
            }
            _ => {}
        }
    }

    pub(crate) fn rename(&mut self, rename: &impl Fn(Variable) -> Variable) {
        if let Self::Assign(variable, _) = self {
            *variable = rename(*variable);
        }
        for expression in self.expressions_mut() {
            expression.rename(rename);
        }
    }
}

/// A static method. Variables that are not parameters start at zero.
#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub name: String,
    pub parameters: Vec<Variable>,
    pub result: Option<Type>,
    pub body: Vec<Statement>,
    variables: usize,
    labels: usize,
}

impl Function {
    /// The most cases in one statement, which is never split.
    const CASES_PER_SWITCH: usize = 64;

    pub(crate) fn new(name: &str, signature: &Signature) -> Self {
        Self {
            name: name.into(),
            parameters: signature.variables(),
            result: signature.result,
            body: Vec::new(),
            variables: signature.parameters.len(),
            labels: 0,
        }
    }

    /// An empty function, whose new variables and labels differ from all of this one's.
    pub(crate) fn sibling(&self, name: String) -> Self {
        Self {
            name,
            parameters: Vec::new(),
            result: None,
            body: Vec::new(),
            variables: self.variables,
            labels: self.labels,
        }
    }

    pub(crate) fn descriptor(&self) -> String {
        let signature = Signature {
            parameters: self.parameters.iter().map(|it| it.kind).collect(),
            result: self.result,
        };
        signature.descriptor()
    }

    /// One more than the greatest id of a variable.
    pub(crate) fn variable_count(&self) -> usize {
        self.variables
    }

    pub(crate) fn new_variable(&mut self, kind: Type) -> Variable {
        let id = self.variables;
        self.variables += 1;
        Variable { id, kind }
    }

    pub(crate) fn new_label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    pub(crate) fn push(&mut self, statement: Statement) {
        self.body.push(statement);
    }

    /// Adds a switch of any size, as a chain of small ones. `on` is evaluated once for each.
    pub(crate) fn push_switch(&mut self, on: &Expression, cases: &[(i32, Label)], default: Label) {
        let mut chunks = cases.chunks(Self::CASES_PER_SWITCH);
        let Some(last) = chunks.next_back() else {
            return self.push(Statement::Goto(default));
        };
        let switch = |cases: &[(i32, Label)], default| Statement::Switch {
            on: on.clone(),
            cases: cases.to_vec(),
            default,
        };
        for chunk in chunks {
            let next_chunk = self.new_label();
            self.push(switch(chunk, next_chunk));
            self.push(Statement::Label(next_chunk));
        }
        self.push(switch(last, default));
    }

    /// Adds a call whose result, if it has one, is this function's.
    pub(crate) fn push_tail_call(&mut self, call: Expression) {
        if self.result.is_some() {
            self.push(Statement::Return(Some(call)));
        } else {
            self.push(Statement::Run(call));
            self.push(Statement::Return(None));
        }
    }
}
