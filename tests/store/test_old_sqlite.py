"""Debian 11 and RHEL 9 have SQLite 3.34, so no statement may need a later one."""

import ast
import re

import pytest

from tests.serving import ROOT

# From SQLite's release history. Keywords are upper case in this project, and functions lower case.
NEWER = re.compile(
    r"""ON\s+CONFLICT\s+DO\s+UPDATE | \bRETURNING\b | DROP\s+COLUMN | \bMATERIALIZED\b | \bSTRICT\b | ->>
    | (RIGHT|FULL)\s+(OUTER\s+)?JOIN | DISTINCT\s+FROM
    | \b(unixepoch|timediff|unhex|concat(_ws)?|string_agg|octet_length|format|jsonb\w*|if)\(
    | \b(sqrt|floor|ceil(ing)?|pow(er)?|exp|ln|log\d*|mod|trunc|sign)\(""",
    re.VERBOSE,
)
IS_SQL = re.compile(r"\b(SELECT|INSERT|REPLACE|UPDATE|DELETE|CREATE|ALTER|CONFLICT|WHERE)\b")


def too_new(source):
    nodes = ast.walk(ast.parse(source))
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    return [found[0] for text in texts if IS_SQL.search(text) and (found := NEWER.search(text))]


@pytest.mark.parametrize("sql", ["INSERT INTO t VALUES (1) ON CONFLICT DO UPDATE SET a = 1", "SELECT unixepoch()"])
def test_the_search_finds_what_is_too_new(sql):
    assert too_new(f"database.run(f'{sql} {{more}}')")


def test_no_statement_is_too_new():
    engine = ROOT / "engine"
    found = {str(path): too_new(path.read_text(encoding="utf-8")) for path in engine.rglob("*.py")}
    found |= {path.name: NEWER.findall(path.read_text(encoding="utf-8")) for path in engine.rglob("*.sql")}
    assert "1.sql" in found
    assert {name: sql for name, sql in found.items() if sql} == {}
