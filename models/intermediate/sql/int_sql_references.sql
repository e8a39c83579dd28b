with sql_references as (
    select * from {{ ref('stg_sql_references') }}
),

symbols as (
    select * from {{ ref('stg_symbols') }}
),

files as (
    select * from {{ ref('stg_files') }}
)

select
    files.repo,
    files.path,
    sql_references.line,
    sql_references.kind,
    sql_references.qualifier,
    sql_references.name,
    sql_references.is_certain,
    coalesce(symbols.node_id, files.node_id) as node_id
from sql_references
inner join files on sql_references.blob_key = files.blob_key
left join symbols on files.file_id = symbols.file_id and sql_references.symbol = symbols.symbol
