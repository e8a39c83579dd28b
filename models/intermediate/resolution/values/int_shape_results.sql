{{ config(materialized='table') }}

select distinct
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
