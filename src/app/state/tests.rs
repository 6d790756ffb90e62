use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::*;
use crate::app::setup::Setup;
use crate::app::store::MemoryStorage;
use crate::engine::{Engine, Stop};
use crate::game::testing::cell;
use crate::time::Moment;

const HOST: PageId = 0;
const GUEST: PageId = 1;

/// A host whose time passes only when it is told to.
struct TestHost {
    app: App,
    storage: MemoryStorage,
    ms: u64,
    /// What was sent, the newest last.
    sent: Vec<(PageId, Value)>,
    searches: Vec<(Ticket, Query)>,
}

fn at(ms: u64) -> Now {
    Now { moment: Moment::ORIGIN + Duration::from_millis(ms), date: 1 + ms }
}

impl TestHost {
    fn on(mut storage: MemoryStorage) -> Self {
        let app = App::new(&mut storage, at(0), [7; 32], None);
        let mut host = Self { app, storage, ms: 0, sent: Vec::new(), searches: Vec::new() };
        host.join(HOST, Pass::Host);
        host
    }

    fn playing(terms: Value) -> Self {
        let mut host = Self::on(MemoryStorage::default());
        host.start(terms);
        host
    }

    fn handle(&mut self, event: Event) {
        for effect in self.app.handle(event, at(self.ms), &mut self.storage) {
            match effect {
                Effect::Send(page, text) => self.sent.push((page, serde_json::from_str(&text).unwrap())),
                Effect::Search(ticket, query) => self.searches.push((ticket, query)),
                Effect::HangUp(_) | Effect::Stop(_) => {}
            }
        }
    }

    fn wait(&mut self, ms: u64) {
        let end = self.ms + ms;
        let since_start = |app: &App| Some(app.now.moment + app.time_to_wake()? - Moment::ORIGIN);
        while let Some(wake) = since_start(&self.app).map(|time| time.as_millis() as u64).filter(|&ms| ms <= end) {
            self.ms = wake;
            self.handle(Event::Woke);
        }
        self.ms = end;
    }

    fn join(&mut self, page: PageId, pass: Pass) {
        self.handle(Event::Joined(page, pass));
        self.handle(Event::Asked(page, json!({"show": "play"}).to_string()));
    }

    fn seat_guest(&mut self) {
        self.join(GUEST, Pass::Visitor(self.play()["invitation"]["seat"].as_str().unwrap().into()));
    }

    /// The code of the refusal, or "".
    fn try_as(&mut self, page: PageId, request: Value) -> String {
        let before = self.sent.len();
        self.ms += 1;
        self.handle(Event::Asked(page, request.to_string()));
        self.sent[before..].iter().find_map(|(_, it)| it["notice"]["code"].as_str()).unwrap_or_default().into()
    }

    fn ask(&mut self, request: Value) {
        assert_eq!(self.try_as(HOST, request), "");
    }

    fn start(&mut self, terms: Value) {
        let mut setup = serde_json::to_value(Setup::default()).unwrap();
        setup.as_object_mut().unwrap().extend(terms.as_object().unwrap().clone());
        self.ask(json!({"game": {"start": setup}}));
    }

    fn resign(&mut self, player: usize) {
        self.ask(json!({"for": [{"game": self.play()["id"], "player": player}, {"seat": "resign"}]}));
    }

    /// Answers the newest query, which travels as JSON as it does in a page.
    fn think(&mut self) {
        let (ticket, query) = self.searches.pop().unwrap();
        let query: Query = serde_json::from_str(&serde_json::to_string(&query).unwrap()).unwrap();
        query.run(&mut Engine::new(), &Stop::new(), &mut |finding| {
            self.handle(Event::Found(ticket, serde_json::from_str(&serde_json::to_string(&finding).unwrap()).unwrap()));
        });
    }

    fn last(&self, page: PageId, kind: &str) -> &Value {
        self.sent.iter().rev().find_map(|(to, message)| message.get(kind).filter(|_| *to == page)).unwrap()
    }

    fn play(&self) -> &Value {
        &self.last(HOST, "state")["play"]
    }

    fn stones(&self) -> usize {
        self.play()["board"]["stones"].as_array().unwrap().len()
    }

    fn listed(&mut self) -> Vec<u64> {
        self.ask(json!({"show": {"games": 0}}));
        let list = self.last(HOST, "state")["games"]["list"].as_array().unwrap();
        let ids = list.iter().map(|game| game["id"].as_u64().unwrap()).collect();
        self.ask(json!({"show": "play"}));
        ids
    }

    fn restore(&mut self, backup: &[u8]) -> Value {
        self.handle(Event::Uploaded(HOST, [b"{\"content\":\"backup\"}\n", backup].concat()));
        self.last(HOST, "notice").clone()
    }
}

fn place(name: &str) -> Value {
    json!({"seat": {"act": {"place": [cell(name).x, cell(name).y]}}})
}

fn sample(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)
}

#[test]
fn a_request_lapses_with_its_turn_and_with_its_game() {
    let mut host = TestHost::playing(json!({"mode": "people"}));
    let (game, turn) = (host.play()["id"].clone(), host.play()["turn"].clone());
    host.ask(json!({"for": [{"game": game, "turn": turn}, place("h8")]}));
    assert_eq!(host.try_as(HOST, json!({"for": [{"game": game, "turn": turn}, place("i9")]})), "lapsed");
    host.ask(json!({"game": {"delete": game}}));
    host.ask(json!({"game": "restart"}));
    assert_eq!(host.try_as(HOST, json!({"for": [{"game": game}, {"seat": "resign"}]})), "lapsed");
}

#[test]
fn the_player_who_is_named_resigns_and_nobody_resigns_for_another() {
    for player in [0, 1] {
        let mut host = TestHost::playing(json!({"mode": "people"}));
        host.resign(player);
        assert_eq!(host.play()["verdict"]["winner"], 1 - player);
    }
    let mut host = TestHost::playing(json!({"mode": "devices"}));
    let for_the_guest = json!({"for": [{"game": host.play()["id"], "player": 1}, {"seat": "resign"}]});
    assert_eq!(host.try_as(HOST, for_the_guest), "notAllowed");
}

#[test]
fn the_clock_waits_for_a_guest_who_never_came_but_not_for_one_who_left() {
    let mut host = TestHost::playing(json!({"mode": "devices", "moveMs": 5000}));
    host.ask(place("h8"));
    host.wait(60_000);
    host.seat_guest();
    host.handle(Event::Left(GUEST));
    host.wait(4999);
    assert_eq!(host.play()["verdict"], Value::Null);
    host.wait(1);
    assert_eq!(host.play()["verdict"], json!({"winner": 0, "reason": "time"}));
}

#[test]
fn a_killed_host_gives_back_less_than_a_second() {
    let mut host = TestHost::playing(json!({"mode": "people", "moveMs": 30_000}));
    host.wait(12_900);
    assert_eq!(TestHost::on(host.storage).play()["turnMs"], 12_000);
}

#[test]
fn two_engines_keep_a_pace_unless_hurried() {
    let mut host = TestHost::playing(json!({"mode": "engines", "ticTacToe": true}));
    host.think();
    host.wait(399);
    assert_eq!(host.stones(), 0);
    host.wait(1);
    host.think();
    assert_eq!(host.stones(), 1);
    host.ask(json!("hurry"));
    assert_eq!(host.stones(), 2);
}

#[test]
fn the_answer_to_an_abandoned_query_is_dropped_and_a_failure_pauses() {
    let mut host = TestHost::playing(json!({"ticTacToe": true, "first": 1}));
    host.ask(json!({"game": "restart"}));
    let (current, _) = host.searches.pop().unwrap();
    host.think();
    assert_eq!(host.stones(), 0);
    host.handle(Event::Found(current, Finding::Failed));
    assert_eq!((&host.play()["paused"], &host.last(HOST, "notice")["code"]), (&json!(true), &json!("engineFailed")));
}

#[test]
fn the_tally_follows_two_people_and_keeps_the_levels_apart() {
    let mut host = TestHost::playing(json!({"mode": "devices", "names": ["Ann", "Bo"]}));
    host.resign(0);
    for (terms, tally) in [
        (json!({"mode": "devices", "names": ["Ann", "Bo"]}), [0, 1, 0]),
        (json!({"mode": "people", "names": ["bo", "Ann"]}), [1, 0, 0]),
        (json!({"mode": "people", "names": ["Ann", "Cy"]}), [0, 0, 0]),
    ] {
        host.start(terms);
        assert_eq!(host.play()["tally"], json!(tally));
    }
    host.start(json!({"levels": [1, 3]}));
    host.resign(0);
    for (levels, tally) in [([2, 3], [0, 1, 0]), ([1, 4], [0, 0, 0])] {
        host.start(json!({"levels": levels, "names": ["Ann", "Bo"]}));
        assert_eq!(host.play()["tally"], json!(tally));
    }
}

#[test]
fn the_list_keeps_what_people_played_or_were_invited_to() {
    let mut host = TestHost::playing(json!({"ticTacToe": true, "first": 1}));
    host.think();
    host.ask(json!({"game": "restart"}));
    assert!(host.listed().is_empty());
    host.start(json!({"mode": "people"}));
    host.ask(place("h8"));
    host.start(json!({"mode": "devices"}));
    host.seat_guest();
    assert_eq!(host.listed(), [5, 4]);
    host.ask(json!({"game": {"resume": 4}}));
    assert_eq!(host.listed(), [4, 5]);
    host.ask(json!({"game": {"delete": 5}}));
    assert_eq!(host.last(GUEST, "turnedAway"), "deleted");
}

#[test]
fn a_backup_brings_each_game_once_and_holds_no_key() {
    let mut host = TestHost::playing(json!({"mode": "devices"}));
    host.ask(place("h8"));
    host.ask(json!({"study": {"play": [1, 2]}}));
    host.ask(json!({"settings": {"theme": "dark"}}));
    host.ask(json!("backup"));
    let backup = host.last(HOST, "file")["text"].as_str().unwrap().to_owned();
    assert!(!backup.contains(host.play()["invitation"]["seat"].as_str().unwrap()));

    let mut other = TestHost::on(MemoryStorage::default());
    assert_eq!(other.restore(&backup.as_bytes()[..99])["code"], "notABackup");
    for added in [1, 0] {
        assert_eq!(other.restore(backup.as_bytes()), json!({"code": "restored", "detail": added}));
    }
    assert_eq!((other.app.study.sgf(), other.app.profile.settings), (host.app.study.sgf(), host.app.profile.settings));
}

#[test]
fn a_backup_of_version_1_is_restored() {
    let notice = TestHost::on(MemoryStorage::default()).restore(&fs::read(sample("board-backup-v1.json")).unwrap());
    assert_eq!(notice, json!({"code": "restored", "detail": 1}));
}

#[test]
fn documents_of_version_1_open_and_every_damaged_one_is_reported() {
    let mut storage = MemoryStorage::default();
    for path in fs::read_dir(sample("board-1")).unwrap().map(|file| file.unwrap().path()) {
        storage.documents.insert(path.file_stem().unwrap().to_str().unwrap().into(), fs::read_to_string(path).unwrap());
    }
    let damage = ["", r#"{"version":1,"da"#, r#"{"version":1,"data":"text"}"#, r#"{"version":2,"data":5}"#];
    storage.documents.extend((3..).zip(damage).map(|(id, text)| (format!("game-{id}"), text.into())));
    let host = TestHost::on(storage);
    assert_eq!((host.stones(), &host.play()["verdict"]), (6, &json!({"winner": 0, "reason": "resigned"})));
    let tree = &host.app.study.tree;
    assert_eq!((tree.place.depth, tree.record.whole_comment(tree.node())), (2, "The other way".into()));
    let set_aside = host.last(HOST, "notice")["detail"].as_array().unwrap();
    assert!(set_aside.iter().map(|name| &host.storage.documents[name.as_str().unwrap()]).eq(damage));
}

impl TestHost {
    fn view(&self, name: &str) -> Value {
        self.sent.iter().rev().map(|(_, it)| &it["state"][name]).find(|it| !it.is_null()).unwrap().clone()
    }

    /// Runs the newest query to its end.
    fn search(&mut self) {
        let (ticket, query) = self.searches.pop().unwrap();
        query.run(&mut Engine::new(), &Stop::new(), &mut |finding| self.handle(Event::Found(ticket, finding)));
    }

    fn upload(&mut self, header: Value, file: &[u8]) {
        self.handle(Event::Uploaded(HOST, [format!("{header}\n").as_bytes(), file].concat()));
    }
}

/// Black wins by f13, a four, and then f10, a double four.
const PUZZLE: &str = r#"{"kind": "vcf", "rule": "freestyle", "black": "c13 d13 e13 f12 f11 g10 h10 i10",
    "white": "b13 f14 j10 o1 o3 o5 g11 e12", "to_move": "black"}"#;

#[test]
fn a_wrong_attack_is_refuted_and_a_solved_puzzle_is_remembered() {
    let mut host = TestHost::on(MemoryStorage::default());
    host.ask(json!({"show": "puzzle"}));
    assert_eq!(host.view("puzzle")["builtIn"], true);
    host.upload(json!({"content": "puzzles"}), PUZZLE.replace('\n', "").as_bytes());
    let play = |host: &mut TestHost, name: &str| {
        host.ask(json!({"puzzle": {"play": place(name)["seat"]["act"]["place"]}}));
        if host.view("puzzle")["stage"] == "defence" {
            host.search();
        }
        host.view("puzzle")["stage"].clone()
    };
    assert_eq!([play(&mut host, "g13")], ["refuted"]);
    host.ask(json!({"puzzle": "takeBack"}));
    assert_eq!([play(&mut host, "f13"), play(&mut host, "f10")], ["attack", "attack"]);
    host.ask(json!({"puzzle": "hint"}));
    host.search();
    let five = host.view("puzzle")["hint"].clone();
    host.ask(json!({"puzzle": {"play": five}}));
    assert_eq!(host.view("puzzle")["stage"], "solved");

    let mut host = TestHost::on(host.storage);
    host.ask(json!({"show": "puzzle"}));
    assert_eq!([&host.view("puzzle")["grade"], &host.view("puzzle")["count"]], [&json!("helped"), &json!(1)]);
}

impl TestHost {
    /// The book's moves after these, as cells with their proven results.
    fn known_after(&mut self, moves: &str) -> Value {
        self.ask(json!({"show": "study"}));
        self.upload(json!({"pasted": true}), moves.as_bytes());
        let known = self.view("study")["book"]["moves"].as_array().cloned().unwrap_or_default();
        known.iter().map(|known| json!([known["cell"], known["proven"]])).collect()
    }

    fn download(&mut self, request: Value) -> String {
        self.ask(request);
        self.sent.iter().rev().find_map(|(_, it)| it["file"]["text"].as_str()).unwrap().into()
    }
}

const FOUR: &str = "a1 h8 b1 j9 c1 l12 d1 o14";
const MIRRORED_FOUR: &str = "o1 h8 n1 f9 m1 d12 l1 a14";

#[test]
fn analysis_is_kept_for_a_mirror_image_across_a_restart_a_db_and_a_backup() {
    use base64::prelude::{BASE64_STANDARD, Engine};

    let mut host = TestHost::on(MemoryStorage::default());
    host.ask(json!({"settings": {"lines": 1, "book": false}}));
    host.ask(json!({"study": {"analyse": true}}));
    host.known_after(FOUR);
    host.search();
    host.ask(json!({"settings": {"book": true}}));
    assert_eq!(host.known_after(FOUR), json!([]));
    host.search();
    let db = BASE64_STANDARD.decode(host.download(json!({"export": "db"}))).unwrap();
    let backup = host.download(json!("backup"));

    let five = json!([[[10, 14], ["win", 1]]]);
    let mut restarted = TestHost::on(host.storage);
    assert_eq!(restarted.known_after(MIRRORED_FOUR), five);
    restarted.ask(json!({"study": "forgetMoves"}));
    assert_eq!(restarted.known_after(FOUR), json!([]));
    for (content, file) in [("record", &db[..]), ("backup", backup.as_bytes())] {
        let mut other = TestHost::on(MemoryStorage::default());
        other.upload(json!({"content": content}), &file[..file.len() - 9]);
        assert_eq!(other.known_after(FOUR), json!([]));
        other.upload(json!({"content": content}), file);
        assert_eq!(other.known_after(MIRRORED_FOUR), five);
    }
}

#[test]
fn a_review_a_book_and_puzzles_of_version_1_open() {
    let mut storage = MemoryStorage::default();
    for path in fs::read_dir(sample("board-study-1")).unwrap().map(|file| file.unwrap().path()) {
        storage.documents.insert(path.file_stem().unwrap().to_str().unwrap().into(), fs::read_to_string(path).unwrap());
    }
    let mut host = TestHost::on(storage);
    host.ask(json!({"show": "puzzle"}));
    assert_eq!([&host.view("puzzle")["grade"], &host.view("puzzle")["count"]], [&json!("alone"), &json!(1)]);
    host.ask(json!({"show": "study"}));
    assert_eq!(host.view("study")["review"]["moves"][7]["better"], json!([4, 14]));
    assert_eq!(host.known_after(MIRRORED_FOUR), json!([[[10, 14], ["win", 1]]]));
}
