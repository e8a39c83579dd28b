{{ config(materialized='table', meta={'only_with': ['next_manifests']}) }}

with files as (
    select * from {{ ref('stg_files') }}
),

projects as (
    select files.repo, ltrim(files.directory || '/', '/') as root
    from {{ source('frameworks', 'next_manifests') }} as manifests
    inner join files on manifests.blob_key = files.blob_key
),

routed as (
    select
        files.file_id,
        regexp_extract(
            files.path[length(projects.root) + 1:],
            '^(?:src/)?(?:app(/.*)?/route|pages(/api/.*?)(?:/index)?)\.[cm]?[jt]sx?$',
            ['folder', 'page']
        ) as parts,
        regexp_matches(
            files.path[length(projects.root) + 1:], '^(src/)?app(/.*)?/route\.[cm]?[jt]sx?$'
        ) as is_by_method
    from files
    inner join projects on files.repo = projects.repo and starts_with(files.path, projects.root)
    -- A folder whose name starts with an underscore is private.
    where (is_by_method or parts['page'] != '') and not contains(parts['folder'], '/_')
),

definitions as (
    select * from {{ ref('int_definitions') }}
)

select distinct
    hash(exports.definition_id) as use_id,
    'next.route' as rule,
    routed.file_id,
    [if(routed.is_by_method, exports.name, 'ANY')] as methods,
    coalesce(exports.node_id, handlers.node_id) as handler_id,
    {{ replaced("concat(routed.parts['folder'], routed.parts['page'])", [
        ('/(\\([^/]*\\)|@[^/]*)', ''),
        ('\\[+\\.\\.\\.([^]/]+)\\]+', '{*\\1}'),
        ('\\[([^]/]+)\\]', '{\\1}'),
    ]) }} as url
from routed
inner join definitions as exports on routed.file_id = exports.file_id
left join {{ ref('int_paths_resolved') }} as paths on exports.target_id = paths.path_id
left join definitions as handlers on paths.entity_id = handlers.definition_id
where
    exports.parent_role = 'file'
    and exports.placement = 'shared'
    and if(
        routed.is_by_method,
        regexp_full_match(exports.name, {{ http_methods() }}),
        exports.name = 'default'
    )
