{%- set in_a_source_file = 3 -%}
{{ config(materialized='table') }}

with declared as (
    select
        file_id,
        entity_id,
        parent_entity_id as container_id,
        name,
        coalesce(kind = 'macro', false) as is_macro,
        is_overloadable
    from {{ ref('int_definitions') }}
    where
        family = 'c'
        and not is_library
        and placement = 'shared'
        and parent_role = 'namespace'
        -- No file includes these. They are found only where no header has the name.
        and preference != {{ in_a_source_file }}
)

select * from declared
window namesakes as (partition by container_id, name)
qualify is_macro or min(file_id) over namesakes != max(file_id) over namesakes
