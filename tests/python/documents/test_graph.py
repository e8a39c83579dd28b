def edges(graph, edge_type, target_type="Section"):
    return graph.sql(
        """
        select s.name, d.path[11:], d.name from kb_edges as e
        join kb_nodes as s on s.id = e.src_id join kb_nodes as d on d.id = e.dst_id
        where e.type = ? and s.type = 'Section' and d.type = ? and s.path like 'documents/%'
        order by s.path, s.line_start, d.path, d.line_start
        """,
        [edge_type, target_type],
    ).rows


def test_a_document_has_a_title_and_a_format(graph):
    query = """select path[11:], attrs ->> 'title', attrs ->> 'format' from kb_nodes
               where type = 'Doc' and path like 'documents/%' order by path"""
    assert graph.sql(query).rows == [
        ("handbook/other.rst", "Another project's refunds", "rst"),
        ("handbook/staff.adoc", "Staff", "asciidoc"),
        ("manual/index.rst", "Till manual", "rst"),
        ("manual/topics/money.txt", "Money", "rst"),
        ("site/README.md", "The till", "markdown"),
        ("site/guide/index.md", "Guide", "markdown"),
    ]


def test_containment_and_order(graph):
    query = """
        select e.type, s.type, s.short_name, d.short_name, e.attrs ->> 'order' from kb_edges as e
        join kb_nodes as s on s.id = e.src_id join kb_nodes as d on d.id = e.dst_id
        where s.path = 'documents/site/README.md' and e.type != 'REFERENCES' order by all"""
    assert graph.sql(query).rows == [
        ("CONTAINS", "Doc", "README.md", "(preamble)", "0"),
        ("CONTAINS", "Doc", "README.md", "Till", "1"),
        ("CONTAINS", "File", "README.md", "README.md", "0"),
        ("CONTAINS", "Section", "Install", "On Linux", "0"),
        ("CONTAINS", "Section", "Till", "Install", "0"),
        ("CONTAINS", "Section", "Till", "Settings", "1"),
        ("FOLLOWED_BY", "Section", "(preamble)", "Till", None),
        ("FOLLOWED_BY", "Section", "Install", "Settings", None),
    ]


def test_links_join_sections(graph):
    assert edges(graph, "REFERENCES") == [
        ("Staff > Opening", "handbook/staff.adoc", "Staff > Closing"),
        ("Staff > Opening", "site/README.md", "Till > Settings"),
        ("Till manual", "manual/topics/money.txt", "Money > Refunds"),
        ("Till manual > Contents", "manual/topics/money.txt", "Money"),
        ("Money", "manual/index.rst", "Till manual"),
        ("Till > Install", "site/guide/index.md", "Guide"),
        ("Till > Install", "site/guide/index.md", "Guide > Usage#2"),
        ("Till > Install > On Linux", "site/README.md", "Till > Settings"),
        ("Guide > Usage", "site/README.md", "Till > Install"),
    ]


def test_a_code_span_references_the_one_symbol_that_fits(graph):
    assert edges(graph, "REFERENCES", "Symbol") == [
        ("Money > Refunds", "lib/drawer.py", "Drawer.count_coins"),
        ("Till > Settings", "lib/drawer.py", "Drawer.count_coins"),
        ("Till > Settings", "lib/drawer.py", "open_drawer"),
        ("Guide > Usage#2", "lib/receipt.py", "till_total"),
    ]


def test_content_holds_subsections_and_chunks_do_not(graph):
    query = """
        select s.level, s.line_start, s.line_end, s.content, c.content
        from kb_sections as s join kb_chunks as c on c.node_id = s.id
        where s.path = 'documents/site/guide/index.md' and s.heading = 'Guide'"""
    ((level, first, last, content, chunk),) = graph.sql(query).rows
    assert (level, first, last, chunk) == (1, 1, 9, "# Guide")
    assert content.startswith("# Guide\n\n## Usage") and content.endswith("till_total`.")


def test_broken_links_are_unresolved(graph):
    query = (
        "select line, name, reason from kb_unresolved where path like 'documents/%.md' order by 2"
    )
    assert graph.sql(query).rows == [
        (11, "../../../out.md", "unknown"),
        (11, "guide/index.md#missing", "unknown"),
        (11, "missing.md", "unknown"),
    ]
