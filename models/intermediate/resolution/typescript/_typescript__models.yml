models:
  - name: int_typescript_modules
    description: One row per TypeScript or JavaScript file, each of which is a module.
  - name: int_scripts_replaced
    description: >
      One row per JavaScript module that may have other exports when it runs: an empty file, which
      keeps the place of another, or a file that a mock is named after.
  - name: int_typescript_specifiers
    description: One row per file and module that it names, or global name that it uses.
  - name: int_nuxt_links
    description: >
      One row per component, composable or utility that a file of a Nuxt application uses with no
      import, and one that leads that file's name to it.
  - name: int_typescript_settings
    description: >
      One row per tsconfig or jsconfig file and path that it sets or inherits through `extends`.
      `path` is relative to the repository, and null where it would leave it.
  - name: int_typescript_aliased
    description: >
      One row per specifier and path that `paths`, `baseUrl` or a framework says it may mean. The
      lowest `preference` that leads to a file wins.
  - name: int_typescript_packaged
    description: >
      One row per specifier and path that the manifest of an indexed package says it may mean,
      with the source that a compiled file comes from.
  - name: int_typescript_globals
    description: One row per use of a global name that exactly one file of the project declares.
  - name: int_typescript_candidates
    description: >
      One row per specifier and path that it may mean. `is_meant` says whether it can only lie in
      the repository, and is null for a package of the workspace.
  - name: int_typescript_verdicts
    description: >
      One row per specifier that leads to no module, with the reason, or with the file that a
      bundler would take.
  - name: int_typescript_links
    description: One row per file and specifier that leads to an indexed file.

unit_tests:
  - name: settings_are_inherited_relative_to_the_file_that_sets_them
    description: The later of two bases wins, and the cycle back to the first file ends.
    model: int_typescript_settings
    given:
      - input: ref('stg_files')
        format: csv
        rows: |
          file_id,repo,path,name,directory,extension
          1,shop,app/tsconfig.json,tsconfig.json,app,json
          2,shop,common/early.json,early.json,common,json
          3,shop,common/late.json,late.json,common,json
      - input: ref('int_projects')
        rows:
          - {repo: shop, registry: npm, import_name: "@shop/config", directory: common}
      - input: ref('stg_typescript_options')
        format: csv
        rows: |
          file_id,repo,directory,option,pattern,position,value
          1,shop,app,extends,,0,../common/early
          1,shop,app,extends,,1,@shop/config/late.json
          1,shop,app,baseUrl,,0,src
          2,shop,common,outDir,,0,early
          2,shop,common,extends,,0,../app
          3,shop,common,outDir,,0,late
          3,shop,common,rootDir,,0,${configDir}/code
          3,shop,common,paths,~/*,0,lib/*
    expect:
      rows:
        - {directory: app, option: baseUrl, path: app/src}
        - {directory: app, option: outDir, path: common/late}
        - {directory: app, option: rootDir, path: app/code}
        - {directory: app, option: paths, path: app/src/lib/*}

  - name: a_global_is_linked_only_where_one_file_declares_it
    model: int_typescript_globals
    given:
      - input: ref('int_typescript_specifiers')
        rows:
          - {file_id: 1, repo: shop, specifier: script once, global_name: once}
          - {file_id: 1, repo: shop, specifier: script twice, global_name: twice}
          - {file_id: 2, repo: shop, specifier: global once, global_name: once}
      - input: ref('stg_typescript_globals')
        rows:
          - {file_id: 3, repo: shop, name: once, is_for_scripts: true}
          - {file_id: 3, repo: shop, name: twice, is_for_scripts: true}
          - {file_id: 4, repo: shop, name: twice, is_for_scripts: true}
      - {input: ref('int_project_files'), rows: []}
      - {input: ref('stg_code_definitions'), rows: []}
      - {input: ref('stg_code_files'), rows: []}
    expect:
      rows:
        - {file_id: 1, name: script once, target: "typescript:3"}
