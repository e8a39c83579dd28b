sources:
  - name: frameworks
    description: >
      Where a source file may use a framework. The columns are declared and described in
      `codekb_extract.subjects.frameworks.tables`.
    config:
      meta:
        external_location: "read_parquet(segments('{name}'))"
    tables:
      - name: framework_terms
        description: One row per piece of code whose value a rule may need.
      - name: framework_sites
        description: One row per place and rule that it fits, if its name turns out to be the library's.
      - name: framework_addresses
        description: One row per call that is given a URL's path, and may be no library's.
      - name: listed_routes
        description: One row per route that a file spells out, less the prefixes that its importers add.
      - name: route_imports
        description: One row per file, folder or router whose routes a file takes.
      - name: route_hooks
        description: One row per method that a controller runs, or skips, around its actions.
      - name: test_parts
        description: One row per test, fixture or hook, and per thing that asks for one.
      - name: next_manifests
        description: One row per package.json that requires Next.js.
      - name: template_tags
        description: One row per name that a template extends, includes or imports.
