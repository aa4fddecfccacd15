//! WebAssembly's operand stack, holding expressions that have yet to be evaluated.
//!
//! An operand waits until an instruction uses it, so that `a + b * c` becomes one statement. If something comes
//! between that could change its value, it is *settled* first: evaluated into a temporary variable.

use super::Lowerer;
use crate::code::{Expression, Relation, Statement, Test, Type, Variable};

/// A larger operand is settled, which bounds the size of a statement.
const MOST_INSTRUCTIONS: usize = 16;

#[derive(Clone)]
pub(super) struct Operand {
    value: Value,
    kind: Type,
    /// It reads memory or a global, or it can trap. So it must not wait past a side effect or a jump.
    fragile: bool,
    instructions: usize,
}

#[derive(Clone)]
pub(super) enum Value {
    Number(Expression),
    /// Mostly a jump follows, and the 0 or 1 is never made.
    Truth(Test),
}

impl Operand {
    fn new(value: Expression, kind: Type) -> Self {
        Self {
            value: Value::Number(value),
            kind,
            fragile: false,
            instructions: 1,
        }
    }

    fn reads(&self, variable: Variable) -> bool {
        let expressions = match &self.value {
            Value::Number(number) => std::slice::from_ref(number),
            Value::Truth(test) => &test.operands,
        };
        let mut found = false;
        for expression in expressions {
            expression.for_each_variable(&mut |read| found |= read == variable);
        }
        found
    }
}

impl Lowerer<'_> {
    pub(super) fn push(&mut self, value: Expression, kind: Type) {
        self.stack.push(Operand::new(value, kind));
    }

    pub(super) fn push_fragile(&mut self, value: Expression, kind: Type) {
        self.stack.push(Operand {
            fragile: true,
            ..Operand::new(value, kind)
        });
    }

    /// Evaluates `value` now, and pushes the result.
    pub(super) fn push_evaluated(&mut self, value: Expression, kind: Type) {
        let temporary = self.function.new_variable(kind);
        self.function.push(Statement::Assign(temporary, value));
        self.push(temporary.into(), kind);
    }

    /// `value` in a form that can be used twice. Unless it has one, it is evaluated now.
    pub(super) fn plain(&mut self, value: Expression, kind: Type) -> Expression {
        if value.is_plain() {
            return value;
        }
        let temporary = self.function.new_variable(kind);
        self.function.push(Statement::Assign(temporary, value));
        temporary.into()
    }

    /// Makes the top operand, an int, [`plain`](Self::plain).
    pub(super) fn make_top_plain(&mut self) {
        let value = self.pop();
        let value = self.plain(value, Type::Int);
        self.push(value, Type::Int);
    }

    /// Replaces the top `N` operands by a value that is made of them.
    pub(super) fn combine<const N: usize>(
        &mut self,
        kind: Type,
        fragile: bool,
        make: impl FnOnce([Expression; N]) -> Value,
    ) {
        let parts = &self.stack[self.stack.len() - N..];
        let fragile = fragile || parts.iter().any(|part| part.fragile);
        let instructions = 1 + parts.iter().map(|part| part.instructions).sum::<usize>();
        let value = make(self.pop_many(N).try_into().expect("N were popped"));
        self.stack.push(Operand {
            value,
            kind,
            fragile,
            instructions,
        });
        if instructions > MOST_INSTRUCTIONS {
            self.settle_top(1);
        }
    }

    /// Replaces the top operand, an int, by whether it is zero.
    pub(super) fn negate(&mut self) {
        let mut operand = self.pop_operand();
        operand.value = Value::Truth(as_test(operand.value).negated());
        self.stack.push(operand);
    }

    pub(super) fn pop(&mut self) -> Expression {
        let operand = self.pop_operand();
        self.as_number(operand.value)
    }

    /// The top `count` operands, the deepest first.
    pub(super) fn pop_many(&mut self, count: usize) -> Vec<Expression> {
        let operands = self.stack.split_off(self.stack.len() - count);
        let numbers = operands.into_iter().map(|it| self.as_number(it.value));
        numbers.collect()
    }

    /// The top operand as a condition.
    pub(super) fn pop_test(&mut self) -> Test {
        as_test(self.pop_operand().value)
    }

    /// Drops the top operand, but not its trap.
    pub(super) fn discard(&mut self) {
        self.settle_fragile();
        self.pop_operand();
    }

    pub(super) fn select(&mut self) {
        let condition = self.pop_test();
        // Either value traps even when the other is chosen.
        self.settle_fragile();
        let kind = self.stack[self.stack.len() - 1].kind;
        let otherwise = self.pop();
        let then = self.pop();
        let chosen = self.choose(condition, then, otherwise, kind);
        self.push(chosen, kind);
    }

    pub(super) fn settle_top(&mut self, count: usize) {
        for depth in self.stack.len() - count..self.stack.len() {
            self.settle(depth);
        }
    }

    pub(super) fn settle_fragile(&mut self) {
        self.settle_those(|operand| operand.fragile);
    }

    pub(super) fn settle_readers_of(&mut self, variable: Variable) {
        self.settle_those(|operand| operand.reads(variable));
    }

    /// Settles the operands of the innermost block. Those below were settled when it began.
    pub(super) fn settle_those(&mut self, chosen: impl Fn(&Operand) -> bool) {
        let floor = self.blocks.last().map_or(0, |block| block.floor);
        for depth in floor..self.stack.len() {
            if chosen(&self.stack[depth]) {
                self.settle(depth);
            }
        }
    }

    fn settle(&mut self, depth: usize) {
        let kind = self.stack[depth].kind;
        let blank = Value::Number(Expression::int(0));
        let value = std::mem::replace(&mut self.stack[depth].value, blank);
        let settled = match self.as_number(value) {
            constant @ Expression::Constant(_) => constant,
            Expression::Variable(temporary) if temporary.id >= self.locals.len() => {
                temporary.into()
            }
            number => {
                let temporary = self.function.new_variable(kind);
                self.function.push(Statement::Assign(temporary, number));
                temporary.into()
            }
        };
        self.stack[depth] = Operand::new(settled, kind);
    }

    fn pop_operand(&mut self) -> Operand {
        self.stack.pop().expect("the module was validated")
    }

    fn as_number(&mut self, value: Value) -> Expression {
        match value {
            Value::Number(number) => number,
            Value::Truth(test) => {
                self.choose(test, Expression::int(1), Expression::int(0), Type::Int)
            }
        }
    }

    fn choose(
        &mut self,
        condition: Test,
        then: Expression,
        otherwise: Expression,
        kind: Type,
    ) -> Expression {
        let chosen = self.function.new_variable(kind);
        let done = self.function.new_label();
        self.function.body.extend([
            Statement::Assign(chosen, then),
            Statement::Branch(condition, done),
            Statement::Assign(chosen, otherwise),
            Statement::Label(done),
        ]);
        chosen.into()
    }
}

fn as_test(value: Value) -> Test {
    match value {
        Value::Number(number) => Test::with_zero(number, Relation::NotEqual),
        Value::Truth(test) => test,
    }
}
