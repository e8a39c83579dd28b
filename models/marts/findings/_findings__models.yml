models:
  - name: kb_findings
    description: >
      One row per fault in the indexed code. It unites the models that subjects list under `findings`.
      Findings never stop a build.
    config:
      contract: {enforced: true}
    columns:
      - name: repo
        data_type: varchar
        description: The name of the repository.
      - name: path
        data_type: varchar
        description: The path of the file that has the fault.
      - name: line
        data_type: integer
        description: The line of the fault, where it has one.
      - name: rule
        data_type: varchar
        description: The name of the rule that found it, in snake case.
        constraints: [{type: not_null}]
      - name: severity
        data_type: varchar
        description: >
          `error` if the code will certainly fail to compile, import or install, or crash when it is reached.
          Otherwise `warning`.
        constraints: [{type: not_null}]
      - name: message
        data_type: varchar
        description: >
          What is wrong, and what would mend it. It has no line number, so it stays the same when the code moves.

  - name: dead
    description: >
      `dead(library := null)`: one row per function, method or type that nothing reaches from an entry
      point, a test or a library's public names. `library` says whether every project is a library, or
      none is. `dead_users` counts the other dead code that uses it.

  - name: cycles
    description: >
      `cycles()`: one row per import in a cycle of files. Each file that is in any cycle gives its
      shortest one, and the shortest come first.
