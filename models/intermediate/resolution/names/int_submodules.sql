{{ config(materialized='table') }}

-- Declaring the namespace `a.b.c` makes `a` and `a.b` too.
with namespaces as (
    select distinct
        repo,
        family,
        string_split(namespace, '.') as names,
        unnest(generate_series(1, len(string_split(namespace, '.')))) as depth
    from {{ ref('int_definitions') }}
    where role = 'namespace' and namespace != ''
),

submodules as (
    select module_id as container_id, name, target_id as entity_id, 'module' as role
    from {{ ref('int_module_links') }}
    where module_id is not null and name is not null
    union
    select
        {{ namespace_key(
            'repo', 'family', "coalesce(array_to_string(names[:depth - 1], '.'), '')"
        ) }} as container_id,
        names[depth] as name,
        {{ namespace_key('repo', 'family', "array_to_string(names[:depth], '.')") }} as entity_id,
        'namespace' as role
    from namespaces
)

select
    *,
    -- A link to a definition can be called or read too.
    if({{ is_named_key('entity_id') }}, {{ type_space() }}, {{ all_spaces() }}) as spaces,
    0 as type_arity,
    false as is_overloadable,
    {{ submodule_preference() }} as preference
from submodules
-- A language may also link to a namespace.
qualify role = max(role) over (partition by container_id, name, entity_id)
