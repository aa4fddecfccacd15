//! The methods that stand for no WebAssembly function: instantiation, exports and calls through the table.

use std::rc::Rc;

use crate::code::{Constant, Expression, Function, Member, Operation, Signature, Statement, Type};
use crate::error::{Result, unsupported};
use crate::module::{Defined, Module};

/// The class with a method for each exported function.
pub(crate) const EXPORTS: &str = "Exports";
/// The class with a method for each signature that is called through the table.
pub(crate) const INDIRECT_CALLS: &str = "IndirectCalls";
/// An empty method in every class. Calling it has the JVM load and verify the class now, not in the middle of a job.
const LINK: &str = "$link";
/// A string constant holds 65,535 bytes, and a character may take two.
const BYTES_PER_STRING: usize = 30_000;
const LONGEST_EXPORT: usize = 1000;

/// `Instance.reset()`, which makes memory and the globals anew, and runs the start function.
pub(crate) fn reset<'a>(module: &Module, classes: impl Iterator<Item = &'a str>) -> Function {
    let mut calls = Vec::new();
    for class in classes {
        calls.push(Expression::call(Member::new(class, LINK, "()V"), []));
    }
    let pages = [module.pages, module.max_pages].map(|count| Expression::int(count as i32));
    calls.push(Expression::machine("allocate", "(II)V", pages));
    for global in &module.globals {
        let value = Expression::Constant(global.initial.clone());
        calls.push(Expression::Apply(
            Operation::Put(global.field.clone()),
            vec![value],
        ));
    }
    for &(address, bytes) in &module.data {
        // A segment that does not fit is a trap, even an empty one.
        let whole = [address, 0, bytes.len() as i32].map(Expression::int);
        calls.push(Expression::machine("fill", "(III)V", whole));
        for (index, chunk) in bytes.chunks(BYTES_PER_STRING).enumerate() {
            let at = Expression::int(address.wrapping_add((index * BYTES_PER_STRING) as i32));
            let text = Expression::Constant(Constant::Bytes(chunk.into()));
            calls.push(Expression::machine(
                "unpack",
                "(ILjava/lang/String;)V",
                [at, text],
            ));
        }
    }
    if let Some(start) = module.start {
        let method = module.functions[start as usize].method.clone();
        calls.push(Expression::call(method, []));
    }
    let mut function = Function::new("reset", &Signature::default());
    function.body.extend(calls.into_iter().map(Statement::Run));
    function.push(Statement::Return(None));
    function
}

pub(crate) fn link() -> Function {
    let mut function = Function::new(LINK, &Signature::default());
    function.push(Statement::Return(None));
    function
}

pub(crate) fn export(name: &str, exported: &Defined) -> Result<Function> {
    if !is_identifier(name) || name.len() > LONGEST_EXPORT {
        return unsupported(format!(
            "an export whose name, {name:?}, is not a Java name"
        ));
    }
    let mut function = Function::new(name, &exported.signature);
    function.push_tail_call(forward(exported));
    Ok(function)
}

/// The method that calls a function of this signature. It takes the place in the table after the arguments.
pub(crate) fn indirect_call(signature: &Signature) -> Rc<Member> {
    let dispatcher = Function::new(&dispatcher_name(signature), &with_place(signature));
    Member::new(INDIRECT_CALLS, &dispatcher.name, &dispatcher.descriptor())
}

/// The body of [`indirect_call`]. The table never changes, so this is a switch over direct calls.
pub(crate) fn dispatcher(module: &Module, signature: &Signature) -> Function {
    let mut function = Function::new(&dispatcher_name(signature), &with_place(signature));
    let place = function.parameters[signature.parameters.len()];
    let mut cases = Vec::new();
    let mut callees = Vec::new();
    for (&place, &index) in &module.table {
        let callee = &module.functions[index as usize];
        if callee.signature == *signature {
            cases.push((place as i32, function.new_label()));
            callees.push(callee);
        }
    }
    let nothing_there = function.new_label();
    function.push_switch(&place.into(), &cases, nothing_there);
    for ((_, label), callee) in cases.into_iter().zip(callees) {
        function.push(Statement::Label(label));
        function.push_tail_call(forward(callee));
    }
    function.push(Statement::Label(nothing_there));
    function.push(Statement::trap("noSuchFunction"));
    function
}

/// Whether `name` is made of ASCII letters, digits and `_`, and starts with no digit.
pub(crate) fn is_identifier(name: &str) -> bool {
    let allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    name.chars().all(allowed) && name.starts_with(|first: char| !first.is_ascii_digit())
}

/// A call of `callee` with the caller's own first parameters.
fn forward(callee: &Defined) -> Expression {
    let arguments = callee.signature.variables().into_iter().map(Into::into);
    Expression::call(callee.method.clone(), arguments.collect::<Vec<_>>())
}

/// The pieces of a split method all have one signature, so overloading would not keep them apart.
fn dispatcher_name(signature: &Signature) -> String {
    format!("call{}", signature.descriptor().replace(['(', ')'], "_"))
}

fn with_place(signature: &Signature) -> Signature {
    let mut signature = signature.clone();
    signature.parameters.push(Type::Int);
    signature
}
