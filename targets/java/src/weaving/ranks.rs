//! Keeps the order of advice whose aspects declare no precedence. ajc takes it from how far into
//! their files they start, which rewriting changes.

use crate::syntax::{File, Program};
use std::collections::BTreeMap;

/// Puts blanks before the advice in each file's rewritten text, so that all start in their old order.
/// The texts must have their lines where they were.
pub fn keep_ranks(program: &Program, texts: &mut [String]) {
    let width = |text: &str| text.encode_utf16().count();
    // By their old offsets, each with its file, its line from 0, and its column.
    let mut ranked = BTreeMap::<_, Vec<_>>::new();
    for (index, file) in program.files.iter().enumerate() {
        for id in file.subtree(File::ROOT).filter(|&id| file[id].ranked) {
            let before = &file.text[..file[id].start];
            let column = width(before.rsplit('\n').next().unwrap_or_default());
            let place = (index, before.matches('\n').count(), column);
            ranked.entry(width(before)).or_default().push(place);
        }
    }
    let mut floor = 0;
    for tied in ranked.values() {
        let locate = |&(file, line, column): &(usize, usize, usize)| {
            let start: usize = texts[file]
                .split_inclusive('\n')
                .take(line)
                .map(str::len)
                .sum();
            (file, start, width(&texts[file][..start]) + column)
        };
        let places: Vec<_> = tied.iter().map(locate).collect();
        floor = (places.iter()).fold(floor + 1, |floor, place| floor.max(place.2));
        for (file, start, offset) in places {
            texts[file].insert_str(start, &" ".repeat(floor - offset));
        }
    }
}
