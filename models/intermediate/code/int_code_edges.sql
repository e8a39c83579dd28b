with symbols as (
    select file_id, repo, symbol, parent, kind, namespace, node_id from {{ ref('stg_symbols') }}
),

files as (
    select * from {{ ref('stg_files') }}
),

containers as (
    select * from {{ ref('int_code_containers') }}
),

siblings as (
    select
        symbols.repo,
        symbols.node_id,
        coalesce(parents.node_id, files.node_id) as parent_id,
        row_number() over in_parent - 1 as position,
        lead(symbols.node_id) over in_parent as next_id
    from symbols
    inner join files on symbols.file_id = files.file_id
    left join symbols as parents
        on symbols.file_id = parents.file_id and symbols.parent = parents.symbol
    window in_parent as (partition by symbols.file_id, symbols.parent order by symbols.symbol)
),

declarations as (
    select
        symbols.repo,
        containers.node_id as src_id,
        symbols.node_id as dst_id
    from symbols
    inner join containers
        on
            symbols.file_id = containers.file_id
            and symbols.namespace is not distinct from containers.namespace
    where symbols.parent is null and symbols.kind != 'comment'
),

distinct_containers as (
    select distinct
        repo,
        type,
        full_name,
        path,
        node_id,
        regexp_extract(full_name, '^(.*?)(\.|::|/)[^./:]*$', 1) as outer_name
    from containers
),

-- Packages of one name may lie in several folders, so the nearest is taken.
nestings as (
    select
        nested.repo,
        arg_max(around.node_id, (length(around.path), around.path)) as src_id,
        nested.node_id as dst_id
    from distinct_containers as nested
    inner join distinct_containers as around
        on
            nested.repo = around.repo
            and nested.type = around.type
            and nested.outer_name = around.full_name
    where around.path is null or starts_with(nested.path, {{ parent_path('around.path') }})
    group by nested.repo, nested.node_id
)

select
    repo,
    parent_id as src_id,
    node_id as dst_id,
    'CONTAINS' as type,
    json_object('order', position) as attrs
from siblings
union all by name
select repo, node_id as src_id, next_id as dst_id, 'FOLLOWED_BY' as type from siblings
where next_id is not null
union all by name
select *, 'DECLARES' as type from declarations
union all by name
select *, 'CONTAINS' as type from nestings
