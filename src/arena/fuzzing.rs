//! The fuzzers' way in to the match folder's readers.

use super::Standings;
use super::folder::parse_result;
use super::manifest::Manifest;

/// Takes `match.json` and the results in order, joined as `cat` joins them. Whatever is accepted must make a report.
pub(crate) fn match_folder(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut files = text.split_inclusive("\n}\n");
    let Some(Ok(manifest)) = files.next().map(Manifest::parse) else { return };
    assert!(manifest.extended_to(&manifest, "".as_ref()).is_ok_and(|same| same == manifest));
    let (schedule, mut standings) = (manifest.schedule(), Standings::new(&manifest));
    let results: Vec<_> =
        (1..).zip(files).filter_map(|(number, text)| parse_result(text, number, &schedule).ok()).collect();
    results.iter().for_each(|result| standings.add(result));
    let summary = standings.summary();
    assert!(summary.to_string().starts_with(&results.len().to_string()));
    serde_json::to_string(&summary).expect("a summary is plain data");
}
