name: code_rules
version: "1.0.0"
profile: code_rules

flags:
  send_anonymous_usage_stats: false
  # Without this, a failed extraction would let every model run on the old facts.
  skip_nodes_if_on_run_start_fails: true
