"""The ADBC driver's own interface: logins, types, parameters, scripts and metadata."""

import datetime
from decimal import Decimal

import pyarrow as pa
import pytest
from adbc_driver_flightsql import dbapi

# A SQL type, its Arrow type, and a value.
TYPES = [
    ("BOOLEAN", pa.bool_(), True),
    ("TINYINT", pa.int8(), -128),
    ("SMALLINT", pa.int16(), -300),
    ("INTEGER", pa.int32(), 70_000),
    ("BIGINT", pa.int64(), -(2**63)),
    ("DECIMAL(9,2)", pa.decimal128(9, 2), Decimal("-1.50")),
    ("DECIMAL(38,4)", pa.decimal128(38, 4), Decimal("1234567890123456789012345678901234.5678")),
    ("FLOAT", pa.float32(), 1.5),
    ("DOUBLE", pa.float64(), 0.1),
    ("VARCHAR", pa.string(), "naïve 🐦"),
    ("BLOB", pa.binary(), b"\x00\xff"),
    ("DATE", pa.date32(), datetime.date(1969, 12, 31)),
    ("TIME", pa.time64("us"), datetime.time(23, 59, 59, 999_999)),
    ("TIMESTAMP", pa.timestamp("us"), datetime.datetime(2024, 2, 29, 1, 2, 3, 456_789)),
    ("TIMESTAMPTZ", pa.timestamp("us", "UTC"), datetime.datetime(2024, 2, 29, tzinfo=datetime.UTC)),
    ("INTERVAL", pa.month_day_nano_interval(), pa.MonthDayNano([1, -2, 3000])),
]


def fetch(cursor, sql, parameters=None):
    cursor.execute(sql, parameters)
    return cursor.fetchall()


def test_a_wrong_password_is_refused(connect):
    with pytest.raises(dbapi.Error, match="Wrong user name or password"):
        connect(password="wrong")


def test_headers_set_the_session_up_and_set_overrides_them(connect, database):
    with connect(database=database, timezone="Asia/Tokyo") as connection, connection.cursor() as cursor:
        assert connection.adbc_current_db_schema == database
        cursor.execute("SET TIME ZONE 'Europe/Paris'")
        assert fetch(cursor, "SHOW TimeZone") == [("Europe/Paris",)]
        cursor.execute("RESET TimeZone")
        assert fetch(cursor, "SHOW TimeZone") == [("Asia/Tokyo",)]
        connection.adbc_current_db_schema = "default"
        assert connection.adbc_current_db_schema == "default"


def test_every_type_goes_in_as_a_parameter_and_comes_back(cursor):
    names, arrow_types, values = zip(*TYPES, strict=True)
    cursor.execute(f"CREATE TABLE t ({', '.join(f'c{index} {name}' for index, name in enumerate(names))})")
    insert = f"INSERT INTO t VALUES ({', '.join('?' * len(values))})"
    nulls = (None,) * len(values)
    cursor.execute(insert, values)
    cursor.execute(insert, nulls)

    cursor.execute("SELECT * FROM t ORDER BY c0")
    table = cursor.fetch_arrow_table()
    assert tuple(table.schema.types) == arrow_types
    assert [tuple(row.values()) for row in table.to_pylist()] == [values, nulls]


@pytest.mark.parametrize(
    ("array", "sql_type", "text"),
    [
        (pa.array([2**64 - 1], pa.uint64()), "DECIMAL(20,0)", "18446744073709551615"),
        (pa.array([255], pa.uint8()), "INTEGER", "255"),
        (pa.array(["a"], pa.large_string()), "VARCHAR", "a"),
        (pa.array(["a"]).dictionary_encode(), "VARCHAR", "a"),
        (pa.array([1_999], pa.timestamp("ns")), "TIMESTAMP", "1970-01-01 00:00:00.000001"),
        (pa.array([datetime.timedelta(days=1, hours=2)]), "INTERVAL", "1 day 02:00:00"),
        (pa.array([Decimal("1E+3")]), "INTEGER", "1000"),
        (pa.array(["2024-01-02"]), "DATE", "2024-01-02"),
    ],
)
def test_a_parameter_of_another_type_is_cast(cursor, array, sql_type, text):
    assert fetch(cursor, f"SELECT CAST(CAST(? AS {sql_type}) AS VARCHAR)", pa.record_batch({"p": array})) == [(text,)]


def test_a_comparison_does_not_round_its_parameter(cursor):
    cursor.execute("CREATE TABLE t AS SELECT CAST(2 AS TINYINT) AS n")
    counts = [fetch(cursor, "SELECT count(*) FROM t WHERE n < ?", (limit,))[0][0] for limit in (2, 2.25, 1000, None)]
    assert counts == [0, 1, 1, 0]


def test_executemany_writes_all_rows_or_none(cursor):
    cursor.execute("CREATE TABLE t (n SMALLINT, label VARCHAR)")
    cursor.executemany("INSERT INTO t VALUES (?, ?)", [(n, f"row {n}") for n in range(10_000)])
    assert cursor.rowcount == 10_000
    with pytest.raises(dbapi.Error, match="SMALLINT"):
        cursor.executemany("INSERT INTO t VALUES (?, ?)", [(1, "fits"), (100_000, "does not")])
    cursor.executemany("INSERT INTO t VALUES (?, ?)", [])
    assert fetch(cursor, "SELECT count(*), sum(n) FROM t") == [(10_000, sum(range(10_000)))]


def test_a_write_is_finished_or_refused_by_execute(cursor):
    cursor.execute("CREATE TABLE t (n INTEGER)")
    cursor.execute("INSERT INTO t VALUES (1), (2)")
    assert cursor.rowcount == 2
    with pytest.raises(dbapi.Error, match="already exists"):
        cursor.execute("CREATE TABLE t (n INTEGER)")
    with pytest.raises(dbapi.Error, match="has 1 parameter, and was given 0"):
        cursor.execute("INSERT INTO t VALUES (?)")


def test_a_script_runs_in_order_and_gives_its_last_result(cursor):
    cursor.executescript("CREATE TABLE t (s VARCHAR); -- a comment;\nINSERT INTO t VALUES ('a;b');")
    assert fetch(cursor, "CREATE VIEW v AS SELECT * FROM t; SELECT s FROM v") == [("a;b",)]


def test_an_error_carries_its_sqlstate(cursor):
    with pytest.raises(dbapi.Error) as failure:
        cursor.execute("SELEC 1")
    assert (b"sqlstate", b"42601") in failure.value.details


def test_metadata_describes_the_tables(connection, cursor, database):
    cursor.execute("CREATE TABLE t (n INTEGER, price DECIMAL(9,2))")
    assert connection.adbc_get_info()["vendor_name"] == "Aviary"
    assert connection.adbc_get_table_types() == ["TABLE", "VIEW"]
    assert connection.adbc_get_table_schema("t", db_schema_filter=database).types == [pa.int32(), pa.decimal128(9, 2)]

    [catalog] = connection.adbc_get_objects(db_schema_filter=database).read_all().to_pylist()
    [schema] = catalog["catalog_db_schemas"]
    [table] = schema["db_schema_tables"]
    assert [column["column_name"] for column in table["table_columns"]] == ["n", "price"]
