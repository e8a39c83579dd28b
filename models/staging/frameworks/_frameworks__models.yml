models:
  - name: stg_framework_terms
    description: One row per term of a file.
  - name: stg_framework_sites
    description: One row per place in a file and rule that it may fit.
  - name: stg_framework_addresses
    description: One row per call in a file that is given a URL's path.
  - name: stg_listed_routes
    description: One row per route that a file spells out, less the prefixes that its importers add.
  - name: stg_test_parts
    description: One row per test, fixture or hook, and per thing that asks for one.
  - name: stg_template_tags
    description: One row per name that a template extends, includes or imports.
