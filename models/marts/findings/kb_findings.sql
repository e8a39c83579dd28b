{{ config(materialized='table') }}

with united as (
    {{ given_rows('findings', 'repo, path, line, rule, severity, message') }}
)

select distinct
    repo,
    path,
    line::integer as line,
    rule,
    severity,
    message
from united
order by all
