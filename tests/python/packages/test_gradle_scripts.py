"""What one file of a Gradle build says, before SQL fills in the others' properties."""

import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.packages.gradle.context import ANY_PROJECT
from codekb_extract.subjects.packages.tables import GradleStatement


def said(kind, text, name="build.gradle"):
    rows = read_file(name, text.encode()).rows
    assert not rows[Problem]
    return [row for row in rows[GradleStatement] if row.kind == kind]


def declared(text, name="build.gradle"):
    return [row.value for row in said("dependency", text, name)]


@pytest.mark.parametrize(
    ("declaration", "expected"),
    [
        ("api 'g:a:1', \n 'g:b:2'; api('g:c')", ["g:a:1", "g:b:2", "g:c"]),
        ("api group: 'g', name: 'a',\n version: '1'", ["g:a:1"]),
        ("api([group: 'g', name: 'a'], [group: 'g', name: 'b'])", ["g:a", "g:b"]),
        ("def v = '1'\napi \"g:a:$v\", 'g:b:' + v", ["g:a:1", "g:b:1"]),
        ('api "g:a:${rootProject.ext.versions["a"]}"', ["g:a:${versions.a}"]),
        ("api \"g:a:${findProperty('v') ?: '1'}\"", ["g:a:${v?1}"]),
        ("api enforcedPlatform('g:bom:1')", ["g:bom:1"]),
        ("api('g:a') { version { strictly '1' }; exclude group: 'x', module: 'y' }", ["g:a:1"]),
        ("['a', 'b'].each { name -> api \"g:$name:1\" }", ["g:a:1", "g:b:1"]),
        ("for (name in ['a', 'b']) { api \"g:$name\" }", ["g:a", "g:b"]),
        ("if (old) api 'g:a:1'\nelse { api 'g:a:2' }", ["g:a:1", "g:a:2"]),
        ("api old ? libs.a : 'g:b'", ["${libs.a?g:b}"]),
        ("add 'api', 'g:a'\n\"${flavour}Api\" 'g:b'", ["g:a", "g:b"]),
        ("api project(path: ':a', configuration: 'x')", ["project(:a)"]),
        ("api testFixtures(project(':a')), project(':b').sourceSets.test.output",
         ["project(:a)", "project(:b)"]),
        ("api files('a.jar'), fileTree(dir: 'libs'), gradleApi()", []),
        ("// api 'g:a'\n/* api 'g:b' */ constraints { api 'g:c:1' }", []),
        ("api choose('a')\naddTheRest()", ["${choose('a')}", "${addTheRest()}"]),
    ],
)  # fmt: skip
def test_groovy_notations(declaration, expected):
    assert declared(f"dependencies {{\n{declaration}\n}}") == expected


@pytest.mark.parametrize(
    ("declaration", "expected"),
    [
        ('api(group = "g", name = "a", version = "1")', ["g:a:1"]),
        ('api("g", "a", "1")', ["g:a:1"]),
        ('val v: String by project\n"api"("g:a:$v.RELEASE")', ["g:a:${v}.RELEASE"]),
        ('api("g:a:${property("a.version")}")', ["g:a:${a.version}"]),
        ('api("g:a:${libs.versions.a.get()}")', ["g:a:${libs.versions.a}"]),
        ('api(libs.findLibrary("a-b").get())', ["${libs.a.b}"]),
        ('api(kotlin("reflect"))', ["org.jetbrains.kotlin:kotlin-reflect"]),
        ('listOf("a", "b").forEach { api("g:$it") }', ["g:a", "g:b"]),
        ("api(projects.core.dataTest)", ["project(projects.core.datatest)"]),
    ],
)
def test_kotlin_notations(declaration, expected):
    assert declared(f"dependencies {{\n{declaration}\n}}", "build.gradle.kts") == expected


@pytest.mark.parametrize(
    "before",
    ["def half = size / 2", "def found = name =~ /it's {/", 'def s = """a "b" ${f("}")} \\$"""'],
)
def test_other_code_hides_no_declaration(before):
    assert declared(f"{before}\ndependencies {{ api 'g:a:1' }}\nx = 'a/b'") == ["g:a:1"]


def test_the_configuration_or_the_source_set_says_what_is_for_development():
    script = """
        buildscript { dependencies { classpath("g:plugin") } }
        dependencies { androidTestImplementation("g:probe"); latestImplementation("g:a") }
        kotlin.sourceSets {
            val jvmTest by getting { dependencies { implementation("g:jvm-probe") } }
            commonMain.dependencies { implementation("g:b") }
        }
        project(":test-tools") { dependencies { api("g:c") } }
    """
    rows = said("dependency", script, "build.gradle.kts")
    assert [row.value for row in rows if not row.is_dev] == ["g:a", "g:b", "g:c"]
    assert len(rows) == 6


@pytest.mark.parametrize(
    ("header", "targets"),
    [
        ("allprojects", ["**"]),
        ("rootProject.subprojects.each", [":*"]),
        ("configure(subprojects)", ["*"]),
        ("configure([project(':a'), project(':b')])", [":a", ":b"]),
        ("configure(subprojects.findAll { it.name != 'a' })", ["?"]),
    ],
)
def test_a_block_may_configure_other_projects(header, targets):
    rows = said("dependency", f"{header} {{ dependencies {{ api 'g:a' }} }}")
    assert [row.target for row in rows] == targets


def test_settings_give_each_project_its_folder():
    script = """
        ['a', 'b'].each { include ":lib:$it" }
        include 'c'
        includeFlat 'd'
        project(':c').projectDir = new File(settingsDir, 'apps/c')
        project(':lib:b').name = 'bee'
    """
    assert {row.name: row.value for row in said("project", script, "settings.gradle")} == {
        ":lib:a": "lib/a",
        ":lib:bee": "lib/b",
        ":c": "apps/c",
        ":d": "../d",
    }


def test_settings_may_declare_a_catalog():
    script = """
        dependencyResolutionManagement { versionCatalogs {
            create("tools") { from(files("gradle/other.versions.toml")) }
            create("libs") { version("v", "1"); library("a-b", "g", "a").versionRef("v") }
        } }
    """
    assert {row.name: row.value for row in said("property", script, "settings.gradle.kts")} == {
        "tools": "${other}",
        "libs.versions.v": "1",
        "libs.a.b": "g:a:${libs.versions.v}",
    }


@pytest.mark.parametrize(
    ("script", "mentioned"),
    [
        ("sourceSets.main.compileClasspath += project(':a').sourceSets.main.output", "project(:a)"),
        ("dependencies { api files('../a/build/libs/a.jar') }", ANY_PROJECT),
        ("includeBuild('a') { substitute module('g:b') using project(':') }", ANY_PROJECT),
    ],
)
def test_code_may_come_from_a_project_that_is_no_declared_dependency(script, mentioned):
    assert said("mention", script)[0].value == mentioned


def test_a_broken_script_gives_its_line_and_what_could_be_read():
    rows = read_file("build.gradle", b"\ndependencies {\n  api 'g:a:1'\n").rows
    assert rows[Problem] == [(2, "only partly read: { is never closed")]
    assert "g:a:1" in [row.value for row in rows[GradleStatement]]


def test_a_variable_that_doubles_stays_small():
    script = "def a = 'x'\ndef m = [k: a]\n" + 'a = "$a$a"\nm = [l: m, r: m]\n' * 50
    assert len(declared(script + "dependencies { api a, m }")) <= 2001
