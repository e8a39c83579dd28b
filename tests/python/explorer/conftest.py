import re
import subprocess
import sys
from contextlib import contextmanager

import pytest


@pytest.fixture(scope="session")
def serving():
    @contextmanager
    def serve(kb, command=(sys.executable, "-m", "codekb")):
        arguments = [*command, "explore", "--no-browser", "--kb", kb]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            finally:
                server.terminate()

    return serve
