//! Datasets as people save them.

use std::fs;

use robosurf::aim::fit::Sample;
use robosurf::aim::{Feature, FeatureSet};
use robosurf_cli::read_dataset;

use crate::support::Folder;

/// The start of a duel, as the first release wrote it.
const CLEAN: &str = include_str!("../fixtures/dataset-v1.csv");

/// Each duel's own features, and its waves.
type Duels = Vec<(Vec<String>, [Vec<Sample>; 2])>;

fn read_with(bytes: impl AsRef<[u8]>, features: &FeatureSet) -> Result<Duels, String> {
    let here = Folder::with(&[]);
    fs::write(here.path("a.csv"), bytes).unwrap();
    let duels = read_dataset(&here.path("a.csv"), features, &mut |_| {});
    let duels = duels.map_err(|error| format!("{error:#}"))?.into_iter();
    Ok(duels
        .map(|duel| {
            let own = duel.columns.features().skip(FeatureSet::STANDARD);
            (own.map(String::from).collect(), duel.sides)
        })
        .collect())
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Duels, String> {
    read_with(bytes, &FeatureSet::standard())
}

/// The file with each line changed. The header is number 0.
fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    let lines = text.lines().enumerate();
    lines
        .map(|(number, line)| change(number, line) + "\n")
        .collect()
}

fn with_column(text: &str, name: &str, cell: impl Fn(usize) -> String) -> String {
    each_line(text, |number, line| match number {
        0 => format!("{line},{name}"),
        _ => format!("{line},{}", cell(number)),
    })
}

fn reversed_columns(text: &str) -> String {
    each_line(text, |_, line| {
        line.rsplit(',').collect::<Vec<_>>().join(",")
    })
}

/// With an unnamed column of row numbers, and no zeros at a number's end.
fn saved_by_pandas(text: &str) -> String {
    let short = |cell: &str| {
        cell.parse::<f32>()
            .map_or(cell.into(), |it| format!("{it:?}"))
    };
    each_line(text, |number, line| {
        let index = number.checked_sub(1).map(|it| it.to_string());
        let cells: Vec<String> = line.split(',').map(short).collect();
        format!("{},{}", index.unwrap_or_default(), cells.join(","))
    })
}

fn rows(text: &str) -> &str {
    text.split_once('\n').unwrap().1
}

fn reversed_rows(text: &str) -> String {
    let lines = text.lines().take(1).chain(rows(text).lines().rev());
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_dataset_of_the_first_release_opens_whole() {
    let [(own, sides)] = &read(CLEAN).unwrap()[..] else {
        panic!("it is one duel")
    };
    assert!(own.is_empty());
    for (shooter, side) in sides.iter().enumerate() {
        let heeded = rows(CLEAN).lines().filter(|line| {
            let cells: Vec<&str> = line.split(',').collect();
            let is_heeded = !cells[3].is_empty() || cells[1].parse::<u64>().unwrap() % 8 == 0;
            cells[0] == shooter.to_string() && is_heeded
        });
        let written: Vec<String> = side.iter().map(Sample::to_string).collect();
        assert_eq!(written, heeded.collect::<Vec<_>>());
        assert!(
            side.iter()
                .any(|it| it.bullet.is_some() && it.features.get(Feature::Speed) > 0.0)
        );
    }
}

#[test]
fn a_dataset_reads_the_same_however_it_was_saved() {
    let utf_16 = format!("\u{feff}{}", CLEAN.replace(',', "\t"));
    let utf_16: Vec<u8> = utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf_16), read(CLEAN));
    let note = |number: usize| {
        ["", "\"a hit, \"\"at last\"\"\nsee above\"", "café"][number % 3].to_string()
    };
    for (how, text) in [
        (
            "row numbers",
            with_column(CLEAN, "row", |number| number.to_string()),
        ),
        ("notes", with_column(CLEAN, "notes", note)),
        (
            "distances",
            with_column(CLEAN, "distance", |number| format!("{number}.5000")),
        ),
        ("pandas", saved_by_pandas(CLEAN)),
        ("decimal commas", CLEAN.replace(',', ";").replace('.', ",")),
        ("tabs", CLEAN.replace(',', "\t")),
        ("minus signs", CLEAN.replace('-', "−")),
        ("column order", reversed_columns(CLEAN)),
        ("row order", reversed_rows(CLEAN)),
        ("R", CLEAN.replace(",,", ",NA,")),
        ("capitals", CLEAN.to_uppercase()),
        (
            "quotes",
            each_line(CLEAN, |_, line| {
                format!("\"{}\"\r", line.replace(',', "\",\""))
            }),
        ),
        (
            "a title and empty rows",
            format!("\u{feff}My duel\n\n{CLEAN},,,\n\n"),
        ),
    ] {
        assert_eq!(read(text), read(CLEAN), "{how}");
    }
}

#[test]
fn joined_duels_are_read_as_two() {
    let shorter: String = CLEAN.split_inclusive('\n').take(80).collect();
    let both = [read(CLEAN).unwrap(), read(&shorter).unwrap()].concat();
    for second in [
        &shorter,
        rows(&shorter),
        &format!("\u{feff}{}", reversed_columns(&shorter)),
    ] {
        assert_eq!(read(format!("{CLEAN}{second}")).unwrap(), both);
    }
}

#[test]
fn own_features_are_fitted() {
    let cell = |number| format!("{:.4}", number as f32 / 200.0);
    let recorded = with_column(&with_column(CLEAN, "progress", cell), "luck", |_| {
        "1.0000".into()
    });
    let set = FeatureSet::standard().with("progress", |_| 0.0).unwrap();
    let set = set.with("luck", |_| 0.0).unwrap();
    let duels = read_with(&recorded, &set).unwrap();
    assert_eq!(duels[0].0, ["progress", "luck"]);
    let own = &duels[0].1[0][0].features.values()[FeatureSet::STANDARD..];
    assert!(0.0 < own[0] && own[0] < 1.0 && own[1] == 1.0, "{own:?}");

    // Any program takes them as they were recorded. Once they are saved again, only their own can tell.
    assert_eq!(read(&recorded).unwrap(), duels);
    let saved = saved_by_pandas(&reversed_columns(&recorded));
    assert_eq!(read_with(&saved, &set).unwrap(), duels);
    assert!(
        read(&saved)
            .unwrap_err()
            .contains("whether the column `luck` is a feature")
    );
}

#[test]
fn what_is_wrong_or_ambiguous_is_named() {
    let in_line_2 = |column: usize, text: &str| {
        each_line(CLEAN, |number, line| {
            let mut cells: Vec<&str> = line.split(',').collect();
            if number == 1 {
                cells[column] = text;
            }
            cells.join(",")
        })
    };
    for (text, words) in [
        (
            with_column(CLEAN, "keep", |_| "1".into()),
            "the column `keep`",
        ),
        (
            with_column(CLEAN, "speed", |_| "1".into()),
            "two columns `speed`",
        ),
        (
            with_column(CLEAN, "notes", |_| "\"open".into()),
            "line 2: a quote is left open",
        ),
        (CLEAN.replace("power", "force"), "no column `power`"),
        (in_line_2(6, "NaN"), "line 2: `escape_visit` must be"),
        (in_line_2(12, "3"), "line 2: `power` must be from 0 to 1"),
        (
            in_line_2(2, "\"1,000\""),
            "line 2: `passed` must be a whole number",
        ),
        (in_line_2(2, "0"), "no earlier than `fired`"),
        (
            reversed_rows(&format!("{CLEAN}{}", rows(CLEAN))),
            "do not sort",
        ),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(words), "no `{words}` in: {error}");
    }
}

#[test]
fn a_joined_file_gives_the_fit_of_its_parts() {
    let here = Folder::with(&[]);
    for (file, seed) in [("a.csv", 1), ("b.csv", 2)] {
        here.succeed(&format!(
            "battle linear random --rounds 20 --seed {seed} --dataset {file}"
        ));
    }
    let joined = here.read("a.csv") + rows(&here.read("b.csv"));
    fs::write(
        here.path("ab.csv"),
        with_column(&joined, "row", |it| it.to_string()),
    )
    .unwrap();
    let fit = |files| {
        (
            here.succeed(&format!("fit {files} --only gun --steps 3 --out a.rs")),
            here.read("a.rs"),
        )
    };
    assert_eq!(fit("ab.csv"), fit("a.csv b.csv"));
}
