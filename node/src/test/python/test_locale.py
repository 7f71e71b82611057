"""Text outside ASCII in arguments and paths, where the environment names no UTF-8 locale that exists."""

import subprocess

import pyarrow as pa
import pyarrow.parquet as pq
import pytest


@pytest.mark.parametrize("locale", [{}, {"LC_ALL": "C"}, {"LANG": "xx_XX.UTF-8"}], ids=["none", "C", "not installed"])
def test_arguments_and_paths_are_utf_8(launcher, environment, tmp_path, locale):
    partition = tmp_path / "städte" / "city=Zürich"
    partition.mkdir(parents=True)
    pq.write_table(pa.table({"visits": [7]}), partition / "東京.parquet")
    script = f"CREATE EXTERNAL TABLE t LOCATION '{partition.parent}'; SELECT city, visits, length('é') AS é FROM t"
    without_locale = {name: value for name, value in environment.items() if not name.startswith(("LANG", "LC_"))}

    shell = subprocess.run(
        [launcher, "sql", "--data", tmp_path / "données", "--format", "csv", "-c", script],
        env=without_locale | locale,
        capture_output=True,
    )

    assert shell.stdout.decode() == "city,visits,é\nZürich,7,1\n", shell.stderr
    assert (tmp_path / "données" / "journal.db").exists()
