//! Notes on opponents, and the files that hold them.

use robosurf::api::{BadSave, Bot, Canvas, Command, Observation, SaveFiles};
use robosurf::memory::{Remembering, Store, StoreError};

/// A save of the bot `mine`: version 7 of a store that has `(3, 0.5)` for `sample.Walls 1.0`.
const SAVE_1: &[u8] = include_bytes!("../fixtures/save-1.bin");
/// The start of a save in a format that is yet to come: version 2, its checksum, and the bytes `later`.
const LATER_SAVE: &[u8] = b"robosurf-save\x02\x1f\xa4\x93\xd4later";

#[test]
fn a_save_of_version_1_opens_and_is_written_the_same() {
    let files = SaveFiles::read("mine", [&[], SAVE_1]);
    let store = Store::<(u32, f32)>::from_bytes(7, files.saved().unwrap()).unwrap();
    assert_eq!(
        Vec::from_iter(store.iter()),
        [("sample.Walls 1.0", &(3, 0.5))]
    );
    let written = SaveFiles::read("mine", [&[], &[]]).next(&store.to_bytes());
    assert_eq!(written, Some((0, SAVE_1.into())));
}

#[test]
fn a_save_that_is_cut_or_changed_anywhere_leaves_the_one_before() {
    let before = SaveFiles::read("mine", [&[], SAVE_1]);
    let (which, whole) = before.next(b"newer").unwrap();
    assert_eq!(which, 0);
    let after = SaveFiles::read("mine", [&whole, SAVE_1]);
    let next = |files: &SaveFiles| files.next(b"").map(|(which, _)| which);
    assert_eq!(
        (after.saved(), next(&after)),
        (Some(&b"newer"[..]), Some(1))
    );
    for place in 0..whole.len() {
        let flipped = (0..u8::BITS).map(|bit| {
            let mut changed = whole.clone();
            changed[place] ^= 1 << bit;
            changed
        });
        for damaged in flipped.chain([whole[..place].to_vec()]) {
            let files = SaveFiles::read("mine", [&damaged, SAVE_1]);
            assert_eq!((files.saved(), next(&files)), (before.saved(), Some(0)));
        }
    }
}

#[test]
fn nothing_is_saved_beside_a_file_of_a_newer_robosurf() {
    let files = SaveFiles::read("mine", [SAVE_1, LATER_SAVE]);
    assert_eq!(
        Vec::from_iter(files.refused()),
        [("save-b.bin", BadSave::Newer)]
    );
    assert_eq!(files.next(b"older"), None);
}

#[test]
fn a_version_that_never_was_is_refused_even_with_its_checksum() {
    let start = b"robosurf-save\x00\xfd\x78\x95\x9e";
    let file = [start, &SAVE_1[start.len()..]].concat();
    let files = SaveFiles::read("mine", [&file, &[]]);
    assert_eq!(
        Vec::from_iter(files.refused()),
        [("save-a.bin", BadSave::Damaged)]
    );
}

#[test]
fn a_foreign_or_oversized_file_is_named() {
    let files = SaveFiles::read("yours", [SAVE_1, &[0; 100_001]]);
    assert_eq!(files.saved(), None);
    let refused = [
        ("save-a.bin", BadSave::Foreign),
        ("save-b.bin", BadSave::Oversized),
    ];
    assert_eq!(Vec::from_iter(files.refused()), refused);
    let (_, largest) = files.next(&vec![0; SaveFiles::MAX_BYTES]).unwrap();
    assert!(largest.len() <= SaveFiles::MAX_FILE_BYTES);
}

#[test]
fn a_full_store_forgets_the_oldest_and_another_type_is_refused() {
    let mut store = Store::new(1);
    (0..200).for_each(|number| store.insert(&number.to_string(), vec![0_u8; 1000]));
    store.insert("0", vec![1]);
    let bytes = store.to_bytes();
    assert!((SaveFiles::MAX_BYTES - 1100..=SaveFiles::MAX_BYTES).contains(&bytes.len()));
    let kept = Store::<Vec<u8>>::from_bytes(1, &bytes).unwrap();
    let has = ["0", "1", "199"].map(|name| kept.get(name).is_some());
    assert_eq!(has, [true, false, true]);
    assert_eq!(
        Store::<u8>::from_bytes(2, &bytes),
        Err(StoreError::OtherVersion(1))
    );
    assert_eq!(
        Store::<u8>::from_bytes(1, &bytes),
        Err(StoreError::Unreadable)
    );
}

/// Has met its one opponent that often.
struct Meetings(u64);

impl Bot for Meetings {
    fn tick(&mut self, _: &Observation, _: &mut Canvas) -> Command {
        Command::default()
    }
}

fn remembering(version: u32) -> Remembering<Meetings, u64> {
    Remembering::new(
        Meetings(0),
        version,
        |bot, _, times| bot.0 = *times,
        |bot, _| Some(bot.0 + 1),
    )
}

#[test]
fn notes_come_back_by_name_and_survive_an_upgrade() {
    let mut old = Store::new(1);
    old.insert("Ann", "four");
    old.insert("Bob", "to");
    let mut bot = remembering(2).upgrading(1, |word: String| word.len() as u64);
    bot.load(&old.to_bytes());
    assert_eq!(bot.save(), None);
    bot.meet(1, "Ann");
    let new = Store::<u64>::from_bytes(2, &bot.save().unwrap()).unwrap();
    assert_eq!(Vec::from_iter(new.iter()), [("Bob", &2), ("Ann", &5)]);

    let (mut bot, mut canvas) = (remembering(2), Canvas::default());
    canvas.listen(true);
    bot.load(&old.to_bytes());
    bot.tick(&Observation::default(), &mut canvas);
    assert!(canvas.logged().contains("the notes are of version 1"));
}

#[test]
fn notes_of_an_earlier_version_are_replaced_and_those_of_a_later_one_kept() {
    for (found, saves) in [(1, true), (3, false)] {
        let mut bot = remembering(2);
        bot.load(&Store::<u64>::new(found).to_bytes());
        bot.meet(1, "Ann");
        assert_eq!(bot.save().is_some(), saves, "{found}");
    }
}
