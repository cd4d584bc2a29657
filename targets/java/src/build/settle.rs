//! Compiles the main build again and again, each time without the FOMs that its errors were due to.

use super::compiler::{Diagnostic, Task, rejection};
use super::{Build, Standing, Variant};
use crate::bytecode::Statics;
use crate::edit::Change;
use crate::error::{At, Error, Result};
use crate::fom::Fom;
use crate::schemata::{Blame, Form, Rendering};
use crate::syntax::{Kind, NodeId, byte_offsets};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Parts of the codes of errors that show far from their cause, which is a switch of control flow.
const FLOW_ERRORS: [&str; 9] = [
    "var.might",
    "var.not.initialized",
    "effectively.final",
    "missing.ret",
    "unreachable",
    "cant.resolve",
    "completes.normally",
    "flows.through",
    "lambda.body.neither",
];

/// The FOMs of a method that are first tried in one variant, when all are too many.
const GROUP: usize = 1_500;

/// A member, by its file and node.
type Member = (usize, NodeId);

impl Build {
    /// Fills the folder of classes, and decides each FOM's standing.
    pub(super) fn settle(&mut self, sources: &Path) -> Result<()> {
        // Pointcuts join in once the code compiles.
        let first = |fom: &Fom| {
            if fom.form == Form::Apart || fom.crosscuts() {
                Standing::Apart
            } else {
                Standing::Switched
            }
        };
        self.standings = self.schemata.foms.iter().map(first).collect();
        let mut crowded = Vec::new();
        while !self.round(sources, &mut crowded)? {}
        if self.is_woven() {
            self.settle_pointcuts()?;
        }
        let statics = self.statics()?.1;
        for foms in crowded {
            foms.chunks(GROUP)
                .try_for_each(|group| self.group(group, &statics))?;
        }
        for fom in 0..self.standings.len() {
            let alone = || {
                self.variant(&Variant {
                    made: vec![fom],
                    bare: self.schemata.foms[fom].crosscuts(),
                    ..Variant::default()
                })
            };
            if self.standings[fom] == Standing::Apart && alone()?.is_none() {
                self.standings[fom] = Standing::Dropped;
            }
        }
        std::fs::remove_dir_all(sources).at(sources)
    }

    /// Compiles once, and tells whether that worked. `crowded` gains the FOMs of each method too large.
    fn round(&mut self, sources: &Path, crowded: &mut Vec<Vec<usize>>) -> Result<bool> {
        let renderings: Vec<_> = (0..self.paths.len())
            .into_par_iter()
            .map(|file| self.render(file, &Variant::default()))
            .collect();
        let written = renderings
            .iter()
            .enumerate()
            .map(|(file, rendering)| self.write(file, &rendering.text, sources));
        let mut files = written.collect::<Result<Vec<_>>>()?;
        files.extend(self.unread());
        // A failed round leaves classes, and sources from annotation processors.
        std::fs::remove_dir_all(&self.classes).ok();
        let task = Task {
            set: &self.project.main,
            files: &files,
            against: &[],
            out: &self.classes,
        };
        let mut errors = self.compiler.compile(&task)?;
        if errors.is_empty() {
            errors = self.oversized(&files, &renderings)?;
        }
        if errors.is_empty() {
            return Ok(true);
        }

        let before = self.standings.clone();
        let mut by_member = BTreeMap::<_, Vec<_>>::new();
        let mut offsets = BTreeMap::new();
        for error in &errors {
            let Some(file) = files[..renderings.len()]
                .iter()
                .position(|path| *path == error.file)
            else {
                continue;
            };
            let offsets = offsets
                .entry(file)
                .or_insert_with(|| byte_offsets(&renderings[file].text));
            let blames: Vec<_> = renderings[file]
                .blame(offsets.get(error.offset).copied().unwrap_or(0))
                .collect();
            let member = match blames.last() {
                Some(&&Blame::Member(member)) => Some(member),
                _ => None,
            };
            by_member
                .entry((file, member))
                .or_default()
                .push((error, blames.first().copied()));
        }
        for ((file, member), errors) in by_member {
            if errors
                .iter()
                .any(|(error, _)| error.code.starts_with("compiler.err.limit"))
            {
                crowded.extend(self.relieve(file, member));
            } else {
                self.demote(file, member, &errors);
            }
        }
        if self.standings == before {
            return Err(Error::Internal(format!(
                "after rewriting, {}",
                rejection(&errors)
            )));
        }
        Ok(false)
    }

    /// An error for each class that leaves no room for the worker's instrumentation.
    fn oversized(
        &self,
        files: &[std::path::PathBuf],
        renderings: &[Rendering],
    ) -> Result<Vec<Diagnostic>> {
        let (classes, statics) = self.statics()?;
        let errors = classes.oversized(&statics).into_iter().filter_map(|class| {
            let file = self.file_of(&class.source)?;
            let lines = renderings[file]
                .text
                .split_inclusive('\n')
                .take(class.line.unwrap_or(0));
            let offset = lines
                .collect::<String>()
                .trim_end()
                .encode_utf16()
                .count()
                .saturating_sub(1);
            let code = "compiler.err.limit.code".to_owned();
            Some(Diagnostic {
                file: files[file].clone(),
                offset,
                text: code.clone(),
                code,
                line: 0,
            })
        });
        Ok(errors.collect())
    }

    /// The FOMs that the main build switches in a file, by member.
    fn switched(&self, file: usize) -> BTreeMap<Member, Vec<usize>> {
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for (index, fom) in self.schemata.foms.iter().enumerate() {
            if fom.file == file && self.standings[index] == Standing::Switched {
                members.entry((file, fom.member)).or_default().push(index);
            }
        }
        members
    }

    /// Takes a member's FOMs out of the main build. A class's initialisers share one method, so
    /// where the error is not in a method, the fullest of them goes first.
    fn relieve(&mut self, file: usize, member: Option<NodeId>) -> Option<Vec<usize>> {
        let kind = |id| self.schemata.program.files[file][id].kind;
        let (_, foms) = self
            .switched(file)
            .into_iter()
            .max_by_key(|&((_, id), ref foms)| {
                (
                    Some(id) == member && kind(id).is_function(),
                    kind(id) != Kind::Method,
                    foms.len(),
                )
            })?;
        foms.iter()
            .for_each(|&fom| self.standings[fom] = Standing::Apart);
        Some(foms)
    }

    /// Acts on the errors in one member.
    fn demote(
        &mut self,
        file: usize,
        member: Option<NodeId>,
        errors: &[(&Diagnostic, Option<&Blame>)],
    ) {
        let (mut copies, mut switches) = (BTreeSet::new(), BTreeSet::new());
        for (error, blame) in errors {
            match blame {
                _ if FLOW_ERRORS.iter().any(|part| error.code.contains(part))
                    && !error.code.contains(".args") => {}
                Some(Blame::Copy(fom)) => copies.extend([*fom]),
                Some(Blame::Switch(foms)) => switches.extend(foms),
                _ => {}
            }
        }
        // A copy holds other switches too, so its error is its own only once those compile.
        let (foms, standing) = match (switches.is_empty(), copies.is_empty()) {
            (false, _) => (switches, Standing::Apart),
            (true, false) => (copies, Standing::Dropped),
            (true, true) => (self.suspects(file, member), Standing::Apart),
        };
        foms.into_iter()
            .for_each(|fom| self.standings[fom] = standing);
    }

    /// The FOMs likeliest to have caused an error that lies in none of their switches.
    fn suspects(&self, file: usize, member: Option<NodeId>) -> BTreeSet<usize> {
        let members = self
            .switched(file)
            .into_iter()
            .filter(|((_, id), _)| member.is_none_or(|member| member == *id));
        let foms: Vec<_> = members.flat_map(|(_, foms)| foms).collect();
        let (program, tree) = (&self.schemata.program, &self.schemata.program.files[file]);
        let rank = |&fom: &usize| {
            let edit = self.schemata.foms[fom].edit;
            let decides = tree[edit.node].ty.is_boolean();
            let assigns = || {
                tree.subtree(edit.node)
                    .any(|id| tree[id].kind == Kind::Assignment)
            };
            match edit.change {
                _ if decides && (program.binds(tree, edit.node) || assigns()) => 0,
                Change::Delete => 1,
                _ if decides => 2,
                _ => 3,
            }
        };
        let likeliest = foms.iter().map(rank).min();
        foms.iter()
            .copied()
            .filter(|fom| Some(rank(fom)) == likeliest)
            .collect()
    }

    /// Gives these FOMs a variant of their own, or several if one is still too large.
    fn group(&mut self, foms: &[usize], statics: &Statics) -> Result<()> {
        foms.iter()
            .for_each(|&fom| self.standings[fom] = Standing::Grouped(foms[0]));
        let groups = vec![foms[0]];
        let classes = self.variant(&Variant {
            groups,
            ..Variant::default()
        })?;
        if classes.is_some_and(|classes| classes.oversized(statics).is_empty()) {
            return Ok(());
        }
        foms.iter()
            .for_each(|&fom| self.standings[fom] = Standing::Apart);
        if foms.len() == 1 {
            return Ok(());
        }
        foms.chunks(foms.len().div_ceil(2))
            .try_for_each(|half| self.group(half, statics))
    }
}
