//! What generated modules seldom reach: long loops, recursion, large switches and tables, and many locals.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::harness::{Call, Harness, every_way};

fn calls(name: &str, arguments: impl IntoIterator<Item = i64>) -> Vec<Call> {
    arguments
        .into_iter()
        .map(|it| (name.into(), vec![it]))
        .collect()
}

fn repeated(count: usize, text: impl FnMut(usize) -> String) -> String {
    (0..count).map(text).collect()
}

/// Nested loops over 300 locals of every type, with early exits, memory traffic and a call of itself in the middle.
fn large_recursive_function(random: &mut Xoshiro256PlusPlus) -> String {
    const EACH: usize = 75;
    let mut steps = |count| {
        repeated(count, |_| {
            let [a, b, c] = [(); 3].map(|()| random.next_u32() as usize % EACH);
            match random.next_u32() % 7 {
                0 => format!(
                    "(local.set $i{a} (i32.add (i32.mul (local.get $i{b}) (i32.const 31)) (i32.const {c})))"
                ),
                1 => format!(
                    "(local.set $l{a} (i64.add (local.get $l{b}) (i64.extend_i32_u (local.get $i{c}))))"
                ),
                2 => format!(
                    "(local.set $f{a} (f32.sub (f32.convert_i64_s (local.get $l{b})) (local.get $f{c})))"
                ),
                3 => format!(
                    "(local.set $d{a} (f64.max (f64.promote_f32 (local.get $f{b})) (local.get $d{c})))"
                ),
                4 => format!(
                    "(f64.store offset={} (i32.const 8) (local.get $d{b}))",
                    8 * a
                ),
                5 => format!(
                    "(local.set $i{a} (i32.xor (local.get $i{b}) (i32.load (i32.const {}))))",
                    4 * c
                ),
                _ => format!(
                    "(br_if $skip (i32.eq (i32.rem_u (local.get $i{a}) (i32.const 97)) (i32.const 5)))"
                ),
            }
        })
    };
    let locals = repeated(EACH, |it| {
        format!("(local $i{it} i32) (local $l{it} i64) (local $f{it} f32) (local $d{it} f64)")
    });
    let sum = repeated(EACH, |it| format!("local.get $l{it} i64.add "));
    let [before, inner, after] = [400, 500, 400].map(&mut steps);
    format!(
        "(module (memory (export \"memory\") 1)
           (func $run (export \"run\") (param $depth i32) (result i64) (local $outer i32) (local $inner i32) {locals}
             (loop $outer
               (block $skip {before})
               (if (local.get $depth) (then (local.set $l0 (call $run (i32.sub (local.get $depth) (i32.const 1))))))
               (loop $inner
                 (block $skip {inner})
                 (br_if $inner (i32.and (local.tee $inner (i32.add (local.get $inner) (i32.const 1))) (i32.const 3))))
               (block $skip {after})
               (br_if $outer (i32.lt_u (local.tee $outer (i32.add (local.get $outer) (i32.const 1))) (i32.const 2))))
             i64.const 0 {sum}))"
    )
}

#[test]
#[ignore = "needs a JDK"]
fn programs_agree_however_they_are_split() {
    let mut harness = Harness::new();
    let mut add = |name: &str, text: &str, calls: &[Call], ways| {
        harness.add(name, &wat::parse_str(text).unwrap(), calls, ways)
    };
    let ways = every_way();
    // In the tiniest pieces these have too many for one driver.
    let coarse_ways = &ways[..3];

    for seed in 0..3 {
        let text = large_recursive_function(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let answers = add("recursion", &text, &calls("run", [0, 1, 3]), coarse_ways);
        assert!(!answers.contains(&"trap".into()));
    }

    let switch = format!(
        "(module (func (export \"pick\") (param i32) (result i32) {} i32.const 7 local.get 0 br_table {} 2 {}))",
        "block (result i32) ".repeat(5),
        repeated(2500, |it| format!("{} ", it * it % 5)),
        repeated(5, |it| format!(
            "end i32.const {it} i32.add i32.const 3 i32.mul "
        )),
    );
    add(
        "switch",
        &switch,
        &calls("pick", (-2..2510).step_by(7)),
        coarse_ways,
    );

    let table = format!(
        "(module (table 900 funcref) (elem (i32.const 1) func {}) {}
           (func (export \"dispatch\") (param i32) (result i32) (call_indirect (result i32) (local.get 0)))
           (func $endless (export \"endless\") (param i32) (call $endless (local.get 0))))",
        repeated(800, |it| format!("{it} ")),
        repeated(800, |it| {
            let kind = if it % 9 == 0 { "i64" } else { "i32" };
            format!("(func (result {kind}) {kind}.const {it})")
        }),
    );
    let table_calls = [calls("dispatch", -1..905), calls("endless", [0])].concat();
    add("table", &table, &table_calls, coarse_ways);

    let several_values = "(module (func (export \"mix\") (param i32) (result i64)
        i64.const 0 i64.const 1
        loop (param i64 i64) (result i64 i64)
          i64.const 3 i64.mul i64.add local.get 0 i64.extend_i32_u
          local.get 0 i32.const 1 i32.and
          if (param i64 i64) (result i64 i64) i64.xor i64.const 5 end
          local.get 0 i32.const 1 i32.sub local.tee 0 i32.const 0 i32.gt_s br_if 0
        end i64.sub))";
    add(
        "several values",
        several_values,
        &calls("mix", 0..20),
        &ways,
    );

    let long_data = format!(
        "(module (memory (export \"memory\") 2) (data (i32.const 3) \"{}\") (func (export \"nothing\")))",
        repeated(100_000, |it| format!("\\{:02x}", it * it % 251 + it % 6)),
    );
    add("data", &long_data, &[], &ways);
    harness.check();
}

#[test]
#[ignore = "needs a JDK"]
fn eight_bytes_are_copied_whole_and_memory_is_found_again_after_it_grows() {
    let module = r#"(module (memory (export "memory") 1 9) (data (i32.const 0) "0123456789abcdefghijklmn")
        (table funcref (elem $grow))
        (func $grow (drop (memory.grow (i32.const 1))))
        (func (export "copy") (param $to i32) (result i64)
          (i64.store (local.get $to) (i64.load (i32.const 8)))
          (f64.store offset=4 (local.get $to) (f64.load (local.get $to)))
          (i64.load (i32.const 8)))
        (func (export "constant") (param $to i32) (result i64)
          (i64.store (local.get $to) (i64.const 0x81234567f89abcde))
          (i64.load (local.get $to)))
        (func (export "grow") (param $at i32) (result i64)
          (i64.store (local.get $at) (i64.const 1))
          (call $grow)
          (i64.store offset=8 (local.get $at) (i64.load (local.get $at)))
          (call_indirect (i32.const 0))
          (i64.store offset=16 (local.get $at) (i64.load offset=8 (local.get $at)))
          (drop (memory.grow (i32.const 1)))
          (i64.store offset=24 (local.get $at) (i64.load offset=16 (local.get $at)))
          (i64.load offset=196608 (local.get $at))))"#;
    // The copies overlap in both directions. From the last word on, a store traps and must write nothing.
    let places = [4, 12, 8, 65_528, 65_532, 65_536, -4];
    let all = [
        calls("copy", places),
        calls("constant", places),
        calls("grow", [32, 70_000]),
    ]
    .concat();
    let mut harness = Harness::new();
    harness.add(
        "pairs",
        &wat::parse_str(module).unwrap(),
        &all,
        &every_way(),
    );
    harness.check();
}
