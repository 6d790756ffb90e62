//! Keeps `types.d.ts`, against which the page is type-checked, the same as the types here.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::request::{Request, Upload};
use super::view::Message;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page/types.d.ts");
const HEADER: &str = "// Written from the types of src/app by `UPDATE_TYPES=1 cargo test --lib typescript`.\n";

struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && self.1.insert(T::ident(&self.0), T::decl(&self.0)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_page_has_the_types_of_the_messages() {
    let mut declarations = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    declarations.visit::<Message>();
    declarations.visit::<Request>();
    declarations.visit::<Upload>();
    let text = declarations.1.values().fold(HEADER.to_owned(), |text, each| format!("{text}\nexport {each}\n"));
    let text = text.replace(" \n", "\n");
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(FILE, &text).unwrap();
    }
    assert!(
        fs::read_to_string(FILE).unwrap() == text,
        "types.d.ts is out of date: its first line says how to write it"
    );
}
