from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.code.numbering import Numbering
from codekb_extract.subjects.code.tables import Call, Definition, Expression, Path

CLASS = b"class Cat:\n    def eat(self): ...\n    def nap(self): ...\n"


def numbers(source):
    return {
        row.name: row.definition
        for row in map(Definition._make, read_file("a.py", source).rows[Definition])
    }


def test_definitions_keep_their_numbers_when_others_are_inserted():
    longer = b"import os\n" + CLASS.replace(b"    def nap", b"    def run(self): ...\n    def nap")
    assert numbers(CLASS).items() < numbers(longer).items()


def test_an_edit_to_one_body_leaves_the_paths_expressions_and_calls_of_others():
    def rows(source):
        facts = read_file("a.py", source).rows
        calls = {(call.call, call.callee) for call in map(Call._make, facts[Call])}
        return {*map(tuple, facts[Path]), *map(tuple, facts[Expression]), *calls}

    source = b"import os\ndef first():\n    pass\ndef second():\n    return os.getcwd().strip()\n"
    assert rows(source) < rows(source.replace(b"pass", b"print(open('a').read().split())"))


def test_namesakes_are_numbered_in_order_even_under_two_parts_of_one_type():
    numbering = Numbering()
    parts = [numbering.number("Cat", 0) for _ in range(3)]
    members = [numbering.member("eat", part) for part in parts]
    assert parts == sorted(set(parts))
    assert members == sorted(set(members))


def test_names_whose_hashes_meet_get_different_numbers_within_a_files_range():
    numbering = Numbering()
    given = {numbering.number(f"name_{n % 20_000}", 0) for n in range(60_000)}
    assert len(given) == 60_000
    assert min(given) > 0
    assert max(given) < 1 << 24
