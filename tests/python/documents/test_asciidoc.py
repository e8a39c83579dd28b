from documents.reading import read

MANUAL = """\
// A comment
:product: Till

= The {product} Manual
:toc:

[[setup]]
== Setting *up* `till_run`

See <<usage,below>>, <<Old Style>>, xref:other.adoc#part[there] and link:../a.md[this].
Call `Till.open()`, or read https://example.org/a[the site].

[source,sh]
----
== Not a heading, nor `a_name`
----

////
== Dropped
////

====
== In an example
====

[discrete]
=== Only bold

[#usage.role]
=== Usage

=== Usage

Old Style
---------
"""


def test_sections():
    document = read("a.adoc", MANUAL)
    assert document.title == "The Till Manual"
    assert [(s.heading, s.level, s.anchor) for s in document.sections] == [
        ("The Till Manual", 1, "_the_till_manual"),
        ("Setting up till_run", 2, "setup"),
        ("Usage", 3, "usage"),
        ("Usage", 3, "_usage"),
        ("Old Style", 2, "_old_style"),
    ]


def test_links_and_code_spans():
    document = read("a.adoc", MANUAL)
    assert {link[1:] for link in document.links} == {
        ("path", "", "usage"),
        ("path", "", "old style"),
        ("path", "other.adoc", "part"),
        ("path", "../a.md", None),
        ("url", "https://example.org/a", None),
    }
    assert document.anchors["old style"] == "Old Style"
    assert document.mentions == ["Till.open", "till_run"]
