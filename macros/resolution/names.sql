{#
    Name resolution. A path such as `shop.cart.total` is followed one name at a time, each in the
    container that the last one led to. `earlier` is the pass that resolved the star imports and
    the bases, which the search looks through.
#}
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

unseen as (
    {{ given_rows('unseen') }}
),

search_order as materialized (
    {{ search_order(earlier or no_paths) }}
),

-- Each hop looks up the first of the names that are left. If that is an alias, such as an import,
-- the hop goes on from where the alias's own path starts, with that path's names in front.
hops as (
    select
        path_id, family, project_set, spaces, type_arity, start_id, is_lexical, names,
        unlinked_key,
        {{ file_of('path_id') }} as file_id,
        null::bigint as alias_id,
        null::bigint as enclosing_type_id,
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
        if(found.role in ('function', 'value'), found.enclosing_type_id, null) as enclosing_type_id,
        found.hop + 1 as hop
    from (
        select
            hops.* exclude (enclosing_type_id),
            search_order.enclosing_type_id,
            coalesce(duplicates.entity_id, bindings.entity_id) as entity_id,
            bindings.role,
            bindings.target_id,
            bindings.role = 'type' and bindings.type_arity != hops.type_arity as has_other_arity
        from hops
        inner join search_order
            on hops.start_id = search_order.start_id and hops.is_lexical = search_order.is_lexical
        inner join bindings
            on search_order.container_id = bindings.container_id and hops.names[1] = bindings.name
        left join {{ ref('int_duplicate_types_chosen') }} as duplicates
            on
                hops.file_id = duplicates.file_id
                and hops.names[1] = duplicates.name
                and if(bindings.role = 'type', bindings.container_id, null)
                = duplicates.container_id
        left join visible_projects
            on
                hops.project_set = visible_projects.viewer_set
                and bindings.project_set = visible_projects.visible_set
        left join unseen
            on {{ file_of('hops.path_id') }} = unseen.file_id and bindings.entity_id = unseen.entity_id
        where
            unseen.file_id is null
            and hops.hop < {{ max_hops }}
            -- Only a type, a module or a namespace can stand before a dot.
            and {{ in_space(
                'bindings.spaces', 'if(len(hops.names) = 1, hops.spaces, ' ~ type_space() ~ ')'
            ) }}
            -- Importing a namespace brings in its types, and not the namespaces within it.
            and (
                not (search_order.is_imported and bindings.role = 'namespace')
                or hops.family in ({{ given_values('imports_namespaces') }})
            )
            -- `from . import json` in a package means its submodule, not that very import.
            and bindings.entity_id is distinct from hops.alias_id
            -- If the file sees none of several duplicate types, the search goes on past them.
            and (
                bindings.role != 'type'
                or bindings.entity_id != {{ ambiguous_id() }}
                or duplicates.file_id is not null
            )
            -- A namespace spans projects, and a file sees only what its own can reach.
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
                    -- Overloads all tie here, since the arguments choose among them later.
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
    select path_id, family, start_id, is_lexical, names, unlinked_key, enclosing_type_id from ranked
    semi join (select path_id, max(progress) as progress from ranked group by path_id) as furthest
        using (path_id, progress)
),

namespaces as (
    select entity_id from bindings
    where role = 'namespace'
)

-- A path that leaves the graph ends at the library's definition of its last name. Where no stub
-- declares that name, the id is a placeholder with no members.
select distinct
    ends.path_id,
    if(
        len(ends.names) = 0 or ends.start_id = {{ ambiguous_id() }},
        ends.start_id,
        coalesce(bindings.entity_id, {{ library_key('ends.family', 'ends.names[-1]') }})
    ) as entity_id,
    ends.enclosing_type_id,
    case
        when ends.start_id = {{ ambiguous_id() }} then 'ambiguous'
        -- No scope has the first name, or the path starts at an import that leaves the graph.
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
        'by_key': ['int_path_starts'] + given('unseen'),
        'reach': {'int_bindings_used': files_naming_changed_bindings(condition)},
        'looks_up': ['int_scope_chains', 'int_path_starts_shared'],
    }) }}
{%- endmacro %}
