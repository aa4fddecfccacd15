//! Makes a finished method smaller, so that HotSpot interprets it faster and compiles it sooner.

use crate::code::{Expression, Function, MACHINE, Operation, Statement, Type};
use crate::liveness::Liveness;

/// A variable for memory pays only if it is used this often for each time that it is assigned.
const LEAST_USES: usize = 2;

pub(crate) fn polished(function: &Function) -> Function {
    let mut function = function.clone();
    share_traps(&mut function);
    with_memory_in_a_variable(&function).unwrap_or(function)
}

/// Rust ends each failed check with a trap. They all become jumps to one.
fn share_traps(function: &mut Function) {
    let trap = Statement::trap("unreachable");
    let is_trap = |it: &Statement| it.expressions() == trap.expressions();
    if function.body.iter().filter(|it| is_trap(it)).count() < 2 {
        return;
    }
    let shared = function.new_label();
    for statement in function.body.iter_mut().filter(|it| is_trap(it)) {
        *statement = Statement::Goto(shared);
    }
    function.body.extend([Statement::Label(shared), trap]);
}

/// Spares each access a read of memory's field and a test for null. Gives `None` if that does not pay.
fn with_memory_in_a_variable(original: &Function) -> Option<Function> {
    let mut function = original.clone();
    let field = Expression::memory();
    let variable = function.new_variable(Type::Memory);
    let refresh = Statement::Assign(variable, field.clone());

    let mut uses = 0;
    for mut statement in std::mem::replace(&mut function.body, vec![refresh.clone()]) {
        for expression in statement.expressions_mut() {
            uses += expression.replace(&field, variable);
        }
        let is_stale =
            statement.falls_through() && statement.expressions().iter().any(may_grow_memory);
        function.push(statement);
        if is_stale {
            function.push(refresh.clone());
        }
    }

    let is_refresh = |statement: &Statement| statement.assigned() == Some(variable);
    let mut is_wasted = Liveness::of(&function).is_wasted.into_iter();
    function
        .body
        .retain(|it| !(is_wasted.next() == Some(true) && is_refresh(it)));
    let refreshes = function.body.iter().filter(|it| is_refresh(it)).count();
    (uses >= LEAST_USES * refreshes).then_some(function)
}

/// Growing memory makes a new array, and any of the module's functions may do that.
///
/// Such a call has a side effect, so it is never an operand: the lowering gives it a statement of its own.
fn may_grow_memory(expression: &Expression) -> bool {
    match expression {
        Expression::Apply(Operation::Call(it), _) if it.class == MACHINE => it.name == "grow",
        Expression::Apply(Operation::Call(it), _) => !it.class.starts_with("java/"),
        _ => false,
    }
}
