{{ config(materialized='table', meta={'key': file_of('owner_id')}) }}

-- Taking a type apart or wrapping it asks nothing of the receiver, so it has no owner.
select distinct
    0 as owner_id,
    hash(family, name, place) as result_id,
    if(
        step = 'part',
        [{{ term_part("''", 'null', 'place') }}],
        [
            {{ term_part("''", library_key('family', 'name')) }},
            {{ term_part('place', 'null', "''") }}
        ]
    ) as result
from {{ ref('stg_code_expressions') }}
where step in ('part', 'wrap')
