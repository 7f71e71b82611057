"""One real server for all tests, started by the launcher, and an empty database for each."""

import itertools
import os
import re
import secrets
import subprocess
from pathlib import Path

import pytest
from adbc_driver_flightsql import DatabaseOptions, dbapi

PASSWORD = secrets.token_urlsafe()
DATABASES = (f"test_{number}" for number in itertools.count())


@pytest.fixture(scope="session")
def launcher():
    return Path(__file__).parents[4] / "aviary"


@pytest.fixture(scope="session")
def environment():
    """For the launcher: the tests' password, and of the caller's own settings only the choice of a start-up cache."""
    inherited = {name: value for name, value in os.environ.items() if not re.match("AVIARY_(?!AOT$)", name)}
    return inherited | {"AVIARY_ADMIN_PASSWORD": PASSWORD, "AVIARY_PASSWORD": PASSWORD, "AVIARY_MEMORY": "1g"}


@pytest.fixture(scope="session")
def server_url(tmp_path_factory, launcher, environment):
    data = tmp_path_factory.mktemp("aviary") / "data"
    command = [launcher, "server", "--data", data, "--bind", "127.0.0.1", "--port", "0", "--http-port", "0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            ready = re.match(r"Aviary ready: (grpc://\S+)", server.stdout.readline())
            assert ready, "the server did not start"
            yield ready[1]
        finally:
            server.terminate()


@pytest.fixture
def connect(server_url):
    """Opens a connection. Keyword arguments other than the password are sent as call headers."""

    def open_connection(password=PASSWORD, **headers):
        options = {DatabaseOptions.RPC_CALL_HEADER_PREFIX.value + name: value for name, value in headers.items()}
        return dbapi.connect(server_url, db_kwargs={"username": "admin", "password": password, **options})

    return open_connection


@pytest.fixture
def database(connect):
    name = next(DATABASES)
    with connect() as connection, connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {name}")
    return name


@pytest.fixture
def connection(connect, database):
    with connect(database=database) as opened:
        yield opened


@pytest.fixture
def cursor(connection):
    with connection.cursor() as opened:
        yield opened
