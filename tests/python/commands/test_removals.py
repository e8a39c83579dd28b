"""`impact --since` on a graph that was built after the change, as it is in CI."""

import shutil

import pytest

import codekb
from codekb_extract.files.git import fork_point
from support import build, cli, commit, git, write_files

MANIFEST = "{'name': 'm', 'version': '17.0.1.0.0', 'depends': %s, 'data': %s}\n"
HIVE = """from odoo import fields, models

class Hive(models.Model):
    _name = "hive"
    _inherit = ["mail.thread"]
    {} = fields.Integer()

    def {}(self): ...
"""
VIEW = """<odoo>
<record id="{}" model="ir.ui.view">
  <field name="model">hive</field>{}
  <field name="arch" type="xml">{}</field>
</record>
</odoo>
"""
KEPT = {
    "py/pyproject.toml": '[project]\nname = "py"\n',
    "py/lib/__init__.py": "",
    "py/use.py": """import loose
from lib.gone import three as drei
from lib.pets import LIMIT, Cat
from lib.front import shown

def by_alias():
    return drei()

def by_module():
    return loose.four()

def by_constant():
    return LIMIT

def by_override(cat: Cat):
    cat.speak()

def by_method(cat: Cat):
    cat.purr()

def by_export():
    shown()

def untouched(names: dict):
    return names.get("x")
""",
    "py/lib/back.py": "def shown(): ...\n",
    "py/lib/quiet.py": "def exported_again(): ...\ndef after_escape(): ...\ndef source(): ...\n",
    "py/lib/api.py": """from .quiet import exported_again
SCRIPT = "pass\\nafter_escape()"
source = dict(method="source")
QUERY = "select * from LEDGER"
""",
    "sql/ledger.sql": "create table Ledger (id int);\n",
    "py/rows.py": """import email
from orm import Row
from lib.filter import LEVEL
from lib.forms import Signup

class Invoice(Row): ...

def by_builtin_name():
    return LEVEL

def by_library_subclass(form: Signup):
    form.save()

def by_builtin_member(form: Signup):
    return form.id

def untouched_namesake(invoice: Invoice):
    invoice.save()

def untouched_library():
    email.message_from_string("")

def untouched_untyped(thing):
    thing.save()
""",
    "py/lib/local.py": "router = 1\n\ndef untouched_own():\n    return router\n",
    "py/twin.py": "class Cat:\n    def meow(self): ...\ndef untouched_twin():\n    Cat().meow()\n",
    "py/heir.py": """from lib.gone import Base

class Heir(Base):
    def by_lost_base(self):
        self.inherited()
""",
    "ts/common.js": """const all = require("./exported");
function byCommonJs() { all.seven() }
class Hooks { reset() { this.onDone = null } finish() { this.onDone() } }
""",
    "ts/api.ts": """import { api } from "./client";
export function byObjectMember() { api.send() }
""",
    "ts/mail.ts": "const mail = { kept: 1 };\nexport function untouchedObject() { mail.send() }\n",
    "ts/other.js": "function untouchedOtherLanguage() { helper(); data() }\n",
    "sql/report.sql": "create view by_table as select * from orders;\n"
    "create view by_routine as select total();\n",
    "docs/guide.md": "# by_anchor\n\n[Setup](setup.md#first-steps)\n",
    "ts/package.json": '{"name": "ts"}',
    "ts/tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./*"]}}}',
    "ts/b.ts": """import uno from "./a";
import { two } from "@/deep/c";
import { hidden } from "./d";
export function byDefault() { return uno() }
export function byPaths() { return two() }
export function byHidden() { return hidden() }
""",
    "go/go.mod": "module example.org/m\n\ngo 1.22\n",
    "go/main.go": """package main

import "example.org/m/store"

type Shutter interface{ Shut() }

func byPackage() { store.Open() }
func bySibling() { helper() }
func byInterface(s Shutter) { s.Shut() }
func byMember(d Door) { d.Shut() }
""",
    "go/broken/broken.go": "package broken\n\nfunc f() { lost( }\nfunc g() { undeclared() }\n",
    "java/com/acme/Shop.java": """package com.acme;
import com.acme.util.Dates;
import jakarta.persistence.Entity;
@Entity
class Shop {
    Tax byType;
    void byCreation() { new Tax().apply(); }
    void byConstructor() { new Till(1); }
    void byStatic() { Tax.rate(); }
    void byImport() { Dates.today(); }
    void byOverload(Till till) { till.ring(1); }
}
""",
    "java/com/acme/util/Other.java": "package com.acme.util;\npublic class Other {}\n",
    "cs/Cart.cs": "namespace Acme;\nclass Cart { void ByClass() { Price.Of(); } }\n"
    "class Bag { Box<int> byGeneric; }\n",
    "cs/Text.cs": """using Acme.Gone;
namespace Acme;
class Text {
    int ByExtension(string s) => s.Words();
    void ByNamespace() { Far.Go(); }
}
""",
    "rs/Cargo.toml": '[package]\nname = "rs"\nversion = "0.1.0"\nedition = "2021"\n',
    "rs/src/lib.rs": """mod gone;
mod kept;
pub fn by_file() { gone::five(); }
pub fn by_item() { kept::six(); }
use kept::*;
pub fn by_glob() { eight(); }
pub fn by_trait(s: String) { s.shout(); }
""",
    "hive/__manifest__.py": MANIFEST % (["mail"], ["form.xml", "more.xml"]),
    "hive/__init__.py": "from . import hive, keeper\n",
    "hive/keeper.py": """from odoo import models

class Keeper(models.Model):
    _name = "keeper"

    def by_field(self):
        return self.env["hive"].frames

    def by_call(self):
        self.env["hive"].smoke()
""",
    "hive/more.xml": VIEW.format(
        "by_parent", '<field name="inherit_id" ref="form"/>', '<form position="inside"/>'
    ),
}
PETS = "class Pet:\n    def speak(self): ...\n\nclass Cat(Pet):\n    def nap(self): ...\n"
FORM = "from orm import Form\n\nclass Signup(Form):\n    kept = 1\n"
BEFORE = {
    "py/loose.py": "def four(): ...\n",
    "py/lib/gone.py": "def three(): ...\nrouter = 2\n\nclass Base:\n    def inherited(self): ...\n",
    "py/data/seed.json": "{}",
    "ts/client.ts": "export const api = { send() {}, kept() {} };\n",
    "py/lib/filter.py": "LEVEL = 1\n",
    "py/lib/forms.py": f"{FORM}    email = 1\n    id = 1\n    def save(self): ...\n",
    "ts/exported.js": "function seven() {}\nmodule.exports = { seven };\n",
    "sql/schema.sql": "create table Orders (id int);\n"
    "create function total() returns int as $$ select 1 $$ language sql;\n",
    "docs/setup.md": "# Setup\n\n## First steps\n",
    "cs/Far.cs": "namespace Acme.Gone;\nclass Far { public static void Go() {} }\n",
    "cs/Words.cs": "namespace Acme;\n"
    "static class W { public static int Words(this string s) => 1; }",
    "py/lib/front.py": "from .back import shown\n",
    "py/lib/pets.py": f"LIMIT = 1\n{PETS}    def speak(self): ...\n    def purr(self): ...\n"
    "    def meow(self): ...\n"
    "    def get(self): ...\n",
    "ts/a.ts": "export default function () { return 1 }\n",
    "ts/deep/c.ts": "export function two() { return 2 }\n",
    "ts/d.ts": "export function hidden() {}\nexport const other = 1;\n",
    "go/store/store.go": "package store\n\nfunc Open() {}\n",
    "go/helper.go": "package main\n\nfunc helper() {}\n",
    "go/door.go": "package main\n\ntype Door struct{}\n\nfunc (Door) Shut() {}\n",
    "java/com/acme/Tax.java": "package com.acme;\nclass Tax { static void rate() {} }\n",
    "java/com/acme/util/Dates.java": "package com.acme.util;\n"
    "public class Dates { public static void today() {} }\n",
    "java/com/acme/Till.java": "package com.acme;\n"
    "class Till {\nTill() {}\nTill(int n) {}\nvoid ring(long n) {}\nvoid ring(int n) {}\n}\n",
    "cs/Price.cs": "namespace Acme;\nclass Price { public static void Of() {} }\nclass Box<T> {}",
    "rs/src/gone.rs": "pub fn five() {}\n",
    "rs/src/kept.rs": "pub fn six() {}\npub fn eight() {}\npub trait Loud { fn shout(&self); }\n"
    "impl Loud for String { fn shout(&self) {} }\n",
    "hive/hive.py": HIVE.format("frames", "smoke"),
    "hive/form.xml": VIEW.format("form", "", "<form/>"),
}
AFTER = {
    "py/lib/front.py": "",
    "py/lib/pets.py": PETS,
    "py/lib/forms.py": FORM,
    "ts/client.ts": "export const api = { kept() {} };\n",
    "ts/exported.js": "function seven() {}\nmodule.exports = {};\n",
    "docs/setup.md": "# Setup\n\n## Installing\n",
    "ts/d.ts": "function hidden() {}\nexport const other = 1;\n",
    "go/door.go": "package main\n\ntype Door struct{}\n",
    "java/com/acme/Till.java": "package com.acme;\n"
    "class Till {\nTill() {}\nvoid ring(long n) {}\n}\n",
    "rs/src/kept.rs": "",
    "hive/hive.py": HIVE.format("combs", "calm"),
    "hive/form.xml": VIEW.format("sheet", "", "<form/>"),
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = commit(tmp_path_factory.mktemp("removals") / "repo", KEPT | BEFORE)
    git(root, "rm", "-q", *BEFORE)
    build(commit(root, AFTER), kb=root / ".codekb")
    return root


def test_every_user_of_what_was_removed_is_reached_and_no_other(root):
    answer = codekb.open(root / ".codekb").impact_since("HEAD~1")
    reached = {row["name"].split(".")[-1].split(":")[-1] for row in answer.dicts()}
    users = {
        *("by_alias", "by_module", "by_constant", "by_override", "by_method", "by_export"),
        *("byDefault", "byPaths", "byHidden", "byPackage", "bySibling", "byInterface", "byMember"),
        *("byType", "byStatic", "byImport", "byOverload", "ByClass", "by_file", "by_item"),
        *("by_field", "by_call", "by_parent", "by_builtin_name", "by_library_subclass"),
        *("by_lost_base", "byCommonJs", "by_table", "by_routine", "by_anchor", "byCreation"),
        *("byConstructor", "ByExtension", "ByNamespace", "by_glob", "by_trait"),
        *("byObjectMember", "by_builtin_member", "byGeneric"),
    }
    assert users - reached == set()
    assert [name for name in reached if name.startswith("untouched")] == []


def test_what_must_be_in_the_repository_is_missing_and_never_external(root):
    rows = codekb.open(root / ".codekb").sql("""
        select reason, list(distinct failed_at order by failed_at) from kb_unresolved
        where failed_at is not null and not regexp_matches(path, '^hive/|broken|other.js')
        group by reason
    """)
    assert dict(rows) == {
        # Nothing tells a deleted top-level module or table from one that is elsewhere.
        "external": ["email", "id", "jakarta", "loose", "orders", "orm", "save", "total"],
        "unknown": ["Dates", "Far", "Tax", "inherited", "onDone", "send", "setup.md", "seven"],
        "missing": [
            *("Box", "Dates", "Gone", "LIMIT", "Price", "Shut", "Tax", "a", "c", "eight", "filter"),
            *("gone", "helper", "hidden", "purr", "shown", "six", "store"),
        ],
    }


def test_what_is_reached_through_a_missing_name_is_not_external_either(root):
    rows = codekb.open(root / ".codekb").sql("""
        select distinct name, reason from kb_unresolved
        where type = 'CALLS' and name in ('Tax', 'apply', 'inherited', 'Go')
    """)
    assert dict(rows) == {"Tax": "missing"} | dict.fromkeys(("apply", "inherited", "Go"), "unknown")


def test_nothing_is_missing_in_code_that_did_not_parse(root):
    query = "select distinct reason from kb_unresolved where path like '%broken.go'"
    assert codekb.open(root / ".codekb").sql(query).rows == [("external",)]


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("exported_again", ("py/lib/api.py", 1)),
        ("after_escape", ("py/lib/api.py", 2)),
        ("py/lib/quiet.py:3", ("py/lib/api.py", 3)),
        ("Ledger", ("py/lib/api.py", 4)),
    ],
)
def test_a_use_with_no_edge_is_a_blind_spot(root, name, place):
    places = codekb.open(root / ".codekb").impact(name).blind_spots.places
    assert [(found["path"], found["line"]) for found in places] == [place]


def test_a_type_that_is_only_named_gets_no_plain_all_clear(root):
    notes = codekb.open(root / ".codekb").callers("Invoice").notes
    assert notes[0] == "Users that do not call it, which impact lists: 1"


def test_a_copy_answers_for_itself_and_says_that_its_graph_is_old(root, tmp_path):
    copy = shutil.copytree(root, tmp_path / "copy", symlinks=True)
    assert cli("impact", "--since", "HEAD", cwd=copy).stderr == ""
    write_files(copy, {"py/lib/pets.py": PETS.replace("speak(self)", "speak(self, loudly)")})
    done = cli("impact", "--since", "HEAD", cwd=copy)
    assert "by_override" in done.stdout
    assert done.stderr == "The graph is older than py/lib/pets.py; run codekb build.\n"
    changed = [codekb.open(copy / ".codekb").changed_files((end,)) for end in (".py", ".xml")]
    assert changed == [["py/lib/pets.py"], []]
    assert cli("impact", "--since", "HEAD", cwd=root).stdout.startswith("Nothing depends on it.")


def test_a_clone_too_shallow_to_compare_is_refused(tmp_path):
    origin = commit(tmp_path / "origin", {"a.py": ""})
    git(origin, "branch", "topic")
    commit(origin, {"on_main.py": ""})
    git(origin, "switch", "-q", "topic")
    commit(origin, {"on_topic.py": ""})
    git(tmp_path, "clone", "-q", "--depth=1", "--no-single-branch", origin.as_uri(), "clone")
    with pytest.raises(codekb.InputError, match=r"too shallow .* git fetch --unshallow"):
        fork_point(tmp_path / "clone", "origin/main")


@pytest.mark.parametrize(
    ("edited", "may_break"), [("speak(self): return 1", False), ("speak(self, loudly): ...", True)]
)
def test_only_a_new_signature_may_break_the_callers(root, tmp_path, edited, may_break):
    copy = shutil.copytree(root, tmp_path / "copy", symlinks=True)
    write_files(copy, {"py/lib/pets.py": PETS.replace("speak(self): ...", edited)})
    rows = codekb.open(copy / ".codekb").impact_since("HEAD").dicts()
    assert [row["may_break"] for row in rows if row["name"].endswith("by_override")] == [may_break]
