{{ config(materialized='table') }}

with parts as (
    select * from {{ ref('stg_code_definitions') }}
    where is_partial and role = 'type'
)

select
    parts.file_id,
    parts.definition_id,
    min(parts.definition_id) over (
        partition by
            files.repo,
            projects.project_set,
            concat_ws('.', symbols.namespace, regexp_replace(symbols.name, '#\d+', '', 'g')),
            parts.type_arity
    ) as first_part_id
from parts
inner join {{ ref('stg_code_files') }} as files on parts.file_id = files.file_id
left join {{ ref('int_file_projects') }} as projects on parts.file_id = projects.file_id
left join {{ ref('stg_symbols') }} as symbols
    on parts.file_id = symbols.file_id and parts.symbol = symbols.symbol
