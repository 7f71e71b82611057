"""`aviary sql` as a person uses it, on a pseudo-terminal."""

import contextlib
import fcntl
import os
import pty
import re
import select
import subprocess
import termios
import time

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

PATIENCE_SECONDS = 60
UP, CTRL_C, CTRL_D, ENTER = "\x1bOA", "\x03", "\x04", "\r"
CLEAR_LINE = "\r\x1b[K"
PROMPT = r"default> "
PROGRESS = r"Running \(Ctrl-C cancels\), \d+\.\d s"


class Terminal:
    """The keyboard and the screen of one process."""

    def __init__(self, device, process):
        self.device = device
        self.process = process
        self.unread = b""

    def type(self, keys):
        os.write(self.device, keys.encode())

    def expect(self, pattern):
        """Waits for a pattern, and returns what the screen got up to its end."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (match := re.search(pattern.encode(), self.unread)):
            more = self.read(deadline)
            assert more, f"{pattern!r} did not follow {self.unread!r}"
            self.unread += more
        shown, self.unread = self.unread[: match.end()], self.unread[match.end() :]
        return shown.decode()

    def leave(self):
        self.type(CTRL_D)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.read(deadline):
            pass
        return self.process.wait(PATIENCE_SECONDS)

    def read(self, deadline):
        """Nothing, once the deadline has passed or the process has gone, which Linux reports as an error."""
        remaining = deadline - time.monotonic()
        with contextlib.suppress(OSError):
            if remaining > 0 and select.select([self.device], [], [], remaining)[0]:
                return os.read(self.device, 4096)
        return b""


@pytest.fixture
def shell(launcher, environment, server_url, tmp_path):
    """Opens a shell and waits for its prompt. A test's shells share a home folder, and so a history."""
    # The launcher keeps the tools that it installed under the real home.
    cache = environment.get("XDG_CACHE_HOME", os.path.expanduser("~/.cache"))

    @contextlib.contextmanager
    def open_shell():
        device, far_end = pty.openpty()
        termios.tcsetwinsize(far_end, (24, 200))
        process = subprocess.Popen(
            [launcher, "sql", "--url", server_url],
            env=environment | {"HOME": str(tmp_path), "XDG_CACHE_HOME": cache, "TERM": "xterm"},
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            start_new_session=True,
            # Only a controlling terminal turns Ctrl-C into a signal.
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(far_end)
        try:
            terminal = Terminal(device, process)
            terminal.expect(PROMPT)
            yield terminal
        finally:
            process.kill()
            os.close(device)
            process.wait()

    return open_shell


@pytest.fixture
def long_query(cursor, database, tmp_path):
    """Minutes of work: one small file under a thousand names, with a value for each row that no cache can hold."""
    folder = tmp_path / "many"
    folder.mkdir()
    pq.write_table(pa.table({"n": pa.repeat(1, 4_000_000)}), tmp_path / "one.parquet")
    for copy in range(1000):
        os.link(tmp_path / "one.parquet", folder / f"{copy}.parquet")
    cursor.execute(f"CREATE EXTERNAL TABLE many LOCATION '{folder}'")
    yield f"SELECT max(CAST(n + random() AS VARCHAR)) FROM {database}.many;"
    cursor.execute("DROP TABLE many")


def test_history_survives_a_restart(shell, tmp_path):
    with shell() as first:
        first.type("SELECT 111 *" + ENTER + "1001 AS product;" + ENTER)
        first.expect("111111")
        first.expect(PROMPT)
        assert first.leave() == 0

    with shell() as second:
        second.type(UP + ENTER)
        second.expect("111111")

    assert (tmp_path / ".aviary_history").stat().st_mode & 0o777 == 0o600


def test_long_work_shows_progress_until_ctrl_c_cancels_it(shell, long_query):
    with shell() as terminal:
        terminal.type(long_query + ENTER)
        terminal.expect(PROGRESS)
        assert CLEAR_LINE in terminal.expect(PROGRESS), "the line is redrawn in its place"

        terminal.type(CTRL_C)
        terminal.expect(re.escape(CLEAR_LINE + "Error: The statement was cancelled"))
        terminal.expect(PROMPT)

        terminal.type("SELECT 111 * 1001;" + ENTER)
        terminal.expect("111111")
        terminal.expect(PROMPT)
        assert terminal.leave() == 0


def test_ctrl_c_drops_the_statement_being_typed(shell):
    with shell() as terminal:
        terminal.type("SELECT unfinished")
        terminal.expect("unfinished")
        terminal.type(CTRL_C)
        terminal.expect(PROMPT)

        terminal.type("SELECT 111 * 1001;" + ENTER)
        assert "Error" not in terminal.expect("111111")
