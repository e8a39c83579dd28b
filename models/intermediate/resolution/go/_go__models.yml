models:
  - name: int_go_modules
    description: >
      One row per Go file, with its package's import path. Test files, and files that a plain build
      on Linux leaves out, are a module apart that sees the package.
  - name: int_go_verdicts
    description: One row per import that can only mean a package of an indexed module.
  - name: int_go_links
    description: What each import path means in a file, and which modules of a package see which.
  - name: int_go_type_names
    description: >
      One row per Go path, with a text that is the same for all the names of one type: its entity
      in the graph, or else its import path and name.
  - name: int_go_signatures
    description: One row per Go method, with a text that is equal for identical signatures.
  - name: int_go_method_sets
    description: One row per Go type and method that it declares or has from an embedded type.
  - name: int_go_implementations
    description: >
      IMPLEMENTS from each type to each interface whose methods it has, by name and signature, and
      OVERRIDES from each of those methods to the interface's.

unit_tests:
  - name: a_go_package_is_named_from_the_nearest_module_above
    model: int_go_modules
    given:
      - input: ref('stg_go_files')
        rows:
          - {file_id: 1, repo: r, directory: "", name: a.go, package: shop}
          - {file_id: 2, repo: r, directory: tools/lint, name: a_test.go, package: lint}
          - {file_id: 3, repo: r, directory: toolshed, name: a_windows.go, package: shed}
          - {file_id: 4, repo: r, directory: vendor/example.org/lib, name: a.go, package: lib}
      - input: ref('int_project_entries')
        rows:
          - {repo: r, registry: go, kind: source_root, name: example.org/shop, path: ""}
          - {repo: r, registry: go, kind: source_root, name: example.org/tools, path: tools}
    expect:
      rows:
        - {file_id: 1, import_path: example.org/shop, variant: null}
        - {file_id: 2, import_path: example.org/tools/lint, variant: test}
        - {file_id: 3, import_path: example.org/shop/toolshed, variant: windows}
        - {file_id: 4, import_path: example.org/lib, variant: null}
