{{ config(materialized='table', meta={
    'key': file_of('path_id'),
    'by_key': ['stg_code_files', 'stg_code_paths', 'int_definitions', 'int_module_links'],
}) }}

with paths as (
    select * from {{ ref('stg_code_paths') }}
),

definitions as (
    select * from {{ ref('int_definitions') }}
),

specifiers as (
    select * from {{ ref('int_module_links') }}
    where file_id is not null
),

projects as (
    select * from {{ ref('int_file_projects') }}
),

-- Star imports and bases bring names into scope, so their paths are resolved in earlier passes.
inclusions as (
    select path_id from {{ ref('stg_code_star_imports') }}
    union
    select types.path_id
    from {{ ref('stg_code_bases') }} as bases
    inner join {{ ref('stg_code_types') }} as types on bases.type_id = types.type_id
    where types.place = {{ place_of('head') }}
)

select
    paths.path_id,
    paths.family,
    paths.origin = 'scope' as is_lexical,
    case paths.origin
        when 'scope' then paths.start_id
        when 'definition' then definitions.entity_id
        when 'library' then {{ library_key('paths.family', 'paths.specifier') }}
        when 'module' then coalesce(specifiers.target_id, {{ library_module('paths.family') }})
    end as start_id,
    -- An import that leads to no module carries a key to `int_specifiers_unlinked`, which says why.
    if(
        paths.origin = 'module' and specifiers.target_id is null,
        {{ specifier_key('paths.file_id', 'paths.specifier') }},
        null
    ) as unlinked_key,
    paths.names,
    paths.spaces,
    paths.type_arity,
    projects.project_set,
    inclusions.path_id is not null as is_inclusion
from paths
left join definitions on paths.start_id = definitions.definition_id
left join specifiers
    on
        paths.file_id = specifiers.file_id
        and if(paths.origin = 'module', paths.specifier, null) = specifiers.name
left join projects on paths.file_id = projects.file_id
left join inclusions on paths.path_id = inclusions.path_id
