with solutions as (
    select
        file_id,
        file_node_id,
        repo,
        path,
        parse_filename(file_name, true) as name
    from {{ ref('stg_manifests') }}
    where role = 'solution'
)

select
    *,
    {{ node_id('repo', "'Solution'", 'path', 'name') }} as solution_id
from solutions
