models:
  - name: int_test_parts
    description: One row per test, fixture, hook or request, and class, suite or file that has it.
  - name: int_test_runs
    description: One row per test and scope that runs it, which is its own or a class that inherits it.
  - name: int_test_holders
    description: One row per scope and class, suite or file whose fixtures and hooks it has. The least `distance` wins.
  - name: int_fixtures_used
    description: >
      One row per test or fixture, fixture or hook that runs for it, and rule that says so. The resolver reads
      it, so it must not depend on any value's type.
    columns:
      - {name: expression_id, description: Stands for the fixture where a parameter asks for it.}
      - {name: type_id, description: The function whose result that parameter gets.}
  - name: int_fixture_edges
    description: One row per `USES_FIXTURE` edge, and per `USES` edge to a fixture that a parameter names.
