{% macro resolve_paths(earlier=none, condition='true') -%}
{%- set max_hops = 40 -%}
{%- set no_paths = "(select null::bigint as path_id, null::bigint as entity_id, '' as outcome)" -%}
with recursive starts as (
    select * from {{ ref('int_path_starts') }}
    where {{ condition }}
),

bindings as (
    select * from {{ ref('int_bindings_used') }}
),

visible_projects as (
    select * from {{ ref('int_project_sets_visible') }}
),

search_order as materialized (
    {{ search_order(earlier or no_paths) }}
),

-- Each hop finds the first of the names that are left. An alias puts its own path in front.
hops as (
    select
        path_id, family, project_set, spaces, type_arity, start_id, is_lexical, names,
        unlinked_key,
        {{ file_of('path_id') }} as file_id,
        null::bigint as alias_id,
        null::bigint as holder_id,
        0 as hop
    from starts
    union all
    select distinct
        found.path_id, found.family, found.project_set, found.spaces, found.type_arity,
        coalesce(targets.start_id, found.entity_id) as start_id,
        coalesce(targets.is_lexical, false) as is_lexical,
        coalesce(targets.names, []) || found.names[2:] as names,
        coalesce(targets.unlinked_key, found.unlinked_key) as unlinked_key,
        coalesce({{ file_of('found.target_id') }}, found.file_id) as file_id,
        if(found.role = 'alias', found.entity_id, null) as alias_id,
        if(found.role in ('function', 'value'), found.holder_id, null) as holder_id,
        found.hop + 1 as hop
    from (
        select
            hops.* exclude (holder_id),
            search_order.holder_id,
            coalesce(twins.entity_id, bindings.entity_id) as entity_id,
            bindings.role,
            bindings.target_id,
            bindings.role = 'type' and bindings.type_arity != hops.type_arity as has_other_arity
        from hops
        inner join search_order
            on hops.start_id = search_order.start_id and hops.is_lexical = search_order.is_lexical
        inner join bindings
            on search_order.container_id = bindings.container_id and hops.names[1] = bindings.name
        left join {{ ref('int_duplicate_types_chosen') }} as twins
            on
                hops.file_id = twins.file_id
                and hops.names[1] = twins.name
                and if(bindings.role = 'type', bindings.container_id, null) = twins.container_id
        left join visible_projects
            on
                hops.project_set = visible_projects.viewer_set
                and bindings.project_set = visible_projects.visible_set
        where
            hops.hop < {{ max_hops }}
            and bindings.spaces & if(len(hops.names) = 1, hops.spaces, {{ type_space() }}) > 0
            -- Importing a namespace brings in its types, and not the namespaces within it.
            and not (search_order.is_imported and bindings.role = 'namespace')
            -- `from . import json` in a package means its submodule, not that very import.
            and bindings.entity_id is distinct from hops.alias_id
            -- Twins of which the file sees none do not end the search.
            and (
                bindings.role != 'type'
                or bindings.entity_id != {{ ambiguous_id() }}
                or twins.file_id is not null
            )
            and (
                hops.project_set is null
                or bindings.project_set is null
                or visible_projects.viewer_set is not null
            )
        qualify
            rank() over (
                partition by hops.path_id, hops.start_id, hops.alias_id
                order by
                    -- A type's arguments may be left out, but those that are given must fit.
                    has_other_arity and len(hops.names) = 1 and hops.type_arity > 0,
                    search_order.distance,
                    has_other_arity,
                    if(bindings.is_overloadable, 0, bindings.preference)
            ) = 1
    ) as found
    left join {{ ref('int_path_starts_shared') }} as targets on found.target_id = targets.path_id
),

-- A path ends wherever it ran out of names, or else where it got furthest.
ranked as materialized (
    select *, if(len(names) = 0, {{ max_hops }} + 1, hop) as progress from hops
),

ends as (
    select path_id, family, start_id, is_lexical, names, unlinked_key, holder_id from ranked
    semi join (select path_id, max(progress) as progress from ranked group by path_id) as furthest
        using (path_id, progress)
),

namespaces as (
    select entity_id from bindings
    where role = 'namespace'
)

-- What the graph does not hold is the library's definition of the last name, stub or no stub.
select distinct
    ends.path_id,
    if(
        len(ends.names) = 0 or ends.start_id = {{ ambiguous_id() }},
        ends.start_id,
        coalesce(bindings.entity_id, {{ library_key('ends.family', 'ends.names[-1]') }})
    ) as entity_id,
    ends.holder_id,
    case
        when ends.start_id = {{ ambiguous_id() }} then 'ambiguous'
        when ends.is_lexical or ends.start_id = {{ library_module('ends.family') }} then 'external'
        when len(ends.names) = 0 then 'found'
        -- A namespace is open, so what it lacks here may be declared anywhere.
        when ends.start_id in (select entity_id from namespaces) then 'external'
        else 'unknown'
    end as outcome,
    -- Where a path was given up, for int_paths_failed to say why.
    ends.unlinked_key,
    ends.is_lexical,
    ends.names[1] as absent_name,
    len(ends.names) > 1 as is_qualifier,
    if(len(ends.names) > 0, ends.start_id, null) as sought_in_id
from ends
left join bindings
    on
        {{ library_module('ends.family') }} = bindings.container_id
        and ends.names[-1] = bindings.name
{%- endmacro %}


{% macro paths_by_file(condition='true') -%}
    {{ return({
        'key': file_of('path_id'),
        'by_key': ['int_path_starts'],
        'reach': {'int_bindings_used': files_naming_changed_bindings(condition)},
        'looks_up': ['int_scope_chains', 'int_path_starts_shared'],
    }) }}
{%- endmacro %}
