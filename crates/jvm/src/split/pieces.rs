//! Makes the driver and the pieces of a function, once the cuts are chosen.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::class::opcodes::{I2L, IAND, ISHR, L2I, LALOAD, LASTORE};
use crate::code::{Expression, Function, Label, Member, Operation, Statement, Type, Variable};
use crate::liveness::{Liveness, places};

/// An *address* says where to go on: the piece in its high bits, and that piece's entry in this many low ones.
const ENTRY_BITS: i32 = 16;
/// The address after the function has returned.
const RETURNED: i32 = -1;
/// Where the function's result waits in the frame.
const RESULT_SLOT: i32 = 0;

/// The driver and the pieces of `function`, a method of `class`, cut before each statement of `starts`.
pub(super) fn cut(class: &str, function: &Function, starts: &[usize]) -> (Function, Vec<Function>) {
    let (whole, lengths) = with_jumps_at_cuts(function, starts);
    let mut rest = whole.body.as_slice();
    let take = |&length| rest.split_off(..length).expect("the lengths add up");
    let runs: Vec<&[Statement]> = lengths.iter().map(take).collect();

    let entries = entries(&runs);
    let mut addresses = HashMap::new();
    for (piece, labels) in (0..).zip(&entries) {
        let numbered = (0..).zip(labels);
        addresses.extend(numbered.map(|(entry, &label)| (label, piece << ENTRY_BITS | entry)));
    }
    let mut splitter = Splitter {
        whole: &whole,
        liveness: Liveness::of(&whole),
        addresses,
        frame_slots: BTreeMap::new(),
    };
    let piece = |number: usize| splitter.piece(number, runs[number], &entries[number]);
    let pieces: Vec<Function> = (0..runs.len()).map(piece).collect();
    (splitter.driver(class, &pieces), pieces)
}

/// The same function with a label at each piece's start, and no falling from one into the next. Also their lengths.
fn with_jumps_at_cuts(function: &Function, starts: &[usize]) -> (Function, Vec<usize>) {
    let mut whole = function.sibling(function.name.clone());
    whole.parameters = function.parameters.clone();
    whole.result = function.result;
    let labels: Vec<Label> = starts.iter().map(|_| whole.new_label()).collect();
    let mut lengths = Vec::new();
    for (piece, &start) in starts.iter().enumerate() {
        let end = starts
            .get(piece + 1)
            .copied()
            .unwrap_or(function.body.len());
        let length_before = whole.body.len();
        whole.push(Statement::Label(labels[piece]));
        whole.body.extend_from_slice(&function.body[start..end]);
        if function.body[end - 1].falls_through() {
            whole.push(Statement::Goto(labels[piece + 1]));
        }
        lengths.push(whole.body.len() - length_before);
    }
    (whole, lengths)
}

/// For each run of statements, the labels at which it is entered from outside. Its start comes first.
fn entries(runs: &[&[Statement]]) -> Vec<Vec<Label>> {
    let entered: BTreeSet<Label> = runs.iter().flat_map(|run| exits(run)).collect();
    let entries_of = |run: &&[Statement]| {
        let entry = |(place, statement): (usize, &Statement)| match statement {
            Statement::Label(label) if place == 0 || entered.contains(label) => Some(*label),
            _ => None,
        };
        run.iter().enumerate().filter_map(entry).collect()
    };
    runs.iter().map(entries_of).collect()
}

/// The labels outside `run` that it jumps to.
fn exits(run: &[Statement]) -> BTreeSet<Label> {
    let own = places(run);
    let targets = run.iter().flat_map(Statement::targets);
    targets.filter(|label| !own.contains_key(label)).collect()
}

struct Splitter<'a> {
    whole: &'a Function,
    liveness: Liveness,
    addresses: HashMap<Label, i32>,
    frame_slots: BTreeMap<Variable, i32>,
}

impl Splitter<'_> {
    /// `int piece(long[] frame, int entry)`, which returns an address.
    fn piece(&mut self, number: usize, run: &[Statement], entries: &[Label]) -> Function {
        let mut piece = self.whole.sibling(format!("{}${number}", self.whole.name));
        let frame = piece.new_variable(Type::Frame);
        let address = piece.new_variable(Type::Int);
        piece.parameters = vec![frame, address];
        piece.result = Some(Type::Int);

        let mut mentioned = BTreeSet::new();
        for statement in run {
            statement.for_each_variable(|variable| _ = mentioned.insert(variable));
        }
        for variable in self.live_at_any(mentioned, entries) {
            let value = read(frame, self.slot(variable), variable.kind);
            piece.push(Statement::Assign(variable, value));
        }
        let later_entries: Vec<_> = (0..).zip(entries.iter().copied()).skip(1).collect();
        piece.push_switch(&address.into(), &later_entries, entries[0]);

        // A jump out of the piece goes to a stub, which notes the address and leaves.
        let stub_for = |exit| (exit, piece.new_label());
        let stubs: BTreeMap<Label, Label> = exits(run).into_iter().map(stub_for).collect();
        for statement in run {
            if let Statement::Return(value) = statement {
                if let Some((value, kind)) = value.clone().zip(self.whole.result) {
                    piece.push(write(frame, RESULT_SLOT, value, kind));
                }
                piece.push(Statement::Return(Some(Expression::int(RETURNED))));
            } else {
                let mut statement = statement.clone();
                statement.retarget(|label| stubs.get(&label).copied().unwrap_or(label));
                piece.push(statement);
            }
        }
        let leave = piece.new_label();
        for (exit, &stub) in &stubs {
            piece.push(Statement::Label(stub));
            piece.push(Statement::Assign(
                address,
                Expression::int(self.addresses[exit]),
            ));
            piece.push(Statement::Goto(leave));
        }

        piece.push(Statement::Label(leave));
        let assigned = run.iter().filter_map(Statement::assigned).collect();
        let exits: Vec<Label> = stubs.into_keys().collect();
        for variable in self.live_at_any(assigned, &exits) {
            piece.push(write(
                frame,
                self.slot(variable),
                variable.into(),
                variable.kind,
            ));
        }
        piece.push(Statement::Return(Some(address.into())));
        piece
    }

    fn driver(&self, class: &str, pieces: &[Function]) -> Function {
        let mut driver = self.whole.sibling(self.whole.name.clone());
        driver.parameters = self.whole.parameters.clone();
        driver.result = self.whole.result;
        let frame = driver.new_variable(Type::Frame);
        let address = driver.new_variable(Type::Int);

        let length = Expression::int(self.frame_slots.len() as i32 + 1);
        let new_frame = Expression::Apply(Operation::NewFrame, vec![length]);
        driver.push(Statement::Assign(frame, new_frame));
        for &parameter in &self.whole.parameters {
            if let Some(&slot) = self.frame_slots.get(&parameter) {
                driver.push(write(frame, slot, parameter.into(), parameter.kind));
            }
        }

        let dispatch = driver.new_label();
        let returned = driver.new_label();
        let cases: Vec<_> = (0..pieces.len() as i32)
            .map(|it| (it, driver.new_label()))
            .collect();
        let part_of_address = |opcode, operand| {
            Expression::instruction(opcode, [address.into(), Expression::int(operand)])
        };
        driver.push(Statement::Label(dispatch));
        driver.push_switch(&part_of_address(ISHR, ENTRY_BITS), &cases, returned);
        for (piece, (_, label)) in pieces.iter().zip(cases) {
            let method = Member::new(class, &piece.name, &piece.descriptor());
            let entry = part_of_address(IAND, (1 << ENTRY_BITS) - 1);
            driver.push(Statement::Label(label));
            driver.push(Statement::Assign(
                address,
                Expression::call(method, [frame.into(), entry]),
            ));
            driver.push(Statement::Goto(dispatch));
        }
        driver.push(Statement::Label(returned));
        let result = driver.result.map(|kind| read(frame, RESULT_SLOT, kind));
        driver.push(Statement::Return(result));
        driver
    }

    fn live_at_any(
        &self,
        mut variables: BTreeSet<Variable>,
        labels: &[Label],
    ) -> BTreeSet<Variable> {
        let live_sets: Vec<_> = labels
            .iter()
            .map(|it| &self.liveness.at_label[it])
            .collect();
        variables.retain(|variable| live_sets.iter().any(|live| live.contains(variable.id)));
        variables
    }

    fn slot(&mut self, variable: Variable) -> i32 {
        let next = RESULT_SLOT + 1 + self.frame_slots.len() as i32;
        *self.frame_slots.entry(variable).or_insert(next)
    }
}

fn read(frame: Variable, slot: i32, kind: Type) -> Expression {
    let bits = Expression::instruction(LALOAD, [frame.into(), Expression::int(slot)]);
    match kind {
        Type::Int | Type::Float => bits.then(L2I).bits_as(kind),
        _ => bits.bits_as(kind),
    }
}

fn write(frame: Variable, slot: i32, value: Expression, kind: Type) -> Statement {
    let bits = match kind {
        Type::Int | Type::Float => value.bits_of(kind).then(I2L),
        _ => value.bits_of(kind),
    };
    let operands = [frame.into(), Expression::int(slot), bits];
    Statement::Run(Expression::instruction(LASTORE, operands))
}
