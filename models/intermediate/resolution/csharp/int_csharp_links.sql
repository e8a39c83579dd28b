with modules as (
    select * from {{ ref('int_csharp_modules') }}
),

projects as (
    select * from {{ ref('int_projects') }}
),

memberships as (
    select distinct
        modules.module,
        unnest(file_projects.project_ids) as project_id,
        len(file_projects.project_ids) > 1 as is_linked
    from modules
    inner join {{ ref('int_file_projects') }} as file_projects
        on modules.file_id = file_projects.file_id
),

usings as (
    select project_id, repo, unnest(global_usings) as given from projects
),

symbols as (
    select * from {{ ref('stg_symbols') }}
    where language in ('csharp', 'razor')
),

definitions as (
    select * from {{ ref('stg_code_definitions') }}
    where role = 'type'
),

-- A static using, and an alias, may name a type. The first part of a partial type stands for it.
types as (
    select
        usings.project_id,
        usings.given,
        min(coalesce(parts.first_part_id, definitions.definition_id)) as definition_id
    from usings
    inner join symbols
        on
            usings.repo = symbols.repo
            and usings.given['name'] = concat_ws('.', symbols.namespace, symbols.name)
    inner join definitions
        on symbols.file_id = definitions.file_id and symbols.symbol = definitions.symbol
    left join {{ ref('int_partial_types') }} as parts
        on definitions.definition_id = parts.definition_id
    where usings.given['is_static'] or usings.given['alias'] is not null
    group by all
    having count(distinct coalesce(parts.first_part_id, definitions.definition_id)) = 1
),

from_manifests as (
    select
        memberships.module,
        usings.given['alias'] as name,
        {{ namespace_module('usings.repo', "'csharp'", "usings.given['name']") }} as target,
        types.definition_id
    from memberships
    inner join usings on memberships.project_id = usings.project_id
    left join types on usings.project_id = types.project_id and usings.given = types.given
),

-- A file that is linked into several projects gives its global usings to each.
from_linked_files as (
    select own.module, linked.module as target
    from memberships as own
    inner join memberships as linked on own.project_id = linked.project_id
    where linked.is_linked and not own.is_linked
)

select null::bigint as file_id, * from from_manifests
union all by name
select * from from_linked_files
