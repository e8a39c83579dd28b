"""The tests of Java and C#, and the members of their classes that run around them."""

import re

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.frameworks.testing.parts import Parts

# By rule: the package, whether its hooks also run for nested classes, and their annotations.
HOOKS = (
    (
        *("junit.hook", "org.junit.jupiter.api", True),
        "BeforeEach AfterEach BeforeAll AfterAll extension.RegisterExtension",
    ),
    ("junit.hook", "org.junit", False, "Before After BeforeClass AfterClass Rule ClassRule"),
    (
        *("testng.hook", "org.testng.annotations", False),
        "BeforeMethod AfterMethod BeforeClass AfterClass BeforeTest AfterTest",
    ),
    ("nunit.hook", "NUnit.Framework", False, "SetUp TearDown OneTimeSetUp OneTimeTearDown"),
    (
        *("mstest.hook", "Microsoft.VisualStudio.TestTools.UnitTesting", False),
        "TestInitialize TestCleanup ClassInitialize ClassCleanup",
    ),
)
ANNOTATIONS = {
    f"{package}.{name}": (rule, reaches_nested)
    for rule, package, reaches_nested, names in HOOKS
    for name in names.split()
}
# A C# test project takes its framework's namespace as a global using, which no file shows.
ANNOTATIONS |= {
    name.rpartition(".")[2]: hook for name, hook in ANNOTATIONS.items() if name[0].isupper()
}
LAST_NAMES = {name.rpartition(".")[2] for name in ANNOTATIONS}
NAME = re.compile(r"@?([\w.]*)")
LIFETIME_METHODS = ("Dispose", "DisposeAsync", "InitializeAsync")
SHARED_FIXTURE = re.compile(r"(?:Xunit\.)?I(?:Class|Collection)Fixture<([\w.]+)")
COLLECTION = re.compile(r"(?:Xunit\.)?Collection(Definition)?\((?:nameof\()?\"?([^\")]+)")


def add_annotated(reader: Language, parts: Parts) -> None:
    is_csharp = reader.family == "csharp"
    for member in reader.declarations:
        if member.attributes and member.role != "type":
            _add_member(parts, member)
        elif is_csharp and member.kind:
            _add_lifetime(parts, member)
    if is_csharp and b"Fixture<" in reader.data:
        for owner, _, _, node in reader.bases:
            if fixture := SHARED_FIXTURE.match(reader.text(node)):
                parts.add("include", owner, path=reader.path(fixture[1].split("."), node))


def _add_member(parts: Parts, member: Declaration) -> None:
    if member.is_test:
        parts.add("test", member.parent, member, member.name)
    for attribute in member.attributes:
        written = NAME.findall(attribute)[0].removesuffix("Attribute")
        if written.rpartition(".")[2] in LAST_NAMES:
            names = parts.full_names(written, member.node)
            for rule, nested in {ANNOTATIONS[name] for name in names if name in ANNOTATIONS}:
                parts.add("hook", member.parent, member, member.name, rule, reaches_nested=nested)


def _add_lifetime(parts: Parts, member: Declaration) -> None:
    """xUnit makes and disposes of an object for each test. Any class may be a test's base."""
    name = member.name.rpartition(".")[2]
    if member.kind == "constructor" or (member.kind == "method" and name in LIFETIME_METHODS):
        hides = None if member.kind == "constructor" else name
        parts.add("hook", member.parent, member, hides, "xunit.lifetime", reaches_nested=False)
    for collection in filter(None, map(COLLECTION.match, member.attributes)):
        parts.add("collection" if collection[1] else "include", member, name=collection[2])
