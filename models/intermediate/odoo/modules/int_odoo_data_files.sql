with

modules as (
    select * from {{ ref('int_odoo_modules') }}
),

files as (
    select * from {{ ref('stg_files') }}
),

listed as (
    select
        module_id,
        repo,
        path,
        len(data) as data_count,
        unnest(data || demo) as entry,
        generate_subscripts(data || demo, 1) as position
    from modules
),

located as (
    select
        *,
        {{ join_path('path', 'entry') }} as file_path
    from listed
)

select
    located.module_id,
    located.entry,
    located.position,
    located.position > located.data_count as is_demo,
    files.file_id
from located
left join files on located.repo = files.repo and located.file_path = files.path
qualify
    row_number() over (
        partition by located.module_id, coalesce(located.file_path, located.entry)
        order by located.position
    ) = 1
