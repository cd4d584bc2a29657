"""The peers: one javac or ajc and one JUnit process for each mutant, PIT, and LittleDarwin."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import Measured, measure

PIT = "1.30.2"
PIT_JUNIT_5 = "1.2.3"
ASPECTJ = "1.9.27"
BUILD_CLASSPATH = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"


def joined(paths: Iterable[Path]) -> str:
    """A class path."""
    return os.pathsep.join(map(str, paths))


def libraries_of(folder: Path) -> list[Path]:
    """The test class path of a Maven project."""
    measure(["mvn", "--batch-mode", "--quiet", BUILD_CLASSPATH, "-Dmdep.outputFile=libraries.txt"], folder)
    return [Path(entry) for entry in (folder / "libraries.txt").read_text().split(os.pathsep)]


def fetch(folder: Path, *libraries: str) -> list[Path]:
    """The jars of some `group:artifact:version` and of all that they need."""
    item = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"
    dependencies = "".join(item.format(*library.split(":")) for library in libraries)
    folder.mkdir()
    (folder / "pom.xml").write_text(
        "<project><modelVersion>4.0.0</modelVersion><groupId>bench</groupId><artifactId>peer</artifactId>"
        f"<version>1</version><dependencies>{dependencies}</dependencies></project>"
    )
    return libraries_of(folder)


def sources_in(folder: Path) -> list[Path]:
    """The Java and AspectJ files below a folder of Maven's layout."""
    return sorted([*(folder / "java").rglob("*.java"), *folder.rglob("*.aj")])


class Peers:
    """A compiled copy of a Maven project. Maven's own time is never charged to a peer."""

    def __init__(self, project: Path, work: Path, jobs: int) -> None:
        self.work, self.jobs = work, jobs
        self.root = Path(shutil.copytree(project, work / "project"))
        self.libraries = libraries_of(self.root)
        names = " ".join(library.name for library in self.libraries)
        platform = re.search(r"junit-platform-engine-(\S+)\.jar", names)
        self.platform = platform[1] if platform else None
        if self.platform:
            self.libraries += fetch(work / "console", f"org.junit.platform:junit-platform-console:{self.platform}")
        declared = re.search(r"<project.build.sourceEncoding>(.*?)<", (self.root / "pom.xml").read_text())
        self.encoding = declared[1] if declared else "ISO-8859-1"
        self.classes = [self.root / "target" / "classes", self.root / "target" / "test-classes"]
        self.compile_seconds = 0.0
        for kind, out in zip(["main", "test"], self.classes, strict=True):
            self.compile_seconds += measure(self.compiler(sources_in(self.root / "src" / kind), out), self.root).seconds
            if (self.root / "src" / kind / "resources").is_dir():
                shutil.copytree(self.root / "src" / kind / "resources", out, dirs_exist_ok=True)

    def compiler(self, sources: Sequence[Path], out: Path) -> list[str]:
        """The command that compiles these files against the project."""
        options = ["-g", "-nowarn", "-proc:none", "-encoding", self.encoding, "-d", str(out)]
        return ["javac", *options, "-cp", joined(self.classes + self.libraries), *map(str, sources)]

    def to_compile(self, copy: Path, changed: Sequence[str]) -> list[Path]:
        """The files of a patched copy that must be compiled again."""
        return [copy / name for name in changed]

    def junit(self, mutant: Path, tests: Sequence[str]) -> list[str]:
        """The command that runs these test classes on a mutant's classes."""
        java = ["java", "-ea", "-cp", joined([mutant, *self.classes, *self.libraries])]
        if self.platform:
            selectors = [f"--select-class={test}" for test in tests]
            return [*java, "org.junit.platform.console.ConsoleLauncher", "--details=none", *selectors]
        return [*java, "org.junit.runner.JUnitCore", *tests]

    def seconds_per_mutant(self, patches: Sequence[Path], tests: Sequence[str]) -> float:
        """Compiles only each patch's files and runs the tests, `jobs` mutants at a time."""

        def prepare(patch: Path) -> list[list[str]]:
            copy = self.work / "mutants" / patch.stem
            shutil.copytree(self.root / "src" / "main", copy / "src" / "main")
            measure(["git", "apply", patch], copy)
            names = re.findall(r"^\+\+\+ b/(\S+)", patch.read_text("latin-1"), re.MULTILINE)
            return [self.compiler(self.to_compile(copy, names), copy / "out"), self.junit(copy / "out", tests)]

        def run(commands: list[list[str]]) -> None:
            compiler, junit = commands
            subprocess.run(compiler, cwd=self.root, check=True, capture_output=True)
            report = subprocess.run(junit, cwd=self.root, check=False, capture_output=True).stdout
            if not re.search(rb"OK \(|Tests run: |tests successful", report):
                raise SystemExit(f"JUnit did not run: {report[-2000:]!r}")

        prepared = [prepare(patch) for patch in patches]
        start = time.perf_counter()
        with ThreadPoolExecutor(self.jobs) as pool:
            list(pool.map(run, prepared))
        return (time.perf_counter() - start) / len(patches)

    def pit(self, classes: str, tests: Sequence[str], limit: float) -> tuple[int, Measured]:
        """PIT's full kill matrix with its default mutators: their number, and the time with javac's."""
        plugins = [f"org.pitest:pitest-junit5-plugin:{PIT_JUNIT_5}"] if self.platform else []
        jars = fetch(self.work / "pit", f"org.pitest:pitest-command-line:{PIT}", *plugins)
        options = {
            "reportDir": self.work / "pit" / "report",
            "sourceDirs": self.root / "src" / "main" / "java",
            "mutableCodePaths": self.classes[0],
            "classPath": ",".join(map(str, self.classes + self.libraries + jars)),
            "includeLaunchClasspath": "false",
            "targetClasses": classes,
            "targetTests": ",".join(tests),
            "threads": self.jobs,
            "fullMutationMatrix": "true",
            "skipFailingTests": "true",
            "outputFormats": "XML",
        }
        main = "org.pitest.mutationtest.commandline.MutationCoverageReport"
        command = ["java", "-cp", joined(jars + self.libraries), main]
        command += [f"--{name}={value}" for name, value in options.items()]
        measured = measure(command, self.root, limit=limit)
        if measured.stopped:
            measure([*command, "--dryRun=true"], self.root)
        measured.seconds += self.compile_seconds
        report = (self.work / "pit" / "report" / "mutations.xml").read_text(errors="replace")
        return report.count("<mutation "), measured

    def little_darwin(self, tests: Sequence[str], limit: float) -> tuple[int, Measured]:
        """The pairs that LittleDarwin runs within a limit, and their time. This Python must have the package.

        It gets `javac` and JUnit for a build, which are quicker than its default, Maven. It uses one core, so its
        time is divided by `jobs`, and the time to write all its mutants is not counted.
        """
        root = Path(shutil.copytree(self.root, self.work / "darwin"))
        sources, out, log = root / "src" / "main" / "java", root / "out", root / "builds"
        # A build outlives LittleDarwin when that is stopped, so an endless loop must end by itself.
        steps = [self.compiler(sources_in(root / "src" / "main"), out), ["timeout", "3", *self.junit(out, tests)]]
        (root / "build.sh").write_text(f"date +%s.%N >> {log.name}\n" + " && ".join(map(shlex.join, steps)))
        darwin = [sys.executable, "-m", "littledarwin", "--path", sources, "--build-path", root]
        measure([*darwin, "--mutate", "--higher-order", 2], root)
        measured = measure([*darwin, "--build", "--build-command", "sh,build.sh"], root, limit=limit)
        # The first build is of the original, and the last may be unfinished.
        starts = [float(line) for line in log.read_text().split()][1:]
        measured.seconds = (starts[-1] - starts[0]) / self.jobs
        return len(starts) - 1, measured


class Weaving(Peers):
    """The same with ajc, which weaves a whole program for each mutant."""

    def __init__(self, project: Path, work: Path, jobs: int) -> None:
        self.ajc = fetch(work / "ajc", f"org.aspectj:aspectjtools:{ASPECTJ}")
        self.weaves_tests = "<goal>test-compile</goal>" in (project / "pom.xml").read_text()
        super().__init__(project, work, jobs)

    def compiler(self, sources: Sequence[Path], out: Path) -> list[str]:
        """The command that compiles and weaves these files."""
        against = self.classes[:1] if out == self.classes[1] else []
        options = ["-17", "-nowarn", "-cp", joined(against + self.libraries), "-d", str(out)]
        return ["java", "-cp", joined(self.ajc), "org.aspectj.tools.ajc.Main", *options, *map(str, sources)]

    def to_compile(self, copy: Path, changed: Sequence[str]) -> list[Path]:
        """All of the program and, in the same process, the tests that its aspects apply in."""
        return sources_in(copy / "src" / "main") + (sources_in(self.root / "src" / "test") if self.weaves_tests else [])
