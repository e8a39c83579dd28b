"""One graph of several repositories, with history.

ledger:  v1.9 ── v1.10 ── v2.0 ── v3.0 ── main ── working tree
           └───── v1.9.1 (maintenance) ─────┘
"""

import pytest

import codekb
from support import build, commit, git, write_files

FILLER = "".join(f"def steady_{n}():\n    return {n}\n\n\n" for n in range(12))
TOTAL_1 = "def total(rows):\n    return sum(rows)\n\n\n"
TOTAL_2 = "def total(rows):\n    return sum(rows, 0)\n\n\n"
TOTAL_3 = "def total(rows, start=0):\n    return sum(rows, start)\n\n\n"
TOTAL_LIVE = "def total(rows, start=0):\n    return start + sum(rows)\n\n\n"
LEGACY = "def legacy():\n    return 'old'\n\n\n"
WANDERER = "def wanderer():\n    return 'here'\n\n\n"
MANIFEST = '[project]\nname = "Ledger_Lib"\nkeywords = ["money"]\n'


def flip(value):
    return f"def flip():\n    return {value}\n"


def count_down(name):
    return f"def {name}(n):\n    'Go down by one.'\n    return n and {name}(n - 1)\n"


def release(root, tag, files, *annotation):
    commit(root, files)
    git(root, "tag", *annotation, tag)


def make_ledger(root):
    first = {
        "pyproject.toml": MANIFEST,
        "ledger/__init__.py": "",
        "ledger/sums.py": TOTAL_1 + LEGACY + WANDERER + FILLER,
        "ledger/flip.py": flip(1),
        "ledger/patch.py": "def patched():\n    return 1\n",
        "close.sh": "echo closed\n",
        "models/daily.sql": "select 1 from {{ ref('a') }}\n",
        "guide.md": "# Guide\n\n## Install\n\nUse the disk.\n",
        "ledger/steps.py": count_down("down"),
    }
    release(root, "v1.9", first, "-m", "annotated")
    git(root, "switch", "-qc", "maintenance")
    release(root, "v1.9.1", {"ledger/patch.py": "def patched():\n    return 2\n"})
    git(root, "switch", "-q", "main")
    second = {"ledger/sums.py": WANDERER + LEGACY + TOTAL_2 + FILLER, "ledger/flip.py": flip(2)}
    release(root, "v1.10", second)
    git(root, "mv", "ledger/sums.py", "ledger/totals.py")
    third = {
        "ledger/totals.py": TOTAL_3 + FILLER,
        "ledger/far.py": WANDERER + "def fresh(): ...\n",
        "ledger/flip.py": flip(1),
        "guide.md": "# Guide\n\n## Install\n\nUse the network.\n",
    }
    release(root, "v2.0", third)
    fourth = {
        "ledger/sums.py": "def total(): ...\n",
        "ledger/flip.py": flip(3),
        "ledger/steps.py": count_down("count_down"),
        "models/daily.sql": "select 2 from {{ ref('a') }}\n",
    }
    release(root, "v3.0", fourth)
    git(root, "merge", "-q", "--no-edit", "maintenance")
    git(root, "branch", "experiment", "v2.0")
    git(root, "remote", "add", "origin", "https://bot:secret@example.org/Acme/ledger.git")
    write_files(root, {"ledger/totals.py": TOTAL_LIVE + FILLER})


def make_repositories(base):
    make_ledger(base / "ledger")
    git(base, "clone", "-q", "--depth=1", (base / "ledger").as_uri(), "copy")
    git(base / "copy", "remote", "set-url", "origin", "git@example.org:someone/copy.git")
    git(base / "copy", "remote", "add", "upstream", "git@example.org:Acme/ledger.git")

    till = base / "till"
    commit(till, {"till.py": "def ring():\n    return 1\n", "codekb.toml": 'history = "HEAD~2.."'})
    uses_ledger = {
        "pyproject.toml": '[project]\nname = "till"\ndependencies = ["ledger-lib>=2"]\n',
        "use.py": "from ledger.far import fresh\n\n\ndef use():\n    fresh()\n",
    }
    for number in (2, 3, 4):
        commit(till, {"till.py": f"def ring():\n    return {number}\n"} | uses_ledger)
    git(till, "switch", "-q", "--detach")
    git(till, "branch", "-qD", "main")
    git(till, "mv", "till.py", "bell.py")
    write_files(till, {"use.py": uses_ledger["use.py"].replace("\n", "\r\n")})

    git(write_files(base / "unborn", {"a.py": "def a(): ...\n"}), "init", "-q")


@pytest.fixture(scope="session")
def workshop(once):
    def fill(base):
        make_repositories(base)
        tagged = ("ledger", "copy", "unborn")
        settings = "".join(f'[repositories.{name}]\nhistory = "tags"\n' for name in tagged)
        write_files(base, {"kb/codekb.toml": settings})
        build(*(base / name for name in (*tagged, "till")), kb=base / "kb")

    return once("workshop", fill)


@pytest.fixture(scope="session")
def past(workshop):
    return codekb.open(workshop / "kb")


@pytest.fixture(scope="session")
def edges(past):
    def between(edge, condition):
        return past.sql(f"""
            select s.name, d.name from kb_edges e
            join kb_nodes s on s.id = e.src_id join kb_nodes d on d.id = e.dst_id
            where e.type = '{edge}' and {condition} order by all
        """).rows

    return between
