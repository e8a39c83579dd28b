# The dbt project must be of the same release as the Python package, which carries it.
# On another machine: export CODEKB_DBT_PROJECT="$(codekb init --print-project)"
packages:
  - local: "{{ env_var('CODEKB_DBT_PROJECT', @PROJECT@) }}"
