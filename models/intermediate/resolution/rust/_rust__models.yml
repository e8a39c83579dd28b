models:
  - name: int_rust_declared_files
    description: One row per `mod name;` and the file that it loads, by the layout or by `#[path]`.
  - name: int_rust_parents
    description: >
      One row per Rust file that is no crate's root, with the file whose module holds it.
      `is_implied` says that no declaration was seen, and the layout alone tells.
  - name: int_rust_module_tree
    description: >
      One row per Rust file, with its module's full name and its ancestors, from itself to its
      crate's root.
  - name: int_rust_modules
    description: One row per Rust file, each of which is a module.
  - name: int_rust_specifiers
    description: One row per Rust file and way in which one of its paths starts, such as `super`.
  - name: int_rust_supers
    description: >
      One row per file and `super`, `super::super` and so on, with the file that it leads to, and
      the inline module there if it is one.
  - name: int_rust_units
    description: One row per Rust file, with its package and all that depend on that, however far.
  - name: int_rust_extern_crates
    description: One row per crate and indexed library that it can name, under that name.
  - name: int_rust_macro_files
    description: >
      One row per file and macro that it uses with no import, with the nearest file that defines
      the macro. Where two are equally near there is no row.
  - name: int_rust_verdicts
    description: >
      One row per module declaration, and per first name of a path that is no known crate's, with
      the reason that it gets if it leads nowhere.
  - name: int_rust_links
    description: One row per specifier or module member, and the module that it means.

unit_tests:
  - name: a_module_file_is_found_by_the_layout_of_its_parent
    model: int_rust_declared_files
    given:
      - input: ref('stg_code_files')
        format: csv
        rows: |
          file_id,repo,path,name,directory,family,is_library
          1,r,src/tool.rs,tool.rs,src,rust,false
          2,r,src/net.rs,net.rs,src,rust,false
          3,r,src/net/tcp/mod.rs,mod.rs,src/net/tcp,rust,false
          4,r,src/tcp.rs,tcp.rs,src,rust,false
          5,r,src/tool/net.rs,net.rs,src/tool,rust,false
      - input: ref('int_project_entries')
        rows:
          - {repo: r, registry: crates.io, path: src/tool.rs}
      - input: ref('int_specifiers')
        rows:
          - {file_id: 1, family: rust, specifier: mod net}
          - {file_id: 2, family: rust, specifier: mod tcp}
          - {file_id: 2, family: rust, specifier: path tcp.rs}
          - {file_id: 2, family: rust, specifier: mod missing}
    expect:
      rows:
        - {parent_id: 1, specifier: mod net, file_id: 2}
        - {parent_id: 2, specifier: mod tcp, file_id: 3}
        - {parent_id: 2, specifier: path tcp.rs, file_id: 4}
