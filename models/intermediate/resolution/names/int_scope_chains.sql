{#- What a scope includes is nearer than the next scope, so each level leaves room for it. -#}
{%- set level_distance = 1000 -%}
{{ config(materialized='table', meta={
    'id': 'start_id',
    'key': file_of('start_id'),
    'by_key': ['int_definitions', 'int_path_starts'],
}) }}

with recursive definitions as (
    select definition_id, outer_scope_id, entity_id, role from {{ ref('int_definitions') }}
),

chains as (
    select distinct start_id, start_id as scope_id, 0 as level
    from {{ ref('int_path_starts') }}
    where is_lexical
    union all
    select chains.start_id, definitions.outer_scope_id as scope_id, chains.level + 1 as level
    from chains
    inner join definitions on chains.scope_id = definitions.definition_id
    where definitions.outer_scope_id is not null
),

-- A scope's private names come before those that it shares with other files.
containers as (
    select
        chains.start_id,
        chains.level,
        unnest([definitions.definition_id, definitions.entity_id]) as container_id,
        unnest([0, 1]) as is_shared,
        if(definitions.role = 'type', definitions.entity_id, null) as enclosing_type_id
    from chains
    inner join definitions on chains.scope_id = definitions.definition_id
)

select
    start_id,
    container_id,
    enclosing_type_id,
    min(level * {{ level_distance }} + is_shared) as distance
from containers
group by all
