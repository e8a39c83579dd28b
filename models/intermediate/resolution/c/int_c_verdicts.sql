-- A header that is not found may be a library's, or be generated. It gets no verdict.
select
    file_id,
    specifier,
    if(count(*) = 1, min(target_file_id), null) as asset_id,
    if(count(*) = 1, 'unknown', 'ambiguous') as reason,
    null::varchar as failed_at
from {{ ref('int_c_includes') }}
group by file_id, specifier
