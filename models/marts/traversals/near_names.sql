{{ config(materialized='table_function', parameters=['wanted']) }}

with asked as (
    select
        lower({{ base_name('wanted[:200]') }}) as whole,
        string_split(replace(whole, '::', '.'), '.')[-1] as last_part
),

names as (
    select distinct short_name from {{ ref('kb_nodes') }}
    where type not in ({{ given_values('past_kinds') }}) and kind is distinct from 'comment'
)

select
    names.short_name as name,
    greatest(
        jaro_winkler_similarity(lower(names.short_name), asked.whole),
        jaro_winkler_similarity(lower(names.short_name), asked.last_part)
    ) as similarity
from names
cross join asked
where similarity >= 0.85
order by similarity desc, name asc
limit 5
