"""A copy of the launcher in an empty project, with stand-ins for the JDK, Maven and micromamba."""

import os
import shutil
import subprocess
import time

import pytest

UTILITIES = "awk bash cat chmod cp dirname env find ln locale mkdir mv readlink rm sleep sysctl touch"
SOURCE = "shared/src/main/java/Source.java"

JAVA = 'echo "$0"'
MAVEN = """
echo "$JAVA_HOME" >>"$HOME/builds"
if [[ -e $HOME/broken ]]; then echo "Source.java: cannot find symbol"; exit 1; fi
touch node/target/aviary-node.jar
"""
MICROMAMBA = """
echo "${*: -1}" >>"$HOME/installs"
if [[ -e $HOME/offline ]]; then exit 1; fi
until [[ $1 == --prefix ]]; do shift; done
cp -R "$HOME/packages/${*: -1}" "$2"
"""
# The launcher also looks in the system's folders, and reads each JDK's version with grep. This one sees only the
# test's files, so that the machine's own JDKs stay out of it.
GREP = 'if [[ ${*: -1} == "$HOME"/* ]]; then exec %s "$@"; else exit 2; fi'


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def write_tool(path, script):
    write(path, f"#!/usr/bin/env bash\n{script}\n")
    path.chmod(0o755)


def write_jdk(home, version):
    write(home / "release", f'JAVA_VERSION="{version}"\n')
    write_tool(home / "bin/java", JAVA)
    write_tool(home / "bin/javac", "")
    return home


class Machine:
    """A home folder that holds the project and all of the PATH. It has Maven, and no JDK."""

    def __init__(self, home, launcher):
        self.home = home
        self.project = home / "my project"
        self.bin = home / "bin"
        for name in ("pom.xml", "shared/pom.xml", SOURCE, "shared/src/test/java/SourceTest.java"):
            write(self.project / name)
        shutil.copy(launcher, self.project)
        write_tool(self.bin / "mvn", MAVEN)
        write_tool(self.bin / "grep", GREP % shutil.which("grep"))
        for name in UTILITIES.split():
            if real := shutil.which(name):
                (self.bin / name).symlink_to(real)

    def launch(self, **variables):
        environment = {"HOME": self.home, "PATH": self.bin, "AVIARY_MEMORY": "1g"} | variables
        return subprocess.run([self.project / "aviary", "--version"], env=environment, capture_output=True, text=True)

    def jdk_used(self, **variables):
        launched = self.launch(**variables)
        assert launched.returncode == 0, launched.stderr
        return launched.stdout.removesuffix("/bin/java\n")

    def calls(self, log):
        return (self.home / log).read_text().splitlines()

    def let_time_pass(self):
        """Ages every file, so that the next change is newer even where the file system's clock is coarse."""
        past = time.time() - 60
        for path in self.project.rglob("*"):
            os.utime(path, (past, past))


@pytest.fixture
def machine(tmp_path, launcher):
    return Machine(tmp_path.resolve(), launcher)


@pytest.fixture
def built(machine):
    write_jdk(machine.home / ".jdks/25", "25")
    machine.jdk_used()
    machine.let_time_pass()
    return machine


@pytest.fixture
def with_micromamba(machine):
    write_tool(machine.bin / "micromamba", MICROMAMBA)
    write_jdk(machine.home / "packages/openjdk=25/lib/jvm", "25.0.1-internal")
    write_tool(machine.home / "packages/maven/bin/mvn", MAVEN)
    return machine


def test_java_home_is_preferred_when_it_is_25(machine):
    write_jdk(machine.home / ".jdks/other", "25")
    chosen = write_jdk(machine.home / "chosen", "25.0.1")
    assert machine.jdk_used(JAVA_HOME=chosen) == str(chosen)


def test_an_older_java_home_gives_way_to_an_installed_25(machine):
    older = write_jdk(machine.home / ".jdks/a", "17.0.25")
    (write_jdk(machine.home / ".jdks/b", "25") / "bin/javac").unlink()
    wanted = write_jdk(machine.home / ".jdks/c", "25.0.1")
    assert machine.jdk_used(JAVA_HOME=older) == str(wanted)
    assert machine.calls("builds") == [str(wanted)], "Maven runs on it too"


def test_an_older_java_home_gives_way_to_the_25_on_the_path(machine):
    wanted = write_jdk(machine.home / "elsewhere", "25")
    (machine.bin / "javac").symlink_to(wanted / "bin/javac")
    assert machine.jdk_used(JAVA_HOME=write_jdk(machine.home / "older", "21.0.4")) == str(wanted)


def test_missing_tools_are_installed_once(with_micromamba):
    machine = with_micromamba
    (machine.bin / "mvn").unlink()
    for _ in range(2):
        assert machine.jdk_used() == str(machine.home / ".cache/aviary/jdk/lib/jvm")
    assert machine.calls("installs") == ["openjdk=25", "maven"]


def test_a_failed_install_gives_advice_and_is_tried_again(with_micromamba):
    machine = with_micromamba
    write(machine.home / "offline")
    failed = machine.launch()
    assert failed.returncode == 1
    assert "micromamba could not install openjdk=25. Aviary needs JDK 25" in failed.stderr

    (machine.home / "offline").unlink()
    assert machine.launch().returncode == 0


def test_without_micromamba_it_says_what_to_install(machine):
    no_jdk = machine.launch(JAVA_HOME=write_jdk(machine.home / "older", "21"))
    assert (no_jdk.returncode, no_jdk.stdout) == (1, "")
    assert "Aviary needs JDK 25. Install one" in no_jdk.stderr

    (machine.bin / "mvn").unlink()
    no_maven = machine.launch(JAVA_HOME=write_jdk(machine.home / "newer", "25"))
    assert (no_maven.returncode, no_maven.stdout) == (1, "")
    assert "Maven 3.8 or later. Install it" in no_maven.stderr


@pytest.mark.parametrize("changed", [SOURCE, "pom.xml", "shared/pom.xml", "aviary"])
def test_a_newer_source_is_built_once(built, changed):
    (built.project / changed).touch()
    for _ in range(2):
        built.jdk_used()
        assert len(built.calls("builds")) == 2


@pytest.mark.parametrize("removed", [SOURCE, "node/target/aviary-node.jar"])
def test_a_removed_file_causes_a_build(built, removed):
    (built.project / removed).unlink()
    built.jdk_used()
    assert len(built.calls("builds")) == 2


def test_other_changes_cause_no_build(built):
    (built.project / "shared/src/test/java/SourceTest.java").touch()
    write(built.project / "docs/page.md")
    launched = built.launch()
    assert (launched.returncode, launched.stderr) == (0, "")
    assert len(built.calls("builds")) == 1


def test_a_failed_build_is_shown_and_tried_again(built):
    (built.project / SOURCE).touch()
    write(built.home / "broken")
    failed = built.launch()
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "cannot find symbol" in failed.stderr

    (built.home / "broken").unlink()
    built.jdk_used()
    assert len(built.calls("builds")) == 3
