{{ config(materialized='table', meta={'only_with': ['razor', 'cshtml']}) }}

with classes as (
    select
        files.file_id, files.repo, files.directory, files.name as file_name, files.extension,
        modules.module, symbols.name, symbols.namespace, definitions.definition_id,
        coalesce(parts.first_part_id, definitions.definition_id) as entity_id,
        projects.project_set,
        projects.project_ids[1] as project_id
    from {{ ref('stg_code_files') }} as files
    inner join {{ ref('int_csharp_modules') }} as modules on files.file_id = modules.file_id
    inner join {{ ref('stg_symbols') }} as symbols on files.file_id = symbols.file_id
    inner join {{ ref('stg_code_definitions') }} as definitions
        on symbols.file_id = definitions.file_id and symbols.symbol = definitions.symbol
    left join {{ ref('int_partial_types') }} as parts
        on definitions.definition_id = parts.definition_id
    left join {{ ref('int_file_projects') }} as projects on files.file_id = projects.file_id
    where files.language = 'razor' and definitions.name = '<file>'
),

-- A file takes the directives of these, in its own folder and in each above it.
imports as (
    select own.file_id, shared.module, shared.entity_id, shared.directory, shared.namespace
    from (select *, unnest({{ ancestor_paths('directory') }}) as folder from classes) as own
    inner join classes as shared on own.repo = shared.repo and own.folder = shared.directory
    where
        shared.file_name in ('_Imports.razor', '_ViewImports.cshtml')
        and own.extension = shared.extension
        and own.project_set is not distinct from shared.project_set
),

-- The nearest `@namespace`, or else the project's root namespace, is followed by the folders.
starts as (
    select file_id, directory, namespace, 2 as preference from classes
    union all
    select file_id, directory, namespace, 1 as preference from imports
    union all
    select
        classes.file_id,
        coalesce(projects.directory, '') as directory,
        coalesce(projects.root_namespace, '') as namespace,
        0 as preference
    from classes
    left join {{ ref('int_projects') }} as projects on classes.project_id = projects.project_id
),

placed as (
    select
        classes.*,
        ltrim(classes.directory[length(starts.directory) + 1:], '/') as folders,
        regexp_replace(
            replace(trim(starts.namespace || '/' || folders, '/'), '.', '/'), '[^\w/]', '_', 'g'
        ) as namespace_path
    from classes
    inner join starts on classes.file_id = starts.file_id and starts.namespace is not null
    qualify row_number() over (
        partition by classes.file_id order by starts.preference desc, length(starts.directory) desc
    ) = 1
),

-- A file sees its own namespace and each above it.
namespaces as (
    select
        *,
        {{ namespace_module('repo', "'csharp'", "replace(outer_path, '/', '.')") }} as target
    from (select *, unnest({{ ancestor_paths('namespace_path') }}) as outer_path from placed)
)

select module, target from namespaces
union all by name
select module, concat_ws(':', 'csharp', repo, project_set) as target from classes
union all by name
select own.module, imports.module as target, unnest([null, imports.entity_id]) as definition_id
from classes as own
inner join imports on own.file_id = imports.file_id and own.module != imports.module
union all by name
-- A component is a member of its namespace.
select target as module, name, module as target, entity_id as definition_id from namespaces
where outer_path = namespace_path and extension = 'razor'
union all by name
-- A namespace that holds only components is declared by no C# file.
select distinct
    {{ namespace_module(
        'repo', "'csharp'", "replace(" ~ parent_path('outer_path') ~ ", '/', '.')"
    ) }} as module,
    {{ base_name('outer_path') }} as name,
    target
from namespaces
where outer_path != ''
