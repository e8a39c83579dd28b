{{ config(materialized='table') }}

-- A label may be another project's, and a URL need not have been added, so neither is listed.
with links as (
    select * from {{ ref('int_section_links') }}
    where kind in ('path', 'doc') and path is not null
),

resolved as (
    select * from {{ ref('int_links_resolved') }}
),

documents as (
    select * from {{ ref('int_documents') }}
),

other_paths as (
    select
        files.repo,
        files.path
    from {{ ref('stg_files') }} as files
    anti join documents on files.node_id = documents.file_node_id and documents.type = 'Doc'
    union all
    select
        repo,
        path
    from {{ ref('int_directories') }}
),

left_over as (
    select
        links.*,
        if(starts_with(links.target, '/'), '', {{ parent_path('links.path') }}) as folder
    from links
    anti join resolved
        on
            links.section_id = resolved.section_id
            and links.target = resolved.target
            and links.fragment is not distinct from resolved.fragment
),

placed as (
    select
        *,
        if(target = '', path, {{ join_path('folder', 'target') }}) as target_path
    from left_over
)

-- A link to a file or a folder that is no document is sound, though it leads to no section.
select
    placed.repo,
    placed.path,
    placed.line,
    placed.section_id as node_id,
    concat_ws('#', placed.target, placed.fragment) as name,
    'REFERENCES' as type,
    'unknown' as reason,
    {{ base_name("split_part(name, '#', 1)") }} as failed_at
from placed
anti join other_paths on placed.repo = other_paths.repo and placed.target_path = other_paths.path
where placed.target_path is distinct from ''
