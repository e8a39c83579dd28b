-- A path that fails ends at a placeholder, which must not be taken for a library's definition.
select file_id, placeholder_id, min(reason) as reason, min(failed_at) as failed_at
from {{ ref('int_paths_failed') }}
where is_broken
group by file_id, placeholder_id
