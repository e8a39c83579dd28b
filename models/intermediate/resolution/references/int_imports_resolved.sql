{{ config(materialized='table', meta={
    'by_key': ['stg_code_files', 'stg_code_paths', 'int_paths_resolved', 'int_paths_failed'],
    'reach': {
        'int_bindings': files_naming('entity_id'),
        'int_file_modules': files_naming('module_id'),
        'int_specifiers_unlinked': files_of('
            select path_id from int_paths_resolved semi join changed using (unlinked_key)
        '),
    },
    'looks_up': ['int_definitions', 'int_entities', 'stg_files'],
}) }}

with imports as (
    select * from {{ ref('stg_code_imports') }}
),

written as (
    select * from {{ ref('stg_code_paths') }}
),

paths as (
    select * from {{ ref('int_paths_resolved') }}
),

entities as (
    select * from {{ ref('int_entities') }}
    where not is_library
),

modules as (
    select * from {{ ref('int_file_modules') }}
),

-- A namespace is no file, so importing one imports the files of the types that are named from it.
namespace_uses as (
    select distinct written.file_id, bindings.container_id, entities.file_id as target_file_id
    from written
    inner join paths on written.path_id = paths.path_id
    inner join entities on paths.entity_id = entities.entity_id
    inner join
        {{ ref('int_definitions') }} as definitions
        on paths.entity_id = definitions.definition_id
    inner join {{ ref('int_bindings') }} as bindings
        on paths.entity_id = bindings.entity_id
    where definitions.parent_role = 'namespace'
),

resolved as (
    select distinct
        imports.file_id,
        imports.line,
        coalesce(written.names[-1], written.specifier) as name,
        failed.reason,
        failed.failed_at,
        imports.is_module_only,
        -- The import means a module, a namespace, a file that is no code, or one definition.
        coalesce(
            modules.file_id,
            namespace_uses.target_file_id,
            specifiers.asset_id,
            -- A package often re-exports a function under the name of the module that holds it.
            if(
                not imports.is_module_only
                or files.name = written.names[-1] || '.' || files.extension,
                entities.file_id,
                null
            )
        ) as target_file_id
    from imports
    inner join written on imports.path_id = written.path_id
    inner join paths on imports.path_id = paths.path_id
    left join {{ ref('int_paths_failed') }} as failed on imports.path_id = failed.path_id
    left join {{ ref('int_specifiers_unlinked') }} as specifiers
        on paths.unlinked_key = specifiers.unlinked_key
    left join modules on paths.entity_id = modules.module_id
    left join entities on paths.entity_id = entities.entity_id
    left join {{ ref('stg_files') }} as files on entities.file_id = files.file_id
    left join namespace_uses
        on
            imports.file_id = namespace_uses.file_id
            and paths.entity_id = namespace_uses.container_id
)

select resolved.*, importers.node_id as src_id, targets.node_id as dst_id
from resolved
inner join {{ ref('stg_files') }} as importers on resolved.file_id = importers.file_id
left join {{ ref('stg_files') }} as targets on resolved.target_file_id = targets.file_id
