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
    # The lineage site groups and colours the models by subject. models/overview.md has the legend.
    <<: &core {+group: core, +docs: {node_color: "#c2622d"}}
    staging:
      code: &code {+group: code, +docs: {node_color: "#2f86c4"}}
      go: &languages {+group: languages, +docs: {node_color: "#1f9e93"}}
      typescript: *languages
      c: *languages
      documents: &documents {+group: documents, +docs: {node_color: "#4f9440"}}
      sql: &sql {+group: sql, +docs: {node_color: "#84861f"}}
      packages: &packages {+group: packages, +docs: {node_color: "#8a5a36"}}
      history: &history {+group: history, +docs: {node_color: "#20509a"}}
      web: &web {+group: web, +docs: {node_color: "#d0598f"}}
      odoo: &odoo {+group: odoo, +docs: {node_color: "#96459a"}}
      frameworks: &frameworks {+group: frameworks, +docs: {node_color: "#b8860b"}}
      findings: &questions {+group: questions, +docs: {node_color: "#b3343c"}}
    intermediate:
      code: *code
      documents: *documents
      packages: *packages
      web: *web
      analytics: *questions
      findings: *questions
      graph: &plumbing {+docs: {show: false}}
      # `codekb build` leaves a subject's tables empty where no file has one of these readers.
      history: {<<: *history, +meta: {only_with: [commits]}}
      odoo: {<<: *odoo, +meta: {only_with: [odoo_manifest]}}
      sql: {<<: *sql, +meta: {only_with: [sql, sql_definitions]}}
      frameworks:
        <<: *frameworks
        uses:
          +meta:
            only_with: [signs_of_routes, signs_of_requests, signs_of_tests, signs_of_entities,
                        signs_of_messages, signs_of_listeners, signs_of_signals, signs_of_templates,
                        signs_of_views, next_manifests, odoo_manifest]
        callbacks: {+meta: {only_with: [typescript, tsx, javascript]}}
        tests: {+meta: {only_with: [signs_of_fixtures]}}
        entities: {+meta: {only_with: [signs_of_entities]}}
        routes: {+meta: {only_with: [signs_of_routes, next_manifests, odoo_manifest]}}
        messages: {+meta: {only_with: [signs_of_messages, signs_of_listeners, signs_of_signals]}}
        templates: {+meta: {only_with: [signs_of_templates, signs_of_views]}}
        wiring: {+meta: {only_with: [int_message_links, int_template_links]}}
      resolution:
        <<: &resolver {+group: resolver, +docs: {node_color: "#6f66d8"}}
        frameworks: *plumbing
        c:
          <<: *languages
          +meta: {only_with: [c, c_source, cpp, cpp_source, cuda, cuda_source, objc, objcpp]}
        csharp: *languages
        go: {<<: *languages, +meta: {only_with: [go]}}
        kotlin: {<<: *languages, +meta: {only_with: [kotlin, kotlin_script]}}
        python: {<<: *languages, +meta: {only_with: [python]}}
        rust: {<<: *languages, +meta: {only_with: [rust]}}
        typescript: {<<: *languages, +meta: {only_with: [typescript, tsx, javascript]}}
    marts:
      +materialized: view
      +access: public
      analytics: *questions
      findings: *questions
      questions: *questions
      testing: *questions
      traversals: *questions
      search: {+group: search, +docs: {node_color: "#b58900"}}
      documents: *documents
      history: *history
      maps: *questions
      review: *questions
      packages: *packages
      resolution: *resolver
      odoo: {<<: *odoo, +meta: {only_with: [odoo_manifest]}}

seeds:
  codekb: *core

data_tests:
  codekb:
    resolution:
      +enabled: "{{ (target.profile_name, target.name) == ('codekb', 'dev') }}"

unit_tests:
  codekb:
    +enabled: "{{ (target.profile_name, target.name) == ('codekb', 'dev') }}"
