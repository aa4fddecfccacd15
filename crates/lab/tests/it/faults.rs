use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use robosurf_api::{
    Battle, BulletFrame, BulletState, Engine, EngineError, Entrant, Frame, Observer, Outcome,
    Score, SeenBullet, Standing, TankFrame,
};
use robosurf_lab::{Error, Lab, Report, Review};
use robosurf_physics::{Heading, Point};

use crate::support::{Scripted, assert_refused, bot, challenge, in_file};

const VERSION_2: &str = include_str!("../fixtures/log-v2.jsonl");
const VERSION_3: &str = include_str!("../fixtures/log-v3.jsonl");
const ENTRIES: &str = "Duels {\nw.Bot\n}\nbanned, sentry";

/// An engine with that version of `w.Bot`, in which robots fare as their names say.
struct Eventful(&'static str);

impl Engine for Eventful {
    fn name(&self) -> &'static str {
        "eventful"
    }

    fn version(&self) -> Option<&str> {
        Some("1.2")
    }

    fn conditions(&mut self) -> Result<BTreeMap<String, String>, EngineError> {
        Ok([("turn_ms".into(), "100".into())].into())
    }

    fn fingerprint(&mut self, robot: &str) -> Result<Option<String>, EngineError> {
        Ok((robot == "w.Bot").then(|| format!("code of {}", self.0)))
    }

    fn resolve(&mut self, entrant: &Entrant) -> Result<String, EngineError> {
        match entrant.to_string() {
            name if name == "w.Bot" => Ok(format!("w.Bot {}", self.0)),
            name if name.starts_with("new") => {
                Err(EngineError::Setup(format!("{name} is too new")))
            }
            name => Ok(name),
        }
    }

    fn play(
        &mut self,
        battle: &Battle,
        observer: &mut dyn Observer,
    ) -> Result<Outcome, EngineError> {
        let mut tank = TankFrame::default();
        tank.alive = true;
        let mut frame = Frame::default();
        frame.tanks = vec![tank; battle.roster.len()];
        let bullet = |id, owner, state| {
            let bullet = SeenBullet::new(owner, Point::origin(), Heading::default(), 1.0);
            BulletFrame::new(id, bullet, state)
        };
        frame.bullets = vec![
            bullet(1, 0, BulletState::Flying),
            bullet(1, 1, BulletState::HitWall),
        ];
        observer.frame(&frame);
        frame.bullets = vec![
            bullet(1, 0, BulletState::HitTank(1)),
            bullet(2, 0, BulletState::Flying),
        ];
        observer.frame(&frame);
        observer.round_ended(0);

        let standings = battle
            .roster
            .iter()
            .zip([30.0, 10.0, 0.0])
            .map(|(bot, points)| {
                let mut standing = Standing::new(bot.to_string(), Score::default(), 0);
                standing.score.bullet_damage = points;
                standing.faults.banned = standing.name == "banned";
                standing.sentry = standing.name == "sentry";
                standing
            });
        Ok(Outcome::new(battle.rounds, 2, standings.collect()))
    }
}

fn run(version: &'static str, entries: &str, log: &Path) -> Result<Report, Error> {
    let mut lab = Lab::new([Box::new(Eventful(version)) as _]).with_log(log);
    lab.challenge(&bot("me"), &challenge("PERCENT_SCORE", entries), 1, &mut ())
}

#[test]
fn version_3_is_written_resumed_and_reviewed_with_its_faults() {
    in_file("", |log| {
        let fresh = run("2.0", ENTRIES, log).unwrap();
        assert_eq!(fs::read_to_string(log).unwrap(), VERSION_3);
        let [duel, melee] = [0, 1].map(|group| &fresh.groups[group].entries[0]);
        assert_eq!([duel, melee].map(|it| it.details.faults()), [0, 1]);
        assert_eq!(melee.culprits["banned"], "banned");
        assert_eq!(melee.score.value(), 75.0, "the sentry is no opponent");
        let shooting = fresh.by_round[0];
        assert_eq!(
            (shooting.hit_rate(), shooting.enemy_hit_rate()),
            (Some(50.0), Some(0.0))
        );

        assert_eq!(run("2.0", ENTRIES, log).unwrap(), fresh);
        let review = Review::read(&[log], &mut |warning| panic!("{warning}")).unwrap();
        let old = in_file(VERSION_2, |log| Review::read(&[log], &mut |_| {})).unwrap();
        for review in [review, old] {
            assert_eq!(review.bots, [("me".into(), fresh.clone())]);
            assert_eq!(review.versions["w.Bot"], "w.Bot 2.0");
        }
    });
}

#[test]
fn a_log_of_other_builds_or_conditions_resumes_only_on_trust() {
    let changed = |from, to| VERSION_3.replace(from, to);
    for (text, words) in [
        (VERSION_2.into(), "version 2"),
        (changed("code of", "old code of"), "`w.Bot` has changed"),
        (
            changed("\"100\"", "\"5\""),
            "for turn_ms, the log has `5` and the run has `100`",
        ),
        (changed("\"1.2\"", "\"1.1\""), "for engine_version"),
        (
            changed("[\"Duels\",1],[\"\",1]", "[\"\",2]"),
            "the groups' sizes",
        ),
    ] {
        in_file(&text, |log| {
            assert_refused(run("2.0", ENTRIES, log), &[words, "--trust-log"]);
            assert_eq!(fs::read_to_string(log).unwrap(), text);
            let lab = Lab::new([Box::new(Eventful("2.0")) as _]);
            let mut lab = lab.with_log(log).trusting_log();
            for seasons in [2, 3] {
                let challenge = challenge("PERCENT_SCORE", ENTRIES);
                lab.challenge(&bot("me"), &challenge, seasons, &mut ())
                    .unwrap();
            }
            let after = fs::read_to_string(log).unwrap();
            assert!(
                after.starts_with(&text) && after.matches(words).count() == 1,
                "{after}"
            );
            assert_refused(run("2.0", ENTRIES, log), &["played on with --trust-log"]);
        });
    }
}

#[test]
fn a_log_of_another_version_of_a_robot_is_refused() {
    in_file(VERSION_2, |log| {
        assert_refused(run("3.0", ENTRIES, log), &["`w.Bot 2.0`", "`w.Bot 3.0`"]);
        in_file(VERSION_2.replace("Bot 2.0", "Bot 3.0"), |other| {
            assert_refused(Review::read(&[log, other], &mut |_| {}), &["`w.Bot 3.0`"]);
        });
    });
}

#[test]
fn every_robot_that_cannot_load_is_named_before_a_log_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("a.log");
    assert_refused(
        run("2.0", "a\nnew1\n\nb, new2", &log),
        &["line 5: new1 is too new", "line 7: new2 is too new"],
    );
    assert!(!log.exists());
}

#[test]
fn an_opponents_faults_count_and_are_named() {
    let mut lab = Lab::new([Box::new(Eventful("1")) as _]);
    let (bots, duel) = (
        [&bot("me"), &bot("you")],
        challenge("PERCENT_SCORE", "banned"),
    );
    let comparison = lab.compare_fixed(bots, &duel, 3, &mut ()).unwrap();
    assert_eq!((comparison.first, comparison.culprits.battles()), (75.0, 6));
    assert_eq!(
        comparison.culprits.opponents()[&"banned".to_owned()],
        "banned"
    );
}

#[test]
fn a_crash_wins_no_comparison_and_no_movement_challenge() {
    let is_broken = |battle: &Battle| battle.roster[0].to_string() == "broken";
    let mut engine = Scripted::shares(move |battle| if is_broken(battle) { 100.0 } else { 99.5 });
    engine.panics = is_broken;
    let (broken, sound) = (bot("broken"), bot("sound"));
    let duel = challenge("MOVEMENT_CHALLENGE", "a");
    let score = |bot| {
        engine
            .lab(1)
            .challenge(bot, &duel, 2, &mut ())
            .unwrap()
            .score
            .value()
    };
    assert_eq!([score(&broken), score(&sound)], [0.0, 50.0]);
    for bots in [[&broken, &sound], [&sound, &broken]] {
        in_file("", |log| {
            engine.played();
            let result = engine
                .lab(1)
                .with_log(log)
                .compare(bots, &duel, 50, &mut ());
            let names_it = |text: &str| text.contains("`broken` had a fault (panicked in 1 round)");
            assert!(
                matches!(&result, Err(Error::Fault(why)) if names_it(why)),
                "{result:?}"
            );
            assert_eq!(engine.played(), 2);
            let review = Review::read(&[log], &mut |_| {}).unwrap();
            assert!(review.comparison.is_none() && names_it(&review.fault.unwrap()));
        });
    }
}

#[test]
fn logs_of_other_opponents_or_groups_are_refused_in_either_order() {
    for (from, to, words) in [
        ("code of", "old code of", "`w.Bot` has changed"),
        ("[\"Duels\",1],[\"\",1]", "[\"\",2]", "groups"),
    ] {
        in_file(VERSION_3, |a| {
            in_file(VERSION_3.replace(from, to), |b| {
                for logs in [[a, b], [b, a]] {
                    assert_refused(Review::read(&logs, &mut |_| {}), &[words]);
                }
            })
        });
    }
}

#[test]
fn logs_of_two_versions_of_a_challenger_are_compared() {
    let folder = tempfile::tempdir().unwrap();
    let logs = ["1.0", "2.0"].map(|version| {
        let log = folder.path().join(version);
        let mut lab = Lab::new([Box::new(Eventful(version)) as _]).with_log(&log);
        lab.challenge(&bot("w.Bot"), &challenge("PERCENT_SCORE", "a"), 2, &mut ())
            .unwrap();
        log
    });
    let names = |logs: &[_]| {
        let bots = Review::read(logs, &mut |_| {}).unwrap().bots;
        Vec::from_iter(bots.into_iter().map(|(name, _)| name))
    };
    assert_eq!(names(&logs), ["w.Bot 1.0", "w.Bot 2.0"]);
    assert_eq!(names(&logs[..1]), ["w.Bot"]);
}
