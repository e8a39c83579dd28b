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
    from ({{ next_hop(max_hops) }}) as found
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
