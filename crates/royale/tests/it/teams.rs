//! Teammates, their messages and their folders.

use std::fs;

use robosurf_api::{Event, Message};
use robosurf_royale::package_team;
use serde_json::{Value, json};

use crate::mock::{Mock, game_started, idle, scanned, signed, tick};

/// The server's bots 2 and 4 against 1 and 3.
fn member(me: i64, teammate: i64) -> Mock {
    let mut mock = Mock::new(signed, |client| client);
    mock.greet();
    let mut started = game_started(me);
    started["teammateIds"] = json!([teammate]);
    mock.ask(started);
    mock
}

fn message(sender: i64, kind: &str, text: &str) -> Value {
    json!({"type": "TeamMessageEvent", "senderId": sender, "messageType": kind, "message": text})
}

#[test]
fn members_know_every_bot_by_the_same_id() {
    for (me, teammate, place) in [(2, 4, 0), (4, 2, 1)] {
        let mut mock = member(me, teammate);
        let seen = mock.show(tick(
            1,
            1,
            2,
            json!([scanned(3), scanned(teammate), scanned(1)]),
        ));
        let briefing = mock.briefings.lock().unwrap()[0];
        assert_eq!(
            (briefing.me, briefing.team(), briefing.leader()),
            (place, 0..2, None)
        );
        assert_eq!(Vec::from_iter(seen.scans.iter().map(|it| it.id)), [3, 2]);
        assert_eq!(
            (seen.teammate_scans[0].id, seen.teammates_left),
            (1 - place, 1)
        );

        let death = json!([{"type": "BotDeathEvent", "victimId": teammate}]);
        let seen = mock.show(tick(1, 2, 2, death));
        assert_eq!(
            (seen.events, seen.teammates_left),
            (vec![Event::TeammateDied(1 - place)], 0)
        );
    }
}

#[test]
fn bytes_travel_as_text_and_other_apis_texts_as_bytes() {
    let mut mock = member(4, 2);
    let sent = mock.ask(tick(1, 1, 2, json!([])))["teamMessages"].clone();
    let ours = "robosurf.bytes";
    assert_eq!(
        sent,
        json!([
            {"message": "\"AP8=\"", "messageType": ours},
            {"message": "\"aGk=\"", "messageType": ours, "receiverId": 2},
        ])
    );
    mock.seen();
    let batch = json!({"messages": [sent[0], {"messageType": "Point", "message": "{}"}]});
    let events = json!([
        message(2, ours, "\"aGk=\""),
        message(2, "team-message-batch-v1", &batch.to_string()),
        message(1, ours, "\"aGk=\""),
    ]);
    let heard = [&b"hi"[..], &[0, 255], b"{}"].map(|bytes| Message::new(0, None, bytes.into()));
    assert_eq!(mock.show(tick(1, 2, 2, events)).messages, heard);
}

#[test]
fn a_teams_folder_names_a_folder_for_each_member() {
    let root = tempfile::tempdir().unwrap();
    let program = root.path().join("program");
    fs::write(&program, "").unwrap();
    let folder = package_team(&[idle(), idle()], "Pair", &program, root.path()).unwrap();
    let config: Value =
        serde_json::from_slice(&fs::read(folder.join("Pair.json")).unwrap()).unwrap();
    assert_eq!(config["teamMembers"], json!(["Pair-1", "Pair-1"]));
    assert!(root.path().join("Pair-1/Pair-1.json").is_file());
}
