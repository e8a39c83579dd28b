{{ config(materialized='table', meta={
    'by_key': ['stg_code_files', 'stg_symbols', 'int_values_round_4'],
    'looks_up': ['int_entities'],
}) }}

with

patches as (
    select * from {{ ref('stg_odoo_patches') }}
),

originals as (
    select found.expression_id, entities.node_id
    from {{ ref('int_values_round_4') }} as found
    inner join {{ ref('int_entities') }} as entities on found.target_id = entities.entity_id
    where found.expression_id in (select patches.original_id from patches)
    qualify rank() over (partition by found.expression_id order by found.position) = 1
)

select distinct
    patches.file_id,
    symbols.node_id as src_id,
    patches.name,
    patches.is_on_prototype,
    patched.target_id as patched_id,
    originals.node_id as original_id
from patches
inner join {{ ref('stg_symbols') }} as symbols
    on patches.file_id = symbols.file_id and patches.symbol = symbols.symbol
inner join {{ ref('int_values_round_4') }} as patched on patches.patched_id = patched.expression_id
left join originals on patches.original_id = originals.expression_id
