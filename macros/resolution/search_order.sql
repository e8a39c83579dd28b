{# The transitive closure of `int_inclusions`. #}
{% macro included_containers(resolved_paths, condition='true', with_assigning=false) -%}
    with recursive direct as materialized (
        select
            inclusions.container_id,
            coalesce(inclusions.included_id, resolved.entity_id) as included_id,
            inclusions.continues_namespace
        from {{ ref('int_inclusions') }} as inclusions
        left join (select * from {{ resolved_paths }} where outcome = 'found') as resolved
            on inclusions.path_id = resolved.path_id
        where
            {{ condition }} and coalesce(inclusions.included_id, resolved.entity_id) is not null
            {% if not with_assigning -%}
            -- The names that such an import assigns are bindings already, from `int_star_bindings`.
            and inclusions.assigns_names is not true
            {%- endif %}
    ),

    -- Each pair is kept once, when first reached, which also ends cycles.
    reached {{ using_key('container_id, included_id') }} as (
        select
            container_id, included_id, 1 as depth,
            bool_or(continues_namespace) as continues_namespace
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


{% macro search_order(resolved_paths) -%}
    with chains as (
        select * from {{ ref('int_scope_chains') }}
    ),

    included as materialized (
        {{ included_containers(resolved_paths) }}
    )

    -- A bare name is looked up in each scope around it, and then in what that scope includes. The
    -- depth is doubled to come after both the scope's private names (+0) and its shared ones (+1).
    select
        start_id, true as is_lexical, container_id, enclosing_type_id, distance,
        false as is_imported
    from chains
    union all
    select
        chains.start_id,
        true,
        included.included_id,
        chains.enclosing_type_id,
        chains.distance + 2 * included.depth,
        not included.continues_namespace
    from chains
    inner join included on chains.container_id = included.container_id
    union all
    -- A name after a dot is looked up in what stands before the dot, then in what that includes.
    select distinct container_id, false, container_id, null, 0, false
    from {{ ref('int_bindings_used') }}
    union all
    select container_id, false, included_id, null, depth, not continues_namespace from included
{%- endmacro %}
