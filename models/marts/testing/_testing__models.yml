models:
  - name: tests
    description: "`tests(wanted, wide := false)`: as `tests_of`, for what has that name and for its members."
  - name: tests_of
    description: >
      `tests_of(changed_ids, wide := false)`: one row per test that a change to these nodes needs,
      the nearest first. An inherited test has a row for each class that runs it. `selector` is what `runner`
      takes in `folder`, quoted for a POSIX shell. `reaches` lists the given ids that the test is
      chosen for, and `reason` says why. `is_widened` says that no chain of edges leads there. `wide`
      follows every chain to its end, and `is_spare` marks the tests that only a remote step leads to.
      `is_partial` is true in every row if `wide` may add tests.
  - name: test_commands
    description: >
      `test_commands(test_ids)`: one row per runner and folder, with the shell `command` that runs
      those of the tests that belong there.
  - name: reaching
    description: >
      `reaching(changed_ids, wide := false)`: one row per changed node, piece of test code that may run it, and
      level of `doubt` about that. `is_cut` says that the walk grew too large to go everywhere.
  - name: test_links
    description: >
      `test_links(changed_ids)`: one row per step that `impact` does not take, from a node
      to one that may run it, with its `doubt` and `reason`.
  - name: unseen_links
    description: >
      `unseen_links()`: one row per member and code that has its name with no edge. With `is_hook`,
      one per function that unseen code may call and class or object through which it would.
  - name: test_selectors
    description: >
      `test_selectors(node_ids)`: one row per row of `test_runs`, with the arguments that make its
      runner run it.
  - name: test_runs
    description: >
      `test_runs(node_ids)`: one row per test among the nodes and class that runs it, which is its
      `scope_id`, with the `rank` of its row in `kb_test_runners`. A test outside a class is its own
      scope.
  - name: test_classes
    description: >
      `test_classes(method_ids)`: one row per method and concrete class that has or inherits it,
      with the class's file.
      `lineage` is the class's name with its bases from outside the graph, as in `Cart(TestCase)`.

  - name: kb_test_runners
    description: >
      One row per way to recognise a test and to name it to its runner. It is the seed
      `test_runners`, published so that the table functions can read it.
    config:
      contract: {enforced: true}
    columns:
      - {name: rank, data_type: integer, description: "Of the rows that fit a test, the lowest wins."}
      - {name: runner, data_type: varchar, description: The name of the test runner.}
      - {name: languages, data_type: "varchar[]", description: The languages of its tests.}
      - {name: kinds, data_type: "varchar[]", description: The kinds of symbol that can be tests.}
      - {name: path_pattern, data_type: varchar, description: A regular expression for a test's path.}
      - {name: name_pattern, data_type: varchar, description: One for its short name.}
      - {name: attribute_pattern, data_type: varchar, description: One for one of its attributes.}
      - {name: class_pattern, data_type: varchar, description: "One for its class's `lineage` in `test_classes`."}
      - {name: markers, data_type: "varchar[]", description: Globs for a file above the test that is a sign of this runner.}
      - {name: package, data_type: varchar, description: A glob for a required package that is a sign of it.}
      - {name: imports, data_type: varchar, description: A glob for a library whose import in the test's file is a sign of it.}
      - name: runs_in
        data_type: varchar
        description: Where the command runs. That is the `root`, or the `nearest` or `outermost` folder with a marker.
      - {name: nesting, data_type: varchar, description: What the runner writes between a class and a name inside it.}
      - {name: command, data_type: varchar, description: "The shell command, with `{targets}` and `{filters}`."}
      - {name: selector, data_type: varchar, description: The arguments of it that pick tests.}
      - name: target
        data_type: varchar
        description: >
          The argument that says where a test is. It may have `{path}`, `{folder}`, `{dotted_path}`,
          `{component}`, `{class}`, `{qualified}`, `{name}`, `{title}` and `{line}`.
      - {name: filter, data_type: varchar, description: "What picks the test there, with the same placeholders."}
      - {name: filter_separator, data_type: varchar, description: "What joins filters into one argument, if they are joined."}
