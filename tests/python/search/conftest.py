"""A small library, built once with its vectors."""

import shutil

import pytest

import codekb
import support

FILES = {
    "library/loans.py": '''
from library.mail import send_email


class Loan:
    """A book that a member has borrowed."""

    weeks = 3

    def days_overdue(self, today):
        return max(0, (today - self.due).days)

    def late_fee(self, today):
        """The fine for returning a book after its due date."""
        return 0.25 * self.days_overdue(today)


class StudentLoan(Loan):
    def late_fee(self, today):
        return min(2, super().late_fee(today))


def remind(loan: Loan, today):
    send_email(loan.member, f"You owe {loan.late_fee(today)}")
''',
    "library/mail.py": '''
def send_email(address, body):
    """Deliver a message over SMTP."""
    smtp.deliver(address, body)


def parseHTTPHeaders(text):
    return dict(line.split(":") for line in text.splitlines())
''',
    "library/secrets.py": """
def _hash_password(password, salt):
    return sha256(salt + password).hexdigest()


def hash_token(token, salt):
    return sha256(salt + token).hexdigest()


def résumé():
    return "```"
""",
    "library/stock.py": "import atexit\n\n\ndef count_stock(books):\n"
    + "".join(f"    books.tally({n})\n" for n in range(200))
    + '    raise ValueError("a barcode was scanned more than once")\n\n\n'
    + "def explain():\n    return 'once scanned, was a barcode more than that? ValueError'\n\n\n"
    + "atexit.register(unlock_turnstile)\n",
    "settings.toml": "[kiosk]\nidle_seconds = 90\n",
    "vendor/sorting.py": "".join(
        f"def shuffle_{n}(cards):\n    return cards[{n}:] + cards[:{n}]\n\n\n" for n in range(45)
    ),
    "tests/test_loans.py": "from library.loans import Loan\n\n\n"
    + "".join(
        f"def test_late_fee_{n}():\n    assert Loan().late_fee({n}) == {n / 4}\n\n\n"
        for n in range(8)
    ),
    "README.md": """# Library

## Fines

`Loan.late_fee` charges a quarter for each day.

## Opening hours

The doors open at nine.
""",
}


@pytest.fixture(scope="session")
def library(once):
    """The folder that holds the repository, its graph and a vector cache of its own."""

    def fill(folder):
        root = support.commit(folder / "library", FILES)
        env = {"CODEKB_VECTOR_CACHE": folder / "cache"}
        built = support.cli("build", root, "--kb", folder / "kb", env=env)
        (folder / "output").write_text(built.stdout)

    return once("library", fill)


@pytest.fixture(scope="session")
def kb(library):
    return codekb.open(library / "kb")


@pytest.fixture
def copy(library, tmp_path, monkeypatch):
    """A copy of the graph to change, with an empty vector cache."""
    shutil.copytree(library / "kb", tmp_path / "kb", symlinks=True)
    monkeypatch.setenv("CODEKB_VECTOR_CACHE", str(tmp_path / "cache"))
    return codekb.open(tmp_path / "kb")


@pytest.fixture
def unembedded(copy):
    shutil.rmtree(copy.folder.path / "vectors")
    return copy
