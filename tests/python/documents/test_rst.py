import pytest

from documents.reading import read


def test_levels_follow_the_order_in_which_styles_appear():
    text = "=====\n Top\n=====\n\nOne\n===\n\nInner\n~~~~~\ntext\n\nTwo\n===\n"
    assert [(s.name, s.level, s.line_start, s.line_end) for s in read("a.rst", text).sections] == [
        ("Top", 1, 1, 13),
        ("Top > One", 2, 5, 10),
        ("Top > One > Inner", 3, 8, 10),
        ("Top > Two", 2, 12, 13),
    ]


@pytest.mark.parametrize(
    "body",
    [
        "before\n\n----------\n\nafter",
        "Example::\n\n    Shown\n    =====",
        "=====  =====\na      b\n=====  =====",
        "A sentence that ends\nin a line\n---------",
        "Far too long\n--",
        ".. a comment\n\n   Hidden\n   ------",
    ],
)
def test_what_is_no_title(body):
    assert read("a.rst", f"Top\n===\n\n{body}\n").names == ["Top"]


def test_a_title_loses_its_markup():
    text = "``run()``, :class:`~a.B` and `docs <https://example.org>`_ *here*\n" + "=" * 70
    assert read("a.rst", text).title == "run(), B and docs here"


@pytest.mark.parametrize(
    ("above", "names"),
    [
        (":orphan:\n\n.. licence\n   text\n\n.. _top:\n\n.. currentmodule:: a\n\n", ["Top"]),
        ("Words.\n\n", ["(preamble)", "Top"]),
        (".. note::\n\n   Words.\n\n", ["(preamble)", "Top"]),
    ],
)
def test_only_text_that_is_shown_makes_a_preamble(above, names):
    assert read("a.rst", f"{above}Top\n===\n").names == names


def test_a_label_names_what_follows_it():
    text = """\
One
===

.. _in-one:

Text.

.. _First Name:
.. _second:

.. setting:: DEBUG

Two
===
"""
    assert read("a.rst", text).labels == {
        "in-one": "One",
        "first name": "Two",
        "second": "Two",
        "setting:debug": "Two",
    }


def test_links():
    text = """\
One
===

:ref:`the
title <Some Label>`
:doc:`no space</topics/db>`
:setting:`DEBUG`
`Inline <../other.rst#part>`__
`Named link`_
Two_ but not snake_ case__ or `One`__ or :file:`x`
https://example.org/bare.

.. _Named link: https://example.org/
   wrapped
.. _snake: Two_

.. toctree::
   :maxdepth: 1

   intro
   Title <api/index>
   parts/*
"""
    assert [link[1:] for link in read("a.rst", text).links] == [
        ("label", "some label", None),
        ("doc", "/topics/db", None),
        ("label", "setting:debug", None),
        ("path", "../other.rst", "part"),
        ("url", "https://example.org/wrapped", None),
        ("path", "", "two"),
        ("url", "https://example.org/bare", None),
        ("doc", "intro", None),
        ("doc", "api/index", None),
    ]


def test_code_spans_outside_literal_blocks():
    text = """\
``seen`` and :py:meth:`Cart.add` and :func:`title <a.b>`::

    ``literal``

- An item::

      ``literal``

  ``in_item``

.. code-block:: rst

   ``literal``

.. ``comment``

.. note:: ``in_note``

.. autoclass:: shop.Cart
"""
    mentions = ["Cart.add", "a.b", "in_item", "in_note", "seen", "shop.Cart"]
    assert read("a.rst", text).mentions == mentions


@pytest.mark.parametrize(
    ("text", "is_document"),
    [
        ("Models\n======\n\n.. note::\n\n   Hello.\n", True),
        ("Models\n======\n\nUse ``save``.\n", True),
        ("=====\nNotes\n=====\n\nPlain.\n", True),
        ("Licence\n=======\n\nPlain words.\n", False),
        ("flask>=3\n# ------\nclick\n", False),
    ],
)
def test_a_text_file_is_a_document_only_where_it_is_plainly_marked_up(text, is_document):
    assert bool(read("a.txt", text).sections) == is_document
