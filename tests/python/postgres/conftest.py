"""A new database for each test, on the server that CI starts."""

import importlib.util
import os
import uuid

import pytest

from support import require


@pytest.fixture
def url():
    server = os.environ.get("TEST_POSTGRES_URL")
    require(server, "needs TEST_POSTGRES_URL, a PostgreSQL server with pgvector")
    require(importlib.util.find_spec("psycopg"), "needs the postgres extra")
    import psycopg

    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"create database {name}")
        yield psycopg.conninfo.make_conninfo(server, dbname=name)
        admin.execute(f"drop database {name} with (force)")


@pytest.fixture
def pg(url):
    """Runs SQL on that database, and gives its rows."""
    import psycopg

    with psycopg.connect(url, autocommit=True) as database:

        def run(statement):
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else None

        yield run
