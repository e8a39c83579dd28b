"""What the graph says of the Gradle build in tests/fixtures/packages/gradle."""

ROOT = "packages/gradle/"


def edges(graph, kind, target):
    rows = graph.sql(f"""
        select s.short_name, list({target} order by {target})
        from kb_edges e
        join kb_nodes s on s.id = e.src_id join kb_nodes d on d.id = e.dst_id
        where e.type = '{kind}' and s.path like '{ROOT}%' and s.type in ('Project', 'Symbol')
        group by 1
    """)
    return dict(rows)


def test_each_project_requires_what_its_own_and_other_scripts_declare(graph):
    line = "concat_ws(' ', d.name[16:], e.attrs ->> 'version', if(e.attrs -> 'dev', 'dev', null))"
    probe = "tide-probe 5.0 dev"
    assert edges(graph, "REQUIRES", line) == {
        "harbour": ["quay-plugin 0.9 dev"],
        "north": ["buoy 3", "chain 6", "rope 1.4", probe],
        "south": ["lamp 8", "tide-api", "tide-bom 7", "tide-core 2.14.1", probe],
        "pier": ["buoy 2", probe],
        **{name: [probe] for name in ("desk", "tools:crane", "yard", "loose")},
    }


def test_projects_reference_each_other_by_path_and_by_accessor(graph):
    assert edges(graph, "REFERENCES", "d.attrs ->> 'package'") == {
        "desk": ["org.harbour:pier"],
        "pier": ["org.harbour:north"],
        "tools:crane": ["org.harbour:south"],
        "yard": ["org.harbour:crane"],
    }


def test_a_call_goes_to_the_twin_that_its_project_sees(graph):
    assert edges(graph, "CALLS", "split_part(d.path, '/', 3)") == {
        "charge": ["south"],
        "berth": ["north"],
        # In a source folder outside its project's, and through a dependency of a dependency.
        "bill": ["north"],
        "stack": ["south"],
        # A declaration that was not read might be of any project.
        "enter": ["south"],
    }


def test_a_declaration_that_was_not_read_is_a_problem(graph):
    assert graph.sql(
        f"select path, line, reason from kb_problems where path like '{ROOT}%'"
    ).rows == [
        (
            f"{ROOT}loose/build.gradle",
            2,
            "a dependency was not read: chosenAtRunTime('tide-hidden')",
        )
    ]
