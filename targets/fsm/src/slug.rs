//! Users' names as parts of ids that are safe as file names.

use rustc_hash::FxHashMap;

/// Five of these and an operator's name stay well within a file name's 255 bytes.
const LONGEST: usize = 32;

/// A distinct slug for each name of a list, even where letter case is ignored.
#[derive(Debug)]
pub(crate) struct Slugs {
    slugs: Vec<String>,
    by_lowercase: FxHashMap<String, u32>,
}

impl Slugs {
    pub(crate) fn new(names: &[String]) -> Self {
        let mut all = Self {
            slugs: Vec::with_capacity(names.len()),
            by_lowercase: FxHashMap::default(),
        };
        for (number, name) in (0..).zip(names) {
            let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
            let mut slug = words
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join("_");
            slug.truncate(LONGEST);
            while slug.is_empty() || all.get(&slug).is_some() {
                slug += &format!("_{number}");
            }
            all.by_lowercase.insert(slug.to_ascii_lowercase(), number);
            all.slugs.push(slug);
        }
        all
    }

    pub(crate) fn slug(&self, index: usize) -> &str {
        &self.slugs[index]
    }

    pub(crate) fn get(&self, slug: &str) -> Option<u32> {
        self.by_lowercase.get(&slug.to_ascii_lowercase()).copied()
    }
}
