{{ config(materialized='table') }}

with files as (
    select * from {{ ref('stg_code_files') }}
),

file_modules as (
    select * from {{ ref('int_file_modules') }}
),

namespaces as (
    select distinct file_id, namespace from {{ ref('stg_symbols') }}
    where namespace is not null
),

modules as (
    select
        file_modules.file_id,
        null::varchar as namespace,
        file_modules.repo,
        'Module' as type,
        file_modules.full_name,
        file_modules.path,
        file_modules.language,
        files.doc,
        files.path as file_path
    from file_modules
    inner join files on file_modules.file_id = files.file_id
    where file_modules.full_name is not null
),

declared as (
    select
        namespaces.file_id,
        namespaces.namespace,
        files.repo,
        'Namespace' as type,
        namespaces.namespace as full_name,
        files.language
    from namespaces
    inner join files on namespaces.file_id = files.file_id
),

containers as (
    select * from modules
    union all by name
    select * from declared
)

select
    *,
    {{ node_id('repo', 'type', 'path', 'full_name') }} as node_id
from containers
