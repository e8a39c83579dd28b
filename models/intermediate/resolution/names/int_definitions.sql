{{ config(materialized='table', meta={
    'by_key': [
        'stg_code_definitions', 'stg_code_files', 'stg_symbols', 'int_file_modules',
        'int_file_projects', 'int_partial_types',
    ],
    'id': 'definition_id',
}) }}

with definitions as (
    select * from {{ ref('stg_code_definitions') }}
),

files as (
    select
        files.file_id,
        files.repo,
        files.is_library,
        modules.module_id,
        projects.project_set
    from {{ ref('stg_code_files') }} as files
    inner join {{ ref('int_file_modules') }} as modules on files.file_id = modules.file_id
    left join {{ ref('int_file_projects') }} as projects on files.file_id = projects.file_id
),

symbols as (
    select file_id, symbol, kind, node_id from {{ ref('stg_symbols') }}
),

described as (
    select
        definitions.* exclude (symbol, value_id),
        definitions.value_id is not null as has_value,
        files.* exclude (file_id),
        symbols.kind,
        symbols.node_id,
        definitions.symbol is not null as is_symbol,
        parents.role as parent_role
    from definitions
    inner join files on definitions.file_id = files.file_id
    left join definitions as parents on definitions.parent_id = parents.definition_id
    left join symbols
        on definitions.file_id = symbols.file_id and definitions.symbol = symbols.symbol
),

identified as (
    select
        described.* exclude (module_id, is_partial),
        case
            -- A stub's types are known by name alone, so a path can lead to one without an import.
            when is_library and role in ('file', 'namespace') then {{ library_module('family') }}
            when is_library and role = 'type' and parent_role in ('file', 'namespace')
                then {{ library_key('family', 'name') }}
            -- The files of one module are one entity, and so are the blocks of one namespace.
            when role = 'file' then described.module_id
            when role = 'namespace' then {{ namespace_key('repo', 'family', 'namespace') }}
            else coalesce(partial_types.first_part_id, described.definition_id)
        end as entity_id
    from described
    left join {{ ref('int_partial_types') }} as partial_types
        on described.definition_id = partial_types.definition_id
)

select own.*, parents.entity_id as parent_entity_id
from identified as own
left join identified as parents on own.parent_id = parents.definition_id
