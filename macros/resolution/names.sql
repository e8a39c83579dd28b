{% macro included_containers(resolved_paths, condition='true') -%}
    with recursive direct as materialized (
        select
            inclusions.container_id,
            coalesce(inclusions.included_id, resolved.entity_id) as included_id,
            inclusions.is_continuation
        from {{ ref('int_inclusions') }} as inclusions
        left join (select * from {{ resolved_paths }} where outcome = 'found') as resolved
            on inclusions.path_id = resolved.path_id
        where {{ condition }} and coalesce(inclusions.included_id, resolved.entity_id) is not null
    ),

    -- Each pair is kept once, when first reached, which also ends cycles.
    reached {{ using_key('container_id, included_id') }} as (
        select container_id, included_id, 1 as depth, bool_or(is_continuation) as is_continuation
        from direct
        group by container_id, included_id
        union
        select distinct reached.container_id, direct.included_id, reached.depth + 1 as depth, false
        from reached
        inner join direct on reached.included_id = direct.container_id
        anti join recurring.reached as known
            on reached.container_id = known.container_id and direct.included_id = known.included_id
    )

    select * from reached
    where container_id != included_id
{%- endmacro %}


{% macro resolve_paths(earlier=none, condition='true') -%}
{%- set max_hops = 40 -%}
with recursive starts as (
    select * from {{ ref('int_path_starts') }}
),

bindings as (
    select * from {{ ref('int_bindings') }}
),

chains as (
    select * from {{ ref('int_scope_chains') }}
),

earlier as (
    {% if earlier -%}
    select path_id, entity_id, outcome from {{ earlier }}
    {%- else -%}
    select null::bigint as path_id, null::bigint as entity_id, '' as outcome
    {%- endif %}
),

included as materialized (
    {{ included_containers('earlier') }}
),

search_order as materialized (
    select start_id, true as is_lexical, container_id, holder_id, distance, false as is_imported from chains
    union all
    select chains.start_id, true, included.included_id, chains.holder_id, chains.distance + 2 * included.depth, not included.is_continuation
    from chains
    inner join included on chains.container_id = included.container_id
    union all
    select distinct container_id, false, container_id, null, 0, false from bindings
    union all
    select container_id, false, included_id, null, depth, not is_continuation from included
),

-- Each hop finds the first of the names that are left. An alias puts its own path in front.
hops as (
    select
        path_id, family, project_set, spaces, type_arity, start_id, is_lexical, names,
        null::bigint as alias_id,
        null::bigint as holder_id,
        0 as hop
    from starts
    where {{ condition }}
    union all
    select distinct
        found.path_id, found.family, found.project_set, found.spaces, found.type_arity,
        coalesce(targets.start_id, found.entity_id) as start_id,
        coalesce(targets.is_lexical, false) as is_lexical,
        coalesce(targets.names, []) || found.names[2:] as names,
        if(found.role = 'alias', found.entity_id, null) as alias_id,
        if(found.role in ('function', 'value'), found.holder_id, null) as holder_id,
        found.hop + 1 as hop
    from (
        select
            hops.* exclude (holder_id),
            search_order.holder_id,
            bindings.entity_id,
            bindings.role,
            bindings.target_id
        from hops
        inner join search_order
            on hops.start_id = search_order.start_id and hops.is_lexical = search_order.is_lexical
        inner join bindings
            on search_order.container_id = bindings.container_id and hops.names[1] = bindings.name
        left join {{ ref('int_project_sets_visible') }} as visible
            on hops.project_set = visible.viewer_set and bindings.project_set = visible.visible_set
        where
            hops.hop < {{ max_hops }}
            and bindings.spaces & if(len(hops.names) = 1, hops.spaces, {{ type_space() }}) > 0
            -- Importing a namespace brings in its types, and not the namespaces within it.
            and not (search_order.is_imported and bindings.role = 'namespace')
            -- `from . import json` in a package means its submodule, not that very import.
            and bindings.entity_id is distinct from hops.alias_id
            and (hops.project_set is null or bindings.project_set is null or visible.viewer_set is not null)
        qualify
            rank() over (
                partition by hops.path_id, hops.start_id, hops.alias_id
                order by
                    bindings.role = 'type' and bindings.type_arity != hops.type_arity and len(hops.names) = 1 and hops.type_arity > 0,
                    search_order.distance,
                    bindings.role = 'type' and bindings.type_arity != hops.type_arity,
                    if(bindings.is_overloadable, 0, bindings.preference)
            ) = 1
    ) as found
    left join starts as targets on found.target_id = targets.path_id
),

ends as (
    select distinct path_id, family, start_id, is_lexical, names, holder_id from hops
    qualify
        rank() over (
            partition by path_id
            order by len(names) > 0, if(len(names) > 0, hop, 0) desc
        ) = 1
)

-- What the graph does not hold is the library's definition of the last name, stub or no stub.
select distinct
    ends.path_id,
    if(
        len(ends.names) = 0,
        ends.start_id,
        coalesce(bindings.entity_id, {{ library_key('ends.family', 'ends.names[-1]') }})
    ) as entity_id,
    ends.holder_id,
    case
        when ends.is_lexical or ends.start_id = {{ library_module('ends.family') }} then 'external'
        when len(ends.names) = 0 then 'found'
        -- A namespace is open, so what it lacks here may be declared anywhere.
        when ends.start_id in (select entity_id from bindings where role = 'namespace') then 'external'
        else 'unknown'
    end as outcome
from ends
left join bindings
    on {{ library_module('ends.family') }} = bindings.container_id and ends.names[-1] = bindings.name
{%- endmacro %}
