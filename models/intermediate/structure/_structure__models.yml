models:
  - name: int_files_classified
    description: One row per file, with its language and whether it is test code or generated.
  - name: int_directories
    description: One row per folder above an indexed file, other than a repository's root.
  - name: int_structure_nodes
    description: The Directory and File nodes.
  - name: int_structure_edges
    description: CONTAINS from a repository or a folder to its entries, in order of name.

unit_tests:
  - name: every_folder_above_a_file_is_a_directory
    model: int_directories
    given:
      - input: ref('stg_files')
        rows:
          - {repo: r, directory: ""}
          - {repo: r, directory: a/b}
    expect:
      rows:
        - {path: a, name: a, directory: ""}
        - {path: a/b, name: b, directory: a}

  - name: test_code_follows_each_languages_convention
    model: int_files_classified
    given:
      - input: ref('stg_files')
        rows:
          - {file_id: 1, path: app/tests/helpers.py}
          - {file_id: 2, path: framework/test/client.py}
          - {file_id: 3, path: server_test.go}
          - {file_id: 4, path: src/Contest.java}
          - {file_id: 5, path: web/cart.spec.tsx}
      - {input: ref('stg_texts'), rows: []}
      - input: ref('file_languages')
    expect:
      rows:
        - {path: app/tests/helpers.py, is_test: true}
        - {path: framework/test/client.py, is_test: false}
        - {path: server_test.go, is_test: true}
        - {path: src/Contest.java, is_test: false}
        - {path: web/cart.spec.tsx, is_test: true}
