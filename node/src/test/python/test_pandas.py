"""pandas over the ADBC driver, as an analyst uses it."""

import datetime

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal

DASHBOARD = "SELECT region, count(*) AS orders, sum(quantity) AS items FROM sales GROUP BY region ORDER BY region"


def write_day(folder, day, rows=1000):
    frame = pd.DataFrame({"region": [f"r{row % 7}" for row in range(rows)], "quantity": range(day, day + rows)})
    (folder / f"day={day}").mkdir()
    pq.write_table(pa.Table.from_pandas(frame), folder / f"day={day}" / "part-0.parquet")
    return frame


def summary(days):
    return pd.concat(days).groupby("region", as_index=False).agg(orders=("quantity", "size"), items=("quantity", "sum"))


def test_a_dashboard_is_exact_before_and_after_a_refresh(connection, cursor, tmp_path):
    days = [write_day(tmp_path, day) for day in (1, 2)]
    cursor.execute(f"CREATE EXTERNAL TABLE sales LOCATION '{tmp_path}'")
    cursor.execute(
        "CREATE ANALYTICAL VIEW by_region REFRESH MANUAL AS SELECT region, count(*) n, sum(quantity) q FROM sales"
        " GROUP BY region"
    )
    cursor.execute("REFRESH ANALYTICAL VIEW by_region")  # Never fetched.
    assert pd.read_sql("SHOW ANALYTICAL VIEWS", connection)["state"].tolist() == ["FRESH"]
    assert pd.read_sql(f"EXPLAIN {DASHBOARD}", connection)["plan"].str.contains("view by_region: used").any()

    days.append(write_day(tmp_path, 3))
    cursor.execute("REFRESH TABLE sales")
    assert_frame_equal(pd.read_sql(DASHBOARD, connection), summary(days))

    report = pd.read_sql("REFRESH ANALYTICAL VIEW by_region", connection)
    assert report[["partitions_refreshed", "base_rows_read"]].values.tolist() == [[1, 1000]]
    assert_frame_equal(pd.read_sql(DASHBOARD, connection), summary(days))


def test_a_large_result_arrives_whole(connection, cursor, tmp_path):
    frame = write_day(tmp_path, 1, rows=2_000_000)
    cursor.execute(f"CREATE EXTERNAL TABLE sales LOCATION '{tmp_path}'")
    result = pd.read_sql("SELECT region, quantity FROM sales", connection)
    assert_frame_equal(result.sort_values("quantity", ignore_index=True), frame)


def test_a_table_is_read_by_its_name(connection, cursor):
    cursor.execute("CREATE TABLE Birds AS SELECT 'wren' AS name, DATE '2024-02-29' AS seen")
    assert pd.read_sql("Birds", connection).values.tolist() == [["wren", datetime.date(2024, 2, 29)]]


def test_an_empty_result_keeps_its_columns(connection):
    frame = pd.read_sql("SELECT 1 AS a, 'x' AS b WHERE 1 = 0 -- 100% \\", connection)
    assert (list(frame.columns), len(frame)) == (["a", "b"], 0)


def test_an_error_names_its_cause(connection):
    with pytest.raises(pd.errors.DatabaseError, match='no table or view named "missing"'):
        pd.read_sql("SELECT * FROM missing", connection)


def test_to_sql_is_refused_clearly(connection):
    with pytest.raises(pd.errors.DatabaseError) as refusal:
        pd.DataFrame({"a": [1]}).to_sql("frame", connection, index=False)
    assert "Bulk ingest is not supported" in str(refusal.value.__cause__)
