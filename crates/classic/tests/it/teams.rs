//! Java teams as they come, and teams of Rust bots and Java robots together.

use std::time::Duration;
use std::{fs, thread};

use robosurf_api::{Command, Engine, EngineError, Entrant, Event, Team};
use robosurf_classic::Classic;

use crate::fixtures::{
    Record, battle, bot, class, description, engine, fight, jar, java, on_every_engine, scratch,
    test_robots, write,
};

fn members(engine: &mut Classic, name: &str) -> Result<Vec<String>, EngineError> {
    let team = engine.java_team(name)?.expect("it is a team");
    Ok(team.members().iter().map(Entrant::to_string).collect())
}

/// A robots folder whose `our.Crew 1` has a member in its own jar, one nested in it, and one in a jar apart.
fn robots() -> tempfile::TempDir {
    let folder = scratch();
    let member = |name: &str, file: &str, version: &str| {
        let (path, stem) = (folder.path().join(file), format!("faulty/{name}"));
        let properties = description(&format!("faulty.{name}"), version);
        let class_file = format!("{stem}.class");
        jar(
            &path,
            &[
                (&class_file, &class(&class_file)),
                (&format!("{stem}.properties"), &properties),
            ],
        );
        path
    };
    member("Saver", "apart.jar", "3");
    member("Blind", "droid.jar", "1");
    let nested = fs::read(member("Counter", "inner.bin", "2")).unwrap();
    let list = "team.version=1\r\nteam.members=faulty.Hiccup [0.9],faulty.Counter 2*, faulty.Saver [3],\r\n";
    jar(
        &folder.path().join("our.Crew_1.jar"),
        &[
            ("our/Crew.team", list.as_bytes()),
            ("faulty.Counter_2.jar", &nested),
            ("faulty/Hiccup.class", &class("faulty/Hiccup.class")),
            (
                "faulty/Hiccup.properties",
                &description("faulty.Hiccup", "1"),
            ),
        ],
    );
    write(
        &folder.path().join("our/Short.team"),
        "team.members=faulty.Saver,no.Such 1",
    );
    write(
        &folder.path().join("our/Loop.team"),
        "team.members=faulty.Saver,our.Loop",
    );
    folder
}

#[test]
#[ignore = "needs Java and Robocode"]
fn a_teams_members_are_found_where_they_lie_and_travel_with_it() {
    let (folder, crew) = (
        robots(),
        ["faulty.Hiccup 1", "faulty.Counter 2", "faulty.Saver 3"],
    );
    let mut here = engine().with_robots(folder.path());
    assert_eq!(members(&mut here, "our.Crew").unwrap(), crew);
    assert_eq!(here.resolve(&java("our.Crew")).unwrap(), "our.Crew 1");

    let sent = scratch();
    write(
        &sent.path().join("0.jar"),
        here.robot_jar("our.Crew").unwrap(),
    );
    let mut there = engine().with_robot_jar("our.Crew", sent.path().join("0.jar"));
    assert_eq!(members(&mut there, "our.Crew").unwrap(), crew);
    let [sent, arrived] = [&mut here, &mut there].map(|it| it.fingerprint("our.Crew").unwrap());
    assert_eq!(sent, arrived);

    // Saved data goes by a robot's name, so two builds of a team must keep their folders.
    let typed = format!("{}/", folder.path().display());
    let own = members(&mut here, &format!("{typed}our.Crew")).unwrap();
    assert_eq!(own[0], format!("{typed}{}", crew[0]));

    let team = |names: [&str; 2]| Entrant::from(Team::new(names.map(java)).unwrap());
    for (entrant, cause) in [
        (java("our.Short"), "lacks its member `no.Such 1`"),
        (java("our.Loop"), "cannot be a member of another"),
        (
            team(["faulty.Saver", "our.Crew"]),
            "cannot be a member of another",
        ),
        (team(["faulty.Blind"; 2]), "droids alone"),
    ] {
        let error = here.resolve(&entrant).unwrap_err();
        assert!(
            matches!(&error, EngineError::Setup(why) if why.contains(cause)),
            "{error}"
        );
    }
}

#[test]
#[ignore = "needs Java and Robocode"]
fn two_copies_of_a_java_team_stay_two_beside_a_mixed_one() {
    on_every_engine(|mut engine| {
        let mixed = Team::new([bot("a", fight), java("sample.TrackFire")]).unwrap();
        let theirs = java("sampleteam.MyFirstTeam");
        let mut battle = battle(1, [theirs.clone(), theirs, mixed.into()]);
        let refusal = engine.play(&battle, &mut Record::default()).unwrap_err();
        assert!(refusal.to_string().contains("unpack_teams"), "{refusal}");
        battle.unpack_teams(&mut engine).unwrap();
        if engine.version().unwrap().starts_with("1.9.3") {
            let refusal = engine.play(&battle, &mut ()).unwrap_err().to_string();
            return assert!(refusal.contains("teams need Robocode 1.9.4.2"), "{refusal}");
        }
        let (record, outcome) = Record::of(&mut engine, &battle);
        let sizes = Vec::from_iter(outcome.standings.iter().map(|it| it.members.len()));
        assert_eq!(sizes, [5, 5, 2]);
        let energies = Vec::from_iter(record.frames[0].tanks.iter().map(|it| it.status.energy));
        let leaders = Vec::from_iter((0..12).filter(|&id| energies[id] == 200.0));
        assert_eq!((leaders, energies[1]), (vec![0, 5, 10], 120.0));
        let seen = &record.frames[0].tanks[10]
            .turn
            .as_ref()
            .unwrap()
            .observation;
        assert_eq!((seen.teammates_left, seen.enemies_left), (1, 10));
    });
}

#[test]
#[ignore = "needs Java and Robocode"]
fn a_mute_teammate_that_dies_during_skipped_turns_does_not_hide_the_last_opponent() {
    // Nobody fights, so all lose energy alike: the teammate has 100, the droid 120 and the leader 200.
    let leader = bot("leader", |seen| {
        let teammates_energy = seen.me.energy - 100.0;
        if (0.15..0.25).contains(&teammates_energy) {
            thread::sleep(Duration::from_millis(2400));
        }
        Command::default().turning_radar(f64::INFINITY)
    });
    let ours = Team::new([leader, java("sample.SittingDuck")]).unwrap();
    let mut battle = battle(1, [ours.into(), java("faulty.Blind")]);
    battle.inactivity_ticks = 10;
    let engine = engine().with_robots(test_robots());
    let mut engine = engine.with_turn_time(Duration::from_millis(150));
    let (record, _) = Record::of(&mut engine, &battle);

    let turns = record.frames.iter().filter(|frame| frame.tanks[2].alive);
    let turns = turns.filter_map(|frame| frame.tanks[0].turn.as_ref());
    let seen = Vec::from_iter(turns.map(|turn| &turn.observation));
    let was_told = (seen.iter()).any(|it| it.events.contains(&Event::TeammateDied(1)));
    assert!(!was_told, "the leader was to sleep through that news");
    let left = |tick: usize| (seen[tick].teammates_left, seen[tick].enemies_left);
    assert_eq!([left(0), left(seen.len() - 1)], [(1, 1), (0, 1)]);
}
