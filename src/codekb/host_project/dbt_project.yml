name: code_rules
version: "1.0.0"
profile: code_rules

flags:
  send_anonymous_usage_stats: false
