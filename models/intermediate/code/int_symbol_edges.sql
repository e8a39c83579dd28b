{{ config(materialized='table', meta={
    'by_key': ['stg_symbols', 'stg_files', 'int_code_containers'],
}) }}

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
        symbols.file_id,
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
        symbols.file_id,
        symbols.repo,
        containers.node_id as src_id,
        symbols.node_id as dst_id
    from symbols
    inner join containers
        on
            symbols.file_id = containers.file_id
            and symbols.namespace is not distinct from containers.namespace
    where symbols.parent is null and symbols.kind != 'comment'
)

select
    file_id,
    repo,
    parent_id as src_id,
    node_id as dst_id,
    'CONTAINS' as type,
    json_object('order', position) as attrs
from siblings
union all by name
select file_id, repo, node_id as src_id, next_id as dst_id, 'FOLLOWED_BY' as type from siblings
where next_id is not null
union all by name
select *, 'DECLARES' as type from declarations
