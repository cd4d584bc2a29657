//! `homhunt completions`.

use crate::context::Context;
use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use homhunt_fsm::{method, operator};
use homhunt_java::operator::OPERATORS;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write a script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let methods = method::ALL.iter().map(|it| it.name).chain(["adequate"]);
    let methods = Vec::from_iter(methods.chain(super::tests::JAVA_METHODS.map(|it| it.0)));
    let operators = operator::names()
        .into_iter()
        .chain(OPERATORS.iter().map(|it| it.name));
    let (strategies, operators) = (context.registry.names(), operators.collect());
    let choices = [
        ("strategy", &strategies),
        ("strategies", &strategies),
        ("method", &methods),
        ("methods", &methods),
        ("operators", &operators),
    ];
    let mut script = Vec::new();
    clap_complete::generate(
        args.shell,
        &mut offering(crate::cli::Cli::command(), &choices),
        "homhunt",
        &mut script,
    );
    let script = String::from_utf8(script)?;
    context.print(&serde_json::json!({ "script": script }), || script.clone())
}

/// Gives flags their values. The parser itself takes any, since they depend on the subject.
fn offering(command: Command, choices: &[(&str, &Vec<&'static str>)]) -> Command {
    let offer = |flag: clap::Arg| match choices
        .iter()
        .find(|(name, _)| flag.get_long() == Some(name))
    {
        Some((_, values)) => flag.value_parser(values.to_vec()),
        None => flag,
    };
    command
        .mut_args(offer)
        .mut_subcommands(|inner| offering(inner, choices))
}
