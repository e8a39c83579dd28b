"""What each kind of locator does to an architecture."""

import re

import pytest

from codekb.views.blame import Layer, MergedView

BASE = '<div class="a b" invisible="x">one<i name="%(go)d"/>two<b/>three</div>'


def merged(extension):
    sources = (
        f'<template id="a">{BASE}</template>',
        f'<template inherit_id="a">{extension}</template>',
    )
    return MergedView(
        [Layer(f"{m}.a", m, "a.xml", 1, s) for m, s in zip("mn", sources, strict=True)]
    )


def content(view):
    return re.sub(r'</?(t|div)\b[^>]*>| name="[^"]*"|\s', "", view.xml)


@pytest.mark.parametrize(
    ("extension", "result"),
    [
        ('<i position="after">A<u/>B</i>', "one<i/>A<u/>Btwo<b/>three"),
        ('<b position="before">A<u/>B</b>', "one<i/>twoA<u/>B<b/>three"),
        ("<div>100%%<u/></div>", "one<i/>two<b/>three100%<u/>"),
        ('<i position="replace">A<u/>B</i>', "one<u/>B<b/>three"),
        ('<b position="replace"><u>$0</u></b>', "one<i/>two<u><b/>three</u>"),
        (
            '<xpath expr="div" position="replace" mode="inner">A<b position="move"/></xpath>',
            "A<b/>",
        ),
        ('<i position="before"><b position="move"/></i>', "one<b/><i/>twothree"),
        ('<xpath expr="." position="replace"><u/></xpath>', '<ut-name="m.a"/>'),
        ('<xpath expr="//*[@name=%(m.go)d]" position="replace"/>', "one<b/>three"),
        ("""<xpath expr="//*[hasclass('b')]/b" position="replace"/>""", "one<i/>two"),
        ("<data><b><u/></b></data><b><s/></b>", "one<i/>two<b><s/><u/></b>three"),
    ],
)
def test_a_locator_puts_elements_and_text_where_odoo_does(extension, result):
    view = merged(extension)
    assert (content(view), view.notes) == (result, [])


@pytest.mark.parametrize(
    ("change", "tag"),
    [
        ('name="class" add="c" remove="a" separator=" "/', '<div class="b c" invisible="x">'),
        ('name="invisible" add="y" separator="or"/', '<div class="a b" invisible="(x) or (y)">'),
        ('name="invisible" remove="x" separator="or"/', '<div class="a b">'),
        ('name="class"/', '<div invisible="x">'),
    ],
)
def test_an_attribute_is_set_extended_or_removed(change, tag):
    assert merged(f'<div position="attributes"><attribute {change}></div>').blame[1].element == tag


@pytest.mark.parametrize(
    ("extension", "reason"),
    [
        ('<xpath expr="//b[" position="replace"/>', "is not a valid XPath"),
        ('<xpath expr="//b[nothing()]" position="replace"/>', "is not a valid XPath"),
        ('<xpath expr="//div/@class" position="replace"/>', "not an element"),
        ('<xpath position="replace"/>', "has no `expr`"),
        ('<xpath expr="." position="after"><u/></xpath>', "after the root"),
        ('<xpath expr="." position="replace"/>', "removes the root"),
        ('<b><div position="move"/></b>', "into itself"),
        ('<b position="attributes"><attribute name="a b">1</attribute></b>', "no attribute name"),
    ],
)
def test_a_bad_locator_costs_only_itself(extension, reason):
    view = merged(f"{extension}<i><s/></i>")
    (note,) = view.notes
    assert reason in note
    assert content(view) == "one<i><s/></i>two<b/>three"
