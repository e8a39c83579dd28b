name: codekb
version: "0.1.0"
profile: codekb
require-dbt-version: [">=1.11.0", "<2.0.0"]

test-paths: [tests/dbt]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  log_level_file: info  # Logging each statement takes a twentieth of a small build.

on-run-start: "{{ codekb.extract_facts() }}"
on-run-end: "{{ codekb.publish_graph(results) }}"

models:
  codekb:
    # A relation costs more to create than most steps cost to run. The dev target pays that,
    # so that every step can be queried and unit tested.
    +materialized: "{{ 'view' if (target.profile_name, target.name) == ('codekb', 'dev') else 'ephemeral' }}"
    staging:
      +docs: {node_color: "#7d8ca3"}
    intermediate:
      +docs: {node_color: "#2f7fa6"}
      # `codekb build` leaves a subject's tables empty where no file has one of these readers.
      history: {+meta: {only_with: [commits]}}
      odoo: {+meta: {only_with: [odoo_manifest]}}
      sql: {+meta: {only_with: [sql, dbt_sources]}}
      resolution:
        go: {+meta: {only_with: [go]}}
        python: {+meta: {only_with: [python]}}
        rust: {+meta: {only_with: [rust]}}
        typescript: {+meta: {only_with: [typescript, tsx, javascript]}}
    marts:
      +materialized: view
      +access: public
      +docs: {node_color: "#c2622d"}
      odoo: {+meta: {only_with: [odoo_manifest]}}

seeds:
  codekb:
    +docs: {node_color: "#5d8f4e"}

data_tests:
  codekb:
    resolution:
      +enabled: "{{ (target.profile_name, target.name) == ('codekb', 'dev') }}"

unit_tests:
  codekb:
    +enabled: "{{ (target.profile_name, target.name) == ('codekb', 'dev') }}"
