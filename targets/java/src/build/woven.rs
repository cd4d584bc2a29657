//! Builds of an AspectJ program. Advice may end up in any class, so each is of the whole program.

use super::compiler::Task;
use super::{Build, Standing, Variant};
use crate::error::{Error, Result};
use crate::files;
use crate::schemata::Form;
use crate::weaving;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// The file that `Weaver.java` leaves beside classes that the JVM refuses.
const UNVERIFIABLE: &str = "unverifiable";

impl Build {
    pub fn is_woven(&self) -> bool {
        self.project.main.is_woven()
    }

    /// The folder of a variant's classes, or `None` if it does not compile or cannot be woven into the tests.
    pub(super) fn weave(&self, variant: &Variant) -> Result<Option<PathBuf>> {
        let rendered = (0..self.paths.len()).map(|file| self.render(file, variant).text);
        let mut texts: Vec<_> = rendered.collect();
        weaving::keep_ranks(&self.schemata.program, &mut texts);
        let texts: Vec<_> = texts.into_iter().enumerate().collect();
        let Some(main) = self.compile(&texts, &self.guards()?)? else {
            return Ok(None);
        };
        let set = &self.project.test;
        let tests = match set.is_woven().then(|| self.tests(set, &main)).transpose() {
            Err(Error::Compile(_)) => return Ok(None),
            other => other?,
        };
        // Guards can lead the weaver to write code that the JVM refuses. Without any, that is the mutant's fate.
        let mut foms = self.schemata.foms.iter().zip(&self.standings);
        let guarded =
            !variant.bare && foms.any(|(fom, &it)| fom.crosscuts() && it == Standing::Switched);
        let refused =
            (tests.iter().chain([&main])).any(|folder| folder.join(UNVERIFIABLE).exists());
        Ok((!(guarded && refused)).then_some(main))
    }

    /// The folder of the program's classes with other texts for some files and no switch, if that compiles.
    pub fn weave_plainly(&self, mut edited: BTreeMap<usize, String>) -> Result<Option<PathBuf>> {
        let files = self.schemata.program.files.iter().enumerate();
        let texts =
            files.map(|(at, file)| (at, edited.remove(&at).unwrap_or_else(|| file.text.clone())));
        self.compile(&Vec::from_iter(texts), &self.guards()?)
    }

    /// The folder of the aspect that has a guard for each FOM of a pointcut.
    pub(super) fn guards(&self) -> Result<PathBuf> {
        self.sources.and(&"guards").folder(|out| {
            let foms = self.schemata.foms.iter().zip(&self.schemata.switches);
            let switches = foms.filter(|(fom, _)| fom.crosscuts() && fom.form == Form::Exact);
            let modes = switches.flat_map(|(_, it)| [(it.slot, 0), (it.slot, it.mode)]);
            let source = out.join("Guards.aj");
            files::write(&source, weaving::guards(BTreeSet::from_iter(modes)))?;
            let mut set = self.project.main.clone();
            set.aspect_path.clear();
            self.compiler.expect(&Task {
                set: &set,
                files: &[source],
                against: &[],
                out,
            })
        })
    }

    /// Switches as many FOMs of pointcuts as can be woven at once, and makes that the main build.
    pub(super) fn settle_pointcuts(&mut self) -> Result<()> {
        // Tests that do not compile are the user's to mend, and no FOM's fault.
        self.tests(&self.project.test, &self.original()?)?;
        let foms = self.schemata.foms.iter().enumerate();
        let foms = foms.filter(|(_, fom)| fom.crosscuts() && fom.form == Form::Exact);
        self.switch_some(&Vec::from_iter(foms.map(|(index, _)| index)))?;
        let main = self.weave(&Variant::default())?.ok_or_else(|| {
            Error::Internal(
                "after rewriting, the aspects cannot be woven into the tests".to_owned(),
            )
        })?;
        std::fs::remove_dir_all(&self.classes).ok();
        for file in files::under(&main)? {
            files::copy(&file, &self.classes.join(files::relative(&file, &main)))?;
        }
        Ok(())
    }

    /// The weaver rejects advice at a join point even where a guard would keep it from running: for its
    /// result, its exceptions, or a cycle in precedence. Its errors name the join point, so halves are tried.
    fn switch_some(&mut self, foms: &[usize]) -> Result<()> {
        foms.iter()
            .for_each(|&fom| self.standings[fom] = Standing::Switched);
        if self.weave(&Variant::default())?.is_some() {
            return Ok(());
        }
        foms.iter()
            .for_each(|&fom| self.standings[fom] = Standing::Apart);
        if foms.len() < 2 {
            return Ok(());
        }
        (foms.chunks(foms.len().div_ceil(2))).try_for_each(|half| self.switch_some(half))
    }
}
