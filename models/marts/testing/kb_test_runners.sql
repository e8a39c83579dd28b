{{ config(materialized='table') }}

select
    rank::integer as rank,
    runner,
    string_split(languages, ' ') as languages,
    string_split(kinds, ' ') as kinds,
    path_pattern,
    name_pattern,
    attribute_pattern,
    class_pattern,
    string_split(markers, ' ') as markers,
    package,
    imports,
    runs_in,
    nesting,
    replace(command, '{selector}', coalesce(selector, '')) as command,
    selector,
    target,
    filter,
    filter_separator
from {{ ref('test_runners') }}
order by rank
