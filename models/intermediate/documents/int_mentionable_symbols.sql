{{ config(materialized='table', meta={'by_key': ['stg_symbols', 'int_files_classified']}) }}

with symbols as (
    select * from {{ ref('stg_symbols') }}
),

files as (
    select * from {{ ref('int_files_classified') }}
),

mentions as (
    select * from {{ ref('stg_mentions') }}
    where blob_key in (select blob_key from {{ ref('int_documents') }})
),

-- A type's impl blocks and constructors share its name, and the name means the type.
-- Documents do not describe tests, nor what is local to a function.
candidates as (
    select
        symbols.*,
        parents.short_name as parent_name,
        regexp_extract_all(split_part(symbols.name, '(', 1), '[\pL\pN_$]+')[:-2] as outer_names
    from symbols
    inner join files on symbols.file_id = files.file_id
    left join symbols as parents
        on symbols.file_id = parents.file_id and symbols.parent = parents.symbol
    where
        symbols.short_name in (select mentions.name from mentions)
        and symbols.kind not in ('comment', 'impl', 'constructor')
        and not (symbols.is_test or files.is_test)
        and coalesce(parents.kind, '') not in ('function', 'method', 'constructor')
)

select
    file_id,
    repo,
    node_id as symbol_id,
    short_name as name,
    kind,
    if(
        kind in ('method', 'field', 'property', 'event'),
        coalesce(parent_name, outer_names[-1]),
        null
    )
        as owner,
    '<' || regexp_replace(
        replace(concat_ws('/', repo, path, namespace, array_to_string(outer_names, '/')), '-', '_'),
        '[/.:]+', '><', 'g'
    ) || '>' as scope
from candidates
