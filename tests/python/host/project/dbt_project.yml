name: code_rules
profile: code_rules

flags:
  send_anonymous_usage_stats: false

vars:
  inner_layer: core

models:
  code_rules:
    own_files: {+schema: private}
    size: {+schema: reports}
