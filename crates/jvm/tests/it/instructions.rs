//! Each instruction alone, on its edge cases.

use crate::harness::{Call, Harness, plain};

const PAGE: i64 = 1 << 16;
/// NaNs whose highest bit of the fraction is clear. Arithmetic must set it, which makes them quiet.
const SIGNALLING_F32: i64 = 0x7f80_0005;
const SIGNALLING_F64: i64 = 0x7ff0_0000_0000_0005;

/// A module with one function for each instruction, and calls of it.
#[derive(Default)]
struct Trials {
    functions: String,
    calls: Vec<Call>,
}

impl Trials {
    /// Tries `instruction` on every combination of these values of its operands.
    fn add(&mut self, instruction: &str, operands: &[(&str, &[i64])], result: &str) {
        let name = instruction.replace(['.', ' ', '='], "_");
        let types: Vec<&str> = operands.iter().map(|operand| operand.0).collect();
        let gets: String = (0..types.len())
            .map(|it| format!("local.get {it} "))
            .collect();
        self.functions += &format!(
            "(func (export \"{name}\") (param {}) (result {result}) {gets} {instruction})",
            types.join(" ")
        );
        let mut combinations = vec![Vec::new()];
        for (_, values) in operands {
            let extended = |start: &Vec<i64>| -> Vec<Vec<i64>> {
                values
                    .iter()
                    .map(|&it| [&start[..], &[it]].concat())
                    .collect()
            };
            combinations = combinations.iter().flat_map(extended).collect();
        }
        self.calls
            .extend(combinations.into_iter().map(|it| (name.clone(), it)));
    }

    fn on_edges(&mut self, prefix: &str, names: &str, operand_types: &[&str], result: &str) {
        let values = edges(operand_types[0]);
        let operands: Vec<_> = operand_types
            .iter()
            .map(|&kind| (kind, &values[..]))
            .collect();
        for name in names.split(' ') {
            self.add(&format!("{prefix}.{name}"), &operands, result);
        }
    }

    fn wasm(&self) -> Vec<u8> {
        let bytes: String = (0..64)
            .map(|it| format!("\\{:02x}", it * 37 % 256))
            .collect();
        let last = PAGE - 64;
        wat::parse_str(format!(
            "(module (memory (export \"memory\") 1 3) {} \
             (data (i32.const 0) \"{bytes}\") (data (i32.const {last}) \"{bytes}\"))",
            self.functions
        ))
        .unwrap()
    }
}

fn edges(kind: &str) -> Vec<i64> {
    let powers = [31, 32, 63, 64].map(|exponent| 2f64.powi(exponent));
    let near_powers = powers
        .iter()
        .flat_map(|&it| [it, it.next_down(), it * (1.0 - 1e-7)]);
    let sizes = [
        0.0,
        1e-40,
        0.5,
        0.99,
        1.0,
        1.5,
        2.5,
        powers[0] + 1.0,
        f64::INFINITY,
        f64::NAN,
    ];
    let floats = sizes
        .into_iter()
        .chain(near_powers)
        .flat_map(|it| [it, -it]);
    let ints = [
        0,
        1,
        2,
        7,
        31,
        32,
        65,
        0x80,
        0x8000,
        0x7fff_ffff,
        0x8000_0000,
        0xffff_ffff,
    ];
    // The last two lie just past a tie when they are rounded to a float and to a double.
    let longs = [
        i64::MAX,
        i64::MIN,
        i64::MIN + (1 << 39) + 1,
        i64::MIN + (1 << 10) + 1,
    ];
    match kind {
        "f32" => floats
            .map(|it| (it as f32).to_bits().into())
            .chain([SIGNALLING_F32])
            .collect(),
        "f64" => floats
            .map(|it| it.to_bits() as i64)
            .chain([SIGNALLING_F64])
            .collect(),
        _ => ints
            .into_iter()
            .flat_map(|it: i64| [it, -it])
            .chain(longs)
            .collect(),
    }
}

#[test]
#[ignore = "needs a JDK"]
fn every_numeric_instruction_agrees() {
    let mut trials = Trials::default();
    for int in ["i32", "i64"] {
        let arithmetic = "add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr";
        trials.on_edges(int, arithmetic, &[int, int], int);
        trials.on_edges(
            int,
            "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u",
            &[int, int],
            "i32",
        );
        trials.on_edges(int, "clz ctz popcnt extend8_s extend16_s", &[int], int);
        trials.on_edges(int, "eqz", &[int], "i32");
        for float in ["f32", "f64"] {
            let truncations = "trunc_F_s trunc_F_u trunc_sat_F_s trunc_sat_F_u".replace('F', float);
            trials.on_edges(int, &truncations, &[float], int);
            trials.on_edges(
                float,
                &format!("convert_{int}_s convert_{int}_u"),
                &[int],
                float,
            );
        }
    }
    for (float, int) in [("f32", "i32"), ("f64", "i64")] {
        trials.on_edges(
            float,
            "add sub mul div min max copysign",
            &[float, float],
            float,
        );
        trials.on_edges(float, "eq ne lt gt le ge", &[float, float], "i32");
        trials.on_edges(
            float,
            "abs neg sqrt ceil floor trunc nearest",
            &[float],
            float,
        );
        trials.on_edges(float, &format!("reinterpret_{int}"), &[int], float);
        for keeps_bits in ["abs", "neg"] {
            let with_bits = format!("{float}.{keeps_bits} {int}.reinterpret_{float}");
            trials.add(&with_bits, &[(float, &edges(float))], int);
        }
    }
    trials.on_edges("i64", "extend32_s", &["i64"], "i64");
    trials.on_edges("i64", "extend_i32_s extend_i32_u", &["i32"], "i64");
    trials.on_edges("i32", "wrap_i64", &["i64"], "i32");
    trials.on_edges("f32", "demote_f64", &["f64"], "f32");
    trials.on_edges("f64", "promote_f32", &["f32"], "f64");

    let mut harness = Harness::new();
    harness.add("numbers", &trials.wasm(), &trials.calls, &[plain()]);
    harness.check();
}

#[test]
#[ignore = "needs a JDK"]
fn a_signalling_nan_comes_out_quiet() {
    let mut trials = Trials::default();
    for (float, int, signalling, quiet_bits) in [
        ("f32", "i32", SIGNALLING_F32, "0x7fc00000"),
        ("f64", "i64", SIGNALLING_F64, "0x7ff8000000000000"),
    ] {
        let is_quiet = format!(
            "{int}.reinterpret_{float} {int}.const {quiet_bits} {int}.and {int}.const {quiet_bits} {int}.eq"
        );
        let three = format!("{float}.const 3");
        let alone = "sqrt ceil floor trunc nearest"
            .split(' ')
            .map(|name| format!("{float}.{name}"));
        let beside_three = "add sub mul div min max".split(' ').flat_map(|name| {
            [
                format!("{three} {float}.{name}"),
                format!("drop {three} local.get 0 {float}.{name}"),
            ]
        });
        for instruction in alone.chain(beside_three) {
            trials.add(
                &format!("{instruction} {is_quiet}"),
                &[(float, &[signalling])],
                "i32",
            );
        }
    }
    let mut harness = Harness::new();
    let answers = harness.add("NaNs", &trials.wasm(), &trials.calls, &[plain()]);
    let quiet = answers.iter().filter(|answer| *answer == "1");
    assert_eq!(quiet.count(), trials.calls.len());
    harness.check();
}

/// Every load and store, with that alignment hint, at bases that are `step` apart.
fn accesses(hint: &str, step: usize, offsets: &[u32]) -> Trials {
    let bases = (0..12)
        .chain(PAGE - 16..PAGE + 4)
        .chain(-8..0)
        .step_by(step);
    let bases: Vec<i64> = bases.collect();
    let mut trials = Trials::default();
    for offset in offsets {
        let mut access = |kind: &str, suffix: &str, signs: &[&str]| {
            let at = format!("offset={offset} {hint}");
            for sign in signs {
                trials.add(
                    &format!("{kind}.load{suffix}{sign} {at}"),
                    &[("i32", &bases)],
                    kind,
                );
            }
            let value = [0x0123_4567_39ab_cdef + i64::from(*offset)];
            let operands = [("i32", &bases[..]), (kind, &value)];
            trials.add(&format!("{kind}.store{suffix} {at}"), &operands, "");
        };
        for kind in ["i32", "i64", "f32", "f64"] {
            access(kind, "", &[""]);
        }
        for (kind, bits) in [
            ("i32", "8"),
            ("i32", "16"),
            ("i64", "8"),
            ("i64", "16"),
            ("i64", "32"),
        ] {
            access(kind, bits, &["_s", "_u"]);
        }
    }
    trials
}

#[test]
#[ignore = "needs a JDK"]
fn memory_agrees_at_every_alignment_and_edge() {
    let trusting = [plain().trusting_alignment()];
    let offsets = [0, 1, 3, 4, 8, u32::MAX - 3, u32::MAX];
    let mut harness = Harness::new();
    for (name, trials, ways) in [
        ("hints that lie", accesses("", 1, &offsets), &[plain()]),
        (
            "marked unaligned",
            accesses("align=1", 1, &offsets),
            &trusting,
        ),
        ("aligned", accesses("", 4, &offsets), &trusting),
    ] {
        harness.add(name, &trials.wasm(), &trials.calls, ways);
    }

    let places = [0, 1, 4, 6, 8, PAGE - 9, PAGE - 8, PAGE, PAGE + 4, -4];
    let lengths = [0, 1, 4, 8, 9, 14, -4, -1];
    let mut bulk = Trials::default();
    for instruction in ["memory.copy", "memory.fill"] {
        // The result is a digest of both ends of memory, so that no later call can hide a wrong one.
        let ends = [0, 8, 16, PAGE - 16, PAGE - 8];
        let digest: String = ends
            .map(|at| format!(" i64.const 31 i64.mul i32.const {at} i64.load i64.add"))
            .concat();
        let operands = [("i32", &places[..]), ("i32", &places), ("i32", &lengths)];
        bulk.add(
            &format!("{instruction} i64.const 0{digest}"),
            &operands,
            "i64",
        );
    }
    bulk.add("memory.grow", &[("i32", &[0, -1, 3, 1, 2, 1, 1])], "i32");
    bulk.add("memory.size", &[], "i32");
    bulk.add(
        "i32.load",
        &[("i32", &[0, PAGE, 3 * PAGE - 4, 3 * PAGE])],
        "i32",
    );
    harness.add("bulk", &bulk.wasm(), &bulk.calls, &trusting);
    harness.check();
}
