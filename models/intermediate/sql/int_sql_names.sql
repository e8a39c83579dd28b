{{ config(materialized='table', meta={'by_key': ['stg_files', 'stg_symbols']}) }}

with files as (
    select file_id, repo, path, language, blob_key, node_id from {{ ref('stg_files') }}
),

facts as materialized (
    select files.* exclude (blob_key), facts.* exclude (blob_key)
    from (
        select *, true as is_definition from {{ ref('stg_sql_definitions') }}
        union all by name
        select *, false as is_definition from {{ ref('stg_sql_references') }}
    ) as facts
    inner join files on facts.blob_key = files.blob_key
),

symbols as (
    select file_id, symbol, parent, short_name, signature, node_id from {{ ref('stg_symbols') }}
    where file_id in (select facts.file_id from facts)
)

select
    facts.* exclude (symbol, name, node_id),
    coalesce(facts.name, lower(symbols.short_name)) as name,
    coalesce(symbols.node_id, facts.node_id) as node_id,
    if(facts.kind = 'column', parents.node_id, null) as table_id,
    if(facts.kind = 'column', symbols.symbol - symbols.parent, null) as position,
    facts.kind = 'column' and regexp_matches(symbols.signature, '(?i)\bprimary key\b') as is_key
from facts
left join symbols on facts.file_id = symbols.file_id and facts.symbol = symbols.symbol
left join symbols as parents on facts.file_id = parents.file_id and symbols.parent = parents.symbol
