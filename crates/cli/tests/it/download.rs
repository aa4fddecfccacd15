//! `robosurf download`, against a server on loopback.

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::Folder;

const CLASS: &[u8] = b"\xca\xfe\xba\xbe and the rest of a class";

/// Answers each path with its bytes, and then hangs up.
struct Server {
    address: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    fn start(replies: Vec<(&'static str, Vec<u8>)>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            address: format!("http://{}", listener.local_addr().unwrap()),
            requests: Arc::default(),
        };
        let requests = server.requests.clone();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let path = request[0].split(' ').nth(1).unwrap();
                requests.lock().unwrap().push(path.into());
                let missing = reply("404 Not Found", b"<html>Gone</html>");
                let known = replies.iter().find(|(known, _)| *known == path);
                let _ = stream.write_all(known.map_or(&missing, |(_, reply)| reply));
            }
        });
        server
    }

    /// A folder that holds `list.txt`, with the server's address in place of each `@`.
    fn folder(&self, list: &str) -> Folder {
        Folder::with(&[("list.txt", &list.replace('@', &self.address))])
    }
}

fn head(status: &str, length: usize) -> Vec<u8> {
    format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n").into()
}

fn reply(status: &str, body: &[u8]) -> Vec<u8> {
    [&head(status, body.len()), body].concat()
}

fn ok(body: &[u8]) -> Vec<u8> {
    reply("200 OK", body)
}

fn jar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        jar.start_file(name, SimpleFileOptions::default()).unwrap();
        jar.write_all(bytes).unwrap();
    }
    jar.finish().unwrap().into_inner()
}

/// The jar of `a.NAME 1.0`.
fn robot(name: &str, class: &[u8]) -> Vec<u8> {
    let description = format!("robot.classname=a.{name}\nrobot.version=1.0\n");
    jar(&[
        (&format!("a/{name}.properties"), description.as_bytes()),
        (&format!("a/{name}.class"), class),
    ])
}

fn files(folder: &Folder, name: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(name)).unwrap().flatten();
    let mut names = Vec::from_iter(entries.map(|it| it.file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn sound_jars_are_saved_once_and_the_others_are_listed_with_their_causes() {
    let good = robot("Good", CLASS);
    let server = Server::start(vec![
        ("/good", ok(&good)),
        ("/old", reply("302 Found\r\nLocation: /new", b"")),
        ("/new", ok(&robot("Moved", CLASS))),
        ("/team", ok(&jar(&[("a/Team.team", b"team.version=2")]))),
        ("/loop", reply("302 Found\r\nLocation: /loop", b"")),
        ("/page", ok(b"\n<!DOCTYPE html><p>For sale")),
        ("/cut", [&head("200 OK", good.len()), &good[..50]].concat()),
        ("/half", ok(&good[..50])),
        ("/huge", head("200 OK", 1 << 30)),
        ("/junk", ok(&robot("Junk", b"no class"))),
    ]);
    let folder = server.folder(
        "a.Good 1.0,@/good\na.Moved 1.0,@/old\na.Team 2,@/team\na.Dead 1.0,@/dead\na.Loop 1.0,@/loop\n\
         a.Page 1.0,@/page\na.Cut 1.0,@/cut\na.Half 1.0,@/half\na.Huge 1.0,@/huge\na.Junk 1.0,@/junk\n\
         a.Good 2.0,@/good\na.Other 1.0,@/good\na.Local 1.0,file:///list.txt\n",
    );
    let printed = folder.succeed("download list.txt --out robots");
    let expected = [
        "a.Dead 1.0: the link is dead: HTTP status 404",
        "a.Loop 1.0: the link is dead: too many redirects",
        "a.Page 1.0: it is an HTML page, not a jar",
        "a.Cut 1.0: the reply was cut off",
        "a.Half 1.0: it is not a whole jar",
        "a.Huge 1.0: it is larger than the limit of 33554432 bytes",
        "a.Junk 1.0: its a/Junk.class is not a class",
        "a.Good 2.0: the jar holds `a.Good 1.0`",
        "a.Other 1.0: the jar has no readable a/Other.properties",
        "a.Local 1.0: the link does not start with http",
        "3 jars downloaded, 0 already there, 10 failed",
    ];
    assert_eq!(printed.lines().count(), expected.len(), "{printed}");
    for (line, start) in printed.lines().zip(expected) {
        assert!(line.starts_with(start), "{line}");
    }
    let saved = ["a.Good_1.0.jar", "a.Moved_1.0.jar", "a.Team_2.jar"];
    assert_eq!(files(&folder, "robots"), saved);
    assert_eq!(
        fs::read(folder.path("robots/a.Good_1.0.jar")).unwrap(),
        good
    );

    server.requests.lock().unwrap().clear();
    fs::write(folder.path("robots/a.Moved_1.0.jar"), "mine").unwrap();
    let printed = folder.succeed("download list.txt --out robots");
    assert!(printed.ends_with("0 jars downloaded, 2 already there, 11 failed\n"));
    assert!(printed.contains("delete it to download it"), "{printed}");
    assert_eq!(folder.read("robots/a.Moved_1.0.jar"), "mine");
    let requests = server.requests.lock().unwrap();
    assert!(!requests.iter().any(|it| it == "/old" || it == "/team"));
}

#[test]
fn a_page_is_read_as_a_browser_saves_it_and_no_name_leaves_the_folder() {
    let server = Server::start(vec![("/get?id=1&kind=jar", ok(&robot("Good", CLASS)))]);
    let folder = server.folder(
        "\u{feff}<html><p>Add a line such as\r\na.Example 1.0,@/example\r\n</p><pre class=\"list\">\
         a.Good  1.0 , @/get?id=1&amp;kind=jar\r\n\r\n../a.Up 1.0,@/up\r\na.Up ../../1,@/up\r\n\
         C:\\a.Up 1,@/up\r\n</pre><p>Thanks, all</p>",
    );
    let ran = folder.run("download list.txt --out robots");
    assert_eq!(ran.out, "1 jar downloaded, 0 already there, 0 failed\n");
    assert_eq!(ran.err.matches("is not `pkg.Name version,URL`").count(), 3);
    assert_eq!(files(&folder, "."), ["list.txt", "robots"]);
    assert_eq!(*server.requests.lock().unwrap(), ["/get?id=1&kind=jar"]);
}

#[test]
fn a_page_without_participants_is_refused_and_getting_nothing_is_a_failure() {
    let server = Server::start(Vec::new());
    let empty = server.folder("<html>Too many requests</html>");
    empty.refuse("download list.txt --out robots", "a participants page has");
    let dead = server.folder("a.Dead 1.0,@/dead");
    dead.refuse(
        "download list.txt --out list.txt",
        "cannot write to list.txt",
    );
    assert_eq!(dead.run("download list.txt --out robots").code, Some(1));
}
