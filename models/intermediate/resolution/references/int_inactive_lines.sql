{%- set end_of_file = 2147483647 -%}
{{ config(materialized='table') }}

with written as (
    select * from {{ ref('stg_code_inactive_lines') }}
),

-- A module that is declared in such lines is left out whole.
modules as (
    select modules.file_id, 1 as first_line, {{ end_of_file }} as last_line
    from {{ ref('stg_symbols') }} as symbols
    inner join written
        on
            symbols.file_id = written.file_id
            and symbols.line_end between written.first_line and written.last_line
    inner join {{ ref('int_definitions') }} as aliases on symbols.node_id = aliases.node_id
    inner join {{ ref('int_path_starts') }} as starts on aliases.target_id = starts.path_id
    inner join {{ ref('int_file_modules') }} as modules on starts.start_id = modules.module_id
)

select file_id, first_line, last_line from written
union
select * from modules
