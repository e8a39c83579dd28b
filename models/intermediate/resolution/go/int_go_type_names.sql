with written as (
    select * from {{ ref('stg_code_paths') }}
    where family = 'go'
)

select
    written.path_id,
    min(resolved.entity_id) as entity_id,
    case
        when bool_and(resolved.outcome = 'found') then '#' || min(resolved.entity_id)
        when written.names = ['uint8'] then 'byte'
        when written.names = ['int32'] then 'rune'
        else concat_ws('.', written.specifier, array_to_string(written.names, '.'))
    end as identity,
    bool_and(resolved.outcome = 'found') as is_found
from written
inner join {{ ref('int_paths_resolved') }} as resolved on written.path_id = resolved.path_id
group by written.path_id, written.specifier, written.names
