{{ config(materialized='table', meta={
    'by_key': [
        'stg_code_arguments', 'stg_code_calls', 'int_values_round_4', 'int_references',
        'stg_symbols', 'stg_files',
    ],
    'reach': {'int_definitions': files_with_value('head_id', "
        select parent_id from changed union select definition_id from changed where name = ''
    ")},
}) }}

with methods as (
    select parent_id, node_id from {{ ref('int_definitions') }}
    where family = 'typescript' and kind = 'method' and parent_role = 'type'
),

objects as (
    select definition_id from {{ ref('int_definitions') }}
    where family = 'typescript' and role = 'type' and name = '' and not is_symbol
),

-- Within one file, the extractor has followed the object itself.
passed as (
    select calls.file_id, calls.symbol, calls.line, methods.node_id as dst_id
    from {{ ref('stg_code_arguments') }} as arguments
    inner join {{ ref('int_values_round_4') }} as given
        on arguments.expression_id = given.expression_id
    inner join objects on given.head_id = objects.definition_id
    inner join methods on objects.definition_id = methods.parent_id
    inner join {{ ref('stg_code_calls') }} as calls on arguments.call_id = calls.call_id
    where not arguments.is_type and {{ file_of('given.head_id') }} != arguments.file_id
),

edges as (
    select
        passed.file_id,
        files.repo,
        coalesce(symbols.node_id, files.node_id) as src_id,
        passed.dst_id,
        'REFERENCES' as type,
        passed.line
    from passed
    inner join {{ ref('stg_files') }} as files on passed.file_id = files.file_id
    left join {{ ref('stg_symbols') }} as symbols
        on passed.file_id = symbols.file_id and passed.symbol = symbols.symbol
)

select
    edges.* exclude (line),
    json_object('rule', 'callback.passed', 'lines', [min(edges.line)]) as attrs
from edges
anti join {{ ref('int_references') }} as named
    on edges.src_id = named.src_id and edges.dst_id = named.dst_id and edges.type = named.type
group by edges.file_id, edges.repo, edges.src_id, edges.dst_id, edges.type
