{{ config(materialized='table', meta=paths_by_file('is_inclusion')) }}

-- Star imports and bases decide what other paths can see, so they are resolved first.
{{ resolve_paths(condition='is_inclusion') }}
