{{ config(materialized='table', meta={'key': file_of('owner_id')}) }}

-- These steps work on any receiver, so they have no owner. Each result has a slot for it.
select distinct
    {{ any_owner() }} as owner_id,
    hash(family, name, place) as result_id,
    if(
        step = 'part',
        -- `await task` takes the T out of a `Task<T>`.
        [{{ head_part('null', slot='place') }}],
        -- `[item]` puts the whole type of `item` into a `list<T>`.
        [
            {{ head_part(library_key('family', 'name')) }},
            {{ term_part('place', 'null', slot=place_of('head')) }}
        ]
    ) as result
from {{ ref('stg_code_expressions') }}
where step in ('part', 'wrap')
