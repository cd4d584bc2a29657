//! Proves that edits of pointcuts change nothing, by weaving them: ajc writes the same code.

use crate::Mutants;
use crate::bytecode::Classes;
use crate::bytecode::class_file::{Attribute, ClassFile, Member, STRING, UTF8};
use crate::error::Result;
use homhunt_search::Hom;
use regex::bytes::Regex;
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

/// The method of an advice or a named pointcut. Its name ends in a hash of the pointcut, or in its offset.
static WOVEN_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(ajc\$(?:before|after\w*|around|pointcut)\$.*\$)[0-9a-f]+(proceed)?$")
        .expect("the pattern is valid")
});

/// Whether a mutant is woven to the same classes as the original.
///
/// That says nothing of a project whose tests are woven, since a test may hold a join point that only one matches.
pub fn is_same(mutants: &Mutants, mutant: &Hom) -> Result<bool> {
    if mutants.project().test.is_woven() {
        return Ok(false);
    }
    let woven = |mutant: &Hom| -> Result<_> {
        let folder = mutants.build.weave_plainly(mutants.texts(mutant))?;
        let classes = folder.map(|folder| Classes::read(&folder)).transpose()?;
        Ok(classes.map(|classes| Vec::from_iter(classes.0.iter().map(behaviour))))
    };
    let original = woven(&Hom::default())?;
    Ok(original.is_some() && woven(mutant)? == original)
}

/// All that the JVM runs of a class. It lacks what the weaver keeps for itself, and the texts of annotations.
fn behaviour(class: &ClassFile) -> impl PartialEq + use<> {
    let (pool, members) = (&class.pool, || class.fields.iter().chain(&class.methods));
    let indices = |entry: &[u8]| {
        let pairs = entry[1..].chunks_exact(2);
        Vec::from_iter(pairs.map(|pair| u16::from_be_bytes([pair[0], pair[1]])))
    };
    // The bits of a number may pass for an index, which only keeps one more text.
    let used_by = |is_user: fn(u8) -> bool| -> FxHashSet<u16> {
        let users = pool
            .entries()
            .filter(|entry| entry.first().is_some_and(|&tag| is_user(tag)));
        users.flat_map(indices).collect()
    };
    let (strings, mut names) = (used_by(|tag| tag == STRING), used_by(|tag| tag != UTF8));
    names.extend(members().flat_map(|member| [member.name, member.descriptor]));
    let entries = (0..).zip(pool.entries()).map(|(index, entry)| match entry {
        [UTF8, ..] if !names.contains(&index) => Vec::new(),
        [UTF8, _, _, name @ ..] if !strings.contains(&index) => {
            WOVEN_NAME.replace(name, b"$1$2").into_owned()
        }
        _ => entry.to_vec(),
    });
    let attributes = |all: &[Attribute]| {
        let named = all
            .iter()
            .map(|it| (pool.text(it.name), it.content.clone()));
        Vec::from_iter(named.filter(|(name, _)| !name.starts_with("org.aspectj.")))
    };
    let member = |it: &Member| {
        (
            it.access,
            it.name,
            it.descriptor,
            attributes(&it.attributes),
        )
    };
    (
        Vec::from_iter(entries),
        (
            class.access,
            class.this,
            class.superclass,
            class.interfaces.clone(),
        ),
        Vec::from_iter(members().map(member)),
        attributes(&class.attributes),
    )
}
